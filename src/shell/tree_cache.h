/* The trees of short texts that a run parses again and again: those of eval, traps and backquotes. */
#ifndef BB_TREE_CACHE_H
#define BB_TREE_CACHE_H

#include "shell/shell.h"
#include "syntax/parse.h"

/* As bb_parse, with `diagnostics` zeroed. The tree may be shared, as a function's is. */
bb_tree *bb_tree_cache_parse(bb_session *session, const bb_source *source, bb_diagnostics *diagnostics);

#endif
