#include "pattern/charset.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "base/sort.h"

enum { LAST_CODE = 0x10ffff, LAST_CASED_CODE = 0x1e943 };

bool bb_char_is_word(uint32_t code)
{
    return code < 0x80 ? bb_is_word((int)code) : bb_char_is(code, BB_CLASS_ALNUM);
}

bool bb_char_has_case(uint32_t code, bool utf8)
{
    return (utf8 || code < 0x80) && bb_char_lower(code) != bb_char_upper(code);
}

static bool in_class(uint32_t code, unsigned char_class)
{
    return char_class == BB_CLASS_WORD ? bb_char_is_word(code) : bb_char_is(code, char_class);
}

static void add_exact_range(bb_charset_builder *builder, uint32_t first, uint32_t last)
{
    uint32_t last_byte = builder->utf8 ? 0x7f : 0xff;
    for (; first <= BB_MIN(last, last_byte); first++)
        bb_byte_set_add(&builder->bytes, (char)first);
    last = BB_MIN(last, (uint32_t)LAST_CODE);
    if (builder->utf8 && first <= last)
        BB_VEC_PUSH(builder->arena->heap, &builder->ranges, (bb_char_range){first, last});
}

void bb_charset_add_range(bb_charset_builder *builder, uint32_t first, uint32_t last)
{
    add_exact_range(builder, first, last);
    if (!builder->ignore_case)
        return;
    for (uint32_t code = first; code <= BB_MIN(last, builder->utf8 ? LAST_CASED_CODE : 0x7fU); code++) {
        bb_tick(builder->arena->heap->run, 1);
        uint32_t others[] = {bb_char_upper(code), bb_char_lower(code), bb_char_lower(bb_char_upper(code))};
        for (size_t i = 0; i < BB_COUNT(others); i++) {
            if (others[i] < first || others[i] > last)
                add_exact_range(builder, others[i], others[i]);
        }
    }
}

void bb_charset_add_class(bb_charset_builder *builder, unsigned char_class, bool negated, bool unicode)
{
    /* Pairs of first and last members. */
    static const bb_str ascii_members[BB_CHARSET_CLASSES] = {
        [BB_CLASS_ALNUM] = BB_STR_INIT("09AZaz"),   [BB_CLASS_ALPHA] = BB_STR_INIT("AZaz"),
        [BB_CLASS_BLANK] = BB_STR_INIT("\t\t  "),   [BB_CLASS_CNTRL] = BB_STR_INIT("\0\37\177\177"),
        [BB_CLASS_DIGIT] = BB_STR_INIT("09"),       [BB_CLASS_GRAPH] = BB_STR_INIT("!~"),
        [BB_CLASS_LOWER] = BB_STR_INIT("az"),       [BB_CLASS_PRINT] = BB_STR_INIT(" ~"),
        [BB_CLASS_PUNCT] = BB_STR_INIT("!/:@[`{~"), [BB_CLASS_SPACE] = BB_STR_INIT("\t\r  "),
        [BB_CLASS_UPPER] = BB_STR_INIT("AZ"),       [BB_CLASS_XDIGIT] = BB_STR_INIT("09AFaf"),
        [BB_CLASS_WORD] = BB_STR_INIT("09AZ__az"),
    };
    bb_str pairs = ascii_members[char_class];
    uint32_t gap = 0;
    for (size_t i = 0; i < pairs.len; i += 2) {
        uint32_t first = (uint32_t)pairs.ptr[i], last = (uint32_t)pairs.ptr[i + 1];
        if (!negated)
            add_exact_range(builder, first, last);
        else if (first > gap)
            add_exact_range(builder, gap, first - 1);
        gap = last + 1;
    }
    unicode = unicode && builder->utf8 && char_class != BB_CLASS_DIGIT && char_class != BB_CLASS_XDIGIT;
    if (negated)
        add_exact_range(builder, gap, unicode ? 0x7f : LAST_CODE);
    if (unicode)
        *(negated ? &builder->negated_classes : &builder->classes) |= (uint16_t)(1U << char_class);
}

bool bb_charset_add_named(bb_charset_builder *builder, bb_str name, bool negated, bool unicode)
{
    bb_char_class char_class = bb_char_class_named(name);
    if (char_class != BB_CLASSES)
        bb_charset_add_class(builder, char_class, negated, unicode);
    else if (bb_str_is(name, "word"))
        bb_charset_add_class(builder, BB_CLASS_WORD, negated, unicode);
    else if (bb_str_is(name, "ascii"))
        add_exact_range(builder, negated ? 0x80 : 0, negated ? LAST_CODE : 0x7f);
    else
        return false;
    return true;
}

static bool in_categories(uint32_t code, uint32_t categories)
{
    return categories >> utf8proc_category((utf8proc_int32_t)code) & 1;
}

bool bb_charset_add_category(bb_charset_builder *builder, bb_str name, bool negated)
{
    /* In the order of utf8proc_category_t. */
    static const char names[] = "CnLuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCo";
    uint32_t categories = 0;
    for (size_t i = 0; i <= UTF8PROC_CATEGORY_CO && name.len; i++)
        categories |= (uint32_t)bb_str_starts((bb_str){names + 2 * i, 2}, name) << i;
    if (bb_str_is(name, "L&"))
        categories = 1U << UTF8PROC_CATEGORY_LU | 1U << UTF8PROC_CATEGORY_LL | 1U << UTF8PROC_CATEGORY_LT;
    if (!categories)
        return false;
    builder->categories |= negated ? ~categories : categories;
    for (uint32_t code = 0; code < 0x80; code++) {
        if (in_categories(code, builder->categories))
            bb_byte_set_add(&builder->bytes, (char)code);
    }
    bb_tick(builder->arena->heap->run, 32);
    return true;
}

static int compare_ranges(const void *a, const void *b, void *context)
{
    (void)context;
    return (int)((const bb_char_range *)a)->first - (int)((const bb_char_range *)b)->first;
}

bb_charset *bb_charset_finish(bb_charset_builder *builder, bool negated)
{
    bb_heap *heap = builder->arena->heap;
    bb_char_range *ranges = builder->ranges.items;
    size_t count = builder->ranges.count;
    if (count > 1)
        bb_sort(heap, ranges, count, sizeof *ranges, compare_ranges, NULL);

    bb_charset *set = bb_arena_alloc(builder->arena, sizeof *set + count * sizeof *ranges);
    *set = (bb_charset){.bytes = builder->bytes,
                        .negated = negated,
                        .classes = builder->classes,
                        .negated_classes = builder->negated_classes,
                        .categories = builder->categories};
    set->wide = builder->utf8 && (negated || count || bb_charset_has_properties(set));
    for (size_t i = 0; i < count; i++) {
        bb_char_range *last = set->range_count ? &set->ranges[set->range_count - 1] : NULL;
        if (last && ranges[i].first <= last->last + 1)
            last->last = BB_MAX(last->last, ranges[i].last);
        else
            set->ranges[set->range_count++] = ranges[i];
    }
    bb_free(heap, ranges);

    if (negated)
        bb_byte_set_invert(&set->bytes);
    if (builder->utf8)
        memset(set->bytes.rows[1], 0, sizeof set->bytes.rows[1]);
    return set;
}

static bool is_listed(const bb_charset *set, uint32_t code)
{
    for (uint32_t low = 0, high = set->range_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (code < set->ranges[middle].first)
            high = middle;
        else if (code > set->ranges[middle].last)
            low = middle + 1;
        else
            return true;
    }
    for (unsigned left = set->classes | set->negated_classes; left; left &= left - 1) {
        unsigned char_class = (unsigned)__builtin_ctz(left);
        if ((in_class(code, char_class) ? set->classes : set->negated_classes) >> char_class & 1)
            return true;
    }
    return set->categories && in_categories(code, set->categories);
}

bool bb_charset_has_wide(const bb_charset *set, uint32_t code)
{
    return is_listed(set, code) != set->negated;
}

static unsigned char lead_byte(uint32_t code)
{
    char bytes[BB_UTF8_MAX];
    bb_utf8_encode(code, bytes);
    return (unsigned char)bytes[0];
}

bb_byte_set bb_charset_first_bytes(const bb_charset *set)
{
    bb_byte_set first = set->bytes;
    if (set->wide && (set->negated || bb_charset_has_properties(set))) {
        bb_byte_set_add_high(&first);
        return first;
    }
    for (uint32_t i = 0; i < set->range_count; i++) {
        for (unsigned byte = lead_byte(set->ranges[i].first); byte <= lead_byte(set->ranges[i].last); byte++)
            bb_byte_set_add(&first, (char)byte);
    }
    return first;
}
