#include "fs/volume.h"

#include "fs/application.h"
#include "fs/listing.h"
#include "fs/memory.h"
#include "fs/path.h"

void bb_volume_check(bb_run *run, int error, const char *operation, bb_str path)
{
    const bb_app_error *words = error ? bb_app_error_of(error) : NULL;
    if (words)
        bb_run_refuse(run, "%s: %s, %s '%.*s'", words->code, words->text, operation, BB_FMT(path));
}

int bb_node_find(bb_node *root, bb_str path, bb_node **node)
{
    int error = 0;
    *node = bb_node_retain(root);
    for (bb_str name; !error && bb_path_next(&path, &name);) {
        bb_node *directory = *node;
        *node = NULL;
        error = directory->type == BB_TYPE_DIRECTORY ? directory->kind->lookup(directory, NULL, name, node) : ENOENT;
        bb_node_release(directory);
    }
    return error;
}

/* Borrowed, as are the other nodes here: one in memory lasts as long as it has a name. */
static bb_node *root_in_memory(bb_run *run, bb_fs *fs)
{
    if (bb_is_overlay_fs(fs))
        return bb_overlay_layers(fs).upper;
    bb_node *root;
    bb_volume_check(run, fs->kind->root(fs, NULL, &root), "open", BB_STR("/"));
    bb_node_release(root);
    return root;
}

static bb_volume_item describe(bb_node *node, bb_str path)
{
    bb_volume_item item = {.path = path, .node = node};
    bb_chunk chunk;
    (void)bb_node_stat(node, NULL, &item.stat);
    (void)bb_node_read(node, NULL, 0, &chunk);
    item.contents = chunk.bytes;
    item.blob = chunk.blob;
    bb_chunk_release(&chunk);
    return item;
}

/* `first_names` has the position of each item that has several names, by its inode number. */
static void find_first_name(bb_heap *heap, bb_volume_items *items, bb_map *first_names)
{
    bb_volume_item *item = &items->items[items->count - 1];
    if (item->stat.type == BB_TYPE_DIRECTORY || item->stat.links == 1)
        return;
    bb_str inode = bb_str_clone(heap, (bb_str){(const char *)&item->stat.inode, sizeof item->stat.inode});
    bb_map_entry *entry = bb_map_put(heap, first_names, inode);
    if (entry->number)
        item->first_name = items->items[entry->number].path;
    else
        entry->number = items->count - 1;
}

static void add_children(bb_heap *heap, bb_volume_items *items, bb_volume_item parent, bb_map *first_names)
{
    bb_listing listing;
    bb_volume_check(heap->run, bb_listing_read(parent.node, NULL, heap, &listing), "scandir", parent.path);
    bb_str prefix = bb_str_concat(heap, parent.path, parent.path.len > 1 ? BB_STR("/") : BB_STR(""));
    for (size_t i = 0; i < listing.count; i++) {
        bb_node *node;
        (void)parent.node->kind->lookup(parent.node, NULL, listing.items[i].name, &node);
        bb_node_release(node);
        BB_VEC_PUSH(heap, items, describe(node, bb_str_concat(heap, prefix, listing.items[i].name)));
        find_first_name(heap, items, first_names);
    }
    bb_free(heap, listing.items);
}

bb_volume_items bb_volume_list(bb_heap *heap, bb_fs *fs)
{
    bb_volume_items items = {0};
    bb_map first_names = {0};
    BB_VEC_PUSH(heap, &items, describe(root_in_memory(heap->run, fs), BB_STR("/")));
    for (size_t i = 0; i < items.count; i++) {
        if (items.items[i].stat.type == BB_TYPE_DIRECTORY)
            add_children(heap, &items, items.items[i], &first_names);
    }
    return items;
}

/* Drafts */

static void end_draft(bb_finalizer *finalizer)
{
    bb_draft *draft = BB_CONTAINER(finalizer, bb_draft, finalizer);
    bb_notes_clear(&draft->notes);
    bb_memory_drop_root(draft->root);
    draft->quota->bytes += draft->old_bytes;
    draft->quota->files += draft->old_files;
}

bb_draft *bb_draft_new(bb_heap *heap, bb_fs *fs)
{
    bb_fs *memory = root_in_memory(heap->run, fs)->fs;
    bb_draft *draft = BB_NEW(heap, bb_draft);
    draft->fs = fs;
    draft->notes.heap = &fs->heap;
    draft->root = bb_memory_new_root(memory);
    bb_volume_check(heap->run, draft->root ? 0 : ENOMEM, "mkdir", BB_STR("/"));
    draft->quota = bb_memory_usage(memory, &draft->old_bytes, &draft->old_files);
    bb_quota_refund(draft->quota, draft->old_bytes, draft->old_files);
    bb_finalizer_add(heap, &draft->finalizer, end_draft);
    return draft;
}

static int set_attributes(bb_node *node, const bb_stat *stat)
{
    return node->kind->set_attributes(node, NULL, (bb_attributes){&stat->mode, &stat->accessed, &stat->modified});
}

static int add_name(bb_draft *draft, bb_slot slot, bb_str first_name)
{
    bb_node *node;
    int error = bb_node_find(draft->root, first_name, &node);
    if (!error)
        error = node->type == BB_TYPE_DIRECTORY ? EPERM : node->kind->link(slot, NULL, node);
    bb_node_release(node);
    return error;
}

static int add_node(bb_slot slot, const bb_volume_item *item)
{
    bb_node *node = NULL;
    int error = slot.directory->kind->create(slot, NULL, (bb_new_node){.type = item->stat.type}, &node);
    if (!error && item->contents.len)
        error = node->kind->replace(node, NULL, (bb_chunk){item->blob, item->contents});
    if (!error)
        error = set_attributes(node, &item->stat);
    bb_node_release(node);
    return error;
}

int bb_draft_add(bb_draft *draft, const bb_volume_item *item)
{
    if (item->path.len == 1)
        return item->stat.type == BB_TYPE_DIRECTORY ? set_attributes(draft->root, &item->stat) : EEXIST;
    bb_slot slot = {.name = bb_path_base(item->path)};
    int error = bb_node_find(draft->root, bb_path_directory(item->path), &slot.directory);
    if (!error && slot.directory->type != BB_TYPE_DIRECTORY)
        error = ENOTDIR;
    if (!error)
        error = item->first_name.len ? add_name(draft, slot, item->first_name) : add_node(slot, item);
    bb_node_release(slot.directory);
    return error;
}

void bb_draft_install(bb_draft *draft)
{
    bb_memory_exchange(draft->root, root_in_memory(NULL, draft->fs));
    if (!bb_is_overlay_fs(draft->fs))
        return;
    bb_notes *notes = bb_overlay_layers(draft->fs).notes, old = *notes;
    *notes = draft->notes;
    draft->notes = old;
    bb_overlay_refresh(draft->fs);
}

void bb_volume_copy(bb_heap *heap, bb_fs *from, bb_fs *to)
{
    bb_volume_items items = bb_volume_list(heap, from);
    bb_draft *draft = bb_draft_new(heap, to);
    for (const bb_volume_item *item = items.items; item < items.items + items.count; item++)
        bb_volume_check(heap->run, bb_draft_add(draft, item), "write", item->path);
    const bb_notes *notes = bb_is_overlay_fs(from) ? bb_overlay_layers(from).notes : NULL;
    for (bb_note_kind kind = 0; notes && kind < BB_NOTE_KINDS; kind++) {
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&notes->paths[kind], &position));) {
            int error = bb_notes_add(&draft->notes, kind, entry->key, bb_notes_get(notes, kind, entry->key));
            bb_volume_check(heap->run, error, "write", entry->key);
        }
    }
    bb_draft_install(draft);
}
