#include "shell/assign.h"

#include "shell/arithmetic.h"
#include "shell/expand.h"
#include "shell/source.h"
#include "shell/trace.h"

static bb_compound_item **add_item(bb_shell *shell, bb_compound_item **link, bb_compound_item item)
{
    *link = bb_arena_alloc(&shell->work->arena, sizeof item);
    **link = item;
    return &(*link)->next;
}

static const bb_compound *expand_elements(bb_shell *shell, bb_assignment *first, const bb_assignment *end, bool keyed)
{
    bb_compound *compound = BB_ARENA_NEW(&shell->work->arena, bb_compound);
    bb_compound_item **link = &compound->first;
    bb_fields values = {0};
    for (bb_assignment *element = first; element != end; element = element->next) {
        bb_tick(shell->run, 1);
        if (element->subscript || keyed) {
            bb_str key = element->subscript ? bb_expand_string(shell, element->subscript) : (bb_str){0};
            link = add_item(shell, link,
                            (bb_compound_item){NULL, key, bb_expand_value(shell, element->value), element->append});
            continue;
        }
        values.count = 0;
        bb_expand_fields(shell, element->value, &values);
        for (size_t i = 0; i < values.count; i++)
            link = add_item(shell, link, (bb_compound_item){.value = values.items[i]});
    }
    return compound;
}

const bb_compound *bb_compound_expand(bb_shell *shell, const bb_assignment *assignment, bool keyed)
{
    return expand_elements(shell, assignment->elements, NULL, keyed);
}

typedef struct {
    bb_shell *shell;
    bb_str text;
    bool keyed;
    const bb_compound *result;
} compound_text;

static void parse_and_expand(void *argument)
{
    compound_text *job = argument;
    bb_shell *shell = job->shell;
    bb_diagnostics diagnostics = {0};
    const bb_assignment *assignment = bb_parse_compound(&shell->at.tree->arena, job->text, &diagnostics);
    bb_shell_report_syntax(shell, BB_STR("bash"), &diagnostics);
    job->result = assignment ? bb_compound_expand(shell, assignment, job->keyed) : NULL;
    /* Literal elements lie in the tree, which is about to go. */
    for (bb_compound_item *item = assignment ? job->result->first : NULL; item; item = item->next) {
        item->key = item->key.ptr ? bb_work_copy(shell->work, item->key) : item->key;
        item->value = bb_work_copy(shell->work, item->value);
    }
}

const bb_compound *bb_compound_parse(bb_shell *shell, bb_str text, bool keyed)
{
    compound_text job = {shell, text, keyed, NULL};
    bb_with_new_tree(shell, parse_and_expand, &job);
    return job.result;
}

void bb_compound_trace(bb_shell *shell, const bb_assignment *assignment, const bb_compound *compound)
{
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    for (const bb_compound_item *item = compound->first; item; item = item->next) {
        if (item->key.ptr) {
            bb_buf_add_byte(out, '[');
            bb_quote(out, item->key, BB_QUOTE_SINGLE, true);
            bb_buf_add_text(out, "]=");
        }
        bb_quote(out, item->value, BB_QUOTE_SINGLE, true);
        bb_buf_add_text(out, item->next ? " " : "");
    }
    bb_str elements = bb_work_finish(shell->work, start);
    bb_trace(shell, "%.*s%s=(%.*s)", BB_FMT(assignment->name.text), assignment->append ? "+" : "", BB_FMT(elements));
}

static void assign_keyed(bb_shell *shell, uint32_t slot, const bb_compound_item *item)
{
    bool in_pairs = item && !item->key.ptr;
    for (; item; item = item->next) {
        bb_place place = {.slot = slot, .is_element = true, .key = in_pairs ? item->value : item->key};
        if (in_pairs && !item->next) {
            bb_place_set(shell, &place, BB_STR(""), false);
        } else if (place.key.ptr) {
            item = in_pairs ? item->next : item;
            bb_place_set(shell, &place, item->value, item->append);
        } else {
            bb_shell_warn(shell, "%.*s: %.*s: must use subscript when assigning associative array",
                          BB_FMT(bb_slot_name(shell, slot)), BB_FMT(item->value));
        }
        bb_tick(shell->run, 1);
    }
}

static void assign_indexed(bb_shell *shell, uint32_t slot, const bb_compound_item *item, int64_t last)
{
    for (; item; item = item->next) {
        bb_tick(shell->run, 1);
        bb_place place = {.slot = slot, .is_element = true, .index = (int64_t)((uint64_t)last + 1)};
        if (item->key.ptr)
            place.index = bb_arithmetic_require_text(shell, item->key);
        else if (last == INT64_MAX)
            bb_shell_fail(shell, "%.*s: bad array subscript", BB_FMT(bb_slot_name(shell, slot)));
        if (!bb_place_set(shell, &place, item->value, item->append))
            continue;
        const bb_variable *variable = bb_variable_raw(shell, slot);
        last = place.index < 0 ? place.index + 1 + bb_array_last(variable->array) : place.index;
    }
}

bool bb_compound_assign(bb_shell *shell, const bb_place *place, const bb_compound *compound, bool append)
{
    if (place->is_element || place->all) {
        bb_shell_warn(shell, "%.*s[%lld]: cannot assign list to array member", BB_FMT(bb_slot_name(shell, place->slot)),
                      (long long)place->index);
        return false;
    }
    const bb_variable *variable = bb_place_array(shell, place, append);
    if (!variable)
        return false;
    if (variable->flags & BB_VAR_KEYED)
        assign_keyed(shell, place->slot, compound->first);
    else
        assign_indexed(shell, place->slot, compound->first, bb_array_last(variable->array));
    return true;
}

static void trace_assignment(bb_shell *shell, const bb_assignment *assignment, bb_str value)
{
    bb_str subscript = assignment->subscript ? assignment->subscript->source : BB_STR("");
    bb_trace(shell, "%.*s%s%.*s%s%s=%.*s", BB_FMT(assignment->name.text), subscript.len ? "[" : "", BB_FMT(subscript),
             subscript.len ? "]" : "", assignment->append ? "+" : "",
             BB_FMT(bb_trace_words(shell, &value, value.len > 0)));
}

static bool is_plain_use_of(const bb_part *part, const bb_name *name)
{
    const bb_param *param = part && part->kind == BB_PART_PARAM ? part->param : NULL;
    return param && param->name.slot == name->slot && param->op == BB_PARAM_PLAIN && !param->indirect &&
           !param->subscript && !param->all;
}

/* Treats x="$x..." as x+="...", so that building a long string this way takes linear time. */
static bool append_to_self(bb_shell *shell, const bb_assignment *assignment)
{
    enum { SHORTEST_WORTH_IT = 256 };
    uint32_t slot = assignment->name.slot;
    bb_variable *variable = bb_variable_if_plain(shell, slot, BB_VAR_SLOW_WRITE | BB_VAR_INTEGER);
    bb_part *first = assignment->value->parts;
    if (!variable || !(variable->flags & BB_VAR_HAS_TEXT) || variable->text->len < SHORTEST_WORTH_IT || !first)
        return false;
    bool in_quotes = first->kind == BB_PART_QUOTES;
    if (!is_plain_use_of(in_quotes ? first->parts : first, &assignment->name))
        return false;

    bb_text *old = variable->text;
    bb_work_mark before_pin = bb_work_top(shell->work);
    bb_str start = bb_work_pin(shell->work, old);
    bb_collector collector = bb_collector_new(shell, BB_COLLECT_VALUE, NULL);
    bb_expand_parts(&collector, in_quotes ? first->parts->next : NULL, BB_QUOTED);
    bb_expand_parts(&collector, first->next, BB_UNQUOTED);

    variable = bb_variable_raw(shell, slot);
    bool is_unchanged = variable && variable->text == old && variable->flags & BB_VAR_HAS_TEXT;
    if (is_unchanged)
        bb_work_rewind(shell->work, before_pin);
    bb_str rest = bb_collector_string(&collector);
    if (!is_unchanged)
        rest = bb_work_join(shell->work, (bb_str[]){start, rest}, 2, BB_STR(""));
    if (!bb_place_set(shell, &(bb_place){.slot = slot}, rest, is_unchanged))
        bb_shell_abandon(shell);
    return true;
}

/* In h+=(...) of an associative array, each value sees the entries before it. */
static bool add_entries(bb_shell *shell, const bb_place *place, bb_assignment *first)
{
    for (bb_assignment *end; first; first = end) {
        end = first->next;
        if (!first->subscript && end)
            end = end->next;
        while (end && !end->subscript != !first->subscript)
            end = end->next;
        if (!bb_compound_assign(shell, place, expand_elements(shell, first, end, true), true))
            return false;
    }
    return true;
}

static bool assign_in_general(bb_shell *shell, bb_assignment *assignment, uint32_t slot)
{
    bb_str value = assignment->compound ? (bb_str){0} : bb_expand_value(shell, assignment->value);
    if (bb_is_tracing(shell) && assignment->compound)
        bb_trace(shell, "%.*s", BB_FMT(assignment->source));
    else if (bb_is_tracing(shell))
        trace_assignment(shell, assignment, value);

    bb_place place = bb_place_of(shell, slot);
    if ((place.is_element || place.all) && (assignment->subscript || assignment->compound)) {
        bb_str target = bb_place_get(shell, &(bb_place){.slot = slot});
        bb_shell_warn(shell, "`%.*s': not a valid identifier", BB_FMT(target));
        return false;
    }
    if (assignment->subscript &&
        (bb_str_is(assignment->subscript->source, "@") || bb_str_is(assignment->subscript->source, "*")))
        place.all = assignment->subscript->source.ptr[0];
    else if (assignment->subscript)
        bb_place_subscript(shell, &place, assignment->subscript);
    if (assignment->subscript && (!assignment->subscript->parts || (place.key.ptr && !place.key.len))) {
        bb_shell_warn(shell, "%.*s[%.*s]: bad array subscript", BB_FMT(assignment->name.text),
                      BB_FMT(assignment->subscript->source));
        return false;
    }
    if (!assignment->compound)
        return bb_place_set(shell, &place, value, assignment->append);
    if (!place.is_element && !place.all && !bb_variable_raw(shell, place.slot))
        bb_place_array(shell, &place, true);
    if (assignment->append && assignment->elements && bb_place_is_keyed(shell, &place))
        return add_entries(shell, &place, assignment->elements);
    return bb_compound_assign(shell, &place, bb_compound_expand(shell, assignment, bb_place_is_keyed(shell, &place)),
                              assignment->append);
}

void bb_assign(bb_shell *shell, bb_assignment *assignment)
{
    uint32_t slot = bb_name_slot(shell, &assignment->name);
    bool done;
    if (assignment->compound || assignment->subscript || assignment->append || bb_is_tracing(shell)) {
        done = assign_in_general(shell, assignment, slot);
    } else {
        const bb_part *part = assignment->value->parts;
        if (part && part->kind == BB_PART_ARITHMETIC && !part->next)
            done = bb_set_number(shell, slot, bb_arithmetic_expand(shell, part->expression, (bb_str){0}));
        else
            done = append_to_self(shell, assignment) || bb_set(shell, slot, bb_expand_value(shell, assignment->value));
    }
    if (!done && bb_shell_has(shell, BB_OPT_ERREXIT))
        bb_shell_exit(shell, 1);
    if (!done)
        bb_shell_abandon(shell);
}

static bb_place temporary_place(bb_shell *shell, bb_assignment *assignment)
{
    bb_place place = bb_place_of(shell, bb_name_slot(shell, &assignment->name));
    return place.is_element || place.all || !place.slot ? (bb_place){.slot = assignment->name.slot} : place;
}

/* A null pointer after an error that only drops the assignment. */
static bb_str temporary_value(bb_shell *shell, bb_assignment *assignment)
{
    if (assignment->subscript) {
        bb_shell_warn(shell, "`%.*s[%.*s]': not a valid identifier", BB_FMT(assignment->name.text),
                      BB_FMT(assignment->subscript->source));
        return (bb_str){0};
    }
    bb_place place = temporary_place(shell, assignment);
    const bb_variable *outer = bb_variable_raw(shell, place.slot);
    if (outer && outer->flags & BB_VAR_READONLY) {
        bb_place_for_writing(shell, &place);
        if (bb_shell_has(shell, BB_OPT_POSIX))
            bb_shell_abandon(shell);
        return (bb_str){0};
    }
    bb_str value = assignment->compound ? bb_str_drop(assignment->source, bb_str_find(assignment->source, '('))
                                        : bb_expand_value(shell, assignment->value);
    outer = bb_variable_raw(shell, place.slot);
    if (assignment->append && outer && outer->flags & (BB_VAR_INTEGER | BB_VAR_CASE))
        value = bb_place_convert(shell, &place, outer->flags, value, true);
    else if (assignment->append)
        value = bb_work_join(shell->work, (bb_str[]){bb_place_get(shell, &place), value}, 2, BB_STR(""));
    if (bb_is_tracing(shell))
        trace_assignment(shell, &(bb_assignment){.name = assignment->name}, value);
    return value;
}

bb_fields bb_assign_temporaries(bb_shell *shell, bb_assignment *assignments, const bb_str *known)
{
    bb_fields values = {0};
    for (bb_assignment *assignment = assignments; assignment; assignment = assignment->next) {
        bb_str value = known ? known[values.count] : temporary_value(shell, assignment);
        bb_fields_add(shell->work, &values, value);
        if (!value.ptr)
            continue;
        uint32_t slot = temporary_place(shell, assignment).slot;
        bb_variable *variable = bb_variable_shadow(shell, &shell->temporaries, slot, bb_shell_serial(shell));
        variable->flags = BB_VAR_TEMPORARY | BB_VAR_EXPORTED;
        bb_variable_store(shell, variable, value);
    }
    return values;
}
