/* Reads the input as a gzip stream, a tar archive and a zip archive. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > a.zip; gzip -lvN < a.zip; tar xvvf a.zip; unzip -v a; unzip -o a; zip -d a a; "
              "tar rf a.zip /dev/null",
              data, size);
    return 0;
}
