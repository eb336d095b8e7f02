/* Whether a text is JSON or CSV. As in file 5.44, JSON may have trailing commas and loosely written numbers. */
#include "commands/files/file.h"

enum { DEEPEST_JSON = 500, CSV_LINES_CHECKED = 10, FEWEST_CSV_LINES = 3 };

static bool skip_token(bb_str *text, char token)
{
    *text = bb_str_trim_start(*text);
    return bb_str_skip(text, (bb_str){&token, 1});
}

/* The opening quote has been taken. */
static bool skip_string(bb_str *text)
{
    for (size_t i = 0; i < text->len && text->ptr[i]; i++) {
        if (text->ptr[i] == '"') {
            *text = bb_str_drop(*text, i + 1);
            return true;
        }
        if (text->ptr[i] == '\\' && !bb_str_has(BB_STR("\"\\/bfnrtu"), bb_str_at(*text, ++i)))
            break;
    }
    return false;
}

static bool skip_number(bb_str *text)
{
    bool has_digit = false;
    for (; text->len && (bb_is_digit(text->ptr[0]) || bb_str_has(BB_STR("+-.eE"), text->ptr[0]));
         *text = bb_str_drop(*text, 1))
        has_digit |= bb_is_digit(text->ptr[0]);
    return has_digit;
}

static bool skip_value(bb_run *run, bb_str *text, int depth)
{
    bb_stack_check(run);
    bb_tick(run, 1);
    if (skip_token(text, '"'))
        return skip_string(text);
    bool is_object = skip_token(text, '{');
    if (!is_object && !skip_token(text, '['))
        return bb_str_skip(text, BB_STR("true")) || bb_str_skip(text, BB_STR("false")) ||
               bb_str_skip(text, BB_STR("null")) || skip_number(text);
    char end = is_object ? '}' : ']';
    do {
        if (skip_token(text, end))
            return true;
        if (is_object && !(skip_token(text, '"') && skip_string(text) && skip_token(text, ':')))
            return false;
        if (depth == DEEPEST_JSON || !skip_value(run, text, depth + 1))
            return false;
    } while (skip_token(text, ','));
    return skip_token(text, end);
}

bool bb_sample_json(bb_sample *sample)
{
    bb_run *run = sample->call->run;
    bb_tick_bytes(run, sample->bytes.len);
    bb_str text = bb_str_trim_start(sample->bytes);
    char first = bb_str_at(text, 0);
    if ((first != '{' && first != '[') || !skip_value(run, &text, 0))
        return false;
    text = bb_str_trim_start(text);
    if (!text.len)
        return bb_sample_is(sample, "application/json", "JSON text data");
    return text.ptr[0] == first && skip_value(run, &text, 0) &&
           bb_sample_is(sample, "application/x-ndjson", "New Line Delimited JSON text data");
}

bool bb_sample_csv(bb_sample *sample)
{
    bb_str text = sample->bytes;
    size_t lines = 0, commas = 0, first_commas = 0, i = 0;
    for (bool is_quoted = false; i < text.len && lines < CSV_LINES_CHECKED; i++) {
        is_quoted ^= text.ptr[i] == '"';
        commas += !is_quoted && text.ptr[i] == ',';
        if (is_quoted || text.ptr[i] != '\n')
            continue;
        if (!commas || (lines++ && commas != first_commas))
            return false;
        first_commas = commas;
        commas = 0;
    }
    bb_tick(sample->call->run, i / 8);
    return lines >= FEWEST_CSV_LINES && bb_sample_charset(sample) && bb_sample_is(sample, "text/csv", "CSV text");
}
