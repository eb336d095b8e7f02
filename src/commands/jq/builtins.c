/* Finding a builtin by name. The tables are constant, so a builtin costs nothing until a program names it. */
#include "commands/jq/builtins.h"

static const jq_builtin *const tables[] = {
    jq_control_builtins, jq_collection_builtins, jq_string_builtins, jq_order_builtins, jq_path_builtins,
    jq_regex_builtins,   jq_format_builtins,     jq_system_builtins, jq_date_builtins,  jq_math_builtins,
};

const jq_builtin *jq_builtin_find(bb_str name, size_t arity)
{
    for (size_t i = 0; i < BB_COUNT(tables); i++)
        for (const jq_builtin *row = tables[i]; row->name; row++)
            if (row->name[0] == name.ptr[0] && bb_str_is(name, row->name) && strlen(row->parameters) == arity)
                return row;
    return NULL;
}

jq_value jq_signature(jq_vm *vm, bb_str name, size_t arity)
{
    bb_buf text = bb_buf_new(vm->heap);
    bb_buf_printf(&text, "%.*s/%zu", BB_FMT(name), arity);
    return jq_string_from_buf(vm, &text);
}

jq_value jq_builtin_names(jq_vm *vm)
{
    jq_value names = jq_array_new(vm, 0);
    for (size_t i = 0; i < BB_COUNT(tables); i++)
        for (const jq_builtin *row = tables[i]; row->name; row++)
            jq_array_push(vm, &names, jq_signature(vm, bb_str_of(row->name), strlen(row->parameters)));
    return names;
}
