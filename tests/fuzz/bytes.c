/* Gives the input's first two lines to the byte tools and diff as formats, and all of it as their data. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > a; { read -r x; read -r y; } < a; hexdump -e \"$x\" a; od -t \"$y\" a; xxd $y a;"
              "xxd -r a b; xxd -r -p a; base64 -d a; base32 -di a; md5sum -c a; cksum -c a; strings -Ux a;"
              "tac a > b; diff -aytE a b; diff -a --changed-group-format=\"$x\" --line-format=\"$y\" a b",
              data, size);
    return 0;
}
