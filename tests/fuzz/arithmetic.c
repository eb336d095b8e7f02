/* Evaluates the input as arithmetic: as a variable's value, as a subscript, and as text in a script. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed(
        "read -rd '' e; a=(3 x -1); declare -A m=([k]=a[0]); x=7 y=x*2; declare -n r=a; declare -i n; readonly c=1\n"
        "((e)); let \"$e\"; (n=$e); (: ${y:e:e} ${a[e]}); eval \"for i in 1 2; do echo \\$(($e)); done\"",
        data, size);
    return 0;
}
