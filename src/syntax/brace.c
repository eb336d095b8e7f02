/* Brace expansion. A word's source becomes a row of pieces, which is counted first and then turned like an odometer. */
#include "base/ascii.h"
#include "base/number.h"
#include "base/scan.h"
#include "syntax/parser.h"

typedef struct piece piece;

/* Pieces that follow each other; also one of the choices between commas. */
typedef struct row {
    struct row *next;
    piece *first;
    piece *last;
    size_t count;
} row;

typedef struct {
    int64_t start;
    uint64_t step; /* added with wrap-around, so a descent is a large one */
    size_t count;
    size_t index;
    size_t width;
    bool letters;
} range;

struct piece {
    piece *next;
    piece *previous;
    enum { PIECE_TEXT, PIECE_CHOICES, PIECE_RANGE } kind;
    union {
        bb_str text;
        struct {
            row *choices;
            row *chosen;
        };
        range range;
    };
};

typedef struct {
    bb_arena *arena;
    bb_run *run;
    char *result; /* has room for the longest */
    size_t length;
} expander;

static piece *add_piece(expander *e, row *to, piece contents, size_t count)
{
    piece *added = bb_arena_alloc(e->arena, sizeof *added);
    *added = contents;
    added->previous = to->last;
    *(to->last ? &to->last->next : &to->first) = added;
    to->count = bb_size_mul(to->count, count);
    return to->last = added;
}

static void add_text(expander *e, row *to, bb_str text)
{
    if (text.len)
        add_piece(e, to, (piece){.kind = PIECE_TEXT, .text = text}, 1);
}

static bool is_letter(bb_str text)
{
    return text.len == 1 && bb_is_alpha(text.ptr[0]);
}

static bool has_leading_zero(bb_str number)
{
    bb_str_skip(&number, BB_STR("-"));
    return number.len > 1 && number.ptr[0] == '0';
}

/* Moves the text before the next ".." from `*rest`, whose pointer becomes null if there is none. */
static bb_str take_bound(bb_str *rest)
{
    size_t dots = bb_scan_find(*rest, BB_STR(".."));
    bb_str bound = bb_str_take(*rest, dots);
    *rest = dots == BB_NOT_FOUND ? (bb_str){0} : bb_str_drop(*rest, dots + 2);
    return bound;
}

static bool parse_range(bb_str text, range *out)
{
    bb_str first = take_bound(&text);
    if (!text.ptr)
        return false;
    bb_str last = take_bound(&text);
    int64_t start, end, step = 1;
    if (text.ptr && !bb_parse_int(text, &step))
        return false;
    *out = (range){.letters = is_letter(first) && is_letter(last)};
    if (out->letters) {
        start = (unsigned char)first.ptr[0];
        end = (unsigned char)last.ptr[0];
    } else if (!bb_parse_int(first, &start) || !bb_parse_int(last, &end)) {
        return false;
    }
    if (has_leading_zero(first) || has_leading_zero(last))
        out->width = BB_MAX(first.len, last.len);
    uint64_t stride = step < 0 ? -(uint64_t)step : (uint64_t)BB_MAX(step, 1);
    uint64_t distance = (uint64_t)BB_MAX(start, end) - (uint64_t)BB_MIN(start, end);
    out->start = start;
    out->step = start <= end ? stride : -stride;
    out->count = bb_size_add(distance / stride, 1);
    return true;
}

/* The index of the first comma outside inner braces; or with `closing`, of the first } after such a comma or "..". */
static size_t find_delimiter(expander *e, bb_str text, size_t index, bool closing)
{
    bool separated = false;
    for (size_t open = 0; index < text.len; index = bb_skim(e->run, text, index)) {
        char byte = text.ptr[index];
        if (byte == '{')
            open++;
        else if (open)
            open -= byte == '}';
        else if (closing ? byte == '}' && separated : byte == ',')
            return index;
        else if (byte == ',' || (byte == '.' && bb_str_at(text, index + 1) == '.' && bb_str_at(text, index + 2) != '}'))
            separated = true;
    }
    return BB_NOT_FOUND;
}

static row *parse_row(expander *e, bb_str text);

static void add_choices(expander *e, row *to, bb_str text)
{
    row *first = NULL;
    size_t count = 0;
    for (row **link = &first;; link = &(*link)->next) {
        size_t comma = find_delimiter(e, text, 0, false);
        *link = parse_row(e, bb_str_take(text, comma));
        count = bb_size_add(count, (*link)->count);
        if (comma == BB_NOT_FOUND)
            break;
        text = bb_str_drop(text, comma + 1);
    }
    add_piece(e, to, (piece){.kind = PIECE_CHOICES, .choices = first, .chosen = first}, count);
}

static void add_braces(expander *e, row *to, bb_str braces)
{
    bb_str inside = bb_str_slice(braces, 1, braces.len - 1);
    range bounds;
    if (bb_str_has(inside, ','))
        add_choices(e, to, inside);
    else if (parse_range(inside, &bounds))
        add_piece(e, to, (piece){.kind = PIECE_RANGE, .range = bounds}, bounds.count);
    else
        add_text(e, to, braces);
}

static row *parse_row(expander *e, bb_str text)
{
    bb_stack_check(e->run);
    row *parsed = BB_ARENA_NEW(e->arena, row);
    parsed->count = 1;
    for (size_t index = 0; index < text.len;) {
        bool opens = text.ptr[index] == '{' && (index || bb_str_at(text, 1) != '}');
        size_t close = opens ? find_delimiter(e, text, index + 1, true) : BB_NOT_FOUND;
        if (close == BB_NOT_FOUND) {
            index = bb_skim(e->run, text, index);
            continue;
        }
        add_text(e, parsed, bb_str_take(text, index));
        add_braces(e, parsed, bb_str_slice(text, index, close + 1));
        text = bb_str_drop(text, close + 1);
        index = 0;
    }
    add_text(e, parsed, text);
    return parsed;
}

static void write_text(expander *e, bb_str text)
{
    bb_copy(e->result + e->length, text);
    e->length += text.len;
}

/* Writes no more than the range's own source has. */
static void write_range(expander *e, const range *bounds)
{
    int64_t value = (int64_t)((uint64_t)bounds->start + bounds->index * bounds->step);
    if (bounds->letters) {
        char letter = (char)value;
        /* Between Z and a. bash loses the backslash. */
        write_text(e, letter == '\\' ? BB_STR("''") : letter == '`' ? BB_STR("\\`") : (bb_str){&letter, 1});
        return;
    }
    bb_digits storage;
    bb_str digits = bb_format_int(&storage, value);
    if (digits.len < bounds->width) {
        size_t zeros = bounds->width - digits.len;
        if (bb_str_skip(&digits, BB_STR("-")))
            write_text(e, BB_STR("-"));
        memset(e->result + e->length, '0', zeros);
        e->length += zeros;
    }
    write_text(e, digits);
}

static void write_row(expander *e, const row *from)
{
    bb_stack_check(e->run);
    for (const piece *at = from->first; at; at = at->next) {
        bb_spend(e->run, 1);
        if (at->kind == PIECE_TEXT)
            write_text(e, at->text);
        else if (at->kind == PIECE_RANGE)
            write_range(e, &at->range);
        else
            write_row(e, at->chosen);
    }
}

/* Moves to the next combination. Returns false when that is the first one again. */
static bool turn_row(expander *e, row *turned)
{
    bb_stack_check(e->run);
    for (piece *at = turned->last; at; at = at->previous) {
        if (at->kind == PIECE_RANGE) {
            if (++at->range.index < at->range.count)
                return true;
            at->range.index = 0;
        } else if (at->kind == PIECE_CHOICES) {
            if (turn_row(e, at->chosen) || (at->chosen = at->chosen->next))
                return true;
            at->chosen = at->choices;
        }
    }
    return false;
}

static bool is_literal(bb_str text)
{
    unsigned classes = 0;
    for (size_t i = 0; i < text.len; i++)
        classes |= bb_byte_class(text.ptr[i]);
    return !(classes &
             (BB_BYTE_ACTIVE | BB_BYTE_BREAK | BB_BYTE_BRACKET | BB_BYTE_QUESTION | BB_BYTE_STAR | BB_BYTE_TILDE));
}

size_t bb_word_expand_braces(bb_arena *arena, const bb_word *word, bb_brace_result **results)
{
    expander e = {arena, arena->heap->run, bb_arena_alloc(arena, word->source.len), 0};
    row *whole = parse_row(&e, word->source);
    bb_limit_check(e.run, BB_LIMIT_BRACE_RESULTS, whole->count);
    *results = bb_arena_array(arena, whole->count, sizeof **results);
    size_t count = 0;
    do {
        e.length = 0;
        write_row(&e, whole);
        bb_tick_bytes(e.run, e.length);
        bb_str text = {e.result, e.length};
        bb_word *parsed = is_literal(text) ? NULL : bb_parse_brace_result(arena, text);
        if (text.len)
            (*results)[count++] = (bb_brace_result){parsed ? parsed->source : bb_arena_clone(arena, text), parsed};
    } while (turn_row(&e, whole));
    return count;
}
