/* base64 and base32: the encodings of RFC 4648. */
#include "base/scan_codes.h"
#include "commands/text/text.h"

/* A multiple of both group sizes, whose encoding stays in the first-level cache. */
enum { PIECE = 15 * 512, NO_DIGIT = 0xff };

typedef struct {
    const char *digits;
    unsigned digit_bits;
    size_t group_bytes;
    size_t group_digits;
    void (*encode)(bb_buf *out, bb_str bytes);
} encoding;

typedef struct {
    bool decode;
    bool ignore_garbage;
    bb_str wrap;
} base_options;

static const bb_option options[] = {
    {'d', "decode", NULL, "turn digits back into bytes", BB_FLAG(base_options, decode)},
    {'i', "ignore-garbage", NULL, "with -d, pass over bytes that are no digits", BB_FLAG(base_options, ignore_garbage)},
    {'w', "wrap", "COLS", "break lines after COLS digits instead of 76; 0 for never", BB_TEXT(base_options, wrap)},
    {0},
};

static const encoding base64 = {BB_BASE64_DIGITS, 6, 3, 4, bb_buf_add_base64};
static const encoding base32 = {BB_BASE32_DIGITS, 5, 5, 8, bb_buf_add_base32};

/* Returns the column after the digits. */
static size_t write_wrapped(bb_writer *out, bb_str digits, size_t column, size_t width)
{
    char *start = bb_writer_reserve(out, digits.len + digits.len / width + 1), *to = start;
    for (; digits.len >= width - column; column = 0) {
        bb_copy(to, bb_str_take(digits, width - column));
        to += width - column;
        *to++ = '\n';
        digits = bb_str_drop(digits, width - column);
    }
    bb_copy(to, digits);
    bb_writer_commit(out, (size_t)(to - start) + digits.len);
    return column + digits.len;
}

static void encode(bb_call *call, const encoding *code, bb_reader *input, size_t width)
{
    bb_buf digits = bb_buf_new(call->heap);
    size_t column = 0;
    for (bool more = true; more;) {
        more = input->window.len >= code->group_bytes || bb_reader_extend(input);
        bb_str piece = bb_str_take(input->window, PIECE);
        if (more)
            piece.len -= piece.len % code->group_bytes;
        input->window = bb_str_drop(input->window, piece.len);
        digits.len = 0;
        code->encode(&digits, piece);
        column = write_wrapped(call->out, bb_buf_str(&digits), column, width ? width : SIZE_MAX);
    }
    if (width && column)
        bb_write_byte(call->out, '\n');
}

typedef struct {
    const encoding *code;
    bool ignore_garbage;
    unsigned char values[256];
    char group[8]; /* the characters of an unfinished group */
    size_t count;
} decoder;

/* Decodes as much of the group as is valid, and says whether that is all of it. */
static bool finish_group(decoder *d, char **to)
{
    unsigned bits = 0, bit_count = 0;
    size_t count = d->count, at = 0;
    d->count = 0;
    for (; at < count && d->values[(unsigned char)d->group[at]] != NO_DIGIT; at++) {
        bits = bits << d->code->digit_bits | d->values[(unsigned char)d->group[at]];
        if ((bit_count += d->code->digit_bits) >= 8)
            *(*to)++ = (char)(bits >> (bit_count -= 8));
    }
    bool may_be_padded = at && bit_count < d->code->digit_bits;
    while (may_be_padded && at < count && d->group[at] == '=')
        at++;
    return at == d->code->group_digits;
}

/* Takes groups that are all digits off the text. */
static BB_ALWAYS_INLINE char *decode_plain_groups(const decoder *d, const encoding *code, bb_str *text, char *to)
{
    bb_str rest = *text;
    for (; rest.len >= code->group_digits; rest = bb_str_drop(rest, code->group_digits)) {
        uint64_t bits = 0, seen = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < code->group_digits; i++) {
            unsigned value = d->values[(unsigned char)rest.ptr[i]];
            seen |= value;
            bits = bits << code->digit_bits | value;
        }
        if (seen == NO_DIGIT)
            break;
#pragma GCC unroll 5
        for (size_t i = code->group_bytes; i--;)
            *to++ = (char)(bits >> 8 * i);
    }
    *text = rest;
    return to;
}

static bool decode_block(decoder *d, bb_str text, bb_writer *out)
{
    char *start = bb_writer_reserve(out, text.len + sizeof d->group), *to = start;
    bool valid = true;
    while (valid && text.len) {
        if (!d->count && d->code == &base64) {
            to += bb_scan_base64_groups(&text, to);
            to = decode_plain_groups(d, &base64, &text, to);
        } else if (!d->count) {
            to = decode_plain_groups(d, &base32, &text, to);
        }
        if (!text.len)
            break;
        char byte = text.ptr[0];
        text = bb_str_drop(text, 1);
        if (d->ignore_garbage ? byte != '=' && d->values[(unsigned char)byte] == NO_DIGIT : byte == '\n')
            continue;
        d->group[d->count++] = byte;
        valid = d->count < d->code->group_digits || finish_group(d, &to);
    }
    bb_writer_commit(out, (size_t)(to - start));
    return valid;
}

static bool decode(bb_call *call, const encoding *code, bb_reader *input, bool ignore_garbage)
{
    decoder d = {.code = code, .ignore_garbage = ignore_garbage};
    memset(d.values, NO_DIGIT, sizeof d.values);
    for (size_t i = 0; code->digits[i]; i++)
        d.values[(unsigned char)code->digits[i]] = (unsigned char)i;
    for (bb_str block; bb_read_block(input, &block);) {
        for (; block.len; block = bb_str_drop(block, PIECE)) {
            if (!decode_block(&d, bb_str_take(block, PIECE), call->out))
                return false;
        }
    }
    if (!d.count)
        return true;
    /* Of an unfinished group, GNU's base64 gives what it can and its base32 nothing. */
    if (code == &base64) {
        char *start = bb_writer_reserve(call->out, sizeof d.group), *to = start;
        finish_group(&d, &to);
        bb_writer_commit(call->out, (size_t)(to - start));
    }
    return false;
}

static size_t parse_width(bb_call *call, bb_str text)
{
    bb_str digits = bb_str_trim_start(text);
    bb_str_skip(&digits, BB_STR("+"));
    uint64_t width;
    if (!digits.len || bb_scan_uint(digits, 10, &width, NULL) != digits.len)
        bb_fail(call, "invalid wrap size: %s", bb_quoted(call, text));
    return width > INT64_MAX ? 0 : width;
}

static int convert(bb_call *call, const encoding *code)
{
    base_options given = {.wrap = BB_STR("76")};
    bb_strs paths = bb_call_parse(call, &given);
    size_t width = parse_width(call, given.wrap);
    bb_expect_operands(call, paths, 0, 1);
    bb_reader *input = bb_require_input(call, paths.count ? paths.items[0] : BB_STR("-"));
    if (!given.decode)
        encode(call, code, input, width);
    else if (!decode(call, code, input, given.ignore_garbage))
        bb_fail(call, "invalid input");
    if (input->error)
        bb_fail(call, "read error: %s", bb_error_text(input->error));
    return 0;
}

static int base64_main(bb_call *call)
{
    return convert(call, &base64);
}

static int base32_main(bb_call *call)
{
    return convert(call, &base32);
}

const bb_command bb_command_base64 = {
    .name = "base64",
    .main = base64_main,
    .usage = "[OPTION]... [FILE]",
    .summary = "Write bytes as base64 digits, or the reverse.",
    .options = options,
};

const bb_command bb_command_base32 = {
    .name = "base32",
    .main = base32_main,
    .usage = "[OPTION]... [FILE]",
    .summary = "Write bytes as base32 digits, or the reverse.",
    .options = options,
};
