/* Matches any glob in one pass over the text, by keeping every step that the text so far can have reached.
 * A thread inside !(...) carries the threads of the negated pattern with it, and may leave when none of them accepts.
 */
#include "pattern/glob_program.h"

/* In a list, the `inner` entries after a thread are its own. Those have no start, so equal ones compare equal. */
typedef struct {
    size_t step;
    size_t start;
    size_t inner;
} thread;

typedef BB_VEC(thread) threads;

typedef struct {
    const bb_glob *glob;
    bb_heap heap;
    threads current;
    threads next;
    BB_VEC(size_t) pending;
    size_t *last_list; /* for each step, the latest list that it was added to */
    size_t list_count;
    bool at_hidden_dot; /* no wildcard may start here */
} automaton;

/* A list that is being built at the end of `next`. Earlier threads win. */
typedef struct {
    size_t id;
    size_t first;
} list;

static list open_list(automaton *a)
{
    return (list){++a->list_count, a->next.count};
}

static const thread *find_accepting(const automaton *a, const threads *all, size_t first)
{
    for (size_t i = first; i < all->count; i += 1 + all->items[i].inner) {
        if (a->glob->steps[all->items[i].step].op == BB_GLOB_OP_ACCEPT)
            return &all->items[i];
    }
    return NULL;
}

/* Completes the negating thread at `index`, or drops it if `to` has its like. Returns whether it can leave here. */
static bool close_negation(automaton *a, list to, size_t index)
{
    thread *added = &a->next.items[index];
    added->inner = a->next.count - index - 1;
    bb_tick(a->heap.run, index - to.first);
    for (const thread *other = &a->next.items[to.first]; other < added; other += 1 + other->inner) {
        if (other->step == added->step && other->inner == added->inner &&
            memcmp(other + 1, added + 1, added->inner * sizeof *added) == 0) {
            a->next.count = index;
            return false;
        }
    }
    return !find_accepting(a, &a->next, index + 1);
}

/* Adds the threads that `from` leads to without taking a character. */
static void spawn(automaton *a, list to, size_t from, size_t start)
{
    bb_stack_check(a->heap.run);
    size_t floor = a->pending.count;
    BB_VEC_PUSH(&a->heap, &a->pending, from);
    while (a->pending.count > floor) {
        bb_tick(a->heap.run, 1);
        size_t at = a->pending.items[--a->pending.count];
        const bb_glob_step *step = &a->glob->steps[at];
        if (a->last_list[at] == to.id)
            continue;
        a->last_list[at] = to.id;
        bool steers = step->op == BB_GLOB_OP_FORK || step->op == BB_GLOB_OP_JUMP;
        if (a->at_hidden_dot && !steers && step->op != BB_GLOB_OP_CHAR)
            continue;

        size_t index = a->next.count;
        if (!steers)
            BB_VEC_PUSH(&a->heap, &a->next, (thread){at, start, 0});
        if (step->op == BB_GLOB_OP_NOT)
            spawn(a, open_list(a), at + 1, 0);
        if (steers || (step->op == BB_GLOB_OP_NOT && close_negation(a, to, index)))
            BB_VEC_PUSH(&a->heap, &a->pending, step->target);
        if (step->op == BB_GLOB_OP_FORK || step->op == BB_GLOB_OP_STAR)
            BB_VEC_PUSH(&a->heap, &a->pending, at + 1);
    }
}

/* Moves `count` entries over the character, except threads that started after `latest`. */
static void advance(automaton *a, list to, const thread *from, size_t count, bb_char c, size_t latest)
{
    bb_stack_check(a->heap.run);
    bb_tick(a->heap.run, count);
    bool literal_only = c.code == '/' && a->glob->flags & BB_GLOB_PATH;
    for (size_t i = 0; i < count; i += 1 + from[i].inner) {
        thread t = from[i];
        const bb_glob_step *step = &a->glob->steps[t.step];
        if (t.start > latest || step->op == BB_GLOB_OP_ACCEPT || (literal_only && step->op != BB_GLOB_OP_CHAR))
            continue;
        if (step->op == BB_GLOB_OP_NOT) {
            size_t index = a->next.count;
            BB_VEC_PUSH(&a->heap, &a->next, t);
            advance(a, open_list(a), from + i + 1, t.inner, c, 0);
            if (close_negation(a, to, index))
                spawn(a, to, step->target, t.start);
        } else if (bb_glob_step_takes(a->glob, step, c)) {
            spawn(a, to, t.step + (step->op != BB_GLOB_OP_STAR), t.start);
        }
    }
}

static size_t simulate(automaton *a, bb_str text, bb_glob_goal goal, size_t *length)
{
    bool prefers_late = goal.to_end && !goal.longest;
    size_t found = BB_NOT_FOUND;
    a->at_hidden_dot = a->glob->flags & BB_GLOB_EXPLICIT_DOT && bb_str_at(text, 0) == '.';
    spawn(a, open_list(a), 0, 0);
    a->at_hidden_dot = false;
    for (size_t at = 0;;) {
        const thread *accepted = goal.to_end && at < text.len ? NULL : find_accepting(a, &a->next, 0);
        if (accepted) {
            found = accepted->start;
            *length = at - found;
        }
        bool may_start = !goal.from_start && found == BB_NOT_FOUND;
        if (at == text.len || (accepted && !goal.longest) || (!may_start && !a->next.count))
            return found;

        threads spare = a->current;
        a->current = a->next;
        a->next = (threads){spare.items, 0, spare.capacity};
        bb_char c = bb_pattern_char(bb_str_drop(text, at), !(a->glob->flags & BB_GLOB_BYTES));
        at += c.length;
        list to = open_list(a);
        if (may_start && prefers_late)
            spawn(a, to, 0, at);
        advance(a, to, a->current.items, a->current.count, c, found);
        if (may_start && !prefers_late)
            spawn(a, to, 0, at);
    }
}

size_t bb_glob_simulate(bb_run *run, const bb_glob *glob, bb_str text, bb_glob_goal goal, size_t *length)
{
    automaton a = {.glob = glob};
    bb_heap_init(&a.heap, run);
    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, bb_heap_cleanup, &a.heap);
    bb_tick_bytes(run, glob->step_count);
    a.last_list = bb_alloc_zeroed(&a.heap, glob->step_count, sizeof *a.last_list);
    size_t start = simulate(&a, text, goal, length);
    bb_cleanup_finish(run, &cleanup);
    return start;
}
