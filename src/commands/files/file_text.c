/* Whether contents are text, in which encoding, and how their lines end. */
#include "base/utf8.h"
#include "commands/files/file.h"

enum { TEXT_SAMPLE = 64 * 1024, LONG_LINE = 300, NEXT_LINE = 0x85, ESCAPE = 033, MASKS_AT_ONCE = 64 };

typedef struct {
    const char *name, *charset;
    bb_str mark;
    size_t unit; /* the bytes of a character; 0 for UTF-8 */
    bool big_endian;
    uint32_t lowest, highest; /* of the characters above ASCII */
} encoding;

/* The first that fits is taken. */
static const encoding encodings[] = {
    {"ASCII", "us-ascii", BB_STR_INIT(""), 1, false, NEXT_LINE, NEXT_LINE},
    {"Unicode text, UTF-8 (with BOM)", "utf-8", BB_STR_INIT("\xef\xbb\xbf"), 0, false, 0x80, 0x10ffff},
    {"Unicode text, UTF-8", "utf-8", BB_STR_INIT(""), 0, false, 0x80, 0x10ffff},
    {"Unicode text, UTF-32, little-endian", "utf-32le", BB_STR_INIT("\xff\xfe\0\0"), 4, false, 0x80, 0x10ffff},
    {"Unicode text, UTF-32, big-endian", "utf-32be", BB_STR_INIT("\0\0\xfe\xff"), 4, true, 0x80, 0x10ffff},
    {"Unicode text, UTF-16, little-endian", "utf-16le", BB_STR_INIT("\xff\xfe"), 2, false, 0x80, 0xfffd},
    {"Unicode text, UTF-16, big-endian", "utf-16be", BB_STR_INIT("\xfe\xff"), 2, true, 0x80, 0xfffd},
    {"ISO-8859", "iso-8859-1", BB_STR_INIT(""), 1, false, 0xa0, 0xff},
    {"Non-ISO extended-ASCII", "unknown-8bit", BB_STR_INIT(""), 1, false, 0x80, 0xff},
};

typedef struct {
    bool crlf, cr, lf, nel, escapes, overstrikes;
    size_t longest_line;
} features;

/* Takes the next character. A sequence that the end of the text cuts short counts as none. */
static bool next_character(const encoding *e, bb_str *text, uint32_t *code)
{
    size_t length = e->unit;
    if (text->len < BB_MAX(length, 1))
        return false;
    if (length) {
        *code = length == 1 ? (unsigned char)text->ptr[0] : (uint32_t)bb_sample_number(*text, 0, length, e->big_endian);
    } else {
        bb_char c = bb_utf8_decode(*text);
        unsigned char first = (unsigned char)text->ptr[0];
        if (c.code >= BB_UTF8_INVALID && first >= 0xc2 && text->len < 2U + (first >= 0xe0) + (first >= 0xf0))
            return false;
        *code = c.code;
        length = c.length;
    }
    *text = bb_str_drop(*text, length);
    return true;
}

/* How far a survey has come. */
typedef struct {
    features found;
    uint32_t previous;
    size_t column;
    bool is_beyond_ascii;
} progress;

/* For characters that show nothing but the length of their line. */
static void pass_plain(progress *p, size_t count)
{
    p->found.cr |= p->previous == '\r';
    p->previous = ' ';
    p->column += count;
}

/* Returns false for a character that no text in the encoding has. */
static BB_ALWAYS_INLINE bool pass_character(progress *p, const encoding *e, uint32_t code)
{
    features *found = &p->found;
    if (code == '\n' || code == '\r' || code == NEXT_LINE) {
        found->crlf |= code == '\n' && p->previous == '\r';
        found->lf |= code == '\n' && p->previous != '\r';
        found->cr |= code != '\n' && p->previous == '\r';
        found->nel |= code == NEXT_LINE;
        found->longest_line = BB_MAX(found->longest_line, p->column);
        p->previous = code;
        p->column = 0;
    } else {
        found->escapes |= code == ESCAPE;
        found->overstrikes |= code == '\b';
        pass_plain(p, 1);
    }
    p->is_beyond_ascii |= code >= 0x80;
    return (code >= '\a' && code <= '\r') || code == ESCAPE || code == NEXT_LINE || bb_is_print((int)code) ||
           (code >= e->lowest && code <= e->highest);
}

static bool pass_wide_text(progress *p, const encoding *e, bb_str text)
{
    for (uint32_t code; next_character(e, &text, &code);) {
        if (!pass_character(p, e, code))
            return false;
    }
    return true;
}

/* Where ASCII stands for itself, only the bytes other than tabs and printable ones need a look. */
static bool pass_narrow_text(progress *p, const encoding *e, bb_str text)
{
    static const bb_byte_set unusual = {
        {{3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 3, 3, 3, 3, 3, 0x83},
         {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255}}};
    uint64_t masks[MASKS_AT_ONCE];
    size_t done = 0;
    for (size_t start = 0, word = 0; start < text.len; start += BB_SCAN_BLOCK, word = (word + 1) % MASKS_AT_ONCE) {
        if (!word)
            bb_scan_set_masks(bb_str_slice(text, start, start + (size_t)MASKS_AT_ONCE * BB_SCAN_BLOCK), &unusual,
                              masks);
        for (uint64_t left = masks[word]; left; left &= left - 1) {
            size_t at = start + (size_t)__builtin_ctzll(left);
            if (at < done)
                continue;
            if (at > done)
                pass_plain(p, at - done);
            if (text.ptr[at] == '\n') {
                pass_character(p, e, '\n');
                done = at + 1;
                continue;
            }
            bb_str rest = bb_str_drop(text, at);
            uint32_t code;
            if (!next_character(e, &rest, &code))
                return true;
            if (!pass_character(p, e, code))
                return false;
            done = text.len - rest.len;
        }
    }
    if (done < text.len)
        pass_plain(p, text.len - done);
    return true;
}

/* Returns false unless `text` is in the encoding. */
static bool survey(const encoding *e, bb_str text, features *found)
{
    progress p = {0};
    if (!bb_str_skip(&text, e->mark) || !(e->unit > 1 ? pass_wide_text(&p, e, text) : pass_narrow_text(&p, e, text)))
        return false;
    *found = p.found;
    found->longest_line = BB_MAX(found->longest_line, p.column);
    found->cr |= p.previous == '\r' && !found->crlf;
    return e->unit || (e->mark.len && text.len) || p.is_beyond_ascii;
}

static const encoding *encoding_of(bb_run *run, bb_str text, features *found)
{
    text = bb_str_take(text, TEXT_SAMPLE);
    for (size_t i = 0; i < BB_COUNT(encodings); i++) {
        bb_tick(run, text.len / 8);
        if (survey(&encodings[i], text, found))
            return &encodings[i];
    }
    return NULL;
}

const char *bb_sample_charset(const bb_sample *sample)
{
    features found;
    const encoding *e = encoding_of(sample->call->run, sample->bytes, &found);
    return e ? e->charset : NULL;
}

static void add_features(bb_buf *out, const features *found)
{
    static const char *const names[] = {"CRLF", "CR", "LF", "NEL"};
    const bool endings[] = {found->crlf, found->cr, found->lf, found->nel};
    if (found->longest_line > LONG_LINE)
        bb_buf_printf(out, ", with very long lines (%zu)", found->longest_line);
    if (found->crlf || found->cr || found->nel || !found->lf) {
        size_t count = 0;
        for (size_t i = 0; i < BB_COUNT(names); i++) {
            if (endings[i])
                bb_buf_printf(out, "%s%s", count++ ? ", " : ", with ", names[i]);
        }
        bb_buf_add_text(out, count ? " line terminators" : ", with no line terminators");
    }
    bb_buf_add_text(out, found->escapes ? ", with escape sequences" : "");
    bb_buf_add_text(out, found->overstrikes ? ", with overstriking" : "");
}

/* Languages are told by their ASCII alone. */
static bool find_language(bb_sample *sample, const encoding *e)
{
    bb_str whole = sample->bytes, text = bb_str_slice(whole, e->mark.len, TEXT_SAMPLE);
    bb_buf narrow = bb_buf_new(sample->call->heap);
    for (uint32_t code; e->unit > 1 && next_character(e, &text, &code);)
        bb_buf_add_byte(&narrow, (char)BB_MIN(code, 0xff));
    sample->bytes = e->unit > 1 ? bb_buf_str(&narrow) : text;
    bool found = bb_sample_language(sample);
    sample->bytes = whole;
    bb_buf_free(&narrow);
    return found;
}

bool bb_sample_text(bb_sample *sample)
{
    bb_str text = sample->bytes;
    while (text.len > 1 && !bb_str_last(text))
        text.len--;
    bb_tick_bytes(sample->call->run, sample->bytes.len - text.len);
    text.len += text.len % 2 && !(sample->bytes.len % 2) && text.ptr[0] == '\xff';
    features found;
    const encoding *e = text.len > 1 ? encoding_of(sample->call->run, text, &found) : NULL;
    if (!e)
        return false;
    bb_buf *out = &sample->description;
    sample->mime_type = "text/plain";
    bool is_executable = false;
    if (find_language(sample, e)) {
        is_executable = bb_str_ends(bb_buf_str(out), BB_STR(" text executable"));
        out->len -= is_executable ? strlen(" text executable") : 0;
        bb_buf_add_text(out, ", ");
    }
    bb_buf_add_text(out, e->name);
    bb_buf_add_text(out, is_executable ? " text executable" : " text");
    add_features(out, &found);
    return true;
}
