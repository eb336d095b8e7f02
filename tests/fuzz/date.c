/* Takes the first line of the input as TZ, the second as a format, and the others as dates. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("read -r zone; read -r format; TZ=$zone date -f - \"+$format\"; touch -t \"$format\" f", data, size);
    return 0;
}
