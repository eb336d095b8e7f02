/* Parameter expansion. */
#ifndef BB_PARAMETER_H
#define BB_PARAMETER_H

#include "shell/collector.h"

void bb_expand_parameter(bb_collector *collector, bb_param *param, bool quoted);

/* The value of $x or $1 when there is nothing to it but a value; else a null pointer. */
static BB_ALWAYS_INLINE bb_str bb_parameter_if_plain(bb_shell *shell, const bb_param *param)
{
    if (param->op != BB_PARAM_PLAIN || param->indirect || param->subscript)
        return (bb_str){0};
    const bb_variable *variable = bb_variable_raw(shell, param->name.slot);
    if (variable)
        return variable->flags & BB_VAR_SLOW_READ || param->all ? (bb_str){0} : bb_variable_scalar(shell, variable);
    size_t index = (size_t)(unsigned char)param->name.text.ptr[0] - '1';
    bool is_borrowed =
        param->name.text.len == 1 && index < 9 && index < shell->arguments.count && !shell->arguments.storage;
    if (!is_borrowed)
        return (bb_str){0};
    bb_work_charge(shell->run, shell->arguments.items[index].len);
    return shell->arguments.items[index];
}

/* The same for $x and ${#x}, when the result is a plain integer. */
bool bb_parameter_number(bb_shell *shell, const bb_param *param, int64_t *number);

#endif
