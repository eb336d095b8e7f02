/* Parses the input as a script, and prints each statement. What is printed must parse, and then print the same. */
#include <stdio.h>
#include <stdlib.h>

#include "support/host.h"
#include "syntax/parse.h"
#include "syntax/print.h"

/* A null pointer after a syntax error, or a here-document with no end. */
static bb_str reprint(bb_run *run, bb_str text)
{
    bb_diagnostics diagnostics = {0};
    bb_tree *tree = bb_parse(run, &(bb_source){.text = text, .first_line = 1}, &diagnostics);
    if (!tree || diagnostics.warning.len)
        return (bb_str){0};
    bb_buf out = bb_buf_new(run->heap);
    bb_buf_add(&out, BB_STR("\n"));
    for (const bb_statement *statement = tree->statements; statement; statement = statement->next) {
        bb_print_statement(&out, statement);
        bb_buf_add(&out, BB_STR("\n"));
    }
    bb_tree_release(tree);
    return bb_buf_str(&out);
}

static void round_trip(bb_run *run, void *script)
{
    /* A backslash that ends the text is literal only there. */
    bb_str text = bb_str_concat(run->heap, *(bb_str *)script, BB_STR("\n"));
    bb_str once = reprint(run, text), twice = once.ptr ? reprint(run, once) : once;
    if (!once.ptr || bb_str_eq(once, twice))
        return;
    fprintf(stderr, "printed once:%.*s\nand then:%.*s\n", BB_FMT(once), BB_FMT(twice));
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_run(test_tight_limits(), round_trip, &(bb_str){(const char *)data, size});
    return 0;
}
