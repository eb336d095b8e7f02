#include "shell/source.h"

#include "shell/execute.h"
#include "shell/substitute.h"
#include "shell/traps.h"
#include "shell/tree_cache.h"
#include "shell/variables.h"

typedef struct {
    bb_shell *shell;
    const bb_script *script;
    bb_tree *tree;
    bb_statement *next;
    const bb_statement *outer_statement;
    size_t tree_offset; /* where the tree's text starts */
    size_t offset;      /* of the next line */
    uint32_t line;
    bool by_line; /* the tree holds one line */
    bool has_error_ahead;
    int status;
} reading;

static void discard(bb_shell *shell, const bb_diagnostics *diagnostics)
{
    if (diagnostics->warning.len)
        bb_str_free(shell->heap, diagnostics->warning);
    if (diagnostics->error.len)
        bb_str_free(shell->heap, diagnostics->error);
}

void bb_shell_report_syntax(bb_shell *shell, bb_str label, bb_diagnostics *diagnostics)
{
    if (!diagnostics->warning.len && !diagnostics->error.len)
        return;
    bb_str warning = bb_work_copy(shell->work, diagnostics->warning),
           error = bb_work_copy(shell->work, diagnostics->error);
    discard(shell, diagnostics);
    if (warning.len)
        bb_shell_warn(shell, "%.*s", BB_FMT(warning));
    if (error.len)
        bb_shell_write_error(shell, bb_work_printf(shell->work, "%.*s: %.*s\n", BB_FMT(label), BB_FMT(error)));
}

static const bb_array *aliases_in_force(const bb_shell *shell)
{
    const bb_variable *aliases =
        bb_shell_has(shell, BB_OPT_EXPAND_ALIASES) ? bb_variable_raw(shell, BB_SLOT_BASH_ALIASES) : NULL;
    return aliases && aliases->flags & BB_VAR_KEYED && bb_array_count(aliases->array) ? aliases->array : NULL;
}

static bb_str find_alias(void *aliases, bb_str name)
{
    return bb_text_str(bb_array_lookup(aliases, name));
}

static void drop_tree(void *argument)
{
    reading *r = argument;
    if (r->tree)
        bb_tree_release(r->tree);
    r->tree = NULL;
}

/* BASH_COMMAND must not point into a tree that is about to go. */
static void leave_statement(const reading *r)
{
    bb_shell *shell = r->shell;
    if (!r->outer_statement && bb_trap_is_armed(shell, BB_TRAP_EXIT))
        bb_shell_keep_command(shell);
    shell->at.statement = r->outer_statement;
}

/* Parses the rest of the text; or just its next line when there are aliases, since that line may change them.
 * The application's script does not run if it has a syntax error; any other text runs up to it. */
static bool parse_more(reading *r)
{
    const bb_array *aliases = aliases_in_force(r->shell);
    r->by_line = (aliases || r->has_error_ahead) && !r->script->run;
    r->tree_offset = r->offset;
    bb_source source = {bb_str_drop(r->script->text, r->offset), r->line, r->by_line, aliases ? find_alias : NULL,
                        (void *)aliases};
    bb_diagnostics diagnostics = {0};
    leave_statement(r);
    drop_tree(r);
    r->tree = r->shell->at.substitution_depth ? bb_tree_cache_parse(r->shell->session, &source, &diagnostics)
                                              : bb_parse(r->shell->run, &source, &diagnostics);
    if (!r->tree && !r->has_error_ahead && r->shell->at.substitution_depth) {
        r->has_error_ahead = true;
        discard(r->shell, &diagnostics);
        return parse_more(r);
    }

    bb_shell_report_syntax(r->shell, r->script->label, &diagnostics);
    r->next = r->tree ? r->tree->statements : NULL;
    if (!r->tree)
        bb_special_builtin_failed(r->shell, r->status = 2);
    return r->next != NULL;
}

/* Moves on to the line after the next one, and returns that one's first statement. */
static bb_statement *take_line(reading *r)
{
    bb_statement *first = r->next, *last = first;
    while (!last->resume_offset && last->next)
        last = last->next;
    size_t start = r->offset;
    r->next = last->next;
    r->offset = last->resume_offset ? r->tree_offset + last->resume_offset : r->script->text.len;
    r->line = last->resume_line;
    if (bb_shell_has(r->shell, BB_OPT_VERBOSE)) {
        bb_str text = bb_str_slice(r->script->text, start, r->offset);
        bb_shell_write_error(r->shell, text);
        bb_shell_write_error(r->shell, bb_str_last(text) == '\n' ? BB_STR("") : BB_STR("\n"));
    }
    return first;
}

static bool has_more(reading *r)
{
    if (!r->by_line && (!r->next || !aliases_in_force(r->shell) || r->offset == r->tree_offset))
        return r->next != NULL;
    return r->offset == r->tree_offset ? r->next != NULL : parse_more(r);
}

static void run_lines(void *argument)
{
    reading *r = argument;
    bb_shell *shell = r->shell;
    while (!shell->flow && has_more(r)) {
        shell->at.tree = r->tree;
        bb_statement *statement = take_line(r);
        for (; statement != r->next && !shell->flow && !bb_shell_has(shell, BB_OPT_NOEXEC); statement = statement->next)
            r->status = bb_exec_statement(shell, statement);
        if (bb_shell_has(shell, BB_OPT_ONECMD) && shell->state.invocation != 'c')
            bb_shell_exit(shell, r->status);
    }
}

static void run_surviving_errors(reading *r)
{
    bb_shell *shell = r->shell;
    size_t substitutions = shell->substitution_fds.count;
    for (bb_unwind ending; (ending = bb_shell_try(shell, run_lines, r)) != BB_RETURNED;) {
        if (ending != BB_UNWIND_LINE)
            bb_throw(shell->run, ending);
        bb_close_substitutions(shell, substitutions);
        r->status = shell->state.status;
        bb_exec_note_stage(shell, r->status);
    }
}

int bb_exec_script(bb_shell *shell, const bb_script *script)
{
    bb_stack_check(shell->run);
    reading r = {.shell = shell, .script = script, .outer_statement = shell->at.statement, .line = script->first_line};
    bb_tree *outer_tree = shell->at.tree;
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, drop_tree, &r);
    if (parse_more(&r)) {
        shell->at.tree = r.tree;
        if (script->run)
            r.status = script->run(shell, r.next);
        else if (shell->is_subshell)
            run_lines(&r);
        else
            run_surviving_errors(&r);
    }
    shell->at.tree = outer_tree;
    leave_statement(&r);
    bb_cleanup_finish(shell->run, &cleanup);
    return r.status;
}

int bb_exec_nested_text(bb_shell *shell, bb_str text, bb_str label, uint32_t first_line)
{
    bb_limit_check(shell->run, BB_LIMIT_SUBSTITUTION_DEPTH, shell->at.substitution_depth + 1);
    shell->at.substitution_depth++;
    shell->at.trace_depth++;
    int status = bb_exec_script(shell, &(bb_script){text, label, first_line, NULL});
    shell->at.substitution_depth--;
    shell->at.trace_depth--;
    return status;
}

int bb_read_script(bb_shell *shell, bb_str path, bb_str *text)
{
    bb_heap scratch;
    bb_heap_init(&scratch, shell->run);
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_heap_cleanup, &scratch);
    bb_reader *reader = bb_reader_new(&scratch, NULL);
    int error = bb_file_open(&shell->vfs, &shell->fds, path, BB_OPEN_READ, 0, &reader->file);
    while (!error && bb_reader_extend(reader))
        bb_limit_check(shell->run, BB_LIMIT_INPUT_SIZE, reader->window.len);
    *text = bb_work_copy(shell->work, reader->window);
    error = error ? error : reader->error;
    bb_cleanup_finish(shell->run, &cleanup);
    return error;
}
