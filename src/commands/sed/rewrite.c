/* sed's s and y commands, which build the next pattern space in the spare buffer. */
#include "base/utf8.h"
#include "commands/sed/editor.h"

enum { SPANS_AT_ONCE = 160, SHORT_COPY = BB_SED_PADDING };

void bb_sed_own(bb_sed_space *space)
{
    if (space->lent) {
        space->buffer.len = 0;
        bb_buf_add(&space->buffer, space->text);
    } else {
        if (space->text.len && space->text.ptr != space->buffer.ptr)
            memmove(space->buffer.ptr, space->text.ptr, space->text.len);
        space->buffer.len = space->text.len;
    }
    space->text = bb_buf_str(&space->buffer);
    space->lent = false;
}

void bb_sed_check_size(bb_sed_editor *editor, size_t size)
{
    if (size > editor->run->limits->max[BB_LIMIT_STRING_LENGTH])
        bb_limit_exceeded_as(editor->run, BB_LIMIT_STRING_LENGTH, "sed: buffer size limit exceeded");
}

void bb_sed_adopt_spare(bb_sed_editor *editor)
{
    bb_buf old = editor->pattern.buffer;
    editor->pattern.buffer = editor->spare;
    editor->pattern.text = bb_buf_str(&editor->spare);
    editor->pattern.lent = false;
    editor->spare = old;
    editor->spare.len = 0;
}

/* Each is U, L or 0. */
typedef struct {
    char next;
    char rest;
} casing;

/* Adds the ASCII that the text starts with, and returns the rest. */
static bb_str add_ascii_in_case(bb_sed_editor *editor, bb_str text, bool upper)
{
    char *to = bb_buf_reserve(&editor->spare, text.len);
    size_t length = 0;
    for (; length < text.len && !(text.ptr[length] & 0x80); length++)
        to[length] = (char)(text.ptr[length] ^ ((unsigned char)(text.ptr[length] - (upper ? 'a' : 'A')) < 26) << 5);
    editor->spare.len += length;
    return bb_str_drop(text, length);
}

static void add_in_case(bb_sed_editor *editor, bb_str text, casing *cases)
{
    for (; text.len && (cases->next || cases->rest); bb_tick(editor->run, 1)) {
        bool upper = (cases->next ? cases->next : cases->rest) == 'U';
        size_t length = cases->next ? 1 : text.len;
        if (text.ptr[0] & 0x80) {
            bb_char wide = bb_char_decode(text, editor->call->utf8);
            char *to = bb_buf_reserve(&editor->spare, BB_UTF8_MAX);
            editor->spare.len += bb_utf8_encode(upper ? bb_char_upper(wide.code) : bb_char_lower(wide.code), to);
            length = wide.length;
        } else {
            length -= add_ascii_in_case(editor, bb_str_take(text, length), upper).len;
        }
        text = bb_str_drop(text, length);
        cases->next = 0;
    }
    bb_buf_add(&editor->spare, text);
}

/* Most pieces are short, and a copy of fixed length has no branch to mispredict. `readable` bytes start the text. */
static inline void add_piece(bb_buf *out, bb_str text, size_t readable)
{
    char *to = bb_buf_reserve(out, text.len + SHORT_COPY);
    if (BB_LIKELY(text.len <= SHORT_COPY && readable >= SHORT_COPY))
        memcpy(to, text.ptr, SHORT_COPY);
    else
        bb_copy(to, text);
    out->len += text.len;
}

static inline void add_part(bb_buf *out, bb_str subject, size_t start, size_t end)
{
    add_piece(out, bb_str_slice(subject, start, end), subject.len - BB_MIN(start, subject.len));
}

/* \u and \l apply to the next piece. They outlast it only if it is one empty group. */
static BB_NOINLINE void add_cased_replacement(bb_sed_editor *editor, const bb_sed_substitution *s, const bb_span *spans)
{
    casing cases = {0};
    for (const bb_sed_piece *piece = s->pieces.items; piece < s->pieces.items + s->pieces.count; piece++) {
        if (piece->text.len)
            add_in_case(editor, piece->text, &cases);
        if (piece->group >= 0)
            add_in_case(editor, bb_str_slice(editor->pattern.text, spans[piece->group].start, spans[piece->group].end),
                        &cases);
        if (piece->group < 0 || piece == s->pieces.items || !piece[-1].casing)
            cases.next = 0;
        if (bb_is_lower(piece->casing))
            cases.next = bb_to_upper(piece->casing);
        else if (piece->casing)
            cases.rest = (char)(piece->casing == 'E' ? 0 : piece->casing);
    }
}

static inline void add_replacement(bb_sed_editor *editor, const bb_sed_substitution *s, const bb_span *spans)
{
    size_t before = editor->spare.len;
    for (size_t i = 0; i < s->pieces.count && !s->changes_case; i++) {
        const bb_sed_piece *piece = &s->pieces.items[i];
        add_piece(&editor->spare, piece->text, BB_SED_PADDING);
        if (piece->group >= 0)
            add_part(&editor->spare, editor->pattern.text, spans[piece->group].start, spans[piece->group].end);
    }
    if (s->changes_case)
        add_cased_replacement(editor, s, spans);
    bb_tick(editor->run, s->pieces.count / 2 + bb_byte_steps(editor->spare.len - before));
}

typedef enum { UNCHANGED, REPLACED, TOO_LONG } effect;

/* Replaces the cursor's matches from the occurrence on: only one, or all. */
static effect replace_matches(bb_sed_editor *editor, const bb_sed_substitution *s, bb_regex *regex,
                              bb_regex_cursor *cursor, bool all)
{
    bb_str subject = cursor->subject;
    bb_span spans[SPANS_AT_ONCE];
    size_t copied = 0, longest = editor->run->limits->max[BB_LIMIT_STRING_LENGTH];
    uint64_t first = BB_MAX(s->occurrence, 1U), last = all ? UINT64_MAX : first, seen = 0;
    while (seen < last && !bb_regex_cursor_ended(cursor)) {
        size_t most = last - seen == 1 ? 1 : BB_MIN(last - seen, SPANS_AT_ONCE / s->span_count);
        size_t count = bb_regex_next_matches(regex, cursor, spans, most);
        for (const bb_span *match = spans; count--; match += s->span_count) {
            if (++seen < first)
                continue;
            add_part(&editor->spare, subject, copied, match->start);
            add_replacement(editor, s, match);
            copied = match->end;
            if (editor->spare.len > BB_MAX(longest, copied))
                return TOO_LONG;
        }
    }
    if (seen < first)
        return UNCHANGED;
    bb_buf_add(&editor->spare, bb_str_drop(subject, copied));
    bb_tick_bytes(editor->run, subject.len);
    bb_sed_adopt_spare(editor);
    return REPLACED;
}

bool bb_sed_substitute(bb_sed_editor *editor, const bb_sed_substitution *s)
{
    bb_regex *regex = bb_sed_use_regex(editor, &s->pattern);
    if (!s->pattern.regex && s->span_count > bb_regex_group_count(regex) + 1)
        bb_fail(editor->call, "-e expression #1, char 0: invalid reference \\%zu on `s' command's RHS",
                s->span_count - 1);
    bb_regex_cursor cursor = {editor->pattern.text, .span_count = s->span_count};
    effect result = replace_matches(editor, s, regex, &cursor, s->global);
    if (result == TOO_LONG)
        bb_sed_check_size(editor, editor->spare.len);
    return result == REPLACED;
}

bool bb_sed_substitute_in_lines(bb_sed_editor *editor, const bb_sed_substitution *s, bb_regex *regex)
{
    bb_regex_cursor cursor = {editor->pattern.text, s->span_count, .once_a_line = !s->global};
    effect result = replace_matches(editor, s, regex, &cursor, true);
    editor->spare.len = 0;
    return result != TOO_LONG;
}

void bb_sed_translate(bb_sed_editor *editor, const bb_sed_translation *translation)
{
    bb_str text = editor->pattern.text;
    bb_tick_bytes(editor->run, text.len);
    if (!translation->characters.count) {
        bb_scan_translate(text, &translation->bytes, bb_buf_reserve(&editor->spare, text.len));
        editor->spare.len = text.len;
        text.len = 0;
    }
    size_t copied = 0;
    for (size_t at = 0, length; at < text.len; at += length) {
        length = bb_utf8_decode(bb_str_drop(text, at)).length;
        const bb_str *other = bb_byte_set_has(&translation->starts, text.ptr[at])
                                  ? bb_map_get(&translation->characters, bb_str_slice(text, at, at + length))
                                  : NULL;
        bb_tick(editor->run, 1);
        if (other) {
            add_part(&editor->spare, text, copied, at);
            bb_buf_add(&editor->spare, *other);
            copied = at + length;
        }
    }
    bb_buf_add(&editor->spare, bb_str_drop(text, copied));
    bb_sed_adopt_spare(editor);
}
