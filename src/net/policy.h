/* What the application allows on the network, and the checks that need no connection. */
#ifndef BB_POLICY_H
#define BB_POLICY_H

#include "base/vec.h"
#include "net/url.h"

/* A header that is added to every request under a prefix, and that no script sees. */
typedef struct {
    bb_str prefix;
    bb_str name;
    bb_str value;
} bb_secret_header;

/* Borrows all that it points to. */
typedef struct {
    bb_strs prefixes;
    bb_strs methods;
    bool allows_everything; /* any method and any URL; private addresses are still a matter of their own */
    bool denies_private;
    uint64_t max_response_size;
    uint64_t max_redirects;
    uint64_t timeout_seconds; /* for a request with all its redirects */
    uint64_t max_requests;    /* these two are for a whole run */
    uint64_t max_upload_size;
    const char *ca_bundle; /* a file of the host; NULL for the system's */
    const bb_secret_header *secrets;
    size_t secret_count;
} bb_net_policy;

typedef enum { BB_NET_OK, BB_NET_DENIED, BB_NET_TOO_LARGE, BB_NET_FAILED } bb_net_outcome;

/* Its strings are on the heap that the failing function was given. */
typedef struct {
    bb_net_outcome outcome;
    int code; /* curl's exit status */
    bb_str message;
    bb_str cause; /* for a redirect that was denied: the message about its target */
} bb_net_error;

/* Both return false. */
bool bb_net_fail(bb_net_error *error, int code, bb_str message);
bool bb_net_deny(bb_net_error *error, bb_str message);
/* Rewords a denial as that of a redirect. Other errors stay as they are. */
void bb_net_blame_redirect(bb_net_error *error, bb_heap *heap, bb_str from, bb_str to);

/* The parsed URL if the request is allowed; else NULL, with `*error` set. */
bb_url *bb_policy_check_request(const bb_net_policy *policy, bb_heap *heap, bb_str method, bb_str url,
                                bb_net_error *error);

/* The same for a redirect that comes after `hops` others. */
bb_url *bb_policy_check_redirect(const bb_net_policy *policy, bb_heap *heap, uint64_t hops, bb_str method, bb_str from,
                                 bb_str to, bb_net_error *error);

/* For an address that `url` has led to. Text that is no address counts as a private one. */
bool bb_policy_check_address(const bb_net_policy *policy, bb_heap *heap, bb_str address, bb_str url,
                             bb_net_error *error);

/* Whether `url` lies under a prefix that is given as text. One that does not parse covers nothing. */
bool bb_policy_prefix_covers(bb_heap *heap, bb_str prefix, const bb_url *url);

/* Whether `text` can be a method or a header's name, and whether it can be a header's value. */
bool bb_http_is_token(bb_str text);
bool bb_http_is_header_value(bb_str text);

#endif
