/* Has file identify the input, and tree draw it as a list of paths. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script =
            BB_STR("cat > f; file -z f; file -i f; tree --fromfile --fflinks --du --prune -F f; tree -J --fromfile f"),
        .input = {NULL, {(const char *)data, size}},
        .limits = test_tight_limits(),
    };
    test_execute(request, NULL, NULL);
    return 0;
}
