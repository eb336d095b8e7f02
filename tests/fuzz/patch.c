/* Applies the input as a patch, in several ways, to a few small files. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("cat > p; seq 9 > f; printf '1\\n2\\r\\n\\n 3' > g; patch -p1 --verbose -bZ < p;"
              "patch -tlF3 -DX --reject-format=context g p; patch -fRE --reject-format=unified f p",
              data, size);
    return 0;
}
