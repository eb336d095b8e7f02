/* The machine that runs awk's instructions. Each has a handler, which does the common case in line and ends by calling
 * the next one's, a call that compilers turn into a jump. A jump in the program returns to the loop instead, which
 * ticks; the compiler puts one in often enough that the chain of calls stays short in any build. */
#include "commands/awk/execute.h"

#include <math.h>

#include "commands/awk/builtins.h"
#include "commands/awk/frames.h"
#include "commands/awk/input.h"
#include "commands/awk/order.h"
#include "commands/awk/patterns.h"
#include "commands/awk/streams.h"
#include "commands/awk/variables.h"

/* Returns the instruction to go on with, or NULL when the frame that C pushed has been left. */
typedef const awk_instruction *handler(awk_state *awk, const awk_instruction *at, char *slots);

static handler *const handlers[AWK_OPERATIONS];

#define HANDLER(name)                                                                         \
    static BB_NOINLINE const awk_instruction *name(awk_state *awk, const awk_instruction *at, \
                                                   __attribute__((unused)) char *slots)
#define SLOT(offset) ((awk_value *)(slots + (offset)))
#define A SLOT(at->a)
#define B SLOT(at->b)
#define C SLOT(at->c)
#define TARGET (at + (int32_t)at->d)

static BB_ALWAYS_INLINE const awk_instruction *run(awk_state *awk, const awk_instruction *at, char *slots)
{
    awk->at = at;
    return handlers[at->operation](awk, at, slots);
}

#define NEXT run(awk, at + 1, slots)
#define BRANCH(test) ((test) == at->flag ? TARGET : NEXT)

/* For `finish_with`. */
static BB_NOINLINE const awk_instruction *release_and_finish(awk_state *awk, const awk_instruction *at, char *slots,
                                                             awk_value result)
{
    awk_store(awk, A, result);
    return NEXT;
}

/* Stores the result and goes on. A handler that calls nothing else then needs to save no registers. */
static BB_ALWAYS_INLINE const awk_instruction *finish_with(awk_state *awk, const awk_instruction *at, char *slots,
                                                           awk_value result)
{
    if (BB_UNLIKELY(awk_is_counted(A)))
        return release_and_finish(awk, at, slots, result);
    awk_put(A, result);
    return NEXT;
}

static BB_ALWAYS_INLINE const awk_instruction *finish_with_number(awk_state *awk, const awk_instruction *at,
                                                                  char *slots, double result)
{
    awk_value *slot = A;
    if (BB_UNLIKELY(awk_is_counted(slot)))
        return release_and_finish(awk, at, slots, awk_of_number(result));
    slot->kind = AWK_NUMBER;
    slot->number = result;
    return NEXT;
}

#define RESULT(value) finish_with(awk, at, slots, value)
#define NUMBER(number) finish_with_number(awk, at, slots, number)
#define INSTEAD(general_handler) general_handler(awk, at, slots)

static BB_ALWAYS_INLINE bool are_numbers(const awk_value *a, const awk_value *b)
{
    return BB_LIKELY((a->kind | b->kind) == AWK_NUMBER);
}

static BB_ALWAYS_INLINE bool is_string(const awk_value *value)
{
    return value->kind == AWK_STRING || value->kind == AWK_INPUT;
}

static BB_ALWAYS_INLINE awk_value scalar(awk_state *awk, awk_value *value)
{
    return value->kind == AWK_NUMBER || is_string(value) ? awk_retain(value) : awk_scalar(awk, value);
}

HANDLER(move_any)
{
    return RESULT(at->operation == OP_MOVE ? scalar(awk, B) : awk_share(awk, B));
}

HANDLER(move)
{
    if (B->kind == AWK_NUMBER)
        return NUMBER(B->number);
    return is_string(B) ? RESULT(awk_retain(B)) : INSTEAD(move_any);
}

HANDLER(clear)
{
    return RESULT(awk_of_kind(AWK_UNTYPED));
}

/* Whole exponents go by squaring, which rounds as gawk does. */
static double power(double base, double exponent)
{
    if (fabs(exponent) >= 0x1p63 || exponent != trunc(exponent))
        return pow(base, exponent);
    double result = 1;
    for (uint64_t left = (uint64_t)fabs(exponent); left; left >>= 1) {
        result *= left & 1 ? base : 1;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

static double nonzero(awk_state *awk, double divisor)
{
    const awk_instruction *at = awk->at;
    if (divisor != 0)
        return divisor;
    awk_fatal(awk, "division by zero attempted%s",
              at->operation == OP_DIVIDE ? (at->flag ? " in `/='" : "") : (at->flag ? " in `%='" : " in `%'"));
}

/* Fails unless both are whole and positive, which makes this many times faster than fmod. */
static BB_ALWAYS_INLINE bool whole_remainder(double dividend, double divisor, double *remainder)
{
    if (!(dividend >= 0 && dividend < 0x1p63 && divisor >= 1 && divisor < 0x1p63))
        return false;
    int64_t whole_dividend = (int64_t)dividend, whole_divisor = (int64_t)divisor;
    *remainder = (double)(whole_dividend % whole_divisor);
    return (double)whole_dividend == dividend && (double)whole_divisor == divisor;
}

HANDLER(calculate)
{
    double left = awk_to_number(awk, B), right = awk_to_number(awk, C), remainder;
    switch (at->operation) {
    case OP_ADD:
        return NUMBER(left + right);
    case OP_SUBTRACT:
        return NUMBER(left - right);
    case OP_MULTIPLY:
        return NUMBER(left * right);
    case OP_DIVIDE:
        return NUMBER(left / nonzero(awk, right));
    case OP_MODULO:
        return NUMBER(whole_remainder(left, right, &remainder) ? remainder : fmod(left, nonzero(awk, right)));
    case OP_POWER:
        return NUMBER(power(left, right));
    default:
        return NUMBER(at->operation == OP_NEGATE ? -left : left);
    }
}

HANDLER(add)
{
    return are_numbers(B, C) ? NUMBER(B->number + C->number) : INSTEAD(calculate);
}

HANDLER(subtract)
{
    return are_numbers(B, C) ? NUMBER(B->number - C->number) : INSTEAD(calculate);
}

HANDLER(multiply)
{
    return are_numbers(B, C) ? NUMBER(B->number * C->number) : INSTEAD(calculate);
}

HANDLER(divide)
{
    return are_numbers(B, C) && C->number != 0 ? NUMBER(B->number / C->number) : INSTEAD(calculate);
}

HANDLER(modulo)
{
    double remainder;
    return are_numbers(B, C) && whole_remainder(B->number, C->number, &remainder) ? NUMBER(remainder)
                                                                                  : INSTEAD(calculate);
}

HANDLER(plus)
{
    return B->kind == AWK_NUMBER ? NUMBER(B->number) : INSTEAD(calculate);
}

HANDLER(concatenate)
{
    return RESULT(awk_concatenate(awk, awk->program.lists + at->b, at->c));
}

static BB_ALWAYS_INLINE awk_value field_value(awk_state *awk, const awk_value *field, bool lasting)
{
    return BB_LIKELY(!lasting && !awk_is_counted(field)) ? awk_load(field) : awk_keep(awk->heap, field);
}

HANDLER(field)
{
    return RESULT(field_value(awk, awk_field(awk, awk_to_integer(awk, B)), at->flag));
}

HANDLER(field_at)
{
    return RESULT(field_value(awk, awk_field(awk, at->d), at->flag));
}

HANDLER(record)
{
    return RESULT(field_value(awk, awk_whole(awk), at->flag));
}

HANDLER(set_field)
{
    awk_set_field(awk, awk_to_integer(awk, B), A);
    return NEXT;
}

HANDLER(reach_field)
{
    awk_reach_field(awk, awk_to_integer(awk, B));
    return NEXT;
}

HANDLER(count_fields)
{
    return NUMBER((double)(int64_t)awk_count_fields(awk));
}

HANDLER(changed)
{
    awk_changed(awk, at->d);
    return NEXT;
}

/* The element if it is at hand, and otherwise NULL. */
static BB_ALWAYS_INLINE awk_value *dense_element(const awk_value *array, const awk_value *subscript)
{
    int64_t index;
    if (array->kind != AWK_ARRAY || !awk_is_integer_key(subscript, &index) ||
        (uint64_t)index >= array->array->dense_end)
        return NULL;
    awk_value *element = &array->array->dense[index];
    return element->kind == AWK_ABSENT ? NULL : element;
}

static BB_ALWAYS_INLINE awk_value *any_element(awk_state *awk, awk_value *array, awk_value *subscript)
{
    awk_value *element = dense_element(array, subscript);
    if (element)
        return element;
    awk_array *elements = awk_to_array(awk, array);
    return awk_array_element(awk->heap, elements, awk_to_key(awk, subscript));
}

/* An element that is to be read or written as a scalar. */
static BB_ALWAYS_INLINE awk_value *scalar_element(awk_state *awk, awk_value *array, awk_value *subscript)
{
    awk_value *element = any_element(awk, array, subscript);
    if (BB_UNLIKELY(awk_is_array(element)))
        awk_misused_element(awk, array, subscript, true);
    return element;
}

static BB_ALWAYS_INLINE bool can_lend(const awk_instruction *at, const awk_value *element)
{
    return awk_is_view(element) && element->length <= AWK_SHORT_TEXT && !at->flag;
}

/* A piece that a split left gets bytes of its own, unless it can be lent. */
HANDLER(read_any_element)
{
    awk_value *element = scalar_element(awk, B, C);
    if (awk_is_view(element)) {
        awk_value kept = awk_keep(awk->heap, element);
        awk_put(element, kept);
        if (!awk_is_counted(&kept))
            return RESULT(kept);
    }
    return RESULT(element->kind == AWK_NUMBER || awk_is_text(element) ? awk_retain(element)
                                                                      : awk_of_kind(AWK_UNASSIGNED));
}

HANDLER(read_element)
{
    const awk_value *element = dense_element(B, C);
    if (element && element->kind == AWK_NUMBER)
        return NUMBER(element->number);
    if (element && can_lend(at, element))
        return RESULT(awk_load(element));
    return element && is_string(element) ? RESULT(awk_retain(element)) : INSTEAD(read_any_element);
}

HANDLER(share_element)
{
    awk_value *element = any_element(awk, B, C);
    return RESULT(can_lend(at, element) ? awk_load(element) : awk_share(awk, element));
}

HANDLER(subarray)
{
    awk_value *element = any_element(awk, B, C);
    if (element->kind != AWK_ARRAY && element->kind != AWK_UNTYPED)
        awk_misused_element(awk, B, C, false);
    awk_to_array(awk, element);
    return RESULT(awk_retain(element));
}

HANDLER(set_element)
{
    awk_value value = scalar(awk, A);
    awk_replace(awk->heap, scalar_element(awk, B, C), value);
    return NEXT;
}

HANDLER(add_to_element)
{
    awk_value *element = scalar_element(awk, B, C);
    double step = awk_to_number(awk, SLOT(at->d)), old = awk_to_number(awk, element);
    awk_replace(awk->heap, element, awk_of_number(old + step));
    return NUMBER(at->flag ? old : old + step);
}

HANDLER(delete_element)
{
    awk_array *array = awk_to_array(awk, B);
    awk_array_delete(awk->heap, array, awk_to_key(awk, C));
    return NEXT;
}

HANDLER(delete_all)
{
    awk_array_clear(awk->heap, awk_to_array(awk, B));
    return NEXT;
}

HANDLER(keys)
{
    return RESULT(awk_ordered_keys(awk, awk_to_array(awk, B)));
}

HANDLER(jump)
{
    (void)awk;
    return TARGET;
}

HANDLER(if_any_true)
{
    return BRANCH(awk_is_true(awk, B));
}

HANDLER(if_true)
{
    return B->kind == AWK_NUMBER ? BRANCH(B->number != 0) : INSTEAD(if_any_true);
}

HANDLER(if_any_less)
{
    return BRANCH(awk_compare(awk, B, C) <= (at->operation == OP_IF_LESS ? AWK_LESS : AWK_EQUAL));
}

HANDLER(if_less)
{
    return are_numbers(B, C) ? BRANCH(B->number < C->number) : INSTEAD(if_any_less);
}

HANDLER(if_less_equal)
{
    return are_numbers(B, C) ? BRANCH(B->number <= C->number) : INSTEAD(if_any_less);
}

HANDLER(if_any_equal)
{
    return BRANCH(awk_equal(awk, B, C));
}

HANDLER(if_equal)
{
    return are_numbers(B, C) ? BRANCH(B->number == C->number) : INSTEAD(if_any_equal);
}

HANDLER(if_match)
{
    bb_regex *regex = awk_regex(awk, &awk->regex_sites[at->variant], C);
    return BRANCH(bb_regex_test(regex, awk_to_text(awk, B)));
}

HANDLER(if_member)
{
    const awk_array *array = awk_to_array(awk, B);
    return BRANCH(awk_array_find(awk->heap, array, awk_to_key(awk, C)) != NULL);
}

/* The list counts the keys that it has given in its length. */
HANDLER(if_key)
{
    if (B->length == B->array->dense_count)
        return NEXT;
    awk_store(awk, A, awk_take(&B->array->dense[++B->length]));
    return TARGET;
}

HANDLER(if_record)
{
    return BRANCH(awk_advance(awk));
}

/* The arguments start at slot `first` of the frame. Returns the function's first instruction. */
static BB_ALWAYS_INLINE const awk_instruction *enter(awk_state *awk, const awk_instruction *call,
                                                     const awk_function *function, size_t first, size_t count)
{
    if (BB_UNLIKELY(!function->body))
        awk_fatal(awk, "function `%.*s' not defined", BB_FMT(function->name));
    awk_push_frame(awk, call, function, call->variant);
    awk_value *slot = awk->frame, *parameters_end = slot + function->parameters.count;
    for (; count--; slot++)
        awk_put(slot, awk_take(slot + first));
    awk_clear_slots(awk, slot, parameters_end);
    return awk->program.code.items + function->entry;
}

HANDLER(call)
{
    return enter(awk, at, awk->program.functions.items[at->d], at->variant, at->c);
}

HANDLER(call_named)
{
    awk_value *arguments = awk->frame + at->variant;
    bb_str name = awk_to_text(awk, arguments);
    if (bb_str_starts(name, BB_STR("awk::")))
        name = bb_str_drop(name, sizeof "awk::" - 1);
    const awk_function *function = bb_map_get(&awk->program.function_names, name);
    if (!function)
        return RESULT(awk_call_builtin_named(awk, name, arguments + 1, at->c - 1));
    awk_clear_slots(awk, arguments, arguments + 1);
    return enter(awk, at, function, at->variant + 1, at->c - 1);
}

HANDLER(leave)
{
    awk_value result = scalar(awk, B);
    if (BB_UNLIKELY(!(at = awk_pop_frame(awk)))) {
        awk_replace(awk->heap, &awk->returned, result);
        return NULL;
    }
    awk->at = at;
    awk_store(awk, A, result);
    return at + 1;
}

HANDLER(builtin)
{
    return RESULT(awk_builtins[at->d].function(awk, awk->program.lists + at->b, at->c));
}

HANDLER(print)
{
    awk_print(awk, at, A);
    return NEXT;
}

HANDLER(get_line)
{
    return NUMBER(awk_getline(awk, at->variant, B, at->flag ? C : NULL));
}

HANDLER(exit_program)
{
    if (at->flag)
        awk->call->status = (int)(awk_to_integer(awk, B) & UINT8_MAX);
    bb_throw(awk->run, BB_UNWIND_ERROR);
}

/* What a section's frame belongs to. */
static const awk_function no_function;

/* Leaves every function that the section has called. */
HANDLER(stop)
{
    awk_outcome outcome = at->variant;
    bool is_allowed = outcome == AWK_FINISHED || awk->section == AWK_MAIN ||
                      (awk->section == AWK_BEGINFILE && outcome == AWK_NEXT_FILE);
    const char *statement = outcome == AWK_NEXT ? "next" : "nextfile";
    if (!is_allowed)
        awk_fatal(awk, "`%s' cannot be called from a `%s' rule", statement, awk_section_names[awk->section]);
    while (awk_top_frame(awk)->call)
        awk_pop_frame(awk);
    if (awk_top_frame(awk)->function != &no_function)
        awk_fatal(awk, "`%s' cannot be called from a comparison function", statement);
    return awk_pop_frame(awk);
}

static handler *const handlers[AWK_OPERATIONS] = {
    [OP_MOVE] = move,
    [OP_SHARE] = move,
    [OP_CLEAR] = clear,
    [OP_ADD] = add,
    [OP_SUBTRACT] = subtract,
    [OP_MULTIPLY] = multiply,
    [OP_DIVIDE] = divide,
    [OP_MODULO] = modulo,
    [OP_POWER] = calculate,
    [OP_NEGATE] = calculate,
    [OP_PLUS] = plus,
    [OP_CONCATENATE] = concatenate,
    [OP_FIELD] = field,
    [OP_FIELD_AT] = field_at,
    [OP_RECORD] = record,
    [OP_SET_FIELD] = set_field,
    [OP_REACH_FIELD] = reach_field,
    [OP_COUNT_FIELDS] = count_fields,
    [OP_CHANGED] = changed,
    [OP_ELEMENT] = read_element,
    [OP_SHARE_ELEMENT] = share_element,
    [OP_SUBARRAY] = subarray,
    [OP_SET_ELEMENT] = set_element,
    [OP_ADD_TO_ELEMENT] = add_to_element,
    [OP_DELETE] = delete_element,
    [OP_DELETE_ALL] = delete_all,
    [OP_KEYS] = keys,
    [OP_JUMP] = jump,
    [OP_IF_TRUE] = if_true,
    [OP_IF_LESS] = if_less,
    [OP_IF_LESS_EQUAL] = if_less_equal,
    [OP_IF_EQUAL] = if_equal,
    [OP_IF_MATCH] = if_match,
    [OP_IF_MEMBER] = if_member,
    [OP_IF_KEY] = if_key,
    [OP_IF_RECORD] = if_record,
    [OP_CALL] = call,
    [OP_CALL_NAMED] = call_named,
    [OP_RETURN] = leave,
    [OP_BUILTIN] = builtin,
    [OP_PRINT] = print,
    [OP_GETLINE] = get_line,
    [OP_EXIT] = exit_program,
    [OP_STOP] = stop,
};

/* Runs until the newest frame, which C has pushed, is left. Returns the last instruction. */
static const awk_instruction *execute(awk_state *awk, uint32_t entry)
{
    const awk_instruction *outer = awk->at;
    char *slots = (char *)awk->slots;
    bb_run *budget = awk->run;
    bb_stack_check(budget);
    for (const awk_instruction *at = awk->program.code.items + entry; at; at = run(awk, at, slots))
        bb_tick(budget, 1);
    const awk_instruction *last = awk->at;
    awk->at = outer;
    return last;
}

awk_outcome awk_run_section(awk_state *awk, awk_section section)
{
    if (!awk->program.has_section[section])
        return AWK_FINISHED;
    awk_section outer = awk->section;
    awk->section = section;
    awk_push_frame(awk, NULL, &no_function, awk->frames.count ? awk->program.frame_size : 0);
    awk_outcome outcome = execute(awk, awk->program.entries[section])->variant;
    awk->section = outer;
    return outcome;
}

double awk_call(awk_state *awk, const awk_function *function, const awk_value *arguments, size_t count)
{
    awk_push_frame(awk, NULL, function, awk->program.frame_size);
    for (size_t i = 0; i < BB_MIN(count, function->parameters.count); i++)
        awk->frame[i] = awk_retain(&arguments[i]);
    execute(awk, function->entry);
    return awk_to_number(awk, &awk->returned);
}
