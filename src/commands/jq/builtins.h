/* The builtins, by subject. Each table ends with a zeroed row. */
#ifndef BB_JQ_BUILTINS_H
#define BB_JQ_BUILTINS_H

#include "commands/jq/program.h"

extern const jq_builtin jq_control_builtins[], jq_path_builtins[], jq_collection_builtins[], jq_order_builtins[],
    jq_string_builtins[], jq_regex_builtins[], jq_format_builtins[], jq_math_builtins[], jq_date_builtins[],
    jq_system_builtins[];

/* NULL when there is none. */
const jq_builtin *jq_builtin_find(bb_str name, size_t arity);
/* "name/arity", and an array of that for every builtin. */
jq_value jq_signature(jq_vm *vm, bb_str name, size_t arity);
jq_value jq_builtin_names(jq_vm *vm);

/* What the syntax stands for. The comments list the operands, and after a semicolon the filters. */
extern const jq_builtin jq_syntax_array;       /* input; elements */
extern const jq_builtin jq_syntax_object;      /* key, value, key, value... */
extern const jq_builtin jq_syntax_interpolate; /* pieces */
extern const jq_builtin jq_syntax_negate;      /* number */
extern const jq_builtin jq_syntax_alternative; /* input; left, right */
extern const jq_builtin jq_syntax_try;         /* input; body, handler */
extern const jq_builtin jq_syntax_retry;       /* input; attempt, what to do if an error comes back from it */
extern const jq_builtin jq_syntax_label;       /* input; body */
extern const jq_builtin jq_syntax_break;       /* label */
extern const jq_builtin jq_syntax_reduce;      /* input, start; source, update */
extern const jq_builtin jq_syntax_foreach;     /* input, start; source, update, extract */
extern const jq_builtin jq_syntax_assign;      /* input, value; paths */
extern const jq_builtin jq_syntax_modify;      /* input; paths, update */

/* The @name format, or NULL. */
const jq_builtin *jq_format_find(bb_str name);

/* A sorted copy of an array. */
jq_value jq_sorted(jq_vm *vm, jq_value array);
/* An object of the exported variables. */
jq_value jq_environment(jq_vm *vm);
/* What `modulemeta` gives. */
jq_value jq_describe_module(jq_vm *vm, jq_value name);

#endif
