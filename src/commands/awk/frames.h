/* Calls. The running function's slots are always the frame; those of its callers wait on a stack. */
#ifndef BB_AWK_FRAMES_H
#define BB_AWK_FRAMES_H

#include "commands/awk/machine.h"

/* Moves a value out of its slot. */
static BB_ALWAYS_INLINE awk_value awk_take(awk_value *slot)
{
    awk_value value = awk_load(slot);
    slot->kind = AWK_UNTYPED;
    return value;
}

static BB_ALWAYS_INLINE void awk_clear_slots(awk_state *awk, awk_value *slot, const awk_value *end)
{
    for (; slot < end; slot++)
        awk_replace(awk->heap, slot, awk_of_kind(AWK_UNTYPED));
}

/* Moves the first `used` slots of the frame to the stack. */
static BB_ALWAYS_INLINE void awk_push_frame(awk_state *awk, const awk_instruction *call, const awk_function *function,
                                            size_t used)
{
    bb_spend(awk->run, (used + function->parameters.count) / 4);
    BB_VEC_RESERVE(awk->heap, &awk->saved, awk->saved.count + used + 1);
    BB_VEC_RESERVE(awk->heap, &awk->frames, awk->frames.count + 1);
    awk_frame *pushed = &awk->frames.items[awk->frames.count++];
    pushed->call = call;
    pushed->saved_count = used;
    pushed->function = function;
    awk_value *saved = awk->saved.items + awk->saved.count, *slot = awk->frame;
    for (awk->saved.count += used; used--;)
        awk_put(saved++, awk_take(slot++));
}

static inline const awk_frame *awk_top_frame(const awk_state *awk)
{
    return &awk->frames.items[awk->frames.count - 1];
}

/* Returns the instruction that made the call. */
static BB_ALWAYS_INLINE const awk_instruction *awk_pop_frame(awk_state *awk)
{
    const awk_frame *left = &awk->frames.items[--awk->frames.count];
    awk_value *slot = awk->frame, *end = slot + left->saved_count,
              *parameters_end = slot + left->function->parameters.count;
    for (const awk_value *saved = awk->saved.items + (awk->saved.count -= left->saved_count); slot < end; slot++) {
        awk_release(awk->heap, slot);
        awk_put(slot, awk_load(saved++));
    }
    awk_clear_slots(awk, slot, parameters_end);
    return left->call;
}

#endif
