/* The builtins for strings, and for conversions to and from them. */
#include <math.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "commands/jq/builtins.h"

enum { AT_START = 1 << 0, AT_END = 1 << 1, REMOVE = 1 << 2 };

/* `text` holds valid UTF-8, and is freed. */
static jq_value finish_string(jq_vm *vm, bb_buf *text)
{
    bb_tick_bytes(vm->run, text->len);
    jq_value string = jq_string_new(vm, bb_buf_str(text));
    bb_buf_free(text);
    return string;
}

static bb_buf start_string(jq_vm *vm)
{
    bb_buf text = bb_buf_new(vm->heap);
    bb_buf_reserve(&text, 100);
    return text;
}

static jq_value to_json(const jq_call *call)
{
    bb_buf text = start_string(call->vm);
    jq_print(call->vm, &text, call->args[0]);
    return finish_string(call->vm, &text);
}

static jq_value interpolate(const jq_call *call)
{
    if (call->node->operand_count == 1 && call->args[0].kind == JQ_STRING)
        return jq_take(&call->args[0]);
    bb_buf text = start_string(call->vm);
    for (size_t i = 0; i < call->node->operand_count; i++)
        jq_print_text(call->vm, &text, call->args[i]);
    return finish_string(call->vm, &text);
}

const jq_builtin jq_syntax_interpolate = {.compute = interpolate};

static jq_value from_json(const jq_call *call)
{
    if (call->args[0].kind != JQ_STRING)
        return jq_fail_on(call->vm, call->args[0], "only strings can be parsed");
    return jq_parse_one(call->vm, jq_text(call->args[0]));
}

static jq_value to_number(const jq_call *call)
{
    jq_value input = call->args[0];
    if (jq_is_number(input))
        return jq_retain(input);
    jq_value number = input.kind == JQ_STRING ? jq_number_parse(call->vm, jq_text(input)) : JQ_VALUE(JQ_NOTHING);
    return jq_is_value(number) ? number : jq_fail_on(call->vm, input, "cannot be parsed as a number");
}

static jq_value to_boolean(const jq_call *call)
{
    jq_value input = call->args[0];
    if (input.kind == JQ_TRUE || input.kind == JQ_FALSE)
        return input;
    if (input.kind == JQ_STRING && (bb_str_is(jq_text(input), "true") || bb_str_is(jq_text(input), "false")))
        return jq_boolean(input.string->bytes[0] == 't');
    return jq_fail_on(call->vm, input, "cannot be parsed as a boolean");
}

static jq_value byte_length(const jq_call *call)
{
    if (call->args[0].kind != JQ_STRING)
        return jq_fail_on(call->vm, call->args[0], "only strings have UTF-8 byte length");
    return jq_number(call->args[0].string->length);
}

static bool both_strings(const jq_call *call)
{
    return call->args[0].kind == JQ_STRING && call->args[1].kind == JQ_STRING;
}

/* The input, or the part of it that is left. */
static jq_value remainder_of(const jq_call *call, bb_str rest)
{
    bb_tick_bytes(call->vm->run, rest.len);
    return rest.len == call->args[0].string->length ? jq_take(&call->args[0]) : jq_string_new(call->vm, rest);
}

static jq_value check_affix(const jq_call *call)
{
    bool at_start = jq_variant(call) & AT_START;
    if (!both_strings(call))
        return jq_fail(call->vm, "%s() requires string inputs", at_start ? "startswith" : "endswith");
    bb_str text = jq_text(call->args[0]), affix = jq_text(call->args[1]);
    bb_spend(call->vm->run, affix.len / 256);
    bool found = at_start ? bb_str_starts(text, affix) : bb_str_ends(text, affix);
    if (!(jq_variant(call) & REMOVE))
        return jq_boolean(found);
    return remainder_of(call, (at_start ? bb_str_drop : bb_str_drop_last)(text, found ? affix.len : 0));
}

/* Unicode's White_Space property, which unlike the space class takes in the no-break spaces. */
static bool is_white_space(jq_vm *vm, uint32_t code)
{
    bb_tick(vm->run, 1);
    return code == 0x85 || code == 0xa0 || code == 0x2007 || code == 0x202f || bb_char_is(code, BB_CLASS_SPACE);
}

static jq_value trim(const jq_call *call)
{
    if (call->args[0].kind != JQ_STRING)
        return jq_fail(call->vm, "trim input must be a string");
    bb_str text = jq_text(call->args[0]);
    for (bb_char first;
         jq_variant(call) & AT_START && text.len && is_white_space(call->vm, (first = bb_utf8_decode(text)).code);)
        text = bb_str_drop(text, first.length);
    for (bb_char last;
         jq_variant(call) & AT_END && text.len && is_white_space(call->vm, (last = bb_utf8_decode_last(text)).code);)
        text = bb_str_drop_last(text, last.length);
    return remainder_of(call, text);
}

static jq_value explode(const jq_call *call)
{
    if (call->args[0].kind != JQ_STRING)
        return jq_fail(call->vm, "explode input must be a string");
    bb_str text = jq_text(call->args[0]);
    jq_value codes = jq_array_new(call->vm, text.len);
    for (bb_char next; text.len; text = bb_str_drop(text, next.length)) {
        bb_tick(call->vm->run, 1);
        next = bb_utf8_decode(text);
        jq_array_push(call->vm, &codes, jq_number(next.code));
    }
    return codes;
}

static jq_value implode(const jq_call *call)
{
    jq_value codes = call->args[0];
    if (codes.kind != JQ_ARRAY)
        return jq_fail(call->vm, "implode input must be an array");
    bb_buf text = start_string(call->vm);
    for (size_t i = 0; i < jq_count(codes); i++) {
        bb_tick(call->vm->run, 1);
        jq_value item = jq_item(codes, i);
        if (!jq_is_number(item) || isnan(jq_double(item))) {
            bb_buf_free(&text);
            return jq_fail_on(call->vm, item, "can't be imploded, unicode codepoint needs to be numeric");
        }
        int64_t code = jq_to_integer(jq_double(item));
        bool valid = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
        bb_buf_add_utf8(&text, valid ? (uint32_t)code : 0xfffd);
    }
    return finish_string(call->vm, &text);
}

enum { LOWER_CASE, UPPER_CASE };

static jq_value change_case(const jq_call *call)
{
    if (call->args[0].kind != JQ_STRING)
        return explode(call);
    bb_str text = jq_text(call->args[0]);
    jq_value result = jq_string_of_length(call->vm, text.len);
    result.string->plain = call->args[0].string->plain;
    bool upper = jq_variant(call) == UPPER_CASE;
    for (size_t i = 0; i < text.len; bb_tick(call->vm->run, 8)) {
        for (size_t end = BB_MIN(i + 256, text.len); i < end; i++)
            result.string->bytes[i] = upper ? bb_to_upper(text.ptr[i]) : bb_to_lower(text.ptr[i]);
    }
    return result;
}

static jq_value split(const jq_call *call)
{
    if (!both_strings(call))
        return jq_fail(call->vm, "split input and separator must be strings");
    return jq_split(call->vm, jq_text(call->args[0]), jq_text(call->args[1]));
}

static jq_value join(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value items = call->args[0], separator = call->args[1];
    if (!jq_is_container(items))
        return jq_fail_to_iterate(vm, items);
    bb_buf text = start_string(vm);
    for (size_t i = 0; i < jq_count(items); i++) {
        bb_tick(vm->run, 1);
        jq_value item = jq_item(items, i);
        if (i && separator.kind == JQ_STRING)
            bb_buf_add(&text, jq_text(separator));
        else if (i && separator.kind != JQ_NULL)
            return jq_operate(vm, JQ_ADD, finish_string(vm, &text), jq_retain(separator));
        if (jq_is_container(item))
            return jq_operate(vm, JQ_ADD, finish_string(vm, &text), jq_retain(item));
        if (item.kind != JQ_NULL)
            jq_print_text(vm, &text, item);
    }
    return finish_string(vm, &text);
}

/* Counted in characters. Occurrences may overlap. */
static jq_value positions_in_text(jq_vm *vm, bb_str text, bb_str needle)
{
    bb_tick_bytes(vm->run, text.len);
    jq_value positions = jq_array_new(vm, 2);
    size_t characters = 0;
    for (size_t found; needle.len && (found = bb_scan_find(text, needle)) != BB_NOT_FOUND; characters++) {
        bb_tick_bytes(vm->run, needle.len);
        characters += bb_utf8_count(bb_str_take(text, found));
        jq_array_push(vm, &positions, jq_number((double)characters));
        text = bb_str_drop(text, found + bb_utf8_decode(needle).length);
    }
    return positions;
}

static jq_value indices(const jq_call *call)
{
    jq_value input = call->args[0], *wanted = &call->args[1];
    if (both_strings(call))
        return positions_in_text(call->vm, jq_text(input), jq_text(*wanted));
    if (input.kind == JQ_ARRAY && wanted->kind != JQ_ARRAY)
        *wanted = jq_array_of(call->vm, wanted, 1);
    return jq_index(call->vm, input, *wanted);
}

const jq_builtin jq_string_builtins[] = {
    {"tostring", "", .compute = interpolate},
    {"tonumber", "", .compute = to_number},
    {"toboolean", "", .compute = to_boolean},
    {"tojson", "", .compute = to_json},
    {"fromjson", "", .compute = from_json},
    {"join", "v", .compute = join},
    {"split", "v", .compute = split},
    {"utf8bytelength", "", .compute = byte_length},
    {"startswith", "v", .compute = check_affix, .variant = AT_START},
    {"endswith", "v", .compute = check_affix, .variant = AT_END},
    {"ltrimstr", "v", .compute = check_affix, .variant = AT_START | REMOVE},
    {"rtrimstr", "v", .compute = check_affix, .variant = AT_END | REMOVE},
    {"trimstr", "f", .definition = "f as $affix | ltrimstr($affix) | rtrimstr($affix)"},
    {"trim", "", .compute = trim, .variant = AT_START | AT_END},
    {"ltrim", "", .compute = trim, .variant = AT_START},
    {"rtrim", "", .compute = trim, .variant = AT_END},
    {"explode", "", .compute = explode},
    {"implode", "", .compute = implode},
    {"ascii_downcase", "", .compute = change_case, .variant = LOWER_CASE},
    {"ascii_upcase", "", .compute = change_case, .variant = UPPER_CASE},
    {"indices", "v", .compute = indices},
    {"index", "f", .definition = "indices(f) | first"},
    {"rindex", "f", .definition = "indices(f) | last"},
    {0},
};
