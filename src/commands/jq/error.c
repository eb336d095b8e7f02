/* Throwing and catching errors, and how their messages show values. */
#include "base/utf8.h"
#include "commands/jq/json.h"

enum { MAX_EXCERPT = 29 };

jq_value jq_throw(jq_vm *vm, jq_value error)
{
    jq_store(vm, &vm->error, error);
    return JQ_VALUE(JQ_FAILED);
}

jq_value jq_catch(jq_vm *vm)
{
    jq_value error = vm->error;
    vm->error = JQ_VALUE(JQ_NOTHING);
    return error;
}

jq_value jq_fail(jq_vm *vm, const char *format, ...)
{
    bb_buf message = bb_buf_new(vm->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    return jq_throw(vm, jq_string_from_buf(vm, &message));
}

jq_excerpt jq_excerpt_of(jq_vm *vm, jq_value value)
{
    bb_buf json = bb_buf_new(vm->heap);
    jq_print_start(vm, &json, value, MAX_EXCERPT + 1);
    if (json.len > MAX_EXCERPT) {
        const char *ending = value.kind == JQ_STRING   ? "...\""
                             : value.kind == JQ_ARRAY  ? "...]"
                             : value.kind == JQ_OBJECT ? "...}"
                                                       : "...";
        json.len = MAX_EXCERPT - strlen(ending);
        while (bb_utf8_is_continuation(json.ptr[json.len]))
            json.len--;
        bb_buf_add_text(&json, ending);
    }
    jq_excerpt excerpt = {0};
    static_assert(sizeof excerpt.text > MAX_EXCERPT, "an excerpt ends with NUL");
    bb_copy(excerpt.text, (bb_str){json.ptr, BB_MIN(json.len, MAX_EXCERPT)});
    bb_buf_free(&json);
    return excerpt;
}

jq_value jq_fail_on(jq_vm *vm, jq_value value, const char *complaint)
{
    return jq_fail(vm, "%s (%s) %s", jq_type_name(value), jq_excerpt_of(vm, value).text, complaint);
}

jq_value jq_fail_on_both(jq_vm *vm, jq_value a, jq_value b, const char *complaint)
{
    return jq_fail(vm, "%s (%s) and %s (%s) %s", jq_type_name(a), jq_excerpt_of(vm, a).text, jq_type_name(b),
                   jq_excerpt_of(vm, b).text, complaint);
}

jq_value jq_fail_to_iterate(jq_vm *vm, jq_value value)
{
    return jq_fail(vm, "Cannot iterate over %s (%s)", jq_type_name(value), jq_excerpt_of(vm, value).text);
}

jq_value jq_fail_as_key(jq_vm *vm, jq_value value)
{
    return jq_fail(vm, "Cannot use %s (%s) as object key", jq_type_name(value), jq_excerpt_of(vm, value).text);
}
