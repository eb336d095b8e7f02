/* The operands of sed's commands: regular expressions, replacements, translations and text, with their escapes. */
#include "base/escape.h"
#include "base/utf8.h"
#include "commands/sed/compiler.h"

static bb_str rest_of_source(const bb_sed_compiler *c)
{
    return bb_str_drop(c->place.source->text, c->place.at);
}

/* After a [: copies through its ], so that a delimiter inside does not count. */
static bool copy_bracket(bb_sed_compiler *c, bb_buf *out)
{
    size_t start = c->place.at;
    bb_sed_skip(c, '^');
    bb_sed_skip(c, ']');
    for (int kind = 0;;) {
        int byte = bb_sed_peek(c);
        if (byte == BB_SED_END || byte == '\n')
            return false;
        bb_sed_take(c);
        if (!kind && byte == ']')
            break;
        if (!kind && byte == '[' && bb_str_has(BB_STR(":.="), (char)bb_sed_peek(c)))
            kind = bb_sed_take(c);
        else if (kind && byte == kind && bb_sed_skip(c, ']'))
            kind = 0;
    }
    /* In POSIX a backslash here is no escape, so it is doubled. */
    for (const char *byte = c->place.source->text.ptr + start; byte < rest_of_source(c).ptr; byte++)
        bb_buf_fill(out, *byte, 1 + (*byte == '\\' && c->options->posixly_correct));
    return true;
}

bool bb_sed_read_delimited(bb_sed_compiler *c, int delimiter, bool is_regex, bb_str *text)
{
    if (delimiter >= 0x80 && c->call->utf8 && bb_utf8_is_continuation(bb_str_at(rest_of_source(c), 0)))
        bb_sed_fail(c, "delimiter character is not a single-byte character");
    bb_buf out = bb_buf_new(c->call->heap);
    for (int byte; (byte = bb_sed_peek(c)) != BB_SED_END && byte != '\n';) {
        bb_sed_take(c);
        if (byte == delimiter) {
            *text = bb_buf_str(&out);
            return true;
        }
        bool escaped = byte == '\\';
        if (escaped) {
            if ((byte = bb_sed_take(c)) == BB_SED_END)
                return false;
            if (byte != '\n' && (byte != delimiter || (!is_regex && byte == '&')))
                bb_buf_add_byte(&out, '\\');
        }
        bb_buf_add_byte(&out, (char)byte);
        if (is_regex && byte == '[' && !escaped && !copy_bracket(c, &out))
            return false;
    }
    return false;
}

static size_t decode_number(bb_str text, unsigned base, char *byte)
{
    uint64_t value;
    size_t digits = bb_scan_uint(bb_str_slice(text, 2, base == 16 ? 4 : 5), base, &value, NULL);
    *byte = (char)(digits ? (char)value : text.ptr[1]);
    return 2 + digits;
}

/* Decodes an escape that stands for a byte at the start of `text`. Returns its length; 0 if there is none. */
static size_t decode_escape(bb_sed_compiler *c, bb_str text, char *byte)
{
    char letter = bb_str_at(text, 1);
    if (text.ptr[0] != '\\')
        return 0;
    if (letter == 'd' || letter == 'o' || letter == 'x')
        return decode_number(text, letter == 'd' ? 10 : letter == 'o' ? 8 : 16, byte);
    if (letter == 'c' && text.len > 2) {
        if (text.ptr[2] == '\\' && bb_str_at(text, 3) != '\\')
            bb_sed_fail(c, "recursive escaping after \\c not allowed");
        *byte = (char)(bb_to_upper(text.ptr[2]) ^ 0x40);
        return text.ptr[2] == '\\' ? 4 : 3;
    }
    *byte = bb_escape_value(letter);
    return *byte && letter != 'b' ? 2 : 0;
}

/* Decodes the escapes that stand for bytes. Any other loses its backslash, unless it is to keep it. */
static bb_str decode_escapes(bb_sed_compiler *c, bb_str text, bool keeps_backslashes)
{
    if (!bb_str_has(text, '\\'))
        return text;
    bb_buf out = bb_buf_new(c->call->heap);
    while (text.len) {
        char byte;
        size_t length = decode_escape(c, text, &byte);
        if (length) {
            bb_buf_add_byte(&out, byte);
        } else {
            length = text.ptr[0] == '\\' ? 2 : 1;
            for (size_t i = length == 2 && !keeps_backslashes; i < BB_MIN(length, text.len); i++)
                bb_buf_add_byte(&out, text.ptr[i]);
        }
        text = bb_str_drop(text, length);
    }
    return bb_buf_str(&out);
}

bb_str bb_sed_decode_text(bb_sed_compiler *c, bb_str written)
{
    return decode_escapes(c, written, false);
}

bb_sed_regex bb_sed_compile_regex(bb_sed_compiler *c, bb_str written, unsigned flags)
{
    if (!written.len) {
        if (flags)
            bb_sed_fail(c, "cannot specify modifiers on empty regexp");
        return (bb_sed_regex){0};
    }
    bb_sed_regex pattern = {
        .source = decode_escapes(c, written, true),
        .dialect = c->options->extended ? BB_REGEX_EXTENDED : BB_REGEX_BASIC,
        .flags = flags | BB_REGEX_CATCH_SLIPS | (c->call->utf8 ? 0 : BB_REGEX_BYTES) |
                 (c->options->posix ? BB_REGEX_STRICT : 0) |
                 (c->options->zero && flags & BB_REGEX_MULTILINE ? BB_REGEX_NUL_LINES : 0),
    };
    const char *error;
    pattern.regex = bb_regex_compile(c->call->heap, pattern.source, pattern.dialect, pattern.flags, &error);
    if (!pattern.regex && bb_str_starts(bb_str_of(error), BB_STR("character class syntax"))) {
        bb_warn(c->call, "%s", error);
        bb_exit(c->call, BB_SED_FAILED);
    }
    if (!pattern.regex)
        bb_sed_fail(c, "%s", error);
    return pattern;
}

void bb_sed_compile_replacement(bb_sed_compiler *c, bb_sed_substitution *substitution, bb_str written)
{
    bb_heap *heap = c->call->heap;
    char *literal = bb_alloc_zeroed(heap, written.len + BB_SED_PADDING, 1), *end = literal;
    substitution->span_count = 1;
    for (size_t length; written.len; written = bb_str_drop(written, length)) {
        if ((length = decode_escape(c, written, end))) {
            end++;
            continue;
        }
        bool escaped = written.ptr[0] == '\\' && written.len > 1;
        char byte = written.ptr[escaped];
        length = 1 + escaped;
        bb_sed_piece piece = {bb_str_between(literal, end), -1, 0};
        if (escaped ? bb_is_digit(byte) : byte == '&') {
            piece.group = escaped ? byte - '0' : 0;
            substitution->span_count = BB_MAX(substitution->span_count, (size_t)piece.group + 1);
        } else if (escaped && !c->options->posix && bb_str_has(BB_STR("ULEul"), byte)) {
            piece.casing = byte;
            substitution->changes_case = true;
        } else {
            *end++ = byte;
            continue;
        }
        BB_VEC_PUSH(heap, &substitution->pieces, piece);
        literal = end;
    }
    if (end > literal)
        BB_VEC_PUSH(heap, &substitution->pieces, (bb_sed_piece){bb_str_between(literal, end), -1, 0});

    const bb_regex *regex = substitution->pattern.regex;
    if (regex && substitution->span_count > bb_regex_group_count(regex) + 1)
        bb_sed_fail(c, "invalid reference \\%zu on `s' command's RHS", substitution->span_count - 1);
}

static bb_str take_character(bb_str *text, bool utf8)
{
    bb_str character = bb_str_take(*text, bb_char_decode(*text, utf8).length);
    *text = bb_str_drop(*text, character.len);
    return character;
}

bb_sed_translation *bb_sed_compile_translation(bb_sed_compiler *c, bb_str from, bb_str to)
{
    bb_heap *heap = c->call->heap;
    from = decode_escapes(c, from, false);
    to = decode_escapes(c, to, false);
    bool by_bytes = !c->call->utf8 || (bb_scan_ascii(from) == from.len && bb_scan_ascii(to) == to.len);
    bb_sed_translation *translation = BB_NEW(heap, bb_sed_translation);
    translation->from = from;
    translation->to = to;
    bb_byte_map_init(&translation->bytes);
    while (from.len && to.len) {
        bb_str old = take_character(&from, !by_bytes), new = take_character(&to, !by_bytes);
        bb_tick(c->call->run, 1);
        if (by_bytes) {
            bb_byte_map_set(&translation->bytes, old.ptr[0], new.ptr[0]);
            continue;
        }
        bb_byte_set_add(&translation->starts, old.ptr[0]);
        bb_map_entry *entry = bb_map_put(heap, &translation->characters, old);
        if (!entry->value)
            entry->value = memcpy(bb_alloc(heap, sizeof new), &new, sizeof new);
    }
    if (from.len || to.len)
        bb_sed_fail(c, "strings for `y' command are different lengths");
    return translation;
}
