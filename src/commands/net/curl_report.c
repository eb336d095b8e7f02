/* curl's --write-out. */
#include <inttypes.h>

#include "base/escape.h"
#include "commands/net/curl_parts.h"

enum { MICROSECONDS = 1000000 };

typedef struct {
    bb_call *call;
    const bb_curl_result *result;
    bb_buf text; /* not yet written */
    bool to_stderr;
} report;

static void flush(report *r)
{
    if (r->to_stderr)
        bb_write_stderr(r->call, bb_buf_str(&r->text));
    else
        bb_write(r->call->out, bb_buf_str(&r->text));
    r->text.len = 0;
}

static bb_str last_header(const bb_http_response *response, bb_str name)
{
    const bb_http_header *header = bb_http_find_header(&response->headers, name);
    return header ? header->value : BB_STR("");
}

static bb_str first_header(report *r, bb_str name)
{
    const bb_http_headers *headers = &r->result->response.headers;
    bb_tick(r->call->run, headers->count / 4);
    for (size_t i = 0; i < headers->count; i++) {
        if (bb_str_eq_ignoring_case(headers->items[i].name, name))
            return headers->items[i].value;
    }
    return BB_STR("");
}

static uint64_t speed(uint64_t bytes, const bb_http_response *response)
{
    return response->total_microseconds ? bytes * MICROSECONDS / (uint64_t)response->total_microseconds : 0;
}

static bool add_text_variable(report *r, bb_str name)
{
    const bb_http_response *response = &r->result->response;
    bool is_secure = bb_str_starts(response->url, BB_STR("https:"));
    const struct {
        const char *name;
        bb_str value;
    } variables[] = {
        {"content_type", last_header(response, BB_STR("Content-Type"))},
        {"errormsg", r->result->error.message},
        {"filename_effective", r->result->file},
        {"http_version", response->status ? response->version : BB_STR("0")},
        {"method", response->method},
        {"redirect_url", response->location},
        {"remote_ip", response->address},
        {"scheme", bb_str_take(BB_STR("HTTPS"), response->status ? strlen("HTTP") + is_secure : 0)},
        {"url", r->result->url},
        {"url_effective", response->url},
    };
    for (size_t i = 0; i < BB_COUNT(variables); i++) {
        if (bb_str_is(name, variables[i].name)) {
            bb_buf_add(&r->text, variables[i].value);
            return true;
        }
    }
    return false;
}

static bool add_number_variable(report *r, bb_str name)
{
    const bb_http_response *response = &r->result->response;
    const int64_t *times = response->microseconds;
    const struct {
        const char *name;
        uint64_t value;
    } variables[] = {
        {"exitcode", (uint64_t)r->result->error.code},
        {"http_code", (uint64_t)response->status},
        {"num_headers", response->headers.count},
        {"num_redirects", response->redirects},
        {"remote_port", (uint64_t)response->port},
        {"response_code", (uint64_t)response->status},
        {"size_download", response->bytes_received},
        {"size_header", response->head.len},
        {"size_request", response->sent.len + response->bytes_sent},
        {"size_upload", response->bytes_sent},
        {"speed_download", speed(response->bytes_received, response)},
        {"speed_upload", speed(response->bytes_sent, response)},
        {"time_appconnect", (uint64_t)times[BB_TIME_TLS]},
        {"time_connect", (uint64_t)times[BB_TIME_CONNECT]},
        {"time_namelookup", (uint64_t)times[BB_TIME_LOOKUP]},
        {"time_pretransfer", (uint64_t)times[BB_TIME_READY]},
        {"time_redirect", (uint64_t)response->redirect_microseconds},
        {"time_starttransfer", (uint64_t)times[BB_TIME_FIRST_BYTE]},
        {"time_total", (uint64_t)response->total_microseconds},
        {"urlnum", r->result->index},
    };
    for (size_t i = 0; i < BB_COUNT(variables); i++) {
        uint64_t value = variables[i].value;
        if (!bb_str_is(name, variables[i].name))
            continue;
        if (bb_str_starts(name, BB_STR("time_")))
            bb_buf_printf(&r->text, "%" PRIu64 ".%06" PRIu64, value / MICROSECONDS, value % MICROSECONDS);
        else
            bb_buf_printf(&r->text, "%0*" PRIu64, bb_str_ends(name, BB_STR("_code")) ? 3 : 1, value);
        return true;
    }
    return false;
}

/* Returns false when the rest of the format is to be left out. */
static bool add_variable(report *r, bb_str name)
{
    bb_tick(r->call->run, 16 + r->result->response.headers.count / 4);
    if (bb_str_is(name, "onerror"))
        return r->result->error.code != 0;
    if (bb_str_is(name, "stdout") || bb_str_is(name, "stderr"))
        r->to_stderr = bb_str_is(name, "stderr");
    else if (!add_text_variable(r, name) && !add_number_variable(r, name))
        bb_warn(r->call, "unknown --write-out variable: '%.*s'", BB_FMT(name));
    return true;
}

/* Takes `opening`, a name and a closing brace, if they come next. */
static bool take_braced(report *r, bb_str *format, const char *opening, bb_str *name)
{
    bb_str rest = *format;
    if (!bb_str_skip(&rest, bb_str_of(opening)))
        return false;
    *name = bb_str_take(rest, bb_str_find(rest, '}'));
    bb_tick_bytes(r->call->run, name->len);
    if (name->len == rest.len)
        return false;
    *format = bb_str_drop(rest, name->len + 1);
    return true;
}

static void take_character(report *r, bb_str *format)
{
    char first = format->ptr[0], second = bb_str_at(*format, 1);
    bool is_escape = first == '\\' && bb_str_has(BB_STR("nrt"), second);
    bb_buf_add_byte(&r->text, is_escape ? bb_escape_value(second) : first);
    *format = bb_str_drop(*format, is_escape || (first == '%' && second == '%') ? 2 : 1);
}

void bb_curl_report(bb_call *call, bb_str format, const bb_curl_result *result)
{
    report r = {call, result, bb_buf_new(call->heap), false};
    for (bb_str name; format.len;) {
        bb_tick(call->run, 1);
        if (take_braced(&r, &format, "%header{", &name)) {
            bb_buf_add(&r.text, first_header(&r, name));
        } else if (take_braced(&r, &format, "%{", &name)) {
            flush(&r);
            if (!add_variable(&r, name))
                break;
        } else {
            take_character(&r, &format);
        }
    }
    flush(&r);
    bb_writer_flush(call->out);
    bb_buf_free(&r.text);
}
