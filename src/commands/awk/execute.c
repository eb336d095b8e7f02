/* The machine that runs awk's instructions. Each one does its common case in line, and calls out for the rest. */
#include "commands/awk/execute.h"

#include <math.h>

#include "commands/awk/builtins.h"
#include "commands/awk/input.h"
#include "commands/awk/order.h"
#include "commands/awk/patterns.h"
#include "commands/awk/streams.h"
#include "commands/awk/variables.h"

static BB_ALWAYS_INLINE awk_value *frame_of(const awk_state *awk)
{
    return awk->slots + awk->program.frame;
}

static BB_ALWAYS_INLINE awk_value take(awk_value *slot)
{
    awk_value value = awk_load(slot);
    slot->kind = AWK_UNTYPED;
    return value;
}

static BB_ALWAYS_INLINE void clear_slots(awk_state *awk, awk_value *slots, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++)
        awk_replace(awk->heap, &slots[i], awk_of_kind(AWK_UNTYPED));
}

/* Moves the first `used` slots of the frame to the stack. */
static BB_ALWAYS_INLINE void push_frame(awk_state *awk, const awk_instruction *call, const awk_function *function,
                                        uint32_t used)
{
    bb_tick(awk->run, 1 + (used + (function ? function->parameters.count : 0)) / 8);
    BB_VEC_RESERVE(awk->heap, &awk->saved, awk->saved.count + used);
    BB_VEC_PUSH(awk->heap, &awk->frames, (awk_frame){call, function, used});
    awk_value *frame = frame_of(awk), *saved = awk->saved.items;
    size_t count = awk->saved.count;
    for (size_t i = 0; i < used; i++)
        saved[count + i] = take(&frame[i]);
    awk->saved.count = count + used;
}

/* Returns the instruction that made the call. */
static BB_ALWAYS_INLINE const awk_instruction *pop_frame(awk_state *awk)
{
    const awk_frame *left = &awk->frames.items[--awk->frames.count];
    awk_value *frame = frame_of(awk), *saved = awk->saved.items;
    size_t used = left->saved_count, count = awk->saved.count -= used;
    for (size_t i = 0; i < used; i++)
        awk_replace(awk->heap, &frame[i], awk_load(&saved[count + i]));
    clear_slots(awk, frame, used, left->function ? left->function->parameters.count : 0);
    return left->call;
}

/* The arguments start at slot `first` of the frame. Returns the function's first instruction. */
static BB_ALWAYS_INLINE const awk_instruction *enter(awk_state *awk, const awk_instruction *call,
                                                     const awk_function *function, size_t first, size_t count)
{
    if (BB_UNLIKELY(!function->body))
        awk_fatal(awk, "function `%.*s' not defined", BB_FMT(function->name));
    push_frame(awk, call, function, call->variant);
    awk_value *frame = frame_of(awk);
    for (size_t i = 0; first && i < count; i++)
        frame[i] = take(&frame[first + i]);
    clear_slots(awk, frame, count, function->parameters.count);
    return awk->program.code.items + function->entry;
}

/* Returns the instruction to go on with. */
static const awk_instruction *call_by_name(awk_state *awk, const awk_instruction *call, awk_value *result)
{
    awk_value *arguments = frame_of(awk) + call->variant;
    bb_str name = awk_to_text(awk, arguments);
    bb_str_skip(&name, BB_STR("awk::"));
    const awk_function *function = bb_map_get(&awk->program.function_names, name);
    if (!function) {
        awk_store(awk, result, awk_call_builtin_named(awk, name, arguments + 1, call->c - 1));
        return call + 1;
    }
    clear_slots(awk, arguments, 0, 1);
    return enter(awk, call, function, call->variant + 1, call->c - 1);
}

/* Leaves every function that the section has called. */
static awk_outcome stop(awk_state *awk, awk_outcome outcome)
{
    bool is_allowed = outcome == AWK_FINISHED || awk->section == AWK_MAIN ||
                      (awk->section == AWK_BEGINFILE && outcome == AWK_NEXT_FILE);
    const char *statement = outcome == AWK_NEXT ? "next" : "nextfile";
    if (!is_allowed)
        awk_fatal(awk, "`%s' cannot be called from a `%s' rule", statement, awk_section_names[awk->section]);
    while (awk->frames.items[awk->frames.count - 1].call)
        pop_frame(awk);
    if (awk->frames.items[awk->frames.count - 1].function)
        awk_fatal(awk, "`%s' cannot be called from a comparison function", statement);
    pop_frame(awk);
    return outcome;
}

static BB_ALWAYS_INLINE void store_number(awk_state *awk, awk_value *slot, double number)
{
    if (BB_LIKELY(slot->kind == AWK_NUMBER))
        slot->number = number;
    else
        awk_store(awk, slot, awk_of_number(number));
}

static BB_ALWAYS_INLINE bool are_numbers(const awk_value *a, const awk_value *b)
{
    return BB_LIKELY((a->kind | b->kind) == AWK_NUMBER);
}

static BB_ALWAYS_INLINE double modulo(double dividend, double divisor)
{
    if (dividend >= 0 && dividend < 0x1p63 && divisor >= 1 && divisor < 0x1p63) {
        int64_t whole_dividend = (int64_t)dividend, whole_divisor = (int64_t)divisor;
        if ((double)whole_dividend == dividend && (double)whole_divisor == divisor)
            return (double)(int64_t)((whole_dividend | whole_divisor) >> 32
                                         ? (uint64_t)whole_dividend % (uint64_t)whole_divisor
                                         : (uint32_t)whole_dividend % (uint32_t)whole_divisor);
    }
    return fmod(dividend, divisor);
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

/* The current instruction's arithmetic, on any values. */
static BB_NOINLINE double calculate(awk_state *awk, awk_value *first, awk_value *second)
{
    double left = awk_to_number(awk, first), right = awk_to_number(awk, second);
    switch (awk->at->operation) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return left / nonzero(awk, right);
    case OP_MODULO:
        return modulo(left, nonzero(awk, right));
    case OP_POWER:
        return power(left, right);
    case OP_NEGATE:
        return -left;
    default:
        return left;
    }
}

static BB_ALWAYS_INLINE void store_field(awk_state *awk, awk_value *slot, const awk_value *field, bool lasting)
{
    awk_store(awk, slot, BB_LIKELY(!lasting && !awk_is_counted(field)) ? awk_load(field) : awk_keep(awk->heap, field));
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

static BB_NOINLINE awk_value *any_element(awk_state *awk, awk_value *array, awk_value *subscript)
{
    awk_array *elements = awk_to_array(awk, array);
    return awk_array_element(awk->heap, elements, awk_to_key(awk, subscript));
}

/* An element that is to be read or written as a scalar. */
static BB_ALWAYS_INLINE awk_value *scalar_element(awk_state *awk, awk_value *array, awk_value *subscript)
{
    awk_value *element = dense_element(array, subscript);
    if (!element)
        element = any_element(awk, array, subscript);
    if (BB_UNLIKELY(awk_is_array(element)))
        awk_misused_element(awk, array, subscript, true);
    return element;
}

static awk_value subarray(awk_state *awk, awk_value *array, awk_value *subscript)
{
    awk_value *element = any_element(awk, array, subscript);
    if (element->kind != AWK_ARRAY && element->kind != AWK_UNTYPED)
        awk_misused_element(awk, array, subscript, false);
    awk_to_array(awk, element);
    return awk_retain(element);
}

static BB_NOINLINE bool is_member(awk_state *awk, awk_value *array, awk_value *subscript)
{
    const awk_array *elements = awk_to_array(awk, array);
    return awk_array_find(awk->heap, elements, awk_to_key(awk, subscript));
}

static void delete_element(awk_state *awk, awk_value *array, awk_value *subscript)
{
    awk_array *elements = awk_to_array(awk, array);
    awk_array_delete(awk->heap, elements, awk_to_key(awk, subscript));
}

static BB_ALWAYS_INLINE bool is_string(const awk_value *value)
{
    return value->kind == AWK_STRING || value->kind == AWK_INPUT;
}

/* An element's value. A piece that a split left gets bytes of its own when it is first read. */
static awk_value settled(awk_state *awk, awk_value *element)
{
    if (awk_is_view(element))
        *element = awk_keep(awk->heap, element);
    return awk_is_text(element) ? awk_retain(element) : awk_of_kind(AWK_UNASSIGNED);
}

static BB_ALWAYS_INLINE awk_value scalar(awk_state *awk, awk_value *value)
{
    return value->kind == AWK_NUMBER || is_string(value) ? awk_retain(value) : awk_scalar(awk, value);
}

static bool matches(awk_state *awk, awk_regex_site *site, awk_value *subject, awk_value *pattern)
{
    bb_regex *regex = awk_regex(awk, site, pattern);
    return bb_regex_test(regex, awk_to_text(awk, subject));
}

#define SLOT(offset) ((awk_value *)(slots + (offset)))
#define A SLOT(at->a)
#define B SLOT(at->b)
#define C SLOT(at->c)
#define GO_TO(instruction) goto *handlers[(awk->at = at = (instruction))->operation]
#define NEXT GO_TO(at + 1)
#define BRANCH(test)            \
    do {                        \
        if ((test) != at->flag) \
            NEXT;               \
        bb_tick(run, 1);        \
        GO_TO(code + at->d);    \
    } while (0)
#define ARITHMETIC(is_quick, result)           \
    do {                                       \
        if (!are_numbers(B, C) || !(is_quick)) \
            goto calculate;                    \
        store_number(awk, A, result);          \
        NEXT;                                  \
    } while (0)

/* Runs until the newest frame, which C has pushed, is left. */
static awk_outcome execute(awk_state *awk, uint32_t entry)
{
    static const void *const handlers[AWK_OPERATIONS] = {
        [OP_MOVE] = &&move,
        [OP_SHARE] = &&share,
        [OP_CLEAR] = &&clear,
        [OP_ADD] = &&add,
        [OP_SUBTRACT] = &&subtract,
        [OP_MULTIPLY] = &&multiply,
        [OP_DIVIDE] = &&divide,
        [OP_MODULO] = &&modulo,
        [OP_POWER] = &&calculate,
        [OP_NEGATE] = &&calculate,
        [OP_PLUS] = &&plus,
        [OP_CONCATENATE] = &&concatenate,
        [OP_FIELD] = &&field,
        [OP_FIELD_AT] = &&field_at,
        [OP_RECORD] = &&record,
        [OP_SET_FIELD] = &&set_field,
        [OP_REACH_FIELD] = &&reach_field,
        [OP_COUNT_FIELDS] = &&count_fields,
        [OP_CHANGED] = &&changed,
        [OP_ELEMENT] = &&element,
        [OP_SHARE_ELEMENT] = &&share_element,
        [OP_SUBARRAY] = &&subarray,
        [OP_SET_ELEMENT] = &&set_element,
        [OP_ADD_TO_ELEMENT] = &&add_to_element,
        [OP_DELETE] = &&delete_one,
        [OP_DELETE_ALL] = &&delete_all,
        [OP_KEYS] = &&keys,
        [OP_JUMP] = &&jump,
        [OP_IF_TRUE] = &&if_true,
        [OP_IF_LESS] = &&if_less,
        [OP_IF_LESS_EQUAL] = &&if_less_equal,
        [OP_IF_EQUAL] = &&if_equal,
        [OP_IF_MATCH] = &&if_match,
        [OP_IF_MEMBER] = &&if_member,
        [OP_IF_KEY] = &&if_key,
        [OP_IF_RECORD] = &&if_record,
        [OP_CALL] = &&call,
        [OP_CALL_NAMED] = &&call_named,
        [OP_RETURN] = &&leave,
        [OP_BUILTIN] = &&builtin,
        [OP_PRINT] = &&print,
        [OP_GETLINE] = &&getline,
        [OP_EXIT] = &&exit,
        [OP_STOP] = &&stop,
    };
    char *const slots = (char *)awk->slots;
    const awk_instruction *const code = awk->program.code.items, *at;
    bb_run *const run = awk->run;
    bb_stack_check(run);
    GO_TO(code + entry);

move:
    awk_store(awk, A, scalar(awk, B));
    NEXT;
share:
    awk_store(awk, A, B->kind == AWK_NUMBER ? awk_load(B) : awk_share(awk, B));
    NEXT;
clear:
    awk_store(awk, A, awk_of_kind(AWK_UNTYPED));
    NEXT;
add:
    ARITHMETIC(true, B->number + C->number);
subtract:
    ARITHMETIC(true, B->number - C->number);
multiply:
    ARITHMETIC(true, B->number * C->number);
divide:
    ARITHMETIC(C->number != 0, B->number / C->number);
modulo:
    ARITHMETIC(C->number != 0, modulo(B->number, C->number));
calculate:
    store_number(awk, A, calculate(awk, B, C));
    NEXT;
plus:
    store_number(awk, A, awk_to_number(awk, B));
    NEXT;
concatenate:
    awk_store(awk, A, awk_concatenate(awk, awk->program.lists + at->b, at->c));
    NEXT;

field:
    store_field(awk, A, awk_field(awk, awk_to_integer(awk, B)), at->flag);
    NEXT;
field_at:
    store_field(awk, A, awk_field(awk, at->d), at->flag);
    NEXT;
record:
    store_field(awk, A, awk_whole(awk), at->flag);
    NEXT;
set_field:
    awk_set_field(awk, awk_to_integer(awk, B), A);
    NEXT;
reach_field:
    awk_reach_field(awk, awk_to_integer(awk, B));
    NEXT;
count_fields:
    store_number(awk, A, (double)(int64_t)awk_count_fields(awk));
    NEXT;
changed:
    awk_changed(awk, at->d);
    NEXT;

element : {
    awk_value *found = scalar_element(awk, B, C);
    if (found->kind == AWK_NUMBER)
        store_number(awk, A, found->number);
    else
        awk_store(awk, A, BB_LIKELY(is_string(found)) ? awk_retain(found) : settled(awk, found));
    NEXT;
}
share_element:
    awk_store(awk, A, awk_share(awk, any_element(awk, B, C)));
    NEXT;
subarray:
    awk_store(awk, A, subarray(awk, B, C));
    NEXT;
set_element : {
    awk_value value = scalar(awk, A);
    awk_replace(awk->heap, scalar_element(awk, B, C), value);
    NEXT;
}
add_to_element : {
    awk_value *found = scalar_element(awk, B, C);
    double step = awk_to_number(awk, SLOT(at->d)), old = awk_to_number(awk, found);
    store_number(awk, found, old + step);
    store_number(awk, A, at->flag ? old : old + step);
    NEXT;
}
delete_one:
    delete_element(awk, B, C);
    NEXT;
delete_all:
    awk_array_clear(awk->heap, awk_to_array(awk, B));
    NEXT;
keys:
    awk_store(awk, A, awk_ordered_keys(awk, awk_to_array(awk, B)));
    NEXT;

jump:
    bb_tick(run, 1);
    GO_TO(code + at->d);
if_true:
    BRANCH(B->kind == AWK_NUMBER ? B->number != 0 : awk_is_true(awk, B));
if_less:
    BRANCH(are_numbers(B, C) ? B->number < C->number : awk_compare(awk, B, C) == AWK_LESS);
if_less_equal:
    BRANCH(are_numbers(B, C) ? B->number <= C->number : awk_compare(awk, B, C) <= AWK_EQUAL);
if_equal:
    BRANCH(are_numbers(B, C) ? B->number == C->number : awk_equal(awk, B, C));
if_match:
    BRANCH(matches(awk, &awk->regex_sites[at->variant], B, C));
if_member:
    BRANCH(dense_element(B, C) || is_member(awk, B, C));
if_key:
    /* The list counts the keys that it has given in its length. */
    if (B->length == B->array->dense_count)
        NEXT;
    awk_store(awk, A, take(&B->array->dense[++B->length]));
    goto jump;
if_record:
    BRANCH(awk_advance(awk));

call:
    GO_TO(enter(awk, at, awk->program.functions.items[at->d], at->variant, at->c));
call_named:
    GO_TO(call_by_name(awk, at, A));
leave : {
    awk_value result = scalar(awk, B);
    if (BB_UNLIKELY(!(at = pop_frame(awk)))) {
        awk_replace(awk->heap, &awk->returned, result);
        return AWK_FINISHED;
    }
    awk->at = at;
    awk_store(awk, A, result);
    NEXT;
}
builtin : {
    awk_value result = awk_builtins[at->d].function(awk, awk->program.lists + at->b, at->c);
    awk_store(awk, A, at->flag && awk_is_view(&result) ? awk_keep(awk->heap, &result) : result);
    NEXT;
}
print:
    awk_print(awk, at, A);
    NEXT;
getline:
    store_number(awk, A, awk_getline(awk, at->variant, B, at->flag ? C : NULL));
    NEXT;
exit:
    if (at->flag)
        awk->call->status = (int)(awk_to_integer(awk, B) & UINT8_MAX);
    bb_throw(run, BB_UNWIND_ERROR);
stop:
    return stop(awk, at->variant);
}

awk_outcome awk_run_section(awk_state *awk, awk_section section)
{
    if (!awk->program.has_section[section])
        return AWK_FINISHED;
    const awk_instruction *at = awk->at;
    awk_section outer = awk->section;
    awk->section = section;
    push_frame(awk, NULL, NULL, awk->frames.count ? awk->program.frame_size : 0);
    awk_outcome outcome = execute(awk, awk->program.entries[section]);
    awk->section = outer;
    awk->at = at;
    return outcome;
}

double awk_call(awk_state *awk, const awk_function *function, const awk_value *arguments, size_t count)
{
    const awk_instruction *at = awk->at;
    push_frame(awk, NULL, function, awk->program.frame_size);
    for (size_t i = 0; i < BB_MIN(count, function->parameters.count); i++)
        frame_of(awk)[i] = awk_retain(&arguments[i]);
    execute(awk, function->entry);
    awk->at = at;
    return awk_to_number(awk, &awk->returned);
}
