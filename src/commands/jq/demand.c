/* Works out which parts of its input a program can read, so that the rest need not be built. A container that is
 * trimmed in this way must never reach an output or an error message, so whatever is not understood demands it all. */
#include "commands/jq/builtins.h"

enum { MAX_STEPS = 2000 };

typedef struct {
    jq_vm *vm;
    size_t steps;
} analysis;

static const jq_demand everything = {.whole = true};
static const jq_demand type_alone = {0};

/* Sharing can make a small program a vast tree. Past the allowance, everything is demanded. */
static bool may_refine(analysis *a, jq_demand *demand)
{
    bb_stack_check(a->vm->run);
    demand->whole |= ++a->steps > MAX_STEPS;
    return !demand->whole;
}

static jq_demand *new_demand(analysis *a)
{
    return BB_NEW(a->vm->heap, jq_demand);
}

static jq_demand *demand_on_each(analysis *a, jq_demand *demand)
{
    if (!demand->each)
        demand->each = new_demand(a);
    return demand->each;
}

static jq_demand *demand_on_member(analysis *a, jq_demand *demand, jq_value key)
{
    jq_demand **link = &demand->members;
    while (*link && !jq_equal(a->vm, (*link)->key, key))
        link = &(*link)->next;
    if (!*link) {
        *link = new_demand(a);
        (*link)->key = key;
    }
    return *link;
}

static void merge(analysis *a, const jq_demand *from, jq_demand *into)
{
    into->whole |= from->whole;
    into->whole_if_object |= from->whole_if_object;
    if (!may_refine(a, into))
        return;
    if (from->each)
        merge(a, from->each, demand_on_each(a, into));
    for (const jq_demand *member = from->members; member; member = member->next)
        merge(a, member, demand_on_member(a, into, member->key));
}

/* What is read of the elements, when the value is an array. */
static const jq_demand *demand_on_elements(const jq_demand *demand)
{
    return demand->whole ? demand : demand->each ? demand->each : &type_alone;
}

static void analyze(analysis *a, const jq_node *node, const jq_demand *output, jq_demand *input);

static void analyze_operands(analysis *a, const jq_node *node, size_t first, jq_demand *input)
{
    for (size_t i = first; i < node->operand_count; i++)
        analyze(a, node->parts[i], &everything, input);
}

static void analyze_field(analysis *a, jq_value key, const jq_demand *output, jq_demand *input)
{
    if (key.kind == JQ_STRING)
        merge(a, output, demand_on_member(a, input, key));
    else if (jq_is_number(key))
        merge(a, output, demand_on_each(a, input));
    else if (key.kind == JQ_OBJECT)
        merge(a, demand_on_elements(output), demand_on_each(a, input));
    else
        input->whole = true;
}

static bool is_named(const jq_builtin *builtin, const char *name)
{
    return builtin->name && strcmp(builtin->name, name) == 0;
}

/* The builtins that only rearrange the elements of an array by a key. On an object they fail and show it. */
static bool analyze_rearrangement(analysis *a, const jq_node *node, const jq_demand *output, jq_demand *input)
{
    const jq_builtin *builtin = node->builtin;
    const jq_demand *element;
    if (is_named(builtin, "min_by") || is_named(builtin, "max_by"))
        element = output;
    else if (is_named(builtin, "sort_by") || is_named(builtin, "unique_by"))
        element = demand_on_elements(output);
    else if (is_named(builtin, "group_by"))
        element = demand_on_elements(demand_on_elements(output));
    else
        return false;
    input->whole_if_object = true;
    merge(a, element, demand_on_each(a, input));
    analyze(a, node->parts[1], &everything, input->each);
    return true;
}

static void analyze_builtin(analysis *a, const jq_node *node, const jq_demand *output, jq_demand *input)
{
    const jq_builtin *builtin = node->builtin;
    jq_node *const *filters = node->parts + node->operand_count;
    if (builtin == &jq_syntax_array) {
        analyze(a, filters[0], demand_on_elements(output), input);
    } else if (builtin == &jq_syntax_alternative) {
        analyze(a, filters[0], output, input);
        analyze(a, filters[1], output, input);
    } else if (builtin == &jq_syntax_try || is_named(builtin, "first") || is_named(builtin, "limit")) {
        analyze(a, filters[0], output, input);
        analyze_operands(a, node, 1, input);
    } else if (builtin == &jq_syntax_reduce || builtin == &jq_syntax_foreach) {
        analyze(a, filters[0], &everything, input);
        analyze_operands(a, node, 1, input);
    } else if (is_named(builtin, "length") || is_named(builtin, "keys") || is_named(builtin, "keys_unsorted")) {
        demand_on_each(a, input);
    } else if (!is_named(builtin, "type") && !analyze_rearrangement(a, node, output, input)) {
        analyze_operands(a, node, 0, input);
    }
}

/* Adds to `*input` what the node reads of it, given what is read of its outputs. */
static void analyze(analysis *a, const jq_node *node, const jq_demand *output, jq_demand *input)
{
    if (!may_refine(a, input))
        return;
    switch (node->kind) {
    case JQ_IDENTITY:
        merge(a, output, input);
        break;
    case JQ_FIELD:
        analyze_field(a, node->constant, output, input);
        break;
    case JQ_ITERATE:
        merge(a, output, demand_on_each(a, input));
        break;
    case JQ_PIPE: {
        jq_demand *between = new_demand(a);
        analyze(a, node->parts[1], output, between);
        analyze(a, node->parts[0], between, input);
        break;
    }
    case JQ_COMMA:
    case JQ_IF:
    case JQ_BIND:
        for (size_t i = 0; i < node->part_count; i++)
            analyze(a, node->parts[i],
                    i >= node->operand_count ? output
                    : node->kind == JQ_IF    ? &type_alone
                                             : &everything,
                    input);
        break;
    case JQ_APPLY:
        analyze_builtin(a, node, output, input);
        break;
    case JQ_CALL_PARAMETER:
        input->whole = true;
        break;
    default:
        analyze_operands(a, node, 0, input);
    }
}

const jq_demand *jq_demand_of(jq_vm *vm, const jq_node *program)
{
    analysis a = {vm, 0};
    jq_demand *input = new_demand(&a);
    analyze(&a, program, &everything, input);
    return input;
}
