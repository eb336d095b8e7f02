/* The thorough way to read JSON: a machine that takes text in pieces, finds each fault at the byte where jq finds it,
 * and also reads RFC 7464 sequences and gives streaming events. Its functions return what is wrong, or NULL. */
#include "base/scan_json.h"
#include "commands/jq/json.h"

enum {
    RECORD_SEPARATOR = 0x1e,
    /* Below this depth the scanner is not tried again, which bounds what its failures waste. */
    MAX_SCAN_ATTEMPTS = 4,
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static jq_parse_frame *top_frame(jq_parser *p)
{
    return p->frames.count ? &p->frames.items[p->frames.count - 1] : NULL;
}

static bool has_pending(const jq_parser *p)
{
    return jq_is_value(p->pending);
}

static jq_value take_pending(jq_parser *p)
{
    jq_value value = p->pending;
    p->pending = JQ_VALUE(JQ_NOTHING);
    p->pending_told = false;
    return value;
}

static void deliver(jq_parser *p, jq_value value)
{
    assert(p->ready_count < BB_COUNT(p->ready));
    p->ready[p->ready_count++] = value;
}

/* Lends the key or index of the item that is being read. */
static jq_value current_key(const jq_parse_frame *frame)
{
    if (frame->container.kind == JQ_OBJECT)
        return jq_is_value(frame->key) ? frame->key : JQ_VALUE(JQ_NULL);
    return jq_number(jq_is_value(frame->last_key) ? frame->last_key.number + 1 : 0);
}

static jq_value current_path(jq_parser *p)
{
    bb_spend(p->vm->run, p->frames.count / 4);
    jq_value path = jq_array_new(p->vm, p->frames.count);
    for (size_t i = 0; i < p->frames.count; i++)
        jq_array_push(p->vm, &path, jq_retain(current_key(&p->frames.items[i])));
    return path;
}

/* Moves the pending value into its container, or out of the parser. */
static void commit(jq_parser *p)
{
    jq_vm *vm = p->vm;
    jq_parse_frame *frame = top_frame(p);
    bool told = p->pending_told;
    jq_value value = take_pending(p);
    if (told)
        jq_release(vm, value);
    else if (p->flags & JQ_PARSE_STREAM)
        deliver(p, jq_pair(vm, current_path(p), value));
    else if (!frame)
        deliver(p, value);
    else if (frame->container.kind == JQ_ARRAY)
        jq_array_push(vm, &frame->container, value);
    else
        jq_object_set(vm, &frame->container, frame->key, value);
    if (frame) {
        jq_store(vm, &frame->last_key, jq_retain(current_key(frame)));
        jq_store(vm, &frame->key, JQ_VALUE(JQ_NOTHING));
    }
}

static void commit_if_outermost(jq_parser *p)
{
    if (!p->frames.count && has_pending(p))
        commit(p);
}

/* Takes `value`. */
static const char *found_value(jq_parser *p, jq_value value)
{
    if (has_pending(p)) {
        jq_release(p->vm, value);
        return "Expected separator between values";
    }
    p->pending = value;
    return NULL;
}

static const char *finish_word(jq_parser *p)
{
    bb_str word = bb_buf_str(&p->token);
    if (!word.len)
        return NULL;
    p->token.len = 0;
    if (word.ptr[0] == '\'')
        return "Invalid string literal; expected \", but got '";
    if (word.ptr[0] == 't' || word.ptr[0] == 'f' || bb_str_starts(word, BB_STR("nu"))) {
        uintptr_t kind = bb_str_is(word, "true") ? JQ_TRUE : bb_str_is(word, "false") ? JQ_FALSE : JQ_NULL;
        return kind == JQ_NULL && !bb_str_is(word, "null") ? "Invalid literal" : found_value(p, JQ_VALUE(kind));
    }
    jq_value number = jq_number_parse(p->vm, bb_str_take(word, bb_str_find(word, '\0')));
    return jq_is_value(number) ? found_value(p, number) : "Invalid numeric literal";
}

static const char *read_opener(jq_parser *p, char opener, const jq_demand *demand)
{
    if (has_pending(p))
        return "Expected separator between values";
    if (p->frames.count < MAX_SCAN_ATTEMPTS && !(p->flags & JQ_PARSE_STREAM)) {
        bb_str text = {p->rest.ptr - 1, p->rest.len + 1};
        /* Behind a value that is ready, as in 1{}, it waits for a later call, which may demand more. */
        p->pending = jq_scan_container(p->vm, &text, p->frames.count || p->ready_count ? NULL : demand);
        if (has_pending(p)) {
            p->rest = text;
            return NULL;
        }
    }
    if (p->frames.count == JQ_MAX_DEPTH)
        return "Exceeds depth limit for parsing";
    jq_value container = opener == '[' ? jq_array_new(p->vm, 0) : jq_object_new(p->vm, 0);
    BB_VEC_PUSH(p->vm->heap, &p->frames, (jq_parse_frame){.container = container});
    return NULL;
}

static bool awaits_key(const jq_parse_frame *frame)
{
    return frame && frame->container.kind == JQ_OBJECT && !jq_is_value(frame->key);
}

static const char *read_colon(jq_parser *p)
{
    if (!has_pending(p))
        return "Expected string key before ':'";
    if (!awaits_key(top_frame(p)))
        return "':' not as part of an object";
    if (p->pending.kind != JQ_STRING)
        return "Object keys must be strings";
    top_frame(p)->key = take_pending(p);
    return NULL;
}

static const char *read_comma(jq_parser *p)
{
    if (!has_pending(p))
        return "Expected value before ','";
    if (awaits_key(top_frame(p)))
        return "Objects must consist of key:value pairs";
    commit(p);
    return NULL;
}

static const char *check_closer(jq_parser *p, char closer)
{
    const jq_parse_frame *frame = top_frame(p);
    bool dangling_comma = frame && !has_pending(p) && jq_is_value(frame->last_key);
    if (closer == ']') {
        if (!frame || frame->container.kind != JQ_ARRAY)
            return "Unmatched ']'";
        return dangling_comma ? "Expected another array element" : NULL;
    }
    if (frame && has_pending(p))
        return jq_is_value(frame->key) ? NULL : "Objects must consist of key:value pairs";
    if (!awaits_key(frame))
        return "Unmatched '}'";
    if (!dangling_comma)
        return NULL;
    return p->flags & JQ_PARSE_STREAM ? "Expected another key:value pair" : "Expected another key-value pair";
}

static const char *read_closer(jq_parser *p, char closer)
{
    const char *problem = check_closer(p, closer);
    if (problem)
        return problem;
    if (has_pending(p))
        commit(p);
    jq_parse_frame frame = p->frames.items[--p->frames.count];
    p->pending = frame.container;
    p->pending_told = p->flags & JQ_PARSE_STREAM && jq_is_value(frame.last_key);
    if (p->pending_told) {
        jq_value path = current_path(p);
        jq_array_push(p->vm, &path, frame.last_key);
        deliver(p, jq_array_of(p->vm, &path, 1));
    } else {
        jq_release(p->vm, frame.last_key);
    }
    return NULL;
}

static void reset(jq_parser *p)
{
    while (p->frames.count) {
        jq_parse_frame frame = p->frames.items[--p->frames.count];
        jq_release(p->vm, frame.container);
        jq_release(p->vm, frame.key);
        jq_release(p->vm, frame.last_key);
    }
    jq_release(p->vm, take_pending(p));
    p->token.len = 0;
    p->state = JQ_BETWEEN_TOKENS;
}

static const char *read_record_separator(jq_parser *p)
{
    bool unfinished = !p->after_space && (p->frames.count || p->token.len || has_pending(p));
    const char *problem = p->state == JQ_BETWEEN_TOKENS ? finish_word(p) : NULL;
    if (unfinished) {
        bool is_number = !p->frames.count && jq_is_number(p->pending);
        return is_number ? "Potentially truncated top-level numeric value" : "Truncated value";
    }
    commit_if_outermost(p);
    reset(p);
    return problem;
}

static const char *read_string_byte(jq_parser *p, char byte)
{
    if (p->state == JQ_IN_STRING && byte == '"') {
        const char *problem;
        jq_value string = jq_unescape(p->vm, bb_buf_str(&p->token), &problem);
        p->token.len = 0;
        p->state = JQ_BETWEEN_TOKENS;
        return problem ? problem : found_value(p, string);
    }
    bb_buf_add_byte(&p->token, byte);
    p->state = p->state == JQ_IN_STRING && byte == '\\' ? JQ_AFTER_BACKSLASH : JQ_IN_STRING;
    if (p->state == JQ_IN_STRING) {
        const char *end = p->rest.ptr + p->rest.len, *special = bb_scan_json_plain(p->rest.ptr, end);
        bb_buf_add(&p->token, bb_str_between(p->rest.ptr, special));
        p->rest = bb_str_between(special, end);
    }
    return NULL;
}

static const char *read_mark(jq_parser *p, char mark, const jq_demand *demand)
{
    switch (mark) {
    case '[':
    case '{':
        return read_opener(p, mark, demand);
    case ']':
    case '}':
        return read_closer(p, mark);
    case ':':
        return read_colon(p);
    case ',':
        return read_comma(p);
    case '"':
        p->state = JQ_IN_STRING;
        return NULL;
    default:
        p->after_space = true;
        return NULL;
    }
}

static const char *read_byte(jq_parser *p, char byte, const jq_demand *demand)
{
    static const bool ends_word[256] = {
        [' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true, ['"'] = true, [','] = true,
        [':'] = true, ['['] = true,  [']'] = true,  ['{'] = true,  ['}'] = true,
    };
    if (p->state == JQ_SEEKING_RECORD) {
        if (byte == RECORD_SEPARATOR)
            p->state = JQ_BETWEEN_TOKENS;
        return NULL;
    }
    if (byte == RECORD_SEPARATOR && p->flags & JQ_PARSE_SEQUENCE)
        return read_record_separator(p);
    p->after_space = false;
    if (p->state != JQ_BETWEEN_TOKENS)
        return read_string_byte(p, byte);
    if (!ends_word[(unsigned char)byte]) {
        bb_buf_add_byte(&p->token, byte);
        return NULL;
    }
    const char *problem = finish_word(p);
    if (problem)
        return problem;
    commit_if_outermost(p);
    return read_mark(p, byte, demand);
}

static const char *read_end(jq_parser *p)
{
    if (p->state != JQ_BETWEEN_TOKENS)
        return p->state == JQ_SEEKING_RECORD ? "Unfinished abandoned text" : "Unfinished string";
    const char *problem = finish_word(p);
    if (problem || p->frames.count)
        return problem ? problem : "Unfinished JSON term";
    if (p->flags & JQ_PARSE_SEQUENCE && jq_is_number(p->pending))
        return "Potentially truncated top-level numeric value";
    commit_if_outermost(p);
    return NULL;
}

static void count_position(jq_parser *p)
{
    bb_str passed = bb_str_between(p->counted, p->rest.ptr);
    size_t newlines = bb_scan_count(passed, '\n');
    p->line += newlines;
    p->column = newlines ? passed.len - bb_str_find_last(passed, '\n') - 1 : p->column + passed.len;
    p->counted = p->rest.ptr;
}

static void drop_ready(jq_parser *p)
{
    while (p->ready_count)
        jq_release(p->vm, p->ready[--p->ready_count]);
}

static jq_value report(jq_parser *p, const char *problem, const char *where, const char *advice)
{
    count_position(p);
    jq_value result = jq_fail(p->vm, "%s%s at line %zu, column %zu%s", problem, where, p->line + 1, p->column, advice);
    if (p->flags & JQ_PARSE_STREAM_ERRORS)
        result = jq_pair(p->vm, jq_catch(p->vm), current_path(p));
    drop_ready(p);
    reset(p);
    return result;
}

static jq_value report_at_byte(jq_parser *p, const char *problem, char byte)
{
    bool is_sequence = p->flags & JQ_PARSE_SEQUENCE, resyncs = is_sequence && byte != RECORD_SEPARATOR;
    jq_value result = report(p, problem, "", resyncs ? " (need RS to resync)" : "");
    if (!is_sequence) {
        size_t newline = bb_str_find(p->rest, '\n');
        p->rest = bb_str_drop(p->rest, byte == '\n' ? 0 : newline);
    }
    return result;
}

void jq_parser_feed(jq_parser *p, bb_str piece, bool is_last)
{
    if (!p->token.heap) {
        p->token = bb_buf_new(p->vm->heap);
        p->state = p->flags & JQ_PARSE_SEQUENCE ? JQ_SEEKING_RECORD : JQ_BETWEEN_TOKENS;
    }
    for (; piece.len && p->mark_length < sizeof BYTE_ORDER_MARK - 1; p->mark_length++) {
        if (piece.ptr[0] == BYTE_ORDER_MARK[p->mark_length]) {
            piece = bb_str_drop(piece, 1);
        } else {
            p->mark_length = p->mark_length ? SIZE_MAX : sizeof BYTE_ORDER_MARK;
            break;
        }
    }
    p->rest = piece;
    p->counted = piece.ptr;
    p->last_piece = is_last;
}

jq_value jq_parser_next(jq_parser *p, const jq_demand *demand)
{
    if (p->mark_length == SIZE_MAX) {
        p->mark_length = sizeof BYTE_ORDER_MARK;
        return jq_fail(p->vm, "Malformed BOM");
    }
    while (!p->ready_count && p->rest.len) {
        bb_tick(p->vm->run, 1);
        char byte = *p->rest.ptr++;
        p->rest.len--;
        const char *problem = read_byte(p, byte, demand);
        if (problem)
            return report_at_byte(p, problem, byte);
        commit_if_outermost(p);
    }
    if (!p->ready_count && p->last_piece) {
        p->last_piece = false;
        const char *problem = read_end(p);
        if (problem)
            return report(p, problem, " at EOF", "");
    }
    if (!p->ready_count) {
        count_position(p);
        return JQ_VALUE(JQ_NOTHING);
    }
    jq_value value = p->ready[0];
    p->ready_count--;
    for (size_t i = 0; i < p->ready_count; i++)
        p->ready[i] = p->ready[i + 1];
    return value;
}

/* An array of up to `limit` values. */
static jq_value parse_some(jq_vm *vm, bb_str text, size_t limit)
{
    jq_parser parser = {.vm = vm};
    jq_parser_feed(&parser, text, true);
    jq_value values = jq_array_new(vm, 1), value = JQ_VALUE(JQ_NOTHING);
    while (jq_count(values) < limit && jq_is_value(value = jq_parser_next(&parser, NULL)))
        jq_array_push(vm, &values, value);
    if (value.kind == JQ_FAILED)
        jq_store(vm, &values, value);
    drop_ready(&parser);
    reset(&parser);
    bb_buf_free(&parser.token);
    bb_free(vm->heap, parser.frames.items);
    return values;
}

jq_value jq_parse_all(jq_vm *vm, bb_str text)
{
    return parse_some(vm, text, SIZE_MAX);
}

jq_value jq_parse_one(jq_vm *vm, bb_str text)
{
    jq_value values = parse_some(vm, text, 2), result;
    if (values.kind == JQ_FAILED)
        result = values;
    else if (jq_count(values) == 1)
        result = jq_retain(jq_item(values, 0));
    else
        result = jq_fail(vm, "%s", jq_count(values) ? "Unexpected extra JSON values" : "Expected JSON value");
    jq_release(vm, values);
    if (result.kind == JQ_FAILED) {
        jq_value problem = jq_catch(vm);
        jq_fail(vm, "%.*s (while parsing '%.*s')", BB_FMT(jq_text(problem)), BB_FMT(text));
        jq_release(vm, problem);
    }
    return result;
}
