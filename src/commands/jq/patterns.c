/* Destructuring. A pattern becomes a row of plain bindings, with hidden variables for its inner arrays and objects. */
#include "commands/jq/parser.h"

static void parse_element(jq_reader *r, jq_nodes *steps, jq_node *source);

static const jq_name *declare_variable(jq_reader *r, bb_str text)
{
    return jq_declare(r, (jq_name){.kind = JQ_NAME_VARIABLE, .text = text});
}

/* A key sees the value that is being taken apart as its input. */
static jq_node *part_of(jq_reader *r, const jq_name *whole, jq_node *key)
{
    return jq_node_pipe(r, jq_node_variable(r, whole), jq_node_index(r, jq_node_identity(r), key, false));
}

static void parse_member(jq_reader *r, jq_nodes *steps, const jq_name *whole)
{
    const jq_token *token = r->next;
    jq_node *key = jq_parse_computed_key(r);
    if (!key && token->kind == JQ_TOKEN_VARIABLE) {
        bb_str text = bb_str_drop(r->next++->text, 1);
        BB_VEC_PUSH(r->vm->heap, steps, part_of(r, whole, jq_node_string(r, text)));
        const jq_name *variable = declare_variable(r, text);
        if (jq_accept(r, ":"))
            parse_element(r, steps, jq_node_variable(r, variable));
        return;
    }
    if (!key && token->kind != JQ_TOKEN_NAME && token->kind != JQ_TOKEN_KEYWORD)
        jq_syntax_error(r, NULL);
    if (!key)
        key = jq_node_string(r, r->next++->text);
    jq_expect(r, ":", "':'");
    parse_element(r, steps, part_of(r, whole, key));
}

/* `source` is the step that gives this part its value; NULL for the whole, which its construct binds. */
static void parse_element(jq_reader *r, jq_nodes *steps, jq_node *source)
{
    bb_stack_check(r->vm->run);
    if (source)
        BB_VEC_PUSH(r->vm->heap, steps, source);
    if (r->next->kind == JQ_TOKEN_VARIABLE) {
        declare_variable(r, bb_str_drop(r->next++->text, 1));
        return;
    }
    const jq_name *whole = declare_variable(r, BB_STR(""));
    if (jq_accept(r, "[")) {
        size_t index = 0;
        do
            parse_element(r, steps, part_of(r, whole, jq_node_constant(r, jq_number((double)index++))));
        while (jq_accept(r, ","));
        jq_expect(r, "]", "',' or ']'");
        return;
    }
    jq_expect(r, "{", "BINDING or '[' or '{'");
    do
        parse_member(r, steps, whole);
    while (jq_accept(r, ","));
    jq_expect(r, "}", "',' or '}'");
}

static jq_node *bind_steps(jq_reader *r, const jq_nodes *steps, jq_node *body)
{
    for (size_t i = steps->count; i > 0; i--)
        body = jq_node_new(r, JQ_BIND, 1, JQ_PARTS(steps->items[i - 1], body));
    return body;
}

/* Gives an object of the variables that were declared after `outer`, and notes their names in `*all`. */
static jq_node *bundle_variables(jq_reader *r, const jq_name *outer, jq_value *all)
{
    jq_nodes pairs = {0};
    for (const jq_name *name = r->names; name != outer; name = name->outer) {
        if (!name->text.len)
            continue;
        jq_node *key = jq_node_string(r, name->text);
        jq_object_slot(r->vm, all, key->constant);
        BB_VEC_PUSH(r->vm->heap, &pairs, key);
        BB_VEC_PUSH(r->vm->heap, &pairs, jq_node_variable(r, name));
    }
    return jq_node_object(r, pairs.items, pairs.count / 2);
}

jq_pattern jq_parse_pattern(jq_reader *r)
{
    const jq_name *outer = r->names;
    jq_pattern pattern = {0};
    parse_element(r, &pattern.steps, NULL);
    if (!jq_sees(r, "?//"))
        return pattern;

    jq_value variables = jq_object_new(r->vm, 0); /* is kept, since the names lie in it */
    for (bool more = true; more;) {
        jq_node *bundle = bundle_variables(r, outer, &variables);
        BB_VEC_PUSH(r->vm->heap, &pattern.alternatives, bind_steps(r, &pattern.steps, bundle));
        pattern.steps.count = 0;
        r->names = outer;
        if ((more = jq_accept(r, "?//")))
            parse_element(r, &pattern.steps, NULL);
    }
    declare_variable(r, BB_STR(""));
    const jq_name *bundle = declare_variable(r, BB_STR(""));
    for (size_t i = 0; i < jq_count(variables); i++) {
        bb_str name = jq_text(jq_key_at(variables, i));
        BB_VEC_PUSH(r->vm->heap, &pattern.steps, part_of(r, bundle, jq_node_string(r, name)));
        declare_variable(r, name);
    }
    return pattern;
}

jq_node *jq_apply_pattern(jq_reader *r, const jq_pattern *pattern, jq_node *body)
{
    body = bind_steps(r, &pattern->steps, body);
    jq_node *rest = NULL;
    for (size_t i = pattern->alternatives.count; i > 0; i--) {
        jq_node *attempt = jq_node_new(r, JQ_BIND, 1, JQ_PARTS(pattern->alternatives.items[i - 1], body));
        rest = rest ? jq_node_apply(r, &jq_syntax_retry, 1, JQ_PARTS(jq_node_identity(r), attempt, rest)) : attempt;
    }
    return rest ? rest : body;
}
