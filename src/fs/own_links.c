#include "fs/own_links.h"

typedef struct {
    uint64_t device, inode;
} identity;

static bb_str as_key(const identity *file)
{
    return (bb_str){(const char *)file, sizeof *file};
}

static bb_map_entry *find(const bb_own_links *links, const bb_stat *file)
{
    return bb_map_find(&links->counts, as_key(&(identity){file->device, file->inode}));
}

bool bb_own_links_are_all(const bb_own_links *links, const bb_stat *file)
{
    const bb_map_entry *entry = find(links, file);
    return file->links <= (entry ? entry->number : 1);
}

int bb_own_links_add(bb_own_links *links, const bb_stat *file)
{
    bb_map_entry *entry = find(links, file);
    if (entry) {
        entry->number++;
        return 0;
    }
    identity *key = bb_map_try_reserve(links->heap, &links->counts) ? bb_try_alloc(links->heap, sizeof *key) : NULL;
    if (!key)
        return ENOMEM;
    *key = (identity){file->device, file->inode};
    bb_map_put(links->heap, &links->counts, as_key(key))->number = 2;
    return 0;
}

void bb_own_links_remove(bb_own_links *links, const bb_stat *file)
{
    bb_map_entry *entry = find(links, file);
    if (!entry || --entry->number > 1)
        return;
    bb_str key = entry->key;
    bb_map_remove(&links->counts, entry);
    bb_str_free(links->heap, key);
}
