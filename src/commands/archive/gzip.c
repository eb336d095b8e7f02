/* gzip, gunzip and zcat. zlib compresses, so a large file's bytes may differ from GNU gzip's, and the old compress,
 * pack and zip formats are not read. An output file appears whole or not at all. */
#include <inttypes.h>

#include "commands/archive/deflate.h"
#include "commands/dates.h"
#include "commands/replace.h"
#include "commands/standard_options.h"
#include "commands/walk.h"
#include "fs/path.h"

enum { STATUS_ERROR = 1, STATUS_WARNING = 2 };

typedef struct {
    bool decompress, to_stdout, force, keep, list, test, recursive;
    enum { NORMAL, QUIET, VERBOSE } verbosity;
    enum { NAMES_AS_USUAL, NAMES_OFF, NAMES_ON } names;
    int level;
    bb_str suffix;

    bb_call *call;
    size_t listed;
    bb_gzip_facts totals;
} gzip;

static const bb_option options[] = {
    {'c', "stdout", NULL, "write to standard output and keep the files", BB_FLAG(gzip, to_stdout)},
    {0, "to-stdout", NULL, NULL, BB_FLAG(gzip, to_stdout)},
    {'d', "decompress", NULL, "decompress", BB_FLAG(gzip, decompress)},
    {0, "uncompress", NULL, NULL, BB_FLAG(gzip, decompress)},
    {'f', "force", NULL, "overwrite outputs, take links, and with -dc copy other data", BB_FLAG(gzip, force)},
    {'k', "keep", NULL, "keep the input files", BB_FLAG(gzip, keep)},
    {'l', "list", NULL, "show the sizes of compressed files", BB_FLAG(gzip, list)},
    {'n', "no-name", NULL, "neither save nor restore the name and time", BB_CHOICE(gzip, names, NAMES_OFF)},
    {'N', "name", NULL, "save and restore the name and time", BB_CHOICE(gzip, names, NAMES_ON)},
    {'q', "quiet", NULL, "give no warnings", BB_CHOICE(gzip, verbosity, QUIET)},
    {'r', "recursive", NULL, "take the files in directories", BB_FLAG(gzip, recursive)},
    {'S', "suffix", "SUFFIX", "in place of .gz", BB_TEXT(gzip, suffix)},
    {'t', "test", NULL, "only check compressed files", BB_FLAG(gzip, test)},
    {'v', "verbose", NULL, "show each file and what it saves", BB_CHOICE(gzip, verbosity, VERBOSE)},
    {'1', "fast", NULL, "compress fastest; -2 to -8 lie between this and -9", BB_CHOICE(gzip, level, 1)},
    {'2', NULL, NULL, NULL, BB_CHOICE(gzip, level, 2)},
    {'3', NULL, NULL, NULL, BB_CHOICE(gzip, level, 3)},
    {'4', NULL, NULL, NULL, BB_CHOICE(gzip, level, 4)},
    {'5', NULL, NULL, NULL, BB_CHOICE(gzip, level, 5)},
    {'6', NULL, NULL, NULL, BB_CHOICE(gzip, level, 6)},
    {'7', NULL, NULL, NULL, BB_CHOICE(gzip, level, 7)},
    {'8', NULL, NULL, NULL, BB_CHOICE(gzip, level, 8)},
    {'9', "best", NULL, "compress most", BB_CHOICE(gzip, level, 9)},
    {0, "synchronous", NULL, "no effect: a file is complete before its original goes", BB_KEY(0)},
    BB_SHORT_STANDARD_OPTIONS,
    {0},
};

/* All three commands speak as gzip. A warning is silenced by -q, and never outranks an error. */
BB_PRINTF(3) static void complain(gzip *g, int status, const char *format, ...)
{
    if (g->call->status != STATUS_ERROR && status)
        g->call->status = status;
    if (status != STATUS_ERROR && g->verbosity == QUIET)
        return;
    bb_buf message = bb_buf_new(g->call->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_add_text(&message, "gzip: ");
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    bb_buf_add_byte(&message, '\n');
    bb_write_stderr(g->call, bb_buf_str(&message));
    bb_buf_free(&message);
}

static void complain_of_error(gzip *g, bb_str path, int error)
{
    complain(g, STATUS_ERROR, "%.*s: %s", BB_FMT(path), bb_error_text(error));
}

/* The ending that marks a compressed file, or an empty string. */
static bb_str compressed_suffix(const gzip *g, bb_str path)
{
    const bb_str known[] = {g->suffix,      BB_STR(".gz"), BB_STR(".z"), BB_STR(".taz"),
                            BB_STR(".tgz"), BB_STR("-gz"), BB_STR("-z"), BB_STR("_z")};
    bb_str name = bb_path_base(path);
    for (size_t i = 0; i < BB_COUNT(known); i++) {
        bb_str ending = bb_str_drop(name, name.len - known[i].len);
        if (name.len > known[i].len && bb_str_eq_ignoring_case(ending, known[i]))
            return ending;
    }
    return BB_STR("");
}

static bb_str decompressed_name(const gzip *g, bb_str path)
{
    bb_str suffix = compressed_suffix(g, path);
    bool is_tar = bb_str_eq_ignoring_case(suffix, BB_STR(".tgz")) || bb_str_eq_ignoring_case(suffix, BB_STR(".taz"));
    return bb_str_concat(g->call->heap, bb_str_drop_last(path, suffix.len), is_tar ? BB_STR(".tar") : BB_STR(""));
}

static double saving(const bb_gzip_facts *facts)
{
    double plain = (double)facts->plain_size;
    return facts->plain_size ? 100 * (plain - (double)facts->packed_size + (double)facts->overhead) / plain : 0;
}

/* One input on its way to its output. */
typedef struct {
    bb_str path; /* empty for stdin */
    bb_stat stat;
    bb_str target;
    bb_gzip_facts facts;
} job;

static bool compress_input(gzip *g, job *j, bb_reader *input, bb_writer *out)
{
    bool named = g->names != NAMES_OFF;
    bb_gzip *stream = bb_gzip_new(g->call, out, g->level, named && j->path.len ? bb_path_base(j->path) : BB_STR(""),
                                  named && j->stat.type == BB_TYPE_FILE ? j->stat.modified.seconds : 0);
    for (bb_str block; bb_read_block(input, &block);)
        bb_gzip_write(stream, block);
    j->facts = bb_gzip_finish(stream);
    if (input->error)
        complain_of_error(g, j->path.len ? j->path : BB_STR("stdin"), input->error);
    return !input->error;
}

static void restore_name(gzip *g, job *j)
{
    bb_str name = bb_path_base(j->facts.name);
    if (j->facts.modified)
        j->stat.modified = (bb_time){j->facts.modified, 0};
    if (j->facts.name.len && !bb_str_is(name, "/"))
        j->target = bb_str_concat(g->call->heap, bb_str_drop_last(j->path, bb_path_base(j->path).len), name);
}

/* `out` may be NULL. */
static bool decompress_input(gzip *g, job *j, bb_reader *input, bb_writer *out)
{
    bb_gunzip *stream = bb_gunzip_new(input, g->force && !g->list && (g->test || out == g->call->out));
    for (bb_str block; bb_gunzip_read(stream, &block);)
        if (out)
            bb_write(out, block);
    j->facts = stream->facts;
    if (g->names == NAMES_ON)
        restore_name(g, j);
    bb_str name = j->path.len ? j->path : BB_STR("stdin");
    bool succeeded = !stream->problem;
    if (!succeeded) {
        bb_gunzip_report(g->call, name, stream->problem);
        g->call->status = STATUS_ERROR;
    } else if (stream->trailing_garbage) {
        if (g->verbosity != QUIET)
            bb_gunzip_report(g->call, name, BB_GZIP_TRAILING_GARBAGE);
        g->call->status = g->call->status ? g->call->status : STATUS_WARNING;
    }
    bb_gunzip_free(stream);
    return succeeded;
}

static void write_sizes(gzip *g, const bb_gzip_facts *facts, bb_str name)
{
    bb_write_format(g->call->out, "%19" PRIu64 " %19" PRIu64 " %5.1f%% ", facts->packed_size, facts->plain_size,
                    saving(facts));
    bb_write_record(g->call->out, name, '\n');
}

static void list(gzip *g, const job *j)
{
    bb_call *call = g->call;
    if (!g->listed++ && g->verbosity != QUIET)
        bb_write_format(call->out, "%s         compressed        uncompressed  ratio uncompressed_name\n",
                        g->verbosity == VERBOSE ? "method  crc     date  time  " : "");
    if (g->verbosity == VERBOSE) {
        bb_buf date = bb_buf_new(call->heap);
        bb_zone zone = bb_zone_of_call(call);
        bb_zone_format(&date, &zone, BB_STR("%b %e %H:%M"), j->stat.modified);
        bb_write_format(call->out, "defla %08" PRIx32 " %s ", j->facts.checksum, bb_buf_c_string(&date));
    }
    write_sizes(g, &j->facts, j->target);
    g->totals.packed_size += j->facts.packed_size;
    g->totals.plain_size += j->facts.plain_size;
    g->totals.overhead = j->facts.overhead;
}

static void announce(gzip *g, const job *j, bb_str target)
{
    if (g->verbosity != VERBOSE || (!j->path.len && g->decompress && !g->test))
        return;
    bb_buf line = bb_buf_new(g->call->heap);
    if (j->path.len)
        bb_buf_printf(&line, "%.*s:\t", BB_FMT(j->path));
    if (g->test)
        bb_buf_add_text(&line, " OK");
    else
        bb_buf_printf(&line, "%5.1f%%", saving(&j->facts));
    if (j->path.len && !g->test)
        bb_buf_printf(&line, " -- %s %.*s", g->keep ? "created" : "replaced with", BB_FMT(target));
    bb_buf_add_byte(&line, '\n');
    bb_write_stderr(g->call, bb_buf_str(&line));
    bb_buf_free(&line);
}

static bool convert(gzip *g, job *j, bb_reader *input, bb_writer *out)
{
    return (g->decompress ? decompress_input : compress_input)(g, j, input, out);
}

static bool may_create(gzip *g, const job *j)
{
    bb_stat existing;
    if (bb_vfs_lstat(g->call->vfs, j->target, &existing) != 0 || (g->force && !bb_str_eq(j->target, j->path)))
        return true;
    complain(g, STATUS_WARNING, "%.*s already exists;\tnot overwritten", BB_FMT(j->target));
    return false;
}

static void convert_in_place(gzip *g, job *j, bb_reader *input)
{
    bb_replacement *output = bb_replacement_new(g->call);
    if (!convert(g, j, input, output->out) || !may_create(g, j)) {
        bb_replacement_discard(output);
        return;
    }
    output->mode = j->stat.mode;
    output->modified = &j->stat.modified;
    int error = bb_replacement_commit(output, j->target);
    if (error)
        complain_of_error(g, j->target, error);
    else if (!g->keep && (error = bb_vfs_unlink(g->call->vfs, j->path)))
        complain(g, STATUS_WARNING, "%.*s: %s", BB_FMT(j->path), bb_error_text(error));
    else
        announce(g, j, j->target);
}

static bool changes_files(const gzip *g)
{
    return !g->to_stdout && !g->test && !g->list;
}

static void process(gzip *g, job *j)
{
    int error;
    bb_str path = bb_str_is(j->path, "-") ? BB_STR("./-") : j->path.len ? j->path : BB_STR("-");
    bb_reader *input = bb_open_input(g->call, path, &error);
    if (!input) {
        complain_of_error(g, j->path, error);
        return;
    }
    if (!j->path.len && (!input->file || bb_file_stat(input->file, &j->stat) != 0))
        j->stat.type = BB_TYPE_PIPE;
    if (j->path.len && changes_files(g))
        convert_in_place(g, j, input);
    else if (!convert(g, j, input, g->test || g->list ? NULL : g->call->out))
        g->call->status = STATUS_ERROR;
    else if (g->list)
        list(g, j);
    else
        announce(g, j, BB_STR("stdout"));
    bb_reader_close(input);
}

static bool may_replace(gzip *g, const job *j)
{
    uint64_t other_links = j->stat.links - 1;
    if (j->stat.type == BB_TYPE_SYMLINK)
        complain_of_error(g, j->path, ELOOP);
    else if (j->stat.type != BB_TYPE_FILE)
        complain(g, STATUS_WARNING, "%.*s is not a directory or a regular file - ignored", BB_FMT(j->path));
    else if (other_links && !g->force)
        complain(g, STATUS_WARNING, "%.*s has %" PRIu64 " other link%s -- file ignored", BB_FMT(j->path), other_links,
                 other_links == 1 ? "" : "s");
    else
        return true;
    return false;
}

static void process_file(gzip *g, bb_str path, const bb_stat *stat)
{
    job j = {.path = path, .stat = *stat};
    bb_str suffix = compressed_suffix(g, path);
    bool may_mention = g->verbosity == VERBOSE || (!g->recursive && g->verbosity != QUIET);
    if (changes_files(g) && !may_replace(g, &j))
        return;
    if (g->decompress && !suffix.len && (changes_files(g) || (g->recursive && !g->to_stdout))) {
        if (may_mention)
            complain(g, STATUS_WARNING, "%.*s: unknown suffix -- ignored", BB_FMT(path));
    } else if (!g->decompress && suffix.len && changes_files(g) && !g->force) {
        if (may_mention)
            complain(g, 0, "%.*s already has %.*s suffix -- unchanged", BB_FMT(path), BB_FMT(suffix));
    } else {
        j.target = g->decompress ? decompressed_name(g, path) : bb_str_concat(g->call->heap, path, g->suffix);
        process(g, &j);
    }
}

static void process_operand(gzip *g, bb_str path)
{
    bb_stat stat;
    if (g->decompress && !compressed_suffix(g, path).len && bb_vfs_lstat(g->call->vfs, path, &stat) == ENOENT)
        path = bb_str_concat(g->call->heap, path, g->suffix);
    bb_walk walk = bb_walk_new(g->call, g->force || !changes_files(g) ? BB_FOLLOW_ALL : BB_FOLLOW_NONE);
    for (bb_walk_start(&walk, path); bb_walk_next(&walk);) {
        if (walk.event == BB_WALK_ENTER && !g->recursive) {
            complain(g, STATUS_WARNING, "%.*s is a directory -- ignored", BB_FMT(walk.path));
            bb_walk_prune(&walk);
        } else if (walk.event == BB_WALK_FILE && !walk.error && bb_walk_stat(&walk)) {
            process_file(g, walk.path, bb_walk_stat(&walk));
        } else if (walk.event != BB_WALK_ENTER && walk.event != BB_WALK_LEAVE) {
            complain_of_error(g, walk.path, walk.event == BB_WALK_LOOP ? ELOOP : walk.error);
        }
    }
    bb_walk_free(&walk);
}

static int run(bb_call *call, gzip g)
{
    g.call = call;
    g.level = BB_DEFAULT_COMPRESSION;
    g.suffix = BB_STR(".gz");
    bb_strs operands = bb_call_parse_with_short_standard(call, &g);
    if (!g.suffix.len || bb_str_has(g.suffix, '/'))
        bb_fail(call, "invalid suffix '%.*s'", BB_FMT(g.suffix));
    g.decompress |= g.test || g.list;
    for (size_t i = 0; i < BB_MAX(operands.count, 1); i++) {
        if (operands.count && !bb_str_is(operands.items[i], "-"))
            process_operand(&g, operands.items[i]);
        else
            process(&g, &(job){.target = BB_STR("stdout")});
    }
    if (g.listed > 1 && g.verbosity != QUIET) {
        bb_write_fill(call->out, ' ', g.verbosity == VERBOSE ? 28 : 0);
        write_sizes(&g, &g.totals, BB_STR("(totals)"));
    }
    return call->status;
}

static int gzip_main(bb_call *call)
{
    return run(call, (gzip){0});
}

static int gunzip_main(bb_call *call)
{
    return run(call, (gzip){.decompress = true});
}

static int zcat_main(bb_call *call)
{
    return run(call, (gzip){.decompress = true, .to_stdout = true});
}

#define COMMON_FIELDS .usage = "[OPTION]... [FILE]...", .version = "(gzip) 1.12", .options = options

const bb_command bb_command_gzip = {
    .name = "gzip", .main = gzip_main, .summary = "Replace each file with a compressed one.", COMMON_FIELDS};

const bb_command bb_command_gunzip = {
    .name = "gunzip", .main = gunzip_main, .summary = "Replace each compressed file with its original.", COMMON_FIELDS};

const bb_command bb_command_zcat = {
    .name = "zcat", .main = zcat_main, .summary = "Print the originals of compressed files.", COMMON_FIELDS};
