/* Runs bc's trees. */
#include "commands/data/bc.h"

enum { LARGEST_IBASE = 36 };

typedef struct bb_bc_array {
    size_t references;
    BB_VEC(bb_decimal *) elements; /* NULL is 0 */
} array;

/* What a name stood for before a call, or an argument on its way there. */
typedef struct bb_bc_binding {
    bb_bc_symbol *name; /* NULL for an argument */
    bool is_array;
    bb_decimal *value;
    array *array;
} binding;

typedef enum { GO_ON, BREAK, CONTINUE, RETURN } flow;

BB_VPRINTF(4)
static void report(bb_bc_machine *m, const bb_bc_node *node, const char *kind, const char *format, va_list arguments)
{
    bb_buf message = bb_buf_new(m->call->heap);
    bb_buf_printf(&message, "Runtime %s (func=%.*s, adr=%u): ", kind,
                  BB_FMT(m->function ? m->function->name : BB_STR("(main)")), node->address);
    bb_buf_vprintf(&message, format, arguments);
    bb_buf_add_byte(&message, '\n');
    bb_write_stderr(m->call, bb_buf_str(&message));
    bb_buf_free(&message);
}

BB_PRINTF(3) static void warn(bb_bc_machine *m, const bb_bc_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(m, node, "warning", format, arguments);
    va_end(arguments);
}

BB_NORETURN BB_PRINTF(3) static void fail(bb_bc_machine *m, const bb_bc_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(m, node, "error", format, arguments);
    va_end(arguments);
    bb_throw(m->call->run, BB_UNWIND_ERROR);
}

static bb_decimal *integer(const bb_bc_machine *m, int64_t value)
{
    return bb_decimal_of(m->call->heap, value);
}

static bool is_true(const bb_bc_machine *m, bb_decimal *value)
{
    bool truth = value->count;
    bb_decimal_release(m->call->heap, value);
    return truth;
}

static void replace(const bb_bc_machine *m, bb_decimal **slot, bb_decimal *value)
{
    bb_decimal_release(m->call->heap, *slot);
    *slot = value;
}

static array *array_of(const bb_bc_machine *m, bb_bc_symbol *name)
{
    if (!name->array) {
        name->array = BB_NEW(m->call->heap, array);
        name->array->references = 1;
    }
    return name->array;
}

static void release_array(const bb_bc_machine *m, array *a)
{
    if (!a || --a->references)
        return;
    bb_spend(m->call->run, a->elements.count / 8);
    for (size_t i = 0; i < a->elements.count; i++)
        bb_decimal_release(m->call->heap, a->elements.items[i]);
    bb_free(m->call->heap, a->elements.items);
    bb_free(m->call->heap, a);
}

static bb_decimal **element(const bb_bc_machine *m, array *a, size_t index)
{
    if (index >= a->elements.count) {
        size_t added = index + 1 - a->elements.count;
        bb_tick(m->call->run, added / 8);
        BB_VEC_RESERVE(m->call->heap, &a->elements, index + 1);
        memset(a->elements.items + a->elements.count, 0, added * sizeof(bb_decimal *));
        a->elements.count += added;
    }
    return &a->elements.items[index];
}

static array *copy_array(const bb_bc_machine *m, const array *original)
{
    array *copy = array_of(m, &(bb_bc_symbol){0});
    bb_tick(m->call->run, original->elements.count / 8);
    for (size_t i = original->elements.count; i--;) {
        if (original->elements.items[i])
            *element(m, copy, i) = bb_decimal_retain(original->elements.items[i]);
    }
    return copy;
}

static bb_decimal *evaluate(bb_bc_machine *m, bb_bc_node *node);

/* The index of a place that is an element. */
static size_t locate(bb_bc_machine *m, bb_bc_node *place)
{
    int64_t index = 0;
    if (place->kind == BB_BC_ELEMENT)
        bb_decimal_to_int(m->call->heap, evaluate(m, place->first), &index);
    if (index < 0 || index > BB_BC_LAST_INDEX)
        fail(m, place, "Array %.*s subscript out of bounds.", BB_FMT(place->name->name));
    return (size_t)index;
}

static bb_decimal *load(const bb_bc_machine *m, const bb_bc_node *place, size_t index)
{
    if (place->kind == BB_BC_SETTING)
        return integer(m, (int64_t)m->settings[place->setting]);
    const array *a = place->name->array;
    bb_decimal *value = place->kind == BB_BC_VARIABLE    ? place->name->value
                        : a && index < a->elements.count ? a->elements.items[index]
                                                         : NULL;
    return value ? bb_decimal_retain(value) : integer(m, 0);
}

static void change_setting(bb_bc_machine *m, const bb_bc_node *change, bb_decimal *value)
{
    static const char *const names[BB_BC_SETTINGS] = {"scale", "ibase", "obase"};
    bb_bc_setting setting = change->first->setting;
    int64_t wanted, least = setting == BB_BC_SCALE_SETTING ? 0 : 2;
    int64_t most = setting == BB_BC_IBASE ? LARGEST_IBASE : INT32_MAX;
    bb_decimal_to_int(m->call->heap, value, &wanted);
    if (wanted < least && !least)
        warn(m, change, "negative scale, set to 0");
    else if (wanted < least || wanted > most)
        warn(m, change, "%s too %s, set to %d", names[setting], wanted < least ? "small" : "large",
             (int)(wanted < least ? least : most));
    m->settings[setting] = (size_t)BB_MAX(least, BB_MIN(wanted, most));
}

static void store(bb_bc_machine *m, const bb_bc_node *change, size_t index, bb_decimal *value)
{
    const bb_bc_node *place = change->first;
    if (place->kind == BB_BC_SETTING)
        change_setting(m, change, value);
    else
        replace(m, place->kind == BB_BC_VARIABLE ? &place->name->value : element(m, array_of(m, place->name), index),
                value);
}

/* Cuts an exact result down to the scale, or to that of an operand if it is larger. */
static bb_decimal *limit_scale(const bb_bc_machine *m, bb_decimal *exact, size_t operand_scale)
{
    size_t scale = BB_MAX(m->settings[BB_BC_SCALE_SETTING], operand_scale);
    return bb_decimal_rescale(m->call->heap, exact, BB_MIN(exact->scale, scale));
}

static bb_decimal *raise_to(bb_bc_machine *m, const bb_bc_node *node, bb_decimal *base, bb_decimal *power)
{
    bb_heap *heap = m->call->heap;
    if (power->scale)
        warn(m, node, "non-zero scale in exponent");
    int64_t exponent;
    if (!bb_decimal_to_int(heap, power, &exponent))
        fail(m, node, "exponent too large in raise");
    if (exponent < 0 && !base->count)
        fail(m, node, "divide by zero");
    size_t base_scale = base->scale;
    bb_decimal *exact = bb_decimal_power(heap, base, (uint64_t)(exponent < 0 ? -exponent : exponent));
    if (exponent < 0)
        return bb_decimal_divide(heap, integer(m, 1), exact, m->settings[BB_BC_SCALE_SETTING]);
    return limit_scale(m, exact, base_scale);
}

static bool holds(char relation, int order)
{
    if (order < 0)
        return relation == '<' || relation == BB_BC_LESS_OR_EQUAL || relation == BB_BC_UNEQUAL;
    if (order > 0)
        return relation == '>' || relation == BB_BC_GREATER_OR_EQUAL || relation == BB_BC_UNEQUAL;
    return relation == BB_BC_EQUAL || relation == BB_BC_LESS_OR_EQUAL || relation == BB_BC_GREATER_OR_EQUAL;
}

static bb_decimal *operate(bb_bc_machine *m, const bb_bc_node *node, bb_decimal *a, bb_decimal *b)
{
    bb_heap *heap = m->call->heap;
    size_t scale = m->settings[BB_BC_SCALE_SETTING], operand_scale = BB_MAX(a->scale, b->scale);
    switch (node->symbol) {
    case '+':
        return bb_decimal_add(heap, a, b);
    case '-':
        return bb_decimal_subtract(heap, a, b);
    case '*':
        return limit_scale(m, bb_decimal_multiply(heap, a, b), operand_scale);
    case '/':
    case '%':
        if (!b->count)
            fail(m, node, "%s by zero", node->symbol == '/' ? "Divide" : "Modulo");
        return (node->symbol == '/' ? bb_decimal_divide : bb_decimal_remainder)(heap, a, b, scale);
    case '^':
        return raise_to(m, node, a, b);
    default:
        return integer(m, holds(node->symbol, bb_decimal_compare(heap, a, b)));
    }
}

static bb_decimal *evaluate_chain(bb_bc_machine *m, bb_bc_node *chain)
{
    bb_decimal *value = evaluate(m, chain->first);
    for (bb_bc_node *step = chain->second; step; step = step->next) {
        if (step->symbol == '&')
            value = integer(m, is_true(m, value) && is_true(m, evaluate(m, step->first)));
        else if (step->symbol == '|')
            value = integer(m, is_true(m, value) || is_true(m, evaluate(m, step->first)));
        else
            value = operate(m, step, value, evaluate(m, step->first));
    }
    return value;
}

static bb_decimal *assign(bb_bc_machine *m, bb_bc_node *node)
{
    size_t index = locate(m, node->first);
    bb_decimal *old = node->symbol ? load(m, node->first, index) : NULL, *value = evaluate(m, node->second);
    if (old)
        value = operate(m, node, node->kind == BB_BC_POSTFIX ? bb_decimal_retain(old) : old, value);
    store(m, node, index, node->kind == BB_BC_POSTFIX ? value : bb_decimal_retain(value));
    return node->kind == BB_BC_POSTFIX ? old : value;
}

/* A lone digit has its own value in every base. */
static bb_decimal *parse_number(const bb_bc_machine *m, bb_str digits, unsigned base)
{
    return digits.len == 1 && digits.ptr[0] != '.' ? integer(m, bb_digit_value(digits.ptr[0]))
                                                   : bb_decimal_parse(m->call->heap, digits, base);
}

static bb_decimal *constant(const bb_bc_machine *m, bb_bc_node *node)
{
    unsigned base = node->is_library ? 10 : m->function ? m->function_base : (unsigned)m->settings[BB_BC_IBASE];
    if (node->base != base) {
        replace(m, &node->number, parse_number(m, node->text, base));
        node->base = (uint8_t)base;
    }
    return bb_decimal_retain(node->number);
}

static bb_decimal *read_input(bb_bc_machine *m, const bb_bc_node *node)
{
    bb_str line = {0};
    while (!line.len) {
        bb_tick(m->call->run, 1);
        if (!bb_read_record(m->input, '\n', &line))
            fail(m, node, "read() found the end of the input");
        line = bb_str_trim(line);
    }
    bool negative = bb_str_skip(&line, BB_STR("-")), has_point = false;
    bb_str_skip(&line, BB_STR("+"));
    size_t length = 0;
    for (; bb_is_alnum(bb_str_at(line, length)) || (bb_str_at(line, length) == '.' && !has_point); length++)
        has_point |= line.ptr[length] == '.';
    bb_decimal *number = parse_number(m, bb_str_take(line, length), (unsigned)m->settings[BB_BC_IBASE]);
    return negative ? bb_decimal_negate(m->call->heap, number) : number;
}

static void swap_binding(binding *b)
{
    binding old = {b->name, b->is_array, b->name->value, b->name->array};
    if (b->is_array) {
        b->name->array = b->array;
        b->array = old.array;
    } else {
        b->name->value = b->value;
        b->value = old.value;
    }
}

static void unbind(bb_bc_machine *m, size_t floor)
{
    while (m->bindings.count > floor) {
        binding *b = &m->bindings.items[--m->bindings.count];
        if (b->name)
            swap_binding(b);
        bb_decimal_release(m->call->heap, b->value);
        release_array(m, b->array);
    }
}

static binding evaluate_argument(bb_bc_machine *m, const bb_bc_node *call, const bb_bc_node *parameter,
                                 bb_bc_node *argument)
{
    if ((argument->kind == BB_BC_ARRAY) != (parameter->kind != BB_BC_VARIABLE))
        fail(m, call, "Parameter type mismatch, parameter %.*s.", BB_FMT(parameter->name->name));
    if (parameter->kind == BB_BC_VARIABLE)
        return (binding){.value = evaluate(m, argument)};
    array *given = array_of(m, argument->name);
    given->references += parameter->kind == BB_BC_REFERENCE;
    return (binding){.is_array = true, .array = parameter->kind == BB_BC_REFERENCE ? given : copy_array(m, given)};
}

/* Evaluates all the arguments, and only then gives the parameters and locals their new values. */
static void bind_names(bb_bc_machine *m, const bb_bc_node *call, const bb_bc_function *function)
{
    bb_heap *heap = m->call->heap;
    size_t next = m->bindings.count;
    const bb_bc_node *parameter = function->parameters;
    for (bb_bc_node *argument = call->first; argument || parameter;
         argument = argument->next, parameter = parameter->next) {
        if (!argument || !parameter)
            fail(m, call, "Parameter number mismatch");
        BB_VEC_PUSH(heap, &m->bindings, evaluate_argument(m, call, parameter, argument));
    }
    for (parameter = function->parameters; parameter; parameter = parameter->next) {
        m->bindings.items[next].name = parameter->name;
        swap_binding(&m->bindings.items[next++]);
    }
    for (const bb_bc_node *local = function->locals; local; local = local->next) {
        bb_tick(m->call->run, 1);
        BB_VEC_PUSH(heap, &m->bindings, (binding){local->name, .is_array = local->kind != BB_BC_VARIABLE});
        swap_binding(&m->bindings.items[next++]);
    }
}

static flow run_all(bb_bc_machine *m, bb_bc_node *statements);

static bb_decimal *call_function(bb_bc_machine *m, const bb_bc_node *call)
{
    const bb_bc_function *function = call->name->function;
    if (!function)
        fail(m, call, "Function %.*s not defined.", BB_FMT(call->name->name));
    size_t floor = m->bindings.count;
    bind_names(m, call, function);
    const bb_bc_symbol *caller = m->function;
    unsigned caller_base = m->function_base;
    m->function = call->name;
    m->function_base = (unsigned)m->settings[BB_BC_IBASE];
    bb_decimal *result = run_all(m, function->body) == RETURN ? m->result : integer(m, 0);
    m->function = caller;
    m->function_base = caller_base;
    unbind(m, floor);
    return result;
}

static bool is_void_call(const bb_bc_node *node)
{
    return node->kind == BB_BC_CALL && node->name->function && node->name->function->is_void;
}

static bb_decimal *apply_builtin(bb_bc_machine *m, const bb_bc_node *node, bb_decimal *x)
{
    bb_heap *heap = m->call->heap;
    size_t scale = x->scale, digits = bb_decimal_digits(x);
    if (node->kind != BB_BC_SQRT) {
        bb_decimal_release(heap, x);
        return integer(m, (int64_t)(node->kind == BB_BC_SCALE ? scale : BB_MAX(BB_MAX(digits, scale), 1U)));
    }
    if (x->negative)
        fail(m, node, "Square root of a negative number");
    bool is_own_root = !x->count || bb_decimal_compare(heap, bb_decimal_retain(x), integer(m, 1)) == 0;
    return bb_decimal_root(heap, x, is_own_root ? 0 : BB_MAX(scale, m->settings[BB_BC_SCALE_SETTING]));
}

static bb_decimal *evaluate(bb_bc_machine *m, bb_bc_node *node)
{
    bb_stack_check(m->call->run);
    bb_tick(m->call->run, 1);
    switch (node->kind) {
    case BB_BC_NUMBER:
        return constant(m, node);
    case BB_BC_VARIABLE:
    case BB_BC_ELEMENT:
    case BB_BC_SETTING:
        return load(m, node, locate(m, node));
    case BB_BC_CHAIN:
        return evaluate_chain(m, node);
    case BB_BC_ASSIGN:
    case BB_BC_POSTFIX:
        return assign(m, node);
    case BB_BC_NEGATE:
        return bb_decimal_negate(m->call->heap, evaluate(m, node->first));
    case BB_BC_NOT:
        return integer(m, !is_true(m, evaluate(m, node->first)));
    case BB_BC_CALL:
        if (is_void_call(node))
            fail(m, node, "Function %.*s has no value.", BB_FMT(node->name->name));
        return call_function(m, node);
    case BB_BC_READ:
        return read_input(m, node);
    default:
        return apply_builtin(m, node, evaluate(m, node->first));
    }
}

/* Breaks long lines with a backslash. */
static void write_text(bb_bc_machine *m, bb_str text)
{
    bb_writer *out = m->call->out;
    bb_tick(m->call->run, text.len / 8);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\n') {
            m->column = 0;
        } else if (++m->column + 1 == m->line_length) {
            bb_write(out, BB_STR("\\\n"));
            m->column = 1;
        }
        bb_write_byte(out, text.ptr[i]);
    }
}

static void print(bb_bc_machine *m, bb_decimal *value, const char *ending)
{
    replace(m, &m->last->value, bb_decimal_retain(value));
    m->digits.len = 0;
    bb_decimal_format(&m->digits, value, (uint32_t)m->settings[BB_BC_OBASE]);
    bb_buf_add_text(&m->digits, ending);
    write_text(m, bb_buf_str(&m->digits));
}

/* The node may be NULL. */
static void discard(bb_bc_machine *m, bb_bc_node *node)
{
    if (node)
        bb_decimal_release(m->call->heap, is_void_call(node) ? call_function(m, node) : evaluate(m, node));
}

static flow run_loop(bb_bc_machine *m, const bb_bc_node *loop)
{
    for (; !loop->first || is_true(m, evaluate(m, loop->first)); discard(m, loop->third)) {
        flow outcome = run_all(m, loop->second);
        if (outcome == BREAK || outcome == RETURN)
            return outcome == BREAK ? GO_ON : RETURN;
    }
    return GO_ON;
}

static flow run(bb_bc_machine *m, bb_bc_node *node)
{
    switch (node->kind) {
    case BB_BC_BLOCK:
        return run_all(m, node->first);
    case BB_BC_IF:
        return run_all(m, is_true(m, evaluate(m, node->first)) ? node->second : node->third);
    case BB_BC_LOOP:
        return run_loop(m, node);
    case BB_BC_BREAK:
        return BREAK;
    case BB_BC_CONTINUE:
        return CONTINUE;
    case BB_BC_RETURN:
        m->result = node->first ? evaluate(m, node->first) : integer(m, 0);
        return RETURN;
    case BB_BC_HALT:
        bb_exit(m->call, 0);
    case BB_BC_TEXT:
        write_text(m, node->text);
        break;
    case BB_BC_PRINT:
        print(m, evaluate(m, node->first), "");
        break;
    case BB_BC_DISCARD:
        discard(m, node->first);
        break;
    default:
        if (is_void_call(node))
            discard(m, node);
        else
            print(m, evaluate(m, node), "\n");
    }
    return GO_ON;
}

static flow run_all(bb_bc_machine *m, bb_bc_node *statements)
{
    bb_stack_check(m->call->run);
    flow outcome = GO_ON;
    for (; statements && outcome == GO_ON; statements = statements->next) {
        bb_tick(m->call->run, 1);
        outcome = run(m, statements);
    }
    return outcome;
}

void bb_bc_execute(bb_bc_machine *machine, bb_bc_node *statements)
{
    run_all(machine, statements);
}

void bb_bc_reset(bb_bc_machine *machine)
{
    unbind(machine, 0);
    machine->function = NULL;
}
