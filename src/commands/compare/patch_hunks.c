/* Takes the hunks of unified, context and normal diffs apart. Counts in their headers never size an allocation. */
#include "commands/compare/patch_input.h"
#include "commands/text/text.h"

/* Sums of line numbers stay far from overflow. */
#define LARGEST_LINE_NUMBER (INT64_C(1) << 48)

/* Editors drop blank lines from the end of a patch; up to this many are put back. */
enum { MOST_LOST_LINES = 3 };
enum { MOST_DIGITS = 4096 };

static bb_str unindent(const bb_patch_input *input, bb_str line)
{
    for (size_t indent = 0; indent < input->indent && line.len && (bb_is_blank(line.ptr[0]) || line.ptr[0] == 'X');) {
        indent = line.ptr[0] == '\t' ? (indent | 7) + 1 : indent + 1;
        line = bb_str_drop(line, 1);
    }
    for (size_t depth = input->quoting_depth; depth && bb_str_skip(&line, BB_STR("- "));)
        depth--;
    return bb_str_drop_last(line, input->has_returns && bb_str_last(line) == '\r');
}

bool bb_patch_read_text_line(bb_patch_input *input, bb_str *line)
{
    size_t length = input->at.rest.len;
    *line = bb_take_line(&input->at.rest, '\n');
    bb_tick_bytes(input->call->run, line->len);
    if (line->len == length) {
        bb_write_text(input->messages, length ? "patch unexpectedly ends in middle of line\n" : "");
        return false;
    }
    input->at.lines_before++;
    *line = unindent(input, *line);
    return true;
}

bool bb_patch_read_line(bb_patch_input *input, bb_str *line)
{
    while (bb_patch_read_text_line(input, line)) {
        if (bb_str_at(*line, 0) != '#')
            return true;
    }
    return false;
}

static bool take_number(bb_str *text, int64_t *number)
{
    uint64_t value;
    size_t digits = bb_scan_uint(bb_str_take(*text, MOST_DIGITS), 10, &value, NULL);
    *text = bb_str_drop(*text, digits);
    *number = (int64_t)BB_MIN(value, (uint64_t)LARGEST_LINE_NUMBER);
    return digits;
}

bool bb_patch_take_range(bb_str *text, int64_t *first, int64_t *last)
{
    if (!take_number(text, first))
        return false;
    *last = *first;
    return !bb_str_skip(text, BB_STR(",")) || take_number(text, last);
}

char bb_patch_ed_letter(bb_str line)
{
    int64_t first, last;
    if (bb_is_digit(bb_str_at(line, 0)) && !bb_patch_take_range(&line, &first, &last))
        return '\0';
    line = bb_str_trim_end(line);
    bool is_command = line.len == 1 ? bb_str_has(BB_STR("acdi"), line.ptr[0]) : bb_str_is(line, "s/.//");
    return is_command ? line.ptr[0] : '\0';
}

BB_NORETURN static void malformed(const bb_patch_input *input, bb_str line)
{
    bb_patch_fail(input->call, "malformed patch at line %zu: %.*s\n", input->at.lines_before, BB_FMT(line));
}

static void require_number(const bb_patch_input *input, bb_str line, bb_str *text, int64_t *number)
{
    bb_str digits = *text;
    if (!take_number(text, number))
        bb_patch_fail(input->call, "missing line number at line %zu: %.*s\n", input->at.lines_before, BB_FMT(line));
    if (*number == LARGEST_LINE_NUMBER)
        bb_patch_fail(input->call, "line number %.*s is too large at line %zu: %.*s\n",
                      BB_FMT(bb_str_drop_last(digits, text->len)), input->at.lines_before, BB_FMT(line));
}

/* Reads the next line only if it starts with `prefix`. */
static bool accept_line(bb_patch_input *input, bb_str prefix, bb_str *line)
{
    bb_patch_position before = input->at;
    if (bb_patch_read_line(input, line) && bb_str_starts(*line, prefix))
        return true;
    input->at = before;
    return false;
}

/* Passes the "\ No newline" remark, if that comes next. Line numbers in messages do not count it. */
static bool accept_remark(bb_patch_input *input)
{
    bb_str rest = input->at.rest;
    if (bb_str_at(input->indent ? unindent(input, rest) : rest, 0) != '\\')
        return false;
    bb_take_line(&input->at.rest, '\n');
    return true;
}

static void add_line(bb_patch_input *input, bb_hunk_side *side, char mark, bb_str text, bool lacks_newline)
{
    BB_VEC_PUSH(input->call->heap, &side->lines, (bb_hunk_line){text, mark, lacks_newline});
}

/* "@@ -START,COUNT +START,COUNT @@ HEADING" */
static void parse_unified_ranges(const bb_patch_input *input, bb_str line, bb_hunk *hunk, int64_t counts[2])
{
    bb_str rest = bb_str_drop(line, strlen("@@ -"));
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        counts[side] = 1;
        require_number(input, line, &rest, &hunk->sides[side].start);
        if (bb_str_skip(&rest, BB_STR(",")))
            require_number(input, line, &rest, &counts[side]);
        hunk->sides[side].start += !counts[side];
        bb_str_skip(&rest, BB_STR(" "));
        if (!bb_str_skip(&rest, side == BB_BEFORE ? BB_STR("+") : BB_STR("@")))
            malformed(input, line);
    }
    if (bb_str_starts(rest, BB_STR("@ ")))
        hunk->heading = bb_str_drop(rest, 1);
}

/* Each of the parsers leaves the last line that it read in `*line`. */
static bool parse_unified(bb_patch_input *input, bb_hunk *hunk, bb_str *line)
{
    if (!accept_line(input, BB_STR("@@ -"), line))
        return false;
    int64_t left[2];
    parse_unified_ranges(input, *line, hunk, left);
    while (left[BB_BEFORE] || left[BB_AFTER]) {
        if (!bb_patch_read_line(input, line)) {
            if (left[BB_AFTER] > MOST_LOST_LINES)
                bb_patch_fail(input->call, "unexpected end of file in patch");
            *line = BB_STR(" ");
        }
        bool lost_its_space = !line->len || line->ptr[0] == '\t';
        char mark = lost_its_space || line->ptr[0] == '=' ? ' ' : line->ptr[0];
        bool is_on[] = {mark == ' ' || mark == '-', mark == ' ' || mark == '+'};
        if ((!is_on[BB_BEFORE] && !is_on[BB_AFTER]) || left[BB_BEFORE] < is_on[BB_BEFORE] ||
            left[BB_AFTER] < is_on[BB_AFTER])
            malformed(input, *line);
        bool is_last = (is_on[BB_BEFORE] && left[BB_BEFORE] == 1) || (is_on[BB_AFTER] && left[BB_AFTER] == 1);
        bool lacks_newline = is_last && accept_remark(input);
        for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
            if (is_on[side])
                add_line(input, &hunk->sides[side], mark == ' ' ? ' ' : '-', bb_str_drop(*line, !lost_its_space),
                         lacks_newline);
            left[side] -= is_on[side];
        }
    }
    return true;
}

/* Reads the lines of one half of a context hunk, which are either all there or all left out. */
static void parse_context_half(bb_patch_input *input, bb_hunk_side *half, char own_mark, int64_t count, bb_str *line)
{
    while ((int64_t)half->lines.count < count) {
        bb_patch_position before = input->at;
        bool has_line = bb_patch_read_line(input, line);
        char mark = has_line && line->len ? line->ptr[0] : ' ';
        bool is_marked =
            (mark == ' ' || mark == '!' || mark == own_mark) && (line->len < 2 || bb_is_blank(line->ptr[1]));
        if (!half->lines.count && !(has_line && is_marked && (line->len || own_mark == '-' || count > 1))) {
            input->at = before;
            return;
        }
        if (!has_line && count - (int64_t)half->lines.count > MOST_LOST_LINES)
            bb_patch_fail(input->call, "unexpected end of file in patch");
        if (has_line && !is_marked)
            malformed(input, *line);
        add_line(input, half, mark == '+' ? '-' : mark, has_line ? bb_str_drop(*line, 2) : BB_STR(""),
                 (int64_t)half->lines.count + 1 == count && accept_remark(input));
    }
}

static size_t count_context(const bb_hunk_side *side)
{
    size_t count = 0;
    for (size_t i = 0; i < side->lines.count; i++)
        count += side->lines.items[i].mark == ' ';
    return count;
}

/* A half that is left out is the context of the other. */
static void complete_half(bb_patch_input *input, bb_hunk_side *half, const bb_hunk_side *other)
{
    for (size_t i = 0; i < other->lines.count; i++) {
        if (other->lines.items[i].mark == ' ')
            BB_VEC_PUSH(input->call->heap, &half->lines, other->lines.items[i]);
    }
}

static bool has_change_mark(const bb_hunk_side *side)
{
    for (size_t i = 0; i < side->lines.count; i++) {
        if (side->lines.items[i].mark == '!')
            return true;
    }
    return false;
}

static bool parse_context(bb_patch_input *input, bb_hunk *hunk, bb_str *line)
{
    if (!accept_line(input, BB_STR("********"), line))
        return false;
    size_t first_line = input->at.lines_before;
    hunk->heading = bb_str_drop(*line, bb_str_find(*line, ' '));
    int64_t counts[2];
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_hunk_side *half = &hunk->sides[side];
        if (!bb_patch_read_line(input, line))
            bb_patch_fail(input->call, "unexpected end of file in patch");
        bb_str range = *line;
        int64_t last;
        if (!bb_str_skip(&range, side == BB_BEFORE ? BB_STR("*** ") : BB_STR("--- ")) ||
            !bb_patch_take_range(&range, &half->start, &last) || last + 1 < half->start)
            malformed(input, *line);
        counts[side] = half->start ? last + 1 - half->start : 0;
        /* The new half may be left out only if it has nothing to add. */
        bool adds_nothing = side == BB_AFTER && counts[side] == (int64_t)count_context(&hunk->sides[BB_BEFORE]) &&
                            hunk->sides[BB_BEFORE].lines.count && !has_change_mark(&hunk->sides[BB_BEFORE]);
        bb_patch_position before = input->at;
        if (!adds_nothing || accept_line(input, BB_STR("  "), line)) {
            input->at = before;
            parse_context_half(input, half, "-+"[side], counts[side], line);
        }
    }
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_hunk_side *half = &hunk->sides[side];
        if (!half->lines.count && !has_change_mark(&hunk->sides[!side]))
            complete_half(input, half, &hunk->sides[!side]);
        bool is_empty = !half->lines.count && counts[side] <= 1 && !has_change_mark(&hunk->sides[!side]);
        half->start += is_empty;
        if ((!is_empty && (int64_t)half->lines.count != counts[side]) ||
            (side == BB_AFTER && count_context(half) != count_context(&hunk->sides[BB_BEFORE])))
            bb_patch_fail(input->call, "replacement text or line numbers mangled in hunk at line %zu", first_line + 1);
    }
    return true;
}

static void require_line(bb_patch_input *input, bb_str *line)
{
    if (!bb_patch_read_line(input, line))
        bb_patch_fail(input->call, "unexpected end of file in patch at line %zu", input->at.lines_before);
}

static bool parse_normal(bb_patch_input *input, bb_hunk *hunk, bb_str *line)
{
    bb_patch_position before = input->at;
    if (!bb_patch_read_line(input, line) || !bb_is_digit(bb_str_at(*line, 0))) {
        input->at = before;
        return false;
    }
    int64_t lasts[2];
    bb_str rest = *line;
    bool has_range = bb_patch_take_range(&rest, &hunk->sides[BB_BEFORE].start, &lasts[BB_BEFORE]);
    char letter = bb_str_at(rest, 0);
    rest = bb_str_drop(rest, 1);
    if (!has_range || !bb_str_has(BB_STR("acd"), letter) ||
        !bb_patch_take_range(&rest, &hunk->sides[BB_AFTER].start, &lasts[BB_AFTER]))
        malformed(input, *line);
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_hunk_side *half = &hunk->sides[side];
        half->start += letter == "ad"[side];
        if (side == BB_AFTER && letter == 'c') {
            require_line(input, line);
            if (bb_str_at(*line, 0) != '-')
                bb_patch_fail(input->call, "'---' expected at line %zu of patch", input->at.lines_before);
        }
        for (int64_t number = half->start; number <= lasts[side]; number++) {
            require_line(input, line);
            if (bb_str_at(*line, 0) != "<>"[side] || (line->len > 1 && !bb_is_blank(line->ptr[1])))
                bb_patch_fail(input->call, "'%c' followed by space or tab expected at line %zu of patch", "<>"[side],
                              input -> at.lines_before);
            add_line(input, half, '-', bb_str_drop(*line, 2), number == lasts[side] && accept_remark(input));
        }
    }
    return true;
}

/* The lines of context at one end of the hunk, which both sides have. */
static size_t context_at(const bb_hunk *hunk, bool at_end)
{
    for (size_t count = 0;; count++) {
        for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
            const bb_hunk_side *half = &hunk->sides[side];
            if (count == half->lines.count ||
                half->lines.items[at_end ? half->lines.count - 1 - count : count].mark != ' ')
                return count;
        }
    }
}

bool bb_patch_next_hunk(bb_patch_input *input, bb_patch_format format, bb_hunk *hunk)
{
    hunk->sides[BB_BEFORE].lines.count = hunk->sides[BB_AFTER].lines.count = 0;
    hunk->heading = BB_STR("");
    bb_str line;
    if (!(format == BB_PATCH_UNIFIED   ? parse_unified
          : format == BB_PATCH_CONTEXT ? parse_context
                                       : parse_normal)(input, hunk, &line))
        return false;
    size_t leading = context_at(hunk, false);
    if (leading == hunk->sides[BB_BEFORE].lines.count && leading == hunk->sides[BB_AFTER].lines.count)
        malformed(input, line);
    hunk->leading = (int64_t)leading;
    hunk->trailing = (int64_t)context_at(hunk, true);
    return true;
}
