/* Turns expressions into instructions. Variables and constants are used where they lie, unless a later operand could
 * change them; then they are copied to a temporary first, as is any view. */
#include "commands/awk/builtins.h"
#include "commands/awk/compiler.h"

static void compile_into(awk_compiler *c, const awk_node *node, awk_slot target, bool lasting);
static awk_slot assign(awk_compiler *c, const awk_node *node, bool wanted);

awk_slot awk_operand(awk_compiler *c, const awk_node *node, bool lasting)
{
    node = awk_ungrouped(node);
    if (node->kind == NODE_CONSTANT || (awk_is_readable(node) && !lasting))
        return awk_slot_of(c, node);
    if (node->kind == NODE_ASSIGN && !lasting)
        return assign(c, node, true);
    awk_slot temporary = awk_new_temporary(c);
    compile_into(c, node, temporary, lasting);
    return temporary;
}

static awk_slot regex_operand(awk_compiler *c, const awk_node *node, bool lasting)
{
    return awk_ungrouped(node)->kind == NODE_REGEX ? awk_ungrouped(node)->number : awk_operand(c, node, lasting);
}

awk_instruction *awk_emit_on_element(awk_compiler *c, awk_operation operation, awk_slot target, const awk_node *element)
{
    awk_slot array = awk_array_operand(c, element->first), subscript = awk_operand(c, element->second, false);
    return awk_emit(c, operation, target, array, subscript);
}

awk_slot awk_array_operand(awk_compiler *c, const awk_node *node)
{
    bb_stack_check(c->awk->run);
    if (node->kind != NODE_ELEMENT)
        return awk_slot_of(c, node);
    awk_slot temporary = awk_new_temporary(c);
    awk_emit_on_element(c, OP_SUBARRAY, temporary, node);
    return temporary;
}

/* A subscript with effects may delete the subarray, which then goes with its temporary and takes its pieces along. */
static bool needs_copy(const awk_node *element, bool lasting)
{
    return lasting || (element->first->kind == NODE_ELEMENT && element->has_effects);
}

/* For an argument that may be an array. */
static awk_slot share(awk_compiler *c, const awk_node *node, bool lasting)
{
    awk_slot temporary = awk_new_temporary(c);
    uint32_t used = c->used;
    node = awk_ungrouped(node);
    if (node->kind == NODE_ELEMENT)
        awk_emit_on_element(c, OP_SHARE_ELEMENT, temporary, node)->flag = needs_copy(node, lasting);
    else if (awk_is_readable(node))
        awk_emit(c, OP_SHARE, temporary, awk_slot_of(c, node), 0);
    else
        compile_into(c, node, temporary, true);
    c->used = used;
    return temporary;
}

static void branch_on_comparison(awk_compiler *c, const awk_node *node, bool when, awk_label *target)
{
    bool is_match = node->variant == OP_IF_MATCH, is_swapped = node->number & COMPARE_SWAPPED;
    awk_slot left = awk_operand(c, node->first, node->second->has_effects);
    awk_slot right = is_match ? regex_operand(c, node->second, false) : awk_operand(c, node->second, false);
    awk_instruction *test = awk_emit(c, node->variant, 0, is_swapped ? right : left, is_swapped ? left : right);
    awk_aim(c, test, when != (bool)(node->number & COMPARE_NEGATED), target);
    test->variant = is_match ? ++c->regex_sites : 0;
}

static void branch_on_both(awk_compiler *c, const awk_node *node, bool when, awk_label *target)
{
    bool decisive = node->kind == NODE_OR;
    awk_label decided = {0};
    awk_branch(c, node->first, decisive, when == decisive ? target : &decided);
    awk_branch(c, node->second, when, target);
    awk_place_label(c, &decided);
}

void awk_branch_on_match(awk_compiler *c, awk_slot subject, awk_slot regex, bool when, awk_label *target)
{
    awk_aim(c, awk_emit(c, OP_IF_MATCH, 0, subject, regex), when, target)->variant = ++c->regex_sites;
}

void awk_branch(awk_compiler *c, const awk_node *node, bool when, awk_label *target)
{
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    node = awk_ungrouped(node);
    c->line = node->line;
    if (node->kind == NODE_NOT) {
        awk_branch(c, node->first, !when, target);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        branch_on_both(c, node, when, target);
    } else if (node->kind == NODE_COMPARE) {
        branch_on_comparison(c, node, when, target);
    } else if (node->kind == NODE_MEMBER) {
        awk_slot subscript = awk_operand(c, node->first, node->second->has_effects),
                 array = awk_array_operand(c, node->second);
        awk_aim(c, awk_emit(c, OP_IF_MEMBER, 0, array, subscript), when, target);
    } else if (node->kind == NODE_REGEX) {
        awk_slot record = awk_new_temporary(c);
        awk_emit(c, OP_RECORD, record, 0, 0);
        awk_branch_on_match(c, record, node->number, when, target);
    } else {
        awk_aim(c, awk_emit(c, OP_IF_TRUE, 0, awk_operand(c, node, false), 0), when, target);
    }
    c->used = used;
}

static awk_place find_place(awk_compiler *c, const awk_node *node, bool lasting)
{
    awk_place found = {.node = node};
    if (node->kind == NODE_ELEMENT)
        found.array = awk_array_operand(c, node->first);
    if (node->kind == NODE_ELEMENT || node->kind == NODE_FIELD)
        found.index = awk_operand(c, node->kind == NODE_FIELD ? node->first : node->second, lasting);
    return found;
}

static void load_field(awk_compiler *c, awk_slot index, awk_slot target, bool lasting)
{
    const awk_value *value = index < c->program->frame ? &c->program->slots.items[index] : NULL;
    /* Of the globals, only the special ones are numbers at this point. */
    bool is_fixed = index >= AWK_SPECIAL_VARIABLES && value && value->kind == AWK_NUMBER && value->number >= 0 &&
                    value->number <= UINT32_MAX;
    uint32_t number = is_fixed ? (uint32_t)value->number : 0;
    awk_instruction *load = awk_emit(c, !is_fixed ? OP_FIELD : number ? OP_FIELD_AT : OP_RECORD, target, index, 0);
    load->d = number;
    load->flag = lasting;
}

static void load(awk_compiler *c, awk_place from, awk_slot target, bool lasting)
{
    if (from.node->kind == NODE_FIELD)
        load_field(c, from.index, target, lasting);
    else if (from.node->kind == NODE_ELEMENT)
        awk_emit(c, OP_ELEMENT, target, from.array, from.index)->flag = needs_copy(from.node, lasting);
    else if (from.node->kind == NODE_GLOBAL && from.node->number == AWK_NF)
        awk_emit(c, OP_COUNT_FIELDS, target, 0, 0);
    else
        awk_emit(c, OP_MOVE, target, awk_slot_of(c, from.node), 0);
}

void awk_emit_store(awk_compiler *c, awk_place to, awk_slot value)
{
    if (to.node->kind == NODE_FIELD) {
        awk_emit(c, OP_SET_FIELD, value, to.index, 0);
    } else if (to.node->kind == NODE_ELEMENT) {
        awk_emit(c, OP_SET_ELEMENT, value, to.array, to.index);
    } else if (to.node->kind != NODE_CONSTANT) {
        if (value != awk_slot_of(c, to.node))
            awk_emit(c, OP_MOVE, awk_slot_of(c, to.node), value, 0);
        if (!awk_is_writable(to.node))
            awk_emit(c, OP_CHANGED, 0, 0, 0)->d = to.node->number;
    }
}

/* The slot in which to change the value of a place before awk_emit_store. */
static awk_slot check_out(awk_compiler *c, awk_place from)
{
    if (awk_is_writable(from.node))
        return awk_slot_of(c, from.node);
    awk_slot copy = awk_new_temporary(c);
    load(c, from, copy, false);
    return copy;
}

/* The same for sub and getline, which may store nothing. */
static awk_slot check_out_target(awk_compiler *c, awk_place target)
{
    if (target.node->kind == NODE_FIELD && target.index != AWK_ZERO)
        awk_emit(c, OP_REACH_FIELD, 0, target.index, 0);
    return check_out(c, target);
}

/* Returns a slot with the result, if that is `wanted`. The right side is evaluated first. */
static awk_slot assign(awk_compiler *c, const awk_node *node, bool wanted)
{
    bb_stack_check(c->awk->run);
    const awk_node *target = node->first;
    if (node->variant == OP_MOVE && awk_is_writable(target)) {
        compile_into(c, node->second, awk_slot_of(c, target), true);
        return awk_slot_of(c, target);
    }
    awk_slot value = awk_operand(c, node->second, target->has_effects || (wanted && target->kind == NODE_FIELD));
    bool gives_old_value = wanted && node->number;
    if (node->variant == OP_ADD && target->kind == NODE_ELEMENT) {
        awk_slot result = awk_new_temporary(c);
        awk_instruction *add = awk_emit_on_element(c, OP_ADD_TO_ELEMENT, result, target);
        add->d = awk_offset_of(value);
        add->flag = gives_old_value;
        return result;
    }
    awk_place to = find_place(c, target, false);
    awk_slot result = value;
    if (node->variant != OP_MOVE) {
        awk_slot changed = check_out(c, to);
        result = gives_old_value ? awk_new_temporary(c) : changed;
        if (gives_old_value)
            awk_emit(c, OP_PLUS, result, changed, 0);
        awk_emit(c, node->variant, changed, changed, value)->flag = true;
        value = changed;
    }
    awk_emit_store(c, to, value);
    return result;
}

/* The last of a list that has effects, or NULL. */
static const awk_node *last_with_effects(const awk_node *list)
{
    const awk_node *last = NULL;
    for (; list; list = list->next)
        last = list->has_effects ? list : last;
    return last;
}

/* Evaluates a list and emits the instruction that takes it. `changed` gets the place that a builtin assigns. */
static awk_instruction *emit_with_list(awk_compiler *c, awk_operation operation, awk_slot a, const awk_node *node,
                                       awk_place *changed)
{
    size_t start = c->pending.count, index = 0;
    const awk_node *disturbance = last_with_effects(node->first);
    for (const awk_node *member = node->first; member; member = member->next, index++) {
        disturbance = member == disturbance ? NULL : disturbance;
        char kind = changed ? awk_parameter_kind(&awk_builtins[node->number], index) : PARAMETER_SCALAR;
        awk_slot slot;
        if (kind == PARAMETER_TARGET)
            slot = check_out_target(c, *changed = find_place(c, member, false));
        else if (kind == PARAMETER_ANY && awk_ungrouped(member)->kind == NODE_ELEMENT)
            slot = share(c, member, disturbance);
        else if (kind == PARAMETER_REGEX)
            slot = regex_operand(c, member, disturbance);
        else
            slot = awk_operand(c, member, disturbance && kind != PARAMETER_ANY);
        BB_VEC_PUSH(c->awk->heap, &c->pending, slot);
    }
    c->line = node->line;
    awk_instruction *instruction = awk_emit(c, operation, a, 0, 0);
    instruction->b = (uint32_t)c->lists.count;
    instruction->c = (uint32_t)index;
    for (size_t i = start; i < c->pending.count; i++)
        BB_VEC_PUSH(c->awk->heap, &c->lists, c->pending.items[i]);
    c->pending.count = start;
    return instruction;
}

/* Stores `value` if `result` is positive, and passes the result on. */
static void store_on_success(awk_compiler *c, awk_place to, awk_slot value, awk_slot result, awk_slot target)
{
    if (!awk_is_writable(to.node)) {
        awk_label failed = {0};
        awk_aim(c, awk_emit(c, OP_IF_LESS, 0, AWK_ZERO, result), false, &failed);
        awk_emit_store(c, to, value);
        awk_place_label(c, &failed);
    }
    awk_emit(c, OP_MOVE, target, result, 0);
}

static void compile_builtin(awk_compiler *c, const awk_node *node, awk_slot target, bool lasting)
{
    const awk_builtin *builtin = &awk_builtins[node->number];
    bool assigns = strchr(builtin->parameters, PARAMETER_TARGET);
    bool must_copy = lasting && builtin->traits & BUILTIN_BORROWS;
    awk_slot result = assigns || must_copy ? awk_new_temporary(c) : target;
    awk_place changed = {0};
    awk_instruction *call = emit_with_list(c, OP_BUILTIN, result, node, &changed);
    call->d = node->number;
    if (strchr(builtin->parameters, PARAMETER_REGEX))
        call->variant = ++c->regex_sites;
    else if (builtin->function == awk_do_sprintf)
        call->variant = ++c->templates;
    if (assigns)
        store_on_success(c, changed, c->lists.items[c->lists.count - 1], result, target);
    else if (must_copy)
        awk_emit(c, OP_MOVE, target, result, 0);
}

static void compile_getline(awk_compiler *c, const awk_node *node, awk_slot target)
{
    const awk_node *variable = node->second;
    awk_slot source = node->first ? awk_operand(c, node->first, variable && variable->has_effects) : AWK_NOTHING;
    awk_place to = variable ? find_place(c, variable, true) : (awk_place){0};
    awk_slot text = variable ? check_out_target(c, to) : AWK_NOTHING, result = variable ? awk_new_temporary(c) : target;
    awk_instruction *getline = awk_emit(c, OP_GETLINE, result, source, text);
    getline->variant = (uint32_t)node->variant;
    getline->flag = variable;
    if (variable)
        store_on_success(c, to, text, result, target);
}

/* Whether it is the newest temporary, which can serve for something else until its value is ready. */
static bool is_spare(const awk_compiler *c, awk_slot target)
{
    return c->used > c->parameter_count && target == c->program->frame + c->used - 1;
}

static void compile_call(awk_compiler *c, const awk_node *node, awk_slot target)
{
    c->used -= is_spare(c, target);
    uint32_t used = c->used;
    for (const awk_node *argument = node->first; argument; argument = argument->next)
        share(c, argument, true);
    c->line = node->line;
    awk_instruction *call = awk_emit(c, node->variant, target, 0, 0);
    call->variant = used;
    call->c = c->used - used;
    call->d = node->number;
}

static void compile_choice(awk_compiler *c, const awk_node *test, const awk_node *yes, const awk_node *no,
                           awk_slot target, bool lasting)
{
    awk_label otherwise = {0}, end = {0};
    awk_branch(c, test, false, &otherwise);
    compile_into(c, yes, target, lasting);
    awk_jump_to(c, &end);
    awk_place_label(c, &otherwise);
    compile_into(c, no, target, lasting);
    awk_place_label(c, &end);
}

static void compile_arithmetic(awk_compiler *c, const awk_node *node, awk_slot target)
{
    c->used -= is_spare(c, target);
    awk_slot left = awk_operand(c, node->first, node->second && node->second->has_effects);
    awk_slot right = node->second ? awk_operand(c, node->second, false) : AWK_NOTHING;
    c->line = node->line;
    awk_emit(c, node->variant, target, left, right);
}

/* A variable as `target` is written only by the last instruction. Unless `lasting`, the value may be a view. */
static void compile_into(awk_compiler *c, const awk_node *node, awk_slot target, bool lasting)
{
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    node = awk_ungrouped(node);
    c->line = node->line;
    switch (node->kind) {
    case NODE_CONSTANT:
    case NODE_GLOBAL:
    case NODE_PARAMETER:
    case NODE_FIELD:
    case NODE_ELEMENT:
        load(c, find_place(c, node, false), target, lasting);
        break;
    case NODE_ARITHMETIC:
        compile_arithmetic(c, node, target);
        break;
    case NODE_CONCATENATE:
        emit_with_list(c, OP_CONCATENATE, target, node, NULL);
        break;
    case NODE_CONDITIONAL:
        compile_choice(c, node->first, node->second, node->third, target, lasting);
        break;
    case NODE_ASSIGN:
        awk_emit(c, OP_MOVE, target, assign(c, node, true), 0);
        break;
    case NODE_CALL:
        compile_call(c, node, target);
        break;
    case NODE_BUILTIN:
        compile_builtin(c, node, target, lasting);
        break;
    case NODE_GETLINE:
        compile_getline(c, node, target);
        break;
    default:
        compile_choice(c, node, &(awk_node){.kind = NODE_CONSTANT, .number = AWK_ONE, .line = node->line},
                       &(awk_node){.kind = NODE_CONSTANT, .number = AWK_ZERO, .line = node->line}, target, false);
    }
    c->used = used;
}

static bool is_zero(const awk_compiler *c, const awk_node *node)
{
    const awk_value *value = node->kind == NODE_CONSTANT ? &c->program->slots.items[node->number] : NULL;
    return value && value->kind == AWK_NUMBER && value->number == 0;
}

void awk_compile_print(awk_compiler *c, const awk_node *node)
{
    awk_slot target = node->second ? awk_operand(c, node->second, last_with_effects(node->first)) : AWK_NOTHING;
    awk_instruction *print = emit_with_list(c, OP_PRINT, target, node, NULL);
    print->variant = (uint32_t)node->variant;
    print->flag = node->number;
    const awk_node *first = node->first;
    print->d = print->flag ? ++c->templates : !first->next && first->kind == NODE_FIELD && is_zero(c, first->first);
}

void awk_compile_effects(awk_compiler *c, const awk_node *node)
{
    if (node->kind == NODE_ASSIGN)
        assign(c, node, false);
    else
        compile_into(c, node, awk_new_temporary(c), false);
}
