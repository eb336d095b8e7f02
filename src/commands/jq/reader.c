/* The compiler's view of a text: stepping through tokens, and saying where an error is. */
#include "commands/command.h"
#include "commands/jq/parser.h"

enum { STATUS_COMPILE_ERROR = 3 };

jq_reader jq_reader_new(jq_compiler *compiler, bb_str source, const jq_name *names)
{
    static const jq_name outermost = {0};
    const jq_token *tokens = jq_tokenize(compiler->vm->heap, source);
    return (jq_reader){.compiler = compiler,
                       .vm = compiler->vm,
                       .source = source,
                       .file = BB_STR("<top-level>"),
                       .first = tokens,
                       .next = tokens,
                       .names = names ? names : &outermost};
}

void jq_expect(jq_reader *r, const char *text, const char *expected)
{
    if (!jq_accept(r, text))
        jq_syntax_error(r, expected);
}

const jq_token *jq_expect_kind(jq_reader *r, jq_token_kind kind, const char *expected)
{
    if (r->next->kind != kind)
        jq_syntax_error(r, expected);
    return r->next++;
}

static bb_buf *start_error(jq_compiler *compiler)
{
    compiler->error_count++;
    bb_buf_add_text(&compiler->errors, "jq: error: ");
    return &compiler->errors;
}

/* Ends a message with the position, the line, and carets under the tokens. */
static void add_position(jq_reader *r, const jq_token *first, const jq_token *last)
{
    bb_buf *out = &r->compiler->errors;
    bb_str before = bb_str_between(r->source.ptr, first->text.ptr);
    bb_tick_bytes(r->vm->run, r->source.len);
    size_t newline = bb_str_find_last(before, '\n'), line_start = newline == BB_NOT_FOUND ? 0 : newline + 1;
    bb_str line = bb_str_drop(r->source, line_start);
    line = bb_str_take(line, bb_str_find(line, '\n'));
    size_t column = before.len - line_start, width = (size_t)(last->text.ptr + last->text.len - first->text.ptr);
    bb_buf_printf(out, " at %.*s, line %zu, column %zu:\n    %.*s\n    ", BB_FMT(r->file),
                  bb_scan_count(before, '\n') + 1, column + 1, BB_FMT(line));
    bb_buf_fill(out, ' ', column);
    bb_buf_fill(out, '^', BB_MAX(BB_MIN(width, line.len - column), 1));
    bb_buf_add_byte(out, '\n');
}

void jq_complain(jq_reader *r, const jq_token *start, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(start_error(r->compiler), format, arguments);
    va_end(arguments);
    add_position(r, start, r->next - 1);
}

void jq_report_errors(jq_compiler *compiler)
{
    size_t count = compiler->error_count;
    bb_buf_printf(&compiler->errors, "jq: %zu compile error%s\n", count, count == 1 ? "" : "s");
    bb_write_stderr(compiler->vm->call, bb_buf_str(&compiler->errors));
    bb_exit(compiler->vm->call, STATUS_COMPILE_ERROR);
}

void jq_give_up(jq_compiler *compiler, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(start_error(compiler), format, arguments);
    va_end(arguments);
    bb_buf_add_byte(&compiler->errors, '\n');
    jq_report_errors(compiler);
}

void jq_syntax_error(jq_reader *r, const char *expected)
{
    /* jq looks names up only in a program that parses. */
    r->compiler->errors.len = r->compiler->error_count = 0;
    bb_buf *out = start_error(r->compiler);
    bb_buf_add_text(out, "syntax error, unexpected ");
    jq_add_token_name(out, r->next);
    if (expected)
        bb_buf_printf(out, ", expecting %s", expected);
    add_position(r, r->next, r->next);

    const jq_token *last = r->next;
    bool in_member = r->advice.start && !r->advice.text;
    while (in_member && r->next->kind != JQ_TOKEN_END && !jq_sees(r, ":"))
        last = r->next++;
    if (in_member ? jq_sees(r, ":") : r->advice.text != NULL) {
        bb_buf_add_text(start_error(r->compiler),
                        in_member ? "May need parentheses around object key expression" : r->advice.text);
        add_position(r, r->advice.start, last);
    }
    jq_report_errors(r->compiler);
}
