/* jq: runs a filter on each JSON value of its input.
 *
 * It follows jq 1.8, except that ~/.jq is not loaded by itself, that the options for debugging jq are missing, and
 * that recursion which is not a tail call stops the run at the stack limit. */
#include "commands/jq/builtins.h"
#include "commands/jq/inputs.h"
#include "fs/path.h"

#define VERSION "jq-1.8.2"

enum {
    STATUS_FALSE = 1,
    STATUS_USAGE = 2,
    STATUS_NO_OUTPUT = 4,
    STATUS_ERROR = 5,
    MAX_INDENT = 7,
};

typedef struct {
    bool null_input, raw_input, slurp, from_file, exit_status, unbuffered;
    bool raw_output, join_output, nul_output, ascii, sort_keys, color, monochrome;
    bool sequence, stream, stream_errors;
    enum { FILES, STRINGS, JSON_TEXTS } operand_kind;
    bb_strs library_path;
} options;

enum { COMPACT = 1, TAB, INDENT, ARG, ARGJSON, SLURPFILE, RAWFILE, HELP, SHOW_VERSION };

static const bb_option option_table[] = {
    {'n', "null-input", NULL, "run the filter once, on null", BB_FLAG(options, null_input)},
    {'R', "raw-input", NULL, "take each line as a string", BB_FLAG(options, raw_input)},
    {'s', "slurp", NULL, "take all input as one array, or with -R as one string", BB_FLAG(options, slurp)},
    {'c', "compact-output", NULL, "print each value on one line", BB_KEY(COMPACT)},
    {'r', "raw-output", NULL, "print strings bare", BB_FLAG(options, raw_output)},
    {0, "raw-output0", NULL, "as -r, with NUL after each output", BB_FLAG(options, nul_output)},
    {'j', "join-output", NULL, "as -r, with nothing after each output", BB_FLAG(options, join_output)},
    {'a', "ascii-output", NULL, "escape every character beyond ASCII", BB_FLAG(options, ascii)},
    {'S', "sort-keys", NULL, "print the members of objects by key", BB_FLAG(options, sort_keys)},
    {'C', "color-output", NULL, "print in color; JQ_COLORS chooses them", BB_FLAG(options, color)},
    {'M', "monochrome-output", NULL, "print without color", BB_FLAG(options, monochrome)},
    {0, "tab", NULL, "indent with tabs", BB_KEY(TAB)},
    {0, "indent", "N", "indent with N spaces, up to 7", BB_KEY(INDENT)},
    {0, "unbuffered", NULL, "pass on each output at once", BB_FLAG(options, unbuffered)},
    {'b', "binary", NULL, "leave line endings alone, as is always so", BB_KEY(0)},
    {0, "stream", NULL, "take the input as [path, leaf] events", BB_FLAG(options, stream)},
    {0, "stream-errors", NULL, "as --stream, with a parse error as an event", BB_FLAG(options, stream_errors)},
    {0, "seq", NULL, "read and write RFC 7464 sequences", BB_FLAG(options, sequence)},
    {'f', "from-file", NULL, "FILTER names a file that holds it", BB_FLAG(options, from_file)},
    {'L', "library-path", "DIRECTORY", "look for modules here", BB_LIST(options, library_path)},
    {0, "arg", "NAME TEXT", "set $NAME to a string", BB_KEY(ARG)},
    {0, "argjson", "NAME JSON", "set $NAME to a value", BB_KEY(ARGJSON)},
    {0, "slurpfile", "NAME FILE", "set $NAME to an array of the values in a file", BB_KEY(SLURPFILE)},
    {0, "rawfile", "NAME FILE", "set $NAME to the text of a file", BB_KEY(RAWFILE)},
    {0, "args", NULL, "later operands are strings for $ARGS.positional", BB_CHOICE(options, operand_kind, STRINGS)},
    {0, "jsonargs", NULL, "later operands are JSON for $ARGS.positional", BB_CHOICE(options, operand_kind, JSON_TEXTS)},
    {'e', "exit-status", NULL, "fail if the last output is false or null, or if there is none",
     BB_FLAG(options, exit_status)},
    {'V', "version", NULL, "show the version", BB_KEY(SHOW_VERSION)},
    {'h', "help", NULL, "show this help", BB_KEY(HELP)},
    {0},
};

typedef struct {
    jq_vm vm;
    jq_inputs inputs;
    options options;
    jq_style style;
    bb_str colors[JQ_COLOR_COUNT];
    bb_str filter; /* a null pointer when none is given */
    jq_value named, positional;
    jq_sink output;
    bb_buf scratch;
    int verdict; /* the status for -e */
} session;

/* The command line. It does not follow getopt: -1 is a filter, names are never shortened, and some take two values. */

BB_NORETURN BB_PRINTF(2) static void reject(bb_call *call, const char *format, ...)
{
    bb_buf message = bb_buf_new(call->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    bb_fail(call,
            "%.*s\nUse jq --help for help with command-line options,\n"
            "or see the jq manpage, or online docs at https://jqlang.org",
            BB_FMT(bb_buf_str(&message)));
}

static jq_value parse_argument(jq_vm *vm, bb_str text, const char *option)
{
    jq_value value = jq_parse_one(vm, text);
    if (!jq_is_value(value))
        reject(vm->call, "invalid JSON text passed to --%s", option);
    return value;
}

static jq_value named_value(jq_vm *vm, const bb_option *option, bb_str name, bb_str argument)
{
    if (option->value == ARG)
        return jq_string_from_bytes(vm, argument);
    if (option->value == ARGJSON)
        return parse_argument(vm, argument, option->name);
    bb_str text;
    jq_value value = JQ_VALUE(JQ_FAILED);
    if (jq_read_file(vm, argument, &text))
        value = option->value == RAWFILE ? jq_string_from_bytes(vm, text) : jq_parse_all(vm, text);
    if (!jq_is_value(value))
        bb_fail(vm->call, "Bad JSON in --%s %.*s %.*s: %.*s", option->name, BB_FMT(name), BB_FMT(argument),
                BB_FMT(jq_text(vm->error)));
    return value;
}

static void define_variable(session *s, bb_option_parser *parser, const bb_option *option)
{
    if (parser->arg_count - parser->next < 2)
        reject(s->vm.call, "--%s takes two parameters (e.g. --%s varname %s)", option->name, option->name,
               option->value == ARG       ? "value"
               : option->value == ARGJSON ? "text"
                                          : "filename");
    bb_str name = parser->args[parser->next++], argument = parser->args[parser->next++];
    jq_value key = jq_string_from_bytes(&s->vm, name);
    if (!jq_object_find(&s->vm, s->named, key))
        jq_object_set(&s->vm, &s->named, key, named_value(&s->vm, option, name, argument));
}

/* A width of -1 is a tab. */
static void set_indent(jq_style *style, int64_t width)
{
    style->pretty = true;
    style->indent_byte = width < 0 ? '\t' : ' ';
    style->indent_width = width < 0 ? 1 : (size_t)width;
}

static void apply_option(session *s, bb_option_parser *parser, const bb_option *option)
{
    bb_call *call = s->vm.call;
    int64_t width;
    if (option->letter == 'L') {
        if (!parser->letters.len && parser->next == parser->arg_count)
            reject(call, "-L takes a parameter: (e.g. -L /search/path or -L/search/path)");
        parser->argument = parser->letters.len ? parser->letters : parser->args[parser->next++];
        parser->letters.len = 0;
    }
    bb_option_store(parser, option, &s->options);
    switch (option->action == BB_OPTION_NOTHING ? option->value : 0) {
    case 0:
        break;
    case COMPACT:
        s->style.pretty = false;
        break;
    case TAB:
        set_indent(&s->style, -1);
        break;
    case INDENT:
        if (parser->next == parser->arg_count)
            reject(call, "--indent takes one parameter");
        if (!bb_parse_int(parser->args[parser->next++], &width) || width < -1 || width > MAX_INDENT)
            reject(call, "--indent takes a number between -1 and 7");
        set_indent(&s->style, width);
        break;
    case HELP:
        bb_call_write_help(call, call->command);
        bb_exit(call, 0);
    case SHOW_VERSION:
        bb_write_text(call->out, VERSION "\n");
        bb_exit(call, 0);
    default:
        define_variable(s, parser, option);
    }
}

/* `name` is one letter unless `is_long`. */
static const bb_option *find_option(bb_call *call, bb_str name, bool is_long)
{
    for (const bb_option *row = option_table; row->name; row++)
        if (is_long ? bb_str_is(name, row->name) : row->letter && row->letter == name.ptr[0])
            return row;
    reject(call, "Unknown option %s%.*s", is_long ? "--" : "-", BB_FMT(name));
}

static void add_operand(session *s, bb_str operand)
{
    jq_vm *vm = &s->vm;
    if (!s->filter.ptr)
        s->filter = operand.len ? operand : BB_STR("");
    else if (s->options.operand_kind == FILES)
        BB_VEC_PUSH(vm->heap, &s->inputs.files, operand);
    else if (s->options.operand_kind == STRINGS)
        jq_array_push(vm, &s->positional, jq_string_from_bytes(vm, operand));
    else
        jq_array_push(vm, &s->positional, parse_argument(vm, operand, "jsonargs"));
}

static void parse_command_line(session *s)
{
    bb_call *call = s->vm.call;
    bb_option_parser parser = bb_call_parser(call);
    for (bool options_ended = false; parser.next < parser.arg_count;) {
        bb_str argument = parser.args[parser.next++];
        char second = bb_str_at(argument, 1);
        if (options_ended || bb_str_at(argument, 0) != '-' || (second != '-' && !bb_is_alpha(second)))
            add_operand(s, argument);
        else if (bb_str_is(argument, "--"))
            options_ended = true;
        else if (second == '-')
            apply_option(s, &parser, find_option(call, bb_str_drop(argument, 2), true));
        else
            parser.letters = bb_str_drop(argument, 1);
        while (parser.letters.len) {
            const bb_option *option = find_option(call, bb_str_take(parser.letters, 1), false);
            parser.letters = bb_str_drop(parser.letters, 1);
            apply_option(s, &parser, option);
        }
    }
}

/* Setting up */

static void choose_colors(session *s)
{
    static const bb_str defaults[JQ_COLOR_COUNT] = {
        BB_STR_INIT("0;90"), BB_STR_INIT("0;39"), BB_STR_INIT("0;39"), BB_STR_INIT("0;39"),
        BB_STR_INIT("0;32"), BB_STR_INIT("1;39"), BB_STR_INIT("1;39"), BB_STR_INIT("1;34"),
    };
    s->style.colors = memcpy(s->colors, defaults, sizeof defaults);
    bb_str chosen = bb_getenv(s->vm.call, BB_STR("JQ_COLORS")), color;
    for (size_t i = 0; i < chosen.len; i++) {
        if (!bb_is_digit(chosen.ptr[i]) && chosen.ptr[i] != ';' && chosen.ptr[i] != ':') {
            bb_write_stderr(s->vm.call, BB_STR("Failed to set $JQ_COLORS\n"));
            return;
        }
    }
    for (size_t i = 0; i < JQ_COLOR_COUNT && chosen.len && bb_str_split(&chosen, ':', &color); i++)
        s->colors[i] = color;
}

static void apply_options(session *s)
{
    jq_vm *vm = &s->vm;
    const options *o = &s->options;
    s->style.ascii = o->ascii;
    s->style.sort_keys = o->sort_keys;
    if (o->color && !o->monochrome)
        choose_colors(s);

    s->inputs.raw = o->raw_input;
    s->inputs.slurp = o->slurp;
    s->inputs.parser.vm = vm;
    s->inputs.parser.flags = (o->sequence ? JQ_PARSE_SEQUENCE : 0) | (o->stream ? JQ_PARSE_STREAM : 0) |
                             (o->stream_errors ? JQ_PARSE_STREAM | JQ_PARSE_STREAM_ERRORS : 0);
    if (!s->inputs.files.count)
        BB_VEC_PUSH(vm->heap, &s->inputs.files, BB_STR("-"));

    vm->search_path = jq_array_new(vm, 1);
    for (size_t i = 0; i < o->library_path.count; i++)
        jq_array_push(vm, &vm->search_path, jq_string_from_bytes(vm, o->library_path.items[i]));
    if (!o->library_path.count)
        jq_array_push(vm, &vm->search_path, jq_string_new(vm, BB_STR("~/.jq")));
}

static const jq_node *compile_filter(session *s)
{
    jq_vm *vm = &s->vm;
    bb_str text = s->filter.ptr ? s->filter : BB_STR(".");
    vm->origin = vm->call->vfs->cwd;
    if (s->options.from_file) {
        if (!s->filter.ptr)
            reject(vm->call, "-f takes a file");
        if (!jq_read_file(vm, s->filter, &text))
            bb_fail(vm->call, "%.*s", BB_FMT(jq_text(vm->error)));
        bb_vfs_realpath(vm->call->vfs, bb_path_directory(s->filter), BB_REAL_EXISTING, vm->heap, &vm->origin);
    }
    jq_value arguments = jq_object_new(vm, 2);
    jq_object_put(vm, &arguments, "positional", s->positional);
    jq_object_put(vm, &arguments, "named", jq_retain(s->named));
    jq_object_put(vm, &s->named, "ARGS", arguments);
    return jq_compile(vm, text, s->named);
}

/* Running */

static bool write_output(jq_sink *sink, jq_value value, const jq_path *path)
{
    (void)path;
    session *s = BB_CONTAINER(sink, session, output);
    const options *o = &s->options;
    bb_writer *out = s->vm.call->out;
    if (value.kind != JQ_STRING || !(o->raw_output || o->join_output || o->nul_output)) {
        if (o->sequence)
            bb_write_byte(out, '\036');
        jq_write(&s->vm, out, &s->scratch, value, &s->style);
    } else if (o->ascii) {
        jq_write(&s->vm, out, &s->scratch, value, &(jq_style){.ascii = true});
    } else if (o->nul_output && bb_str_has(jq_text(value), '\0')) {
        jq_release(&s->vm, value);
        return jq_refuse(&s->vm, "Cannot dump a string containing NUL with --raw-output0 option");
    } else {
        bb_write(out, jq_text(value));
    }
    if (o->nul_output || !o->join_output)
        bb_write_byte(out, o->nul_output ? '\0' : '\n');
    if (o->unbuffered)
        bb_writer_flush(out);
    s->verdict = jq_is_true(value) ? 0 : STATUS_FALSE;
    jq_release(&s->vm, value);
    return true;
}

static void report_error(session *s)
{
    jq_value error = jq_catch(&s->vm);
    bb_buf *message = &s->scratch;
    if (s->inputs.file.ptr)
        bb_buf_printf(message, "error (at %.*s:%zu)", BB_FMT(s->inputs.file), jq_inputs_line(&s->inputs));
    else
        bb_buf_add_text(message, "error (at <unknown>)");
    bb_buf_add_text(message, error.kind == JQ_STRING ? ": " : " (not a string): ");
    jq_print_text(&s->vm, message, error);
    bb_warn(s->vm.call, "%.*s", BB_FMT(bb_buf_str(message)));
    message->len = 0;
    jq_release(&s->vm, error);
}

/* Takes `input`, and returns whether the filter ran to its end. */
static bool run_filter(session *s, const jq_node *program, jq_value input)
{
    bool succeeded = jq_run(&s->vm, program, input, NULL, NULL, &s->output);
    if (!succeeded)
        report_error(s);
    return succeeded;
}

/* As in jq, only an error on the last input counts. */
static bool run_on_inputs(session *s, const jq_node *program)
{
    const jq_demand *demand = jq_demand_of(&s->vm, program);
    bool succeeded = true;
    for (jq_value input; !s->inputs.failed && (input = jq_inputs_next(&s->inputs, demand)).kind != JQ_NOTHING;) {
        if (jq_is_value(input)) {
            succeeded = run_filter(s, program, input);
        } else if (s->options.sequence) {
            jq_warn_about_record(&s->vm);
        } else {
            bb_warn(s->vm.call, "parse error: %.*s", BB_FMT(jq_text(s->vm.error)));
            return false;
        }
    }
    return succeeded;
}

static int jq_main(bb_call *call)
{
    session s = {
        .vm = {.heap = call->heap, .run = call->run, .seed = call->run->engine->hash_seed, .call = call},
        .output = {.emit = write_output},
        .scratch = bb_buf_new(call->heap),
        .verdict = STATUS_NO_OUTPUT,
    };
    s.vm.inputs = &s.inputs;
    s.named = jq_object_new(&s.vm, 1);
    s.positional = jq_array_new(&s.vm, 0);
    set_indent(&s.style, 2);
    parse_command_line(&s);
    apply_options(&s);
    const jq_node *program = compile_filter(&s);
    bool succeeded = s.options.null_input ? run_filter(&s, program, JQ_VALUE(JQ_NULL)) : run_on_inputs(&s, program);
    if (s.inputs.failed)
        return STATUS_USAGE;
    return !succeeded ? STATUS_ERROR : s.options.exit_status ? s.verdict : 0;
}

const bb_command bb_command_jq = {
    .name = "jq",
    .main = jq_main,
    .usage = "[OPTION]... FILTER [FILE]...",
    .summary = "Transform JSON with a filter in the language of jq 1.8.",
    .version = VERSION,
    .options = option_table,
    .option_rules = BB_OPTIONS_NO_STANDARD,
    .failure_status = STATUS_USAGE,
};
