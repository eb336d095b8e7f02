#include "commands/archive/zip_records.h"

#include "base/sort.h"
#include "commands/data/dump.h"

#define LOCAL_MARK BB_STR("PK\3\4")
#define CENTRAL_MARK BB_STR("PK\1\2")
#define END_MARK BB_STR("PK\5\6")
#define WIDE_END_MARK BB_STR("PK\6\6")
#define LOCATOR_MARK BB_STR("PK\6\7")

/* Offsets of fields, and sizes of records. In both headers the flags, the method and the time follow each other. */
enum { LOCAL_FLAGS = 6, LOCAL_SIZE = 30, METHOD_AFTER_FLAGS = 2, TIME_AFTER_FLAGS = 4 };
enum { SYSTEM = 5, FLAGS = 8, CRC = 16, PACKED_SIZE = 20, FULL_SIZE = 24, NAME_LENGTH = 28, EXTRA_LENGTH = 30 };
enum { COMMENT_LENGTH = 32, LOCAL_OFFSET = 42, CENTRAL_SIZE = 46 };
enum { END_LENGTH = 12, END_START = 16, END_COMMENT_LENGTH = 20, END_SIZE = 22 };
enum { WIDE_END_START = 48, LOCATOR_TARGET = 8, LOCATOR_SIZE = 20 };

enum { ENCRYPTED = 1, ENCRYPTION_HEADER = 12, EFFORT_SHIFT = 1, EFFORT_MASK = 3, EFFORT_MOST = 1, EFFORT_FAST = 2 };
enum { EXTRA_WIDE = 1, EXTRA_TIMES = 0x5455, EXTRA_OLD_UNIX = 0x5855, EXTRA_UNICODE_NAME = 0x7075, HAS_MODIFIED = 1 };
enum { MS_DOS = 0, FIRST_YEAR = 1980, LAST_YEAR = 2107 };

/* 0 if it does not lie within the bytes. */
static uint64_t field(bb_str bytes, size_t offset, size_t size)
{
    return offset + size <= bytes.len ? bb_load_unit(bytes.ptr + offset, size, false) : 0;
}

/* Of the central header with which `bytes` starts; 0 if there is none. */
static size_t header_length(bb_str bytes)
{
    size_t length =
        CENTRAL_SIZE + field(bytes, NAME_LENGTH, 2) + field(bytes, EXTRA_LENGTH, 2) + field(bytes, COMMENT_LENGTH, 2);
    return bb_str_starts(bytes, CENTRAL_MARK) && length <= bytes.len ? length : 0;
}

/* Empty if the header has no such extra field. */
static bb_str extra_field(bb_str header, unsigned id)
{
    bb_str rest = bb_str_drop(header, CENTRAL_SIZE + field(header, NAME_LENGTH, 2));
    for (rest = bb_str_take(rest, field(header, EXTRA_LENGTH, 2)); rest.len;
         rest = bb_str_drop(rest, 4 + field(rest, 2, 2))) {
        if (field(rest, 0, 2) == id)
            return bb_str_take(bb_str_drop(rest, 4), field(rest, 2, 2));
    }
    return BB_STR("");
}

/* A field that is full stands for the next number of `*wide`. */
static uint64_t wide_field(bb_str header, size_t offset, bb_str *wide)
{
    uint64_t value = field(header, offset, 4);
    if (value != UINT32_MAX)
        return value;
    value = field(*wide, 0, 8);
    *wide = bb_str_drop(*wide, 8);
    return value;
}

static int64_t time_of(bb_str header, bb_zone *zone)
{
    bb_str times = extra_field(header, EXTRA_TIMES), old = extra_field(header, EXTRA_OLD_UNIX);
    if (times.len >= 5 && (times.ptr[0] & HAS_MODIFIED))
        return (int64_t)field(times, 1, 4);
    if (old.len >= 8)
        return (int64_t)field(old, 4, 4);
    int clock = (int)field(header, FLAGS + TIME_AFTER_FLAGS, 2),
        date = (int)field(header, FLAGS + TIME_AFTER_FLAGS + 2, 2);
    bb_civil civil = {.year = FIRST_YEAR + (date >> 9),
                      .month = date >> 5 & 15,
                      .day = date & 31,
                      .hour = clock >> 11,
                      .minute = clock >> 5 & 63,
                      .second = (clock & 31) * 2};
    return bb_zone_unix(zone, bb_civil_seconds(&civil), BB_DAYLIGHT_UNKNOWN);
}

/* A name from MS-DOS may have backslashes for slashes. */
static bb_str literal_name(bb_str header)
{
    bb_str name = bb_str_take(bb_str_drop(header, CENTRAL_SIZE), field(header, NAME_LENGTH, 2));
    if ((field(header, SYSTEM, 1) == MS_DOS && bb_str_has(name, '\\')) || extra_field(header, EXTRA_UNICODE_NAME).len)
        return BB_STR("");
    return bb_str_take(name, bb_str_find(name, '\0'));
}

static bb_zip_record record_of(bb_str header, bb_zone *zone)
{
    uint64_t flags = field(header, FLAGS, 2);
    bb_zip_record record = {.name = literal_name(header),
                            .modified = time_of(header, zone),
                            .crc = (uint32_t)field(header, CRC, 4),
                            .method = (uint16_t)field(header, FLAGS + METHOD_AFTER_FLAGS, 2),
                            .effort = flags >> EFFORT_SHIFT & EFFORT_MASK};
    bb_str wide = extra_field(header, EXTRA_WIDE);
    (void)wide_field(header, FULL_SIZE, &wide);
    record.packed_size = wide_field(header, PACKED_SIZE, &wide);
    record.offset = wide_field(header, LOCAL_OFFSET, &wide);
    if (flags & ENCRYPTED)
        record.packed_size -= BB_MIN(record.packed_size, ENCRYPTION_HEADER);
    return record;
}

static size_t find_end(bb_str archive)
{
    size_t end = archive.len - BB_MIN(archive.len, END_SIZE);
    while (end && !bb_str_starts(bb_str_drop(archive, end), END_MARK))
        end--;
    return end;
}

bool bb_zip_is_empty(bb_str archive)
{
    return archive.len >= END_SIZE && bb_str_starts(archive, END_MARK) && !find_end(archive);
}

bb_str bb_zip_comment(bb_str archive)
{
    bb_str end = bb_str_drop(archive, find_end(archive));
    return bb_str_take(bb_str_drop(end, END_SIZE), field(end, END_COMMENT_LENGTH, 2));
}

/* From the central directory on. `*shift` is how much has been put before the archive since its offsets were written.
 */
static bb_str find_directory(bb_str archive, uint64_t *shift)
{
    size_t end = find_end(archive);
    bb_str locator = bb_str_drop(archive, end - BB_MIN(end, LOCATOR_SIZE));
    bb_str wide_end = bb_str_drop(archive, field(locator, LOCATOR_TARGET, 8));
    if (bb_str_starts(locator, LOCATOR_MARK) && bb_str_starts(wide_end, WIDE_END_MARK))
        return bb_str_drop(archive, field(wide_end, WIDE_END_START, 8));
    size_t start = end - BB_MIN(end, field(archive, end + END_LENGTH, 4));
    *shift = start - field(archive, end + END_START, 4);
    return bb_str_drop(archive, start);
}

static int compare_offsets(const void *a, const void *b, void *context)
{
    (void)context;
    uint64_t first = ((const bb_zip_record *)a)->offset, second = ((const bb_zip_record *)b)->offset;
    return (first > second) - (first < second);
}

bb_zip_records bb_zip_records_read(bb_call *call, bb_str archive)
{
    bb_zip_records records = {0};
    bb_zone zone = bb_zone_of_call(call);
    uint64_t shift = 0;
    bb_str rest = find_directory(archive, &shift);
    for (size_t length; (length = header_length(rest)); rest = bb_str_drop(rest, length)) {
        bb_tick(call->run, length / 4);
        bb_zip_record record = record_of(bb_str_take(rest, length), &zone);
        record.offset += shift;
        BB_VEC_PUSH(call->heap, &records, record);
    }
    bb_sort(call->heap, records.items, records.count, sizeof *records.items, compare_offsets, NULL);
    return records;
}

bb_zip_record bb_zip_record_before(const bb_zip_records *records, uint64_t offset)
{
    size_t low = 0;
    for (size_t high = records->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (records->items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? records->items[low - 1] : (bb_zip_record){0};
}

/* The format counts seconds in twos, and a member must not look older than its file. */
bb_zip_stamp bb_zip_stamp_of(bb_zone *zone, bb_time modified, int level)
{
    bb_civil at = bb_zone_civil(zone, (bb_time){BB_MIN(modified.seconds, BB_CALENDAR_RANGE) + 1, 0});
    if (at.year < FIRST_YEAR || at.year > LAST_YEAR)
        at = (bb_civil){.year = at.year < FIRST_YEAR ? FIRST_YEAR : LAST_YEAR, .month = 1, .day = 1};
    uint32_t date = (uint32_t)((at.year - FIRST_YEAR) << 9 | at.month << 5 | at.day);
    return (bb_zip_stamp){date << 16 | (uint32_t)(at.hour << 11 | at.minute << 5 | at.second / 2),
                          level >= 8            ? EFFORT_MOST
                          : level && level <= 2 ? EFFORT_FAST
                                                : 0};
}

static void stamp_from_flags(char *flags, bb_zip_stamp stamp)
{
    *flags = (char)((*flags & ~(EFFORT_MASK << EFFORT_SHIFT)) | stamp.effort << EFFORT_SHIFT);
    for (size_t i = 0; i < sizeof stamp.dos_time; i++)
        flags[TIME_AFTER_FLAGS + i] = (char)(stamp.dos_time >> 8 * i);
}

void bb_zip_stamp_member(bb_buf *bytes, bb_zip_stamp stamp)
{
    if (bytes->len >= LOCAL_SIZE && bb_str_starts(bb_buf_str(bytes), LOCAL_MARK))
        stamp_from_flags(bytes->ptr + LOCAL_FLAGS, stamp);
}

void bb_zip_stamp_directory(bb_buf *bytes, const bb_zip_stamp *stamps, size_t count)
{
    size_t offset = 0;
    for (size_t i = 0, length; i < count && (length = header_length(bb_str_drop(bb_buf_str(bytes), offset))); i++) {
        stamp_from_flags(bytes->ptr + offset + FLAGS, stamps[i]);
        offset += length;
    }
}
