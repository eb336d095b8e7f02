/* Takes the input's first line as printf's format, and the others as its arguments. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("mapfile -t words; printf -- \"${words[@]}\"; LC_ALL=C printf -v text -- \"${words[@]}\"; "
              "echo -e \"${words[@]}\"",
              data, size);
    return 0;
}
