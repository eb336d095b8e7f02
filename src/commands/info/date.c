/* date: prints a time by the sandbox's clock, which cannot be set. There is no --debug. */
#include "commands/dates.h"

enum { KEY_ISO = 1, KEY_EMAIL, KEY_RFC_3339 };

typedef struct {
    bb_str date, file, reference, set;
    bool resolution, universal;
    bb_str format;
    bb_zone zone;
    bb_buf line;
} date_options;

static const bb_option options[] = {
    {'d', "date", "STRING", "show this time, such as '2 days ago' or @0", BB_TEXT(date_options, date)},
    {'f', "file", "FILE", "as -d for each line of FILE", BB_TEXT(date_options, file)},
    {'I', "iso-8601", "[PART]", "ISO 8601, down to date, hours, minutes, seconds or ns", BB_KEY(KEY_ISO)},
    {0, "resolution", NULL, "show the clock's resolution", BB_FLAG(date_options, resolution)},
    {'R', "rfc-email", NULL, "as in mail headers", BB_KEY(KEY_EMAIL)},
    {0, "rfc-2822", NULL, NULL, BB_KEY(KEY_EMAIL)},
    {0, "rfc-822", NULL, NULL, BB_KEY(KEY_EMAIL)},
    {0, "rfc-3339", "PART", "RFC 3339, down to date, seconds or ns", BB_KEY(KEY_RFC_3339)},
    {'r', "reference", "FILE", "show when FILE was modified", BB_TEXT(date_options, reference)},
    {'s', "set", "STRING", "try to set the clock, which fails", BB_TEXT(date_options, set)},
    {'u', "utc", NULL, "use UTC, whatever TZ says", BB_FLAG(date_options, universal)},
    {0, "universal", NULL, NULL, BB_FLAG(date_options, universal)},
    {0},
};

static void set_format(bb_call *call, date_options *o, bb_str format)
{
    if (o->format.ptr)
        bb_fail(call, "multiple output formats specified");
    o->format = format;
}

static const char *standard_format(bb_call *call, int key, bb_str part)
{
    enum { DATE = 2 };
    static const char *const parts[] = {"hours", "minutes", "date", "seconds", "ns", NULL};
    static const char *const iso[] = {"%Y-%m-%dT%H%:z", "%Y-%m-%dT%R%:z", "%Y-%m-%d", "%Y-%m-%dT%T%:z",
                                      "%Y-%m-%dT%T,%N%:z"};
    static const char *const rfc_3339[] = {"%Y-%m-%d", "%Y-%m-%d %T%:z", "%Y-%m-%d %T.%N%:z"};
    if (key == KEY_ISO)
        return iso[part.ptr ? bb_choose(call, "--iso-8601", part, parts) : DATE];
    return key == KEY_EMAIL ? "%a, %d %b %Y %T %z" : rfc_3339[bb_choose(call, "--rfc-3339", part, parts + DATE)];
}

static void show(bb_call *call, date_options *o, bb_time time)
{
    if (!bb_calendar_in_range(time.seconds)) {
        bb_digits storage;
        bb_warn(call, "time %s is out of range", bb_quoted(call, bb_format_int(&storage, time.seconds)));
        call->status = 1;
        return;
    }
    o->line.len = 0;
    bb_zone_format(&o->line, &o->zone, o->format, time);
    bb_write_record(call->out, bb_buf_str(&o->line), '\n');
}

static void show_text(bb_call *call, date_options *o, bb_str text, bb_time now)
{
    bb_time time;
    if (!bb_parse_date(&o->zone, text, now, &time)) {
        bb_warn(call, "invalid date %s", bb_quoted(call, text));
        call->status = 1;
        return;
    }
    show(call, o, time);
}

static void show_lines(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    bb_time now = bb_vfs_now(call->vfs);
    for (bb_str line; bb_read_record(input, '\n', &line);)
        show_text(call, context, line, now);
}

/* The operand MMDDhhmm[[CC]YY][.ss] is the stamp of touch with its year last. */
static bool parse_setting(bb_call *call, bb_zone *zone, bb_str text, bb_time now, bb_time *time)
{
    size_t dot = bb_str_find(text, '.');
    bb_str stamp = bb_str_printf(call->heap, "%.*s%.*s%.*s", BB_FMT(bb_str_slice(text, 8, dot)),
                                 BB_FMT(bb_str_take(text, BB_MIN(dot, 8))), BB_FMT(bb_str_drop(text, dot)));
    return bb_parse_stamp(zone, stamp, now, time);
}

static void refuse_setting(bb_call *call, date_options *o, bb_str operand, bb_time now)
{
    bb_time time;
    if (o->set.ptr ? !bb_parse_date(&o->zone, o->set, now, &time) : !parse_setting(call, &o->zone, operand, now, &time))
        bb_fail(call, "invalid date %s", bb_quoted(call, o->set.ptr ? o->set : operand));
    bb_warn(call, "cannot set date: %s", bb_error_text(EPERM));
    call->status = 1;
    show(call, o, time);
}

/* Returns the operand, unless it is a format. */
static bb_str parse_arguments(bb_call *call, date_options *o)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, o));) {
        if (option->value)
            set_format(call, o, bb_str_of(standard_format(call, option->value, parser.argument)));
    }
    int sources = !!o->date.ptr + !!o->file.ptr + !!o->reference.ptr + o->resolution;
    if (sources > 1)
        bb_fail_usage(call, "the options to specify dates for printing are mutually exclusive");
    if (sources && o->set.ptr)
        bb_fail_usage(call, "the options to print and set the time may not be used together");
    if (parser.operands.count > 1)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, parser.operands.items[1]));
    bb_str operand = parser.operands.count ? parser.operands.items[0] : (bb_str){0};
    if (bb_str_skip(&operand, BB_STR("+"))) {
        set_format(call, o, operand);
        return (bb_str){0};
    }
    if (operand.ptr && (sources || o->set.ptr))
        bb_fail_usage(call,
                      "the argument %s lacks a leading '+';\nwhen using an option to specify date(s), any non-option\n"
                      "argument must be a format string beginning with '+'",
                      bb_quoted(call, operand));
    return operand;
}

static int run_date(bb_call *call)
{
    date_options o = {.line = bb_buf_new(call->heap)};
    bb_str operand = parse_arguments(call, &o);
    if (!o.format.ptr)
        o.format = bb_str_of(o.resolution ? "%s.%N" : "%a %b %e %H:%M:%S %Z %Y");
    o.zone = o.universal ? bb_zone_from(call->heap, BB_STR("UTC")) : bb_zone_of_call(call);
    bb_time now = bb_vfs_now(call->vfs);
    if (operand.ptr || o.set.ptr) {
        refuse_setting(call, &o, operand, now);
    } else if (o.date.ptr) {
        show_text(call, &o, o.date, now);
    } else if (o.file.ptr) {
        bb_each_input(call, (bb_strs){&o.file, 1, 1}, show_lines, &o);
    } else if (o.reference.ptr) {
        bb_stat stat;
        int error = bb_vfs_stat(call->vfs, o.reference, &stat);
        if (error) {
            bb_warn_file(call, o.reference, error);
            return 1;
        }
        show(call, &o, stat.modified);
    } else {
        show(call, &o, o.resolution ? (bb_time){0, 1} : now);
    }
    return call->status;
}

const bb_command bb_command_date = {
    .name = "date",
    .main = run_date,
    .usage = "[OPTION]... [+FORMAT]",
    .summary = "Print the time, in the zone that TZ names.",
    .details = "FORMAT is as for strftime, with %N, %q and %:z, and the flags - _ 0 + ^ # and a width after the %.\n",
    .options = options,
};
