/* Simple commands: words, then assignments, then redirections, and then the command. */
#include "shell/assign.h"
#include "shell/builtins/declare.h"
#include "shell/execute.h"
#include "shell/expand.h"
#include "shell/lookup.h"
#include "shell/redirect.h"
#include "shell/subshell.h"
#include "shell/trace.h"

/* What a literal name meant the last time. */
typedef struct {
    uint64_t epoch;
    uint64_t registry_version;
    bb_target target;
} lookup_memo;

static bool has_literal_name(const bb_statement *statement)
{
    const bb_word *name = statement->simple.words;
    return name->memo == name;
}

static int look_up_and_run(bb_shell *shell, bb_statement *statement, const bb_fields *argv)
{
    lookup_memo *memo = statement->memo;
    uint64_t version = shell->session->registry ? shell->session->registry->version : 0;
    if (memo && memo->epoch == shell->state.lookup_epoch && memo->registry_version == version &&
        (memo->target.kind != BB_TARGET_COMMAND || bb_has_default_path(shell)))
        return bb_run_target(shell, &memo->target, argv->items, argv->count);

    bb_target target = bb_lookup(shell, argv->items[0], BB_LOOKUP_TO_RUN);
    bool may_repeat = shell->at.loop_depth || shell->at.frame;
    if (may_repeat && target.kind != BB_TARGET_NONE && !target.path.len && has_literal_name(statement)) {
        if (!memo)
            statement->memo = memo = bb_arena_alloc(&shell->at.tree->arena, sizeof *memo);
        *memo = (lookup_memo){shell->state.lookup_epoch, version, target};
    }
    return bb_run_target(shell, &target, argv->items, argv->count);
}

/* An argument of declare and its kind is not split. Its subscript is left for the builtin to expand. */
static void expand_declaration(bb_shell *shell, bb_word *word, bb_fields *argv)
{
    bb_assignment *assignment = word->assignment;
    if (word->has_braces && !assignment->compound && bb_shell_has(shell, BB_OPT_BRACEEXPAND)) {
        bb_expand_fields(shell, word, argv);
        return;
    }
    if (assignment->compound) {
        bb_declare_list(shell, *argv, assignment);
        bb_fields_add(shell->work, argv, assignment->name.text);
        return;
    }
    bb_collector collector = bb_collector_new(shell, BB_COLLECT_VALUE, NULL);
    bb_buf *out = &shell->work->scratch;
    bb_buf_add(out, assignment->name.text);
    if (assignment->subscript)
        bb_buf_printf(out, "[%.*s]", BB_FMT(assignment->subscript->source));
    bb_buf_add(out, assignment->append ? BB_STR("+=") : BB_STR("="));
    bb_expand_parts(&collector, assignment->value->parts, BB_UNQUOTED);
    bb_fields_add(shell->work, argv, bb_collector_string(&collector));
}

static void expand_arguments(bb_shell *shell, bb_word *words, bb_fields *argv)
{
    for (bb_word *word = words; word; word = word->next) {
        if (word->assignment)
            expand_declaration(shell, word, argv);
        else
            bb_expand_fields(shell, word, argv);
    }
    bb_spend(shell->run, argv->count / 2);
}

static inline int run(bb_shell *shell, bb_statement *statement, const bb_fields *argv)
{
    shell->is_replaceable = statement == shell->last_act;
    if (shell->is_replaceable && shell->counts_late)
        shell->state.subshell_depth++;
    return look_up_and_run(shell, statement, argv);
}

/* A command with assignments or redirections around it. */
typedef struct {
    bb_shell *shell;
    bb_statement *statement;
    const bb_fields *argv;
    size_t temporary_count;
    const bb_str *hidden_values; /* of the assignments, which the words of redirections do not see */
} surrounded;

static void drop_temporaries(void *argument)
{
    const surrounded *s = argument;
    bb_scope_end(s->shell, &s->shell->temporaries, s->temporary_count);
}

static int redirect_and_run(bb_shell *shell, void *argument)
{
    const surrounded *s = argument;
    const bb_fields *argv = s->argv;
    bool is_special = argv->count && bb_shell_has(shell, BB_OPT_POSIX) && bb_is_special_builtin(argv->items[0]);
    bb_redirections redirections = {shell, NULL};
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_redirect_undo, &redirections);
    bool applied = bb_redirect_apply(&redirections, s->statement->redirects);
    if (s->hidden_values)
        bb_assign_temporaries(shell, s->statement->simple.assignments, s->hidden_values);
    for (size_t i = s->temporary_count; is_special && i < shell->temporaries.count; i++)
        bb_variable_own(shell, shell->temporaries.items[i].slot)->flags |= BB_VAR_LASTING;
    if (!applied && is_special)
        bb_shell_exit(shell, 1);
    int status = !applied                 ? 1
                 : argv->count            ? run(shell, s->statement, argv)
                 : shell->has_substituted ? shell->state.status
                                          : 0;
    bb_cleanup_finish(shell->run, &cleanup);
    return status;
}

static bool has_expansions(const bb_redirect *redirect)
{
    for (; redirect; redirect = redirect->next) {
        const bb_part *part = redirect->target->parts;
        if (redirect->variable.len ||
            (part && (part->next || (part->kind != BB_PART_TEXT && part->kind != BB_PART_QUOTED_TEXT))))
            return true;
    }
    return false;
}

/* Bash redirects a program after forking, so an error or a side effect in a redirection's word stays there. */
static bool redirects_apart(bb_shell *shell, const bb_statement *statement, const bb_fields *argv)
{
    if (!argv->count || statement == shell->last_act || !has_expansions(statement->redirects))
        return false;
    return !bb_builtin_named(shell, argv->items[0]) && !bb_function_find(shell, argv->items[0]);
}

static BB_NOINLINE int run_surrounded(bb_shell *shell, bb_statement *statement, const bb_fields *argv)
{
    surrounded s = {shell, statement, argv, shell->temporaries.count, NULL};
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, drop_temporaries, &s);
    bb_fields values = {0};
    if (argv->count && statement->simple.assignments)
        values = bb_assign_temporaries(shell, statement->simple.assignments, NULL);
    if (argv->count && bb_is_tracing(shell))
        bb_trace(shell, "%.*s", BB_FMT(bb_trace_words(shell, argv->items, argv->count)));
    if (values.count && statement->redirects) {
        s.hidden_values = values.items;
        drop_temporaries(&s);
    }
    int status = redirects_apart(shell, statement, argv)
                     ? bb_subshell_run(bb_shell_fork_for_program(shell), redirect_and_run, &s)
                     : redirect_and_run(shell, &s);
    bb_cleanup_finish(shell->run, &cleanup);
    return status;
}

int bb_exec_simple(bb_shell *shell, bb_statement *statement)
{
    shell->has_substituted = false;
    bb_str first_words[8];
    bb_fields argv = {first_words, 0, BB_COUNT(first_words)};
    if (statement->simple.words)
        expand_arguments(shell, statement->simple.words, &argv);
    int status;
    if (!argv.count) {
        for (bb_assignment *assignment = statement->simple.assignments; assignment; assignment = assignment->next)
            bb_assign(shell, assignment);
        status = shell->has_substituted ? shell->state.status : 0;
        if (statement->redirects)
            status = run_surrounded(shell, statement, &argv);
    } else if (statement->simple.assignments || statement->redirects || bb_is_tracing(shell)) {
        status = run_surrounded(shell, statement, &argv);
    } else {
        status = run(shell, statement, &argv);
    }
    shell->keeps_redirections = false;
    bb_text_set(shell->heap, &shell->state.last_argument, argv.count ? argv.items[argv.count - 1] : BB_STR(""));
    return status;
}
