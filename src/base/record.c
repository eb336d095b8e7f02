#include "base/record.h"

#include "base/ascii.h"
#include "base/number.h"

enum { LONGEST_NAME = 32 };

void bb_record_add_length(bb_buf *out, size_t length)
{
    bb_buf_add_byte(out, ' ');
    bb_buf_add_int(out, (int64_t)length);
    bb_buf_add_byte(out, ':');
}

void bb_record_add(bb_buf *out, bb_str field)
{
    bb_record_add_length(out, field.len);
    bb_buf_add(out, field);
}

void bb_record_add_number(bb_buf *out, int64_t number)
{
    bb_digits digits;
    bb_record_add(out, bb_format_int(&digits, number));
}

void bb_record_add_mode(bb_buf *out, uint32_t mode)
{
    char digits[4];
    for (size_t i = sizeof digits; i--; mode /= 8)
        digits[i] = (char)('0' + mode % 8);
    bb_record_add(out, (bb_str){digits, sizeof digits});
}

void bb_record_write(bb_buf *out, const char *name, const bb_str *fields, size_t count)
{
    bb_record_begin(out, name);
    for (size_t i = 0; i < count; i++)
        bb_record_add(out, fields[i]);
    bb_record_end(out);
}

void bb_records_fail(const bb_records *in, const char *fault)
{
    bb_run_refuse(in->run, "The snapshot is malformed: a record \"%.*s\" %s", BB_FMT(in->name), fault);
}

bool bb_records_next(bb_records *in)
{
    if (in->name.len)
        bb_records_expect(in, bb_str_skip(&in->rest, BB_STR("\n")), "does not end after its last field");
    size_t length = 0;
    while (length < LONGEST_NAME && (bb_is_lower(bb_str_at(in->rest, length)) || bb_str_at(in->rest, length) == '-'))
        length++;
    in->name = bb_str_take(in->rest, length);
    in->rest = bb_str_drop(in->rest, length);
    bb_records_expect(in, length || !in->rest.len, "has no name");
    return length > 0;
}

bb_str bb_records_take(bb_records *in)
{
    bb_records_expect(in, bb_str_skip(&in->rest, BB_STR(" ")), "lacks a field");
    uint64_t length;
    size_t digits = bb_scan_uint(in->rest, 10, &length, NULL);
    bb_str bytes = bb_str_drop(in->rest, digits);
    bb_records_expect(in, digits && bb_str_skip(&bytes, BB_STR(":")) && length <= bytes.len, "has a bad length");
    bb_tick_bytes(in->run, length);
    in->rest = bb_str_drop(bytes, length);
    return bb_str_take(bytes, length);
}

int64_t bb_records_take_number(bb_records *in, int64_t least, int64_t most)
{
    int64_t number;
    bool is_valid = bb_parse_int(bb_records_take(in), &number) && number >= least && number <= most;
    bb_records_expect(in, is_valid, "has a bad number");
    return number;
}

uint32_t bb_records_take_mode(bb_records *in, uint32_t most)
{
    bb_str field = bb_records_take(in);
    uint64_t mode = 0;
    bb_records_expect(in, field.len && bb_scan_uint(field, 8, &mode, NULL) == field.len && mode <= most,
                      "has a bad mode");
    return (uint32_t)mode;
}

bool bb_records_take_choice(bb_records *in, const char *yes, const char *no)
{
    bb_str word = bb_records_take(in);
    bb_records_expect(in, bb_str_is(word, yes) || bb_str_is(word, no), "has an unknown word");
    return bb_str_is(word, yes);
}
