/* Turns the syntax tree into instructions. Variables and constants are used where they lie, unless a later operand
 * could change them; then they are copied to a temporary first, as is any view of the record. */
#include "commands/awk/builtins.h"
#include "commands/awk/tree.h"

/* Only jumps and calls return to the machine's loop, so straight code gets a jump this often. */
enum { INSTRUCTIONS_PER_TICK = 64 };

/* Until it is placed, `position` heads a chain of the jumps to it, counted from 1. */
typedef struct {
    uint32_t position;
    bool is_placed;
} label;

typedef struct {
    awk_state *awk;
    awk_program *program;
    uint32_t line;
    uint32_t used; /* slots of the frame */
    uint32_t parameter_count;
    BB_VEC(awk_slot) lists;
    BB_VEC(awk_slot) pending; /* members of the lists that are being compiled */
    uint32_t regex_sites, templates;
    label *on_break, *on_continue, *on_next;
} compiler;

/* What can be assigned. `index` is a field's number or an element's subscript. */
typedef struct {
    const awk_node *node;
    awk_slot array, index;
} place;

static void compile_into(compiler *c, const awk_node *node, awk_slot target, bool lasting);
static void compile_statement(compiler *c, const awk_node *node);
static awk_slot assign(compiler *c, const awk_node *node, bool wanted);

static uint32_t offset_of(awk_slot slot)
{
    return slot * (uint32_t)sizeof(awk_value);
}

/* The result may be changed until the next instruction is emitted. */
static awk_instruction *emit(compiler *c, awk_operation operation, awk_slot a, awk_slot b, awk_slot c_operand)
{
    awk_program *program = c->program;
    uint32_t count = (uint32_t)program->code.count;
    bb_tick(c->awk->run, 1);
    if (count % INSTRUCTIONS_PER_TICK == INSTRUCTIONS_PER_TICK - 1)
        BB_VEC_PUSH(c->awk->heap, &program->code, (awk_instruction){.operation = OP_JUMP, .d = 1});
    BB_VEC_PUSH(
        c->awk->heap, &program->code,
        (awk_instruction){
            .operation = operation, .a = offset_of(a), .b = offset_of(b), .c = offset_of(c_operand), .line = c->line});
    return &program->code.items[program->code.count - 1];
}

static awk_instruction *aim(compiler *c, awk_instruction *jump, bool when, label *target)
{
    jump->flag = when;
    uint32_t count = (uint32_t)c->program->code.count;
    jump->d = target->position - (target->is_placed ? count - 1 : 0);
    if (!target->is_placed)
        target->position = count;
    return jump;
}

static void jump_to(compiler *c, label *target)
{
    aim(c, emit(c, OP_JUMP, 0, 0, 0), true, target);
}

static void place_label(compiler *c, label *target)
{
    uint32_t here = (uint32_t)c->program->code.count;
    for (uint32_t link = target->position; link;) {
        awk_instruction *jump = &c->program->code.items[link - 1];
        uint32_t distance = here - (link - 1);
        link = jump->d;
        jump->d = distance;
    }
    *target = (label){here, true};
}

static awk_slot new_temporary(compiler *c)
{
    c->program->frame_size = BB_MAX(c->program->frame_size, c->used + 1);
    return c->program->frame + c->used++;
}

static const awk_node *ungrouped(const awk_node *node)
{
    while (node->kind == NODE_GROUP)
        node = node->first;
    return node;
}

/* A variable that can be used where it lies. NF is worked out when it is wanted. */
static bool is_readable(const awk_node *node)
{
    return node->kind == NODE_PARAMETER || (node->kind == NODE_GLOBAL && node->number != AWK_NF);
}

static bool is_writable(const awk_node *node)
{
    return node->kind == NODE_PARAMETER || (node->kind == NODE_GLOBAL && node->number >= AWK_WATCHED_VARIABLES);
}

static awk_slot slot_of(const compiler *c, const awk_node *node)
{
    return node->number + (node->kind == NODE_PARAMETER ? c->program->frame : 0);
}

/* A slot with the node's value. `lasting` says that the value must outlive the effects of what comes next. */
static awk_slot operand(compiler *c, const awk_node *node, bool lasting)
{
    node = ungrouped(node);
    if (node->kind == NODE_CONSTANT || (is_readable(node) && !lasting))
        return slot_of(c, node);
    if (node->kind == NODE_ASSIGN && !lasting)
        return assign(c, node, true);
    awk_slot temporary = new_temporary(c);
    compile_into(c, node, temporary, lasting);
    return temporary;
}

static awk_slot regex_operand(compiler *c, const awk_node *node, bool lasting)
{
    return ungrouped(node)->kind == NODE_REGEX ? ungrouped(node)->number : operand(c, node, lasting);
}

static awk_slot array_operand(compiler *c, const awk_node *node);

static awk_instruction *on_element(compiler *c, awk_operation operation, awk_slot target, const awk_node *element)
{
    awk_slot array = array_operand(c, element->first), subscript = operand(c, element->second, false);
    return emit(c, operation, target, array, subscript);
}

static awk_slot array_operand(compiler *c, const awk_node *node)
{
    bb_stack_check(c->awk->run);
    if (node->kind != NODE_ELEMENT)
        return slot_of(c, node);
    awk_slot temporary = new_temporary(c);
    on_element(c, OP_SUBARRAY, temporary, node);
    return temporary;
}

/* For an argument that may be an array. */
static awk_slot share(compiler *c, const awk_node *node)
{
    awk_slot temporary = new_temporary(c);
    uint32_t used = c->used;
    node = ungrouped(node);
    if (node->kind == NODE_ELEMENT)
        on_element(c, OP_SHARE_ELEMENT, temporary, node);
    else if (is_readable(node))
        emit(c, OP_SHARE, temporary, slot_of(c, node), 0);
    else
        compile_into(c, node, temporary, true);
    c->used = used;
    return temporary;
}

static void branch(compiler *c, const awk_node *node, bool when, label *target);

static void branch_on_comparison(compiler *c, const awk_node *node, bool when, label *target)
{
    bool is_match = node->variant == OP_IF_MATCH, is_swapped = node->number & COMPARE_SWAPPED;
    awk_slot left = operand(c, node->first, node->second->has_effects);
    awk_slot right = is_match ? regex_operand(c, node->second, false) : operand(c, node->second, false);
    awk_instruction *test = emit(c, node->variant, 0, is_swapped ? right : left, is_swapped ? left : right);
    aim(c, test, when != (bool)(node->number & COMPARE_NEGATED), target);
    test->variant = is_match ? ++c->regex_sites : 0;
}

static void branch_on_both(compiler *c, const awk_node *node, bool when, label *target)
{
    bool decisive = node->kind == NODE_OR;
    label decided = {0};
    branch(c, node->first, decisive, when == decisive ? target : &decided);
    branch(c, node->second, when, target);
    place_label(c, &decided);
}

static void branch_on_match(compiler *c, awk_slot subject, awk_slot regex, bool when, label *target)
{
    aim(c, emit(c, OP_IF_MATCH, 0, subject, regex), when, target)->variant = ++c->regex_sites;
}

/* Jumps if the node's truth is `when`. */
static void branch(compiler *c, const awk_node *node, bool when, label *target)
{
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    node = ungrouped(node);
    c->line = node->line;
    if (node->kind == NODE_NOT) {
        branch(c, node->first, !when, target);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        branch_on_both(c, node, when, target);
    } else if (node->kind == NODE_COMPARE) {
        branch_on_comparison(c, node, when, target);
    } else if (node->kind == NODE_MEMBER) {
        awk_slot subscript = operand(c, node->first, node->second->has_effects), array = array_operand(c, node->second);
        aim(c, emit(c, OP_IF_MEMBER, 0, array, subscript), when, target);
    } else if (node->kind == NODE_REGEX) {
        awk_slot record = new_temporary(c);
        emit(c, OP_RECORD, record, 0, 0);
        branch_on_match(c, record, node->number, when, target);
    } else {
        aim(c, emit(c, OP_IF_TRUE, 0, operand(c, node, false), 0), when, target);
    }
    c->used = used;
}

static place find_place(compiler *c, const awk_node *node, bool lasting)
{
    place found = {.node = node};
    if (node->kind == NODE_ELEMENT)
        found.array = array_operand(c, node->first);
    if (node->kind == NODE_ELEMENT || node->kind == NODE_FIELD)
        found.index = operand(c, node->kind == NODE_FIELD ? node->first : node->second, lasting);
    return found;
}

static void load_field(compiler *c, awk_slot index, awk_slot target, bool lasting)
{
    const awk_value *value = index < c->program->frame ? &c->program->slots.items[index] : NULL;
    /* Of the globals, only the special ones are numbers at this point. */
    bool is_fixed = index >= AWK_SPECIAL_VARIABLES && value && value->kind == AWK_NUMBER && value->number >= 0 &&
                    value->number <= UINT32_MAX;
    uint32_t number = is_fixed ? (uint32_t)value->number : 0;
    awk_instruction *load = emit(c, !is_fixed ? OP_FIELD : number ? OP_FIELD_AT : OP_RECORD, target, index, 0);
    load->d = number;
    load->flag = lasting;
}

static void load(compiler *c, place from, awk_slot target, bool lasting)
{
    if (from.node->kind == NODE_FIELD)
        load_field(c, from.index, target, lasting);
    else if (from.node->kind == NODE_ELEMENT)
        emit(c, OP_ELEMENT, target, from.array, from.index);
    else if (from.node->kind == NODE_GLOBAL && from.node->number == AWK_NF)
        emit(c, OP_COUNT_FIELDS, target, 0, 0);
    else
        emit(c, OP_MOVE, target, slot_of(c, from.node), 0);
}

static void store(compiler *c, place to, awk_slot value)
{
    if (to.node->kind == NODE_FIELD) {
        emit(c, OP_SET_FIELD, value, to.index, 0);
    } else if (to.node->kind == NODE_ELEMENT) {
        emit(c, OP_SET_ELEMENT, value, to.array, to.index);
    } else if (to.node->kind != NODE_CONSTANT) {
        if (value != slot_of(c, to.node))
            emit(c, OP_MOVE, slot_of(c, to.node), value, 0);
        if (!is_writable(to.node))
            emit(c, OP_CHANGED, 0, 0, 0)->d = to.node->number;
    }
}

/* The slot in which to change the value of a place before `store`. */
static awk_slot check_out(compiler *c, place from)
{
    if (is_writable(from.node))
        return slot_of(c, from.node);
    awk_slot copy = new_temporary(c);
    load(c, from, copy, false);
    return copy;
}

/* The same for sub and getline, which may store nothing. */
static awk_slot check_out_target(compiler *c, place target)
{
    if (target.node->kind == NODE_FIELD && target.index != AWK_ZERO)
        emit(c, OP_REACH_FIELD, 0, target.index, 0);
    return check_out(c, target);
}

/* Returns a slot with the result, if that is `wanted`. The right side is evaluated first. */
static awk_slot assign(compiler *c, const awk_node *node, bool wanted)
{
    bb_stack_check(c->awk->run);
    const awk_node *target = node->first;
    if (node->variant == OP_MOVE && is_writable(target)) {
        compile_into(c, node->second, slot_of(c, target), true);
        return slot_of(c, target);
    }
    awk_slot value = operand(c, node->second, target->has_effects || (wanted && target->kind == NODE_FIELD));
    bool gives_old_value = wanted && node->number;
    if (node->variant == OP_ADD && target->kind == NODE_ELEMENT) {
        awk_slot result = new_temporary(c);
        awk_instruction *add = on_element(c, OP_ADD_TO_ELEMENT, result, target);
        add->d = offset_of(value);
        add->flag = gives_old_value;
        return result;
    }
    place to = find_place(c, target, false);
    awk_slot result = value;
    if (node->variant != OP_MOVE) {
        awk_slot changed = check_out(c, to);
        result = gives_old_value ? new_temporary(c) : changed;
        if (gives_old_value)
            emit(c, OP_PLUS, result, changed, 0);
        emit(c, node->variant, changed, changed, value)->flag = true;
        value = changed;
    }
    store(c, to, value);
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
static awk_instruction *emit_with_list(compiler *c, awk_operation operation, awk_slot a, const awk_node *node,
                                       place *changed)
{
    size_t start = c->pending.count, index = 0;
    const awk_node *disturbance = last_with_effects(node->first);
    for (const awk_node *member = node->first; member; member = member->next, index++) {
        disturbance = member == disturbance ? NULL : disturbance;
        char kind = changed ? awk_parameter_kind(&awk_builtins[node->number], index) : PARAMETER_SCALAR;
        awk_slot slot;
        if (kind == PARAMETER_TARGET)
            slot = check_out_target(c, *changed = find_place(c, member, false));
        else if (kind == PARAMETER_ANY && ungrouped(member)->kind == NODE_ELEMENT)
            slot = share(c, member);
        else if (kind == PARAMETER_REGEX)
            slot = regex_operand(c, member, disturbance);
        else
            slot = operand(c, member, disturbance && kind != PARAMETER_ANY);
        BB_VEC_PUSH(c->awk->heap, &c->pending, slot);
    }
    c->line = node->line;
    awk_instruction *instruction = emit(c, operation, a, 0, 0);
    instruction->b = (uint32_t)c->lists.count;
    instruction->c = (uint32_t)index;
    for (size_t i = start; i < c->pending.count; i++)
        BB_VEC_PUSH(c->awk->heap, &c->lists, c->pending.items[i]);
    c->pending.count = start;
    return instruction;
}

/* Stores `value` if `result` is positive, and passes the result on. */
static void store_on_success(compiler *c, place to, awk_slot value, awk_slot result, awk_slot target)
{
    if (!is_writable(to.node)) {
        label failed = {0};
        aim(c, emit(c, OP_IF_LESS, 0, AWK_ZERO, result), false, &failed);
        store(c, to, value);
        place_label(c, &failed);
    }
    emit(c, OP_MOVE, target, result, 0);
}

static void compile_builtin(compiler *c, const awk_node *node, awk_slot target, bool lasting)
{
    const awk_builtin *builtin = &awk_builtins[node->number];
    bool assigns = strchr(builtin->parameters, PARAMETER_TARGET);
    bool must_copy = lasting && builtin->traits & BUILTIN_BORROWS;
    awk_slot result = assigns || must_copy ? new_temporary(c) : target;
    place changed = {0};
    awk_instruction *call = emit_with_list(c, OP_BUILTIN, result, node, &changed);
    call->d = node->number;
    if (strchr(builtin->parameters, PARAMETER_REGEX))
        call->variant = ++c->regex_sites;
    else if (builtin->function == awk_do_sprintf)
        call->variant = ++c->templates;
    if (assigns)
        store_on_success(c, changed, c->lists.items[c->lists.count - 1], result, target);
    else if (must_copy)
        emit(c, OP_MOVE, target, result, 0);
}

static void compile_getline(compiler *c, const awk_node *node, awk_slot target)
{
    const awk_node *variable = node->second;
    awk_slot source = node->first ? operand(c, node->first, variable && variable->has_effects) : AWK_NOTHING;
    place to = variable ? find_place(c, variable, true) : (place){0};
    awk_slot text = variable ? check_out_target(c, to) : AWK_NOTHING, result = variable ? new_temporary(c) : target;
    awk_instruction *getline = emit(c, OP_GETLINE, result, source, text);
    getline->variant = (uint32_t)node->variant;
    getline->flag = variable;
    if (variable)
        store_on_success(c, to, text, result, target);
}

/* Whether it is the newest temporary, which can serve for something else until its value is ready. */
static bool is_spare(const compiler *c, awk_slot target)
{
    return c->used > c->parameter_count && target == c->program->frame + c->used - 1;
}

static void compile_call(compiler *c, const awk_node *node, awk_slot target)
{
    c->used -= is_spare(c, target);
    uint32_t used = c->used;
    for (const awk_node *argument = node->first; argument; argument = argument->next)
        share(c, argument);
    c->line = node->line;
    awk_instruction *call = emit(c, node->variant, target, 0, 0);
    call->variant = used;
    call->c = c->used - used;
    call->d = node->number;
}

static void compile_choice(compiler *c, const awk_node *test, const awk_node *yes, const awk_node *no, awk_slot target,
                           bool lasting)
{
    label otherwise = {0}, end = {0};
    branch(c, test, false, &otherwise);
    compile_into(c, yes, target, lasting);
    jump_to(c, &end);
    place_label(c, &otherwise);
    compile_into(c, no, target, lasting);
    place_label(c, &end);
}

static void compile_arithmetic(compiler *c, const awk_node *node, awk_slot target)
{
    c->used -= is_spare(c, target);
    awk_slot left = operand(c, node->first, node->second && node->second->has_effects);
    awk_slot right = node->second ? operand(c, node->second, false) : AWK_NOTHING;
    c->line = node->line;
    emit(c, node->variant, target, left, right);
}

/* A variable as `target` is written only by the last instruction. Unless `lasting`, the value may be a view. */
static void compile_into(compiler *c, const awk_node *node, awk_slot target, bool lasting)
{
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    node = ungrouped(node);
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
        emit(c, OP_MOVE, target, assign(c, node, true), 0);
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

static void compile_print(compiler *c, const awk_node *node)
{
    awk_slot target = node->second ? operand(c, node->second, last_with_effects(node->first)) : AWK_NOTHING;
    awk_instruction *print = emit_with_list(c, OP_PRINT, target, node, NULL);
    print->variant = (uint32_t)node->variant;
    print->flag = node->number;
    print->d = print->flag ? ++c->templates : 0;
}

static void compile_if(compiler *c, const awk_node *node)
{
    label otherwise = {0}, end = {0};
    branch(c, node->first, false, &otherwise);
    compile_statement(c, node->second);
    if (node->third)
        jump_to(c, &end);
    place_label(c, &otherwise);
    compile_statement(c, node->third);
    place_label(c, &end);
}

static void compile_body(compiler *c, const awk_node *body, label *on_break, label *on_continue)
{
    label *outer_break = c->on_break, *outer_continue = c->on_continue;
    c->on_break = on_break;
    c->on_continue = on_continue;
    compile_statement(c, body);
    c->on_break = outer_break;
    c->on_continue = outer_continue;
}

static void compile_loop(compiler *c, const awk_node *node)
{
    label body = {0}, step = {0}, test = {0}, end = {0};
    if (node->first && !node->number)
        jump_to(c, &test);
    place_label(c, &body);
    compile_body(c, node->second, &end, &step);
    place_label(c, &step);
    compile_statement(c, node->third);
    place_label(c, &test);
    if (node->first)
        branch(c, node->first, true, &body);
    else
        jump_to(c, &body);
    place_label(c, &end);
}

static void compile_for_in(compiler *c, const awk_node *node)
{
    label body = {0}, step = {0}, end = {0};
    awk_slot keys = new_temporary(c), key = is_writable(node->first) ? slot_of(c, node->first) : new_temporary(c);
    emit(c, OP_KEYS, keys, array_operand(c, node->second), 0);
    jump_to(c, &step);
    place_label(c, &body);
    store(c, (place){.node = node->first}, key);
    compile_body(c, node->third, &end, &step);
    place_label(c, &step);
    c->line = node->line;
    aim(c, emit(c, OP_IF_KEY, key, keys, 0), true, &body);
    place_label(c, &end);
    emit(c, OP_CLEAR, keys, 0, 0);
}

static void compile_switch(compiler *c, const awk_node *node)
{
    awk_slot subject = operand(c, node->first, false);
    size_t count = 0;
    for (const awk_node *option = node->second; option; option = option->next)
        count++;
    label *labels = bb_alloc_zeroed(c->awk->heap, count, sizeof *labels), end = {0}, *otherwise = &end, *next = labels;
    for (const awk_node *option = node->second; option; option = option->next, next++) {
        if (!option->first)
            otherwise = next;
        else if (c->program->slots.items[option->first->number].kind == AWK_REGEX)
            branch_on_match(c, subject, option->first->number, true, next);
        else
            aim(c, emit(c, OP_IF_EQUAL, 0, subject, option->first->number), true, next);
    }
    jump_to(c, otherwise);
    next = labels;
    for (const awk_node *option = node->second; option; option = option->next) {
        place_label(c, next++);
        compile_body(c, option->second, &end, c->on_continue);
    }
    place_label(c, &end);
    bb_free(c->awk->heap, labels);
}

static void compile_range(compiler *c, const awk_node *node)
{
    label inside = {0}, action = {0}, end = {0};
    aim(c, emit(c, OP_IF_TRUE, 0, node->number, 0), true, &inside);
    branch(c, node->first, false, &end);
    emit(c, OP_MOVE, node->number, AWK_ONE, 0);
    place_label(c, &inside);
    branch(c, node->second, false, &action);
    emit(c, OP_MOVE, node->number, AWK_ZERO, 0);
    place_label(c, &action);
    compile_statement(c, node->third);
    place_label(c, &end);
}

static void compile_return(compiler *c, const awk_node *value)
{
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    if (value && (value = ungrouped(value))->kind == NODE_CONDITIONAL) {
        label otherwise = {0};
        branch(c, value->first, false, &otherwise);
        compile_return(c, value->second);
        place_label(c, &otherwise);
        compile_return(c, value->third);
    } else {
        emit(c, OP_RETURN, 0, value ? operand(c, value, false) : AWK_NOTHING, 0);
    }
    c->used = used;
}

static void compile_statements(compiler *c, const awk_node *list)
{
    for (; list; list = list->next)
        compile_statement(c, list);
}

static void compile_statement(compiler *c, const awk_node *node)
{
    if (!node)
        return;
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    c->line = node->line;
    switch (node->kind) {
    case NODE_BLOCK:
        compile_statements(c, node->first);
        break;
    case NODE_PRINT:
        compile_print(c, node);
        break;
    case NODE_IF:
        compile_if(c, node);
        break;
    case NODE_LOOP:
        compile_loop(c, node);
        break;
    case NODE_FOR_IN:
        compile_for_in(c, node);
        break;
    case NODE_SWITCH:
        compile_switch(c, node);
        break;
    case NODE_RANGE:
        compile_range(c, node);
        break;
    case NODE_DELETE:
        if (node->second)
            on_element(c, OP_DELETE, 0, node);
        else
            emit(c, OP_DELETE_ALL, 0, array_operand(c, node->first), 0);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        jump_to(c, node->kind == NODE_BREAK ? c->on_break : c->on_continue);
        break;
    case NODE_NEXT:
        if (node->variant == AWK_NEXT && c->on_next)
            jump_to(c, c->on_next);
        else
            emit(c, OP_STOP, 0, 0, 0)->variant = (uint32_t)node->variant;
        break;
    case NODE_RETURN:
        compile_return(c, node->first);
        break;
    case NODE_EXIT:
        emit(c, OP_EXIT, 0, node->first ? operand(c, node->first, false) : AWK_NOTHING, 0)->flag = node->first;
        break;
    case NODE_ASSIGN:
        assign(c, node, false);
        break;
    default:
        compile_into(c, node, new_temporary(c), false);
    }
    c->used = used;
}

static void compile_main_loop(compiler *c, const awk_node *rules)
{
    label body = {0}, read = {0};
    jump_to(c, &read);
    place_label(c, &body);
    c->on_next = &read;
    compile_statements(c, rules);
    c->on_next = NULL;
    place_label(c, &read);
    aim(c, emit(c, OP_IF_RECORD, 0, 0, 0), true, &body);
}

/* Adds the frame, after which the slots have their addresses. */
static void link_program(compiler *c)
{
    awk_state *awk = c->awk;
    awk_program *program = c->program;
    for (size_t i = 0; i < program->frame_size; i++)
        BB_VEC_PUSH(awk->heap, &program->slots, awk_of_kind(AWK_UNTYPED));
    if (program->slots.count > UINT32_MAX / sizeof(awk_value))
        bb_limit_exceeded_as(awk->run, BB_LIMIT_TOKENS, "awk: program too large");
    awk->slots = program->slots.items;
    awk->frame = awk->slots + program->frame;
    program->lists = bb_alloc_array(awk->heap, c->lists.count, sizeof *program->lists);
    for (size_t i = 0; i < c->lists.count; i++)
        program->lists[i] = &awk->slots[c->lists.items[i]];
    awk->regex_sites = bb_alloc_zeroed(awk->heap, c->regex_sites + 1, sizeof *awk->regex_sites);
    awk->templates = bb_alloc_zeroed(awk->heap, c->templates + 1, sizeof *awk->templates);
}

void awk_compile(awk_state *awk, const awk_tree *tree)
{
    awk_program *program = &awk->program;
    compiler c = {.awk = awk, .program = program};
    program->frame = (awk_slot)program->slots.count;
    for (awk_section section = 0; section < AWK_SECTIONS; section++)
        program->has_section[section] = tree->sections[section].count > 0;
    for (awk_section section = AWK_END; section < AWK_SECTIONS; section++)
        program->has_section[AWK_MAIN] |= program->has_section[section];

    for (awk_section section = 0; section < AWK_SECTIONS; section++) {
        if (!program->has_section[section])
            continue;
        program->entries[section] = (uint32_t)program->code.count;
        (section == AWK_MAIN ? compile_main_loop : compile_statements)(&c, tree->sections[section].first);
        emit(&c, OP_STOP, 0, 0, 0)->variant = AWK_FINISHED;
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        awk_function *function = program->functions.items[i];
        function->entry = (uint32_t)program->code.count;
        c.used = c.parameter_count = (uint32_t)function->parameters.count;
        program->frame_size = BB_MAX(program->frame_size, c.used);
        compile_statement(&c, function->body);
        compile_return(&c, NULL);
    }
    link_program(&c);
}
