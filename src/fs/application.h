/* Files as the application sees them: whole contents, parents made on demand, no permissions, and errors in words.
 *
 * Paths are taken from the root and normalized as text. Nothing here unwinds. A function that returns false has set
 * `error` and `message`. Results last until bb_app_end. */
#ifndef BB_APPLICATION_H
#define BB_APPLICATION_H

#include "fs/vfs.h"

/* One or more calls on a filesystem. Must not move. */
typedef struct {
    bb_vfs vfs;
    bb_heap heap;
    int error;
    bb_str message; /* ENOENT: no such file or directory, open '/x' */
} bb_app;

/* Holds a reference to `fs` until the end. */
void bb_app_begin(bb_app *app, bb_fs *fs);
void bb_app_end(bb_app *app);

/* The caller releases `*contents`. A file of more than `limit` bytes gives EFBIG. */
bool bb_app_read(bb_app *app, bb_str path, size_t limit, bb_chunk *contents);
/* The blob that the application lent, when `contents` is exactly that; else NULL. Borrowed. */
bb_blob *bb_app_lent_blob(bb_chunk contents);

/* A file in memory keeps a reference to a lent blob, in place of a copy. With no blob the bytes are copied. */
bool bb_app_write(bb_app *app, bb_str path, bb_chunk contents);
bool bb_app_append(bb_app *app, bb_str path, bb_str bytes);
bool bb_app_create_exclusive(bb_app *app, bb_str path, bool directory);

/* Sets no error. */
bool bb_app_exists(bb_app *app, bb_str path);
bool bb_app_stat(bb_app *app, bb_str path, bool follow, bb_stat *stat);
bool bb_app_list(bb_app *app, bb_str path, bb_listing *listing);
/* Every path, "/" included, as the names of a listing. Links are not entered. */
bool bb_app_all_paths(bb_app *app, bb_listing *paths);

enum {
    BB_APP_RECURSIVE = 1 << 0,
    BB_APP_FORCE = 1 << 1,
    BB_APP_PRESERVE = 1 << 2,
    BB_APP_SCAFFOLD = 1 << 3, /* the directories are for the sandbox's own use, so to an overlay they are no change */
};

bool bb_app_mkdir(bb_app *app, bb_str path, unsigned options);
bool bb_app_remove(bb_app *app, bb_str path, unsigned options);
bool bb_app_copy(bb_app *app, bb_str from, bb_str to, unsigned options);
bool bb_app_move(bb_app *app, bb_str from, bb_str to);

bool bb_app_chmod(bb_app *app, bb_str path, uint32_t mode);
bool bb_app_set_modified(bb_app *app, bb_str path, int64_t seconds);
bool bb_app_symlink(bb_app *app, bb_str target, bb_str path);
bool bb_app_link(bb_app *app, bb_str existing, bb_str path);
bool bb_app_readlink(bb_app *app, bb_str path, bb_str *target);
bool bb_app_realpath(bb_app *app, bb_str path, bb_str *resolved);

/* How messages spell an errno value: "ENOENT" and "no such file or directory". An unknown one is EIO. */
typedef struct {
    int error;
    const char *code;
    const char *text;
} bb_app_error;

const bb_app_error *bb_app_error_of(int error);
/* The error whose code and a colon start `message`, or NULL. */
const bb_app_error *bb_app_error_in(bb_str message);

#endif
