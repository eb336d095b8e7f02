/* Reading a shell's state. It can give a shell nothing that a script could not, and runs no code. */
#include "shell/state.h"

#include "base/record.h"
#include "fs/mode.h"
#include "fs/path.h"
#include "shell/functions.h"
#include "shell/lookup.h"
#include "shell/subshell.h"
#include "shell/traps.h"
#include "syntax/parse.h"

typedef struct {
    bb_shell *shell;
    bb_records in;
    bb_map functions;
    bool options[BB_OPTS]; /* those that differ from their defaults */
} loading;

static bb_str take_text(loading *l)
{
    bb_str text = bb_records_take(&l->in);
    bb_limit_check(l->shell->run, BB_LIMIT_STRING_LENGTH, text.len);
    return text;
}

static void take_into(loading *l, bb_text **text)
{
    bb_text_set(l->shell->heap, text, take_text(l));
}

/* Variables and functions */

static uint32_t take_attributes(loading *l, uint32_t allowed)
{
    bb_str letters = bb_records_take(&l->in);
    uint32_t flags = 0;
    for (size_t i = 0; i < letters.len; i++) {
        size_t bit = bb_str_find(BB_STR(BB_ATTRIBUTE_LETTERS), letters.ptr[i]);
        bb_records_expect(&l->in, bit != BB_NOT_FOUND && allowed >> bit & 1, "has an attribute that it cannot have");
        flags |= 1U << bit;
    }
    bb_records_expect(&l->in, (flags & BB_VAR_ARRAY) != BB_VAR_ARRAY, "is an array of two kinds");
    return flags;
}

/* It still has its old value. */
static bb_variable *take_variable(loading *l, bool is_assigned)
{
    bb_variable *variable = bb_variable_own(l->shell, bb_slot_of(l->shell, take_text(l)));
    variable->flags = take_attributes(l, BB_VAR_ATTRIBUTES);
    variable->order = is_assigned ? bb_shell_serial(l->shell) : 0;
    return variable;
}

static void load_variable(loading *l)
{
    bb_variable *variable = take_variable(l, bb_str_is(l->in.name, "variable"));
    bb_str value = bb_records_has_field(&l->in) && !(variable->flags & BB_VAR_ARRAY) ? take_text(l) : (bb_str){0};
    /* The default PATH and IFS are known by their addresses. */
    if (value.ptr && variable->text && bb_str_eq(value, bb_text_str(variable->text))) {
        variable->flags |= BB_VAR_HAS_TEXT;
        return;
    }
    bb_variable_clear(l->shell, variable);
    if (value.ptr)
        bb_variable_store(l->shell, variable, value);
}

static void load_array(loading *l)
{
    bb_heap *heap = l->shell->heap;
    bb_variable *variable = take_variable(l, true);
    bb_records_expect(&l->in, variable->flags & BB_VAR_ARRAY, "is no array");
    bb_variable_clear(l->shell, variable);
    bb_array **array = &variable->array;
    bb_array_own(heap, array);
    while (bb_records_has_field(&l->in)) {
        take_into(l, variable->flags & BB_VAR_KEYED
                         ? bb_array_at_key(heap, array, take_text(l))
                         : bb_array_at(heap, array, bb_records_take_number(&l->in, 0, INT64_MAX)));
    }
}

static void load_special(loading *l)
{
    uint32_t slot = bb_slot_find(l->shell, bb_records_take(&l->in));
    const bb_variable *old = bb_variable_raw(l->shell, slot);
    bb_records_expect(&l->in, old && old->flags & BB_VAR_COMPUTED, "names an ordinary variable");
    bb_variable_own(l->shell, slot)->flags = take_attributes(l, BB_VAR_ATTRIBUTES) | BB_VAR_COMPUTED;
}

static void load_unset(loading *l)
{
    bb_variable_unset(l->shell, bb_slot_find(l->shell, bb_records_take(&l->in)));
}

static void load_getopts(loading *l)
{
    l->shell->state.getopts_offset = (size_t)bb_records_take_number(&l->in, 0, INT32_MAX);
    bb_variable_own(l->shell, BB_SLOT_OPTIND)->flags |= BB_VAR_UNTOUCHED;
}

bb_tree *bb_state_parse_body(bb_run *run, bb_str text, uint32_t line)
{
    bb_tree *tree = bb_parse(run, &(bb_source){.text = text, .first_line = line}, &(bb_diagnostics){0});
    const bb_statement *body = tree ? tree->statements : NULL;
    return body && body->kind == BB_GROUP && !body->next ? tree : NULL;
}

static void load_function(loading *l)
{
    bb_function function = {.name = take_text(l)};
    function.flags = take_attributes(l, BB_FUNCTION_ATTRIBUTES);
    function.source = take_text(l);
    function.line = (uint32_t)bb_records_take_number(&l->in, 0, UINT32_MAX);
    bb_str text = bb_records_take(&l->in);
    function.tree = bb_state_parse_body(l->shell->run, text, function.line);
    bb_records_expect(&l->in, function.name.len && function.tree, "is not one function");
    function.body = function.tree->statements;
    bb_function_put(l->shell, &function);
    bb_loaded_function *loaded = bb_alloc(l->shell->heap, sizeof *loaded);
    *loaded = (bb_loaded_function){function.body, text};
    bb_map_put(l->shell->heap, &l->functions, function.name)->value = loaded;
}

/* The rest */

static void load_cwd(loading *l)
{
    bb_str physical = bb_records_take(&l->in), logical = take_text(l);
    bool is_valid = bb_path_is_normal(physical) && bb_str_at(logical, 0) == '/' && !bb_str_has(logical, '\0');
    bb_records_expect(&l->in, is_valid, "has a bad path");
    bb_shell_set_directory(l->shell, physical, logical);
}

static void load_umask(loading *l)
{
    l->shell->vfs.umask = bb_records_take_mode(&l->in, BB_MODE_PERMISSIONS);
}

static void load_path_rule(loading *l)
{
    l->shell->session->commands_need_no_path = true;
}

static void load_option(loading *l)
{
    bool is_shopt = bb_records_take_choice(&l->in, "shopt", "set");
    bb_opt option = bb_opt_named(bb_records_take(&l->in), is_shopt);
    bb_records_expect(&l->in, option != BB_OPTS && bb_opt_infos[option].can_change, "names an unknown option");
    l->options[option] = bb_records_take_choice(&l->in, "on", "off") != bb_opts_has(&bb_default_opts, option);
}

/* Some options switch others, which the second pass puts right. */
static void apply_options(const loading *l)
{
    bb_opts *opts = &l->shell->state.opts;
    for (int pass = 0; pass < 2; pass++) {
        for (bb_opt option = 0; option < BB_OPTS; option++) {
            bool wanted = bb_opts_has(&bb_default_opts, option) != l->options[option];
            if (bb_opts_has(opts, option) != wanted)
                bb_opts_set(opts, option, wanted);
        }
    }
}

static void load_trap(loading *l)
{
    bb_str name = bb_records_take(&l->in);
    int trap = BB_TRAP_EXIT + 1;
    while (trap < BB_TRAPS && !(bb_trap_name(trap) && bb_str_is(name, bb_trap_name(trap))))
        trap++;
    bb_records_expect(&l->in, trap < BB_TRAPS, "names an unknown signal");
    bb_trap_set(l->shell, trap, take_text(l));
}

static void load_pushed(loading *l)
{
    bb_array_push(l->shell->heap, &l->shell->state.directory_stack, take_text(l));
}

static void load_ulimit(loading *l)
{
    bb_str letter = bb_records_take(&l->in);
    bb_records_expect(&l->in, letter.len == 1 && bb_is_alpha(letter.ptr[0]), "names an unknown resource");
    int64_t index = letter.ptr[0] * 2 + bb_records_take_choice(&l->in, "hard", "soft");
    take_into(l, bb_array_at(l->shell->heap, &l->shell->state.resource_limits, index));
}

static void load_disabled(loading *l)
{
    bb_str name = bb_records_take(&l->in);
    bb_records_expect(&l->in, bb_builtin_named(l->shell, name), "names an unknown builtin");
    bb_array_at_key(l->shell->heap, &l->shell->state.disabled_builtins, name);
}

static void load_arguments(loading *l)
{
    take_into(l, &l->shell->state.name);
    bb_fields arguments = {0};
    while (bb_records_has_field(&l->in)) {
        bb_limit_check(l->shell->run, BB_LIMIT_ARRAY_ELEMENTS, arguments.count + 1);
        bb_fields_add(l->shell->work, &arguments, take_text(l));
    }
    bb_shell_set_arguments(l->shell, arguments.items, arguments.count);
}

static void load_last_argument(loading *l)
{
    take_into(l, &l->shell->state.last_argument);
}

static void load_status(loading *l)
{
    bb_shell_state *state = &l->shell->state;
    state->status = state->last_stage_status = (int)bb_records_take_number(&l->in, INT32_MIN, INT32_MAX);
}

static void load_random(loading *l)
{
    l->shell->state.random_state = (uint32_t)bb_records_take_number(&l->in, 0, UINT32_MAX);
    l->shell->state.last_random = (uint32_t)bb_records_take_number(&l->in, 0, INT16_MAX);
}

/* SECONDS has gone on counting meanwhile. */
static void load_seconds(loading *l)
{
    uint64_t seconds = (uint64_t)bb_records_take_number(&l->in, INT64_MIN, INT64_MAX);
    int64_t saved_at = bb_records_take_number(&l->in, 0, INT64_MAX);
    int64_t now = l->shell->run->engine->host->unix_time_ns() / BB_NS_PER_SECOND;
    l->shell->state.seconds_origin = (int64_t)(0 - seconds - (uint64_t)BB_MAX(now - saved_at, 0));
}

static const struct {
    bb_str name;
    void (*load)(loading *l);
} loaders[] = {
    {BB_STR_INIT("variable"), load_variable},
    {BB_STR_INIT("unassigned"), load_variable},
    {BB_STR_INIT("array"), load_array},
    {BB_STR_INIT("function"), load_function},
    {BB_STR_INIT("cwd"), load_cwd},
    {BB_STR_INIT("umask"), load_umask},
    {BB_STR_INIT("option"), load_option},
    {BB_STR_INIT("arguments"), load_arguments},
    {BB_STR_INIT("last-argument"), load_last_argument},
    {BB_STR_INIT("status"), load_status},
    {BB_STR_INIT("seconds"), load_seconds},
    {BB_STR_INIT("special"), load_special},
    {BB_STR_INIT("unset"), load_unset},
    {BB_STR_INIT("getopts"), load_getopts},
    {BB_STR_INIT("commands-need-no-path"), load_path_rule},
    {BB_STR_INIT("trap"), load_trap},
    {BB_STR_INIT("pushed"), load_pushed},
    {BB_STR_INIT("ulimit"), load_ulimit},
    {BB_STR_INIT("disabled"), load_disabled},
    {BB_STR_INIT("random"), load_random},
};

bb_map bb_state_load(bb_shell *shell, bb_str records)
{
    loading l = {shell, {.run = shell->run, .rest = records}, .functions = {0}};
    while (bb_records_next(&l.in)) {
        size_t i = 0;
        while (i < BB_COUNT(loaders) && !bb_str_eq(l.in.name, loaders[i].name))
            i++;
        bb_records_expect(&l.in, i < BB_COUNT(loaders), "is unknown");
        bb_work_mark mark = bb_work_top(shell->work);
        loaders[i].load(&l);
        bb_work_rewind(shell->work, mark);
    }
    apply_options(&l);
    return l.functions;
}
