/* curl: fetches URLs over HTTP and HTTPS, as far as the application's policy allows.
 *
 * Unlike the real one it has no progress meter, takes [] and {} in URLs as they are, sends methods in upper case,
 * and lets a redirect turn a POST into a GET even after -X. A request that the policy denies exits with 6. */
#include "commands/net/curl.h"

#include <inttypes.h>

#include "base/number.h"
#include "commands/net/curl_options.h"
#include "fs/path.h"

enum { LONGEST_BACK_OFF = 600 };

typedef struct {
    bb_http_receiver receiver;
    bb_call *call;
    bb_curl_options options;
    bb_http_session *session;
    bb_writer *header_output; /* may be NULL */
    bb_writer *output;        /* NULL until there is something to write */
    bb_curl_result result;
} curl_state;

BB_PRINTF(2) static void warn(curl_state *s, const char *format, ...)
{
    if (s->options.silent)
        return;
    bb_buf text = bb_buf_new(s->call->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_add_text(&text, "Warning: ");
    bb_buf_vprintf(&text, format, arguments);
    va_end(arguments);
    bb_buf_add_byte(&text, '\n');
    bb_write_stderr(s->call, bb_buf_str(&text));
    bb_buf_free(&text);
}

static void report_error(curl_state *s, const bb_net_error *error)
{
    if (error->code && (!s->options.silent || s->options.shows_errors))
        bb_warn(s->call, "(%d) %s%.*s", error->code, error->outcome == BB_NET_DENIED ? "Access denied: " : "",
                BB_FMT(error->message));
}

/* Output */

static bool fail_writing(bb_net_error *error)
{
    return bb_net_fail(error, CURLE_WRITE_ERROR, BB_STR("Failure writing output to destination"));
}

/* An empty path or "-" is stdout. NULL after a warning. A failed write only sets the writer's error. */
static bb_writer *open_output(curl_state *s, bb_str path)
{
    bb_call *call = s->call;
    int error = 0;
    bb_writer *writer = !path.len || bb_str_is(path, "-") ? bb_output_to(call, bb_fds_get(call->fds, BB_STDOUT))
                                                          : bb_open_output(call, path, BB_OPEN_REPLACE, &error);
    if (writer)
        writer->failed = NULL;
    else
        warn(s, "Failed to open the file %.*s: %s", BB_FMT(path), bb_error_text(error));
    return writer;
}

static bool write_now(bb_writer *writer, bb_str bytes, bb_net_error *error)
{
    if (writer) {
        bb_write(writer, bytes);
        bb_writer_flush(writer);
    }
    return (writer && !writer->error) || fail_writing(error);
}

/* What cannot be made shows when the file is opened. */
static void make_parents(bb_call *call, bb_str path)
{
    bb_str directory = bb_path_directory(path);
    for (bb_str rest = directory, name; bb_path_next(&rest, &name);)
        (void)bb_vfs_mkdir(call->vfs, bb_str_drop_last(directory, rest.len), 0750);
}

static bool on_body(bb_http_receiver *receiver, bb_str bytes, bb_net_error *error)
{
    curl_state *s = (curl_state *)receiver;
    if (!s->output && s->options.creates_directories)
        make_parents(s->call, s->result.file);
    if (!s->output)
        s->output = open_output(s, s->result.file);
    return write_now(s->output, bytes, error);
}

static void trace(bb_call *call, const char *mark, bb_str lines)
{
    bb_buf text = bb_buf_new(call->heap);
    for (bb_str line; bb_str_split(&lines, '\n', &line) && lines.ptr;)
        bb_buf_printf(&text, "%s %.*s\n", mark, BB_FMT(line));
    bb_write_stderr(call, bb_buf_str(&text));
    bb_buf_free(&text);
}

static bool check_status(curl_state *s, int status, bb_net_error *error)
{
    return status < 400 || bb_net_fail(error, CURLE_HTTP_RETURNED_ERROR,
                                       bb_str_printf(s->call->heap, "The requested URL returned error: %d", status));
}

static bool on_head(bb_http_receiver *receiver, const bb_http_response *response, bb_net_error *error)
{
    curl_state *s = (curl_state *)receiver;
    if (s->options.verbose) {
        trace(s->call, ">", response->sent);
        trace(s->call, "<", response->head);
    }
    if (s->header_output && !write_now(s->header_output, response->head, error))
        return false;
    if (s->options.includes_head && !on_body(receiver, response->head, error))
        return false;
    return !s->options.fails || check_status(s, response->status, error);
}

/* Trying */

static void attempt(curl_state *s, const bb_http_request *request)
{
    bb_curl_result *result = &s->result;
    /* Writing nothing makes the file of a response that has no body. */
    if (bb_http_fetch(s->session, request, &s->receiver, &result->response, &result->error) &&
        on_body(&s->receiver, BB_STR(""), &result->error) && s->options.fails_with_body)
        check_status(s, result->response.status, &result->error);
    if (s->output)
        bb_close_output(s->call, s->output);
    s->output = NULL;
    report_error(s, &result->error);
}

/* Why another try is worth making, or NULL. */
static const char *reason_to_retry(const curl_state *s)
{
    int code = s->result.error.code, status = s->result.response.status;
    if (s->result.error.outcome == BB_NET_DENIED)
        return NULL;
    if (code == CURLE_OPERATION_TIMEDOUT || code == CURLE_COULDNT_RESOLVE_HOST)
        return ": timeout";
    if (code == CURLE_COULDNT_CONNECT && s->options.retries_refusals)
        return ": connection refused";
    bool is_passing = status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
    if (is_passing && (!code || code == CURLE_HTTP_RETURNED_ERROR))
        return ": HTTP error";
    return code && s->options.retries_all_errors ? "(retrying all errors)" : NULL;
}

static uint64_t seconds_to_wait(const curl_state *s, uint64_t back_off)
{
    const bb_http_header *header = bb_http_find_header(&s->result.response.headers, BB_STR("Retry-After"));
    uint64_t own = s->options.retry_delay ? s->options.retry_delay : back_off, asked;
    return header && bb_parse_uint(header->value, &asked) ? BB_MAX(asked, own) : own;
}

static void attempt_with_retries(curl_state *s, const bb_http_request *request)
{
    bb_run *run = s->call->run;
    int64_t last_start = s->options.retry_max_time ? bb_clock_after(run, (double)s->options.retry_max_time) : BB_NEVER;
    attempt(s, request);
    const char *reason;
    for (uint64_t left = s->options.retries, back_off = 1; left && (reason = reason_to_retry(s)); left--) {
        uint64_t seconds = seconds_to_wait(s, back_off);
        int64_t start = bb_clock_after(run, (double)seconds);
        if (start >= last_start)
            return;
        warn(s, "Problem %s. Will retry in %" PRIu64 " seconds. %" PRIu64 " retries left.", reason, seconds, left);
        bb_sleep_until(run, start);
        back_off = BB_MIN(back_off * 2, LONGEST_BACK_OFF);
        attempt(s, request);
    }
}

/* URLs */

static bool has_scheme(bb_str url)
{
    size_t length = 0;
    while (bb_is_alnum(bb_str_at(url, length)) || bb_str_has(BB_STR("+-."), bb_str_at(url, length)))
        length++;
    return bb_str_starts(bb_str_drop(url, length), BB_STR(":/"));
}

/* What follows the last slash of the URL's path; empty when there is no path. */
static bb_str file_name_in(bb_str url)
{
    url = bb_str_take(url, BB_MIN(bb_str_find(url, '?'), bb_str_find(url, '#')));
    bb_str path = has_scheme(url) ? bb_str_drop(url, bb_str_find(url, ':') + strlen("://")) : url;
    size_t slash = bb_str_find_last(path, '/');
    return slash == BB_NOT_FOUND ? BB_STR("") : bb_str_drop(path, slash + 1);
}

/* Adds what the options imply: a scheme, the name of an upload, and a query. */
static bb_str complete_url(curl_state *s, bb_str url, bb_str upload)
{
    url = bb_str_take(url, bb_str_find(url, '#'));
    bb_str start = bb_str_take(url, bb_str_find(url, '?')), query = bb_str_drop(url, start.len);
    bb_buf whole = bb_buf_new(s->call->heap);
    bb_buf_add_text(&whole, has_scheme(url) ? "" : "http://");
    bb_buf_add(&whole, start);
    if (upload.len && !bb_str_is(upload, "-") && !file_name_in(start).len) {
        bb_buf_add_text(&whole, bb_str_last(start) == '/' ? "" : "/");
        bb_url_encode(&whole, bb_path_base(upload), "%20");
    }
    bb_buf_add(&whole, query);
    if (s->options.query.len && query.len != 1)
        bb_buf_add_byte(&whole, query.len ? '&' : '?');
    bb_buf_add(&whole, s->options.query);
    return bb_buf_str(&whole);
}

static bool choose_file(curl_state *s)
{
    bb_curl_result *result = &s->result;
    if (result->index >= s->options.outputs.count)
        return true;
    bb_str name = s->options.outputs.items[result->index];
    if (!name.ptr && !(name = file_name_in(result->url)).len)
        return bb_net_fail(&result->error, CURLE_WRITE_ERROR, BB_STR("Remote file name has no length"));
    bb_buf path = bb_buf_new(s->call->heap);
    if (!bb_str_is(name, "-"))
        bb_buf_add(&path, s->options.output_directory);
    bb_path_append(&path, name);
    result->file = bb_buf_str(&path);
    return true;
}

static int transfer(curl_state *s, size_t index)
{
    const bb_curl_options *options = &s->options;
    s->result = (bb_curl_result){.index = index, .url = options->urls.items[index]};
    bb_str upload = index < options->uploads.count ? options->uploads.items[index] : BB_STR("");
    bb_http_request request = options->request;
    request.url = complete_url(s, s->result.url, upload);
    if (upload.len)
        request.body = bb_curl_read_file(s->call, upload);
    if (!request.method.ptr)
        request.method = upload.len ? BB_STR("PUT") : BB_STR("GET");
    if (choose_file(s))
        attempt_with_retries(s, &request);
    else
        report_error(s, &s->result.error);
    bb_curl_report(s->call, options->write_out, &s->result);
    return s->result.error.code;
}

/* Cookies. A file that is missing has none, as before the first request of a session. */

static void load_cookies(curl_state *s)
{
    if (s->options.cookie_jar.ptr)
        bb_http_load_cookies(s->session, BB_STR(""));
    for (size_t i = 0; i < s->options.cookie_files.count; i++) {
        int error;
        bb_reader *file = bb_open_input(s->call, s->options.cookie_files.items[i], &error);
        bb_http_load_cookies(s->session, file ? bb_read_all(file) : BB_STR(""));
    }
}

static void save_cookies(curl_state *s)
{
    bb_buf text = bb_buf_new(s->call->heap);
    bb_buf_add_text(&text, "# Netscape HTTP Cookie File\n\n");
    bb_http_save_cookies(s->session, &text);
    bb_net_error error;
    if (!write_now(open_output(s, s->options.cookie_jar), bb_buf_str(&text), &error))
        warn(s, "failed to save cookies in %.*s", BB_FMT(s->options.cookie_jar));
}

static int curl_main(bb_call *call)
{
    curl_state s = {.receiver = {on_head, on_body}, .call = call};
    bb_curl_parse(call, &s.options);
    if (s.options.header_file.ptr && !(s.header_output = open_output(&s, s.options.header_file))) {
        fail_writing(&s.result.error);
        report_error(&s, &s.result.error);
        return s.result.error.code;
    }
    s.session = bb_http_session_new(call->heap, ((const bb_curl_command *)call->command)->policy);
    load_cookies(&s);
    int status = 0;
    for (size_t i = 0; i < s.options.urls.count; i++)
        status = transfer(&s, i);
    if (s.options.cookie_jar.ptr)
        save_cookies(&s);
    return status;
}

static const bb_command curl_command = {
    .name = "curl",
    .main = curl_main,
    .usage = "[OPTION]... URL...",
    .summary = "Fetch URLs over HTTP or HTTPS, as far as the sandbox's network policy allows.",
    .options = bb_curl_option_table,
    .option_rules = BB_OPTIONS_NO_STANDARD,
    .failure_status = CURLE_FAILED_INIT,
};

bb_curl_command bb_curl_with_policy(const bb_net_policy *policy)
{
    return (bb_curl_command){curl_command, policy};
}
