/* Most scripts leave most lines alone, or do the same to each. Then whole blocks of input are handled at once. */
#include "commands/sed/editor.h"

enum { SMALLEST_BLOCK = 1024, LARGEST_BLOCK = 64 * 1024, LONGEST_PAUSE = 256 };

/* The instruction after this one and its block. */
static size_t next_outer(const bb_sed_script *script, size_t index)
{
    return script->code.items[index].command == '{' ? script->code.items[index].target : index + 1;
}

static bool inserts_newline(const bb_sed_substitution *s)
{
    for (size_t i = 0; i < s->pieces.count; i++) {
        if (bb_str_has(s->pieces.items[i].text, '\n'))
            return true;
    }
    return false;
}

static bool suits_blocks(const bb_sed_instruction *instruction, bool is_last)
{
    if (instruction->first.kind || instruction->negated)
        return false;
    if (instruction->command == 'y') {
        const bb_sed_translation *y = instruction->translation;
        return !bb_str_has(y->from, '\n') && !bb_str_has(y->to, '\n');
    }
    const bb_sed_substitution *s = instruction->substitution;
    return instruction->command == 's' && s->pattern.regex && s->occurrence <= 1 && !s->evaluates && !s->prints &&
           !s->output && (is_last || !inserts_newline(s));
}

static bool goes_by_numbers(const bb_sed_instruction *instruction)
{
    return !instruction->negated && instruction->first.kind && instruction->first.kind != BB_SED_MATCH;
}

/* The expression that a line must match for the instruction to do anything, or NULL. */
static const bb_sed_regex *required_pattern(const bb_sed_instruction *instruction)
{
    const bb_sed_regex *pattern = NULL;
    if (instruction->first.kind == BB_SED_MATCH)
        pattern = &instruction->first.pattern;
    else if (!instruction->first.kind && instruction->command == 's')
        pattern = &instruction->substitution->pattern;
    return pattern && pattern->regex && !instruction->negated ? pattern : NULL;
}

bb_sed_shortcut bb_sed_find_shortcut(const bb_sed_editor *editor)
{
    const bb_sed_script *script = editor->script;
    if (editor->options->zero || editor->options->unbuffered || editor->options->debug)
        return (bb_sed_shortcut){0};
    bool by_numbers = true, by_blocks = !editor->options->quiet;
    for (size_t i = 0; i < script->code.count; i = next_outer(script, i)) {
        by_numbers = by_numbers && goes_by_numbers(&script->code.items[i]);
        by_blocks = by_blocks && suits_blocks(&script->code.items[i], i + 1 == script->code.count);
    }
    if (by_numbers || by_blocks)
        return (bb_sed_shortcut){.kind = by_numbers ? BB_SED_BY_NUMBERS : BB_SED_BY_BLOCKS};
    bool by_search = next_outer(script, 0) == script->code.count && required_pattern(script->code.items);
    return (bb_sed_shortcut){.kind = by_search ? BB_SED_BY_SEARCH : BB_SED_BY_LINES};
}

/* The instruction's expression as one for many lines. NULL, and the end of the shortcut, if that is too large. */
static bb_regex *regex_for_lines(bb_sed_editor *editor, bb_sed_shortcut *shortcut, size_t index)
{
    bb_heap *heap = editor->call->heap;
    if (!shortcut->regexes)
        shortcut->regexes = bb_alloc_zeroed(heap, editor->script->code.count, sizeof(bb_regex *));
    bb_regex **regex = &shortcut->regexes[index];
    const bb_sed_regex *pattern = required_pattern(&editor->script->code.items[index]);
    const char *error;
    if (!*regex)
        *regex = bb_regex_compile(heap, pattern->source, pattern->dialect, pattern->flags | BB_REGEX_LINES, &error);
    if (!*regex)
        shortcut->kind = BB_SED_BY_LINES;
    return *regex;
}

/* How many lines follow the current one before an instruction can select one. */
static uint64_t count_idle_lines(const bb_sed_editor *editor)
{
    uint64_t next = editor->input.line + 1, idle = UINT64_MAX;
    bb_spend(editor->run, editor->script->code.count);
    for (size_t i = 0; i < editor->script->code.count; i = next_outer(editor->script, i)) {
        const bb_sed_instruction *instruction = &editor->script->code.items[i];
        const bb_sed_address *first = &instruction->first;
        if (instruction->range == BB_SED_RANGE_OPEN)
            return 0;
        if (first->kind == BB_SED_LAST)
            continue;
        if (first->line >= next)
            idle = BB_MIN(idle, first->line - next);
        else if (first->kind == BB_SED_EVERY)
            idle = BB_MIN(idle, first->step - 1 - (next - first->line - 1) % first->step);
        else if (instruction->last.kind && instruction->range == BB_SED_RANGE_WAITING)
            return 0;
    }
    return idle;
}

/* These take some whole lines, and return how many of their bytes the script has no business with. */

static size_t skip_by_numbers(const bb_sed_editor *editor, bb_str lines)
{
    uint64_t idle = count_idle_lines(editor);
    size_t length = 0;
    /* No more lines than bytes can end in a stretch. */
    while (idle && length < lines.len) {
        bb_str stretch = bb_str_take(bb_str_drop(lines, length), idle);
        if (stretch.len < idle || idle >= BB_SCAN_BLOCK) {
            idle -= bb_scan_count(stretch, '\n');
            length += stretch.len;
        } else {
            length += bb_str_find(bb_str_drop(lines, length), '\n') + 1;
            idle--;
        }
    }
    return length;
}

static size_t skip_by_search(bb_sed_editor *editor, bb_sed_shortcut *shortcut, bb_str lines)
{
    bb_regex *regex = regex_for_lines(editor, shortcut, 0);
    if (!regex || editor->script->code.items[0].range == BB_SED_RANGE_OPEN)
        return 0;
    bb_span match;
    if (!bb_regex_search(regex, bb_str_drop_last(lines, 1), 0, &match, 1))
        return lines.len;
    return bb_str_find_last(bb_str_take(lines, match.start), '\n') + 1;
}

/* Runs the script on all the lines as one pattern space. Returns false if they must go one by one after all. */
static bool rewrite_block(bb_sed_editor *editor, bb_sed_shortcut *shortcut, bb_str lines)
{
    editor->pattern.text = bb_str_drop_last(lines, 1);
    editor->pattern.lent = true;
    for (size_t i = 0; i < editor->script->code.count; i++) {
        const bb_sed_instruction *instruction = &editor->script->code.items[i];
        if (instruction->command == 'y') {
            bb_sed_translate(editor, instruction->translation);
            continue;
        }
        bb_regex *regex = regex_for_lines(editor, shortcut, i);
        if (!regex || !bb_sed_substitute_in_lines(editor, instruction->substitution, regex))
            return false;
    }
    return true;
}

void bb_sed_take_shortcut(bb_sed_editor *editor, bb_sed_shortcut *shortcut)
{
    bb_reader *reader = editor->input.reader;
    if (!reader || reader->window.len < SMALLEST_BLOCK || editor->appended.count || editor->output.owes_newline)
        return;
    /* The last line of the window stays, since it may be the last of all. */
    bb_str lines = bb_str_take(bb_str_drop_last(reader->window, 1), LARGEST_BLOCK);
    lines.len = bb_str_find_last(lines, '\n') + 1;
    if (!lines.len)
        return;
    if (shortcut->kind == BB_SED_BY_BLOCKS && !rewrite_block(editor, shortcut, lines))
        shortcut->kind = BB_SED_BY_LINES;
    if (shortcut->kind == BB_SED_BY_NUMBERS)
        lines.len = skip_by_numbers(editor, lines);
    else if (shortcut->kind == BB_SED_BY_SEARCH)
        lines.len = skip_by_search(editor, shortcut, lines);
    if (shortcut->kind == BB_SED_BY_LINES)
        return;

    if (shortcut->kind == BB_SED_BY_BLOCKS && !editor->pattern.lent)
        bb_write_record(editor->output.writer, editor->pattern.text, '\n');
    else if (!editor->options->quiet)
        bb_write_chunk(editor->output.writer, bb_reader_chunk(reader, lines));
    size_t count = bb_scan_count(lines, '\n');
    reader->window = bb_str_drop(reader->window, lines.len);
    editor->input.line += count;
    shortcut->pause = count ? 0 : shortcut->next_pause;
    shortcut->next_pause = count > 1 ? 0 : BB_MIN(shortcut->next_pause * 2 + 1, (size_t)LONGEST_PAUSE);
}
