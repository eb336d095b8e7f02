/* Runs PCRE2 on our heap and under our budget. A callout before each item of the pattern counts the work; when that
 * passes an allowance the match is abandoned, the run ticks, and the match starts again with a larger one.
 * One item can read the whole subject and fail unseen, as \X{2} does, so the callout also watches the deadline and
 * the host's interrupt. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/utf8.h"
#include "pattern/regex_libraries.h"
#include "task/task.h"

enum {
    FIRST_ALLOWANCE = 1 << 18,
    FIRST_WINDOW = 128,
    WORST_NS_PER_CALLOUT = 64,
    UNWATCHED_BYTES = 1 << 20,
    MESSAGE_SIZE = 160,
};

struct bb_pcre {
    bb_heap *heap;
    pcre2_general_context *memory;
    pcre2_code *code;
    pcre2_match_context *context;
    pcre2_match_data *match;
    bool is_utf8;
    uint64_t work;
    uint64_t allowance;
    size_t position;
    size_t unwatched;      /* the most that can have been read since the last look at the clock */
    int64_t watched_since; /* the first such look of this attempt; 0 before it */
};

static void *allocate(size_t size, void *heap)
{
    return bb_try_alloc(heap, size);
}

static void deallocate(void *block, void *heap)
{
    bb_free(heap, block);
}

static void *allocated(const bb_pcre *pcre, void *block)
{
    if (!block)
        bb_limit_exceeded(pcre->heap->run, BB_LIMIT_MEMORY_BYTES);
    return block;
}

/* An attempt that is abandoned is lost, so an interrupt that may be harmless is left waiting for a while. */
static bool must_give_way(bb_pcre *pcre)
{
    bb_run *run = pcre->heap->run;
    if (!run->scheduler)
        return false;
    if (!bb_run_has_time(run))
        return true;
    const bb_host *host = run->engine->host;
    int64_t now = host->monotonic_ns();
    if (!pcre->watched_since)
        pcre->watched_since = now;
    return now - pcre->watched_since > BB_RE_LONGEST_SILENCE_NS && host->interrupt_pending();
}

static int count_work(pcre2_callout_block *callout, void *argument)
{
    bb_pcre *pcre = argument;
    size_t now = callout->current_position;
    pcre->work += 1 + (BB_MAX(now, pcre->position) - BB_MIN(now, pcre->position)) / 8 + callout->capture_top / 16;
    pcre->position = now;
    if ((pcre->unwatched += callout->subject_length) > UNWATCHED_BYTES) {
        pcre->unwatched = 0;
        if (must_give_way(pcre))
            pcre->work = pcre->allowance + 1;
    }
    return pcre->work > pcre->allowance ? PCRE2_ERROR_CALLOUT : 0;
}

static uint32_t options_for(bb_re_source source)
{
    unsigned flags = source.flags;
    uint32_t options = PCRE2_AUTO_CALLOUT | PCRE2_NEVER_BACKSLASH_C;
    if (!(flags & BB_REGEX_BYTES))
        options |= PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | (source.dialect == BB_REGEX_PERL ? 0 : PCRE2_UCP);
    else
        options |= PCRE2_NEVER_UTF;
    options |= source.dialect == BB_REGEX_JQ ? PCRE2_DUPNAMES : 0;
    options |= flags & BB_REGEX_IGNORE_CASE ? PCRE2_CASELESS : 0;
    options |= flags & BB_REGEX_MULTILINE ? PCRE2_MULTILINE : 0;
    options |= flags & BB_REGEX_DOT_ALL ? PCRE2_DOTALL : 0;
    options |= flags & BB_REGEX_FREE_SPACING ? PCRE2_EXTENDED : 0;
    return options;
}

static pcre2_code *compile(bb_pcre *pcre, bb_re_source source, int *error)
{
    bb_buf pattern = bb_buf_new(pcre->heap);
    bool whole = source.flags & BB_REGEX_WHOLE, words = !whole && source.flags & BB_REGEX_WORDS;
    bb_buf_add_text(&pattern, words ? "(?<!\\w)(?:" : "");
    bb_buf_add(&pattern, source.pattern);
    bb_buf_add_text(&pattern, words ? ")(?!\\w)" : "");

    pcre2_compile_context *context = allocated(pcre, pcre2_compile_context_create(pcre->memory));
    pcre2_set_newline(context, PCRE2_NEWLINE_LF);
    pcre2_set_compile_extra_options(context, whole ? PCRE2_EXTRA_MATCH_LINE : 0);
    size_t offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern.ptr, pattern.len, options_for(source), error, &offset, context);
    pcre2_compile_context_free(context);
    bb_spend(pcre->heap->run, 64 * pattern.len);
    bb_buf_free(&pattern);
    return code;
}

/* Oniguruma's words for the common mistakes. */
static const char *jq_message(int error)
{
    switch (error) {
    case PCRE2_ERROR_END_BACKSLASH:
        return "end pattern at escape";
    case PCRE2_ERROR_MISSING_SQUARE_BRACKET:
        return "premature end of char-class";
    case PCRE2_ERROR_CLASS_RANGE_ORDER:
        return "empty range in char class";
    case PCRE2_ERROR_QUANTIFIER_INVALID:
        return "target of repeat operator is not specified";
    case PCRE2_ERROR_INVALID_AFTER_PARENS_QUERY:
        return "undefined group option";
    case PCRE2_ERROR_MISSING_CLOSING_PARENTHESIS:
        return "end pattern with unmatched parenthesis";
    case PCRE2_ERROR_BAD_SUBPATTERN_REFERENCE:
        return "invalid backref number/name";
    case PCRE2_ERROR_UNMATCHED_CLOSING_PARENTHESIS:
        return "unmatched close parenthesis";
    default:
        return NULL;
    }
}

static const char *describe(bb_heap *heap, bb_regex_dialect dialect, int error)
{
    if (error == PCRE2_ERROR_HEAP_FAILED)
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    if (dialect == BB_REGEX_JQ && jq_message(error))
        return jq_message(error);
    char *message = bb_alloc_zeroed(heap, MESSAGE_SIZE, 1);
    pcre2_get_error_message(error, (PCRE2_UCHAR *)message, MESSAGE_SIZE);
    return message;
}

bb_pcre *bb_pcre_new(bb_heap *heap, bb_re_source source, const char **error)
{
    bb_pcre *pcre = BB_NEW(heap, bb_pcre);
    pcre->heap = heap;
    pcre->is_utf8 = !(source.flags & BB_REGEX_BYTES);
    pcre->memory = allocated(pcre, pcre2_general_context_create(allocate, deallocate, heap));
    int code;
    pcre->code = compile(pcre, source, &code);
    if (!pcre->code) {
        bb_pcre_free(pcre);
        *error = describe(heap, source.dialect, code);
        return NULL;
    }
    pcre->match = allocated(pcre, pcre2_match_data_create_from_pattern(pcre->code, pcre->memory));
    pcre->context = allocated(pcre, pcre2_match_context_create(pcre->memory));
    pcre2_set_callout(pcre->context, count_work, pcre);
    pcre2_set_match_limit(pcre->context, UINT32_MAX);
    pcre2_set_depth_limit(pcre->context, UINT32_MAX);
    return pcre;
}

void bb_pcre_free(bb_pcre *pcre)
{
    pcre2_match_context_free(pcre->context);
    pcre2_match_data_free(pcre->match);
    pcre2_code_free(pcre->code);
    pcre2_general_context_free(pcre->memory);
    bb_free(pcre->heap, pcre);
}

static uint32_t fact(const bb_pcre *pcre, uint32_t which)
{
    uint32_t value = 0;
    pcre2_pattern_info(pcre->code, which, &value);
    return value;
}

size_t bb_pcre_group_count(const bb_pcre *pcre)
{
    return fact(pcre, PCRE2_INFO_CAPTURECOUNT);
}

bb_str bb_pcre_group_name(const bb_pcre *pcre, size_t group)
{
    /* Each entry is a number in two bytes, and then a name. */
    const unsigned char *entry = NULL;
    pcre2_pattern_info(pcre->code, PCRE2_INFO_NAMETABLE, (void *)&entry);
    size_t count = fact(pcre, PCRE2_INFO_NAMECOUNT), size = fact(pcre, PCRE2_INFO_NAMEENTRYSIZE);
    bb_spend(pcre->heap->run, count);
    for (; count; count--, entry += size) {
        if ((size_t)(entry[0] << 8 | entry[1]) == group)
            return bb_str_of((const char *)entry + 2);
    }
    return BB_STR("");
}

static int match_within(bb_pcre *pcre, bb_str subject, size_t from, uint32_t options, uint64_t allowance)
{
    pcre->work = 0;
    pcre->watched_since = 0;
    pcre->allowance = allowance;
    pcre->position = from;
    int result = pcre2_match(pcre->code, (PCRE2_SPTR)(subject.len ? subject.ptr : ""), subject.len, from, options,
                             pcre->match, pcre->context);
    bb_spend(pcre->heap->run, pcre->work + bb_byte_steps(subject.len - from));
    return result;
}

static int match(bb_pcre *pcre, bb_str subject, size_t from, uint32_t options)
{
    bb_run *run = pcre->heap->run;
    uint64_t ceiling = bb_re_call_allowance_ns(run) / WORST_NS_PER_CALLOUT;
    for (uint64_t allowance = FIRST_ALLOWANCE;; allowance *= 4) {
        bb_tick(run, 1);
        int result = match_within(pcre, subject, from, options, BB_MIN(allowance, ceiling));
        if (result != PCRE2_ERROR_CALLOUT || allowance >= ceiling)
            return result;
    }
}

/* PCRE2 checks the UTF-8 of all that follows `from`, which for each match of a long line would take quadratic time.
 * So it is first shown windows, and a match counts if it has not looked at the window's end. A window holds only valid
 * text, since a hard partial match would pass over a match that ends at a bad byte. */
static int match_nearby_first(bb_pcre *pcre, bb_str subject, size_t from)
{
    for (size_t size = FIRST_WINDOW; pcre->is_utf8 && size <= (subject.len - from) / 4; size *= 8) {
        size_t valid = bb_utf8_valid_length(bb_str_slice(subject, from, from + size));
        if (valid + BB_UTF8_MAX <= size)
            break;
        int result = match(pcre, bb_str_take(subject, from + valid), from, PCRE2_PARTIAL_HARD);
        if (result > 0 ? pcre2_get_ovector_pointer(pcre->match)[1] < from + valid
                       : result != PCRE2_ERROR_NOMATCH && result != PCRE2_ERROR_PARTIAL)
            return result;
    }
    return match(pcre, subject, from, 0);
}

bool bb_pcre_search(bb_pcre *pcre, const bb_re_query *query)
{
    bb_run *run = pcre->heap->run;
    int result = match_nearby_first(pcre, query->subject, query->from);
    if (result == PCRE2_ERROR_NOMATCH)
        return false;
    if (result == PCRE2_ERROR_NOMEMORY || result == PCRE2_ERROR_HEAPLIMIT)
        bb_limit_exceeded(run, BB_LIMIT_MEMORY_BYTES);
    /* A \K that a look-behind calls can put the start before the search's own, where callers would go in circles.
     * Newer versions of PCRE2 fail there themselves. */
    const size_t *offsets = pcre2_get_ovector_pointer(pcre->match);
    if (result <= 0 || offsets[0] < query->from)
        bb_limit_exceeded_as(run, BB_LIMIT_EXECUTION_TIME_MS, "Regular expression backtracking limit exceeded");
    for (size_t i = 0; i < query->span_count; i++) {
        bool set = i < (size_t)result && offsets[2 * i] != PCRE2_UNSET;
        query->spans[i] = set ? (bb_span){BB_MIN(offsets[2 * i], offsets[2 * i + 1]), offsets[2 * i + 1]}
                              : (bb_span){BB_NOT_FOUND, BB_NOT_FOUND};
    }
    return true;
}
