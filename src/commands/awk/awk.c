/* awk: the command line, and the order in which a program's sections run. It follows gawk 5.2, and has 5.3's --csv. */
#include "commands/awk/execute.h"
#include "commands/awk/input.h"
#include "commands/awk/lexer.h"
#include "commands/awk/streams.h"
#include "commands/awk/tree.h"
#include "commands/awk/variables.h"

typedef struct {
    bool bytes, csv, non_decimal_data, sandboxed;
    bool has_program;
    bb_strs assignments;
    BB_VEC(awk_source) sources;
} awk_options;

static const bb_option option_table[] = {
    {'F', "field-separator", "FS", "set FS", BB_KEY('F')},
    {'v', "assign", "NAME=VALUE", "assign a variable before the program starts", BB_KEY('v')},
    {'f', "file", "FILE", "take program text from FILE", BB_KEY('f')},
    {'e', "source", "TEXT", "take TEXT as program text", BB_KEY('e')},
    {'E', "exec", "FILE", "as -f, but what follows is neither options nor assignments", BB_KEY('E')},
    {'i', "include", "FILE", "load a library; with 'inplace', output replaces each input file", BB_KEY('i')},
    {'k', "csv", NULL, "read records and fields as CSV", BB_FLAG(awk_options, csv)},
    {'b', "characters-as-bytes", NULL, "count each byte as a character", BB_FLAG(awk_options, bytes)},
    {'n', "non-decimal-data", NULL, "read 0x1F and 017 in the input as hexadecimal and octal",
     BB_FLAG(awk_options, non_decimal_data)},
    {'S', "sandbox", NULL, "forbid system() and redirections", BB_FLAG(awk_options, sandboxed)},
    {'r', "re-interval", NULL, "allow {n,m} in regexes, as is always so", BB_KEY(0)},
    {'N', "use-lc-numeric", NULL, "use the locale's decimal point, which is always a dot", BB_KEY(0)},
    {'O', "optimize", NULL, "optimize, as is always so", BB_KEY(0)},
    {'W', NULL, "version", "the same as --version", BB_KEY('W')},
    {'h', "help", NULL, "show this help", BB_KEY('h')},
    {'V', "version", NULL, "show the version", BB_KEY('V')},
    {0},
};

static void add_source_file(awk_state *awk, awk_options *options, bb_str path, bool is_library)
{
    int error;
    bb_str text = awk_read_source(awk->call, path, &error);
    if (!text.ptr)
        awk_fatal(awk, "cannot open source file `%.*s' for reading: %s", BB_FMT(path), bb_error_text(error));
    BB_VEC_PUSH(awk->heap, &options->sources, (awk_source){.name = path, .text = text, .is_library = is_library});
}

static void check_assignment(awk_state *awk, bb_str assignment)
{
    bb_str name = bb_str_take(assignment, bb_str_find(assignment, '='));
    if (name.len == assignment.len)
        bb_fail_usage(awk->call, "`%.*s' argument to `-v' not in `var=value' form", BB_FMT(assignment));
    if (!name.len || awk_name_length(name) != name.len)
        awk_fatal(awk, "`%.*s' is not a legal variable name", BB_FMT(name));
}

static void apply_option(awk_state *awk, awk_options *options, int key, bb_str argument)
{
    bb_call *call = awk->call;
    options->has_program |= key == 'f' || key == 'e' || key == 'E';
    if (key == 'F') {
        bb_str separator = bb_str_is(argument, "\\") ? BB_STR("\\\\") : argument;
        BB_VEC_PUSH(awk->heap, &options->assignments, bb_str_concat(awk->heap, BB_STR("FS="), separator));
    } else if (key == 'v') {
        check_assignment(awk, argument);
        BB_VEC_PUSH(awk->heap, &options->assignments, argument);
    } else if (key == 'e') {
        BB_VEC_PUSH(awk->heap, &options->sources, (awk_source){.text = argument});
    } else if (key == 'i' && awk_is_inplace_library(argument)) {
        awk->program.edits_in_place = true;
    } else if (key == 'f' || key == 'E' || key == 'i') {
        add_source_file(awk, options, argument, key == 'i');
    } else if (key == 'h') {
        bb_call_write_help(call, call->command);
        bb_exit(call, 0);
    } else if (key == 'V' || (key == 'W' && argument.len && bb_str_starts(BB_STR("version"), argument))) {
        bb_write_text(call->out, "GNU Awk " AWK_VERSION " (BashBox)\n");
        bb_exit(call, 0);
    } else if (key == 'W') {
        bb_fail_usage(call, "option `-W %.*s' is not supported", BB_FMT(argument));
    }
}

/* Returns the operands that follow the program. */
static bb_strs parse_command_line(awk_state *awk, awk_options *options)
{
    bb_option_parser parser = bb_call_parser(awk->call);
    for (const bb_option *option; (option = bb_call_next_option(awk->call, &parser, options));) {
        apply_option(awk, options, option->value, parser.argument);
        if (option->value == 'E') {
            awk->input.takes_no_assignments = true;
            return (bb_strs){.items = (bb_str *)parser.args + parser.next, .count = parser.arg_count - parser.next};
        }
    }
    if (options->has_program)
        return parser.operands;
    if (!parser.operands.count)
        bb_exit_with_usage(awk->call);
    BB_VEC_PUSH(awk->heap, &options->sources, (awk_source){.text = parser.operands.items[0]});
    return (bb_strs){.items = parser.operands.items + 1, .count = parser.operands.count - 1};
}

static void prepare(void *state)
{
    awk_state *awk = state;
    awk_options options = {0};
    bb_strs operands = parse_command_line(awk, &options);
    awk->utf8 = awk->call->utf8 && !options.bytes;
    awk->csv = options.csv;
    awk->non_decimal_data = options.non_decimal_data;
    awk->sandboxed = options.sandboxed;

    awk_variables_create(awk);
    awk_tree tree = awk_parse(awk, options.sources.items, options.sources.count);
    if (awk->program.edits_in_place)
        awk_declare_edit_variables(awk);
    awk_compile(awk, &tree);
    awk_variables_start(awk, operands.items, operands.count);
    for (size_t i = 0; i < options.assignments.count; i++) {
        bb_str assignment = options.assignments.items[i], name = bb_str_take(assignment, bb_str_find(assignment, '='));
        awk_assign(awk, name, bb_str_drop(assignment, name.len + 1));
    }
}

static void run_rules(void *state)
{
    awk_state *awk = state;
    awk_run_section(awk, AWK_BEGIN);
    for (awk_outcome outcome; (outcome = awk_run_section(awk, AWK_MAIN)) != AWK_FINISHED;)
        if (outcome == AWK_NEXT_FILE)
            awk_end_file(awk);
}

static void run_end_rules(void *state)
{
    awk_finish_edit(state);
    awk_run_section(state, AWK_END);
}

static void close_streams(void *state)
{
    awk_state *awk = state;
    awk_close_all(awk);
    bb_writer_flush(awk->call->out);
}

/* Runs a stage, which `exit` may cut short. Returns false after a fatal error. */
static bool run_stage(awk_state *awk, void (*stage)(void *))
{
    awk->has_failed = false;
    bb_unwind ending = bb_try(awk->run, stage, awk);
    if (ending != BB_RETURNED && ending != BB_UNWIND_ERROR)
        bb_throw(awk->run, ending);
    awk->frames.count = awk->saved.count = 0;
    awk->at = NULL;
    return !awk->has_failed;
}

static int awk_main(bb_call *call)
{
    awk_state awk = {
        .call = call,
        .heap = call->heap,
        .run = call->run,
        .record = {.whole = awk_of_kind(AWK_UNASSIGNED), .fields.is_complete = true, .site.is_exclusive = true},
        .input.site.is_exclusive = true,
        .seed = 1,
        .random = 1,
    };
    awk.scratch = awk.replacement = awk.record.joined = bb_buf_new(call->heap);
    for (size_t i = 0; i < AWK_NUMERALS; i++)
        awk.numerals[i] = bb_buf_new(call->heap);
    awk_watch_output(&awk);
    if (run_stage(&awk, prepare) && run_stage(&awk, run_rules))
        run_stage(&awk, run_end_rules);
    while (!run_stage(&awk, close_streams))
        continue;
    return call->status;
}

#define AWK_COMMAND(command_name, command_summary)                                         \
    {                                                                                      \
        .name = command_name, .main = awk_main, .summary = command_summary,                \
        .usage = "[OPTION]... PROGRAM [FILE | NAME=VALUE]...", .options = option_table,    \
        .option_rules = BB_OPTIONS_FIRST | BB_OPTIONS_NO_STANDARD | BB_OPTIONS_USAGE_LINE, \
    }

const bb_command bb_command_awk = AWK_COMMAND("awk", "Process text with a program in the language of GNU awk.");
const bb_command bb_command_gawk = AWK_COMMAND("gawk", "The same as awk.");
