#include "commands/compare/patch_target.h"

void bb_patch_target_open(bb_patch_target *target, bb_str contents)
{
    size_t count;
    target->starts = bb_index_lines(target->heap, contents, &count);
    target->count = (int64_t)count;
}

/* The text of some lines, as far as the file has them. */
static bb_str span(const bb_patch_target *target, int64_t first, int64_t last)
{
    if (first < 1 || first > last || first > target->count)
        return BB_STR("");
    return bb_str_between(target->starts[first - 1], target->starts[BB_MIN(last, target->count)]);
}

static size_t skip_blanks(bb_str text, size_t at)
{
    while (at < text.len && bb_is_blank(text.ptr[at]))
        at++;
    return at;
}

/* Any run of blanks equals any other, and one at the end equals none. */
static bool is_similar(bb_run *run, bb_str a, bb_str b)
{
    for (size_t i = 0, j = 0;; i++, j++) {
        bb_tick(run, 1);
        size_t next_i = skip_blanks(a, i), next_j = skip_blanks(b, j);
        if (next_i == a.len || next_j == b.len)
            return next_i == a.len && next_j == b.len;
        if ((next_i > i) != (next_j > j) || a.ptr[i = next_i] != b.ptr[j = next_j])
            return false;
    }
}

static bool fits(const bb_patch_target *target, const bb_hunk_side *side, int64_t line, int64_t from, int64_t to)
{
    for (int64_t i = from; i < to; i++) {
        const bb_hunk_line *wanted = &side->lines.items[i];
        bb_str found = span(target, line + i, line + i), text = bb_str_drop_last(found, bb_str_last(found) == '\n');
        bb_tick_bytes(target->heap->run, text.len);
        if (!found.len || !(target->ignores_blanks
                                ? is_similar(target->heap->run, text, wanted->text)
                                : wanted->lacks_newline == (text.len == found.len) && bb_str_eq(text, wanted->text)))
            return false;
    }
    return true;
}

/* Tries the places from `least` to `most` by their distance from `guess`, the later one first. */
static int64_t search_around(const bb_patch_target *target, const bb_hunk_side *side, int64_t guess, int64_t least,
                             int64_t most, int64_t from, int64_t to)
{
    int64_t later = BB_MAX(guess, least), earlier = BB_MIN(guess - 1, most);
    while (later <= most || earlier >= least) {
        bool goes_later = later <= most && (earlier < least || later - guess <= guess - earlier);
        int64_t line = goes_later ? later++ : earlier--;
        if (fits(target, side, line, from, to))
            return line;
    }
    return 0;
}

int64_t bb_patch_locate(bb_patch_target *target, const bb_hunk *hunk, int64_t fuzz)
{
    const bb_hunk_side *side = &hunk->sides[BB_BEFORE];
    int64_t length = (int64_t)side->lines.count, guess = side->start + target->offset;
    if (!length)
        return BB_MAX(guess, 0);
    /* Context that is shorter at one end means that the file ends there, until the fuzz makes up the difference. */
    int64_t kept = BB_MAX(hunk->leading, hunk->trailing) - fuzz;
    int64_t from = BB_MAX(hunk->leading - kept, 0), to = length - BB_MAX(hunk->trailing - kept, 0);
    int64_t least = target->done + 1, most = target->count - to + 1;
    if (hunk->leading < kept && side->start <= 1) {
        least = target->done <= hunk->leading ? 1 : 2;
        most = BB_MIN(most, 1);
    } else if (hunk->trailing < kept) {
        least = BB_MAX(least, most);
    } else if (guess < least) {
        least = BB_MAX(guess, 1);
    }
    int64_t line = search_around(target, side, guess, least, most, from, to);
    if (line)
        target->offset = line - side->start;
    return line;
}

/* A line that lacked its newline gets one when anything follows it. */
static void emit(bb_patch_target *target, bb_str text, bool add_newline)
{
    if (!text.len && !add_newline)
        return;
    if (target->needs_newline)
        bb_write_byte(target->out, '\n');
    bb_write(target->out, text);
    if (add_newline)
        bb_write_byte(target->out, '\n');
    target->has_output = true;
    target->needs_newline = !add_newline && bb_str_last(text) != '\n';
    bb_tick_bytes(target->heap->run, text.len);
}

static void copy_through(bb_patch_target *target, int64_t last)
{
    emit(target, span(target, target->done + 1, last), false);
    target->done = last;
}

static void emit_directive(bb_patch_target *target, const char *directive, bool names_guard)
{
    if (!target->guard.ptr)
        return;
    emit(target, bb_str_of(directive), false);
    target->needs_newline = false;
    emit(target, names_guard ? target->guard : BB_STR(""), true);
}

bool bb_patch_apply(bb_patch_target *target, const bb_hunk *hunk, int64_t line)
{
    const bb_hunk_side *old = &hunk->sides[BB_BEFORE], *new = &hunk->sides[BB_AFTER];
    if (target->done >= line + hunk->leading)
        return false;
    for (size_t i = 0, j = 0; i < old->lines.count || j < new->lines.count; i++, j++) {
        size_t deleted = bb_hunk_changes_end(old, i) - i, added = bb_hunk_changes_end(new, j) - j;
        if (!deleted && !added)
            continue;
        copy_through(target, line + (int64_t)i - 1);
        emit_directive(target, deleted ? "#ifndef " : "#ifdef ", true);
        i += deleted;
        if (target->guard.ptr)
            copy_through(target, line + (int64_t)i - 1);
        target->done = line + (int64_t)i - 1;
        if (deleted && added)
            emit_directive(target, "#else", false);
        for (; added; added--, j++)
            emit(target, new->lines.items[j].text, !new->lines.items[j].lacks_newline);
        emit_directive(target, "#endif", false);
    }
    target->growth += (int64_t) new->lines.count - (int64_t)old->lines.count;
    return true;
}

bool bb_patch_line_endings_differ(const bb_patch_target *target, const bb_hunk *hunk, int64_t line)
{
    const bb_hunk_side *old = &hunk->sides[BB_BEFORE];
    bb_str found = span(target, BB_MIN(line, target->count), BB_MIN(line, target->count));
    if (!old->lines.count || !found.len)
        return false;
    const bb_hunk_line *first = &old->lines.items[0];
    return bb_str_ends(found, BB_STR("\r\n")) != (bb_str_last(first->text) == '\r' && !first->lacks_newline);
}

/* The lines up to ed's current one, and in reverse those after it, so that a script in order costs linear time. */
typedef struct {
    bb_heap *heap;
    bb_strs above, below;
} ed_buffer;

static void go_to_line(ed_buffer *buffer, size_t line)
{
    for (; buffer->above.count != line; bb_tick(buffer->heap->run, 1)) {
        bool up = buffer->above.count > line;
        bb_strs *from = up ? &buffer->above : &buffer->below, *to = up ? &buffer->below : &buffer->above;
        BB_VEC_PUSH(buffer->heap, to, from->items[--from->count]);
    }
}

/* Does all but the insertion. Returns false if the lines do not exist. */
static bool run_ed_command(ed_buffer *buffer, bb_str command, char letter)
{
    int64_t first = (int64_t)buffer->above.count, last = first;
    if (bb_is_digit(command.ptr[0]))
        bb_patch_take_range(&command, &first, &last);
    bool inserts = letter == 'a' || letter == 'i';
    if (first < !inserts || first > last || (size_t)last > buffer->above.count + buffer->below.count)
        return false;
    go_to_line(buffer, (size_t)(last - (letter == 'i' && last)));
    if (letter == 's')
        buffer->above.items[last - 1] = bb_str_drop(buffer->above.items[last - 1], 1);
    else if (!inserts)
        buffer->above.count = (size_t)first - 1;
    return true;
}

/* Returns false if the dot that ends the text is missing. */
static bool insert_ed_text(ed_buffer *buffer, bb_patch_input *input)
{
    for (bb_str line; bb_patch_read_text_line(input, &line);) {
        if (bb_str_is(line, "."))
            return true;
        BB_VEC_PUSH(buffer->heap, &buffer->above, line);
    }
    return false;
}

void bb_patch_run_ed(bb_patch_target *target, bb_patch_input *input)
{
    ed_buffer buffer = {.heap = input->call->heap};
    for (int64_t i = 1; target && i <= target->count; i++) {
        bb_str line = span(target, i, i);
        bb_tick(buffer.heap->run, 1);
        BB_VEC_PUSH(buffer.heap, &buffer.above, bb_str_drop_last(line, bb_str_last(line) == '\n'));
    }
    bb_patch_position before = input->at;
    char letter;
    for (bb_str line; bb_patch_read_line(input, &line) && (letter = bb_patch_ed_letter(line)); before = input->at) {
        bool is_valid = !target || run_ed_command(&buffer, line, letter);
        if (!is_valid || (letter != 'd' && letter != 's' && !insert_ed_text(&buffer, input)))
            bb_patch_fail(input->call, "ed FAILED");
    }
    input->at = before;
    go_to_line(&buffer, buffer.above.count + buffer.below.count);
    for (size_t i = 0; target && i < buffer.above.count; i++)
        emit(target, buffer.above.items[i], true);
    if (target)
        target->done = target->count;
    bb_free(buffer.heap, buffer.above.items);
    bb_free(buffer.heap, buffer.below.items);
}

void bb_patch_target_close(bb_patch_target *target)
{
    copy_through(target, target->count);
    bb_free(target->heap, target->starts);
}
