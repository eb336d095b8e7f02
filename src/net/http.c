/* A request from hop to hop: what is checked, which headers go along, and how a redirect changes it. */
#include "net/http.h"

#include <inttypes.h>

#include "base/ascii.h"
#include "net/exchange.h"

enum {
    MAX_CONNECT_MS = 10 * 1000,
    MAX_TIMEOUT_SECONDS = 24 * 60 * 60,
    MAX_HEADERS = 256,
    MAX_HEADER_BYTES = 256 * 1024,
};

typedef struct {
    bb_http_session *session;
    bb_heap *heap;
    bb_net_policy policy;    /* tightened by the request */
    bb_http_request request; /* as the next hop sends it */
    bb_url *url;
    bb_str previous_url;
    int64_t started_at;
    bb_http_receiver *receiver;
    bb_http_response *response;
    bb_net_error *error;
} fetch;

const bb_http_header *bb_http_find_header(const bb_http_headers *headers, bb_str name)
{
    for (size_t i = headers->count; i-- > 0;) {
        if (bb_str_eq_ignoring_case(headers->items[i].name, name))
            return &headers->items[i];
    }
    return NULL;
}

static void drop_header(bb_http_headers *headers, bb_str name)
{
    size_t kept = 0;
    for (size_t i = 0; i < headers->count; i++) {
        if (!bb_str_eq_ignoring_case(headers->items[i].name, name))
            headers->items[kept++] = headers->items[i];
    }
    headers->count = kept;
}

static bb_http_headers copy_headers(bb_heap *heap, const bb_http_headers *headers)
{
    bb_http_headers copy = {0};
    for (size_t i = 0; i < headers->count; i++)
        BB_VEC_PUSH(heap, &copy, headers->items[i]);
    return copy;
}

static size_t size_of_headers(const bb_http_headers *headers)
{
    size_t size = 0;
    for (size_t i = 0; i < headers->count; i++)
        size += headers->items[i].name.len + headers->items[i].value.len;
    return size;
}

static bool names_own_host(fetch *f, bb_str host)
{
    bb_str text = bb_str_printf(f->heap, "%.*s://%.*s", BB_FMT(f->url->scheme), BB_FMT(bb_str_trim(host)));
    const bb_url *named = bb_url_parse(f->heap, text);
    return named && bb_url_same_origin(named, f->url);
}

/* libcurl writes the headers that say where a request goes and where it ends; false ones could smuggle another. */
static bool check_headers(fetch *f)
{
    bb_http_headers *headers = &f->request.headers;
    if (headers->count > MAX_HEADERS || size_of_headers(headers) + f->request.credentials.len > MAX_HEADER_BYTES)
        return bb_net_deny(f->error, BB_STR("The request has too many headers, or they are too long"));
    for (const bb_http_header *header = headers->items; header != headers->items + headers->count; header++) {
        if (!bb_http_is_token(header->name) || !bb_http_is_header_value(header->value))
            return bb_net_deny(f->error, BB_STR("A header has a character that is not allowed"));
        if (bb_str_eq_ignoring_case(header->name, BB_STR("Host")) && !names_own_host(f, header->value))
            return bb_net_deny(f->error, BB_STR("The Host header must name the host of the URL"));
    }
    const bb_http_header *length = bb_http_find_header(headers, BB_STR("Content-Length"));
    bool declares_no_body = length && length->value.len && !f->request.body.ptr;
    drop_header(headers, BB_STR("Host"));
    drop_header(headers, BB_STR("Content-Length"));
    drop_header(headers, BB_STR("Transfer-Encoding"));
    /* Some servers want it even of a POST that has no body, to which libcurl adds none. */
    if (declares_no_body)
        BB_VEC_PUSH(f->heap, headers, (bb_http_header){BB_STR("Content-Length"), BB_STR("0")});
    return true;
}

static bool charge_request(fetch *f)
{
    bb_run *run = f->heap->run;
    uint64_t uploaded = run->network.bytes_uploaded + f->request.body.len;
    if (run->network.requests >= f->policy.max_requests)
        return bb_net_deny(f->error,
                           bb_str_printf(f->heap, "Request limit exceeded (%" PRIu64 ")", f->policy.max_requests));
    if (uploaded > f->policy.max_upload_size)
        return bb_net_deny(f->error, bb_str_printf(f->heap, "Upload size limit exceeded (%" PRIu64 " bytes)",
                                                   f->policy.max_upload_size));
    run->network.requests++;
    run->network.bytes_uploaded = uploaded;
    return true;
}

/* Secrets */

static bb_http_headers find_secrets(fetch *f)
{
    bb_http_headers found = {0};
    for (size_t i = 0; i < f->policy.secret_count; i++) {
        const bb_secret_header *secret = &f->policy.secrets[i];
        if (!bb_policy_prefix_covers(f->heap, secret->prefix, f->url))
            continue;
        drop_header(&found, secret->name);
        BB_VEC_PUSH(f->heap, &found, (bb_http_header){secret->name, secret->value});
    }
    return found;
}

static void add_secrets(bb_heap *heap, bb_http_headers *headers, const bb_http_headers *secrets)
{
    *headers = copy_headers(heap, headers);
    for (size_t i = 0; i < secrets->count; i++) {
        drop_header(headers, secrets->items[i].name);
        BB_VEC_PUSH(heap, headers, secrets->items[i]);
    }
}

static bb_str without_secrets(bb_heap *heap, bb_str sent, const bb_http_headers *secrets)
{
    bb_buf shown = bb_buf_new(heap);
    for (bb_str line; bb_str_split(&sent, '\n', &line) && sent.ptr;) {
        if (bb_http_find_header(secrets, bb_str_take(line, bb_str_find(line, ':'))))
            continue;
        bb_buf_add(&shown, line);
        bb_buf_add_byte(&shown, '\n');
    }
    return bb_buf_str(&shown);
}

/* One hop */

static int64_t elapsed_ns(const fetch *f)
{
    return f->heap->engine->host->monotonic_ns() - f->started_at;
}

static bool receive(fetch *f, const bb_http_headers *secrets)
{
    bb_http_response *response = f->response;
    bool has_head = bb_exchange_read_head(f->session, response, f->error);
    response->sent = without_secrets(f->heap, response->sent, secrets);
    if (!has_head)
        return false;
    const bb_http_header *location = bb_http_find_header(&response->headers, BB_STR("Location"));
    if (location && location->value.len && response->status / 100 == 3)
        response->location = bb_url_resolve(f->heap, f->url, location->value);
    response->is_final = !response->location.len || !f->request.follows_redirects;
    if (!f->receiver->head(f->receiver, response, f->error))
        return false;
    return !response->is_final || bb_exchange_read_body(f->session, response, f->receiver, f->error);
}

static bool exchange(fetch *f)
{
    *f->response =
        (bb_http_response){.method = f->request.method, .url = f->url->text, .redirects = f->response->redirects};
    f->response->redirect_microseconds = f->response->redirects ? elapsed_ns(f) / 1000 : 0;
    bb_http_headers secrets = find_secrets(f);
    if (secrets.count && (bb_str_is(f->request.method, "TRACE") || bb_str_is(f->request.method, "TRACK")))
        return bb_net_deny(f->error, BB_STR("A method that echoes the request is not allowed for this URL"));
    if (!charge_request(f))
        return false;
    bb_http_request sent = f->request;
    add_secrets(f->heap, &sent.headers, &secrets);
    sent.timeout_ms = BB_MAX(sent.timeout_ms - elapsed_ns(f) / BB_NS_PER_MS, 1);
    if (!bb_exchange_find_host(f->session, &sent, f->url, f->error))
        return false;
    bb_exchange_begin(f->session, &sent, f->url);
    bool received = receive(f, &secrets);
    bb_exchange_end(f->session, f->response);
    if (!received && f->response->redirects)
        bb_net_blame_redirect(f->error, f->heap, f->previous_url, f->url->text);
    return received;
}

static bool becomes_get(int status, bb_str method)
{
    if (status == 303)
        return !bb_str_is(method, "HEAD");
    return (status == 301 || status == 302) && bb_str_is(method, "POST");
}

static bool follow_redirect(fetch *f)
{
    bb_http_request *request = &f->request;
    bb_http_response *response = f->response;
    if (becomes_get(response->status, request->method)) {
        request->method = BB_STR("GET");
        request->body = (bb_str){0};
        drop_header(&request->headers, BB_STR("Content-Type"));
    }
    bb_url *next = bb_policy_check_redirect(&f->policy, f->heap, response->redirects, request->method, f->url->text,
                                            response->location, f->error);
    if (!next)
        return false;
    if (!bb_url_same_origin(next, f->url)) {
        request->credentials = (bb_str){0};
        drop_header(&request->headers, BB_STR("Authorization"));
        drop_header(&request->headers, BB_STR("Proxy-Authorization"));
        drop_header(&request->headers, BB_STR("Cookie"));
    }
    f->previous_url = f->url->text;
    f->url = next;
    response->redirects++;
    return true;
}

/* The whole request */

static bb_str upper_case(bb_heap *heap, bb_str text)
{
    char *upper = bb_alloc(heap, text.len);
    for (size_t i = 0; i < text.len; i++)
        upper[i] = bb_to_upper(text.ptr[i]);
    return (bb_str){upper, text.len};
}

static uint64_t tighter(uint64_t limit, uint64_t wanted)
{
    return wanted && wanted < limit ? wanted : limit;
}

static void settle_limits(bb_http_request *request, bb_net_policy *policy)
{
    uint64_t timeout_ms = BB_MIN(policy->timeout_seconds, MAX_TIMEOUT_SECONDS) * 1000;
    request->timeout_ms = (int64_t)tighter(timeout_ms, (uint64_t)request->timeout_ms);
    request->connect_timeout_ms = (int64_t)tighter(MAX_CONNECT_MS, (uint64_t)request->connect_timeout_ms);
    request->max_response_size = tighter(policy->max_response_size, request->max_response_size);
    if (request->max_redirects)
        policy->max_redirects = BB_MIN(policy->max_redirects, *request->max_redirects);
}

bool bb_http_fetch(bb_http_session *session, const bb_http_request *request, bb_http_receiver *receiver,
                   bb_http_response *response, bb_net_error *error)
{
    bb_heap *heap = session->heap;
    fetch f = {session, heap, *session->policy, *request, .receiver = receiver, .response = response, .error = error};
    f.request.method = upper_case(heap, request->method);
    f.request.headers = copy_headers(heap, &request->headers);
    settle_limits(&f.request, &f.policy);
    *response = (bb_http_response){.method = f.request.method, .url = bb_url_without_password(heap, request->url)};
    *error = (bb_net_error){0};
    if (!(f.url = bb_policy_check_request(&f.policy, heap, f.request.method, request->url, error)) ||
        !check_headers(&f))
        return false;

    bb_exchange_catch_up(session);
    f.started_at = heap->engine->host->monotonic_ns();
    while (exchange(&f) && !response->is_final && follow_redirect(&f))
        continue;
    response->total_microseconds = elapsed_ns(&f) / 1000;
    return error->outcome == BB_NET_OK;
}
