/* Name lookups, and the check that is made as a socket opens. The rest of the network's tests are in php/network. */
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdatomic.h>
#include <unistd.h>

#include "net/exchange.h"
#include "net/lookup.h"
#include "support/unit.h"

/* These two stand in for the system's resolver, in libcurl too. It knows two names, and one waits at the gate. */
#pragma GCC visibility push(default)
static atomic_int lookups_begun, answers_held;
static atomic_bool gate_is_open;

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found)
{
    static struct sockaddr_in loopback = {.sin_family = AF_INET};
    static struct addrinfo answer = {
        .ai_family = AF_INET, .ai_addrlen = sizeof loopback, .ai_addr = (struct sockaddr *)&loopback};
    (void)service, (void)hints;
    lookups_begun++;
    bool is_slow = !strcmp(name, "slow.test");
    while (is_slow && !gate_is_open)
        poll(NULL, 0, 1);
    if (!is_slow && strcmp(name, "-quick.test") != 0)
        return EAI_NONAME;
    if (!is_slow)
        loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    answers_held++;
    *found = &answer;
    return 0;
}

void freeaddrinfo(struct addrinfo *found)
{
    (void)found;
    answers_held--;
}
#pragma GCC visibility pop

static bb_net_error fetch(bb_http_session *session, bb_str url)
{
    bb_http_request request = {.method = BB_STR("GET"), .url = url};
    bb_http_response response;
    bb_net_error error;
    CHECK(!bb_http_fetch(session, &request, NULL, &response, &error));
    return error;
}

static const bb_net_policy public_only = {
    .allows_everything = true, .denies_private = true, .timeout_seconds = 30, .max_requests = 100};

TEST_IN_RUN(net_06_a_name_with_a_private_address_is_refused_before_connecting)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (!CHECK(bind(listener, (struct sockaddr *)&address, length) == 0 && listen(listener, 1) == 0 &&
               getsockname(listener, (struct sockaddr *)&address, &length) == 0))
        return;

    lookups_begun = 0;
    bb_http_session *session = bb_http_session_new(run->heap, &public_only);
    bb_str url = bb_str_printf(run->heap, "http://-quick.test:%d/", ntohs(address.sin_port));
    for (int i = 0; i < 2; i++) {
        bb_net_error error = fetch(session, url);
        CHECK_INT(error.outcome, BB_NET_DENIED);
        CHECK(bb_str_starts(error.message, BB_STR("Access to private/internal IP \"127.0.0.1\" (url: http://-quick")));
    }
    CHECK_INT(lookups_begun, 1);
    CHECK_INT(answers_held, 0);
    CHECK_INT(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    close(listener);
}

TEST_IN_RUN(net_06_a_failed_lookup_ends_the_request)
{
    bb_net_error error = fetch(bb_http_session_new(run->heap, &public_only), BB_STR("http://unknown.test/"));
    CHECK_INT(error.code, CURLE_COULDNT_RESOLVE_HOST);
    CHECK_TEXT(error.message, "Could not resolve host: unknown.test");
}

static void fetch_slowly(bb_run *run, void *argument)
{
    (void)argument;
    fetch(bb_http_session_new(run->heap, &public_only), BB_STR("http://slow.test/"));
}

static void time_out_often(bb_run *run, void *argument)
{
    (void)argument;
    bb_http_session *session = bb_http_session_new(run->heap, &public_only);
    bb_http_request request = {.method = BB_STR("GET"), .url = BB_STR("http://slow.test/"), .timeout_ms = 1};
    for (int i = 0; i < 2 * BB_LOOKUPS_AT_ONCE; i++) {
        bb_net_error error;
        bb_http_fetch(session, &request, NULL, &(bb_http_response){0}, &error);
        CHECK_INT(error.code, CURLE_OPERATION_TIMEDOUT);
    }
}

TEST(net_15_stalled_lookups_hold_up_no_run_and_are_few)
{
    lookups_begun = 0;
    bb_limits limits = bb_default_limits;
    limits.max[BB_LIMIT_EXECUTION_TIME_MS] = 10;
    bb_stop stop = test_run(&limits, fetch_slowly, NULL);
    CHECK(stop.kind == BB_STOP_LIMIT && stop.limit == BB_LIMIT_EXECUTION_TIME_MS);
    CHECK_INT(test_run(NULL, time_out_often, NULL).kind, BB_STOP_NONE);

    gate_is_open = true;
    bb_lookups_finish(test_engine());
    CHECK_INT(lookups_begun, BB_LOOKUPS_AT_ONCE);
    CHECK_INT(answers_held, 0);
}
