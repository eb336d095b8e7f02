/* Runs a sed script: the cycle, addresses, and every command but s and y. */
#include "base/escape.h"
#include "commands/sed/editor.h"
#include "io/capture.h"

typedef enum {
    GO_ON,
    END_CYCLE,
    DELETE,  /* ends the cycle without printing */
    DISCARD, /* the same for D, which --debug does not announce */
    RESTART, /* the same, and the next reads no line */
    QUIT,
    QUIT_SILENTLY,
} outcome;

static void pay_newline(bb_sed_editor *editor, bb_sed_output *output)
{
    if (BB_UNLIKELY(output->owes_newline))
        bb_write_byte(output->writer, editor->delimiter);
    output->owes_newline = false;
}

static inline void write_line(bb_sed_editor *editor, bb_sed_output *output, bb_str text, bool unterminated)
{
    pay_newline(editor, output);
    bb_write(output->writer, text);
    if (!unterminated)
        bb_write_byte(output->writer, editor->delimiter);
    output->owes_newline = unterminated;
    bb_spend(editor->run, text.len / 32);
}

static inline void print_pattern(bb_sed_editor *editor, bb_sed_output *output)
{
    write_line(editor, output, editor->pattern.text, editor->pattern.unterminated);
}

static void print_first_line(bb_sed_editor *editor, bb_sed_output *output)
{
    size_t end = bb_str_find(editor->pattern.text, editor->delimiter);
    write_line(editor, output, bb_str_take(editor->pattern.text, end),
               end == BB_NOT_FOUND && editor->pattern.unterminated);
}

/* The text of i or c, which has a newline of its own. */
static void print_text(bb_sed_editor *editor, bb_str text)
{
    pay_newline(editor, &editor->output);
    if (text.len)
        write_line(editor, &editor->output, bb_str_drop_last(text, 1), false);
}

static void flush_outputs(bb_sed_editor *editor)
{
    bb_writer_flush(editor->call->out);
    size_t position = 0;
    for (const bb_map_entry *entry; (entry = bb_map_next(&editor->script->outputs, &position));)
        bb_writer_flush(((bb_sed_output *)entry->value)->writer);
}

static void copy_file(bb_sed_editor *editor, bb_str path)
{
    if (editor->script->outputs.count)
        flush_outputs(editor);
    bb_reader *reader = bb_open_input(editor->call, path, &(int){0});
    if (!reader)
        return;
    for (bb_str block; bb_read_block(reader, &block);)
        bb_write(editor->output.writer, block);
    bb_sed_check_reader(editor, reader, path);
    bb_reader_close(reader);
}

static void write_appended(bb_sed_editor *editor)
{
    for (size_t i = 0; i < editor->appended.count; i++) {
        bb_sed_appended item = editor->appended.items[i];
        pay_newline(editor, &editor->output);
        if (item.is_path)
            copy_file(editor, item.text);
        else
            bb_write(editor->output.writer, item.text);
        if (item.is_owned)
            bb_str_free(editor->call->heap, item.text);
    }
    editor->appended.count = 0;
}

static void append_line_from(bb_sed_editor *editor, const bb_sed_file *file)
{
    bb_reader *reader = file->reader;
    bb_str line;
    if (!reader)
        return;
    if (!bb_read_record(reader, editor->delimiter, &line)) {
        bb_sed_check_reader(editor, reader, file->path);
        return;
    }
    bb_str text = bb_str_concat(editor->call->heap, line, (bb_str){&editor->delimiter, !reader->unterminated});
    BB_VEC_PUSH(editor->call->heap, &editor->appended, (bb_sed_appended){.text = text, .is_owned = true});
}

static void reset_ranges(bb_sed_editor *editor)
{
    editor->input.line = 0;
    bb_spend(editor->run, editor->script->code.count);
    for (size_t i = 0; i < editor->script->code.count; i++) {
        bb_sed_instruction *instruction = &editor->script->code.items[i];
        bool starts_at_zero = instruction->first.kind == BB_SED_LINE && instruction->first.line == 0;
        instruction->range = starts_at_zero ? BB_SED_RANGE_OPEN : BB_SED_RANGE_WAITING;
    }
}

/* With -s or -i, nothing is carried from one file to the next. */
static void start_afresh(bb_sed_editor *editor)
{
    reset_ranges(editor);
    editor->hold.text.len = 0;
    size_t position = 0;
    for (const bb_map_entry *entry; (entry = bb_map_next(&editor->script->inputs, &position));) {
        bb_sed_file *file = entry->value;
        if (file->reader && file->reader->file && bb_file_can_seek(file->reader->file)) {
            bb_reader_close(file->reader);
            file->reader = bb_open_input(editor->call, file->path, &(int){0});
        }
    }
}

static bool read_from_next_file(bb_sed_editor *editor, bb_str *line)
{
    while (bb_sed_next_file(editor)) {
        if (editor->options->separate)
            start_afresh(editor);
        if (bb_read_record(editor->input.reader, editor->delimiter, line))
            return true;
    }
    return false;
}

/* Also writes what has been appended. The pattern space must not be lent if it is still needed. */
static inline bool read_line(bb_sed_editor *editor, bb_str *line)
{
    if (editor->appended.count)
        write_appended(editor);
    if (editor->options->unbuffered)
        flush_outputs(editor);
    bb_reader *reader = editor->input.reader;
    if (!(reader && bb_read_record(reader, editor->delimiter, line)) && !read_from_next_file(editor, line))
        return false;
    editor->pattern.unterminated = editor->input.reader->unterminated;
    editor->input.line++;
    editor->substituted = false;
    editor->branches = 0;
    return true;
}

static inline bool read_pattern(bb_sed_editor *editor)
{
    editor->pattern.lent = true;
    return read_line(editor, &editor->pattern.text);
}

static void add_to_space(bb_sed_editor *editor, bb_sed_space *space, bb_str text)
{
    bb_sed_check_size(editor, editor->pattern.text.len + editor->hold.text.len + text.len);
    bb_sed_own(space);
    bb_buf_add_byte(&space->buffer, editor->delimiter);
    bb_buf_add(&space->buffer, text);
    space->text = bb_buf_str(&space->buffer);
    bb_spend(editor->run, bb_byte_steps(text.len));
}

static void copy_space(bb_sed_editor *editor, bb_sed_space *to, const bb_sed_space *from)
{
    *to = (bb_sed_space){from->text, to->buffer, true, from->unterminated};
    bb_sed_own(to);
    bb_spend(editor->run, bb_byte_steps(from->text.len));
}

static void exchange_spaces(bb_sed_editor *editor)
{
    bb_sed_own(&editor->pattern);
    bb_sed_space held = editor->hold;
    editor->hold = editor->pattern;
    editor->pattern = held;
}

static outcome next_line(bb_sed_editor *editor)
{
    if (bb_sed_at_last_line(editor))
        return END_CYCLE;
    if (!editor->options->quiet)
        print_pattern(editor, &editor->output);
    return read_pattern(editor) ? GO_ON : QUIT_SILENTLY;
}

static outcome add_next_line(bb_sed_editor *editor)
{
    if (bb_sed_at_last_line(editor))
        return editor->options->posixly_correct ? DELETE : END_CYCLE;
    bb_spend(editor->run, editor->pattern.text.ptr == editor->pattern.buffer.ptr ? 0 : editor->pattern.text.len / 32);
    bb_sed_own(&editor->pattern);
    bb_str line;
    if (!read_line(editor, &line))
        return QUIT;
    add_to_space(editor, &editor->pattern, line);
    return GO_ON;
}

static void count_branch(bb_sed_editor *editor)
{
    bb_limit_check(editor->run, BB_LIMIT_SED_ITERATIONS, ++editor->branches);
}

static outcome delete_first_line(bb_sed_editor *editor)
{
    size_t end = bb_str_find(editor->pattern.text, editor->delimiter);
    if (end == BB_NOT_FOUND)
        return DISCARD;
    editor->pattern.text = bb_str_drop(editor->pattern.text, end + 1);
    count_branch(editor);
    return RESTART;
}

static void list_pattern(bb_sed_editor *editor, uint64_t width)
{
    bb_writer *out = editor->output.writer;
    pay_newline(editor, &editor->output);
    uint64_t column = 0;
    for (size_t i = 0; i < editor->pattern.text.len; i++) {
        unsigned char byte = (unsigned char)editor->pattern.text.ptr[i];
        char letter = (char)(byte == '\\' ? '\\' : bb_escape_letter((char)byte));
        size_t length = letter ? 2 : bb_is_print(byte) ? 1 : 4;
        if (width && column + length >= width) {
            bb_write_record(out, BB_STR("\\"), editor->delimiter);
            column = 0;
        }
        column += length;
        if (length == 4)
            bb_write_format(out, "\\%03o", byte);
        else
            bb_write(out, letter ? (bb_str){(char[]){'\\', letter}, 2} : bb_str_slice(editor->pattern.text, i, i + 1));
        bb_tick(editor->run, 1);
    }
    bb_write_record(out, BB_STR("$"), editor->delimiter);
}

/* Leaves the command's output in the spare buffer. */
static void run_shell(bb_sed_editor *editor, bb_str command)
{
    flush_outputs(editor);
    bb_capture capture;
    bb_cleanup capture_cleanup, file_cleanup;
    bb_file *file = bb_capture_open(&capture, editor->run);
    bb_cleanup_push(editor->run, &capture_cleanup, bb_capture_abandon, &capture);
    bb_cleanup_push(editor->run, &file_cleanup, bb_file_cleanup, file);
    bb_str argv[] = {BB_STR("sh"), BB_STR("-c"), command};
    bb_spawn_run(editor->call, &(bb_spawn){.argv = argv, .argc = BB_COUNT(argv), .standard[1] = file});
    bb_cleanup_finish(editor->run, &file_cleanup);
    bb_capture_wait(&capture, editor->run);
    bb_buf_add(&editor->spare, bb_buf_str(&capture.bytes));
    bb_cleanup_finish(editor->run, &capture_cleanup);
}

static void evaluate(bb_sed_editor *editor, bb_str command)
{
    run_shell(editor, command.len ? command : editor->pattern.text);
    bb_str result = bb_buf_str(&editor->spare);
    if (command.len) {
        pay_newline(editor, &editor->output);
        bb_write(editor->output.writer, result);
        editor->spare.len = 0;
    } else {
        editor->spare.len -= result.len && bb_str_last(result) == editor->delimiter;
        bb_sed_adopt_spare(editor);
    }
}

static void substitute(bb_sed_editor *editor, const bb_sed_substitution *substitution)
{
    if (!bb_sed_substitute(editor, substitution))
        return;
    editor->substituted = true;
    if (substitution->prints_before_evaluating)
        print_pattern(editor, &editor->output);
    if (substitution->evaluates)
        evaluate(editor, BB_STR(""));
    if (substitution->prints)
        print_pattern(editor, &editor->output);
    if (substitution->output)
        print_pattern(editor, substitution->output);
}

static inline bool matches(bb_sed_editor *editor, const bb_sed_address *address)
{
    uint64_t line = editor->input.line;
    switch (address->kind) {
    case BB_SED_MATCH:
        return bb_regex_test(bb_sed_use_regex(editor, &address->pattern), editor->pattern.text);
    case BB_SED_LINE:
        return line == address->line;
    case BB_SED_LAST:
        return bb_sed_at_last_line(editor);
    case BB_SED_EVERY:
        return line >= address->line && (line - address->line) % address->step == 0;
    default:
        return line >= address->line;
    }
}

/* A range that starts at a line number also opens later, if that line was never seen by this instruction. */
static bool opens_range(bb_sed_editor *editor, bb_sed_instruction *instruction)
{
    uint64_t line = editor->input.line;
    const bb_sed_address *first = &instruction->first;
    bb_sed_address *last = &instruction->last;
    if (first->kind == BB_SED_LINE ? instruction->range == BB_SED_RANGE_CLOSED || line < first->line
                                   : !matches(editor, first))
        return false;
    if (last->kind == BB_SED_FURTHER)
        last->line = bb_size_add(line, last->step);
    else if (last->kind == BB_SED_MULTIPLE)
        last->line = last->step ? bb_size_add(line, last->step - line % last->step) : line;
    bool closes = last->kind == BB_SED_LINE ? line >= last->line : last->kind != BB_SED_MATCH && matches(editor, last);
    instruction->range = closes ? BB_SED_RANGE_CLOSED : BB_SED_RANGE_OPEN;
    return first->kind != BB_SED_LINE || last->kind != BB_SED_LINE || line <= last->line || line == first->line;
}

static inline bool is_selected(bb_sed_editor *editor, bb_sed_instruction *instruction)
{
    const bb_sed_address *last = &instruction->last;
    if (!last->kind)
        return !instruction->first.kind || matches(editor, &instruction->first);
    if (instruction->range != BB_SED_RANGE_OPEN)
        return opens_range(editor, instruction);
    if (last->kind == BB_SED_LINE ? editor->input.line >= last->line : matches(editor, last))
        instruction->range = BB_SED_RANGE_CLOSED;
    return last->kind != BB_SED_LINE || editor->input.line <= last->line;
}

static bool takes_branch(bb_sed_editor *editor, char command)
{
    if (command == 'b')
        return true;
    bool taken = editor->substituted == (command == 't');
    editor->substituted = false;
    return taken;
}

static outcome execute(bb_sed_editor *editor, const bb_sed_instruction *instruction, size_t *next)
{
    bb_digits digits;
    switch (instruction->command) {
    case 's':
        substitute(editor, instruction->substitution);
        break;
    case 'y':
        bb_sed_translate(editor, instruction->translation);
        break;
    case 'b':
    case 't':
    case 'T':
        if (takes_branch(editor, instruction->command)) {
            count_branch(editor);
            *next = instruction->target;
        }
        break;
    case 'a':
    case 'r':
        BB_VEC_PUSH(editor->call->heap, &editor->appended,
                    (bb_sed_appended){.text = instruction->text, .is_path = instruction->command == 'r'});
        break;
    case 'R':
        append_line_from(editor, instruction->file);
        break;
    case '0':
        copy_file(editor, instruction->text);
        break;
    case 'i':
        print_text(editor, instruction->text);
        break;
    case 'c':
        if (instruction->range != BB_SED_RANGE_OPEN)
            print_text(editor, instruction->text);
        return DELETE;
    case 'd':
        return DELETE;
    case 'D':
        return delete_first_line(editor);
    case 'e':
        evaluate(editor, instruction->text);
        break;
    case 'F':
        write_line(editor, &editor->output, editor->input.name, false);
        break;
    case '=':
        write_line(editor, &editor->output, bb_format_uint(&digits, editor->input.line), false);
        break;
    case 'g':
        copy_space(editor, &editor->pattern, &editor->hold);
        break;
    case 'G':
        add_to_space(editor, &editor->pattern, editor->hold.text);
        editor->pattern.unterminated = editor->hold.unterminated;
        break;
    case 'h':
        copy_space(editor, &editor->hold, &editor->pattern);
        break;
    case 'H':
        add_to_space(editor, &editor->hold, editor->pattern.text);
        editor->hold.unterminated = editor->pattern.unterminated;
        break;
    case 'x':
        exchange_spaces(editor);
        break;
    case 'z':
        editor->pattern.text.len = 0;
        break;
    case 'l':
        list_pattern(editor, instruction->number < 0 ? editor->options->line_length : (uint64_t)instruction->number);
        break;
    case 'n':
        return next_line(editor);
    case 'N':
        return add_next_line(editor);
    case 'p':
    case 'w':
        print_pattern(editor, instruction->command == 'p' ? &editor->output : instruction->output);
        break;
    case 'P':
    case 'W':
        print_first_line(editor, instruction->command == 'P' ? &editor->output : instruction->output);
        break;
    case 'q':
    case 'Q':
        if (instruction->number > 0)
            editor->call->status = (int)(instruction->number & 0xff);
        return instruction->command == 'q' ? QUIT : QUIT_SILENTLY;
    default:
        break;
    }
    return GO_ON;
}

static inline outcome run_cycle(bb_sed_editor *editor)
{
    bb_sed_instruction *code = editor->script->code.items;
    bool debugs = editor->options->debug;
    for (size_t next = 0, end = editor->script->code.count; next < end;) {
        bb_sed_instruction *instruction = &code[next++];
        bb_tick(editor->run, 1);
        if (BB_UNLIKELY(debugs))
            bb_sed_debug_instruction(editor, "COMMAND: ", instruction);
        if (is_selected(editor, instruction) == instruction->negated) {
            if (instruction->command == '{')
                next = instruction->target;
            continue;
        }
        if (BB_UNLIKELY(debugs) && instruction->command == 's')
            bb_sed_debug_match(editor, instruction->substitution);
        outcome result = execute(editor, instruction, &next);
        if (BB_UNLIKELY(debugs) && (result == GO_ON || result == RESTART))
            bb_sed_debug_effect(editor, instruction->command);
        if (result != GO_ON)
            return result;
    }
    return END_CYCLE;
}

static void run_cycles(bb_sed_editor *editor)
{
    bb_sed_shortcut shortcut = bb_sed_find_shortcut(editor);
    for (outcome result = END_CYCLE; result != QUIT && result != QUIT_SILENTLY;) {
        if (result != RESTART) {
            if (shortcut.pause)
                shortcut.pause--;
            else if (shortcut.kind)
                bb_sed_take_shortcut(editor, &shortcut);
            if (!read_pattern(editor))
                return;
            if (editor->options->debug)
                bb_sed_debug_input(editor);
        }
        result = run_cycle(editor);
        if (editor->options->debug && (result == END_CYCLE || result == DELETE))
            bb_write_text(editor->call->out, "END-OF-CYCLE:\n");
        if ((result == END_CYCLE || result == QUIT) && !editor->options->quiet)
            print_pattern(editor, &editor->output);
        if (result == QUIT) {
            pay_newline(editor, &editor->output);
            write_appended(editor);
        }
    }
}

int bb_sed_run(bb_call *call, const bb_sed_options *options, bb_sed_script *script, bb_strs paths)
{
    bb_str standard_input = BB_STR("-");
    if (!paths.count && options->backup.ptr) {
        bb_warn(call, "no input files");
        return BB_SED_FAILED;
    }
    bb_sed_space empty = {BB_STR(""), bb_buf_new(call->heap), false, false};
    bb_sed_editor editor = {
        .call = call,
        .run = call->run,
        .options = options,
        .script = script,
        .delimiter = options->zero ? '\0' : '\n',
        .input.paths = paths.count ? paths : (bb_strs){&standard_input, 1, 1},
        .output.writer = call->out,
        .pattern = empty,
        .hold = empty,
        .spare = empty.buffer,
    };
    if (options->debug)
        bb_sed_debug_script(&editor);
    reset_ranges(&editor);
    run_cycles(&editor);
    bb_sed_close_file(&editor);
    if (script->outputs.count)
        flush_outputs(&editor);
    return call->status;
}
