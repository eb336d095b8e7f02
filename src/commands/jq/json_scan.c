/* The fast way to read JSON: a recursive descent over text that is all there, which gives up at anything unusual and
 * leaves the explanation to json_parse.c. */
#include "base/ascii.h"
#include "base/number.h"
#include "base/scan_json.h"
#include "commands/jq/json.h"

enum {
    MAX_SCAN_DEPTH = 200,
    EXACT_DIGITS = 15,
};

/* Each function below takes the place to read at and returns the place after what it read, or NULL to give up.
 * What it builds goes on the machine's stack. */
typedef struct {
    jq_vm *vm;
    const char *end;
    size_t depth;
} scanner;

/* The demands on values of which everything is wanted, and nothing. */
static const jq_demand everything = {.whole = true};
#define UNWANTED NULL

static const char *read_code_unit(bb_str *text, uint32_t *unit)
{
    uint64_t value;
    if (text->len < 4)
        return "Invalid \\uXXXX escape";
    if (bb_scan_uint(bb_str_take(*text, 4), 16, &value, NULL) != 4)
        return "Invalid characters in \\uXXXX escape";
    *unit = (uint32_t)value;
    *text = bb_str_drop(*text, 4);
    return NULL;
}

/* `*text` follows a backslash. Returns what is wrong, or NULL. */
static const char *read_escape(bb_str *text, bb_buf *out)
{
    char letter = bb_str_at(*text, 0);
    *text = bb_str_drop(*text, 1);
    if (letter != 'u') {
        size_t named = bb_str_find(BB_STR("\"\\/bfnrt"), letter);
        if (named == BB_NOT_FOUND)
            return "Invalid escape";
        bb_buf_add_byte(out, "\"\\/\b\f\n\r\t"[named]);
        return NULL;
    }
    uint32_t code, low;
    const char *problem = read_code_unit(text, &code);
    if (problem)
        return problem;
    if (code >= 0xd800 && code < 0xdc00) {
        if (!bb_str_skip(text, BB_STR("\\u")) || read_code_unit(text, &low) || low < 0xdc00 || low > 0xdfff)
            return "Invalid \\uXXXX\\uXXXX surrogate pair escape";
        code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
    }
    bb_buf_add_utf8(out, code >= 0xdc00 && code <= 0xdfff ? 0xfffd : code);
    return NULL;
}

jq_value jq_unescape(jq_vm *vm, bb_str text, const char **problem)
{
    bb_buf out = bb_buf_new(vm->heap);
    bb_buf_reserve(&out, text.len);
    *problem = NULL;
    for (; text.len && !*problem; bb_tick(vm->run, 1)) {
        const char *end = text.ptr + text.len, *special = bb_scan_json_plain(text.ptr, end);
        while (special < end && (unsigned char)*special > '~')
            special++;
        bb_buf_add(&out, bb_str_between(text.ptr, special));
        if (special > text.ptr)
            text = bb_str_between(special, end);
        else if (bb_str_skip(&text, BB_STR("\\")))
            *problem = read_escape(&text, &out);
        else
            *problem = "Invalid string: control characters from U+0000 through U+001F must be escaped";
    }
    if (!*problem)
        return jq_string_from_buf(vm, &out);
    bb_buf_free(&out);
    return JQ_VALUE(JQ_NOTHING);
}

static inline void push(scanner *s, jq_value value)
{
    BB_VEC_PUSH(s->vm->heap, &s->vm->stack, value);
}

/* Takes `value`, which may be nothing. */
static const char *accept(scanner *s, const char *after, jq_value value, bool wanted)
{
    if (!jq_is_value(value))
        return NULL;
    if (wanted)
        push(s, value);
    else
        jq_release(s->vm, value);
    return after;
}

/* Gives up at the end of the text, so the result can always be read. */
static inline const char *skip_space(const scanner *s, const char *at)
{
    for (; at < s->end; at++)
        if (BB_LIKELY(*at > ' ') || (*at != ' ' && *at != '\n' && *at != '\t' && *at != '\r'))
            return at;
    return NULL;
}

/* A string that starts at `start` and is plain up to `at`. */
static BB_NOINLINE const char *scan_rich_string(scanner *s, const char *start, const char *at, bool wanted)
{
    bool escaped = false;
    while (at < s->end && *at != '"') {
        if ((unsigned char)*at < ' ' || (*at == '\\' && s->end - at < 2))
            return NULL;
        bb_tick(s->vm->run, *at == '\\');
        escaped |= *at == '\\';
        at += *at == '\\' ? 2 : 1;
        if (at < s->end && !(*at & 0x80))
            at = bb_scan_json_plain(at, s->end);
    }
    if (at == s->end)
        return NULL;
    const char *problem;
    bb_str text = bb_str_between(start, at);
    if (escaped)
        return accept(s, at + 1, jq_unescape(s->vm, text, &problem), wanted);
    return wanted ? accept(s, at + 1, jq_string_from_bytes(s->vm, text), true) : at + 1;
}

static inline const char *scan_string(scanner *s, const char *start, bool wanted)
{
    const char *at = bb_scan_json_plain(start, s->end);
    if (BB_UNLIKELY(at == s->end || *at != '"'))
        return scan_rich_string(s, start, at, wanted);
    if (wanted) {
        jq_value string = jq_string_new(s->vm, bb_str_between(start, at));
        string.string->plain = true;
        push(s, string);
    }
    return at + 1;
}

static inline const char *scan_digits(const scanner *s, const char *at, uint64_t *value)
{
    for (; at < s->end && bb_is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

static BB_NOINLINE const char *scan_rich_number(scanner *s, const char *start, const char *at, bool wanted)
{
    while (at < s->end && (bb_is_digit(*at) || bb_str_has(BB_STR("+-.eE"), *at)))
        at++;
    return accept(s, at, jq_number_parse(s->vm, bb_str_between(start, at)), wanted);
}

/* Converts by itself the short numbers that a double prints as they are written. */
static inline const char *scan_number(scanner *s, const char *start, bool wanted)
{
    static const double powers[EXACT_DIGITS] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const char *digits = start + (*start == '-');
    uint64_t value = 0;
    const char *point = scan_digits(s, digits, &value), *at = point;
    if (at < s->end && *at == '.')
        at = scan_digits(s, at + 1, &value);
    if (point == digits || at == s->end || bb_to_lower(*at) == 'e')
        return scan_rich_number(s, start, at, wanted);
    if (!wanted)
        return at;
    if (at - digits > EXACT_DIGITS)
        return scan_rich_number(s, start, at, wanted);
    double number = (double)(int64_t)value;
    if (at > point && ((number /= powers[at - point - 1]) < 1e-4 || at[-1] == '0'))
        return scan_rich_number(s, start, at, wanted);
    push(s, jq_number(digits > start ? -number : number));
    return at;
}

static inline const char *scan_word(scanner *s, const char *at, bb_str word, uintptr_t kind, bool wanted)
{
    if ((size_t)(s->end - at) < word.len || memcmp(at, word.ptr, word.len) != 0)
        return NULL;
    if (wanted)
        push(s, JQ_VALUE(kind));
    return at + word.len;
}

static const char *scan_array(scanner *s, const char *at, const jq_demand *demand);
static const char *scan_object(scanner *s, const char *at, const jq_demand *demand);

static BB_ALWAYS_INLINE const char *scan_value(scanner *s, const char *at, const jq_demand *demand)
{
    bool wanted = demand != UNWANTED;
    switch (*at) {
    case '"':
        return scan_string(s, at + 1, wanted);
    case '[':
        return scan_array(s, at + 1, demand);
    case '{':
        return scan_object(s, at + 1, demand);
    case 't':
        return scan_word(s, at, BB_STR("true"), JQ_TRUE, wanted);
    case 'f':
        return scan_word(s, at, BB_STR("false"), JQ_FALSE, wanted);
    case 'n':
        return scan_word(s, at, BB_STR("null"), JQ_NULL, wanted);
    default:
        return scan_number(s, at, wanted);
    }
}

/* Returns the place of the first item, or of the closing bracket. */
static inline const char *enter(scanner *s, const char *at)
{
    bb_stack_check(s->vm->run);
    return ++s->depth > MAX_SCAN_DEPTH ? NULL : skip_space(s, at);
}

/* After an item: the place of the next one, or of `closer`. */
static inline const char *next_item(scanner *s, const char *at, char closer)
{
    if (!at || !(at = skip_space(s, at)) || *at == closer)
        return at;
    bb_tick(s->vm->run, 1);
    at = *at == ',' ? skip_space(s, at + 1) : NULL;
    return at && *at != closer ? at : NULL;
}

/* Replaces what the stack holds above `base` with a container of it. */
static inline const char *leave(scanner *s, const char *at, size_t base, uintptr_t kind, const jq_demand *demand)
{
    if (!at)
        return NULL;
    s->depth--;
    if (demand != UNWANTED) {
        jq_vm *vm = s->vm;
        size_t count = vm->stack.count - base;
        const jq_value *items = count ? &vm->stack.items[base] : NULL;
        vm->stack.count = base;
        push(s, kind == JQ_ARRAY ? jq_array_of(vm, items, count) : jq_object_of(vm, items, count / 2));
    }
    return at + 1;
}

static const char *scan_array(scanner *s, const char *at, const jq_demand *demand)
{
    size_t base = s->vm->stack.count;
    const jq_demand *each = demand == UNWANTED || demand->whole ? demand : demand->each;
    for (at = enter(s, at); at && *at != ']';)
        at = next_item(s, scan_value(s, at, each), ']');
    return leave(s, at, base, JQ_ARRAY, demand);
}

/* Reads a key. If `*demand` wants the member, pushes the key; either way `*demand` becomes that on the value. */
static inline const char *scan_key(scanner *s, const char *start, const jq_demand **demand)
{
    const jq_demand *outer = *demand;
    if (outer == UNWANTED)
        return scan_string(s, start, false);
    const char *at = bb_scan_json_plain(start, s->end);
    *demand = &everything;
    if (BB_UNLIKELY(at == s->end || *at != '"'))
        return scan_rich_string(s, start, at, true);
    bb_str name = bb_str_between(start, at);
    if (outer->whole || outer->each) {
        if (!outer->whole && !outer->members)
            *demand = outer->each;
        push(s, jq_key(s->vm, name));
        return at + 1;
    }
    const jq_demand *member = outer->members;
    while (member && !bb_str_eq(jq_text(member->key), name))
        member = member->next;
    if (member)
        push(s, jq_retain(member->key));
    *demand = member;
    return at + 1;
}

static inline const char *scan_member(scanner *s, const char *at, const jq_demand *demand)
{
    if (*at != '"' || !(at = scan_key(s, at + 1, &demand)) || !(at = skip_space(s, at)) || *at != ':')
        return NULL;
    at = skip_space(s, at + 1);
    return at ? scan_value(s, at, demand) : NULL;
}

static const char *scan_object(scanner *s, const char *at, const jq_demand *demand)
{
    size_t base = s->vm->stack.count;
    if (demand != UNWANTED && demand->whole_if_object)
        demand = &everything;
    for (at = enter(s, at); at && *at != '}';)
        at = next_item(s, scan_member(s, at, demand), '}');
    return leave(s, at, base, JQ_OBJECT, demand);
}

jq_value jq_scan_container(jq_vm *vm, bb_str *text, const jq_demand *demand)
{
    scanner s = {.vm = vm, .end = text->ptr + text->len};
    size_t base = vm->stack.count;
    const char *after =
        (text->ptr[0] == '[' ? scan_array : scan_object)(&s, text->ptr + 1, demand ? demand : &everything);
    if (!after) {
        jq_pop_to(vm, base);
        return JQ_VALUE(JQ_NOTHING);
    }
    *text = bb_str_between(after, s.end);
    return vm->stack.items[--vm->stack.count];
}
