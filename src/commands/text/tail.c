/* tail: copies the last lines or bytes of each input, and can go on to follow files as they grow. */
#include "base/real.h"
#include "commands/size.h"
#include "commands/text/follow.h"

typedef struct {
    bb_extent extent;
    bool from_start;
    bb_header_choice headers;
    bool zero;
    bool follows;
    bb_follow_options follow;
} tail_options;

enum { KEY_PID = 1, KEY_UNCHANGED };

static const bb_option options[] = {
    {'c', "bytes", "NUM", "print the last NUM bytes; with +NUM, from byte NUM on", BB_KEY(0)},
    {'n', "lines", "NUM", "print the last NUM lines; with +NUM, from line NUM on", BB_KEY(0)},
    {'0', NULL, NULL, "before a single file, the same as -n NUM", BB_KEY(0)},
    {'f', NULL, NULL, "go on to print what is added to the files", BB_FLAG(tail_options, follows)},
    {0, "follow", "[HOW]", "the same, following the open 'descriptor' or the 'name'", BB_FLAG(tail_options, follows)},
    {'F', NULL, NULL, "the same as --follow=name --retry", BB_FLAG(tail_options, follows)},
    {0, "max-unchanged-stats", "N", "check a name within N quiet turns; it is checked on each", BB_KEY(KEY_UNCHANGED)},
    {0, "pid", "PID", "stop following when that process has ended", BB_KEY(KEY_PID)},
    {'q', "quiet", NULL, "never print the files' names", BB_CHOICE(tail_options, headers, BB_HEADERS_NEVER)},
    {0, "silent", NULL, NULL, BB_CHOICE(tail_options, headers, BB_HEADERS_NEVER)},
    {0, "retry", NULL, "wait for a file that cannot be opened", BB_FLAG(tail_options, follow.retry)},
    {'s', "sleep-interval", "SECONDS", "accepted, but changes are seen without that delay", BB_KEY(0)},
    {'v', "verbose", NULL, "always print the files' names", BB_CHOICE(tail_options, headers, BB_HEADERS_ALWAYS)},
    BB_ZERO_OPTION(tail_options),
    {0},
};

static bool has_one_operand_at_most(const bb_call *call)
{
    if (call->arg_count > 1 && bb_str_is(call->args[1], "--"))
        return call->arg_count <= 3;
    return call->arg_count == 1 || (call->arg_count == 2 && (call->args[1].len < 2 || call->args[1].ptr[0] != '-'));
}

/* A sign, then [NUM][b|c|l][f]. */
static bool take_obsolete_option(bb_call *call, tail_options *chosen)
{
    if (!has_one_operand_at_most(call))
        return false;
    bb_str argument = call->args[0], rest = bb_str_drop(argument, 1);
    char sign = bb_str_at(argument, 0);
    if ((sign != '+' && sign != '-') || bb_str_is(argument, "-") || bb_str_is(argument, "-c"))
        return false;
    uint64_t count;
    bool overflow;
    size_t digits = bb_scan_uint(rest, 10, &count, &overflow);
    rest = bb_str_drop(rest, digits);
    char unit = bb_str_at(rest, 0);
    rest = bb_str_drop(rest, bb_str_has(BB_STR("bcl"), unit));
    if (rest.len && !bb_str_is(rest, "f"))
        return false;
    if (overflow || __builtin_mul_overflow(digits ? count : 10, unit == 'b' ? 512 : 1, &chosen->extent.count))
        bb_fail(call, "invalid number: %s: Numerical result out of range", bb_quoted(call, argument));
    chosen->extent.bytes = unit == 'b' || unit == 'c';
    chosen->from_start = sign == '+';
    chosen->follows = rest.len;
    return true;
}

static void take_option(bb_call *call, const bb_option *option, bb_str argument, tail_options *chosen)
{
    if (option->letter == '0') {
        bb_fail(call, "option used in invalid context -- %c", argument.ptr[0]);
    } else if (option->letter == 'c' || option->letter == 'n') {
        chosen->extent.bytes = option->letter == 'c';
        chosen->from_start |= bb_str_at(argument, 0) == '+';
        bb_str_skip(&argument, BB_STR("-"));
        bb_extent_parse(call, &chosen->extent, argument);
    } else if (option->letter == 'F') {
        chosen->follow.by_name = chosen->follow.retry = true;
    } else if (option->letter == 's') {
        double seconds;
        if (!argument.len || bb_scan_real(argument, &seconds) < argument.len || seconds < 0)
            bb_fail(call, "invalid number of seconds: %s", bb_quoted(call, argument));
    } else if (option->value == KEY_PID) {
        chosen->follow.process = bb_size_argument(call, "invalid PID", argument, "", 0, INT32_MAX);
    } else if (option->value == KEY_UNCHANGED) {
        bb_size_argument(call, "invalid maximum number of unchanged stats between opens", argument, "", 0, UINT64_MAX);
    } else if (argument.ptr) {
        chosen->follow.by_name = bb_choose(call, "--follow", argument, (const char *[]){"descriptor", "name", NULL});
    }
}

static bb_strs parse_options(bb_call *call, tail_options *chosen)
{
    bb_option_parser parser = bb_call_parser(call);
    parser.next = take_obsolete_option(call, chosen);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, chosen));) {
        if (option->action != BB_OPTION_CHOICE)
            take_option(call, option, parser.argument, chosen);
    }
    if (chosen->follow.retry && !chosen->follows)
        bb_warn(call, "warning: --retry ignored; --retry is useful only when following");
    else if (chosen->follow.retry && !chosen->follow.by_name)
        bb_warn(call, "warning: --retry only effective for the initial open");
    if (chosen->follow.process && !chosen->follows)
        bb_warn(call, "warning: PID ignored; --pid=PID is useful only when following");
    chosen->extent.delimiter = bb_line_end(chosen->zero);
    if (chosen->from_start && chosen->extent.count)
        chosen->extent.count--;
    return bb_operands_or_stdin(call, parser.operands);
}

static void write_tail(bb_call *call, bb_reader *input, const tail_options *chosen)
{
    if (chosen->from_start) {
        bb_pass_first(input, chosen->extent, NULL);
    } else {
        bb_seek_near_last(input, chosen->extent);
        bb_pass_all_but_last(input, chosen->extent, NULL);
    }
    bb_pass_first(input, (bb_extent){.count = UINT64_MAX, .bytes = true}, call->out);
}

static int tail_main(bb_call *call)
{
    tail_options chosen = {.extent.count = 10};
    bb_strs paths = parse_options(call, &chosen);
    if (!chosen.extent.count && !chosen.from_start && !chosen.follows)
        return 0;
    bb_headers headers = bb_headers_for(chosen.headers, paths.count);
    bb_follower *follower = chosen.follows ? bb_follower_new(call, chosen.follow, paths) : NULL;
    for (size_t i = 0; i < paths.count; i++) {
        bb_reader *input = bb_start_input(call, &headers, paths.items[i]);
        if (!input)
            continue;
        write_tail(call, input, &chosen);
        if (follower)
            bb_follower_adopt(follower, i, input);
        else
            bb_finish_input(call, input, paths.items[i]);
    }
    if (follower)
        bb_follow(follower, &headers);
    return call->status;
}

const bb_command bb_command_tail = {
    .name = "tail",
    .main = tail_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the last 10 lines of each file.",
    .details = "NUM may end with a unit: b is 512, K is 1024, kB is 1000, and so on for M, G, T, P and E.\n",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
