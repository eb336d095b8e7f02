#include "commands/search/rg_options.h"

#include "base/escape.h"

typedef enum {
    KEY_PATTERN = 1,
    KEY_PATTERN_FILE,
    KEY_ENGINE,
    KEY_AFTER,
    KEY_BEFORE,
    KEY_CONTEXT,
    KEY_PASS_ALL,
    KEY_MAX_COUNT,
    KEY_MAX_COLUMNS,
    KEY_MAX_DEPTH,
    KEY_MAX_SIZE,
    KEY_THREADS,
    KEY_COLOR,
    KEY_PRETTY,
    KEY_NO_SEPARATOR,
    KEY_SORT,
    KEY_SORT_REVERSED,
    KEY_GLOB,
    KEY_ANY_CASE_GLOB,
    KEY_TYPE,
    KEY_TYPE_NOT,
    KEY_TYPE_ADD,
    KEY_TYPE_CLEAR,
    KEY_NO_IGNORE,
    KEY_IGNORE,
    KEY_UNRESTRICTED,
    KEY_HELP,
    KEY_VERSION,
} option_key;

/* An option that must wait until all are known. */
typedef struct {
    option_key key;
    bb_str argument;
} deferred;

typedef struct {
    bb_rg_options options;
    bb_call *call;
    bool has_patterns;
    bool lists_types;
    bool pretty;
    enum { COLOR_AUTO, COLOR_NEVER, COLOR_ALWAYS, COLOR_ANSI } color;
    bool has_both_contexts; /* from -C, which -A and -B undo */
    bool any_case_globs;
    bool no_ignore_files;
    bb_rg_output list; /* which a count outranks */
    unsigned unrestricted;
    bb_strs ignore_files;
    bb_rg_types types;
    BB_VEC(deferred) selections;
} parse;

#define FLAG(field) BB_FLAG(parse, options.field)
#define CLEAR(field) BB_CLEAR(parse, options.field)
#define TEXT(field) BB_TEXT(parse, options.field)
#define CHOICE(field, value) BB_CHOICE(parse, options.field, value)

const bb_option bb_rg_option_table[] = {
    {'e', "regexp", "PATTERN", "search for this too; every operand is then a path", BB_KEY(KEY_PATTERN)},
    {'f', "file", "FILE", "search for each line of FILE too", BB_KEY(KEY_PATTERN_FILE)},
    {'F', "fixed-strings", NULL, "the patterns are plain text", FLAG(fixed)},
    {0, "no-fixed-strings", NULL, "undo -F", CLEAR(fixed)},
    {'P', "pcre2", NULL, "allow look-around and back-references", CHOICE(engine, BB_RG_PCRE2)},
    {0, "no-pcre2", NULL, "undo -P", CHOICE(engine, BB_RG_DEFAULT_ENGINE)},
    {0, "engine", "ENGINE", "default, pcre2, or auto for whichever takes the pattern", BB_KEY(KEY_ENGINE)},
    {0, "auto-hybrid-regex", NULL, "the same as --engine auto", CHOICE(engine, BB_RG_EITHER_ENGINE)},
    {'i', "ignore-case", NULL, "let capitals and small letters match each other", CHOICE(letter_case, BB_RG_ANY_CASE)},
    {'S', "smart-case", NULL, "the same, unless the pattern has a capital", CHOICE(letter_case, BB_RG_SMART_CASE)},
    {'s', "case-sensitive", NULL, "undo -i and -S", CHOICE(letter_case, BB_RG_EXACT_CASE)},
    {'w', "word-regexp", NULL, "a match may not touch a letter, digit or underscore", CHOICE(extent, BB_REGEX_WORDS)},
    {'x', "line-regexp", NULL, "a match must be the whole line", CHOICE(extent, BB_REGEX_WHOLE)},
    {'v', "invert-match", NULL, "select the lines that do not match", FLAG(printer.search.invert)},
    {'U', "multiline", NULL, "a match may span lines", FLAG(printer.search.multiline)},
    {0, "no-multiline", NULL, "undo -U", CLEAR(printer.search.multiline)},
    {0, "multiline-dotall", NULL, "with -U, a dot matches a newline", FLAG(dot_all)},
    {0, "no-unicode", NULL, "each byte is a character", FLAG(no_unicode)},
    {0, "null-data", NULL, "lines end with NUL", FLAG(null_data)},
    {0, "crlf", NULL, "lines may end with CR LF, and $ matches before that", FLAG(printer.search.crlf)},
    {0, "no-crlf", NULL, "undo --crlf", CLEAR(printer.search.crlf)},
    {'E', "encoding", "ENCODING", "of the files; auto goes by a byte order mark, and none reads bytes", TEXT(encoding)},
    {'a', "text", NULL, "treat binary files as text", FLAG(text)},
    {0, "binary", NULL, "say whether binary files match instead of passing over them", FLAG(binary)},
    {'m', "max-count", "NUM", "leave each file after NUM selected lines", BB_KEY(KEY_MAX_COUNT)},

    {'g', "glob", "GLOB", "search only such paths; with a leading !, pass over them", BB_KEY(KEY_GLOB)},
    {0, "iglob", "GLOB", "the same, in any case", BB_KEY(KEY_ANY_CASE_GLOB)},
    {0, "glob-case-insensitive", NULL, "treat each -g as --iglob", BB_FLAG(parse, any_case_globs)},
    {'t', "type", "TYPE", "search only files of this type", BB_KEY(KEY_TYPE)},
    {'T', "type-not", "TYPE", "pass over files of this type", BB_KEY(KEY_TYPE_NOT)},
    {0, "type-add", "NAME:GLOB", "define or extend a type; or NAME:include:TYPES", BB_KEY(KEY_TYPE_ADD)},
    {0, "type-clear", "TYPE", "forget the globs of a type", BB_KEY(KEY_TYPE_CLEAR)},
    {0, "type-list", NULL, "list the types and stop", BB_FLAG(parse, lists_types)},
    {'.', "hidden", NULL, "also search names that start with a dot", FLAG(filter.hidden)},
    {0, "no-hidden", NULL, "undo --hidden", CLEAR(filter.hidden)},
    {'L', "follow", NULL, "go through symbolic links", FLAG(follows_links)},
    {0, "no-follow", NULL, "undo -L", CLEAR(follows_links)},
    {0, "max-depth", "NUM", "go at most NUM levels below each path", BB_KEY(KEY_MAX_DEPTH)},
    {0, "maxdepth", "NUM", NULL, BB_KEY(KEY_MAX_DEPTH)},
    {0, "max-filesize", "SIZE", "pass over larger files; SIZE may end with K, M or G", BB_KEY(KEY_MAX_SIZE)},
    {'u', "unrestricted", NULL, "--no-ignore; again, --hidden; a third time, --binary", BB_KEY(KEY_UNRESTRICTED)},
    {0, "no-ignore", NULL, "read no .gitignore, .ignore or the like", BB_KEY(KEY_NO_IGNORE)},
    {0, "ignore", NULL, "undo --no-ignore", BB_KEY(KEY_IGNORE)},
    {0, "no-ignore-dot", NULL, "read no .ignore or .rgignore", FLAG(filter.no_dot)},
    {0, "no-ignore-vcs", NULL, "read none of git's ignore files", FLAG(filter.no_vcs)},
    {0, "no-ignore-exclude", NULL, "do not read .git/info/exclude", FLAG(filter.no_exclude)},
    {0, "no-ignore-global", NULL, "do not read ~/.config/git/ignore", FLAG(filter.no_global)},
    {0, "no-ignore-parent", NULL, "read no ignore files above the paths", FLAG(filter.no_parent)},
    {0, "no-require-git", NULL, "obey .gitignore outside repositories too", FLAG(filter.no_require_git)},
    {0, "ignore-file", "FILE", "obey this ignore file too", BB_LIST(parse, ignore_files)},
    {0, "no-ignore-files", NULL, "undo every --ignore-file", BB_FLAG(parse, no_ignore_files)},
    {0, "ignore-file-case-insensitive", NULL, "the ignore files that it finds match in any case",
     FLAG(filter.ignore_case)},
    {0, "sort", "KEY", "order the files by path, modified, accessed, created or none", BB_KEY(KEY_SORT)},
    {0, "sortr", "KEY", "the same, in reverse", BB_KEY(KEY_SORT_REVERSED)},
    {0, "sort-files", NULL, "the same as --sort path", CHOICE(order, BB_RG_BY_PATH)},

    {0, "files", NULL, "take no pattern, and list the files that would be searched", FLAG(lists_files)},
    {'l', "files-with-matches", NULL, "name the files with a selected line",
     BB_CHOICE(parse, list, BB_RG_MATCHING_FILES)},
    {0, "files-without-match", NULL, "name the other files", BB_CHOICE(parse, list, BB_RG_OTHER_FILES)},
    {'c', "count", NULL, "count the selected lines of each file", CHOICE(output, BB_RG_COUNT)},
    {0, "count-matches", NULL, "count the matches of each file", CHOICE(output, BB_RG_COUNT_MATCHES)},
    {0, "include-zero", NULL, "print counts of 0 too", FLAG(includes_zero)},
    {'q', "quiet", NULL, "print nothing, and stop at the first selected line", FLAG(quiet)},
    {0, "json", NULL, "print a JSON object for each line and file", FLAG(json)},
    {0, "stats", NULL, "end with the totals of the search", FLAG(stats)},
    {'o', "only-matching", NULL, "print each match alone on a line", FLAG(printer.only_matching)},
    {'r', "replace", "TEXT", "print TEXT for each match; $1 and $name are groups", TEXT(printer.replacement)},
    {'A', "after-context", "NUM", "also print NUM lines after each selected one", BB_KEY(KEY_AFTER)},
    {'B', "before-context", "NUM", "also print NUM lines before it", BB_KEY(KEY_BEFORE)},
    {'C', "context", "NUM", "both", BB_KEY(KEY_CONTEXT)},
    {0, "passthru", NULL, "print all other lines as context", BB_KEY(KEY_PASS_ALL)},
    {0, "passthrough", NULL, NULL, BB_KEY(KEY_PASS_ALL)},
    {'n', "line-number", NULL, "number the lines", CHOICE(numbers, BB_RG_ON)},
    {'N', "no-line-number", NULL, "do not", CHOICE(numbers, BB_RG_OFF)},
    {'H', "with-filename", NULL, "show the file of each line", CHOICE(names, BB_RG_ON)},
    {'I', "no-filename", NULL, "do not", CHOICE(names, BB_RG_OFF)},
    {0, "heading", NULL, "show each file's name once, above its lines", FLAG(printer.heading)},
    {0, "no-heading", NULL, "undo --heading", CLEAR(printer.heading)},
    {0, "column", NULL, "show the line and column of the first match", FLAG(printer.columns)},
    {0, "no-column", NULL, "undo --column", CLEAR(printer.columns)},
    {'b', "byte-offset", NULL, "show how far into its file each line is", FLAG(printer.byte_offsets)},
    {0, "vimgrep", NULL, "print file, line, column and text for every match", FLAG(printer.per_match)},
    {'0', "null", NULL, "end file names with NUL", FLAG(printer.null_after_name)},
    {0, "trim", NULL, "leave out the white space that starts a line", FLAG(printer.trim)},
    {'M', "max-columns", "NUM", "leave out lines of more than NUM bytes", BB_KEY(KEY_MAX_COLUMNS)},
    {0, "max-columns-preview", NULL, "but show how they start", FLAG(printer.previews)},
    {0, "color", "WHEN", "mark matches in color: always, ansi, never or auto", BB_KEY(KEY_COLOR)},
    {'p', "pretty", NULL, "--heading and -n, and color if TERM names a terminal", BB_KEY(KEY_PRETTY)},
    {0, "context-separator", "SEP", "the line between groups, in place of --", TEXT(printer.context_separator)},
    {0, "no-context-separator", NULL, "print no such line", BB_KEY(KEY_NO_SEPARATOR)},
    {0, "field-match-separator", "SEP", "in place of the : after a prefix", TEXT(printer.match_field_separator)},
    {0, "field-context-separator", "SEP", "in place of the -", TEXT(printer.context_field_separator)},
    {0, "line-buffered", NULL, "write each line at once", FLAG(printer.line_buffered)},
    {0, "block-buffered", NULL, "undo --line-buffered", CLEAR(printer.line_buffered)},
    {0, "no-messages", NULL, "say nothing of files that cannot be read", FLAG(no_messages)},
    {0, "no-ignore-messages", NULL, "say nothing of bad lines in ignore files", FLAG(filter.no_messages)},
    {'j', "threads", "NUM", "use at most NUM threads; there is always one", BB_KEY(KEY_THREADS)},
    {0, "no-config", NULL, "read no configuration file, as is always so", BB_KEY(0)},
    {0, "no-mmap", NULL, "look for NULs in all of a named file, not just its start", FLAG(no_mmap)},
    {'h', NULL, NULL, "the same as --help", BB_KEY(KEY_HELP)},
    {'V', NULL, NULL, "the same as --version", BB_KEY(KEY_VERSION)},
    {0},
};

#define USAGE_HINT "\n\nUSAGE:\n    rg [OPTIONS] PATTERN [PATH ...]\n\nFor more information try --help"

void bb_rg_fail(bb_call *call, const char *format, ...)
{
    bb_buf message = bb_buf_new(call->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    bb_buf_add_byte(&message, '\n');
    bb_write_stderr(call, bb_buf_str(&message));
    bb_exit(call, BB_RG_TROUBLE);
}

void bb_rg_warn_file(bb_call *call, bb_str path, int error)
{
    bb_str message = bb_str_printf(call->heap, "%.*s: %s (os error %d)\n", BB_FMT(path), bb_error_text(error), error);
    bb_write_stderr(call, message);
    bb_str_free(call->heap, message);
}

static uint64_t parse_number(bb_call *call, const bb_option *option, bb_str text)
{
    uint64_t number;
    if (!bb_parse_uint(text, &number))
        bb_rg_fail(call, "error: Invalid value for '--%s <%s>': invalid digit found in string\n", option->name,
                   option->argument);
    return number;
}

static uint64_t parse_size(bb_call *call, const bb_option *option, bb_str text)
{
    size_t unit = bb_str_find(BB_STR("KMG"), bb_str_last(text)) + 1;
    return bb_size_mul(parse_number(call, option, bb_str_drop_last(text, unit > 0)), (size_t)1 << 10 * unit);
}

/* The index of `text` among the words, which have ", " between them. */
static unsigned parse_word(bb_call *call, const bb_option *option, bb_str text, const char *words)
{
    unsigned index = 0;
    for (bb_str rest = bb_str_of(words), word; bb_str_split(&rest, ',', &word); index++) {
        if (bb_str_eq(bb_str_trim_start(word), text))
            return index;
    }
    bb_rg_fail(call, "error: '%.*s' isn't a valid value for '--%s <%s>'\n\t[possible values: %s]" USAGE_HINT,
               BB_FMT(text), option->name, option->argument, words);
}

static void read_patterns(parse *p, bb_str path)
{
    bb_call *call = p->call;
    int error = 0;
    p->options.read_stdin |= bb_str_is(path, "-");
    bb_reader *reader = bb_open_input(call, path, &error);
    for (bb_str line; reader && bb_read_record(reader, '\n', &line);)
        BB_VEC_PUSH(call->heap, &p->options.patterns,
                    bb_str_clone(call->heap, bb_str_drop_last(line, bb_str_last(line) == '\r')));
    if (!reader || reader->error) {
        bb_rg_warn_file(call, path, reader ? reader->error : error);
        bb_exit(call, BB_RG_TROUBLE);
    }
}

static void set_no_ignore(bb_rg_filter *filter, bool value)
{
    filter->no_dot = filter->no_vcs = filter->no_parent = value;
}

static bb_rg_types *types_of(parse *p)
{
    if (!p->types.count)
        p->types = bb_rg_default_types(p->call->heap);
    return &p->types;
}

static void apply_file_option(parse *p, const bb_option *option, bb_str argument)
{
    bb_call *call = p->call;
    bb_rg_options *o = &p->options;
    switch (option->value) {
    case KEY_MAX_DEPTH:
        o->max_depth = parse_number(call, option, argument);
        break;
    case KEY_MAX_SIZE:
        o->max_size = parse_size(call, option, argument);
        break;
    case KEY_THREADS:
        parse_number(call, option, argument);
        break;
    case KEY_SORT:
    case KEY_SORT_REVERSED:
        o->order = parse_word(call, option, argument, "none, path, modified, accessed, created");
        o->reversed = option->value == KEY_SORT_REVERSED && o->order != BB_RG_UNSORTED;
        break;
    case KEY_TYPE_ADD:
        if (!bb_rg_types_add(call->heap, types_of(p), argument))
            bb_rg_fail(call, "invalid definition (format is type:glob, e.g., html:*.html)");
        break;
    case KEY_TYPE_CLEAR:
        bb_rg_types_clear(call->heap, types_of(p), argument);
        break;
    case KEY_NO_IGNORE:
    case KEY_IGNORE:
        set_no_ignore(&o->filter, option->value == KEY_NO_IGNORE || p->unrestricted);
        break;
    case KEY_UNRESTRICTED:
        set_no_ignore(&o->filter, true);
        o->filter.hidden |= ++p->unrestricted >= 2;
        o->binary |= p->unrestricted >= 3;
        break;
    default:
        BB_VEC_PUSH(call->heap, &p->selections, (deferred){option->value, argument});
    }
}

static void set_context(parse *p, const bb_option *option, bb_str argument)
{
    bb_line_search *search = &p->options.printer.search;
    search->passes_all = option->value == KEY_PASS_ALL;
    uint64_t lines = search->passes_all ? 0 : parse_number(p->call, option, argument);
    if (p->has_both_contexts)
        search->before = search->after = 0;
    p->has_both_contexts = option->value == KEY_CONTEXT;
    if (option->value != KEY_AFTER)
        search->before = lines;
    if (option->value != KEY_BEFORE)
        search->after = lines;
}

static bool terminal_has_color(bb_call *call)
{
    bb_str terminal = bb_getenv(call, BB_STR("TERM"));
    return terminal.ptr && !bb_str_is(terminal, "dumb") && !bb_getenv(call, BB_STR("NO_COLOR")).ptr;
}

static void apply_option(parse *p, const bb_option *option, bb_str argument)
{
    bb_call *call = p->call;
    bb_rg_printer *printer = &p->options.printer;
    p->has_patterns |= option->value == KEY_PATTERN || option->value == KEY_PATTERN_FILE;
    switch (option->value) {
    case KEY_PATTERN:
        BB_VEC_PUSH(call->heap, &p->options.patterns, argument);
        break;
    case KEY_PATTERN_FILE:
        read_patterns(p, argument);
        break;
    case KEY_ENGINE:
        p->options.engine = parse_word(call, option, argument, "default, pcre2, auto");
        break;
    case KEY_AFTER:
    case KEY_BEFORE:
    case KEY_CONTEXT:
    case KEY_PASS_ALL:
        set_context(p, option, argument);
        break;
    case KEY_MAX_COUNT:
        printer->search.max_count = parse_number(call, option, argument);
        break;
    case KEY_MAX_COLUMNS:
        printer->max_columns = parse_number(call, option, argument);
        break;
    case KEY_COLOR:
        p->color = parse_word(call, option, argument, "auto, never, always, ansi");
        break;
    case KEY_PRETTY:
        p->pretty = true;
        printer->heading = true;
        p->options.numbers = p->options.numbers == BB_RG_OFF ? BB_RG_OFF : BB_RG_ON;
        break;
    case KEY_NO_SEPARATOR:
        printer->context_separator = (bb_str){0};
        break;
    default:
        apply_file_option(p, option, argument);
    }
}

static void apply_selection(parse *p, deferred selection)
{
    bb_rg_filter *filter = &p->options.filter;
    bb_str text = selection.argument;
    if (selection.key == KEY_TYPE || selection.key == KEY_TYPE_NOT) {
        if (!bb_rg_types_select(filter, types_of(p), text, selection.key == KEY_TYPE))
            bb_rg_fail(p->call, "unrecognized file type: %.*s", BB_FMT(text));
        return;
    }
    bool any_case = selection.key == KEY_ANY_CASE_GLOB || p->any_case_globs;
    const char *problem = bb_ignore_add(&filter->arena, &filter->globs, text, any_case);
    if (problem)
        bb_rg_fail(p->call, "error parsing glob '%.*s': %s", BB_FMT(text), problem);
    filter->globs_select |= text.len && text.ptr[0] != '!' && text.ptr[0] != '#'; /* # starts a comment here too */
}

static void unescape(bb_call *call, bb_str *text)
{
    if (!bb_str_has(*text, '\\'))
        return;
    bb_buf plain = bb_buf_new(call->heap);
    bb_unescape(&plain, *text, 0);
    *text = bb_buf_str(&plain);
}

static bb_strs read_options(parse *p)
{
    bb_call *call = p->call;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_option_next(&parser));) {
        bb_option_store(&parser, option, p);
        int key = option->action == BB_OPTION_NOTHING ? option->value : 0;
        if (option == &bb_option_help || key == KEY_HELP)
            bb_call_write_help(call, call->command);
        else if (option == &bb_option_version || key == KEY_VERSION)
            bb_write_format(call->out, "ripgrep 13.0.0\n");
        else if (key)
            apply_option(p, option, parser.argument);
        if (option == &bb_option_help || option == &bb_option_version || key >= KEY_HELP)
            bb_exit(call, 0);
    }
    if (parser.error)
        bb_rg_fail(call, "error: %s" USAGE_HINT, parser.error);
    return parser.operands;
}

void bb_rg_parse(bb_call *call, bb_rg_options *options)
{
    parse p = {.options = {.printer = {.search = {call, .max_count = UINT64_MAX},
                                       .context_separator = BB_STR("--"),
                                       .match_field_separator = BB_STR(":"),
                                       .context_field_separator = BB_STR("-"),
                                       .record = bb_buf_new(call->heap),
                                       .replaced = bb_buf_new(call->heap)},
                           .filter = {call, .arena = {.heap = call->heap}},
                           .encoding = BB_STR("auto"),
                           .max_depth = UINT64_MAX,
                           .max_size = UINT64_MAX},
               .call = call};
    bb_rg_options *o = &p.options;
    o->paths = read_options(&p);
    if (o->output == BB_RG_LINES)
        o->output = p.list;
    o->printer.colored = p.color == COLOR_AUTO ? p.pretty && terminal_has_color(call) : p.color != COLOR_NEVER;
    if (p.lists_types) {
        bb_rg_types_list(call, types_of(&p));
        bb_exit(call, 0);
    }
    if (!p.has_patterns && !o->lists_files) {
        if (!o->paths.count)
            bb_rg_fail(call, "error: The following required arguments were not provided:\n    <PATTERN>" USAGE_HINT);
        BB_VEC_PUSH(call->heap, &o->patterns, o->paths.items[0]);
        o->paths = (bb_strs){o->paths.items + 1, o->paths.count - 1, 0};
    }
    for (size_t i = 0; i < p.selections.count; i++)
        apply_selection(&p, p.selections.items[i]);
    for (size_t i = 0; i < p.ignore_files.count && !p.no_ignore_files; i++) {
        int error = bb_rg_filter_load(&o->filter, &o->filter.extra, p.ignore_files.items[i]);
        if (error && !o->no_messages)
            bb_rg_warn_file(call, p.ignore_files.items[i], error);
    }
    unescape(call, &o->printer.context_separator);
    unescape(call, &o->printer.match_field_separator);
    unescape(call, &o->printer.context_field_separator);
    *options = *o;
}
