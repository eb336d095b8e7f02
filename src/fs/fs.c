/* What all filesystems and nodes have in common. */
#include <stdlib.h>

#include "fs/backend.h"
#include "task/task.h"

void *bb_fs_new(const bb_fs_kind *kind, bb_engine *engine, size_t size)
{
    bb_fs *fs = malloc(size);
    if (!fs)
        return NULL;
    memset(fs + 1, 0, size - sizeof *fs);
    *fs = (bb_fs){.kind = kind, .references = 1, .engine = engine, .device = ++engine->fs.last_device, .size = size};
    bb_heap_init_instance(&fs->heap, engine);
    engine->live_bytes += size;
    return fs;
}

bb_fs *bb_fs_retain(bb_fs *fs)
{
    fs->references++;
    return fs;
}

void bb_fs_release(bb_fs *fs)
{
    if (!fs || --fs->references)
        return;
    if (fs->kind->destroy)
        fs->kind->destroy(fs);
    bb_heap_release(&fs->heap);
    fs->engine->live_bytes -= fs->size;
    free(fs);
}

static bool includes(const bb_fs *fs, const void *other)
{
    return fs == other || (fs->kind->any_base && fs->kind->any_base(fs, includes, other));
}

bool bb_fs_includes(const bb_fs *fs, const bb_fs *other)
{
    return includes(fs, other);
}

static bool is_in_use(const bb_fs *fs, const void *unused)
{
    return fs->node_references || (fs->kind->any_base && fs->kind->any_base(fs, is_in_use, unused));
}

bool bb_fs_is_in_use(const bb_fs *fs)
{
    return is_in_use(fs, NULL);
}

bb_time bb_fs_now(const bb_fs *fs, bb_run *run)
{
    int64_t now = run ? bb_clock_unix(run) : fs->engine->host->unix_time_ns();
    return (bb_time){now / BB_NS_PER_SECOND, (int32_t)(now % BB_NS_PER_SECOND)};
}

bb_blob *bb_fs_read_buffer(bb_fs *fs, bb_run *run, size_t capacity)
{
    if (!run)
        return bb_blob_try_new_lasting(fs->engine, capacity);
    bb_blob *blob = bb_blob_try_new(run->heap, capacity);
    if (!blob)
        bb_run_mark_limit(run, BB_LIMIT_MEMORY_BYTES, NULL);
    return blob;
}

void bb_node_release(bb_node *node)
{
    if (!node)
        return;
    bb_fs *fs = node->fs;
    if (--node->references == 0 && node->kind->drop)
        node->kind->drop(node);
    fs->node_references--;
    bb_fs_release(fs);
}

int bb_node_uncover(bb_node **node, bb_run *run)
{
    while ((*node)->kind->underlying) {
        bb_node *underlying;
        int error = (*node)->kind->underlying(*node, run, &underlying);
        if (error)
            return error;
        bb_node_release(*node);
        *node = underlying;
    }
    return 0;
}

int bb_node_stat(bb_node *node, bb_run *run, bb_stat *stat)
{
    return node->kind->stat(node, run, stat);
}

int bb_node_read(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    *chunk = (bb_chunk){0};
    return node->type == BB_TYPE_DIRECTORY ? EISDIR : node->kind->read(node, run, offset, chunk);
}

int bb_node_write_chunk(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk)
{
    if (node->type == BB_TYPE_DIRECTORY)
        return EISDIR;
    if (offset > INT64_MAX - chunk.bytes.len)
        return EFBIG;
    return chunk.bytes.len ? node->kind->write(node, run, offset, chunk) : 0;
}

int bb_node_write(bb_node *node, bb_run *run, uint64_t offset, bb_str bytes)
{
    return bb_node_write_chunk(node, run, offset, (bb_chunk){NULL, bytes});
}

int bb_node_truncate(bb_node *node, bb_run *run, uint64_t size)
{
    if (node->type != BB_TYPE_FILE)
        return EINVAL;
    return size > INT64_MAX ? EFBIG : node->kind->truncate(node, run, size);
}
