/* Byte strings, numbers, UTF-8, the scanning primitives and sorting. */
#include "support/unit.h"

#include <stdio.h>

#include "base/hash.h"
#include "base/sort.h"
#include "base/utf8.h"

TEST(slices_clamp)
{
    bb_str text = BB_STR("a\0cd");
    CHECK_TEXT(bb_str_slice(text, 1, 99), "\0cd");
    CHECK_TEXT(bb_str_slice(text, 3, 1), "");
    CHECK_TEXT(bb_str_drop_last(text, SIZE_MAX), "");
    CHECK(bb_str_at(text, 4) == 0 && bb_str_last((bb_str){0}) == 0);
    CHECK(bb_str_compare(BB_STR("\xff"), BB_STR("a")) > 0 && bb_str_compare(BB_STR("a"), text) < 0);
}

TEST_IN_RUN(splitting_keeps_empty_fields)
{
    bb_buf fields = bb_buf_new(run->heap);
    for (bb_str rest = BB_STR("a,,b,"), field; bb_str_split(&rest, ',', &field);)
        bb_buf_printf(&fields, "[%.*s]", BB_FMT(field));
    CHECK_TEXT(bb_buf_str(&fields), "[a][][b][]");
}

TEST(integers_round_trip_up_to_their_bounds)
{
    static const int64_t values[] = {0, -1, 9, 10, 99, 100, INT32_MAX, INT64_MAX, INT64_MIN};
    bb_digits digits;
    int64_t parsed;
    for (size_t i = 0; i < BB_COUNT(values); i++)
        CHECK(bb_parse_int(bb_format_int(&digits, values[i]), &parsed) && parsed == values[i]);
    CHECK_TEXT(bb_format_uint(&digits, UINT64_MAX), "18446744073709551615");

    static const char *const invalid[] = {"", "-", "1 ", "0x1", "9223372036854775808", "-9223372036854775809"};
    for (size_t i = 0; i < BB_COUNT(invalid); i++)
        CHECK(!bb_parse_int(bb_str_of(invalid[i]), &parsed));
}

TEST(every_code_point_round_trips)
{
    char bytes[BB_UTF8_MAX];
    for (uint32_t code = 0; code <= 0x10ffff; code += code == 0xd7ff ? 0x801 : 1) {
        bb_str encoded = {bytes, bb_utf8_encode(code, bytes)};
        bb_char first = bb_utf8_decode(encoded), last = bb_utf8_decode_last(encoded);
        if (!CHECK(first.code == code && first.length == encoded.len && last.code == code))
            return;
    }
}

TEST(an_invalid_byte_is_a_character_of_its_own)
{
    static const char *const invalid[] = {"\x80", "\xc0\xaf", "\xe2\x82", "\xed\xa0\x80", "\xff"};
    for (size_t i = 0; i < BB_COUNT(invalid); i++) {
        bb_str text = bb_str_of(invalid[i]);
        char again[BB_UTF8_MAX];
        CHECK_INT(bb_utf8_valid_length(text), 0);
        CHECK_INT(bb_utf8_count(text), text.len);
        CHECK(bb_utf8_encode(bb_utf8_decode(text).code, again) == 1 && again[0] == text.ptr[0]);
    }
}

/* A block of its own, so that the sanitizer sees a read past its end. */
static bb_str random_text(bb_heap *heap, uint64_t *random, size_t length)
{
    char *bytes = bb_alloc(heap, length);
    for (size_t i = 0; i < length; i++) {
        uint64_t roll = bb_random_next(random) % 100;
        bytes[i] = "\0\n\xe9"
                   "bb"
                   "a"[BB_MIN(roll, 5)];
    }
    return (bb_str){bytes, length};
}

static void check_scans(bb_str text, bb_str needle)
{
    bb_byte_set set = bb_byte_set_of(BB_STR("\n\xe9"));
    uint64_t masks[8];
    bb_scan_set_masks(text, &set, masks);
    size_t newlines = 0, ascii = text.len, member = text.len, found = BB_NOT_FOUND;
    for (size_t i = text.len; i-- > 0;) {
        bool in_set = text.ptr[i] == '\n' || text.ptr[i] == '\xe9';
        newlines += text.ptr[i] == '\n';
        ascii = text.ptr[i] & 0x80 ? i : ascii;
        member = in_set ? i : member;
        found = bb_str_starts(bb_str_drop(text, i), needle) ? i : found;
        CHECK_INT(masks[i / 64] >> i % 64 & 1, in_set);
    }
    CHECK_INT(bb_scan_count(text, '\n'), newlines);
    CHECK_INT(bb_scan_ascii(text), ascii);
    CHECK_INT(bb_scan_set(text, &set), member);
    CHECK_INT(bb_scan_find(text, needle), found);
    CHECK_INT(bb_scan_near(text.ptr, text.ptr + text.len, '\n') - text.ptr, BB_MIN(bb_str_find(text, '\n'), text.len));
}

TEST_IN_RUN(scans_agree_with_plain_loops_at_every_length)
{
    uint64_t random = 1;
    for (size_t round = 0; round < 3000; round++)
        check_scans(random_text(run->heap, &random, round % 300), random_text(run->heap, &random, 1 + round % 41));
}

typedef struct {
    uint32_t key;
    uint32_t position;
} record;

static int by_key(const void *a, const void *b, void *unused)
{
    (void)unused;
    return (int)((const record *)a)->key - (int)((const record *)b)->key;
}

static int at_random(const void *a, const void *b, void *random)
{
    (void)a, (void)b;
    return (int)(bb_random_next(random) % 3) - 1;
}

static record *random_records(bb_heap *heap, uint64_t *random, size_t count)
{
    record *records = bb_alloc_array(heap, count, sizeof *records);
    for (uint32_t i = 0; i < count; i++)
        records[i] = (record){bb_random_next(random) % 50, i};
    return records;
}

TEST_IN_RUN(sorting_is_stable)
{
    uint64_t random = 1;
    for (size_t count = 0; count < 3000; count += 1 + count / 4) {
        record *records = random_records(run->heap, &random, count);
        bb_sort(run->heap, records, count, sizeof *records, by_key, NULL);
        for (size_t i = 1; i < count; i++) {
            record before = records[i - 1], after = records[i];
            CHECK(before.key < after.key || (before.key == after.key && before.position < after.position));
        }
    }
}

TEST_IN_RUN(sorting_loses_nothing_under_an_inconsistent_order)
{
    enum { COUNT = 1000 };
    uint64_t random = 1;
    record *records = random_records(run->heap, &random, COUNT);
    bb_sort(run->heap, records, COUNT, sizeof *records, at_random, &random);
    char seen[COUNT] = {0};
    for (size_t i = 0; i < COUNT; i++)
        seen[records[i].position] = 1;
    CHECK_INT(bb_scan_count((bb_str){seen, COUNT}, 1), COUNT);
}

TEST_IN_RUN(formats_give_what_the_library_gives)
{
#define FORMAT "%s|%.*s|%d|%zu|%%|%5s|%.*s", "a", 4, "bc\0d", -7, SIZE_MAX, "e", 1, "fg"
    char expected[80];
    snprintf(expected, sizeof expected, FORMAT);
    CHECK(bb_str_is(bb_str_printf(run->heap, FORMAT), expected));
    CHECK(strcmp(bb_str_printf(run->heap, "%s", "").ptr, "") == 0);
}

TEST_IN_RUN(offsets_of_characters_agree_with_decoding)
{
    static const char *const pieces[] = {"a", "bcd ", "é", "日", "😀", "é", "\xe9", "\xf0\x9f"};
    bb_buf text = bb_buf_new(run->heap);
    for (uint64_t i = 0; i < 3000; i++)
        bb_buf_add_text(&text, pieces[bb_hash_int(1, i) % (i % 500 < 450 ? 6 : BB_COUNT(pieces))]);
    size_t count = 0;
    for (size_t at = 0; at < text.len; at += bb_utf8_decode(bb_str_drop(bb_buf_str(&text), at)).length)
        CHECK_INT(bb_utf8_offset(bb_buf_str(&text), count++), at);
    CHECK_INT(bb_utf8_offset(bb_buf_str(&text), SIZE_MAX), text.len);
}
