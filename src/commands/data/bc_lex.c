/* Splits bc's input into tokens. */
#include "commands/data/bc.h"

enum { END_OF_INPUT = -1 };

void bb_bc_complain(bb_bc_lexer *lexer, const char *message)
{
    bb_call *call = lexer->call;
    bb_str line = bb_str_printf(call->heap, "%.*s %zu: %s\n", BB_FMT(lexer->file_name), lexer->line_number, message);
    bb_write_stderr(call, line);
    bb_str_free(call->heap, line);
}

static void open_next(bb_bc_lexer *lexer)
{
    bb_call *call = lexer->call;
    if (lexer->reader)
        bb_reader_close(lexer->reader);
    lexer->line_number = 1;
    if (!lexer->files.count) {
        lexer->reader = lexer->standard_input;
        lexer->file_name = BB_STR("(standard_in)");
        return;
    }
    lexer->file_name = *lexer->files.items++;
    lexer->files.count--;
    lexer->reader = bb_open_input(call, lexer->file_name, &(int){0});
    if (!lexer->reader) {
        bb_write_stderr(call, bb_str_printf(call->heap, "File %.*s is unavailable.\n", BB_FMT(lexer->file_name)));
        bb_exit(call, 1);
    }
}

static BB_NOINLINE int look_further(bb_bc_lexer *lexer)
{
    while (!lexer->line.len && !lexer->line_has_newline) {
        if (lexer->in_library)
            return END_OF_INPUT;
        if (lexer->reader && bb_read_record(lexer->reader, '\n', &lexer->line))
            lexer->line_has_newline = !lexer->reader->unterminated;
        else if (lexer->reader == lexer->standard_input)
            return END_OF_INPUT;
        else
            open_next(lexer);
    }
    return lexer->line.len ? (unsigned char)lexer->line.ptr[0] : '\n';
}

static inline int look(bb_bc_lexer *lexer)
{
    return lexer->line.len ? (unsigned char)lexer->line.ptr[0] : look_further(lexer);
}

static inline int take(bb_bc_lexer *lexer)
{
    bb_tick(lexer->call->run, 1);
    int byte = look(lexer);
    lexer->line_has_newline &= lexer->line.len > 0;
    lexer->line = bb_str_drop(lexer->line, 1);
    lexer->line_number += byte == '\n';
    return byte;
}

static void keep(bb_bc_lexer *lexer)
{
    bb_buf_add_byte(&lexer->token, (char)take(lexer));
}

static bool skip_continuation(bb_bc_lexer *lexer)
{
    if (look(lexer) != '\\' || lexer->line.len > 1 || !lexer->line_has_newline)
        return false;
    take(lexer);
    take(lexer);
    return true;
}

static void skip_comment(bb_bc_lexer *lexer)
{
    while (!bb_str_skip(&lexer->line, BB_STR("*/"))) {
        if (take(lexer) == END_OF_INPUT) {
            bb_write_stderr(lexer->call, BB_STR("EOF encountered in a comment.\n"));
            return;
        }
        look(lexer);
    }
}

static void skip_space(bb_bc_lexer *lexer)
{
    for (int byte; (byte = look(lexer)) != END_OF_INPUT;) {
        if (bb_is_blank(byte))
            take(lexer);
        else if (byte == '#')
            lexer->line.len = 0;
        else if (byte == '/' && bb_str_skip(&lexer->line, BB_STR("/*")))
            skip_comment(lexer);
        else if (!skip_continuation(lexer))
            return;
    }
}

static void keep_digits(bb_bc_lexer *lexer)
{
    size_t count = 0;
    while (bb_is_digit(bb_str_at(lexer->line, count)))
        count++;
    bb_buf_add(&lexer->token, bb_str_take(lexer->line, count));
    lexer->line = bb_str_drop(lexer->line, count);
    bb_tick_bytes(lexer->call->run, count);
}

static bb_bc_token_kind read_number(bb_bc_lexer *lexer)
{
    for (bool has_point = false;;) {
        keep_digits(lexer);
        if (skip_continuation(lexer))
            continue;
        int byte = look(lexer);
        if (!bb_is_digit(byte) && !bb_is_upper(byte) && (byte != '.' || has_point))
            return has_point && lexer->token.len == 1 ? BB_BC_SIGN : BB_BC_DIGITS;
        has_point |= byte == '.';
        keep(lexer);
    }
}

static bb_bc_token_kind reject(bb_bc_lexer *lexer, int byte)
{
    bb_heap *heap = lexer->call->heap;
    bb_str message = byte < ' '   ? bb_str_printf(heap, "illegal character: ^%c", byte + '@')
                     : byte > '~' ? bb_str_printf(heap, "illegal character: \\%03o", byte)
                                  : bb_str_printf(heap, "illegal character: %c", byte);
    bb_bc_complain(lexer, message.ptr);
    bb_str_free(heap, message);
    lexer->is_spoiled = true;
    return BB_BC_NO_TOKEN;
}

static bb_bc_token_kind read_string(bb_bc_lexer *lexer)
{
    size_t first_line = lexer->line_number;
    for (take(lexer); look(lexer) != '"'; keep(lexer)) {
        if (look(lexer) == END_OF_INPUT) {
            lexer->line_number = first_line;
            return reject(lexer, '"');
        }
    }
    take(lexer);
    return BB_BC_STRING;
}

static bb_bc_token_kind read_sign(bb_bc_lexer *lexer)
{
    enum { ALONE = 1, BEFORE_EQUALS = 2, TWICE = 4, OPERATOR = ALONE | BEFORE_EQUALS };
    /* clang-format off */
    static const unsigned char uses[256] = {
        ['+'] = OPERATOR | TWICE, ['-'] = OPERATOR | TWICE, ['&'] = ALONE | TWICE, ['|'] = TWICE,
        ['*'] = OPERATOR, ['/'] = OPERATOR, ['%'] = OPERATOR, ['^'] = OPERATOR,
        ['<'] = OPERATOR, ['>'] = OPERATOR, ['='] = OPERATOR, ['!'] = OPERATOR,
        ['('] = ALONE, [')'] = ALONE, ['['] = ALONE, [']'] = ALONE, ['{'] = ALONE, ['}'] = ALONE,
        [','] = ALONE, [';'] = ALONE, ['\n'] = ALONE,
    };
    /* clang-format on */
    char first = (char)take(lexer), second = bb_str_at(lexer->line, 0);
    unsigned use = uses[(unsigned char)first];
    bool is_double = (second == '=' && use & BEFORE_EQUALS) || (second == first && use & TWICE);
    if (!is_double && !(use & ALONE))
        return reject(lexer, (unsigned char)first);
    bb_buf_add_byte(&lexer->token, first);
    if (is_double)
        keep(lexer);
    return BB_BC_SIGN;
}

static bb_bc_token_kind read_token(bb_bc_lexer *lexer)
{
    lexer->token.len = 0;
    skip_space(lexer);
    int byte = look(lexer);
    if (byte == END_OF_INPUT)
        return BB_BC_END;
    if (bb_is_digit(byte) || bb_is_upper(byte) || byte == '.')
        return read_number(lexer);
    if (byte == '"')
        return read_string(lexer);
    if (!bb_is_lower(byte) && (byte != '_' || !lexer->in_library))
        return read_sign(lexer);
    while (bb_is_word(look(lexer)) && !bb_is_upper(look(lexer)))
        keep(lexer);
    return BB_BC_WORD;
}

void bb_bc_read_token(bb_bc_lexer *lexer)
{
    while (lexer->kind == BB_BC_NO_TOKEN)
        lexer->kind = read_token(lexer);
}
