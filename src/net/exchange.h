/* One request and its response, on libcurl. The caller has checked everything but the addresses of the host. */
#ifndef BB_EXCHANGE_H
#define BB_EXCHANGE_H

#include <curl/curl.h>

#include "net/address.h"
#include "net/http.h"

/* What a callback of libcurl's has gathered. It grows without unwinding. */
typedef struct {
    char *bytes;
    size_t length;
} bb_inbox;

struct bb_http_session {
    bb_heap *heap;
    const bb_net_policy *policy;
    bb_finalizer finalizer;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *list; /* of headers or cookies, while it is in use */
    char error_text[CURL_ERROR_SIZE];

    /* The latest host that was looked up. */
    struct {
        bb_str name; /* empty when there is none */
        bb_buf addresses;
        struct curl_slist *entry; /* the same for libcurl */
        int64_t microseconds;     /* that the next exchange has spent on it */
    } host;

    /* The exchange that is under way. */
    struct {
        bool is_active;
        bool is_over;
        bool has_head;
        bool out_of_memory;
        CURLcode result;
        uint64_t max_body;
        uint64_t body_size;
        uint64_t head_size;
        bool denied_address;
        bb_address address; /* the one that was denied */
        bb_inbox sent;
        bb_inbox head;
        bb_inbox body;
    } state;
};

/* Looks the URL's host up for the next exchange, and takes the time from the request's timeouts. */
bool bb_exchange_find_host(bb_http_session *session, bb_http_request *request, const bb_url *url, bb_net_error *error);
/* `request` gives all but the URL, and its limits are final. It and `url` must last until bb_exchange_end. */
void bb_exchange_begin(bb_http_session *session, const bb_http_request *request, const bb_url *url);

/* Waits for the response's head, and fills in `sent`, `status`, `version`, `head` and `headers`. */
bool bb_exchange_read_head(bb_http_session *session, bb_http_response *response, bb_net_error *error);
bool bb_exchange_read_body(bb_http_session *session, bb_http_response *response, bb_http_receiver *receiver,
                           bb_net_error *error);

/* Drops what is left of the response, and fills in the address, the sizes and the times of the steps. */
void bb_exchange_end(bb_http_session *session, bb_http_response *response);

/* Lets real time pass for the sleeps that the run has skipped, so that a server sees a script's back-off. */
void bb_exchange_catch_up(bb_http_session *session);

#endif
