/* What all open files have in common, and the kinds that are nodes, bytes and nothing. */
#include "io/file.h"

#include "io/fds.h"
#include "io/pipe.h"

static void close_forgotten(bb_finalizer *finalizer)
{
    bb_file *file = BB_CONTAINER(finalizer, bb_file, finalizer);
    if (file->kind->close)
        file->kind->close(file);
}

void *bb_file_new(bb_run *run, const bb_file_kind *kind, size_t size, unsigned flags)
{
    bb_file *file = bb_alloc_zeroed(run->heap, 1, size);
    file->kind = kind;
    file->references = 1;
    file->run = run;
    file->flags = flags;
    file->serial = ++run->files_opened;
    bb_finalizer_add(run->heap, &file->finalizer, close_forgotten);
    return file;
}

void bb_file_destroy(bb_file *file)
{
    if (file->finalizer.link) {
        bb_finalizer_remove(&file->finalizer);
        close_forgotten(&file->finalizer);
    }
    bb_free(file->run->heap, file);
}

void bb_file_cleanup(void *file)
{
    bb_file_release(file);
}

int bb_file_read(bb_file *file, int64_t deadline, bb_chunk *chunk)
{
    *chunk = (bb_chunk){0};
    return file && file->flags & BB_OPEN_READ ? file->kind->read(file, deadline, chunk) : EBADF;
}

void bb_file_unread(bb_file *file, bb_chunk rest)
{
    if (rest.bytes.len)
        file->kind->unread(file, rest);
    else
        bb_blob_release(rest.blob);
}

int bb_file_write_chunk(bb_file *file, bb_chunk chunk)
{
    if (!file || !(file->flags & BB_OPEN_WRITE))
        return EBADF;
    bb_spend(file->run, bb_byte_steps(chunk.bytes.len));
    return chunk.bytes.len ? file->kind->write(file, chunk.bytes, chunk.blob) : 0;
}

int bb_file_write(bb_file *file, bb_str bytes)
{
    return bb_file_write_chunk(file, (bb_chunk){NULL, bytes});
}

int bb_file_stat(bb_file *file, bb_stat *stat)
{
    if (!file)
        return EBADF;
    if (file->kind->stat)
        return file->kind->stat(file, stat);
    *stat = (bb_stat){.type = BB_TYPE_PIPE, .mode = 0600, .links = 1, .inode = file->serial};
    return 0;
}

bool bb_file_can_seek(bb_file *file)
{
    bb_stat stat;
    return file && file->node && bb_file_stat(file, &stat) == 0 && stat.type == BB_TYPE_FILE;
}

/* A backend that calls the host fails when the run stops meanwhile; that is no error to report. */
static int unless_stopped(bb_file *file, int error)
{
    if (error)
        bb_run_check(file->run);
    return error;
}

static int node_stat(bb_file *file, bb_stat *stat)
{
    return bb_node_stat(file->node, file->run, stat);
}

static int node_read(bb_file *file, int64_t deadline, bb_chunk *chunk)
{
    (void)deadline;
    int error = bb_node_read(file->node, file->run, file->offset, chunk);
    file->offset += chunk->bytes.len;
    return unless_stopped(file, error);
}

static int node_write(bb_file *file, bb_str bytes, bb_blob *blob)
{
    int error = 0;
    bb_stat stat;
    if (file->flags & BB_OPEN_APPEND && !(error = node_stat(file, &stat)))
        file->offset = stat.size;
    if (!error && !(error = bb_node_write_chunk(file->node, file->run, file->offset, (bb_chunk){blob, bytes})))
        file->offset += bytes.len;
    return unless_stopped(file, error);
}

static void step_back(bb_file *file, bb_chunk rest)
{
    file->offset -= BB_MIN(rest.bytes.len, file->offset);
    bb_blob_release(rest.blob);
}

static void node_close(bb_file *file)
{
    if (file->node)
        bb_node_release(file->node);
    file->node = NULL;
}

static const bb_file_kind node_kind = {node_read, node_write, step_back, node_stat, node_close};

/* What /dev/fd/N opens as. Scripts wait with `read -t 1 <> <(:)`, which relies on being a writer too. */
static bb_file *reopen(bb_file *file, unsigned flags)
{
    bb_file *end = file && flags & BB_OPEN_READ && flags & BB_OPEN_WRITE ? bb_pipe_open_both_ways(file) : NULL;
    return end ? end : bb_file_retain(file);
}

int bb_file_open(const bb_vfs *vfs, const bb_fds *fds, bb_str path, unsigned flags, uint32_t mode, bb_file **file)
{
    bb_file *opened = bb_file_new(vfs->run, &node_kind, sizeof *opened, flags);
    int error = bb_vfs_open(vfs, path, flags, mode, &opened->node);
    int descriptor = error ? -1 : bb_node_descriptor(opened->node);
    if (error || descriptor >= 0) {
        bb_file_release(opened);
        opened = error ? NULL : reopen(bb_fds_get(fds, descriptor), flags);
    }
    *file = opened;
    return error || opened ? error : ENOENT;
}

typedef struct {
    bb_file file;
    bb_chunk contents;
} bytes_file;

static int bytes_read(bb_file *file, int64_t deadline, bb_chunk *chunk)
{
    (void)deadline;
    bb_chunk contents = ((bytes_file *)file)->contents;
    *chunk = (bb_chunk){bb_blob_retain(contents.blob), bb_str_drop(contents.bytes, file->offset)};
    file->offset = contents.bytes.len;
    return 0;
}

static void bytes_close(bb_file *file)
{
    bb_chunk_release(&((bytes_file *)file)->contents);
}

static const bb_file_kind bytes_kind = {bytes_read, NULL, step_back, NULL, bytes_close};

bb_file *bb_file_from_bytes(bb_run *run, bb_chunk contents)
{
    bytes_file *file = bb_file_new(run, &bytes_kind, sizeof *file, BB_OPEN_READ);
    file->contents = (bb_chunk){bb_blob_retain(contents.blob), contents.bytes};
    return &file->file;
}

bb_file *bb_file_from_copy(bb_run *run, bb_str contents)
{
    bb_blob *blob = bb_blob_new(run->heap, contents.len);
    bb_copy(blob->bytes, contents);
    blob->used = contents.len;
    bb_file *file = bb_file_from_bytes(run, (bb_chunk){blob, {blob->bytes, blob->used}});
    bb_blob_release(blob);
    return file;
}

static int null_read(bb_file *file, int64_t deadline, bb_chunk *chunk)
{
    (void)file, (void)deadline, (void)chunk;
    return 0;
}

static int null_write(bb_file *file, bb_str bytes, bb_blob *blob)
{
    (void)file, (void)bytes, (void)blob;
    return 0;
}

static int null_stat(bb_file *file, bb_stat *stat)
{
    *stat = (bb_stat){.type = BB_TYPE_DEVICE, .mode = 0666, .links = 1, .inode = file->serial};
    return 0;
}

static const bb_file_kind null_kind = {null_read, null_write, step_back, null_stat, NULL};

bb_file *bb_file_null(bb_run *run)
{
    return bb_file_new(run, &null_kind, sizeof(bb_file), BB_OPEN_READ | BB_OPEN_WRITE);
}
