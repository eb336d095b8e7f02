/* awk's rules, functions and statements. */
#include "commands/awk/convert.h"
#include "commands/awk/parser.h"
#include "commands/awk/variables.h"

const char *const awk_section_names[AWK_SECTIONS] = {"BEGIN", "Rule", "END", "BEGINFILE", "ENDFILE"};

static awk_node *parse_statement(awk_parser *parser);
static void parse_source(awk_parser *parser, awk_source source);

void awk_parse_error(awk_parser *parser, const char *format, ...)
{
    bb_buf message = bb_buf_new(parser->awk->heap);
    BB_WITH_ARGUMENTS(format, bb_buf_vprintf(&message, format, arguments));
    awk_report(parser->awk, parser->lexer.token.line, "error: %s", bb_buf_c_string(&message));
    parser->has_errors = true;
}

awk_node *awk_new_node(awk_parser *parser, awk_node_kind kind, awk_node *first, awk_node *second)
{
    awk_node *node = bb_arena_alloc(&parser->nodes, sizeof *node);
    *node = (awk_node){.kind = kind, .line = parser->lexer.token.line, .first = first, .second = second};
    node->has_effects = second && second->has_effects;
    for (; first; first = first->next)
        node->has_effects |= first->has_effects;
    return node;
}

void awk_append(awk_node_list *list, awk_node *node)
{
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
    list->count++;
}

awk_slot awk_add_slot(awk_parser *parser, awk_value value)
{
    BB_VEC_PUSH(parser->awk->heap, &parser->program->slots, value);
    return (awk_slot)parser->program->slots.count - 1;
}

awk_function *awk_function_named(awk_parser *parser, bb_str name)
{
    bb_heap *heap = parser->awk->heap;
    bb_map_entry *entry = bb_map_put(heap, &parser->program->function_names, name);
    if (!entry->value) {
        awk_function *function = entry->value = BB_NEW(heap, awk_function);
        function->name = name;
        function->number = (uint32_t)parser->program->functions.count;
        BB_VEC_PUSH(heap, &parser->program->functions, function);
    }
    return entry->value;
}

static awk_node *statement(awk_parser *parser, awk_node_kind kind)
{
    return awk_new_node(parser, kind, NULL, NULL);
}

static bool at_statement_end(const awk_parser *parser)
{
    return awk_at(parser, ';') || awk_at(parser, '\n') || awk_at(parser, '}');
}

static void end_statement(awk_parser *parser)
{
    if (!awk_at(parser, '}') && !awk_accept(parser, ';'))
        awk_expect(parser, '\n');
    awk_skip_newlines(parser);
}

static awk_node *parse_statements(awk_parser *parser)
{
    awk_node_list list = {0};
    awk_skip_newlines(parser);
    while (!awk_at(parser, '}') && !awk_at(parser, TOKEN_CASE) && !awk_at(parser, TOKEN_DEFAULT))
        awk_append(&list, parse_statement(parser));
    return awk_new_node(parser, NODE_BLOCK, list.first, NULL);
}

static awk_node *parse_block(awk_parser *parser)
{
    awk_expect(parser, '{');
    awk_node *block = parse_statements(parser);
    awk_expect(parser, '}');
    return block;
}

static awk_redirection accept_redirection(awk_parser *parser)
{
    return awk_accept(parser, '>')               ? AWK_FILE
           : awk_accept(parser, TOKEN_APPEND)    ? AWK_APPEND
           : awk_accept(parser, '|')             ? AWK_PIPE
           : awk_accept(parser, TOKEN_COPROCESS) ? AWK_COPROCESS
                                                 : AWK_DIRECT;
}

static awk_node *parse_print(awk_parser *parser)
{
    awk_node *print = statement(parser, NODE_PRINT);
    print->number = (uint32_t)parser->lexer.token.variant;
    awk_lex(&parser->lexer);
    parser->in_print = true;
    parser->print_list_start = parser->lexer.token.start;
    print->variant = accept_redirection(parser);
    if (print->variant == AWK_DIRECT && !at_statement_end(parser) && !awk_at(parser, ')')) {
        print->first = awk_parse_expressions(parser).first;
        if (print->first->kind == NODE_GROUP && !print->first->next)
            print->first = print->first->first;
        print->variant = accept_redirection(parser);
    }
    if (print->variant != AWK_DIRECT)
        print->second = awk_parse_concatenation(parser);
    parser->in_print = false;
    parser->print_list_start = SIZE_MAX;
    if (!print->first && !print->number)
        print->first = awk_whole_record(parser);
    return print;
}

static awk_node *parse_delete(awk_parser *parser)
{
    bool in_parentheses = awk_accept(parser, '(');
    awk_node *node = awk_parse_variable(parser);
    if (in_parentheses)
        awk_expect(parser, ')');
    if (node->kind != NODE_ELEMENT)
        return awk_new_node(parser, NODE_DELETE, node, NULL);
    node->kind = NODE_DELETE;
    return node;
}

/* One that may also stand in the head of a for loop. */
static awk_node *parse_simple_statement(awk_parser *parser)
{
    if (awk_at(parser, TOKEN_PRINT))
        return parse_print(parser);
    return awk_accept(parser, TOKEN_DELETE) ? parse_delete(parser) : awk_parse_expression(parser);
}

static awk_node *parse_condition(awk_parser *parser)
{
    awk_expect(parser, '(');
    awk_node *condition = awk_parse_expression(parser);
    awk_expect(parser, ')');
    return condition;
}

static awk_node *parse_body(awk_parser *parser)
{
    awk_skip_newlines(parser);
    return parse_statement(parser);
}

static awk_node *parse_loop_body(awk_parser *parser)
{
    parser->loops++;
    parser->breakable++;
    awk_node *body = parse_body(parser);
    parser->loops--;
    parser->breakable--;
    return body;
}

static awk_node *parse_if(awk_parser *parser)
{
    awk_node *node = awk_new_node(parser, NODE_IF, parse_condition(parser), NULL);
    node->second = parse_body(parser);
    if (awk_accept(parser, TOKEN_ELSE))
        node->third = parse_body(parser);
    return node;
}

static awk_node *parse_while(awk_parser *parser)
{
    awk_node *loop = awk_new_node(parser, NODE_LOOP, parse_condition(parser), NULL);
    loop->second = parse_loop_body(parser);
    return loop;
}

static awk_node *parse_do(awk_parser *parser)
{
    awk_node *loop = awk_new_node(parser, NODE_LOOP, NULL, parse_loop_body(parser));
    loop->number = 1;
    awk_expect(parser, TOKEN_WHILE);
    loop->first = parse_condition(parser);
    awk_skip_newlines(parser);
    return loop;
}

static awk_node *parse_for(awk_parser *parser)
{
    awk_expect(parser, '(');
    awk_node *start = awk_at(parser, ';') ? statement(parser, NODE_BLOCK) : parse_simple_statement(parser);
    if (start->kind == NODE_MEMBER && (start->first->kind == NODE_GLOBAL || start->first->kind == NODE_PARAMETER) &&
        awk_accept(parser, ')')) {
        start->kind = NODE_FOR_IN;
        start->third = parse_loop_body(parser);
        return start;
    }
    awk_expect(parser, ';');
    awk_skip_newlines(parser);
    awk_node *loop = awk_new_node(parser, NODE_LOOP, awk_at(parser, ';') ? NULL : awk_parse_expression(parser), NULL);
    awk_expect(parser, ';');
    awk_skip_newlines(parser);
    loop->third = awk_at(parser, ')') ? NULL : parse_simple_statement(parser);
    awk_expect(parser, ')');
    loop->second = parse_loop_body(parser);
    start->next = loop;
    return awk_new_node(parser, NODE_BLOCK, start, NULL);
}

/* `seen` holds the earlier values, and the default under a key that no value has. */
static awk_node *parse_case(awk_parser *parser, bb_map *seen)
{
    awk_state *awk = parser->awk;
    awk_node *label = NULL;
    bb_str key = BB_STR("");
    if (!awk_accept(parser, TOKEN_DEFAULT)) {
        awk_expect(parser, TOKEN_CASE);
        awk_lexer at_label = parser->lexer;
        label = awk_parse_concatenation(parser);
        if (label->kind != NODE_CONSTANT && label->kind != NODE_REGEX)
            awk_syntax_error(&at_label, NULL);
        awk_value *value = &parser->program->slots.items[label->number];
        key = bb_str_concat(awk->heap, value->kind == AWK_REGEX ? BB_STR("/") : BB_STR("="), awk_to_text(awk, value));
    }
    if (bb_map_put(awk->heap, seen, key)->number++)
        awk_parse_error(parser,
                        label ? "duplicate case values in switch body: %.*s"
                              : "duplicate `default' detected in switch body%.*s",
                        BB_FMT(bb_str_drop(key, 1)));
    awk_expect(parser, ':');
    return awk_new_node(parser, NODE_CASE, label, parse_statements(parser));
}

static awk_node *parse_switch(awk_parser *parser)
{
    awk_node *node = awk_new_node(parser, NODE_SWITCH, parse_condition(parser), NULL);
    awk_skip_newlines(parser);
    awk_expect(parser, '{');
    awk_skip_newlines(parser);
    awk_node_list cases = {0};
    bb_map seen = {0};
    parser->breakable++;
    while (!awk_accept(parser, '}'))
        awk_append(&cases, parse_case(parser, &seen));
    parser->breakable--;
    awk_skip_newlines(parser);
    node->second = cases.first;
    return node;
}

static void check_next(awk_parser *parser, awk_outcome outcome)
{
    bool is_allowed = parser->function || parser->section == AWK_MAIN ||
                      (parser->section == AWK_BEGINFILE && outcome == AWK_NEXT_FILE);
    if (!is_allowed)
        awk_parse_error(parser, "`%s' used in %s action", outcome == AWK_NEXT ? "next" : "nextfile",
                        awk_section_names[parser->section]);
}

static awk_node *parse_jump(awk_parser *parser, awk_node_kind kind)
{
    awk_node *node = statement(parser, kind);
    node->variant = parser->lexer.token.variant;
    if (kind == NODE_BREAK && !parser->breakable)
        awk_parse_error(parser, "`break' is not allowed outside a loop or switch");
    if (kind == NODE_CONTINUE && !parser->loops)
        awk_parse_error(parser, "`continue' is not allowed outside a loop");
    if (kind == NODE_RETURN && !parser->function)
        awk_syntax_error(&parser->lexer, "`return' used outside function context");
    if (kind == NODE_NEXT)
        check_next(parser, (awk_outcome)node->variant);
    awk_lex(&parser->lexer);
    if ((kind == NODE_RETURN || kind == NODE_EXIT) && !at_statement_end(parser))
        node->first = awk_parse_expression(parser);
    return node;
}

static awk_node *parse_terminated_statement(awk_parser *parser)
{
    switch (parser->lexer.token.kind) {
    case ';':
        return statement(parser, NODE_BLOCK);
    case TOKEN_BREAK:
        return parse_jump(parser, NODE_BREAK);
    case TOKEN_CONTINUE:
        return parse_jump(parser, NODE_CONTINUE);
    case TOKEN_NEXT:
        return parse_jump(parser, NODE_NEXT);
    case TOKEN_RETURN:
        return parse_jump(parser, NODE_RETURN);
    case TOKEN_EXIT:
        return parse_jump(parser, NODE_EXIT);
    default:
        return parse_simple_statement(parser);
    }
}

/* Also reads the newlines after it. */
static awk_node *parse_statement(awk_parser *parser)
{
    bb_stack_check(parser->awk->run);
    if (awk_accept(parser, TOKEN_IF))
        return parse_if(parser);
    if (awk_accept(parser, TOKEN_WHILE))
        return parse_while(parser);
    if (awk_accept(parser, TOKEN_DO))
        return parse_do(parser);
    if (awk_accept(parser, TOKEN_FOR))
        return parse_for(parser);
    if (awk_accept(parser, TOKEN_SWITCH))
        return parse_switch(parser);
    if (awk_at(parser, '{')) {
        awk_node *block = parse_block(parser);
        awk_skip_newlines(parser);
        return block;
    }
    awk_node *node = parse_terminated_statement(parser);
    end_statement(parser);
    return node;
}

static void parse_parameter(awk_parser *parser, awk_function *function)
{
    bb_str name = parser->lexer.token.text;
    if (!awk_at(parser, TOKEN_NAME))
        awk_syntax_error(&parser->lexer, NULL);
    const bb_map_entry *twin = bb_map_find(&parser->parameters, name);
    if (bb_str_eq(name, function->name))
        awk_parse_error(parser, "function `%.*s': cannot use function name as parameter name", BB_FMT(name));
    else if (awk_special_named(name) < AWK_SPECIAL_VARIABLES)
        awk_parse_error(parser, "function `%.*s': cannot use special variable `%.*s' as a function parameter",
                        BB_FMT(function->name), BB_FMT(name));
    else if (twin)
        awk_parse_error(parser, "function `%.*s': parameter #%zu, `%.*s', duplicates parameter #%zu",
                        BB_FMT(function->name), function->parameters.count + 1, BB_FMT(name), twin->number + 1);
    bb_map_put(parser->awk->heap, &parser->parameters, name)->number = function->parameters.count;
    BB_VEC_PUSH(parser->awk->heap, &function->parameters, name);
    awk_lex(&parser->lexer);
}

static void parse_function(awk_parser *parser)
{
    bb_heap *heap = parser->awk->heap;
    bb_str name = parser->lexer.token.text;
    if (awk_at(parser, TOKEN_BUILTIN))
        awk_syntax_error(
            &parser->lexer,
            bb_str_printf(heap, "`%.*s' is a built-in function, it cannot be redefined", BB_FMT(name)).ptr);
    if (!awk_accept(parser, TOKEN_NAME))
        awk_expect(parser, TOKEN_CALL);
    awk_function *function = parser->function = awk_function_named(parser, name);
    if (function->body || awk_global_named(parser->awk, name))
        awk_parse_error(parser, "function name `%.*s' previously defined", BB_FMT(name));
    awk_expect(parser, '(');
    for (bool is_first = true; !awk_accept(parser, ')'); is_first = false) {
        if (!is_first) {
            awk_expect(parser, ',');
            awk_skip_newlines(parser);
        }
        parse_parameter(parser, function);
    }
    awk_skip_newlines(parser);
    function->body = parse_block(parser);
    parser->function = NULL;
    bb_map_free(heap, &parser->parameters);
}

static void parse_special_rule(awk_parser *parser)
{
    parser->section = (awk_section)parser->lexer.token.variant;
    awk_lex(&parser->lexer);
    if (awk_at(parser, '\n') || awk_at(parser, ';') || awk_at(parser, TOKEN_END)) {
        awk_report(parser->awk, parser->lexer.line, "%s blocks must have an action part",
                   awk_section_names[parser->section]);
        parser->has_errors = true;
        return;
    }
    awk_append(&parser->tree.sections[parser->section], parse_block(parser));
}

/* A pattern without one prints the record. */
static awk_node *parse_action(awk_parser *parser)
{
    if (awk_at(parser, '{'))
        return parse_block(parser);
    if (!awk_at(parser, '\n') && !awk_at(parser, ';') && !awk_at(parser, TOKEN_END))
        awk_syntax_error(&parser->lexer, NULL);
    return awk_new_node(parser, NODE_PRINT, awk_whole_record(parser), NULL);
}

static awk_node *parse_main_rule(awk_parser *parser)
{
    parser->section = AWK_MAIN;
    if (awk_at(parser, '{'))
        return parse_block(parser);
    awk_node *rule = awk_new_node(parser, NODE_IF, awk_parse_expression(parser), NULL);
    if (!awk_accept(parser, ',')) {
        rule->second = parse_action(parser);
        return rule;
    }
    awk_skip_newlines(parser);
    rule->kind = NODE_RANGE;
    rule->number = awk_add_slot(parser, awk_of_number(0));
    rule->second = awk_parse_expression(parser);
    rule->third = parse_action(parser);
    return rule;
}

bb_str awk_read_source(bb_call *call, bb_str path, int *error)
{
    bb_reader *reader = bb_open_input(call, path, error);
    if (!reader && *error == ENOENT)
        reader = bb_open_input(call, bb_str_concat(call->heap, path, BB_STR(".awk")), error);
    if (!reader)
        return (bb_str){0};
    while (bb_reader_extend(reader))
        bb_limit_check(call->run, BB_LIMIT_INPUT_SIZE, reader->window.len);
    *error = reader->error;
    bb_str text = *error ? (bb_str){0} : bb_str_clone(call->heap, reader->window);
    reader->window.len = 0;
    bb_reader_close(reader);
    return text;
}

static bool is_loaded(const awk_program *program, bb_str text)
{
    for (size_t i = 0; i < program->sources.count; i++)
        if (bb_str_eq(program->sources.items[i].text, text))
            return true;
    return false;
}

static bool at_directive(const awk_parser *parser, bb_str name)
{
    return awk_at(parser, '@') && bb_str_starts(bb_str_drop(parser->lexer.source.text, parser->lexer.position), name) &&
           bb_is_blank(bb_str_at(parser->lexer.source.text, parser->lexer.position + name.len));
}

static void parse_include(awk_parser *parser)
{
    awk_state *awk = parser->awk;
    awk_expect(parser, '@');
    awk_expect(parser, TOKEN_NAME);
    awk_source source = {.name = parser->lexer.token.text, .is_library = true};
    awk_expect(parser, TOKEN_STRING);
    if (awk_is_inplace_library(source.name)) {
        parser->program->edits_in_place = true;
        return;
    }
    int error;
    source.text = awk_read_source(awk->call, source.name, &error);
    if (!source.text.ptr) {
        awk_parse_error(parser, "cannot open source file `%.*s' for reading: %s", BB_FMT(source.name),
                        bb_error_text(error));
        return;
    }
    awk_lexer outer = parser->lexer;
    parse_source(parser, source);
    parser->lexer = outer;
}

static void parse_item(awk_parser *parser)
{
    if (awk_accept(parser, TOKEN_FUNCTION))
        parse_function(parser);
    else if (awk_at(parser, TOKEN_SECTION))
        parse_special_rule(parser);
    else if (at_directive(parser, BB_STR("include")))
        parse_include(parser);
    else if (at_directive(parser, BB_STR("load")) || at_directive(parser, BB_STR("namespace")))
        awk_syntax_error(&parser->lexer, "extensions and namespaces are not supported");
    else
        awk_append(&parser->tree.sections[AWK_MAIN], parse_main_rule(parser));
}

static void parse_source(awk_parser *parser, awk_source source)
{
    awk_state *awk = parser->awk;
    awk_program *program = parser->program;
    bb_stack_check(awk->run);
    bb_limit_check(awk->run, BB_LIMIT_INPUT_SIZE, source.text.len);
    bb_tick(awk->run, program->sources.count);
    if (source.is_library && is_loaded(program, source.text))
        return;
    source.first_line = program->line_count + 1;
    program->line_count += (uint32_t)bb_scan_count(source.text, '\n') + 2;
    BB_VEC_PUSH(awk->heap, &program->sources, source);

    parser->lexer = (awk_lexer){.awk = awk, .source = source, .line = source.first_line};
    awk_lex(&parser->lexer);
    for (awk_skip_newlines(parser); !awk_at(parser, TOKEN_END); awk_skip_newlines(parser)) {
        if (awk_at(parser, ';')) {
            awk_report(awk, parser->lexer.line, "each rule must have a pattern or an action part");
            bb_exit(awk->call, AWK_STATUS_SYNTAX);
        }
        parse_item(parser);
        awk_skip_newlines(parser);
        awk_accept(parser, ';');
    }
}

static void check_functions(awk_parser *parser)
{
    const awk_program *program = parser->program;
    for (size_t i = 0; i < program->functions.count && !parser->has_errors; i++) {
        bb_str name = program->functions.items[i]->name;
        if (!bb_map_find(&program->globals, name))
            continue;
        if (program->functions.items[i]->body)
            awk_parse_error(
                parser, "function `%.*s' called with space between name and `(',\nor used as a variable or an array",
                BB_FMT(name));
        else
            awk_parse_error(parser, "attempt to use non-function `%.*s' in function call", BB_FMT(name));
    }
    for (size_t i = 0; i < parser->calls.count && !parser->has_errors; i++) {
        const awk_node *call = parser->calls.items[i];
        const awk_function *function = program->functions.items[call->number];
        size_t count = 0;
        for (const awk_node *argument = call->first; argument; argument = argument->next) {
            count++;
            if (argument->kind == NODE_REGEX)
                awk_report(parser->awk, call->line, "warning: regexp constant for parameter #%zu yields boolean value",
                           count);
        }
        if (function->body && count > function->parameters.count)
            awk_report(parser->awk, call->line, "warning: function `%.*s' called with more arguments than declared",
                       BB_FMT(function->name));
    }
}

awk_tree awk_parse(awk_state *awk, const awk_source *sources, size_t count)
{
    awk_parser parser = {.awk = awk, .program = &awk->program, .print_list_start = SIZE_MAX};
    bb_arena_init(&parser.nodes, awk->heap);
    for (size_t i = 0; i < count; i++)
        parse_source(&parser, sources[i]);
    check_functions(&parser);
    if (parser.has_errors)
        bb_exit(awk->call, AWK_STATUS_SYNTAX);
    return parser.tree;
}
