#include "shell/place.h"

#include "shell/arithmetic.h"
#include "shell/expand.h"
#include "shell/special.h"
#include "shell/strings.h"
#include "syntax/parse.h"

enum { LONGEST_NAMEREF_CHAIN = 8 };

static bool is_keyed(bb_shell *shell, bb_str name)
{
    bb_place place = bb_place_of(shell, bb_slot_find(shell, name));
    return bb_place_is_keyed(shell, &place);
}

/* Quotes mean nothing in a key that is not expanded. */
static size_t subscript_length(bb_shell *shell, const bb_reference *reference)
{
    if (bb_shell_has(shell, BB_OPT_ASSOC_EXPAND_ONCE) &&
        bb_place_is_keyed(shell, &(bb_place){.slot = bb_slot_find(shell, reference->name)}))
        return bb_str_find(reference->rest, ']') + 1;
    return bb_subscript_length(shell->run, reference->rest);
}

bb_str bb_reference_quote_key(bb_shell *shell, bb_str text)
{
    size_t length = bb_str_identifier_length(text);
    bb_str name = bb_str_take(text, length), key = bb_str_slice(text, length + 1, text.len - 1);
    bb_byte_set active = bb_byte_set_of(BB_STR("$`\\\"'[]<>"));
    if (bb_str_at(text, length) != '[' || bb_str_last(text) != ']' || bb_scan_set(key, &active) == key.len ||
        bb_shell_has(shell, BB_OPT_ASSOC_EXPAND_ONCE) || !is_keyed(shell, name))
        return text;
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    bb_buf_add(out, bb_str_take(text, length + 1));
    bb_quote(out, key, BB_QUOTE_SINGLE, true);
    bb_buf_add_byte(out, ']');
    return bb_work_finish(shell->work, start);
}

bool bb_reference_split(bb_shell *shell, bb_str text, bb_reference *reference)
{
    size_t length = bb_str_identifier_length(text);
    *reference = (bb_reference){.name = bb_str_take(text, length), .rest = bb_str_drop(text, length)};
    size_t brackets = bb_str_at(text, length) == '[' ? subscript_length(shell, reference) : 0;
    if (brackets > 2) {
        reference->subscript = bb_str_slice(reference->rest, 1, brackets - 1);
        reference->rest = bb_str_drop(reference->rest, brackets);
    }
    return length > 0;
}

bb_place bb_place_follow(bb_shell *shell, uint32_t slot)
{
    bb_stack_check(shell->run);
    bb_place place = {.slot = slot};
    for (int hops = 0; hops <= LONGEST_NAMEREF_CHAIN; hops++) {
        const bb_variable *variable = bb_variable_raw(shell, place.slot);
        bb_reference target;
        if (!variable || !(variable->flags & BB_VAR_NAMEREF) ||
            !bb_reference_split(shell, bb_variable_scalar(shell, variable), &target) || target.rest.len)
            return place;
        place.slot = bb_slot_of(shell, target.name);
        if (target.subscript.ptr) {
            bb_place_subscript_text(shell, &place, target.subscript);
            return place;
        }
    }
    bb_shell_warn(shell, "warning: %.*s: circular name reference", BB_FMT(bb_slot_name(shell, slot)));
    return (bb_place){.slot = BB_NO_SLOT};
}

bool bb_place_is_keyed(const bb_shell *shell, const bb_place *place)
{
    const bb_variable *variable = bb_variable_raw(shell, place->slot);
    return variable && variable->flags & BB_VAR_KEYED;
}

/* They quote a key, but in an index they stay, and are an error. */
static bool has_single_quotes(const bb_word *subscript)
{
    const bb_part *part = subscript->parts;
    while (part && (part->kind == BB_PART_TEXT || part->kind == BB_PART_QUOTED_TEXT))
        part = part->next;
    return !part && bb_str_has(subscript->source, '\'');
}

void bb_place_subscript(bb_shell *shell, bb_place *place, bb_word *subscript)
{
    if (place->is_element || place->all)
        *place = (bb_place){.slot = BB_NO_SLOT};
    place->is_element = true;
    if (bb_place_is_keyed(shell, place))
        place->key = bb_expand_string(shell, subscript);
    else if (!subscript->arithmetic_memo && has_single_quotes(subscript))
        bb_place_subscript_text(shell, place, subscript->source);
    else
        place->index = bb_arithmetic_require(shell, subscript);
}

void bb_place_subscript_text(bb_shell *shell, bb_place *place, bb_str subscript)
{
    if (bb_str_is(subscript, "@") || bb_str_is(subscript, "*")) {
        place->all = subscript.ptr[0];
        return;
    }
    place->is_element = true;
    if (!bb_place_is_keyed(shell, place))
        place->index = bb_arithmetic_require_text(shell, bb_expand_text(shell, subscript, BB_WORD_ARITHMETIC));
    else if (bb_shell_has(shell, BB_OPT_ASSOC_EXPAND_ONCE))
        place->key = subscript;
    else
        place->key = bb_expand_text(shell, subscript, BB_WORD_SUBSCRIPT);
}

bool bb_place_parse(bb_shell *shell, bb_str text, bb_place *place)
{
    bb_reference reference;
    if (!bb_reference_split(shell, text, &reference) || reference.rest.len)
        return false;
    *place = bb_place_of(shell, bb_slot_of(shell, reference.name));
    if (reference.subscript.ptr)
        bb_place_subscript_text(shell, place, reference.subscript);
    return true;
}

static bb_str key_of(const bb_place *place)
{
    return place->key.ptr ? place->key : BB_STR("0");
}

/* Negative when it counts back past the start. */
static int64_t index_of(const bb_place *place, const bb_variable *variable)
{
    if (place->index >= 0)
        return place->index;
    return place->index + 1 + (variable ? bb_array_last(variable->array) : -1);
}

bb_text *bb_place_element(bb_shell *shell, const bb_place *place, const bb_variable *variable)
{
    if (!variable && place->index >= 0)
        return NULL;
    bool keyed = variable && variable->flags & BB_VAR_KEYED;
    if (keyed ? !key_of(place).len : index_of(place, variable) < 0) {
        bb_shell_complain(shell, "%.*s: bad array subscript", BB_FMT(bb_slot_name(shell, place->slot)));
        return NULL;
    }
    return keyed ? bb_array_lookup(variable->array, key_of(place))
                 : bb_array_get(variable->array, index_of(place, variable));
}

bb_str bb_place_get(bb_shell *shell, const bb_place *place)
{
    const bb_variable *variable = bb_variable_get(shell, place->slot);
    if (variable && !(variable->flags & BB_VAR_ARRAY) && place->index == 0)
        return bb_variable_scalar(shell, variable);
    return bb_work_keep(shell->work, bb_place_element(shell, place, variable));
}

bool bb_place_is_set(bb_shell *shell, bb_str text)
{
    uint64_t position;
    if (bb_parse_uint(text, &position))
        return position <= shell->arguments.count;
    bb_place place;
    if (!bb_place_parse(shell, text, &place))
        return false;
    const bb_variable *variable = bb_variable_get(shell, place.slot);
    if (place.all && bb_place_is_keyed(shell, &place))
        return bb_array_lookup(variable->array, (bb_str){&place.all, 1}) != NULL;
    if (place.all && variable && variable->flags & BB_VAR_ARRAY)
        return bb_array_count(variable->array) > 0;
    return bb_place_get(shell, &place).ptr != NULL;
}

bb_variable *bb_place_for_writing(bb_shell *shell, const bb_place *place)
{
    if (place->slot == BB_NO_SLOT)
        return NULL;
    const bb_variable *old = bb_variable_raw(shell, place->slot);
    if (old && old->flags & BB_VAR_READONLY) {
        bb_shell_complain(shell, "%.*s: readonly variable", BB_FMT(bb_slot_name(shell, place->slot)));
        return NULL;
    }
    bb_variable *variable = bb_variable_own(shell, place->slot);
    if (!variable->order && !(variable->flags & BB_VAR_COMPUTED))
        variable->order = bb_shell_serial(shell);
    if (place->slot == BB_SLOT_BASH_CMDS)
        shell->state.lookup_epoch = bb_shell_serial(shell);
    if (place->slot == BB_SLOT_POSIXLY_CORRECT)
        bb_shell_set_posix(shell, true);
    if (bb_shell_has(shell, BB_OPT_ALLEXPORT) && !place->is_element)
        variable->flags |= BB_VAR_EXPORTED;
    return variable;
}

bb_variable *bb_place_array(bb_shell *shell, const bb_place *place, bool keep_elements)
{
    bb_variable *variable = bb_place_for_writing(shell, &(bb_place){.slot = place->slot, .is_element = true});
    if (!variable)
        return NULL;
    if (!keep_elements)
        bb_variable_clear(shell, variable);
    bb_variable_make_array(shell, variable, BB_VAR_INDEXED);
    bb_array_own(shell->heap, &variable->array);
    return variable;
}

bb_str bb_place_convert(bb_shell *shell, const bb_place *place, uint32_t flags, bb_str value, bool append)
{
    bb_str old = append ? bb_place_get(shell, place) : (bb_str){0};
    if (flags & BB_VAR_INTEGER) {
        uint64_t sum = (uint64_t)bb_arithmetic_require_text(shell, old);
        return bb_work_number(shell->work, (int64_t)(sum + (uint64_t)bb_arithmetic_require_text(shell, value)));
    }
    if (old.len)
        value = bb_work_join(shell->work, (bb_str[]){old, value}, 2, BB_STR(""));
    value = bb_string_recase(shell, value, flags & BB_VAR_UPPER ? BB_PARAM_UPPER : BB_PARAM_LOWER, true, NULL);
    return flags & BB_VAR_CAPITAL ? bb_string_recase(shell, value, BB_PARAM_UPPER, false, NULL) : value;
}

static bool refuse_subscript(bb_shell *shell, const bb_place *place)
{
    bb_str subscript = place->all ? (bb_str){&place->all, 1} : place->key;
    bb_shell_complain(shell, "%.*s[%.*s]: bad array subscript", BB_FMT(bb_slot_name(shell, place->slot)),
                      BB_FMT(subscript.ptr ? subscript : bb_work_number(shell->work, place->index)));
    return false;
}

/* Where the place's text is kept; NULL for a bad subscript. */
static bb_text **text_of(bb_shell *shell, const bb_place *place, bb_variable *variable, bool append)
{
    if (variable->flags & BB_VAR_KEYED) {
        bb_str key = place->all ? (bb_str){&place->all, 1} : key_of(place);
        return key.len ? bb_array_at_key(shell->heap, &variable->array, key) : NULL;
    }
    if (place->all)
        return NULL;
    if (place->is_element || variable->flags & BB_VAR_INDEXED) {
        bb_variable_make_array(shell, variable, BB_VAR_INDEXED);
        int64_t index = index_of(place, variable);
        return index < 0 ? NULL : bb_array_at(shell->heap, &variable->array, index);
    }
    if (append && !(variable->flags & BB_VAR_HAS_TEXT))
        bb_variable_store(shell, variable, bb_variable_scalar(shell, variable));
    else if (!variable->text)
        bb_variable_store(shell, variable, BB_STR(""));
    variable->flags = (variable->flags & ~(uint32_t)BB_VAR_VALUE) | BB_VAR_HAS_TEXT;
    return &variable->text;
}

static bool may_refer_to(bb_shell *shell, bb_str value)
{
    bb_reference target;
    if (bb_reference_split(shell, value, &target) && !target.rest.len)
        return true;
    bb_shell_warn(shell, "`%.*s': not a valid identifier", BB_FMT(value));
    return false;
}

bool bb_place_set(bb_shell *shell, const bb_place *place, bb_str value, bool append)
{
    const bb_variable *old = bb_variable_raw(shell, place->slot);
    uint32_t flags = old && !(old->flags & BB_VAR_READONLY) ? old->flags : 0;
    if (flags & BB_VAR_COMPUTED) {
        bb_special_assign(shell, place->slot, value);
        return true;
    }
    if (flags & BB_VAR_NAMEREF && !append && !may_refer_to(shell, value))
        return false;
    if (flags & (BB_VAR_INTEGER | BB_VAR_CASE)) {
        value = bb_place_convert(shell, place, flags, value, append);
        append = false;
    }
    bb_variable *variable = bb_place_for_writing(shell, place);
    if (!variable)
        return false;
    bb_text **text = text_of(shell, place, variable, append);
    if (!text)
        return refuse_subscript(shell, place);
    bb_limit_check(shell->run, BB_LIMIT_STRING_LENGTH, value.len + (append ? (*text)->len : 0));
    if (append)
        bb_text_append(shell->heap, text, value);
    else
        bb_text_set(shell->heap, text, value);
    return true;
}

bool bb_place_set_number(bb_shell *shell, const bb_place *place, int64_t value)
{
    bb_digits digits;
    return bb_place_set(shell, place, bb_format_int(&digits, value), false);
}

bb_str bb_get(bb_shell *shell, uint32_t slot)
{
    bb_place place = bb_place_of(shell, slot);
    return bb_place_get(shell, &place);
}

bb_str bb_get_named(bb_shell *shell, const char *name)
{
    return bb_get(shell, bb_slot_find(shell, bb_str_of(name)));
}

bool bb_set_slowly(bb_shell *shell, uint32_t slot, bb_str value)
{
    bb_place place = bb_place_of(shell, slot);
    return bb_place_set(shell, &place, value, false);
}
