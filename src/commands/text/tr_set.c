#include "commands/text/tr_set.h"

#include "base/escape.h"

enum {
    ASCII_SIZE = 128,
    BYTE_VALUES = 256,
    LONGEST_OPERAND = 128 * 1024, /* Linux passes no longer one to a program */
};

/* An operand with its escapes decoded. A byte that was escaped has no special meaning. */
typedef struct {
    bb_call *call;
    bb_str bytes;
    bb_str escaped;
} operand;

static size_t decode_octal(bb_call *call, bb_str text, char *byte)
{
    uint64_t value;
    size_t digits = bb_scan_uint(bb_str_take(text, 3), 8, &value, NULL);
    if (value >= BYTE_VALUES) {
        bb_warn(call,
                "warning: the ambiguous octal escape \\%.3s is being\n\tinterpreted as the 2-byte sequence \\0%.2s, %c",
                text.ptr, text.ptr, text.ptr[2]);
        value >>= 3;
        digits--;
    }
    *byte = (char)value;
    return digits;
}

static operand decode(bb_call *call, bb_str text)
{
    char *bytes = bb_alloc(call->heap, text.len), *escaped = bb_alloc(call->heap, text.len);
    size_t count = 0;
    for (size_t at = 0; at < text.len; count++) {
        bb_tick(call->run, 1);
        char byte = text.ptr[at++], next = bb_str_at(text, at);
        escaped[count] = (char)(byte == '\\' && at < text.len);
        if (escaped[count] && bb_digit_value(next) < 8) {
            at += decode_octal(call, bb_str_drop(text, at), &byte);
        } else if (escaped[count]) {
            byte = (char)(bb_escape_value(next) ? bb_escape_value(next) : next);
            at++;
        } else if (byte == '\\') {
            bb_warn(call, "warning: an unescaped backslash at end of string is not portable");
        }
        bytes[count] = byte;
    }
    return (operand){call, {bytes, count}, {escaped, count}};
}

static bool is_special(const operand *text, size_t at, char byte)
{
    return at < text->bytes.len && text->bytes.ptr[at] == byte && !text->escaped.ptr[at];
}

static const char *printable(const operand *text, size_t start, size_t end)
{
    bb_buf shown = bb_buf_new(text->call->heap);
    for (size_t at = start; at < end; at++) {
        char byte = text->bytes.ptr[at];
        if (bb_escape_letter(byte))
            bb_buf_printf(&shown, "\\%c", bb_escape_letter(byte));
        else if (!bb_is_print(byte))
            bb_buf_printf(&shown, "\\%03o", (unsigned char)byte);
        else
            bb_buf_add_byte(&shown, byte);
    }
    return bb_buf_c_string(&shown);
}

/* Each of these reads a construct whose bracket is at `at`, and returns its length, or 0 if it is not one. */

static size_t take_repeat(const operand *text, size_t at, bb_tr_part *part)
{
    if (!is_special(text, at + 2, '*'))
        return 0;
    size_t start = at + 3, end = start;
    for (; end < text->bytes.len && !text->escaped.ptr[end] && text->bytes.ptr[end] != ']'; end++)
        bb_tick(text->call->run, 1);
    if (!is_special(text, end, ']'))
        return 0;
    bb_str digits = bb_str_slice(text->bytes, start, end);
    *part = (bb_tr_part){.kind = BB_TR_REPEAT, .first = (unsigned char)text->bytes.ptr[at + 1]};
    if (bb_scan_uint(digits, bb_str_at(digits, 0) == '0' ? 8 : 10, &part->length, NULL) < digits.len ||
        part->length == UINT64_MAX)
        bb_fail(text->call, "invalid repeat count %s in [c*n] construct",
                bb_quoted(text->call, bb_str_of(printable(text, start, end))));
    return end + 1 - at;
}

static bool is_repeat(const operand *text, size_t at)
{
    size_t end = at + 3;
    while (bb_is_digit(bb_str_at(text->bytes, end)))
        end++;
    return is_special(text, at + 2, '*') && is_special(text, end, ']');
}

static size_t take_class(const operand *text, size_t at, bb_tr_part *part)
{
    bool named = is_special(text, at + 1, ':');
    if (!named && !is_special(text, at + 1, '='))
        return 0;
    size_t start = at + 2, end = start;
    for (; !is_special(text, end, named ? ':' : '=') || !is_special(text, end + 1, ']'); end++) {
        bb_tick(text->call->run, 1);
        if (end >= text->bytes.len)
            return 0;
    }
    bb_str name = bb_str_slice(text->bytes, start, end);
    if (!name.len)
        bb_fail(text->call, "missing %s", named ? "character class name '[::]'" : "equivalence class character '[==]'");
    if (named && bb_char_class_named(name) != BB_CLASSES) {
        *part = (bb_tr_part){.kind = BB_TR_CLASS, .char_class = bb_char_class_named(name)};
        for (uint32_t code = 0; code < ASCII_SIZE; code++)
            part->length += bb_char_is(code, part->char_class);
    } else if (!named && name.len == 1) {
        *part = (bb_tr_part){.kind = BB_TR_EQUIVALENT, .first = (unsigned char)name.ptr[0], .length = 1};
    } else if (is_repeat(text, at)) {
        return 0;
    } else if (named) {
        bb_fail(text->call, "invalid character class %s",
                bb_quoted(text->call, bb_str_of(printable(text, start, end))));
    } else {
        bb_fail(text->call, "%s: equivalence class operand must be a single character", printable(text, start, end));
    }
    return end + 2 - at;
}

static size_t take_range(const operand *text, size_t at, bb_tr_part *part)
{
    bool is_range = at + 2 < text->bytes.len && is_special(text, at + 1, '-');
    unsigned char first = (unsigned char)text->bytes.ptr[at];
    unsigned char last = is_range ? (unsigned char)text->bytes.ptr[at + 2] : first;
    if (last < first)
        bb_fail(text->call, "range-endpoints of '%s' are in reverse collating sequence order",
                printable(text, at, at + 3));
    *part = (bb_tr_part){.kind = BB_TR_RANGE, .first = first, .length = last - first + 1U};
    return is_range ? 3 : 1;
}

bb_tr_set bb_tr_set_parse(bb_call *call, bb_str text)
{
    if (text.len > LONGEST_OPERAND)
        bb_fail(call, "too many characters in set");
    operand decoded = decode(call, text);
    bb_tr_set set = {0};
    for (size_t at = 0, length; at < decoded.bytes.len; at += length) {
        bb_tr_part part;
        bool bracket = is_special(&decoded, at, '[');
        length = bracket ? take_class(&decoded, at, &part) : 0;
        if (bracket && !length)
            length = take_repeat(&decoded, at, &part);
        if (!length)
            length = take_range(&decoded, at, &part);
        BB_VEC_PUSH(call->heap, &set, part);
    }
    return set;
}

uint64_t bb_tr_set_length(bb_call *call, bb_tr_set set)
{
    uint64_t total = 0;
    for (size_t i = 0; i < set.count; i++) {
        if (__builtin_add_overflow(total, set.items[i].length, &total))
            bb_fail(call, "too many characters in set");
    }
    return total;
}

unsigned char bb_tr_part_byte(const bb_tr_part *part, uint64_t index)
{
    if (part->kind != BB_TR_CLASS)
        return (unsigned char)(part->first + (part->kind == BB_TR_RANGE ? index : 0));
    if (part->char_class == BB_CLASS_UPPER || part->char_class == BB_CLASS_LOWER)
        return (unsigned char)((part->char_class == BB_CLASS_UPPER ? 'A' : 'a') + index);
    unsigned char byte = 0;
    while (!bb_char_is(byte, part->char_class) || index--)
        byte++;
    return byte;
}

bb_byte_set bb_tr_set_members(bb_tr_set set)
{
    bb_byte_set members = {0};
    for (size_t i = 0; i < set.count; i++) {
        const bb_tr_part *part = &set.items[i];
        if (part->kind == BB_TR_CLASS) {
            for (uint32_t code = 0; code < ASCII_SIZE; code++) {
                if (bb_char_is(code, part->char_class))
                    bb_byte_set_add(&members, (char)code);
            }
            continue;
        }
        for (uint64_t index = 0; index < (part->kind == BB_TR_RANGE ? part->length : part->length > 0); index++)
            bb_byte_set_add(&members, (char)(part->first + index));
    }
    return members;
}

bb_tr_set bb_tr_set_complement(bb_heap *heap, bb_tr_set set)
{
    bb_byte_set members = bb_tr_set_members(set);
    bb_tr_set others = {0};
    for (unsigned byte = 0; byte < BYTE_VALUES; byte++) {
        if (bb_byte_set_has(&members, (char)byte))
            continue;
        if (!byte || bb_byte_set_has(&members, (char)(byte - 1)))
            BB_VEC_PUSH(heap, &others, (bb_tr_part){.kind = BB_TR_RANGE, .first = (unsigned char)byte});
        others.items[others.count - 1].length++;
    }
    return others;
}
