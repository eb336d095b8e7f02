/* HTTP requests under a policy. Redirects are followed here and not by libcurl, so that each passes every check.
 *
 * A request waits in short slices, between which other tasks run and the run's limits apply, so it may unwind.
 * The run needs no scheduler. */
#ifndef BB_HTTP_H
#define BB_HTTP_H

#include "net/policy.h"

typedef struct {
    bb_str name;
    bb_str value; /* in a request, a null pointer turns off a header that would be sent by default */
} bb_http_header;

typedef BB_VEC(bb_http_header) bb_http_headers;

/* The last header of that name in any case, or NULL. */
const bb_http_header *bb_http_find_header(const bb_http_headers *headers, bb_str name);

typedef struct {
    bb_str method;
    bb_str url;
    bb_http_headers headers;
    bb_str body;        /* a null pointer for none */
    bb_str credentials; /* USER:PASSWORD for basic authentication; a null pointer for none */
    bool follows_redirects;
    bool decompresses;
    bool uses_http1;
    /* These three can only tighten the policy, and 0 leaves it alone. */
    uint64_t max_response_size;
    int64_t timeout_ms;
    int64_t connect_timeout_ms;
    const uint64_t *max_redirects; /* likewise; may be NULL */
} bb_http_request;

/* The steps of an exchange that are timed, from its start. */
typedef enum { BB_TIME_LOOKUP, BB_TIME_CONNECT, BB_TIME_TLS, BB_TIME_READY, BB_TIME_FIRST_BYTE, BB_TIMES } bb_http_time;

/* The latest exchange of a request. All of it lasts as long as the session's heap. */
typedef struct {
    bb_str method;
    bb_str url;
    uint64_t redirects; /* that led here */
    bb_str sent;        /* the request's head, without the secret headers */
    int status;         /* 0 until a head has come */
    bb_str version;     /* "1.1" */
    bb_str head;        /* as received, with any interim responses */
    bb_http_headers headers;
    bb_str location; /* the absolute target of a redirect; else empty */
    bool is_final;   /* the body follows, and not another exchange */
    bb_str address;
    int port;
    uint64_t bytes_sent; /* of the bodies, as they travelled */
    uint64_t bytes_received;
    int64_t microseconds[BB_TIMES];
    int64_t redirect_microseconds; /* before this exchange */
    int64_t total_microseconds;    /* of the whole request */
} bb_http_response;

/* Both functions may unwind. One that returns false ends the request, and has set the error. */
typedef struct bb_http_receiver {
    bool (*head)(struct bb_http_receiver *self, const bb_http_response *response, bb_net_error *error);
    bool (*body)(struct bb_http_receiver *self, bb_str bytes, bb_net_error *error);
} bb_http_receiver;

/* Connections, names and cookies that a few requests share, and nothing else does. It goes with `heap`. */
typedef struct bb_http_session bb_http_session;
bb_http_session *bb_http_session_new(bb_heap *heap, const bb_net_policy *policy);

/* Turns cookies on, and adds those of a file in Netscape's format or of Set-Cookie lines. */
void bb_http_load_cookies(bb_http_session *session, bb_str lines);
/* Appends a line in Netscape's format for each cookie. */
void bb_http_save_cookies(bb_http_session *session, bb_buf *out);

/* Returns false, with `*error` set, if no whole response came. An HTTP error status is a response like any other. */
bool bb_http_fetch(bb_http_session *session, const bb_http_request *request, bb_http_receiver *receiver,
                   bb_http_response *response, bb_net_error *error);

#endif
