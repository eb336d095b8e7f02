#include "commands/replace.h"

#include "fs/path.h"
#include "task/task.h"

/* The file that the writer fills. It keeps the writer's own blocks where it can. */
typedef struct {
    bb_file file;
    bb_replacement replacement;
    bb_call *call;
    BB_VEC(bb_chunk) chunks;
    uint64_t size;
} draft;

/* While a commit holds this much fuel, no tick polls, so nothing can unwind it or run beside it. */
#define COMMIT_FUEL (INT64_C(1) << 60)

static int draft_write(bb_file *file, bb_str bytes, bb_blob *blob)
{
    draft *self = (draft *)file;
    bb_heap *heap = file->run->heap;
    BB_VEC_RESERVE(heap, &self->chunks, self->chunks.count + 1);
    if (!bb_blob_retain(blob)) {
        blob = bb_blob_new(heap, bytes.len);
        bb_copy(blob->bytes, bytes);
        blob->used = bytes.len;
        bytes.ptr = blob->bytes;
    }
    self->chunks.items[self->chunks.count++] = (bb_chunk){blob, bytes};
    self->size += bytes.len;
    return 0;
}

static void draft_close(bb_file *file)
{
    draft *self = (draft *)file;
    for (size_t i = 0; i < self->chunks.count; i++)
        bb_chunk_release(&self->chunks.items[i]);
    bb_free(file->run->heap, self->chunks.items);
}

static const bb_file_kind draft_kind = {.write = draft_write, .close = draft_close};

bb_replacement *bb_replacement_new(bb_call *call)
{
    draft *self = bb_file_new(call->run, &draft_kind, sizeof *self, BB_OPEN_WRITE);
    bb_cleanup cleanup;
    bb_cleanup_push(call->run, &cleanup, bb_file_cleanup, &self->file);
    self->call = call;
    self->replacement.mode = 0666 & ~call->vfs->umask;
    self->replacement.out = bb_output_to(call, &self->file);
    bb_cleanup_finish(call->run, &cleanup);
    return &self->replacement;
}

static draft *draft_of(bb_replacement *replacement)
{
    return BB_CONTAINER(replacement, draft, replacement);
}

void bb_replacement_discard(bb_replacement *replacement)
{
    bb_close_output(draft_of(replacement)->call, replacement->out);
}

/* Writes the part of the draft between two offsets. Giving up does not mark the run, which would keep the
 * application's filesystems from undoing the work. */
static int write_part(const draft *self, bb_node *node, uint64_t start, uint64_t end, bool heeds_deadline)
{
    bb_run *run = self->call->run;
    uint64_t at = start, chunk_start = 0;
    for (const bb_chunk *chunk = self->chunks.items; at < end; chunk_start += chunk++->bytes.len) {
        bb_str rest = bb_str_slice(chunk->bytes, at - chunk_start, end - chunk_start);
        while (rest.len) {
            if (heeds_deadline && at - start >= BB_BULK_PIECE && bb_clock_remaining(run) < 0)
                return ETIMEDOUT;
            bb_str piece = bb_str_take(rest, BB_BULK_PIECE);
            int error = bb_node_write(node, run, at, piece);
            if (error)
                return error;
            rest = bb_str_drop(rest, piece.len);
            at += piece.len;
        }
    }
    return 0;
}

/* What makes the file longer goes first, so that a full disk or the deadline comes before any old byte is lost. */
static int fill(const draft *self, bb_node *node, uint64_t old_size)
{
    int error = write_part(self, node, old_size, self->size, true);
    if (!error)
        error = write_part(self, node, 0, BB_MIN(old_size, self->size), false);
    if (error && self->size > old_size)
        (void)bb_node_truncate(node, self->call->run, old_size);
    return !error && self->size < old_size ? bb_node_truncate(node, self->call->run, self->size) : error;
}

/* A commit that the deadline has cut short has no error to report. */
static int unless_overdue(bb_run *run, int error)
{
    if (error && !bb_run_has_time(run))
        bb_run_check(run);
    return error;
}

static bb_str unused_name_beside(bb_call *call, bb_str path)
{
    bb_str directory = bb_path_directory(path);
    bb_stat stat;
    for (unsigned attempt = 0;; attempt++) {
        bb_str name = bb_str_printf(call->heap, "%.*s/.new%u~", BB_FMT(directory), attempt);
        if (bb_vfs_lstat(call->vfs, name, &stat))
            return name;
        bb_str_free(call->heap, name);
    }
}

/* Makes the whole file under a name that is free, or leaves none. */
static int create_whole(const draft *self, bb_str path)
{
    const bb_replacement *replacement = &self->replacement;
    bb_vfs vfs = *self->call->vfs;
    vfs.umask = 0;
    bb_node *node;
    int error = bb_vfs_open(&vfs, path, BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_EXCLUSIVE, replacement->mode, &node);
    if (error)
        return error;
    error = fill(self, node, 0);
    if (!error && replacement->modified)
        error = bb_node_set_times(node, vfs.run, replacement->modified, replacement->modified);
    bb_node_release(node);
    if (error)
        bb_vfs_unlink(&vfs, path);
    return error;
}

static int swap_in(const draft *self, bb_str temporary, bb_str path)
{
    const bb_vfs *vfs = self->call->vfs;
    bb_str backup = self->replacement.backup;
    int error = create_whole(self, temporary);
    if (error)
        return error;
    if (backup.len)
        error = bb_vfs_rename(vfs, path, backup);
    if (!error && (error = bb_vfs_rename(vfs, temporary, path)) && backup.len)
        bb_vfs_rename(vfs, backup, path);
    if (error)
        bb_vfs_unlink(vfs, temporary);
    return error;
}

static void return_fuel(void *argument)
{
    bb_run *run = argument;
    if (run->fuel > COMMIT_FUEL / 2)
        run->fuel -= COMMIT_FUEL;
}

/* Until the clean-up is finished. */
static void hold_fuel(bb_run *run, bb_cleanup *cleanup)
{
    bb_cleanup_push(run, cleanup, return_fuel, run);
    run->fuel += COMMIT_FUEL;
}

/* With a null `temporary`, the path must be free. */
static int put_in_place(bb_replacement *replacement, bb_str temporary, bb_str path)
{
    draft *self = draft_of(replacement);
    bb_call *call = self->call;
    bb_tick_bytes(call->run, self->size);

    bb_cleanup cleanup;
    hold_fuel(call->run, &cleanup);
    int error = temporary.ptr ? swap_in(self, temporary, path) : create_whole(self, path);
    bb_cleanup_finish(call->run, &cleanup);
    return unless_overdue(call->run, error);
}

int bb_replacement_create(bb_replacement *replacement, bb_str path)
{
    bb_writer_flush(replacement->out);
    return put_in_place(replacement, (bb_str){0}, path);
}

int bb_replacement_commit(bb_replacement *replacement, bb_str path)
{
    bb_call *call = draft_of(replacement)->call;
    bb_writer_flush(replacement->out);
    bb_stat old;
    bb_str temporary = bb_vfs_lstat(call->vfs, path, &old) ? (bb_str){0} : unused_name_beside(call, path);
    int error = put_in_place(replacement, temporary, path);
    bb_str_free(call->heap, temporary);
    bb_replacement_discard(replacement);
    return error;
}

static int write_into(const draft *self, bb_file *file)
{
    bb_stat stat;
    int error = bb_file_stat(file, &stat);
    if (!error && bb_file_can_seek(file) && !file->offset && !(file->flags & BB_OPEN_APPEND))
        return unless_overdue(file->run, fill(self, file->node, stat.size));
    for (size_t i = 0; !error && i < self->chunks.count; i++)
        error = bb_file_write_chunk(file, self->chunks.items[i]);
    return error;
}

int bb_replacement_overwrite(bb_replacement *replacement, bb_str path)
{
    draft *self = draft_of(replacement);
    bb_call *call = self->call;
    bb_writer_flush(replacement->out);
    bb_file *file;
    int error = bb_file_open(call->vfs, call->fds, path, BB_OPEN_WRITE | BB_OPEN_CREATE, 0666, &file);
    if (!error) {
        bb_cleanup cleanup;
        bb_cleanup_push(call->run, &cleanup, bb_file_cleanup, file);
        error = write_into(self, file);
        bb_cleanup_finish(call->run, &cleanup);
    }
    bb_replacement_discard(replacement);
    return error;
}

int bb_replace_with_link(bb_call *call, bb_str content, bb_str path, bool symbolic)
{
    bb_str temporary = unused_name_beside(call, path);
    bb_cleanup cleanup;
    hold_fuel(call->run, &cleanup);
    int error = (symbolic ? bb_vfs_symlink : bb_vfs_link)(call->vfs, content, temporary);
    /* Between two names of one file, a rename leaves both. */
    if (!error && ((error = bb_vfs_rename(call->vfs, temporary, path)) || !symbolic))
        bb_vfs_unlink(call->vfs, temporary);
    bb_cleanup_finish(call->run, &cleanup);
    bb_str_free(call->heap, temporary);
    return error;
}
