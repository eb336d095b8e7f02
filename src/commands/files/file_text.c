/* Whether contents are text, in which encoding, and how their lines end. */
#include "base/utf8.h"
#include "commands/files/file.h"

enum { TEXT_SAMPLE = 64 * 1024, LONG_LINE = 300, NEXT_LINE = 0x85, ESCAPE = 033 };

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

static bool is_text(const encoding *e, uint32_t code)
{
    return (code >= '\a' && code <= '\r') || code == ESCAPE || code == NEXT_LINE ||
           (code >= e->lowest && code <= e->highest);
}

/* Returns false unless `text` is in the encoding. */
static bool survey(const encoding *e, bb_str text, features *found)
{
    if (!bb_str_skip(&text, e->mark))
        return false;
    *found = (features){0};
    bool is_proven = e->unit || (e->mark.len && text.len);
    size_t column = 0;
    uint32_t previous = 0;
    for (uint32_t code; next_character(e, &text, &code); previous = code) {
        found->cr |= previous == '\r' && code != '\n';
        column++;
        if (!bb_is_print((int)code)) {
            if (!is_text(e, code))
                return false;
            is_proven |= code >= 0x80;
            found->crlf |= code == '\n' && previous == '\r';
            found->lf |= code == '\n' && previous != '\r';
            found->nel |= code == NEXT_LINE;
            found->escapes |= code == ESCAPE;
            found->overstrikes |= code == '\b';
            column = code == '\n' || code == '\r' || code == NEXT_LINE ? 0 : column;
        }
        found->longest_line = BB_MAX(found->longest_line, column);
    }
    found->cr |= previous == '\r' && !found->cr && !found->crlf;
    return is_proven;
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
    bb_buf_printf(out, "%s text%s", e->name, is_executable ? " executable" : "");
    add_features(out, &found);
    return true;
}
