/* What the two halves of awk's compiler share. */
#ifndef BB_AWK_COMPILER_H
#define BB_AWK_COMPILER_H

#include "commands/awk/tree.h"

/* Until it is placed, `position` heads a chain of the jumps to it, counted from 1. */
typedef struct {
    uint32_t position;
    bool is_placed;
} awk_label;

typedef struct {
    awk_state *awk;
    awk_program *program;
    uint32_t line;
    uint32_t used; /* slots of the frame */
    uint32_t parameter_count;
    BB_VEC(awk_slot) lists;
    BB_VEC(awk_slot) pending; /* members of the lists that are being compiled */
    uint32_t regex_sites, templates;
    awk_label *on_break, *on_continue, *on_next;
} awk_compiler;

/* What can be assigned. `index` is a field's number or an element's subscript. */
typedef struct {
    const awk_node *node;
    awk_slot array, index;
} awk_place;

static inline const awk_node *awk_ungrouped(const awk_node *node)
{
    while (node->kind == NODE_GROUP)
        node = node->first;
    return node;
}

/* A variable that can be used where it lies. NF is worked out when it is wanted. */
static inline bool awk_is_readable(const awk_node *node)
{
    return node->kind == NODE_PARAMETER || (node->kind == NODE_GLOBAL && node->number != AWK_NF);
}

static inline bool awk_is_writable(const awk_node *node)
{
    return node->kind == NODE_PARAMETER || (node->kind == NODE_GLOBAL && node->number >= AWK_WATCHED_VARIABLES);
}

static inline awk_slot awk_slot_of(const awk_compiler *c, const awk_node *node)
{
    return node->number + (node->kind == NODE_PARAMETER ? c->program->frame : 0);
}

static inline uint32_t awk_offset_of(awk_slot slot)
{
    return slot * (uint32_t)sizeof(awk_value);
}

/* The result may be changed until the next instruction is emitted. */
awk_instruction *awk_emit(awk_compiler *c, awk_operation operation, awk_slot a, awk_slot b, awk_slot c_operand);
/* Makes the newest instruction jump when its test gives `when`, and returns it. */
awk_instruction *awk_aim(awk_compiler *c, awk_instruction *jump, bool when, awk_label *target);
void awk_jump_to(awk_compiler *c, awk_label *target);
void awk_place_label(awk_compiler *c, awk_label *target);
/* It is free again when `c->used` goes back. */
awk_slot awk_new_temporary(awk_compiler *c);

/* A slot with the node's value. `lasting` says that the value must outlive the effects of what comes next. */
awk_slot awk_operand(awk_compiler *c, const awk_node *node, bool lasting);
awk_slot awk_array_operand(awk_compiler *c, const awk_node *node);
awk_instruction *awk_emit_on_element(awk_compiler *c, awk_operation operation, awk_slot target,
                                     const awk_node *element);
void awk_emit_store(awk_compiler *c, awk_place to, awk_slot value);

/* Jump if the node's truth, or the match, is `when`. */
void awk_branch(awk_compiler *c, const awk_node *node, bool when, awk_label *target);
void awk_branch_on_match(awk_compiler *c, awk_slot subject, awk_slot regex, bool when, awk_label *target);

void awk_compile_print(awk_compiler *c, const awk_node *node);
/* An expression as a statement. */
void awk_compile_effects(awk_compiler *c, const awk_node *node);

#endif
