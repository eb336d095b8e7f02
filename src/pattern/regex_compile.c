/* Turns a tree into a program. It works from the end of the pattern to its start, so each step knows what may follow
 * it, and the matcher need not keep choices that the next byte rules out. */
#include "base/ascii.h"
#include "pattern/regex_program.h"

enum { LARGEST_PROGRAM = 64 << 20, FEWEST_FOR_SWITCH = 5 };

/* A step, and how the matching that starts there can begin. */
typedef struct {
    uint32_t step;
    bb_byte_set bytes;
    bool accepts; /* it is sure to match, if only the empty string */
} path;

typedef struct {
    bb_buf *out;
    bb_run *run;
    const bb_re_tree *tree;
    uint32_t mark_count;
    uint32_t remembered_count;
    bool in_look;
} compiler;

static bool too_large(const compiler *c)
{
    return c->out->len > LARGEST_PROGRAM;
}

/* Adds zeroed room, which may move what is there. */
static uint32_t reserve(compiler *c, size_t size)
{
    size_t offset = c->out->len;
    bb_tick_bytes(c->run, size);
    bb_buf_fill(c->out, 0, (size + 3) & ~(size_t)3);
    return (uint32_t)offset;
}

static uint32_t add_data(compiler *c, const void *data, size_t size)
{
    uint32_t offset = reserve(c, size);
    bb_copy(c->out->ptr + offset, (bb_str){data, size});
    return offset;
}

static uint32_t add_step(compiler *c, bb_re_step step)
{
    return add_data(c, &step, sizeof step);
}

static bb_re_step *step_at(const compiler *c, uint32_t offset)
{
    return (bb_re_step *)(c->out->ptr + offset);
}

static bb_byte_set every_byte(void)
{
    bb_byte_set all = {0};
    bb_byte_set_invert(&all);
    return all;
}

static bb_byte_set viable_bytes(const path *p)
{
    return p->accepts ? every_byte() : p->bytes;
}

static void merge(path *into, const path *other)
{
    bb_byte_set_merge(&into->bytes, &other->bytes);
    into->accepts |= other->accepts;
}

static path outlook(compiler *c, const bb_re_node *node, path next);

static path sequence_outlook(compiler *c, const bb_re_node *node, path next)
{
    size_t count = 0;
    while (count < node->count && !node->children[count++].shortest)
        continue;
    while (count)
        next = outlook(c, &node->children[--count], next);
    return next;
}

/* How `node` and then `next` can begin. The result has no step. */
static path outlook(compiler *c, const bb_re_node *node, path next)
{
    bb_stack_check(c->run);
    bb_tick(c->run, 1);
    path result = {0};
    switch (node->kind) {
    case BB_RE_LITERAL:
        bb_byte_set_add(&result.bytes, node->literal.ptr[0]);
        return result;
    case BB_RE_SET:
        return (path){.bytes = bb_charset_first_bytes(node->set)};
    case BB_RE_SEQUENCE:
    case BB_RE_GROUP:
        return sequence_outlook(c, node, next);
    case BB_RE_CHOICE:
    case BB_RE_REPEAT:
        for (size_t i = 0; i < node->count; i++) {
            path branch = outlook(c, &node->children[i], next);
            merge(&result, &branch);
        }
        if (node->kind == BB_RE_REPEAT && !node->min)
            merge(&result, &next);
        return result;
    case BB_RE_KEEP:
        return next;
    case BB_RE_ANCHOR:
        if (node->value == BB_RE_LINE_END || node->value == BB_RE_LAST_LINE_END)
            bb_byte_set_add(&result.bytes, '\n');
        else if (node->value != BB_RE_TEXT_END)
            result.bytes = viable_bytes(&next);
        return result;
    case BB_RE_WORD_EDGE:
        result.bytes = viable_bytes(&next);
        for (char byte = '0'; byte <= 'z' && !(node->value & (BB_RE_WORD_START | BB_RE_INSIDE_WORD)); byte++) {
            if (bb_is_word(byte))
                bb_byte_set_remove(&result.bytes, byte);
        }
        return result;
    default:
        return (path){.bytes = node->longest ? every_byte() : viable_bytes(&next)};
    }
}

static uint32_t next_remembered(compiler *c)
{
    return c->in_look ? 0 : ++c->remembered_count;
}

static uint32_t reserve_fork(compiler *c)
{
    return reserve(c, sizeof(bb_re_step) + sizeof(bb_re_fork));
}

static path fill_fork(compiler *c, uint32_t offset, path preferred, path other)
{
    bb_re_step *step = step_at(c, offset);
    *step = (bb_re_step){BB_RE_OP_FORK, preferred.step, other.step, next_remembered(c)};
    *(bb_re_fork *)(step + 1) = (bb_re_fork){viable_bytes(&preferred), viable_bytes(&other)};
    merge(&preferred, &other);
    preferred.step = offset;
    return preferred;
}

static path compile(compiler *c, const bb_re_node *node, path next);

/* Puts a step that takes nothing and cannot fail before `next`. */
static path precede(compiler *c, bb_re_op op, uint32_t value, path next)
{
    next.step = add_step(c, (bb_re_step){op, next.step, .value = value});
    return next;
}

/* One step for `count` literals in a row. */
static path compile_literals(compiler *c, const bb_re_node *nodes, size_t count, path next)
{
    uint32_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += nodes[i].shortest;
    path result = outlook(c, nodes, next);
    result.step = add_step(c, (bb_re_step){BB_RE_OP_LITERAL, next.step, .value = length});
    for (size_t i = 0, at = reserve(c, BB_MAX(length, sizeof(uint64_t))); i < count; at += nodes[i++].shortest)
        bb_copy(c->out->ptr + at, nodes[i].literal);
    return result;
}

static path compile_sequence(compiler *c, const bb_re_node *node, path next)
{
    for (size_t end = node->count; end;) {
        size_t start = end;
        while (start && node->children[start - 1].kind == BB_RE_LITERAL)
            start--;
        next = start < end ? compile_literals(c, node->children + start, end - start, next)
                           : compile(c, &node->children[--start], next);
        end = start;
    }
    return next;
}

/* A chain of forks. A long one starts with a switch that skips to the first branch that could match. */
static path compile_choice(compiler *c, const bb_re_node *node, path next)
{
    uint32_t table = node->count >= FEWEST_FOR_SWITCH ? reserve(c, sizeof(bb_re_step) + 256 * sizeof(uint32_t)) : 0;
    path rest = {0};
    for (size_t i = node->count; i--;) {
        path branch = compile(c, &node->children[i], next);
        rest = rest.step ? fill_fork(c, reserve_fork(c), branch, rest) : branch;
        uint32_t *targets = (uint32_t *)(step_at(c, table) + 1);
        for (unsigned byte = 0; table && byte < 256; byte++) {
            if (!targets[byte] || branch.accepts || bb_byte_set_has(&branch.bytes, (char)byte))
                targets[byte] = rest.step;
        }
    }
    if (table) {
        *step_at(c, table) = (bb_re_step){BB_RE_OP_SWITCH, .next = rest.step};
        rest.step = table;
    }
    return rest;
}

static path compile_run(compiler *c, const bb_re_node *node, const bb_charset *set, path next)
{
    bb_re_run run = {node->min, node->max, .viable = viable_bytes(&next)};
    bb_byte_set stops = set->bytes;
    bb_byte_set_invert(&stops);
    bb_byte_ranges_init(&run.stops, stops);
    bb_byte_set first = bb_charset_first_bytes(set);
    run.gives_back = node->min != node->max && bb_byte_set_meets(&first, &next.bytes);

    path result = outlook(c, node, next);
    result.step = add_step(c, (bb_re_step){BB_RE_OP_RUN, next.step, .value = next_remembered(c)});
    add_data(c, &run, sizeof run);
    add_data(c, set, bb_charset_size(set));
    return result;
}

/* A lazy loop of one character need not stop where `next` cannot start. Returns a run that passes those places, and
 * then goes to the loop's fork. */
static uint32_t compile_lazy_skip(compiler *c, const bb_charset *set, const path *next, uint32_t fork)
{
    bb_charset passed = {.bytes = set->bytes};
    bb_byte_set_invert(&passed.bytes);
    bb_byte_set_merge(&passed.bytes, &next->bytes);
    bb_byte_set_invert(&passed.bytes);
    bb_re_node member = {BB_RE_SET, .set = &passed};
    bb_re_node run = {BB_RE_REPEAT, .max = BB_REGEX_UNBOUNDED, .children = &member, .count = 1};
    return compile_run(c, &run, &passed, (path){.step = fork}).step;
}

/* Any number of rounds; `*body` is where one begins. A round that takes nothing ends the loop in Perl. In POSIX it
 * does not count, unless a back-reference could need it. */
static path compile_loop(compiler *c, const bb_re_node *node, path next, path *body)
{
    const bb_re_node *child = node->children;
    path again = outlook(c, child, next);
    merge(&again, &next);
    uint32_t fork = again.step = reserve_fork(c);
    bb_charset storage;
    const bb_charset *set = bb_re_single_char(child, &storage);
    if (set && !next.accepts) {
        again.step = compile_lazy_skip(c, set, &next, fork);
        *body = compile(c, child, again);
        fill_fork(c, fork, next, *body);
        return again;
    }
    if (child->shortest) {
        *body = compile(c, child, again);
    } else {
        uint32_t mark = c->mark_count++;
        bool may_leave = bb_re_is_perl(c->tree->source.dialect) || c->tree->has_back_references;
        again.step = add_step(c, (bb_re_step){BB_RE_OP_PROGRESS, fork, may_leave ? next.step : 0, mark});
        *body = precede(c, BB_RE_OP_MARK, mark, compile(c, child, again));
    }
    return node->lazy ? fill_fork(c, fork, next, *body) : fill_fork(c, fork, *body, next);
}

static path compile_repeat(compiler *c, const bb_re_node *node, path next)
{
    const bb_re_node *child = node->children;
    bb_charset storage;
    const bb_charset *set = bb_re_single_char(child, &storage);
    if (set && !node->lazy)
        return compile_run(c, node, set, next);

    path rest = next, body;
    uint32_t required = node->min;
    if (node->max == BB_REGEX_UNBOUNDED) {
        rest = compile_loop(c, node, next, &body);
        if (required && child->shortest) {
            rest = body;
            required--;
        }
    } else {
        for (uint32_t i = node->min; i < node->max && !too_large(c); i++) {
            body = compile(c, child, rest);
            rest = fill_fork(c, reserve_fork(c), node->lazy ? next : body, node->lazy ? body : next);
        }
    }
    for (; required && child->weight && !too_large(c); required--)
        rest = compile(c, child, rest);
    return rest;
}

static path accept(compiler *c)
{
    return (path){.step = add_step(c, (bb_re_step){BB_RE_OP_MATCH}), .accepts = true};
}

static uint32_t compile_look(compiler *c, const bb_re_node *node, uint32_t next)
{
    bool was_in_look = c->in_look;
    c->in_look = true;
    uint32_t body = compile(c, node->children, accept(c)).step;
    c->in_look = was_in_look;
    uint32_t step = add_step(c, (bb_re_step){BB_RE_OP_LOOK, next, body, node->value});
    add_data(c, &node->min, sizeof node->min);
    return step;
}

static uint32_t compile_test(compiler *c, const bb_re_node *node, uint32_t next)
{
    if (node->kind == BB_RE_LOOK)
        return compile_look(c, node, next);
    bb_re_op op = node->kind == BB_RE_SET         ? BB_RE_OP_SET
                  : node->kind == BB_RE_ANCHOR    ? BB_RE_OP_ANCHOR
                  : node->kind == BB_RE_WORD_EDGE ? BB_RE_OP_WORD_EDGE
                                                  : BB_RE_OP_BACK_REFERENCE;
    uint32_t step = add_step(c, (bb_re_step){op, next, node->ignore_case, node->value});
    if (node->kind == BB_RE_SET)
        add_data(c, node->set, bb_charset_size(node->set));
    return step;
}

static path compile(compiler *c, const bb_re_node *node, path next)
{
    bb_stack_check(c->run);
    bb_tick(c->run, 1);
    if (too_large(c))
        return next;
    switch (node->kind) {
    case BB_RE_SEQUENCE:
        return compile_sequence(c, node, next);
    case BB_RE_CHOICE:
        return compile_choice(c, node, next);
    case BB_RE_LITERAL:
        return compile_literals(c, node, 1, next);
    case BB_RE_REPEAT:
        return compile_repeat(c, node, next);
    case BB_RE_GROUP:
        next = compile(c, node->children, precede(c, BB_RE_OP_SAVE, 2 * node->value + 1, next));
        return precede(c, BB_RE_OP_SAVE, 2 * node->value, next);
    case BB_RE_KEEP:
        return precede(c, BB_RE_OP_SAVE, 0, next);
    default: {
        path result = outlook(c, node, next);
        result.step = compile_test(c, node, next.step);
        return result;
    }
    }
}

/* Notes what the first steps say about where a match can start. */
static void describe_start(const compiler *c, bb_re_program *program)
{
    uint32_t offset = program->entry;
    const bb_re_step *step = step_at(c, offset);
    program->is_literal = step->op == BB_RE_OP_LITERAL && step_at(c, step->next)->op == BB_RE_OP_MATCH &&
                          !program->group_count && !bb_utf8_is_continuation(*(const char *)(step + 1));
    while (step->op == BB_RE_OP_SAVE)
        step = step_at(c, offset = step->next);
    if (step->op == BB_RE_OP_ANCHOR) {
        program->at_text_start = step->value == BB_RE_TEXT_START;
        program->at_line_start = step->value == BB_RE_LINE_START || step->value == BB_RE_INNER_LINE_START;
    }
    if (step->op == BB_RE_OP_RUN && ((const bb_re_run *)(step + 1))->max == BB_REGEX_UNBOUNDED &&
        !program->has_back_references)
        program->leading_run = offset;
}

/* The set of a greedy repeat of one character, `min` times or more; NULL for other nodes. */
static const bb_charset *run_set(const bb_re_node *node, uint32_t min, bb_charset *storage)
{
    bool is_run = node->kind == BB_RE_REPEAT && node->min == min && node->max == BB_REGEX_UNBOUNDED && !node->lazy;
    return is_run ? bb_re_single_char(node->children, storage) : NULL;
}

/* Knows x, x+ and xx*. */
static void describe_shape(const bb_re_node *root, bb_re_program *program)
{
    bb_charset storage, second_storage;
    bool is_pair = root->kind == BB_RE_SEQUENCE && root->count == 2;
    const bb_charset *one = bb_re_single_char(is_pair ? root->children : root, &storage);
    const bb_charset *run = run_set(is_pair ? &root->children[1] : root, !is_pair, &second_storage);
    if (is_pair ? !one || !run || memcmp(&one->bytes, &run->bytes, sizeof one->bytes) != 0 : !one && !run)
        return;
    program->shape = run ? BB_RE_RUN_OF_SET : BB_RE_ONE_OF_SET;
    program->needs_ascii = (one && one->wide) || (run && run->wide);
}

static bb_re_text add_text(compiler *c, bb_str text)
{
    return (bb_re_text){add_data(c, text.ptr, text.len), (uint32_t)text.len};
}

bool bb_re_compile(const bb_re_tree *tree, bb_buf *out)
{
    compiler c = {.out = out, .run = out->heap->run, .tree = tree};
    reserve(&c, sizeof(bb_re_program));
    bb_re_program program = {.dialect = tree->source.dialect,
                             .flags = tree->source.flags,
                             .warning = tree->warning,
                             .group_count = (uint32_t)tree->names.count,
                             .weight = tree->root.weight,
                             .longest = bb_re_wants_longest(tree->source),
                             .has_back_references = tree->has_back_references};
    program.pattern = add_text(&c, tree->source.pattern);
    program.names = reserve(&c, tree->names.count * sizeof(bb_re_text));
    for (size_t i = 0; i < tree->names.count && !too_large(&c); i++) {
        bb_re_text name = add_text(&c, tree->names.items[i]);
        memcpy(out->ptr + program.names + i * sizeof name, &name, sizeof name);
    }

    path start = compile(&c, &tree->root, accept(&c));
    if (too_large(&c))
        return false;
    program.entry = start.step;
    bb_byte_ranges_init(&program.viable, viable_bytes(&start));
    program.mark_count = c.mark_count;
    program.remembered_count = c.remembered_count;
    describe_start(&c, &program);
    describe_shape(&tree->root, &program);
    if (!program.at_text_start)
        bb_re_choose_filter(out, &tree->root, program.at_line_start, &program.filter);
    memcpy(out->ptr, &program, sizeof program);
    return true;
}
