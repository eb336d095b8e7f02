/* What all statements have in common, and the compound commands that are not loops. */
#include "shell/execute.h"

#include "shell/arithmetic.h"
#include "shell/expand.h"
#include "shell/jobs.h"
#include "shell/lookup.h"
#include "shell/pathname.h"
#include "shell/redirect.h"
#include "shell/subshell.h"
#include "shell/substitute.h"
#include "shell/trace.h"
#include "shell/traps.h"

bool bb_run_debug_trap(bb_shell *shell)
{
    int status = bb_trap_run(shell, BB_TRAP_DEBUG);
    return !shell->flow && !(status && bb_shell_has(shell, BB_OPT_EXTDEBUG));
}

void bb_exec_failed(bb_shell *shell, const bb_statement *statement, bool had_err_trap)
{
    if (shell->at.condition_depth || shell->flow || statement == shell->at.negated)
        return;
    /* A pipeline answers for its stages. */
    if (had_err_trap && statement != shell->last_act) {
        /* After a pipeline, the line is still that of its last simple command. */
        if (statement->kind != BB_PIPELINE)
            shell->state.line = statement->line;
        bb_trap_run(shell, BB_TRAP_ERR);
    }
    if (!bb_shell_has(shell, BB_OPT_ERREXIT) || shell->flow)
        return;
    if (bb_trap_is_armed(shell, BB_TRAP_EXIT))
        bb_shell_keep_frames(shell);
    bb_shell_exit(shell, shell->state.status);
}

static int run_and_or(bb_shell *shell, bb_statement *item)
{
    int status = 0;
    for (; item && !shell->flow; item = item->next) {
        if (item->after_or != (status != 0))
            continue;
        bool is_tested = item->next != NULL;
        shell->at.condition_depth += is_tested;
        status = bb_exec_statement(shell, item);
        shell->at.condition_depth -= is_tested;
    }
    return status;
}

static int run_if(bb_shell *shell, bb_statement *statement)
{
    int status = bb_exec_condition(shell, statement->branch.condition);
    if (shell->flow)
        return status;
    return bb_exec_list(shell, status == 0 ? statement->branch.body : statement->branch.otherwise);
}

static bool matches_any(bb_shell *shell, bb_word *patterns, bb_str subject)
{
    unsigned flags = bb_shell_glob_flags(shell, BB_OPT_NOCASEMATCH);
    for (; patterns; patterns = patterns->next) {
        if (bb_glob_match(shell->run, bb_expand_pattern(shell, patterns, flags, false).glob, subject))
            return true;
    }
    return false;
}

static int run_case(bb_shell *shell, bb_statement *statement)
{
    if (bb_is_tracing(shell))
        bb_trace(shell, "case %.*s in", BB_FMT(statement->choice.subject->source));
    if (!bb_exec_announce(shell, statement))
        return shell->state.status;
    bb_str subject = bb_expand_string(shell, statement->choice.subject);
    int status = 0;
    bool falls_through = false;
    for (const bb_case_item *item = statement->choice.items; item && !shell->flow; item = item->next) {
        if (!falls_through && !matches_any(shell, item->patterns, subject))
            continue;
        status = bb_exec_list(shell, item->body);
        if (item->end == BB_CASE_BREAK)
            break;
        falls_through = item->end == BB_CASE_FALL_THROUGH;
    }
    return status;
}

static BB_NOINLINE bool run_traced_expression(bb_shell *shell, bb_word *expression, int64_t *value)
{
    bb_expression *prepared = bb_arithmetic_prepare(shell, expression, BB_STR("(("));
    bb_str text = bb_arithmetic_text(prepared);
    bb_trace(shell, "(( %.*s ))", BB_FMT(text));
    return bb_arithmetic_finish(prepared, value);
}

bool bb_exec_expression(bb_shell *shell, bb_word *expression, int64_t *value)
{
    return bb_is_tracing(shell) ? run_traced_expression(shell, expression, value)
                                : bb_arithmetic_run(shell, expression, BB_STR("(("), value);
}

static int define_function(bb_shell *shell, bb_statement *statement)
{
    bb_str name = statement->named.name;
    const bb_function *old = bb_function_find(shell, name);
    bb_byte_set quoting = bb_byte_set_of(BB_STR("$\\'\"`"));
    if (bb_scan_set(name, &quoting) < name.len) {
        bb_shell_warn(shell, "`%.*s': not a valid identifier", BB_FMT(name));
        return 1;
    }
    if (bb_shell_has(shell, BB_OPT_POSIX) && bb_is_special_builtin(name)) {
        bb_shell_warn(shell, "`%.*s': is a special builtin", BB_FMT(name));
        bb_shell_exit(shell, 2);
    }
    if (old && old->flags & BB_VAR_READONLY) {
        bb_shell_warn(shell, "%.*s: readonly function", BB_FMT(name));
        return 1;
    }
    bb_function_put(shell,
                    &(bb_function){
                        .name = name,
                        .source = shell->at.source.len ? shell->at.source : BB_STR(BB_NO_SOURCE),
                        .line = statement->line,
                        .flags = (old ? old->flags : 0) | (bb_shell_has(shell, BB_OPT_ALLEXPORT) ? BB_VAR_EXPORTED : 0),
                        .tree = shell->at.tree,
                        .body = statement->named.body,
                    });
    return 0;
}

typedef struct {
    const bb_statement *statement;
    bb_shell *parent;
} parenthesized;

/* Makes the redirections in the subshell, as bash does. */
static int run_subshell_body(bb_shell *shell, void *argument)
{
    const bb_statement *statement = ((parenthesized *)argument)->statement;
    bb_redirections redirections = {shell, NULL};
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_redirect_undo, &redirections);
    bool applied = bb_redirect_apply(&redirections, statement->redirects);
    shell->keeps_redirections = true;
    bb_cleanup_finish(shell->run, &cleanup);
    if (!applied)
        ((parenthesized *)argument)->parent->at.refused = statement;
    return applied ? bb_exec_list(shell, statement->body) : 1;
}

static int run_subshell(bb_shell *shell, bb_statement *statement)
{
    bb_exec_note_command(shell, statement);
    bb_shell *child = bb_shell_fork(shell);
    child->is_parenthesized = true;
    child->first_depth = child->at.substitution_depth;
    child->at.loop_depth = 0;
    child->at.status_before_trap = -1;
    if (statement == shell->last_act)
        bb_shell_take_over(child, shell);
    return bb_subshell_run(child, run_subshell_body, &(parenthesized){statement, shell});
}

static BB_ALWAYS_INLINE int run_kind(bb_shell *shell, bb_statement *statement)
{
    int64_t value;
    switch (statement->kind) {
    case BB_SIMPLE:
        return bb_exec_announce(shell, statement) ? bb_exec_simple(shell, statement) : shell->state.status;
    case BB_ARITHMETIC:
        if (!bb_exec_announce(shell, statement))
            return shell->state.status;
        return !bb_exec_expression(shell, statement->expression, &value) || !value;
    case BB_CONDITIONAL:
        return bb_exec_announce(shell, statement) ? bb_exec_conditional(shell, statement->test) : shell->state.status;
    case BB_SUBSHELL:
        return run_subshell(shell, statement);
    case BB_PIPELINE:
        return bb_exec_pipeline(shell, statement);
    case BB_AND_OR:
        return run_and_or(shell, statement->body);
    case BB_BACKGROUND:
        return bb_exec_background(shell, statement);
    case BB_GROUP:
        return bb_exec_list(shell, statement->body);
    case BB_IF:
        return run_if(shell, statement);
    case BB_WHILE:
    case BB_UNTIL:
        return bb_exec_while(shell, statement);
    case BB_FOR:
        return bb_exec_for(shell, statement);
    case BB_SELECT:
        return bb_exec_select(shell, statement);
    case BB_ARITHMETIC_FOR:
        return bb_exec_arithmetic_for(shell, statement);
    case BB_CASE:
        return run_case(shell, statement);
    case BB_FUNCTION:
        return define_function(shell, statement);
    case BB_COPROC:
        return bb_exec_coproc(shell, statement);
    }
    return 0;
}

static BB_NOINLINE int run_redirected(bb_shell *shell, bb_statement *statement, bool *was_refused)
{
    bb_redirections redirections = {shell, NULL};
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_redirect_undo, &redirections);
    *was_refused = !bb_redirect_apply(&redirections, statement->redirects);
    if (*was_refused)
        shell->at.refused = statement;
    int status = *was_refused ? 1 : run_kind(shell, statement);
    bb_cleanup_finish(shell->run, &cleanup);
    return status;
}

#define KIND(name) (1U << BB_##name)
enum {
    /* These only join commands, and so are not counted as one. */
    CONNECTIVES = KIND(PIPELINE) | KIND(AND_OR) | KIND(BACKGROUND),
    /* These have a status of their own, for errexit and PIPESTATUS; the others pass on that of a command in them. */
    PRIMARIES = KIND(SIMPLE) | KIND(SUBSHELL) | KIND(ARITHMETIC) | KIND(CONDITIONAL),
    SELF_REDIRECTING = KIND(SIMPLE) | KIND(SUBSHELL),
};

int bb_exec_statement(bb_shell *shell, bb_statement *statement)
{
    bb_stack_check(shell->run);
    bb_tick(shell->run, statement->steps);
    unsigned kind = 1U << statement->kind;
    if (!(kind & CONNECTIVES))
        bb_count_command(shell);
    bb_shell_state *state = &shell->state;
    state->line = statement->line;
    bb_work_mark mark = bb_work_top(shell->work);
    size_t substitutions = shell->substitution_fds.count;
    bool had_err_trap = bb_trap_is_armed(shell, BB_TRAP_ERR), was_refused = false;

    int status = statement->redirects && !(kind & SELF_REDIRECTING) ? run_redirected(shell, statement, &was_refused)
                                                                    : run_kind(shell, statement);

    bb_work_rewind(shell->work, mark);
    if (BB_UNLIKELY(shell->substitution_fds.count > substitutions)) {
        bb_close_substitutions(shell, substitutions);
        bb_yield(shell->run);
    }
    state->status = status;
    if (kind & PRIMARIES)
        bb_exec_note_stage(shell, status);
    if (status && (kind & PRIMARIES || was_refused))
        bb_exec_failed(shell, statement, had_err_trap);

    if (BB_UNLIKELY(shell->signals->pending))
        bb_traps_run_pending(shell);
    return state->status;
}
