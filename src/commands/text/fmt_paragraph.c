/* The breaks are those of least total cost, found from the last word backwards. The weights, and the size at which a
 * paragraph is written in parts, are those that give GNU fmt's output. */
#include "commands/text/fmt_paragraph.h"

enum {
    MOST_WORDS = 998,
    MOST_BYTES = 5000,

    COST_OF_LINE = 4900,
    COST_OF_MISSED_GOAL = 100, /* for each column, squared */
    COST_OF_RAGGEDNESS = 50,   /* for each column between two lines, squared */
    COST_AFTER_ABBREVIATION = 360000,
    COST_OF_WIDOW = 40000,  /* a sentence's first word ends a line; less for a long one */
    COST_OF_ORPHAN = 22500, /* a sentence's last word starts a line; less for a long one */
    GAIN_AFTER_SENTENCE = 2500,
    GAIN_AT_PUNCTUATION = 1600,
    GAIN_OF_LATER_SPLIT = 9,

    LONGEST_LINE = 1 << 20, /* keeps the costs from overflowing */
};

bool bb_fmt_is_full(const bb_fmt_paragraph *paragraph, bb_str word)
{
    size_t count = paragraph->words.count;
    return count >= MOST_WORDS || (count && paragraph->text.len + word.len > MOST_BYTES);
}

static inline bool is_quote(char byte)
{
    return byte == '\'' || byte == '"';
}

bb_fmt_word *bb_fmt_add_word(bb_fmt_paragraph *paragraph, bb_str word)
{
    char first = word.ptr[0], last = bb_str_last(word);
    size_t end = word.len - 1;
    while (end && (word.ptr[end] == ')' || word.ptr[end] == ']' || is_quote(word.ptr[end])))
        end--;
    /* One more is kept for the end of the paragraph. */
    BB_VEC_RESERVE(paragraph->text.heap, &paragraph->words, paragraph->words.count + 2);
    bb_fmt_word *added = &paragraph->words.items[paragraph->words.count++];
    *added = (bb_fmt_word){
        .offset = paragraph->text.len,
        .length = (int64_t)word.len,
        .opens = first == '(' || first == '[' || first == '`' || is_quote(first),
        .punctuated = !bb_is_alnum(last) && bb_is_print(last),
        .has_period = word.ptr[end] == '.' || word.ptr[end] == '?' || word.ptr[end] == '!',
    };
    bb_buf_add(&paragraph->text, word);
    return added;
}

static inline int64_t squared(int64_t columns)
{
    return columns * columns;
}

static int64_t cost_of_break_before(const bb_fmt_word *words, size_t at)
{
    int64_t cost = COST_OF_LINE;
    if (at && words[at - 1].has_period)
        cost += words[at - 1].ends_sentence ? -GAIN_AFTER_SENTENCE : COST_AFTER_ABBREVIATION;
    else if (at && words[at - 1].punctuated)
        cost -= GAIN_AT_PUNCTUATION;
    else if (at > 1 && words[at - 2].ends_sentence)
        cost += COST_OF_WIDOW / (words[at - 1].length + 2);
    if (words[at].opens)
        cost -= GAIN_AT_PUNCTUATION;
    else if (words[at].ends_sentence)
        cost += COST_OF_ORPHAN / (words[at].length + 2);
    return cost;
}

static void choose_line(bb_fmt_paragraph *paragraph, size_t start)
{
    bb_fmt_word *words = paragraph->words.items;
    size_t count = paragraph->words.count, next = start + 1, best_next = next;
    int64_t length = (start ? paragraph->other_indent : paragraph->first_indent) + words[start].length;
    length = BB_MIN(length, LONGEST_LINE);
    int64_t best = INT64_MAX, best_length = length, goal = paragraph->goal, width = paragraph->width;
    int64_t before = start ? 0 : BB_MIN(paragraph->last_line_length, LONGEST_LINE);
    for (;; next++) {
        const bb_fmt_word *following = &words[next];
        int64_t cost = following->cost + following->raggedness * squared(length - following->line_length);
        if (next < count)
            cost += COST_OF_MISSED_GOAL * squared(goal - length);
        if (BB_UNLIKELY(before))
            cost += COST_OF_RAGGEDNESS * squared(length - before);
        best_next = cost < best ? next : best_next;
        best_length = cost < best ? length : best_length;
        best = BB_MIN(cost, best);
        if (next == count || (length += following[-1].space + following->length) >= width)
            break;
    }
    words[start].raggedness = best_next < count ? COST_OF_RAGGEDNESS : 0;
    words[start].cost = best + cost_of_break_before(words, start);
    words[start].next_line = best_next;
    words[start].line_length = best_length;
    bb_tick(paragraph->out->run, 1 + (next - start) / 8);
}

static void choose_lines(bb_fmt_paragraph *paragraph)
{
    paragraph->words.items[paragraph->words.count] = (bb_fmt_word){.offset = paragraph->text.len};
    for (size_t start = paragraph->words.count; start--;)
        choose_line(paragraph, start);
}

inline int64_t bb_fmt_write_space(const bb_fmt_paragraph *paragraph, int64_t from, int64_t to)
{
    int64_t last_stop = to - to % BB_FMT_TAB_WIDTH;
    if (paragraph->uses_tabs && from + 1 < last_stop) {
        bb_write_fill(paragraph->out, '\t', (uint64_t)(last_stop / BB_FMT_TAB_WIDTH - from / BB_FMT_TAB_WIDTH));
        from = last_stop;
    }
    if (from + 1 == to)
        bb_write_byte(paragraph->out, ' ');
    else if (from < to)
        bb_write_fill(paragraph->out, ' ', (uint64_t)(to - from));
    return BB_MAX(from, to);
}

static void write_lines(bb_fmt_paragraph *paragraph, size_t end)
{
    const bb_fmt_word *words = paragraph->words.items;
    for (size_t start = 0; start < end; start = words[start].next_line) {
        int64_t column = bb_fmt_write_space(paragraph, 0, paragraph->prefix_indent) + (int64_t)paragraph->prefix.len;
        int64_t target = start ? paragraph->other_indent : paragraph->first_indent;
        bb_write(paragraph->out, paragraph->prefix);
        for (size_t at = start; at < words[start].next_line; at++) {
            column = bb_fmt_write_space(paragraph, column, target) + words[at].length;
            bb_write_part(paragraph->out, (bb_str){paragraph->text.ptr + words[at].offset, (size_t)words[at].length},
                          bb_buf_str(&paragraph->text));
            target = column + words[at].space;
        }
        bb_write_byte(paragraph->out, '\n');
        paragraph->last_line_length = column;
    }
}

void bb_fmt_write_part(bb_fmt_paragraph *paragraph)
{
    choose_lines(paragraph);
    bb_fmt_word *words = paragraph->words.items;
    size_t count = paragraph->words.count, split = count;
    int64_t best = INT64_MAX;
    for (size_t at = words[0].next_line; at < count; at = words[at].next_line) {
        int64_t cost = words[at].cost - words[words[at].next_line].cost;
        split = cost < best ? at : split;
        best = BB_MIN(cost, best) + GAIN_OF_LATER_SPLIT;
    }
    write_lines(paragraph, split);

    size_t written = words[split].offset;
    paragraph->text.len -= written;
    memmove(paragraph->text.ptr, paragraph->text.ptr + written, paragraph->text.len);
    paragraph->words.count -= split;
    for (size_t at = 0; at < paragraph->words.count; at++) {
        words[at] = words[split + at];
        words[at].offset -= written;
    }
}

void bb_fmt_write_rest(bb_fmt_paragraph *paragraph)
{
    bb_fmt_word *last = &paragraph->words.items[paragraph->words.count - 1];
    last->has_period = last->ends_sentence = true;
    choose_lines(paragraph);
    write_lines(paragraph, paragraph->words.count);
    paragraph->words.count = paragraph->text.len = 0;
    paragraph->last_line_length = 0;
}
