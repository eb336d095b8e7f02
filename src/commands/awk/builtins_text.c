/* awk's functions on text. */
#include "base/utf8.h"
#include "commands/awk/builtins.h"
#include "commands/awk/format.h"

/* Shorter text may be a piece of an array, which a measure could outlive. */
enum { SHORTEST_MEASURED = AWK_SHORT_TEXT + 1, REPLACEMENT_CHARACTER = 0xfffd };

#define HIGH_BITS UINT64_C(0x8080808080808080)

static inline bool is_ascii(bb_str text)
{
    if (text.len > AWK_SHORT_TEXT)
        return bb_scan_ascii(text) == text.len;
    uint64_t words[2];
    awk_pack_text(text, words);
    return !((words[0] | words[1]) & HIGH_BITS);
}

/* Warns, once, of text that is not valid. */
static bool is_valid(awk_state *awk, bb_str text)
{
    if (bb_utf8_valid_length(text) == text.len)
        return true;
    if (!awk->warned_of_encoding)
        awk_warn(awk, "Invalid multibyte data detected. There may be a mismatch between your data and your locale");
    awk->warned_of_encoding = true;
    return false;
}

static inline size_t count_characters(awk_state *awk, bb_str text)
{
    if (!awk->utf8 || is_ascii(text)) {
        bb_tick(awk->run, text.len / 256);
        return text.len;
    }
    bb_tick(awk->run, text.len / 8);
    is_valid(awk, text);
    return bb_utf8_count(text);
}

size_t awk_count_characters(awk_state *awk, bb_str text)
{
    return count_characters(awk, text);
}

static bool is_measure_of(const awk_state *awk, const awk_measure *measure, const awk_value *text)
{
    return measure->text.bytes == text->bytes &&
           (awk_is_counted(&measure->text) || measure->generation == awk->record.generation);
}

static BB_NOINLINE awk_measure *measure_anew(awk_state *awk, const awk_value *text)
{
    awk_measure *measure = awk->measures;
    while (measure < awk->measures + AWK_MEASURES && !is_measure_of(awk, measure, text))
        measure++;
    size_t known = 0; /* text that has grown by appending keeps its ASCII start */
    if (measure == awk->measures + AWK_MEASURES)
        measure = &awk->measures[++awk->last_measure % AWK_MEASURES];
    else if (measure->count == measure->text.length)
        known = bb_str_last(awk_bytes(&measure->text)) & 0x80 ? 0 : BB_MIN(measure->count, text->length);
    awk_replace(awk->heap, &measure->text, awk_retain(text));
    measure->generation = awk->record.generation;
    measure->count = known + count_characters(awk, bb_str_drop(awk_bytes(text), known));
    measure->cursor = measure->cursor_offset = 0;
    return measure;
}

/* NULL unless the value is long text, where a character may take several bytes. */
static inline awk_measure *measure_of(awk_state *awk, const awk_value *value)
{
    if (!awk_is_text(value) || value->length < SHORTEST_MEASURED || !awk->utf8)
        return NULL;
    for (awk_measure *measure = awk->measures; measure < awk->measures + AWK_MEASURES; measure++)
        if (is_measure_of(awk, measure, value) && measure->text.length == value->length)
            return measure;
    return measure_anew(awk, value);
}

/* Moves the cursor to a character, and returns its offset. */
static size_t seek(awk_state *awk, awk_measure *measure, size_t character)
{
    bb_str text = awk_bytes(&measure->text);
    character = BB_MIN(character, measure->count);
    if (character < measure->cursor / 2)
        measure->cursor = measure->cursor_offset = 0;
    bb_tick(awk->run, (BB_MAX(character, measure->cursor) - BB_MIN(character, measure->cursor)) / 4);
    for (; measure->cursor > character; measure->cursor--)
        measure->cursor_offset -= bb_utf8_decode_last(bb_str_take(text, measure->cursor_offset)).length;
    measure->cursor_offset += bb_utf8_offset(bb_str_drop(text, measure->cursor_offset), character - measure->cursor);
    measure->cursor = character;
    return measure->cursor_offset;
}

AWK_BUILTIN(awk_do_length)
{
    awk_value *value = arguments[0];
    const awk_measure *measure = measure_of(awk, value);
    size_t length = measure               ? measure->count
                    : awk_is_array(value) ? awk_array_count(value->array)
                                          : count_characters(awk, awk_to_text(awk, value));
    return awk_of_number((double)(int64_t)length);
}

/* Some of the text of `whole`, which is copied only if it must be. */
static inline awk_value part_of(awk_state *awk, awk_value *whole, bb_str part)
{
    if (awk_is_view(whole))
        return awk_view(AWK_STRING_VIEW, part.len ? part : BB_STR(""));
    if (awk_is_text(whole) && part.len == whole->length)
        return awk_to_string(awk, whole);
    return awk_lasting_text(awk->heap, AWK_STRING, part);
}

static uint32_t unchanged(uint32_t code)
{
    return code;
}

/* Invalid bytes become U+FFFD, as they do in gawk. */
static awk_value map_characters(awk_state *awk, bb_str text, uint32_t (*map)(uint32_t))
{
    bb_buf *mapped = &awk->scratch;
    for (mapped->len = 0; text.len; bb_tick(awk->run, 1)) {
        bb_char next = bb_utf8_decode(text);
        bb_buf_add_utf8(mapped, next.code >= BB_UTF8_INVALID ? REPLACEMENT_CHARACTER : map(next.code));
        text = bb_str_drop(text, next.length);
    }
    return awk_copy_text(awk->heap, AWK_STRING, bb_buf_str(mapped));
}

static BB_NOINLINE awk_value wide_part_of(awk_state *awk, awk_value *whole, awk_measure *measure, size_t skipped,
                                          size_t taken)
{
    bb_str text = awk_to_text(awk, whole);
    bool is_narrow = !measure && !is_valid(awk, text) && bb_utf8_count(text) == text.len;
    text = bb_str_drop(text, measure ? seek(awk, measure, skipped) : bb_utf8_offset(text, skipped));
    text = bb_str_take(text, taken >= text.len ? taken : bb_utf8_offset(text, taken));
    bb_tick(awk->run, text.len / 16);
    if (awk->warned_of_encoding && !is_narrow && !is_valid(awk, text))
        return map_characters(awk, text, unchanged);
    return part_of(awk, whole, text);
}

AWK_BUILTIN(awk_do_substr)
{
    int64_t start = awk_to_integer(awk, arguments[1]), most = count > 2 ? awk_to_integer(awk, arguments[2]) : INT64_MAX;
    size_t skipped = (size_t)BB_MAX(start - 1, 0), taken = (size_t)BB_MAX(most, 0);
    bb_str text = awk_to_text(awk, arguments[0]);
    bb_str counted = bb_str_take(text, skipped + (count > 2 ? taken : 0));
    if (awk->utf8 && (counted.len > AWK_SHORT_TEXT || !is_ascii(counted))) {
        awk_measure *measure = measure_of(awk, arguments[0]);
        if (measure ? measure->count != text.len : !is_ascii(text))
            return wide_part_of(awk, arguments[0], measure, skipped, taken);
    }
    return part_of(awk, arguments[0], bb_str_take(bb_str_drop(text, skipped), taken));
}

/* The case bit of each ASCII letter in the word that is `first` or one of the 25 after it. */
static inline uint64_t letter_bits(uint64_t word, char first)
{
    const uint64_t ones = UINT64_MAX / 0xff, low = word & ones * 0x7f;
    return ((low + ones * (0x80 - first)) & ~(low + ones * (0x80 - first - 26)) & ~word & ones * 0x80) >> 2;
}

static inline void flip_letters(char *out, const char *text, size_t size, char first)
{
    uint64_t word = 0;
    memcpy(&word, text, size);
    word ^= letter_bits(word, first);
    memcpy(out, &word, size);
}

static awk_value change_ascii_case(awk_state *awk, bb_str text, char first)
{
    awk_value changed = awk_new_text(awk->heap, AWK_STRING, text.len, 0);
    char *out = awk_string_of(&changed)->bytes;
    if (text.len >= 8) {
        for (size_t at = 0; at + 8 < text.len; at += 8)
            flip_letters(out + at, text.ptr + at, 8, first);
        flip_letters(out + text.len - 8, text.ptr + text.len - 8, 8, first);
    } else {
        for (size_t at = 0; at < text.len; at++)
            flip_letters(out + at, text.ptr + at, 1, first);
    }
    return changed;
}

static awk_value change_case(awk_state *awk, awk_value *value, bool to_upper)
{
    bb_str text = awk_to_text(awk, value);
    char first = to_upper ? 'a' : 'A';
    if (text.len <= AWK_SHORT_TEXT) {
        uint64_t words[2];
        awk_pack_text(text, words);
        if (!(((words[0] | words[1]) & HIGH_BITS) | letter_bits(words[0], first) | letter_bits(words[1], first)))
            return part_of(awk, value, text);
    }
    if (!awk->utf8 || is_ascii(text))
        return change_ascii_case(awk, text, first);
    is_valid(awk, text);
    return map_characters(awk, text, to_upper ? bb_char_upper : bb_char_lower);
}

AWK_BUILTIN(awk_do_tolower)
{
    return change_case(awk, arguments[0], false);
}

AWK_BUILTIN(awk_do_toupper)
{
    return change_case(awk, arguments[0], true);
}

static awk_value position_in(awk_state *awk, bb_str text, bb_str wanted)
{
    size_t at = bb_scan_find(text, wanted);
    bb_tick(awk->run, BB_MIN(at, text.len) / 32);
    return awk_of_number(at == BB_NOT_FOUND ? 0 : (double)(int64_t)count_characters(awk, bb_str_take(text, at)) + 1);
}

AWK_BUILTIN(awk_do_index)
{
    if (!awk->ignores_case)
        return position_in(awk, awk_to_text(awk, arguments[0]), awk_to_text(awk, arguments[1]));
    awk_value text = change_case(awk, arguments[0], false), wanted = change_case(awk, arguments[1], false);
    awk_value position = position_in(awk, awk_bytes(&text), awk_bytes(&wanted));
    awk_release(awk->heap, &text);
    awk_release(awk->heap, &wanted);
    return position;
}

AWK_BUILTIN(awk_do_sprintf)
{
    return awk_copy_text(awk->heap, AWK_STRING,
                         awk_format(awk, "sprintf", &awk->templates[awk_site_number(awk)], arguments, count));
}
