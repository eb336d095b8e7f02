/* The bodies that curl's options describe. Every file is one of the sandbox's. */
#include <inttypes.h>

#include "commands/net/curl_parts.h"
#include "fs/path.h"

bb_str bb_curl_read_file(bb_call *call, bb_str path)
{
    int error;
    bb_reader *reader = bb_open_input(call, path, &error);
    bb_str bytes = reader ? bb_read_all(reader) : BB_STR("");
    if (error || (error = reader->error)) {
        bb_warn(call, "(%d) Failed to open/read local data from file '%.*s': %s", CURLE_READ_ERROR, BB_FMT(path),
                bb_error_text(error));
        bb_exit(call, CURLE_READ_ERROR);
    }
    return bytes.ptr ? bytes : BB_STR("");
}

static bb_str without_line_ends(bb_call *call, bb_str text)
{
    bb_buf kept = bb_buf_new(call->heap);
    bb_tick_bytes(call->run, text.len);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != '\r' && text.ptr[i] != '\n')
            bb_buf_add_byte(&kept, text.ptr[i]);
    }
    return bb_buf_str(&kept);
}

/* TEXT, =TEXT, NAME=TEXT, @FILE or NAME@FILE. */
static bb_str encode_field(bb_call *call, bb_str argument)
{
    size_t equals = bb_str_find(argument, '='), mark = equals == BB_NOT_FOUND ? bb_str_find(argument, '@') : equals;
    bb_buf field = bb_buf_new(call->heap);
    bb_str value = argument;
    if (mark != BB_NOT_FOUND) {
        bb_buf_add(&field, bb_str_take(argument, mark));
        bb_buf_add_text(&field, mark ? "=" : "");
        value = bb_str_drop(argument, mark + 1);
    }
    bb_url_encode(&field, mark == equals ? value : bb_curl_read_file(call, value), "+");
    return bb_buf_str(&field);
}

bb_str bb_curl_data(bb_call *call, bb_curl_data_kind kind, bb_str argument)
{
    if (kind == BB_DATA_ENCODED)
        return encode_field(call, argument);
    if (kind == BB_DATA_RAW || !bb_str_skip(&argument, BB_STR("@")))
        return argument;
    bb_str contents = bb_curl_read_file(call, argument);
    return kind == BB_DATA_TEXT ? without_line_ends(call, contents) : contents;
}

/* Forms */

typedef struct {
    bb_str name;
    bb_str contents;
    bb_str file_name; /* these two have a null pointer when the part has none */
    bb_str type;
} form_part;

static bb_str type_by_name(bb_str file_name)
{
    static const char *const types[][2] = {
        {".gif", "image/gif"},       {".jpg", "image/jpeg"},      {".jpeg", "image/jpeg"}, {".png", "image/png"},
        {".svg", "image/svg+xml"},   {".txt", "text/plain"},      {".htm", "text/html"},   {".html", "text/html"},
        {".pdf", "application/pdf"}, {".xml", "application/xml"},
    };
    bb_str ending = bb_str_drop(file_name, bb_str_find_last(file_name, '.'));
    for (size_t i = 0; i < BB_COUNT(types); i++) {
        if (bb_str_eq_ignoring_case(ending, bb_str_of(types[i][0])))
            return bb_str_of(types[i][1]);
    }
    return BB_STR("application/octet-stream");
}

/* Takes the text up to a semicolon, or a string in double quotes, and then the semicolon. */
static bb_str take_word(bb_call *call, bb_str *rest)
{
    *rest = bb_str_trim_start(*rest);
    bb_buf unquoted = bb_buf_new(call->heap);
    size_t end = 1;
    bool opens = bb_str_at(*rest, 0) == '"';
    for (; opens && end < rest->len && rest->ptr[end] != '"'; end++) {
        char next = bb_str_at(*rest, end + 1);
        end += rest->ptr[end] == '\\' && (next == '"' || next == '\\');
        bb_buf_add_byte(&unquoted, rest->ptr[end]);
    }
    bool is_quoted = opens && end < rest->len;
    *rest = bb_str_drop(*rest, is_quoted ? end : 0);
    bb_str plain = bb_str_take(*rest, bb_str_find(*rest, ';'));
    *rest = bb_str_drop(*rest, plain.len + 1);
    return is_quoted ? bb_buf_str(&unquoted) : bb_str_trim_end(plain);
}

/* TEXT, @FILE or <FILE, and then ";type=TYPE" and ";filename=NAME". */
static void parse_value(bb_call *call, bb_str rest, form_part *part)
{
    bool uploads = bb_str_skip(&rest, BB_STR("@")), reads = uploads || bb_str_skip(&rest, BB_STR("<"));
    bb_str word = take_word(call, &rest);
    part->contents = reads ? bb_curl_read_file(call, word) : word;
    if (uploads)
        part->file_name = bb_path_base(word);
    while ((rest = bb_str_trim_start(rest)).len) {
        bb_tick_bytes(call->run, rest.len);
        if (bb_str_skip(&rest, BB_STR("filename=")))
            part->file_name = take_word(call, &rest);
        else if (bb_str_skip(&rest, BB_STR("type=")))
            part->type = take_word(call, &rest);
        else if (part->type.ptr)
            part->type =
                bb_str_concat(call->heap, bb_str_concat(call->heap, part->type, BB_STR(";")), take_word(call, &rest));
        else
            bb_fail(call, "option -F: unknown form field: %.*s", BB_FMT(rest));
    }
    if (!bb_http_is_header_value(part->type))
        bb_fail(call, "option -F: is badly used here");
    if (uploads && !part->type.ptr)
        part->type = type_by_name(part->file_name);
}

static void add_parameter(bb_buf *body, const char *name, bb_str value)
{
    bb_buf_printf(body, "; %s=\"", name);
    for (size_t i = 0; i < value.len; i++) {
        if (bb_str_has(BB_STR("\"\r\n"), value.ptr[i]))
            bb_buf_printf(body, "%%%02X", value.ptr[i]);
        else
            bb_buf_add_byte(body, value.ptr[i]);
    }
    bb_buf_add_byte(body, '"');
}

void bb_curl_form_add(bb_call *call, bb_curl_form *form, bb_str argument, bool literal)
{
    size_t equals = bb_str_find(argument, '=');
    if (equals == BB_NOT_FOUND)
        bb_fail(call, "option -F: is badly used here");
    form_part part = {.name = bb_str_take(argument, equals), .contents = bb_str_drop(argument, equals + 1)};
    if (!literal)
        parse_value(call, part.contents, &part);
    if (!form->boundary.len) {
        uint64_t unique;
        call->run->engine->host->random(&unique, sizeof unique);
        form->boundary = bb_str_printf(call->heap, "------------------------%016" PRIx64, unique);
        form->body = bb_buf_new(call->heap);
    }
    bb_buf *body = &form->body;
    bb_buf_printf(body, "--%s\r\nContent-Disposition: form-data", form->boundary.ptr);
    add_parameter(body, "name", part.name);
    if (part.file_name.ptr)
        add_parameter(body, "filename", part.file_name);
    if (part.type.ptr)
        bb_buf_printf(body, "\r\nContent-Type: %.*s", BB_FMT(part.type));
    bb_buf_add_text(body, "\r\n\r\n");
    bb_buf_add(body, part.contents);
    bb_buf_add_text(body, "\r\n");
    bb_tick_bytes(call->run, part.contents.len);
}

bb_str bb_curl_form_finish(bb_curl_form *form)
{
    bb_buf_printf(&form->body, "--%s--\r\n", form->boundary.ptr);
    return bb_buf_str(&form->body);
}
