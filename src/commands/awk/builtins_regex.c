/* awk's functions that match, replace and split. */
#include "base/utf8.h"
#include "commands/awk/builtins.h"
#include "commands/awk/patterns.h"

enum { SPANS_AT_ONCE = 64, SHORT_GAP = 16, EVERY_MATCH = 0 };

static awk_regex_site *site_of(awk_state *awk)
{
    return &awk->regex_sites[awk_site_number(awk)];
}

/* Sets m[group, suffix]. */
static void describe_group(awk_state *awk, awk_array *groups, size_t group, bb_str suffix, size_t number)
{
    bb_buf *key = &awk->scratch;
    key->len = 0;
    bb_buf_add_int(key, (int64_t)group);
    bb_buf_add(key, awk_to_text(awk, &awk->slots[AWK_SUBSEP]));
    bb_buf_add(key, suffix);
    awk_array_set(awk->heap, groups, awk_text_key(bb_buf_str(key)), awk_of_number((double)number));
}

static void report_groups(awk_state *awk, awk_array *groups, bb_str text, const bb_span *spans, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (spans[i].start == BB_NOT_FOUND)
            continue;
        bb_str matched = bb_str_slice(text, spans[i].start, spans[i].end);
        awk_set_text(awk, groups, awk_integer_key((int64_t)i), AWK_INPUT, matched);
        describe_group(awk, groups, i, BB_STR("start"),
                       awk_count_characters(awk, bb_str_take(text, spans[i].start)) + 1);
        describe_group(awk, groups, i, BB_STR("length"), awk_count_characters(awk, matched));
    }
}

AWK_BUILTIN(awk_do_match)
{
    bb_regex *regex = awk_regex(awk, site_of(awk), arguments[1]);
    awk_array *groups = count > 2 ? awk_array_argument(awk, "match", arguments, 2) : NULL;
    /* A short view may be one of the pieces of `groups`. */
    bool can_borrow = awk_is_text(arguments[0]) && (!groups || arguments[0]->length > AWK_SHORT_TEXT);
    awk_value subject = can_borrow ? awk_retain(arguments[0]) : awk_to_string(awk, arguments[0]);
    bb_str text = awk_bytes(&subject);
    size_t span_count = groups ? bb_regex_group_count(regex) + 1 : 1;
    bb_span whole, *spans = groups ? bb_alloc_array(awk->heap, span_count, sizeof *spans) : &whole;
    bool found = bb_regex_search(regex, text, 0, spans, span_count);
    double start = 0, length = -1;
    if (found) {
        start = (double)awk_count_characters(awk, bb_str_take(text, spans->start)) + 1;
        length = (double)awk_count_characters(awk, bb_str_slice(text, spans->start, spans->end));
    }
    if (groups) {
        awk_array_clear(awk->heap, groups);
        report_groups(awk, groups, text, spans, found ? span_count : 0);
        bb_free(awk->heap, spans);
    }
    awk_release(awk->heap, &subject);
    awk_store(awk, &awk->slots[AWK_RSTART], awk_of_number(start));
    awk_store(awk, &awk->slots[AWK_RLENGTH], awk_of_number(length));
    return awk_of_number(start);
}

typedef struct {
    bb_regex *regex;
    bb_str text, replacement;
    size_t which;    /* counted from 1, or EVERY_MATCH */
    bool has_groups; /* gensub's escapes apply */
    bool is_plain;   /* the replacement stands for itself */
} substitution;

/* `*rest` follows a backslash in the replacement of sub or gsub. */
static void add_escape(bb_buf *out, bb_str *rest)
{
    if (bb_str_skip(rest, BB_STR("\\\\&"))) {
        bb_buf_add(out, BB_STR("\\&"));
    } else if (bb_str_skip(rest, BB_STR("\\\\\\"))) {
        bb_buf_add(out, BB_STR("\\\\"));
    } else if (bb_str_skip(rest, BB_STR("&"))) {
        bb_buf_add_byte(out, '&');
    } else {
        bb_buf_add_byte(out, '\\');
        *rest = bb_str_drop(*rest, bb_str_starts(*rest, BB_STR("\\&")));
    }
}

static void add_replacement(bb_buf *out, const substitution *job, const bb_span *spans)
{
    for (bb_str rest = job->replacement; rest.len; bb_tick(out->heap->run, rest.len % 8 == 0)) {
        char byte = rest.ptr[0];
        rest = bb_str_drop(rest, 1);
        if (byte == '&') {
            bb_buf_add(out, bb_str_slice(job->text, spans->start, spans->end));
        } else if (byte != '\\' || !rest.len) {
            bb_buf_add_byte(out, byte);
        } else if (!job->has_groups) {
            add_escape(out, &rest);
        } else {
            const bb_span *group = bb_is_digit(rest.ptr[0]) ? &spans[rest.ptr[0] - '0'] : NULL;
            bb_buf_add(out, group ? bb_str_slice(job->text, group->start, group->end) : bb_str_take(rest, 1));
            rest = bb_str_drop(rest, 1);
        }
    }
}

static size_t spans_needed(const substitution *job)
{
    size_t count = 1;
    for (size_t i = 1; job->has_groups && i < job->replacement.len; i++)
        if (job->replacement.ptr[i - 1] == '\\' && bb_is_digit(job->replacement.ptr[i]))
            count = BB_MAX(count, (size_t)(job->replacement.ptr[i] - '0') + 1);
    return count;
}

/* Decodes the escapes of a replacement once, and says so, unless it may refer to the match. */
static bool make_plain(awk_state *awk, substitution *job)
{
    bool has_escapes = false;
    for (size_t i = 0; i < job->replacement.len; i++) {
        if (job->replacement.ptr[i] == '&')
            return false;
        has_escapes |= job->replacement.ptr[i] == '\\';
    }
    if (has_escapes && !job->has_groups) {
        awk->replacement.len = 0;
        add_replacement(&awk->replacement, job, &(bb_span){0});
        job->replacement = bb_buf_str(&awk->replacement);
    }
    return !has_escapes || !job->has_groups;
}

/* Most gaps between matches are short, and copying a fixed amount spares a branch on their lengths. */
static size_t replace_plainly(awk_state *awk, const substitution *job, const bb_span *spans, size_t count, size_t from)
{
    bb_str text = job->text, replacement = job->replacement;
    size_t most = spans[count - 1].end - from + count * replacement.len;
    bb_tick_bytes(awk->run, most);
    char *out = bb_buf_reserve(&awk->scratch, most + SHORT_GAP);
    for (; count--; from = spans++->end) {
        size_t gap = spans->start - from;
        if (gap <= SHORT_GAP && text.len - from >= SHORT_GAP)
            memcpy(out, text.ptr + from, SHORT_GAP);
        else
            bb_copy(out, (bb_str){text.ptr + from, gap});
        bb_copy(out + gap, replacement);
        out += gap + replacement.len;
    }
    awk->scratch.len = (size_t)(out - awk->scratch.ptr);
    return from;
}

/* Appends the text from `from` on, with the matches replaced, and returns where the last of them ends. */
static size_t replace_matches(awk_state *awk, const substitution *job, const bb_span *spans, size_t count,
                              size_t span_count, size_t from)
{
    if (count && job->is_plain)
        return replace_plainly(awk, job, spans, count, from);
    bb_buf *out = &awk->scratch;
    for (; count--; spans += span_count) {
        size_t before = out->len;
        bb_buf_add(out, bb_str_slice(job->text, from, spans->start));
        add_replacement(out, job, spans);
        bb_tick(awk->run, (out->len - before) / 16);
        from = spans->end;
    }
    return from;
}

/* Here an empty match counts even right after another. */
static bool find_numbered_match(awk_state *awk, const substitution *job, bb_span *spans, size_t span_count)
{
    for (size_t from = 0, seen = 0; bb_regex_search(job->regex, job->text, from, spans, span_count);) {
        if (++seen == job->which)
            return true;
        from = spans->end;
        if (spans->start == from)
            from += from < job->text.len ? bb_char_decode(bb_str_drop(job->text, from), awk->utf8).length : 1;
    }
    return false;
}

/* Returns the number of replacements. If there are any, the new text is in the scratch buffer. */
static size_t substitute(awk_state *awk, substitution *job)
{
    bb_span spans[SPANS_AT_ONCE];
    size_t span_count = spans_needed(job), copied = 0, replaced = 0;
    awk->scratch.len = 0;
    bb_tick(awk->run, job->replacement.len / 16);
    job->is_plain = make_plain(awk, job);
    if (job->which == EVERY_MATCH) {
        bb_regex_cursor cursor = {.subject = {job->text.ptr, BB_LOAD_ALONE(job->text.len)}, .span_count = span_count};
        while (!bb_regex_cursor_ended(&cursor)) {
            size_t count = bb_regex_next_matches(job->regex, &cursor, spans,
                                                 span_count > 1 ? SPANS_AT_ONCE / span_count : SPANS_AT_ONCE);
            copied = replace_matches(awk, job, spans, count, span_count, copied);
            replaced += count;
        }
    } else if (find_numbered_match(awk, job, spans, span_count)) {
        copied = replace_matches(awk, job, spans, replaced = 1, span_count, 0);
    }
    if (replaced)
        bb_buf_add(&awk->scratch, bb_str_drop(job->text, copied));
    return replaced;
}

static BB_ALWAYS_INLINE void prepare(awk_state *awk, substitution *job, awk_value *const *arguments, size_t subject)
{
    job->regex = awk_regex(awk, site_of(awk), arguments[0]);
    job->replacement = awk_to_text(awk, arguments[1]);
    job->text = awk_to_text(awk, arguments[subject]);
}

static awk_value replace_in_target(awk_state *awk, awk_value *const *arguments, size_t which)
{
    substitution job = {.which = which};
    prepare(awk, &job, arguments, 2);
    size_t count = substitute(awk, &job);
    awk_kind kind = arguments[2]->kind == AWK_REGEX ? AWK_REGEX : AWK_STRING;
    if (count)
        awk_store(awk, arguments[2], awk_copy_text(awk->heap, kind, bb_buf_str(&awk->scratch)));
    return awk_of_number((double)count);
}

AWK_BUILTIN(awk_do_sub)
{
    return replace_in_target(awk, arguments, 1);
}

AWK_BUILTIN(awk_do_gsub)
{
    return replace_in_target(awk, arguments, EVERY_MATCH);
}

static size_t which_match(awk_state *awk, awk_value *how)
{
    if (awk_is_text(how) && bb_to_lower(bb_str_at(awk_bytes(how), 0)) == 'g')
        return EVERY_MATCH;
    if (awk_to_number(awk, how) <= 0)
        awk_warn(awk, "gensub: third argument `%.*s' treated as 1", BB_FMT(awk_to_text(awk, how)));
    return (size_t)BB_MAX(awk_to_integer(awk, how), 1);
}

AWK_BUILTIN(awk_do_gensub)
{
    substitution job = {.which = which_match(awk, arguments[2]), .has_groups = true};
    prepare(awk, &job, arguments, 3);
    if (!substitute(awk, &job))
        return awk_to_string(awk, arguments[3]);
    return awk_copy_text(awk->heap, AWK_STRING, bb_buf_str(&awk->scratch));
}

/* Element N is what follows piece N. Only blanks and the gaps between contents can come before the first piece. */
static void report_separators(awk_state *awk, awk_array *separators, awk_split_method method)
{
    const awk_fields *pieces = &awk->pieces;
    const char *start = pieces->text.ptr, *text_end = start + pieces->text.len;
    for (size_t i = 0; i <= pieces->found.count && pieces->text.len; i++) {
        bool is_last = i == pieces->found.count;
        bb_str between = bb_str_between(start, is_last ? text_end : pieces->found.items[i].bytes);
        if (between.len || (i && !is_last) || method == SPLIT_BY_CONTENT)
            awk_set_text(awk, separators, awk_integer_key((int64_t)i), AWK_INPUT, between);
        if (!is_last)
            start = pieces->found.items[i].bytes + pieces->found.items[i].length;
    }
}

static awk_value split(awk_state *awk, const char *name, awk_value *const *arguments, size_t count,
                       const awk_separator *separator)
{
    awk_array *separators = count > 3 ? awk_array_argument(awk, name, arguments, 3) : NULL;
    awk_array *array = awk_array_argument(awk, name, arguments, 1);
    if (separators == array)
        awk_fatal(awk, "%s: cannot use the same array for second and fourth args", name);
    bb_str text = awk_to_text(awk, arguments[0]);
    awk_fields *pieces = &awk->pieces;
    bb_buf copy = array->pieces;
    array->pieces = bb_buf_new(awk->heap);
    /* The text may be a piece of the same buffer, which then has room enough. */
    memmove(bb_buf_reserve(&copy, text.len + BB_SCAN_BLOCK), text.ptr, text.len);
    awk_fields_start(awk->heap, pieces, (bb_str){copy.ptr, text.len}, copy.capacity);
    awk_split(awk->heap, separator, pieces, SIZE_MAX);
    awk_value *elements = awk_array_refill(awk->heap, array, pieces->found.count);
    array->pieces = copy;
    for (size_t i = 0; i < pieces->found.count; i++)
        elements[i] = awk_load(&pieces->found.items[i]);
    pieces->has_counted = false;
    if (separators) {
        awk_array_clear(awk->heap, separators);
        report_separators(awk, separators, separator->method);
    }
    return awk_of_number((double)pieces->found.count);
}

AWK_BUILTIN(awk_do_split)
{
    awk_separator separator =
        awk->csv && count == 2 ? (awk_separator){.method = SPLIT_CSV}
                               : awk_separator_for(awk, site_of(awk), count > 2 ? arguments[2] : &awk->slots[AWK_FS]);
    return split(awk, "split", arguments, count, &separator);
}

AWK_BUILTIN(awk_do_patsplit)
{
    awk_value *pattern = count > 2 ? arguments[2] : &awk->slots[AWK_FPAT];
    if (!awk_to_text(awk, pattern).len)
        awk_fatal(awk, "patsplit: third argument must be non-null");
    awk_separator separator = {
        .method = SPLIT_BY_CONTENT, .utf8 = awk->utf8, .regex = awk_regex(awk, site_of(awk), pattern)};
    return split(awk, "patsplit", arguments, count, &separator);
}
