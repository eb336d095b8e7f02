#include "commands/text/charset.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "base/scan.h"
#include "base/utf8.h"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    NO_CHARACTER = 0xfffd,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    PLANE_SIZE = 0x10000,
    LAST_CODE_POINT = 0x10ffff,
    LONGEST_DECOMPOSITION = 20,
    SLICE = 4096,
    ASCII_RUN = 8,
    BATCH = 16 * BB_SCAN_BLOCK + 1,
    STAND_IN_STEPS = 16,
    LONGEST_CHARACTER = 4,
};

static bb_str skip_punctuation(bb_str name)
{
    while (name.len && !bb_is_alnum(name.ptr[0]))
        name = bb_str_drop(name, 1);
    return name;
}

static bool is_same_name(bb_str a, bb_str b)
{
    for (;; a = bb_str_drop(a, 1), b = bb_str_drop(b, 1)) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (!a.len || bb_to_upper(a.ptr[0]) != bb_str_at(b, 0))
            return !a.len && !b.len;
    }
}

const bb_charset *bb_charset_find(bb_str name)
{
    for (const bb_charset *set = bb_charsets; set->names; set++) {
        for (bb_str names = bb_str_of(set->names), known; bb_str_split(&names, ' ', &known);) {
            if (is_same_name(name, known))
                return set;
        }
    }
    return NULL;
}

static inline bool is_surrogate(uint32_t code)
{
    return code - HIGH_SURROGATES < 2U << SURROGATE_BITS;
}

static inline uint32_t get_unit(const bb_charset *set, const char *bytes)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < set->unit; i += 2) {
        uint32_t first = (unsigned char)bytes[i], second = (unsigned char)bytes[i + 1];
        unit = set->big_endian ? unit << 16 | first << 8 | second : unit | (first | second << 8) << 8 * i;
    }
    return unit;
}

static inline size_t put_unit(const bb_charset *set, uint32_t unit, char *out)
{
    bool swaps = set->big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    if (set->unit == sizeof(uint16_t))
        memcpy(out, &(uint16_t){swaps ? __builtin_bswap16((uint16_t)unit) : (uint16_t)unit}, sizeof(uint16_t));
    else
        memcpy(out, &(uint32_t){swaps ? __builtin_bswap32(unit) : unit}, sizeof(uint32_t));
    return set->unit;
}

static bool is_unfinished_utf8(bb_str text)
{
    unsigned char first = (unsigned char)text.ptr[0];
    if (first < 0xc2 || first > 0xf7 || text.len >= (first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4))
        return false;
    return text.len < 2 || (bb_utf8_is_continuation(text.ptr[1]) && bb_utf8_is_continuation(bb_str_last(text)));
}

/* The length is 0 when the text ends too early. */
static inline bb_char decode(const bb_charset *set, bb_str text)
{
    if (set->form == BB_CHARSET_UTF8) {
        bb_char character = bb_utf8_decode(text);
        return character.code >= BB_UTF8_INVALID && is_unfinished_utf8(text) ? (bb_char){0} : character;
    }
    if (set->form == BB_CHARSET_BYTES) {
        uint32_t byte = (unsigned char)text.ptr[0];
        uint32_t code = byte < set->same_below ? byte : set->upper ? set->upper[byte - set->same_below] : NO_CHARACTER;
        return (bb_char){code == NO_CHARACTER ? BB_UTF8_INVALID : code, 1};
    }
    if (text.len < set->unit)
        return (bb_char){0};
    uint32_t code = get_unit(set, text.ptr);
    if (set->form == BB_CHARSET_UTF16 && is_surrogate(code) && code < LOW_SURROGATES) {
        if (text.len < 4)
            return (bb_char){0};
        uint32_t low = get_unit(set, text.ptr + 2) - LOW_SURROGATES;
        if (low < 1U << SURROGATE_BITS)
            return (bb_char){PLANE_SIZE + ((code - HIGH_SURROGATES) << SURROGATE_BITS) + low, 4};
    }
    return (bb_char){is_surrogate(code) || code > LAST_CODE_POINT ? BB_UTF8_INVALID : code, (uint32_t)set->unit};
}

/* Where the code is in the reverse table, or would go. */
static inline unsigned char reverse_slot(const bb_recoder *recoder, uint32_t code)
{
    unsigned char slot = (unsigned char)(code * 7 + (code >> 8));
    while (recoder->reverse_codes[slot] && recoder->reverse_codes[slot] != code)
        slot++;
    return slot;
}

static void fill_reverse_table(bb_recoder *recoder)
{
    const bb_charset *set = &recoder->to;
    for (uint32_t byte = set->same_below; set->upper && byte <= UINT8_MAX; byte++) {
        uint16_t code = set->upper[byte - set->same_below];
        if (code != NO_CHARACTER) {
            unsigned char slot = reverse_slot(recoder, code);
            recoder->reverse_codes[slot] = code;
            recoder->reverse_bytes[slot] = (unsigned char)byte;
        }
    }
    recoder->has_reverse = true;
}

/* Writes up to LONGEST_CHARACTER bytes and returns how many; 0 when the set lacks the character. */
static BB_ALWAYS_INLINE size_t encode(const bb_recoder *recoder, const bb_charset *set, uint32_t code, char *out)
{
    if (set->unit == 1) {
        if (code < 0x80 || code < set->same_below) {
            *out = (char)code;
            return 1;
        }
        if (set->form == BB_CHARSET_UTF8)
            return bb_utf8_encode(code, out);
        *out = (char)recoder->reverse_bytes[reverse_slot(recoder, code)];
        return *out != 0;
    }
    if (code < PLANE_SIZE || set->unit > 2)
        return put_unit(set, code, out);
    if (set->form != BB_CHARSET_UTF16)
        return 0;
    put_unit(set, HIGH_SURROGATES + ((code - PLANE_SIZE) >> SURROGATE_BITS), out);
    return 2 + put_unit(set, LOW_SURROGATES + (code & ((1U << SURROGATE_BITS) - 1)), out + 2);
}

static bool add_character(const bb_recoder *recoder, uint32_t code, bb_buf *out)
{
    size_t length = encode(recoder, &recoder->to, code, bb_buf_reserve(out, LONGEST_CHARACTER));
    out->len += length;
    return length;
}

static const char *find_stand_in(uint32_t code)
{
    for (const bb_stand_in *row = bb_stand_ins; row->text; row++) {
        for (const uint16_t *member = row->characters; *member; member++) {
            if (*member == code)
                return row->text;
        }
    }
    return NULL;
}

static bool add_decomposed(const bb_recoder *recoder, uint32_t code, bb_buf *out)
{
    utf8proc_int32_t parts[LONGEST_DECOMPOSITION];
    utf8proc_option_t how = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | (recoder->strips_accents ? UTF8PROC_STRIPMARK : 0);
    utf8proc_ssize_t count = utf8proc_decompose_char((utf8proc_int32_t)code, parts, LONGEST_DECOMPOSITION, how, NULL);
    size_t start = out->len;
    bool fits = count >= 0 && count <= LONGEST_DECOMPOSITION;
    for (utf8proc_ssize_t i = 0; fits && i < count; i++)
        fits = add_character(recoder, (uint32_t)parts[i], out);
    out->len = fits ? out->len : start;
    return fits;
}

static void add_stand_in(bb_recoder *recoder, uint32_t code, bb_buf *out)
{
    bb_known_stand_in *known = &recoder->stand_ins[code % BB_COUNT(recoder->stand_ins)];
    if (known->code == code) {
        bb_buf_add(out, (bb_str){known->bytes, known->length});
        return;
    }
    size_t start = out->len;
    const char *text = find_stand_in(code);
    if (!text && !add_decomposed(recoder, code, out))
        text = "?";
    for (; text && *text; text++)
        add_character(recoder, (uint32_t)*text, out);
    bb_tick(out->heap->run, STAND_IN_STEPS);
    bb_str added = bb_str_drop(bb_buf_str(out), start);
    if (added.len <= sizeof known->bytes) {
        *known = (bb_known_stand_in){.code = code, .length = (unsigned char)added.len};
        bb_copy(known->bytes, added);
    }
}

/* The first character of valid UTF-8 that has LONGEST_CHARACTER bytes at least, without a branch. */
static inline bb_char decode_valid(const char *text)
{
    static const uint32_t payloads[] = {0x7f000000, 0, 0x1f3f0000, 0x0f3f3f00, 0x073f3f3f};
    uint32_t word;
    memcpy(&word, text, sizeof word);
    word = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap32(word) : word;
    uint32_t ones = (uint32_t)__builtin_clz(~word), length = ones + !ones;
    word &= payloads[ones];
    word = (word & 0x00ff00ff) | (word & 0xff00ff00) >> 2;
    uint32_t bits = (word & 0xffff) | word >> 16 << 12;
    return (bb_char){bits >> 6 * (LONGEST_CHARACTER - length), length};
}

/* Decodes the start of the text, up to a character that is incomplete or invalid. Returns how many it has. */
static size_t decode_batch(const bb_charset *set, bb_str text, bb_char characters[BATCH])
{
    size_t at = 0, count = 0, end = BB_MIN(text.len, BATCH);
    size_t valid = set->form == BB_CHARSET_UTF8 ? bb_scan_utf8(bb_str_take(text, end)) : 0;
    valid -= BB_MIN(valid, LONGEST_CHARACTER - 1);
    uint64_t starts[BATCH / BB_SCAN_BLOCK + 1];
    bb_scan_set_masks(bb_str_take(text, valid), &bb_utf8_starts, starts);
    for (size_t block = 0; block < valid; block += BB_SCAN_BLOCK) {
        for (uint64_t left = starts[block / BB_SCAN_BLOCK]; left; left &= left - 1) {
            bb_char character = characters[count++] = decode_valid(text.ptr + block + __builtin_ctzll(left));
            at += character.length;
        }
    }
    for (; at < end; at += characters[count++].length) {
        characters[count] = decode(set, (bb_str){text.ptr + at, text.len - at});
        if (!characters[count].length || characters[count].code >= BB_UTF8_INVALID)
            break;
    }
    return count;
}

/* Converts the ASCII that a text starts with, in whole runs, between a set of bytes and one of pairs. Returns the
 * length that it used. */
static size_t resize_ascii(const bb_recoder *recoder, bb_str text, bb_buf *out)
{
    typedef uint8_t narrow_run __attribute__((vector_size(ASCII_RUN)));
    typedef uint16_t wide_run __attribute__((vector_size(2 * ASCII_RUN)));
    bool widens = recoder->from.unit == 1;
    bool swaps = (widens ? recoder->to : recoder->from).big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    size_t at = 0, step = widens ? sizeof(narrow_run) : sizeof(wide_run);
    char *next = bb_buf_reserve(out, 2 * text.len);
    for (; text.len - at >= step; at += step) {
        narrow_run narrow;
        wide_run wide;
        if (widens) {
            memcpy(&narrow, text.ptr + at, sizeof narrow);
            wide = __builtin_convertvector(narrow, wide_run);
        } else {
            memcpy(&wide, text.ptr + at, sizeof wide);
            wide = swaps ? wide << 8 | wide >> 8 : wide;
            narrow = __builtin_convertvector(wide, narrow_run);
        }
        uint64_t halves[2];
        memcpy(halves, &wide, sizeof halves);
        if ((halves[0] | halves[1]) & ~UINT64_C(0x007f007f007f007f))
            break;
        wide = swaps ? wide << 8 : wide;
        if (widens)
            memcpy(next, &wide, sizeof wide);
        else
            memcpy(next, &narrow, sizeof narrow);
        next += sizeof narrow + sizeof wide - step;
    }
    out->len = (size_t)(next - out->ptr);
    return at;
}

/* Converts some of the text, and stops before a character that is incomplete or invalid, or that is lacking and ends
 * the job. Returns the length that it used. */
static size_t recode_some(bb_recoder *recoder, bb_str text, bb_buf *out)
{
    if (recoder->from.unit == 1 && recoder->to.unit == 1) {
        bool is_same = recoder->from.form == BB_CHARSET_UTF8 && recoder->to.form == BB_CHARSET_UTF8;
        bb_str slice = bb_str_take(text, SLICE),
               unchanged = bb_str_take(slice, is_same ? bb_utf8_valid_length(slice) : bb_scan_ascii(slice));
        if (unchanged.len >= BB_SCAN_BLOCK) {
            bb_buf_add(out, unchanged);
            return unchanged.len;
        }
    }
    size_t resized =
        recoder->from.unit + recoder->to.unit == 3 ? resize_ascii(recoder, bb_str_take(text, SLICE), out) : 0;
    if (resized)
        return resized;
    bb_char characters[BATCH];
    const bb_charset to = recoder->to; /* a copy stays in registers */
    size_t count = decode_batch(&recoder->from, text, characters), used = 0;
    for (size_t i = 0; i < count; used += characters[i++].length) {
        char *next = bb_buf_reserve(out, (count - i) * LONGEST_CHARACTER);
        for (size_t length; i < count && (length = encode(recoder, &to, characters[i].code, next)); next += length)
            used += characters[i++].length;
        out->len = (size_t)(next - out->ptr);
        if (i == count || (!recoder->transliterates && !recoder->skips_invalid))
            break;
        if (recoder->transliterates)
            add_stand_in(recoder, characters[i].code, out);
        else
            recoder->skipped_any = true;
    }
    return used;
}

static void read_byte_order(bb_recoder *recoder, bb_str *text)
{
    bb_charset *set = &recoder->from;
    recoder->has_read = true;
    for (int order = 0; set->marked && order < 2; order++, set->big_endian = !set->big_endian) {
        if (get_unit(set, text->ptr) == BYTE_ORDER_MARK) {
            *text = bb_str_drop(*text, set->unit);
            return;
        }
    }
}

static bb_recode_result recode_all(bb_recoder *recoder, bb_str *text, bb_buf *out)
{
    while (text->len) {
        size_t done = recode_some(recoder, *text, out);
        bb_tick(out->heap->run, 1 + done / 8);
        *text = bb_str_drop(*text, done);
        if (done)
            continue;
        bb_char character = decode(&recoder->from, *text);
        if (!character.length)
            return BB_RECODE_INCOMPLETE;
        if (!recoder->skips_invalid)
            return BB_RECODE_INVALID;
        recoder->skipped_any = true;
        *text = bb_str_drop(*text, character.length);
    }
    return BB_RECODED;
}

bb_recode_result bb_recode(bb_recoder *recoder, bb_str *text, bb_buf *out)
{
    if (!recoder->has_reverse)
        fill_reverse_table(recoder);
    if (!recoder->has_read && text->len >= recoder->from.unit)
        read_byte_order(recoder, text);
    if (!recoder->to.marked || recoder->has_written)
        return recode_all(recoder, text, out);
    /* The mark stays only if a character follows it. */
    size_t start = out->len;
    add_character(recoder, BYTE_ORDER_MARK, out);
    bb_recode_result result = recode_all(recoder, text, out);
    recoder->has_written = out->len > start + recoder->to.unit;
    out->len = recoder->has_written ? out->len : start;
    return result;
}
