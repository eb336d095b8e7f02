#include "shell/builtins/builtin.h"

typedef struct {
    bb_call *call;
    bb_str name;
    const bb_str *words;
    size_t count;
    size_t index;  /* of the current word, from 0 */
    size_t offset; /* of the next letter in it; 0 before its dash */
} scan;

/* Stores the outcome. A null `argument` unsets OPTARG. */
static int finish(const scan *s, char letter, bb_str argument, int status)
{
    bb_shell *shell = s->call->shell;
    const bb_variable *old = bb_variable_raw(shell, BB_SLOT_OPTARG);
    if (argument.ptr)
        bb_set(shell, BB_SLOT_OPTARG, argument);
    else if (old && !(old->flags & BB_VAR_READONLY))
        bb_variable_unset(shell, BB_SLOT_OPTARG);
    if (bb_set_number(shell, BB_SLOT_OPTIND, (int64_t)s->index + 1))
        bb_variable_own(shell, BB_SLOT_OPTIND)->flags |= BB_VAR_UNTOUCHED;
    shell->state.getopts_offset = s->offset;
    if (!bb_str_is_identifier(s->name))
        bb_fail(s->call, "`%.*s': not a valid identifier", BB_FMT(s->name));
    return bb_set(shell, bb_slot_of(shell, s->name), bb_work_copy(shell->work, (bb_str){&letter, 1})) ? status : 2;
}

static int complain(const scan *s, bool is_quiet, const char *problem, bb_str letter, char quiet_letter)
{
    bb_shell *shell = s->call->shell;
    if (is_quiet)
        return finish(s, quiet_letter, letter, 0);
    if (!bb_str_is(bb_get(shell, BB_SLOT_OPTERR), "0"))
        bb_write_stderr(s->call, bb_work_printf(shell->work, "%.*s: %s -- %.*s\n",
                                                BB_FMT(bb_text_str(shell->state.name)), problem, BB_FMT(letter)));
    return finish(s, '?', (bb_str){0}, 0);
}

static int getopts_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    bb_strs operands = bb_call_parse(call, NULL);
    if (operands.count < 2)
        bb_exit_with_usage(call);
    bb_str letters = operands.items[0];
    bool is_quiet = bb_str_skip(&letters, BB_STR(":")), has_words = operands.count > 2;
    scan s = {call,
              operands.items[1],
              has_words ? operands.items + 2 : shell->arguments.items,
              has_words ? operands.count - 2 : shell->arguments.count,
              0,
              0};
    int64_t position;
    if (bb_builtin_number(bb_get(shell, BB_SLOT_OPTIND), &position) && position > 0)
        s.index = BB_MIN((uint64_t)position - 1, s.count);
    const bb_variable *counter = bb_variable_raw(shell, BB_SLOT_OPTIND);
    bb_str word = s.index < s.count ? s.words[s.index] : BB_STR("");
    if (counter && counter->flags & BB_VAR_UNTOUCHED && shell->state.getopts_offset < word.len)
        s.offset = shell->state.getopts_offset;

    if (!s.offset && (word.len < 2 || word.ptr[0] != '-' || bb_str_is(word, "--"))) {
        s.index += bb_str_is(word, "--");
        return finish(&s, '?', (bb_str){0}, 1);
    }
    size_t at = BB_MAX(s.offset, 1);
    bb_str letter = bb_str_slice(word, at, at + 1), rest = bb_str_drop(word, at + 1);
    size_t found = letter.ptr[0] == ':' ? BB_NOT_FOUND : bb_str_find(letters, letter.ptr[0]);
    bool takes_argument = found != BB_NOT_FOUND && bb_str_at(letters, found + 1) == ':';
    s.offset = rest.len && !takes_argument ? at + 1 : 0;
    s.index += !s.offset;
    if (found == BB_NOT_FOUND)
        return complain(&s, is_quiet, "illegal option", letter, '?');
    if (takes_argument && !rest.len && s.index == s.count)
        return complain(&s, is_quiet, "option requires an argument", letter, ':');
    if (takes_argument && !rest.len)
        rest = s.words[s.index++];
    return finish(&s, letter.ptr[0], takes_argument ? rest : (bb_str){0}, 0);
}

BB_DEFINE_BUILTIN(getopts, "getopts", getopts_main, NULL, "optstring name [arg ...]",
                  "Put the next option's letter in NAME and its argument in OPTARG, counting in OPTIND.");
