/* sed's s and y commands, which build the next pattern space in the spare buffer. */
#include "base/utf8.h"
#include "commands/sed/editor.h"

enum { MAX_SPANS = 10 };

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

static void add_in_case(bb_sed_editor *editor, bb_str text, casing *cases)
{
    bb_spend(editor->run, text.len / 4);
    while (text.len && (cases->next || cases->rest)) {
        bool upper = (cases->next ? cases->next : cases->rest) == 'U';
        bb_char character = bb_char_decode(text, editor->call->utf8);
        char *to = bb_buf_reserve(&editor->spare, BB_UTF8_MAX);
        if (character.code < 0x80)
            *to = (char)(upper ? bb_to_upper(text.ptr[0]) : bb_to_lower(text.ptr[0]));
        editor->spare.len +=
            character.code < 0x80
                ? 1
                : bb_utf8_encode(upper ? bb_char_upper(character.code) : bb_char_lower(character.code), to);
        text = bb_str_drop(text, character.length);
        cases->next = 0;
    }
    bb_buf_add(&editor->spare, text);
}

static bb_str group_text(bb_str subject, const bb_span *spans, int group)
{
    if (group < 0 || spans[group].start == BB_NOT_FOUND)
        return BB_STR("");
    return bb_str_slice(subject, spans[group].start, spans[group].end);
}

static void add_replacement(bb_sed_editor *editor, const bb_sed_substitution *s, const bb_span *spans)
{
    casing cases = {0};
    for (size_t i = 0; i < s->pieces.count; i++) {
        const bb_sed_piece *piece = &s->pieces.items[i];
        bb_str group = group_text(editor->pattern.text, spans, piece->group);
        bb_spend(editor->run, bb_byte_steps(piece->text.len + group.len));
        if (!s->changes_case) {
            bb_buf_add(&editor->spare, piece->text);
            bb_buf_add(&editor->spare, group);
            continue;
        }
        add_in_case(editor, piece->text, &cases);
        add_in_case(editor, group, &cases);
        if (bb_is_lower(piece->casing))
            cases.next = bb_to_upper(piece->casing);
        else if (piece->casing)
            cases.rest = (char)(piece->casing == 'E' ? 0 : piece->casing);
    }
}

bool bb_sed_substitute(bb_sed_editor *editor, const bb_sed_substitution *s)
{
    bb_regex *regex = bb_sed_use_regex(editor, &s->pattern);
    if (!s->pattern.regex && s->span_count > bb_regex_group_count(regex) + 1)
        bb_fail(editor->call, "-e expression #1, char 0: invalid reference \\%zu on `s' command's RHS",
                s->span_count - 1);
    bb_str subject = editor->pattern.text;
    bb_span spans[MAX_SPANS];
    size_t copied = 0, previous_end = BB_NOT_FOUND;
    uint64_t count = 0;
    bool replaced = false;
    for (size_t from = 0; bb_regex_search(regex, subject, from, spans, s->span_count);) {
        bb_span match = spans[0];
        bool is_empty = match.start == match.end;
        /* An empty match that touches the one before does not count. */
        if (!(is_empty && match.start == previous_end) && ++count >= s->occurrence) {
            bb_buf_add(&editor->spare, bb_str_slice(subject, copied, match.start));
            add_replacement(editor, s, spans);
            if (editor->spare.len > match.end)
                bb_sed_check_size(editor, editor->spare.len);
            copied = match.end;
            replaced = true;
            if (!s->global)
                break;
        }
        from = previous_end = match.end;
        if (from == subject.len)
            break;
        if (is_empty)
            from += bb_char_decode(bb_str_drop(subject, from), editor->call->utf8).length;
    }
    if (replaced) {
        bb_buf_add(&editor->spare, bb_str_drop(subject, copied));
        bb_tick_bytes(editor->run, subject.len);
        bb_sed_adopt_spare(editor);
    }
    return replaced;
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
    while (text.len) {
        bb_str character = bb_str_take(text, bb_utf8_decode(text).length);
        const bb_str *other = bb_map_get(&translation->characters, character);
        bb_buf_add(&editor->spare, other ? *other : character);
        text = bb_str_drop(text, character.len);
        bb_tick(editor->run, 1);
    }
    bb_sed_adopt_spare(editor);
}
