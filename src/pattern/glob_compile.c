/* Reads the text of globs. */
#include "base/ascii.h"
#include "pattern/glob_program.h"

typedef struct {
    bb_arena *arena;
    bb_run *run;
    unsigned flags;
    bool utf8;
    bool has_groups;
    BB_VEC(bb_glob_step) steps;
} compiler;

/* The length of the [:name:], [=c=] or [.c.] that `text` starts with, or 0. */
static size_t bracket_term_length(bb_str text)
{
    char kind = bb_str_at(text, 1);
    if (text.ptr[0] != '[' || (kind != ':' && kind != '=' && kind != '.'))
        return 0;
    enum { LONGEST_TERM = 32 };
    size_t end = bb_scan_find(bb_str_slice(text, 2, LONGEST_TERM), (bb_str){(char[]){kind, ']'}, 2});
    return end == BB_NOT_FOUND ? 0 : end + 4;
}

static bool is_negation(char c)
{
    return c == '!' || c == '^';
}

/* The length of the bracket expression that `text` starts with, or 0 when it is not closed. */
static size_t bracket_length(const compiler *c, bb_str text)
{
    size_t first = 1 + is_negation(bb_str_at(text, 1)), at = first;
    while (at < text.len && (text.ptr[at] != ']' || at == first)) {
        size_t term = bracket_term_length(bb_str_drop(text, at));
        at += term ? term : 1 + (text.ptr[at] == '\\');
    }
    bb_tick(c->run, 1 + at / 8);
    return at < text.len ? at + 1 : 0;
}

static uint32_t take_char(const compiler *c, bb_str *text)
{
    if (text->len > 1)
        bb_str_skip(text, BB_STR("\\"));
    bb_char next = bb_pattern_char(*text, c->utf8);
    *text = bb_str_drop(*text, next.length);
    return next.code;
}

/* Takes a character, [=c=] or [.c.]. A name that is not one character gives an invalid code. */
static uint32_t take_member(const compiler *c, bb_str *text)
{
    size_t term = bracket_term_length(*text);
    if (!term || text->ptr[1] == ':')
        return take_char(c, text);
    bb_str name = bb_str_slice(*text, 2, term - 2);
    *text = bb_str_drop(*text, term);
    uint32_t code = name.len ? take_char(c, &name) : BB_UTF8_INVALID;
    return name.len ? BB_UTF8_INVALID : code;
}

static const bb_charset *read_bracket(const compiler *c, bb_str text)
{
    bb_charset_builder set = {.arena = c->arena, .utf8 = c->utf8, .ignore_case = c->flags & BB_GLOB_IGNORE_CASE};
    bool negated = is_negation(text.ptr[0]);
    for (text = bb_str_drop(text, negated); text.len;) {
        bb_tick(c->run, 1);
        size_t term = bracket_term_length(text);
        if (term && text.ptr[1] == ':') {
            bb_charset_add_named(&set, bb_str_slice(text, 2, term - 2), false, true);
            text = bb_str_drop(text, term);
            continue;
        }
        uint32_t first = take_member(c, &text), last = first;
        if (text.len > 1 && bb_str_skip(&text, BB_STR("-")))
            last = take_member(c, &text);
        if (last < BB_UTF8_INVALID)
            bb_charset_add_range(&set, first, last);
    }
    return bb_charset_finish(&set, negated);
}

static bool opens_group(bb_str text, unsigned flags)
{
    return flags & BB_GLOB_EXTENDED && bb_str_at(text, 1) == '(' && bb_str_has(BB_STR("?*+@!"), text.ptr[0]);
}

/* The index of the first ")", or "|" if `or_bar`, that is not nested or quoted; otherwise BB_NOT_FOUND. */
static size_t find_group_end(const compiler *c, bb_str text, bool or_bar)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.len; at++) {
        bb_tick(c->run, 1);
        char byte = text.ptr[at];
        if (!depth && (byte == ')' || (or_bar && byte == '|')))
            return at;
        depth += (size_t)((byte == '(') - (byte == ')'));
        size_t bracket = byte == '[' ? bracket_length(c, bb_str_drop(text, at)) : 0;
        at += bracket ? bracket - 1 : byte == '\\';
    }
    return BB_NOT_FOUND;
}

static size_t emit(compiler *c, bb_glob_step step)
{
    BB_VEC_PUSH(c->arena->heap, &c->steps, step);
    return c->steps.count - 1;
}

static void emit_char(compiler *c, uint32_t code)
{
    bool folds = c->flags & BB_GLOB_IGNORE_CASE && bb_char_has_case(code, c->utf8);
    emit(c, (bb_glob_step){BB_GLOB_OP_CHAR, .code = folds ? bb_char_lower(code) : code});
}

static void compile_sequence(compiler *c, bb_str text);

static void compile_alternatives(compiler *c, bb_str text)
{
    size_t jumps = BB_NOT_FOUND; /* chained through their targets until the end is known */
    for (size_t bar; (bar = find_group_end(c, text, true)) != BB_NOT_FOUND; text = bb_str_drop(text, bar + 1)) {
        size_t fork = emit(c, (bb_glob_step){.op = BB_GLOB_OP_FORK});
        compile_sequence(c, bb_str_take(text, bar));
        jumps = emit(c, (bb_glob_step){BB_GLOB_OP_JUMP, .target = jumps});
        c->steps.items[fork].target = c->steps.count;
    }
    compile_sequence(c, text);
    while (jumps != BB_NOT_FOUND) {
        bb_glob_step *jump = &c->steps.items[jumps];
        jumps = jump->target;
        jump->target = c->steps.count;
    }
}

static void compile_group(compiler *c, char kind, bb_str alternatives)
{
    c->has_groups = true;
    size_t start = c->steps.count;
    bool skips = kind != '@' && kind != '+';
    if (skips)
        emit(c, (bb_glob_step){.op = kind == '!' ? BB_GLOB_OP_NOT : BB_GLOB_OP_FORK});
    compile_alternatives(c, alternatives);
    if (kind == '!')
        emit(c, (bb_glob_step){.op = BB_GLOB_OP_ACCEPT});
    else if (kind == '*' || kind == '+')
        emit(c, (bb_glob_step){BB_GLOB_OP_FORK, .target = start});
    if (skips)
        c->steps.items[start].target = c->steps.count;
}

/* Compiles the group that `text` starts with and returns its length. One that is not closed is all literal. */
static size_t read_group(compiler *c, bb_str text)
{
    size_t end = find_group_end(c, bb_str_drop(text, 2), false);
    if (end != BB_NOT_FOUND) {
        compile_group(c, text.ptr[0], bb_str_slice(text, 2, end + 2));
        return end + 3;
    }
    for (bb_str rest = text; rest.len;)
        emit_char(c, take_char(c, &rest));
    return text.len;
}

static void compile_sequence(compiler *c, bb_str text)
{
    bb_stack_check(c->run);
    while (text.len) {
        bb_tick(c->run, 1);
        size_t length = 1;
        if (opens_group(text, c->flags)) {
            length = read_group(c, text);
        } else if (text.ptr[0] == '*' || text.ptr[0] == '?') {
            emit(c, (bb_glob_step){.op = text.ptr[0] == '*' ? BB_GLOB_OP_STAR : BB_GLOB_OP_ANY});
        } else if (text.ptr[0] == '[' && (length = bracket_length(c, text))) {
            emit(c, (bb_glob_step){BB_GLOB_OP_SET, .set = read_bracket(c, bb_str_slice(text, 1, length - 1))});
        } else {
            emit_char(c, take_char(c, &text));
            length = 0;
        }
        text = bb_str_drop(text, length);
    }
}

static bb_str literal_of(const compiler *c, const bb_glob_segment *segment)
{
    size_t size = 0;
    for (size_t i = 0; i < segment->count; i++) {
        const bb_glob_step *step = &segment->steps[i];
        if (step->op != BB_GLOB_OP_CHAR || (c->flags & BB_GLOB_IGNORE_CASE && bb_char_has_case(step->code, c->utf8)))
            return (bb_str){0};
        size += step->code < 0x80 ? 1 : BB_UTF8_MAX;
    }
    char *bytes = bb_arena_alloc(c->arena, size + 1);
    size_t length = 0;
    for (size_t i = 0; i < segment->count; i++)
        length += bb_utf8_encode(segment->steps[i].code + (c->utf8 ? 0 : BB_UTF8_INVALID), bytes + length);
    return (bb_str){bytes, length};
}

static bb_byte_set first_bytes(const bb_glob_step *step)
{
    bb_byte_set first = {0};
    if (step->op == BB_GLOB_OP_SET) {
        first = step->set->bytes;
    } else if (step->op == BB_GLOB_OP_ANY) {
        bb_byte_set_invert(&first);
    } else {
        bb_byte_set_add(&first, (char)step->code);
        bb_byte_set_add(&first, bb_to_upper((char)step->code));
    }
    if (step->op != BB_GLOB_OP_SET || step->set->wide)
        bb_byte_set_add_high(&first);
    return first;
}

static void split_at_stars(const compiler *c, bb_glob *glob)
{
    for (size_t i = 0; i < glob->step_count; i++)
        glob->star_count += glob->steps[i].op == BB_GLOB_OP_STAR;
    bb_glob_segment *segment = bb_arena_array(c->arena, glob->star_count + 1, sizeof *segment);
    glob->segments = segment;
    for (size_t start = 0, i = 0; i < glob->step_count; i++) {
        if (glob->steps[i].op < BB_GLOB_OP_STAR)
            continue;
        *segment = (bb_glob_segment){.steps = glob->steps + start, .count = i - start};
        segment->literal = literal_of(c, segment);
        if (!segment->literal.ptr)
            segment->first = first_bytes(segment->steps);
        segment++;
        start = i + 1;
    }
}

const bb_glob *bb_glob_compile(bb_arena *arena, bb_str pattern, unsigned flags)
{
    /* Like bash, go by bytes when the pattern is not valid text. */
    if (bb_utf8_valid_length(pattern) < pattern.len)
        flags |= BB_GLOB_BYTES;
    compiler c = {.arena = arena, .run = arena->heap->run, .flags = flags, .utf8 = !(flags & BB_GLOB_BYTES)};
    compile_sequence(&c, pattern);
    emit(&c, (bb_glob_step){.op = BB_GLOB_OP_ACCEPT});

    bb_glob *glob = BB_ARENA_NEW(arena, bb_glob);
    size_t size = c.steps.count * sizeof(bb_glob_step);
    glob->flags = flags;
    glob->steps = memcpy(bb_arena_alloc(arena, size), c.steps.items, size);
    glob->step_count = c.steps.count;
    bb_free(arena->heap, c.steps.items);
    if (!c.has_groups && !(flags & BB_GLOB_PATH))
        split_at_stars(&c, glob);
    return glob;
}

bool bb_glob_has_wildcards(bb_str pattern, unsigned flags)
{
    bool in_bracket = false;
    for (size_t at = 0; at < pattern.len; at++) {
        char byte = pattern.ptr[at];
        if (byte == '*' || byte == '?' || (byte == ']' && in_bracket) || opens_group(bb_str_drop(pattern, at), flags))
            return true;
        in_bracket = byte == '[' || (in_bracket && byte != '/');
        at += byte == '\\';
    }
    return false;
}

void bb_glob_escape(bb_buf *out, bb_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (!bb_is_word(text.ptr[i]) && bb_str_has(BB_STR("\\*?[]()|+@!^-:="), text.ptr[i]))
            bb_buf_add_byte(out, '\\');
        bb_buf_add_byte(out, text.ptr[i]);
    }
}

void bb_glob_unescape(bb_buf *out, bb_str pattern)
{
    for (size_t at = 0; at < pattern.len; at++) {
        at += pattern.ptr[at] == '\\' && at + 1 < pattern.len;
        bb_buf_add_byte(out, pattern.ptr[at]);
    }
}
