/* Evaluates formulas. After an error the evaluation runs on, but assigns and reports nothing more. */
#include "shell/arithmetic.h"

#include "shell/expand.h"
#include "shell/formula.h"
#include "shell/place.h"

enum { DEEPEST_RECURSION = 1024, HOLES_ON_STACK = 4 };

typedef struct {
    bb_part *part;
    bool in_subscript;
} hole;

typedef struct {
    bb_term *root; /* NULL when the text must be parsed each time, with its holes filled */
    bb_str text;
    size_t hole_count;
    hole holes[];
} formula;

typedef struct {
    bb_str text; /* a null pointer when it is the plain integer `number` */
    int64_t number;
} filling;

typedef struct bb_expression {
    bb_shell *shell;
    bb_str label;
    bb_str text;
    const formula *formula; /* NULL when the text has no holes */
    const filling *fillings;
    unsigned depth;
    bool failed;
    bool needs_parsing; /* the formula's terms do not hold for these fillings */
} evaluation;

/* Fills the holes of `text`, or only those outside subscripts. */
static bb_str fill(const evaluation *e, bb_str text, bool in_subscripts_too)
{
    if (!e->formula || !bb_str_has(text, BB_HOLE_MARKER))
        return text;
    bb_workspace *work = e->shell->work;
    size_t start = work->scratch.len;
    for (size_t i = 0; i < text.len; i++) {
        size_t index = (size_t)(unsigned char)bb_str_at(text, i + 1) - BB_HOLE_BASE;
        if (text.ptr[i] != BB_HOLE_MARKER || index >= e->formula->hole_count ||
            (!in_subscripts_too && e->formula->holes[index].in_subscript)) {
            bb_buf_add_byte(&work->scratch, text.ptr[i]);
            continue;
        }
        const filling *value = &e->fillings[index];
        bb_buf_add(&work->scratch, value->text.ptr ? value->text : bb_work_number(work, value->number));
        bb_limit_check(e->shell->run, BB_LIMIT_STRING_LENGTH, work->scratch.len - start);
        i++;
    }
    return bb_work_finish(work, start);
}

static int64_t report(evaluation *e, bb_formula_error error)
{
    if (!e->failed) {
        bb_str shown = bb_str_take(e->text, error.end);
        bb_str whole = bb_str_trim_start(fill(e, shown, true));
        bb_str token = fill(e, bb_str_drop(shown, error.offset), true);
        bb_shell_warn(e->shell, "%.*s%s%.*s: %s (error token is \"%.*s\")", BB_FMT(e->label), e->label.len ? ": " : "",
                      BB_FMT(whole), error.message, BB_FMT(token));
    }
    e->failed = true;
    return 0;
}

static int64_t evaluate_term(evaluation *e, bb_term *term);

static BB_ALWAYS_INLINE int64_t evaluate(evaluation *e, bb_term *term)
{
    if (term->kind == BB_TERM_NUMBER)
        return term->number;
    if (term->kind == BB_TERM_VARIABLE) {
        const bb_variable *variable = bb_variable_raw(e->shell, term->name.slot);
        if (variable && (variable->flags & (BB_VAR_SLOW_READ | BB_VAR_HAS_NUMBER)) == BB_VAR_HAS_NUMBER)
            return variable->number;
    }
    return evaluate_term(e, term);
}

static int64_t parse_and_evaluate(evaluation *e)
{
    bb_formula_error error;
    size_t hole_count = e->formula ? e->formula->hole_count : 0;
    bb_term *root = bb_formula_parse(&e->shell->work->arena, e->text, hole_count, &error);
    return root ? evaluate(e, root) : report(e, error);
}

/* A variable's value, or a subscript, is an expression of its own. */
static int64_t evaluate_inner(evaluation *outer, bb_str text)
{
    int64_t value = 0;
    if (outer->failed || !text.len || bb_is_plain_integer(text, &value))
        return value;
    evaluation inner = {.shell = outer->shell, .label = outer->label, .text = text, .depth = outer->depth + 1};
    bb_work_mark mark = bb_work_top(outer->shell->work);
    if (inner.depth >= DEEPEST_RECURSION)
        report(&inner, (bb_formula_error){"expression recursion level exceeded", 0, text.len});
    else
        value = parse_and_evaluate(&inner);
    bb_work_rewind(outer->shell->work, mark);
    outer->failed = inner.failed;
    return value;
}

/* The subscript's own text may still have quotes and expansions; what fills its holes is taken as it is. */
static bb_str subscript_text(evaluation *e, const bb_term *term, bb_word_context context)
{
    return fill(e, bb_expand_text(e->shell, term->subscript, context), true);
}

static bool holes_are_numbers(const evaluation *e, bb_str text)
{
    for (size_t i = 0; e->formula && i + 1 < text.len; i++) {
        size_t index = (size_t)(unsigned char)text.ptr[i + 1] - BB_HOLE_BASE;
        if (text.ptr[i] == BB_HOLE_MARKER && index < e->formula->hole_count && e->fillings[index].text.ptr)
            return false;
    }
    return true;
}

static bb_place locate(evaluation *e, bb_term *term)
{
    bb_place place = bb_place_of(e->shell, bb_name_slot(e->shell, &term->name));
    if (term->kind != BB_TERM_ELEMENT || e->failed)
        return place;
    place.is_element = true;
    if (bb_place_is_keyed(e->shell, &place)) {
        bool is_expanded = !e->formula && bb_shell_has(e->shell, BB_OPT_ASSOC_EXPAND_ONCE);
        place.key = is_expanded ? term->subscript : subscript_text(e, term, BB_WORD_SUBSCRIPT);
        return place;
    }
    evaluation inner = *e;
    inner.text = term->subscript;
    inner.label = (bb_str){0};
    if (term->left && holes_are_numbers(e, term->subscript))
        place.index = evaluate(&inner, term->left);
    else
        place.index = evaluate_inner(&inner, subscript_text(e, term, BB_WORD_ARITHMETIC));
    if (inner.failed)
        bb_shell_abort(e->shell);
    return place;
}

static int64_t load(evaluation *e, const bb_place *place)
{
    bb_shell *shell = e->shell;
    bb_variable *variable = bb_variable_raw(shell, place->slot);
    if (variable && !(variable->flags & BB_VAR_SLOW_READ) && !place->index && bb_variable_has_number(variable))
        return variable->number;
    bb_str text = bb_place_get(shell, place);
    if (!text.ptr && !e->failed && bb_shell_has(shell, BB_OPT_NOUNSET) &&
        !bb_variable_is_set(bb_variable_raw(shell, place->slot)))
        bb_shell_die(shell, "%.*s: unbound variable", BB_FMT(bb_slot_name(shell, place->slot)));
    return evaluate_inner(e, text);
}

static int64_t power(uint64_t base, uint64_t exponent)
{
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        result *= exponent & 1 ? base : 1;
    return (int64_t)result;
}

static BB_NOINLINE int64_t refuse(evaluation *e, const bb_term *term, const char *message)
{
    return report(e, (bb_formula_error){message, (size_t)term->number, e->text.len});
}

static BB_ALWAYS_INLINE int64_t combine(evaluation *e, const bb_term *term, bb_term_kind operation, int64_t a,
                                        int64_t b)
{
    switch (operation) {
    case BB_TERM_ADD:
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case BB_TERM_SUBTRACT:
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case BB_TERM_MULTIPLY:
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case BB_TERM_DIVIDE:
        return b == -1 ? (int64_t)(0 - (uint64_t)a) : b ? a / b : refuse(e, term, "division by 0");
    case BB_TERM_REMAINDER:
        return b == -1 ? 0 : b ? a % b : refuse(e, term, "division by 0");
    case BB_TERM_POWER:
        return b < 0 ? refuse(e, term, "exponent less than 0") : power((uint64_t)a, (uint64_t)b);
    case BB_TERM_SHIFT_LEFT:
        return (int64_t)((uint64_t)a << (b & 63));
    case BB_TERM_SHIFT_RIGHT:
        return a >> (b & 63);
    case BB_TERM_LESS:
        return a < b;
    case BB_TERM_LESS_EQUAL:
        return a <= b;
    case BB_TERM_GREATER:
        return a > b;
    case BB_TERM_GREATER_EQUAL:
        return a >= b;
    case BB_TERM_EQUAL:
        return a == b;
    case BB_TERM_NOT_EQUAL:
        return a != b;
    case BB_TERM_BIT_AND:
        return a & b;
    case BB_TERM_BIT_XOR:
        return a ^ b;
    case BB_TERM_BIT_OR:
        return a | b;
    default:
        return b;
    }
}

static BB_NOINLINE int64_t assign_to_place(evaluation *e, bb_term *term)
{
    bool combines = term->combine != BB_TERM_ASSIGN;
    int64_t operand = combines ? 0 : evaluate(e, term->right), old = 0;
    bb_place place = locate(e, term->left);
    if (combines) {
        old = load(e, &place);
        operand = evaluate(e, term->right);
    }
    int64_t value = combine(e, term, term->combine, old, operand);
    if (!e->failed && !bb_place_set_number(e->shell, &place, value))
        e->failed = true;
    return term->kind == BB_TERM_POSTFIX ? old : value;
}

static int64_t assign(evaluation *e, bb_term *term)
{
    bb_term *target = term->left;
    const bb_variable *variable = bb_variable_raw(e->shell, target->name.slot);
    if (target->kind != BB_TERM_VARIABLE || !variable || variable->flags & BB_VAR_SLOW_WRITE)
        return assign_to_place(e, term);
    int64_t old = term->combine == BB_TERM_ASSIGN ? 0 : evaluate(e, target);
    int64_t value = combine(e, term, term->combine, old, evaluate(e, term->right));
    if (!e->failed && !bb_set_number(e->shell, target->name.slot, value))
        e->failed = true;
    return term->kind == BB_TERM_POSTFIX ? old : value;
}

static BB_NOINLINE int64_t evaluate_reference(evaluation *e, bb_term *term)
{
    bb_variable *variable = term->kind == BB_TERM_VARIABLE ? bb_variable_raw(e->shell, term->name.slot) : NULL;
    if (variable && !(variable->flags & BB_VAR_SLOW_READ) && bb_variable_has_number(variable))
        return variable->number;
    bb_place place = locate(e, term);
    return load(e, &place);
}

static int64_t evaluate_term(evaluation *e, bb_term *term)
{
    bb_stack_check(e->shell->run);
    if (term->kind >= BB_TERM_ADD) {
        int64_t left = evaluate(e, term->left);
        return combine(e, term, term->kind, left, evaluate(e, term->right));
    }
    switch (term->kind) {
    case BB_TERM_HOLE:
        return e->fillings[term->number].number;
    case BB_TERM_AND:
        return evaluate(e, term->left) && evaluate(e, term->right);
    case BB_TERM_OR:
        return evaluate(e, term->left) || evaluate(e, term->right);
    case BB_TERM_CHOICE:
        return evaluate(e, evaluate(e, term->left) ? term->right : term->otherwise);
    case BB_TERM_COMMA:
        evaluate(e, term->left);
        return evaluate(e, term->right);
    case BB_TERM_ASSIGN:
    case BB_TERM_POSTFIX:
        return assign(e, term);
    default:
        return evaluate_reference(e, term);
    }
}

typedef struct {
    bb_buf *text;
    formula *formula;
    size_t bracket_depth;
    bool has_marker;
} template_builder;

static size_t count_holes(const bb_part *part)
{
    size_t count = 0;
    for (; part; part = part->next) {
        if (part->kind == BB_PART_QUOTES)
            count += count_holes(part->parts);
        else
            count += part->kind != BB_PART_TEXT && part->kind != BB_PART_QUOTED_TEXT && part->kind != BB_PART_TILDE;
    }
    return count;
}

static void add_to_template(template_builder *builder, bb_part *part)
{
    for (; part; part = part->next) {
        if (part->kind == BB_PART_QUOTES) {
            add_to_template(builder, part->parts);
        } else if (part->kind == BB_PART_TEXT || part->kind == BB_PART_QUOTED_TEXT || part->kind == BB_PART_TILDE) {
            bb_buf_add_text(builder->text, part->kind == BB_PART_TILDE ? "~" : "");
            bb_buf_add(builder->text, part->text);
            builder->has_marker |= bb_str_has(part->text, BB_HOLE_MARKER);
            builder->bracket_depth += bb_scan_count(part->text, '[') - bb_scan_count(part->text, ']');
        } else {
            formula *f = builder->formula;
            bb_buf_add_byte(builder->text, BB_HOLE_MARKER);
            bb_buf_add_byte(builder->text, (char)(BB_HOLE_BASE + f->hole_count));
            f->holes[f->hole_count++] = (hole){part, builder->bracket_depth != 0};
        }
    }
}

/* A formula with no text stands for a word that cannot have holes. */
static formula *compile(bb_shell *shell, bb_word *word)
{
    bb_arena *arena = &shell->at.tree->arena;
    size_t hole_count = count_holes(word->parts), start = shell->work->scratch.len;
    formula *f = bb_arena_alloc(arena, sizeof *f + hole_count * sizeof(hole));
    memset(f, 0, sizeof *f);
    template_builder builder = {&shell->work->scratch, f, 0, false};
    add_to_template(&builder, word->parts);
    bb_str text = bb_work_finish(shell->work, start);
    if (hole_count <= BB_MAX_HOLES && !builder.has_marker) {
        f->text = bb_arena_clone(arena, text);
        f->root = bb_formula_parse(arena, f->text, hole_count, &(bb_formula_error){0});
    }
    return word->arithmetic_memo = f;
}

static BB_ALWAYS_INLINE void expand_holes(evaluation *e, const formula *f, filling *fillings)
{
    bool all_numbers = true;
    for (size_t i = 0; i < f->hole_count; i++) {
        fillings[i].number = 0;
        fillings[i].text = bb_expand_to_number(e->shell, f->holes[i].part, &fillings[i].number);
        all_numbers &= !fillings[i].text.ptr || f->holes[i].in_subscript;
    }
    e->formula = f;
    e->fillings = fillings;
    e->needs_parsing = !f->root || !all_numbers;
}

static BB_ALWAYS_INLINE int64_t evaluate_expanded(evaluation *e)
{
    if (!e->needs_parsing)
        return evaluate(e, e->formula->root);
    e->text = fill(e, e->text, false);
    return parse_and_evaluate(e);
}

static BB_NOINLINE int64_t evaluate_with_holes(evaluation *e, const formula *f)
{
    filling few[HOLES_ON_STACK];
    filling *fillings = few;
    if (f->hole_count > HOLES_ON_STACK)
        fillings = bb_arena_array(&e->shell->work->arena, f->hole_count, sizeof *fillings);
    expand_holes(e, f, fillings);
    return evaluate_expanded(e);
}

static BB_ALWAYS_INLINE const formula *formula_of(bb_shell *shell, bb_word *word)
{
    const formula *f = word->arithmetic_memo ? word->arithmetic_memo : compile(shell, word);
    bb_spend(shell->run, f->text.len / 16);
    return f;
}

bb_expression *bb_arithmetic_prepare(bb_shell *shell, bb_word *expression, bb_str label)
{
    const formula *f = formula_of(shell, expression);
    evaluation *e = bb_arena_alloc(&shell->work->arena, sizeof *e + f->hole_count * sizeof(filling));
    *e = (evaluation){.shell = shell, .label = label, .text = f->text, .needs_parsing = true};
    if (f->text.ptr)
        expand_holes(e, f, (filling *)(e + 1));
    else
        e->text = bb_expand_string(shell, expression);
    return e;
}

bb_str bb_arithmetic_text(const bb_expression *expression)
{
    return fill(expression, expression->text, true);
}

bool bb_arithmetic_finish(bb_expression *expression, int64_t *value)
{
    *value = evaluate_expanded(expression);
    return !expression->failed;
}

bool bb_arithmetic_run(bb_shell *shell, bb_word *expression, bb_str label, int64_t *value)
{
    const formula *f = formula_of(shell, expression);
    evaluation e = {.shell = shell, .label = label, .text = f->text};
    if (f->root && !f->hole_count)
        *value = evaluate(&e, f->root);
    else if (f->text.ptr)
        *value = evaluate_with_holes(&e, f);
    else
        *value = evaluate_inner(&e, bb_expand_string(shell, expression));
    return !e.failed;
}

bool bb_arithmetic_run_text(bb_shell *shell, bb_str expression, bb_str label, int64_t *value)
{
    evaluation e = {.shell = shell, .label = label};
    *value = evaluate_inner(&e, expression);
    return !e.failed;
}

int64_t bb_arithmetic_expand(bb_shell *shell, bb_word *expression, bb_str label)
{
    int64_t value;
    if (!bb_arithmetic_run(shell, expression, label, &value))
        bb_shell_abandon(shell);
    return value;
}

int64_t bb_arithmetic_require(bb_shell *shell, bb_word *expression)
{
    int64_t value;
    if (!bb_arithmetic_run(shell, expression, (bb_str){0}, &value))
        bb_shell_abort(shell);
    return value;
}

int64_t bb_arithmetic_require_text(bb_shell *shell, bb_str expression)
{
    int64_t value;
    if (!bb_arithmetic_run_text(shell, expression, (bb_str){0}, &value))
        bb_shell_abort(shell);
    return value;
}
