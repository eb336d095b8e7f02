/* The builtins that match regular expressions.
 * After an empty match the search goes on at the next character, where jq goes on at the next byte. */
#include "base/utf8.h"
#include "commands/jq/builtins.h"
#include "pattern/regex.h"

enum {
    GLOBAL = 1 << 0,
    LIST_FORM = 1 << 1, /* a lone argument may be [pattern, flags] */
};

typedef struct {
    jq_vm *vm;
    bb_regex *regex;
    bb_str subject;
    bool global, skips_empty;
    size_t from;    /* where the next search starts; past the end when there is none */
    bb_span *spans; /* of the latest match and its groups */
    size_t span_count;
    size_t counted_bytes, counted_characters; /* a place in the subject, by both measures */
} matcher;

static bool read_flags(matcher *m, jq_value flags, unsigned *engine_flags)
{
    static const unsigned meanings[] = {
        BB_REGEX_IGNORE_CASE, BB_REGEX_FREE_SPACING, BB_REGEX_DOT_ALL, BB_REGEX_DOT_ALL, BB_REGEX_LONGEST, 0, 0, 0};
    if (flags.kind == JQ_NULL)
        return true;
    if (flags.kind != JQ_STRING)
        return jq_is_value(jq_fail_on(m->vm, flags, "is not a string"));
    bb_str letters = jq_text(flags);
    for (size_t i = 0; i < letters.len; i++) {
        bb_tick(m->vm->run, 1);
        size_t known = bb_str_find(BB_STR("ixmplsgn"), letters.ptr[i]);
        if (known == BB_NOT_FOUND)
            return jq_refuse(m->vm, "%.*s is not a valid modifier string", BB_FMT(letters));
        *engine_flags |= meanings[known];
        m->global |= letters.ptr[i] == 'g';
        m->skips_empty |= letters.ptr[i] == 'n';
    }
    return true;
}

/* The operands are the subject, the pattern, and perhaps the flags. After success, call close_matcher. */
static bool open_matcher(matcher *m, const jq_call *call)
{
    jq_vm *vm = call->vm;
    *m = (matcher){.vm = vm, .global = jq_variant(call) & GLOBAL};
    jq_value subject = call->args[0], pattern = call->args[1], flags = JQ_VALUE(JQ_NULL);
    if (call->node->operand_count > 2) {
        flags = call->args[2];
    } else if (jq_variant(call) & LIST_FORM && pattern.kind != JQ_STRING) {
        if (pattern.kind != JQ_ARRAY || !jq_count(pattern))
            return jq_refuse(vm, "%s not a string or array", jq_type_name(pattern));
        flags = jq_count(pattern) > 1 ? jq_item(pattern, 1) : flags;
        pattern = jq_item(pattern, 0);
    }
    if (subject.kind != JQ_STRING)
        return jq_is_value(jq_fail_on(vm, subject, "cannot be matched, as it is not a string"));
    if (pattern.kind != JQ_STRING)
        return jq_is_value(jq_fail_on(vm, pattern, "is not a string"));
    unsigned engine_flags = 0;
    if (!read_flags(m, flags, &engine_flags))
        return false;
    const char *problem;
    m->subject = jq_text(subject);
    m->regex = bb_regex_compile(vm->heap, jq_text(pattern), BB_REGEX_JQ, engine_flags, &problem);
    if (!m->regex)
        return jq_refuse(vm, "Regex failure: %s", problem);
    m->span_count = 1 + bb_regex_group_count(m->regex);
    m->spans = bb_alloc_array(vm->heap, m->span_count, sizeof *m->spans);
    return true;
}

static void close_matcher(matcher *m)
{
    bb_free(m->vm->heap, m->spans);
    bb_regex_free(m->regex);
}

static bool next_match(matcher *m)
{
    while (m->from <= m->subject.len && bb_regex_search(m->regex, m->subject, m->from, m->spans, m->span_count)) {
        bb_tick(m->vm->run, m->span_count);
        bb_span match = m->spans[0];
        bb_str after = bb_str_drop(m->subject, match.end);
        bool empty = match.start == match.end;
        m->from = match.end + (!empty ? 0 : after.len ? bb_utf8_decode(after).length : 1);
        if (empty && m->skips_empty)
            continue;
        if (!m->global)
            m->from = SIZE_MAX;
        return true;
    }
    return false;
}

/* Null for a group that took no part. */
static jq_value text_of(const matcher *m, bb_span span)
{
    if (span.start == BB_NOT_FOUND)
        return JQ_VALUE(JQ_NULL);
    return jq_string_from_bytes(m->vm, bb_str_slice(m->subject, span.start, span.end));
}

static jq_value test(const jq_call *call)
{
    matcher m;
    if (!open_matcher(&m, call))
        return JQ_VALUE(JQ_FAILED);
    bool found = m.skips_empty ? next_match(&m) : bb_regex_test(m.regex, m.subject);
    close_matcher(&m);
    return jq_boolean(found);
}

/* Counts on from the last place that was asked about, so a long subject is not counted again for each match. */
static double offset_of(matcher *m, size_t position)
{
    bb_str between = bb_str_slice(m->subject, BB_MIN(position, m->counted_bytes), BB_MAX(position, m->counted_bytes));
    bb_tick_bytes(m->vm->run, between.len);
    m->counted_characters += position > m->counted_bytes ? bb_utf8_count(between) : -bb_utf8_count(between);
    m->counted_bytes = position;
    return (double)m->counted_characters;
}

static jq_value describe_span(matcher *m, size_t group)
{
    jq_vm *vm = m->vm;
    bb_span span = m->spans[group];
    jq_value object = jq_object_new(vm, 4), text = text_of(m, span);
    bool took_part = text.kind == JQ_STRING;
    jq_object_put(vm, &object, "offset", jq_number(took_part ? offset_of(m, span.start) : -1));
    /* jq lists the members of an empty group in another order. */
    if (group && span.start == span.end)
        jq_object_put(vm, &object, "string", JQ_VALUE(JQ_NULL));
    jq_object_put(vm, &object, "length", jq_number(took_part ? (double)jq_string_length(vm, text) : 0));
    jq_object_put(vm, &object, "string", text);
    return object;
}

static jq_value describe_match(matcher *m)
{
    jq_value match = describe_span(m, 0), captures = jq_array_new(m->vm, m->span_count - 1);
    for (size_t group = 1; group < m->span_count; group++) {
        jq_value capture = describe_span(m, group);
        bb_str name = bb_regex_group_name(m->regex, group);
        jq_object_put(m->vm, &capture, "name", name.len ? jq_key(m->vm, name) : JQ_VALUE(JQ_NULL));
        jq_array_push(m->vm, &captures, capture);
    }
    jq_object_put(m->vm, &match, "captures", captures);
    return match;
}

static jq_value named_groups(matcher *m)
{
    jq_value object = jq_object_new(m->vm, m->span_count - 1);
    for (size_t group = 1; group < m->span_count; group++) {
        bb_str name = bb_regex_group_name(m->regex, group);
        if (!name.len)
            continue;
        jq_value key = jq_key(m->vm, name);
        jq_object_set(m->vm, &object, key, text_of(m, m->spans[group]));
        jq_release(m->vm, key);
    }
    return object;
}

static jq_value matched_texts(matcher *m)
{
    if (m->span_count == 1)
        return text_of(m, m->spans[0]);
    jq_value texts = jq_array_new(m->vm, m->span_count - 1);
    for (size_t group = 1; group < m->span_count; group++)
        jq_array_push(m->vm, &texts, text_of(m, m->spans[group]));
    return texts;
}

static bool emit_matches(const jq_call *call, jq_value (*describe)(matcher *m))
{
    matcher m;
    if (!open_matcher(&m, call))
        return false;
    bool succeeded = true;
    while (succeeded && next_match(&m))
        succeeded = jq_emit(call, describe(&m));
    close_matcher(&m);
    return succeeded;
}

static bool match(const jq_call *call)
{
    return emit_matches(call, describe_match);
}

static bool capture(const jq_call *call)
{
    return emit_matches(call, named_groups);
}

static bool scan(const jq_call *call)
{
    return emit_matches(call, matched_texts);
}

static jq_value split(const jq_call *call)
{
    matcher m;
    if (!open_matcher(&m, call))
        return JQ_VALUE(JQ_FAILED);
    m.span_count = 1;
    jq_value fields = jq_array_new(m.vm, 4);
    size_t done = 0;
    for (; next_match(&m); done = m.spans[0].end)
        jq_array_push(m.vm, &fields, text_of(&m, (bb_span){done, m.spans[0].start}));
    jq_array_push(m.vm, &fields, text_of(&m, (bb_span){done, m.subject.len}));
    close_matcher(&m);
    return fields;
}

/* The Nth output of the replacement filter, at each match, goes into the Nth result. */
typedef struct {
    jq_sink sink; /* its state is the array of results */
    bb_str gap;   /* before the current match */
    size_t outputs;
} substitution;

static bool add_replacement(jq_sink *sink, jq_value replacement, const jq_path *path)
{
    (void)path;
    jq_vm *vm = sink->call->vm;
    substitution *s = BB_CONTAINER(sink, substitution, sink);
    if (replacement.kind != JQ_STRING && replacement.kind != JQ_NULL)
        return jq_is_value(jq_operate(vm, JQ_ADD, jq_string_new(vm, s->gap), replacement));
    if (s->outputs == jq_count(sink->state))
        jq_array_push(vm, &sink->state, jq_string_of_length(vm, 0));
    jq_value *result = &sink->state.array->items[s->outputs++];
    jq_string_append(vm, result, s->gap);
    if (replacement.kind == JQ_STRING)
        jq_string_append(vm, result, jq_text(replacement));
    jq_release(vm, replacement);
    return true;
}

static bool substitute(const jq_call *call)
{
    matcher m;
    if (!open_matcher(&m, call))
        return false;
    bool uses_groups = jq_filter(call, 0)->kind != JQ_CONSTANT, succeeded = true;
    if (!uses_groups)
        m.span_count = 1;
    substitution s = {.sink = {.emit = add_replacement, .call = call, .state = jq_array_new(m.vm, 1)}};
    size_t done = 0;
    for (; succeeded && next_match(&m); done = m.spans[0].end) {
        s.gap = bb_str_slice(m.subject, done, m.spans[0].start);
        s.outputs = 0;
        succeeded = jq_run_filter(call, 0, uses_groups ? named_groups(&m) : JQ_VALUE(JQ_NULL), NULL, &s.sink);
    }
    close_matcher(&m);
    jq_array *results = s.sink.state.array;
    for (size_t i = 0; i < results->count && succeeded; i++) {
        jq_string_append(m.vm, &results->items[i], bb_str_drop(m.subject, done));
        succeeded = jq_emit(call, jq_take(&results->items[i]));
    }
    succeeded = succeeded && (results->count || jq_emit(call, jq_take(&call->args[0])));
    jq_release(m.vm, s.sink.state);
    return succeeded;
}

const jq_builtin jq_regex_builtins[] = {
    {"test", "v", .compute = test, .variant = LIST_FORM},
    {"test", "vv", .compute = test},
    {"match", "v", .generate = match, .singleness = JQ_SINGLE_UNLESS_GLOBAL, .variant = LIST_FORM},
    {"match", "vv", .generate = match, .singleness = JQ_SINGLE_UNLESS_GLOBAL},
    {"capture", "v", .generate = capture, .singleness = JQ_SINGLE_UNLESS_GLOBAL, .variant = LIST_FORM},
    {"capture", "vv", .generate = capture, .singleness = JQ_SINGLE_UNLESS_GLOBAL},
    {"scan", "V", .generate = scan, .variant = GLOBAL},
    {"scan", "VV", .generate = scan, .variant = GLOBAL},
    {"split", "VV", .compute = split, .variant = GLOBAL},
    {"splits", "f", .definition = "split(f; null)[]"},
    {"splits", "ff", .definition = "split(f; g)[]"},
    {"sub", "Vf", .generate = substitute, .singleness = JQ_SINGLE_AS_FILTERS},
    {"sub", "VfV", .generate = substitute, .singleness = JQ_SINGLE_AS_FILTERS},
    {"gsub", "Vf", .generate = substitute, .singleness = JQ_SINGLE_AS_FILTERS, .variant = GLOBAL},
    {"gsub", "VfV", .generate = substitute, .singleness = JQ_SINGLE_AS_FILTERS, .variant = GLOBAL},
    {0},
};
