/* du: the space that files take. Directories are read in byte order. */
#include "commands/dates.h"
#include "commands/files/block_unit.h"
#include "commands/files/common.h"
#include "commands/size.h"
#include "commands/walk.h"
#include "pattern/glob.h"

/* Above the values of the choices. */
enum { KEY_BLOCK_SIZE = 100, KEY_UNIT, KEY_THRESHOLD, KEY_TIME, KEY_EXCLUDE, KEY_EXCLUDE_FROM };

typedef struct {
    uint64_t amount; /* bytes or inodes */
    bb_time latest;
} usage;

typedef struct {
    usage own, below; /* of the directory with its files, and of its subdirectories */
} open_directory;

typedef struct {
    bool zero, all, apparent, shows_total, inodes, counts_links, separates, summarizes, one_file_system;
    bb_follow follow;
    bb_str depth_text, names_file, time_style;

    bb_block_unit unit;
    uint64_t max_depth, least, most;
    bool shows_time, uses_access_time;
    bb_arena arena;
    BB_VEC(const bb_glob *) excluded;

    bb_call *call;
    bb_walk walk;
    bb_zone zone;
    bb_str time_format;
    bool remembers_all;
    bb_map seen;
    BB_VEC(open_directory) open;
    uint64_t root_device;
    usage total;
} du;

static const bb_option options[] = {
    {'0', "null", NULL, "end each line with NUL", BB_FLAG(du, zero)},
    {'a', "all", NULL, "show files as well as directories", BB_FLAG(du, all)},
    {0, "apparent-size", NULL, "count lengths, not blocks", BB_FLAG(du, apparent)},
    {'B', "block-size", "SIZE", "show sizes in this unit", BB_KEY(KEY_BLOCK_SIZE)},
    {'b', "bytes", NULL, "as --apparent-size -B1", BB_KEY(KEY_UNIT)},
    {'c', "total", NULL, "add a line for the total", BB_FLAG(du, shows_total)},
    {'D', "dereference-args", NULL, "follow links that are operands", BB_CHOICE(du, follow, BB_FOLLOW_ROOTS)},
    {'H', NULL, NULL, NULL, BB_CHOICE(du, follow, BB_FOLLOW_ROOTS)},
    {'d', "max-depth", "N", "show nothing more than N levels down", BB_TEXT(du, depth_text)},
    {0, "files0-from", "FILE", "read the operands from FILE, each ended by NUL", BB_TEXT(du, names_file)},
    {'h', "human-readable", NULL, "show sizes as 4.0K or 12M", BB_KEY(KEY_UNIT)},
    {0, "inodes", NULL, "count files, not space", BB_FLAG(du, inodes)},
    {'k', NULL, NULL, "as -B1K", BB_KEY(KEY_UNIT)},
    {'L', "dereference", NULL, "follow every link", BB_CHOICE(du, follow, BB_FOLLOW_ALL)},
    {'l', "count-links", NULL, "count a file under each of its names", BB_FLAG(du, counts_links)},
    {'m', NULL, NULL, "as -B1M", BB_KEY(KEY_UNIT)},
    {'P', "no-dereference", NULL, "follow no link (the default)", BB_CHOICE(du, follow, BB_FOLLOW_NONE)},
    {'S', "separate-dirs", NULL, "leave subdirectories out of a directory's size", BB_FLAG(du, separates)},
    {0, "si", NULL, "as -h, in powers of 1000", BB_KEY(KEY_UNIT)},
    {'s', "summarize", NULL, "show only each operand", BB_FLAG(du, summarizes)},
    {'t', "threshold", "SIZE", "hide what is smaller, or larger if SIZE is negative", BB_KEY(KEY_THRESHOLD)},
    {0, "time", "[WORD]", "show the latest time of modification, or of atime or ctime", BB_KEY(KEY_TIME)},
    {0, "time-style", "STYLE", "full-iso, long-iso, iso or +FORMAT", BB_TEXT(du, time_style)},
    {'X', "exclude-from", "FILE", "leave out what matches a line of FILE", BB_KEY(KEY_EXCLUDE_FROM)},
    {0, "exclude", "PATTERN", "leave out what matches", BB_KEY(KEY_EXCLUDE)},
    {'x', "one-file-system", NULL, "stay on the filesystem of each operand", BB_FLAG(du, one_file_system)},
    {0},
};

static void exclude(du *d, bb_str pattern)
{
    BB_VEC_PUSH(d->call->heap, &d->excluded, bb_glob_compile(&d->arena, pattern, d->call->utf8 ? 0 : BB_GLOB_BYTES));
}

static void exclude_from(du *d, bb_str path)
{
    int error;
    bb_reader *patterns = bb_open_input(d->call, path, &error);
    if (!patterns) {
        bb_warn_file(d->call, path, error);
        bb_exit_with_usage(d->call);
    }
    for (bb_str line; bb_read_record(patterns, '\n', &line);)
        exclude(d, bb_str_trim_end(line));
    bb_reader_close(patterns);
}

static void set_threshold(du *d, bb_str text)
{
    bb_str number = text;
    bool is_ceiling = bb_str_skip(&number, BB_STR("-"));
    uint64_t size;
    if (bb_size_parse(number, 0, "kKmMGTPEZY", &size) != BB_SIZE_OK)
        bb_fail(d->call, "invalid -t argument '%.*s'", BB_FMT(text));
    if (is_ceiling && !size)
        bb_fail(d->call, "invalid --threshold argument '-0'");
    d->least = is_ceiling ? 0 : size;
    d->most = is_ceiling ? size : UINT64_MAX;
}

static void apply_option(du *d, const bb_option *option, bb_str argument)
{
    static const char *const times[] = {"atime|access|use", "ctime|status", NULL};
    char letter = option->letter;
    switch (option->value) {
    case KEY_BLOCK_SIZE:
        d->unit = bb_block_unit_parse(d->call, "-B", argument);
        break;
    case KEY_UNIT:
        d->apparent |= letter == 'b';
        d->unit = (bb_block_unit){.size = letter == 'b'   ? 1
                                          : letter == 'm' ? 1 << 20
                                          : letter        ? 1024
                                                          : 1000,
                                  .scaled = letter == 'h' || !letter};
        break;
    case KEY_THRESHOLD:
        set_threshold(d, argument);
        break;
    case KEY_TIME:
        d->shows_time = true;
        d->uses_access_time = argument.ptr && bb_choose(d->call, "--time", argument, times) == 0;
        break;
    case KEY_EXCLUDE:
        exclude(d, argument);
        break;
    case KEY_EXCLUDE_FROM:
        exclude_from(d, argument);
    }
}

static bb_str time_format_of(bb_call *call, bb_str style)
{
    static const char *const names[] = {"full-iso", "long-iso", "iso", NULL};
    static const char *const formats[] = {"%Y-%m-%d %H:%M:%S.%N %z", "%Y-%m-%d %H:%M", "%Y-%m-%d"};
    if (!style.ptr) {
        style = bb_getenv(call, BB_STR("TIME_STYLE"));
        style = bb_str_take(style, bb_str_find(style, '\n'));
        bb_str_skip(&style, BB_STR("posix-"));
        if (!style.len || bb_str_is(style, "locale"))
            style = BB_STR("long-iso");
    }
    return bb_str_skip(&style, BB_STR("+")) ? style : bb_str_of(formats[bb_choose(call, "time style", style, names)]);
}

static void settle_options(du *d)
{
    bb_call *call = d->call;
    if (d->depth_text.ptr && bb_size_parse(d->depth_text, 0, "", &d->max_depth) != BB_SIZE_OK)
        bb_fail_usage(call, "invalid maximum depth %s", bb_quoted(call, d->depth_text));
    if (d->summarizes && d->all)
        bb_fail_usage(call, "cannot both summarize and show all entries");
    if (d->summarizes && d->depth_text.ptr && d->max_depth)
        bb_fail_usage(call, "warning: summarizing conflicts with --max-depth=%llu", (unsigned long long)d->max_depth);
    if (d->summarizes && d->depth_text.ptr)
        bb_warn(call, "warning: summarizing is the same as using --max-depth=0");
    if (d->summarizes)
        d->max_depth = 0;
    if (d->inodes && d->apparent)
        bb_warn(call, "warning: options --apparent-size and -b are ineffective with --inodes");
    if (!d->unit.size)
        d->unit = bb_block_unit_from_environment(call, BB_STR("DU_BLOCK_SIZE"));
    if (!d->unit.size)
        d->unit = bb_block_unit_default(call);
    if (d->inodes && !d->unit.scaled)
        d->unit = (bb_block_unit){.size = 1};
    if (d->shows_time) {
        d->zone = bb_zone_of_call(call);
        d->time_format = time_format_of(call, d->time_style);
    }
}

static void add_usage(usage *sum, usage part)
{
    sum->amount += part.amount;
    if (bb_time_compare(part.latest, sum->latest) > 0)
        sum->latest = part.latest;
}

static void show(du *d, usage used, bb_str name)
{
    bb_writer *out = d->call->out;
    bb_digits storage;
    bb_write_record(out, bb_block_unit_format(&storage, &d->unit, used.amount), '\t');
    if (d->shows_time) {
        bb_buf text = bb_buf_new(d->call->heap);
        bb_zone_format(&text, &d->zone, d->time_format, used.latest);
        bb_write_record(out, bb_buf_str(&text), '\t');
        bb_buf_free(&text);
    }
    bb_write_record(out, name, d->zero ? '\0' : '\n');
}

static void show_entry(du *d, usage used)
{
    if (d->walk.depth <= d->max_depth && used.amount >= d->least && used.amount <= d->most)
        show(d, used, d->walk.path);
}

/* A pattern may match the path from any component on. */
static bool is_excluded(const du *d)
{
    for (size_t i = 0; i < d->excluded.count; i++) {
        for (bb_str rest = d->walk.path, first; rest.ptr; bb_str_split(&rest, '/', &first)) {
            if (bb_glob_match(d->call->run, d->excluded.items[i], rest))
                return true;
        }
    }
    return false;
}

static bool is_counted(du *d, const bb_stat *stat)
{
    if (!d->walk.depth)
        d->root_device = stat->device;
    if (d->one_file_system && stat->device != d->root_device)
        return false;
    if (d->counts_links || !(d->remembers_all || (stat->type != BB_TYPE_DIRECTORY && stat->links > 1)))
        return true;
    return bb_file_map_put(d->call->heap, &d->seen, stat)->number++ == 0;
}

static void count_entry(du *d)
{
    bb_walk *walk = &d->walk;
    bool is_wanted = !is_excluded(d);
    const bb_stat *stat = is_wanted && !walk->error ? bb_walk_stat(walk) : NULL;
    if (is_wanted && !stat && walk->event == BB_WALK_FILE && walk->type == BB_TYPE_SYMLINK) {
        bb_warn(d->call, "cannot access %s", bb_quoted_file(d->call, walk->path));
        d->call->status = 1;
    } else if (is_wanted && !stat) {
        bb_complain(d->call, "cannot access", walk->path, walk->error);
    }
    if (!stat || !is_counted(d, stat)) {
        bb_walk_prune(walk);
        return;
    }
    usage used = {d->inodes     ? 1
                  : d->apparent ? bb_apparent_size(stat)
                                : bb_allocated_blocks(stat) * BB_SECTOR,
                  d->uses_access_time ? stat->accessed : stat->modified};
    add_usage(&d->total, used);
    if (walk->event == BB_WALK_ENTER) {
        BB_VEC_PUSH(d->call->heap, &d->open, (open_directory){used, {0, used.latest}});
        return;
    }
    if (walk->depth)
        add_usage(&d->open.items[walk->depth - 1].own, used);
    if (d->all || !walk->depth)
        show_entry(d, used);
}

static void close_directory(du *d)
{
    if (d->walk.error)
        bb_complain(d->call, "cannot read directory", d->walk.path, d->walk.error);
    open_directory done = d->open.items[--d->open.count];
    add_usage(&done.below, done.own);
    if (d->open.count)
        add_usage(&d->open.items[d->open.count - 1].below, done.below);
    show_entry(d, d->separates ? done.own : done.below);
}

static void measure(du *d, bb_str root)
{
    if (!root.len) {
        bb_warn(d->call, "invalid zero-length file name");
        d->call->status = 1;
        return;
    }
    for (bb_walk_start(&d->walk, root); bb_walk_next(&d->walk);) {
        if (d->walk.event == BB_WALK_LEAVE || d->walk.event == BB_WALK_UNREADABLE)
            close_directory(d);
        else if (d->walk.event != BB_WALK_LOOP)
            count_entry(d);
    }
}

static void measure_listed(du *d, bb_strs operands)
{
    bb_call *call = d->call;
    if (operands.count)
        bb_fail_usage(call, "extra operand %s\nfile operands cannot be combined with --files0-from",
                      bb_quoted(call, operands.items[0]));
    int error;
    bb_reader *names = bb_open_input(call, d->names_file, &error);
    if (!names)
        bb_fail(call, "cannot open %s for reading: %s", bb_quoted_file(call, d->names_file), bb_error_text(error));
    const char *shown = bb_quoted_as(call, d->names_file, BB_QUOTE_FILE_IF_NEEDED);
    size_t number = 0;
    for (bb_str name; bb_next_listed_name(call, names, shown, &number, &name);)
        measure(d, name);
    if (names->error)
        bb_complain(call, "error reading", d->names_file, names->error);
}

static int run_du(bb_call *call)
{
    du d = {.call = call, .max_depth = UINT64_MAX, .most = UINT64_MAX};
    bb_arena_init(&d.arena, call->heap);
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &d));)
        apply_option(&d, option, parser.argument);
    settle_options(&d);
    d.walk = bb_walk_new(call, d.follow);
    d.remembers_all = parser.operands.count > 1 || d.names_file.ptr || d.follow == BB_FOLLOW_ALL;
    if (d.names_file.ptr)
        measure_listed(&d, parser.operands);
    else if (!parser.operands.count)
        measure(&d, BB_STR("."));
    for (size_t i = 0; i < parser.operands.count; i++)
        measure(&d, parser.operands.items[i]);
    if (d.shows_total)
        show(&d, d.total, BB_STR("total"));
    return call->status;
}

const bb_command bb_command_du = {
    .name = "du",
    .main = run_du,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Show the space that files and directories take.",
    .options = options,
};
