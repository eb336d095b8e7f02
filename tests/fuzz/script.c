/* Parses and runs the input as a script. Its seeds are the scripts of tests/cases. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script = {(const char *)data, size},
        .input = {NULL, BB_STR("one two\n3 4\n")},
        .limits = test_tight_limits(),
    };
    test_execute(request, NULL, NULL);
    return 0;
}
