/* Quoting and escapes for commands that are written in PHP. */
#include "helpers.h"

#include "base/escape.h"
#include "callout.h"
#include "pattern/regex.h"

typedef struct {
    bb_str text;
    bb_quote_style style;
    HashTable *words;
    bb_str octal;
    unsigned dialect;
    bool stopped;
    zend_string *result;
} text_job;

/* The GNU tools quote a name for a colon alone, and the package's helper does not. */
static bool is_plain_but_for_colons(bb_heap *heap, bb_str text)
{
    bb_buf masked = bb_buf_new(heap), quoted = bb_buf_new(heap);
    for (size_t i = 0; i < text.len; i++)
        bb_buf_add_byte(&masked, text.ptr[i] == ':' ? '_' : text.ptr[i]);
    bb_quote(&quoted, bb_buf_str(&masked), BB_QUOTE_FILE_IF_NEEDED, false);
    return quoted.len == text.len;
}

static void quote_text(bb_heap *heap, void *argument)
{
    text_job *job = argument;
    bb_buf quoted = bb_buf_new(heap);
    if (job->style == BB_QUOTE_FILE_IF_NEEDED && is_plain_but_for_colons(heap, job->text))
        bb_buf_add(&quoted, job->text);
    else
        bb_quote(&quoted, job->text, job->style, false);
    job->result = bb_php_copy(bb_buf_str(&quoted));
}

zend_string *bb_php_quote(bb_str text, bb_quote_style style)
{
    text_job job = {text, .style = style};
    bb_php_with_heap(quote_text, &job);
    return job.result;
}

static void quote_words(bb_heap *heap, void *argument)
{
    text_job *job = argument;
    bb_strs words = bb_php_array_values(heap, job->words);
    bb_buf line = bb_buf_new(heap);
    bb_buf_add(&line, job->text);
    for (size_t i = 0; i < words.count; i++) {
        bb_buf_add_byte(&line, ' ');
        bb_quote(&line, words.items[i], BB_QUOTE_SINGLE, false);
    }
    job->result = bb_php_copy(bb_buf_str(&line));
}

zend_string *bb_php_command_line(bb_str start, HashTable *words)
{
    text_job job = {start, .words = words};
    bb_php_with_heap(quote_words, &job);
    return job.result;
}

/* Decodes the escape that `text` starts with, and returns its length; 0 for a stopping \c. */
static size_t unescape_one(bb_buf *out, bb_str text, bb_regex *octal, unsigned dialect)
{
    bb_span digits;
    if (!bb_regex_search(octal, bb_str_drop(text, 1), 0, &digits, 1) || !digits.end)
        return bb_unescape_one(out, text, dialect);
    uint64_t value;
    bb_scan_uint(bb_str_slice(text, 1, 1 + digits.end), 8, &value, NULL);
    bb_buf_add_byte(out, (char)value);
    return 1 + digits.end;
}

static void unescape_text(bb_heap *heap, void *argument)
{
    text_job *job = argument;
    const char *error;
    bb_str pattern = bb_str_printf(heap, "^(?:%.*s)", BB_FMT(job->octal));
    bb_regex *octal = bb_regex_compile(heap, pattern, BB_REGEX_PERL, BB_REGEX_BYTES, &error);
    if (!octal) {
        zend_argument_value_error(2, "must be a regular expression: %s", error);
        return;
    }
    bb_buf out = bb_buf_new(heap);
    for (bb_str rest = job->text; rest.len && !job->stopped;) {
        size_t length = BB_MIN(bb_str_find(rest, '\\'), rest.len);
        bb_buf_add(&out, bb_str_take(rest, length));
        length = length ? length : unescape_one(&out, rest, octal, job->dialect);
        job->stopped = !length;
        rest = bb_str_drop(rest, length);
    }
    job->result = bb_php_copy(bb_buf_str(&out));
}

zend_string *bb_php_unescape(bb_str text, bb_str octal, bool honor_stop, bool *stopped)
{
    text_job job = {text, .octal = octal, .dialect = honor_stop ? BB_ESCAPE_STOP : 0};
    bb_php_with_heap(unescape_text, &job);
    *stopped = job.stopped;
    return job.result;
}
