/* Trees of filesystem objects: listing and copying their parts. */
#include "filesystem.h"

#include "callout.h"
#include "fs/volume.h"

static bb_php_fs *native(zend_object *object)
{
    return BB_PHP_OBJECT(bb_php_fs, object);
}

/* Listing */

typedef struct {
    zend_object *object;
    bb_str point;
} part;

typedef BB_VEC(part) parts;

static bb_str below(bb_heap *heap, bb_str point, bb_str path)
{
    return point.len > 1 ? bb_str_concat(heap, point, path) : path;
}

/* Every object that is not behind a ReadOnlyFs, each after the one that joins it. */
static parts list_parts(bb_heap *heap, zend_object *tree)
{
    parts all = {0};
    BB_VEC_PUSH(heap, &all, (part){tree, BB_STR("/")});
    for (size_t i = 0; i < all.count; i++) {
        part joint = all.items[i];
        bb_php_fs_kind kind = bb_php_fs_kind_of(joint.object);
        if (kind == BB_PHP_MOUNTABLE_FS || kind == BB_PHP_DEV_FS)
            BB_VEC_PUSH(heap, &all, (part){native(joint.object)->base, joint.point});
        if (kind != BB_PHP_MOUNTABLE_FS || !native(joint.object)->mounted)
            continue;
        zend_string *path;
        zval *mounted;
        ZEND_HASH_FOREACH_STR_KEY_VAL (native(joint.object)->mounted, path, mounted) {
            BB_VEC_PUSH(heap, &all, (part){Z_OBJ_P(mounted), below(heap, joint.point, bb_php_bytes(path))});
        }
        ZEND_HASH_FOREACH_END();
    }
    return all;
}

typedef struct {
    zend_object *tree;
    HashTable *mounts;
} mount_listing;

static int compare_points(Bucket *a, Bucket *b)
{
    return bb_str_compare(bb_php_bytes(a->key), bb_php_bytes(b->key));
}

static void add_mounts(bb_heap *heap, void *argument)
{
    const mount_listing *job = argument;
    parts all = list_parts(heap, job->tree);
    for (const part *p = all.items; p < all.items + all.count; p++) {
        bb_php_fs_kind kind = bb_php_fs_kind_of(p->object);
        zval object = bb_php_object(p->object);
        if (kind != BB_PHP_MOUNTABLE_FS && kind != BB_PHP_DEV_FS &&
            zend_hash_str_add(job->mounts, p->point.ptr, p->point.len, &object))
            bb_php_retain(p->object);
    }
    zend_hash_sort(job->mounts, compare_points, false);
}

HashTable *bb_php_list_mounts(zend_object *tree)
{
    mount_listing job = {tree, zend_new_array(0)};
    bb_php_with_heap(add_mounts, &job);
    return job.mounts;
}

static bb_fs *scratch_of(bb_heap *heap, bb_fs *dev_fs)
{
    bb_fs *scratch;
    bb_volume_check(heap->run, bb_dev_fs_scratch(dev_fs, &scratch), "open", BB_STR("/dev"));
    return scratch;
}

bb_volumes bb_php_list_volumes(bb_heap *heap, zend_object *tree)
{
    bb_volumes volumes = {0};
    parts all = list_parts(heap, tree);
    for (const part *p = all.items; p < all.items + all.count; p++) {
        bb_php_fs_kind kind = bb_php_fs_kind_of(p->object);
        if (kind == BB_PHP_MEMORY_FS || kind == BB_PHP_OVERLAY_FS)
            BB_VEC_PUSH(heap, &volumes, (bb_volume){p->point, native(p->object)->fs});
        if (kind == BB_PHP_DEV_FS)
            BB_VEC_PUSH(heap, &volumes,
                        (bb_volume){below(heap, p->point, BB_STR("/dev")), scratch_of(heap, native(p->object)->fs)});
    }
    return volumes;
}

/* Copying */

/* The copies so far by the address of the original, so that what is shared in the tree is shared in its copy. */
typedef struct {
    HashTable objects;
    HashTable quotas;
} copies;

static void release_quota(zval *entry)
{
    bb_quota_release(Z_PTR_P(entry));
}

/* Borrowed; NULL if it has thrown. */
static bb_quota *copy_quota(copies *made, const bb_quota *quota)
{
    bb_quota *copy = zend_hash_index_find_ptr(&made->quotas, (uintptr_t)quota);
    if (!copy && (copy = bb_php_new_quota((uint64_t)quota->max_bytes, (uint64_t)quota->max_files)))
        zend_hash_index_add_new_ptr(&made->quotas, (uintptr_t)quota, copy);
    return copy;
}

/* Makes an empty filesystem like `model`. */
static int make_like(bb_php_fs_kind kind, bb_fs *model, bb_fs *base, bb_quota *quota, bb_fs **fs)
{
    switch (kind) {
    case BB_PHP_MEMORY_FS:
        return bb_memory_fs_new(quota, fs);
    case BB_PHP_OVERLAY_FS:
        return bb_overlay_fs_new_beside(model, quota, fs);
    case BB_PHP_READ_ONLY_FS:
        return bb_read_only_fs_new(base, fs);
    case BB_PHP_DEV_FS:
        return bb_dev_fs_new(base, quota, fs);
    default:
        return bb_mount_fs_new(base, fs);
    }
}

static void copy_volume(bb_heap *heap, void *argument)
{
    zend_object **pair = argument;
    bb_fs *from = native(pair[0])->fs, *to = native(pair[1])->fs;
    bool is_dev = bb_php_fs_kind_of(pair[0]) == BB_PHP_DEV_FS;
    bb_volume_copy(heap, is_dev ? scratch_of(heap, from) : from, is_dev ? scratch_of(heap, to) : to);
}

static zend_object *copy_object(copies *made, zend_object *object);

static void copy_mounts(copies *made, HashTable *mounts, zend_object *mountable)
{
    zend_string *point;
    zval *mounted;
    ZEND_HASH_FOREACH_STR_KEY_VAL (mounts, point, mounted) {
        zend_object *copy = copy_object(made, Z_OBJ_P(mounted));
        if (copy)
            bb_php_mount(mountable, point, copy);
    }
    ZEND_HASH_FOREACH_END();
}

/* A copy of the object alone, with nothing in it; NULL if it has thrown. */
static zend_object *copy_empty(copies *made, bb_php_fs_kind kind, const bb_php_fs *model)
{
    zend_object *base = model->base ? copy_object(made, model->base) : NULL;
    bb_fs *beneath = base ? bb_php_open_filesystem(base) : NULL, *fs;
    bb_quota *quota = model->fs->reported_quota ? copy_quota(made, model->fs->reported_quota) : NULL;
    bool is_made =
        !EG(exception) && bb_php_check_error(make_like(kind, model->fs, beneath, quota, &fs), "write", BB_STR("/"));
    bb_fs_release(beneath);
    return is_made ? bb_php_wrap_fs(kind, fs, bb_php_retain(base)) : NULL;
}

/* Borrowed; NULL if it has thrown. */
static zend_object *copy_object(copies *made, zend_object *object)
{
    bb_php_fs_kind kind = bb_php_fs_kind_of(object);
    if (kind == BB_PHP_DISK_FS || kind == BB_PHP_USER_FS)
        return object;
    const zval *known = zend_hash_index_find(&made->objects, (uintptr_t)object);
    if (known)
        return Z_OBJ_P(known);
    zval copy = bb_php_object(copy_empty(made, kind, native(object)));
    if (Z_ISNULL(copy))
        return NULL;
    zend_hash_index_add_new(&made->objects, (uintptr_t)object, &copy);
    if (native(object)->mounted)
        copy_mounts(made, native(object)->mounted, Z_OBJ(copy));
    if (kind != BB_PHP_MOUNTABLE_FS && kind != BB_PHP_READ_ONLY_FS)
        bb_php_with_limits(NULL, copy_volume, (zend_object *[]){object, Z_OBJ(copy)});
    return EG(exception) ? NULL : Z_OBJ(copy);
}

zend_object *bb_php_fork_filesystem(zend_object *tree)
{
    copies made;
    zend_hash_init(&made.objects, 0, NULL, ZVAL_PTR_DTOR, false);
    zend_hash_init(&made.quotas, 0, NULL, release_quota, false);
    zend_object *copy = bb_php_retain(copy_object(&made, tree));
    zend_hash_destroy(&made.objects);
    zend_hash_destroy(&made.quotas);
    return copy;
}
