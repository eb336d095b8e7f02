/* The vector code that splits and validates text, against plain loops. */
#include "support/unit.h"

#include "base/hash.h"
#include "base/scan_pieces.h"
#include "base/utf8.h"

/* In a block of its own size, so that the sanitizer sees a read past either end. */
static bb_str text_of_parts(bb_heap *heap, uint64_t *random, size_t length, const char *const *parts, size_t common)
{
    size_t count = 0;
    while (parts[count])
        count++;
    bb_buf text = bb_buf_new(heap);
    for (size_t rarity = 1 + bb_random_next(random) % 200; text.len < length;)
        bb_buf_add_text(&text, parts[bb_random_next(random) % (bb_random_next(random) % rarity ? common : count)]);
    char *exact = bb_alloc(heap, length);
    bb_copy(exact, bb_str_take(bb_buf_str(&text), length));
    bb_buf_free(&text);
    return (bb_str){exact, length};
}

static const char *const words[] = {"a", "\xe9", "\n", " ", NULL};

TEST_IN_RUN(pieces_are_what_lies_between_the_ends)
{
    uint64_t random = 1;
    for (size_t round = 0; round < 2000; round++) {
        bb_str text = text_of_parts(run->heap, &random, round % 2 ? round % 130 : round * 2, words, 2);
        bb_str piece = {0}, expected;
        bb_pieces pieces;
        bb_pieces_start_lines(&pieces, text, '\n');
        for (bb_str rest = text; rest.len && bb_str_split(&rest, '\n', &expected);) {
            CHECK(bb_pieces_left(&pieces) && bb_pieces_next(&pieces, &piece));
            CHECK(piece.ptr == expected.ptr && piece.len == expected.len);
            CHECK_INT(bb_pieces_ran_out(&pieces), !rest.ptr);
        }
        CHECK(!bb_pieces_left(&pieces) && !bb_pieces_next(&pieces, &piece));
        bb_str_free(run->heap, text);
    }
}

TEST_IN_RUN(masks_cover_a_block_from_any_place)
{
    uint64_t random = 2;
    for (size_t round = 0; round < 3000; round++) {
        bb_str text = text_of_parts(run->heap, &random, round % 100, words, 4);
        size_t at = text.len ? bb_random_next(&random) % text.len : 0;
        uint64_t expected = 0;
        for (size_t i = 0; i < BB_SCAN_BLOCK; i++)
            expected |= (uint64_t)bb_str_has(BB_STR(" \xe9"), bb_str_at(text, at + i)) << i;
        CHECK_INT(bb_scan_mask(text, at, " \xe9", 2), expected);
    }
}

TEST_IN_RUN(utf8_is_validated_and_counted_as_it_is_decoded)
{
    /* The first and last characters of each range, then what lies just outside them. */
    static const char *const parts[] = {"plain text",
                                        "\xc2\x80",
                                        "\xdf\xbf",
                                        "\xe0\xa0\x80",
                                        "\xed\x9f\xbf",
                                        "\xee\x80\x80",
                                        "\xf0\x90\x80\x80",
                                        "\xf4\x8f\xbf\xbf",
                                        "\x80",
                                        "\xc1\xbf",
                                        "\xc2",
                                        "\xe0\x9f\xbf",
                                        "\xed\xa0\x80",
                                        "\xe1\x80",
                                        "\xf0\x8f\xbf\xbf",
                                        "\xf4\x90\x80\x80",
                                        "\xf1\x80\x80",
                                        "\xf5\x80\x80\x80",
                                        "\xff",
                                        NULL};
    enum { VALID_PARTS = 8 };
    for (size_t i = 0; parts[i]; i++)
        CHECK_INT(bb_utf8_valid_length(bb_str_of(parts[i])), i < VALID_PARTS ? strlen(parts[i]) : 0);
    uint64_t random = 3;
    for (size_t round = 0; round < 6000; round++) {
        bb_str text = text_of_parts(run->heap, &random, round % 300, parts, VALID_PARTS);
        size_t valid = text.len, count = 0;
        for (size_t at = 0; at < text.len; count++) {
            bb_char character = bb_utf8_decode(bb_str_drop(text, at));
            valid = character.code >= BB_UTF8_INVALID ? BB_MIN(valid, at) : valid;
            at += character.length;
        }
        CHECK_INT(bb_utf8_valid_length(text), valid);
        CHECK_INT(bb_utf8_count(text), count);
    }
}
