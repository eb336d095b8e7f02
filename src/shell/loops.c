/* while, until, for and select. */
#include "base/utf8.h"
#include "shell/execute.h"
#include "shell/expand.h"
#include "shell/lookup.h"
#include "shell/place.h"
#include "shell/trace.h"

typedef struct {
    uint64_t turns;
    int status;
} loop;

/* Deals with a break or continue that has reached this loop. Returns whether the loop goes on. */
static bool survives_flow(bb_shell *shell)
{
    if (shell->flow == BB_FLOW_RETURN || --shell->flow_levels)
        return false;
    bool goes_on = shell->flow == BB_FLOW_CONTINUE;
    shell->flow = BB_FLOW_NORMAL;
    return goes_on;
}

static inline bool run_turn(bb_shell *shell, loop *state, bb_statement *body)
{
    bb_limit_check(shell->run, BB_LIMIT_LOOP_ITERATIONS, ++state->turns);
    state->status = bb_exec_list(shell, body);
    return !shell->flow || survives_flow(shell);
}

static int end_loop(bb_shell *shell, const loop *state)
{
    shell->at.loop_depth--;
    return shell->flow == BB_FLOW_RETURN ? shell->state.status : state->status;
}

int bb_exec_while(bb_shell *shell, bb_statement *statement)
{
    loop state = {0};
    shell->at.loop_depth++;
    for (bool goes_on = true; goes_on;) {
        bool succeeded = bb_exec_condition(shell, statement->branch.condition) == 0;
        if (shell->flow)
            goes_on = survives_flow(shell);
        else
            goes_on = succeeded == (statement->kind == BB_WHILE) && run_turn(shell, &state, statement->branch.body);
    }
    return end_loop(shell, &state);
}

static bool has_valid_name(bb_shell *shell, const bb_statement *statement)
{
    const bb_name *name = &statement->each.name;
    if (name->slot || bb_str_is_identifier(name->text))
        return true;
    bb_shell_warn(shell, "`%.*s': not a valid identifier", BB_FMT(name->text));
    return false;
}

static void trace_heading(bb_shell *shell, const bb_statement *statement)
{
    bb_fields words = {0};
    for (const bb_word *word = statement->each.words; word; word = word->next)
        bb_fields_add(shell->work, &words, word->source);
    bb_trace(shell, "%s %.*s in %.*s", statement->kind == BB_FOR ? "for" : "select", BB_FMT(statement->each.name.text),
             BB_FMT(bb_work_join(shell->work, words.items, words.count, BB_STR(" "))));
}

/* A nameref is pointed at each word in turn. */
static bool set_loop_variable(bb_shell *shell, uint32_t slot, bb_str value)
{
    const bb_variable *variable = bb_variable_raw(shell, slot);
    if (variable && variable->flags & BB_VAR_NAMEREF)
        return bb_place_set(shell, &(bb_place){.slot = slot}, value, false);
    return bb_set(shell, slot, value);
}

int bb_exec_for(bb_shell *shell, bb_statement *statement)
{
    if (!has_valid_name(shell, statement))
        return 1;
    uint32_t slot = bb_name_slot(shell, &statement->each.name);
    bb_fields words = bb_expand_words(shell, statement->each.words);
    bb_work_mark mark = bb_work_top(shell->work);
    loop state = {0};
    shell->at.loop_depth++;
    for (size_t i = 0; i < words.count; i++) {
        shell->state.line = statement->line;
        if (bb_is_tracing(shell))
            trace_heading(shell, statement);
        if (!bb_exec_announce(shell, statement) && (!shell->flow || survives_flow(shell)))
            continue;
        if (shell->flow || !set_loop_variable(shell, slot, words.items[i])) {
            state.status = 1;
            break;
        }
        bb_work_rewind(shell->work, mark);
        if (!run_turn(shell, &state, statement->each.body))
            break;
    }
    return end_loop(shell, &state);
}

/* A blank clause counts as 1. */
static inline bool run_clause(bb_shell *shell, const bb_statement *statement, bb_word *clause, loop *state,
                              int64_t *value)
{
    *value = 1;
    shell->state.line = statement->line;
    if (!bb_exec_announce(shell, statement))
        return false;
    if (clause && !bb_exec_expression(shell, clause, value)) {
        state->status = 1;
        return false;
    }
    return true;
}

int bb_exec_arithmetic_for(bb_shell *shell, bb_statement *statement)
{
    bb_work_mark mark = bb_work_top(shell->work);
    loop state = {0};
    int64_t value;
    shell->at.loop_depth++;
    for (bb_word *clause = statement->loop.start; run_clause(shell, statement, clause, &state, &value);
         clause = statement->loop.step) {
        if (!run_clause(shell, statement, statement->loop.condition, &state, &value) || !value)
            break;
        bb_work_rewind(shell->work, mark);
        if (!run_turn(shell, &state, statement->loop.body))
            break;
    }
    return end_loop(shell, &state);
}

static size_t digit_count(size_t number)
{
    bb_digits digits;
    return bb_format_uint(&digits, number).len;
}

/* In columns that run downwards, padded with tabs where they reach. */
static void show_menu(bb_shell *shell, bb_fields words)
{
    enum { TAB = 8, DEFAULT_COLUMNS = 80 };
    uint64_t columns;
    if (!bb_parse_uint(bb_get_named(shell, "COLUMNS"), &columns) || !columns)
        columns = DEFAULT_COLUMNS;
    size_t cell = 0, number_width = digit_count(words.count);
    for (size_t i = 0; i < words.count; i++)
        cell = BB_MAX(cell, bb_utf8_count(words.items[i]) + number_width + 4);
    size_t across = BB_MAX(columns / BB_MAX(cell, 1), 1), rows = (words.count - 1) / across + 1;
    rows = rows == 1 ? words.count : rows;

    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = row, position = 0; i < words.count; i += rows, position += cell) {
            size_t width = position ? number_width : digit_count(rows);
            bb_buf_printf(out, "%*zu) %.*s", (int)width, i + 1, BB_FMT(words.items[i]));
            bb_tick(shell->run, 1 + cell / 8);
            size_t at = position + width + 2 + bb_utf8_count(words.items[i]), end = position + cell;
            while (i + rows < words.count && at < end) {
                bool tab_fits = end / TAB > at / TAB;
                bb_buf_add_byte(out, tab_fits ? '\t' : ' ');
                at += tab_fits ? TAB - at % TAB : 1;
            }
        }
        bb_buf_add_byte(out, '\n');
    }
    bb_shell_write_error(shell, bb_work_finish(shell->work, start));
}

/* Returns a null pointer at the end of the input. */
static bb_str ask(bb_shell *shell, bb_fields words, bool shows_menu)
{
    if (shows_menu)
        show_menu(shell, words);
    bb_str prompt = bb_get_named(shell, "PS3");
    bb_shell_write_error(shell, prompt.ptr ? prompt : BB_STR("#? "));
    bb_target reader = {.kind = BB_TARGET_BUILTIN, .command = bb_builtin_named(shell, BB_STR("read"))};
    if (bb_run_command(shell, &reader, NULL, 0) == 0)
        return bb_get(shell, BB_SLOT_REPLY);
    bb_file_write(bb_fds_get(&shell->fds, BB_STDOUT), BB_STR("\n"));
    return (bb_str){0};
}

int bb_exec_select(bb_shell *shell, bb_statement *statement)
{
    if (!has_valid_name(shell, statement))
        return 1;
    if (bb_is_tracing(shell))
        trace_heading(shell, statement);
    if (!bb_exec_announce(shell, statement))
        return shell->state.status;
    bb_fields words = bb_expand_words(shell, statement->each.words);
    bb_work_mark mark = bb_work_top(shell->work);
    loop state = {0};
    shell->at.loop_depth++;
    for (bool shows_menu = true; words.count; bb_work_rewind(shell->work, mark)) {
        bb_str reply = ask(shell, words, shows_menu);
        shows_menu = !reply.len;
        if (reply.ptr && !reply.len)
            continue;
        uint64_t choice;
        bool is_valid = bb_parse_uint(bb_str_trim(reply), &choice) && choice >= 1 && choice <= words.count;
        if (!reply.ptr || !bb_set(shell, bb_name_slot(shell, &statement->each.name),
                                  is_valid ? words.items[choice - 1] : BB_STR(""))) {
            state.status = 1;
            break;
        }
        if (!run_turn(shell, &state, statement->each.body))
            break;
        shows_menu = !bb_get(shell, BB_SLOT_REPLY).len;
    }
    return end_loop(shell, &state);
}
