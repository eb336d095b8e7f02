/* What the builtins that act on the shell have in common. Their temporaries may live in the shell's workspace. */
#ifndef BB_BUILTIN_H
#define BB_BUILTIN_H

#include "shell/place.h"

/* Defines bb_builtin_ID, for its row in table.def. The usage is what follows the name in bash's usage line. */
#define BB_DEFINE_BUILTIN(id, word, function, table, usage_line, about, ...) \
    const bb_command bb_builtin_##id = {.name = (word),                      \
                                        .main = (function),                  \
                                        .options = (table),                  \
                                        .usage = (usage_line),               \
                                        .summary = (about),                  \
                                        .is_builtin = true,                  \
                                        .needs_shell = true,                 \
                                        __VA_ARGS__}

/* The arguments, less a "--" at their start; for a builtin that has no options and takes "-1". */
static inline bb_strs bb_builtin_operands(const bb_call *call)
{
    size_t skipped = call->arg_count && bb_str_is(call->args[0], "--");
    return (bb_strs){(bb_str *)call->args + skipped, call->arg_count - skipped, 0};
}

/* An integer with optional blanks around it. */
static inline bool bb_builtin_number(bb_str text, int64_t *number)
{
    return bb_parse_int(bb_str_trim(text), number);
}

/* Reports it, and makes the status 1. */
static inline void bb_builtin_bad_name(bb_call *call, bb_str name)
{
    bb_warn(call, "`%.*s': not a valid identifier", BB_FMT(name));
    call->status = 1;
}

/* The variable that is to be filled as an indexed array. Ends the builtin if `name` cannot stand for one. */
static inline bb_place bb_builtin_array_place(bb_call *call, bb_str name)
{
    if (!bb_str_is_identifier(name))
        bb_fail(call, "`%.*s': not a valid identifier", BB_FMT(name));
    bb_place named = {.slot = bb_slot_of(call->shell, name)}, place = bb_place_of(call->shell, named.slot);
    if (place.is_element || place.all) {
        bb_str target = bb_place_get(call->shell, &named);
        bb_fail(call, "`%.*s': not a valid identifier", BB_FMT(target));
    }
    if (bb_place_is_keyed(call->shell, &place))
        bb_fail(call, "%.*s: not an indexed array", BB_FMT(name));
    return place;
}

/* Writes the scratch bytes from `start` on, and a newline. */
static inline void bb_builtin_put_line(bb_call *call, size_t start)
{
    bb_write_record(call->out, bb_work_finish(call->shell->work, start), '\n');
}

#endif
