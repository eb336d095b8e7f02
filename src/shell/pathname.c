#include "shell/pathname.h"

#include "base/sort.h"
#include "fs/path.h"
#include "pattern/glob.h"
#include "shell/place.h"

/* A pattern's text between slashes. */
typedef struct component {
    struct component *next;
    bb_str text;
    const bb_glob *glob; /* NULL when it has no wildcard */
    bool is_globstar;
} component;

typedef struct {
    bb_shell *shell;
    bb_heap heap;
    bb_buf path;
    bb_fields *fields;
    BB_VEC(const bb_glob *) ignored;
    bool matches_dots;
    uint64_t operations;
} search;

unsigned bb_shell_glob_flags(const bb_shell *shell, bb_opt case_option)
{
    return (bb_shell_has(shell, BB_OPT_EXTGLOB) ? BB_GLOB_EXTENDED : 0U) | (bb_shell_utf8(shell) ? 0U : BB_GLOB_BYTES) |
           (case_option != BB_OPTS && bb_shell_has(shell, case_option) ? BB_GLOB_IGNORE_CASE : 0U);
}

static void add_match(search *s)
{
    bb_str path = bb_buf_str(&s->path);
    for (size_t i = 0; i < s->ignored.count; i++) {
        if (bb_glob_match(s->shell->run, s->ignored.items[i], path))
            return;
    }
    bb_fields_add(s->shell->work, s->fields, bb_work_copy(s->shell->work, path));
}

static bb_listing list_directory(search *s)
{
    bb_listing listing;
    if (bb_vfs_list(&s->shell->vfs, s->path.len ? bb_buf_str(&s->path) : BB_STR("."), &s->heap, &listing))
        return (bb_listing){0};
    s->operations += listing.count + 1;
    bb_limit_check(s->shell->run, BB_LIMIT_GLOB_OPERATIONS, s->operations);
    return listing;
}

static void match_from(search *s, const component *part);

/* The path ends with a match for `part`. */
static void go_on(search *s, const component *part)
{
    if (!part->next) {
        add_match(s);
        return;
    }
    bb_buf_add_byte(&s->path, '/');
    match_from(s, part->next);
}

static bool may_hold_more(const bb_entry *entry)
{
    return entry->type == BB_TYPE_DIRECTORY || entry->type == BB_TYPE_SYMLINK;
}

static void match_globstar(search *s, const component *part)
{
    bb_stack_check(s->shell->run);
    size_t length = s->path.len;
    bool wants_directories = part->next && !part->next->next && !part->next->text.len;
    if (part->next && !wants_directories)
        match_from(s, part->next);
    s->path.len = length;
    bb_listing listing = list_directory(s);
    for (size_t i = 0; i < listing.count; i++) {
        const bb_entry *entry = &listing.items[i];
        if (entry->name.ptr[0] == '.' && !s->matches_dots)
            continue;
        s->path.len = length;
        bb_buf_add(&s->path, entry->name);
        if (!part->next || (wants_directories && may_hold_more(entry)))
            go_on(s, part);
        if (entry->type == BB_TYPE_DIRECTORY) {
            s->path.len = length + entry->name.len;
            bb_buf_add_byte(&s->path, '/');
            match_globstar(s, part);
        }
    }
    bb_free(&s->heap, listing.items);
}

static void try_name(search *s, const component *part, size_t length, bb_str name)
{
    if (bb_glob_match(s->shell->run, part->glob, name)) {
        s->path.len = length;
        bb_buf_add(&s->path, name);
        go_on(s, part);
    }
}

static void match_wildcards(search *s, const component *part)
{
    size_t length = s->path.len;
    bb_listing listing = list_directory(s);
    if (part->text.ptr[0] == '.' && !s->ignored.count && !bb_shell_has(s->shell, BB_OPT_GLOBSKIPDOTS)) {
        try_name(s, part, length, BB_STR("."));
        try_name(s, part, length, BB_STR(".."));
    }
    for (size_t i = 0; i < listing.count; i++) {
        if (!part->next || may_hold_more(&listing.items[i]))
            try_name(s, part, length, listing.items[i].name);
    }
    bb_free(&s->heap, listing.items);
}

static bool path_exists(search *s)
{
    bb_stat stat;
    return s->path.len && bb_vfs_lstat(&s->shell->vfs, bb_buf_str(&s->path), &stat) == 0;
}

static void match_from(search *s, const component *part)
{
    bb_stack_check(s->shell->run);
    bb_tick(s->shell->run, 1);
    if (part->is_globstar) {
        bool ends_here = !part->next || (!part->next->next && !part->next->text.len);
        if (ends_here && path_exists(s))
            add_match(s);
        match_globstar(s, part);
    } else if (part->glob) {
        match_wildcards(s, part);
    } else {
        bb_glob_unescape(&s->path, part->text);
        if (part->next || path_exists(s))
            go_on(s, part);
    }
}

static component *split_pattern(bb_shell *shell, bb_str pattern, unsigned flags)
{
    component *first = NULL, *last = NULL;
    for (bb_str text; bb_str_split(&pattern, '/', &text);) {
        bool is_globstar = bb_str_is(text, "**") && bb_shell_has(shell, BB_OPT_GLOBSTAR);
        if (is_globstar && last && last->is_globstar)
            continue;
        component *part = BB_ARENA_NEW(&shell->work->arena, component);
        part->text = text;
        part->is_globstar = is_globstar;
        if (bb_glob_has_wildcards(text, flags))
            part->glob = bb_glob_compile(&shell->work->arena, text, flags);
        *(last ? &last->next : &first) = part;
        last = part;
    }
    return first;
}

/* Colons inside brackets, as in [[:alpha:]], do not part the patterns. */
static void compile_ignored(search *s, bb_str list, unsigned flags)
{
    for (size_t at = 0, start = 0, depth = 0; list.len && at <= list.len; at++) {
        char c = bb_str_at(list, at);
        depth += (size_t)(c == '[') - (size_t)(c == ']' && depth);
        if (at < list.len && (c != ':' || depth))
            continue;
        BB_VEC_PUSH(&s->heap, &s->ignored,
                    bb_glob_compile(&s->shell->work->arena, bb_str_slice(list, start, at), flags | BB_GLOB_PATH));
        start = at + 1;
    }
}

bool bb_expand_pathname(bb_shell *shell, bb_str pattern, bb_str word, bb_fields *fields)
{
    unsigned flags = bb_shell_glob_flags(shell, BB_OPT_NOCASEGLOB);
    if (!bb_glob_has_wildcards(pattern, flags))
        return false;
    search s = {.shell = shell, .fields = fields};
    bb_heap_init(&s.heap, shell->run);
    s.path = bb_buf_new(&s.heap);
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_heap_cleanup, &s.heap);
    compile_ignored(&s, bb_get(shell, BB_SLOT_GLOBIGNORE), flags);
    s.matches_dots = s.ignored.count || bb_shell_has(shell, BB_OPT_DOTGLOB);

    size_t first = fields->count;
    match_from(&s, split_pattern(shell, pattern, flags | (s.matches_dots ? 0 : BB_GLOB_EXPLICIT_DOT)));
    if (fields->count > first)
        bb_sort_strs(&s.heap, fields->items + first, fields->count - first);
    bb_cleanup_finish(shell->run, &cleanup);

    if (fields->count == first && bb_shell_has(shell, BB_OPT_FAILGLOB))
        bb_shell_fail(shell, "no match: %.*s", BB_FMT(word));
    return fields->count > first || bb_shell_has(shell, BB_OPT_NULLGLOB);
}
