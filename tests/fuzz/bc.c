/* Runs the input as a bc program, and its words as an expression of expr. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > program; set -f; expr $(< program); bc -l program <<< 12.5", data, size);
    return 0;
}
