/* Matches globs that are segments of fixed length with stars between them. Taking each segment at its nearest place
 * leaves the most room for the others, so one pass decides. The rest go to the automaton. */
#include "pattern/glob_program.h"

typedef enum { FORWARD, BACKWARD } direction;

static BB_ALWAYS_INLINE bb_char edge_char(const bb_glob *glob, bb_str text, direction way)
{
    unsigned char byte = (unsigned char)text.ptr[way == FORWARD ? 0 : text.len - 1];
    if (byte < 0x80 || glob->flags & BB_GLOB_BYTES)
        return (bb_char){byte, 1};
    return way == FORWARD ? bb_utf8_decode_multibyte(text) : bb_utf8_decode_last(text);
}

static BB_ALWAYS_INLINE bb_str advance(bb_str text, size_t count, direction way)
{
    return (bb_str){way == FORWARD && count ? text.ptr + count : text.ptr, text.len - count};
}

static size_t measure_steps(const bb_glob *glob, const bb_glob_segment *segment, bb_str text, direction way)
{
    bb_str rest = text;
    for (size_t i = 0; i < segment->count; i++) {
        if (!rest.len)
            return BB_NOT_FOUND;
        bb_char next = edge_char(glob, rest, way);
        if (!bb_glob_step_takes(glob, &segment->steps[way == FORWARD ? i : segment->count - 1 - i], next))
            return BB_NOT_FOUND;
        rest = advance(rest, next.length, way);
    }
    return text.len - rest.len;
}

/* The length of the segment's match at the edge of `text`, or BB_NOT_FOUND. */
static BB_ALWAYS_INLINE size_t measure(const bb_glob *glob, const bb_glob_segment *segment, bb_str text, direction way)
{
    bb_str literal = segment->literal;
    if (!literal.ptr)
        return measure_steps(glob, segment, text, way);
    return (way == FORWARD ? bb_str_starts(text, literal) : bb_str_ends(text, literal)) ? literal.len : BB_NOT_FOUND;
}

/* How far from the edge the segment could first match. */
static size_t skip_hopeless(const bb_glob_segment *segment, bb_str text, direction way)
{
    if (way == FORWARD)
        return bb_scan_set(text, &segment->first);
    size_t last = segment->literal.ptr ? bb_str_find_last(text, bb_str_last(segment->literal)) : text.len - 1;
    return text.len - (last + 1);
}

static size_t seek_by_trial(bb_run *run, const bb_glob *glob, const bb_glob_segment *segment, bb_str text,
                            direction way, size_t *length)
{
    for (bb_str rest = text; (rest = advance(rest, skip_hopeless(segment, rest, way), way)).len;) {
        bb_tick(run, 1 + segment->count / 8);
        *length = measure(glob, segment, rest, way);
        if (*length != BB_NOT_FOUND)
            return text.len - rest.len;
        rest = advance(rest, segment->literal.ptr ? 1 : edge_char(glob, rest, way).length, way);
    }
    return BB_NOT_FOUND;
}

/* The distance from the edge of `text` to the segment's nearest match, or BB_NOT_FOUND. */
static BB_ALWAYS_INLINE size_t seek(bb_run *run, const bb_glob *glob, const bb_glob_segment *segment, bb_str text,
                                    direction way, size_t *length)
{
    bb_str literal = segment->literal;
    *length = literal.len;
    if (!segment->count)
        return 0;
    size_t distance;
    if (literal.len == 1 && way == BACKWARD) {
        size_t last = bb_str_find_last(text, literal.ptr[0]);
        distance = last == BB_NOT_FOUND ? last : text.len - 1 - last;
    } else if (literal.ptr && way == FORWARD) {
        distance = literal.len == 1 ? bb_str_find(text, literal.ptr[0]) : bb_scan_find(text, literal);
    } else {
        distance = seek_by_trial(run, glob, segment, text, way, length);
    }
    bb_tick_bytes(run, BB_MIN(distance, text.len) + literal.len);
    return distance;
}

typedef enum { SHORTEST, LONGEST, WHOLE } extent;

/* The length of the match that starts at the edge of `text`, or BB_NOT_FOUND. */
static BB_ALWAYS_INLINE size_t match_segments(bb_run *run, const bb_glob *glob, bb_str text, direction way, extent want)
{
    size_t stars = glob->star_count;
    ptrdiff_t stride = way == FORWARD ? 1 : -1;
    direction opposite = way == FORWARD ? BACKWARD : FORWARD;
    const bb_glob_segment *segment = &glob->segments[way == FORWARD ? 0 : stars];
    bb_tick_bytes(run, glob->step_count);
    size_t length = measure(glob, segment, text, way);
    if (length == BB_NOT_FOUND || !stars)
        return length;

    bb_str rest = advance(text, length, way);
    for (size_t left = stars - (want != SHORTEST); left; left--) {
        segment += stride;
        size_t distance = seek(run, glob, segment, rest, way, &length);
        if (distance == BB_NOT_FOUND)
            return BB_NOT_FOUND;
        rest = advance(rest, distance + length, way);
    }
    if (want == SHORTEST)
        return text.len - rest.len;
    segment += stride;
    if (want == WHOLE)
        return measure(glob, segment, rest, opposite) == BB_NOT_FOUND ? BB_NOT_FOUND : text.len;
    size_t distance = seek(run, glob, segment, rest, opposite, &length);
    return distance == BB_NOT_FOUND ? BB_NOT_FOUND : text.len - distance;
}

static inline bool needs_automaton(const bb_glob *glob, bb_str text)
{
    return !glob->segments || (glob->flags & BB_GLOB_EXPLICIT_DOT && bb_str_at(text, 0) == '.');
}

static size_t simulated_length(bb_run *run, const bb_glob *glob, bb_str text, bb_glob_goal goal)
{
    size_t length;
    return bb_glob_simulate(run, glob, text, goal, &length) == BB_NOT_FOUND ? BB_NOT_FOUND : length;
}

bool bb_glob_match(bb_run *run, const bb_glob *glob, bb_str text)
{
    if (needs_automaton(glob, text))
        return simulated_length(run, glob, text, (bb_glob_goal){.from_start = true, .to_end = true}) == text.len;
    return match_segments(run, glob, text, FORWARD, WHOLE) == text.len;
}

size_t bb_glob_prefix(bb_run *run, const bb_glob *glob, bb_str text, bool longest)
{
    if (needs_automaton(glob, text))
        return simulated_length(run, glob, text, (bb_glob_goal){.from_start = true, .longest = longest});
    return match_segments(run, glob, text, FORWARD, longest ? LONGEST : SHORTEST);
}

size_t bb_glob_suffix(bb_run *run, const bb_glob *glob, bb_str text, bool longest)
{
    if (needs_automaton(glob, text))
        return simulated_length(run, glob, text, (bb_glob_goal){.to_end = true, .longest = longest});
    return match_segments(run, glob, text, BACKWARD, longest ? LONGEST : SHORTEST);
}

size_t bb_glob_search(bb_run *run, const bb_glob *glob, bb_str text, size_t *length)
{
    if (needs_automaton(glob, text))
        return bb_glob_simulate(run, glob, text, (bb_glob_goal){.longest = true}, length);
    size_t start = seek(run, glob, glob->segments, text, FORWARD, length);
    if (start == BB_NOT_FOUND || !glob->star_count)
        return start;
    *length = bb_glob_prefix(run, glob, bb_str_drop(text, start), true);
    return *length == BB_NOT_FOUND ? BB_NOT_FOUND : start;
}
