#include "shell/describe.h"

void bb_describe_attributes(bb_buf *out, const bb_variable *variable)
{
    for (unsigned bit = 0; BB_ATTRIBUTE_LETTERS[bit]; bit++) {
        if (variable->flags >> bit & 1)
            bb_buf_add_byte(out, BB_ATTRIBUTE_LETTERS[bit]);
    }
}

static void add_key(bb_buf *out, const bb_element *element, bool utf8)
{
    if (!element->key.ptr) {
        bb_buf_add_int(out, element->index);
        return;
    }
    size_t start = out->len;
    bb_quote(out, element->key, BB_QUOTE_TRACE, utf8);
    if (out->len - start != element->key.len || bb_str_is(element->key, "@")) {
        out->len = start;
        bb_quote(out, element->key, BB_QUOTE_DOUBLE, utf8);
    }
}

static void add_elements(bb_shell *shell, bb_buf *out, const bb_variable *variable, bool as_pairs)
{
    bool keyed = variable->flags & BB_VAR_KEYED, utf8 = bb_shell_utf8(shell);
    size_t count = bb_array_count(variable->array);
    const bb_element *elements = bb_array_elements(&shell->work->arena, variable->array, keyed);
    for (size_t i = 0; i < count; i++) {
        bb_tick(shell->run, 1);
        bb_buf_add_text(out, as_pairs ? "" : "[");
        add_key(out, &elements[i], utf8);
        bb_buf_add_text(out, as_pairs ? " " : "]=");
        bb_quote(out, bb_text_str(elements[i].value), BB_QUOTE_DOUBLE, utf8);
        bb_buf_add_text(out, keyed || i + 1 < count ? " " : "");
    }
}

void bb_describe_pairs(bb_shell *shell, bb_buf *out, const bb_variable *array)
{
    add_elements(shell, out, array, true);
}

static void add_name_and_value(bb_shell *shell, bb_buf *out, uint32_t slot, const bb_variable *variable,
                               bb_quote_style style)
{
    bb_buf_add(out, bb_slot_name(shell, slot));
    if (variable->array) {
        bb_buf_add_text(out, "=(");
        add_elements(shell, out, variable, false);
        bb_buf_add_byte(out, ')');
    } else if (bb_variable_is_set(variable)) {
        bb_str value = bb_variable_scalar(shell, variable);
        bb_buf_add_byte(out, '=');
        if (value.len || style != BB_QUOTE_TRACE)
            bb_quote(out, value, style, bb_shell_utf8(shell));
    }
}

static void add_command(bb_buf *out, const bb_variable *variable)
{
    bb_buf_add_text(out, variable->flags & BB_VAR_ATTRIBUTES ? "declare -" : "declare --");
    bb_describe_attributes(out, variable);
    bb_buf_add_byte(out, ' ');
}

void bb_describe_declaration(bb_shell *shell, bb_buf *out, uint32_t slot)
{
    const bb_variable *variable = bb_variable_get(shell, slot);
    add_command(out, variable);
    add_name_and_value(shell, out, slot, variable, BB_QUOTE_DOUBLE);
}

void bb_describe_definition(bb_shell *shell, bb_buf *out, uint32_t slot)
{
    add_name_and_value(shell, out, slot, bb_variable_get(shell, slot), BB_QUOTE_TRACE);
}

void bb_describe_assignment(bb_shell *shell, bb_buf *out, uint32_t slot, bb_str value)
{
    const bb_variable *variable = bb_variable_raw(shell, slot);
    if (variable->flags & BB_VAR_ATTRIBUTES)
        add_command(out, variable);
    else if (!value.ptr)
        return;
    bb_buf_add(out, bb_slot_name(shell, slot));
    if (value.ptr) {
        bb_buf_add_byte(out, '=');
        bb_quote(out, value, BB_QUOTE_REUSABLE, bb_shell_utf8(shell));
    }
}

void bb_describe_arguments(bb_shell *shell, bb_buf *out, bb_fields arguments)
{
    bb_buf_add_text(out, "set --");
    for (size_t i = 0; i < arguments.count; i++) {
        bb_buf_add_byte(out, ' ');
        bb_quote(out, arguments.items[i], BB_QUOTE_REUSABLE, bb_shell_utf8(shell));
    }
}
