/* Compiles the input as an awk program, and runs it on a few records. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > program; printf 'a b,\"c\" 1.5\\n\\n\\xe9 \\xc3\\xa9:-20 %070d\\r\\nlast' > data\n"
              "awk -f program data n=1 - < data; awk --csv -f program data",
              data, size);
    return 0;
}
