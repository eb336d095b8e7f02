#include "fs/contents.h"

#include <stdlib.h>

#include "base/bulk.h"
#include "fs/application.h"
#include "fs/backend.h"

/* Old versions may hold this many times the quota's bytes. */
enum { STALE_ALLOWANCE = 2 };

/* What files and readers refer to. Its blob has no capacity, so that no reader appends to it. */
typedef struct bb_version {
    bb_blob blob;
    bb_blob *store; /* a lasting blob of its own, or a lent one */
    bb_engine *engine;
    size_t files;       /* how many of the references are not readers' */
    bb_quota *stale_in; /* counts it while only readers are left */
    bool is_hollow;     /* has more pages still to come than a write in place may wait for */
} bb_version;

static void end_staleness(bb_version *version)
{
    if (!version->stale_in)
        return;
    version->stale_in->stale_bytes -= (int64_t)version->store->capacity;
    bb_quota_release(version->stale_in);
    version->stale_in = NULL;
}

static void destroy_version(bb_blob *blob)
{
    bb_version *version = (bb_version *)blob;
    end_staleness(version);
    bb_blob_release(version->store);
    version->engine->live_bytes -= sizeof *version;
    free(version);
}

static bool is_whole(bb_chunk chunk)
{
    return chunk.blob && chunk.bytes.ptr == chunk.blob->bytes && chunk.bytes.len == chunk.blob->used;
}

/* The version that starts with the chunk, or that the chunk is the whole of; or NULL. */
static bb_version *version_at_start(bb_chunk chunk)
{
    bool is_start = chunk.blob && chunk.blob->destroy == destroy_version && chunk.bytes.ptr == chunk.blob->bytes;
    return is_start ? (bb_version *)chunk.blob : NULL;
}

static bb_version *whole_version(bb_chunk chunk)
{
    return is_whole(chunk) ? version_at_start(chunk) : NULL;
}

bb_blob *bb_app_lent_blob(bb_chunk contents)
{
    const bb_version *version = whole_version(contents);
    return version && !version->store->capacity ? version->store : NULL;
}

void bb_contents_clear(bb_contents *contents)
{
    bb_version *version = contents->version;
    contents->version = NULL;
    contents->size = 0;
    if (!version)
        return;
    if (--version->files == 0 && version->blob.references > 1) {
        version->stale_in = bb_quota_retain(contents->quota);
        contents->quota->stale_bytes += (int64_t)version->store->capacity;
    }
    bb_blob_release(&version->blob);
}

static void adopt(bb_contents *contents, bb_version *version, size_t size)
{
    bb_blob_retain(&version->blob);
    version->files++;
    end_staleness(version);
    bb_contents_clear(contents);
    contents->version = version;
    contents->size = size;
}

/* Takes over the reference to `store`. */
static int adopt_store(bb_contents *contents, bb_blob *store, bool is_hollow)
{
    bb_version *version = malloc(sizeof *version);
    if (!version) {
        bb_blob_release(store);
        return ENOMEM;
    }
    bb_blob blob = {.bytes = store->bytes, .used = store->used, .destroy = destroy_version};
    *version = (bb_version){.blob = blob, .store = store, .engine = contents->quota->engine, .is_hollow = is_hollow};
    version->engine->live_bytes += sizeof *version;
    adopt(contents, version, store->used);
    return 0;
}

static int adopt_copy(bb_contents *contents, bb_run *run, bb_str bytes, size_t capacity, bool pads)
{
    if (contents->quota->stale_bytes / STALE_ALLOWANCE > contents->quota->max_bytes)
        return ENOSPC;
    bb_blob *store = (pads ? bb_blob_try_new_zeros : bb_blob_try_new_lasting)(contents->quota->engine, capacity);
    if (!store)
        return ENOMEM;
    if (!bb_bulk_try_copy(run, store->bytes, bytes)) {
        bb_blob_release(store);
        return ETIMEDOUT;
    }
    store->used = bytes.len;
    bb_fs_spend(run, bb_byte_steps(bytes.len));
    return adopt_store(contents, store, pads && capacity > BB_BULK_PIECE);
}

static bb_str bytes_of(const bb_contents *contents)
{
    return (bb_str){contents->version ? contents->version->blob.bytes : NULL, contents->size};
}

static bool is_private(const bb_version *version)
{
    return version && version->blob.references == 1 && version->store->capacity;
}

/* Gives the contents `capacity` bytes that nothing else refers to. What does not fit is cut off. */
static int reallocate(bb_contents *contents, bb_run *run, size_t capacity)
{
    bb_version *version = contents->version;
    if (!is_private(version))
        return adopt_copy(contents, run, bb_str_take(bytes_of(contents), capacity), capacity, false);
    bb_blob *store = bb_blob_try_resize_lasting(version->store, capacity);
    if (!store)
        return ENOMEM;
    version->store = store;
    version->blob.bytes = store->bytes;
    version->blob.used = contents->size = BB_MIN(contents->size, capacity);
    return 0;
}

static bool can_write_in_place(const bb_contents *contents, size_t offset, size_t end)
{
    const bb_version *version = contents->version;
    if (!version || end > version->store->capacity)
        return false;
    return is_private(version) || (offset >= contents->size && contents->size == version->blob.used);
}

bb_chunk bb_contents_read(const bb_contents *contents, uint64_t offset)
{
    if (offset >= contents->size)
        return (bb_chunk){0};
    return (bb_chunk){bb_blob_retain(&contents->version->blob), bb_str_drop(bytes_of(contents), (size_t)offset)};
}

int bb_contents_assign(bb_contents *contents, bb_run *run, bb_chunk chunk)
{
    /* The application copies only whole files, though another that shares the version may have added to it. */
    bb_version *shared = run ? whole_version(chunk) : version_at_start(chunk);
    if (!chunk.bytes.len)
        bb_contents_clear(contents);
    else if (shared)
        adopt(contents, shared, chunk.bytes.len);
    else if (!run && is_whole(chunk) && !chunk.blob->capacity)
        return adopt_store(contents, bb_blob_retain(chunk.blob), false);
    else
        return adopt_copy(contents, run, chunk.bytes, chunk.bytes.len, false);
    return 0;
}

int bb_contents_write(bb_contents *contents, bb_run *run, size_t offset, bb_str bytes)
{
    size_t size = contents->size, end = BB_MAX(offset + bytes.len, size);
    bool fits = can_write_in_place(contents, offset, end), is_mostly_hole = !fits && offset / 2 > size;
    int error = 0;
    if (is_mostly_hole || (offset < size && contents->version->is_hollow))
        error = adopt_copy(contents, run, bytes_of(contents), end, is_mostly_hole);
    else if (!fits)
        error = reallocate(contents, run, end > size ? BB_MAX(end, size + size / 2) : size);
    if (error)
        return error;
    bb_blob *blob = &contents->version->blob;
    /* Only what lies past the end can be given up half done. */
    bb_str inside = bb_str_take(bytes, size - BB_MIN(offset, size));
    if ((offset > size && !is_mostly_hole && !bb_bulk_try_fill(run, blob->bytes + size, 0, offset - size)) ||
        !bb_bulk_try_copy(run, blob->bytes + offset + inside.len, bb_str_drop(bytes, inside.len)))
        return ETIMEDOUT;
    bb_copy(blob->bytes + offset, inside);
    blob->used = contents->size = end;
    bb_fs_spend(run, bb_byte_steps(offset + bytes.len - BB_MIN(offset, size)));
    return 0;
}

int bb_contents_resize(bb_contents *contents, bb_run *run, size_t size)
{
    if (size > contents->size)
        return bb_contents_write(contents, run, size, BB_STR(""));
    const bb_version *version = contents->version;
    if (!size)
        bb_contents_clear(contents);
    else if (!is_private(version) && BB_MAX(version->store->capacity, version->blob.used) <= size + size / 2)
        contents->size = size;
    return size == contents->size ? 0 : reallocate(contents, run, size);
}
