/* Control flow: the constructs that the syntax stands for, and the builtins that steer generators. */
#include "commands/jq/builtins.h"

static bool pass_on(const jq_sink *sink, jq_value value, const jq_path *path)
{
    return jq_emit_at(sink->call, value, path);
}

/* Whether the generator that fed `sink` ended well, by itself or because the sink stopped it. */
static bool run_until_stopped(const jq_call *call, const jq_path *path, jq_sink *sink)
{
    return jq_run_filter(call, 0, jq_take(&call->args[0]), path, sink) || sink->stopped;
}

static jq_value build_array(const jq_call *call)
{
    return jq_collect(call, 0, jq_take(&call->args[0]));
}

static jq_value build_object(const jq_call *call)
{
    size_t count = call->node->operand_count;
    for (size_t i = 0; i < count; i += 2)
        if (call->args[i].kind != JQ_STRING)
            return jq_fail_as_key(call->vm, call->args[i]);
    jq_value object = jq_object_of(call->vm, call->args, count / 2);
    for (size_t i = 0; i < count; i++)
        jq_take(&call->args[i]);
    return object;
}

static bool pass_on_if_true(jq_sink *sink, jq_value value, const jq_path *path)
{
    if (!jq_is_true(value))
        return true;
    sink->state = JQ_VALUE(JQ_TRUE);
    return pass_on(sink, value, path);
}

static bool run_alternative(const jq_call *call)
{
    jq_sink truths = {.emit = pass_on_if_true, .call = call};
    if (!jq_run_filter(call, 0, jq_retain(call->args[0]), call->path, &truths))
        return false;
    return jq_is_true(truths.state) || jq_run_filter(call, 1, jq_take(&call->args[0]), call->path, call->sink);
}

/* Notes when the trouble is further on, where a `try` does not reach. */
static bool pass_on_and_watch(jq_sink *sink, jq_value value, const jq_path *path)
{
    sink->stopped = !pass_on(sink, value, path);
    return !sink->stopped;
}

static bool run_try(const jq_call *call)
{
    jq_sink watcher = {.emit = pass_on_and_watch, .call = call};
    if (jq_run_filter(call, 0, jq_take(&call->args[0]), call->path, &watcher))
        return true;
    return !watcher.stopped && jq_run_filter(call, 1, jq_catch(call->vm), call->path, call->sink);
}

static bool run_retry(const jq_call *call)
{
    if (jq_run_filter(call, 0, jq_retain(call->args[0]), call->path, call->sink))
        return true;
    if (!jq_is_value(call->vm->error))
        return false;
    jq_release(call->vm, jq_catch(call->vm));
    return jq_run_filter(call, 1, jq_take(&call->args[0]), call->path, call->sink);
}

/* As in jq, a break throws its label, so a `try` on the way can catch it. */
static bool run_label(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value label = jq_object_new(vm, 1);
    jq_object_put(vm, &label, "__jq", jq_number((double)vm->label_count++));
    jq_scope *scope = jq_scope_new(vm, call->scope, label);
    bool succeeded = jq_run(vm, jq_filter(call, 0), jq_take(&call->args[0]), scope, call->path, call->sink);
    if (!succeeded && jq_identical(vm->error, label)) {
        jq_release(vm, jq_catch(vm));
        succeeded = true;
    }
    jq_scope_release(vm, scope);
    return succeeded;
}

static jq_value throw_input(const jq_call *call)
{
    return jq_throw(call->vm, jq_take(&call->args[0]));
}

/* In reduce and foreach the state lives in args[1], and is moved into the update so that it can change in place. */
static bool keep_state(jq_sink *sink, jq_value state, const jq_path *path)
{
    const jq_call *call = sink->call;
    jq_store(call->vm, &call->args[1], state);
    return call->node->builtin == &jq_syntax_reduce || jq_run_filter(call, 2, jq_retain(state), path, call->sink);
}

static bool update_state(jq_sink *sink, jq_value item, const jq_path *path)
{
    jq_call step = *sink->call;
    step.scope = jq_scope_new(step.vm, step.scope, item);
    jq_sink keeper = {.emit = keep_state, .call = &step};
    const jq_node *update = jq_filter(&step, 1);
    jq_value state = jq_take(&step.args[1]);
    bool succeeded = update->single ? jq_send(&keeper, jq_eval(step.vm, update, state, step.scope), path)
                                    : jq_run(step.vm, update, state, step.scope, path, &keeper);
    jq_scope_release(step.vm, step.scope);
    return succeeded;
}

static jq_value run_reduce(const jq_call *call)
{
    jq_sink updater = {.emit = update_state, .call = call};
    return run_until_stopped(call, NULL, &updater) ? jq_take(&call->args[1]) : JQ_VALUE(JQ_FAILED);
}

static bool run_foreach(const jq_call *call)
{
    jq_sink updater = {.emit = update_state, .call = call};
    return run_until_stopped(call, call->path, &updater);
}

const jq_builtin jq_syntax_array = {.compute = build_array};
const jq_builtin jq_syntax_object = {.compute = build_object};
const jq_builtin jq_syntax_alternative = {.generate = run_alternative, .singleness = JQ_SINGLE_AS_FILTERS};
const jq_builtin jq_syntax_try = {.generate = run_try, .singleness = JQ_SINGLE_AS_FILTERS};
const jq_builtin jq_syntax_retry = {.generate = run_retry};
const jq_builtin jq_syntax_label = {.generate = run_label, .singleness = JQ_SINGLE_AS_FILTERS};
const jq_builtin jq_syntax_break = {.compute = throw_input};
const jq_builtin jq_syntax_reduce = {.compute = run_reduce};
const jq_builtin jq_syntax_foreach = {.generate = run_foreach};

static bool pass_on_first(jq_sink *sink, jq_value value, const jq_path *path)
{
    sink->stopped = pass_on(sink, value, path);
    return false;
}

static bool first_output(const jq_call *call)
{
    return run_until_stopped(call, call->path, &(jq_sink){.emit = pass_on_first, .call = call});
}

static bool keep_latest(jq_sink *sink, jq_value value, const jq_path *path)
{
    (void)path;
    jq_store(sink->call->vm, &sink->state, value);
    return true;
}

static jq_value last_output(const jq_call *call)
{
    jq_sink keeper = {.emit = keep_latest, .call = call};
    bool succeeded = run_until_stopped(call, NULL, &keeper);
    return jq_result_if(call->vm, succeeded, keeper.state);
}

static jq_value is_empty(const jq_call *call)
{
    jq_value first = jq_eval_first(call->vm, jq_filter(call, 0), jq_take(&call->args[0]), call->scope);
    jq_release(call->vm, first);
    return first.kind == JQ_FAILED ? first : jq_boolean(first.kind == JQ_NOTHING);
}

enum { LIMIT, SKIP };

/* Its state counts down. */
static bool pass_on_counted(jq_sink *sink, jq_value value, const jq_path *path)
{
    jq_vm *vm = sink->call->vm;
    jq_value left = jq_operate(vm, JQ_SUBTRACT, jq_take(&sink->state), jq_number(1));
    bool counted = jq_is_value(left);
    if (counted)
        sink->state = left;
    if (!counted || (jq_variant(sink->call) == SKIP && sink->state.number >= 0)) {
        jq_release(vm, value);
        return counted;
    }
    if (!pass_on(sink, value, path))
        return false;
    sink->stopped = jq_variant(sink->call) == LIMIT && sink->state.number <= 0;
    return !sink->stopped;
}

static bool count_outputs(const jq_call *call)
{
    int sign = jq_compare(call->vm, call->args[1], jq_number(0));
    if (sign < 0)
        return jq_refuse(call->vm, "%s doesn't support negative count", call->node->builtin->name);
    if (sign == 0 && jq_variant(call) == LIMIT)
        return true;
    jq_sink counter = {.emit = pass_on_counted, .call = call, .state = jq_take(&call->args[1])};
    bool succeeded = run_until_stopped(call, call->path, &counter);
    jq_release(call->vm, counter.state);
    return succeeded;
}

static bool count_from(const jq_call *call, jq_value from, jq_value end, jq_value step)
{
    jq_vm *vm = call->vm;
    int direction = jq_compare(vm, step, jq_number(0));
    jq_operator goes_on = direction > 0 ? JQ_LESS : JQ_GREATER;
    jq_value next = jq_retain(from);
    bool succeeded = true;
    while (succeeded && direction && jq_is_true(jq_operate(vm, goes_on, jq_retain(next), jq_retain(end)))) {
        bb_tick(vm->run, 1);
        succeeded = jq_emit(call, jq_retain(next)) && jq_is_value(next = jq_operate(vm, JQ_ADD, next, jq_retain(step)));
    }
    jq_release(vm, next);
    return succeeded;
}

static bool range(const jq_call *call)
{
    size_t arity = call->node->operand_count - 1;
    jq_value from = arity > 1 ? call->args[1] : jq_number(0), end = call->args[BB_MIN(arity, 2)];
    if (arity == 3)
        return count_from(call, from, end, call->args[3]);
    if (!jq_is_number(from) || !jq_is_number(end))
        return jq_refuse(call->vm, "Range bounds must be numeric");
    for (jq_value next = from; !(jq_double(next) >= jq_double(end)); next = jq_number(jq_double(next) + 1)) {
        bb_tick(call->vm->run, 1);
        if (!jq_emit(call, jq_retain(next)))
            return false;
    }
    return true;
}

static jq_value negation(const jq_call *call)
{
    return jq_boolean(!jq_is_true(call->args[0]));
}

const jq_builtin jq_control_builtins[] = {
    {"select", "f", .definition = "if f then . else empty end"},
    {"empty", "", .definition = "empty"},
    {"not", "", .compute = negation},
    {"error", "", .compute = throw_input},
    {"error", "f", .definition = "f | error"},
    {"range", "V", .generate = range},
    {"range", "VV", .generate = range},
    {"range", "VVV", .generate = range},
    {"limit", "Vf", .generate = count_outputs, .variant = LIMIT},
    {"skip", "Vf", .generate = count_outputs, .variant = SKIP},
    {"first", "f", .generate = first_output, .singleness = JQ_SINGLE_ALWAYS},
    {"last", "f", .compute = last_output},
    {"nth", "ff",
     .definition = "f as $position | if $position >= 0 then first(skip($position; g))"
                   " else error(\"nth doesn't support negative indices\") end"},
    {"isempty", "f", .compute = is_empty},
    {"any", "", .definition = "any(.)"},
    {"any", "f", .definition = "any(.[]; f)"},
    {"any", "ff", .definition = "isempty(f | select(g)) | not"},
    {"all", "", .definition = "all(.)"},
    {"all", "f", .definition = "all(.[]; f)"},
    {"all", "ff", .definition = "isempty(f | select(g | not))"},
    {"IN", "f", .definition = "IN(.; f)"},
    {"IN", "ff", .definition = "isempty(select(f == g)) | not"},
    {"until", "ff", .definition = "def again: if f then . else g | again end; again"},
    {"while", "ff", .definition = "def again: if f then ., (g | again) else empty end; again"},
    {"repeat", "f", .definition = "def again: f, again; again"},
    {"recurse", "f", .definition = "def again: ., (f | again); again"},
    {"recurse", "ff", .definition = "recurse(f | select(g))"},
    {0},
};
