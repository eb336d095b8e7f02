/* Takes the lines of the input as find's arguments, in a small tree. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script = BB_STR("mkdir -p d/e; echo x > d/f.c; ln -s .. d/e/up; ln -s no d/l; mapfile -t words; "
                         "find d \"${words[@]}\""),
        .input = {NULL, {(const char *)data, size}},
        .limits = test_tight_limits(),
    };
    test_execute(request, NULL, NULL);
    return 0;
}
