/* The check that is made as a socket opens. The rest of the network's tests are in php/network. */
#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

#include "net/exchange.h"
#include "support/unit.h"

/* The check of the URL is passed over, as if a public name had resolved to the test's own listener. */
TEST_IN_RUN(net_06_a_private_address_is_refused_before_connecting)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (!CHECK(bind(listener, (struct sockaddr *)&address, length) == 0 && listen(listener, 1) == 0 &&
               getsockname(listener, (struct sockaddr *)&address, &length) == 0))
        return;

    bb_net_policy policy = {.denies_private = true};
    bb_http_session *session = bb_http_session_new(run->heap, &policy);
    bb_url *url = bb_url_parse(run->heap, bb_str_printf(run->heap, "http://127.0.0.1:%d/", ntohs(address.sin_port)));
    bb_http_request request = {.method = BB_STR("GET"), .timeout_ms = 2000};
    bb_http_response response = {.url = BB_STR("URL")};
    bb_net_error error = {0};
    bb_exchange_begin(session, &request, url);
    CHECK(!bb_exchange_read_head(session, &response, &error));
    bb_exchange_end(session, &response);

    CHECK_INT(error.outcome, BB_NET_DENIED);
    CHECK_TEXT(error.message, "Access to private/internal IP \"127.0.0.1\" (url: URL) is denied (SSRF protection)");
    CHECK_INT(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    close(listener);
}
