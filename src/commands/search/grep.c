/* grep, egrep and fgrep: print the lines that match patterns. A directory is searched in the order of its names. */
#include "commands/search/grep.h"

#include "commands/call.h"
#include "commands/walk.h"
#include "pattern/glob.h"

extern const bb_command bb_command_grep;

enum { TROUBLE = 2 };

typedef enum { LIST_LINES, LIST_MATCHING, LIST_OTHERS } listing;
typedef enum { NAMES_IF_SEVERAL, NAMES_ALWAYS, NAMES_NEVER } naming;
typedef enum { DIRECTORIES_READ, DIRECTORIES_RECURSE, DIRECTORIES_SKIP } directory_rule;
typedef enum { DEVICES_IF_NAMED, DEVICES_READ, DEVICES_SKIP } device_rule;

typedef struct {
    const bb_glob *glob;
    bool includes;
} name_rule;

typedef BB_VEC(name_rule) name_rules;

/* Where some lines of the pattern text came from. */
typedef struct {
    size_t offset;
    bb_str file; /* absent for an argument */
} pattern_source;

typedef struct {
    bb_grep_printer printer;
    bb_call *call;

    bb_regex_dialect dialect;
    bool has_dialect;
    bb_buf patterns; /* each ends with a newline */
    BB_VEC(pattern_source) sources;
    bool ignore_case;
    bool whole_words;
    bool whole_lines;

    bool null_data;
    bool count;
    bool quiet;
    bool no_messages;
    bool wants_color;
    listing listing;
    naming naming;
    bb_str label;
    int64_t before; /* these three are -1 when not given */
    int64_t after;
    int64_t context;

    directory_rule directories;
    device_rule devices;
    bool follows_links;
    name_rules file_rules;
    name_rules directory_rules;
    bb_arena globs;

    bb_stat output;
    bool guards_output; /* it is a file, and reading it would never end */
    bool selected_any;
    bool failed;
} grep;

typedef enum {
    KEY_EXTENDED = 1,
    KEY_FIXED,
    KEY_BASIC,
    KEY_PERL,
    KEY_PATTERN,
    KEY_PATTERN_FILE,
    KEY_MAX_COUNT,
    KEY_BINARY_FILES,
    KEY_TEXT,
    KEY_SKIP_BINARY,
    KEY_DIRECTORIES,
    KEY_DEVICES,
    KEY_RECURSE,
    KEY_FOLLOW,
    KEY_INCLUDE,
    KEY_EXCLUDE,
    KEY_EXCLUDE_FROM,
    KEY_EXCLUDE_DIRECTORY,
    KEY_BEFORE,
    KEY_AFTER,
    KEY_CONTEXT,
    KEY_NO_SEPARATOR,
    KEY_COLOR,
    KEY_UNIX_OFFSETS,
    KEY_VERSION,
} option_key;

static const bb_option options[] = {
    {'E', "extended-regexp", NULL, "the patterns are extended regular expressions", BB_KEY(KEY_EXTENDED)},
    {'F', "fixed-strings", NULL, "the patterns are plain text", BB_KEY(KEY_FIXED)},
    {'G', "basic-regexp", NULL, "the patterns are basic regular expressions (the default)", BB_KEY(KEY_BASIC)},
    {'P', "perl-regexp", NULL, "the pattern is in Perl's syntax", BB_KEY(KEY_PERL)},
    {'e', "regexp", "PATTERNS", "search for these too, one on each line", BB_KEY(KEY_PATTERN)},
    {'f', "file", "FILE", "search for the patterns in FILE too", BB_KEY(KEY_PATTERN_FILE)},
    {'i', "ignore-case", NULL, "let capitals and small letters match each other", BB_FLAG(grep, ignore_case)},
    {'y', NULL, NULL, NULL, BB_FLAG(grep, ignore_case)},
    {0, "no-ignore-case", NULL, "undo -i", BB_CLEAR(grep, ignore_case)},
    {'w', "word-regexp", NULL, "a match may not touch a letter, digit or underscore", BB_FLAG(grep, whole_words)},
    {'x', "line-regexp", NULL, "a match must be the whole line", BB_FLAG(grep, whole_lines)},
    {'z', "null-data", NULL, "lines end with NUL", BB_FLAG(grep, null_data)},
    {'s', "no-messages", NULL, "say nothing of files that cannot be read", BB_FLAG(grep, no_messages)},
    {'v', "invert-match", NULL, "select the lines that do not match", BB_FLAG(grep, printer.search.invert)},
    {'m', "max-count", "NUM", "leave each file after NUM selected lines", BB_KEY(KEY_MAX_COUNT)},
    {'b', "byte-offset", NULL, "show how far into its file each line is", BB_FLAG(grep, printer.byte_offsets)},
    {'n', "line-number", NULL, "number the lines", BB_FLAG(grep, printer.line_numbers)},
    {0, "line-buffered", NULL, "write each line at once", BB_FLAG(grep, printer.line_buffered)},
    {'H', "with-filename", NULL, "start each line with its file's name", BB_CHOICE(grep, naming, NAMES_ALWAYS)},
    {'h', "no-filename", NULL, "never do so", BB_CHOICE(grep, naming, NAMES_NEVER)},
    {0, "label", "LABEL", "the name to show for standard input", BB_TEXT(grep, label)},
    {'o', "only-matching", NULL, "print each match alone on a line", BB_FLAG(grep, printer.only_matching)},
    {'q', "quiet", NULL, "print nothing, and stop at the first selected line", BB_FLAG(grep, quiet)},
    {0, "silent", NULL, NULL, BB_FLAG(grep, quiet)},
    {0, "binary-files", "TYPE", "treat binary files as binary, text or without-match", BB_KEY(KEY_BINARY_FILES)},
    {'a', "text", NULL, "treat binary files as text", BB_KEY(KEY_TEXT)},
    {'I', NULL, NULL, "binary files never match", BB_KEY(KEY_SKIP_BINARY)},
    {'d', "directories", "ACTION", "read, recurse or skip", BB_KEY(KEY_DIRECTORIES)},
    {'D', "devices", "ACTION", "read or skip devices and pipes", BB_KEY(KEY_DEVICES)},
    {'r', "recursive", NULL, "search the files below each directory", BB_KEY(KEY_RECURSE)},
    {'R', "dereference-recursive", NULL, "the same, through symbolic links", BB_KEY(KEY_FOLLOW)},
    {0, "include", "GLOB", "search only the files with such a name", BB_KEY(KEY_INCLUDE)},
    {0, "exclude", "GLOB", "pass over the files with such a name", BB_KEY(KEY_EXCLUDE)},
    {0, "exclude-from", "FILE", "take globs to exclude from FILE", BB_KEY(KEY_EXCLUDE_FROM)},
    {0, "exclude-dir", "GLOB", "pass over the directories with such a name", BB_KEY(KEY_EXCLUDE_DIRECTORY)},
    {'L', "files-without-match", NULL, "name the files with no selected line", BB_CHOICE(grep, listing, LIST_OTHERS)},
    {'l', "files-with-matches", NULL, "name the files with a selected line", BB_CHOICE(grep, listing, LIST_MATCHING)},
    {'c', "count", NULL, "print how many lines of each file are selected", BB_FLAG(grep, count)},
    {'T', "initial-tab", NULL, "align the lines after their prefixes", BB_FLAG(grep, printer.initial_tab)},
    {'Z', "null", NULL, "end file names with NUL", BB_FLAG(grep, printer.null_after_name)},
    {'B', "before-context", "NUM", "also print NUM lines before each selected one", BB_KEY(KEY_BEFORE)},
    {'A', "after-context", "NUM", "also print NUM lines after it", BB_KEY(KEY_AFTER)},
    {'C', "context", "NUM", "both; -NUM does the same", BB_KEY(KEY_CONTEXT)},
    {'0', NULL, NULL, NULL, BB_KEY(KEY_CONTEXT)},
    {0, "group-separator", "SEP", "the line between groups, in place of --", BB_TEXT(grep, printer.group_separator)},
    {0, "no-group-separator", NULL, "print no such line", BB_KEY(KEY_NO_SEPARATOR)},
    {0, "color", "[WHEN]", "mark matches in color: always, never or auto", BB_KEY(KEY_COLOR)},
    {0, "colour", "[WHEN]", NULL, BB_KEY(KEY_COLOR)},
    {'U', "binary", NULL, "keep carriage returns, as is always done", BB_KEY(0)},
    {'u', "unix-byte-offsets", NULL, "obsolete; only warns", BB_KEY(KEY_UNIX_OFFSETS)},
    {'V', NULL, NULL, "the same as --version", BB_KEY(KEY_VERSION)},
    {0},
};

/* A count too large to matter saturates. */
static bool parse_count(bb_str text, int64_t *count)
{
    text = bb_str_trim_start(text);
    bool negative = bb_str_skip(&text, BB_STR("-"));
    if (!negative)
        bb_str_skip(&text, BB_STR("+"));
    uint64_t value;
    if (!text.len || bb_scan_uint(text, 10, &value, NULL) != text.len)
        return false;
    *count = (int64_t)BB_MIN(value, (uint64_t)INT64_MAX) * (negative ? -1 : 1);
    return true;
}

static int64_t parse_context(bb_call *call, bb_str text)
{
    int64_t lines;
    if (!parse_count(text, &lines) || lines < 0)
        bb_fail(call, "%.*s: invalid context length argument", BB_FMT(text));
    return lines;
}

static uint64_t parse_max_count(bb_call *call, bb_str text)
{
    int64_t count;
    if (!parse_count(text, &count))
        bb_fail(call, "invalid max count");
    return count < 0 ? UINT64_MAX : (uint64_t)count;
}

/* The index of `word` in a list that ends with NULL. */
static size_t choose_exactly(bb_call *call, bb_str word, const char *const *words, const char *complaint)
{
    for (size_t i = 0; words[i]; i++) {
        if (bb_str_is(word, words[i]))
            return i;
    }
    bb_fail(call, "%s", complaint);
}

/* The output is never a terminal, so "auto" means no color. */
static bool parse_color(bb_call *call, bb_str when)
{
    static const char *const words[] = {"always", "yes", "force", "never", "no", "none", "auto", "tty", "if-tty"};
    if (!when.ptr)
        return false;
    for (size_t i = 0; i < BB_COUNT(words); i++) {
        if (bb_str_eq_ignoring_case(when, bb_str_of(words[i])))
            return i < 3;
    }
    bb_call_write_help(call, call->command);
    bb_exit(call, 0);
}

static void set_dialect(grep *g, bb_regex_dialect dialect)
{
    if (g->has_dialect && g->dialect != dialect)
        bb_fail(g->call, "conflicting matchers specified");
    g->dialect = dialect;
    g->has_dialect = true;
}

static void add_patterns(grep *g, bb_str text, bb_str file)
{
    BB_VEC_PUSH(g->call->heap, &g->sources, (pattern_source){g->patterns.len, file});
    bb_buf_add(&g->patterns, text);
    if (!file.ptr || (text.len && bb_str_last(text) != '\n'))
        bb_buf_add_byte(&g->patterns, '\n');
}

static bb_str read_file(bb_call *call, bb_str path)
{
    int error = 0;
    bb_reader *reader = bb_open_input(call, path, &error);
    bb_str text = reader ? bb_read_all(reader) : BB_STR("");
    if (!reader || reader->error)
        bb_fail(call, "%.*s: %s", BB_FMT(path), bb_error_text(reader ? reader->error : error));
    return text;
}

static void add_rule(grep *g, name_rules *rules, bb_str pattern, bool includes)
{
    const bb_glob *glob = bb_glob_compile(&g->globs, pattern, g->call->utf8 ? 0 : BB_GLOB_BYTES);
    BB_VEC_PUSH(g->call->heap, rules, (name_rule){glob, includes});
}

static void apply_file_option(grep *g, option_key key, bb_str argument)
{
    static const char *const binary_types[] = {"text", "binary", "without-match", NULL};
    static const char *const directory_actions[] = {"read", "recurse", "skip", NULL};
    static const char *const device_actions[] = {"read", "skip", NULL};
    bb_call *call = g->call;
    switch (key) {
    case KEY_BINARY_FILES:
        g->printer.search.nul_rule = choose_exactly(call, argument, binary_types, "unknown binary-files type");
        break;
    case KEY_TEXT:
    case KEY_SKIP_BINARY:
        g->printer.search.nul_rule = key == KEY_TEXT ? BB_NUL_IS_TEXT : BB_NUL_ENDS_SEARCH;
        break;
    case KEY_DIRECTORIES:
        g->directories = bb_choose(call, "--directories", argument, directory_actions);
        break;
    case KEY_DEVICES:
        g->devices = DEVICES_READ + choose_exactly(call, argument, device_actions, "unknown devices method");
        break;
    case KEY_RECURSE:
    case KEY_FOLLOW:
        g->directories = DIRECTORIES_RECURSE;
        g->follows_links |= key == KEY_FOLLOW;
        break;
    case KEY_EXCLUDE_FROM:
        for (bb_str lines = read_file(call, argument), line; bb_str_split(&lines, '\n', &line);)
            add_rule(g, &g->file_rules, bb_str_trim_end(line), false);
        break;
    case KEY_EXCLUDE_DIRECTORY:
        while (argument.len > 1 && bb_str_last(argument) == '/')
            argument.len--;
        add_rule(g, &g->directory_rules, argument, false);
        break;
    default:
        add_rule(g, &g->file_rules, argument, key == KEY_INCLUDE);
    }
}

static void apply_option(grep *g, option_key key, bb_str argument)
{
    static const bb_regex_dialect dialects[] = {BB_REGEX_EXTENDED, BB_REGEX_FIXED, BB_REGEX_BASIC, BB_REGEX_PERL};
    bb_call *call = g->call;
    switch (key) {
    case KEY_EXTENDED:
    case KEY_FIXED:
    case KEY_BASIC:
    case KEY_PERL:
        set_dialect(g, dialects[key - KEY_EXTENDED]);
        break;
    case KEY_PATTERN:
        add_patterns(g, argument, (bb_str){0});
        break;
    case KEY_PATTERN_FILE:
        add_patterns(g, read_file(call, argument), argument);
        break;
    case KEY_MAX_COUNT:
        g->printer.search.max_count = parse_max_count(call, argument);
        break;
    case KEY_BEFORE:
    case KEY_AFTER:
    case KEY_CONTEXT:
        *(key == KEY_BEFORE ? &g->before : key == KEY_AFTER ? &g->after : &g->context) = parse_context(call, argument);
        break;
    case KEY_NO_SEPARATOR:
        g->printer.group_separator = (bb_str){0};
        break;
    case KEY_COLOR:
        g->wants_color = parse_color(call, argument);
        break;
    case KEY_UNIX_OFFSETS:
        bb_warn(call, "warning: --unix-byte-offsets (-u) is obsolete");
        break;
    case KEY_VERSION:
        bb_write_format(call->out, "grep %s\n", call->command->version);
        bb_exit(call, 0);
    default:
        apply_file_option(g, key, argument);
    }
}

/* Returns the files. */
static bb_strs parse_arguments(grep *g)
{
    bb_call *call = g->call;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, g));) {
        if (option->action == BB_OPTION_NOTHING && option->value)
            apply_option(g, option->value, parser.argument);
    }
    bb_strs files = parser.operands;
    if (g->sources.count)
        return files;
    if (!files.count)
        bb_exit_with_usage(call);
    add_patterns(g, files.items[0], (bb_str){0});
    return (bb_strs){files.items + 1, files.count - 1, 0};
}

/* Compiles the patterns one by one, to say which are bad. */
static BB_NORETURN void fail_patterns(grep *g, unsigned flags, const char *overall_error)
{
    bb_call *call = g->call;
    for (size_t i = 0; i < g->sources.count; i++) {
        pattern_source source = g->sources.items[i];
        size_t end = i + 1 < g->sources.count ? g->sources.items[i + 1].offset : g->patterns.len;
        bb_str lines = bb_str_slice(bb_buf_str(&g->patterns), source.offset, end), line;
        for (size_t number = 1; lines.len && bb_str_split(&lines, '\n', &line); number++) {
            const char *error = NULL;
            bb_regex_free(bb_regex_compile(call->heap, line, g->dialect, flags, &error));
            if (error && source.file.ptr)
                bb_warn(call, "%.*s:%zu: %s", BB_FMT(source.file), number, error);
            else if (error)
                bb_warn(call, "%s", error);
            overall_error = error ? NULL : overall_error;
        }
    }
    if (overall_error)
        bb_warn(call, "%s", overall_error);
    bb_exit(call, TROUBLE);
}

static bb_regex *compile_patterns(grep *g)
{
    bb_call *call = g->call;
    if (!g->patterns.len)
        return NULL;
    bb_str text = bb_str_drop_last(bb_buf_str(&g->patterns), 1);
    if (g->dialect == BB_REGEX_PERL && bb_str_has(text, '\n'))
        bb_fail(call, "the -P option only supports a single pattern");
    unsigned flags = bb_line_search_flags(&g->printer.search) | BB_REGEX_LIST | BB_REGEX_LENIENT |
                     BB_REGEX_CATCH_SLIPS | (call->utf8 ? 0 : BB_REGEX_BYTES) |
                     (g->ignore_case ? BB_REGEX_IGNORE_CASE : 0) | (g->whole_words ? BB_REGEX_WORDS : 0) |
                     (g->whole_lines ? BB_REGEX_WHOLE : 0);
    const char *error;
    bb_regex *regex = bb_regex_compile(call->heap, text, g->dialect, flags, &error);
    if (!regex)
        fail_patterns(g, flags, error);
    if (bb_regex_warning(regex))
        bb_warn(call, "warning: %s", bb_regex_warning(regex));
    return regex;
}

/* Whether the options alone show that no line can be selected. */
static bool is_hopeless(const grep *g)
{
    bool matches_all = g->patterns.len == 1 && !g->whole_lines && !g->whole_words;
    return !g->printer.search.max_count || (g->printer.search.invert ? matches_all : !g->patterns.len);
}

static void prepare_search(grep *g)
{
    bb_line_search *search = &g->printer.search;
    search->terminator = g->null_data ? '\0' : '\n';
    search->regex = compile_patterns(g);
    search->wants_numbers = g->printer.line_numbers;
    g->printer.hides_invalid = g->call->utf8 && search->nul_rule != BB_NUL_IS_TEXT;
    if (g->wants_color)
        bb_grep_load_colors(&g->printer);
    if (g->quiet || g->listing != LIST_LINES)
        search->max_count = BB_MIN(search->max_count, 1U);
    if (g->quiet || g->listing != LIST_LINES || g->count)
        return;

    search->report = bb_grep_print_line;
    int64_t before = g->before < 0 ? g->context : g->before, after = g->after < 0 ? g->context : g->after;
    search->before = (uint64_t)BB_MAX(before, 0);
    search->after = (uint64_t)BB_MAX(after, 0);
    if (before < 0 && after < 0)
        g->printer.group_separator = (bb_str){0};
    bb_file *output = bb_fds_get(g->call->fds, BB_STDOUT);
    g->guards_output = search->max_count > 1 && output && output->node && !bb_file_stat(output, &g->output) &&
                       g->output.type == BB_TYPE_FILE;
}

static void complain(grep *g, bb_str name, const char *problem)
{
    g->failed = true;
    if (!g->no_messages)
        bb_warn(g->call, "%.*s: %s", BB_FMT(name), problem);
}

/* Looks at the input's status where an option needs it. Returns false if the input must not be searched. */
static bool examine(grep *g, bb_reader *input, bb_str name)
{
    bb_stat stat;
    if (!(g->guards_output || g->printer.initial_tab) || !input->file || bb_file_stat(input->file, &stat))
        return true;
    if (g->printer.initial_tab) {
        uint64_t largest = stat.type == BB_TYPE_FILE ? stat.size + g->printer.line_numbers : INT64_MAX;
        g->printer.number_width = bb_format_uint(&(bb_digits){0}, largest).len;
    }
    if (!g->guards_output || !bb_stat_same_file(&stat, &g->output))
        return true;
    complain(g, name, "input file is also the output");
    return false;
}

static void summarize(grep *g, bb_str name)
{
    bb_grep_printer *printer = &g->printer;
    bool skips_binary = printer->search.nul_rule == BB_NUL_ENDS_SEARCH;
    uint64_t count = skips_binary && printer->search.nul_offset != BB_NO_OFFSET ? 0 : printer->search.count;
    g->selected_any |= count > 0;
    if (g->quiet && count)
        bb_exit(g->call, 0);
    if (g->quiet)
        return;
    if (g->listing != LIST_LINES) {
        if ((count > 0) == (g->listing == LIST_MATCHING))
            bb_grep_print_name(printer, name, '\n');
    } else if (g->count) {
        if (printer->name.ptr)
            bb_grep_print_name(printer, name, ':');
        bb_write_uint(g->call->out, count, 0);
        bb_write_byte(g->call->out, '\n');
    } else if (printer->hid_a_match && !skips_binary) {
        bb_warn(g->call, "%.*s: binary file matches", BB_FMT(name));
    }
}

/* It decides which matches come out before a NUL makes a file binary. */
enum { GNU_BUFFER_SIZE = 96 * 1024 };

static void search_file(grep *g, bb_str path, bb_str name, bool one_of_several)
{
    bb_grep_printer *printer = &g->printer;
    int error;
    bb_reader *input = bb_open_input(g->call, path, &error);
    if (!input) {
        complain(g, name, bb_error_text(error));
        return;
    }
    if (examine(g, input, name)) {
        bool shows_name = g->naming == NAMES_ALWAYS || (g->naming == NAMES_IF_SEVERAL && one_of_several);
        printer->name = shows_name ? name : (bb_str){0};
        printer->hid_a_match = false;
        printer->search.bare = bb_grep_bare_output(printer);
        printer->search.buffer_size = input->file && bb_file_can_seek(input->file) ? GNU_BUFFER_SIZE : 0;
        bb_line_search_run(&printer->search, input);
        if (input->error)
            complain(g, name, bb_error_text(input->error));
        summarize(g, name);
    }
    bb_reader_close(input);
}

/* The last rule that matches the name, or a part of it after a slash, decides; without one, the first rule's opposite.
 */
static bool is_excluded(const grep *g, const name_rules *rules, bb_str name)
{
    for (size_t i = rules->count; i--;) {
        bb_str rest = name, component;
        do {
            if (bb_glob_match(g->call->run, rules->items[i].glob, rest))
                return !rules->items[i].includes;
        } while (bb_str_split(&rest, '/', &component) && rest.len);
    }
    return rules->count && rules->items[0].includes;
}

static bool skips_entry(const grep *g, const bb_walk *walk)
{
    bool is_device = walk->type == BB_TYPE_DEVICE || walk->type == BB_TYPE_PIPE;
    if (is_device &&
        (g->devices == DEVICES_SKIP || (g->devices == DEVICES_IF_NAMED && walk->depth && !g->follows_links)))
        return true;
    return (walk->type == BB_TYPE_SYMLINK && !walk->error) || is_excluded(g, &g->file_rules, walk->name);
}

/* Without a root it searches the current directory, and leaves "./" off the names. */
static void search_tree(grep *g, bb_str root, bool one_of_several)
{
    bb_walk walk = bb_walk_new(g->call, g->follows_links ? BB_FOLLOW_ALL : BB_FOLLOW_ROOTS);
    for (bb_walk_start(&walk, root.ptr ? root : BB_STR(".")); bb_walk_next(&walk);) {
        bb_str name = root.ptr || !walk.depth ? walk.path : bb_walk_relative(&walk);
        if (walk.event == BB_WALK_FILE && !skips_entry(g, &walk)) {
            search_file(g, walk.path, name, one_of_several || walk.depth);
        } else if (walk.event == BB_WALK_ENTER) {
            bool excluded = (root.ptr || walk.depth) && is_excluded(g, &g->directory_rules, walk.name);
            if (excluded || g->directories != DIRECTORIES_RECURSE)
                bb_walk_prune(&walk);
            if (!excluded && g->directories == DIRECTORIES_READ)
                search_file(g, walk.path, name, one_of_several);
        } else if (walk.event == BB_WALK_FAILED || walk.event == BB_WALK_UNREADABLE) {
            complain(g, name, bb_error_text(walk.error));
        } else if (walk.event == BB_WALK_LOOP && !g->no_messages) {
            bb_warn(g->call, "%.*s: warning: recursive directory loop", BB_FMT(name));
        }
    }
    bb_walk_free(&walk);
}

static void search_operand(grep *g, bb_str operand, bool one_of_several)
{
    bool needs_status = g->directories != DIRECTORIES_READ || g->devices == DEVICES_SKIP || g->file_rules.count ||
                        g->directory_rules.count;
    if (bb_str_is(operand, "-"))
        search_file(g, operand, g->label, one_of_several);
    else if (needs_status)
        search_tree(g, operand, one_of_several);
    else
        search_file(g, operand, operand, one_of_several);
}

static int run_grep(bb_call *call, bb_regex_dialect dialect)
{
    call->command = &bb_command_grep; /* egrep and fgrep speak under its name */
    grep g = {.printer = {.search = {call, .max_count = UINT64_MAX, .nul_rule = BB_NUL_ENDS_LINE},
                          .group_separator = BB_STR("--")},
              .call = call,
              .dialect = dialect,
              .has_dialect = dialect != BB_REGEX_BASIC,
              .patterns = bb_buf_new(call->heap),
              .label = BB_STR("(standard input)"),
              .before = -1,
              .after = -1,
              .context = -1};
    bb_arena_init(&g.globs, call->heap);
    bb_strs files = parse_arguments(&g);
    if (is_hopeless(&g) && g.listing != LIST_OTHERS)
        return 1;
    prepare_search(&g);

    if (!files.count)
        search_operand(&g, g.directories == DIRECTORIES_RECURSE ? (bb_str){0} : BB_STR("-"), false);
    for (size_t i = 0; i < files.count; i++)
        search_operand(&g, files.items[i], files.count > 1);
    return g.failed ? TROUBLE : !g.selected_any;
}

static int grep_main(bb_call *call)
{
    return run_grep(call, BB_REGEX_BASIC);
}

static int egrep_main(bb_call *call)
{
    return run_grep(call, BB_REGEX_EXTENDED);
}

static int fgrep_main(bb_call *call)
{
    return run_grep(call, BB_REGEX_FIXED);
}

#define GREP_COMMAND(command, text)                                                                                 \
    {                                                                                                               \
        .name = #command, .main = command##_main, .usage = "[OPTION]... PATTERNS [FILE]...", .summary = text,       \
        .details = "The status is 0 if a line is selected, 1 if none is, and 2 after an error.\n",                  \
        .version = "(GNU grep) 3.8", .options = options, .option_rules = BB_OPTIONS_DIGITS | BB_OPTIONS_USAGE_LINE, \
        .failure_status = TROUBLE                                                                                   \
    }

const bb_command bb_command_grep = GREP_COMMAND(grep, "Print the lines that match a pattern.");
const bb_command bb_command_egrep = GREP_COMMAND(egrep, "The same as grep -E.");
const bb_command bb_command_fgrep = GREP_COMMAND(fgrep, "The same as grep -F.");
