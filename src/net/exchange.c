/* libcurl's callbacks only gather bytes. Whatever may unwind happens between calls into it. */
#include "net/exchange.h"

#include <fcntl.h>
#include <inttypes.h>

#include "base/scan.h"
#include "net/lookup.h"
#include "task/task.h"

enum { MAX_HEAD_SIZE = 256 * 1024, SLICE_MS = 10 };

static BB_NORETURN void out_of_memory(bb_http_session *session)
{
    bb_limit_exceeded(session->heap->run, BB_LIMIT_MEMORY_BYTES);
}

/* Sessions */

static void free_list(bb_http_session *session)
{
    curl_slist_free_all(session->list);
    session->list = NULL;
}

static void stop_transfer(bb_http_session *session)
{
    if (session->state.is_active)
        curl_multi_remove_handle(session->multi, session->easy);
    session->state.is_active = false;
}

static void finalize_session(bb_finalizer *finalizer)
{
    bb_http_session *session = BB_CONTAINER(finalizer, bb_http_session, finalizer);
    stop_transfer(session);
    curl_easy_cleanup(session->easy);
    curl_multi_cleanup(session->multi);
    curl_slist_free_all(session->host.entry);
    free_list(session);
}

/* A transfer may use its URL's handle, so the session must be finalized before every URL that exists by now. */
static void finalize_first(bb_http_session *session)
{
    bb_finalizer_remove(&session->finalizer);
    bb_finalizer_add(session->heap, &session->finalizer, finalize_session);
}

bb_http_session *bb_http_session_new(bb_heap *heap, const bb_net_policy *policy)
{
    bb_http_session *session = BB_NEW(heap, bb_http_session);
    session->heap = heap;
    session->policy = policy;
    session->host.addresses = bb_buf_new(heap);
    finalize_first(session);
    if (!(session->easy = curl_easy_init()) || !(session->multi = curl_multi_init()))
        out_of_memory(session);
    return session;
}

void bb_http_load_cookies(bb_http_session *session, bb_str lines)
{
    /* Any cookie turns libcurl's engine on, even one that it then rejects; a file name would make it open a file. */
    curl_easy_setopt(session->easy, CURLOPT_COOKIELIST, "#");
    for (bb_str line; bb_str_split(&lines, '\n', &line);) {
        bb_tick(session->heap->run, 100);
        if (!bb_str_has(line, '\t') && !bb_str_starts(line, BB_STR("Set-Cookie:")))
            continue;
        /* The copy is not freed, and so stands for libcurl's own in the run's memory. */
        curl_easy_setopt(session->easy, CURLOPT_COOKIELIST, bb_str_clone(session->heap, line).ptr);
    }
}

void bb_http_save_cookies(bb_http_session *session, bb_buf *out)
{
    free_list(session);
    curl_easy_getinfo(session->easy, CURLINFO_COOKIELIST, &session->list);
    for (const struct curl_slist *cookie = session->list; cookie; cookie = cookie->next)
        bb_buf_printf(out, "%s\n", cookie->data);
    free_list(session);
}

/* Callbacks */

static bool gather(bb_http_session *session, bb_inbox *inbox, bb_str bytes)
{
    size_t length = inbox->length + bytes.len;
    if (!inbox->bytes || length > bb_block_capacity(inbox->bytes)) {
        char *grown = bb_try_realloc(session->heap, inbox->bytes, length + length / 2);
        session->state.out_of_memory |= !grown;
        if (!grown)
            return false;
        inbox->bytes = grown;
    }
    bb_copy(inbox->bytes + inbox->length, bytes);
    inbox->length = length;
    return true;
}

static long get_long(bb_http_session *session, CURLINFO what)
{
    long value = 0;
    curl_easy_getinfo(session->easy, what, &value);
    return value;
}

/* What comes after the final head is a trailer, which is counted and dropped. */
static size_t on_header(char *bytes, size_t one, size_t count, void *argument)
{
    (void)one;
    bb_http_session *session = argument;
    bb_str line = {bytes, count};
    if ((session->state.head_size += count) > MAX_HEAD_SIZE)
        return 0;
    if (session->state.has_head)
        return count;
    session->state.has_head = !bb_str_trim(line).len && get_long(session, CURLINFO_RESPONSE_CODE) >= 200;
    return gather(session, &session->state.head, line) ? count : 0;
}

static size_t on_body(char *bytes, size_t one, size_t count, void *argument)
{
    (void)one;
    bb_http_session *session = argument;
    session->state.has_head = true;
    if ((session->state.body_size += count) > session->state.max_body)
        return 0;
    return gather(session, &session->state.body, (bb_str){bytes, count}) ? count : 0;
}

static int on_trace(CURL *easy, curl_infotype type, char *bytes, size_t count, void *argument)
{
    (void)easy;
    bb_http_session *session = argument;
    if (type == CURLINFO_HEADER_OUT)
        gather(session, &session->state.sent, (bb_str){bytes, count});
    return 0;
}

/* Each address is judged as its socket opens, so a name cannot change its meaning after the check. */
static curl_socket_t on_socket(void *argument, curlsocktype purpose, struct curl_sockaddr *target)
{
    (void)purpose;
    bb_http_session *session = argument;
    bb_address address;
    if (!bb_address_from_socket(&target->addr, &address))
        return CURL_SOCKET_BAD;
    if (session->policy->denies_private && !bb_address_is_public(&address)) {
        session->state.denied_address = true;
        session->state.address = address;
        return CURL_SOCKET_BAD;
    }
    curl_socket_t opened = socket(target->family, target->socktype, target->protocol);
    if (opened != CURL_SOCKET_BAD)
        fcntl(opened, F_SETFD, FD_CLOEXEC);
    return opened;
}

/* Starting */

/* A setting that does not take hold could be a safeguard, so none may fail. */
#define SET(session, option, value)                                       \
    do {                                                                  \
        if (curl_easy_setopt((session)->easy, option, value) != CURLE_OK) \
            (session)->state.out_of_memory = true;                        \
    } while (0)

static void set_text(bb_http_session *session, CURLoption option, bb_str text)
{
    text = bb_str_clone(session->heap, text);
    SET(session, option, text.ptr);
    bb_str_free(session->heap, text);
}

static void set_safeguards(bb_http_session *session)
{
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    SET(session, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    SET(session, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    SET(session, CURLOPT_PROXY, "");
    SET(session, CURLOPT_NOSIGNAL, 1L);
    SET(session, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    if (session->policy->ca_bundle) {
        SET(session, CURLOPT_CAINFO, session->policy->ca_bundle);
        /* libcurl would also trust the system's directory of authorities. This fails only where it can read none. */
        curl_easy_setopt(session->easy, CURLOPT_CAPATH, NULL);
    }
    SET(session, CURLOPT_OPENSOCKETFUNCTION, on_socket);
    SET(session, CURLOPT_OPENSOCKETDATA, session);
}

static void set_callbacks(bb_http_session *session)
{
    SET(session, CURLOPT_ERRORBUFFER, session->error_text);
    SET(session, CURLOPT_HEADERFUNCTION, on_header);
    SET(session, CURLOPT_HEADERDATA, session);
    SET(session, CURLOPT_WRITEFUNCTION, on_body);
    SET(session, CURLOPT_WRITEDATA, session);
    SET(session, CURLOPT_DEBUGFUNCTION, on_trace);
    SET(session, CURLOPT_DEBUGDATA, session);
    SET(session, CURLOPT_VERBOSE, 1L);
}

/* In libcurl's notation "Name:" turns a header off, and "Name;" sends it empty. */
static void set_headers(bb_http_session *session, const bb_http_headers *headers)
{
    for (size_t i = 0; i < headers->count; i++) {
        bb_http_header header = headers->items[i];
        bb_str value = bb_str_trim(header.value);
        const char *separator = value.len ? ": " : header.value.ptr ? ";" : ":";
        bb_str line = bb_str_printf(session->heap, "%.*s%s%.*s", BB_FMT(header.name), separator, BB_FMT(value));
        struct curl_slist *list = curl_slist_append(session->list, line.ptr);
        if (!list)
            out_of_memory(session);
        session->list = list;
        bb_str_free(session->heap, line);
    }
    SET(session, CURLOPT_HTTPHEADER, session->list);
}

static void set_request(bb_http_session *session, const bb_http_request *request)
{
    if (bb_str_is(request->method, "HEAD")) {
        SET(session, CURLOPT_NOBODY, 1L);
    } else if (request->body.ptr) {
        SET(session, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.len);
        SET(session, CURLOPT_POSTFIELDS, request->body.ptr);
    }
    set_text(session, CURLOPT_CUSTOMREQUEST, request->method);
    set_headers(session, &request->headers);
    if (request->credentials.ptr)
        set_text(session, CURLOPT_USERPWD, request->credentials);
    if (request->decompresses)
        SET(session, CURLOPT_ACCEPT_ENCODING, "");
    if (request->uses_http1)
        SET(session, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    SET(session, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    SET(session, CURLOPT_CONNECTTIMEOUT_MS, (long)request->connect_timeout_ms);
}

/* libcurl needs no resolver for an address or for localhost. It alone can encode a name that is not ASCII, and in the
 * locale of a run it refuses one. */
static bool needs_lookup(bb_str host)
{
    return !bb_str_has(host, ':') && !bb_address_parse(host, &(bb_address){0}) && !bb_str_is(host, "localhost") &&
           !bb_str_ends(host, BB_STR(".localhost")) && bb_scan_ascii(host) == host.len;
}

bool bb_exchange_find_host(bb_http_session *session, bb_http_request *request, const bb_url *url, bb_net_error *error)
{
    bb_heap *heap = session->heap;
    session->host.microseconds = 0;
    if (!needs_lookup(url->host) || bb_str_eq(url->host, session->host.name))
        return true;

    session->host.name = BB_STR("");
    session->host.addresses.len = 0;
    int64_t start = heap->engine->host->monotonic_ns();
    bb_lookup_outcome outcome =
        bb_look_up(&session->host.addresses, url->host, BB_MIN(request->timeout_ms, request->connect_timeout_ms));
    int64_t microseconds = (heap->engine->host->monotonic_ns() - start) / 1000, milliseconds = microseconds / 1000;
    if (outcome == BB_LOOKUP_TIMED_OUT)
        return bb_net_fail(error, CURLE_OPERATION_TIMEDOUT,
                           bb_str_printf(heap, "Resolving timed out after %" PRId64 " milliseconds", milliseconds));
    if (outcome == BB_LOOKUP_FAILED)
        return bb_net_fail(error, CURLE_COULDNT_RESOLVE_HOST,
                           bb_str_printf(heap, "Could not resolve host: %.*s", BB_FMT(url->host)));

    session->host.name = bb_str_clone(heap, url->host);
    session->host.microseconds = microseconds;
    request->timeout_ms = BB_MAX(request->timeout_ms - milliseconds, 1);
    request->connect_timeout_ms = BB_MAX(request->connect_timeout_ms - milliseconds, 1);
    return true;
}

/* The leading plus keeps libcurl from taking the name's first character for an operator. */
static void set_addresses(bb_http_session *session, const bb_url *url)
{
    if (!bb_str_eq(url->host, session->host.name))
        return;
    bb_str entry = bb_str_printf(session->heap, "+%.*s:%.*s:%.*s", BB_FMT(url->host), BB_FMT(url->port),
                                 BB_FMT(bb_buf_str(&session->host.addresses)));
    curl_slist_free_all(session->host.entry);
    if (!(session->host.entry = curl_slist_append(NULL, entry.ptr)))
        out_of_memory(session);
    bb_str_free(session->heap, entry);
    SET(session, CURLOPT_RESOLVE, session->host.entry);
}

void bb_exchange_begin(bb_http_session *session, const bb_http_request *request, const bb_url *url)
{
    finalize_first(session);
    curl_easy_reset(session->easy);
    free_list(session);
    memset(&session->state, 0, sizeof session->state);
    session->state.max_body = request->max_response_size;
    session->error_text[0] = '\0';
    set_safeguards(session);
    set_callbacks(session);
    set_request(session, request);
    set_addresses(session, url);
    SET(session, CURLOPT_CURLU, url->handle);
    if (session->state.out_of_memory || curl_multi_add_handle(session->multi, session->easy) != CURLM_OK)
        out_of_memory(session);
    session->state.is_active = true;
}

/* Waiting */

static void advance(bb_http_session *session)
{
    int running, queued;
    curl_multi_poll(session->multi, NULL, 0, SLICE_MS, NULL);
    if (curl_multi_perform(session->multi, &running) != CURLM_OK || session->state.out_of_memory)
        out_of_memory(session);
    const CURLMsg *done = curl_multi_info_read(session->multi, &queued);
    if (done) {
        session->state.is_over = true;
        session->state.result = done->data.result;
    }
    bb_run_refuel(session->heap->run);
}

void bb_exchange_catch_up(bb_http_session *session)
{
    bb_run *run = session->heap->run;
    if (run->scheduler && bb_clock_skipped(run) > bb_clock_remaining(run))
        bb_limit_exceeded(run, BB_LIMIT_EXECUTION_TIME_MS);
    while (run->scheduler && bb_clock_skipped(run) >= BB_NS_PER_MS) {
        int64_t start = run->engine->host->monotonic_ns();
        curl_multi_poll(session->multi, NULL, 0, (int)BB_MIN(bb_clock_skipped(run) / BB_NS_PER_MS, SLICE_MS), NULL);
        bb_clock_repay(run, run->engine->host->monotonic_ns() - start);
        bb_run_refuel(run);
    }
}

/* Reading */

static bool too_large(bb_http_session *session, const char *what, uint64_t maximum, bb_net_error *error)
{
    bb_net_fail(error, CURLE_FILESIZE_EXCEEDED,
                bb_str_printf(session->heap, "%s exceeded maximum size of %" PRIu64 " bytes", what, maximum));
    error->outcome = BB_NET_TOO_LARGE;
    return false;
}

/* For a transfer that is over. */
static bool check_result(bb_http_session *session, const bb_http_response *response, bb_net_error *error)
{
    CURLcode result = session->state.result;
    if (session->state.head_size > MAX_HEAD_SIZE)
        return too_large(session, "Response headers", MAX_HEAD_SIZE, error);
    if (session->state.body_size > session->state.max_body)
        return too_large(session, "Response", session->state.max_body, error);
    if (result == CURLE_COULDNT_CONNECT && session->state.denied_address) {
        bb_address_text text;
        bb_str address = bb_address_format(&session->state.address, &text);
        return bb_policy_check_address(session->policy, session->heap, address, response->url, error);
    }
    if (result == CURLE_OK && session->state.has_head)
        return true;
    if (result == CURLE_OK)
        result = CURLE_WEIRD_SERVER_REPLY;
    /* The details of a bad CA file name a path of the host. */
    bool has_details = session->error_text[0] && result != CURLE_SSL_CACERT_BADFILE;
    const char *text = has_details ? session->error_text : curl_easy_strerror(result);
    return bb_net_fail(error, (int)result, bb_str_clone(session->heap, bb_str_trim(bb_str_of(text))));
}

static bb_str take_inbox(bb_inbox *inbox)
{
    bb_str bytes = {inbox->bytes, inbox->length};
    *inbox = (bb_inbox){0};
    return bytes;
}

/* Keeps the headers that follow the last status line. */
static void parse_head(bb_heap *heap, bb_http_response *response)
{
    for (bb_str rest = response->head, line; bb_str_split(&rest, '\n', &line);) {
        bb_tick(heap->run, 1);
        size_t colon = bb_str_find(line, ':');
        if (bb_str_skip(&line, BB_STR("HTTP/"))) {
            response->version = bb_str_take(line, bb_str_find(line, ' '));
            response->headers.count = 0;
        } else if (colon != BB_NOT_FOUND && bb_http_is_token(bb_str_take(line, colon))) {
            bb_http_header header = {bb_str_take(line, colon), bb_str_trim(bb_str_drop(line, colon + 1))};
            BB_VEC_PUSH(heap, &response->headers, header);
        }
    }
}

bool bb_exchange_read_head(bb_http_session *session, bb_http_response *response, bb_net_error *error)
{
    while (!session->state.has_head && !session->state.is_over)
        advance(session);
    response->sent = take_inbox(&session->state.sent);
    if (!session->state.has_head)
        return check_result(session, response, error);
    response->status = (int)get_long(session, CURLINFO_RESPONSE_CODE);
    response->head = take_inbox(&session->state.head);
    parse_head(session->heap, response);
    return true;
}

static uint64_t get_size(bb_http_session *session, CURLINFO what)
{
    curl_off_t value = 0;
    curl_easy_getinfo(session->easy, what, &value);
    return value < 0 ? 0 : (uint64_t)value;
}

bool bb_exchange_read_body(bb_http_session *session, bb_http_response *response, bb_http_receiver *receiver,
                           bb_net_error *error)
{
    bool has_body = !bb_str_is(response->method, "HEAD") && response->status != 304;
    if (has_body && get_size(session, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T) > session->state.max_body)
        return too_large(session, "Response", session->state.max_body, error);
    for (bb_inbox *body = &session->state.body;; advance(session)) {
        bool is_wanted = body->length && session->state.body_size <= session->state.max_body;
        if (is_wanted && !receiver->body(receiver, (bb_str){body->bytes, body->length}, error))
            return false;
        body->length = 0;
        if (session->state.is_over)
            return check_result(session, response, error);
    }
}

void bb_exchange_end(bb_http_session *session, bb_http_response *response)
{
    static const CURLINFO times[BB_TIMES] = {CURLINFO_NAMELOOKUP_TIME_T, CURLINFO_CONNECT_TIME_T,
                                             CURLINFO_APPCONNECT_TIME_T, CURLINFO_PRETRANSFER_TIME_T,
                                             CURLINFO_STARTTRANSFER_TIME_T};
    stop_transfer(session);
    bb_str_free(session->heap, take_inbox(&session->state.body));
    for (size_t i = 0; i < BB_TIMES; i++) {
        int64_t time = (int64_t)get_size(session, times[i]);
        response->microseconds[i] = time || i == BB_TIME_LOOKUP ? session->host.microseconds + time : 0;
    }
    response->bytes_sent = get_size(session, CURLINFO_SIZE_UPLOAD_T);
    response->bytes_received = get_size(session, CURLINFO_SIZE_DOWNLOAD_T);
    response->port = (int)BB_MAX(get_long(session, CURLINFO_PRIMARY_PORT), 0);
    char *address = NULL;
    curl_easy_getinfo(session->easy, CURLINFO_PRIMARY_IP, &address);
    response->address = bb_str_clone(session->heap, bb_str_of(address ? address : ""));
}
