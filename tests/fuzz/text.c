/* Runs a text command. The input's first byte picks it, the rest of that line is its arguments, and the other lines
 * are its standard input and the file f. */
#include "support/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_feed("names=(cat column comm cut dos2unix envsubst expand fmt fold head iconv join nl numfmt paste "
              "rev seq shuf sort tac tail tee test tr tsort unexpand uniq wc); "
              "LC_ALL=C read -rN1 first; read -ra words; cat > f; printf -v index %d \"'$first\"; "
              "${names[index % ${#names[@]}]} \"${words[@]}\" < f",
              data, size);
    return 0;
}
