/* strings: finds runs of printable characters. Every file is scanned whole; none is read as an object file. */
#include "base/utf8.h"
#include "commands/data/dump.h"
#include "commands/size.h"
#include "commands/standard_options.h"
#include "commands/text/text.h"

typedef enum { UNICODE_BYTES, UNICODE_INVALID, UNICODE_AS_IS, UNICODE_HEX, UNICODE_ESCAPE } unicode_style;

typedef struct {
    bb_call *call;
    bool names, all_whitespace;
    bb_str shortest_text, radix, encoding, unicode_text, separator;
    uint64_t shortest;
    size_t unit_size;
    bool big_endian;
    unicode_style unicode;
    bool printable[256];
    bb_byte_set unprintable;
    bb_str name; /* of the current input */
} strings_state;

static const bb_option options[] = {
    {'a', "all", NULL, "scan all of each file, which is always so", BB_KEY(0)},
    {'e', "encoding", "CODE", "characters have 7 bits (s), 8 (S), 16 (b, l) or 32 (B, L)",
     BB_TEXT(strings_state, encoding)},
    {'f', "print-file-name", NULL, "put the file's name before each string", BB_FLAG(strings_state, names)},
    {'n', "bytes", "COUNT", "a string has at least COUNT characters instead of 4",
     BB_TEXT(strings_state, shortest_text)},
    {'0', NULL, NULL, NULL, BB_TEXT(strings_state, shortest_text)},
    {'s', "output-separator", "TEXT", "end each string with TEXT", BB_TEXT(strings_state, separator)},
    {'t', "radix", "BASE", "put the offset before each string: d, o or x", BB_TEXT(strings_state, radix)},
    {'o', NULL, NULL, "the same as -t o", BB_KEY(0)},
    {'U', "unicode", "STYLE", "how to show UTF-8: default, invalid, locale, hex, escape or highlight",
     BB_TEXT(strings_state, unicode_text)},
    {'w', "include-all-whitespace", NULL, "count newlines and returns as printable",
     BB_FLAG(strings_state, all_whitespace)},
    BB_SHORT_STANDARD_OPTIONS,
    {'v', NULL, NULL, NULL, BB_KEY(0)},
    {0},
};

static void start_string(const strings_state *s, unsigned long long offset)
{
    char radix = bb_str_at(s->radix, 0);
    if (s->names)
        bb_write_format(s->call->out, "%.*s: ", BB_FMT(s->name));
    if (radix)
        bb_write_format(s->call->out, radix == 'd' ? "%7llu " : radix == 'o' ? "%7llo " : "%7llx ", offset);
}

static void consume(bb_reader *input, size_t count, uint64_t *offset)
{
    input->window = bb_str_drop(input->window, count);
    *offset += count;
}

/* Moves the window to the start of a run that is long enough. */
static bool find_bytes(const strings_state *s, bb_reader *input, uint64_t *offset)
{
    size_t run = 0;
    do {
        bb_str window = input->window;
        for (size_t at = run; at < window.len;) {
            run = (run + 1) & -(size_t)s->printable[(unsigned char)window.ptr[at++]];
            if (run >= s->shortest) {
                consume(input, at - run, offset);
                return true;
            }
        }
        consume(input, window.len - run, offset);
    } while (bb_reader_extend(input));
    return false;
}

static void scan_bytes(const strings_state *s, bb_reader *input)
{
    for (uint64_t offset = 0; find_bytes(s, input, &offset);) {
        start_string(s, offset);
        do {
            size_t length = bb_scan_set(input->window, &s->unprintable);
            bb_write(s->call->out, bb_str_take(input->window, length));
            consume(input, length, &offset);
        } while (!input->window.len && bb_reader_extend(input));
        bb_write(s->call->out, s->separator);
    }
}

static void add_multibyte(const strings_state *s, bb_buf *text, bb_str bytes, uint32_t code)
{
    if (s->unicode == UNICODE_AS_IS)
        bb_buf_add(text, bytes);
    else if (s->unicode == UNICODE_ESCAPE)
        bb_buf_printf(text, code > 0xffff ? "\\u%06x" : "\\u%04x", code);
    else
        bb_buf_printf(text, "<0x%llx>", (unsigned long long)bb_load_unit(bytes.ptr, bytes.len, true));
}

/* Appends the character that the window starts with and returns its length, or 0 if it cannot be printed. */
static size_t add_character(const strings_state *s, bb_buf *text, bb_str window)
{
    if (window.len < s->unit_size)
        return 0;
    uint64_t code = bb_load_unit(window.ptr, s->unit_size, s->big_endian);
    if (code < 256 && s->printable[code]) {
        bb_buf_add_byte(text, (char)code);
        return s->unit_size;
    }
    bb_char character = s->unicode ? bb_utf8_decode(window) : (bb_char){0, 1};
    if (character.length == 1)
        return 0;
    add_multibyte(s, text, bb_str_take(window, character.length), character.code);
    return character.length;
}

static void scan_characters(const strings_state *s, bb_reader *input)
{
    bb_buf text = bb_buf_new(s->call->heap);
    uint64_t offset = 0, start = 0, count = 0;
    for (bool more = true; more;) {
        while (input->window.len < sizeof(uint32_t) && bb_reader_extend(input))
            continue;
        more = input->window.len;
        size_t length = add_character(s, &text, input->window);
        consume(input, BB_MAX(length, 1), &offset);
        if (length) {
            count++;
            continue;
        }
        if (count >= s->shortest) {
            start_string(s, start);
            bb_write(s->call->out, bb_buf_str(&text));
            bb_write(s->call->out, s->separator);
        }
        text.len = count = 0;
        start = offset;
    }
    bb_buf_free(&text);
}

static void scan_operand(strings_state *s, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(s->call, path, &error);
    s->name = bb_str_is(path, "-") ? BB_STR("{standard input}") : path;
    if (input) {
        (s->unit_size > 1 || s->unicode > UNICODE_INVALID ? scan_characters : scan_bytes)(s, input);
        error = input->error;
        bb_reader_close(input);
    }
    if (error == ENOENT)
        bb_warn(s->call, "'%.*s': No such file", BB_FMT(path));
    else if (error == EISDIR)
        bb_warn(s->call, "Warning: '%.*s' is a directory", BB_FMT(path));
    else if (error)
        bb_warn(s->call, "%.*s: %s", BB_FMT(path), bb_error_text(error));
    s->call->status |= error != 0;
}

static unicode_style parse_unicode_style(bb_call *call, bb_str text)
{
    static const struct {
        const char *name, *letter;
        unicode_style style;
    } styles[] = {{"default", "d", UNICODE_BYTES}, {"invalid", "i", UNICODE_INVALID},
                  {"locale", "l", UNICODE_AS_IS},  {"hex", "x", UNICODE_HEX},
                  {"escape", "e", UNICODE_ESCAPE}, {"highlight", "h", UNICODE_ESCAPE}};
    for (size_t i = 0; i < BB_COUNT(styles); i++) {
        if (bb_str_is(text, styles[i].name) || bb_str_is(text, styles[i].letter))
            return styles[i].style;
    }
    bb_fail(call, "invalid argument to -U/--unicode: %.*s", BB_FMT(text));
}

static void require_letter(bb_call *call, const char *option, bb_str argument, bb_str letters)
{
    if (argument.ptr && (argument.len != 1 || !bb_str_has(letters, argument.ptr[0])))
        bb_fail_usage(call, "invalid argument to %s: %.*s", option, BB_FMT(argument));
}

static void interpret_options(strings_state *s)
{
    if (bb_size_parse(s->shortest_text, 0, "", &s->shortest) != BB_SIZE_OK)
        bb_fail(s->call, "invalid integer argument %.*s", BB_FMT(s->shortest_text));
    if (!s->shortest)
        bb_fail(s->call, "invalid minimum string length 0");
    require_letter(s->call, "-t/--radix", s->radix, BB_STR("dox"));
    require_letter(s->call, "-e/--encoding", s->encoding, BB_STR("sSblBL"));
    s->unicode = parse_unicode_style(s->call, s->unicode_text);
    char code = s->unicode ? 's' : s->encoding.ptr[0];
    s->unit_size = bb_to_lower(code) == 's' ? 1 : bb_is_lower(code) ? 2 : 4;
    s->big_endian = bb_to_lower(code) == 'b';
    for (int byte = 0; byte < 256; byte++) {
        s->printable[byte] = bb_is_print(byte) || byte == '\t' || (code == 'S' && byte > 127) ||
                             (s->all_whitespace && bb_is_space(byte));
        if (!s->printable[byte])
            bb_byte_set_add(&s->unprintable, (char)byte);
    }
}

static int strings_main(bb_call *call)
{
    strings_state s = {.call = call,
                       .shortest_text = BB_STR("4"),
                       .encoding = BB_STR("s"),
                       .unicode_text = BB_STR("d"),
                       .separator = BB_STR("\n")};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_next_option_or_answer(call, &parser, &s));) {
        if (option->letter == 'o')
            s.radix = BB_STR("o");
        else if (option->letter == 'v')
            bb_answer_option(call, BB_STR("--version"));
    }
    interpret_options(&s);
    bb_strs paths = bb_operands_or_stdin(call, parser.operands);
    for (size_t i = 0; i < paths.count; i++) {
        /* Beside files, a lone dash is an old spelling of -a. */
        if (paths.count == 1 || !bb_str_is(paths.items[i], "-"))
            scan_operand(&s, paths.items[i]);
    }
    return call->status;
}

const bb_command bb_command_strings = {
    .name = "strings",
    .main = strings_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "List the runs of printable characters in the files.",
    .version = "(GNU Binutils) 2.40",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
