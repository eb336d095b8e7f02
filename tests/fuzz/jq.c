/* Compiles the input as a jq program, and runs it on a few values. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script = BB_STR(
            "cat > program; jq -cf program <<< '{\"a\":[1,2.50,{\"b\":null}],\"c\":\"d \\u00e9\"} [3,[4]] \"e\"'"),
        .input = {NULL, {(const char *)data, size}},
        .limits = test_tight_limits(),
    };
    test_execute(request, NULL, NULL);
    return 0;
}
