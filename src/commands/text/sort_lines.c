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
    LOOK_AHEAD = 16,
    SHORT_LINE = 2 * sizeof(uint64_t),
    LONGEST_BATCH = 16 * 1024,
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
    bb_str lent; /* the rest of the last input, whose offsets go on from those of `text` */
    BB_VEC(item) items;
    item *spare;
    size_t next;

    /* Up to `counted_end`, a copy_count comes before each line of the text. */
    size_t counted_end;
    uint32_t *slots; /* indexes of items, from 1; NULL once counting has stopped */
    size_t slot_count;
    uint64_t repeats;
    uint64_t repeated; /* the distinct lines that have any */
};

static inline bb_str line_of(const bb_sort_lines *lines, const item *entry)
{
    size_t offset = entry->offset, own = lines->text.len;
    return (bb_str){offset < own ? lines->text.ptr + offset : lines->lent.ptr + (offset - own), entry->length};
}

static void check_size(const bb_sort_lines *lines, bb_str more)
{
    if (lines->text.len + more.len >= DROPPED)
        bb_limit_exceeded_as(lines->heap->run, BB_LIMIT_MEMORY_BYTES, "sort: the input is larger than 4 GiB");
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

/* Returns the offset of the bytes. A delimiter follows them, which the text's length does not count, and there is
 * room to load a short line from any of them. */
static uint32_t store(bb_sort_lines *lines, bb_str bytes)
{
    size_t offset = lines->text.len;
    check_size(lines, bytes);
    char *room = bb_buf_reserve(&lines->text, bytes.len + SHORT_LINE);
    bb_copy(room, bytes);
    room[bytes.len] = lines->delimiter;
    lines->text.len += bytes.len;
    return (uint32_t)offset;
}

/* Among d distinct lines out of D in all, about d * d / 2D are seen twice. A few common ones, such as the empty line,
 * are worth counting only if they make up half of the input. */
static void grow_or_stop_counting(bb_sort_lines *lines)
{
    uint64_t distinct = lines->items.count;
    bb_free(lines->heap, lines->slots);
    lines->slots = NULL;
    if (distinct < FAIR_SAMPLE || lines->repeats >= distinct ||
        lines->repeated >= distinct * distinct / REPEATS_WORTH_COUNTING)
        resize_slots(lines, lines->slot_count * 2);
}

/* A short line with zeros after it, which can be hashed and compared without a branch on its length. */
typedef struct {
    uint64_t first, second;
} short_line;

/* SHORT_LINE bytes can be read at `line`. */
static inline short_line load_short_line(bb_str line)
{
    static const char masks[2 * SHORT_LINE] = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    const char *mask = masks + SHORT_LINE - line.len;
    return (short_line){bb_load64(line.ptr) & bb_load64(mask), bb_load64(line.ptr + 8) & bb_load64(mask + 8)};
}

static BB_NOINLINE void add_distinct_line(bb_sort_lines *lines, bb_str line, uint64_t hash, size_t slot)
{
    store(lines, (bb_str){(const char *)&(copy_count){1}, sizeof(copy_count)});
    BB_VEC_PUSH(lines->heap, &lines->items, (item){hash, store(lines, line), (uint32_t)line.len});
    lines->counted_end = ++lines->text.len;
    lines->slots[slot] = (uint32_t)lines->items.count;
    if (lines->items.count * 4 >= lines->slot_count)
        grow_or_stop_counting(lines);
}

/* SHORT_LINE bytes can be read at `line`. */
static inline void count_line(bb_sort_lines *lines, bb_str line, uint64_t seed)
{
    bool is_short = line.len <= SHORT_LINE;
    short_line words = is_short ? load_short_line(line) : (short_line){0};
    uint64_t hash = is_short
                        ? bb_hash_int(line.len, bb_hash_mix(words.first ^ seed, words.second ^ seed * BB_GOLDEN_RATIO))
                        : bb_hash(seed, line);
    size_t mask = lines->slot_count - 1, slot = hash & mask;
    for (; lines->slots[slot]; slot = (slot + 1) & mask) {
        const item *known = &lines->items.items[lines->slots[slot] - 1];
        if (known->prefix != hash || known->length != line.len)
            continue;
        char *stored = lines->text.ptr + known->offset;
        short_line other = is_short ? load_short_line((bb_str){stored, line.len}) : (short_line){0};
        if (is_short ? (words.first ^ other.first) | (words.second ^ other.second)
                     : memcmp(stored, line.ptr, line.len) != 0)
            continue;
        copy_count copies = bb_load64(stored - sizeof copies) + 1;
        memcpy(stored - sizeof copies, &copies, sizeof copies);
        lines->repeats++;
        lines->repeated += copies == 2;
        return;
    }
    add_distinct_line(lines, line, hash, slot);
}

static void add_block(bb_sort_lines *lines, bb_str block)
{
    uint64_t seed = lines->heap->engine->hash_seed;
    char padded[SHORT_LINE] = {0};
    bb_pieces pieces;
    bb_pieces_start_lines(&pieces, block, lines->delimiter);
    for (bb_str line; lines->slots && bb_pieces_next(&pieces, &line);) {
        if (BB_UNLIKELY(block.ptr + block.len - line.ptr < SHORT_LINE))
            line.ptr = memcpy(padded, line.ptr, line.len);
        count_line(lines, line, seed);
    }
    if (!bb_pieces_left(&pieces))
        return;
    store(lines, bb_str_drop(block, pieces.start));
    lines->text.len += bb_str_last(block) != lines->delimiter;
}

void bb_sort_lines_read(bb_sort_lines *lines, bb_reader *input, bool is_last)
{
    for (bb_str block; (lines->slots || !is_last) && bb_read_records(input, lines->delimiter, &block);)
        add_block(lines, block);
    if (is_last) {
        lines->lent = bb_read_all(input);
        check_size(lines, lines->lent);
    }
}

/* Lists lines that were not counted, for which there is room. `offset` is that of the first. */
static void list_lines(bb_sort_lines *lines, bb_str text, size_t offset)
{
    item *next = lines->items.items + lines->items.count;
    bb_pieces pieces;
    bb_pieces_start_lines(&pieces, text, lines->delimiter);
    for (bb_str line; bb_pieces_next(&pieces, &line); bb_tick(lines->heap->run, 1))
        *next++ = (item){0, (uint32_t)(offset + (size_t)(line.ptr - text.ptr)), (uint32_t)line.len};
    lines->items.count = (size_t)(next - lines->items.items);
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
    bool estimated; /* they tie on the key's estimate too */
} tie;

static inline bb_str visit_line(const tie *t, size_t index)
{
    bb_str line = line_of(t->lines, &t->items[index]);
    bb_tick(t->lines->heap->run, 1 + line.len / 256);
    if (index + LOOK_AHEAD < t->count)
        __builtin_prefetch(line_of(t->lines, &t->items[index + LOOK_AHEAD]).ptr + t->depth);
    return line;
}

/* At least the first `needed` bytes of it, if it has so many. */
static inline bb_str rest_of_key(const tie *t, size_t index, size_t needed, size_t scratch)
{
    bb_sort_order *order = t->lines->order;
    bb_str bytes = bb_sort_key_bytes(order, &order->keys.items[t->key], visit_line(t, index),
                                     bb_size_add(t->depth, needed), &order->encoded[scratch]);
    return bb_str_drop(bytes, t->depth);
}

static inline uint64_t prefix_of(bb_str bytes)
{
    bool swaps = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    if (bytes.len > PREFIX_BYTES) {
        uint64_t word = bb_load64(bytes.ptr);
        return ((swaps ? __builtin_bswap64(word) : word) & ~UINT64_C(0xff)) | KEY_GOES_ON;
    }
    uint64_t word = 0;
    if (bytes.len >= sizeof(uint32_t)) {
        uint32_t first = bb_load32(bytes.ptr), last = bb_load32(bytes.ptr + bytes.len - sizeof last);
        word = (uint64_t)(swaps ? __builtin_bswap32(first) : first) << 32 |
               (uint64_t)(swaps ? __builtin_bswap32(last) : last) << (64 - 8 * bytes.len);
    } else {
        for (size_t i = 0; i < bytes.len; i++)
            word |= (uint64_t)(unsigned char)bytes.ptr[i] << (56 - 8 * i);
    }
    return word | bytes.len;
}

static size_t common_length(const tie *t)
{
    bb_str common = rest_of_key(t, 0, SIZE_MAX, 0);
    for (size_t i = 1; i < t->count && common.len; i++)
        common.len = bb_scan_common(common, rest_of_key(t, i, common.len, 1));
    return common.len;
}

/* Returns whether they are estimates of numbers, in which an odd one has the bit of KEY_GOES_ON. */
static bool set_prefixes(const tie *t, uint64_t flip)
{
    const bb_sort_order *order = t->lines->order;
    const bb_sort_key *key = &order->keys.items[t->key];
    bool estimates = key->flags & BB_SORT_NUMERIC && !t->estimated;
    for (size_t i = 0; estimates && i < t->count; i++)
        t->items[i].prefix =
            ((uint64_t)bb_sort_key_estimate(order, key, visit_line(t, i)) * KEY_GOES_ON + (UINT64_C(1) << 63)) ^ flip;
    for (size_t i = 0; !estimates && i < t->count; i++)
        t->items[i].prefix = prefix_of(rest_of_key(t, i, PREFIX_BYTES + 1, 0)) ^ flip;
    return estimates;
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
    size_t step = set_prefixes(&t, flip) ? 0 : PREFIX_BYTES;
    radix_sort(t.lines, t.items, t.count);
    for (size_t start = 0, end, fetched = 0; start < t.count; start = end) {
        uint64_t prefix = t.items[start].prefix;
        for (end = start + 1; end < t.count && t.items[end].prefix == prefix;)
            end++;
        if (end - start == 1)
            continue;
        for (fetched = BB_MAX(fetched, end); t.count > FEW && fetched < BB_MIN(end + LOOK_AHEAD, t.count); fetched++)
            __builtin_prefetch(line_of(t.lines, &t.items[fetched]).ptr + t.depth + step);
        bool goes_on = (prefix ^ flip) & KEY_GOES_ON;
        tie next = {t.lines, t.items + start, end - start, t.key + !goes_on, goes_on ? t.depth + step : 0, goes_on};
        if (goes_on && next.count == t.count)
            next.depth += common_length(&next);
        break_tie(next, round + 1);
    }
}

void bb_sort_lines_sort(bb_sort_lines *lines)
{
    bb_str copied = bb_str_drop(bb_buf_str(&lines->text), lines->counted_end);
    size_t more = bb_scan_count(copied, lines->delimiter) + bb_scan_count(lines->lent, lines->delimiter) + 1;
    BB_VEC_RESERVE(lines->heap, &lines->items, lines->items.count + more);
    list_lines(lines, copied, lines->counted_end);
    list_lines(lines, lines->lent, lines->text.len);
    if (lines->items.count > FEW)
        lines->spare = bb_alloc_array(lines->heap, lines->items.count, sizeof(item));
    break_tie((tie){.lines = lines, .items = lines->items.items, .count = lines->items.count}, 0);
    bb_free(lines->heap, lines->spare);
}

static inline size_t next_line(bb_sort_lines *lines, bb_str *line)
{
    while (lines->next < lines->items.count) {
        const item *entry = &lines->items.items[lines->next++];
        if (lines->next + LOOK_AHEAD < lines->items.count) {
            const char *later = line_of(lines, entry + LOOK_AHEAD).ptr;
            __builtin_prefetch(later);
            __builtin_prefetch(later + BB_WRITER_SHORT - 1);
        }
        if (entry->length == DROPPED)
            continue;
        *line = line_of(lines, entry);
        return entry->offset < lines->counted_end && !lines->unique ? bb_load64(line->ptr - sizeof(copy_count)) : 1;
    }
    return 0;
}

size_t bb_sort_lines_next(bb_sort_lines *lines, bb_str *line)
{
    return next_line(lines, line);
}

/* Doubles what it has written, a batch at a time. */
static void write_copies(bb_writer *out, bb_str bytes, size_t copies)
{
    while (copies) {
        size_t batch = BB_MIN(copies, LONGEST_BATCH / bytes.len + 1), total = batch * bytes.len;
        char *room = bb_writer_reserve(out, total);
        bb_copy(room, bytes);
        for (size_t done = bytes.len; done < total; done *= 2)
            bb_copy(room + done, (bb_str){room, BB_MIN(done, total - done)});
        bb_writer_commit(out, total);
        copies -= batch;
    }
}

void bb_sort_lines_write(bb_sort_lines *lines, bb_writer *out)
{
    bb_str line;
    for (size_t copies; (copies = next_line(lines, &line));) {
        if (copies > 1) {
            write_copies(out, (bb_str){line.ptr, line.len + 1}, copies);
            continue;
        }
        bool is_lent = lines->items.items[lines->next - 1].offset >= lines->text.len;
        bb_write_part(out, line, is_lent ? lines->lent : bb_buf_str(&lines->text));
        bb_write_byte(out, lines->delimiter);
    }
}
