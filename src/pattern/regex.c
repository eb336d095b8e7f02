/* Caches compiled patterns, and picks the matcher for each search.
 *
 * A search starts on the backtracking matcher. A pattern that proves costly there moves to RE2 for good, and comes back
 * only for the subjects that RE2 would get wrong or could not be trusted to finish in time. */
#include "base/blob.h"
#include "base/hash.h"
#include "pattern/regex_libraries.h"
#include "pattern/regex_sieve.h"

enum {
    CACHE_SLOTS = 128,
    LARGEST_CACHED = 16 << 10,
    LONGEST_PATTERN = 32 << 20,
    RE2_LINES_AT_ONCE = 1024, /* in bytes */

    /* The sieve's cost is counted in passes over a bit for each byte. */
    STEPS_BEFORE_SIEVE = 2000,
    PASSES_PER_STEP = 6 * 64, /* if the matcher took one for each byte */
    FEWEST_PASSES = 10,
    FIXED_PASSES = 8,
    MOST_PASSES = 1000,
    HEAVIEST_SIFTED = 500,
};

static const char too_big[] = "Regular expression too big";

/* A program lies in its hash's slot or the one beside it. */
struct bb_regex_cache {
    bb_blob *self;
    bb_blob *programs[CACHE_SLOTS];
};

struct bb_regex {
    const bb_re_program *program; /* NULL when PCRE2 has the pattern */
    bb_heap *heap;
    bb_re_account account;
    unsigned flags;
    bb_blob *blob; /* holds the program */
    bb_re2 *re2;
    bb_pcre *pcre;
    bb_re_sieve *sieve;
    size_t sieve_passes; /* that it may take; 0 once it has taken more */
    bb_finalizer finalizer;
};

void bb_regex_cache_free(bb_engine *engine)
{
    struct bb_regex_cache *cache = engine->regex_cache;
    if (!cache)
        return;
    for (size_t i = 0; i < CACHE_SLOTS; i++)
        bb_blob_release(cache->programs[i]);
    bb_blob_release(cache->self);
    engine->regex_cache = NULL;
}

static bb_re_source source_of(const bb_re_program *program)
{
    return (bb_re_source){bb_re_program_text(program, program->pattern), program->dialect, program->flags};
}

static size_t slot_of(const bb_engine *engine, bb_re_source source)
{
    return bb_hash(engine->hash_seed + ((uint64_t)source.flags << 3) + source.dialect, source.pattern) % CACHE_SLOTS;
}

static bb_blob *find_cached(const bb_engine *engine, bb_re_source source)
{
    if (!engine->regex_cache || source.pattern.len > LARGEST_CACHED)
        return NULL;
    for (size_t slot = slot_of(engine, source), i = 0; i < 2; i++) {
        bb_blob *blob = engine->regex_cache->programs[slot ^ i];
        if (!blob)
            continue;
        bb_re_source known = source_of((const bb_re_program *)blob->bytes);
        if (known.dialect == source.dialect && known.flags == source.flags && bb_str_eq(known.pattern, source.pattern))
            return blob;
    }
    return NULL;
}

static void add_to_cache(bb_engine *engine, bb_re_source source, bb_blob *program)
{
    if (!engine->regex_cache) {
        bb_blob *self = bb_blob_try_new_lasting(engine, sizeof *engine->regex_cache);
        if (!self)
            return;
        engine->regex_cache = (struct bb_regex_cache *)self->bytes;
        *engine->regex_cache = (struct bb_regex_cache){.self = self};
    }
    bb_blob **programs = engine->regex_cache->programs;
    size_t slot = slot_of(engine, source);
    if (programs[slot]) {
        bb_blob_release(programs[slot ^ 1]);
        programs[slot ^ 1] = programs[slot];
    }
    programs[slot] = bb_blob_retain(program);
}

static void release_program(bb_finalizer *finalizer)
{
    bb_regex *regex = BB_CONTAINER(finalizer, bb_regex, finalizer);
    if (regex->blob)
        bb_memory_refund(regex->heap->run, regex->blob->used);
    bb_blob_release(regex->blob);
}

/* Takes over a reference. Each holder is charged for the program. */
static void hold_program(bb_regex *regex, bb_blob *blob)
{
    if (!bb_memory_try_charge(regex->heap->run, blob->used)) {
        bb_blob_release(blob);
        bb_limit_exceeded(regex->heap->run, BB_LIMIT_MEMORY_BYTES);
    }
    regex->blob = blob;
    regex->program = (const bb_re_program *)blob->bytes;
}

static const char *adopt_tree(bb_regex *regex, const bb_re_tree *tree, bb_heap *scratch)
{
    bb_buf program = bb_buf_new(scratch);
    if (!bb_re_compile(tree, &program))
        return too_big;
    bb_blob *blob = bb_blob_try_new_lasting(scratch->engine, program.len);
    if (!blob)
        bb_limit_exceeded(scratch->run, BB_LIMIT_MEMORY_BYTES);
    memcpy(blob->bytes, program.ptr, blob->used = program.len);
    hold_program(regex, blob);
    if (program.len <= LARGEST_CACHED)
        add_to_cache(scratch->engine, tree->source, blob);
    return NULL;
}

/* Parses the pattern, and makes its program or, if it has that already, its RE2. Returns an error message or NULL. */
static const char *build(bb_regex *regex, bb_re_source source)
{
    bb_run *run = regex->heap->run;
    bb_heap scratch;
    bb_arena arena;
    bb_cleanup cleanup;
    bb_heap_init(&scratch, run);
    bb_arena_init(&arena, &scratch);
    bb_cleanup_push(run, &cleanup, bb_heap_cleanup, &scratch);

    bb_re_tree tree;
    bool parsed = bb_re_parse(&arena, source, &tree);
    const char *error = tree.error;
    if (parsed && regex->program)
        regex->re2 = bb_re2_new(regex->heap, &tree);
    else if (parsed)
        error = adopt_tree(regex, &tree, &scratch);
    else if (tree.needs_pcre)
        regex->pcre = bb_pcre_new(regex->heap, source, &error);
    bb_cleanup_finish(run, &cleanup);
    return error;
}

bb_regex *bb_regex_compile(bb_heap *heap, bb_str pattern, bb_regex_dialect dialect, unsigned flags, const char **error)
{
    bb_tick_bytes(heap->run, pattern.len);
    bb_regex *regex = bb_alloc(heap, sizeof *regex);
    *regex = (bb_regex){.heap = heap, .flags = flags};
    bb_finalizer_add(heap, &regex->finalizer, release_program);

    bb_re_source source = {pattern, dialect, flags};
    bb_blob *cached = find_cached(heap->engine, source);
    if (cached) {
        hold_program(regex, bb_blob_retain(cached));
        return regex;
    }
    const char *message = pattern.len > LONGEST_PATTERN ? too_big : build(regex, source);
    if (!message)
        return regex;
    *error = message;
    bb_regex_free(regex);
    return NULL;
}

void bb_regex_free(bb_regex *regex)
{
    if (!regex)
        return;
    if (regex->re2)
        bb_re2_free(regex->re2);
    if (regex->pcre)
        bb_pcre_free(regex->pcre);
    if (regex->sieve)
        bb_re_sieve_free(regex->sieve);
    bb_finalizer_remove(&regex->finalizer);
    release_program(&regex->finalizer);
    bb_free(regex->heap, regex);
}

const char *bb_regex_warning(const bb_regex *regex)
{
    return regex->program ? regex->program->warning : NULL;
}

size_t bb_regex_group_count(const bb_regex *regex)
{
    return regex->pcre ? bb_pcre_group_count(regex->pcre) : regex->program->group_count;
}

bb_str bb_regex_group_name(const bb_regex *regex, size_t group)
{
    if (regex->pcre)
        return bb_pcre_group_name(regex->pcre, group);
    assert(group && group <= regex->program->group_count);
    const bb_re_text *names = bb_re_part(regex->program, regex->program->names);
    return bb_re_program_text(regex->program, names[group - 1]);
}

static bool search_hard(bb_regex *regex, const bb_re_query *query)
{
    if (regex->pcre)
        return bb_pcre_search(regex->pcre, query);
    if (!regex->re2)
        build(regex, source_of(regex->program));
    bb_re_outcome outcome = bb_re2_search(regex->re2, query);
    if (outcome == BB_RE_GAVE_UP)
        return bb_re_search_patiently(regex->heap, regex->program, query);
    return outcome == BB_RE_MATCH;
}

/* Makes `*line` the one that holds `at`, unless it is. RE2 needs only its end. */
static void find_line(const bb_regex *regex, bb_str subject, size_t at, bb_span *line)
{
    if (line->start <= at && at < line->end)
        return;
    line->start = regex->pcre ? bb_str_find_last(bb_str_take(subject, at), '\n') + 1 : BB_MIN(at, subject.len);
    line->end = BB_MIN(bb_size_add(at, bb_str_find(bb_str_drop(subject, at), '\n')), subject.len);
    bb_tick_bytes(regex->heap->run, line->end - line->start);
}

/* Searches only the lines between `start` and `end`. */
static bool search_lines(bb_regex *regex, const bb_re_query *query, size_t start, size_t end)
{
    bb_re_query part = {bb_str_slice(query->subject, start, end), query->from - start, query->spans, query->span_count};
    if (!search_hard(regex, &part))
        return false;
    for (bb_span *span = query->spans; start && span < query->spans + query->span_count; span++) {
        if (span->start != BB_NOT_FOUND)
            *span = (bb_span){span->start + start, span->end + start};
    }
    return true;
}

static BB_NOINLINE bool search_with_library(bb_regex *regex, bb_re_query query, bb_span *line)
{
    bb_run *run = regex->heap->run;
    while (query.from <= query.subject.len) {
        if (regex->program && regex->program->filter.kind &&
            !bb_re_narrow(run, regex->program, query.subject, &query.from, &(size_t){0}))
            return false;
        if (!(regex->flags & BB_REGEX_LINES))
            return search_hard(regex, &query);
        find_line(regex, query.subject, regex->pcre ? query.from : query.from + RE2_LINES_AT_ONCE, line);
        if (search_lines(regex, &query, regex->pcre ? line->start : 0, line->end))
            return true;
        query.from = line->end + 1;
    }
    return false;
}

static BB_ALWAYS_INLINE bool search(bb_regex *regex, bb_re_query query, bb_span line)
{
    if (query.from > query.subject.len)
        return false;
    bb_re_outcome outcome =
        regex->program ? bb_re_search_briefly(regex->heap, regex->program, &query, &regex->account) : BB_RE_GAVE_UP;
    return outcome == BB_RE_GAVE_UP ? search_with_library(regex, query, &line) : outcome == BB_RE_MATCH;
}

bool bb_regex_search(bb_regex *regex, bb_str subject, size_t from, bb_span *spans, size_t span_count)
{
    return search(regex, (bb_re_query){subject, from, spans, span_count}, (bb_span){0});
}

bool bb_regex_search_line(bb_regex *regex, bb_str line, size_t from, bb_span *spans, size_t span_count)
{
    return search(regex, (bb_re_query){line, from, spans, span_count}, (bb_span){0, line.len});
}

size_t bb_regex_next_matches(bb_regex *regex, bb_regex_cursor *cursor, bb_span *spans, size_t most)
{
    const bb_re_program *program = regex->program;
    size_t count = 0, from = cursor->from;
    if (program && program->shape && !cursor->once_a_line && cursor->span_count == 1 && most > 1) {
        count = bb_re_collect_by_shape(regex->heap->run, program, cursor, spans, most);
        if (cursor->from != from)
            return count;
    }
    if (program)
        count = bb_re_collect_briefly(regex->heap, program, cursor, spans, most, &regex->account);
    if (count || bb_regex_cursor_ended(cursor))
        return count;
    if (search_with_library(regex, (bb_re_query){cursor->subject, cursor->from, spans, cursor->span_count},
                            &cursor->line))
        return bb_re_pass_match(cursor, *spans, regex->flags);
    cursor->from = SIZE_MAX;
    return 0;
}

/* The sieve gets as much time as the searches have been taking. */
static void consider_sieve(bb_regex *regex, uint64_t searched)
{
    if (!regex->program || regex->program->weight > HEAVIEST_SIFTED || regex->account.steps < STEPS_BEFORE_SIEVE)
        return;
    uint64_t passes = regex->re2 ? MOST_PASSES : regex->account.steps * PASSES_PER_STEP / (searched + 1);
    if (passes < FIXED_PASSES + FEWEST_PASSES)
        return;
    regex->sieve_passes = BB_MIN(passes - FIXED_PASSES, (uint64_t)MOST_PASSES);
    regex->sieve = bb_re_sieve_new(regex->heap, source_of(regex->program));
}

bool bb_regex_mark_lines(bb_regex *regex, bb_str text, uint64_t searched, bb_line_marks *marks)
{
    if (!regex->sieve)
        consider_sieve(regex, searched);
    if (!regex->sieve_passes)
        return false;
    text = bb_str_take(text, (size_t)BB_MARK_WORDS * 64);
    marks->length = bb_str_find_last(text, '\n') + 1;
    if (!marks->length)
        return false;
    uint64_t doubtful[BB_MARK_WORDS];
    if (!bb_re_sieve_run(regex->sieve, text, regex->sieve_passes, marks, doubtful)) {
        regex->sieve_passes = 0;
        return false;
    }
    for (size_t word = 0; word < bb_mark_words(marks); word++) {
        for (uint64_t left = marks->marked[word] & doubtful[word]; left; left &= left - 1) {
            size_t end = 64 * word + (size_t)__builtin_ctzll(left);
            if (!bb_regex_test(regex, bb_str_slice(text, bb_marked_line_start(marks, end), end)))
                marks->marked[word] ^= left & -left;
        }
    }
    return true;
}

bool bb_regex_test(bb_regex *regex, bb_str subject)
{
    return bb_regex_search(regex, subject, 0, NULL, 0);
}
