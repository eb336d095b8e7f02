/* Takes the input's first line as printf's format, and the others as its arguments. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script = BB_STR("mapfile -t words; printf -- \"${words[@]}\"; LC_ALL=C printf -v text -- \"${words[@]}\"; "
                         "echo -e \"${words[@]}\""),
        .input = {NULL, {(const char *)data, size}},
        .limits = test_tight_limits(),
    };
    test_execute(request, NULL, NULL);
    return 0;
}
