/* envsubst: replaces $NAME and ${NAME} with exported variables. */
#include "base/map.h"
#include "commands/standard_options.h"
#include "commands/text/text.h"

typedef struct {
    bool lists;
} envsubst_options;

static const bb_option options[] = {
    {'v', "variables", NULL, "only list the variables that SHELL-FORMAT names", BB_FLAG(envsubst_options, lists)},
    BB_SHORT_STANDARD_OPTIONS,
    {0},
};

typedef struct {
    bb_str before;
    bb_str whole; /* from the dollar sign on */
    bb_str name;
} reference;

/* Takes text up to and including the next reference. Returns false, and takes nothing, if there is none. */
static bool take_reference(bb_run *run, bb_str *text, reference *found)
{
    for (bb_str rest = *text; (rest = bb_str_drop(rest, bb_str_find(rest, '$'))).len; rest = bb_str_drop(rest, 1)) {
        bb_tick(run, 1);
        bool braced = bb_str_at(rest, 1) == '{';
        bb_str name = bb_str_drop(rest, 1 + braced);
        name.len = bb_str_identifier_length(name);
        if (!name.len || (braced && bb_str_at(rest, name.len + 2) != '}'))
            continue;
        *found = (reference){bb_str_drop_last(*text, rest.len), bb_str_take(rest, name.len + (braced ? 3 : 1)), name};
        *text = bb_str_drop(rest, found->whole.len);
        return true;
    }
    return false;
}

/* From names to the NAME=VALUE entries that they have, or NULL. With a format, only the names in it are there. */
static bb_map map_variables(bb_call *call, bb_str format)
{
    bb_map variables = {0};
    bb_str rest = format;
    for (reference found; take_reference(call->run, &rest, &found);)
        bb_map_put(call->heap, &variables, found.name);
    bb_strs environment = bb_environment(call);
    for (size_t i = 0; i < environment.count; i++) {
        bb_str name = bb_str_take(environment.items[i], bb_str_find(environment.items[i], '='));
        if (!format.ptr || bb_map_find(&variables, name))
            bb_map_put(call->heap, &variables, name)->value = &environment.items[i];
    }
    return variables;
}

static void substitute(bb_call *call, bb_str format)
{
    bb_map variables = map_variables(call, format);
    bb_reader *input = bb_require_input(call, BB_STR("-"));
    for (bb_str block; bb_read_records(input, '\n', &block); bb_write(call->out, block)) {
        for (reference found; take_reference(call->run, &block, &found);) {
            const bb_map_entry *entry = bb_map_find(&variables, found.name);
            bb_write(call->out, found.before);
            if (entry && entry->value)
                bb_write(call->out, bb_str_drop(*(const bb_str *)entry->value, found.name.len + 1));
            else if (!entry && format.ptr)
                bb_write(call->out, found.whole);
        }
    }
    if (input->error)
        bb_fail(call, "error while reading \"standard input\": %s", bb_error_text(input->error));
}

static int envsubst_main(bb_call *call)
{
    envsubst_options chosen = {0};
    bb_strs operands = bb_call_parse_with_short_standard(call, &chosen);
    if (operands.count > 1)
        bb_fail(call, "too many arguments");
    bb_str format = operands.count ? operands.items[0] : (bb_str){0};
    if (!chosen.lists) {
        substitute(call, format);
        return 0;
    }
    if (!format.ptr)
        bb_fail(call, "missing arguments");
    for (reference found; take_reference(call->run, &format, &found);)
        bb_write_record(call->out, found.name, '\n');
    return 0;
}

const bb_command bb_command_envsubst = {
    .name = "envsubst",
    .main = envsubst_main,
    .usage = "[OPTION] [SHELL-FORMAT]",
    .summary = "Copy standard input with $NAME and ${NAME} replaced; only the names in SHELL-FORMAT, if it is given.",
    .version = "(GNU gettext-runtime) 0.21",
    .options = options,
};
