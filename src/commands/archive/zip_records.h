/* The fields of a zip archive that libarchive does not give, or gives altered: times in the host's zone, and names
 * normalized. */
#ifndef BB_ZIP_RECORDS_H
#define BB_ZIP_RECORDS_H

#include "commands/dates.h"

enum { BB_ZIP_DEFLATED = 8 };

/* What the central directory says of a member. */
typedef struct {
    uint64_t offset; /* of its local header */
    bb_str name;     /* its very bytes, which lie in the archive; empty where libarchive must interpret them */
    uint64_t packed_size;
    int64_t modified;
    uint32_t crc;
    uint16_t method;
    uint16_t effort; /* of deflate: 0 for normal, then most, fast and fastest */
} bb_zip_record;

typedef BB_VEC(bb_zip_record) bb_zip_records;

/* As many as can be read, by offset, on the call's heap. Times without a zone are in the script's. */
bb_zip_records bb_zip_records_read(bb_call *call, bb_str archive);

/* The last that starts before `offset`; all zeros if there is none. */
bb_zip_record bb_zip_record_before(const bb_zip_records *records, uint64_t offset);

/* Whether it is an archive with no members, which libarchive takes for none at all. */
bool bb_zip_is_empty(bb_str archive);

/* The comment on the whole archive, or nothing. */
bb_str bb_zip_comment(bb_str archive);

/* What to put right in the two headers that libarchive writes for a member. */
typedef struct {
    uint32_t dos_time;
    uint16_t effort;
} bb_zip_stamp;

/* `level` is 0 for a member that is stored. */
bb_zip_stamp bb_zip_stamp_of(bb_zone *zone, bb_time modified, int level);

/* These change the local header, or the central directory, with which `bytes` starts. */
void bb_zip_stamp_member(bb_buf *bytes, bb_zip_stamp stamp);
void bb_zip_stamp_directory(bb_buf *bytes, const bb_zip_stamp *stamps, size_t count);

#endif
