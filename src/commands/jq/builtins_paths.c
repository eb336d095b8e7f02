/* Assignments, and the builtins that work with paths and streaming events. */
#include "commands/jq/builtins.h"

/* Takes `value`. */
static bool check_result(jq_vm *vm, jq_value value, const jq_path *path)
{
    bool on_path = jq_identical(value, path->value) ||
                   jq_refuse(vm, "Invalid path expression with result %s", jq_excerpt_of(vm, value).text);
    jq_release(vm, value);
    return on_path;
}

/* Runs the first filter on the input, and traces its paths. */
static bool trace(const jq_call *call, jq_sink *sink)
{
    jq_path root = {.value = call->args[0]};
    return jq_run_filter(call, 0, jq_retain(root.value), &root, sink);
}

static bool emit_path(jq_sink *sink, jq_value value, const jq_path *path)
{
    jq_vm *vm = sink->call->vm;
    return check_result(vm, value, path) && jq_emit(sink->call, jq_path_keys(vm, path));
}

static bool path_of(const jq_call *call)
{
    return trace(call, &(jq_sink){.emit = emit_path, .call = call});
}

static bool keep_path(jq_sink *sink, jq_value value, const jq_path *path)
{
    jq_vm *vm = sink->call->vm;
    if (!check_result(vm, value, path))
        return false;
    jq_array_push(vm, &sink->state, jq_path_keys(vm, path));
    return true;
}

/* All paths are found before anything changes, so that the input is no longer shared by then. An error ends the list
 * and waits in `*error`, since the updates at the paths before it may fail first. */
static jq_value collect_paths(const jq_call *call, jq_value *error)
{
    jq_sink collector = {.emit = keep_path, .call = call, .state = jq_array_new(call->vm, 1)};
    *error = trace(call, &collector) ? JQ_VALUE(JQ_NOTHING) : jq_catch(call->vm);
    return collector.state;
}

/* Takes `old`. */
static jq_value updated_value(const jq_call *call, jq_value old)
{
    if (call->node->builtin == &jq_syntax_modify)
        return jq_eval_first(call->vm, jq_filter(call, 1), old, call->scope);
    return jq_operate(call->vm, call->node->operator_kind, old, jq_retain(call->args[1]));
}

/* Gives nothing when the path is to be deleted. The old value is moved out of the input, so that it can change in
 * place, unless an update that gives nothing would then hide it from a later path. */
static jq_value update_at(const jq_call *call, const jq_array *keys, bool is_last)
{
    jq_vm *vm = call->vm;
    jq_value *root = &call->args[0], *slot = jq_find_slot(vm, root, keys->items, keys->count), value;
    if (!slot)
        value = jq_get_path(vm, *root, keys->items, keys->count);
    else
        value = is_last || call->node->builtin == &jq_syntax_assign ? jq_take(slot) : jq_retain(*slot);
    if (!jq_is_value(value) || !jq_is_value(value = updated_value(call, value)))
        return value;
    if (slot)
        jq_store(vm, slot, value);
    return JQ_VALUE(slot || jq_set_path(vm, root, keys->items, keys->count, value) ? JQ_TRUE : JQ_FAILED);
}

static jq_value update_paths(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value error, paths = collect_paths(call, &error);
    /* The paths to delete gather at the front. */
    jq_array *list = paths.array;
    uint32_t doomed = 0;
    bool succeeded = true;
    for (size_t i = 0; i < list->count; i++) {
        jq_value path = jq_take(&list->items[i]);
        jq_value outcome = succeeded ? update_at(call, path.array, i + 1 == list->count) : JQ_VALUE(JQ_FAILED);
        succeeded = outcome.kind != JQ_FAILED;
        if (outcome.kind == JQ_NOTHING)
            list->items[doomed++] = path;
        else
            jq_release(vm, path);
    }
    list->count = doomed;
    if (succeeded && jq_is_value(error))
        succeeded = jq_is_value(jq_throw(vm, jq_take(&error)));
    jq_release(vm, error);
    succeeded = succeeded && (!doomed || jq_delete_paths(vm, &call->args[0], paths));
    jq_release(vm, paths);
    return jq_result_if(vm, succeeded, jq_take(&call->args[0]));
}

const jq_builtin jq_syntax_assign = {.compute = update_paths};
const jq_builtin jq_syntax_modify = {.compute = update_paths};

static bool check_path_argument(const jq_call *call)
{
    return call->args[1].kind == JQ_ARRAY || jq_refuse(call->vm, "Path must be specified as an array");
}

static bool get_path(const jq_call *call)
{
    jq_vm *vm = call->vm;
    if (!check_path_argument(call))
        return false;
    const jq_array *keys = call->args[1].array;
    jq_value value = jq_get_path(vm, call->args[0], keys->items, keys->count);
    if (!call->path || !jq_identical(call->args[0], call->path->value))
        return jq_emit(call, value);
    jq_path *steps = bb_alloc_array(vm->heap, keys->count, sizeof *steps);
    const jq_path *path = call->path;
    for (size_t i = 0; i < keys->count; i++) {
        steps[i] = (jq_path){path, keys->items[i], value};
        path = &steps[i];
    }
    bool succeeded = jq_emit_at(call, jq_retain(value), path);
    jq_release(vm, value);
    bb_free(vm->heap, steps);
    return succeeded;
}

static jq_value set_path(const jq_call *call)
{
    jq_value *args = call->args;
    bool succeeded = check_path_argument(call) &&
                     jq_set_path(call->vm, &args[0], args[1].array->items, jq_count(args[1]), jq_take(&args[2]));
    return jq_result_if(call->vm, succeeded, jq_take(&args[0]));
}

static jq_value delete_paths(const jq_call *call)
{
    bool succeeded = jq_delete_paths(call->vm, &call->args[0], call->args[1]);
    return jq_result_if(call->vm, succeeded, jq_take(&call->args[0]));
}

enum { EVERY_VALUE, EVERY_PATH, EVERY_EVENT };

static bool announce(const jq_call *call, const jq_path *here, bool is_leaf)
{
    jq_vm *vm = call->vm;
    switch (jq_variant(call)) {
    case EVERY_VALUE:
        return jq_emit_at(call, jq_retain(here->value), call->path ? here : NULL);
    case EVERY_PATH:
        return !here->parent || jq_emit(call, jq_path_keys(vm, here));
    default:
        return !is_leaf || jq_emit(call, jq_pair(vm, jq_path_keys(vm, here), jq_retain(here->value)));
    }
}

static bool descend(const jq_call *call, const jq_path *here)
{
    bb_stack_check(call->vm->run);
    bb_tick(call->vm->run, 1);
    size_t count = jq_is_container(here->value) ? jq_count(here->value) : 0;
    if (!announce(call, here, count == 0))
        return false;
    jq_path step;
    for (size_t i = 0; i < count; i++) {
        step = (jq_path){here, jq_key_at(here->value, i), jq_item(here->value, i)};
        if (!descend(call, &step))
            return false;
    }
    if (!count || jq_variant(call) != EVERY_EVENT)
        return true;
    jq_value closed = jq_path_keys(call->vm, &step);
    return jq_emit(call, jq_array_of(call->vm, &closed, 1));
}

static bool visit_all(const jq_call *call)
{
    jq_path root = {.value = call->args[0]};
    if (!call->path || jq_variant(call) != EVERY_VALUE)
        return descend(call, &root);
    if (jq_identical(root.value, call->path->value))
        return descend(call, call->path);
    return jq_emit(call, jq_retain(root.value)) &&
           jq_check_step(call->vm, call->path, root.value, JQ_VALUE(JQ_NOTHING));
}

/* Receives an event. Its state is the value so far. */
static bool assemble(jq_sink *sink, jq_value event, const jq_path *path)
{
    (void)path;
    jq_vm *vm = sink->call->vm;
    jq_value keys = jq_index(vm, event, jq_number(0));
    bool succeeded =
        keys.kind == JQ_ARRAY || (jq_is_value(keys) && jq_refuse(vm, "Path must be specified as an array"));
    if (succeeded) {
        bool is_leaf = jq_count(event) == 2;
        if (is_leaf)
            succeeded = jq_set_path(vm, &sink->state, keys.array->items, jq_count(keys), jq_retain(jq_item(event, 1)));
        if (succeeded && jq_count(keys) == (is_leaf ? 0 : 1))
            succeeded = jq_emit(sink->call, jq_take(&sink->state));
    }
    jq_release(vm, keys);
    jq_release(vm, event);
    return succeeded;
}

static bool from_stream(const jq_call *call)
{
    jq_sink assembler = {.emit = assemble, .call = call, .state = JQ_VALUE(JQ_NULL)};
    bool succeeded = jq_run_filter(call, 0, jq_take(&call->args[0]), NULL, &assembler);
    jq_release(call->vm, assembler.state);
    return succeeded;
}

const jq_builtin jq_path_builtins[] = {
    {"path", "f", .generate = path_of, .singleness = JQ_SINGLE_AS_FILTERS},
    {"getpath", "v", .generate = get_path, .singleness = JQ_SINGLE_ALWAYS},
    {"setpath", "vv", .compute = set_path},
    {"delpaths", "v", .compute = delete_paths},
    {"del", "f", .definition = "delpaths([path(f)])"},
    {"pick", "f",
     .definition = "reduce (path(f) as $at | [$at, getpath($at)]) as [$at, $found] (null; setpath($at; $found))"},
    {"recurse", "", .generate = visit_all, .variant = EVERY_VALUE},
    {"paths", "", .generate = visit_all, .variant = EVERY_PATH},
    {"paths", "f", .definition = "path(.. | select(f)) | select(length > 0)"},
    {"tostream", "", .generate = visit_all, .variant = EVERY_EVENT},
    {"fromstream", "f", .generate = from_stream},
    {"truncate_stream", "f",
     .definition = ". as $depth | null | f | select(.[0] | length > $depth) | .[0] |= .[$depth:]"},
    {0},
};
