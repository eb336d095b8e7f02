/* touch: sets the times of files, and makes those that are missing. */
#include "commands/dates.h"
#include "commands/files/common.h"

enum { KEY_TIME = 1 };

typedef struct {
    bool access, modification, no_create, no_dereference;
    bb_str date, reference, stamp;
} touch_options;

static const bb_option options[] = {
    {'a', NULL, NULL, "set only the access time", BB_FLAG(touch_options, access)},
    {'c', "no-create", NULL, "make no file", BB_FLAG(touch_options, no_create)},
    {'d', "date", "STRING", "use this date, as date -d reads it", BB_TEXT(touch_options, date)},
    {'f', NULL, NULL, "no effect", BB_KEY(0)},
    {'h', "no-dereference", NULL, "act on a symbolic link itself", BB_FLAG(touch_options, no_dereference)},
    {'m', NULL, NULL, "set only the modification time", BB_FLAG(touch_options, modification)},
    {'r', "reference", "FILE", "use the times of FILE", BB_TEXT(touch_options, reference)},
    {'t', NULL, "STAMP", "use [[CC]YY]MMDDhhmm[.ss]", BB_TEXT(touch_options, stamp)},
    {0, "time", "WORD", "atime is -a, and mtime is -m", BB_KEY(KEY_TIME)},
    {0},
};

typedef struct {
    bb_time accessed, modified;
} file_times;

static file_times wanted_times(bb_call *call, const touch_options *o)
{
    bb_time now = bb_vfs_now(call->vfs);
    file_times times = {now, now};
    if (o->stamp.ptr && (o->date.ptr || o->reference.ptr))
        bb_fail_usage(call, "cannot specify times from more than one source");
    if (o->reference.ptr) {
        bb_stat stat;
        int error = (o->no_dereference ? bb_vfs_lstat : bb_vfs_stat)(call->vfs, o->reference, &stat);
        if (error)
            bb_fail(call, "failed to get attributes of %s: %s", bb_quoted_file(call, o->reference),
                    bb_error_text(error));
        times = (file_times){stat.accessed, stat.modified};
    }
    bb_str text = o->stamp.ptr ? o->stamp : o->date;
    if (!text.ptr)
        return times;
    bb_zone zone = bb_zone_of_call(call);
    bool (*parse)(bb_zone *, bb_str, bb_time, bb_time *) = o->stamp.ptr ? bb_parse_stamp : bb_parse_date;
    if (!parse(&zone, text, times.accessed, &times.accessed) || !parse(&zone, text, times.modified, &times.modified))
        bb_fail(call, "invalid date format %s", bb_quoted(call, text));
    return times;
}

static int set_times(bb_call *call, const touch_options *o, const file_times *times, bb_str path)
{
    return bb_vfs_set_times(call->vfs, path, o->access || !o->modification ? &times->accessed : NULL,
                            o->modification || !o->access ? &times->modified : NULL, !o->no_dereference);
}

static void touch(bb_call *call, const touch_options *o, const file_times *times, bb_str path)
{
    const char *action = "setting times of";
    int error = set_times(call, o, times, path);
    if (error && !o->no_create && !o->no_dereference) {
        bb_node *node;
        int open_error = bb_vfs_open(call->vfs, path, BB_OPEN_WRITE | BB_OPEN_CREATE, 0666, &node);
        if (!open_error) {
            bb_node_release(node);
            error = set_times(call, o, times, path);
        } else if (open_error != EISDIR) {
            action = "cannot touch";
            error = open_error;
        }
    }
    if (error && !(o->no_create && error == ENOENT))
        bb_complain(call, action, path, error);
}

static int run_touch(bb_call *call)
{
    static const char *const words[] = {"atime|access|use", "mtime|modify", NULL};
    touch_options o = {0};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &o));) {
        if (option->value == KEY_TIME)
            *(bb_choose(call, "--time", parser.argument, words) ? &o.modification : &o.access) = true;
    }
    file_times times = wanted_times(call, &o);
    if (!parser.operands.count)
        bb_fail_usage(call, "missing file operand");
    for (size_t i = 0; i < parser.operands.count; i++) {
        /* "-" is standard output, whose time is that of its last write. */
        if (!bb_str_is(parser.operands.items[i], "-"))
            touch(call, &o, &times, parser.operands.items[i]);
    }
    return call->status;
}

const bb_command bb_command_touch = {
    .name = "touch",
    .main = run_touch,
    .usage = "[OPTION]... FILE...",
    .summary = "Set the times of files, making empty ones where there are none.",
    .options = options,
};
