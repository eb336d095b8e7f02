/* The searches that need no matcher: for what a filter asks for, for a literal, and for the bytes of one set. */
#include "pattern/regex_program.h"

enum { LONGEST_FILTERED_LITERAL = 32, MASKS_AT_ONCE = 8 };

static inline size_t find_landmark(bb_run *run, const bb_re_program *program, bb_str text)
{
    const bb_re_filter *filter = &program->filter;
    size_t distance;
    if (filter->kind == BB_RE_BY_TEXT_END)
        return text.len;
    if (filter->kind == BB_RE_BY_PROBES)
        distance = bb_scan_probes(text, &filter->probes);
    else if (filter->kind == BB_RE_BY_LINE_END)
        distance = (size_t)(bb_scan_near(text.ptr, text.ptr + text.len, '\n') - text.ptr);
    else
        distance = bb_re_scan_prefixes(text, &filter->prefixes, bb_re_part(program, filter->prefixes.table));
    bb_tick_bytes(run, BB_MIN(distance, text.len));
    return distance;
}

bool bb_re_narrow(bb_run *run, const bb_re_program *program, bb_str text, size_t *first, size_t *last)
{
    const bb_re_filter *filter = &program->filter;
    if (filter->spares_text_start && !*first) {
        *last = 0;
        return true;
    }
    size_t from = *first - BB_MIN(*first, filter->behind);
    if (from + filter->nearest > text.len)
        return false;
    size_t distance = find_landmark(run, program, bb_str_drop(text, from + filter->nearest));
    if (distance == BB_NOT_FOUND)
        return false;
    size_t latest = from + distance, start = latest;
    size_t slack = filter->farthest == BB_REGEX_UNBOUNDED ? distance : filter->farthest - filter->nearest;
    for (size_t floor = start - BB_MIN(slack, distance);
         start > floor && bb_byte_set_has(&filter->passed, text.ptr[start - 1]);)
        start--;
    bb_spend(run, (latest - start) / 16);
    *first = start + filter->behind;
    *last = BB_MIN(latest + filter->behind, text.len);
    return *first <= *last;
}

size_t bb_re_find_literal(bb_run *run, const bb_re_program *program, bb_str text, size_t from)
{
    const bb_re_step *step = bb_re_part(program, program->entry);
    bb_str literal = {(const char *)(step + 1), step->value}, rest = bb_str_drop(text, from);
    size_t at = 0;
    if (literal.len == 1) {
        at = (size_t)(bb_scan_near(rest.ptr, rest.ptr + rest.len, literal.ptr[0]) - rest.ptr);
    } else if (literal.len > LONGEST_FILTERED_LITERAL) {
        at = bb_scan_find(rest, literal);
    } else {
        for (;; at++) {
            at = bb_size_add(at, bb_scan_probes(bb_str_drop(rest, at), &program->filter.probes));
            if (at == BB_NOT_FOUND || literal.len <= BB_MAX_PROBES || !memcmp(rest.ptr + at, literal.ptr, literal.len))
                break;
            bb_tick(run, 1);
        }
    }
    bb_tick_bytes(run, BB_MIN(at, rest.len));
    return at < rest.len ? from + at : BB_NOT_FOUND;
}

/* For the last `length` bytes of the text, which are less than a block. */
static uint64_t last_mask(const bb_re_program *program, bb_str text, size_t length)
{
    if (!length)
        return 0;
    if (program->is_literal) {
        const bb_re_step *step = bb_re_part(program, program->entry);
        return bb_scan_mask(text, text.len - length, (const char *)(step + 1), 1);
    }
    uint64_t mask;
    if (text.len >= BB_SCAN_BLOCK) {
        bb_scan_set_masks(bb_str_drop(text, text.len - BB_SCAN_BLOCK), &program->viable.set, &mask);
        return mask >> (BB_SCAN_BLOCK - length);
    }
    char block[BB_SCAN_BLOCK] = {0};
    bb_copy(block, bb_str_drop(text, text.len - length));
    bb_scan_set_masks((bb_str){block, sizeof block}, &program->viable.set, &mask);
    return mask & ((UINT64_C(1) << length) - 1);
}

size_t bb_re_collect_by_shape(bb_run *run, const bb_re_program *program, bb_regex_cursor *cursor, bb_span *spans,
                              size_t most)
{
    bb_str text = bb_str_take(bb_str_drop(cursor->subject, cursor->from), (size_t)MASKS_AT_ONCE * BB_SCAN_BLOCK);
    size_t usable = program->needs_ascii ? bb_scan_ascii(text) : text.len, base = cursor->from;
    size_t words = usable / BB_SCAN_BLOCK;
    uint64_t masks[MASKS_AT_ONCE + 1], carry = 0;
    if (words)
        bb_scan_set_masks(bb_str_take(text, words * BB_SCAN_BLOCK), &program->viable.set, masks);
    if (base + usable == cursor->subject.len)
        masks[words++] = last_mask(program, cursor->subject, usable % BB_SCAN_BLOCK);
    size_t starts = 0, ends = 0;
    for (const uint64_t *mask = masks; mask < masks + words && ends < most; mask++, base += BB_SCAN_BLOCK) {
        uint64_t following = *mask << 1 | carry, inside = program->shape == BB_RE_RUN_OF_SET ? *mask & following : 0;
        for (uint64_t left = *mask ^ inside; left && starts < most; left &= left - 1)
            spans[starts++].start = base + (size_t)__builtin_ctzll(left);
        for (uint64_t left = following ^ inside; left && ends < most; left &= left - 1)
            spans[ends++].end = base + (size_t)__builtin_ctzll(left);
        carry = *mask >> 63;
    }
    cursor->from = ends == most ? spans[ends - 1].end : starts > ends ? spans[ends].start : base;
    bb_tick(run, 1 + words + ends / 4);
    return ends;
}
