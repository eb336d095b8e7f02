/* Runs nodes: directly when they are single, and through sinks when they are not or when a path is being traced. */
#include "commands/jq/program.h"

enum { USUAL_OPERANDS = 6 };

static void drop_scope(jq_cell **dead, jq_scope *scope)
{
    if (scope && --scope->cell.references == 0) {
        scope->cell.next_dead = *dead;
        *dead = &scope->cell;
    }
}

void jq_scope_release(jq_vm *vm, jq_scope *scope)
{
    jq_cell *dead = NULL;
    drop_scope(&dead, scope);
    while (dead) {
        scope = (jq_scope *)dead;
        dead = dead->next_dead;
        drop_scope(&dead, scope->outer);
        drop_scope(&dead, scope->filter_scope);
        jq_release(vm, scope->value);
        bb_free(vm->heap, scope);
    }
}

static inline jq_scope *retain_scope(jq_scope *scope)
{
    if (scope)
        scope->cell.references++;
    return scope;
}

static inline jq_scope *scope_of(jq_vm *vm, const jq_node *node, jq_scope *scope)
{
    bb_spend(vm->run, node->hops / 16);
    for (size_t hops = node->hops; hops; hops--)
        scope = scope->outer;
    return scope;
}

static BB_NOINLINE jq_value index_by_node(jq_vm *vm, const jq_node *node, jq_value target, jq_value key)
{
    jq_value result = jq_index(vm, target, key);
    if (result.kind != JQ_FAILED || !node->optional)
        return result;
    jq_release(vm, jq_catch(vm));
    return JQ_VALUE(JQ_NOTHING);
}

static inline jq_value read_field(jq_vm *vm, const jq_node *node, jq_value target)
{
    if (target.kind != JQ_OBJECT || node->constant.kind != JQ_STRING)
        return index_by_node(vm, node, target, node->constant);
    const jq_member *member = jq_object_find(vm, target, node->constant);
    return member ? jq_retain(member->value) : JQ_VALUE(JQ_NULL);
}

/* As jq_eval, but it borrows the input, and a leaf costs no call. */
static BB_ALWAYS_INLINE jq_value peek(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope)
{
    if (node->kind > JQ_FIELD)
        return jq_eval(vm, node, jq_retain(input), scope);
    if (node->kind == JQ_FIELD)
        return read_field(vm, node, input);
    if (node->kind == JQ_VARIABLE)
        return jq_retain(scope_of(vm, node, scope)->value);
    return jq_retain(node->kind == JQ_CONSTANT ? node->constant : input);
}

/* jq_eval, for the last user of an input. */
static BB_ALWAYS_INLINE jq_value consume(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope)
{
    if (node->kind > JQ_FIELD)
        return jq_eval(vm, node, input, scope);
    jq_value result = peek(vm, node, input, scope);
    jq_release(vm, input);
    return result;
}

/* Operands */

static inline jq_value *new_args(jq_vm *vm, const jq_node *node, jq_value *room)
{
    return node->operand_count <= USUAL_OPERANDS ? room : bb_alloc_array(vm->heap, node->operand_count, sizeof *room);
}

static inline void free_args(jq_vm *vm, const jq_node *node, jq_value *args)
{
    if (node->operand_count > USUAL_OPERANDS)
        bb_free(vm->heap, args);
}

/* The position of the operand that is computed at `turn`. */
static inline size_t operand_at(const jq_node *node, size_t turn)
{
    return node->forward ? turn : node->operand_count - 1 - turn;
}

static inline void release_args(jq_vm *vm, const jq_node *node, jq_value *args, size_t turns)
{
    for (size_t turn = 0; turn < turns; turn++)
        jq_release(vm, args[operand_at(node, turn)]);
}

/* Computes the operands of a direct node. If one gives no value, returns what it gave and leaves none in `args`. */
static BB_ALWAYS_INLINE jq_value gather(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope, jq_value *args)
{
    jq_value value = JQ_VALUE(JQ_NULL);
    for (size_t turn = 0; turn < node->operand_count; turn++) {
        size_t position = operand_at(node, turn);
        args[position] = value = peek(vm, node->parts[position], input, scope);
        if (BB_UNLIKELY(!jq_is_value(value))) {
            release_args(vm, node, args, turn);
            break;
        }
    }
    jq_release(vm, input);
    return value;
}

/* The scope of a called function's body. */
static jq_scope *bind_arguments(jq_vm *vm, const jq_node *node, jq_scope *caller, jq_value *args)
{
    jq_scope *scope = retain_scope(scope_of(vm, node, caller));
    for (size_t i = 0, next_value = 1; i < node->function->arity; i++) {
        const jq_parameter *parameter = &node->function->parameters[i];
        jq_scope *outer = scope;
        scope = jq_scope_new(vm, outer, parameter->is_value ? jq_take(&args[next_value++]) : JQ_VALUE(JQ_NULL));
        if (outer)
            outer->cell.references--;
        if (!parameter->is_called)
            continue;
        /* A parameter that is only passed on keeps its own scope, so that recursion does not pile them up. */
        const jq_node *argument = node->parts[node->operand_count + i];
        const jq_scope *passed = argument->kind == JQ_CALL_PARAMETER ? scope_of(vm, argument, caller) : NULL;
        scope->filter = passed ? passed->filter : argument;
        scope->filter_scope = retain_scope(passed ? passed->filter_scope : caller);
    }
    return scope;
}

/* Handing over */

typedef struct {
    const jq_node *node;
    jq_value input; /* nothing or a failure once there is no more to do */
    jq_scope *scope;
    jq_scope *owned; /* keeps `scope` alive, unless the caller does */
} cursor;

/* Takes the reference to `scope`. */
static inline void move_into(jq_vm *vm, cursor *at, const jq_node *node, jq_scope *scope)
{
    if (at->owned)
        jq_scope_release(vm, at->owned);
    at->node = node;
    at->scope = at->owned = scope;
}

static BB_NOINLINE jq_value call_with_arguments(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *caller,
                                                jq_scope **inner)
{
    jq_value room[USUAL_OPERANDS], *args = new_args(vm, node, room);
    jq_value outcome = gather(vm, node, input, caller, args);
    *inner = NULL;
    if (jq_is_value(outcome)) {
        *inner = bind_arguments(vm, node, caller, args);
        outcome = args[0];
    }
    free_args(vm, node, args);
    return outcome;
}

/* Moves from a direct node to the one that it hands over to. */
static BB_ALWAYS_INLINE void hand_over(jq_vm *vm, cursor *at)
{
    const jq_node *node = at->node;
    bb_tick(vm->run, 1);
    if (node->kind == JQ_PIPE) {
        at->input = consume(vm, node->parts[0], at->input, at->scope);
        at->node = node->parts[1];
    } else if (node->kind == JQ_IF || node->kind == JQ_BIND) {
        jq_value value = peek(vm, node->parts[0], at->input, at->scope);
        if (BB_UNLIKELY(!jq_is_value(value))) {
            jq_release(vm, at->input);
            at->input = value;
        } else if (node->kind == JQ_BIND) {
            move_into(vm, at, node->parts[1], jq_scope_new(vm, at->scope, value));
        } else {
            at->node = node->parts[jq_is_true(value) ? 1 : 2];
            jq_release(vm, value);
        }
    } else if (node->kind == JQ_CALL_PARAMETER) {
        const jq_scope *parameter = scope_of(vm, node, at->scope);
        move_into(vm, at, parameter->filter, retain_scope(parameter->filter_scope));
    } else if (!node->function->arity) {
        at->scope = scope_of(vm, node, at->scope);
        at->node = node->function->body;
    } else {
        jq_scope *inner;
        at->input = call_with_arguments(vm, node, at->input, at->scope, &inner);
        move_into(vm, at, node->function->body, inner);
    }
}

/* Single nodes */

static bool keep_output(jq_sink *sink, jq_value value, const jq_path *path)
{
    (void)path;
    sink->state = value;
    return true;
}

bool jq_keep_first_output(jq_sink *sink, jq_value value, const jq_path *path)
{
    sink->stopped = keep_output(sink, value, path);
    return false;
}

static BB_NOINLINE jq_value eval_builtin(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope)
{
    jq_value room[USUAL_OPERANDS];
    jq_call call = {.vm = vm, .node = node, .scope = scope, .args = new_args(vm, node, room)};
    jq_value result = gather(vm, node, input, scope, call.args);
    bb_tick(vm->run, 1 + node->operand_count);
    if (jq_is_value(result)) {
        if (node->builtin->compute) {
            result = node->builtin->compute(&call);
        } else {
            jq_sink keeper = {.emit = keep_output};
            call.sink = &keeper;
            bool succeeded = node->builtin->generate(&call);
            result = jq_result_if(vm, succeeded, keeper.state);
        }
        for (size_t i = 0; i < node->operand_count; i++)
            jq_release(vm, call.args[i]);
    }
    free_args(vm, node, call.args);
    return result;
}

/* Takes both. */
static inline jq_value join_operands(jq_vm *vm, const jq_node *node, jq_value left, jq_value right)
{
    if (node->kind == JQ_OPERATOR)
        return jq_operate(vm, node->operator_kind, left, right);
    jq_value result = index_by_node(vm, node, left, right);
    jq_release(vm, left);
    jq_release(vm, right);
    return result;
}

static inline jq_value eval_binary(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope)
{
    bb_tick(vm->run, 1);
    jq_value right = peek(vm, node->parts[1], input, scope);
    if (BB_UNLIKELY(!jq_is_value(right))) {
        jq_release(vm, input);
        return right;
    }
    jq_value left = consume(vm, node->parts[0], input, scope);
    if (BB_LIKELY(jq_is_value(left)))
        return join_operands(vm, node, left, right);
    jq_release(vm, right);
    return left;
}

jq_value jq_eval(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope)
{
    bb_stack_check(vm->run);
    cursor at = {node, input, scope, NULL};
    while (at.node->kind >= JQ_PIPE && jq_is_value(at.input))
        hand_over(vm, &at);
    jq_value result;
    if (!jq_is_value(at.input))
        result = at.input;
    else if (at.node->kind <= JQ_FIELD)
        result = consume(vm, at.node, at.input, at.scope);
    else if (at.node->kind == JQ_APPLY)
        result = eval_builtin(vm, at.node, at.input, at.scope);
    else
        result = eval_binary(vm, at.node, at.input, at.scope);
    if (at.owned)
        jq_scope_release(vm, at.owned);
    return result;
}

jq_value jq_eval_first(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope)
{
    if (node->single)
        return jq_eval(vm, node, input, scope);
    jq_sink keeper = {.emit = jq_keep_first_output};
    return jq_run(vm, node, input, scope, NULL, &keeper) || keeper.stopped ? keeper.state : JQ_VALUE(JQ_FAILED);
}

/* Generators */

bool jq_append_output(jq_sink *sink, jq_value value, const jq_path *path)
{
    (void)path;
    jq_array_push(sink->call->vm, &sink->state, value);
    return true;
}

jq_value jq_collect(const jq_call *call, size_t index, jq_value input)
{
    jq_sink collector = {.emit = jq_append_output, .call = call, .state = jq_array_new(call->vm, 3)};
    bool succeeded = jq_run_filter(call, index, input, NULL, &collector);
    return jq_result_if(call->vm, succeeded, collector.state);
}

/* Takes `target`. */
static bool emit_indexed(const jq_call *call, jq_value target, jq_value key, const jq_path *path)
{
    jq_vm *vm = call->vm;
    bool on_path = !path || jq_check_step(vm, path, target, key);
    jq_path step = {path, key, on_path ? index_by_node(vm, call->node, target, key) : JQ_VALUE(JQ_FAILED)};
    jq_release(vm, target);
    if (!path)
        return jq_emit_at(call, step.value, NULL);
    bool succeeded = jq_emit_at(call, jq_retain(step.value), &step);
    jq_release(vm, step.value);
    return succeeded;
}

static bool index_target(jq_sink *sink, jq_value target, const jq_path *path)
{
    return emit_indexed(sink->call, target, sink->state, path);
}

static bool iterate(const jq_call *call, jq_value container)
{
    jq_vm *vm = call->vm;
    const jq_path *path = call->path;
    if (path && !jq_check_step(vm, path, container, JQ_VALUE(JQ_NOTHING)))
        return false;
    if (!jq_is_container(container))
        return call->node->optional || jq_emit(call, jq_fail_to_iterate(vm, container));
    for (size_t i = 0, count = jq_count(container); i < count; i++) {
        bb_tick(vm->run, 1);
        jq_path step = {path, jq_key_at(container, i), jq_item(container, i)};
        if (!call->sink->emit(call->sink, jq_retain(step.value), path ? &step : NULL))
            return false;
    }
    return true;
}

static bool run_right_side(jq_sink *sink, jq_value value, const jq_path *path)
{
    const jq_call *call = sink->call;
    const jq_node *right = call->node->parts[1];
    if (right->single && !path)
        return jq_emit_at(call, consume(call->vm, right, value, call->scope), NULL);
    return jq_run(call->vm, right, value, call->scope, path, call->sink);
}

/* Receives a condition, a value to bind or a key. Its state is the node's input. */
static bool run_with_operand(jq_sink *sink, jq_value value, const jq_path *path)
{
    (void)path;
    const jq_call *call = sink->call;
    const jq_node *node = call->node;
    jq_vm *vm = call->vm;
    jq_value input = jq_retain(sink->state);
    bool succeeded;
    if (node->kind == JQ_BIND) {
        jq_scope *scope = jq_scope_new(vm, call->scope, value);
        succeeded = jq_run(vm, node->parts[1], input, scope, call->path, call->sink);
        jq_scope_release(vm, scope);
        return succeeded;
    }
    if (node->kind == JQ_IF) {
        succeeded = jq_run(vm, node->parts[jq_is_true(value) ? 1 : 2], input, call->scope, call->path, call->sink);
    } else {
        jq_sink indexer = {.emit = index_target, .call = call, .state = value};
        succeeded = jq_run(vm, node->parts[0], input, call->scope, call->path, &indexer);
    }
    jq_release(vm, value);
    return succeeded;
}

/* Runs a builtin, an operator or a function on the values of its operands, and releases them. */
static bool apply(const jq_call *call)
{
    jq_vm *vm = call->vm;
    const jq_node *node = call->node;
    if (node->kind == JQ_OPERATOR)
        return jq_emit(call, join_operands(vm, node, call->args[0], call->args[1]));
    if (node->kind == JQ_CALL) {
        jq_scope *scope = bind_arguments(vm, node, call->scope, call->args);
        bool succeeded = jq_run(vm, node->function->body, call->args[0], scope, call->path, call->sink);
        jq_scope_release(vm, scope);
        return succeeded;
    }
    bb_tick(vm->run, node->operand_count);
    jq_value result = JQ_VALUE(JQ_NOTHING);
    if (node->builtin->compute)
        result = node->builtin->compute(call);
    else if (!node->builtin->generate(call))
        result = JQ_VALUE(JQ_FAILED);
    release_args(vm, node, call->args, node->operand_count);
    return jq_emit(call, result);
}

/* Tries every combination of the operands' outputs. Its state is the node's input. */
typedef struct {
    jq_sink sink;
    size_t turn;
} combiner;

static bool combine(const jq_call *call, jq_value input, size_t turn);

static bool combine_further(jq_sink *sink, jq_value value, const jq_path *path)
{
    (void)path;
    const jq_call *call = sink->call;
    size_t turn = BB_CONTAINER(sink, combiner, sink)->turn;
    call->args[operand_at(call->node, turn)] = value;
    bool succeeded = combine(call, sink->state, turn + 1);
    jq_release(call->vm, value);
    return succeeded;
}

static BB_NOINLINE bool apply_to_copies(const jq_call *call)
{
    jq_value room[USUAL_OPERANDS];
    jq_call copy = *call;
    copy.args = new_args(call->vm, call->node, room);
    for (size_t i = 0; i < call->node->operand_count; i++)
        copy.args[i] = jq_retain(call->args[i]);
    bool succeeded = apply(&copy);
    free_args(call->vm, call->node, copy.args);
    return succeeded;
}

static bool combine(const jq_call *call, jq_value input, size_t turn)
{
    const jq_node *node = call->node;
    if (turn == node->operand_count)
        return apply_to_copies(call);
    combiner next = {{.emit = combine_further, .call = call, .state = input}, turn};
    return jq_run(call->vm, node->parts[operand_at(node, turn)], jq_retain(input), call->scope, NULL, &next.sink);
}

static BB_NOINLINE bool run_with_operands(jq_call *call, jq_value input)
{
    jq_vm *vm = call->vm;
    jq_value room[USUAL_OPERANDS];
    call->args = new_args(vm, call->node, room);
    bool succeeded;
    if (call->node->direct) {
        jq_value outcome = gather(vm, call->node, input, call->scope, call->args);
        succeeded = jq_is_value(outcome) ? apply(call) : outcome.kind == JQ_NOTHING;
    } else {
        succeeded = combine(call, input, 0);
        jq_release(vm, input);
    }
    free_args(vm, call->node, call->args);
    call->args = NULL;
    return succeeded;
}

/* Takes `input`. */
static inline bool generate(jq_call *call, jq_value input)
{
    jq_vm *vm = call->vm;
    const jq_node *node = call->node;
    if (node->kind < JQ_FIELD || (node->single && !call->path))
        return jq_emit(call, jq_eval(vm, node, input, call->scope));
    if (node->kind == JQ_FIELD)
        return emit_indexed(call, input, node->constant, call->path);
    if (node->kind == JQ_OPERATOR || node->kind == JQ_APPLY || node->kind == JQ_CALL)
        return run_with_operands(call, input);
    jq_sink next = {.emit = node->kind == JQ_PIPE ? run_right_side : run_with_operand, .call = call, .state = input};
    if (node->kind == JQ_PIPE)
        return jq_run(vm, node->parts[0], input, call->scope, call->path, &next);
    bool succeeded = node->kind == JQ_ITERATE
                         ? iterate(call, input)
                         : jq_run(vm, node->parts[node->kind == JQ_INDEX], jq_retain(input), call->scope, NULL, &next);
    jq_release(vm, input);
    return succeeded;
}

bool jq_run(jq_vm *vm, const jq_node *node, jq_value input, jq_scope *scope, const jq_path *path, jq_sink *sink)
{
    bb_stack_check(vm->run);
    bb_tick(vm->run, 1);
    cursor at = {node, input, scope, NULL};
    while (jq_is_value(at.input)) {
        node = at.node;
        if (node->kind == JQ_COMMA) {
            if (!jq_run(vm, node->parts[0], jq_retain(at.input), at.scope, path, sink)) {
                jq_release(vm, at.input);
                at.input = JQ_VALUE(JQ_FAILED);
            }
            at.node = node->parts[1];
        } else if (node->kind >= JQ_PIPE && node->direct && !(path && node->kind == JQ_PIPE)) {
            hand_over(vm, &at);
        } else {
            jq_call call = {vm, node, at.scope, path, sink, NULL};
            at.input = JQ_VALUE(generate(&call, at.input) ? JQ_NOTHING : JQ_FAILED);
        }
    }
    if (at.owned)
        jq_scope_release(vm, at.owned);
    return at.input.kind == JQ_NOTHING;
}
