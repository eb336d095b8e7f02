/* A command's arguments and its help, both from its option table. */
#include "commands/call.h"

enum { HELP_COLUMN = 30 };

static void add_spelling(bb_buf *line, const bb_option *row, bool digits)
{
    if (row->letter == '0' && digits) {
        bb_buf_add_text(line, "-NUM");
        return;
    }
    if (row->letter)
        bb_buf_printf(line, "-%c%s", row->letter, row->name ? ", " : "");
    if (row->name)
        bb_buf_printf(line, "--%s", row->name);
    if (row->argument && row->argument[0] == '[')
        bb_buf_printf(line, "[%s%s", row->name ? "=" : "", row->argument + 1);
    else if (row->argument)
        bb_buf_printf(line, "%c%s", row->name ? '=' : ' ', row->argument);
}

static void write_rows(bb_call *call, const bb_option *rows, size_t count, bool digits)
{
    bb_buf line = bb_buf_new(call->heap);
    bb_buf_fill(&line, ' ', rows->letter ? 2 : 6);
    for (size_t i = 0; i < count; i++) {
        bb_buf_add_text(&line, i ? ", " : "");
        add_spelling(&line, &rows[i], digits);
    }
    bb_buf_fill(&line, ' ', line.len + 2 < HELP_COLUMN ? HELP_COLUMN - line.len : 2);
    bb_buf_add_text(&line, rows->help ? rows->help : "");
    bb_write_record(call->out, bb_buf_str(&line), '\n');
    bb_buf_free(&line);
}

void bb_call_write_help(bb_call *call, const bb_command *command)
{
    const char *name = command->name, *usage = command->usage ? command->usage : "";
    bb_write_format(call->out, "%s: %s%s%s\n%s\n\n", command->is_builtin ? name : "Usage", name, usage[0] ? " " : "",
                    usage, command->summary ? command->summary : "");
    for (const bb_option *row = command->options; row && (row->letter || row->name);) {
        size_t count = 1;
        while ((row[count].letter || row[count].name) && !row[count].help)
            count++;
        write_rows(call, row, count, command->option_rules & BB_OPTIONS_DIGITS);
        row += count;
    }
    if (!command->is_builtin && !(command->option_rules & BB_OPTIONS_NO_STANDARD)) {
        write_rows(call, &bb_option_help, 1, false);
        write_rows(call, &bb_option_version, 1, false);
    }
    if (command->details)
        bb_write_format(call->out, "\n%s", command->details);
}

bb_option_parser bb_call_parser(bb_call *call)
{
    return (bb_option_parser){
        .heap = call->heap,
        .table = call->command->options,
        .rules = call->command->option_rules | (call->command->is_builtin ? BB_OPTIONS_FIRST : 0),
        .args = call->args,
        .arg_count = call->arg_count,
    };
}

const bb_option *bb_call_next_option(bb_call *call, bb_option_parser *parser, void *target)
{
    const bb_command *command = call->command;
    const bb_option *option = bb_option_next(parser);
    if (option == &bb_option_help) {
        bb_call_write_help(call, command);
        bb_exit(call, command->is_builtin ? 2 : 0);
    }
    if (command->is_builtin && (parser->error || option == &bb_option_version))
        bb_fail_usage(call, "%c%c: %s", parser->plus ? '+' : '-', option ? '-' : parser->bad_letter,
                      parser->lacks_argument ? "option requires an argument" : "invalid option");
    if (option == &bb_option_version) {
        bb_write_format(call->out, "%s %s\nThis is BashBox's own implementation.\n", command->name,
                        command->version ? command->version : "(GNU coreutils) 9.1");
        bb_exit(call, 0);
    }
    if (parser->error)
        bb_fail_usage(call, "%s", parser->error);
    if (option)
        bb_option_store(parser, option, target);
    return option;
}

bb_strs bb_call_parse(bb_call *call, void *target)
{
    bb_tick(call->run, call->arg_count / 4);
    bb_option_parser parser = bb_call_parser(call);
    while (bb_call_next_option(call, &parser, target))
        continue;
    return parser.operands;
}

size_t bb_choose(bb_call *call, const char *option, bb_str argument, const char *const *choices)
{
    size_t found = 0, matches = 0;
    for (size_t i = 0; choices[i]; i++) {
        for (bb_str rest = bb_str_of(choices[i]), spelling; bb_str_split(&rest, '|', &spelling);) {
            if (bb_str_eq(argument, spelling))
                return i;
            if (bb_str_starts(spelling, argument)) {
                matches += !matches || found != i;
                found = i;
            }
        }
    }
    if (matches == 1)
        return found;
    bb_buf valid = bb_buf_new(call->heap);
    for (size_t i = 0; choices[i]; i++) {
        const char *lead = "\n  - ";
        for (bb_str rest = bb_str_of(choices[i]), spelling; bb_str_split(&rest, '|', &spelling); lead = ", ")
            bb_buf_printf(&valid, "%s%s", lead, bb_quoted(call, spelling));
    }
    bb_warn(call, "%s argument %s for %s\nValid arguments are:%s", matches ? "ambiguous" : "invalid",
            bb_quoted(call, argument), bb_quoted(call, bb_str_of(option)), bb_buf_c_string(&valid));
    bb_point_to_help(call);
    bb_exit(call, 1);
}
