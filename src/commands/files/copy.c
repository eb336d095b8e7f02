#include "commands/files/copy.h"

#include "commands/files/remove.h"
#include "commands/replace.h"

enum { OWNER_ALL = 0700 };

typedef struct {
    bb_stat source;
    bool is_new;
} open_directory;

/* One operand. The walk holds the current source. */
typedef struct {
    bb_call *call;
    bb_copier *how;
    bb_walk walk;
    bb_buf buffer;
    size_t root_length;
    BB_VEC(open_directory) open;
    bool has_top;
    bb_stat top; /* the directory that the operand is copied to */
    bool failed;
    bool crosses_devices; /* a move that has turned into a copy */

    /* The current entry. */
    bb_stat source;
    bb_str path; /* its destination */
    bool exists;
    bb_stat existing;
    bb_str backup;
} copy;

static const char *quoted_source(copy *c)
{
    return bb_quoted_file(c->call, c->walk.path);
}

static const char *quoted_path(copy *c)
{
    return bb_quoted_file(c->call, c->path);
}

/* These return false, as does every step after which the entry is to be left alone. */
static bool fail_on(copy *c, const char *action, bb_str path, int error)
{
    c->failed = true;
    return bb_complain(c->call, action, path, error);
}

#define REFUSE(c, ...) (bb_warn((c)->call, __VA_ARGS__), (c)->failed = true, (c)->call->status = 1, false)

static bool is_move(const copy *c)
{
    return c->how->method == BB_COPY_MOVE;
}

static bool copies_contents(const copy *c)
{
    bb_file_type type = c->source.type;
    bool is_special = type == BB_TYPE_DEVICE || type == BB_TYPE_PIPE;
    return type == BB_TYPE_FILE || (is_special && (!c->how->recursive || c->how->copies_devices));
}

static void announce(copy *c, const char *verb)
{
    if (!c->how->placement.verbose)
        return;
    bb_write_format(c->call->out, "%s%s -> %s", verb, quoted_source(c), quoted_path(c));
    if (c->backup.len)
        bb_write_format(c->call->out, " (backup: %s)", bb_quoted_file(c->call, c->backup));
    bb_write_byte(c->call->out, '\n');
}

static bool look_at_destination(copy *c)
{
    const bb_copier *how = c->how;
    bool writes_through =
        how->method == BB_COPY_DATA && !how->placement.backup.kind && !how->remove_destination && copies_contents(c);
    int error = (writes_through ? bb_vfs_stat : bb_vfs_lstat)(c->call->vfs, c->path, &c->existing);
    if (error == ELOOP && how->force)
        error = bb_vfs_unlink(c->call->vfs, c->path) ? ELOOP : ENOENT;
    c->exists = !error;
    return !error || error == ENOENT || fail_on(c, "cannot stat", c->path, error);
}

/* Whether going on could destroy the only copy of the data. */
static bool is_same_file(copy *c)
{
    bb_call *call = c->call;
    const bb_copier *how = c->how;
    bb_stat other;
    if (!bb_stat_same_file(&c->source, &c->existing))
        return c->source.type == BB_TYPE_SYMLINK && c->existing.type != BB_TYPE_SYMLINK &&
               !how->placement.backup.kind && !bb_vfs_stat(call->vfs, c->walk.path, &other) &&
               bb_stat_same_file(&other, &c->existing);
    if (c->walk.followed || bb_is_same_entry(call, c->walk.path, c->path))
        return true;
    return !how->placement.backup.kind && (is_move(c) || !how->remove_destination || c->existing.links == 1);
}

static bool may_overwrite(copy *c)
{
    const bb_copier *how = c->how;
    const char *name = c->call->command->name;
    if (how->update && c->source.type != BB_TYPE_DIRECTORY &&
        bb_time_compare(c->existing.modified, c->source.modified) >= 0)
        return false;
    if (how->clobber != BB_CLOBBER_ASK)
        return how->clobber == BB_CLOBBER_ALWAYS;
    if (c->existing.type == BB_TYPE_SYMLINK || !bb_vfs_access(c->call->vfs, c->path, BB_MAY_WRITE))
        return bb_confirm(c->call, "%s: overwrite %s? ", name, quoted_path(c));
    unsigned mode = c->existing.mode;
    bb_mode_letters letters = bb_mode_format(c->existing.type, mode);
    if (is_move(c) || how->force || how->remove_destination)
        return bb_confirm(c->call, "%s: replace %s, overriding mode %04o (%s)? ", name, quoted_path(c), mode,
                          letters.text + 1);
    return bb_confirm(c->call, "%s: unwritable %s (mode %04o, %s); try anyway? ", name, quoted_path(c), mode,
                      letters.text + 1);
}

static bool kinds_agree(copy *c)
{
    bool is_directory = c->source.type == BB_TYPE_DIRECTORY;
    if (is_directory == (c->existing.type == BB_TYPE_DIRECTORY) || (is_move(c) && c->how->placement.backup.kind))
        return true;
    if (is_directory)
        return REFUSE(c, "cannot overwrite non-directory %s with directory %s", quoted_path(c), quoted_source(c));
    return REFUSE(c, "cannot overwrite directory %s with non-directory", quoted_path(c));
}

static bool spares_earlier_operands(copy *c)
{
    bb_backup_kind backup = c->how->placement.backup.kind;
    if (c->walk.depth || backup == BB_BACKUP_NUMBERED || c->existing.type == BB_TYPE_DIRECTORY)
        return true;
    const bb_str *earlier = bb_map_get(&c->how->created, c->path);
    if (!earlier)
        return true;
    if (backup || is_move(c) || !bb_is_same_entry(c->call, *earlier, c->walk.path))
        return REFUSE(c, "will not overwrite just-created %s with %s", quoted_path(c), quoted_source(c));
    bb_warn(c->call, "warning: source file %s specified more than once", quoted_source(c));
    return false;
}

static bool back_up(copy *c)
{
    bb_str name = bb_backup_name(c->call, &c->how->placement.backup, c->path);
    if (bb_is_same_entry(c->call, name, c->walk.path))
        return REFUSE(c, "backing up %s might destroy source;  %s not %s", quoted_path(c), quoted_source(c),
                      is_move(c) ? "moved" : "copied");
    int error = bb_vfs_rename(c->call->vfs, c->path, name);
    if (error)
        return fail_on(c, "cannot backup", c->path, error);
    c->backup = name;
    c->exists = false;
    return true;
}

static bool remove_existing(copy *c)
{
    int error = bb_vfs_unlink(c->call->vfs, c->path);
    if (error)
        return fail_on(c, "cannot remove", c->path, error);
    if (c->how->placement.verbose)
        bb_write_format(c->call->out, "removed %s\n", quoted_path(c));
    c->exists = false;
    return true;
}

/* Decides about a destination that exists, and takes it out of the way if it is not to be written into. */
static bool make_room(copy *c)
{
    const bb_copier *how = c->how;
    if (how->method == BB_COPY_HARD_LINK && bb_stat_same_file(&c->source, &c->existing))
        return false;
    if (how->clobber != BB_CLOBBER_NEVER && is_same_file(c))
        return REFUSE(c, "%s and %s are the same file", quoted_source(c), quoted_path(c));
    if ((is_move(c) || c->source.type != BB_TYPE_DIRECTORY) && !may_overwrite(c))
        return false;
    if (!kinds_agree(c) || !spares_earlier_operands(c))
        return false;
    if (!is_move(c) && c->existing.type == BB_TYPE_DIRECTORY)
        return true;
    if (how->placement.backup.kind && !bb_ends_in_dots(c->walk.path))
        return back_up(c);
    bool cannot_reuse = !copies_contents(c) || (how->keeps_links && c->existing.links > 1);
    if (!is_move(c) && (how->remove_destination || (cannot_reuse && !how->attributes_only)))
        return remove_existing(c);
    return true;
}

bool bb_copy_attributes(bb_call *call, const bb_copier *copier, const bb_stat *source, bb_str path)
{
    bool is_link = source->type == BB_TYPE_SYMLINK;
    int error;
    if (copier->keeps_times &&
        (error = bb_vfs_set_times(call->vfs, path, &source->accessed, &source->modified, !is_link)) && !is_link)
        return bb_complain(call, "preserving times for", path, error);
    if (copier->keeps_mode && !is_link && (error = bb_vfs_chmod(call->vfs, path, source->mode)))
        return bb_complain(call, "preserving permissions for", path, error);
    return true;
}

/* Before the umask. */
static uint32_t new_mode(const copy *c, const bb_stat *source)
{
    if (c->how->resets_mode)
        return source->type == BB_TYPE_DIRECTORY ? BB_MODE_PERMISSIONS : 0666;
    return source->mode & (BB_MODE_PERMISSIONS | (source->type == BB_TYPE_DIRECTORY ? BB_MODE_STICKY : 0));
}

static bool open_destination(copy *c, bb_file **file)
{
    bb_call *call = c->call;
    int error;
    if (c->exists) {
        unsigned flags = BB_OPEN_WRITE | (c->how->attributes_only ? 0 : BB_OPEN_TRUNCATE);
        if (!(error = bb_file_open(call->vfs, call->fds, c->path, flags, 0, file)))
            return true;
        if (!c->how->force)
            return fail_on(c, "cannot create regular file", c->path, error);
        if (!remove_existing(c))
            return false;
    }
    error = bb_file_open(call->vfs, call->fds, c->path, BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_EXCLUSIVE,
                         new_mode(c, &c->source), file);
    if (error == EEXIST)
        return REFUSE(c, "not writing through dangling symlink %s", quoted_path(c));
    return !error || fail_on(c, "cannot create regular file", c->path, error == EISDIR ? ENOTDIR : error);
}

/* A file in memory comes as one block, which another can share in place of a copy. */
static bool transfer(copy *c, bb_reader *input, bb_file *output)
{
    while (bb_reader_extend(input) && input->ahead.bytes.len)
        continue;
    for (bb_str block; bb_read_block(input, &block);) {
        int error = bb_file_write_chunk(output, bb_reader_chunk(input, block));
        if (error)
            return fail_on(c, "error writing", c->path, error);
    }
    return !input->error || fail_on(c, "error reading", c->walk.path, input->error);
}

static bool copy_contents(copy *c)
{
    bb_call *call = c->call;
    bb_reader *input = bb_reader_new(call->heap, NULL);
    bb_writer *output = bb_output_to(call, NULL);
    int error = bb_file_open(call->vfs, call->fds, c->walk.path, BB_OPEN_READ, 0, &input->file);
    bool copied = error ? REFUSE(c, "cannot open %s for reading: %s", quoted_source(c), bb_error_text(error))
                        : open_destination(c, &output->file);
    if (copied && !c->how->attributes_only && !(copied = transfer(c, input, output->file)) && is_move(c))
        bb_vfs_unlink(call->vfs, c->path);
    bb_close_output(call, output);
    bb_reader_close(input);
    return copied;
}

static bool make_link(copy *c, bb_str target, bool symbolic)
{
    bool replaces = c->exists && (c->how->force || c->how->method == BB_COPY_DATA);
    int error = replaces ? bb_replace_with_link(c->call, target, c->path, symbolic)
                         : (symbolic ? bb_vfs_symlink : bb_vfs_link)(c->call->vfs, target, c->path);
    if (!error && replaces && c->how->method == BB_COPY_DATA && c->how->placement.verbose)
        bb_write_format(c->call->out, "removed %s\n", quoted_path(c));
    return !error || REFUSE(c, "cannot create %s link %s to %s: %s", symbolic ? "symbolic" : "hard", quoted_path(c),
                            bb_quoted_file(c->call, target), bb_error_text(error));
}

static bool link_to_source(copy *c)
{
    bb_call *call = c->call;
    bb_str source = c->walk.path;
    if (c->how->method == BB_COPY_HARD_LINK) {
        if (c->walk.followed)
            bb_vfs_realpath(call->vfs, source, BB_REAL_EXISTING, call->heap, &source);
        return make_link(c, source, false);
    }
    if (source.ptr[0] != '/' && bb_is_directory(call, bb_path_directory(c->path)) &&
        !bb_is_same_entry(call, c->path, bb_path_base(c->path)))
        return REFUSE(c, "%s: can make relative symbolic links only in current directory",
                      bb_quoted_as(call, c->path, BB_QUOTE_FILE_IF_NEEDED));
    return make_link(c, source, true);
}

static bool copy_link(copy *c)
{
    bb_str target;
    int error = bb_vfs_readlink(c->call->vfs, c->walk.path, c->call->heap, &target);
    if (error)
        return fail_on(c, "cannot read symbolic link", c->walk.path, error);
    error = bb_vfs_symlink(c->call->vfs, target, c->path);
    bb_str_free(c->call->heap, target);
    return !error || fail_on(c, "cannot create symbolic link", c->path, error);
}

static bool copy_file(copy *c)
{
    bb_copier *how = c->how;
    announce(c, is_move(c) ? "copied " : "");
    if (how->method == BB_COPY_HARD_LINK || how->method == BB_COPY_SYMBOLIC_LINK)
        return link_to_source(c);
    bb_map_entry *earlier = NULL;
    if (how->keeps_links && (c->source.links > 1 || how->follow != BB_FOLLOW_NONE || how->copies.count)) {
        earlier = bb_file_map_put(c->call->heap, &how->copies, &c->source);
        if (earlier->value)
            return make_link(c, bb_str_of(earlier->value), false);
    }
    if (!copies_contents(c) && c->source.type != BB_TYPE_SYMLINK)
        return fail_on(c, "cannot create special file", c->path, EPERM);
    if (!(copies_contents(c) ? copy_contents(c) : copy_link(c)))
        return false;
    if (earlier)
        earlier->value = (void *)bb_str_clone(c->call->heap, c->path).ptr;
    c->failed |= !bb_copy_attributes(c->call, how, &c->source, c->path);
    return true;
}

static void finish_directory(copy *c)
{
    open_directory done = c->open.items[--c->open.count];
    uint32_t mode = new_mode(c, &done.source) & ~c->call->vfs->umask;
    if (done.is_new && (mode & OWNER_ALL) != OWNER_ALL)
        bb_vfs_chmod(c->call->vfs, c->path, mode);
    c->failed |= !bb_copy_attributes(c->call, c->how, &done.source, c->path);
}

/* A new directory is open to its owner until it is finished. Returns whether to go into it. */
static bool start_directory(copy *c)
{
    bb_call *call = c->call;
    if (!c->exists) {
        bb_vfs open_to_owner = *call->vfs;
        open_to_owner.umask &= ~(uint32_t)OWNER_ALL;
        int error = bb_vfs_mkdir(&open_to_owner, c->path, new_mode(c, &c->source) | OWNER_ALL);
        if (error)
            return fail_on(c, "cannot create directory", c->path, error);
        if (!is_move(c))
            announce(c, "");
        else if (c->how->placement.verbose)
            bb_write_format(call->out, "created directory %s\n", quoted_path(c));
    }
    if (!c->walk.depth)
        c->has_top = !bb_vfs_stat(call->vfs, c->path, &c->top);
    BB_VEC_PUSH(call->heap, &c->open, (open_directory){c->source, !c->exists});
    if (!c->how->one_file_system || c->source.device == c->open.items[0].source.device)
        return true;
    finish_directory(c);
    return false;
}

/* Renames the operand. If it has to be copied instead, clears the way and sets `crosses_devices`. */
static bool move(copy *c)
{
    const bb_vfs *vfs = c->call->vfs;
    int error = bb_vfs_rename(vfs, c->walk.path, c->path);
    if (!error) {
        announce(c, "renamed ");
        return true;
    }
    if (error == EINVAL)
        return REFUSE(c, "cannot move %s to a subdirectory of itself, %s", quoted_source(c), quoted_path(c));
    if (error != EXDEV)
        return REFUSE(c, "cannot move %s to %s: %s", quoted_source(c), quoted_path(c), bb_error_text(error));
    if (c->exists && (error = (c->source.type == BB_TYPE_DIRECTORY ? bb_vfs_rmdir : bb_vfs_unlink)(vfs, c->path)))
        return REFUSE(c, "inter-device move failed: %s to %s; unable to remove target: %s", quoted_source(c),
                      quoted_path(c), bb_error_text(error));
    c->exists = false;
    return c->crosses_devices = true;
}

static bool may_copy_directory(copy *c)
{
    if (!c->how->recursive)
        return REFUSE(c, "%somitting directory %s", c->how->method == BB_COPY_INSTALL ? "" : "-r not specified; ",
                      quoted_source(c));
    if (!c->has_top || !bb_stat_same_file(&c->source, &c->top))
        return true;
    return REFUSE(c, "cannot copy a directory, %s, into itself, %s",
                  bb_quoted_file(c->call, bb_str_take(c->walk.path, c->walk.root_length)),
                  bb_quoted_file(c->call, bb_str_take(c->path, c->root_length)));
}

static bool copy_entry(copy *c)
{
    const bb_stat *source = c->walk.error ? NULL : bb_walk_stat(&c->walk);
    if (!source)
        return fail_on(c, "cannot stat", c->walk.path, c->walk.error);
    c->source = *source;
    if (source->type == BB_TYPE_DIRECTORY && !may_copy_directory(c))
        return false;
    c->exists = false;
    bool parent_is_new = c->open.count && c->open.items[c->open.count - 1].is_new;
    if ((!parent_is_new && !look_at_destination(c)) || (c->exists && !make_room(c)))
        return false;
    if (is_move(c) && !c->walk.depth && !move(c))
        return false;
    if (is_move(c) && !c->crosses_devices)
        return true;
    return source->type == BB_TYPE_DIRECTORY ? start_directory(c) : copy_file(c);
}

/* Returns whether the entry has arrived at its destination. */
static bool visit(copy *c)
{
    c->buffer.len = c->root_length;
    if (c->walk.depth)
        bb_path_append(&c->buffer, bb_walk_relative(&c->walk));
    c->path = bb_buf_str(&c->buffer);
    c->backup = (bb_str){0};
    if (c->walk.event == BB_WALK_LOOP)
        return REFUSE(c, "cannot copy cyclic symbolic link %s", quoted_source(c));
    if (c->walk.event == BB_WALK_UNREADABLE)
        fail_on(c, "cannot access", c->walk.path, c->walk.error);
    if (c->walk.event == BB_WALK_UNREADABLE || c->walk.event == BB_WALK_LEAVE) {
        finish_directory(c);
        return false;
    }
    bool arrived = copy_entry(c);
    if (c->open.count <= c->walk.depth)
        bb_walk_prune(&c->walk);
    if (!arrived && c->backup.len)
        bb_vfs_rename(c->call->vfs, c->backup, c->path);
    return arrived;
}

static void remember_operand(bb_call *call, bb_copier *copier, bb_str source, bb_str destination)
{
    if (copier->placement.sources.count <= 1)
        return;
    bb_str *kept = BB_NEW(call->heap, bb_str);
    *kept = source;
    bb_map_put(call->heap, &copier->created, bb_str_clone(call->heap, destination))->value = kept;
}

bool bb_copy_path(bb_call *call, bb_copier *copier, bb_str source, bb_str destination)
{
    copy c = {.call = call, .how = copier, .walk = bb_walk_new(call, copier->follow), .root_length = destination.len};
    if (is_move(&c) && !bb_vfs_rename_to_free(call->vfs, source, destination)) {
        c.walk.path = source;
        c.path = destination;
        announce(&c, "renamed ");
        remember_operand(call, copier, source, destination);
        return true;
    }
    c.buffer = bb_buf_new(call->heap);
    bb_buf_add(&c.buffer, destination);
    for (bb_walk_start(&c.walk, source); bb_walk_next(&c.walk);) {
        if (visit(&c) && !c.walk.depth)
            remember_operand(call, copier, source, destination);
    }
    if (c.crosses_devices && !c.failed)
        bb_remove(call, &(bb_removal){.recursive = true, .verbose = copier->placement.verbose}, source);
    bb_walk_free(&c.walk);
    bb_buf_free(&c.buffer);
    bb_free(call->heap, c.open.items);
    return !c.failed;
}

void bb_copier_resolve(bb_call *call, bb_copier *copier, bb_strs operands)
{
    bb_placement *placement = &copier->placement;
    bb_placement_resolve(call, placement, operands, true);
    if (placement->backup.suffix.ptr && copier->clobber == BB_CLOBBER_NEVER)
        bb_fail_usage(call, "options --backup and --no-clobber are mutually exclusive");
    for (size_t i = 0; copier->strips_slashes && placement->into_directory && i < placement->sources.count; i++)
        placement->sources.items[i] = bb_strip_trailing_slashes(placement->sources.items[i]);
}
