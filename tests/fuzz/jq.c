/* Compiles the input as a jq program, and runs it on a few values. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > program; jq -cf program <<< '{\"a\":[1,2.50,{\"b\":null}],\"c\":\"d \\u00e9\"} [3,[4]] \"e\"'",
              data, size);
    return 0;
}
