/* The @ formats, which escape text for other languages. */
#include "base/ascii.h"
#include "base/number.h"
#include "base/scan_codes.h"
#include "commands/jq/builtins.h"

/* Appends a value in a format. Returns false when it fails. */
typedef bool encoder(jq_vm *vm, bb_buf *out, jq_value value);

typedef struct {
    bb_str bytes;
    const char *replacements[6];
} escapes;

static inline void tick_at_byte(jq_vm *vm, size_t index)
{
    bb_tick(vm->run, index % 8 == 0);
}

static void add_escaped(jq_vm *vm, bb_buf *out, bb_str text, const escapes *table)
{
    bb_tick_bytes(vm->run, text.len);
    bb_byte_set special = bb_byte_set_of(table->bytes);
    for (size_t plain; bb_buf_add(out, bb_str_take(text, plain = bb_scan_set(text, &special))), plain < text.len;) {
        bb_tick(vm->run, 1);
        bb_buf_add_text(out, table->replacements[bb_str_find(table->bytes, text.ptr[plain])]);
        text = bb_str_drop(text, plain + 1);
    }
}

static void add_quoted(jq_vm *vm, bb_buf *out, bb_str text, char quote, const escapes *table)
{
    bb_buf_fill(out, quote, quote != 0);
    add_escaped(vm, out, text, table);
    bb_buf_fill(out, quote, quote != 0);
}

static bool add_row(jq_vm *vm, bb_buf *out, jq_value row, char separator, char quote, const escapes *table)
{
    if (row.kind != JQ_ARRAY)
        return jq_is_value(
            jq_fail_on(vm, row, quote ? "cannot be csv-formatted, only array" : "cannot be tsv-formatted, only array"));
    bb_tick(vm->run, jq_count(row));
    for (size_t i = 0; i < jq_count(row); i++) {
        jq_value field = jq_item(row, i);
        if (i)
            bb_buf_add_byte(out, separator);
        if (jq_is_container(field))
            return jq_is_value(jq_fail_on(vm, field, "is not valid in a csv row"));
        if (field.kind == JQ_STRING)
            add_quoted(vm, out, jq_text(field), quote, table);
        else if (field.kind != JQ_NULL && jq_equal(vm, field, field))
            jq_print_text(vm, out, field);
    }
    return true;
}

static bool encode_csv(jq_vm *vm, bb_buf *out, jq_value row)
{
    static const escapes table = {BB_STR_INIT("\"\0"), {"\"\"", "\\0"}};
    return add_row(vm, out, row, ',', '"', &table);
}

static bool encode_tsv(jq_vm *vm, bb_buf *out, jq_value row)
{
    static const escapes table = {BB_STR_INIT("\t\r\n\\\0"), {"\\t", "\\r", "\\n", "\\\\", "\\0"}};
    return add_row(vm, out, row, '\t', 0, &table);
}

static bool encode_shell(jq_vm *vm, bb_buf *out, jq_value words)
{
    static const escapes table = {BB_STR_INIT("'\0"), {"'\\''", "\\0"}};
    for (size_t i = 0; i < (words.kind == JQ_ARRAY ? jq_count(words) : 1); i++) {
        bb_tick(vm->run, 1);
        jq_value word = words.kind == JQ_ARRAY ? jq_item(words, i) : words;
        if (i)
            bb_buf_add_byte(out, ' ');
        if (jq_is_container(word))
            return jq_is_value(jq_fail_on(vm, word, "can not be escaped for shell"));
        if (word.kind == JQ_STRING)
            add_quoted(vm, out, jq_text(word), '\'', &table);
        else
            jq_print_text(vm, out, word);
    }
    return true;
}

static bool encode_json(jq_vm *vm, bb_buf *out, jq_value value)
{
    jq_print(vm, out, value);
    return true;
}

/* The rest are given strings. */

static bool encode_text(jq_vm *vm, bb_buf *out, jq_value string)
{
    jq_print_text(vm, out, string);
    return true;
}

static bool encode_html(jq_vm *vm, bb_buf *out, jq_value string)
{
    static const escapes table = {BB_STR_INIT("<>&'\"\0"), {"&lt;", "&gt;", "&amp;", "&apos;", "&quot;", "\\0"}};
    add_escaped(vm, out, jq_text(string), &table);
    return true;
}

static bool encode_uri(jq_vm *vm, bb_buf *out, jq_value string)
{
    static const char digits[] = "0123456789ABCDEF";
    bb_str text = jq_text(string);
    for (size_t i = 0; i < text.len; i++) {
        tick_at_byte(vm, i);
        unsigned char byte = (unsigned char)text.ptr[i];
        if (bb_is_word(byte) || byte == '-' || byte == '.' || byte == '~')
            bb_buf_add_byte(out, (char)byte);
        else
            bb_buf_add(out, (bb_str){(char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3});
    }
    return true;
}

static bool decode_uri(jq_vm *vm, bb_buf *out, jq_value string)
{
    bb_str text = jq_text(string);
    bool valid = true;
    for (size_t i = 0; i < text.len && valid; i++) {
        tick_at_byte(vm, i);
        uint64_t byte = (unsigned char)text.ptr[i];
        if (byte == '%') {
            valid = bb_scan_uint(bb_str_slice(text, i + 1, i + 3), 16, &byte, NULL) == 2;
            i += 2;
        }
        bb_buf_add_byte(out, (char)byte);
    }
    jq_value repaired = jq_string_from_bytes(vm, bb_buf_str(out));
    valid = valid && bb_str_eq(jq_text(repaired), bb_buf_str(out));
    jq_release(vm, repaired);
    return valid || jq_is_value(jq_fail_on(vm, string, "is not a valid uri encoding"));
}

static bool encode_base64(jq_vm *vm, bb_buf *out, jq_value string)
{
    bb_tick(vm->run, string.string->length / 8);
    bb_buf_add_base64(out, jq_text(string));
    return true;
}

static bool decode_base64(jq_vm *vm, bb_buf *out, jq_value string)
{
    bb_str text = bb_str_take(jq_text(string), bb_str_find(jq_text(string), '='));
    uint32_t bits = 0;
    for (size_t i = 0; i < text.len; i++) {
        tick_at_byte(vm, i);
        size_t digit = bb_str_find(BB_STR(BB_BASE64_DIGITS), text.ptr[i]);
        if (digit == BB_NOT_FOUND)
            return jq_is_value(jq_fail_on(vm, string, "is not valid base64 data"));
        bits = bits << 6 | (uint32_t)digit;
        if (i % 4)
            bb_buf_add_byte(out, (char)(bits >> (6 - 2 * (i % 4))));
    }
    return text.len % 4 != 1 || jq_is_value(jq_fail_on(vm, string, "trailing base64 byte found"));
}

typedef struct {
    jq_builtin builtin;
    encoder *encode;
    bool takes_text;
} format;

static jq_value apply_format(jq_vm *vm, const format *chosen, jq_value value)
{
    bb_buf out = bb_buf_new(vm->heap);
    bb_buf_reserve(&out, 100);
    value = jq_retain(value);
    if (chosen->takes_text && value.kind != JQ_STRING) {
        jq_print(vm, &out, value);
        jq_store(vm, &value, jq_string_from_buf(vm, &out));
    }
    jq_value result = chosen->encode(vm, &out, value) ? jq_string_from_buf(vm, &out) : JQ_VALUE(JQ_FAILED);
    bb_buf_free(&out);
    jq_release(vm, value);
    return result;
}

static jq_value run_format(const jq_call *call)
{
    return apply_format(call->vm, BB_CONTAINER(call->node->builtin, format, builtin), call->args[0]);
}

static const format formats[] = {
    {{"csv", .compute = run_format}, encode_csv, false},      {{"tsv", .compute = run_format}, encode_tsv, false},
    {{"sh", .compute = run_format}, encode_shell, false},     {{"json", .compute = run_format}, encode_json, false},
    {{"text", .compute = run_format}, encode_text, true},     {{"html", .compute = run_format}, encode_html, true},
    {{"uri", .compute = run_format}, encode_uri, true},       {{"urid", .compute = run_format}, decode_uri, true},
    {{"base64", .compute = run_format}, encode_base64, true}, {{"base64d", .compute = run_format}, decode_base64, true},
};

const jq_builtin *jq_format_find(bb_str name)
{
    for (size_t i = 0; i < BB_COUNT(formats); i++)
        if (bb_str_is(name, formats[i].builtin.name))
            return &formats[i].builtin;
    return NULL;
}

static jq_value format_by_name(const jq_call *call)
{
    jq_value name = call->args[1];
    if (name.kind != JQ_STRING)
        return jq_fail_on(call->vm, name, "is not a valid format");
    const jq_builtin *found = jq_format_find(jq_text(name));
    if (!found)
        return jq_fail(call->vm, "%.*s is not a valid format", BB_FMT(jq_text(name)));
    return apply_format(call->vm, BB_CONTAINER(found, format, builtin), call->args[0]);
}

const jq_builtin jq_format_builtins[] = {
    {"format", "v", .compute = format_by_name},
    {0},
};
