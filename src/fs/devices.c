/* /dev on top of another filesystem. The application does not see it in the root's listing. */
#include <limits.h>

#include "base/number.h"
#include "fs/cover.h"
#include "fs/filesystems.h"

enum {
    /* "/dev" and the root of its memory; the second is charged by that filesystem once it exists. */
    DEV_BYTES = 4,
    SCRATCH_BYTES = 1,
    SMALLEST_READ = 256,
    LARGEST_READ = 64 * 1024,
};

/* Numbers from 0 up are descriptors. */
enum { DEVICE_NULL = -1, DEVICE_ZERO = -2, DEVICE_FULL = -3, DEVICE_RANDOM = -4, DEVICE_URANDOM = -5 };

static const struct {
    bb_str name;
    int number;
} devices[] = {
    {BB_STR_INIT("null"), DEVICE_NULL},
    {BB_STR_INIT("zero"), DEVICE_ZERO},
    {BB_STR_INIT("full"), DEVICE_FULL},
    {BB_STR_INIT("random"), DEVICE_RANDOM},
    {BB_STR_INIT("urandom"), DEVICE_URANDOM},
    {BB_STR_INIT("stdin"), 0},
    {BB_STR_INIT("stdout"), 1},
    {BB_STR_INIT("stderr"), 2},
};

typedef struct {
    bb_node node;
    int number;
} device;

typedef struct {
    bb_fs fs;
    bb_fs *base;
    bb_quota *quota;
    bb_fs *scratch; /* the other files of /dev; NULL until first use */
    bb_cover root;
    bb_cover dev;
    bb_cover descriptors;
} dev_fs;

static dev_fs *fs_of(const bb_cover *cover)
{
    return (dev_fs *)cover->node.fs;
}

/* Devices */

static int number_of(const bb_node *node)
{
    return ((const device *)node)->number;
}

static void device_drop(bb_node *node)
{
    bb_free(&node->fs->heap, node);
}

static int device_stat(bb_node *node, bb_run *run, bb_stat *stat)
{
    (void)run;
    *stat = (bb_stat){.type = BB_TYPE_DEVICE, .mode = node->mode, .links = 1, .device = node->fs->device};
    stat->inode = (uint64_t)number_of(node) + BB_COUNT(devices);
    return 0;
}

static int device_set_attributes(bb_node *node, bb_run *run, bb_attributes attributes)
{
    (void)node, (void)run;
    return attributes.mode ? EPERM : 0;
}

/* An endless device gives more at a time the more has been read, since most readers want a few bytes. */
static int device_read(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    int number = number_of(node);
    if (number >= DEVICE_NULL)
        return number == DEVICE_NULL ? 0 : ENXIO;
    size_t size = (size_t)BB_MIN(BB_MAX(offset, SMALLEST_READ), LARGEST_READ);
    bb_blob *blob = bb_fs_read_buffer(node->fs, run, size);
    if (!blob)
        return ENOMEM;
    if (number == DEVICE_RANDOM || number == DEVICE_URANDOM)
        node->fs->engine->host->random(blob->bytes, size);
    else
        memset(blob->bytes, 0, size);
    blob->used = size;
    *chunk = (bb_chunk){blob, {blob->bytes, size}};
    return 0;
}

static int device_replace(bb_node *node, bb_run *run, bb_chunk chunk)
{
    (void)run, (void)chunk;
    if (number_of(node) >= 0)
        return ENXIO;
    return number_of(node) == DEVICE_FULL ? ENOSPC : 0;
}

static int device_write(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk)
{
    (void)offset;
    return device_replace(node, run, chunk);
}

static const bb_node_kind device_kind = {
    .drop = device_drop,
    .stat = device_stat,
    .set_attributes = device_set_attributes,
    .read = device_read,
    .write = device_write,
    .replace = device_replace,
};

static int new_device(bb_fs *fs, int number, bb_node **node)
{
    device *made = bb_try_alloc(&fs->heap, sizeof *made);
    if (!made)
        return ENOMEM;
    *made = (device){bb_node_make(&device_kind, fs, BB_TYPE_DEVICE, 0666), number};
    made->node.removal_error = EACCES;
    *node = bb_node_retain(&made->node);
    return 0;
}

int bb_node_descriptor(const bb_node *node)
{
    return node->kind == &device_kind && number_of(node) >= 0 ? number_of(node) : -1;
}

/* /dev/fd */

static int beneath_descriptors(bb_cover *cover, bb_run *run, bool create, bb_node **node)
{
    (void)cover, (void)run, (void)create, (void)node;
    return ENOENT;
}

static int lookup_descriptor(bb_cover *cover, bb_run *run, bb_str name, bb_node **node)
{
    (void)run;
    uint64_t number;
    if (!bb_parse_uint(name, &number) || number > INT_MAX || (name.len > 1 && name.ptr[0] == '0'))
        return ENOENT;
    return new_device(cover->node.fs, (int)number, node);
}

static int list_descriptors(bb_cover *cover, bb_run *run, bb_lister *lister)
{
    (void)cover, (void)run;
    int error = 0;
    for (const char *digit = "012"; *digit && !error; digit++)
        error = lister->add(lister, (bb_str){digit, 1}, BB_TYPE_DEVICE);
    return error;
}

static const bb_cover_kind descriptors_kind = {beneath_descriptors, lookup_descriptor, list_descriptors};

/* /dev */

int bb_dev_fs_scratch(bb_fs *base, bb_fs **scratch)
{
    dev_fs *fs = (dev_fs *)base;
    if (!fs->scratch) {
        bb_quota_refund(fs->quota, SCRATCH_BYTES, 1);
        int error = bb_memory_fs_new(fs->quota, &fs->scratch);
        if (error) {
            (void)bb_quota_charge(fs->quota, SCRATCH_BYTES, 1);
            return error;
        }
    }
    *scratch = fs->scratch;
    return 0;
}

static int beneath_dev(bb_cover *cover, bb_run *run, bool create, bb_node **node)
{
    (void)create;
    bb_fs *scratch;
    int error = bb_dev_fs_scratch(cover->node.fs, &scratch);
    return error ? error : scratch->kind->root(scratch, run, node);
}

static int lookup_in_dev(bb_cover *cover, bb_run *run, bb_str name, bb_node **node)
{
    for (size_t i = 0; i < BB_COUNT(devices); i++) {
        if (bb_str_eq(name, devices[i].name))
            return new_device(cover->node.fs, devices[i].number, node);
    }
    return bb_str_is(name, "fd") ? bb_cover_enter(&fs_of(cover)->descriptors, run, node) : ENOENT;
}

static int list_dev(bb_cover *cover, bb_run *run, bb_lister *lister)
{
    (void)cover, (void)run;
    int error = lister->add(lister, BB_STR("fd"), BB_TYPE_DIRECTORY);
    for (size_t i = 0; i < BB_COUNT(devices) && !error; i++)
        error = lister->add(lister, devices[i].name, BB_TYPE_DEVICE);
    return error;
}

static const bb_cover_kind dev_kind = {beneath_dev, lookup_in_dev, list_dev};

/* The root */

static int beneath_root(bb_cover *cover, bb_run *run, bool create, bb_node **node)
{
    (void)create;
    bb_fs *base = fs_of(cover)->base;
    return base->kind->root(base, run, node);
}

static int lookup_in_root(bb_cover *cover, bb_run *run, bb_str name, bb_node **node)
{
    (void)run;
    if (!bb_str_is(name, "dev"))
        return ENOENT;
    *node = bb_node_retain(&fs_of(cover)->dev.node);
    return 0;
}

static int list_root(bb_cover *cover, bb_run *run, bb_lister *lister)
{
    (void)cover;
    return run ? lister->add(lister, BB_STR("dev"), BB_TYPE_DIRECTORY) : 0;
}

static const bb_cover_kind root_kind = {beneath_root, lookup_in_root, list_root};

static int dev_root(bb_fs *fs, bb_run *run, bb_node **node)
{
    return bb_cover_enter(&((dev_fs *)fs)->root, run, node);
}

static void dev_destroy(bb_fs *base)
{
    dev_fs *fs = (dev_fs *)base;
    if (!fs->scratch)
        bb_quota_refund(fs->quota, SCRATCH_BYTES, 1);
    bb_quota_refund(fs->quota, DEV_BYTES, 1);
    bb_quota_release(fs->quota);
    bb_fs_release(fs->scratch);
    bb_fs_release(fs->base);
}

bb_fs *bb_dev_fs_base(bb_fs *fs)
{
    return ((dev_fs *)fs)->base;
}

static bool dev_any_base(const bb_fs *fs, bb_fs_test *test, const void *argument)
{
    return test(((const dev_fs *)fs)->base, argument);
}

static const bb_fs_kind fs_kind = {.root = dev_root, .destroy = dev_destroy, .any_base = dev_any_base};

int bb_dev_fs_new(bb_fs *base, bb_quota *quota, bb_fs **result)
{
    int error = bb_quota_charge(quota, DEV_BYTES + SCRATCH_BYTES, 2);
    if (error)
        return error;
    dev_fs *fs = bb_fs_new(&fs_kind, base->engine, sizeof *fs);
    if (!fs) {
        bb_quota_refund(quota, DEV_BYTES + SCRATCH_BYTES, 2);
        return ENOMEM;
    }
    fs->base = bb_fs_retain(base);
    fs->fs.reported_quota = fs->quota = bb_quota_retain(quota);
    fs->root = bb_cover_make(&root_kind, &fs->fs, EBUSY);
    fs->dev = bb_cover_make(&dev_kind, &fs->fs, EACCES);
    fs->descriptors = bb_cover_make(&descriptors_kind, &fs->fs, EACCES);
    *result = &fs->fs;
    return 0;
}
