/* Turns the statements of the syntax tree into instructions, and lays out the program. */
#include "commands/awk/compiler.h"

/* Only jumps and calls return to the machine's loop, so straight code gets a jump this often. */
enum { INSTRUCTIONS_PER_TICK = 64 };

static void compile_statement(awk_compiler *c, const awk_node *node);

awk_instruction *awk_emit(awk_compiler *c, awk_operation operation, awk_slot a, awk_slot b, awk_slot c_operand)
{
    awk_program *program = c->program;
    uint32_t count = (uint32_t)program->code.count;
    bb_tick(c->awk->run, 1);
    if (count % INSTRUCTIONS_PER_TICK == INSTRUCTIONS_PER_TICK - 1)
        BB_VEC_PUSH(c->awk->heap, &program->code, (awk_instruction){.operation = OP_JUMP, .d = 1});
    BB_VEC_PUSH(c->awk->heap, &program->code,
                (awk_instruction){.operation = operation,
                                  .a = awk_offset_of(a),
                                  .b = awk_offset_of(b),
                                  .c = awk_offset_of(c_operand),
                                  .line = c->line});
    return &program->code.items[program->code.count - 1];
}

awk_instruction *awk_aim(awk_compiler *c, awk_instruction *jump, bool when, awk_label *target)
{
    jump->flag = when;
    uint32_t count = (uint32_t)c->program->code.count;
    jump->d = target->position - (target->is_placed ? count - 1 : 0);
    if (!target->is_placed)
        target->position = count;
    return jump;
}

void awk_jump_to(awk_compiler *c, awk_label *target)
{
    awk_aim(c, awk_emit(c, OP_JUMP, 0, 0, 0), true, target);
}

void awk_place_label(awk_compiler *c, awk_label *target)
{
    uint32_t here = (uint32_t)c->program->code.count;
    for (uint32_t link = target->position; link;) {
        awk_instruction *jump = &c->program->code.items[link - 1];
        uint32_t distance = here - (link - 1);
        link = jump->d;
        jump->d = distance;
    }
    *target = (awk_label){here, true};
}

awk_slot awk_new_temporary(awk_compiler *c)
{
    c->program->frame_size = BB_MAX(c->program->frame_size, c->used + 1);
    return c->program->frame + c->used++;
}

static void compile_if(awk_compiler *c, const awk_node *node)
{
    awk_label otherwise = {0}, end = {0};
    awk_branch(c, node->first, false, &otherwise);
    compile_statement(c, node->second);
    if (node->third)
        awk_jump_to(c, &end);
    awk_place_label(c, &otherwise);
    compile_statement(c, node->third);
    awk_place_label(c, &end);
}

static void compile_body(awk_compiler *c, const awk_node *body, awk_label *on_break, awk_label *on_continue)
{
    awk_label *outer_break = c->on_break, *outer_continue = c->on_continue;
    c->on_break = on_break;
    c->on_continue = on_continue;
    compile_statement(c, body);
    c->on_break = outer_break;
    c->on_continue = outer_continue;
}

static void compile_loop(awk_compiler *c, const awk_node *node)
{
    awk_label body = {0}, step = {0}, test = {0}, end = {0};
    if (node->first && !node->number)
        awk_jump_to(c, &test);
    awk_place_label(c, &body);
    compile_body(c, node->second, &end, &step);
    awk_place_label(c, &step);
    compile_statement(c, node->third);
    awk_place_label(c, &test);
    if (node->first)
        awk_branch(c, node->first, true, &body);
    else
        awk_jump_to(c, &body);
    awk_place_label(c, &end);
}

static void compile_for_in(awk_compiler *c, const awk_node *node)
{
    awk_label body = {0}, step = {0}, end = {0};
    awk_slot keys = awk_new_temporary(c),
             key = awk_is_writable(node->first) ? awk_slot_of(c, node->first) : awk_new_temporary(c);
    awk_emit(c, OP_KEYS, keys, awk_array_operand(c, node->second), 0);
    awk_jump_to(c, &step);
    awk_place_label(c, &body);
    awk_emit_store(c, (awk_place){.node = node->first}, key);
    compile_body(c, node->third, &end, &step);
    awk_place_label(c, &step);
    c->line = node->line;
    awk_aim(c, awk_emit(c, OP_IF_KEY, key, keys, 0), true, &body);
    awk_place_label(c, &end);
    awk_emit(c, OP_CLEAR, keys, 0, 0);
}

static void compile_switch(awk_compiler *c, const awk_node *node)
{
    awk_slot subject = awk_operand(c, node->first, false);
    size_t count = 0;
    for (const awk_node *option = node->second; option; option = option->next)
        count++;
    awk_label *labels = bb_alloc_zeroed(c->awk->heap, count, sizeof *labels), end = {0}, *otherwise = &end,
              *next = labels;
    for (const awk_node *option = node->second; option; option = option->next, next++) {
        if (!option->first)
            otherwise = next;
        else if (c->program->slots.items[option->first->number].kind == AWK_REGEX)
            awk_branch_on_match(c, subject, option->first->number, true, next);
        else
            awk_aim(c, awk_emit(c, OP_IF_EQUAL, 0, subject, option->first->number), true, next);
    }
    awk_jump_to(c, otherwise);
    next = labels;
    for (const awk_node *option = node->second; option; option = option->next) {
        awk_place_label(c, next++);
        compile_body(c, option->second, &end, c->on_continue);
    }
    awk_place_label(c, &end);
    bb_free(c->awk->heap, labels);
}

static void compile_range(awk_compiler *c, const awk_node *node)
{
    awk_label inside = {0}, action = {0}, end = {0};
    awk_aim(c, awk_emit(c, OP_IF_TRUE, 0, node->number, 0), true, &inside);
    awk_branch(c, node->first, false, &end);
    awk_emit(c, OP_MOVE, node->number, AWK_ONE, 0);
    awk_place_label(c, &inside);
    awk_branch(c, node->second, false, &action);
    awk_emit(c, OP_MOVE, node->number, AWK_ZERO, 0);
    awk_place_label(c, &action);
    compile_statement(c, node->third);
    awk_place_label(c, &end);
}

static void compile_return(awk_compiler *c, const awk_node *value)
{
    bb_stack_check(c->awk->run);
    uint32_t used = c->used;
    if (value && (value = awk_ungrouped(value))->kind == NODE_CONDITIONAL) {
        awk_label otherwise = {0};
        awk_branch(c, value->first, false, &otherwise);
        compile_return(c, value->second);
        awk_place_label(c, &otherwise);
        compile_return(c, value->third);
    } else {
        awk_emit(c, OP_RETURN, 0, value ? awk_operand(c, value, false) : AWK_NOTHING, 0);
    }
    c->used = used;
}

static void compile_statements(awk_compiler *c, const awk_node *list)
{
    for (; list; list = list->next)
        compile_statement(c, list);
}

static void compile_statement(awk_compiler *c, const awk_node *node)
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
        awk_compile_print(c, node);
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
            awk_emit_on_element(c, OP_DELETE, 0, node);
        else
            awk_emit(c, OP_DELETE_ALL, 0, awk_array_operand(c, node->first), 0);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        awk_jump_to(c, node->kind == NODE_BREAK ? c->on_break : c->on_continue);
        break;
    case NODE_NEXT:
        if (node->variant == AWK_NEXT && c->on_next)
            awk_jump_to(c, c->on_next);
        else
            awk_emit(c, OP_STOP, 0, 0, 0)->variant = (uint32_t)node->variant;
        break;
    case NODE_RETURN:
        compile_return(c, node->first);
        break;
    case NODE_EXIT:
        awk_emit(c, OP_EXIT, 0, node->first ? awk_operand(c, node->first, false) : AWK_NOTHING, 0)->flag = node->first;
        break;
    default:
        awk_compile_effects(c, node);
    }
    c->used = used;
}

static void compile_main_loop(awk_compiler *c, const awk_node *rules)
{
    awk_label body = {0}, read = {0};
    awk_jump_to(c, &read);
    awk_place_label(c, &body);
    c->on_next = &read;
    compile_statements(c, rules);
    c->on_next = NULL;
    awk_place_label(c, &read);
    awk_aim(c, awk_emit(c, OP_IF_RECORD, 0, 0, 0), true, &body);
}

/* Adds the frame, after which the slots have their addresses. */
static void link_program(awk_compiler *c)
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
    awk_compiler c = {.awk = awk, .program = program};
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
        awk_emit(&c, OP_STOP, 0, 0, 0)->variant = AWK_FINISHED;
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
