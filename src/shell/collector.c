#include "shell/collector.h"

#include "pattern/glob.h"
#include "shell/pathname.h"

typedef struct bb_quoted_span {
    struct bb_quoted_span *next;
    size_t start, end; /* in the field */
} quoted_span;

bool bb_may_glob(bb_str text)
{
    static const bool starts_wildcard[256] = {['*'] = true, ['?'] = true, ['['] = true, ['('] = true};
    bool found = false;
    for (size_t i = 0; i < text.len; i++)
        found |= starts_wildcard[(unsigned char)text.ptr[i]];
    return found;
}

static size_t field_length(const bb_collector *collector)
{
    return collector->shell->work->scratch.len - collector->start;
}

static void append(bb_collector *collector, bb_str text)
{
    bb_shell *shell = collector->shell;
    bb_limit_check(shell->run, BB_LIMIT_STRING_LENGTH, field_length(collector) + text.len);
    bb_spend(shell->run, text.len / 32);
    bb_buf_add(&shell->work->scratch, text);
    collector->has_field = true;
}

static bb_str as_pattern(bb_collector *collector, bb_str field)
{
    quoted_span *first = NULL;
    for (quoted_span *span = collector->quoted, *next; span; span = next) {
        next = span->next;
        span->next = first;
        first = span;
    }
    bb_buf *scratch = &collector->shell->work->scratch;
    size_t done = 0;
    for (const quoted_span *span = first; span; done = span->end, span = span->next) {
        bb_buf_add(scratch, bb_str_slice(field, done, span->start));
        bb_glob_escape(scratch, bb_str_slice(field, span->start, span->end));
    }
    bb_buf_add(scratch, bb_str_drop(field, done));
    return bb_collector_string(collector);
}

static void check_count(const bb_collector *collector)
{
    bb_limit_check(collector->shell->run, BB_LIMIT_ARRAY_ELEMENTS, collector->fields->count - collector->first_field);
    bb_spend(collector->shell->run, 1);
}

static void end_field(bb_collector *collector)
{
    bb_shell *shell = collector->shell;
    bb_str field = bb_collector_string(collector);
    if (!collector->may_glob || bb_shell_has(shell, BB_OPT_NOGLOB) ||
        !bb_expand_pathname(shell, as_pattern(collector, field), field, collector->fields))
        bb_fields_add(shell->work, collector->fields, field);
    check_count(collector);
    collector->quoted = NULL;
    collector->has_field = collector->may_glob = collector->after_blank = false;
}

void bb_collector_finish(bb_collector *collector)
{
    if (collector->has_field)
        end_field(collector);
}

void bb_collect_literal(bb_collector *collector, bb_str text)
{
    append(collector, text);
    if (collector->mode == BB_COLLECT_FIELDS)
        collector->may_glob |= bb_may_glob(text);
}

static void split(bb_collector *collector, bb_str text)
{
    if (!collector->ifs)
        collector->ifs = bb_ifs_of(collector->shell);
    for (;;) {
        size_t length = bb_ifs_find(collector->ifs, text);
        if (length)
            bb_collect_literal(collector, bb_str_take(text, length));
        if (length == text.len)
            return;
        bb_tick(collector->shell->run, 1);
        text = bb_str_drop(text, length);
        if (!bb_ifs_is_blank(text.ptr[0])) {
            if (collector->has_field || !collector->after_blank)
                end_field(collector);
            collector->after_blank = false;
        } else if (collector->has_field) {
            end_field(collector);
            collector->after_blank = true;
        }
        text = bb_str_drop(text, bb_ifs_match(collector->ifs, text));
    }
}

static void add_escaped(bb_collector *collector, bb_str text, bb_str special)
{
    bb_buf *scratch = &collector->shell->work->scratch;
    bb_spend(collector->shell->run, text.len / 4);
    for (size_t i = 0; i < text.len; i++) {
        if (bb_str_has(special, text.ptr[i]))
            bb_buf_add_byte(scratch, '\\');
        bb_buf_add_byte(scratch, text.ptr[i]);
    }
}

/* Whether the regular expression so far stops inside [...], where a backslash is an ordinary character. */
static bool is_in_brackets(bb_collector *collector)
{
    bb_str text = bb_str_drop(bb_buf_str(&collector->shell->work->scratch), collector->start);
    bb_tick(collector->shell->run, text.len / 4);
    size_t first = 0; /* of the open expression's members; 0 when none is open */
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i], next = bb_str_at(text, i + 1);
        if (!first && c == '[')
            first = i + 1 + (next == '^');
        else if (first && c == ']' && i > first)
            first = 0;
        else if (first && c == '[' && next == ':')
            i += BB_MIN(bb_str_find(bb_str_drop(text, i), ']'), text.len);
        else if (!first && c == '\\')
            i++;
    }
    return first != 0;
}

static void add_quoted_to_field(bb_collector *collector, bb_str text)
{
    size_t start = field_length(collector);
    append(collector, text);
    if (collector->quoted && collector->quoted->end == start) {
        collector->quoted->end += text.len;
    } else if (text.len) {
        quoted_span *span = bb_arena_alloc(&collector->shell->work->arena, sizeof *span);
        *span = (quoted_span){collector->quoted, start, start + text.len};
        collector->quoted = span;
    }
}

void bb_collect(bb_collector *collector, bb_str text, bool quoted)
{
    if (collector->mode == BB_COLLECT_FIELDS && quoted)
        add_quoted_to_field(collector, text);
    else if (collector->mode == BB_COLLECT_FIELDS)
        split(collector, text);
    else if (collector->mode <= BB_COLLECT_VALUE || !quoted)
        append(collector, text);
    else if (collector->mode == BB_COLLECT_PATTERN)
        bb_glob_escape(&collector->shell->work->scratch, text);
    else if (collector->mode == BB_COLLECT_REGEX)
        add_escaped(collector, text, is_in_brackets(collector) ? BB_STR("") : BB_STR(".[\\()*+?{|^$"));
    else
        add_escaped(collector, text, BB_STR("&\\"));
}

/* Only the first and the last can join other pieces; those between are fields as they stand. */
static void add_separate_fields(bb_collector *collector, bb_fields list)
{
    collector->saw_empty_list |= !list.count;
    bb_fields_reserve(collector->shell->work, collector->fields, list.count);
    for (size_t i = 0; i < list.count; i++) {
        bool is_last = i + 1 == list.count;
        if (i && !is_last) {
            bb_fields_add(collector->shell->work, collector->fields, list.items[i]);
            check_count(collector);
            continue;
        }
        add_quoted_to_field(collector, list.items[i]);
        if (!is_last)
            end_field(collector);
    }
}

void bb_collect_list(bb_collector *collector, bb_fields list, char all, bool quoted)
{
    bool makes_fields = collector->mode == BB_COLLECT_FIELDS;
    if (makes_fields && quoted && all == '@') {
        add_separate_fields(collector, list);
        return;
    }
    bb_str joiner = makes_fields || all == '*' ? bb_ifs_joiner(collector->shell) : BB_STR(" ");
    for (size_t i = 0; i < list.count; i++) {
        bb_tick(collector->shell->run, 1);
        if (i && makes_fields && !quoted && !joiner.len)
            bb_collector_finish(collector);
        else if (i)
            bb_collect(collector, joiner, quoted);
        bb_collect(collector, list.items[i], quoted);
    }
}
