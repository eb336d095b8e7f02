/* The inner level of the grammar: literals, strings, constructors, calls, keyword constructs and their suffixes. */
#include "commands/jq/parser.h"

static jq_node *parse_query_before(jq_reader *r, const char *closer, const char *expected)
{
    jq_node *query = jq_parse_query(r);
    jq_expect(r, closer, expected);
    return query;
}

static jq_node *parse_in_parentheses(jq_reader *r)
{
    return parse_query_before(r, ")", "'|' or ',' or ')'");
}

/* Strings */

static jq_node *format_node(jq_reader *r, const jq_token *format)
{
    const jq_builtin *builtin = jq_builtin_find(BB_STR("format"), 1);
    jq_node *name = jq_node_string(r, bb_str_drop(format->text, 1));
    const jq_builtin *known = jq_format_find(jq_text(name->constant));
    return known ? jq_node_apply(r, known, 1, JQ_PARTS(jq_node_identity(r)))
                 : jq_node_apply(r, builtin, 2, JQ_PARTS(jq_node_identity(r), name));
}

static void add_escapes(jq_reader *r, bb_buf *text, const jq_token *token)
{
    const char *problem;
    jq_value decoded = jq_unescape(r->vm, token->text, &problem);
    if (problem)
        jq_complain(r, token, "%s at line 1, column %zu (while parsing '\"%.*s\"')", problem, token->text.len + 2,
                    BB_FMT(token->text));
    else
        bb_buf_add(text, jq_text(decoded));
    jq_release(r->vm, decoded);
}

/* The text up to the next interpolation or the end. */
static jq_node *parse_string_text(jq_reader *r)
{
    bb_buf text = bb_buf_new(r->vm->heap);
    while (r->next->kind == JQ_TOKEN_STRING_TEXT || r->next->kind == JQ_TOKEN_STRING_ESCAPES) {
        const jq_token *token = r->next++;
        if (token->kind == JQ_TOKEN_STRING_TEXT)
            bb_buf_add(&text, token->text);
        else
            add_escapes(r, &text, token);
    }
    jq_value string = jq_string_from_buf(r->vm, &text);
    jq_node *node = jq_node_string(r, jq_text(string));
    jq_release(r->vm, string);
    return node;
}

static bool sees_string(const jq_reader *r)
{
    return r->next[r->next->kind == JQ_TOKEN_FORMAT].kind == JQ_TOKEN_STRING_START;
}

static jq_node *parse_string(jq_reader *r)
{
    const jq_token *format = r->next->kind == JQ_TOKEN_FORMAT ? r->next++ : NULL;
    r->next++;
    jq_nodes pieces = {0};
    jq_node *text = parse_string_text(r);
    while (r->next->kind == JQ_TOKEN_INSERT_START) {
        if (text->constant.string->length)
            BB_VEC_PUSH(r->vm->heap, &pieces, text);
        r->next++;
        jq_node *inserted = jq_parse_query(r);
        jq_expect_kind(r, JQ_TOKEN_INSERT_END, "QQSTRING_INTERP_END or '|' or ','");
        BB_VEC_PUSH(r->vm->heap, &pieces, format ? jq_node_pipe(r, inserted, format_node(r, format)) : inserted);
        text = parse_string_text(r);
    }
    jq_expect_kind(r, JQ_TOKEN_STRING_END, "QQSTRING_TEXT or QQSTRING_INTERP_START or QQSTRING_END");
    if (!pieces.count)
        return text;
    if (text->constant.string->length)
        BB_VEC_PUSH(r->vm->heap, &pieces, text);
    return jq_node_apply(r, &jq_syntax_interpolate, pieces.count, pieces.items, pieces.count);
}

/* Objects */

static jq_node *location(jq_reader *r, const jq_token *token)
{
    bb_str before = bb_str_between(r->source.ptr, token->text.ptr);
    bb_tick_bytes(r->vm->run, before.len);
    jq_value object = jq_object_new(r->vm, 2);
    jq_object_put(r->vm, &object, "file", jq_string_from_bytes(r->vm, r->file));
    jq_object_put(r->vm, &object, "line", jq_number((double)bb_scan_count(before, '\n') + 1));
    return jq_node_constant(r, object);
}

jq_node *jq_parse_computed_key(jq_reader *r)
{
    if (sees_string(r))
        return parse_string(r);
    if (!jq_accept(r, "("))
        return NULL;
    const jq_token *start = r->next;
    jq_node *key = jq_parse_query(r);
    if (key->kind == JQ_CONSTANT && jq_is_value(key->constant) && key->constant.kind != JQ_STRING) {
        jq_fail_as_key(r->vm, key->constant);
        jq_value message = jq_catch(r->vm);
        jq_complain(r, start, "%.*s", BB_FMT(jq_text(message)));
    }
    jq_expect(r, ")", "'|' or ',' or ')'");
    return key;
}

static jq_node *parse_member_value(jq_reader *r)
{
    bb_stack_check(r->vm->run);
    jq_node *left = jq_parse_expression(r);
    return jq_accept(r, "|") ? jq_node_pipe(r, left, parse_member_value(r)) : left;
}

static void parse_member(jq_reader *r, jq_nodes *pairs)
{
    const jq_token *token = r->next;
    bool needs_value = jq_sees(r, "(");
    jq_node *key = jq_parse_computed_key(r), *value = NULL;
    if (!key && (token->kind == JQ_TOKEN_VARIABLE || token->kind == JQ_TOKEN_LOCATION)) {
        value = token->kind == JQ_TOKEN_LOCATION ? location(r, r->next++) : jq_resolve_variable(r, r->next++);
        key = jq_sees(r, ":") ? value : jq_node_string(r, bb_str_drop(token->text, 1));
    } else if (!key && (token->kind == JQ_TOKEN_NAME || token->kind == JQ_TOKEN_KEYWORD)) {
        key = jq_node_string(r, r->next++->text);
    } else if (!key) {
        jq_syntax_error(r, NULL);
    }
    if (jq_accept(r, ":"))
        value = parse_member_value(r);
    else if (needs_value)
        jq_syntax_error(r, "':'");
    else if (!value)
        value = jq_node_index(r, jq_node_identity(r), key, false);
    BB_VEC_PUSH(r->vm->heap, pairs, key);
    BB_VEC_PUSH(r->vm->heap, pairs, value);
}

static jq_node *parse_object(jq_reader *r)
{
    jq_nodes pairs = {0};
    while (!jq_accept(r, "}")) {
        r->advice = (struct jq_advice){NULL, r->next};
        parse_member(r, &pairs);
        if (!jq_sees(r, "}"))
            jq_expect(r, ",", "'}'");
    }
    return jq_node_object(r, pairs.items, pairs.count / 2);
}

/* Keyword constructs. Each starts after its keyword. */

static jq_node *parse_if(jq_reader *r, const jq_token *keyword)
{
    jq_node *condition = parse_query_before(r, "then", "then or '|' or ','");
    r->advice = (struct jq_advice){"Possibly unterminated 'if' statement", keyword};
    jq_node *consequence = jq_parse_query(r), *alternative;
    if (jq_accept(r, "elif")) {
        alternative = parse_if(r, keyword);
    } else if (jq_accept(r, "else")) {
        alternative = parse_query_before(r, "end", "end or '|' or ','");
    } else {
        jq_expect(r, "end", NULL);
        alternative = jq_node_identity(r);
    }
    return jq_node_new(r, JQ_IF, 1, JQ_PARTS(condition, consequence, alternative));
}

static jq_node *try_node(jq_reader *r, jq_node *body, jq_node *handler)
{
    if (!handler)
        handler = jq_node_constant(r, JQ_VALUE(JQ_NOTHING));
    return jq_node_apply(r, &jq_syntax_try, 1, JQ_PARTS(jq_node_identity(r), body, handler));
}

static jq_node *parse_try(jq_reader *r, const jq_token *keyword)
{
    jq_node *body = jq_parse_term(r);
    if (!jq_accept(r, "catch"))
        return try_node(r, body, NULL);
    r->advice = (struct jq_advice){"Possibly unterminated 'try' statement", keyword};
    return try_node(r, body, jq_parse_term(r));
}

static jq_node *parse_fold(jq_reader *r, const jq_builtin *construct)
{
    const jq_name *outer = r->names;
    jq_node *source = jq_parse_expression(r);
    jq_expect(r, "as", NULL);
    jq_pattern pattern = jq_parse_pattern(r);
    const jq_name *inner = r->names;
    r->names = outer;
    jq_expect(r, "(", "'('");
    jq_node *start = parse_query_before(r, ";", "'|' or ',' or ';'");
    r->names = inner;
    jq_node *update = jq_apply_pattern(r, &pattern, jq_parse_query(r)), *extract = jq_node_identity(r);
    if (construct == &jq_syntax_foreach && jq_accept(r, ";"))
        extract = jq_apply_pattern(r, &pattern, parse_in_parentheses(r));
    else
        jq_expect(r, ")", construct == &jq_syntax_foreach ? "'|' or ',' or ';' or ')'" : "'|' or ',' or ')'");
    r->names = outer;
    return jq_node_apply(r, construct, 2, JQ_PARTS(jq_node_identity(r), start, source, update, extract));
}

static jq_node *parse_break(jq_reader *r, const jq_token *keyword)
{
    r->advice = (struct jq_advice){"break requires a label to break to", keyword};
    bb_str text = bb_str_drop(jq_expect_kind(r, JQ_TOKEN_VARIABLE, "BINDING")->text, 1);
    const jq_name *label = jq_find_name(r, JQ_NAME_LABEL, text, 0);
    if (label)
        return jq_node_apply(r, &jq_syntax_break, 1, JQ_PARTS(jq_node_variable(r, label)));
    jq_complain(r, keyword, "$*label-%.*s is not defined", BB_FMT(text));
    return jq_node_identity(r);
}

static jq_node *parse_call(jq_reader *r)
{
    const jq_token *name = r->next++;
    jq_nodes arguments = {0};
    if (jq_accept(r, "(")) {
        do
            BB_VEC_PUSH(r->vm->heap, &arguments, jq_parse_query(r));
        while (jq_accept(r, ";"));
        jq_expect(r, ")", "';' or ')'");
    } else if (bb_str_is(name->text, "null")) {
        return jq_node_constant(r, JQ_VALUE(JQ_NULL));
    } else if (bb_str_is(name->text, "true") || bb_str_is(name->text, "false")) {
        return jq_node_constant(r, jq_boolean(name->text.ptr[0] == 't'));
    }
    jq_node *node = jq_resolve_call(r, name->text, arguments.items, arguments.count);
    bb_free(r->vm->heap, arguments.items);
    if (node)
        return node;
    jq_reader after_name = *r;
    after_name.next = name + 1;
    jq_complain(&after_name, name, "%.*s/%zu is not defined", BB_FMT(name->text), arguments.count);
    return jq_node_identity(r);
}

/* Terms */

static bool sees_suffix(const jq_reader *r)
{
    return r->next->kind == JQ_TOKEN_FIELD || jq_sees(r, ".") || jq_sees(r, "[");
}

/* A dot by itself, unless it starts a suffix. */
static jq_node *parse_dot(jq_reader *r)
{
    const jq_token *dot = r->next++;
    jq_token_kind next = r->next->kind;
    if (sees_string(r)) {
        r->next = dot;
    } else if (next == JQ_TOKEN_NAME || next == JQ_TOKEN_NUMBER || next == JQ_TOKEN_VARIABLE ||
               next == JQ_TOKEN_INVALID) {
        r->advice = (struct jq_advice){"try .[\"field\"] instead of .field for unusually named fields", dot};
        jq_syntax_error(r, NULL);
    }
    return jq_node_identity(r);
}

static jq_node *parse_construct(jq_reader *r)
{
    const jq_token *token = r->next;
    if (jq_sees(r, "."))
        return parse_dot(r);
    if (jq_accept(r, "("))
        return parse_in_parentheses(r);
    if (jq_accept(r, "["))
        return jq_node_array(r, jq_accept(r, "]") ? jq_node_constant(r, JQ_VALUE(JQ_NOTHING))
                                                  : parse_query_before(r, "]", "'|' or ',' or ']'"));
    if (jq_accept(r, "{"))
        return parse_object(r);
    if (jq_accept(r, "-"))
        return jq_node_negate(r, jq_parse_term(r));
    if (jq_accept(r, ".."))
        return jq_resolve_call(r, BB_STR("recurse"), NULL, 0);
    if (jq_accept(r, "if"))
        return parse_if(r, token);
    if (jq_accept(r, "try"))
        return parse_try(r, token);
    if (jq_accept(r, "reduce"))
        return parse_fold(r, &jq_syntax_reduce);
    if (jq_accept(r, "foreach"))
        return parse_fold(r, &jq_syntax_foreach);
    if (jq_accept(r, "break"))
        return parse_break(r, token);
    jq_syntax_error(r, token == r->first ? "end of file" : NULL);
}

static jq_node *parse_primary(jq_reader *r)
{
    if (sees_string(r))
        return parse_string(r);
    switch (r->next->kind) {
    case JQ_TOKEN_FIELD:
        return jq_node_identity(r);
    case JQ_TOKEN_NAME:
        return parse_call(r);
    case JQ_TOKEN_NUMBER:
        return jq_node_constant(r, jq_number_parse(r->vm, r->next++->text));
    case JQ_TOKEN_VARIABLE:
        return jq_resolve_variable(r, r->next++);
    case JQ_TOKEN_LOCATION:
        return location(r, r->next++);
    case JQ_TOKEN_FORMAT:
        return format_node(r, r->next++);
    default:
        return parse_construct(r);
    }
}

/* What stands in brackets: a key, or a slice as an object. */
static jq_node *parse_subscript(jq_reader *r)
{
    jq_node *start = jq_sees(r, ":") ? NULL : jq_parse_query(r);
    if (start && jq_accept(r, "]"))
        return start;
    jq_expect(r, ":", "'|' or ',' or ':' or ']'");
    jq_node *null = jq_node_constant(r, JQ_VALUE(JQ_NULL));
    jq_node *end = start && jq_accept(r, "]") ? null : parse_query_before(r, "]", "'|' or ',' or ']'");
    jq_node *pairs[] = {jq_node_string(r, BB_STR("start")), start ? start : null, jq_node_string(r, BB_STR("end")),
                        end};
    return jq_node_object(r, pairs, 2);
}

static jq_node *parse_suffix(jq_reader *r, jq_node *target)
{
    jq_node *key;
    if (r->next->kind == JQ_TOKEN_FIELD) {
        key = jq_node_string(r, bb_str_drop(r->next++->text, 1));
    } else if (jq_accept(r, ".") && sees_string(r)) {
        key = parse_string(r);
    } else {
        jq_expect(r, "[", "FORMAT or QQSTRING_START or '['");
        key = jq_accept(r, "]") ? NULL : parse_subscript(r);
    }
    bool optional = jq_accept(r, "?");
    if (key)
        return jq_node_index(r, target, key, optional);
    jq_node *iteration = jq_node_new(r, JQ_ITERATE, 0, NULL, 0);
    iteration->optional = optional;
    return jq_node_pipe(r, target, iteration);
}

jq_node *jq_parse_term(jq_reader *r)
{
    bb_stack_check(r->vm->run);
    struct jq_advice outer_advice = r->advice;
    jq_node *term = parse_primary(r);
    r->advice = outer_advice;
    while (sees_suffix(r) || jq_sees(r, "?"))
        term = jq_accept(r, "?") ? try_node(r, term, NULL) : parse_suffix(r, term);
    return term;
}
