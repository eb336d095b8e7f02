/* Compiles a pattern and searches with it in each way, which must agree. The input is a byte for the dialect, two for
 * the flags, a line for the pattern, and then the subject. */
#include "pattern/regex.h"

#include "support/host.h"

enum { HEADER = 3, DIALECTS = BB_REGEX_RUST + 1, SPANS = 4, SEARCHES_BEFORE_MARKS = 150 };

static void check_matches(bb_regex *regex, bb_str subject, size_t span_count)
{
    bb_span spans[2 * SPANS], first;
    bool is_expected = bb_regex_search(regex, subject, 0, &first, 1);
    size_t end = 0, total = 0;
    for (bb_regex_cursor cursor = {subject, span_count}; !bb_regex_cursor_ended(&cursor);) {
        size_t count = bb_regex_next_matches(regex, &cursor, spans, 2);
        for (const bb_span *match = spans; count--; match += span_count, total++) {
            assert(total || (match->start == first.start && match->end == first.end));
            assert(match->start <= match->end && end <= match->end && match->end <= subject.len);
            end = match->end;
        }
    }
    assert(is_expected == (total > 0));
}

static void check_marks(bb_regex *regex, bb_str subject)
{
    for (size_t i = 0; i < SEARCHES_BEFORE_MARKS; i++)
        bb_regex_test(regex, BB_STR(""));
    bb_line_marks marks;
    if (!bb_regex_mark_lines(regex, subject, 0, &marks))
        return;
    for (bb_str rest = bb_str_take(subject, marks.length - 1), line; bb_str_split(&rest, '\n', &line);) {
        size_t end = (size_t)(line.ptr - subject.ptr) + line.len;
        assert(bb_regex_test(regex, line) == (marks.marked[end / 64] >> end % 64 & 1));
    }
}

static void search(bb_run *run, void *argument)
{
    const bb_str *input = argument;
    const unsigned char *header = (const unsigned char *)input->ptr;
    unsigned flags = header[1] | (header[2] & 0x1fU) << 8;
    bb_str subject = bb_str_drop(*input, HEADER), pattern;
    bb_str_split(&subject, '\n', &pattern);
    const char *error;
    bb_regex *regex = bb_regex_compile(run->heap, pattern, header[0] % DIALECTS, flags, &error);
    if (!regex || !subject.ptr)
        return;
    check_matches(regex, subject, 1);
    check_matches(regex, subject, SPANS);
    if (flags & BB_REGEX_LINES)
        check_marks(regex, subject);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= HEADER)
        test_run(test_tight_limits(), search, &(bb_str){(const char *)data, size});
    return 0;
}
