#include "shell/expand.h"

#include "shell/arithmetic.h"
#include "shell/parameter.h"
#include "shell/place.h"
#include "shell/source.h"
#include "shell/substitute.h"

static bb_str stacked_directory(bb_shell *shell, bb_str prefix)
{
    bool from_bottom = bb_str_skip(&prefix, BB_STR("-"));
    int64_t position;
    if (!bb_parse_int(prefix, &position) || position < 0)
        return (bb_str){0};
    const bb_variable *stack = bb_variable_get(shell, BB_SLOT_DIRSTACK);
    const bb_array *entries = stack ? stack->array : NULL;
    return bb_work_keep(shell->work, bb_array_get(entries, from_bottom ? bb_array_last(entries) - position : position));
}

static bb_str tilde_value(bb_shell *shell, bb_str prefix)
{
    bb_str home = prefix.len ? (bb_str){0} : bb_get(shell, BB_SLOT_HOME);
    if (home.ptr)
        return home;
    if (!prefix.len || bb_str_is(prefix, "user"))
        return BB_STR("/home/user");
    if (bb_str_is(prefix, "root"))
        return BB_STR("/root");
    if (bb_str_is(prefix, "+") || bb_str_is(prefix, "-"))
        return bb_get(shell, prefix.ptr[0] == '+' ? BB_SLOT_PWD : BB_SLOT_OLDPWD);
    return stacked_directory(shell, prefix);
}

static void expand_tilde(bb_collector *collector, bb_str prefix, bb_quoting quoting)
{
    bb_str value = quoting == BB_QUOTED ? (bb_str){0} : tilde_value(collector->shell, prefix);
    if (!value.ptr)
        bb_collect(collector, BB_STR("~"), true);
    bb_collect(collector, value.ptr ? value : prefix, true);
}

static void expand_quotes(bb_collector *collector, bb_part *parts)
{
    bool outer_saw_empty_list = collector->saw_empty_list, had_field = collector->has_field;
    size_t length = collector->shell->work->scratch.len, count = collector->fields ? collector->fields->count : 0;
    collector->saw_empty_list = collector->saw_edit = false;
    bb_expand_parts(collector, parts, BB_QUOTED);
    bool added_nothing =
        length == collector->shell->work->scratch.len && collector->fields && count == collector->fields->count;
    collector->has_field = had_field || !collector->saw_empty_list || collector->saw_edit || !added_nothing;
    collector->saw_empty_list = outer_saw_empty_list;
}

static bb_str expand_arithmetic(bb_shell *shell, bb_part *part)
{
    bb_stack_check(shell->run);
    return bb_work_number(shell->work, bb_arithmetic_expand(shell, part->expression, (bb_str){0}));
}

static void expand_part(bb_collector *collector, bb_part *part, bb_quoting quoting)
{
    bb_shell *shell = collector->shell;
    bool quoted = quoting == BB_QUOTED;
    bb_str value;
    switch (part->kind) {
    case BB_PART_TEXT:
        if (quoting == BB_UNQUOTED)
            bb_collect_literal(collector, part->text);
        else
            bb_collect(collector, part->text, quoted);
        break;
    case BB_PART_QUOTED_TEXT:
        bb_collect(collector, part->text, true);
        break;
    case BB_PART_QUOTES:
        expand_quotes(collector, part->parts);
        break;
    case BB_PART_TILDE:
        expand_tilde(collector, part->text, quoting);
        break;
    case BB_PART_PARAM:
        if ((value = bb_parameter_if_plain(shell, part->param)).ptr)
            bb_collect(collector, value, quoted);
        else
            bb_expand_parameter(collector, part->param, quoted);
        break;
    case BB_PART_ARITHMETIC:
        bb_collect(collector, expand_arithmetic(shell, part), quoted);
        break;
    case BB_PART_COMMAND:
    case BB_PART_BACKQUOTES:
        bb_collect(collector, bb_substitute_command(shell, part), quoted);
        break;
    case BB_PART_PROCESS_IN:
    case BB_PART_PROCESS_OUT:
        bb_collect(collector, bb_substitute_process(shell, part), true);
        break;
    case BB_PART_BAD:
        bb_shell_fail(shell, "%.*s", BB_FMT(part->text));
    }
}

void bb_expand_parts(bb_collector *collector, bb_part *parts, bb_quoting quoting)
{
    for (; parts; parts = parts->next) {
        bb_tick(collector->shell->run, 1);
        expand_part(collector, parts, quoting);
    }
}

/* The value of a word that is just $x or "$x", in the easy case; else a null pointer. */
static BB_ALWAYS_INLINE bb_str lone_parameter(bb_shell *shell, const bb_part *part)
{
    if (part->kind == BB_PART_QUOTES && part->parts && !part->next)
        part = part->parts;
    return part->kind == BB_PART_PARAM && !part->next ? bb_parameter_if_plain(shell, part->param) : (bb_str){0};
}

static bool is_one_field(bb_shell *shell, bb_str value)
{
    enum { LONGEST_CHECKED = 64 };
    return value.len && value.len <= LONGEST_CHECKED && bb_ifs_find(bb_ifs_of(shell), value) == value.len &&
           !bb_may_glob(value);
}

static bool is_literal(bb_word *word)
{
    const bb_part *part = word->parts;
    if (part->next)
        return false;
    if (part->kind == BB_PART_TEXT && !word->has_braces && !word->memo &&
        !(bb_may_glob(part->text) && bb_glob_has_wildcards(part->text, BB_GLOB_EXTENDED)))
        word->memo = word;
    return word->memo == word || part->kind == BB_PART_QUOTED_TEXT;
}

/* Adds quoted parts to the scratch string that begins at `start`, for as long as each is one string that needs no
 * collector. Returns the first that is not. */
static bb_part *add_simple_parts(bb_shell *shell, bb_part *part, size_t start)
{
    bb_buf *out = &shell->work->scratch;
    for (; part; part = part->next) {
        bb_str text = {0};
        if (part->kind == BB_PART_QUOTED_TEXT)
            text = part->text;
        else if (part->kind == BB_PART_PARAM)
            text = bb_parameter_if_plain(shell, part->param);
        else if (part->kind == BB_PART_ARITHMETIC)
            text = expand_arithmetic(shell, part);
        if (!text.ptr)
            break;
        bb_limit_check(shell->run, BB_LIMIT_STRING_LENGTH, out->len - start + text.len);
        bb_tick_bytes(shell->run, text.len);
        bb_buf_add(out, text);
    }
    return part;
}

/* For a word that is one pair of double quotes. */
static void expand_quoted_word(bb_shell *shell, bb_part *parts, bb_fields *fields)
{
    size_t start = shell->work->scratch.len;
    bb_part *rest = add_simple_parts(shell, parts, start);
    if (!rest) {
        bb_fields_add(shell->work, fields, bb_work_finish(shell->work, start));
        return;
    }
    bb_collector collector = bb_collector_new(shell, BB_COLLECT_FIELDS, fields);
    collector.has_field = collector.start > start;
    collector.start = start;
    expand_quotes(&collector, rest);
    bb_collector_finish(&collector);
}

static void expand_without_braces(bb_shell *shell, bb_word *word, bb_fields *fields)
{
    bb_part *parts = word->parts;
    if (!parts)
        return;
    if (is_literal(word)) {
        bb_fields_add(shell->work, fields, parts->text);
        return;
    }
    bb_str value = lone_parameter(shell, parts);
    if (value.ptr && (parts->kind == BB_PART_QUOTES || is_one_field(shell, value))) {
        bb_fields_add(shell->work, fields, value);
        return;
    }
    if (parts->kind == BB_PART_QUOTES && !parts->next) {
        expand_quoted_word(shell, parts->parts, fields);
        return;
    }
    bb_collector collector = bb_collector_new(shell, BB_COLLECT_FIELDS, fields);
    bb_expand_parts(&collector, parts, BB_UNQUOTED);
    bb_collector_finish(&collector);
}

typedef struct {
    bb_brace_result *results;
    size_t count;
} brace_memo;

/* Braces depend on nothing but the word's text, so they are expanded once. */
static BB_NOINLINE void expand_braces(bb_shell *shell, bb_word *word, bb_fields *fields)
{
    const brace_memo *memo = word->memo;
    if (!memo) {
        brace_memo *fresh = BB_ARENA_NEW(&shell->at.tree->arena, brace_memo);
        fresh->count = bb_word_expand_braces(&shell->at.tree->arena, word, &fresh->results);
        memo = word->memo = fresh;
    }
    size_t first = fields->count;
    bb_fields_reserve(shell->work, fields, memo->count);
    bb_spend(shell->run, memo->count / 4);
    for (size_t i = 0; i < memo->count; i++) {
        if (memo->results[i].word)
            expand_without_braces(shell, memo->results[i].word, fields);
        else
            bb_fields_add(shell->work, fields, memo->results[i].literal);
    }
    bb_limit_check(shell->run, BB_LIMIT_ARRAY_ELEMENTS, fields->count - first);
}

static BB_NOINLINE void expand_element_name(bb_shell *shell, bb_word *word, bb_fields *fields)
{
    size_t first = fields->count;
    expand_without_braces(shell, word, fields);
    if (fields->count == first + 1)
        fields->items[first] = bb_reference_quote_key(shell, fields->items[first]);
}

void bb_expand_fields(bb_shell *shell, bb_word *word, bb_fields *fields)
{
    if (word->memo == word)
        bb_fields_add(shell->work, fields, word->parts->text);
    else if (word->has_braces && bb_shell_has(shell, BB_OPT_BRACEEXPAND))
        expand_braces(shell, word, fields);
    else if (BB_UNLIKELY(word->names_element))
        expand_element_name(shell, word, fields);
    else
        expand_without_braces(shell, word, fields);
}

bb_fields bb_expand_words(bb_shell *shell, bb_word *words)
{
    bb_fields fields = {0};
    for (; words; words = words->next)
        bb_expand_fields(shell, words, &fields);
    bb_spend(shell->run, fields.count / 4);
    return fields;
}

bb_str bb_expand_as(bb_shell *shell, bb_word *word, bb_collect_mode mode)
{
    bb_collector collector = bb_collector_new(shell, mode, NULL);
    bb_expand_parts(&collector, word->parts, BB_UNQUOTED);
    return bb_collector_string(&collector);
}

static bool is_text(const bb_part *part)
{
    return part->kind == BB_PART_TEXT || part->kind == BB_PART_QUOTED_TEXT;
}

static BB_NOINLINE bb_str expand_joined(bb_shell *shell, bb_word *word, bb_collect_mode mode)
{
    if (word->parts->kind != BB_PART_QUOTES || word->parts->next)
        return bb_expand_as(shell, word, mode);
    bb_collector collector = bb_collector_new(shell, mode, NULL);
    bb_expand_parts(&collector, add_simple_parts(shell, word->parts->parts, collector.start), BB_QUOTED);
    return bb_collector_string(&collector);
}

static inline bb_str expand_whole(bb_shell *shell, bb_word *word, bb_collect_mode mode)
{
    const bb_part *parts = word->parts;
    if (!parts)
        return BB_STR("");
    if (is_text(parts) && !parts->next && parts->text.ptr)
        return parts->text;
    bb_str value = lone_parameter(shell, parts);
    return value.ptr ? value : expand_joined(shell, word, mode);
}

bb_str bb_expand_string(bb_shell *shell, bb_word *word)
{
    return expand_whole(shell, word, BB_COLLECT_STRING);
}

bb_str bb_expand_value(bb_shell *shell, bb_word *word)
{
    return expand_whole(shell, word, BB_COLLECT_VALUE);
}

bb_str bb_expand_to_number(bb_shell *shell, bb_part *part, int64_t *number)
{
    if (part->kind == BB_PART_PARAM && bb_parameter_number(shell, part->param, number))
        return (bb_str){0};
    bb_collector collector = bb_collector_new(shell, BB_COLLECT_STRING, NULL);
    expand_part(&collector, part, BB_QUOTED);
    bb_str text = bb_collector_string(&collector);
    return bb_is_plain_integer(text, number) ? (bb_str){0} : text;
}

typedef struct pattern_memo {
    struct pattern_memo *other;
    unsigned flags;
    bb_pattern pattern;
} pattern_memo;

static BB_NOINLINE bb_pattern compile_pattern(bb_shell *shell, bb_word *word, unsigned flags, bool may_anchor)
{
    bool is_constant = true;
    for (const bb_part *part = word->parts; part; part = part->next)
        is_constant &= is_text(part);
    bb_str text = bb_expand_as(shell, word, BB_COLLECT_PATTERN);
    bb_pattern pattern = {0};
    char first = bb_str_at(text, 0);
    if (may_anchor && (first == '#' || first == '%') && word->parts->kind != BB_PART_QUOTES &&
        word->parts->kind != BB_PART_QUOTED_TEXT) {
        pattern.anchor = first;
        text = bb_str_drop(text, 1);
    }
    bb_arena *arena = is_constant ? &shell->at.tree->arena : &shell->work->arena;
    pattern.glob = bb_glob_compile(arena, text, flags);
    pattern.is_empty = !text.len;
    pattern.starts_with_star = bb_str_at(text, 0) == '*';
    if (is_constant) {
        pattern_memo *memo = bb_arena_alloc(arena, sizeof *memo);
        *memo = (pattern_memo){word->pattern_memo, flags, pattern};
        word->pattern_memo = memo;
    }
    return pattern;
}

bb_pattern bb_expand_pattern(bb_shell *shell, bb_word *word, unsigned glob_flags, bool may_anchor)
{
    for (const pattern_memo *memo = word->pattern_memo; memo; memo = memo->other) {
        if (memo->flags == glob_flags)
            return memo->pattern;
    }
    return compile_pattern(shell, word, glob_flags, may_anchor);
}

void bb_with_new_tree(bb_shell *shell, void (*body)(void *), void *argument)
{
    bb_stack_check(shell->run);
    bb_tree *outer = shell->at.tree;
    shell->at.tree = bb_tree_new(shell->run);
    /* A program may be the caller. It catches a broken pipe, and knows nothing of the shell's position. */
    bb_unwind ending = bb_shell_try(shell, body, argument);
    bb_tree_release(shell->at.tree);
    shell->at.tree = outer;
    if (ending != BB_RETURNED)
        bb_throw(shell->run, ending);
}

typedef struct {
    bb_shell *shell;
    bb_str text;
    bb_word_context context;
} text_expansion;

static void parse_and_expand(void *argument)
{
    text_expansion *job = argument;
    bb_diagnostics diagnostics = {0};
    bb_word *word = bb_parse_word(&job->shell->at.tree->arena, job->text, job->context, &diagnostics);
    bb_shell_report_syntax(job->shell, BB_STR("bash"), &diagnostics);
    if (!word)
        bb_shell_abandon(job->shell);
    job->text = bb_expand_as(job->shell, word, BB_COLLECT_STRING);
}

bb_str bb_expand_text(bb_shell *shell, bb_str text, bb_word_context context)
{
    static const bool is_active[256] = {['$'] = true, ['`'] = true, ['\\'] = true, ['"'] = true, ['\''] = true};
    size_t plain = 0;
    while (plain < text.len && !is_active[(unsigned char)text.ptr[plain]])
        plain++;
    if (plain == text.len)
        return text;
    text_expansion job = {shell, text, context};
    bb_with_new_tree(shell, parse_and_expand, &job);
    return job.text;
}
