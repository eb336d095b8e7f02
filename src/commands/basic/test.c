/* test and [: evaluate a condition. Up to four arguments follow POSIX's rules by count, and more follow a grammar. */
#include "commands/condition.h"

/* A comparison is the set of orders that satisfy it, and what it compares. */
enum {
    LESS = 1 << 0,
    EQUAL = 1 << 1,
    GREATER = 1 << 2,
    INTEGERS = 1 << 3,
    FILES = 1 << 4,
};

typedef struct {
    bb_call *call;
    const bb_str *next;
    const bb_str *end;
    bool bracketed;
} parser;

#define PAIR(first, second) ((first) << 8 | (second))

/* 0 when `op` is no binary operator. */
static BB_ALWAYS_INLINE unsigned comparison_of(bb_str op)
{
    size_t start = op.len == 3 && op.ptr[0] == '-';
    if (op.len - start > 2)
        return 0;
    unsigned pair = PAIR((unsigned char)bb_str_at(op, start), (unsigned char)bb_str_at(op, start + 1));
    if (!start) {
        if (pair == PAIR('=', 0) || pair == PAIR('=', '='))
            return EQUAL;
        return pair == PAIR('!', '=') ? LESS | GREATER
               : pair == PAIR('<', 0) ? LESS
               : pair == PAIR('>', 0) ? GREATER
                                      : 0;
    }
    switch (pair) {
    case PAIR('e', 'q'):
        return INTEGERS | EQUAL;
    case PAIR('n', 'e'):
        return INTEGERS | LESS | GREATER;
    case PAIR('l', 't'):
        return INTEGERS | LESS;
    case PAIR('l', 'e'):
        return INTEGERS | LESS | EQUAL;
    case PAIR('g', 't'):
        return INTEGERS | GREATER;
    case PAIR('g', 'e'):
        return INTEGERS | GREATER | EQUAL;
    case PAIR('n', 't'):
    case PAIR('o', 't'):
    case PAIR('e', 'f'):
        return FILES;
    default:
        return 0;
    }
}

static bool is_unary(const bb_call *call, bb_str op)
{
    if (call->as_program && bb_str_has(BB_STR("ovR"), bb_str_at(op, 1)))
        return false; /* these ask the shell */
    return op.len == 2 && op.ptr[0] == '-' && bb_str_has(BB_STR("nzfdeabcghkoprstuvwxGLNORS"), op.ptr[1]);
}

static bool parse_padded_integer(bb_str text, int64_t *value)
{
    while (bb_is_blank(bb_str_last(text)))
        text.len--;
    return bb_parse_int(bb_str_trim_start(text), value);
}

static int64_t integer(bb_call *call, bb_str text)
{
    int64_t value;
    if (!bb_parse_int(text, &value) && !parse_padded_integer(text, &value))
        bb_fail(call, "%.*s: integer expression expected", BB_FMT(text));
    return value;
}

static bool binary(bb_call *call, const bb_str words[3], unsigned comparison)
{
    if (comparison & FILES)
        return bb_condition_files(call->vfs, words[0], words[1], words[2]);
    int order;
    if (comparison & INTEGERS) {
        int64_t left = integer(call, words[0]), right = integer(call, words[2]);
        order = (left > right) - (left < right);
    } else {
        order = bb_str_compare(words[0], words[2]);
    }
    return comparison & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL);
}

static bool unary(bb_call *call, char letter, bb_str operand)
{
    if (letter == 'n' || letter == 'z')
        return (operand.len == 0) == (letter == 'z');
    if (letter == 'o' || letter == 'v' || letter == 'R')
        return call->launcher->test(call, letter, operand);
    return bb_condition_file(call->vfs, letter, operand);
}

static bool accept(parser *p, const char *word)
{
    bool matches = p->next < p->end && bb_str_is(*p->next, word);
    p->next += matches;
    return matches;
}

static bool disjunction(parser *p);

static bool group(parser *p)
{
    bool value = disjunction(p);
    if (accept(p, ")"))
        return value;
    if (p->next == p->end && !p->bracketed)
        bb_fail(p->call, "`)' expected");
    bb_fail(p->call, "`)' expected, found %.*s", BB_FMT(*p->next));
}

static bool primary(parser *p)
{
    if (p->next == p->end)
        bb_fail(p->call, "argument expected");
    if (accept(p, "("))
        return group(p);
    const bb_str *words = p->next++;
    unsigned comparison = p->end - words >= 3 ? comparison_of(words[1]) : 0;
    if (comparison) {
        p->next += 2;
        return binary(p->call, words, comparison);
    }
    if (p->next == p->end || !is_unary(p->call, words[0]))
        return words[0].len;
    int64_t descriptor;
    if (words[0].ptr[1] == 't' && !parse_padded_integer(words[1], &descriptor))
        return false; /* -t may come without its operand */
    return unary(p->call, words[0].ptr[1], *p->next++);
}

static bool negation(parser *p)
{
    bb_stack_check(p->call->run);
    bb_tick(p->call->run, 1);
    bool negated = false;
    while (accept(p, "!"))
        negated = !negated;
    return primary(p) != negated;
}

/* Neither connective stops early: a fault on either side is reported. */
static bool conjunction(parser *p)
{
    bool value = negation(p);
    while (accept(p, "-a"))
        value &= negation(p);
    return value;
}

static bool disjunction(parser *p)
{
    bool value = conjunction(p);
    while (accept(p, "-o"))
        value |= conjunction(p);
    return value;
}

static bool by_grammar(bb_call *call, const bb_str *words, size_t count)
{
    parser p = {call, words, words + count, count < call->arg_count};
    bool value = disjunction(&p);
    if (p.next == p.end)
        return value;
    if (bb_str_at(*p.next, 0) == '-')
        bb_fail(call, "syntax error: `%.*s' unexpected", BB_FMT(*p.next));
    bb_fail(call, "too many arguments");
}

static bool by_count(bb_call *call, const bb_str *words, size_t count)
{
    if (count < 2)
        return count && words[0].len;
    if (count > 4)
        return by_grammar(call, words, count);
    if (count == 3) {
        unsigned comparison = comparison_of(words[1]);
        if (comparison)
            return binary(call, words, comparison);
        if (bb_str_is(words[1], "-a"))
            return words[0].len && words[2].len;
        if (bb_str_is(words[1], "-o"))
            return words[0].len || words[2].len;
    }
    if (bb_str_is(words[0], "!"))
        return !by_count(call, words + 1, count - 1);
    if (count == 2) {
        if (!is_unary(call, words[0]))
            bb_fail(call, "%.*s: unary operator expected", BB_FMT(words[0]));
        return unary(call, words[0].ptr[1], words[1]);
    }
    if (bb_str_is(words[0], "(") && bb_str_is(words[count - 1], ")"))
        return by_count(call, words + 1, count - 2);
    if (count == 3)
        bb_fail(call, "%.*s: binary operator expected", BB_FMT(words[1]));
    return by_grammar(call, words, count);
}

static int test_main(bb_call *call)
{
    return !by_count(call, call->args, call->arg_count);
}

static int bracket_main(bb_call *call)
{
    if (!call->arg_count || !bb_str_is(call->args[call->arg_count - 1], "]"))
        bb_fail(call, "missing `]'");
    return !by_count(call, call->args, call->arg_count - 1);
}

const bb_command bb_command_test = {
    .name = "test",
    .main = test_main,
    .usage = "[expr]",
    .summary = "Succeed if the condition holds.",
    .details = "Files: -e -f -d -L -s -r -w -x -p -b -c -S -u -g -k -O -G -N FILE, and FILE -nt -ot -ef FILE.\n"
               "Strings: -z -n STRING, and STRING = != < > STRING. Integers: N -eq -ne -lt -le -gt -ge N.\n"
               "The shell: -v VARIABLE, -R NAMEREF, -o OPTION and -t FD. Combine with !, -a, -o and parentheses.\n",
    .option_rules = BB_OPTIONS_NO_STANDARD,
    .failure_status = 2,
    .is_builtin = true,
};

const bb_command bb_command_bracket = {
    .name = "[",
    .main = bracket_main,
    .usage = "arg... ]",
    .summary = "The same as test, with ] as the last argument.",
    .option_rules = BB_OPTIONS_NO_STANDARD,
    .failure_status = 2,
    .is_builtin = true,
};
