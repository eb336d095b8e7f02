#include "net/url.h"

#include <curl/curl.h>

#include "base/ascii.h"

static void finalize(bb_finalizer *finalizer)
{
    curl_url_cleanup(BB_CONTAINER(finalizer, bb_url, finalizer)->handle);
}

static bb_url *new_url(bb_heap *heap, const bb_url *base)
{
    bb_url *url = BB_NEW(heap, bb_url);
    bb_finalizer_add(heap, &url->finalizer, finalize);
    if (!(url->handle = base ? curl_url_dup(base->handle) : curl_url()))
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    return url;
}

void bb_url_free(bb_heap *heap, bb_url *url)
{
    if (!url)
        return;
    bb_finalizer_remove(&url->finalizer);
    finalize(&url->finalizer);
    bb_str fields[] = {url->text, url->scheme, url->user, url->password, url->host,
                       url->zone, url->port,   url->path, url->query};
    for (size_t i = 0; i < BB_COUNT(fields); i++)
        bb_str_free(heap, fields[i]);
    bb_free(heap, url);
}

static bool set_text(bb_heap *heap, bb_url *url, bb_str text, unsigned flags)
{
    bb_tick_bytes(heap->run, text.len);
    bb_str terminated = bb_str_clone(heap, text);
    bool parsed = !bb_str_has(text, '\0') && curl_url_set(url->handle, CURLUPART_URL, terminated.ptr,
                                                          flags | CURLU_NON_SUPPORT_SCHEME) == CURLUE_OK;
    bb_str_free(heap, terminated);
    return parsed;
}

static bb_str get_part(bb_heap *heap, const bb_url *url, CURLUPart part, unsigned flags)
{
    char *text = NULL;
    CURLUcode result = curl_url_get(url->handle, part, &text, flags);
    bb_str found = bb_str_of(text ? text : "");
    char *copy = bb_try_alloc(heap, found.len + 1);
    if (copy)
        memcpy(copy, found.ptr, found.len + 1);
    curl_free(text);
    if (!copy || result == CURLUE_OUT_OF_MEMORY)
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    return (bb_str){copy, found.len};
}

static bb_str get_host(bb_heap *heap, const bb_url *url)
{
    bb_str host = get_part(heap, url, CURLUPART_HOST, 0);
    char *bytes = (char *)host.ptr;
    size_t length = 0;
    for (size_t i = 0; i < host.len; i++) {
        if (bytes[i] != '[' && bytes[i] != ']')
            bytes[length++] = bb_to_lower(bytes[i]);
    }
    return (bb_str){bytes, length};
}

static bb_str before_query(bb_str text)
{
    return bb_str_take(text, BB_MIN(bb_str_find(text, '?'), bb_str_find(text, '#')));
}

/* Takes one character, undoing percent-encoding however often it was applied. */
static char take_decoded(bb_str *text)
{
    char c = text->ptr[0];
    *text = bb_str_drop(*text, 1);
    for (unsigned high, low; c == '%'; *text = bb_str_drop(*text, 2)) {
        if ((high = bb_digit_value(bb_str_at(*text, 0))) > 15 || (low = bb_digit_value(bb_str_at(*text, 1))) > 15)
            break;
        c = (char)(high * 16 + low);
    }
    return c;
}

/* Servers differ in what ends a segment, so whatever any of them might take as an end counts as one. */
static bool has_dot_segment(bb_str path)
{
    size_t dots = 0, others = 0;
    for (;;) {
        bool at_end = !path.len;
        char c = at_end ? '/' : take_decoded(&path);
        bool starts_segment = c == '/' || c == '\\';
        if ((starts_segment || c == ';' || c == '?' || c == '#' || c == '\0') && !others && dots && dots <= 2)
            return true;
        if (at_end)
            return false;
        dots = starts_segment ? 0 : dots + (c == '.');
        others = starts_segment ? 0 : others + (c != '.');
    }
}

bb_url *bb_url_parse(bb_heap *heap, bb_str text)
{
    bb_url *url = new_url(heap, NULL);
    if (bb_str_has(before_query(text), '\\') || !set_text(heap, url, text, 0)) {
        bb_url_free(heap, url);
        return NULL;
    }
    bb_str whole = get_part(heap, url, CURLUPART_URL, 0);
    url->text = bb_url_without_password(heap, whole);
    bb_str_free(heap, whole);
    url->scheme = get_part(heap, url, CURLUPART_SCHEME, 0);
    url->user = get_part(heap, url, CURLUPART_USER, 0);
    url->password = get_part(heap, url, CURLUPART_PASSWORD, 0);
    url->host = get_host(heap, url);
    url->zone = get_part(heap, url, CURLUPART_ZONEID, 0);
    url->port = get_part(heap, url, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    url->path = get_part(heap, url, CURLUPART_PATH, 0);
    url->query = get_part(heap, url, CURLUPART_QUERY, 0);
    url->has_dot_segment = has_dot_segment(before_query(text));
    return url;
}

bb_str bb_url_resolve(bb_heap *heap, const bb_url *base, bb_str reference)
{
    bb_url *url = new_url(heap, base);
    bool resolved = set_text(heap, url, reference, CURLU_URLENCODE | CURLU_ALLOW_SPACE);
    bb_str text = resolved ? get_part(heap, url, CURLUPART_URL, 0) : bb_str_clone(heap, reference);
    bb_url_free(heap, url);
    return text;
}

bool bb_url_same_origin(const bb_url *a, const bb_url *b)
{
    return bb_str_eq(a->scheme, b->scheme) && bb_str_eq(a->host, b->host) && bb_str_eq(a->zone, b->zone) &&
           bb_str_eq(a->port, b->port);
}

bool bb_url_is_under(const bb_url *url, const bb_url *prefix)
{
    bb_str rest = url->path;
    if (url->has_dot_segment || !bb_url_same_origin(url, prefix) || !bb_str_eq(url->user, prefix->user) ||
        !bb_str_eq(url->password, prefix->password) || !bb_str_skip(&rest, prefix->path))
        return false;
    if (prefix->query.len)
        return !rest.len && bb_str_starts(url->query, prefix->query);
    return !rest.len || rest.ptr[0] == '/' || bb_str_last(prefix->path) == '/';
}

bb_str bb_url_without_password(bb_heap *heap, bb_str text)
{
    bb_str authority = before_query(text);
    authority = bb_str_drop(authority, bb_str_find(authority, '/'));
    while (bb_str_at(authority, 0) == '/')
        authority = bb_str_drop(authority, 1);
    authority = bb_str_take(authority, bb_str_find(authority, '/'));
    size_t colon = bb_str_find(authority, ':'), at = bb_str_find_last(authority, '@');
    if (at == BB_NOT_FOUND || colon > at)
        return bb_str_clone(heap, text);
    size_t start = (size_t)(authority.ptr - text.ptr);
    return bb_str_concat(heap, bb_str_take(text, start + colon), bb_str_drop(text, start + at));
}

void bb_url_encode(bb_buf *out, bb_str text, const char *space)
{
    for (size_t i = 0; i < text.len; i++) {
        bb_tick(out->heap->run, 1);
        char c = text.ptr[i];
        if (bb_is_word(c) || c == '-' || c == '.' || c == '~')
            bb_buf_add_byte(out, c);
        else if (c == ' ')
            bb_buf_add_text(out, space);
        else
            bb_buf_printf(out, "%%%02X", (unsigned char)c);
    }
}
