/* The backtracking matcher. Most patterns leave it few choices or none, and then it finds a match and its groups in
 * less time than it takes to call RE2. It counts its steps, so that it can tick, and make way for RE2 when it does not.
 */
#include "base/ascii.h"
#include "base/hash.h"
#include "base/load.h"
#include "pattern/regex_program.h"

enum {
    STEPS_PER_TICK = 8,
    STEPS_PER_CHECK = 4096,
    STEPS_PER_ATTEMPT = 6,
    STEPS_PER_SEARCH = 14,
    /* What RE2 takes, in our steps. */
    RE2_CALL = 40,
    RE2_BYTE = 2,
    RE2_BYTE_WITH_GROUPS = 12,
    RE2_COMPILATION = 50000,
    HEAVY_PATTERN = 1000, /* from this weight on, RE2 spends most of its time making states */
    HEAVY_SLOWDOWN = 4,

    LOCAL_CHOICES = 32,
    LOCAL_SLOTS = 32,
    MOST_BRIEF_CHOICES = 1 << 14,
    MOST_REMEMBERED_STEPS = 1 << 12,
    MOST_REMEMBERED_BYTES = 32 << 20,
};

/* What to do on failure. With a step: go on there, at `at` and then at each viable place down to `floor`; for a run,
 * the step is the run itself. Without one: put `at` back in slot `floor`. */
typedef struct {
    const bb_re_step *step;
    bool is_run;
    size_t at;
    size_t floor;
} choice;

typedef struct {
    const bb_re_program *program;
    bb_heap *heap;
    bb_str text;
    const bb_re_query *query;
    bool utf8;
    bool gave_up;

    size_t *slots;      /* the marks, then the start and end of each group that is tracked */
    size_t *groups;     /* within `slots` */
    size_t group_slots; /* how many are tracked */
    choice *choices;
    size_t choice_count;
    size_t choice_capacity;

    ptrdiff_t steps_left; /* until the next check */
    size_t reached;       /* how far it has looked, */
    size_t credited;      /* and how much of that has paid off debt */
    bb_re_account account;
    bool patient;
    bool remembers;
    bb_buf visited; /* a bit for each remembered step at each position from the query's start */

    size_t local_slots[LOCAL_SLOTS];
    choice local_choices[LOCAL_CHOICES];
} matcher;

static inline const bb_re_step *step_at(const matcher *m, uint32_t offset)
{
    return bb_re_part(m->program, offset);
}

/* Ticks for the steps since the last check, and weighs them against what RE2 would have taken. */
static inline void settle(matcher *m, size_t credit)
{
    size_t steps = (size_t)(STEPS_PER_CHECK - m->steps_left);
    m->steps_left = STEPS_PER_CHECK;
    bb_tick(m->heap->run, 1 + steps / STEPS_PER_TICK);
    if (m->reached > m->credited) {
        credit += (m->reached - m->credited) * (m->query->span_count > 1 ? RE2_BYTE_WITH_GROUPS : RE2_BYTE);
        m->credited = m->reached;
    }
    credit *= m->program->weight < HEAVY_PATTERN ? 1 : HEAVY_SLOWDOWN;
    size_t debt = m->account.debt + steps;
    m->account = (bb_re_account){debt - BB_MIN(debt, credit), m->account.steps + steps};
}

static BB_NOINLINE bool may_go_on(matcher *m, size_t at)
{
    m->reached = at;
    settle(m, 0);
    m->gave_up = !m->patient && (m->account.debt > RE2_COMPILATION || m->choice_count > MOST_BRIEF_CHOICES);
    return !m->gave_up;
}

static BB_NOINLINE void grow_choices(matcher *m)
{
    choice *grown = bb_alloc_array(m->heap, m->choice_capacity, 2 * sizeof *grown);
    memcpy(grown, m->choices, m->choice_count * sizeof *grown);
    if (m->choices != m->local_choices)
        bb_free(m->heap, m->choices);
    m->choices = grown;
    m->choice_capacity *= 2;
}

static inline void push(matcher *m, choice next)
{
    if (BB_UNLIKELY(m->choice_count == m->choice_capacity))
        grow_choices(m);
    m->choices[m->choice_count++] = next;
}

static inline void save(matcher *m, size_t slot, size_t at)
{
    if (m->choice_count)
        push(m, (choice){.at = m->slots[slot], .floor = slot});
    m->slots[slot] = at;
}

/* Whether the step has been tried here already. Nothing new can come of trying it again. */
static BB_NOINLINE bool was_visited(matcher *m, const bb_re_step *step, size_t at)
{
    if (!step->value)
        return false;
    size_t bit = (at - m->query->from) * m->program->remembered_count + step->value - 1, byte = bit / 8;
    if (byte >= MOST_REMEMBERED_BYTES)
        return false;
    if (byte >= m->visited.len) {
        m->steps_left -= (ptrdiff_t)bb_byte_steps(byte - m->visited.len);
        bb_buf_fill(&m->visited, 0, byte - m->visited.len + 256);
    }
    bool seen = m->visited.ptr[byte] >> bit % 8 & 1;
    m->visited.ptr[byte] |= (char)(1U << bit % 8);
    return seen;
}

static BB_NOINLINE size_t wide_member_length(const bb_charset *set, bb_str text)
{
    bb_char next = bb_utf8_decode_multibyte(text);
    return next.length > 1 && bb_charset_has_wide(set, next.code) ? next.length : 0;
}

/* The length of the member of `set` at `at`, or 0. */
static inline size_t member_length(const bb_charset *set, bb_str text, size_t at)
{
    if (at == text.len)
        return 0;
    if (bb_byte_set_has(&set->bytes, text.ptr[at]))
        return 1;
    return text.ptr[at] & 0x80 && set->wide ? wide_member_length(set, bb_str_drop(text, at)) : 0;
}

/* Takes up to `*count` members of the set one by one, until the text has been ASCII for a while. */
static BB_NOINLINE size_t take_mixed_run(matcher *m, const bb_charset *set, size_t at, size_t *count)
{
    bb_str text = m->text;
    bool takes_all_wide = set->negated && !set->range_count && !bb_charset_has_properties(set);
    size_t left = *count;
    for (size_t last_wide = at; left && at < text.len && at - last_wide < BB_RANGE_LANES; left--) {
        size_t length = bb_byte_set_has(&set->bytes, text.ptr[at]);
        if (text.ptr[at] & 0x80) {
            last_wide = at;
            bb_char next = bb_utf8_decode_multibyte(bb_str_drop(text, at));
            length = next.length > 1 && (takes_all_wide || bb_charset_has_wide(set, next.code)) ? next.length : 0;
        }
        if (!length)
            break;
        at += length;
    }
    m->steps_left -= (ptrdiff_t)(*count - left) / 2;
    *count = left;
    return at;
}

/* Takes up to `*count` characters, and subtracts them. Returns where they end. */
static BB_ALWAYS_INLINE size_t take_run(matcher *m, const bb_re_run *run, size_t at, size_t *count)
{
    bb_str text = m->text;
    const bb_charset *set = (const bb_charset *)(run + 1);
    for (;;) {
        size_t start = at, limit = at + BB_MIN(*count, text.len - at);
        at = bb_scan_ranges(text, at, limit, &run->stops);
        *count -= at - start;
        m->steps_left -= (ptrdiff_t)((at - start) / 8);
        if (BB_LIKELY(!set->wide || at == limit || !(text.ptr[at] & 0x80)))
            return at;
        size_t left = *count, end = take_mixed_run(m, set, at, &left);
        if (end == at)
            return at;
        *count = left;
        at = end;
    }
}

/* The last place in [floor, at) where what follows the run could start, or BB_NOT_FOUND. */
static inline size_t give_back(matcher *m, const bb_re_run *run, size_t at, size_t floor)
{
    size_t place = at;
    while (place-- > floor) {
        char byte = m->text.ptr[place];
        if (bb_byte_set_has(&run->viable, byte) && !(m->utf8 && bb_utf8_is_continuation(byte)))
            break;
    }
    m->steps_left -= (ptrdiff_t)((at - place) / 2);
    return place + 1 > floor ? place : BB_NOT_FOUND;
}

static BB_ALWAYS_INLINE size_t match_run(matcher *m, const bb_re_step *step, size_t at)
{
    const bb_re_run *run = (const bb_re_run *)(step + 1);
    size_t most = run->max == BB_REGEX_UNBOUNDED ? SIZE_MAX : run->max, left = most;
    size_t end = take_run(m, run, at, &left);
    if (most - left < run->min)
        return BB_NOT_FOUND;
    if (run->gives_back && most - left > run->min) {
        size_t floor = at + (most - left == end - at ? run->min : bb_utf8_offset(bb_str_drop(m->text, at), run->min));
        push(m, (choice){step, true, end, floor});
    }
    return end;
}

static inline bool at_anchor(bb_str text, size_t at, bb_re_anchor anchor)
{
    switch (anchor) {
    case BB_RE_TEXT_START:
        return !at;
    case BB_RE_TEXT_END:
        return at == text.len;
    case BB_RE_LINE_START:
        return !at || text.ptr[at - 1] == '\n';
    case BB_RE_LINE_END:
        return at == text.len || text.ptr[at] == '\n';
    case BB_RE_INNER_LINE_START:
        return !at || (text.ptr[at - 1] == '\n' && at < text.len);
    default:
        return at == text.len || (at + 1 == text.len && text.ptr[at] == '\n');
    }
}

static BB_NOINLINE unsigned wide_word_edge_at(const matcher *m, size_t at, unsigned allowed)
{
    /* For \b and its kin, though not for whole words, the C library reads an invalid byte as Latin-1. */
    bool whole_words = allowed & BB_RE_OUTSIDE_WORD && allowed != BB_RE_NO_BOUNDARY;
    uint32_t kept = whole_words || bb_re_is_perl(m->program->dialect) ? UINT32_MAX : ~BB_UTF8_INVALID;
    bool before = at && bb_char_is_word(bb_utf8_decode_last(bb_str_take(m->text, at)).code & kept);
    bool after = at < m->text.len && bb_char_is_word(bb_utf8_decode(bb_str_drop(m->text, at)).code & kept);
    return 1U << (2 * before + after);
}

static inline bool at_word_edge(const matcher *m, size_t at, unsigned allowed)
{
    char before = bb_str_at(m->text, at - 1), after = bb_str_at(m->text, at);
    if (BB_UNLIKELY((before | after) & 0x80) && m->utf8 && m->program->dialect != BB_REGEX_PERL)
        return wide_word_edge_at(m, at, allowed) & allowed;
    return allowed >> (2 * bb_is_word(before) + bb_is_word(after)) & 1;
}

static inline size_t match_literal(matcher *m, bb_str literal, size_t at)
{
    m->steps_left -= (ptrdiff_t)(literal.len / 16);
    return bb_str_starts(bb_str_drop(m->text, at), literal) ? at + literal.len : BB_NOT_FOUND;
}

/* A short literal of the program is compared all at once. */
static inline size_t match_literal_step(matcher *m, const bb_re_step *step, size_t at)
{
    static const char masks[2 * sizeof(uint64_t)] = {-1, -1, -1, -1, -1, -1, -1, -1};
    bb_str literal = {(const char *)(step + 1), step->value};
    if (literal.len > sizeof(uint64_t) || m->text.len - at < sizeof(uint64_t))
        return match_literal(m, literal, at);
    uint64_t differences = bb_load64(m->text.ptr + at) ^ bb_load64(literal.ptr);
    return differences & bb_load64(masks + sizeof(uint64_t) - literal.len) ? BB_NOT_FOUND : at + literal.len;
}

static size_t match_back_reference(matcher *m, const bb_re_step *step, size_t at)
{
    const size_t *group = m->groups + 2 * (size_t)step->value;
    if (group[1] == BB_NOT_FOUND)
        return BB_NOT_FOUND;
    bb_str wanted = bb_str_slice(m->text, group[0], group[1]);
    if (!step->other)
        return match_literal(m, wanted, at);
    for (; wanted.len; m->steps_left--) {
        if (at == m->text.len)
            return BB_NOT_FOUND;
        bb_char expected = bb_char_decode(wanted, m->utf8), found = bb_char_decode(bb_str_drop(m->text, at), m->utf8);
        if (bb_char_upper(expected.code) != bb_char_upper(found.code))
            return BB_NOT_FOUND;
        wanted = bb_str_drop(wanted, expected.length);
        at += found.length;
    }
    return at;
}

static size_t execute(matcher *m, const bb_re_step *step, size_t at, bool is_outermost);

/* Forgets the choices that a look left, but not how to undo its groups. */
static void drop_choices(matcher *m, size_t floor)
{
    size_t kept = floor;
    m->steps_left -= (ptrdiff_t)(m->choice_count - floor);
    for (size_t i = floor; i < m->choice_count; i++) {
        if (!m->choices[i].step)
            m->choices[kept++] = m->choices[i];
    }
    m->choice_count = kept;
}

static BB_NOINLINE size_t match_look(matcher *m, const bb_re_step *step, size_t at)
{
    bb_stack_check(m->heap->run);
    size_t start = at, back = *(const uint32_t *)(step + 1);
    for (; back && start; back--, m->steps_left--)
        start -= m->utf8 ? bb_utf8_decode_last(bb_str_take(m->text, start)).length : 1;
    /* With something to go back to, `save` keeps what a negative look must undo. */
    if (!m->choice_count)
        push(m, (choice){.at = m->slots[0], .floor = 0});
    size_t floor = m->choice_count;
    size_t end = back ? BB_NOT_FOUND : execute(m, step_at(m, step->other), start, false);
    drop_choices(m, floor);
    bool negated = step->value == BB_RE_NOT_AHEAD || step->value == BB_RE_NOT_BEHIND;
    if (m->gave_up || (end != BB_NOT_FOUND) == negated)
        return BB_NOT_FOUND;
    return step->value == BB_RE_ATOMIC ? end : at;
}

static inline void report(const matcher *m, size_t end)
{
    const bb_re_query *query = m->query;
    query->spans[0] = (bb_span){m->groups[0], end};
    for (size_t i = 1; i < query->span_count; i++) {
        bool known = 2 * i < m->group_slots;
        query->spans[i] =
            known ? (bb_span){m->groups[2 * i], m->groups[2 * i + 1]} : (bb_span){BB_NOT_FOUND, BB_NOT_FOUND};
    }
}

/* Resumes the latest choice above `floor`. Returns its step, or NULL when there is none. */
static BB_ALWAYS_INLINE const bb_re_step *backtrack(matcher *m, size_t floor, size_t *at)
{
    for (; m->choice_count > floor && !m->gave_up; m->choice_count--) {
        choice *last = &m->choices[m->choice_count - 1];
        if (!last->step) {
            m->slots[last->floor] = last->at;
        } else if (!last->is_run) {
            m->choice_count--;
            *at = last->at;
            return last->step;
        } else if ((last->at = give_back(m, (const bb_re_run *)(last->step + 1), last->at, last->floor)) !=
                   BB_NOT_FOUND) {
            *at = last->at;
            return step_at(m, last->step->next);
        }
    }
    return NULL;
}

/* Takes a fork. Returns the step to go on at, or 0. */
static BB_ALWAYS_INLINE uint32_t choose(matcher *m, const bb_re_step *step, size_t at)
{
    const bb_re_fork *fork = (const bb_re_fork *)(step + 1);
    bool at_end = at == m->text.len;
    bool other_viable = at_end || bb_byte_set_has(&fork->other_viable, m->text.ptr[at]);
    if (!at_end && !bb_byte_set_has(&fork->next_viable, m->text.ptr[at]))
        return other_viable ? step->other : 0;
    if (other_viable)
        push(m, (choice){step_at(m, step->other), false, at, 0});
    return step->next;
}

/* Returns where the match that starts at `at` ends, or BB_NOT_FOUND. The outermost call also reports it. */
static size_t execute(matcher *m, const bb_re_step *step, size_t at, bool is_outermost)
{
    const bb_str text = m->text;
    size_t floor = m->choice_count, best = BB_NOT_FOUND;
    while (BB_LIKELY(--m->steps_left >= 0) || may_go_on(m, at)) {
        /* A step fails by leaving no position, or no next step. */
        uint32_t next = step->next;
        switch (step->op) {
        case BB_RE_OP_LITERAL:
            at = match_literal_step(m, step, at);
            break;
        case BB_RE_OP_SET: {
            size_t length = member_length((const bb_charset *)(step + 1), text, at);
            at = length ? at + length : BB_NOT_FOUND;
            break;
        }
        case BB_RE_OP_RUN:
            at = m->remembers && was_visited(m, step, at) ? BB_NOT_FOUND : match_run(m, step, at);
            break;
        case BB_RE_OP_FORK:
            next = m->remembers && was_visited(m, step, at) ? 0 : choose(m, step, at);
            break;
        case BB_RE_OP_SWITCH:
            next = at < text.len ? ((const uint32_t *)(step + 1))[(unsigned char)text.ptr[at]] : next;
            break;
        case BB_RE_OP_SAVE:
            if (step->value < m->group_slots)
                save(m, m->program->mark_count + step->value, at);
            break;
        case BB_RE_OP_MARK:
            save(m, step->value, at);
            break;
        case BB_RE_OP_PROGRESS:
            next = m->slots[step->value] == at ? step->other : next;
            break;
        case BB_RE_OP_ANCHOR:
            next = at_anchor(text, at, step->value) ? next : 0;
            break;
        case BB_RE_OP_WORD_EDGE:
            next = at_word_edge(m, at, step->value) ? next : 0;
            break;
        case BB_RE_OP_BACK_REFERENCE:
            at = match_back_reference(m, step, at);
            break;
        case BB_RE_OP_LOOK:
            at = match_look(m, step, at);
            break;
        case BB_RE_OP_MATCH:
            if (!is_outermost || !m->query->span_count)
                return at;
            if (best == BB_NOT_FOUND || at > best)
                report(m, best = at);
            if (!m->program->longest || at == text.len || (text.ptr[at] == '\n' && m->program->flags & BB_REGEX_LINES))
                return best;
            break;
        }
        if (next && at != BB_NOT_FOUND)
            step = step_at(m, next);
        else if (!(step = backtrack(m, floor, &at)))
            return best;
    }
    return BB_NOT_FOUND;
}

static BB_NOINLINE bool is_inside_char(bb_str text, size_t at)
{
    size_t start = at;
    while (start && at - start < 3 && bb_utf8_is_continuation(text.ptr[start]))
        start--;
    return start + bb_utf8_decode(bb_str_drop(text, start)).length > at && start < at;
}

/* The first place from `at` on where a match could start, by its first byte. It may be one past `last`. */
static inline size_t next_start(matcher *m, size_t at, size_t last)
{
    const bb_re_program *program = m->program;
    bb_str text = m->text;
    for (size_t before = at; at <= last; before = at) {
        if (program->at_line_start && at && text.ptr[at - 1] != '\n')
            at = (size_t)(bb_scan_near(text.ptr + at, text.ptr + text.len, '\n') - text.ptr) + 1;
        else if (at == text.len)
            break;
        else if (!bb_byte_set_has(&program->viable.set, text.ptr[at]))
            at = program->at_line_start || at == last ? at + 1 : bb_scan_ranges(text, at + 1, last, &program->viable);
        else if (BB_UNLIKELY(bb_utf8_is_continuation(text.ptr[at])) && m->utf8 && is_inside_char(text, at))
            at++;
        else
            break;
        m->steps_left -= (ptrdiff_t)bb_byte_steps(at - before);
    }
    return at;
}

static inline bool attempt(matcher *m, size_t start)
{
    m->groups[0] = start;
    for (size_t i = 2; i < m->group_slots; i++)
        m->groups[i] = BB_NOT_FOUND;
    m->steps_left -= (ptrdiff_t)(STEPS_PER_ATTEMPT + m->group_slots / 8);
    size_t end = execute(m, step_at(m, m->program->entry), start, true);
    m->reached = end == BB_NOT_FOUND ? start : end;
    return end != BB_NOT_FOUND;
}

static bool find(matcher *m)
{
    const bb_re_program *program = m->program;
    m->choice_count = 0;
    if (program->at_text_start)
        return !m->query->from && attempt(m, 0);
    const bb_re_step *entry = step_at(m, program->entry);
    for (size_t at = m->query->from, last = m->text.len; at <= m->text.len;) {
        if (program->filter.kind && !bb_re_narrow(m->heap->run, program, m->text, &at, &last))
            return false;
        for (; (at = next_start(m, at, last)) <= last; at++) {
            if (entry->op == BB_RE_OP_WORD_EDGE && --m->steps_left > 0 && !at_word_edge(m, at, entry->value))
                continue;
            if (attempt(m, at))
                return true;
            if (m->gave_up)
                return false;
            if (program->leading_run)
                at = take_run(m, (const bb_re_run *)(step_at(m, program->leading_run) + 1), at, &(size_t){SIZE_MAX});
        }
    }
    return false;
}

static inline bool find_literal(bb_run *run, const bb_re_program *program, const bb_re_query *query)
{
    size_t at = bb_re_find_literal(run, program, query->subject, query->from);
    if (at == BB_NOT_FOUND)
        return false;
    const bb_re_step *step = bb_re_part(program, program->entry);
    for (size_t i = 0; i < query->span_count; i++)
        query->spans[i] = i ? (bb_span){BB_NOT_FOUND, BB_NOT_FOUND} : (bb_span){at, at + step->value};
    return true;
}

/* For a program with a shape. Gives up at a character that may be of several bytes. */
static inline bb_re_outcome find_by_shape(bb_run *run, const bb_re_program *program, const bb_re_query *query)
{
    bb_str text = {query->subject.ptr, BB_LOAD_ALONE(query->subject.len)};
    size_t start = bb_scan_ranges(text, query->from, text.len, &program->viable), end = start + 1;
    if (start == text.len) {
        bb_tick_bytes(run, start - query->from);
        return BB_RE_NO_MATCH;
    }
    if (program->leading_run && query->span_count) {
        const bb_re_step *step = bb_re_part(program, program->leading_run);
        end = bb_scan_ranges(text, end, text.len, &((const bb_re_run *)(step + 1))->stops);
    }
    bb_tick_bytes(run, end - query->from);
    if (program->needs_ascii && (text.ptr[start] | bb_str_at(text, end)) & 0x80)
        return BB_RE_GAVE_UP;
    if (query->span_count)
        query->spans[0] = (bb_span){start, end};
    return BB_RE_MATCH;
}

/* With no account to keep, the search is patient. Fields are filled one at a time, which spares clearing the arrays. */
static BB_ALWAYS_INLINE void start(matcher *m, bb_heap *heap, const bb_re_program *program, const bb_re_query *query,
                                   const bb_re_account *account)
{
    m->program = program;
    m->heap = heap;
    m->text = (bb_str){query->subject.ptr, BB_LOAD_ALONE(query->subject.len)};
    m->query = query;
    m->utf8 = !(program->flags & BB_REGEX_BYTES);
    m->gave_up = false;
    size_t tracked = program->has_back_references ? SIZE_MAX : BB_MAX(query->span_count, (size_t)1);
    m->group_slots = 2 * BB_MIN(tracked, (size_t)program->group_count + 1);
    size_t slot_count = program->mark_count + m->group_slots;
    m->slots = slot_count <= LOCAL_SLOTS ? m->local_slots : bb_alloc_array(heap, slot_count, sizeof *m->slots);
    m->groups = m->slots + program->mark_count;
    m->choices = m->local_choices;
    m->choice_capacity = LOCAL_CHOICES;
    m->steps_left = STEPS_PER_CHECK;
    m->reached = m->credited = query->from;
    m->account = account ? (bb_re_account){account->debt, BB_LOAD_ALONE(account->steps)} : (bb_re_account){0};
    m->patient = !account;
    m->remembers = m->patient && !program->has_back_references && program->remembered_count <= MOST_REMEMBERED_STEPS;
}

/* After some searches, of which the last has `found` a match or not. */
static BB_ALWAYS_INLINE void finish(matcher *m, size_t searches, bool found)
{
    if (m->slots != m->local_slots)
        bb_free(m->heap, m->slots);
    if (m->choices != m->local_choices)
        bb_free(m->heap, m->choices);
    if (!found && !m->gave_up)
        m->reached = m->text.len;
    settle(m, searches * RE2_CALL);
    m->account.steps += STEPS_PER_SEARCH;
    if (m->gave_up)
        m->account.debt = SIZE_MAX;
}

static BB_NOINLINE bb_re_outcome search_briefly(bb_heap *heap, const bb_re_program *program, const bb_re_query *query,
                                                bb_re_account *account)
{
    matcher m;
    start(&m, heap, program, query, account);
    bool found = find(&m);
    finish(&m, 1, found);
    *account = (bb_re_account){m.account.debt, BB_LOAD_ALONE(m.account.steps)};
    return m.gave_up ? BB_RE_GAVE_UP : found ? BB_RE_MATCH : BB_RE_NO_MATCH;
}

bb_re_outcome bb_re_search_briefly(bb_heap *heap, const bb_re_program *program, const bb_re_query *query,
                                   bb_re_account *account)
{
    if (program->is_literal) {
        account->steps += STEPS_PER_SEARCH;
        return find_literal(heap->run, program, query) ? BB_RE_MATCH : BB_RE_NO_MATCH;
    }
    if (program->shape && query->span_count <= 1 && (program->shape == BB_RE_ONE_OF_SET || program->leading_run)) {
        bb_re_outcome outcome = find_by_shape(heap->run, program, query);
        account->steps += STEPS_PER_SEARCH + STEPS_PER_ATTEMPT;
        if (outcome != BB_RE_GAVE_UP)
            return outcome;
    }
    return account->debt > RE2_COMPILATION ? BB_RE_GAVE_UP : search_briefly(heap, program, query, account);
}

size_t bb_re_collect_briefly(bb_heap *heap, const bb_re_program *program, bb_regex_cursor *cursor, bb_span *spans,
                             size_t most, bb_re_account *account)
{
    if (account->debt > RE2_COMPILATION)
        return 0;
    bb_re_query query = {
        {cursor->subject.ptr, BB_LOAD_ALONE(cursor->subject.len)}, cursor->from, spans, cursor->span_count};
    matcher m;
    start(&m, heap, program, &query, account);
    size_t count = 0;
    bool found = true;
    while (found && count < most && !bb_regex_cursor_ended(cursor)) {
        query.from = cursor->from;
        found = program->is_literal ? find_literal(heap->run, program, &query) : find(&m) && !m.gave_up;
        if (found && bb_re_pass_match(cursor, *query.spans, program->flags)) {
            query.spans += query.span_count;
            count++;
        }
    }
    if (!found && !m.gave_up)
        cursor->from = SIZE_MAX;
    finish(&m, count + 1, found);
    /* Nothing could spare the steps that find matches which are all wanted. */
    m.account.steps -= BB_MIN(m.account.steps, count * (STEPS_PER_SEARCH + STEPS_PER_ATTEMPT));
    *account = (bb_re_account){m.account.debt, BB_LOAD_ALONE(m.account.steps)};
    return count;
}

bool bb_re_search_patiently(bb_heap *heap, const bb_re_program *program, const bb_re_query *query)
{
    matcher m;
    start(&m, heap, program, query, NULL);
    m.visited = bb_buf_new(heap);
    bool found = find(&m);
    bb_buf_free(&m.visited);
    finish(&m, 1, found);
    return found;
}
