/* The option parser, by GNU's rules: bundled letters, -oVALUE, --name=VALUE, unique prefixes, "--", and options after
 * operands. One table drives the parser, --help and the manual. */
#ifndef BB_OPTIONS_H
#define BB_OPTIONS_H

#include "base/buf.h"
#include "base/vec.h"

/* What an option stores at its offset. */
typedef enum {
    BB_OPTION_NOTHING, /* the command acts on the row's `value`, or the option asks for what is always so */
    BB_OPTION_FLAG,    /* bool: true */
    BB_OPTION_CLEAR,   /* bool: false */
    BB_OPTION_CHOICE,  /* int or enum: the row's `value`; of several rows, the last one given wins */
    BB_OPTION_TEXT,    /* bb_str: the argument, or "" if an optional one is missing; it starts with a null pointer */
    BB_OPTION_LIST,    /* bb_strs: each argument in turn */
} bb_option_action;

/* A table ends with a zeroed row. */
typedef struct {
    char letter;          /* 0 for none */
    const char *name;     /* NULL for none */
    const char *argument; /* its name in the help: NULL for none, and in [brackets] if it is optional */
    const char *help;     /* NULL for another spelling of the row above */
    bb_option_action action;
    unsigned offset;
    int value;
} bb_option;

/* The last three fields of a row. Each checks the field's type. */
#define BB_OPTION_FIELD(type, field, field_type) _Generic(((type *)0)->field, field_type : offsetof(type, field))
#define BB_FLAG(type, field) BB_OPTION_FLAG, BB_OPTION_FIELD(type, field, bool), 0
#define BB_CLEAR(type, field) BB_OPTION_CLEAR, BB_OPTION_FIELD(type, field, bool), 0
#define BB_TEXT(type, field) BB_OPTION_TEXT, BB_OPTION_FIELD(type, field, bb_str), 0
#define BB_LIST(type, field) BB_OPTION_LIST, BB_OPTION_FIELD(type, field, bb_strs), 0
#define BB_CHOICE(type, field, value) \
    BB_OPTION_CHOICE, offsetof(type, field) / (sizeof(((type *)0)->field) == sizeof(int)), value
#define BB_KEY(value) BB_OPTION_NOTHING, 0, value

enum {
    BB_OPTIONS_FIRST = 1 << 0,            /* the first operand ends the options */
    BB_OPTIONS_NEGATIVE_NUMBERS = 1 << 1, /* "-1" and "-.5" are operands */
    BB_OPTIONS_DIGITS = 1 << 2,           /* "-15" is the row whose letter is '0', with the argument "15" */
    BB_OPTIONS_PLUS = 1 << 3,             /* "+x" is an option too, and sets `plus` */
    BB_OPTIONS_NO_STANDARD = 1 << 4,      /* no --help and --version */
    BB_OPTIONS_USAGE_LINE = 1 << 5,       /* bad usage also shows the usage line, as grep does */
    BB_OPTIONS_NAMED_HINT = 1 << 6,       /* the line that points to --help starts with the name, as in diff */
};

typedef struct {
    /* Set these and zero the rest. */
    bb_heap *heap;
    const bb_option *table;
    unsigned rules;
    const bb_str *args;
    size_t arg_count;

    size_t next;    /* index in `args`; a command may take further arguments by advancing it */
    bb_str letters; /* the rest of a bundle */
    bool plus;
    bb_str argument; /* of the latest option; a null pointer when it had none */
    bb_strs operands;
    const char *error; /* getopt's message, after bb_option_next has returned NULL */
    char bad_letter;   /* the letter that it is about, or '-' for a long option */
    bool lacks_argument;
} bb_option_parser;

/* The rows of --help and --version. */
extern const bb_option bb_option_help, bb_option_version;

/* The next option's row; NULL at the end or on an error. */
const bb_option *bb_option_next(bb_option_parser *parser);

/* Carries out the row's action on `target`. */
void bb_option_store(const bb_option_parser *parser, const bb_option *option, void *target);

#endif
