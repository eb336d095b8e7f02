/* Assignments: before a command, as arguments of the builtins that take them, and as the elements of an array. */
#include "syntax/parser.h"

typedef enum {
    BEFORE_COMMAND,
    IN_ARGUMENT, /* a blank ends the word, even in a subscript */
    IN_ARRAY,    /* there is no name, and no array */
} place;

static void add_copies(bb_parser *p, bb_parts *parts, const bb_part *part)
{
    for (; part; part = part->next) {
        if (part->kind == BB_PART_TEXT) {
            bb_parts_add_text(p, parts, BB_PART_TEXT, part->text);
        } else {
            bb_part *copy = bb_parts_add(p, parts, part->kind);
            *copy = *part;
            copy->next = NULL;
        }
    }
}

/* Adds the name and the subscript, and then the `tail` bytes that follow them in the source. */
static void add_target(bb_parser *p, bb_parts *parts, const bb_assignment *assignment, size_t tail)
{
    bb_str name = assignment->name.text;
    const char *after = name.ptr + name.len;
    if (assignment->subscript) {
        bb_parts_add_text(p, parts, BB_PART_TEXT, (bb_str){name.ptr, name.len + 1});
        add_copies(p, parts, assignment->subscript->parts);
        after = assignment->subscript->source.ptr + assignment->subscript->source.len;
    } else {
        after = name.ptr;
        tail += name.len;
    }
    if (tail)
        bb_parts_add_text(p, parts, BB_PART_TEXT, (bb_str){after, tail});
}

static void add_head(bb_parser *p, bb_parts *parts, const bb_assignment *assignment)
{
    add_target(p, parts, assignment, (assignment->subscript != NULL) + assignment->append + 1);
}

/* Adds "(ELEMENTS)" as the parts of an ordinary word. */
static void add_elements(bb_parser *p, bb_parts *parts, const bb_assignment *element)
{
    bb_parts_add_text(p, parts, BB_PART_QUOTED_TEXT, BB_STR("("));
    for (; element; element = element->next) {
        if (element->subscript)
            add_head(p, parts, element);
        add_copies(p, parts, element->value->parts);
        if (element->next)
            bb_parts_add_text(p, parts, BB_PART_QUOTED_TEXT, BB_STR(" "));
    }
    bb_parts_add_text(p, parts, BB_PART_QUOTED_TEXT, BB_STR(")"));
}

static void read_value(bb_parser *p, bb_assignment *assignment, place where)
{
    size_t start = p->at;
    bb_parts parts = {0};
    if (where != IN_ARRAY && bb_parser_peek(p, 0) == '(') {
        bb_assignment *elements = bb_read_elements(p);
        if (bb_byte_class(bb_parser_peek(p, 0)) & BB_BYTE_BREAK || p->at == p->end) {
            assignment->compound = true;
            assignment->elements = elements;
            p->word_end = p->at;
            return;
        }
        add_elements(p, &parts, elements);
    }
    assignment->value = bb_read_word_rest(p, &parts, start, BB_WORD_VALUE);
}

/* At the [. Returns whether it has passed the ]. */
static bool read_subscript(bb_parser *p, bb_assignment *assignment, place where)
{
    size_t start = ++p->at;
    bb_parts parts = {0};
    char stop = bb_read_balanced(p, &parts, BB_UNQUOTED, BB_BYTE_BRACKET, where == IN_ARGUMENT ? BB_BYTE_BREAK : 0);
    if (stop != ']' && where != IN_ARGUMENT)
        bb_parser_fail_unclosed(p, ']');
    assignment->subscript = bb_word_new(p, bb_parts_finish(p, &parts), start);
    return bb_parser_skip(p, ']');
}

static bool skip_operator(bb_parser *p, bb_assignment *assignment)
{
    assignment->append = bb_parser_peek(p, 0) == '+' && bb_parser_peek(p, 1) == '=';
    p->at += assignment->append;
    return bb_parser_skip(p, '=');
}

/* The length of the name in the current word if it may be an assignment; otherwise BB_NOT_FOUND. */
static size_t name_length(const bb_parser *p, place where)
{
    if (!(p->token.classes & (BB_BYTE_EQUALS | BB_BYTE_BRACKET)))
        return BB_NOT_FOUND;
    bb_str text = bb_token_text(p);
    if (where == IN_ARRAY)
        return text.ptr[0] == '[' ? 0 : BB_NOT_FOUND;
    size_t length = bb_str_identifier_length(text);
    char next = bb_str_at(text, length);
    bool may_assign = next == '[' || next == '=' || (next == '+' && bb_str_at(text, length + 1) == '=');
    return length && may_assign ? length : BB_NOT_FOUND;
}

/* Reads the current word and scans the next token. Returns NULL and sets `*word` if it is no assignment. */
static bb_assignment *parse_in_place(bb_parser *p, place where, bb_word **word)
{
    size_t start = p->at, length = name_length(p, where);
    if (length == BB_NOT_FOUND) {
        *word = bb_parse_token_word(p, BB_WORD_ARGUMENT);
        return NULL;
    }
    bb_assignment *assignment = BB_ARENA_NEW(p->arena, bb_assignment);
    p->at += length;
    assignment->name.text = bb_parser_since(p, start);
    bool has_target = p->text[p->at] != '[' || read_subscript(p, assignment, where);
    if (has_target && skip_operator(p, assignment)) {
        read_value(p, assignment, where);
        if (assignment->subscript)
            bb_word_claim_respellings(p, assignment->subscript, start + length + 1);
        assignment->source = bb_parser_since(p, start);
    } else {
        bb_parts parts = {0};
        add_target(p, &parts, assignment, has_target);
        *word = bb_read_word_rest(p, &parts, start, BB_WORD_ARGUMENT);
        assignment = NULL;
    }
    bb_token_scan(p);
    return assignment;
}

bb_assignment *bb_parse_assignment(bb_parser *p, bb_word **word)
{
    return parse_in_place(p, BEFORE_COMMAND, word);
}

static bb_assignment *parse_element(bb_parser *p)
{
    bb_word *word;
    bb_assignment *element = parse_in_place(p, IN_ARRAY, &word);
    if (!element) {
        element = BB_ARENA_NEW(p->arena, bb_assignment);
        element->value = word;
        element->source = word->source;
    }
    return element;
}

bb_assignment *bb_read_elements(bb_parser *p)
{
    bb_assignment *first = NULL;
    p->at++;
    bb_token_scan(p);
    for (bb_assignment **link = &first;; link = &(*link)->next) {
        bb_token_skip_newlines(p);
        if (p->token.kind == BB_TOKEN_CLOSE)
            break;
        if (p->token.kind == BB_TOKEN_END)
            bb_parser_fail_unclosed(p, ')');
        *link = parse_element(p);
    }
    p->at++;
    return first;
}

static bool declares(bb_str command)
{
    return bb_str_is(command, "local") || bb_str_is(command, "declare") || bb_str_is(command, "export") ||
           bb_str_is(command, "readonly") || bb_str_is(command, "typeset");
}

/* These take NAME=(...) as one word, which means nothing more to them. */
static bool tolerates_arrays(bb_str command)
{
    return bb_str_is(command, "eval") || bb_str_is(command, "let") || bb_str_is(command, "alias");
}

static bb_word *word_of_assignment(bb_parser *p, bb_assignment *assignment, bool is_declared)
{
    bb_parts parts = {0};
    if (assignment->compound && is_declared) {
        bb_parts_add_text(p, &parts, BB_PART_QUOTED_TEXT, assignment->source);
    } else {
        add_head(p, &parts, assignment);
        if (assignment->compound)
            add_elements(p, &parts, assignment->elements);
        else
            add_copies(p, &parts, assignment->value->parts);
    }
    bb_word *word = BB_ARENA_NEW(p->arena, bb_word);
    word->parts = parts.first;
    word->source = assignment->source;
    word->assignment = is_declared ? assignment : NULL;
    word->has_braces = !assignment->compound && bb_word_may_have_braces(word);
    return word;
}

bb_word *bb_parse_argument(bb_parser *p, const bb_word *command)
{
    if (name_length(p, IN_ARGUMENT) == BB_NOT_FOUND)
        return bb_parse_token_word(p, BB_WORD_ARGUMENT);
    bb_word *word;
    bool is_declared = declares(command->source);
    if (!is_declared && !tolerates_arrays(command->source)) {
        word = bb_parse_token_word(p, BB_WORD_ARGUMENT);
        word->names_element = bb_str_last(word->source) == ']' && bb_str_is(command->source, "unset");
        return word;
    }
    bb_assignment *assignment = parse_in_place(p, IN_ARGUMENT, &word);
    return assignment ? word_of_assignment(p, assignment, is_declared) : word;
}
