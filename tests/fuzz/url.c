/* Judges the input as a URL, a redirect and an address. Nothing is looked up or connected to. Whatever the policy lets
 * through must read as the allowed prefix, and must mean the same when it is parsed again. */
#include <stdlib.h>

#include "net/address.h"
#include "net/policy.h"
#include "support/host.h"

#define PREFIX "https://api.example/v1"

static void check_allowed(bb_heap *heap, const bb_url *url)
{
    if (!url)
        return;
    const bb_url *again = bb_url_parse(heap, url->text);
    bool is_under = bb_str_is(url->path, "/v1") || bb_str_starts(url->path, BB_STR("/v1/"));
    if (!is_under || !bb_str_is(url->scheme, "https") || !bb_str_is(url->host, "api.example") ||
        !bb_str_is(url->port, "443") || url->user.len || memmem(url->path.ptr, url->path.len, "/../", 4) || !again ||
        !bb_url_same_origin(url, again) || !bb_str_eq(url->path, again->path))
        abort();
}

static void check_address(bb_str text)
{
    bb_address address = {0}, again = {0};
    bb_address_text storage;
    if (bb_address_parse(text, &address) && (!bb_address_parse(bb_address_format(&address, &storage), &again) ||
                                             bb_address_is_public(&address) != bb_address_is_public(&again)))
        abort();
}

static void judge(bb_run *run, void *argument)
{
    bb_str text = *(bb_str *)argument, prefix = BB_STR(PREFIX), method = BB_STR("GET");
    bb_net_policy policy = {
        .prefixes = {&prefix, 1}, .methods = {&method, 1}, .denies_private = true, .max_redirects = 1};
    bb_net_error error = {0};
    bb_heap *heap = run->heap;
    check_allowed(heap, bb_policy_check_request(&policy, heap, method, text, &error));
    bb_str target = bb_url_resolve(heap, bb_url_parse(heap, BB_STR(PREFIX "/a/b")), text);
    check_allowed(heap, bb_policy_check_redirect(&policy, heap, 0, method, prefix, target, &error));
    policy.allows_everything = true;
    bb_policy_check_request(&policy, heap, method, text, &error);
    check_address(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_run(test_tight_limits(), judge, &(bb_str){(const char *)data, size});
    return 0;
}
