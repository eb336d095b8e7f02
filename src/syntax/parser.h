/* The parser's insides, shared by the files of this folder.
 *
 * It descends recursively over its own copy of the text, which the tree then points into. The scanner only says what
 * starts at the cursor; a word is read when the grammar asks for it, because its place decides how.
 * Aliases and line continuations are edited into the copy at or after the cursor. That can move the copy, so places
 * are offsets. What the tree already points to stays where it is. A syntax error unwinds with BB_UNWIND_ERROR. */
#ifndef BB_PARSER_H
#define BB_PARSER_H

#include "base/buf.h"
#include "syntax/parse.h"

/* Classes of bytes, as bits. */
enum {
    BB_BYTE_BREAK = 1 << 0,  /* ends a word: blanks, newline and ; & | < > ( ) */
    BB_BYTE_ACTIVE = 1 << 1, /* \ ' " $ ` and NUL, which follows the text */
    BB_BYTE_PARENTHESIS = 1 << 2,
    BB_BYTE_BRACKET = 1 << 3,
    BB_BYTE_ANGLE = 1 << 4,
    BB_BYTE_OPEN_BRACE = 1 << 5,
    BB_BYTE_CLOSE_BRACE = 1 << 6,
    BB_BYTE_DOUBLE_QUOTE = 1 << 7,
    BB_BYTE_SLASH = 1 << 8,
    BB_BYTE_COLON = 1 << 9,
    BB_BYTE_QUESTION = 1 << 10,
    BB_BYTE_SEMICOLON = 1 << 11,
    BB_BYTE_EQUALS = 1 << 12,
    BB_BYTE_TILDE = 1 << 13,
    BB_BYTE_STAR = 1 << 14,
};

extern const uint16_t bb_byte_classes[256];

static inline unsigned bb_byte_class(char byte)
{
    return bb_byte_classes[(unsigned char)byte];
}

typedef enum {
    BB_TOKEN_WORD,
    BB_TOKEN_END,
    BB_TOKEN_NEWLINE, /* one of no length comes before the end */
    BB_TOKEN_SEMICOLON,
    BB_TOKEN_AMPERSAND,
    BB_TOKEN_AND,
    BB_TOKEN_OR,
    BB_TOKEN_PIPE,
    BB_TOKEN_PIPE_BOTH,
    BB_TOKEN_OPEN,
    BB_TOKEN_CLOSE,
    BB_TOKEN_CASE_END,
    BB_TOKEN_REDIRECT,
} bb_token_kind;

/* In the order of bb_reserved_words. */
typedef enum {
    BB_KEYWORD_IF,
    BB_KEYWORD_THEN,
    BB_KEYWORD_ELSE,
    BB_KEYWORD_ELIF,
    BB_KEYWORD_FI,
    BB_KEYWORD_CASE,
    BB_KEYWORD_ESAC,
    BB_KEYWORD_FOR,
    BB_KEYWORD_SELECT,
    BB_KEYWORD_WHILE,
    BB_KEYWORD_UNTIL,
    BB_KEYWORD_DO,
    BB_KEYWORD_DONE,
    BB_KEYWORD_IN,
    BB_KEYWORD_FUNCTION,
    BB_KEYWORD_TIME,
    BB_KEYWORD_OPEN_BRACE,
    BB_KEYWORD_CLOSE_BRACE,
    BB_KEYWORD_NOT,
    BB_KEYWORD_OPEN_TEST,
    BB_KEYWORD_CLOSE_TEST,
    BB_KEYWORD_COPROC,
    BB_KEYWORD_NONE,
} bb_keyword;

/* What starts at the cursor. */
typedef struct {
    bb_token_kind kind;
    size_t length;    /* of a word: up to its first quote, expansion or break */
    unsigned classes; /* of a word's first `length` bytes */
    bool plain;       /* a word that has no more than those */
    union {
        bb_redirect_op redirect;
        bb_case_end case_end;
    };
} bb_token;

/* The line that the byte at `offset` is on, continuations that were edited out aside. */
typedef struct {
    size_t offset;
    uint32_t number;
} bb_line_mark;

/* The innermost compound command that is open. */
typedef struct {
    const char *word;
    uint32_t line;
} bb_opener;

typedef struct {
    char *text;
    size_t at;
    size_t end;
    size_t capacity;
    size_t word_end; /* of the latest word */
    bb_token token;
    bb_line_mark line;
    uint32_t joined_lines;
    uint32_t depth;
    size_t tokens;
    bool gave_last_newline;
    bool in_substitution;
    bb_opener opener;

    bb_run *run;
    bb_arena *arena;
    const bb_source *source;
    bb_diagnostics *diagnostics;
    bb_buf scratch;

    struct bb_open_alias *aliases;      /* those whose text the cursor is in, innermost first */
    struct bb_open_here_doc *here_docs; /* those whose bodies follow the next newline, latest first */
    bb_respelling *respellings;         /* that no word has claimed, latest first, at offsets in `text` */
    uint8_t *not_arithmetic;            /* a bit for each offset where (( proved to open two parentheses */
} bb_parser;

/* input.c */

void bb_parser_init(bb_parser *p, bb_arena *arena, const bb_source *source, bb_diagnostics *diagnostics);
/* Runs `body`, and frees what the parser holds however it ends. Returns false after a syntax error. */
bool bb_parser_run(bb_parser *p, void (*body)(void *), void *argument);
BB_NORETURN BB_PRINTF(2) void bb_parser_fail(bb_parser *p, const char *format, ...);
BB_NORETURN void bb_parser_fail_unclosed(bb_parser *p, char closer);

/* Offsets must not decrease from call to call. */
uint32_t bb_parser_line(bb_parser *p, size_t offset);
void bb_parser_join_lines(bb_parser *p, size_t offset);
/* Replaces the current token while it names an alias. */
void bb_parser_expand_aliases(bb_parser *p);
/* Forgets the aliases that the cursor has left, and says whether one of them ended with a blank. */
bool bb_parser_leave_aliases(bb_parser *p);
bool bb_parser_in_alias(const bb_parser *p);

/* The byte `ahead` of the cursor, once continuations there are gone. No byte before it may be the final NUL. */
static inline char bb_parser_peek(bb_parser *p, size_t ahead)
{
    if (BB_UNLIKELY(p->text[p->at + ahead] == '\\'))
        bb_parser_join_lines(p, p->at + ahead);
    return p->text[p->at + ahead];
}

static inline bool bb_parser_skip(bb_parser *p, char byte)
{
    bool found = bb_parser_peek(p, 0) == byte;
    p->at += found;
    return found;
}

static inline bb_str bb_parser_since(const bb_parser *p, size_t start)
{
    return (bb_str){p->text + start, p->at - start};
}

static inline bb_str bb_parser_rest(const bb_parser *p)
{
    return (bb_str){p->text + p->at, p->end - p->at};
}

/* One level of nesting. The caller takes it off `depth` again. */
static inline void bb_parser_descend(bb_parser *p)
{
    bb_stack_check(p->run);
    bb_limit_check(p->run, BB_LIMIT_AST_DEPTH, ++p->depth);
}

/* token.c */

/* Moves the cursor over blanks and a comment, and sets `token`. */
void bb_token_scan(bb_parser *p);
/* Passes an operator or a plain word. After a newline come the bodies of here-documents. */
void bb_token_pass(bb_parser *p);
void bb_token_next(bb_parser *p);
void bb_token_skip_newlines(bb_parser *p);
bb_keyword bb_token_keyword(const bb_parser *p);
/* How a message names the current token. The parse cannot go on afterwards. */
bb_str bb_token_describe(bb_parser *p);
BB_NORETURN void bb_token_unexpected(bb_parser *p);
BB_NORETURN void bb_token_unexpected_text(bb_parser *p, bb_str text);
void bb_token_expect(bb_parser *p, bb_token_kind kind);

static inline bb_str bb_token_text(const bb_parser *p)
{
    return (bb_str){p->text + p->at, p->token.length};
}

static inline bool bb_token_is(const bb_parser *p, const char *word)
{
    return p->token.plain && bb_str_is(bb_token_text(p), word);
}

static inline bool bb_token_accept(bb_parser *p, bb_token_kind kind)
{
    if (p->token.kind != kind)
        return false;
    bb_token_next(p);
    return true;
}

/* parts.c and param.c: these work on bytes and leave `token` stale. */

typedef struct {
    bb_part *first;
    bb_part *last;
} bb_parts;

typedef enum {
    BB_UNQUOTED,
    BB_IN_QUOTES,
    BB_IN_HERE_DOC,
    BB_IN_ARITHMETIC,
    BB_IN_OPERAND,          /* the word of ${x-word} and its like, inside double quotes */
    BB_IN_HERE_DOC_OPERAND, /* the same inside a here-document */
    BB_IN_OPERAND_QUOTES,   /* double quotes inside either */
} bb_quoting;

bb_part *bb_parts_add(bb_parser *p, bb_parts *parts, bb_part_kind kind);
void bb_parts_add_text(bb_parser *p, bb_parts *parts, bb_part_kind kind, bb_str text);
/* Adds the next `count` bytes as the text of their place. */
void bb_parts_take(bb_parser *p, bb_parts *parts, bb_quoting quoting, size_t count);
/* Joins each run of quoted texts. */
bb_part *bb_parts_finish(bb_parser *p, bb_parts *parts);

/* Each reads up to a byte of the classes `stops` and returns it, or NUL at the end of the text. */
char bb_read_parts(bb_parser *p, bb_parts *parts, bb_quoting quoting, unsigned stops);
/* Also stops at a closing byte of the class `pair`, parentheses or brackets, that has no opening one. */
char bb_read_balanced(bb_parser *p, bb_parts *parts, bb_quoting quoting, unsigned pair, unsigned stops);
/* At a < or >: reads a process substitution if it starts one. */
bool bb_read_process(bb_parser *p, bb_parts *parts);
/* At the second parenthesis of ((: reads through )). NULL, with the cursor unmoved, if the two close apart. */
bb_word *bb_read_arithmetic(bb_parser *p);
/* At a $. Returns false, with the cursor unmoved, if no parameter follows. */
bool bb_read_param(bb_parser *p, bb_parts *parts, bb_quoting quoting);
/* Adds the parts of a text that bash reads only when it expands it: an error in it becomes a BB_PART_BAD. */
void bb_read_deferred(bb_parser *p, bb_parts *parts, bb_str text, bb_quoting quoting);

/* word.c and assignment.c */

typedef enum {
    BB_WORD_SINGLE,   /* has no brace expansion */
    BB_WORD_ARGUMENT, /* has it, and the tildes of an assignment if it looks like one */
    BB_WORD_VALUE,    /* of an assignment */
    BB_WORD_REGEX,
} bb_word_role;

/* The word from `start` to the cursor. */
bb_word *bb_word_new(bb_parser *p, bb_part *parts, size_t start);
/* Gives the word, whose source is at `start`, the respellings from there on. */
void bb_word_claim_respellings(bb_parser *p, bb_word *word, size_t start);
void bb_word_mark_tildes(bb_parser *p, bb_word *word, bb_word_role role);
bool bb_word_may_have_braces(const bb_word *word);
/* Reads on to the end of the word that began at `start` with `parts`. */
bb_word *bb_read_word_rest(bb_parser *p, bb_parts *parts, size_t start, bb_word_role role);
/* Reads the current token, which must be a word, and scans the next. */
bb_word *bb_parse_token_word(bb_parser *p, bb_word_role role);

/* Reads the current word where a command may start. Returns NULL and sets `*word` if it is no assignment. */
bb_assignment *bb_parse_assignment(bb_parser *p, bb_word **word);
/* Reads the current word as an argument of `command`, which may be one that takes assignments. */
bb_word *bb_parse_argument(bb_parser *p, const bb_word *command);
/* At a (: reads through the ). */
bb_assignment *bb_read_elements(bb_parser *p);

/* redirect.c */

/* Whether `word`, which was just read, is the descriptor or {variable} of the current token. */
bool bb_redirect_has_prefix(const bb_parser *p, const bb_word *word);
/* `prefix` is NULL or such a word. */
bb_redirect *bb_parse_redirect(bb_parser *p, const bb_word *prefix);
void bb_read_here_docs(bb_parser *p);
/* Puts back the open here-documents that were set aside, before any newer ones. */
void bb_restore_here_docs(bb_parser *p, struct bb_open_here_doc *older);

/* command.c, compound.c and conditional.c */

bb_statement *bb_statement_new(bb_parser *p, bb_statement_kind kind, uint32_t line);
bb_statement *bb_parse_script(bb_parser *p);
/* Up to a token that cannot start a command; NULL when that is the first. */
bb_statement *bb_parse_list(bb_parser *p);
/* With its redirections. NULL when none starts here; `keyword` is that of the current token. */
bb_statement *bb_parse_compound_command(bb_parser *p, bb_keyword keyword);
/* From [[ through ]]. */
bb_test *bb_parse_conditional(bb_parser *p);

/* skim.c */

/* The index after the byte at `index`, or after the whole quotation or expansion that starts there. */
size_t bb_skim(bb_run *run, bb_str text, size_t index);

/* parse.c */

/* Parses one result of brace expansion. NULL if it is malformed. */
bb_word *bb_parse_brace_result(bb_arena *arena, bb_str text);

#endif
