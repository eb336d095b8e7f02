/* Resolves variables and calls while the program is read. */
#include "commands/jq/parser.h"

const jq_name *jq_declare(jq_reader *r, jq_name name)
{
    name.outer = r->names;
    name.depth = r->names->depth + (!name.function && !jq_is_value(name.constant));
    jq_name *declared = bb_alloc(r->vm->heap, sizeof name);
    *declared = name;
    return r->names = declared;
}

/* A parameter is a function, and with a $ also a variable. */
static bool answers_to(const jq_name *name, jq_name_kind kind, size_t arity)
{
    if (name->parameter && kind == JQ_NAME_VARIABLE)
        return name->parameter->is_value;
    return name->kind == kind && arity == (name->function ? name->function->arity : 0);
}

const jq_name *jq_find_name(jq_reader *r, jq_name_kind kind, bb_str text, size_t arity)
{
    for (const jq_name *name = r->names; name; name = name->outer) {
        bb_tick(r->vm->run, 1);
        if (bb_str_eq(name->text, text) && answers_to(name, kind, arity))
            return name;
    }
    return NULL;
}

jq_node *jq_node_variable(jq_reader *r, const jq_name *name)
{
    if (jq_is_value(name->constant))
        return jq_node_constant(r, jq_retain(name->constant));
    jq_node *node = jq_node_new(r, JQ_VARIABLE, 0, NULL, 0);
    node->hops = r->names->depth - name->depth;
    return node;
}

jq_node *jq_resolve_variable(jq_reader *r, const jq_token *token)
{
    bb_str text = bb_str_drop(token->text, 1);
    const jq_name *name = jq_find_name(r, JQ_NAME_VARIABLE, text, 0);
    if (name)
        return jq_node_variable(r, name);
    if (bb_str_is(text, "ENV"))
        return jq_node_constant(r, jq_environment(r->vm));
    jq_value key = jq_key(r->vm, text);
    const jq_member *global = jq_object_find(r->vm, r->compiler->globals, key);
    jq_release(r->vm, key);
    if (!global)
        jq_complain(r, token, "%.*s is not defined", BB_FMT(token->text));
    return jq_node_constant(r, global ? jq_retain(global->value) : JQ_VALUE(JQ_NULL));
}

static jq_node *call_declared(jq_reader *r, const jq_name *name, jq_node *const *arguments)
{
    jq_function *function = name->function;
    size_t hops = r->names->depth - name->depth;
    jq_node *node;
    if (name->parameter) {
        name->parameter->is_called = true;
        node = jq_node_new(r, JQ_CALL_PARAMETER, 0, NULL, 0);
        node->parameter = name->parameter;
    } else if (!function->arity && !hops && function->body) {
        return function->body;
    } else {
        jq_nodes parts = {0};
        BB_VEC_PUSH(r->vm->heap, &parts, jq_node_identity(r));
        for (size_t i = 0; i < function->arity; i++)
            if (function->parameters[i].is_value)
                BB_VEC_PUSH(r->vm->heap, &parts, arguments[i]);
        for (size_t i = 0; i < function->arity; i++)
            BB_VEC_PUSH(r->vm->heap, &parts, arguments[i]);
        node = jq_node_new(r, JQ_CALL, parts.count - function->arity, parts.items, parts.count);
        node->function = function;
        node->forward = true;
        bb_free(r->vm->heap, parts.items);
    }
    node->hops = hops;
    return node;
}

/* A definition is compiled at each use, with its parameters as functions whose bodies are the arguments. So it costs
 * no call at run time, and is single wherever its arguments allow. */
static jq_node *expand_definition(jq_reader *caller, const char *definition, jq_node *const *arguments, size_t arity)
{
    jq_name outermost = {.depth = caller->names->depth};
    jq_reader r = jq_reader_new(caller->compiler, bb_str_of(definition), &outermost);
    for (size_t i = 0; i < arity; i++) {
        jq_function *function = BB_NEW(r.vm->heap, jq_function);
        function->body = arguments[i];
        jq_declare(&r, (jq_name){.kind = JQ_NAME_FUNCTION, .text = {&"fghi"[i], 1}, .function = function});
    }
    jq_node *node = jq_parse_query(&r);
    bb_free(r.vm->heap, (void *)r.first);
    return node;
}

static jq_node *call_builtin(jq_reader *r, const jq_builtin *builtin, jq_node *const *arguments, size_t arity)
{
    enum { MAX_ARITY = 4 };
    assert(arity <= MAX_ARITY);
    if (builtin->definition)
        return expand_definition(r, builtin->definition, arguments, arity);
    jq_node *parts[1 + MAX_ARITY] = {jq_node_identity(r)};
    size_t operand_count = 1;
    for (size_t i = 0; i < arity; i++)
        if (builtin->parameters[i] != 'f')
            parts[operand_count++] = arguments[i];
    for (size_t i = 0, count = operand_count; i < arity; i++)
        if (builtin->parameters[i] == 'f')
            parts[count++] = arguments[i];
    jq_node *node = jq_node_apply(r, builtin, operand_count, parts, 1 + arity);
    node->forward = strchr(builtin->parameters, 'V') != NULL;
    return node;
}

jq_node *jq_resolve_call(jq_reader *r, bb_str name, jq_node *const *arguments, size_t arity)
{
    const jq_name *declared = jq_find_name(r, JQ_NAME_FUNCTION, name, arity);
    if (declared)
        return call_declared(r, declared, arguments);
    const jq_builtin *builtin = jq_builtin_find(name, arity);
    if (!builtin)
        return NULL;
    return bb_str_is(name, "empty") ? jq_node_constant(r, JQ_VALUE(JQ_NOTHING))
                                    : call_builtin(r, builtin, arguments, arity);
}
