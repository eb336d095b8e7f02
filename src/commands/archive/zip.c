/* zip: makes and changes zip archives. Directories are read in byte order. An archive is written afresh each time, and
 * replaces the old one whole. There is no encryption, splitting or comment. */
#include "base/map.h"
#include "commands/archive/members.h"
#include "commands/replace.h"
#include "commands/walk.h"
#include "fs/path.h"
#include "pattern/glob.h"

enum {
    STATUS_DAMAGED = 3,
    STATUS_NOTHING_TO_DO = 12,
    STATUS_CANNOT_WRITE = 15,
    STATUS_USAGE = 16,
    STATUS_CANNOT_READ = 18,
    /* A file this small may grow when it is deflated, so that is tried first. */
    TRIAL_SIZE = 512,
};

typedef BB_VEC(const bb_glob *) globs;

/* A file that is to go into the archive. */
typedef struct {
    bb_str path;
    bb_member member;
    bool handled; /* the old archive has a member of its name */
    bool done;
} source;

typedef struct {
    bool recursive, quiet, junk_paths, no_directories, keep_symlinks, move, names_from_stdin;
    enum { ADD, UPDATE, FRESHEN, DELETE } action;
    int level;

    bb_call *call;
    bb_arena arena;
    bb_str file;
    bool exists;
    bb_stat file_stat;
    bb_strs names;
    globs included, excluded;
    bb_map sources; /* by the member's name */
    bb_writer *messages;
    bb_packer *packer;
    size_t changes, member_count;
} zip;

static const bb_option options[] = {
    {'r', "recurse-paths", NULL, "take what is in directories", BB_FLAG(zip, recursive)},
    {'q', "quiet", NULL, "report only errors", BB_FLAG(zip, quiet)},
    {'j', "junk-paths", NULL, "store names without their directories", BB_FLAG(zip, junk_paths)},
    {'D', "no-dir-entries", NULL, "give directories no members of their own", BB_FLAG(zip, no_directories)},
    {'y', "symlinks", NULL, "store symbolic links as links", BB_FLAG(zip, keep_symlinks)},
    {'m', "move", NULL, "remove what has been archived", BB_FLAG(zip, move)},
    {'@', "names-stdin", NULL, "read names from standard input", BB_FLAG(zip, names_from_stdin)},
    {'u', "update", NULL, "replace only members that are older", BB_CHOICE(zip, action, UPDATE)},
    {'f', "freshen", NULL, "the same, and add none", BB_CHOICE(zip, action, FRESHEN)},
    {'d', "delete", NULL, "remove the members that match", BB_CHOICE(zip, action, DELETE)},
    {'x', "exclude", "PATTERN", "leave out the names that match; more patterns may follow", BB_KEY(0)},
    {'i', "include", "PATTERN", "take only the names that match; more patterns may follow", BB_KEY(0)},
    {'X', "no-extra", NULL, "store no attributes beyond the mode, time and owner, as is always so", BB_KEY(0)},
    {'0', "store", NULL, "do not compress", BB_CHOICE(zip, level, 0)},
    {'1', NULL, NULL, "compress fastest; -2 to -8 lie between this and -9", BB_CHOICE(zip, level, 1)},
    {'2', NULL, NULL, NULL, BB_CHOICE(zip, level, 2)},
    {'3', NULL, NULL, NULL, BB_CHOICE(zip, level, 3)},
    {'4', NULL, NULL, NULL, BB_CHOICE(zip, level, 4)},
    {'5', NULL, NULL, NULL, BB_CHOICE(zip, level, 5)},
    {'6', NULL, NULL, NULL, BB_CHOICE(zip, level, 6)},
    {'7', NULL, NULL, NULL, BB_CHOICE(zip, level, 7)},
    {'8', NULL, NULL, NULL, BB_CHOICE(zip, level, 8)},
    {'9', NULL, NULL, "compress most", BB_CHOICE(zip, level, 9)},
    {0},
};

BB_NORETURN static void give_up(zip *z, int status, const char *reason, bb_str detail)
{
    bb_write_format(z->messages, "\nzip error: %s (%.*s)\n", reason, BB_FMT(detail));
    bb_writer_flush(z->messages);
    bb_exit(z->call, status);
}

static void warn(zip *z, const char *problem, bb_str name)
{
    if (!z->quiet)
        bb_write_format(z->messages, "\tzip warning: %s: %.*s\n", problem, BB_FMT(name));
}

static bb_str member_name_of(bb_str path)
{
    while (bb_str_skip(&path, BB_STR("/")) || bb_str_skip(&path, BB_STR("./")))
        continue;
    return bb_str_is(path, ".") ? BB_STR("") : path;
}

static void add_glob(zip *z, globs *list, bb_str pattern)
{
    BB_VEC_PUSH(z->call->heap, list,
                bb_glob_compile(&z->arena, member_name_of(pattern), z->call->utf8 ? 0 : BB_GLOB_BYTES));
}

static bool matches_any(const zip *z, const globs *list, bb_str name)
{
    for (size_t i = 0; i < list->count; i++)
        if (bb_glob_match(z->call->run, list->items[i], name))
            return true;
    return false;
}

static bool is_wanted(const zip *z, bb_str name)
{
    return !matches_any(z, &z->excluded, name) && (!z->included.count || matches_any(z, &z->included, name));
}

static void read_names(zip *z)
{
    int error;
    bb_reader *input = bb_open_input(z->call, BB_STR("-"), &error);
    for (bb_str line; bb_read_record(input, '\n', &line);)
        if (line.len)
            BB_VEC_PUSH(z->call->heap, &z->names, bb_arena_clone(&z->arena, line));
}

static void parse_command_line(zip *z)
{
    bb_call *call = z->call;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, z));) {
        if (!option->argument)
            continue;
        globs *list = option->letter == 'x' ? &z->excluded : &z->included;
        add_glob(z, list, parser.argument);
        bool is_separate = parser.argument.ptr == parser.args[parser.next - 1].ptr;
        while (is_separate && parser.next < parser.arg_count && bb_str_at(parser.args[parser.next], 0) != '-')
            add_glob(z, list, parser.args[parser.next++]);
    }
    z->file = parser.operands.count ? parser.operands.items[0] : BB_STR("-");
    for (size_t i = 1; i < parser.operands.count; i++)
        BB_VEC_PUSH(call->heap, &z->names, parser.operands.items[i]);
    if (z->names_from_stdin)
        read_names(z);
    else if (!parser.operands.count)
        BB_VEC_PUSH(call->heap, &z->names, BB_STR("-"));
    if (bb_str_is(z->file, "-"))
        z->messages = bb_output_to(call, bb_fds_get(call->fds, BB_STDERR));
    else if (!bb_str_has(bb_path_base(z->file), '.'))
        z->file = bb_str_concat(call->heap, z->file, BB_STR(".zip"));
}

/* Finding the files */

static void add_source(zip *z, bb_str path, const bb_stat *stat)
{
    bb_heap *heap = z->call->heap;
    bool is_directory = stat->type == BB_TYPE_DIRECTORY;
    bb_str stem = z->junk_paths ? bb_path_base(path) : member_name_of(path);
    if (!stem.len || (is_directory && (z->no_directories || z->junk_paths)) ||
        (z->exists && bb_stat_same_file(stat, &z->file_stat)))
        return;
    bb_str name = bb_str_concat(heap, stem, is_directory && bb_str_last(stem) != '/' ? BB_STR("/") : BB_STR(""));
    if (!is_wanted(z, z->junk_paths ? member_name_of(path) : name))
        return;
    const source *twin = bb_map_get(&z->sources, name);
    if (twin && !bb_str_eq(member_name_of(twin->path), member_name_of(path)) && !is_directory) {
        warn(z, "name in zip file repeated", name);
        give_up(z, STATUS_USAGE, "Invalid command arguments", BB_STR("cannot repeat names in zip file"));
    }
    source *found = BB_ARENA_NEW(&z->arena, source);
    found->path = bb_arena_clone(&z->arena, path);
    found->member = bb_member_of(z->call, path, stat);
    found->member.name = name;
    bb_map_put(heap, &z->sources, name)->value = found;
}

static void find_sources(zip *z, bb_str root)
{
    if (bb_str_is(root, "-")) {
        add_source(z, root, &(bb_stat){.mode = 0600, .modified = bb_vfs_now(z->call->vfs)});
        return;
    }
    bb_walk walk = bb_walk_new(z->call, z->keep_symlinks ? BB_FOLLOW_NONE : BB_FOLLOW_ALL);
    for (bb_walk_start(&walk, root); bb_walk_next(&walk);) {
        if ((walk.event == BB_WALK_FILE || walk.event == BB_WALK_ENTER) && !walk.error && bb_walk_stat(&walk))
            add_source(z, walk.path, bb_walk_stat(&walk));
        else if (walk.event != BB_WALK_LEAVE && walk.event != BB_WALK_UNREADABLE)
            warn(z, "name not matched", walk.path);
        if (walk.event == BB_WALK_ENTER && !z->recursive)
            bb_walk_prune(&walk);
    }
    bb_walk_free(&walk);
}

/* Writing */

static int choose_compression(const zip *z, bb_str name, bb_str data)
{
    if (!z->level || !data.len || bb_str_ends(name, BB_STR(".zip")))
        return 0;
    return data.len > TRIAL_SIZE || bb_deflated_size(z->call, data, z->level) < data.len ? z->level : 0;
}

static void start_member(zip *z, const bb_member *member)
{
    const char *problem = bb_packer_start(z->packer, member);
    if (problem)
        give_up(z, STATUS_CANNOT_WRITE, problem, member->name);
    z->member_count++;
}

/* Returns false when the file cannot be read. */
static bool store_source(zip *z, source *file, const char *verb)
{
    bb_member *member = &file->member;
    int error = member->kind == BB_MEMBER_SPECIAL ? EINVAL : 0;
    bb_reader *input = member->kind == BB_MEMBER_FILE ? bb_open_input(z->call, file->path, &error) : NULL;
    bb_str data = input ? bb_read_all(input) : BB_STR("");
    if (error || (input && input->error)) {
        warn(z, "could not open for reading", file->path);
        z->call->status = STATUS_CANNOT_READ;
        return false;
    }
    member->size = data.len;
    member->compression = choose_compression(z, member->name, data);
    start_member(z, member);
    bb_packer_write(z->packer, data);
    uint64_t packed = bb_packer_end(z->packer);
    int saving = member->compression && packed < data.len ? (int)((1 + 200 * (data.len - packed) / data.len) / 2) : 0;
    if (!z->quiet)
        bb_write_format(z->messages, "%8s: %.*s (%s %d%%)\n", verb, BB_FMT(member->name),
                        member->compression ? "deflated" : "stored", saving);
    if (input)
        bb_reader_close(input);
    z->changes++;
    return file->done = true;
}

static bool deletes(zip *z, const globs *doomed, bool *matched, bb_str name)
{
    bool found = false;
    for (size_t i = 0; i < doomed->count; i++)
        if (bb_glob_match(z->call->run, doomed->items[i], name))
            found = matched[i] = true;
    if (!found || !is_wanted(z, name))
        return false;
    if (!z->quiet)
        bb_write_format(z->messages, "deleting: %.*s\n", BB_FMT(name));
    z->changes++;
    return true;
}

static bool replaces(zip *z, const bb_member *old)
{
    if (!z->names.count && z->action != ADD && bb_vfs_access(z->call->vfs, old->name, 0) == 0)
        find_sources(z, old->name);
    source *file = bb_map_get(&z->sources, old->name);
    if (!file || file->handled)
        return false;
    file->handled = true;
    return (z->action == ADD || file->member.modified.seconds > old->modified.seconds) &&
           store_source(z, file, z->action == FRESHEN ? "freshening" : "updating");
}

/* Copies the members of the old archive that stay, and puts replacements in their places. */
static void carry_over(zip *z, bb_str archive)
{
    globs doomed = {0};
    for (size_t i = 0; z->action == DELETE && i < z->names.count; i++)
        add_glob(z, &doomed, z->names.items[i]);
    bool *matched = bb_alloc_zeroed(z->call->heap, doomed.count, sizeof *matched);
    bb_unpacker *unpacker = bb_unpacker_for_zip(z->call, archive);
    for (bb_member member; bb_unpacker_next(unpacker, &member);) {
        if (z->action == DELETE ? deletes(z, &doomed, matched, member.name) : replaces(z, &member))
            continue;
        if (member.compression < 0)
            give_up(z, STATUS_DAMAGED, "Unsupported compression or encryption", member.name);
        start_member(z, &member);
        for (bb_str block; bb_unpacker_read(unpacker, &block);)
            bb_packer_write(z->packer, block);
        bb_packer_end(z->packer);
    }
    if (unpacker->problem)
        give_up(z, STATUS_DAMAGED, "Zip file structure invalid", z->file);
    for (size_t i = 0; i < doomed.count; i++)
        if (!matched[i])
            warn(z, "name not matched", z->names.items[i]);
}

static void write_archive(zip *z, bb_writer *out)
{
    int error;
    bb_reader *old = z->exists ? bb_open_input(z->call, z->file, &error) : NULL;
    if (z->exists && !old)
        give_up(z, STATUS_CANNOT_WRITE, "Could not create output file", z->file);
    z->packer = bb_packer_new(z->call, BB_PACK_ZIP, BB_UNCOMPRESSED, z->level, out);
    if (old)
        carry_over(z, bb_read_all(old));
    size_t position = 0;
    for (const bb_map_entry *entry; z->action != FRESHEN && (entry = bb_map_next(&z->sources, &position));)
        if (!((source *)entry->value)->handled)
            store_source(z, entry->value, "adding");
    if (!z->changes && old && (z->action == UPDATE || z->action == FRESHEN))
        bb_exit(z->call, STATUS_NOTHING_TO_DO);
    if (!z->changes && !z->call->status)
        give_up(z, STATUS_NOTHING_TO_DO, "Nothing to do!", z->file);
    if (!z->member_count && !z->quiet)
        bb_write_text(z->messages, "\tzip warning: zip file empty\n");
    bb_packer_finish(z->packer, 0);
}

static void remove_sources(zip *z)
{
    for (size_t i = z->sources.used; i > 0; i--) {
        const source *file = z->sources.entries[i - 1].value;
        if (file->done && !bb_str_is(file->path, "-"))
            (file->member.kind == BB_MEMBER_DIRECTORY ? bb_vfs_rmdir : bb_vfs_unlink)(z->call->vfs, file->path);
    }
}

static int zip_main(bb_call *call)
{
    zip z = {.call = call, .level = BB_DEFAULT_COMPRESSION, .messages = call->out};
    bb_arena_init(&z.arena, call->heap);
    parse_command_line(&z);
    bb_replacement *archive = bb_str_is(z.file, "-") ? NULL : bb_replacement_new(call);
    z.exists = archive && bb_vfs_stat(call->vfs, z.file, &z.file_stat) == 0;
    for (size_t i = 0; z.action != DELETE && i < z.names.count; i++)
        find_sources(&z, z.names.items[i]);
    write_archive(&z, archive ? archive->out : call->out);
    if (z.exists)
        archive->mode = z.file_stat.mode;
    int error = archive ? bb_replacement_commit(archive, z.file) : 0;
    if (error) {
        bb_write_format(z.messages, "zip I/O error: %s", bb_error_text(error));
        give_up(&z, STATUS_CANNOT_WRITE, "Could not create output file", z.file);
    }
    if (z.move)
        remove_sources(&z);
    bb_writer_flush(z.messages);
    return call->status;
}

const bb_command bb_command_zip = {
    .name = "zip",
    .main = zip_main,
    .usage = "[OPTION]... ARCHIVE [FILE]... [-x PATTERN...]",
    .summary = "Add files to a zip archive.",
    .version = "3.0",
    .options = options,
    .failure_status = STATUS_USAGE,
};
