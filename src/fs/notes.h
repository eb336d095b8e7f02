/* What an overlay remembers about paths, beside the files of its upper layer. Nothing here unwinds. */
#ifndef BB_NOTES_H
#define BB_NOTES_H

#include "base/map.h"
#include "fs/fs.h"

typedef enum {
    BB_NOTE_HIDDEN,   /* the disk's entry has been removed */
    BB_NOTE_ORIGIN,   /* the fingerprint that the disk's entry had when it was first changed */
    BB_NOTE_SCAFFOLD, /* a directory that was made for the sandbox and not by it */
    BB_NOTE_KINDS,
} bb_note_kind;

/* Texts by path. Starts empty, with its heap set. */
typedef struct {
    bb_heap *heap;
    bb_map paths[BB_NOTE_KINDS];
} bb_notes;

/* Copies both strings. A note that is there already stays as it is. Returns 0 or ENOMEM. */
int bb_notes_add(bb_notes *notes, bb_note_kind kind, bb_str path, bb_str text);
void bb_notes_remove(bb_notes *notes, bb_note_kind kind, bb_str path);
void bb_notes_clear(bb_notes *notes);

/* A null pointer when there is none. */
bb_str bb_notes_get(const bb_notes *notes, bb_note_kind kind, bb_str path);

static inline bool bb_notes_has(const bb_notes *notes, bb_note_kind kind, bb_str path)
{
    return bb_map_find(&notes->paths[kind], path) != NULL;
}

/* Text that changes when a node does, and is the same for a copy on another machine. Snapshots hold it. */
typedef struct {
    char bytes[96];
} bb_fingerprint;

/* Leaves a file open for reading. The result lies in `*storage`. */
bb_str bb_node_fingerprint(bb_node *node, bb_run *run, bb_fingerprint *storage);

#endif
