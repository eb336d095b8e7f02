/* Writing a shell's state. */
#include "shell/state.h"

#include "base/record.h"
#include "base/sort.h"
#include "shell/describe.h"
#include "shell/functions.h"
#include "shell/special.h"
#include "shell/traps.h"
#include "syntax/print.h"

/* The next run must have the memory to load the state and save it again, or the shell could never be used again.
 * So the state's bytes, with these estimates of what its parts take once loaded, get a share of the limit. */
enum { SHARE_OF_MEMORY = 4, ITEM_WEIGHT = 64, NAME_WEIGHT = 256, WEIGHT_PER_BYTE_OF_CODE = 32 };

typedef struct {
    bb_shell *shell;
    bb_buf out;
    bb_buf scratch;
    size_t weight;
} saving;

static void add_item(saving *s, bb_str item)
{
    bb_run *run = s->shell->run;
    s->weight += ITEM_WEIGHT;
    if (s->weight + s->out.len + item.len > run->limits->max[BB_LIMIT_MEMORY_BYTES] / SHARE_OF_MEMORY)
        bb_limit_exceeded_as(run, BB_LIMIT_MEMORY_BYTES,
                             "Memory limit exceeded (a lasting shell keeps at most a quarter of maxMemoryBytes)");
    bb_tick_bytes(run, item.len);
    bb_record_add(&s->out, item);
}

static void save_text(saving *s, const char *record, const bb_text *text)
{
    if (!text)
        return;
    bb_record_begin(&s->out, record);
    add_item(s, bb_text_str(text));
    bb_record_end(&s->out);
}

static void save_numbers(saving *s, const char *record, const int64_t *numbers, size_t count)
{
    bb_record_begin(&s->out, record);
    for (size_t i = 0; i < count; i++)
        bb_record_add_number(&s->out, numbers[i]);
    bb_record_end(&s->out);
}

/* Variables and functions */

static int compare_ranks(const void *a, const void *b, void *context)
{
    (void)context;
    return ((const bb_ranked_slot *)a)->order > ((const bb_ranked_slot *)b)->order ? 1 : -1;
}

bb_ranked_slot *bb_assigned_variables(bb_shell *shell, size_t *count)
{
    const bb_variables *variables = shell->state.variables;
    bb_ranked_slot *ranked = bb_alloc_array(shell->heap, variables->count, sizeof *ranked), *end = ranked;
    for (uint32_t slot = 1; slot < variables->count; slot++) {
        if (variables->slots[slot] && variables->slots[slot]->order)
            *end++ = (bb_ranked_slot){variables->slots[slot]->order, slot};
    }
    *count = (size_t)(end - ranked);
    bb_sort(shell->heap, ranked, *count, sizeof *ranked, compare_ranks, NULL);
    return ranked;
}

static void begin_named(saving *s, const char *record, bb_str name, uint32_t flags)
{
    s->weight += NAME_WEIGHT;
    bb_record_begin(&s->out, record);
    add_item(s, name);
    s->scratch.len = 0;
    bb_describe_attributes(&s->scratch, &(bb_variable){.flags = flags});
    bb_record_add(&s->out, bb_buf_str(&s->scratch));
}

/* In the order of insertion, on which the order of a listing depends. */
static void add_keyed(saving *s, const bb_array *array)
{
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&array->map, &position));) {
        add_item(s, entry->key);
        add_item(s, bb_text_str(entry->value));
    }
}

static void add_indexed(saving *s, const bb_array *array)
{
    bb_workspace *work = s->shell->work;
    bb_work_mark mark = bb_work_top(work);
    const bb_element *elements = bb_array_elements(&work->arena, array, false);
    for (size_t i = 0; i < array->count; i++) {
        bb_record_add_number(&s->out, elements[i].index);
        add_item(s, bb_text_str(elements[i].value));
    }
    bb_work_rewind(work, mark);
}

static const char *record_for(const bb_variable *variable)
{
    if (variable->flags & BB_VAR_COMPUTED)
        return "special";
    if (variable->array)
        return "array";
    return variable->order ? "variable" : "unassigned";
}

static void save_variable(saving *s, uint32_t slot)
{
    const bb_variable *variable = bb_variable_raw(s->shell, slot);
    const bb_variable *initial = slot < BB_FIXED_SLOTS ? bb_initial_variables[slot] : NULL;
    bool is_computed = variable->flags & BB_VAR_COMPUTED;
    if (slot == BB_SLOT_BASH_CMDS || (is_computed && !((variable->flags ^ initial->flags) & BB_VAR_ATTRIBUTES)))
        return;
    begin_named(s, record_for(variable), bb_slot_name(s->shell, slot), variable->flags);
    if (!is_computed && variable->array)
        (variable->flags & BB_VAR_KEYED ? add_keyed : add_indexed)(s, variable->array);
    else if (!is_computed && bb_variable_is_set(variable))
        add_item(s, bb_variable_scalar(s->shell, variable));
    bb_record_end(&s->out);
}

static void save_variables(saving *s)
{
    bb_shell *shell = s->shell;
    for (uint32_t slot = 1; slot < shell->state.variables->count; slot++) {
        const bb_variable *variable = bb_variable_raw(shell, slot);
        if (variable == (slot < BB_FIXED_SLOTS ? bb_initial_variables[slot] : NULL))
            continue;
        if (!variable)
            BB_RECORD(&s->out, "unset", bb_slot_name(shell, slot));
        else if (!variable->order)
            save_variable(s, slot);
    }
    size_t count;
    const bb_ranked_slot *ranked = bb_assigned_variables(shell, &count);
    for (size_t i = 0; i < count; i++)
        save_variable(s, ranked[i].slot);

    const bb_variable *counter = bb_variable_raw(shell, BB_SLOT_OPTIND);
    if (counter && counter->flags & BB_VAR_UNTOUCHED)
        save_numbers(s, "getopts", &(int64_t){(int64_t)shell->state.getopts_offset}, 1);
}

static bb_str body_text(saving *s, const bb_function *function, const bb_loaded_function *loaded)
{
    if (loaded && loaded->body == function->body)
        return loaded->text;
    s->scratch.len = 0;
    bb_print_exported_function(&s->scratch, function->body);
    bb_str text = bb_str_drop(bb_buf_str(&s->scratch), strlen("() "));
    bb_tree *tree = bb_state_parse_body(s->shell->run, text, function->line);
    if (!tree)
        bb_run_refuse(s->shell->run, "A lasting shell cannot keep a function whose printed form does not parse");
    bb_tree_release(tree);
    return text;
}

static void save_functions(saving *s, const bb_map *loaded)
{
    const bb_functions *functions = s->shell->state.functions;
    const bb_map_entry *entry;
    for (size_t position = 0; functions && (entry = bb_map_next(&functions->by_name, &position));) {
        const bb_function *function = entry->value;
        begin_named(s, "function", function->name, function->flags & BB_FUNCTION_ATTRIBUTES);
        add_item(s, function->source);
        bb_record_add_number(&s->out, function->line);
        bb_str text = body_text(s, function, bb_map_get(loaded, function->name));
        s->weight += text.len * WEIGHT_PER_BYTE_OF_CODE;
        add_item(s, text);
        bb_record_end(&s->out);
    }
}

/* The rest */

static void save_options(saving *s)
{
    for (bb_opt option = 0; option < BB_OPTS; option++) {
        bool is_on = bb_shell_has(s->shell, option);
        /* With these two, no later script could run. */
        if (is_on != bb_opts_has(&bb_default_opts, option) && option != BB_OPT_NOEXEC && option != BB_OPT_ONECMD)
            BB_RECORD(&s->out, "option", bb_str_of(option < BB_FIRST_SHOPT ? "set" : "shopt"),
                      bb_str_of(bb_opt_infos[option].name), bb_str_of(is_on ? "on" : "off"));
    }
}

static void save_traps(saving *s)
{
    const bb_array *traps = s->shell->state.traps;
    for (int trap = BB_TRAP_EXIT + 1; trap <= bb_array_last(traps); trap++) {
        if (!bb_array_get(traps, trap) || !bb_trap_name(trap))
            continue;
        bb_record_begin(&s->out, "trap");
        bb_record_add(&s->out, bb_str_of(bb_trap_name(trap)));
        add_item(s, bb_text_str(bb_array_get(traps, trap)));
        bb_record_end(&s->out);
    }
}

static void save_tables(saving *s)
{
    const bb_shell_state *state = &s->shell->state;
    for (int64_t i = 0; i <= bb_array_last(state->directory_stack); i++)
        save_text(s, "pushed", bb_array_get(state->directory_stack, i));
    for (int64_t i = 0; i <= bb_array_last(state->resource_limits); i++) {
        const bb_text *value = bb_array_get(state->resource_limits, i);
        char letter = (char)(i / 2);
        if (value)
            BB_RECORD(&s->out, "ulimit", (bb_str){&letter, 1}, bb_str_of(i % 2 ? "hard" : "soft"), bb_text_str(value));
    }
    const bb_map_entry *entry;
    for (size_t at = 0; state->disabled_builtins && (entry = bb_map_next(&state->disabled_builtins->map, &at));)
        BB_RECORD(&s->out, "disabled", entry->key);
}

static void save_parameters(saving *s)
{
    const bb_shell *shell = s->shell;
    const bb_shell_state *state = &shell->state;
    bb_record_begin(&s->out, "arguments");
    add_item(s, bb_text_str(state->name));
    for (size_t i = 0; i < shell->arguments.count; i++)
        add_item(s, shell->arguments.items[i]);
    bb_record_end(&s->out);
    save_text(s, "last-argument", state->last_argument);
    save_numbers(s, "status", &(int64_t){state->status}, 1);
    if (state->random_state)
        save_numbers(s, "random", (int64_t[]){state->random_state, state->last_random}, 2);
    uint64_t seconds = (uint64_t)(bb_clock_elapsed(shell->run) / BB_NS_PER_SECOND) - (uint64_t)state->seconds_origin;
    save_numbers(s, "seconds",
                 (int64_t[]){(int64_t)seconds, shell->run->engine->host->unix_time_ns() / BB_NS_PER_SECOND}, 2);
}

bb_str bb_state_save(bb_shell *shell, const bb_map *loaded_functions)
{
    enum { USUAL_SIZE = 512 };
    saving s = {shell, bb_buf_new(shell->heap), bb_buf_new(shell->heap), 0};
    bb_buf_reserve(&s.out, USUAL_SIZE);
    BB_RECORD(&s.out, "cwd", bb_text_str(shell->state.directory), bb_text_str(shell->state.logical_directory));
    bb_record_begin(&s.out, "umask");
    bb_record_add_mode(&s.out, shell->vfs.umask);
    bb_record_end(&s.out);
    if (shell->session->commands_need_no_path)
        bb_record_write(&s.out, "commands-need-no-path", NULL, 0);
    save_options(&s);
    save_variables(&s);
    save_functions(&s, loaded_functions);
    save_traps(&s);
    save_tables(&s);
    save_parameters(&s);
    return bb_buf_str(&s.out);
}
