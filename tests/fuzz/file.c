/* Has file identify the input, and tree draw it as a list of paths. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > f; file -z f; file -i f; tree --fromfile --fflinks --du --prune -F f; tree -J --fromfile f", data,
              size);
    return 0;
}
