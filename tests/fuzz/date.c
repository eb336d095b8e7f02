/* Takes the first line of the input as TZ, the second as a format, and the others as dates. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script = BB_STR("read -r zone; read -r format; TZ=$zone date -f - \"+$format\"; touch -t \"$format\" f"),
        .input = {NULL, {(const char *)data, size}},
        .limits = test_tight_limits(),
    };
    test_execute(request, NULL, NULL);
    return 0;
}
