/* Reads the input as JSON in each of jq's ways. Building part of a value must agree with building all of it. */
#include <stdlib.h>

#include "support/host.h"

static void check_agreement(const bb_outcome *outcome, void *argument)
{
    (void)argument;
    if (outcome->stop.kind == BB_STOP_NONE && outcome->status != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bb_request request = {
        .script = BB_STR("cat > text; jq -Sa . text; jq --stream-errors . text; jq --seq . text; jq -R . text\n"
                         "jq '.a?, .[0]?.b?' text > part 2>&1; jq '. as $all | .a?, .[0]?.b?' text 2>&1 | cmp - part"),
        .input = {NULL, {(const char *)data, size}},
        .limits = test_tight_limits(),
    };
    test_execute(request, check_agreement, NULL);
    return 0;
}
