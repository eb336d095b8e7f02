/* Runs the input as a sed script, on a few lines and on enough of them to be taken in blocks. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > s; printf 'one two\\n\\n\\303\\251 \\351\\0x\\nlast' > f; seq 400 > n\n"
              "sed -f s f n; sed -Ezf s f; sed --posix -n -i.bak -f s f",
              data, size);
    return 0;
}
