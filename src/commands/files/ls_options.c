/* The options of ls, and the environment variables that stand in for them. */
#include "commands/files/ls.h"
#include "commands/size.h"

#define UNSET (-1)
#define FLAG(field) BB_FLAG(bb_ls_options, field)
#define CHOICE(field, value) BB_CHOICE(bb_ls_options, field, value)
#define BY_LETTER BB_KEY(KEY_LETTER)

/* Above the values of the choices. */
enum {
    KEY_LETTER = 100,
    KEY_BLOCK_SIZE,
    KEY_CLASSIFY,
    KEY_COLOR,
    KEY_FORMAT,
    KEY_FULL_TIME,
    KEY_HYPERLINK,
    KEY_INDICATORS,
    KEY_QUOTING,
    KEY_SI,
    KEY_SORT,
    KEY_TIME,
    KEY_ZERO,
};

const bb_option bb_ls_option_table[] = {
    {'a', "all", NULL, "include names that start with a dot", CHOICE(scope, BB_LS_ALL)},
    {'A', "almost-all", NULL, "the same, but for . and ..", CHOICE(scope, BB_LS_ALMOST_ALL)},
    {0, "author", NULL, "with -l, show the author", FLAG(shows_author)},
    {'b', "escape", NULL, "show odd characters as C escapes", CHOICE(quoting, BB_NAME_ESCAPE)},
    {0, "block-size", "SIZE", "show sizes in this unit, such as M", BB_KEY(KEY_BLOCK_SIZE)},
    {'B', "ignore-backups", NULL, "leave out names that end with ~", BY_LETTER},
    {'c', NULL, NULL, "use the time of the last change", CHOICE(time, BB_LS_CHANGED)},
    {'C', NULL, NULL, "fill columns downwards", CHOICE(format, BB_LS_DOWN)},
    {0, "color", "[WHEN]", "colour names: always, never or auto (which is never)", BB_KEY(KEY_COLOR)},
    {'d', "directory", NULL, "show directories, not what is in them", FLAG(lists_directories_as_files)},
    {'D', "dired", NULL, "with -l, add the offsets of names for Emacs", FLAG(dired)},
    {'f', NULL, NULL, "as -aU, and without -l, -s or colour", BY_LETTER},
    {'F', NULL, NULL, "mark each name's kind with one of * / @ |", CHOICE(marks, BB_LS_MARK_ALL)},
    {0, "classify", "[WHEN]", NULL, BB_KEY(KEY_CLASSIFY)},
    {0, "file-type", NULL, "the same, without *", CHOICE(marks, BB_LS_MARK_TYPES)},
    {0, "format", "WORD", "long, commas, across, vertical or single-column", BB_KEY(KEY_FORMAT)},
    {0, "full-time", NULL, "as -l --time-style=full-iso", BB_KEY(KEY_FULL_TIME)},
    {'g', NULL, NULL, "as -l, without the owner", BY_LETTER},
    {0, "group-directories-first", NULL, "sort directories before files", FLAG(directories_first)},
    {'G', "no-group", NULL, "with -l, leave out the group", FLAG(hides_group)},
    {'h', "human-readable", NULL, "show sizes as 4.0K or 12M", BY_LETTER},
    {0, "si", NULL, "the same in powers of 1000", BB_KEY(KEY_SI)},
    {'H', "dereference-command-line", NULL, "follow links that are operands", CHOICE(follow, BB_LS_FOLLOW_OPERANDS)},
    {0, "dereference-command-line-symlink-to-dir", NULL, "follow those that lead to directories",
     CHOICE(follow, BB_LS_FOLLOW_TO_DIRECTORY)},
    {0, "hide", "PATTERN", "as -I, unless -a or -A is given", BB_LIST(bb_ls_options, hidden)},
    {0, "hyperlink", "[WHEN]", "make names links for a terminal", BB_KEY(KEY_HYPERLINK)},
    {0, "indicator-style", "WORD", "none, slash, file-type or classify", BB_KEY(KEY_INDICATORS)},
    {'i', "inode", NULL, "show inode numbers", FLAG(shows_inode)},
    {'I', "ignore", "PATTERN", "leave out names that match", BB_LIST(bb_ls_options, ignored)},
    {'k', "kibibytes", NULL, "count blocks of 1024 bytes, whatever the environment says", FLAG(kibibytes)},
    {'l', NULL, NULL, "show mode, links, owner, size and time", CHOICE(format, BB_LS_LONG)},
    {'L', "dereference", NULL, "follow every link", CHOICE(follow, BB_LS_FOLLOW_ALL)},
    {'m', NULL, NULL, "separate names with commas", CHOICE(format, BB_LS_COMMAS)},
    {'n', "numeric-uid-gid", NULL, "as -l, with owner and group as numbers", BY_LETTER},
    {'N', "literal", NULL, "do not quote names", CHOICE(quoting, BB_NAME_LITERAL)},
    {'o', NULL, NULL, "as -l, without the group", BY_LETTER},
    {'p', NULL, NULL, "put / after directories", CHOICE(marks, BB_LS_MARK_DIRECTORIES)},
    {'q', "hide-control-chars", NULL, "show unprintable characters as ?", FLAG(hides_controls)},
    {0, "show-control-chars", NULL, "show them as they are", BB_CLEAR(bb_ls_options, hides_controls)},
    {'Q', "quote-name", NULL, "put names in double quotes", CHOICE(quoting, BB_NAME_C)},
    {0, "quoting-style", "WORD", "literal, shell[-escape][-always], c, escape or locale", BB_KEY(KEY_QUOTING)},
    {'r', "reverse", NULL, "reverse the order", FLAG(reverse)},
    {'R', "recursive", NULL, "list subdirectories too", FLAG(recursive)},
    {'s', "size", NULL, "show the blocks that each file takes", FLAG(shows_blocks)},
    {'S', NULL, NULL, "sort the largest first", CHOICE(order, BB_LS_BY_SIZE)},
    {0, "sort", "WORD", "none, time, size, extension, version or width", BB_KEY(KEY_SORT)},
    {0, "time", "WORD", "use another time: atime, ctime or birth", BB_KEY(KEY_TIME)},
    {0, "time-style", "STYLE", "full-iso, long-iso, iso, locale or +FORMAT", BB_TEXT(bb_ls_options, time_style)},
    {'t', NULL, NULL, "sort the newest first", CHOICE(order, BB_LS_BY_TIME)},
    {'T', "tabsize", "COLS", "take tab stops to be this far apart", BY_LETTER},
    {'u', NULL, NULL, "use the time of the last access", CHOICE(time, BB_LS_ACCESSED)},
    {'U', NULL, NULL, "do not sort", CHOICE(order, BB_LS_UNSORTED)},
    {'v', NULL, NULL, "sort numbers inside names by value", CHOICE(order, BB_LS_BY_VERSION)},
    {'w', "width", "COLS", "take lines to be this long; 0 for no limit", BY_LETTER},
    {'x', NULL, NULL, "fill columns across", CHOICE(format, BB_LS_ACROSS)},
    {'X', NULL, NULL, "sort by extension", CHOICE(order, BB_LS_BY_EXTENSION)},
    {'Z', "context", NULL, "show security contexts, which are all ?", FLAG(shows_context)},
    {0, "zero", NULL, "end lines with NUL", BB_KEY(KEY_ZERO)},
    {'1', NULL, NULL, "show one name on each line", BY_LETTER},
    {0},
};

/* The output is never a terminal, so "auto" means no. */
static bool is_wanted(bb_call *call, const char *option, bb_str when)
{
    static const char *const choices[] = {"always|yes|force", "never|no|none", "auto|tty|if-tty", NULL};
    return !when.ptr || bb_choose(call, option, when, choices) == 0;
}

static bool read_columns(bb_str text, size_t *columns)
{
    uint64_t value;
    bb_size_result result = bb_size_parse(text, 0, "", &value);
    if (result != BB_SIZE_OK && result != BB_SIZE_OVERFLOW)
        return false;
    *columns = value > INT32_MAX ? 0 : (size_t)value;
    return true;
}

static void use_lines_unless_long(bb_ls_options *o)
{
    o->format = o->format == BB_LS_LONG ? BB_LS_LONG : BB_LS_LINES;
}

static void apply_letter(bb_call *call, bb_ls_options *o, char letter, bb_str argument)
{
    switch (letter) {
    case 'B':
        BB_VEC_PUSH(call->heap, &o->ignored, BB_STR("*~"));
        BB_VEC_PUSH(call->heap, &o->ignored, BB_STR(".*~"));
        break;
    case 'f':
        o->scope = BB_LS_ALL;
        o->order = BB_LS_UNSORTED;
        o->format = o->format == BB_LS_LONG ? BB_LS_LINES : o->format;
        o->shows_blocks = o->colored = o->hyperlinks = false;
        break;
    case 'h':
        o->block_unit = o->size_unit = BB_HUMAN_UNIT;
        break;
    case 'T':
    case 'w':
        if (!read_columns(argument, letter == 'T' ? &o->tab_size : &o->width))
            bb_fail(call, "invalid %s: %s", letter == 'T' ? "tab size" : "line width", bb_quoted(call, argument));
        break;
    case '1':
        use_lines_unless_long(o);
        break;
    default:
        o->format = BB_LS_LONG;
        o->hides_owner |= letter == 'g';
        o->hides_group |= letter == 'o';
        o->numeric_ids |= letter == 'n';
    }
}

static void apply_option(bb_call *call, bb_ls_options *o, const bb_option *option, bb_str argument)
{
    static const char *const formats[] = {"verbose|long", "commas",        "horizontal|across",
                                          "vertical",     "single-column", NULL};
    static const char *const marks[] = {"none", "slash", "file-type", "classify", NULL};
    static const char *const orders[] = {"none", "time", "size", "extension", "version", "width", NULL};
    static const char *const times[] = {"atime|access|use", "ctime|status", "birth|creation", NULL};
    /* clang-format off */
    switch (option->value) {
    case KEY_LETTER: apply_letter(call, o, option->letter, argument); break;
    case KEY_BLOCK_SIZE: o->block_unit = o->size_unit = bb_block_unit_parse(call, "--block-size", argument); break;
    case KEY_CLASSIFY: o->marks = is_wanted(call, "--classify", argument) ? BB_LS_MARK_ALL : o->marks; break;
    case KEY_COLOR: o->colored = is_wanted(call, "--color", argument); break;
    case KEY_FORMAT: o->format = (bb_ls_format)bb_choose(call, "--format", argument, formats); break;
    case KEY_FULL_TIME: o->format = BB_LS_LONG, o->time_style = BB_STR("full-iso"); break;
    case KEY_HYPERLINK: o->hyperlinks = is_wanted(call, "--hyperlink", argument); break;
    case KEY_INDICATORS: o->marks = (bb_ls_marks)bb_choose(call, "--indicator-style", argument, marks); break;
    case KEY_QUOTING:
        o->quoting = (bb_name_style)bb_choose(call, "--quoting-style", argument, bb_name_style_names);
        break;
    case KEY_SI: o->block_unit = o->size_unit = BB_SI_UNIT; break;
    case KEY_SORT: o->order = (bb_ls_order)bb_choose(call, "--sort", argument, orders); break;
    case KEY_TIME: o->time = (bb_ls_time)bb_choose(call, "--time", argument, times); break;
    case KEY_ZERO:
        o->zero = true;
        o->hides_controls = o->colored = false;
        o->quoting = BB_NAME_LITERAL;
        use_lines_unless_long(o);
    }
    /* clang-format on */
}

static void choose_time_formats(bb_call *call, bb_ls_options *o)
{
    static const struct {
        const char *name, *old, *recent;
    } styles[] = {
        {"full-iso", "%Y-%m-%d %H:%M:%S.%N %z", "%Y-%m-%d %H:%M:%S.%N %z"},
        {"long-iso", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M"},
        {"iso", "%Y-%m-%d ", "%m-%d %H:%M"},
        {"locale", "%b %e  %Y", "%b %e %H:%M"},
    };
    bb_str style = o->time_style.ptr ? o->time_style : bb_getenv(call, BB_STR("TIME_STYLE"));
    if (!style.ptr || (bb_str_skip(&style, BB_STR("posix-")) && !call->utf8))
        style = BB_STR("locale");
    if (bb_str_skip(&style, BB_STR("+"))) {
        size_t newline = bb_str_find(style, '\n');
        o->old_time_format = bb_str_take(style, newline);
        o->recent_time_format = newline == BB_NOT_FOUND ? style : bb_str_drop(style, newline + 1);
        if (bb_str_has(o->recent_time_format, '\n'))
            bb_fail(call, "invalid time style format %s", bb_quoted(call, style));
        return;
    }
    size_t matches = 0;
    for (size_t i = 0; i < BB_COUNT(styles); i++) {
        if (bb_str_starts(bb_str_of(styles[i].name), style)) {
            o->old_time_format = bb_str_of(styles[i].old);
            o->recent_time_format = bb_str_of(styles[i].recent);
            matches++;
        }
    }
    if (matches != 1)
        bb_fail_usage(call,
                      "%s argument %s for %s\nValid arguments are:\n  - [posix-]full-iso\n  - [posix-]long-iso\n"
                      "  - [posix-]iso\n  - [posix-]locale\n  - +FORMAT (e.g., +%%H:%%M) for a 'date'-style format",
                      matches ? "ambiguous" : "invalid", bb_quoted(call, style), bb_quoted(call, BB_STR("time style")));
}

static void choose_units(bb_call *call, bb_ls_options *o)
{
    if (o->block_unit.size)
        return;
    o->block_unit = o->size_unit = bb_block_unit_from_environment(call, BB_STR("LS_BLOCK_SIZE"));
    if (!o->block_unit.size) {
        o->block_unit = bb_block_unit_default(call);
        o->size_unit.size = 1;
    }
    if (o->kibibytes)
        o->block_unit = (bb_block_unit){.size = 1024};
}

static size_t columns_from_environment(bb_call *call, const char *variable, const char *meaning, size_t columns)
{
    bb_str text = bb_getenv(call, bb_str_of(variable));
    if (text.len && !read_columns(text, &columns))
        bb_warn(call, "ignoring invalid %s in environment variable %s: %s", meaning, variable, bb_quoted(call, text));
    return columns;
}

static bool terminal_has_colors(bb_call *call)
{
    static const char *const families[] = {"ansi", "gnome",  "konsole", "linux", "putty",
                                           "rxvt", "screen", "tmux",    "vt100", "xterm"};
    bb_str terminal = bb_getenv(call, BB_STR("TERM"));
    for (size_t i = 0; i < BB_COUNT(families); i++) {
        if (bb_str_starts(terminal, bb_str_of(families[i])))
            return true;
    }
    return bb_str_ends(terminal, BB_STR("color")) || bb_getenv(call, BB_STR("COLORTERM")).len ||
           bb_getenv(call, BB_STR("LS_COLORS")).len;
}

static void fill_defaults(bb_call *call, bb_ls_options *o)
{
    bool is_long = o->format == BB_LS_LONG;
    if (o->order == (bb_ls_order)UNSET)
        o->order = !is_long && o->time != BB_LS_MODIFIED ? BB_LS_BY_TIME : BB_LS_BY_NAME;
    if (o->quoting == (bb_name_style)UNSET)
        o->quoting = bb_name_style_from_environment(call, BB_NAME_LITERAL);
    if (o->follow == BB_LS_FOLLOW_UNSET)
        o->follow = is_long || o->lists_directories_as_files || o->marks == BB_LS_MARK_ALL ? BB_LS_FOLLOW_NONE
                                                                                           : BB_LS_FOLLOW_TO_DIRECTORY;
    o->colored = o->colored && terminal_has_colors(call);
    o->dired = o->dired && is_long && !o->hyperlinks;
    if (o->dired && o->zero)
        bb_fail(call, "--dired and --zero are incompatible");
    if (is_long)
        choose_time_formats(call, o);
    if (is_long || o->shows_blocks)
        choose_units(call, o);
    if (is_long || o->format == BB_LS_LINES)
        return;
    if (o->width == (size_t)UNSET)
        o->width = columns_from_environment(call, "COLUMNS", "width", 80);
    if (o->tab_size == (size_t)UNSET)
        o->tab_size = columns_from_environment(call, "TABSIZE", "tab size", 8);
}

bb_strs bb_ls_parse(bb_call *call, bb_ls_options *options)
{
    *options = (bb_ls_options){
        .format = BB_LS_LINES,
        .time = BB_LS_MODIFIED,
        .order = (bb_ls_order)UNSET,
        .quoting = (bb_name_style)UNSET,
        .width = (size_t)UNSET,
        .tab_size = (size_t)UNSET,
    };
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, options));)
        apply_option(call, options, option, parser.argument);
    fill_defaults(call, options);
    return parser.operands;
}
