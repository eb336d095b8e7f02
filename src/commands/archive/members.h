/* The tar and zip formats, on libarchive.
 *
 * libarchive sees only memory: its callbacks take bytes that were fetched before the call, or keep bytes that are
 * written after it. So nothing waits or unwinds inside it. It is given no other format. */
#ifndef BB_MEMBERS_H
#define BB_MEMBERS_H

#include "commands/archive/compression.h"
#include "commands/archive/zip_records.h"

/* A tar archive ends with zeros: at least BB_TAR_END, and up to a whole record. */
enum { BB_TAR_END = 1024, BB_TAR_RECORD = 10240 };

typedef enum {
    BB_MEMBER_FILE,
    BB_MEMBER_DIRECTORY,
    BB_MEMBER_SYMLINK,
    BB_MEMBER_HARD_LINK,
    BB_MEMBER_SPECIAL,
} bb_member_kind;

typedef struct {
    bb_member_kind kind;
    bb_str name;
    bb_str target; /* of a link */
    uint32_t mode;
    uint64_t size;
    bb_time modified;
    int64_t user_id, group_id;
    bb_str user, group;
    int compression; /* zip: 0 for stored, or a level; negative for a method or encryption that cannot be read */
} bb_member;

/* A member for the entry of a filesystem. `path` is needed to read a link, whose target goes on the call's heap. */
bb_member bb_member_of(bb_call *call, bb_str path, const bb_stat *stat);

/* Reading (unpacker.c) */

typedef struct {
    const char *problem;  /* libarchive's words; NULL while all is well */
    uint64_t offset;      /* of the latest header, or of the end marker */
    bb_zip_record record; /* of a zip archive's latest member */
} bb_unpacker;

/* These go when the command ends. A tar archive is read as it arrives; a zip archive must all be there. */
bb_unpacker *bb_unpacker_for_tar(bb_call *call, bb_decompressor *source, bool ignores_zeros);
bb_unpacker *bb_unpacker_for_zip(bb_call *call, bb_str archive);

/* Each lends its result until its next call, and returns false at the end or at a problem. */
bool bb_unpacker_next(bb_unpacker *unpacker, bb_member *member);
bool bb_unpacker_read(bb_unpacker *unpacker, bb_str *block);

/* Copies the rest of the member, or with no `out` only checks it. Returns false at a problem. */
bool bb_unpacker_copy(bb_unpacker *unpacker, bb_writer *out);

/* Writing (packer.c) */

typedef enum { BB_PACK_GNU, BB_PACK_USTAR, BB_PACK_PAX, BB_PACK_ZIP } bb_pack_format;

typedef struct bb_packer bb_packer;

/* `compression` is for tar, and `level` for zip and gzip. It goes when the command ends. */
bb_packer *bb_packer_new(bb_call *call, bb_pack_format format, bb_compression compression, int level, bb_writer *out);

/* Returns why the member cannot be stored, or NULL. */
const char *bb_packer_start(bb_packer *packer, const bb_member *member);
/* Bytes beyond the member's size are dropped. */
void bb_packer_write(bb_packer *packer, bb_str bytes);
/* Returns the size of the member's data in the archive. */
uint64_t bb_packer_end(bb_packer *packer);

/* Ends the archive. A tar archive, of which `earlier_size` bytes were there before, is padded to a whole record
 * unless libarchive compresses it. */
void bb_packer_finish(bb_packer *packer, uint64_t earlier_size);

#endif
