/* dos2unix: turns CR LF into LF, in place or as a filter. Options apply to the files that follow them.
 * It has no --license. */
#include <inttypes.h>

#include "commands/replace.h"
#include "commands/standard_options.h"
#include "commands/text/dos_text.h"
#include "commands/text/text.h"

typedef enum { VERBOSITY_NORMAL, VERBOSITY_QUIET, VERBOSITY_VERBOSE } verbosity_level;
typedef enum { LINKS_SKIP, LINKS_FOLLOW, LINKS_REPLACE } link_rule;

enum { DEFAULT_CODE_PAGE = 437 };

typedef struct {
    bb_call *call;
    bb_dos_rules rules;
    verbosity_level verbosity;
    link_rule links;
    bool keeps_date;
    bool new_files;
    bb_str info; /* the letters of -i; a null pointer without it */
    bool has_written_header;
} dos2unix_state;

#define RULE(field, value) BB_CHOICE(dos2unix_state, rules.field, value)

/* The long names are also taken with one dash, which is how -ascii and -437 are usually written. */
static const bb_option options[] = {
    {0, "ascii", NULL, "convert line breaks alone, as by default", RULE(mode, BB_DOS_ASCII)},
    {0, "iso", NULL, "also convert from a DOS code page to ISO 8859-1", RULE(mode, BB_DOS_ISO)},
    {0, "437", NULL, "the same, from this code page; 437 is the default", RULE(code_page, 437)},
    {0, "850", NULL, NULL, RULE(code_page, 850)},
    {0, "860", NULL, NULL, RULE(code_page, 860)},
    {0, "863", NULL, NULL, RULE(code_page, 863)},
    {0, "865", NULL, NULL, RULE(code_page, 865)},
    {0, "1252", NULL, NULL, RULE(code_page, 1252)},
    {'7', NULL, NULL, "also turn bytes above ASCII into spaces", RULE(mode, BB_DOS_SEVEN_BIT)},
    {'c', "convmode", "MODE", "ascii, 7bit, iso, or mac for breaks that are a lone CR", BB_KEY(0)},
    {'b', "keep-bom", NULL, "keep a byte order mark", RULE(mark, BB_DOS_KEEP_MARK)},
    {'m', "add-bom", NULL, "write one", RULE(mark, BB_DOS_ADD_MARK)},
    {'r', "remove-bom", NULL, "remove it, as by default", RULE(mark, BB_DOS_REMOVE_MARK)},
    {'f', "force", NULL, "convert binary files too", BB_FLAG(dos2unix_state, rules.forces)},
    {'s', "safe", NULL, "skip them, as by default", BB_CLEAR(dos2unix_state, rules.forces)},
    {'i', "info", "[LETTERS]", "only describe the files", BB_KEY(0)},
    {'k', "keepdate", NULL, "keep each file's time", BB_FLAG(dos2unix_state, keeps_date)},
    {'l', "newline", NULL, "write two newlines for each break", BB_FLAG(dos2unix_state, rules.doubles_breaks)},
    {'n', "newfile", NULL, "take the files in pairs: input, output", BB_FLAG(dos2unix_state, new_files)},
    {'o', "oldfile", NULL, "convert the files in place, as by default", BB_CLEAR(dos2unix_state, new_files)},
    {'q', "quiet", NULL, "say nothing, and succeed", BB_CHOICE(dos2unix_state, verbosity, VERBOSITY_QUIET)},
    {'v', "verbose", NULL, "say more", BB_CHOICE(dos2unix_state, verbosity, VERBOSITY_VERBOSE)},
    {'u', "keep-utf16", NULL, "do not turn UTF-16 into UTF-8", BB_FLAG(dos2unix_state, rules.keeps_utf16)},
    {0, "assume-utf16le", NULL, "read a file that has no mark as UTF-16LE", RULE(assumed, BB_DOS_UTF16LE)},
    {0, "ul", NULL, NULL, RULE(assumed, BB_DOS_UTF16LE)},
    {0, "assume-utf16be", NULL, "or as UTF-16BE", RULE(assumed, BB_DOS_UTF16BE)},
    {0, "ub", NULL, NULL, RULE(assumed, BB_DOS_UTF16BE)},
    {'F', "follow-symlink", NULL, "convert what a link points to", BB_CHOICE(dos2unix_state, links, LINKS_FOLLOW)},
    {'R', "replace-symlink", NULL, "put a converted file in its place",
     BB_CHOICE(dos2unix_state, links, LINKS_REPLACE)},
    {'S', "skip-symlink", NULL, "skip it, as by default", BB_CHOICE(dos2unix_state, links, LINKS_SKIP)},
    {0, "allow-chown", NULL, "has no effect: there is one user", BB_KEY(0)},
    {0, "no-allow-chown", NULL, NULL, BB_KEY(0)},
    BB_SHORT_STANDARD_OPTIONS,
    {0},
};

#define SAY(state, ...) ((state)->verbosity == VERBOSITY_QUIET ? (void)0 : bb_warn((state)->call, __VA_ARGS__))

/* The status is the errno value. */
static void note_error(dos2unix_state *state, const char *subject, int error)
{
    SAY(state, "%s: %s", subject, bb_error_text(error));
    if (state->verbosity != VERBOSITY_QUIET)
        state->call->status = error;
}

static bool wants(const dos2unix_state *state, char letter)
{
    return bb_str_has(state->info, letter);
}

static bool has_info_columns(const dos2unix_state *state)
{
    return wants(state, 'd') || wants(state, 'u') || wants(state, 'm') || wants(state, 'b') || wants(state, 't');
}

static void write_info_row(const dos2unix_state *state, const char *const cells[5], bb_str name)
{
    static const int widths[] = {6, 6, 6, -8, -6};
    bb_writer *out = state->call->out;
    for (size_t i = 0; i < BB_COUNT(widths); i++) {
        if (wants(state, "dumbt"[i]))
            bb_write_format(out, "  %*s", widths[i], cells[i]);
    }
    if (has_info_columns(state) && name.len)
        bb_write_text(out, "  ");
    bb_write_record(out, name, bb_line_end(wants(state, '0')));
}

static void write_info(dos2unix_state *state, bb_reader *input, bb_str name)
{
    bb_heap *heap = state->call->heap;
    bb_dos_findings found = bb_dos_convert(state->call, &state->rules, input, NULL);
    uint64_t breaks = state->rules.mode == BB_DOS_MAC ? found.mac_breaks : found.dos_breaks;
    if (wants(state, 'c') && (!breaks || (found.is_binary && !state->rules.forces)))
        return;
    if (wants(state, 'h') && !state->has_written_header)
        write_info_row(state, (const char *[]){"DOS", "UNIX", "MAC", "BOM", "TXTBIN"}, BB_STR("FILE"));
    state->has_written_header = true;
    const char *cells[] = {bb_str_printf(heap, "%" PRIu64, found.dos_breaks).ptr,
                           bb_str_printf(heap, "%" PRIu64, found.unix_breaks).ptr,
                           bb_str_printf(heap, "%" PRIu64, found.mac_breaks).ptr, bb_dos_encoding_names[found.mark],
                           found.is_binary ? "binary" : "text"};
    write_info_row(state, cells, wants(state, 'p') ? bb_str_drop(name, bb_str_find_last(name, '/') + 1) : name);
}

/* Returns false, after a message, if the text could not be converted. */
static bool convert_stream(dos2unix_state *state, bb_reader *input, bb_writer *out, const char *name,
                           bb_dos_findings *found)
{
    bb_call *call = state->call;
    *found = bb_dos_convert(call, &state->rules, input, out);
    bool mac = state->rules.mode == BB_DOS_MAC;
    uint64_t breaks = found->dos_breaks + found->unix_breaks + (mac ? found->mac_breaks : 0);
    if (state->verbosity == VERBOSITY_VERBOSE && found->mark)
        bb_warn(call, "Input file %s has %s BOM.", name, bb_dos_encoding_names[found->mark]);
    if (state->rules.mode == BB_DOS_ISO && found->encoding == BB_DOS_BYTES)
        SAY(state, "using code page %d.", state->rules.code_page);
    if (input->error) {
        note_error(state, name, input->error);
    } else if (found->is_binary && !state->rules.forces) {
        SAY(state, "Binary symbol 0x%s%02X found at line %" PRIu64, bb_dos_is_utf16(found->encoding) ? "00" : "",
            (unsigned)found->binary_byte, breaks + 1);
        SAY(state, "Skipping binary file %s", name);
    } else if (found->is_malformed) {
        SAY(state, "Skipping UTF-16 file %s, an UTF-16 conversion error occurred on line %" PRIu64 ".", name,
            breaks + 1);
        call->status = 1;
    } else {
        if (state->verbosity == VERBOSITY_VERBOSE)
            bb_warn(call, "Converted %" PRIu64 " out of %" PRIu64 " line breaks.",
                    mac ? found->mac_breaks : found->dos_breaks, breaks);
        return true;
    }
    return false;
}

static void convert_standard_input(dos2unix_state *state)
{
    bb_call *call = state->call;
    bb_reader *input = bb_require_input(call, BB_STR("-"));
    bb_dos_findings found;
    if (state->info.ptr)
        write_info(state, input, BB_STR(""));
    else if (!convert_stream(state, input, call->out, "stdin", &found) && state->verbosity != VERBOSITY_QUIET)
        call->status = 1;
}

/* NULL, after a message, for what is not a regular file that can be read. */
static bb_reader *open_regular(dos2unix_state *state, const char *path, bb_stat *stat)
{
    int error = bb_vfs_stat(state->call->vfs, bb_str_of(path), stat);
    bool regular = !error && stat->type == BB_TYPE_FILE;
    bb_reader *input = regular ? bb_open_input(state->call, bb_str_of(path), &error) : NULL;
    if (error)
        note_error(state, path, error);
    if (!regular)
        SAY(state, "Skipping %s, not a regular file.", path);
    return input;
}

static void announce(dos2unix_state *state, const char *source, const char *target, bb_dos_encoding encoding)
{
    bb_heap *heap = state->call->heap;
    const char *from = "", *to = "";
    if (bb_dos_is_utf16(encoding)) {
        from = bb_str_printf(heap, "%s ", bb_dos_encoding_names[encoding]).ptr;
        to = state->rules.keeps_utf16 ? from : "UTF-8 ";
    }
    if (state->new_files)
        SAY(state, "converting %sfile %s to %sfile %s in Unix format...", from, source, to, target);
    else
        SAY(state, "converting %sfile %s to %sUnix format...", from, source, to);
}

/* Applies the rule for links to the file that is to be written. Returns false if it is to be skipped. */
static bool resolve_target(dos2unix_state *state, const char *source, bb_str *target)
{
    const bb_vfs *vfs = state->call->vfs;
    bb_stat link;
    if (bb_vfs_lstat(vfs, *target, &link) || link.type != BB_TYPE_SYMLINK || state->links == LINKS_REPLACE)
        return true;
    if (state->links == LINKS_FOLLOW && !bb_vfs_realpath(vfs, *target, BB_REAL_EXISTING, state->call->heap, target))
        return true;
    if (state->new_files)
        SAY(state, "Skipping %s, output file %.*s is a symbolic link.", source, BB_FMT(*target));
    else
        SAY(state, "Skipping symbolic link %s.", source);
    return false;
}

static void convert_file(dos2unix_state *state, const char *source, const char *target)
{
    bb_call *call = state->call;
    bb_str written = bb_str_of(target);
    bb_stat stat;
    bb_reader *input = resolve_target(state, source, &written) ? open_regular(state, source, &stat) : NULL;
    if (!input)
        return;
    bb_replacement *replacement = bb_replacement_new(call);
    replacement->mode = stat.mode & ~(state->new_files ? call->vfs->umask : 0);
    replacement->modified = state->keeps_date ? &stat.modified : NULL;
    bb_dos_findings found;
    bool converted = convert_stream(state, input, replacement->out, source, &found);
    bb_reader_close(input);
    if (!converted) {
        bb_replacement_discard(replacement);
        return;
    }
    int error = bb_replacement_commit(replacement, written);
    if (!error) {
        announce(state, source, target, found.encoding);
        return;
    }
    note_error(state, "Failed to open temporary output file", error);
    SAY(state, "problems converting file %s%s%s", source, state->new_files ? " to file " : "",
        state->new_files ? target : "");
}

static void describe_file(dos2unix_state *state, const char *path)
{
    bb_stat stat;
    bb_reader *input = open_regular(state, path, &stat);
    if (!input)
        return;
    write_info(state, input, bb_str_of(path));
    bb_reader_close(input);
}

static void set_mode(dos2unix_state *state, bb_str name)
{
    static const char *const names[] = {"ascii", "7bit", "iso", "mac"};
    for (size_t mode = 0; mode < BB_COUNT(names); mode++) {
        if (bb_str_eq_ignoring_case(name, bb_str_of(names[mode]))) {
            state->rules.mode = (bb_dos_mode)mode;
            return;
        }
    }
    bb_fail(state->call, "invalid %.*s conversion mode specified", BB_FMT(name));
}

static void add_info_letters(dos2unix_state *state, bb_str letters)
{
    for (size_t i = 0; i < letters.len; i++) {
        if (!bb_str_has(BB_STR("0dumbtchp"), letters.ptr[i]))
            bb_fail(state->call, "wrong flag '%c' for option -i or --info", letters.ptr[i]);
    }
    state->info = bb_str_concat(state->call->heap, state->info, letters);
    if (!has_info_columns(state) && !wants(state, 'c'))
        state->info = bb_str_concat(state->call->heap, state->info, BB_STR("dumbt"));
}

/* The argument as the shared parser must see it. */
static bb_str with_two_dashes(bb_heap *heap, bb_str argument)
{
    for (const bb_option *row = options; row->letter || row->name; row++) {
        if (!row->letter && bb_str_at(argument, 0) == '-' && bb_str_is(bb_str_drop(argument, 1), row->name))
            return bb_str_concat(heap, BB_STR("-"), argument);
    }
    return argument;
}

/* Takes the options from the argument at `at` on, and returns the index of the file that ends them. */
static size_t take_options(dos2unix_state *state, const bb_str *arguments, size_t at, bool *are_over)
{
    bb_option_parser parser = bb_call_parser(state->call);
    parser.args = arguments;
    for (parser.next = at; parser.letters.len || (parser.next < parser.arg_count && arguments[parser.next].len > 1 &&
                                                  arguments[parser.next].ptr[0] == '-');) {
        if (!parser.letters.len && (*are_over = bb_str_is(arguments[parser.next], "--")))
            return parser.next + 1;
        const bb_option *option = bb_next_option_or_answer(state->call, &parser, state);
        if (option->letter == 'c')
            set_mode(state, parser.argument);
        else if (option->letter == 'i')
            add_info_letters(state, parser.argument);
        else if (option->letter == 'n' || option->letter == 'o')
            state->info = (bb_str){0};
        else if (option->name && bb_is_digit(option->name[0]))
            state->rules.mode = BB_DOS_ISO;
        if ((option->letter == 'c' && state->rules.mode == BB_DOS_ISO) ||
            (option->name && !strcmp(option->name, "iso"))) {
            SAY(state, "active code page: 0");
            state->rules.code_page = DEFAULT_CODE_PAGE;
        }
    }
    return parser.next;
}

static int dos2unix_main(bb_call *call)
{
    dos2unix_state state = {.call = call, .rules.code_page = DEFAULT_CODE_PAGE};
    bb_str *arguments = bb_alloc_array(call->heap, call->arg_count, sizeof *arguments);
    for (size_t i = 0; i < call->arg_count; i++)
        arguments[i] = with_two_dashes(call->heap, call->args[i]);
    bool options_are_over = false, has_files = false;
    for (size_t at = 0;; has_files = true) {
        if (!options_are_over)
            at = take_options(&state, arguments, at, &options_are_over);
        if (at == call->arg_count)
            break;
        const char *path = bb_str_clone(call->heap, call->args[at++]).ptr;
        if (state.info.ptr)
            describe_file(&state, path);
        else if (!state.new_files)
            convert_file(&state, path, path);
        else if (at < call->arg_count)
            convert_file(&state, path, bb_str_clone(call->heap, call->args[at++]).ptr);
        else
            bb_fail(call, "target of file %s not specified in new-file mode", path);
    }
    if (!has_files)
        convert_standard_input(&state);
    return call->status;
}

const bb_command bb_command_dos2unix = {
    .name = "dos2unix",
    .main = dos2unix_main,
    .usage = "[OPTION]... [FILE]... [-n INPUT OUTPUT]...",
    .summary = "Turn CR LF line breaks into LF, in the files or from standard input to standard output.",
    .details =
        "The LETTERS of -i choose columns: d (DOS breaks), u (Unix), m (Mac), b (byte order mark), t (text or\n"
        "binary). c lists only files that need converting, h adds a header, p drops directories, 0 ends with NUL.\n",
    .version = "7.4.3",
    .options = options,
};
