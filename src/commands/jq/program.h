/* A compiled program, and how it runs.
 *
 * A program is a tree of nodes. A node sends each of its outputs to a sink, so backtracking is a return from a C
 * function. Most nodes are known to give at most one output; those are computed directly, and their tail calls loop. */
#ifndef BB_JQ_PROGRAM_H
#define BB_JQ_PROGRAM_H

#include "commands/jq/json.h"

typedef enum {
    JQ_IDENTITY,
    JQ_CONSTANT, /* which is nothing for `empty` */
    JQ_VARIABLE,
    JQ_FIELD, /* .[constant] */
    JQ_ITERATE,
    JQ_INDEX,    /* target, key */
    JQ_OPERATOR, /* left, right */
    JQ_APPLY,    /* a builtin's operands, then its filters */
    JQ_COMMA,    /* left, right */
    /* These hand over to another node. */
    JQ_PIPE, /* left, right */
    JQ_IF,   /* condition, then, else */
    JQ_BIND, /* source, body */
    JQ_CALL, /* the input and the $ arguments, then all of the arguments as filters */
    JQ_CALL_PARAMETER,
} jq_node_kind;

typedef enum {
    JQ_ADD,
    JQ_SUBTRACT,
    JQ_MULTIPLY,
    JQ_DIVIDE,
    JQ_MODULO,
    JQ_EQUAL,
    JQ_UNEQUAL,
    JQ_LESS,
    JQ_LESS_OR_EQUAL,
    JQ_GREATER,
    JQ_GREATER_OR_EQUAL,
    JQ_OTHERWISE, /* of //= */
    JQ_REPLACE,   /* of = */
} jq_operator;

typedef struct {
    bool is_value; /* written with a $ */
    bool is_called;
    bool single; /* as every argument for it is */
} jq_parameter;

typedef struct {
    struct jq_node *body; /* NULL while it is being parsed */
    jq_parameter *parameters;
    size_t arity;
} jq_function;

typedef struct jq_node {
    jq_node_kind kind;
    bool single;   /* it gives at most one output */
    bool direct;   /* so does each of its operands */
    bool optional; /* a trailing ? turns a failure to index or iterate into no output */
    bool forward;  /* its first operand varies slowest, not its last */
    jq_operator operator_kind;
    size_t hops; /* out through the scopes, to a variable, a parameter, or where a function is defined */
    union {
        jq_value constant;
        const struct jq_builtin *builtin;
        jq_function *function;
        jq_parameter *parameter;
    };
    size_t operand_count; /* the leading parts, which it needs the values of */
    size_t part_count;
    struct jq_node *parts[];
} jq_node;

/* One variable, label or parameter, and through `outer` all the others that are in sight. */
typedef struct jq_scope {
    jq_cell cell;
    struct jq_scope *outer;
    jq_value value;
    const jq_node *filter; /* a parameter's argument, and the scope that it runs in */
    struct jq_scope *filter_scope;
} jq_scope;

/* How a value was reached, last step first. It is NULL unless a path is being asked for.
 * An output that is not identical to `value` has left the path. Both values are lent. */
typedef struct jq_path {
    const struct jq_path *parent; /* NULL at the root, which has no key */
    jq_value key;
    jq_value value;
} jq_path;

/* A node at work. */
typedef struct {
    jq_vm *vm;
    const jq_node *node;
    jq_scope *scope;
    const jq_path *path;
    struct jq_sink *sink;
    jq_value *args; /* the values of its operands, the input first for a named builtin; it may jq_take them */
} jq_call;

/* Receives outputs. `emit` takes the value. It returns false, as does every generator on the way back, to throw the
 * machine's error; or, when there is no error, to stop the generator for the sink that set `stopped`.
 * After an error `?//` may send it more outputs, so its state must stay usable. */
typedef struct jq_sink {
    bool (*emit)(struct jq_sink *sink, jq_value value, const jq_path *path);
    const jq_call *call;
    jq_value state;
    bool stopped;
} jq_sink;

/* When a generator gives at most one output. */
typedef enum {
    JQ_SINGLE_NEVER,
    JQ_SINGLE_ALWAYS,
    JQ_SINGLE_AS_FILTERS,    /* when its filters do */
    JQ_SINGLE_UNLESS_GLOBAL, /* when it is given a regular expression without the g flag */
} jq_singleness;

typedef struct jq_builtin {
    const char *name;
    const char *parameters; /* a letter each: 'f' for a filter and 'v' for a value; 'V' if they go `forward` */
    /* One of these three. */
    jq_value (*compute)(const jq_call *call); /* gives a value, nothing, or a failure */
    bool (*generate)(const jq_call *call);
    const char *definition; /* in jq, with the parameters f, g, h and i */
    jq_singleness singleness;
    int variant; /* tells apart the rows that share a function */
} jq_builtin;

/* Compiling (parser.c, demand.c) */

/* `globals` is an object of named values. A program that is wrong is reported, and ends the command. */
const jq_node *jq_compile(jq_vm *vm, bb_str text, jq_value globals);

/* What the program can read of its input. */
const jq_demand *jq_demand_of(jq_vm *vm, const jq_node *program);

/* Running (eval.c). Each function takes `input`. */

bool jq_run(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope, const jq_path *path, jq_sink *sink);

/* Of a node that is single: its output, nothing, or a failure. */
jq_value jq_eval(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope);

/* The same for any node, which stops after its first output. */
jq_value jq_eval_first(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope);

/* A scope with one more variable. Takes `value`. */
static inline jq_scope *jq_scope_new(jq_vm *vm, jq_scope *outer, jq_value value)
{
    jq_scope *scope = bb_alloc(vm->heap, sizeof *scope);
    *scope = (jq_scope){.cell = {1}, .outer = outer, .value = value};
    if (outer)
        outer->cell.references++;
    return scope;
}

void jq_scope_release(jq_vm *vm, jq_scope *scope);

/* For sinks: one appends each output to its state, an array; one makes the first its state, and stops. */
bool jq_append_output(jq_sink *sink, jq_value value, const jq_path *path);
bool jq_keep_first_output(jq_sink *sink, jq_value value, const jq_path *path);

/* Sends on a result, which may be nothing or a failure. */
static inline bool jq_send(jq_sink *sink, jq_value result, const jq_path *path)
{
    return jq_is_value(result) ? sink->emit(sink, result, path) : result.kind == JQ_NOTHING;
}

/* The same to a node's sink. Sinks that pass a value on nest as deeply again as the nodes that made them. */
static inline bool jq_emit_at(const jq_call *call, jq_value result, const jq_path *path)
{
    bb_stack_check(call->vm->run);
    return jq_send(call->sink, result, path);
}

static inline bool jq_emit(const jq_call *call, jq_value result)
{
    return jq_emit_at(call, result, call->path);
}

static inline const jq_node *jq_filter(const jq_call *call, size_t index)
{
    return call->node->parts[call->node->operand_count + index];
}

static inline bool jq_run_filter(const jq_call *call, size_t index, jq_value input, const jq_path *path, jq_sink *sink)
{
    return jq_run(call->vm, jq_filter(call, index), input, call->scope, path, sink);
}

/* An array of a filter's outputs, or a failure. */
jq_value jq_collect(const jq_call *call, size_t index, jq_value input);

static inline int jq_variant(const jq_call *call)
{
    return call->node->builtin->variant;
}

/* Gives `result` if `succeeded`; otherwise releases it and gives a failure. */
static inline jq_value jq_result_if(jq_vm *vm, bool succeeded, jq_value result)
{
    if (succeeded)
        return result;
    jq_release(vm, result);
    return JQ_VALUE(JQ_FAILED);
}

/* Operators (operators.c). Takes both operands. */

jq_value jq_operate(jq_vm *vm, jq_operator operator_kind, jq_value left, jq_value right);
/* At each separator, or into characters when that is empty. */
jq_value jq_split(jq_vm *vm, bb_str text, bb_str separator);

/* Paths (paths.c). A key is a string, an index, or an object with a slice's start and end. */

jq_value jq_index(jq_vm *vm, jq_value target, jq_value key);
jq_value jq_get_path(jq_vm *vm, jq_value root, const jq_value *keys, size_t count);
/* Takes `value`. These two return false when they fail. */
bool jq_set_path(jq_vm *vm, jq_value *root, const jq_value *keys, size_t count, jq_value value);
bool jq_delete_paths(jq_vm *vm, jq_value *root, jq_value paths);
/* Where a value is that exists and lies in no slice, after making its containers unshared; otherwise NULL. */
jq_value *jq_find_slot(jq_vm *vm, jq_value *root, const jq_value *keys, size_t count);
/* An array of the keys. */
jq_value jq_path_keys(jq_vm *vm, const jq_path *path);
/* Whether `value` is still on the path. If not it fails, about an attempt to read `key`, or to iterate if nothing. */
bool jq_check_step(jq_vm *vm, const jq_path *path, jq_value value, jq_value key);

#endif
