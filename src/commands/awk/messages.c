/* awk's warnings and errors, in gawk's form. */
#include "commands/awk/convert.h"

static void add_place(const awk_program *program, bb_buf *message, uint32_t line)
{
    const awk_source *source = program->sources.items + program->sources.count - 1;
    while (source->first_line > line)
        source--;
    bb_str name = source->name.ptr ? source->name : BB_STR("cmd. line");
    bb_buf_printf(message, "%.*s:%u: ", BB_FMT(name), line - source->first_line + 1);
}

BB_VPRINTF(4) static void report(awk_state *awk, uint32_t line, const char *level, const char *format, va_list values)
{
    bb_buf message = bb_buf_new(awk->heap);
    if (line)
        add_place(&awk->program, &message, line);
    const awk_value *slots = awk->slots;
    if (slots && slots[AWK_FNR].kind == AWK_NUMBER && slots[AWK_FNR].number > 0) {
        bb_str file = awk_is_text(&slots[AWK_FILENAME]) ? awk_bytes(&slots[AWK_FILENAME]) : BB_STR("");
        bb_buf_printf(&message, "(FILENAME=%.*s FNR=%.0f) ", BB_FMT(file), slots[AWK_FNR].number);
    }
    bb_buf_add_text(&message, level);
    bb_buf_vprintf(&message, format, values);
    bb_warn(awk->call, "%s", bb_buf_c_string(&message));
    bb_buf_free(&message);
}

void awk_report(awk_state *awk, uint32_t line, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, report(awk, line, "", format, arguments));
}

void awk_warn(awk_state *awk, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, report(awk, awk->at ? awk->at->line : 0, "warning: ", format, arguments));
}

void awk_fatal(awk_state *awk, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, report(awk, awk->at ? awk->at->line : 0, "fatal: ", format, arguments));
    awk->has_failed = true;
    awk->call->status = AWK_STATUS_FATAL;
    bb_throw(awk->run, BB_UNWIND_ERROR);
}

static size_t slot_number(const awk_state *awk, const awk_value *value)
{
    return ((uintptr_t)value - (uintptr_t)awk->slots) / sizeof *value;
}

bb_str awk_variable_name(const awk_state *awk, const awk_value *slot)
{
    size_t number = slot_number(awk, slot);
    if (number >= awk->program.frame) {
        const awk_function *function = awk->frames.count ? awk->frames.items[awk->frames.count - 1].function : NULL;
        number -= awk->program.frame;
        return function && number < function->parameters.count ? function->parameters.items[number] : (bb_str){0};
    }
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&awk->program.globals, &position));)
        if (entry->number == number)
            return entry->key;
    return (bb_str){0};
}

/* The global that holds the same array as a parameter. */
static bb_str origin_of(const awk_state *awk, const awk_value *parameter)
{
    for (const awk_value *slot = awk->slots; slot < awk->slots + awk->program.frame; slot++)
        if (slot != parameter && slot->kind == AWK_ARRAY && slot->array == parameter->array)
            return awk_variable_name(awk, slot);
    return (bb_str){0};
}

void awk_misused_array(awk_state *awk, const awk_value *array)
{
    bb_str name = awk_variable_name(awk, array), origin = origin_of(awk, array);
    if (!name.ptr)
        awk_fatal(awk, "attempt to use array in a scalar context");
    if (origin.ptr)
        name = bb_str_printf(awk->heap, "%.*s (from %.*s)", BB_FMT(name), BB_FMT(origin));
    awk_fatal(awk, "attempt to use array `%.*s' in a scalar context", BB_FMT(name));
}

void awk_misused_scalar(awk_state *awk, const awk_value *scalar)
{
    bb_str name = awk_variable_name(awk, scalar);
    if (!name.ptr)
        awk_fatal(awk, "attempt to use a scalar value as array");
    awk_fatal(awk, "attempt to use scalar %s`%.*s' as an array",
              slot_number(awk, scalar) >= awk->program.frame ? "parameter " : "", BB_FMT(name));
}

void awk_misused_element(awk_state *awk, const awk_value *array, awk_value *subscript, bool is_array)
{
    bb_str name = awk_variable_name(awk, array), key = awk_to_text(awk, subscript);
    awk_fatal(awk, "attempt to use %s `%.*s[\"%.*s\"]' %s", is_array ? "array" : "scalar", BB_FMT(name), BB_FMT(key),
              is_array ? "in a scalar context" : "as an array");
}
