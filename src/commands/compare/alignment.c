/* Many edit scripts are equally short. The steps before and after the search choose the one that GNU diff prints:
 * lines that cannot match are set aside first, with common lines stranded among them, and runs of changes then slide
 * to where they join up. */
#include "commands/compare/alignment.h"

typedef enum { USEFUL, UNMATCHED, COMMON } line_kind;

/* The largest power of two whose square is at most `n`; 1 for 0. */
static size_t rough_root(size_t n)
{
    return (size_t)1 << (63 - __builtin_clzll(n | 1)) / 2;
}

/* Keeps the common lines near one end of a stretch, up to where it is solidly unmatched. */
static void keep_fringe(char *end, ptrdiff_t step, size_t length)
{
    for (size_t depth = 0, solid = 0; depth < length && solid < 3; depth++) {
        char *kind = end + step * (ptrdiff_t)depth;
        if (*kind == UNMATCHED && depth >= 8)
            break;
        solid = *kind == UNMATCHED ? solid + 1 : 0;
        if (*kind == COMMON)
            *kind = USEFUL;
    }
}

/* The stretch starts and ends with unmatched lines, and has no useful one. Only sparse common lines stay aside. */
static void thin_stretch(char *kinds, size_t length)
{
    size_t common = 0;
    for (size_t i = 0; i < length; i++)
        common += kinds[i] == COMMON;
    size_t longest_stranded = common * 4 > length ? 0 : rough_root(length / 4);
    for (size_t i = 0; i < length; i++) {
        size_t start = i;
        while (kinds[i] == COMMON)
            i++;
        if (i - start > longest_stranded)
            memset(kinds + start, USEFUL, i - start);
    }
    keep_fringe(kinds, 1, length);
    keep_fringe(kinds + length - 1, -1, length);
}

/* Marks the lines that need not enter the search as changed. */
static void set_aside(bb_heap *heap, const bb_sequence *side, const bb_sequence *other, size_t symbol_count)
{
    uint32_t *matches = bb_alloc_zeroed(heap, symbol_count, sizeof *matches);
    for (size_t i = 0; i < other->count; i++)
        matches[other->symbols[i]]++;
    char *kinds = bb_alloc(heap, side->count);
    size_t many = 5 * rough_root(side->count / 64);
    for (size_t i = 0; i < side->count; i++) {
        size_t count = matches[side->symbols[i]];
        kinds[i] = (char)(!count ? UNMATCHED : count > many ? COMMON : USEFUL);
    }
    bb_tick(heap->run, (side->count + other->count) / 4);
    for (size_t i = 0; i < side->count; i++) {
        if (kinds[i] != UNMATCHED)
            continue;
        size_t last = i;
        for (size_t next = i + 1; next < side->count && kinds[next] != USEFUL; next++)
            last = kinds[next] == UNMATCHED ? next : last;
        thin_stretch(kinds + i, last + 1 - i);
        for (size_t j = i; j <= last; j++)
            side->changed[j] = kinds[j] != USEFUL;
        i = last;
    }
    bb_free(heap, kinds);
    bb_free(heap, matches);
}

static void search_the_rest(bb_heap *heap, const bb_sequence sides[2], bb_diff_effort effort)
{
    bb_sequence rest[2];
    for (int s = BB_BEFORE; s <= BB_AFTER; s++) {
        const bb_sequence *side = &sides[s];
        rest[s] = (bb_sequence){0, bb_alloc_array(heap, side->count, sizeof(uint32_t)),
                                bb_alloc_zeroed(heap, side->count + 1, sizeof(bool))};
        for (size_t i = 0; i < side->count; i++) {
            rest[s].symbols[rest[s].count] = side->symbols[i];
            rest[s].count += !side->changed[i];
        }
    }
    bb_mark_edits(heap, rest, effort);
    for (int s = BB_BEFORE; s <= BB_AFTER; s++) {
        for (size_t i = 0, next = 0; i < sides[s].count; i++) {
            if (!sides[s].changed[i])
                sides[s].changed[i] = rest[s].changed[next++];
        }
        bb_free(heap, rest[s].symbols);
        bb_free(heap, rest[s].changed);
    }
}

/* A run of changed lines, and the unchanged line of the other side that pairs with the one after it. */
typedef struct {
    const bb_sequence *side;
    const bool *other_changed;
    size_t start, end, partner;
} changed_run;

static void pass_other_changes(changed_run *run)
{
    while (run->other_changed[run->partner])
        run->partner++;
}

static bool faces_a_change(const changed_run *run)
{
    return run->partner && run->other_changed[run->partner - 1];
}

static bool slide_up(changed_run *run)
{
    bool *changed = run->side->changed;
    if (!run->start || run->side->symbols[run->start - 1] != run->side->symbols[run->end - 1])
        return false;
    changed[--run->start] = true;
    changed[--run->end] = false;
    while (run->start && changed[run->start - 1])
        run->start--;
    while (run->other_changed[--run->partner])
        continue;
    return true;
}

static bool slide_down(changed_run *run)
{
    bool *changed = run->side->changed;
    if (run->end == run->side->count || run->side->symbols[run->start] != run->side->symbols[run->end])
        return false;
    changed[run->start++] = false;
    changed[run->end] = true;
    while (changed[run->end])
        run->end++;
    run->partner++;
    pass_other_changes(run);
    return true;
}

/* Absorbs every run in reach, then rests at the last place that faces a change, or else as far down as it goes. */
static void settle(bb_run *budget, changed_run *run)
{
    size_t length, facing_end;
    do {
        length = run->end - run->start;
        while (slide_up(run))
            bb_tick(budget, 1);
        facing_end = SIZE_MAX;
        do {
            facing_end = faces_a_change(run) ? run->end : facing_end;
            bb_tick(budget, 1);
        } while (slide_down(run));
    } while (length != run->end - run->start);
    while (run->end > facing_end && slide_up(run))
        continue;
}

static void slide_runs(bb_run *budget, const bb_sequence *side, const bb_sequence *other)
{
    changed_run run = {side, other->changed, 0, 0, 0};
    for (pass_other_changes(&run); run.end < side->count;) {
        if (!side->changed[run.end]) {
            run.end++;
            run.partner++;
            pass_other_changes(&run);
            continue;
        }
        for (run.start = run.end; side->changed[run.end];)
            run.end++;
        settle(budget, &run);
    }
}

void bb_align(bb_heap *heap, const bb_sequence sides[2], bb_diff_effort effort)
{
    for (int side = BB_BEFORE; effort != BB_EFFORT_MINIMAL && side <= BB_AFTER; side++)
        set_aside(heap, &sides[side], &sides[!side], sides[BB_BEFORE].count + 1);
    search_the_rest(heap, sides, effort);
    for (int side = BB_BEFORE; side <= BB_AFTER; side++)
        slide_runs(heap->run, &sides[side], &sides[!side]);
}
