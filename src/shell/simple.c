/* Simple commands: words, then assignments, then redirections, and then the command. */
#include "shell/assign.h"
#include "shell/execute.h"
#include "shell/expand.h"
#include "shell/lookup.h"
#include "shell/redirect.h"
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

static bool declares_keyed(bb_shell *shell, const bb_fields *argv, bb_assignment *assignment)
{
    for (size_t i = 1; i < argv->count && bb_str_at(argv->items[i], 0) == '-'; i++) {
        if (bb_str_has(argv->items[i], 'A') || bb_str_has(argv->items[i], 'a'))
            return bb_str_has(argv->items[i], 'A');
    }
    bb_place place = bb_place_of(shell, bb_name_slot(shell, &assignment->name));
    const bb_variable *variable = bb_variable_raw(shell, place.slot);
    bool is_hidden =
        variable && shell->at.scope && variable->scope != shell->at.scope && bb_str_is(argv->items[0], "local");
    return !is_hidden && bb_place_is_keyed(shell, &place);
}

typedef struct compound_argument {
    struct compound_argument *earlier;
    size_t position;
    const bb_compound *compound;
} compound_argument;

static void trace_compound(bb_shell *shell, const bb_assignment *assignment, const bb_compound *compound)
{
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    for (const bb_compound_item *item = compound->first; item; item = item->next) {
        if (item->key.ptr) {
            bb_buf_add_byte(out, '[');
            bb_quote(out, item->key, BB_QUOTE_SINGLE, true);
            bb_buf_add_text(out, "]=");
        }
        bb_quote(out, item->value, BB_QUOTE_SINGLE, true);
        bb_buf_add_text(out, item->next ? " " : "");
    }
    bb_str elements = bb_work_finish(shell->work, start);
    bb_trace(shell, "%.*s%s=(%.*s)", BB_FMT(assignment->name.text), assignment->append ? "+" : "", BB_FMT(elements));
}

/* An argument of declare and its kind is not split. Its subscript is left for the builtin to expand. */
static void expand_declaration(bb_shell *shell, bb_word *word, bb_fields *argv, compound_argument **compounds)
{
    bb_assignment *assignment = word->assignment;
    if (word->has_braces && !assignment->compound && bb_shell_has(shell, BB_OPT_BRACEEXPAND)) {
        bb_expand_fields(shell, word, argv);
        return;
    }
    if (assignment->compound) {
        const bb_compound *compound = bb_compound_expand(shell, assignment, declares_keyed(shell, argv, assignment));
        compound_argument *argument = bb_arena_alloc(&shell->work->arena, sizeof *argument);
        *argument = (compound_argument){*compounds, argv->count, compound};
        *compounds = argument;
        if (bb_is_tracing(shell))
            trace_compound(shell, assignment, compound);
        bb_fields_add(shell->work, argv, assignment->name.text);
        return;
    }
    bb_collector collector = bb_collector_new(shell, BB_COLLECT_STRING, NULL);
    bb_buf *out = &shell->work->scratch;
    bb_buf_add(out, assignment->name.text);
    if (assignment->subscript)
        bb_buf_printf(out, "[%.*s]", BB_FMT(assignment->subscript->source));
    bb_buf_add(out, assignment->append ? BB_STR("+=") : BB_STR("="));
    bb_expand_parts(&collector, assignment->value->parts, BB_UNQUOTED);
    bb_fields_add(shell->work, argv, bb_collector_string(&collector));
}

static const bb_compound *const *expand_arguments(bb_shell *shell, bb_word *words, bb_fields *argv)
{
    compound_argument *compounds = NULL;
    for (bb_word *word = words; word; word = word->next) {
        if (word->assignment)
            expand_declaration(shell, word, argv, &compounds);
        else
            bb_expand_fields(shell, word, argv);
    }
    bb_spend(shell->run, argv->count / 2);
    if (!compounds)
        return NULL;
    /* Counted from the end, so that builtin and command can pass it on. */
    const bb_compound **table = bb_arena_array(&shell->work->arena, argv->count, sizeof(bb_compound *));
    memset(table, 0, argv->count * sizeof(bb_compound *));
    for (; compounds; compounds = compounds->earlier)
        table[argv->count - 1 - compounds->position] = compounds->compound;
    return table;
}

typedef struct {
    bb_redirections redirections;
    size_t temporary_count;
} surroundings;

static void restore(void *argument)
{
    surroundings *s = argument;
    bb_redirect_undo(&s->redirections);
    bb_scope_end(s->redirections.shell, &s->redirections.shell->temporaries, s->temporary_count);
}

static inline int run(bb_shell *shell, bb_statement *statement, const bb_fields *argv,
                      const bb_compound *const *compounds)
{
    shell->compounds = compounds;
    shell->is_replaceable = statement == shell->last_act;
    int status = look_up_and_run(shell, statement, argv);
    shell->compounds = NULL;
    return status;
}

static BB_NOINLINE int run_surrounded(bb_shell *shell, bb_statement *statement, const bb_fields *argv,
                                      const bb_compound *const *compounds)
{
    bool is_special = argv->count && bb_shell_has(shell, BB_OPT_POSIX) && bb_is_special_builtin(argv->items[0]);
    int status = 0;
    surroundings s = {{shell, NULL}, shell->temporaries.count};
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, restore, &s);
    bb_fields values = {0};
    if (argv->count && statement->simple.assignments)
        values = bb_assign_temporaries(shell, statement->simple.assignments, NULL);
    if (argv->count && bb_is_tracing(shell))
        bb_trace(shell, "%.*s", BB_FMT(bb_trace_words(shell, argv->items, argv->count)));

    /* The words of redirections do not see the assignments. */
    bool hides_assignments = values.count && statement->redirects;
    if (hides_assignments)
        bb_scope_end(shell, &shell->temporaries, s.temporary_count);
    bool applied = bb_redirect_apply(&s.redirections, statement->redirects);
    if (hides_assignments)
        bb_assign_temporaries(shell, statement->simple.assignments, values.items);
    for (size_t i = s.temporary_count; is_special && i < shell->temporaries.count; i++)
        bb_variable_own(shell, shell->temporaries.items[i].slot)->flags |= BB_VAR_LASTING;

    if (!applied && is_special)
        bb_shell_exit(shell, 1);
    if (!applied)
        status = 1;
    else if (argv->count)
        status = run(shell, statement, argv, compounds);
    else if (shell->has_substituted)
        status = shell->state.status;
    bb_cleanup_finish(shell->run, &cleanup);
    return status;
}

int bb_exec_simple(bb_shell *shell, bb_statement *statement)
{
    shell->has_substituted = false;
    bb_str first_words[8];
    bb_fields argv = {first_words, 0, BB_COUNT(first_words)};
    const bb_compound *const *compounds =
        statement->simple.words ? expand_arguments(shell, statement->simple.words, &argv) : NULL;
    int status;
    if (!argv.count) {
        for (bb_assignment *assignment = statement->simple.assignments; assignment; assignment = assignment->next)
            bb_assign(shell, assignment);
        status = shell->has_substituted ? shell->state.status : 0;
        if (statement->redirects)
            status = run_surrounded(shell, statement, &argv, NULL);
    } else if (statement->simple.assignments || statement->redirects || bb_is_tracing(shell)) {
        status = run_surrounded(shell, statement, &argv, compounds);
    } else {
        status = run(shell, statement, &argv, compounds);
    }
    shell->keeps_redirections = false;
    bb_text_set(shell->heap, &shell->state.last_argument, argv.count ? argv.items[argv.count - 1] : BB_STR(""));
    return status;
}
