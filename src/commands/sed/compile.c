/* Reads a sed script's addresses and commands. */
#include "base/version_order.h"
#include "commands/sed/compiler.h"

void bb_sed_fail(bb_sed_compiler *c, const char *format, ...)
{
    bb_buf message = bb_buf_new(c->call->heap);
    const bb_sed_source *source = c->place.source;
    if (source->path.ptr)
        bb_buf_printf(&message, "file %.*s line %zu: ", BB_FMT(source->path),
                      1 + bb_scan_count(bb_str_take(source->text, c->place.at), '\n'));
    else
        bb_buf_printf(&message, "-e expression #%zu, char %zu: ", c->place.expression, c->place.at);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    bb_fail(c->call, "%.*s", BB_FMT(bb_buf_str(&message)));
}

static int peek_after_blanks(bb_sed_compiler *c)
{
    while (bb_is_blank(bb_sed_peek(c)))
        bb_sed_take(c);
    return bb_sed_peek(c);
}

static bool skip_after_blanks(bb_sed_compiler *c, char byte)
{
    peek_after_blanks(c);
    return bb_sed_skip(c, byte);
}

static uint64_t read_number(bb_sed_compiler *c)
{
    uint64_t number;
    peek_after_blanks(c);
    c->place.at += bb_scan_uint(bb_str_drop(c->place.source->text, c->place.at), 10, &number, NULL);
    return number;
}

/* Reads after any blanks up to one of `stops`. */
static bb_str read_until(bb_sed_compiler *c, bb_str stops)
{
    peek_after_blanks(c);
    size_t start = c->place.at;
    while (bb_sed_peek(c) != BB_SED_END && !bb_str_has(stops, (char)bb_sed_peek(c)))
        bb_sed_take(c);
    return bb_str_slice(c->place.source->text, start, c->place.at);
}

static bb_str read_label(bb_sed_compiler *c)
{
    return read_until(c, BB_STR(" \t\n\r;}#"));
}

static bool ends_command(int byte)
{
    return byte == BB_SED_END || byte == '\n' || byte == ';' || byte == '}' || byte == '#';
}

static void expect_end_of_command(bb_sed_compiler *c)
{
    if (ends_command(peek_after_blanks(c)))
        return;
    bb_sed_take(c);
    bb_sed_fail(c, "extra characters after command");
}

static void refuse_in_sandbox(bb_sed_compiler *c)
{
    if (c->options->sandbox)
        bb_sed_fail(c, "e/r/w commands disabled in sandbox mode");
}

static bb_str read_path(bb_sed_compiler *c)
{
    refuse_in_sandbox(c);
    bb_str path = read_until(c, BB_STR("\n"));
    bb_sed_take(c);
    if (!path.len)
        bb_sed_fail(c, "missing filename in r/R/w/W commands");
    return path;
}

static bb_sed_output *open_output(bb_sed_compiler *c)
{
    bb_call *call = c->call;
    bb_str path = read_path(c);
    bb_map_entry *entry = bb_map_put(call->heap, &c->script.outputs, path);
    if (entry->value)
        return entry->value;
    bb_sed_output *output = entry->value = BB_NEW(call->heap, bb_sed_output);
    output->path = path;
    int error = 0;
    if (bb_str_is(path, "/dev/stdout"))
        output->writer = call->out;
    else if (bb_str_is(path, "/dev/stderr"))
        output->writer = bb_output_to(call, bb_fds_get(call->fds, 2));
    else
        output->writer = bb_open_output(call, path, BB_OPEN_REPLACE, &error);
    if (!output->writer)
        bb_sed_fail_on_file(call, "couldn't open file", path, bb_error_text(error));
    output->writer->failed = call->out->failed;
    return output;
}

static bb_sed_file *open_input(bb_sed_compiler *c)
{
    bb_str path = read_path(c);
    bb_map_entry *entry = bb_map_put(c->call->heap, &c->script.inputs, path);
    if (!entry->value) {
        bb_sed_file *file = entry->value = BB_NEW(c->call->heap, bb_sed_file);
        *file = (bb_sed_file){bb_open_input(c->call, path, &(int){0}), path};
    }
    return entry->value;
}

static bb_sed_address read_regex_address(bb_sed_compiler *c)
{
    int delimiter = bb_sed_take(c);
    bb_str written;
    if (!bb_sed_read_delimited(c, delimiter == '\\' ? bb_sed_take(c) : delimiter, true, &written))
        bb_sed_fail(c, "unterminated address regex");
    unsigned flags = 0;
    for (int flag; !c->options->posix && ((flag = peek_after_blanks(c)) == 'I' || flag == 'M'); bb_sed_take(c))
        flags |= flag == 'I' ? BB_REGEX_IGNORE_CASE : BB_REGEX_MULTILINE;
    return (bb_sed_address){.kind = BB_SED_MATCH, .pattern = bb_sed_compile_regex(c, written, flags)};
}

static bb_sed_address read_address(bb_sed_compiler *c)
{
    bb_sed_address address = {0};
    int first = peek_after_blanks(c);
    if (first == '/' || first == '\\')
        return read_regex_address(c);
    if (bb_is_digit(first)) {
        address.line = read_number(c);
        if (!c->options->posix && skip_after_blanks(c, '~'))
            address.step = read_number(c);
        address.kind = address.step ? BB_SED_EVERY : BB_SED_LINE;
    } else if ((first == '+' || first == '~') && !c->options->posix) {
        bb_sed_take(c);
        address.kind = first == '+' ? BB_SED_FURTHER : BB_SED_MULTIPLE;
        address.step = read_number(c);
    } else if (bb_sed_skip(c, '$')) {
        address.kind = BB_SED_LAST;
    }
    return address;
}

/* Reads the addresses, a ! and the command's letter. */
static bb_sed_instruction read_head(bb_sed_compiler *c)
{
    bb_sed_instruction head = {.first = read_address(c)};
    if (head.first.kind == BB_SED_FURTHER || head.first.kind == BB_SED_MULTIPLE)
        bb_sed_fail(c, "invalid usage of +N or ~N as first address");
    if (head.first.kind && skip_after_blanks(c, ',') && !(head.last = read_address(c)).kind) {
        bb_sed_take(c);
        bb_sed_fail(c, "unexpected `,'");
    }
    peek_after_blanks(c);
    int command = bb_sed_take(c);
    if (head.first.kind == BB_SED_LINE && head.first.line == 0) {
        bool prepends = command == 'r' && !head.last.kind;
        if (c->options->posix || (!prepends && head.last.kind != BB_SED_MATCH))
            bb_sed_fail(c, "invalid usage of line address 0");
    }
    if (command == '!') {
        head.negated = true;
        peek_after_blanks(c);
        if ((command = bb_sed_take(c)) == '!')
            bb_sed_fail(c, "multiple `!'s");
    }
    if (command == BB_SED_END)
        bb_sed_fail(c, "missing command");
    head.command = (char)command;
    return head;
}

/* Reads the lines of the latest a, i or c. They go on in the next source if this one ends with a backslash. */
static bb_str read_text_lines(bb_sed_compiler *c)
{
    c->text_continues = false;
    for (int byte; !c->text_continues && (byte = bb_sed_take(c)) != BB_SED_END && byte != '\n';) {
        c->text_continues = byte == '\\' && bb_sed_peek(c) == BB_SED_END;
        if (!c->text_continues)
            bb_buf_add_byte(&c->text, (char)byte);
        if (byte == '\\' && !c->text_continues)
            bb_buf_add_byte(&c->text, (char)bb_sed_take(c));
    }
    bb_buf_add_byte(&c->text, '\n');
    return bb_sed_decode_text(c, bb_buf_str(&c->text));
}

static bb_str read_text(bb_sed_compiler *c)
{
    c->text = bb_buf_new(c->call->heap);
    bool has_backslash = skip_after_blanks(c, '\\');
    if (!has_backslash && (bb_sed_peek(c) == BB_SED_END || c->options->posix)) {
        bb_sed_take(c);
        bb_sed_fail(c, "expected \\ after `a', `c' or `i'");
    }
    if (has_backslash && bb_sed_peek(c) == BB_SED_END) {
        c->text_continues = true;
        return BB_STR("");
    }
    if (has_backslash)
        bb_sed_skip(c, '\n');
    return read_text_lines(c);
}

static void read_occurrence(bb_sed_compiler *c, bb_sed_substitution *substitution)
{
    if (substitution->occurrence)
        bb_sed_fail(c, "multiple number options to `s' command");
    c->place.at--;
    if (!(substitution->occurrence = read_number(c)))
        bb_sed_fail(c, "number option to `s' command may not be zero");
}

/* Returns the flags for the regular expression. */
static unsigned read_substitution_flags(bb_sed_compiler *c, bb_sed_substitution *s)
{
    unsigned flags = 0;
    bool is_gnu = !c->options->posix;
    while (!s->output && !ends_command(peek_after_blanks(c))) {
        char flag = (char)bb_sed_take(c);
        if (bb_to_lower(flag) == 'i' && is_gnu) {
            flags |= BB_REGEX_IGNORE_CASE;
        } else if (bb_to_lower(flag) == 'm' && is_gnu) {
            flags |= BB_REGEX_MULTILINE;
        } else if (flag == 'e' && is_gnu) {
            refuse_in_sandbox(c);
            s->evaluates = true;
            s->prints_before_evaluating = s->prints;
            s->prints = false;
        } else if (flag == 'g' || flag == 'p') {
            bool *setting = flag == 'g' ? &s->global : &s->prints;
            if (*setting)
                bb_sed_fail(c, "multiple `%c' options to `s' command", flag);
            *setting = true;
        } else if (flag == 'w') {
            s->output = open_output(c);
        } else if (bb_is_digit(flag)) {
            read_occurrence(c, s);
        } else if (flag != '\r' || bb_sed_peek(c) != '\n') {
            bb_sed_fail(c, "unknown option to `s'");
        }
    }
    if (!s->output && (bb_sed_peek(c) == ';' || bb_sed_peek(c) == '\n'))
        bb_sed_take(c);
    return flags;
}

static void read_two_operands(bb_sed_compiler *c, char command, bb_str *first, bb_str *second)
{
    int delimiter = bb_sed_take(c);
    if (!bb_sed_read_delimited(c, delimiter, command == 's', first) ||
        !bb_sed_read_delimited(c, delimiter, false, second))
        bb_sed_fail(c, "unterminated `%c' command", command);
}

static bb_sed_substitution *read_substitution(bb_sed_compiler *c)
{
    bb_str pattern, replacement;
    read_two_operands(c, 's', &pattern, &replacement);
    bb_sed_substitution *substitution = BB_NEW(c->call->heap, bb_sed_substitution);
    substitution->pattern = bb_sed_compile_regex(c, pattern, read_substitution_flags(c, substitution));
    bb_sed_compile_replacement(c, substitution, replacement);
    return substitution;
}

static bb_sed_translation *read_translation(bb_sed_compiler *c)
{
    bb_str from, to;
    read_two_operands(c, 'y', &from, &to);
    bb_sed_translation *translation = bb_sed_compile_translation(c, from, to);
    expect_end_of_command(c);
    return translation;
}

static void read_operands(bb_sed_compiler *c, bb_sed_instruction *instruction)
{
    switch (instruction->command) {
    case '{':
        BB_VEC_PUSH(c->call->heap, &c->blocks, (bb_sed_open_block){c->script.code.count, c->place});
        break;
    case 'a':
    case 'i':
    case 'c':
        instruction->text = read_text(c);
        break;
    case 'e':
        refuse_in_sandbox(c);
        if (peek_after_blanks(c) != BB_SED_END && bb_sed_peek(c) != '\n')
            instruction->text = read_text(c);
        break;
    case 'b':
    case 't':
    case 'T':
        instruction->text = read_label(c);
        break;
    case 'q':
    case 'Q':
    case 'l':
        if (instruction->command != 'l' && instruction->last.kind)
            bb_sed_fail(c, "command only uses one address");
        instruction->number =
            bb_is_digit(peek_after_blanks(c)) && !c->options->posix ? (int64_t)(read_number(c) & INT64_MAX) : -1;
        expect_end_of_command(c);
        break;
    case 'r':
        instruction->text = read_path(c);
        if (instruction->first.kind == BB_SED_LINE && !instruction->first.line && !instruction->last.kind) {
            instruction->command = '0';
            instruction->first.line = 1;
        }
        break;
    case 'R':
        instruction->file = open_input(c);
        break;
    case 'w':
    case 'W':
        instruction->output = open_output(c);
        break;
    case 's':
        instruction->substitution = read_substitution(c);
        break;
    case 'y':
        instruction->translation = read_translation(c);
        break;
    default:
        expect_end_of_command(c);
    }
}

static void define_label(bb_sed_compiler *c, bb_sed_instruction *head)
{
    if (head->first.kind)
        bb_sed_fail(c, ": doesn't want any addresses");
    bb_str label = head->text = read_label(c);
    if (!label.len)
        bb_sed_fail(c, "\":\" lacks a label");
    bb_map_put(c->call->heap, &c->labels, label)->number = c->script.code.count;
}

static void close_block(bb_sed_compiler *c, const bb_sed_instruction *head)
{
    if (!c->blocks.count)
        bb_sed_fail(c, "unexpected `}'");
    if (head->first.kind)
        bb_sed_fail(c, "`}' doesn't want any addresses");
    expect_end_of_command(c);
    c->script.code.items[c->blocks.items[--c->blocks.count].instruction].target = c->script.code.count;
}

static void read_comment(bb_sed_compiler *c, const bb_sed_instruction *head, bool starts_script)
{
    if (head->first.kind)
        bb_sed_fail(c, "comments don't accept any addresses");
    bool follows_at_once = bb_sed_peek(c) == 'n';
    c->options->quiet |= bb_str_is(read_until(c, BB_STR("\n")), "n") && follows_at_once && starts_script;
}

static void read_command(bb_sed_compiler *c, bool starts_script)
{
    bb_sed_instruction instruction = read_head(c);
    char command = instruction.command;
    bool is_known = bb_str_has(BB_STR("#:{}=abcdDgGhHilnNpPqrstwxy"), command) ||
                    (!c->options->posix && bb_str_has(BB_STR("eFQRTvWz"), command));
    if (!is_known)
        bb_sed_fail(c, "unknown command: `%c'", command);
    if (command == '#') {
        read_comment(c, &instruction, starts_script);
    } else if (command == ':') {
        define_label(c, &instruction);
    } else if (command == '}') {
        close_block(c, &instruction);
    } else if (command == 'v') {
        if (bb_version_compare(read_label(c), BB_STR("4.9")) > 0)
            bb_sed_fail(c, "expected newer version of sed");
    } else {
        read_operands(c, &instruction);
    }
    if (command != '#' && command != 'v' && (c->options->debug || (command != ':' && command != '}')))
        BB_VEC_PUSH(c->call->heap, &c->script.code, instruction);
}

static void read_source(bb_sed_compiler *c, bool is_first)
{
    if (c->text_continues)
        c->script.code.items[c->script.code.count - 1].text = read_text_lines(c);
    for (int next; (next = bb_sed_peek(c)) != BB_SED_END; bb_tick(c->call->run, 1)) {
        if (next == ';' || bb_is_space(next))
            bb_sed_take(c);
        else
            read_command(c, is_first && c->place.at == 0);
    }
}

static void resolve_branches(bb_sed_compiler *c)
{
    for (size_t i = 0; i < c->script.code.count; i++) {
        bb_sed_instruction *branch = &c->script.code.items[i];
        if (!bb_str_has(BB_STR("btT"), branch->command))
            continue;
        const bb_map_entry *label = bb_map_find(&c->labels, branch->text);
        if (!label && branch->text.len) {
            bb_warn(c->call, "can't find label for jump to `%.*s'", BB_FMT(branch->text));
            bb_exit(c->call, BB_SED_FAILED);
        }
        branch->target = label ? label->number : c->script.code.count;
    }
}

bb_sed_script bb_sed_compile(bb_call *call, bb_sed_options *options, const bb_sed_source *sources, size_t count)
{
    bb_sed_compiler c = {.call = call, .options = options};
    for (size_t i = 0; i < count; i++) {
        c.place = (bb_sed_place){&sources[i], c.place.expression + !sources[i].path.ptr, 0};
        read_source(&c, i == 0);
    }
    if (c.blocks.count) {
        c.place = c.blocks.items[c.blocks.count - 1].place;
        if (!c.place.source->path.ptr)
            c.place.at = 0;
        bb_sed_fail(&c, "unmatched `{'");
    }
    resolve_branches(&c);
    return c.script;
}
