/* Takes the lines of the input as find's arguments, in a small tree. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("mkdir -p d/e; echo x > d/f.c; ln -s .. d/e/up; ln -s no d/l; mapfile -t words; "
              "find d \"${words[@]}\"",
              data, size);
    return 0;
}
