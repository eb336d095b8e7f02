/* Where bash prints what it could not read back, this departs from it: a here-document's body always comes at the end
 * of its own line, in a substitution it parts two statements as a newline does, and a simple coprocess has no name. */
#include "syntax/print.h"

#include "base/number.h"
#include "base/quote.h"
#include "syntax/parse.h"
#include "syntax/spelling.h"

enum { INDENT = 4 };

typedef struct {
    bb_buf *out;
    bb_run *run;
    size_t indentation;
    size_t step;
    bool in_function;     /* each statement has a line of its own */
    bool in_substitution; /* statements keep the lines that they were written on */
    bool after_here_doc;  /* bash leaves out the next semicolon */
    bb_buf bodies;        /* of the here-documents that the current line opens */
} printer;

static void print_statement(printer *p, const bb_statement *statement);
static const bb_statement *print_list(printer *p, const bb_statement *item);

static printer new_printer(bb_buf *out)
{
    return (printer){.out = out, .run = out->heap->run, .step = INDENT, .bodies = bb_buf_new(out->heap)};
}

static void put_bytes(printer *p, bb_str bytes)
{
    bb_tick_bytes(p->run, bytes.len);
    bb_buf_add(p->out, bytes);
}

static void put(printer *p, const char *text)
{
    put_bytes(p, bb_str_of(text));
}

/* Ends the line if here-documents wait for that. */
static bool flush_bodies(printer *p)
{
    if (!p->bodies.len)
        return false;
    put(p, "\n");
    put_bytes(p, bb_buf_str(&p->bodies));
    bb_buf_free(&p->bodies);
    return p->after_here_doc = true;
}

static void new_line(printer *p)
{
    flush_bodies(p);
    put(p, "\n");
    bb_tick_bytes(p->run, p->indentation);
    bb_buf_fill(p->out, ' ', p->indentation);
}

static void print_substitution(printer *p, const char *opener, const bb_statement *commands)
{
    put(p, opener);
    bb_buf text = bb_buf_new(p->out->heap);
    printer inner = new_printer(&text);
    inner.in_substitution = true;
    inner.step = p->step;
    print_list(&inner, commands);
    flush_bodies(&inner);
    if (bb_str_at(bb_buf_str(&text), 0) == '(')
        put(p, " ");
    put_bytes(p, bb_buf_str(&text));
    put(p, ")");
    bb_buf_free(&text);
}

static void print_respelled(printer *p, const bb_part *part)
{
    if (part->kind == BB_PART_QUOTED_TEXT)
        bb_quote(p->out, part->text, BB_QUOTE_SINGLE, true);
    else
        print_substitution(p,
                           part->kind == BB_PART_COMMAND      ? "$("
                           : part->kind == BB_PART_PROCESS_IN ? "<("
                                                              : ">(",
                           part->commands);
}

static void print_assignment(printer *p, const bb_assignment *assignment);

static void print_word(printer *p, const bb_word *word)
{
    if (word->assignment) {
        print_assignment(p, word->assignment);
        return;
    }
    size_t done = 0;
    for (const bb_respelling *respelling = word->respellings; respelling; respelling = respelling->next) {
        put_bytes(p, bb_str_slice(word->source, done, respelling->start));
        if (respelling->part)
            print_respelled(p, respelling->part);
        done = respelling->end;
    }
    put_bytes(p, bb_str_drop(word->source, done));
}

static void print_words(printer *p, const bb_word *word, const char *separator)
{
    for (; word; word = word->next) {
        print_word(p, word);
        if (word->next)
            put(p, separator);
    }
}

static void print_assignments(printer *p, const bb_assignment *assignment)
{
    for (; assignment; assignment = assignment->next) {
        print_assignment(p, assignment);
        if (assignment->next)
            put(p, " ");
    }
}

static void print_assignment(printer *p, const bb_assignment *assignment)
{
    put_bytes(p, assignment->name.text);
    if (assignment->subscript) {
        put(p, "[");
        print_word(p, assignment->subscript);
        put(p, "]");
    }
    if (assignment->name.text.len || assignment->subscript)
        put(p, assignment->append ? "+=" : "=");
    if (assignment->compound) {
        put(p, "(");
        print_assignments(p, assignment->elements);
        put(p, ")");
    } else {
        print_word(p, assignment->value);
    }
}

static void print_here_doc(printer *p, const bb_redirect *redirect)
{
    bb_buf_add(&p->bodies, redirect->target->source);
    size_t start = p->bodies.len;
    bool quoted = bb_unquote_delimiter(&p->bodies, redirect->delimiter);
    put(p, redirect->strips_tabs ? "-" : !quoted && redirect->delimiter.ptr[0] == '-' ? " " : "");
    if (quoted)
        bb_quote(p->out, bb_str_drop(bb_buf_str(&p->bodies), start), BB_QUOTE_SINGLE, true);
    else
        put_bytes(p, redirect->delimiter);
    bb_buf_add_byte(&p->bodies, '\n');
}

static bool shows_descriptor(const bb_redirect *redirect)
{
    if (redirect->op == BB_REDIRECT_READ_WRITE)
        return true;
    if (redirect->op == BB_REDIRECT_DUP_IN || redirect->op == BB_REDIRECT_DUP_OUT) {
        bb_str target = redirect->target->source;
        if (bb_str_last(target) == '-' || bb_parse_uint(target, &(uint64_t){0}))
            return true;
    }
    return redirect->descriptor != bb_redirect_spellings[redirect->op].descriptor;
}

static void print_redirect(printer *p, const bb_redirect *redirect)
{
    if (redirect->variable.len) {
        put(p, "{");
        put_bytes(p, redirect->variable);
        put(p, "}");
    } else if (shows_descriptor(redirect)) {
        bb_buf_add_int(p->out, redirect->descriptor);
    }
    bool duplicates = redirect->op == BB_REDIRECT_DUP_IN || redirect->op == BB_REDIRECT_DUP_OUT;
    bool closes = duplicates && bb_str_is(redirect->target->source, "-");
    put(p, bb_redirect_spellings[closes ? BB_REDIRECT_DUP_OUT : redirect->op].symbol);
    if (redirect->op == BB_REDIRECT_HERE_DOC) {
        print_here_doc(p, redirect);
        return;
    }
    if (!duplicates)
        put(p, " ");
    print_word(p, redirect->target);
}

static void print_redirects(printer *p, const bb_redirect *redirect, bool after_text)
{
    for (; redirect; redirect = redirect->next, after_text = true) {
        p->after_here_doc = false;
        if (after_text)
            put(p, " ");
        print_redirect(p, redirect);
    }
}

static void print_simple(printer *p, const bb_statement *statement)
{
    const bb_assignment *assignments = statement->simple.assignments;
    const bb_word *words = statement->simple.words;
    /* Only a redirection before it keeps such a name from being a keyword. */
    bool redirects_first = !assignments && words && statement->redirects && bb_is_reserved_word(words->source);
    if (redirects_first)
        print_redirects(p, statement->redirects, false);
    print_assignments(p, assignments);
    if (redirects_first || (assignments && words))
        put(p, " ");
    print_words(p, words, " ");
    if (!redirects_first)
        print_redirects(p, statement->redirects, assignments || words);
}

static void print_operator(printer *p, const char *symbol)
{
    put(p, symbol);
    put(p, flush_bodies(p) ? "  " : " ");
}

static void print_pipeline(printer *p, const bb_statement *statement)
{
    if (statement->pipeline.timed)
        put(p, statement->pipeline.posix_time ? "time -p " : "time ");
    if (statement->pipeline.negated)
        put(p, "! ");
    else if (!statement->pipeline.timed && !statement->pipeline.stages)
        put(p, "! ! ");
    for (const bb_statement *stage = statement->pipeline.stages; stage; stage = stage->next) {
        print_statement(p, stage);
        if (stage->next)
            print_operator(p, " |");
    }
}

static void print_and_or(printer *p, const bb_statement *item)
{
    for (; item; item = item->next) {
        print_statement(p, item);
        if (item->next)
            print_operator(p, item->next->after_or ? " ||" : " &&");
    }
}

static void print_separator(printer *p, const bb_statement *before)
{
    bool keeps_newline = p->in_substitution && (before->next->after_newline || p->bodies.len);
    if (before->kind == BB_BACKGROUND) {
        print_operator(p, "");
    } else if (p->in_function || keeps_newline) {
        if (!flush_bodies(p) && !p->after_here_doc && !keeps_newline)
            put(p, ";");
        new_line(p);
    } else {
        put(p, flush_bodies(p) ? " " : "; ");
    }
}

/* Returns the last statement. */
static const bb_statement *print_list(printer *p, const bb_statement *item)
{
    for (const bb_statement *first = item; item; item = item->next) {
        print_statement(p, item);
        if (!item->next)
            break;
        bool leaves_mark = item->kind == BB_BACKGROUND || (item == first && p->bodies.len);
        print_separator(p, item);
        p->after_here_doc &= leaves_mark;
    }
    return item;
}

/* Prints a list that a keyword follows on the same line. */
static void print_terminated(printer *p, const bb_statement *list)
{
    if (print_list(p, list)->kind != BB_BACKGROUND)
        put(p, ";");
}

/* Prints a list on lines of its own, and starts the line after it. */
static void print_block(printer *p, const bb_statement *list, bool terminated)
{
    p->indentation += p->step;
    new_line(p);
    const bb_statement *last = print_list(p, list);
    if (terminated && !p->bodies.len && last->kind != BB_BACKGROUND)
        put(p, ";");
    p->indentation -= p->step;
    new_line(p);
}

static void print_if(printer *p, const bb_statement *statement)
{
    put(p, "if ");
    print_terminated(p, statement->branch.condition);
    put(p, " then");
    print_block(p, statement->branch.body, true);
    if (statement->branch.otherwise) {
        put(p, "else");
        print_block(p, statement->branch.otherwise, true);
    }
    put(p, "fi");
}

static void print_loop_body(printer *p, const bb_statement *body)
{
    put(p, "do");
    print_block(p, body, true);
    put(p, "done");
}

static void print_while(printer *p, const bb_statement *statement)
{
    put(p, statement->kind == BB_WHILE ? "while " : "until ");
    print_terminated(p, statement->branch.condition);
    put(p, " ");
    print_loop_body(p, statement->branch.body);
}

static void print_for_heading(printer *p, const bb_statement *statement)
{
    put(p, statement->kind == BB_FOR ? "for " : "select ");
    put_bytes(p, statement->each.name.text);
    put(p, " in ");
    print_words(p, statement->each.words, " ");
}

static void print_for(printer *p, const bb_statement *statement)
{
    print_for_heading(p, statement);
    put(p, ";");
    new_line(p);
    print_loop_body(p, statement->each.body);
}

static void print_loop_expression(printer *p, const bb_word *expression, const char *after)
{
    if (expression)
        print_word(p, expression);
    else
        put(p, "1");
    put(p, after);
}

static void print_arithmetic_for(printer *p, const bb_statement *statement)
{
    put(p, "for ((");
    print_loop_expression(p, statement->loop.start, "; ");
    print_loop_expression(p, statement->loop.condition, "; ");
    print_loop_expression(p, statement->loop.step, "))");
    new_line(p);
    print_loop_body(p, statement->loop.body);
}

static void print_case_heading(printer *p, const bb_statement *statement)
{
    put(p, "case ");
    print_word(p, statement->choice.subject);
    put(p, " in ");
}

static void print_case(printer *p, const bb_statement *statement)
{
    static const char *const ends[] = {
        [BB_CASE_BREAK] = ";;", [BB_CASE_FALL_THROUGH] = ";&", [BB_CASE_CONTINUE] = ";;&"};
    print_case_heading(p, statement);
    p->indentation += p->step;
    for (const bb_case_item *item = statement->choice.items; item; item = item->next) {
        new_line(p);
        if (bb_str_is(item->patterns->source, "esac"))
            put(p, "(");
        print_words(p, item->patterns, " | ");
        put(p, ")");
        if (item->body) {
            print_block(p, item->body, false);
        } else {
            put(p, "\n");
            new_line(p);
        }
        put(p, ends[item->end]);
    }
    p->indentation -= p->step;
    new_line(p);
    put(p, "esac");
}

static void print_test(printer *p, const bb_test *test)
{
    bb_stack_check(p->run);
    for (; test->kind == BB_TEST_AND || test->kind == BB_TEST_OR; test = test->right) {
        print_test(p, test->left);
        put(p, test->kind == BB_TEST_AND ? " && " : " || ");
    }
    if (test->kind == BB_TEST_NOT || test->kind == BB_TEST_GROUP) {
        put(p, test->kind == BB_TEST_NOT ? "! " : "( ");
        print_test(p, test->left);
        put(p, test->kind == BB_TEST_NOT ? "" : " )");
        return;
    }
    if (test->kind == BB_TEST_BINARY) {
        print_word(p, test->word);
        put(p, " ");
    }
    put_bytes(p, test->op);
    put(p, " ");
    print_word(p, test->kind == BB_TEST_BINARY ? test->second : test->word);
}

static void print_group(printer *p, const bb_statement *body)
{
    put(p, "{ ");
    if (p->in_function) {
        print_block(p, body, false);
        put(p, "}");
        p->after_here_doc = false;
        return;
    }
    const bb_statement *last = print_list(p, body);
    put(p, flush_bodies(p) || last->kind == BB_BACKGROUND ? " }" : "; }");
}

static void print_subshell(printer *p, const bb_statement *body)
{
    put(p, "( ");
    const bb_statement *last = print_list(p, body);
    flush_bodies(p);
    put(p, last->kind == BB_PIPELINE && !last->pipeline.stages ? "; )" : " )");
}

/* A body that is no group is shown in one. */
static void print_function_body(printer *p, const bb_statement *body)
{
    bool was_in_function = p->in_function;
    p->in_function = true;
    print_group(p, body->kind == BB_GROUP ? body->body : body);
    print_redirects(p, body->kind == BB_GROUP ? body->redirects : NULL, true);
    p->in_function = was_in_function;
}

static void print_function(printer *p, bb_str name, const bb_statement *body)
{
    put_bytes(p, name);
    put(p, " () ");
    new_line(p);
    print_function_body(p, body);
}

static void print_coproc(printer *p, const bb_statement *statement)
{
    put(p, "coproc ");
    if (statement->named.body->kind != BB_SIMPLE) {
        put_bytes(p, statement->named.name);
        put(p, " ");
    }
    print_statement(p, statement->named.body);
}

static void print_statement(printer *p, const bb_statement *statement)
{
    bb_stack_check(p->run);
    switch (statement->kind) {
    case BB_SIMPLE:
        print_simple(p, statement);
        return;
    case BB_PIPELINE:
        print_pipeline(p, statement);
        break;
    case BB_AND_OR:
        print_and_or(p, statement->body);
        break;
    case BB_BACKGROUND:
        print_statement(p, statement->body);
        put(p, " &");
        break;
    case BB_GROUP:
        print_group(p, statement->body);
        break;
    case BB_SUBSHELL:
        print_subshell(p, statement->body);
        break;
    case BB_IF:
        print_if(p, statement);
        break;
    case BB_WHILE:
    case BB_UNTIL:
        print_while(p, statement);
        break;
    case BB_FOR:
    case BB_SELECT:
        print_for(p, statement);
        break;
    case BB_ARITHMETIC_FOR:
        print_arithmetic_for(p, statement);
        break;
    case BB_CASE:
        print_case(p, statement);
        break;
    case BB_ARITHMETIC:
        put(p, "((");
        print_word(p, statement->expression);
        put(p, "))");
        break;
    case BB_CONDITIONAL:
        put(p, "[[ ");
        print_test(p, statement->test);
        put(p, " ]]");
        break;
    case BB_FUNCTION:
        put(p, "function ");
        print_function(p, statement->named.name, statement->named.body);
        break;
    case BB_COPROC:
        print_coproc(p, statement);
        break;
    }
    print_redirects(p, statement->redirects, true);
}

void bb_print_function(bb_buf *out, bb_str name, const bb_statement *body)
{
    printer p = new_printer(out);
    if (bb_is_reserved_word(name) || bb_str_has(name, '='))
        put(&p, "function ");
    print_function(&p, name, body);
    flush_bodies(&p);
}

void bb_print_exported_function(bb_buf *out, const bb_statement *body)
{
    printer p = new_printer(out);
    p.in_function = true;
    p.indentation = 1;
    p.step = 0;
    put(&p, "() {  ");
    print_list(&p, body->kind == BB_GROUP ? body->body : body);
    flush_bodies(&p);
    put(&p, "\n}");
    print_redirects(&p, body->kind == BB_GROUP ? body->redirects : NULL, true);
    flush_bodies(&p);
}

void bb_print_statement(bb_buf *out, const bb_statement *statement)
{
    printer p = new_printer(out);
    print_statement(&p, statement);
    flush_bodies(&p);
}

void bb_print_heading(bb_buf *out, const bb_statement *statement)
{
    printer p = new_printer(out);
    if (statement->kind == BB_FOR || statement->kind == BB_SELECT)
        print_for_heading(&p, statement);
    else if (statement->kind == BB_CASE)
        print_case_heading(&p, statement);
    else
        bb_print_statement(out, statement);
}
