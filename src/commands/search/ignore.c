/* The rules of .gitignore: globs over the names of a path, with ** for any number of names, and {a,b} as in ripgrep. */
#include "commands/search/rg_filter.h"
#include "fs/path.h"

typedef struct bb_ignore_rule {
    const bb_glob **names; /* NULL stands for any number of them */
    size_t count;
    bool anywhere; /* it is one name, and matches the last of a path */
    bool directories_only;
    bool is_exception;
} rule;

/* The index of the first of `wanted` that is neither escaped nor in brackets. `*error` is set for an open bracket. */
static size_t find_unquoted(bb_run *run, bb_str text, bb_str wanted, const char **error)
{
    bb_tick(run, 1 + text.len / 4);
    for (size_t at = 0; at < text.len; at++) {
        if (bb_str_has(wanted, text.ptr[at]))
            return at;
        if (text.ptr[at] == '[') {
            at += 2 + (bb_str_at(text, at + 1) == '!' || bb_str_at(text, at + 1) == '^');
            at = bb_size_add(at, bb_str_find(bb_str_drop(text, at), ']'));
            if (at == BB_NOT_FOUND) {
                *error = "unclosed character class; missing ']'";
                break;
            }
        }
        at += text.ptr[at] == '\\';
    }
    return BB_NOT_FOUND;
}

static void add_rule(bb_arena *arena, bb_ignore_rules *rules, rule added, bb_str glob, unsigned flags)
{
    /* A last ** takes at least one name. */
    bool ends_open = bb_str_ends(glob, BB_STR("/**"));
    added.names = bb_arena_array(arena, bb_scan_count(glob, '/') + 2, sizeof(const bb_glob *));
    for (bb_str name; bb_path_next(&glob, &name);)
        added.names[added.count++] = bb_str_is(name, "**") ? NULL : bb_glob_compile(arena, name, flags);
    if (ends_open)
        added.names[added.count++] = bb_glob_compile(arena, BB_STR("*"), flags);
    added.anywhere = added.anywhere && added.count == 1 && added.names[0];
    BB_VEC_PUSH(arena->heap, rules, added);
}

/* Adds a rule for each way to choose from the braces. */
static const char *add_expanded(bb_arena *arena, bb_ignore_rules *rules, rule added, bb_str glob, unsigned flags)
{
    bb_run *run = arena->heap->run;
    bb_stack_check(run);
    const char *error = NULL;
    size_t open = find_unquoted(run, glob, BB_STR("{"), &error);
    if (open == BB_NOT_FOUND) {
        if (!error)
            add_rule(arena, rules, added, glob, flags);
        return error;
    }
    bb_str rest = bb_str_drop(glob, open + 1);
    size_t close = find_unquoted(run, rest, BB_STR("{}"), &error);
    if (close == BB_NOT_FOUND)
        return error ? error : "unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)";
    if (rest.ptr[close] == '{')
        return "nested alternate groups are not allowed";
    bb_buf expanded = bb_buf_new(arena->heap);
    for (bb_str choices = bb_str_take(rest, close), choice; !error && bb_str_split(&choices, ',', &choice);) {
        expanded.len = 0;
        bb_buf_add(&expanded, bb_str_take(glob, open));
        bb_buf_add(&expanded, choice);
        bb_buf_add(&expanded, bb_str_drop(rest, close + 1));
        error = add_expanded(arena, rules, added, bb_buf_str(&expanded), flags);
    }
    bb_buf_free(&expanded);
    return error;
}

const char *bb_ignore_add(bb_arena *arena, bb_ignore_rules *rules, bb_str line, bool ignore_case)
{
    if (!bb_str_ends(line, BB_STR("\\ ")))
        line = bb_str_trim_end(line);
    if (!line.len || line.ptr[0] == '#')
        return NULL;
    rule added = {.is_exception = bb_str_skip(&line, BB_STR("!")), .directories_only = bb_str_last(line) == '/'};
    line = bb_str_drop_last(line, added.directories_only);
    added.anywhere = !bb_str_has(line, '/');
    return add_expanded(arena, rules, added, line, ignore_case ? BB_GLOB_IGNORE_CASE : 0);
}

/* On a mismatch, only the latest ** needs to take one more name. */
static bool matches_path(bb_run *run, const rule *r, bb_str path)
{
    size_t next = 0, resume = BB_NOT_FOUND;
    bb_str resume_path = path, name;
    for (;;) {
        bb_tick(run, 1);
        if (next < r->count && !r->names[next]) {
            resume = ++next;
            resume_path = path;
        } else if (!bb_path_next(&path, &name)) {
            return next == r->count;
        } else if (next < r->count && bb_glob_match(run, r->names[next], name)) {
            next++;
        } else if (resume != BB_NOT_FOUND && bb_path_next(&resume_path, &name)) {
            next = resume;
            path = resume_path;
        } else {
            return false;
        }
    }
}

bb_ignore_verdict bb_ignore_judge(bb_run *run, const bb_ignore_rules *rules, bb_str path, bool is_directory)
{
    bb_str name = rules->count ? bb_path_base(path) : path;
    for (size_t i = rules->count; i--;) {
        const rule *r = &rules->items[i];
        bb_tick(run, 1);
        if ((is_directory || !r->directories_only) &&
            (r->anywhere ? bb_glob_match(run, r->names[0], name) : matches_path(run, r, path)))
            return r->is_exception ? BB_IGNORE_EXCEPTED : BB_IGNORE_LISTED;
    }
    return BB_IGNORE_NO_RULE;
}
