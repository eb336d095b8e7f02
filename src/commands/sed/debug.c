/* What sed --debug writes: the script in a standard spelling, and each step that it takes. */
#include <inttypes.h>

#include "base/escape.h"
#include "commands/sed/editor.h"

enum { MOST_SPANS = 10 };

static void write_visibly(bb_writer *out, bb_str text, bool is_regex)
{
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i],
             letter = (char)(byte == '\\' || (is_regex && byte == '/') ? byte : bb_escape_letter(byte));
        bb_tick(out->run, 1);
        if (letter && letter != 'b')
            bb_write_format(out, "\\%c", letter);
        else if (bb_is_print(byte))
            bb_write_byte(out, byte);
        else
            bb_write_format(out, "\\o%03o", (unsigned)(signed char)byte);
    }
}

static void write_regex(bb_writer *out, const bb_sed_regex *pattern)
{
    bb_write_byte(out, '/');
    write_visibly(out, pattern->source, true);
    bb_write_byte(out, '/');
}

static void write_regex_flags(bb_writer *out, const bb_sed_regex *pattern, const char *letters)
{
    bb_write_fill(out, letters[0], (pattern->flags & BB_REGEX_IGNORE_CASE) != 0);
    bb_write_fill(out, letters[1], (pattern->flags & BB_REGEX_MULTILINE) != 0);
}

static void write_address(bb_writer *out, const bb_sed_address *address)
{
    if (address->kind == BB_SED_MATCH) {
        write_regex(out, &address->pattern);
        write_regex_flags(out, &address->pattern, "IM");
    }
    if (address->kind == BB_SED_LAST)
        bb_write_byte(out, '$');
    if (address->kind == BB_SED_LINE || address->kind == BB_SED_EVERY)
        bb_write_uint(out, address->line, 0);
    if (address->kind == BB_SED_EVERY || address->kind == BB_SED_MULTIPLE || address->kind == BB_SED_FURTHER)
        bb_write_format(out, "%c%" PRIu64, address->kind == BB_SED_FURTHER ? '+' : '~', address->step);
}

static void write_substitution(bb_writer *out, const bb_sed_substitution *s)
{
    write_regex(out, &s->pattern);
    for (const bb_sed_piece *piece = s->pieces.items; piece < s->pieces.items + s->pieces.count; piece++) {
        bb_write(out, piece->text);
        if (piece->group == 0)
            bb_write_byte(out, '&');
        else if (piece->group > 0 || piece->casing)
            bb_write_format(out, "\\%c", piece->casing ? piece->casing : '0' + piece->group);
    }
    bb_write_byte(out, '/');
    write_regex_flags(out, &s->pattern, "im");
    bb_write_fill(out, 'g', s->global);
    bb_write_fill(out, 'e', s->evaluates);
    bb_write_fill(out, 'p', s->prints || s->prints_before_evaluating);
    if (s->occurrence)
        bb_write_uint(out, s->occurrence, 0);
    if (s->output)
        bb_write_format(out, "w%.*s", BB_FMT(s->output->path));
}

static void write_operands(bb_writer *out, const bb_sed_instruction *instruction)
{
    char command = instruction->command;
    if (command == 's')
        write_substitution(out, instruction->substitution);
    else if (command == 'y')
        bb_write_format(out, "/%.*s/%.*s/", BB_FMT(instruction->translation->from),
                        BB_FMT(instruction->translation->to));
    else if (command == 'w' || command == 'W')
        bb_write(out, instruction->output->path);
    else if (command == 'R')
        bb_write_format(out, " %.*s", BB_FMT(instruction->file->path));
    else if (bb_str_has(BB_STR("lqQ"), command) && instruction->number >= 0)
        bb_write_format(out, " %" PRId64, instruction->number);
    else if (bb_str_has(BB_STR("aic"), command))
        bb_write_byte(out, '\\');
    else if (command == 'e' || (instruction->text.len && command != ':'))
        bb_write_byte(out, ' ');
    bb_write_record(out, instruction->text, '\n');
}

/* The indentation follows the braces as they are met, so a jump out of a block leaves it too deep. */
void bb_sed_debug_instruction(bb_sed_editor *editor, const char *heading, const bb_sed_instruction *instruction)
{
    bb_writer *out = editor->call->out;
    editor->debug_depth -= instruction->command == '}' && editor->debug_depth;
    bb_write_text(out, heading);
    bb_write_fill(out, ' ', 2 * editor->debug_depth);
    editor->debug_depth += instruction->command == '{';
    write_address(out, &instruction->first);
    bb_write_fill(out, ',', instruction->last.kind != BB_SED_NO_ADDRESS);
    write_address(out, &instruction->last);
    bb_write_fill(out, '!', instruction->negated);
    bb_write_fill(out, ' ', instruction->first.kind != BB_SED_NO_ADDRESS);
    bb_write_byte(out, (char)(instruction->command == '0' ? 'r' : instruction->command));
    write_operands(out, instruction);
}

void bb_sed_debug_script(bb_sed_editor *editor)
{
    bb_write_text(editor->call->out, "SED PROGRAM:\n");
    for (size_t i = 0; i < editor->script->code.count; i++)
        bb_sed_debug_instruction(editor, "  ", &editor->script->code.items[i]);
}

static void write_space(bb_writer *out, const char *heading, const bb_sed_space *space)
{
    bb_write_text(out, heading);
    write_visibly(out, space->text, false);
    bb_write_byte(out, '\n');
}

void bb_sed_debug_input(bb_sed_editor *editor)
{
    bb_str name = bb_str_is(editor->input.name, "-") ? BB_STR("STDIN") : editor->input.name;
    bb_write_format(editor->call->out, "INPUT:   '%.*s' line %" PRIu64 "\n", BB_FMT(name), editor->input.line);
    write_space(editor->call->out, "PATTERN: ", &editor->pattern);
}

void bb_sed_debug_match(bb_sed_editor *editor, const bb_sed_substitution *substitution)
{
    bb_writer *out = editor->call->out;
    bb_span spans[MOST_SPANS];
    if (!bb_regex_search(bb_sed_use_regex(editor, &substitution->pattern), editor->pattern.text, 0, spans, MOST_SPANS))
        return;
    bb_write_text(out, "MATCHED REGEX REGISTERS\n");
    for (size_t i = 0; i < MOST_SPANS && spans[i].start != BB_NOT_FOUND; i++) {
        bb_write_format(out, "  regex[%zu] = %zu-%zu '", i, spans[i].start, spans[i].end);
        bb_write(out, bb_str_slice(editor->pattern.text, spans[i].start, spans[i].end));
        bb_write_text(out, "'\n");
    }
}

void bb_sed_debug_effect(bb_sed_editor *editor, char command)
{
    if (bb_str_has(BB_STR("DGNnsxyz"), command))
        write_space(editor->call->out, "PATTERN: ", &editor->pattern);
    if (bb_str_has(BB_STR("Hghx"), command))
        write_space(editor->call->out, "HOLD:    ", &editor->hold);
}
