/* head: copies the first lines or bytes of each input, then stops reading. */
#include "commands/text/ends.h"

typedef struct {
    bb_extent extent;
    bool all_but_last;
    bb_header_choice headers;
    bool zero;
} head_options;

static const bb_option options[] = {
    {'c', "bytes", "NUM", "print the first NUM bytes; with -NUM, all but the last NUM", BB_KEY(0)},
    {'n', "lines", "NUM", "print the first NUM lines; with -NUM, all but the last NUM", BB_KEY(0)},
    {'0', NULL, NULL, "as the first argument, the same as -n NUM", BB_KEY(0)},
    {'q', "quiet", NULL, "never print the files' names", BB_CHOICE(head_options, headers, BB_HEADERS_NEVER)},
    {0, "silent", NULL, NULL, BB_CHOICE(head_options, headers, BB_HEADERS_NEVER)},
    {'v', "verbose", NULL, "always print the files' names", BB_CHOICE(head_options, headers, BB_HEADERS_ALWAYS)},
    BB_ZERO_OPTION(head_options),
    {0},
};

/* -NUM, then letters. */
static bool take_obsolete_option(bb_call *call, bb_str argument, head_options *chosen)
{
    if (!bb_str_skip(&argument, BB_STR("-")) || !bb_is_digit(bb_str_at(argument, 0)))
        return false;
    size_t digits = bb_scan_uint(argument, 10, &chosen->extent.count, NULL);
    bb_str unit = BB_STR("");
    for (size_t i = digits; i < argument.len; i++) {
        char letter = argument.ptr[i];
        if (bb_str_has(BB_STR("bckm"), letter)) {
            chosen->extent.bytes = true;
            unit = (bb_str){argument.ptr + i, letter != 'c'};
        } else if (letter == 'l') {
            chosen->extent.bytes = false;
        } else if (letter == 'q' || letter == 'v') {
            chosen->headers = letter == 'q' ? BB_HEADERS_NEVER : BB_HEADERS_ALWAYS;
        } else if (letter == 'z') {
            chosen->zero = true;
        } else {
            bb_fail_usage(call, "invalid trailing option -- %c", letter);
        }
    }
    bb_extent_parse(call, &chosen->extent, bb_str_concat(call->heap, bb_str_take(argument, digits), unit));
    return true;
}

static bb_strs parse_options(bb_call *call, head_options *chosen)
{
    bb_option_parser parser = bb_call_parser(call);
    parser.next = call->arg_count && take_obsolete_option(call, call->args[0], chosen);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, chosen));) {
        if (option->letter == '0')
            bb_fail_usage(call, "invalid trailing option -- %c", parser.argument.ptr[0]);
        if (option->letter == 'c' || option->letter == 'n') {
            chosen->extent.bytes = option->letter == 'c';
            chosen->all_but_last = bb_str_skip(&parser.argument, BB_STR("-"));
            bb_extent_parse(call, &chosen->extent, parser.argument);
        }
    }
    chosen->extent.delimiter = bb_line_end(chosen->zero);
    return bb_operands_or_stdin(call, parser.operands);
}

static int head_main(bb_call *call)
{
    head_options chosen = {.extent.count = 10};
    bb_strs paths = parse_options(call, &chosen);
    bb_headers headers = bb_headers_for(chosen.headers, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        bb_reader *input = bb_start_input(call, &headers, paths.items[i]);
        if (!input)
            continue;
        if (chosen.all_but_last)
            bb_pass_all_but_last(input, chosen.extent, call->out);
        else
            bb_pass_first(input, chosen.extent, call->out);
        /* The real head reads just the bytes that it needs, so the next reader of a pipe gets the rest. */
        if (chosen.extent.bytes && !chosen.all_but_last && input->file)
            bb_reader_put_back(input);
        bb_finish_input(call, input, paths.items[i]);
    }
    return call->status;
}

const bb_command bb_command_head = {
    .name = "head",
    .main = head_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the first 10 lines of each file.",
    .details = "NUM may end with a unit: b is 512, K is 1024, kB is 1000, and so on for M, G, T, P and E.\n",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
