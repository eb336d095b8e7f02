/* Lines are sorted by radix on seven bytes of a key at a time; those that tie go on to the next seven, or the next
 * key. As long as the input repeats itself, each distinct line is stored once, with a count. */
#include "commands/text/sort_lines.h"

#include "base/hash.h"
#include "base/scan_rewrite.h"
#include "base/sort.h"

enum {
    PREFIX_BYTES = 7,
    KEY_GOES_ON = 8,  /* the last byte of a prefix is the length that it holds, or this */
    MOST_ROUNDS = 24, /* after which comparing is cheaper than peeling off a few lines at a time */
    FEW = 24,
    MOST_RADIX_BITS = 11,
    FIRST_SLOTS = 32,
    FAIR_SAMPLE = 2048,
    REPEATS_WORTH_COUNTING = 1 << 19, /* twice the number of distinct lines that the cache can hold */
    LOOK_AHEAD = 12,
};

#define DROPPED UINT32_MAX

typedef struct {
    uint64_t prefix; /* while lines are being counted, the hash */
    uint32_t offset;
    uint32_t length; /* DROPPED for a line that is not to be printed */
} item;

typedef uint64_t copy_count;

struct bb_sort_lines {
    bb_sort_order *order;
    bb_heap *heap;
    char delimiter;
    bool unique;
    bb_buf text;
    BB_VEC(item) items;
    item *spare;
    size_t next;

    /* Up to `counted_end`, a copy_count comes before each line of the text. */
    size_t counted_end;
    uint32_t *slots; /* indexes of items, from 1; NULL once counting has stopped */
    size_t slot_count;
    uint64_t repeats;
};

static inline bb_str line_of(const bb_sort_lines *lines, const item *entry)
{
    return (bb_str){lines->text.ptr + entry->offset, entry->length};
}

static void resize_slots(bb_sort_lines *lines, size_t count)
{
    lines->slots = bb_alloc_zeroed(lines->heap, count, sizeof *lines->slots);
    lines->slot_count = count;
    for (size_t i = 0; i < lines->items.count; i++) {
        size_t slot = lines->items.items[i].prefix;
        while (lines->slots[slot & (count - 1)])
            slot++;
        lines->slots[slot & (count - 1)] = (uint32_t)i + 1;
    }
}

bb_sort_lines *bb_sort_lines_new(bb_sort_order *order, char delimiter, bool unique, bool twins_touch)
{
    bb_heap *heap = order->heap;
    bb_sort_lines *lines = bb_alloc(heap, sizeof *lines);
    *lines = (bb_sort_lines){
        .order = order, .heap = heap, .delimiter = delimiter, .unique = unique, .text = bb_buf_new(heap)};
    if (unique || twins_touch)
        resize_slots(lines, FIRST_SLOTS);
    return lines;
}

/* Returns the offset of the bytes. A delimiter follows them, which the text's length does not count. */
static uint32_t store(bb_sort_lines *lines, bb_str bytes)
{
    size_t offset = lines->text.len;
    if (offset + bytes.len >= DROPPED)
        bb_limit_exceeded_as(lines->heap->run, BB_LIMIT_MEMORY_BYTES, "sort: the input is larger than 4 GiB");
    char *room = bb_buf_reserve(&lines->text, bytes.len + 1);
    bb_copy(room, bytes);
    room[bytes.len] = lines->delimiter;
    lines->text.len += bytes.len;
    return (uint32_t)offset;
}

/* Among d distinct lines out of D in all, about d * d / 2D repeats are seen. */
static void grow_or_stop_counting(bb_sort_lines *lines)
{
    uint64_t distinct = lines->items.count;
    bb_free(lines->heap, lines->slots);
    lines->slots = NULL;
    if (distinct < FAIR_SAMPLE || lines->repeats >= distinct * distinct / REPEATS_WORTH_COUNTING)
        resize_slots(lines, lines->slot_count * 2);
}

static inline void count_line(bb_sort_lines *lines, bb_str line, uint64_t hash)
{
    size_t mask = lines->slot_count - 1, slot = hash & mask;
    for (; lines->slots[slot]; slot = (slot + 1) & mask) {
        const item *known = &lines->items.items[lines->slots[slot] - 1];
        if (known->prefix == hash && bb_str_eq(line_of(lines, known), line)) {
            char *counter = lines->text.ptr + known->offset - sizeof(copy_count);
            copy_count copies = bb_load64(counter) + 1;
            memcpy(counter, &copies, sizeof copies);
            lines->repeats++;
            return;
        }
    }
    store(lines, (bb_str){(const char *)&(copy_count){1}, sizeof(copy_count)});
    BB_VEC_PUSH(lines->heap, &lines->items, (item){hash, store(lines, line), (uint32_t)line.len});
    lines->counted_end = ++lines->text.len;
    lines->slots[slot] = (uint32_t)lines->items.count;
    if (lines->items.count * 4 >= lines->slot_count)
        grow_or_stop_counting(lines);
}

void bb_sort_lines_add(bb_sort_lines *lines, bb_str block)
{
    uint64_t seed = lines->heap->engine->hash_seed;
    while (block.len && lines->slots) {
        bb_str line = bb_take_line(&block, lines->delimiter);
        count_line(lines, line, bb_hash(seed, line));
    }
    if (!block.len)
        return;
    store(lines, block);
    lines->text.len += bb_str_last(block) != lines->delimiter;
}

/* Lists the lines that were not counted, now that their number is known. */
static void list_lines(bb_sort_lines *lines)
{
    bb_str rest = bb_str_drop(bb_buf_str(&lines->text), lines->counted_end);
    BB_VEC_RESERVE(lines->heap, &lines->items, lines->items.count + bb_scan_count(rest, lines->delimiter));
    while (rest.len) {
        bb_str line = bb_take_line(&rest, lines->delimiter);
        lines->items.items[lines->items.count++] =
            (item){0, (uint32_t)(line.ptr - lines->text.ptr), (uint32_t)line.len};
    }
}

static void insertion_sort(item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        item moving = items[i];
        size_t at = i;
        for (; at && items[at - 1].prefix > moving.prefix; at--)
            items[at] = items[at - 1];
        items[at] = moving;
    }
}

/* A stable sort by prefix, which spreads the range of those that there are over its buckets. Each level of the
 * recursion narrows that range by several bits. */
static void radix_sort(bb_sort_lines *lines, item *items, size_t count)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    bb_tick(lines->heap->run, count / 4);
    uint64_t least = items[0].prefix, most = least;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        sorted &= items[i].prefix >= most;
        least = BB_MIN(least, items[i].prefix);
        most = BB_MAX(most, items[i].prefix);
    }
    if (sorted)
        return;
    int bits = BB_MIN(64 - __builtin_clzll(count), MOST_RADIX_BITS);
    int shift = BB_MAX(64 - __builtin_clzll(most - least) - bits, 0);
    size_t buckets = (size_t)((most - least) >> shift) + 1;
    uint32_t *ends = bb_alloc_zeroed(lines->heap, buckets + 1, sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[((items[i].prefix - least) >> shift) + 1]++;
    for (size_t bucket = 1; bucket < buckets; bucket++)
        ends[bucket] += ends[bucket - 1];
    for (size_t i = 0; i < count; i++)
        lines->spare[ends[(items[i].prefix - least) >> shift]++] = items[i];
    memcpy(items, lines->spare, count * sizeof *items);
    for (size_t bucket = 0, start = 0; shift && bucket < buckets; start = ends[bucket++]) {
        if (ends[bucket] - start > 1)
            radix_sort(lines, items + start, ends[bucket] - start);
    }
    bb_free(lines->heap, ends);
}

/* Lines that are known to tie on the keys before `key`, and on the first `depth` bytes of that one. */
typedef struct {
    bb_sort_lines *lines;
    item *items;
    size_t count;
    size_t key;
    size_t depth;
} tie;

static inline bb_str rest_of_key(const tie *t, size_t index, size_t scratch)
{
    bb_sort_order *order = t->lines->order;
    bb_str line = line_of(t->lines, &t->items[index]);
    bb_tick(order->heap->run, 1 + line.len / 256);
    if (index + LOOK_AHEAD < t->count)
        __builtin_prefetch(line_of(t->lines, &t->items[index + LOOK_AHEAD]).ptr + t->depth);
    return bb_str_drop(bb_sort_key_bytes(order, &order->keys.items[t->key], line, &order->encoded[scratch]), t->depth);
}

static inline uint64_t prefix_of(bb_str bytes)
{
    uint64_t word = 0;
    if (bytes.len > PREFIX_BYTES) {
        word = bb_load64(bytes.ptr);
        word = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap64(word) : word;
        return (word & ~UINT64_C(0xff)) | KEY_GOES_ON;
    }
    for (size_t i = 0; i < bytes.len; i++)
        word |= (uint64_t)(unsigned char)bytes.ptr[i] << (56 - 8 * i);
    return word | bytes.len;
}

static size_t common_length(const tie *t)
{
    bb_str common = rest_of_key(t, 0, 0);
    for (size_t i = 1; i < t->count && common.len; i++)
        common.len = bb_scan_common(common, rest_of_key(t, i, 1));
    return common.len;
}

static int compare_items(const void *a, const void *b, void *context)
{
    const tie *t = context;
    return bb_sort_compare(t->lines->order, t->key, line_of(t->lines, a), line_of(t->lines, b));
}

static void sort_by_comparing(tie t)
{
    bb_sort(t.lines->heap, t.items, t.count, sizeof(item), compare_items, &t);
    for (size_t i = t.count - 1; t.lines->unique && i > 0; i--) {
        if (!compare_items(&t.items[i - 1], &t.items[i], &t))
            t.items[i].length = DROPPED;
    }
}

static void break_tie(tie t, int round)
{
    const bb_sort_order *order = t.lines->order;
    if (t.key == order->keys.count) {
        for (size_t i = 1; t.lines->unique && i < t.count; i++)
            t.items[i].length = DROPPED;
        return;
    }
    if (round == MOST_ROUNDS) {
        sort_by_comparing(t);
        return;
    }
    uint64_t flip = order->keys.items[t.key].flags & BB_SORT_REVERSE ? UINT64_MAX : 0;
    for (size_t i = 0; i < t.count; i++)
        t.items[i].prefix = prefix_of(rest_of_key(&t, i, 0)) ^ flip;
    radix_sort(t.lines, t.items, t.count);
    for (size_t start = 0, end; start < t.count; start = end) {
        uint64_t prefix = t.items[start].prefix;
        for (end = start + 1; end < t.count && t.items[end].prefix == prefix;)
            end++;
        if (end - start == 1)
            continue;
        bool goes_on = (prefix ^ flip) & KEY_GOES_ON;
        tie next = {t.lines, t.items + start, end - start, t.key + !goes_on, goes_on ? t.depth + PREFIX_BYTES : 0};
        if (goes_on && next.count == t.count)
            next.depth += common_length(&next);
        break_tie(next, round + 1);
    }
}

void bb_sort_lines_sort(bb_sort_lines *lines)
{
    list_lines(lines);
    if (lines->items.count > FEW)
        lines->spare = bb_alloc_array(lines->heap, lines->items.count, sizeof(item));
    break_tie((tie){lines, lines->items.items, lines->items.count, 0, 0}, 0);
    bb_free(lines->heap, lines->spare);
}

size_t bb_sort_lines_next(bb_sort_lines *lines, bb_str *line)
{
    while (lines->next < lines->items.count) {
        const item *entry = &lines->items.items[lines->next++];
        if (lines->next + LOOK_AHEAD < lines->items.count)
            __builtin_prefetch(lines->text.ptr + entry[LOOK_AHEAD].offset);
        if (entry->length == DROPPED)
            continue;
        *line = line_of(lines, entry);
        return entry->offset < lines->counted_end && !lines->unique ? bb_load64(line->ptr - sizeof(copy_count)) : 1;
    }
    return 0;
}
