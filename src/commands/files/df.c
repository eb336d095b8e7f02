/* df: the room that the quota leaves. With no operand it shows the filesystems of / and of the current directory. */
#include "commands/files/block_unit.h"
#include "commands/files/volume.h"
#include "commands/size.h"

enum { KEY_BLOCK_SIZE = 1, KEY_UNIT, KEY_OUTPUT };

typedef enum {
    SOURCE,
    TYPE,
    INODES,
    INODES_USED,
    INODES_FREE,
    INODES_PERCENT,
    SIZE,
    USED,
    AVAILABLE,
    PERCENT,
    OPERAND,
    TARGET,
    FIELDS
} field;

static const struct {
    const char *name, *heading;
    size_t least_width;
} fields[FIELDS] = {
    {"source", "Filesystem", 14}, {"fstype", "Type", 4},  {"itotal", "Inodes", 5}, {"iused", "IUsed", 5},
    {"iavail", "IFree", 5},       {"ipcent", "IUse%", 4}, {"size", "Size", 5},     {"used", "Used", 5},
    {"avail", "Avail", 5},        {"pcent", "Use%", 4},   {"file", "File", 0},     {"target", "Mounted on", 0},
};

typedef struct {
    bool inodes, portable, shows_total, shows_type;
    bb_strs types, excluded_types;

    bb_block_unit unit;
    bool has_output_option;
    field columns[FIELDS];
    size_t column_count;
    bb_strs cells; /* row by row */
    bb_volume total;
} df;

static const bb_option options[] = {
    {'a', "all", NULL, "include every filesystem, as is always done", BB_KEY(0)},
    {'B', "block-size", "SIZE", "show sizes in this unit", BB_KEY(KEY_BLOCK_SIZE)},
    {'h', "human-readable", NULL, "show sizes as 4.0K or 12M", BB_KEY(KEY_UNIT)},
    {'H', "si", NULL, "the same in powers of 1000", BB_KEY(KEY_UNIT)},
    {'i', "inodes", NULL, "count files, not space", BB_FLAG(df, inodes)},
    {'k', NULL, NULL, "as -B1K", BB_KEY(KEY_UNIT)},
    {'m', NULL, NULL, "as -B1M", BB_KEY(KEY_UNIT)},
    {'l', "local", NULL, "only local filesystems, as all are", BB_KEY(0)},
    {0, "output", "[FIELDS]", "choose the columns", BB_KEY(KEY_OUTPUT)},
    {'P', "portability", NULL, "use the headings of POSIX", BB_FLAG(df, portable)},
    {0, "total", NULL, "add a line for the total", BB_FLAG(df, shows_total)},
    {'t', "type", "TYPE", "only filesystems of this type", BB_LIST(df, types)},
    {'T', "print-type", NULL, "show the type", BB_FLAG(df, shows_type)},
    {'x', "exclude-type", "TYPE", "none of this type", BB_LIST(df, excluded_types)},
    {0, "sync", NULL, "no effect", BB_KEY(0)},
    {0, "no-sync", NULL, NULL, BB_KEY(0)},
    {'v', NULL, NULL, NULL, BB_KEY(0)},
    {0},
};

static void add_columns(bb_call *call, df *d, bb_str list)
{
    for (bb_str name; bb_str_split(&list, ',', &name);) {
        field f = SOURCE;
        while (f < FIELDS && !bb_str_is(name, fields[f].name))
            f++;
        if (f == FIELDS)
            bb_fail_usage(call, "option --output: field %s unknown", bb_quoted(call, name));
        for (size_t i = 0; i < d->column_count; i++) {
            if (d->columns[i] == f)
                bb_fail_usage(call, "option --output: field %s used more than once", bb_quoted(call, name));
        }
        d->columns[d->column_count++] = f;
    }
}

static void choose_columns(bb_call *call, df *d)
{
    if (!d->has_output_option) {
        add_columns(call, d, bb_str_of(d->shows_type ? "source,fstype" : "source"));
        add_columns(call, d,
                    bb_str_of(d->inodes ? "itotal,iused,iavail,ipcent,target" : "size,used,avail,pcent,target"));
    } else if (d->inodes || d->portable || d->shows_type) {
        bb_fail_usage(call, "options -%c and --output are mutually exclusive",
                      d->inodes     ? 'i'
                      : d->portable ? 'P'
                                    : 'T');
    }
    for (field f = d->column_count ? FIELDS : SOURCE; f < FIELDS; f++)
        d->columns[d->column_count++] = f;
}

/* "1K-blocks", "1MB-blocks" or "512B-blocks" */
static bb_str size_heading(bb_call *call, const df *d)
{
    uint64_t size = d->unit.size;
    if (d->portable)
        return bb_str_printf(call->heap, "%llu-blocks", (unsigned long long)size);
    uint64_t decimal = size, binary = size;
    for (; decimal % 1000 == 0 && binary % 1024 == 0; binary /= 1024)
        decimal /= 1000;
    bool is_binary = binary % 1024 == 0;
    bb_digits storage;
    bb_str text = bb_size_human(&storage, size, is_binary ? 1024 : 1000);
    bool is_whole = bb_str_ends(bb_str_drop_last(text, 1), BB_STR(".0"));
    return bb_str_printf(call->heap, "%.*s%c%s-blocks", BB_FMT(bb_str_drop_last(text, is_whole ? 3 : 1)),
                         bb_str_last(text), is_binary ? "" : "B");
}

static bb_str heading_of(bb_call *call, const df *d, field f)
{
    if (f == SIZE && !d->unit.scaled)
        return size_heading(call, d);
    if (f == AVAILABLE && !d->unit.scaled && !d->has_output_option)
        return BB_STR("Available");
    return bb_str_of(f == PERCENT && !d->unit.scaled && d->portable ? "Capacity" : fields[f].heading);
}

static bb_str amount_text(bb_call *call, const df *d, const bb_volume *volume, field f)
{
    bool counts_files = f < SIZE;
    uint64_t all = counts_files ? volume->files : volume->blocks;
    uint64_t free = counts_files ? volume->free_files : volume->free_blocks;
    if (f == PERCENT || f == INODES_PERCENT) {
        unsigned percent = all ? 100 - (unsigned)((long double)free * 100 / all) : 0;
        return all ? bb_str_printf(call->heap, "%u%%", percent) : BB_STR("-");
    }
    uint64_t amount = f == SIZE || f == INODES ? all : f == USED || f == INODES_USED ? all - free : free;
    bb_block_unit unit = counts_files && !d->unit.scaled ? (bb_block_unit){.size = 1} : d->unit;
    bb_digits storage;
    return bb_str_clone(call->heap,
                        bb_block_unit_format(&storage, &unit, counts_files ? amount : amount * BB_DISK_BLOCK));
}

static void add_row(bb_call *call, df *d, const bb_volume *volume, bb_str operand)
{
    bool is_total = volume == &d->total, has_source = false;
    for (size_t i = 0; i < d->column_count; i++)
        has_source |= d->columns[i] == SOURCE;
    const bb_str texts[FIELDS] = {
        [SOURCE] = bb_str_of(is_total ? "total" : BB_VOLUME_SOURCE),
        [TYPE] = bb_str_of(is_total ? "-" : BB_FILESYSTEM_TYPE),
        [OPERAND] = operand,
        [TARGET] = is_total ? bb_str_of(has_source ? "-" : "total") : volume->mount_point,
    };
    for (size_t i = 0; i < d->column_count; i++) {
        field f = d->columns[i];
        BB_VEC_PUSH(call->heap, &d->cells, texts[f].ptr ? texts[f] : amount_text(call, d, volume, f));
    }
}

static bool has_type(bb_strs types, bb_str type)
{
    for (size_t i = 0; i < types.count; i++) {
        if (bb_str_eq(types.items[i], type))
            return true;
    }
    return false;
}

static void add_volume(bb_call *call, df *d, bb_str path, bb_str operand)
{
    bb_volume volume;
    int error = bb_volume_of(call, path, &volume);
    if (error) {
        bb_warn_file(call, path, error);
        call->status = 1;
    } else if ((!d->types.count || has_type(d->types, BB_STR(BB_FILESYSTEM_TYPE))) &&
               !has_type(d->excluded_types, BB_STR(BB_FILESYSTEM_TYPE))) {
        add_row(call, d, &volume, operand);
        d->total.blocks += volume.blocks;
        d->total.free_blocks += volume.free_blocks;
        d->total.files += volume.files;
        d->total.free_files += volume.free_files;
    }
}

static void write_table(bb_call *call, const df *d)
{
    size_t widths[FIELDS] = {0}, count = d->column_count;
    for (size_t i = 0; i < d->cells.count; i++)
        widths[i % count] = BB_MAX(widths[i % count], d->cells.items[i].len);
    for (size_t i = 0; i < d->cells.count; i++) {
        field f = d->columns[i % count];
        bool is_last = i % count == count - 1, is_number = f >= INODES && f <= PERCENT;
        size_t padding = BB_MAX(widths[i % count], fields[f].least_width) - d->cells.items[i].len;
        bb_write_fill(call->out, ' ', is_number ? padding : 0);
        bb_write(call->out, d->cells.items[i]);
        bb_write_fill(call->out, ' ', is_number || is_last ? 0 : padding);
        bb_write_byte(call->out, is_last ? '\n' : ' ');
    }
}

static bb_strs parse_arguments(bb_call *call, df *d)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, d));) {
        char letter = option->letter;
        if (option->value == KEY_BLOCK_SIZE)
            d->unit = bb_block_unit_parse(call, "-B", parser.argument);
        else if (option->value == KEY_UNIT)
            d->unit = (bb_block_unit){.size = letter == 'm'   ? 1 << 20
                                              : letter == 'H' ? 1000
                                                              : 1024,
                                      .scaled = bb_to_lower(letter) == 'h'};
        else if (option->value == KEY_OUTPUT)
            add_columns(call, d, parser.argument);
        d->has_output_option |= option->value == KEY_OUTPUT;
    }
    if (!d->unit.size && !d->portable)
        d->unit = bb_block_unit_from_environment(call, BB_STR("DF_BLOCK_SIZE"));
    if (!d->unit.size)
        d->unit = bb_block_unit_default(call);
    for (size_t i = 0; i < d->types.count; i++) {
        if (has_type(d->excluded_types, d->types.items[i]))
            bb_fail(call, "file system type %s both selected and excluded", bb_quoted(call, d->types.items[i]));
        bb_tick(call->run, d->excluded_types.count);
    }
    choose_columns(call, d);
    return parser.operands;
}

static int run_df(bb_call *call)
{
    df d = {0};
    bb_strs operands = parse_arguments(call, &d);
    for (size_t i = 0; i < d.column_count; i++)
        BB_VEC_PUSH(call->heap, &d.cells, heading_of(call, &d, d.columns[i]));
    for (size_t i = 0; i < operands.count; i++)
        add_volume(call, &d, operands.items[i], operands.items[i]);
    if (!operands.count) {
        bb_volume current;
        add_volume(call, &d, BB_STR("/"), BB_STR("-"));
        if (!bb_volume_of(call, BB_STR("."), &current) && current.mount_point.len > 1)
            add_volume(call, &d, BB_STR("."), BB_STR("-"));
    }
    if (d.cells.count == d.column_count) {
        if (!call->status)
            bb_warn(call, "no file systems processed");
        return 1;
    }
    if (d.shows_total)
        add_row(call, &d, &d.total, BB_STR("-"));
    write_table(call, &d);
    return call->status;
}

const bb_command bb_command_df = {
    .name = "df",
    .main = run_df,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Show how much room is left on the filesystem of each file.",
    .details = "FIELDS: source, fstype, itotal, iused, iavail, ipcent, size, used, avail, pcent, file and target.\n",
    .options = options,
};
