#include "commands/compare/diff.h"
#include "commands/standard_options.h"
#include "commands/text/text.h"

enum { USUAL_CONTEXT = 3, USUAL_WIDTH = 130, USUAL_TAB_SIZE = 8, LARGEST_COUNT = INT32_MAX };

/* Beyond the letters. The templates are in the order of BB_BEFORE, BB_AFTER, BB_UNCHANGED and BB_CHANGED. */
enum {
    KEY_FORMAT = 256,
    KEY_GROUP_TEMPLATE = KEY_FORMAT + 16,
    KEY_LINE_TEMPLATE = KEY_GROUP_TEMPLATE + 4,
    KEY_ALL_LINE_TEMPLATES = KEY_LINE_TEMPLATE + 3,
    KEY_TAB_SIZE,
    KEY_HORIZON,
    KEY_COLOR,
    KEY_PALETTE,
};

#define FLAG(field) BB_FLAG(bb_diff_settings, field)
#define TEXT(field) BB_TEXT(bb_diff_settings, field)
#define FORMAT(name) BB_KEY(KEY_FORMAT + BB_FORMAT_##name)

const bb_option bb_diff_options[] = {
    {0, "normal", NULL, "show changes with < and >, which is the default", FORMAT(NORMAL)},
    {'u', NULL, NULL, "show unified hunks with 3 lines of context", BB_KEY('U')},
    {'U', NULL, "NUM", "the same with NUM lines", BB_KEY('U')},
    {0, "unified", "[NUM]", NULL, BB_KEY('U')},
    {'c', NULL, NULL, "show old and new hunks with 3 lines of context", BB_KEY('C')},
    {'C', NULL, "NUM", "the same with NUM lines", BB_KEY('C')},
    {0, "context", "[NUM]", NULL, BB_KEY('C')},
    {'0', NULL, NULL, "with -u or -c, show NUM lines of context", BB_KEY('0')},
    {'e', "ed", NULL, "write a script for ed", FORMAT(ED)},
    {'f', "forward-ed", NULL, "write one like it, in the order of the file", FORMAT(FORWARD_ED)},
    {'n', "rcs", NULL, "write the format of RCS", FORMAT(RCS)},
    {'y', "side-by-side", NULL, "show the files in two columns", FORMAT(COLUMNS)},
    {'W', "width", "NUM", "with -y, fill NUM columns instead of 130", BB_KEY('W')},
    {0, "left-column", NULL, "with -y, show common lines on the left only", FLAG(left_column)},
    {0, "suppress-common-lines", NULL, "with -y, leave them out", FLAG(suppress_common)},
    {'q', "brief", NULL, "say only which files differ", FLAG(brief)},
    {'s', "report-identical-files", NULL, "also say which are the same", FLAG(report_identical)},
    {'p', "show-c-function", NULL, "head each hunk with the C function that it is in", BB_KEY('p')},
    {'F', "show-function-line", "REGEX", "head it with the last line that matches", BB_KEY('F')},
    {'L', "label", "TEXT", "show TEXT for the old file's name and time; again for the new",
     BB_LIST(bb_diff_settings, labels)},
    {'t', "expand-tabs", NULL, "write tabs as spaces", FLAG(style.expand_tabs)},
    {'T', "initial-tab", NULL, "start each line's text with a tab", FLAG(style.initial_tab)},
    {0, "tabsize", "NUM", "tab stops are NUM columns apart instead of 8", BB_KEY(KEY_TAB_SIZE)},
    {0, "suppress-blank-empty", NULL, "write no space before an empty line", FLAG(style.suppress_blank_empty)},
    {0, "color", "[WHEN]", "always, never or auto; the output is no terminal", BB_KEY(KEY_COLOR)},
    {0, "palette", "LIST", "the colours, as in rs=0:hd=1:ad=32:de=31:ln=36", BB_KEY(KEY_PALETTE)},
    {'r', "recursive", NULL, "compare subdirectories too", FLAG(recursive)},
    {0, "no-dereference", NULL, "compare symbolic links themselves", FLAG(no_dereference)},
    {'N', "new-file", NULL, "a missing file counts as empty", FLAG(absent_is_empty)},
    {'P', "unidirectional-new-file", NULL, "a missing old file does", FLAG(absent_old_is_empty)},
    {0, "ignore-file-name-case", NULL, "pair names that differ only in case", FLAG(ignore_name_case)},
    {0, "no-ignore-file-name-case", NULL, "do not", BB_CLEAR(bb_diff_settings, ignore_name_case)},
    {'x', "exclude", "GLOB", "leave out entries whose names match", BB_KEY('x')},
    {'X', "exclude-from", "FILE", "the same for each line of FILE", BB_KEY('X')},
    {'S', "starting-file", "NAME", "leave out the entries before NAME", TEXT(starting_file)},
    {0, "from-file", "OLD", "compare OLD with each operand", TEXT(from_file)},
    {0, "to-file", "NEW", "compare each operand with NEW", TEXT(to_file)},
    {'i', "ignore-case", NULL, "overlook the case of ASCII letters", FLAG(rules.ignore_case)},
    {'E', "ignore-tab-expansion", NULL, "a tab equals the spaces that it stands for", BB_KEY('E')},
    {'Z', "ignore-trailing-space", NULL, "overlook white space at the end of a line", BB_KEY('Z')},
    {'b', "ignore-space-change", NULL, "overlook the amount of white space", BB_KEY('b')},
    {'w', "ignore-all-space", NULL, "overlook all white space", BB_KEY('w')},
    {'B', "ignore-blank-lines", NULL, "overlook changes of nothing but blank lines", FLAG(ignore_blank_lines)},
    {'I', "ignore-matching-lines", "REGEX", "overlook changes whose lines all match", BB_KEY('I')},
    {0, "strip-trailing-cr", NULL, "read CRLF as a newline", FLAG(strip_returns)},
    {'a', "text", NULL, "compare binary files by lines too", FLAG(as_text)},
    {0, "binary", NULL, "read the bytes as they are, which is always so", BB_KEY(0)},
    {'D', "ifdef", "NAME", "merge the files with #ifdef NAME", BB_KEY('D')},
    {0, "old-group-format", "TEMPLATE", "merge them, with this for deleted lines",
     BB_KEY(KEY_GROUP_TEMPLATE + BB_BEFORE)},
    {0, "new-group-format", "TEMPLATE", "the same for added lines", BB_KEY(KEY_GROUP_TEMPLATE + BB_AFTER)},
    {0, "changed-group-format", "TEMPLATE", "the same for replaced lines", BB_KEY(KEY_GROUP_TEMPLATE + BB_CHANGED)},
    {0, "unchanged-group-format", "TEMPLATE", "the same for common lines", BB_KEY(KEY_GROUP_TEMPLATE + BB_UNCHANGED)},
    {0, "line-format", "TEMPLATE", "merge them, with this for each line", BB_KEY(KEY_ALL_LINE_TEMPLATES)},
    {0, "old-line-format", "TEMPLATE", "the same for each old line", BB_KEY(KEY_LINE_TEMPLATE + BB_BEFORE)},
    {0, "new-line-format", "TEMPLATE", "the same for each new line", BB_KEY(KEY_LINE_TEMPLATE + BB_AFTER)},
    {0, "unchanged-line-format", "TEMPLATE", "the same for each common line", BB_KEY(KEY_LINE_TEMPLATE + BB_UNCHANGED)},
    {'d', "minimal", NULL, "find the fewest changes, however long it takes",
     BB_CHOICE(bb_diff_settings, rules.effort, BB_EFFORT_MINIMAL)},
    {'H', "speed-large-files", NULL, "accept more changes to finish sooner",
     BB_CHOICE(bb_diff_settings, rules.effort, BB_EFFORT_HASTY)},
    {0, "horizon-lines", "NUM", "let NUM lines of the common start and end take part", BB_KEY(KEY_HORIZON)},
    {'v', NULL, NULL, "the same as --version", BB_KEY('v')},
    {0},
};

/* What has been said that takes effect only after all options. */
typedef struct {
    bb_diff_settings *settings;
    bb_call *call;
    bb_arena globs;
    bool has_context_count, shows_functions, expands_to_compare, colored;
    bb_str old_style_context, palette;
} reading;

void bb_expect_compared_operands(bb_call *call, bb_strs operands, size_t least, size_t most)
{
    if (operands.count > most)
        bb_fail_usage(call, "extra operand '%.*s'", BB_FMT(operands.items[most]));
    if (operands.count >= least)
        return;
    bb_str last = call->arg_count ? call->args[call->arg_count - 1] : bb_str_of(call->command->name);
    bb_fail_usage(call, "missing operand after '%.*s'", BB_FMT(operands.count ? operands.items[0] : last));
}

static size_t count_of(bb_call *call, const char *what, bb_str text, size_t least)
{
    bb_str digits = bb_str_trim_start(text);
    bb_str_skip(&digits, BB_STR("+"));
    uint64_t value = 0;
    if (bb_scan_uint(digits, 10, &value, NULL) != digits.len || value < least)
        bb_fail_usage(call, "invalid %s '%.*s'", what, BB_FMT(text));
    return BB_MIN(value, LARGEST_COUNT);
}

static void set_measure(bb_call *call, size_t *measure, const char *what, bb_str text)
{
    size_t value = count_of(call, what, text, 1);
    if (*measure && *measure != value)
        bb_fail(call, "conflicting %s options", what);
    *measure = value;
}

static void set_format(bb_diff_settings *settings, bb_diff_format format)
{
    if (settings->format && settings->format != format)
        bb_fail_usage(settings->call, "conflicting output style options");
    settings->format = format;
}

static void set_template(bb_diff_settings *settings, bb_str *template, const bb_option *option, bb_str text)
{
    set_format(settings, BB_FORMAT_MERGED);
    if (template->ptr && !bb_str_eq(*template, text))
        bb_fail_usage(settings->call, "conflicting %s%s option value '%.*s'", option->letter ? "-D" : "--",
                      option->letter ? "" : option->name, BB_FMT(text));
    *template = text;
}

static void set_ifdef_templates(bb_diff_settings *settings, const bb_option *option, bb_str name)
{
    static const char *const patterns[] = {"#ifndef @\n%<#endif /* ! @ */\n", "#ifdef @\n%>#endif /* @ */\n",
                                           "%=", "#ifndef @\n%<#else /* @ */\n%>#endif /* @ */\n"};
    for (size_t i = 0; i < BB_COUNT(patterns); i++) {
        bb_buf text = bb_buf_new(settings->call->heap);
        for (const char *at = patterns[i]; *at; at++)
            bb_buf_add(&text, *at == '@' ? name : (bb_str){at, 1});
        set_template(settings, &settings->group_templates[i], option, bb_buf_str(&text));
    }
}

static void add_regex(bb_call *call, bb_regexes *regexes, bb_str pattern)
{
    const char *error;
    bb_regex *regex = bb_regex_compile(call->heap, pattern, BB_REGEX_BASIC, call->utf8 ? 0 : BB_REGEX_BYTES, &error);
    if (!regex)
        bb_fail(call, "%.*s: %s", BB_FMT(pattern), error);
    BB_VEC_PUSH(call->heap, regexes, regex);
}

static void exclude(reading *r, bb_str pattern)
{
    unsigned flags = (r->settings->ignore_name_case ? BB_GLOB_IGNORE_CASE : 0) | (r->call->utf8 ? 0 : BB_GLOB_BYTES);
    BB_VEC_PUSH(r->call->heap, &r->settings->excluded, bb_glob_compile(&r->globs, pattern, flags));
}

static void exclude_listed(reading *r, bb_str path)
{
    bb_reader *list = bb_require_input(r->call, path);
    for (bb_str line; bb_read_record(list, '\n', &line); bb_tick(r->call->run, 1))
        exclude(r, bb_str_trim_end(line));
    bb_require_read(r->call, list, path);
    bb_reader_close(list);
}

static void apply_template_option(bb_diff_settings *settings, const bb_option *option, bb_str text)
{
    if (option->value < KEY_LINE_TEMPLATE)
        set_template(settings, &settings->group_templates[option->value - KEY_GROUP_TEMPLATE], option, text);
    for (int kind = BB_BEFORE; kind <= BB_UNCHANGED; kind++) {
        if (option->value == KEY_ALL_LINE_TEMPLATES || option->value == KEY_LINE_TEMPLATE + kind)
            set_template(settings, &settings->line_templates[kind], option, text);
    }
}

static void apply_option(reading *r, const bb_option *option, bb_str argument)
{
    bb_diff_settings *settings = r->settings;
    bb_call *call = r->call;
    switch (option->value) {
    case 'U':
    case 'C': {
        size_t count = argument.ptr ? count_of(call, "context length", argument, 0) : USUAL_CONTEXT;
        set_format(settings, option->value == 'U' ? BB_FORMAT_UNIFIED : BB_FORMAT_CONTEXT);
        settings->style.context = BB_MAX(settings->style.context, count);
        r->has_context_count |= option->argument != NULL;
        break;
    }
    case '0':
        r->old_style_context = argument;
        break;
    case 'W':
        set_measure(call, &settings->width, "width", argument);
        break;
    case KEY_TAB_SIZE:
        set_measure(call, &settings->style.tab_size, "tabsize", argument);
        break;
    case KEY_HORIZON:
        settings->rules.horizon = count_of(call, "horizon length", argument, 0);
        break;
    case 'p':
        r->shows_functions = true;
        add_regex(call, &settings->style.headings, BB_STR("^[[:alpha:]$_]"));
        break;
    case 'F':
    case 'I':
        add_regex(call, option->value == 'F' ? &settings->style.headings : &settings->ignored_lines, argument);
        break;
    case KEY_COLOR:
        r->colored = bb_str_is(argument, "always");
        if (argument.ptr && !r->colored && !bb_str_is(argument, "never") && !bb_str_is(argument, "auto"))
            bb_fail_usage(call, "invalid color '%.*s'", BB_FMT(argument));
        break;
    case KEY_PALETTE:
        r->palette = argument;
        break;
    case 'x':
    case 'X':
        (option->value == 'x' ? exclude : exclude_listed)(r, argument);
        break;
    case 'E':
        r->expands_to_compare = true;
        break;
    case 'Z':
    case 'b':
    case 'w': {
        bb_ignored_space space = (bb_ignored_space)bb_str_find(BB_STR(" Zbw"), option->letter);
        settings->rules.ignored_space = BB_MAX(settings->rules.ignored_space, space);
        break;
    }
    case 'D':
        set_ifdef_templates(settings, option, argument);
        break;
    case 'v':
        bb_answer_option(call, BB_STR("--version"));
        break;
    default:
        if (option->value >= KEY_GROUP_TEMPLATE)
            apply_template_option(settings, option, argument);
        else if (option->value >= KEY_FORMAT)
            set_format(settings, (bb_diff_format)(option->value - KEY_FORMAT));
    }
}

static void choose_paints(const reading *r)
{
    static const char *const keys[BB_PAINTS] = {"de=", "ad=", "hd=", "ln=", "rs="};
    bb_str entries = bb_str_concat(r->call->heap, BB_STR("rs=0:hd=1:ad=32:de=31:ln=36:"), r->palette);
    for (bb_str entry; bb_str_split(&entries, ':', &entry); bb_tick(r->call->run, 1)) {
        size_t paint = 0;
        while (paint < BB_PAINTS && !bb_str_skip(&entry, bb_str_of(keys[paint])))
            paint++;
        if (paint < BB_PAINTS)
            r->settings->style.paints[paint] = bb_str_printf(r->call->heap, "\033[%.*sm", BB_FMT(entry));
        else if (entry.len)
            bb_fail(r->call, "unrecognized prefix: %.*s", BB_FMT(bb_str_take(entry, 2)));
    }
}

static void complete_templates(bb_diff_settings *settings)
{
    static const char *const usual[] = {"%<", "%>", "%="};
    bb_str *groups = settings->group_templates;
    for (int kind = BB_BEFORE; kind <= BB_UNCHANGED; kind++) {
        if (!settings->line_templates[kind].ptr)
            settings->line_templates[kind] = BB_STR("%l\n");
        if (!groups[kind].ptr)
            groups[kind] = kind != BB_UNCHANGED && groups[BB_CHANGED].ptr ? groups[BB_CHANGED] : bb_str_of(usual[kind]);
    }
    if (!groups[BB_CHANGED].ptr)
        groups[BB_CHANGED] = bb_str_concat(settings->call->heap, groups[BB_BEFORE], groups[BB_AFTER]);
}

static void complete(const reading *r)
{
    bb_diff_settings *settings = r->settings;
    bb_diff_style *style = &settings->style;
    if (!settings->format) {
        settings->format = r->shows_functions ? BB_FORMAT_CONTEXT : BB_FORMAT_NORMAL;
        style->context = r->shows_functions ? USUAL_CONTEXT : 0;
    }
    if (r->old_style_context.ptr && (settings->format == BB_FORMAT_CONTEXT || settings->format == BB_FORMAT_UNIFIED)) {
        size_t count = count_of(r->call, "context length", r->old_style_context, 0);
        style->context = r->has_context_count ? BB_MAX(style->context, count) : count;
    }
    settings->width = settings->width ? settings->width : USUAL_WIDTH;
    style->tab_size = style->tab_size ? style->tab_size : USUAL_TAB_SIZE;
    settings->rules.tab_size = r->expands_to_compare ? style->tab_size : 0;
    settings->rules.horizon = BB_MAX(settings->rules.horizon, style->context);
    settings->rules.margin = settings->format >= BB_FORMAT_COLUMNS || style->headings.count ? SIZE_MAX : style->context;
    if (settings->format == BB_FORMAT_MERGED)
        complete_templates(settings);
    if (r->colored)
        choose_paints(r);
}

static void note_switch(bb_diff_settings *settings, bb_str word)
{
    bb_buf_add_byte(&settings->switches, ' ');
    bb_quote(&settings->switches, word, BB_QUOTE_FILE_IF_NEEDED, settings->call->utf8);
}

bb_strs bb_diff_parse(bb_call *call, bb_diff_settings *settings)
{
    *settings = (bb_diff_settings){.call = call, .style.out = call->out, .switches = bb_buf_new(call->heap)};
    reading r = {.settings = settings, .call = call};
    bb_arena_init(&r.globs, call->heap);
    bb_option_parser parser = bb_call_parser(call);
    size_t noted = 0;
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, settings));) {
        for (; noted + parser.operands.count < parser.next; noted++)
            note_switch(settings, call->args[noted + parser.operands.count]);
        if (settings->labels.count > 2)
            bb_fail(call, "too many file label options");
        if (option->action == BB_OPTION_NOTHING)
            apply_option(&r, option, parser.argument);
    }
    if (noted + parser.operands.count < call->arg_count)
        note_switch(settings, BB_STR("--"));
    complete(&r);
    return parser.operands;
}
