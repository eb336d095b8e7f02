#include "base/sort.h"

typedef struct {
    bb_run *run;
    char *spare;
    size_t item_size;
    bb_comparison *compare;
    void *context;
} sorter;

/* The recursion is as deep as the logarithm of `count`. */
static void merge_sort(const sorter *s, char *items, size_t count)
{
    if (count < 2)
        return;
    size_t size = s->item_size, half = count / 2;
    char *right = items + half * size, *right_end = items + count * size;
    merge_sort(s, items, half);
    merge_sort(s, right, count - half);
    bb_tick(s->run, 1);
    if (s->compare(right - size, right, s->context) <= 0)
        return;

    const char *left = memcpy(s->spare, items, half * size), *left_end = left + half * size;
    char *out = items;
    for (; left < left_end && right < right_end; out += size) {
        bb_tick(s->run, 1);
        if (s->compare(left, right, s->context) <= 0) {
            bb_copy(out, (bb_str){left, size});
            left += size;
        } else {
            bb_copy(out, (bb_str){right, size});
            right += size;
        }
    }
    bb_copy(out, bb_str_between(left, left_end));
}

void bb_sort(bb_heap *heap, void *items, size_t count, size_t item_size, bb_comparison *compare, void *context)
{
    if (count < 2)
        return;
    sorter s = {heap->run, bb_alloc_array(heap, count / 2, item_size), item_size, compare, context};
    merge_sort(&s, items, count);
    bb_free(heap, s.spare);
}

static int compare_strs(const void *a, const void *b, void *context)
{
    bb_str first = *(const bb_str *)a;
    bb_spend(context, first.len / 256);
    return bb_str_compare(first, *(const bb_str *)b);
}

void bb_sort_strs(bb_heap *heap, bb_str *items, size_t count)
{
    bb_sort(heap, items, count, sizeof *items, compare_strs, heap->run);
}
