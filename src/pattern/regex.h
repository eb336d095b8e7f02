/* Regular expressions, in the dialect of each tool. Matching ticks; one that gives up stops the run. */
#ifndef BB_REGEX_H
#define BB_REGEX_H

#include "base/buf.h"

typedef enum {
    BB_REGEX_FIXED,
    BB_REGEX_BASIC, /* POSIX with the GNU extensions; these three match leftmost-longest */
    BB_REGEX_EXTENDED,
    BB_REGEX_AWK,
    BB_REGEX_PERL,
    BB_REGEX_JQ,   /* Oniguruma's Perl syntax with names */
    BB_REGEX_RUST, /* ripgrep's: Perl without look-around or back-references */
} bb_regex_dialect;

enum {
    BB_REGEX_IGNORE_CASE = 1 << 0,
    BB_REGEX_BYTES = 1 << 1,        /* the C locale: a character is a byte */
    BB_REGEX_MULTILINE = 1 << 2,    /* ^ and $ also match at newlines; in POSIX . and [^a] then do not */
    BB_REGEX_DOT_ALL = 1 << 3,      /* Perl and jq: a dot matches a newline, as it does in POSIX */
    BB_REGEX_FREE_SPACING = 1 << 4, /* Perl and jq: the x flag */
    BB_REGEX_LONGEST = 1 << 5,      /* jq: the l flag */
    BB_REGEX_LINES = 1 << 6,    /* the subject is lines, without a last newline; each is searched as if it were alone */
    BB_REGEX_LIST = 1 << 7,     /* FIXED and POSIX: each line of the pattern is an alternative with its own groups */
    BB_REGEX_WORDS = 1 << 8,    /* no word character may come just before or after a match */
    BB_REGEX_WHOLE = 1 << 9,    /* a match is a whole subject, or a whole line */
    BB_REGEX_LENIENT = 1 << 10, /* POSIX, as in grep: a misplaced repetition or a stray brace is no error */
    BB_REGEX_CATCH_SLIPS =
        1 << 11,               /* POSIX, as in grep and sed: [:space:] is an error; unless lenient, so is a stray ) */
    BB_REGEX_STRICT = 1 << 12, /* POSIX without GNU's operators; a stray ) is text */
    BB_REGEX_NUL_LINES = 1 << 13, /* POSIX, with MULTILINE: ^ and $ match at NULs instead of newlines */
};

/* The error for \n in a Rust pattern that is to search lines. */
#define BB_REGEX_NEWLINE_ERROR "the literal '\"\\n\"' is not allowed in a regex"

typedef struct bb_regex bb_regex;

/* Byte offsets into the subject. Both are BB_NOT_FOUND for a group that took no part. */
typedef struct {
    size_t start;
    size_t end;
} bb_span;

/* Returns NULL for a bad pattern, and points `*error` at a message in the dialect's words, which lasts as long as
 * `heap`. The result goes with `heap`, or earlier with bb_regex_free. Compiled patterns are cached by the engine, so
 * compiling one again costs about a hash look-up. */
bb_regex *bb_regex_compile(bb_heap *heap, bb_str pattern, bb_regex_dialect dialect, unsigned flags, const char **error);
void bb_regex_free(bb_regex *regex);

/* What GNU grep says about a pattern that only BB_REGEX_LENIENT lets through, or NULL. */
const char *bb_regex_warning(const bb_regex *regex);

/* The number of capturing groups, and the name of group 1 or later (empty when it has none). */
size_t bb_regex_group_count(const bb_regex *regex);
bb_str bb_regex_group_name(const bb_regex *regex, size_t group);

bool bb_regex_test(bb_regex *regex, bb_str subject);

/* Finds the first match that starts at `from` or later; anchors and look-behind still see the whole subject.
 * Fills `span_count` spans: the match, then its groups. Asking for fewer is faster. */
bool bb_regex_search(bb_regex *regex, bb_str subject, size_t from, bb_span *spans, size_t span_count);

/* The same, but BB_REGEX_LINES takes the subject to be one line, and does not measure it for every match. */
bool bb_regex_search_line(bb_regex *regex, bb_str line, size_t from, bb_span *spans, size_t span_count);

/* Goes through the matches of a subject as s///g does: an empty one that touches the one before does not count. */
typedef struct {
    /* Set these and zero the rest. */
    bb_str subject;
    size_t span_count; /* of each match; at least 1 */
    bool once_a_line;  /* with BB_REGEX_LINES: only the first match of each line counts */
    size_t from;

    size_t past_last; /* one more than the end of the latest match */
    bb_span line;     /* has no newline and ends at one, so that a long line is measured only once */
} bb_regex_cursor;

static inline bool bb_regex_cursor_ended(const bb_regex_cursor *cursor)
{
    return cursor->from > cursor->subject.len;
}

/* Puts the spans of up to `most` further matches in `spans`, and returns how many: perhaps none, even before the end.
 * This is much faster than a search for each. */
size_t bb_regex_next_matches(bb_regex *regex, bb_regex_cursor *cursor, bb_span *spans, size_t most);

enum { BB_MARK_WORDS = 128 };

/* Some whole lines, with bit i % 64 of word i / 64 for byte i. */
typedef struct {
    size_t length;
    uint64_t ends[BB_MARK_WORDS];   /* the newlines */
    uint64_t marked[BB_MARK_WORDS]; /* those of the lines that match */
} bb_line_marks;

static inline size_t bb_mark_words(const bb_line_marks *marks)
{
    return (marks->length + 63) / 64;
}

/* Where the line starts whose newline is at `end`. */
static inline size_t bb_marked_line_start(const bb_line_marks *marks, size_t end)
{
    size_t word = end / 64;
    uint64_t earlier = marks->ends[word] & ((UINT64_C(1) << end % 64) - 1);
    while (!earlier && word)
        earlier = marks->ends[--word];
    return earlier ? 64 * (word + 1) - (size_t)__builtin_clzll(earlier) : 0;
}

/* With BB_REGEX_LINES: marks those that match among the first lines of `text`. Returns false when searching for each
 * is likely to be faster, to judge by the searches so far, which have covered `searched` bytes. */
bool bb_regex_mark_lines(bb_regex *regex, bb_str text, uint64_t searched, bb_line_marks *marks);

/* Drops the engine's compiled patterns. */
void bb_regex_cache_free(bb_engine *engine);

#endif
