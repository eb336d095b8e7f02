/* URLs, parsed once by libcurl: the fields that the policy judges are those of the handle that is sent. */
#ifndef BB_URL_H
#define BB_URL_H

#include "base/buf.h"

/* Lives on the heap that it was parsed on. A field that the URL lacks is empty. */
typedef struct {
    struct Curl_URL *handle;
    bb_finalizer finalizer;
    bb_str text;   /* normalized, and without its password */
    bb_str scheme; /* in lower case, like the host */
    bb_str user;
    bb_str password;
    bb_str host; /* IPv6 has no brackets */
    bb_str zone;
    bb_str port; /* the scheme's own, when none is written */
    bb_str path;
    bb_str query;
    bool has_dot_segment; /* it was written with "." or ".." in its path, however encoded */
} bb_url;

/* NULL unless `text` is an absolute URL with no space, control character or backslash before its query. */
bb_url *bb_url_parse(bb_heap *heap, bb_str text);
void bb_url_free(bb_heap *heap, bb_url *url);

/* What a Location header means at `base`; `reference` itself when it makes no sense. A new string. */
bb_str bb_url_resolve(bb_heap *heap, const bb_url *base, bb_str reference);

bool bb_url_same_origin(const bb_url *a, const bb_url *b);
/* Whether `url` has the origin and user of `prefix`, and its path starts with the same whole segments. */
bool bb_url_is_under(const bb_url *url, const bb_url *prefix);

/* `text` for a message, whether or not it parses. A new string. */
bb_str bb_url_without_password(bb_heap *heap, bb_str text);

/* Percent-encodes all but letters, digits and "-._~". A space becomes `space`. */
void bb_url_encode(bb_buf *out, bb_str text, const char *space);

#endif
