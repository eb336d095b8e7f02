#include "base/escape.h"

#include "base/ascii.h"
#include "base/number.h"

char bb_escape_value(char letter)
{
    return bb_str_at(BB_STR("\a\b\f\n\r\t\v"), bb_str_find(BB_STR("abfnrtv"), letter));
}

char bb_escape_letter(char byte)
{
    return bb_str_at(BB_STR("abfnrtv"), bb_str_find(BB_STR("\a\b\f\n\r\t\v"), byte));
}

static size_t add_numbered_byte(bb_buf *out, bb_str text, size_t start, unsigned base)
{
    uint64_t value;
    size_t digits = bb_scan_uint(bb_str_slice(text, start, start + (base == 8 ? 3 : 2)), base, &value, NULL);
    bb_buf_add_byte(out, (char)value);
    return start + digits;
}

static size_t add_code_point(bb_buf *out, bb_str text, unsigned dialect)
{
    uint64_t value;
    size_t digits = bb_scan_uint(bb_str_slice(text, 2, text.ptr[1] == 'u' ? 6 : 10), 16, &value, NULL);
    if (value > INT8_MAX && value <= INT32_MAX && dialect & BB_ESCAPE_ASCII)
        bb_buf_printf(out, value > UINT16_MAX ? "\\U%08X" : "\\u%04X", (unsigned)value);
    else if (value <= INT32_MAX)
        bb_buf_add_utf8(out, (uint32_t)value);
    return 2 + digits;
}

size_t bb_unescape_one(bb_buf *out, bb_str text, unsigned dialect)
{
    char letter = bb_str_at(text, 1), next = bb_str_at(text, 2);
    bool hex_follows = bb_digit_value(next) < 16;
    if (letter == '0' && dialect & BB_ESCAPE_ZERO_OCTAL)
        return add_numbered_byte(out, text, 2, 8);
    if (bb_digit_value(letter) < 8 && dialect & BB_ESCAPE_OCTAL)
        return add_numbered_byte(out, text, 1, 8);
    if (letter == 'x' && hex_follows)
        return add_numbered_byte(out, text, 2, 16);
    if (bb_to_lower(letter) == 'u' && hex_follows && dialect & BB_ESCAPE_UNICODE)
        return add_code_point(out, text, dialect);
    if (letter == 'c' && dialect & BB_ESCAPE_STOP)
        return 0;
    if (letter == 'c' && text.len > 2 && dialect & BB_ESCAPE_CONTROL) {
        bb_buf_add_byte(out, (char)(next == '?' ? 0x7f : next & 0x1f));
        return next == '\\' && bb_str_at(text, 3) == '\\' ? 4 : 3;
    }

    char value = bb_escape_value(letter);
    if (bb_to_lower(letter) == 'e')
        value = '\033';
    else if (letter == '\\' || (dialect & BB_ESCAPE_QUOTES && bb_str_has(BB_STR("'\"?"), letter)))
        value = letter;
    bb_buf_add_byte(out, (char)(value ? value : '\\'));
    return value ? 2 : 1;
}

bool bb_unescape(bb_buf *out, bb_str text, unsigned dialect)
{
    for (;;) {
        bb_str plain = bb_str_take(text, bb_str_find(text, '\\'));
        bb_buf_add(out, plain);
        bb_spend(out->heap->run, bb_byte_steps(plain.len));
        text = bb_str_drop(text, plain.len);
        if (!text.len)
            return true;
        size_t length = bb_unescape_one(out, text, dialect);
        if (!length)
            return false;
        text = bb_str_drop(text, length);
    }
}
