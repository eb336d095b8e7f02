/* From texts to numbered lines, and from the marks that the search leaves to a list of changes. */
#include "commands/compare/changes.h"

#include "base/ascii.h"
#include "base/buf.h"
#include "base/hash.h"
#include "base/scan_rewrite.h"
#include "commands/compare/alignment.h"

enum { STRIDE = 64 * 1024, COMPARED_AT_ONCE = 2048, PREFETCH_DISTANCE = 16, KEY_PIECE = 4096 };

static size_t count_newlines(bb_run *run, bb_str text)
{
    size_t count = 0;
    for (; text.len; text = bb_str_drop(text, STRIDE)) {
        count += bb_scan_count(bb_str_take(text, STRIDE), '\n');
        bb_tick_bytes(run, BB_MIN(text.len, STRIDE) / 8);
    }
    return count;
}

const char **bb_index_lines(bb_heap *heap, bb_str text, size_t *count)
{
    *count = count_newlines(heap->run, text) + (text.len && bb_str_last(text) != '\n');
    const char **starts = bb_alloc_array(heap, *count + 1, sizeof *starts), **next = starts;
    *next++ = text.ptr;
    size_t at = 0;
    for (; text.len - at >= BB_SCAN_BLOCK; at += BB_SCAN_BLOCK) {
        for (uint64_t mask = bb_scan_block_mask(text.ptr + at, '\n'); mask; mask &= mask - 1)
            *next++ = text.ptr + at + __builtin_ctzll(mask) + 1;
        bb_tick(heap->run, 1);
    }
    for (; at < text.len; at++) {
        if (text.ptr[at] == '\n' || at + 1 == text.len)
            *next++ = text.ptr + at + 1;
    }
    if (next == starts + *count)
        *next = text.ptr + text.len;
    return starts;
}

static size_t common_start(bb_run *run, bb_str a, bb_str b)
{
    size_t at = 0, most = BB_MIN(a.len, b.len);
    for (; most - at >= COMPARED_AT_ONCE && !memcmp(a.ptr + at, b.ptr + at, COMPARED_AT_ONCE); at += COMPARED_AT_ONCE)
        bb_tick(run, 4);
    return at + bb_scan_common(bb_str_drop(a, at), bb_str_drop(b, at));
}

static size_t common_end(bb_run *run, bb_str a, bb_str b)
{
    size_t length = 0, most = BB_MIN(a.len, b.len);
    for (size_t step = COMPARED_AT_ONCE; step; step /= 8) {
        while (most - length >= step && !memcmp(a.ptr + a.len - length - step, b.ptr + b.len - length - step, step)) {
            length += step;
            bb_tick(run, 4);
        }
    }
    while (length < most && a.ptr[a.len - length - 1] == b.ptr[b.len - length - 1])
        length++;
    return length;
}

static bool starts_line(bb_str text, size_t at)
{
    return !at || text.ptr[at - 1] == '\n';
}

/* From the start of a line to the start of an earlier one. */
static size_t lines_back(bb_run *run, bb_str text, size_t at, size_t lines)
{
    for (; at && lines; lines--, bb_tick(run, 1))
        at = bb_str_find_last(bb_str_take(text, at - 1), '\n') + 1;
    return at;
}

/* What is left of the last `length` bytes after some lines. */
static size_t lines_on(bb_run *run, bb_str text, size_t length, size_t lines)
{
    for (; length && lines; lines--, bb_tick(run, 1))
        length -= BB_MIN(bb_str_find(bb_str_drop(text, text.len - length), '\n'), length - 1) + 1;
    return length;
}

/* Lists the lines that matter. Of those, `*before` and `*after` are only the margin. */
static void list_lines(bb_diff *diff, const bb_str texts[2], const bb_diff_rules *rules, size_t *before, size_t *after)
{
    bb_run *run = diff->heap->run;
    bb_str old = texts[BB_BEFORE], new = texts[BB_AFTER];
    size_t head = bb_str_find_last(bb_str_take(old, common_start(run, old, new)), '\n') + 1;
    head = lines_back(run, old, head, rules->horizon);
    size_t tail = common_end(run, bb_str_drop(old, head), bb_str_drop(new, head));
    bool is_whole = starts_line(old, old.len - tail) && starts_line(new, new.len - tail);
    tail = lines_on(run, old, tail, bb_size_add(rules->horizon, !is_whole));

    bool all = rules->margin == SIZE_MAX;
    size_t outer_head = all ? 0 : lines_back(run, old, head, rules->margin);
    size_t outer_tail = all ? 0 : lines_on(run, old, tail, rules->margin);
    diff->unlisted = count_newlines(run, bb_str_take(old, outer_head));
    *before = count_newlines(run, bb_str_slice(old, outer_head, head));
    bb_str end_margin = bb_str_slice(old, old.len - tail, old.len - outer_tail);
    *after = count_newlines(run, end_margin) + (end_margin.len && bb_str_last(end_margin) != '\n');
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_str listed = bb_str_slice(texts[side], outer_head, texts[side].len - outer_tail);
        diff->starts[side] = bb_index_lines(diff->heap, listed, &diff->count[side]);
    }
}

static void add_with_tabs_expanded(bb_buf *out, bb_str text, size_t tab_size)
{
    for (size_t i = 0, column = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        size_t width = byte == '\t' ? tab_size - column % tab_size : 1;
        if (byte == '\t')
            bb_buf_fill(out, ' ', width);
        else
            bb_buf_add_byte(out, byte);
        column = byte == '\r' || byte == '\n' ? 0 : byte == '\b' ? column - (column > 0) : column + width;
        bb_tick(out->heap->run, i % 8 == 0);
    }
}

/* Rewrites the text so that lines which the rules hold equal are the same, apart from white space at their ends. */
static bb_str add_keys(bb_buf *keys, bb_str text, const bb_diff_rules *rules)
{
    bool drops_spaces = rules->ignored_space >= BB_SPACE_AMOUNT;
    if (rules->tab_size && !drops_spaces) {
        add_with_tabs_expanded(keys, text, rules->tab_size);
        text = bb_buf_str(keys);
        keys->len = 0;
    }
    bb_byte_map map;
    bb_byte_map_init(&map);
    for (int byte = 0; byte < 128; byte++) {
        if (drops_spaces && bb_is_space(byte) && byte != '\n')
            bb_byte_map_set(&map, byte, ' ');
        else if (rules->ignore_case)
            bb_byte_map_set(&map, byte, bb_to_lower(byte));
    }
    bb_byte_set spaces = bb_byte_set_of(BB_STR(" "));
    uint64_t masks[KEY_PIECE / BB_SCAN_BLOCK];
    bool is_unfinished = text.len && bb_str_last(text) != '\n';
    /* The keys never outgrow the text, so expanded text is rewritten where it lies. */
    for (char *start = bb_buf_reserve(keys, text.len); text.len; text = bb_str_drop(text, KEY_PIECE)) {
        bb_str piece = {start + keys->len, BB_MIN(text.len, KEY_PIECE)};
        bb_scan_translate(bb_str_take(text, KEY_PIECE), &map, start + keys->len);
        if (drops_spaces) {
            bb_scan_set_masks(piece, &spaces, masks);
            if (rules->ignored_space == BB_SPACE_AMOUNT)
                bb_scan_keep_repeats(piece, keys->len ? (unsigned char)piece.ptr[-1] : -1, masks);
            piece.len = bb_scan_drop_masked(piece, masks, start + keys->len);
        }
        keys->len += piece.len;
        bb_tick_bytes(keys->heap->run, KEY_PIECE);
    }
    if (is_unfinished && rules->ignored_space)
        bb_buf_add_byte(keys, '\n');
    return bb_buf_str(keys);
}

typedef struct {
    uint32_t hash;
    uint32_t line; /* one more than the index of the first old line with this key; 0 for none */
} slot;

typedef struct {
    const char **starts;
    bool is_trimmed;
} key_list;

static inline bb_str key_at(key_list keys, size_t index)
{
    bb_str key = bb_str_between(keys.starts[index], keys.starts[index + 1]);
    return keys.is_trimmed ? bb_str_trim_end(key) : key;
}

static inline slot *find_slot(slot *slots, size_t mask, key_list old_keys, bb_str key, uint32_t hash)
{
    size_t at = hash & mask;
    while (slots[at].line && (slots[at].hash != hash || !bb_str_eq(key, key_at(old_keys, slots[at].line - 1))))
        at = (at + 1) & mask;
    return &slots[at];
}

/* A line's symbol is one more than the index of the first old line that equals it, or 0 if none does. */
static void assign_symbols(bb_heap *heap, const key_list keys[2], bb_sequence sides[2])
{
    size_t old_count = sides[BB_BEFORE].count, mask = 15;
    while (mask < old_count + old_count / 2)
        mask = mask * 2 + 1;
    slot *slots = bb_alloc_zeroed(heap, mask + 1, sizeof *slots);
    uint64_t seed = heap->engine->hash_seed;
    uint32_t *old = sides[BB_BEFORE].symbols, *new = sides[BB_AFTER].symbols;
    for (size_t i = 0; i < old_count; i++) {
        old[i] = (uint32_t)bb_hash(seed, key_at(keys[BB_BEFORE], i));
        bb_tick_bytes(heap->run, key_at(keys[BB_BEFORE], i).len);
    }
    for (size_t i = 0; i < old_count; i++) {
        __builtin_prefetch(&slots[old[BB_MIN(i + PREFETCH_DISTANCE, old_count - 1)] & mask]);
        slot *found = find_slot(slots, mask, keys[BB_BEFORE], key_at(keys[BB_BEFORE], i), old[i]);
        if (!found->line)
            *found = (slot){old[i], (uint32_t)i + 1};
        old[i] = found->line;
        bb_tick(heap->run, 1);
    }
    /* Most new lines follow the same line as in the old text, and need no look-up. */
    for (size_t i = 0, guess = 0; i < sides[BB_AFTER].count; i++) {
        bb_str key = key_at(keys[BB_AFTER], i);
        if (guess < old_count && bb_str_eq(key, key_at(keys[BB_BEFORE], guess))) {
            new[i] = old[guess++];
        } else {
            new[i] = find_slot(slots, mask, keys[BB_BEFORE], key, (uint32_t)bb_hash(seed, key))->line;
            guess = new[i] ? new[i] : guess + 1;
        }
        bb_tick_bytes(heap->run, key.len);
    }
    bb_free(heap, slots);
}

static void number_lines(const bb_diff *diff, const bb_diff_rules *rules, size_t first, bb_sequence sides[2])
{
    bool has_keys = rules->ignored_space || rules->ignore_case || rules->tab_size;
    bb_buf key_text[2] = {bb_buf_new(diff->heap), bb_buf_new(diff->heap)};
    key_list keys[2];
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        const char **starts = diff->starts[side] + first;
        size_t count = sides[side].count;
        if (has_keys)
            starts = bb_index_lines(diff->heap,
                                    add_keys(&key_text[side], bb_str_between(starts[0], starts[count]), rules), &count);
        assert(count == sides[side].count);
        keys[side] = (key_list){starts, rules->ignored_space != BB_SPACE_EXACT};
    }
    assign_symbols(diff->heap, keys, sides);
    for (int side = BB_BEFORE; has_keys && side <= BB_AFTER; side++) {
        bb_free(diff->heap, keys[side].starts);
        bb_buf_free(&key_text[side]);
    }
}

static void collect_changes(bb_diff *diff, const bb_sequence sides[2], size_t first)
{
    for (size_t at[2] = {0, 0}; at[BB_BEFORE] < sides[BB_BEFORE].count || at[BB_AFTER] < sides[BB_AFTER].count;) {
        if (!sides[BB_BEFORE].changed[at[BB_BEFORE]] && !sides[BB_AFTER].changed[at[BB_AFTER]]) {
            at[BB_BEFORE]++;
            at[BB_AFTER]++;
            continue;
        }
        bb_change change = {0};
        for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
            change.start[side] = first + at[side];
            while (sides[side].changed[at[side]])
                at[side]++;
            change.end[side] = first + at[side];
        }
        BB_VEC_PUSH(diff->heap, &diff->changes, change);
        bb_tick(diff->heap->run, 1);
    }
}

bb_diff bb_diff_texts(bb_heap *heap, bb_str old_text, bb_str new_text, const bb_diff_rules *rules)
{
    bb_diff diff = {.heap = heap};
    bb_str texts[2] = {old_text.len ? old_text : BB_STR(""), new_text.len ? new_text : BB_STR("")};
    size_t before, after;
    list_lines(&diff, texts, rules, &before, &after);
    if (diff.count[BB_BEFORE] + diff.count[BB_AFTER] > BB_LONGEST_SEQUENCES)
        bb_limit_exceeded_as(heap->run, BB_LIMIT_MEMORY_BYTES, "too many lines to compare");
    bb_sequence sides[2];
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        size_t count = diff.count[side] - before - after;
        sides[side] = (bb_sequence){count, bb_alloc_array(heap, count, sizeof(uint32_t)),
                                    bb_alloc_zeroed(heap, count + 1, sizeof(bool))};
    }
    number_lines(&diff, rules, before, sides);
    bb_align(heap, sides, rules->effort);
    collect_changes(&diff, sides, before);
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_free(heap, sides[side].symbols);
        bb_free(heap, sides[side].changed);
    }
    return diff;
}

void bb_diff_free(bb_diff *diff)
{
    bb_free(diff->heap, diff->starts[BB_BEFORE]);
    bb_free(diff->heap, diff->starts[BB_AFTER]);
    bb_free(diff->heap, diff->changes.items);
}
