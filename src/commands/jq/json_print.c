/* Values as JSON text. */
#include "base/scan_json.h"
#include "base/utf8.h"
#include "commands/jq/json.h"

enum { WRITE_THRESHOLD = 16 * 1024 };

typedef struct {
    jq_vm *vm;
    bb_buf *out;
    jq_style style;
    bb_writer *writer; /* takes the text whenever it passes `limit`; without one, printing ends there */
    size_t limit;
} printer;

static void add_unicode_escape(bb_buf *out, uint32_t unit)
{
    bb_buf_add(out, BB_STR("\\u"));
    for (int shift = 12; shift >= 0; shift -= 4)
        bb_buf_add_byte(out, "0123456789abcdef"[unit >> shift & 15]);
}

static void add_escape(bb_buf *out, uint32_t code)
{
    size_t named = code < 0x80 ? bb_str_find(BB_STR("\"\\\b\f\n\r\t"), (char)code) : BB_NOT_FOUND;
    if (named != BB_NOT_FOUND) {
        bb_buf_add(out, (bb_str){(char[]){'\\', "\"\\bfnrt"[named]}, 2});
    } else if (code > 0xffff) {
        add_unicode_escape(out, 0xd800 + ((code - 0x10000) >> 10));
        add_unicode_escape(out, 0xdc00 + (code & 0x3ff));
    } else {
        add_unicode_escape(out, code);
    }
}

static BB_NOINLINE void add_escaped(const printer *p, jq_string *string)
{
    bb_str text = {string->bytes, string->length};
    if (!p->writer)
        text = bb_str_take(text, p->limit);
    const char *at = text.ptr, *end = at + text.len;
    bb_buf_add_byte(p->out, '"');
    for (; at < end; bb_tick(p->vm->run, 1)) {
        const char *special = bb_scan_json_plain(at, end);
        string->plain = (size_t)(special - at) == string->length;
        while (special < end && *special & 0x80 && !p->style.ascii)
            special++;
        bb_buf_add(p->out, bb_str_between(at, special));
        if (special == at) {
            bb_char character = bb_utf8_decode(bb_str_between(at, end));
            add_escape(p->out, character.code);
            special += character.length;
        }
        at = special;
    }
    bb_buf_add_byte(p->out, '"');
}

static inline void add_string(const printer *p, jq_value string)
{
    bb_str text = jq_text(string);
    bb_spend(p->vm->run, text.len / 32);
    if (!string.string->plain || text.len > p->limit) {
        add_escaped(p, string.string);
        return;
    }
    char *to = bb_buf_reserve(p->out, text.len + 2);
    to[0] = to[text.len + 1] = '"';
    bb_copy(to + 1, text);
    p->out->len += text.len + 2;
}

static BB_NOINLINE void add_color_code(bb_buf *out, bb_str parameters)
{
    bb_buf_add(out, BB_STR("\033["));
    bb_buf_add(out, parameters);
    bb_buf_add_byte(out, 'm');
}

static inline void start_color(const printer *p, jq_color color)
{
    if (BB_UNLIKELY(p->style.colors))
        add_color_code(p->out, p->style.colors[color]);
}

static inline void end_color(const printer *p)
{
    if (BB_UNLIKELY(p->style.colors))
        add_color_code(p->out, BB_STR("0"));
}

static inline void add_punctuation(const printer *p, char mark, jq_color color)
{
    start_color(p, color);
    bb_buf_add_byte(p->out, mark);
    end_color(p);
}

static inline void break_line(const printer *p, size_t depth)
{
    if (!p->style.pretty)
        return;
    /* A fill of a constant length is a single store, and is enough for most lines. */
    enum { USUAL = 16 };
    size_t width = depth * p->style.indent_width;
    char *to = bb_buf_reserve(p->out, 1 + width + USUAL);
    to[0] = '\n';
    memset(to + 1, p->style.indent_byte, USUAL);
    if (width > USUAL)
        memset(to + 1, p->style.indent_byte, width);
    p->out->len += 1 + width;
}

static void flush(const printer *p)
{
    bb_write(p->writer, bb_buf_str(p->out));
    p->out->len = 0;
}

static bool may_go_on(const printer *p)
{
    bb_tick(p->vm->run, 1);
    if (BB_LIKELY(p->out->len < p->limit))
        return true;
    if (p->writer)
        flush(p);
    return p->writer != NULL;
}

static void add_value(const printer *p, jq_value value, size_t depth);

static void add_member(const printer *p, const jq_member *member, size_t depth)
{
    start_color(p, JQ_COLOR_KEY);
    add_string(p, jq_key_of(member));
    end_color(p);
    add_punctuation(p, ':', JQ_COLOR_OBJECT);
    if (p->style.pretty)
        bb_buf_add_byte(p->out, ' ');
    add_value(p, member->value, depth);
}

static BB_NOINLINE void add_container(const printer *p, jq_value value, size_t depth)
{
    bb_stack_check(p->vm->run);
    bool is_array = value.kind == JQ_ARRAY, sorts = !is_array && p->style.sort_keys;
    jq_color color = is_array ? JQ_COLOR_ARRAY : JQ_COLOR_OBJECT;
    jq_member *members = is_array ? NULL : sorts ? jq_sorted_members(p->vm, value) : jq_members(value);
    add_punctuation(p, is_array ? '[' : '{', color);
    for (size_t i = 0, count = jq_count(value); i < count && may_go_on(p); i++) {
        if (i)
            add_punctuation(p, ',', color);
        break_line(p, depth + 1);
        if (is_array)
            add_value(p, value.array->items[i], depth + 1);
        else
            add_member(p, &members[i], depth + 1);
    }
    may_go_on(p);
    break_line(p, depth);
    add_punctuation(p, is_array ? ']' : '}', color);
    if (sorts)
        bb_free(p->vm->heap, members);
}

static void add_value(const printer *p, jq_value value, size_t depth)
{
    static const struct {
        jq_color color;
        bb_str text;
    } forms[] = {
        [JQ_NULL] = {JQ_COLOR_NULL, BB_STR_INIT("null")}, [JQ_FALSE] = {JQ_COLOR_FALSE, BB_STR_INIT("false")},
        [JQ_TRUE] = {JQ_COLOR_TRUE, BB_STR_INIT("true")}, [JQ_NUMBER] = {.color = JQ_COLOR_NUMBER},
        [JQ_LITERAL] = {.color = JQ_COLOR_NUMBER},        [JQ_STRING] = {.color = JQ_COLOR_STRING},
        [JQ_ARRAY] = {JQ_COLOR_ARRAY, BB_STR_INIT("[]")}, [JQ_OBJECT] = {JQ_COLOR_OBJECT, BB_STR_INIT("{}")},
    };
    if (depth > JQ_MAX_DEPTH) {
        bb_buf_add_text(p->out, "<skipped: too deep>");
    } else if (jq_is_container(value) && jq_count(value)) {
        add_container(p, value, depth);
    } else {
        start_color(p, forms[value.kind].color);
        if (value.kind == JQ_STRING)
            add_string(p, value);
        else if (jq_is_number(value))
            jq_number_print(p->out, value);
        else
            bb_buf_add(p->out, forms[value.kind].text);
        end_color(p);
    }
}

void jq_print_start(jq_vm *vm, bb_buf *out, jq_value value, size_t length)
{
    add_value(&(printer){.vm = vm, .out = out, .limit = length}, value, 0);
}

void jq_print(jq_vm *vm, bb_buf *out, jq_value value)
{
    jq_print_start(vm, out, value, SIZE_MAX);
}

void jq_print_text(jq_vm *vm, bb_buf *out, jq_value value)
{
    if (value.kind == JQ_STRING)
        bb_buf_add(out, jq_text(value));
    else if (jq_is_number(value))
        jq_number_print(out, value);
    else
        jq_print(vm, out, value);
}

void jq_write(jq_vm *vm, bb_writer *writer, bb_buf *scratch, jq_value value, const jq_style *style)
{
    printer p = {vm, scratch, *style, writer, WRITE_THRESHOLD};
    add_value(&p, value, 0);
    flush(&p);
}
