/* The table of variables. The table, each variable and each chain of hidden ones are copied on write. */
#include "shell/variables.h"

#include "base/sort.h"
#include "shell/catalog.h"
#include "shell/special.h"

enum { SPARE_SLOTS = 12 };

static bb_variable *retain(bb_variable *variable)
{
    if (variable && variable->references)
        variable->references++;
    return variable;
}

static void release(bb_heap *heap, bb_variable *variable)
{
    while (variable && variable->references && --variable->references == 0) {
        bb_variable *hidden = variable->hidden;
        bb_text_release(heap, variable->text);
        if (variable->array)
            bb_array_release(heap, variable->array);
        bb_free(heap, variable);
        variable = hidden;
    }
}

static bb_variables *try_copy_table(bb_heap *heap, bb_variable *const *slots, size_t count, size_t new_count)
{
    bb_variables *table = bb_try_alloc(heap, sizeof *table + new_count * sizeof(bb_variable *));
    if (table) {
        table->references = 1;
        table->count = new_count;
        memcpy(table->slots, slots, count * sizeof(bb_variable *));
        memset(table->slots + count, 0, (new_count - count) * sizeof(bb_variable *));
    }
    return table;
}

static void *or_unwind(bb_heap *heap, void *block)
{
    if (!block)
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    return block;
}

bb_variables *bb_variables_new(bb_heap *heap)
{
    bb_variable *const *initial = (bb_variable *const *)bb_initial_variables;
    return or_unwind(heap, try_copy_table(heap, initial, BB_FIXED_SLOTS, BB_FIXED_SLOTS + SPARE_SLOTS));
}

void bb_variables_release(bb_heap *heap, bb_variables *variables)
{
    if (!variables || --variables->references)
        return;
    for (size_t slot = 0; slot < variables->count; slot++)
        release(heap, variables->slots[slot]);
    bb_free(heap, variables);
}

uint32_t bb_slot_find(const bb_shell *shell, bb_str name)
{
    const bb_map_entry *entry = bb_map_find(&shell->session->slots, name);
    if (!entry && !bb_is_lower(bb_str_at(name, 0)))
        entry = bb_map_find(&shell->run->engine->catalog->variables, name);
    return entry ? (uint32_t)entry->number : BB_NO_SLOT;
}

uint32_t bb_slot_of(bb_shell *shell, bb_str name)
{
    uint32_t slot = bb_slot_find(shell, name);
    if (slot)
        return slot;
    bb_session *session = shell->session;
    slot = (uint32_t)(BB_FIXED_SLOTS + session->names.count);
    name = bb_str_clone(shell->heap, name);
    BB_VEC_PUSH(shell->heap, &session->names, name);
    bb_map_put(shell->heap, &session->slots, name)->number = slot;
    return slot;
}

bb_str bb_slot_name(const bb_shell *shell, uint32_t slot)
{
    return slot < BB_FIXED_SLOTS ? bb_fixed_variable_names[slot] : shell->session->names.items[slot - BB_FIXED_SLOTS];
}

/* The slot in a table of this shell's own; NULL when there is no memory. */
static bb_variable **try_own_slot(bb_shell *shell, uint32_t slot)
{
    bb_variables *old = shell->state.variables;
    if (BB_LIKELY(old->references == 1 && slot < old->count))
        return &old->slots[slot];
    size_t count = slot < old->count ? old->count : (size_t)slot + slot / 2;
    bb_variables *table = try_copy_table(shell->heap, old->slots, old->count, count);
    if (!table)
        return NULL;
    bb_spend(shell->run, count / 8);
    for (size_t i = 0; i < old->count; i++)
        retain(table->slots[i]);
    bb_variables_release(shell->heap, old);
    shell->state.variables = table;
    return &table->slots[slot];
}

static bb_variable **own_slot(bb_shell *shell, uint32_t slot)
{
    return or_unwind(shell->heap, try_own_slot(shell, slot));
}

static bb_variable *try_own_link(bb_heap *heap, bb_variable **link)
{
    bb_variable *old = *link;
    if (old && old->references == 1)
        return old;
    bb_variable *copy = bb_try_alloc(heap, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = old ? *old : (bb_variable){0};
    copy->references = 1;
    bb_text_retain(copy->text);
    bb_array_retain(copy->array);
    retain(copy->hidden);
    release(heap, old);
    return *link = copy;
}

bb_variable *bb_variable_own(bb_shell *shell, uint32_t slot)
{
    return or_unwind(shell->heap, try_own_link(shell->heap, own_slot(shell, slot)));
}

const bb_variable *bb_variable_get(bb_shell *shell, uint32_t slot)
{
    const bb_variable *variable = bb_variable_raw(shell, slot);
    return variable && variable->flags & BB_VAR_COMPUTED ? bb_special_refresh(shell, slot) : variable;
}

bool bb_is_plain_integer(bb_str text, int64_t *number)
{
    enum { DIGITS_THAT_FIT = 18 };
    bool negative = bb_str_at(text, 0) == '-';
    bb_str digits = bb_str_drop(text, negative);
    if (!digits.len || digits.len > DIGITS_THAT_FIT || (digits.ptr[0] == '0' && text.len > 1))
        return false;
    int64_t value = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (!bb_is_digit(digits.ptr[i]))
            return false;
        value = value * 10 + (digits.ptr[i] - '0');
    }
    *number = negative ? -value : value;
    return true;
}

void bb_variable_clear(bb_shell *shell, bb_variable *variable)
{
    bb_text_release(shell->heap, variable->text);
    bb_array_release(shell->heap, variable->array);
    variable->text = NULL;
    variable->array = NULL;
    variable->flags &= ~(uint32_t)BB_VAR_VALUE;
}

void bb_variable_make_array(bb_shell *shell, bb_variable *variable, uint32_t kind)
{
    if (variable->flags & BB_VAR_ARRAY)
        return;
    bb_str value = bb_variable_scalar(shell, variable);
    bb_variable_clear(shell, variable);
    variable->flags = (variable->flags & ~(uint32_t)BB_VAR_NAMEREF) | kind;
    if (value.ptr && kind == BB_VAR_KEYED)
        bb_text_set(shell->heap, bb_array_at_key(shell->heap, &variable->array, BB_STR("0")), value);
    else if (value.ptr)
        bb_array_push(shell->heap, &variable->array, value);
}

static void unlink_variable(bb_heap *heap, bb_variable **link)
{
    bb_variable *variable = *link;
    *link = retain(variable->hidden);
    release(heap, variable);
}

void bb_variable_unset(bb_shell *shell, uint32_t slot)
{
    const bb_variable *variable = bb_variable_raw(shell, slot);
    if (!variable)
        return;
    if (slot == BB_SLOT_POSIXLY_CORRECT)
        bb_shell_set_posix(shell, false);
    bool is_local = variable->scope && !(variable->flags & BB_VAR_TEMPORARY);
    if (is_local && (variable->scope == shell->at.scope || bb_shell_has(shell, BB_OPT_LOCALVAR_UNSET))) {
        bb_variable *local = bb_variable_own(shell, slot);
        bb_variable_clear(shell, local);
        local->flags = 0;
    } else {
        unlink_variable(shell->heap, own_slot(shell, slot));
    }
}

bb_variable *bb_variable_shadow(bb_shell *shell, bb_shadows *shadows, uint32_t slot, uint64_t scope)
{
    BB_VEC_PUSH(shell->heap, shadows, (bb_shadow){slot, (uint32_t)shell->state.getopts_offset, scope});
    bb_variable **link = own_slot(shell, slot);
    bb_variable *variable = bb_alloc(shell->heap, sizeof *variable);
    *variable = (bb_variable){.references = 1, .scope = scope, .order = UINT64_MAX, .hidden = *link};
    return *link = variable;
}

bb_variable *bb_variable_make_local(bb_shell *shell, uint32_t slot, bool inherits)
{
    const bb_variable *outer = bb_variable_raw(shell, slot);
    if (outer && outer->scope == shell->at.scope)
        return bb_variable_own(shell, slot);
    bb_variable *local = bb_variable_shadow(shell, &shell->locals, slot, shell->at.scope);
    if (outer && (inherits || outer->flags & BB_VAR_TEMPORARY || bb_shell_has(shell, BB_OPT_LOCALVAR_INHERIT))) {
        local->flags = outer->flags & (BB_VAR_ATTRIBUTES | BB_VAR_VALUE) & ~(uint32_t)BB_VAR_NAMEREF;
        local->text = bb_text_retain(outer->text);
        local->number = outer->number;
        local->array = bb_array_retain(outer->array);
    } else if (outer) {
        local->flags = outer->flags & BB_VAR_EXPORTED;
    }
    /* It takes the place of a temporary that was made for this very call. */
    if (outer && outer->flags & BB_VAR_TEMPORARY && outer->scope > shell->at.caller_scope)
        unlink_variable(shell->heap, &local->hidden);
    return local;
}

/* The link to the variable of `scope` (or to where it would be), with all above it owned; NULL without memory. */
static bb_variable **try_own_down_to(bb_shell *shell, uint32_t slot, uint64_t scope)
{
    bb_variable **link = try_own_slot(shell, slot);
    while (link && *link && (*link)->scope != scope) {
        bb_variable *above = try_own_link(shell->heap, link);
        link = above ? &above->hidden : NULL;
        bb_spend(shell->run, 1);
    }
    return link;
}

/* A lasting temporary takes the place of the variable that it hid. */
static bool try_replace_hidden(bb_shell *shell, bb_variable **link)
{
    bb_variable *variable = try_own_link(shell->heap, link);
    if (!variable)
        return false;
    const bb_variable *hidden = variable->hidden;
    variable->flags &= ~(uint32_t)(BB_VAR_TEMPORARY | BB_VAR_LASTING);
    variable->flags |= hidden ? hidden->flags & BB_VAR_TEMPORARY : 0;
    variable->scope = hidden ? hidden->scope : 0;
    variable->order = hidden && hidden->order ? hidden->order : bb_shell_serial(shell);
    if (hidden)
        unlink_variable(shell->heap, &variable->hidden);
    return true;
}

void bb_scope_end(bb_shell *shell, bb_shadows *shadows, size_t count)
{
    while (shadows->count > count) {
        bb_shadow shadow = shadows->items[--shadows->count];
        if (BB_UNLIKELY(shadow.slot == BB_SLOT_OPTIND))
            shell->state.getopts_offset = shadow.getopts_offset;
        bb_variable **link = try_own_down_to(shell, shadow.slot, shadow.scope);
        if (link && *link && !((*link)->flags & BB_VAR_LASTING))
            unlink_variable(shell->heap, link);
        else if (!link || (*link && !try_replace_hidden(shell, link)))
            bb_run_mark_limit(shell->run, BB_LIMIT_MEMORY_BYTES, NULL);
    }
}

typedef struct {
    bb_shell *shell;
    uint32_t slot;
    bb_variable *top;
    bb_variable **bottom_link;
} lifted_chain;

static void put_chain_back(void *argument)
{
    lifted_chain *chain = argument;
    bb_variable **link = try_own_slot(chain->shell, chain->slot);
    if (!link) {
        bb_run_mark_limit(chain->shell->run, BB_LIMIT_MEMORY_BYTES, NULL);
        return;
    }
    *chain->bottom_link = *link;
    *link = chain->top;
}

void bb_with_global(bb_shell *shell, uint32_t slot, void (*body)(void *), void *argument)
{
    bb_variable **bottom_link = or_unwind(shell->heap, try_own_down_to(shell, slot, 0));
    bb_variable **top_link = own_slot(shell, slot);
    if (bottom_link == top_link) {
        body(argument);
        return;
    }
    lifted_chain chain = {shell, slot, *top_link, bottom_link};
    *top_link = *bottom_link;
    *bottom_link = NULL;
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, put_chain_back, &chain);
    body(argument);
    bb_cleanup_finish(shell->run, &cleanup);
}

bb_fields bb_variable_names(bb_shell *shell, bb_str prefix)
{
    bb_fields names = {0};
    const bb_variables *variables = shell->state.variables;
    bb_spend(shell->run, variables->count / 4);
    for (uint32_t slot = 1; slot < variables->count; slot++) {
        if (variables->slots[slot] && bb_str_starts(bb_slot_name(shell, slot), prefix))
            bb_fields_add(shell->work, &names, bb_slot_name(shell, slot));
    }
    bb_sort_strs(shell->heap, names.items, names.count);
    return names;
}

bool bb_locale_is_utf8(const bb_shell *shell)
{
    for (uint32_t slot = BB_SLOT_LC_ALL; slot <= BB_SLOT_LANG; slot++) {
        const bb_variable *variable = bb_variable_raw(shell, slot);
        if (variable && variable->flags & BB_VAR_HAS_TEXT && variable->text->len)
            return bb_locale_name_is_utf8(bb_text_str(variable->text));
    }
    return true;
}
