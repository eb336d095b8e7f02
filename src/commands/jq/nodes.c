/* Building nodes, and working out which of them give at most one output. */
#include "commands/jq/parser.h"

jq_node *jq_node_new(jq_reader *r, jq_node_kind kind, size_t operand_count, jq_node *const *parts, size_t count)
{
    bb_tick(r->vm->run, 1);
    jq_node *node = bb_alloc(r->vm->heap, sizeof *node + count * sizeof(jq_node *));
    *node = (jq_node){.kind = kind, .single = true, .operand_count = operand_count, .part_count = count};
    for (size_t i = 0; i < count; i++)
        node->parts[i] = parts[i];
    BB_VEC_PUSH(r->vm->heap, &r->compiler->nodes, node);
    return node;
}

jq_node *jq_node_identity(jq_reader *r)
{
    return jq_node_new(r, JQ_IDENTITY, 0, NULL, 0);
}

jq_node *jq_node_constant(jq_reader *r, jq_value value)
{
    jq_node *node = jq_node_new(r, JQ_CONSTANT, 0, NULL, 0);
    node->constant = value;
    return node;
}

jq_node *jq_node_string(jq_reader *r, bb_str text)
{
    return jq_node_constant(r, jq_key(r->vm, text));
}

jq_node *jq_node_pipe(jq_reader *r, jq_node *left, jq_node *right)
{
    if (left->kind == JQ_IDENTITY || right->kind == JQ_IDENTITY)
        return left->kind == JQ_IDENTITY ? right : left;
    return jq_node_new(r, JQ_PIPE, 1, JQ_PARTS(left, right));
}

static bool is_constant(const jq_node *node)
{
    return node->kind == JQ_CONSTANT && jq_is_value(node->constant);
}

jq_node *jq_node_index(jq_reader *r, jq_node *target, jq_node *key, bool optional)
{
    jq_node *node =
        is_constant(key) ? jq_node_new(r, JQ_FIELD, 0, NULL, 0) : jq_node_new(r, JQ_INDEX, 2, JQ_PARTS(target, key));
    node->optional = optional;
    if (node->kind == JQ_INDEX)
        return node;
    node->constant = jq_retain(key->constant);
    return jq_node_pipe(r, target, node);
}

jq_node *jq_node_apply(jq_reader *r, const jq_builtin *builtin, size_t operand_count, jq_node *const *parts,
                       size_t count)
{
    jq_node *node = jq_node_new(r, JQ_APPLY, operand_count, parts, count);
    node->builtin = builtin;
    return node;
}

jq_node *jq_node_array(jq_reader *r, jq_node *elements)
{
    jq_value array = jq_array_new(r->vm, 0);
    const jq_node *rest = elements;
    for (; rest->kind == JQ_COMMA && is_constant(rest->parts[0]); rest = rest->parts[1])
        jq_array_push(r->vm, &array, jq_retain(rest->parts[0]->constant));
    if (is_constant(rest))
        jq_array_push(r->vm, &array, jq_retain(rest->constant));
    if (rest->kind == JQ_CONSTANT)
        return jq_node_constant(r, array);
    jq_release(r->vm, array);
    return jq_node_apply(r, &jq_syntax_array, 1, JQ_PARTS(jq_node_identity(r), elements));
}

static jq_node *fold(jq_reader *r, jq_node *node)
{
    for (size_t i = 0; i < node->part_count; i++)
        if (!is_constant(node->parts[i]))
            return node;
    jq_value value = jq_eval(r->vm, node, JQ_VALUE(JQ_NULL), NULL);
    jq_release(r->vm, jq_catch(r->vm));
    return jq_is_value(value) ? jq_node_constant(r, value) : node;
}

jq_node *jq_node_object(jq_reader *r, jq_node *const *pairs, size_t pair_count)
{
    jq_node *node = jq_node_apply(r, &jq_syntax_object, 2 * pair_count, pairs, 2 * pair_count);
    node->forward = true;
    return fold(r, node);
}

jq_node *jq_node_negate(jq_reader *r, jq_node *operand)
{
    return fold(r, jq_node_apply(r, &jq_syntax_negate, 1, JQ_PARTS(operand)));
}

static bool all_single(const jq_node *node, size_t from, size_t to)
{
    while (from < to && node->parts[from]->single)
        from++;
    return from == to;
}

/* The last operand is the flags, or a pattern that might be an array with the flags in it. */
static bool may_be_global(const jq_node *node)
{
    const jq_node *last = node->parts[node->operand_count - 1];
    if (!is_constant(last) || last->constant.kind != JQ_STRING)
        return true;
    return node->operand_count > 2 && bb_str_has(jq_text(last->constant), 'g');
}

static bool builtin_is_single(const jq_node *node)
{
    switch (node->builtin->singleness) {
    case JQ_SINGLE_AS_FILTERS:
        return all_single(node, node->operand_count, node->part_count);
    case JQ_SINGLE_UNLESS_GLOBAL:
        return !may_be_global(node);
    case JQ_SINGLE_ALWAYS:
        return true;
    default:
        return node->builtin->compute != NULL;
    }
}

static bool is_single(const jq_node *node)
{
    switch (node->kind) {
    case JQ_ITERATE:
    case JQ_COMMA:
        return false;
    case JQ_APPLY:
        return node->direct && builtin_is_single(node);
    case JQ_CALL:
        return node->direct && node->function->body->single;
    case JQ_CALL_PARAMETER:
        return node->parameter->single;
    default:
        return all_single(node, 0, node->part_count);
    }
}

/* Returns whether the flag changed. */
static bool restrict_flag(bool *flag, bool allowed)
{
    bool changes = *flag && !allowed;
    *flag &= allowed;
    return changes;
}

/* Everything starts out single, which lets recursive functions stay so, and loses that until nothing changes. */
void jq_analyze(jq_compiler *compiler)
{
    for (bool changed = true; changed;) {
        changed = false;
        bb_tick(compiler->vm->run, compiler->nodes.count);
        for (size_t i = 0; i < compiler->nodes.count; i++) {
            jq_node *node = compiler->nodes.items[i];
            node->direct = all_single(node, 0, node->operand_count);
            changed |= restrict_flag(&node->single, is_single(node));
            for (size_t j = 0; node->kind == JQ_CALL && j < node->function->arity; j++)
                changed |=
                    restrict_flag(&node->function->parameters[j].single, node->parts[node->operand_count + j]->single);
        }
    }
}
