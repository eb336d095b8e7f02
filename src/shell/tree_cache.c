/* A text is kept when it is met for the second time, so that one which never comes back costs only its hash. */
#include "shell/tree_cache.h"

#include "base/hash.h"
#include "base/scan.h"

enum { SLOTS = 256, LONGEST_TEXT = 256 };

/* Lives in the arena of its tree. */
typedef struct {
    bb_tree *tree;
    bb_str text;
    uint32_t first_line;
} entry;

typedef struct bb_tree_cache {
    const entry *entries[SLOTS];
    uint8_t last_missed[SLOTS]; /* other bits of that text's hash */
} tree_cache;

/* A tree keeps the results of its braces, and they can be many. */
static bool may_grow_large(bb_str text)
{
    return bb_str_has(text, '{') && (bb_str_has(text, ',') || bb_scan_find(text, BB_STR("..")) != BB_NOT_FOUND);
}

static void keep(const entry **slot, bb_tree *tree, const bb_source *source)
{
    entry *kept = bb_arena_alloc(&tree->arena, sizeof *kept);
    *kept = (entry){bb_tree_retain(tree), bb_arena_clone(&tree->arena, source->text), source->first_line};
    if (*slot)
        bb_tree_release((*slot)->tree);
    *slot = kept;
}

bb_tree *bb_tree_cache_parse(bb_session *session, const bb_source *source, bb_diagnostics *diagnostics)
{
    if (source->text.len > LONGEST_TEXT || source->alias || source->one_line)
        return bb_parse(&session->run, source, diagnostics);
    if (!session->trees)
        session->trees = BB_NEW(&session->heap, tree_cache);
    /* The seed is fixed, so that a run's steps and memory are the same each time. A collision only costs a parse. */
    uint64_t hash = bb_hash(BB_GOLDEN_RATIO + source->first_line, source->text);
    const entry **slot = &session->trees->entries[hash % SLOTS];
    if (*slot && (*slot)->first_line == source->first_line && bb_str_eq((*slot)->text, source->text))
        return bb_tree_retain((*slot)->tree);

    bb_tree *tree = bb_parse(&session->run, source, diagnostics);
    uint8_t *last_missed = &session->trees->last_missed[hash % SLOTS], mark = (uint8_t)(hash / SLOTS);
    if (*last_missed == mark && tree && !diagnostics->warning.len && !may_grow_large(source->text))
        keep(slot, tree, source);
    *last_missed = mark;
    return tree;
}
