/* Reads jq's input a block at a time. */
#include "commands/jq/inputs.h"

/* jq reads a longer line in several pieces. */
enum { LINE_LOOKAHEAD = 4095 };

static bb_str unread_part(const jq_inputs *inputs)
{
    return inputs->raw ? inputs->block : inputs->parser.rest;
}

static void count_lines(jq_inputs *inputs)
{
    const char *position = unread_part(inputs).ptr;
    if (!inputs->counted || inputs->counted == position)
        return;
    bb_str passed = bb_str_between(inputs->counted, position);
    inputs->line += bb_scan_count(passed, '\n');
    inputs->after_newline = bb_str_last(passed) == '\n';
    inputs->counted = position;
}

size_t jq_inputs_line(jq_inputs *inputs)
{
    count_lines(inputs);
    bb_str unread = unread_part(inputs);
    bool inside_line = inputs->counted && !inputs->after_newline;
    return inputs->line + (inside_line && bb_str_has(bb_str_take(unread, LINE_LOOKAHEAD), '\n'));
}

static void open_next_file(jq_inputs *inputs)
{
    bb_call *call = inputs->parser.vm->call;
    bb_str path = *inputs->files.items++;
    inputs->files.count--;
    inputs->file = bb_str_is(path, "-") ? BB_STR("<stdin>") : path;
    inputs->line = 0;
    int error;
    inputs->reader = bb_open_input(call, path, &error);
    if (!inputs->reader) {
        bb_warn(call, "error: Could not open file %.*s: %s", BB_FMT(path), bb_error_text(error));
        inputs->failed = true;
    }
}

/* The previous block must be used up. At the end the block is empty, and `ended` is set. */
static bb_str next_block(jq_inputs *inputs)
{
    count_lines(inputs);
    inputs->counted = NULL;
    inputs->after_newline = false;
    while (inputs->reader || inputs->files.count) {
        bb_str block;
        if (!inputs->reader) {
            open_next_file(inputs);
        } else if (bb_read_block(inputs->reader, &block)) {
            inputs->counted = block.ptr;
            return block;
        } else {
            if (inputs->reader->error)
                bb_warn(inputs->parser.vm->call, "error: %s", bb_error_text(inputs->reader->error));
            inputs->failed |= inputs->reader->error != 0;
            bb_reader_close(inputs->reader);
            inputs->reader = NULL;
        }
    }
    inputs->ended = true;
    return BB_STR("");
}

/* A line, or with `slurp` everything. */
static jq_value next_text(jq_inputs *inputs)
{
    jq_vm *vm = inputs->parser.vm;
    bb_buf start = bb_buf_new(vm->heap);
    while (!inputs->ended) {
        size_t length = inputs->slurp ? BB_NOT_FOUND : bb_str_find(inputs->block, '\n');
        bb_str text = bb_str_take(inputs->block, length);
        inputs->block = bb_str_drop(inputs->block, text.len + 1);
        if (length != BB_NOT_FOUND && !start.len)
            return jq_string_from_bytes(vm, text);
        if (text.len)
            bb_buf_add(&start, text);
        if (length == BB_NOT_FOUND)
            inputs->block = next_block(inputs);
        if (length != BB_NOT_FOUND || (inputs->ended && (start.len || inputs->slurp)))
            return jq_string_from_buf(vm, &start);
    }
    return JQ_VALUE(JQ_NOTHING);
}

static jq_value next_json(jq_inputs *inputs, const jq_demand *demand)
{
    jq_value value;
    while ((value = jq_parser_next(&inputs->parser, demand)).kind == JQ_NOTHING && !inputs->ended) {
        bb_str block = next_block(inputs);
        jq_parser_feed(&inputs->parser, block, inputs->ended);
    }
    return value;
}

static jq_value slurp_json(jq_inputs *inputs, const jq_demand *demand)
{
    jq_vm *vm = inputs->parser.vm;
    jq_value values = jq_array_new(vm, 0), value;
    while (jq_is_value(value = next_json(inputs, demand && !demand->whole ? demand->each : NULL)) ||
           value.kind == JQ_FAILED) {
        if (jq_is_value(value))
            jq_array_push(vm, &values, value);
        else if (inputs->parser.flags & JQ_PARSE_SEQUENCE)
            jq_warn_about_record(vm);
        else
            return jq_result_if(vm, false, values);
    }
    return values;
}

jq_value jq_inputs_next(jq_inputs *inputs, const jq_demand *demand)
{
    if (inputs->raw)
        return next_text(inputs);
    if (inputs->slurp)
        return inputs->ended ? JQ_VALUE(JQ_NOTHING) : slurp_json(inputs, demand);
    return next_json(inputs, demand);
}

void jq_warn_about_record(jq_vm *vm)
{
    jq_value problem = jq_catch(vm);
    bb_warn(vm->call, "ignoring parse error: %.*s", BB_FMT(jq_text(problem)));
    jq_release(vm, problem);
}

bool jq_read_file(jq_vm *vm, bb_str path, bb_str *text)
{
    int error;
    bb_reader *reader = bb_open_input(vm->call, bb_str_is(path, "-") ? BB_STR("./-") : path, &error);
    if (reader) {
        *text = bb_read_all(reader);
        error = reader->error;
    }
    return !error || jq_refuse(vm, "Could not open %.*s: %s", BB_FMT(path),
                               error == EISDIR ? "It's a directory" : bb_error_text(error));
}
