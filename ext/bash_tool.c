/* The BashTool class, and the text that it makes of a script's outcome. */
#include "description.h"

#include "arginfo/bash_tool_arginfo.h"
#include "base/utf8.h"
#include "callout.h"
#include "exceptions.h"
#include "filesystem.h"

#define REPLACEMENT BB_STR("\xef\xbf\xbd")
#define STDERR_LABEL "[stderr]\n"

enum { TOOL_BASH, TOOL_MAX_OUTPUT, TOOL_NAME };

enum {
    DEFAULT_MAX_OUTPUT = 30000,
    LEAST_MAX_OUTPUT = 1000,
    GAP_NOTE_BYTES = 64, /* with the newlines around it */
};

/* Text as valid UTF-8: each byte that is not becomes U+FFFD. */

static size_t shown_length(bb_char c)
{
    return c.code >= BB_UTF8_INVALID ? REPLACEMENT.len : c.length;
}

static void add_valid(bb_buf *out, bb_str bytes)
{
    while (bytes.len) {
        size_t valid = bb_utf8_valid_length(bytes);
        bb_buf_add(out, bb_str_take(bytes, valid));
        bb_buf_add(out, valid < bytes.len ? REPLACEMENT : BB_STR(""));
        bytes = bb_str_drop(bytes, valid + 1);
    }
}

/* The longest start that can be shown in `*room` bytes, which it takes from them. */
static bb_str take_start(bb_str bytes, size_t *room)
{
    bb_str rest = bytes;
    for (bb_char c; rest.len && shown_length(c = bb_utf8_decode(rest)) <= *room; rest = bb_str_drop(rest, c.length))
        *room -= shown_length(c);
    return bb_str_drop_last(bytes, rest.len);
}

static bb_str take_end(bb_str bytes, size_t room)
{
    bb_str rest = bytes;
    for (bb_char c; rest.len && shown_length(c = bb_utf8_decode_last(rest)) <= room; rest.len -= c.length)
        room -= shown_length(c);
    return bb_str_drop(bytes, rest.len);
}

/* What it takes to show the bytes, or `room` if that is less. */
static size_t room_wanted(bb_str bytes, size_t room)
{
    size_t left = room;
    return take_start(bytes, &left).len == bytes.len ? room - left : room;
}

static void end_line(bb_buf *out)
{
    if (out->len && bb_str_last(bb_buf_str(out)) != '\n')
        bb_buf_add_byte(out, '\n');
}

/* Cuts between lines, where that gives up little. */
static void add_within(bb_buf *out, bb_str bytes, size_t room)
{
    size_t left = room;
    if (take_start(bytes, &left).len == bytes.len) {
        add_valid(out, bytes);
        return;
    }
    left = (room - GAP_NOTE_BYTES) / 2;
    bb_str end = take_end(bytes, left), start = take_start(bytes, &left);
    size_t last_newline = bb_str_find_last(start, '\n'), first_newline = bb_str_find(end, '\n');
    if (last_newline != BB_NOT_FOUND && start.len - last_newline < start.len / 4)
        start.len = last_newline + 1;
    if (first_newline < end.len / 4)
        end = bb_str_drop(end, first_newline + 1);
    add_valid(out, start);
    end_line(out);
    bb_buf_printf(out, "[... %zu bytes left out ...]\n", bytes.len - start.len - end.len);
    add_valid(out, end);
}

/* The methods */

typedef struct {
    bb_php_bash *bash;
    size_t max_output;
    zval *result;
    const bb_outcome *outcome;
    HashTable *mounts;
} tool_call;

/* Returns false if it has thrown. */
static bool begin_call(tool_call *call, zend_object *tool, zval *result)
{
    const zval *settings = bb_php_properties(tool);
    bb_php_bash *bash = settings ? bb_php_bash_of(Z_OBJ(settings[TOOL_BASH])) : NULL;
    if (bash)
        *call =
            (tool_call){bash, (size_t)BB_MAX(Z_LVAL(settings[TOOL_MAX_OUTPUT]), LEAST_MAX_OUTPUT), .result = result};
    return bash != NULL;
}

static bb_str describe_ending(bb_heap *heap, const tool_call *call)
{
    const bb_outcome *outcome = call->outcome;
    const bb_stop *stop = &outcome->stop;
    const char *after =
        call->bash->is_lasting ? ". Changes to files stay; variables and the directory are as before this call." : "";
    if (stop->kind == BB_STOP_LIMIT)
        return bb_str_printf(heap, "[stopped by %s: %s%s]", bb_limit_infos[stop->limit].setting, stop->message, after);
    if (stop->kind != BB_STOP_NONE)
        return bb_str_printf(heap, "[stopped: %s%s]", stop->kind == BB_STOP_BAD_PATH ? BB_PHP_BAD_PATH : stop->message,
                             after);
    if (outcome->status)
        return bb_str_printf(heap, "[exit status %d]", outcome->status);
    return outcome->output.len || outcome->errors.len ? BB_STR("") : BB_STR("[no output]");
}

/* When both streams are long, each gets half of the room. */
static void write_transcript(bb_heap *heap, void *argument)
{
    const tool_call *call = argument;
    bb_str output = call->outcome->output, errors = call->outcome->errors, ending = describe_ending(heap, call);
    size_t room = call->max_output - (ending.len ? ending.len + 1 : 0) - (errors.len ? strlen(STDERR_LABEL) + 1 : 0);
    size_t output_room = room - room_wanted(errors, room / 2);
    bb_buf text = bb_buf_new(heap);
    add_within(&text, output, output_room);
    if (errors.len) {
        size_t used = text.len;
        end_line(&text);
        bb_buf_add_text(&text, STDERR_LABEL);
        add_within(&text, errors, room - used);
    }
    if (ending.len)
        end_line(&text);
    bb_buf_add(&text, ending);
    bb_php_answer(call->result, bb_buf_str(&text));
}

static void report_outcome(const bb_php_reporter *reporter, const bb_outcome *outcome)
{
    tool_call *call = reporter->context;
    call->outcome = outcome;
    if (outcome->stop.kind == BB_STOP_HOST)
        bb_php_throw_stop(&outcome->stop, outcome->output, outcome->errors);
    else
        bb_php_with_limits(NULL, write_transcript, call);
}

ZEND_METHOD(BashBox_Agent_BashTool, run)
{
    bb_str script;
    tool_call call;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s", BB_PHP_BYTES(script)) == SUCCESS &&
        begin_call(&call, BB_PHP_THIS, return_value))
        bb_php_bash_exec(call.bash, script, NULL, (bb_php_reporter){report_outcome, &call, return_value});
}

static void write_description(bb_heap *heap, void *argument)
{
    const tool_call *call = argument;
    bb_buf text = bb_buf_new(heap);
    add_valid(&text, bb_php_describe_bash(heap, call->bash, call->mounts, call->max_output));
    bb_php_answer(call->result, bb_buf_str(&text));
}

ZEND_METHOD(BashBox_Agent_BashTool, description)
{
    ZEND_PARSE_PARAMETERS_NONE();
    tool_call call;
    if (!begin_call(&call, BB_PHP_THIS, return_value))
        RETURN_THROWS();
    call.mounts = bb_php_list_mounts(bb_php_bash_filesystem(call.bash));
    bb_php_with_heap(write_description, &call);
    zend_array_destroy(call.mounts);
}

ZEND_METHOD(BashBox_Agent_BashTool, schema)
{
    ZEND_PARSE_PARAMETERS_NONE();
    zval script, properties, required;
    array_init(&script);
    add_assoc_string(&script, "type", "string");
    add_assoc_string(&script, "description", "The bash script to run. It may have several lines.");
    array_init(&properties);
    add_assoc_zval(&properties, "script", &script);
    array_init(&required);
    add_next_index_string(&required, "script");

    array_init(return_value);
    add_assoc_string(return_value, "type", "object");
    add_assoc_zval(return_value, "properties", &properties);
    add_assoc_zval(return_value, "required", &required);
    add_assoc_bool(return_value, "additionalProperties", false);
}

ZEND_METHOD(BashBox_Agent_BashTool, name)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const zval *settings = bb_php_properties(BB_PHP_THIS);
    if (settings)
        RETURN_COPY(&settings[TOOL_NAME]);
}

ZEND_METHOD(BashBox_Agent_BashTool, __construct)
{
    zval *bash;
    zend_long max_output = DEFAULT_MAX_OUTPUT;
    bb_str given = BB_STR("bash");
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "O|ls", &bash, bb_php_classes.bash, &max_output, BB_PHP_BYTES(given)) ==
        FAILURE)
        RETURN_THROWS();
    if (max_output < LEAST_MAX_OUTPUT) {
        zend_argument_value_error(2, "must be greater than or equal to %d", LEAST_MAX_OUTPUT);
        RETURN_THROWS();
    }
    zval name = bb_php_string(bb_php_copy(given));
    bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(*bash, bb_php_long(max_output), name));
    zval_ptr_dtor(&name);
}

void bb_php_register_bash_tool(void)
{
    register_class_BashBox_Agent_BashTool();
}
