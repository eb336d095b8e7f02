/* The builtins that reach beyond their input: further inputs, stderr, the environment and the exit status. */
#include "commands/jq/builtins.h"
#include "commands/jq/inputs.h"

static jq_value next_input(const jq_call *call)
{
    jq_value value = jq_inputs_next(call->vm->inputs, NULL);
    return value.kind == JQ_NOTHING ? jq_fail(call->vm, "break") : value;
}

static bool all_inputs(const jq_call *call)
{
    for (jq_value value; (value = jq_inputs_next(call->vm->inputs, NULL)).kind != JQ_NOTHING;)
        if (!jq_emit(call, value))
            return false;
    return true;
}

static jq_value input_filename(const jq_call *call)
{
    bb_str file = call->vm->inputs->file;
    return file.ptr ? jq_string_from_bytes(call->vm, file) : JQ_VALUE(JQ_NULL);
}

static jq_value input_line_number(const jq_call *call)
{
    return jq_number((double)jq_inputs_line(call->vm->inputs));
}

static void write_stderr(jq_vm *vm, jq_value value, const char *ending)
{
    bb_buf text = bb_buf_new(vm->heap);
    jq_print_text(vm, &text, value);
    bb_buf_add_text(&text, ending);
    bb_write_stderr(vm->call, bb_buf_str(&text));
    bb_buf_free(&text);
}

static jq_value copy_to_stderr(const jq_call *call)
{
    write_stderr(call->vm, call->args[0], "");
    return jq_take(&call->args[0]);
}

static jq_value debug(const jq_call *call)
{
    jq_value message = jq_pair(call->vm, jq_key(call->vm, BB_STR("DEBUG:")), jq_retain(call->args[0]));
    write_stderr(call->vm, message, "\n");
    jq_release(call->vm, message);
    return jq_take(&call->args[0]);
}

static jq_value halt(const jq_call *call)
{
    bb_exit(call->vm->call, 0);
}

static jq_value halt_with_message(const jq_call *call)
{
    jq_value message = call->args[0], status = call->args[1];
    if (!jq_is_number(status))
        return jq_fail_on(call->vm, message, "halt_error/1: number required");
    if (message.kind != JQ_NULL)
        write_stderr(call->vm, message, message.kind == JQ_STRING ? "" : "\n");
    bb_exit(call->vm->call, (int)(BB_MAX(jq_to_integer(jq_double(status)), 0) & 0xff));
}

jq_value jq_environment(jq_vm *vm)
{
    if (!jq_is_value(vm->environment)) {
        bb_strs entries = bb_environment(vm->call);
        vm->environment = jq_object_new(vm, entries.count);
        for (size_t i = 0; i < entries.count; i++) {
            bb_str value = entries.items[i], name;
            bb_str_split(&value, '=', &name);
            jq_value key = jq_string_from_bytes(vm, name);
            jq_object_set(vm, &vm->environment, key, jq_string_from_bytes(vm, value));
            jq_release(vm, key);
        }
    }
    return jq_retain(vm->environment);
}

static jq_value builtins(const jq_call *call)
{
    return jq_builtin_names(call->vm);
}

static jq_value module_metadata(const jq_call *call)
{
    if (call->args[0].kind != JQ_STRING)
        return jq_fail(call->vm, "modulemeta input module name must be a string");
    return jq_describe_module(call->vm, call->args[0]);
}

static jq_value search_list(const jq_call *call)
{
    return jq_retain(call->vm->search_path);
}

static jq_value program_origin(const jq_call *call)
{
    return jq_string_from_bytes(call->vm, call->vm->origin);
}

const jq_builtin jq_system_builtins[] = {
    {"input", "", .compute = next_input},
    {"inputs", "", .generate = all_inputs},
    {"input_filename", "", .compute = input_filename},
    {"input_line_number", "", .compute = input_line_number},
    {"stderr", "", .compute = copy_to_stderr},
    {"debug", "", .compute = debug},
    {"debug", "f", .definition = "[f | debug] as $shown | ."},
    {"halt", "", .compute = halt},
    {"halt_error", "", .definition = "halt_error(5)"},
    {"halt_error", "v", .compute = halt_with_message},
    {"env", "", .definition = "$ENV"},
    {"builtins", "", .compute = builtins},
    {"modulemeta", "", .compute = module_metadata},
    {"get_search_list", "", .compute = search_list},
    {"get_prog_origin", "", .compute = program_origin},
    {"get_jq_origin", "", .definition = "\"/usr/bin\""},
    {0},
};
