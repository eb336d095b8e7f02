/* The operators of find's expressions. Each takes a list of operands, so only parentheses and negation add depth. */
#include "commands/find/find.h"

typedef enum { COMMA, OR, AND, OPERAND } precedence;

static bool evaluate_all(bb_find *find, bb_find_node *node)
{
    bb_stack_check(find->call->run);
    bool result = true;
    for (bb_find_node *operand = node->operands; operand && !find->quit; operand = operand->next) {
        bb_tick(find->call->run, 1);
        result = operand->test(find, operand);
        if (node->variant == (result ? OR : AND))
            break;
    }
    return result;
}

static bool evaluate_not(bb_find *find, bb_find_node *node)
{
    bb_stack_check(find->call->run);
    return !node->operands->test(find, node->operands);
}

static bb_find_node *new_operator(bb_find *find, bb_find_test *test, precedence kind, bb_find_node *operands)
{
    bb_find_node *node = BB_ARENA_NEW(&find->arena, bb_find_node);
    node->test = test;
    node->variant = (int)kind;
    node->operands = operands;
    return node;
}

static bool at_end(const bb_find *find)
{
    return find->next == find->call->arg_count;
}

static bb_str peek(const bb_find *find)
{
    return at_end(find) ? BB_STR("") : find->call->args[find->next];
}

/* OPERAND for any word that is no binary operator. */
static precedence precedence_of(bb_str word)
{
    if (bb_str_is(word, "-o") || bb_str_is(word, "-or"))
        return OR;
    if (bb_str_is(word, "-a") || bb_str_is(word, "-and"))
        return AND;
    return bb_str_is(word, ",") ? COMMA : OPERAND;
}

static BB_NORETURN void refuse_word(bb_find *find, bb_str word)
{
    bb_call *call = find->call;
    if (bb_str_at(word, 0) == '-')
        bb_fail(call, "unknown predicate `%.*s'", BB_FMT(word));
    bb_warn(call, "paths must precede expression: `%.*s'", BB_FMT(word));
    if (find->last_primary && !bb_vfs_access(call->vfs, word, 0))
        bb_warn(call, "possible unquoted pattern after predicate `%s'?", find->last_primary);
    bb_exit(call, 1);
}

static bb_find_node *parse_primary(bb_find *find, bb_str word)
{
    bb_call *call = find->call;
    const bb_find_primary *primary = bb_find_primary_named(word);
    if (!primary)
        refuse_word(find, word);
    if (primary->argument_count > call->arg_count - find->next) {
        if (at_end(find))
            bb_fail(call, "missing argument to `%.*s'", BB_FMT(word));
        bb_fail(call, "invalid argument `%.*s' to `%.*s'", BB_FMT(peek(find)), BB_FMT(word));
    }
    bb_find_node *node = new_operator(find, primary->test, OPERAND, NULL);
    node->primary = primary;
    node->variant = primary->variant;
    node->out = call->out;
    bb_str argument = primary->argument_count ? call->args[find->next++] : word;
    if (primary->parse)
        primary->parse(find, node, argument);
    find->has_action |= primary->is_action;
    find->last_primary = primary->name;
    if (!find->first_test && primary->test != bb_find_always)
        find->first_test = primary->name;
    return node;
}

static bb_find_node *parse_level(bb_find *find, precedence level);

static bb_find_node *parse_group(bb_find *find)
{
    if (at_end(find))
        bb_fail(find->call, "invalid expression; expected to find a ')' but didn't see one. Perhaps you need an extra "
                            "predicate after '('");
    if (bb_str_is(peek(find), ")"))
        bb_fail(find->call, "invalid expression; empty parentheses are not allowed.");
    bb_find_node *group = parse_level(find, COMMA);
    if (at_end(find))
        bb_fail(find->call, "invalid expression; I was expecting to find a ')' somewhere but did not see one.");
    find->next++;
    return group;
}

static bb_find_node *parse_operand(bb_find *find)
{
    bb_call *call = find->call;
    bb_stack_check(call->run);
    bb_tick(call->run, 8);
    bb_str word = peek(find);
    if (at_end(find))
        bb_fail(call, "expected an expression after '%.*s'", BB_FMT(call->args[find->next - 1]));
    if (bb_str_is(word, ")"))
        bb_fail(call, "expected an expression between '%.*s' and ')'", BB_FMT(call->args[find->next - 1]));
    if (precedence_of(word) != OPERAND)
        bb_fail(call, "invalid expression; you have used a binary operator '%.*s' with nothing before it.",
                BB_FMT(word));
    find->next++;
    if (bb_str_is(word, "!") || bb_str_is(word, "-not"))
        return new_operator(find, evaluate_not, OPERAND, parse_operand(find));
    return bb_str_is(word, "(") ? parse_group(find) : parse_primary(find, word);
}

/* Takes the operator of `level` if it comes next. Two operands side by side are joined by -a. */
static bool continues(bb_find *find, precedence level)
{
    if (at_end(find) || bb_str_is(peek(find), ")"))
        return false;
    precedence next = precedence_of(peek(find));
    find->next += next == level;
    return next == level || (level == AND && next == OPERAND);
}

static bb_find_node *parse_level(bb_find *find, precedence level)
{
    if (level == OPERAND)
        return parse_operand(find);
    bb_find_node *first = parse_level(find, level + 1), *last = first;
    while (continues(find, level))
        last = last->next = parse_level(find, level + 1);
    return first == last ? first : new_operator(find, evaluate_all, level, first);
}

bb_find_node *bb_find_parse(bb_find *find)
{
    bb_find_node *expression = at_end(find) ? NULL : parse_level(find, COMMA);
    if (!at_end(find))
        bb_fail(find->call, "you have too many ')'");
    if (find->has_action)
        return expression;
    bb_find_node *print = parse_primary(find, BB_STR("-print"));
    if (!expression)
        return print;
    expression->next = print;
    return new_operator(find, evaluate_all, AND, expression);
}
