/* [[ ]]. Statuses are 0 for true, 1 for false and 2 for a bad regular expression. */
#include "commands/condition.h"
#include "pattern/regex.h"
#include "shell/arithmetic.h"
#include "shell/execute.h"
#include "shell/expand.h"
#include "shell/launcher.h"
#include "shell/pathname.h"
#include "shell/place.h"
#include "shell/trace.h"

/* Whether the brackets of NAME[SUBSCRIPT] are written in the word, bare or in one pair of double quotes. */
static bool shows_subscript(const bb_word *word)
{
    size_t open = bb_str_find(word->source, '[');
    bb_str name = bb_str_take(word->source, open), brackets = bb_str_drop(word->source, open);
    if (bb_str_ends(brackets, BB_STR("]\"")))
        return bb_str_find(brackets, '"') == brackets.len - 1;
    return bb_str_last(brackets) == ']' && !bb_str_has(name, '\'');
}

static int unary(bb_shell *shell, const bb_test *test, bool negated)
{
    char letter = test->op.ptr[1];
    bb_str operand = bb_expand_string(shell, test->word);
    if (bb_is_tracing(shell))
        bb_trace(shell, "[[ %s-%c %.*s ]]", negated ? "! " : "", letter, BB_FMT(operand.len ? operand : BB_STR("''")));
    if (letter == 'n' || letter == 'z')
        return (operand.len == 0) == (letter == 'n');
    if (letter == 'v' && shows_subscript(test->word))
        operand = bb_reference_quote_key(shell, operand);
    if (letter == 'v' || letter == 'R' || letter == 'o')
        return !bb_shell_test(shell, letter, operand);
    return !bb_condition_file(&shell->vfs, letter, operand);
}

static void store_groups(bb_shell *shell, bb_str subject, const bb_span *spans, size_t count)
{
    bb_place place = {.slot = BB_SLOT_BASH_REMATCH};
    const bb_variable *old = bb_variable_raw(shell, place.slot);
    bool is_reusable = old && old->flags & BB_VAR_INDEXED && bb_array_last(old->array) < (int64_t)count;
    bb_variable *groups = bb_place_array(shell, &place, is_reusable);
    for (size_t i = 0; groups && groups->flags & BB_VAR_INDEXED && i < count; i++)
        bb_text_set(shell->heap, bb_array_at(shell->heap, &groups->array, (int64_t)i),
                    bb_str_slice(subject, spans[i].start, spans[i].end));
}

static void free_regex(void *regex)
{
    bb_regex_free(regex);
}

static int match_regex(bb_shell *shell, bb_str subject, bb_str pattern)
{
    unsigned flags = (bb_shell_has(shell, BB_OPT_NOCASEMATCH) ? BB_REGEX_IGNORE_CASE : 0U) |
                     (bb_shell_utf8(shell) ? 0U : BB_REGEX_BYTES);
    const char *error;
    bb_regex *regex = bb_regex_compile(shell->heap, pattern, BB_REGEX_EXTENDED, flags, &error);
    if (!regex)
        return 2;
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, free_regex, regex);
    size_t count = bb_regex_group_count(regex) + 1;
    bb_span *spans = bb_arena_array(&shell->work->arena, count, sizeof *spans);
    bool found = bb_regex_search(regex, subject, 0, spans, count);
    bb_cleanup_finish(shell->run, &cleanup);
    store_groups(shell, subject, spans, found ? count : 0);
    return !found;
}

static void trace_binary(bb_shell *shell, bb_str left, bb_str op, bb_str right, bool negated)
{
    bb_trace(shell, "[[ %s%.*s %.*s %.*s ]]", negated ? "! " : "", BB_FMT(left.len ? left : BB_STR("''")), BB_FMT(op),
             BB_FMT(right.len ? right : BB_STR("''")));
}

static bool compares_files(bb_str op)
{
    return bb_str_is(op, "-nt") || bb_str_is(op, "-ot") || bb_str_is(op, "-ef");
}

static int compare_numbers(bb_shell *shell, const bb_test *test, bool negated)
{
    bb_str op = test->op;
    bb_expression *left = bb_arithmetic_prepare(shell, test->word, BB_STR("[["));
    bb_expression *right = bb_arithmetic_prepare(shell, test->second, BB_STR("[["));
    if (bb_is_tracing(shell))
        trace_binary(shell, bb_arithmetic_text(left), op, bb_arithmetic_text(right), negated);
    int64_t a, b;
    if (!bb_arithmetic_finish(left, &a) || !bb_arithmetic_finish(right, &b))
        return 1;
    if (op.ptr[1] == 'e' || op.ptr[1] == 'n')
        return (a == b) != (op.ptr[1] == 'e');
    return !((op.ptr[1] == 'l' ? a < b : a > b) || (op.ptr[2] == 'e' && a == b));
}

static int binary(bb_shell *shell, const bb_test *test, bool negated)
{
    bb_str op = test->op;
    if (op.ptr[0] == '-' && !compares_files(op))
        return compare_numbers(shell, test, negated);
    bb_str left = bb_expand_string(shell, test->word);
    bool is_regex = bb_str_last(op) == '~', is_glob = bb_str_last(op) == '=';
    unsigned glob_flags = is_glob ? bb_shell_glob_flags(shell, BB_OPT_NOCASEMATCH) | BB_GLOB_EXTENDED : 0;
    if (is_glob && !bb_is_tracing(shell))
        return bb_glob_match(shell->run, bb_expand_pattern(shell, test->second, glob_flags, false).glob, left) ==
               (op.ptr[0] == '!');

    bb_str right = is_regex || is_glob
                       ? bb_expand_as(shell, test->second, is_regex ? BB_COLLECT_REGEX : BB_COLLECT_PATTERN)
                       : bb_expand_string(shell, test->second);
    if (bb_is_tracing(shell))
        trace_binary(shell, left, op, right, negated);
    if (is_glob)
        return bb_glob_match(shell->run, bb_glob_compile(&shell->work->arena, right, glob_flags), left) ==
               (op.ptr[0] == '!');
    if (is_regex)
        return match_regex(shell, left, right);
    if (op.len == 1)
        return !(op.ptr[0] == '<' ? bb_str_compare(left, right) < 0 : bb_str_compare(left, right) > 0);
    return !bb_condition_files(&shell->vfs, left, op, right);
}

static int evaluate(bb_shell *shell, const bb_test *test, bool negated)
{
    bb_stack_check(shell->run);
    bb_tick(shell->run, 1);
    int status;
    switch (test->kind) {
    case BB_TEST_AND:
    case BB_TEST_OR:
        status = evaluate(shell, test->left, false);
        return (status == 0) == (test->kind == BB_TEST_AND) ? evaluate(shell, test->right, false) : status;
    case BB_TEST_NOT:
        return !evaluate(shell, test->left, !negated);
    case BB_TEST_GROUP:
        return evaluate(shell, test->left, false);
    case BB_TEST_UNARY:
        return unary(shell, test, negated);
    default:
        return binary(shell, test, negated);
    }
}

int bb_exec_conditional(bb_shell *shell, bb_test *test)
{
    return evaluate(shell, test, false);
}
