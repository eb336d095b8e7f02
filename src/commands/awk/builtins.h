/* awk's built-in functions. */
#ifndef BB_AWK_BUILTINS_H
#define BB_AWK_BUILTINS_H

#include "commands/awk/convert.h"

enum {
    PARAMETER_SCALAR = 's',
    PARAMETER_REGEX = 'r',  /* /.../ stands for itself */
    PARAMETER_ANY = 'a',    /* may be an array, or become one */
    PARAMETER_TARGET = 't', /* is assigned when the result is positive */
    PARAMETER_MORE = '*',   /* any number of scalars */
};

enum {
    BUILTIN_CHANGES = 1 << 0,   /* it may change a variable or the record */
    BUILTIN_BORROWS = 1 << 1,   /* of a view, it may return a view */
    BUILTIN_ON_RECORD = 1 << 2, /* $0 follows the required arguments when nothing else does */
};

/* The arguments are slots. */
typedef awk_value awk_builtin_function(awk_state *awk, awk_value *const *arguments, size_t count);

/* The head of one, which need not use all of its parameters. */
#define AWK_BUILTIN(name)                                                                                       \
    awk_value name(__attribute__((unused)) awk_state *awk, __attribute__((unused)) awk_value *const *arguments, \
                   __attribute__((unused)) size_t count)

typedef struct {
    bb_str name;
    awk_builtin_function *function;
    const char *parameters;
    unsigned required;
    unsigned traits; /* BUILTIN_... */
} awk_builtin;

extern const awk_builtin awk_builtins[];

/* Its index, or -1. */
int awk_builtin_named(bb_str name);

static inline char awk_parameter_kind(const awk_builtin *builtin, size_t index)
{
    return index < strlen(builtin->parameters) ? builtin->parameters[index] : PARAMETER_MORE;
}

bool awk_builtin_takes(const awk_builtin *builtin, size_t count);

/* For an indirect call. The result borrows nothing. */
awk_value awk_call_builtin_named(awk_state *awk, bb_str name, awk_value *arguments, size_t count);

/* Of the running builtin's regex site or template. */
static inline uint32_t awk_site_number(const awk_state *awk)
{
    return awk->at->operation == OP_BUILTIN ? awk->at->variant : 0;
}

/* The array that argument `index`, counted from 0, must be. */
awk_array *awk_array_argument(awk_state *awk, const char *function, awk_value *const *arguments, size_t index);

/* The number of characters in some text. */
size_t awk_count_characters(awk_state *awk, bb_str text);

/* builtins_text.c */
awk_builtin_function awk_do_length, awk_do_substr, awk_do_index, awk_do_tolower, awk_do_toupper, awk_do_sprintf;

/* builtins_regex.c */
awk_builtin_function awk_do_match, awk_do_sub, awk_do_gsub, awk_do_gensub, awk_do_split, awk_do_patsplit;

/* builtins_math.c */
awk_builtin_function awk_do_int, awk_do_sqrt, awk_do_exp, awk_do_log, awk_do_sin, awk_do_cos, awk_do_atan2, awk_do_rand,
    awk_do_srand, awk_do_strtonum, awk_do_and, awk_do_or, awk_do_xor, awk_do_compl, awk_do_lshift, awk_do_rshift;

/* builtins_time.c */
awk_builtin_function awk_do_systime, awk_do_strftime, awk_do_mktime;

#endif
