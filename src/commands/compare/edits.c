/* Myers's O(ND) search in linear space: paths grow from both corners of the edit graph until they meet, and the two
 * halves are then searched in turn. A point (x, y) has x old and y new items behind it, on the diagonal x - y. */
#include "commands/compare/alignment.h"

/* How many edits each direction tries before it settles for its best path so far. */
enum { USUAL_PATIENCE = 4096, HASTY_PATIENCE = 256, OUT_OF_REACH = BB_LONGEST_SEQUENCES * 2 };

typedef struct {
    int32_t x, y;
} point;

/* The furthest x on every second diagonal from `low` to `high`. */
typedef struct {
    int32_t *reach;
    int32_t low, high;
} frontier;

typedef struct {
    bb_run *run;
    const uint32_t *old, *new;
    bool *old_changed, *new_changed;
    int32_t *forward, *backward; /* indexed by diagonal */
    int32_t patience;
} search;

/* Moves to the diagonals of the other parity, within the box. Those just outside get a reach that never wins. */
static void widen(frontier *f, point from, point to, int32_t losing_reach)
{
    f->reach[f->low - 2] = f->reach[f->high + 2] = losing_reach;
    f->low += f->low > from.x - to.y ? -1 : 1;
    f->high += f->high < to.x - from.y ? 1 : -1;
}

static void advance_forward(const search *s, frontier *f, point from, point to)
{
    int32_t *reach = f->reach;
    widen(f, from, to, -OUT_OF_REACH);
    const uint32_t *old = s->old, *new = s->new;
    size_t steps = (size_t)(f->high - f->low) / 2;
    for (ptrdiff_t k = f->low, high = f->high, below = reach[k - 1]; k <= high; k += 2) {
        ptrdiff_t above = reach[k + 1], x = BB_MAX(below + 1, above);
        for (; x < to.x && x - k < to.y && BB_UNLIKELY(old[x] == new[x - k]); x++)
            steps++;
        reach[k] = (int32_t)x;
        below = above;
    }
    bb_tick(s->run, 1 + steps / 8);
}

static void advance_backward(const search *s, frontier *f, point from, point to)
{
    int32_t *reach = f->reach;
    widen(f, from, to, OUT_OF_REACH);
    const uint32_t *old = s->old, *new = s->new;
    size_t steps = (size_t)(f->high - f->low) / 2;
    for (ptrdiff_t k = f->low, high = f->high, below = reach[k - 1]; k <= high; k += 2) {
        ptrdiff_t above = reach[k + 1], x = BB_MIN(below, above - 1);
        for (; x > from.x && x - k > from.y && BB_UNLIKELY(old[x - 1] == new[x - k - 1]); x--)
            steps++;
        reach[k] = (int32_t)x;
        below = above;
    }
    bb_tick(s->run, 1 + steps / 8);
}

/* Finds the highest diagonal on which the frontiers have crossed, and gives the point that `latest` has there. */
static bool find_crossing(const frontier *ahead, const frontier *behind, const frontier *latest, point *crossing)
{
    if ((ahead->low ^ behind->low) & 1)
        return false;
    for (int32_t k = BB_MIN(ahead->high, behind->high), low = BB_MAX(ahead->low, behind->low); k >= low; k -= 2) {
        if (ahead->reach[k] >= behind->reach[k]) {
            *crossing = (point){latest->reach[k], latest->reach[k] - k};
            return true;
        }
    }
    return false;
}

/* The point of the frontier, within the box, that has come furthest from `origin`. */
static point best_point(const frontier *f, point from, point to, point origin, int32_t *progress)
{
    point best = origin;
    *progress = -1;
    for (int32_t k = f->high; k >= f->low; k -= 2) {
        int32_t x = BB_MAX(BB_MIN(f->reach[k], BB_MIN(to.x, to.y + k)), BB_MAX(from.x, from.y + k));
        int32_t distance = __builtin_abs(x - origin.x + x - k - origin.y);
        if (distance > *progress) {
            *progress = distance;
            best = (point){x, x - k};
        }
    }
    return best;
}

/* A point that a good path passes. The corners of the box differ, so it lies strictly between them. */
static point find_middle(const search *s, point from, point to)
{
    frontier ahead = {s->forward, from.x - from.y, from.x - from.y}, behind = {s->backward, to.x - to.y, to.x - to.y};
    ahead.reach[ahead.low] = from.x;
    behind.reach[behind.low] = to.x;
    point middle;
    for (int32_t edits = 0; edits < s->patience; edits++) {
        advance_forward(s, &ahead, from, to);
        if (find_crossing(&ahead, &behind, &ahead, &middle))
            return middle;
        advance_backward(s, &behind, from, to);
        if (find_crossing(&ahead, &behind, &behind, &middle))
            return middle;
    }
    int32_t forward_progress, backward_progress;
    point front = best_point(&ahead, from, to, from, &forward_progress);
    point back = best_point(&behind, from, to, to, &backward_progress);
    return forward_progress > backward_progress ? front : back;
}

/* Recurses into the smaller half only, so the depth is logarithmic. */
static void mark_between(const search *s, point from, point to)
{
    bb_stack_check(s->run);
    for (;;) {
        int32_t width = to.x - from.x;
        for (; from.x < to.x && from.y < to.y && s->old[from.x] == s->new[from.y]; from.y++)
            from.x++;
        for (; from.x < to.x && from.y < to.y && s->old[to.x - 1] == s->new[to.y - 1]; to.y--)
            to.x--;
        bb_tick(s->run, 1 + (size_t)(width - (to.x - from.x)) / 8);
        if (from.x == to.x || from.y == to.y)
            break;
        point middle = find_middle(s, from, to);
        if (middle.x - from.x + middle.y - from.y < to.x - middle.x + to.y - middle.y) {
            mark_between(s, from, middle);
            from = middle;
        } else {
            mark_between(s, middle, to);
            to = middle;
        }
    }
    memset(s->old_changed + from.x, true, (size_t)(to.x - from.x));
    memset(s->new_changed + from.y, true, (size_t)(to.y - from.y));
}

void bb_mark_edits(bb_heap *heap, const bb_sequence sides[2], bb_diff_effort effort)
{
    const bb_sequence *old = &sides[BB_BEFORE], *new = &sides[BB_AFTER];
    size_t diagonals = old->count + new->count + 5;
    int32_t *reaches = bb_alloc_array(heap, 2 * diagonals, sizeof *reaches);
    search s = {
        .run = heap->run,
        .old = old->symbols,
        .new = new->symbols,
        .old_changed = old->changed,
        .new_changed = new->changed,
        .forward = reaches + new->count + 2,
        .backward = reaches + diagonals + new->count + 2,
        .patience = effort == BB_EFFORT_MINIMAL ? INT32_MAX
                    : effort == BB_EFFORT_HASTY ? HASTY_PATIENCE
                                                : USUAL_PATIENCE,
    };
    mark_between(&s, (point){0, 0}, (point){(int32_t)old->count, (int32_t) new->count});
    bb_free(heap, reaches);
}
