#include "net/policy.h"

#include <curl/curl.h>
#include <inttypes.h>

#include "base/ascii.h"
#include "net/address.h"

#define FULL_ACCESS_HINT(what) "Set `dangerouslyAllowFullInternetAccess: true` to allow all " what " (security risk)."

bool bb_net_fail(bb_net_error *error, int code, bb_str message)
{
    *error = (bb_net_error){.outcome = BB_NET_FAILED, .code = code, .message = message};
    return false;
}

bool bb_net_deny(bb_net_error *error, bb_str message)
{
    *error = (bb_net_error){.outcome = BB_NET_DENIED, .code = CURLE_COULDNT_RESOLVE_HOST, .message = message};
    return false;
}

bool bb_http_is_token(bb_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (!bb_is_alnum(text.ptr[i]) && !bb_str_has(BB_STR("!#$%&'*+-.^_`|~"), text.ptr[i]))
            return false;
    }
    return text.len > 0;
}

bool bb_http_is_header_value(bb_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        if ((c < ' ' && c != '\t') || c == 0x7f)
            return false;
    }
    return true;
}

static bool check_method(const bb_net_policy *policy, bb_heap *heap, bb_str method, bb_net_error *error)
{
    if (!bb_http_is_token(method))
        return bb_net_deny(error, BB_STR("The HTTP method is empty or has a character that is not allowed"));
    if (policy->allows_everything)
        return true;
    for (size_t i = 0; i < policy->methods.count; i++) {
        if (bb_str_eq_ignoring_case(method, policy->methods.items[i]))
            return true;
    }
    bb_buf message = bb_buf_new(heap);
    bb_buf_printf(&message, "HTTP method \"%.*s\" is not allowed. Allowed methods: ", BB_FMT(method));
    for (size_t i = 0; i < policy->methods.count; i++)
        bb_buf_printf(&message, "%s%.*s", i ? ", " : "", BB_FMT(policy->methods.items[i]));
    bb_buf_add_text(&message, ". " FULL_ACCESS_HINT("methods"));
    return bb_net_deny(error, bb_buf_str(&message));
}

bool bb_policy_prefix_covers(bb_heap *heap, bb_str prefix, const bb_url *url)
{
    bb_url *parsed = bb_url_parse(heap, prefix);
    bool covers = parsed && bb_url_is_under(url, parsed);
    bb_url_free(heap, parsed);
    return covers;
}

static bool check_prefixes(const bb_net_policy *policy, bb_heap *heap, const bb_url *url, bb_str text,
                           bb_net_error *error)
{
    if (policy->allows_everything)
        return true;
    for (size_t i = 0; url && i < policy->prefixes.count; i++) {
        if (bb_policy_prefix_covers(heap, policy->prefixes.items[i], url))
            return true;
    }
    text = bb_url_without_password(heap, text);
    return bb_net_deny(error, bb_str_printf(heap, "URL \"%.*s\" is not in the allowed URL prefixes. %s", BB_FMT(text),
                                            FULL_ACCESS_HINT("URLs")));
}

static bool check_scheme(bb_heap *heap, const bb_url *url, bb_net_error *error)
{
    if (!url)
        return bb_net_fail(error, CURLE_URL_MALFORMAT, BB_STR("URL using bad/illegal format or missing URL"));
    if (bb_str_is(url->scheme, "http") || bb_str_is(url->scheme, "https"))
        return true;
    return bb_net_fail(
        error, CURLE_UNSUPPORTED_PROTOCOL,
        bb_str_printf(heap, "Protocol \"%.*s\" not supported or disabled in libcurl", BB_FMT(url->scheme)));
}

static bool deny_address(bb_heap *heap, bb_str address, bb_str url, bb_net_error *error)
{
    url = bb_url_without_password(heap, url);
    return bb_net_deny(
        error, bb_str_printf(heap, "Access to private/internal IP \"%.*s\" (url: %.*s) is denied (SSRF protection)",
                             BB_FMT(address), BB_FMT(url)));
}

bool bb_policy_check_address(const bb_net_policy *policy, bb_heap *heap, bb_str address, bb_str url,
                             bb_net_error *error)
{
    bb_address parsed;
    if (!policy->denies_private || (bb_address_parse(address, &parsed) && bb_address_is_public(&parsed)))
        return true;
    return deny_address(heap, address, url, error);
}

/* The addresses of a name are checked later, as each socket opens. */
static bool check_host(const bb_net_policy *policy, bb_heap *heap, const bb_url *url, bb_str text, bb_net_error *error)
{
    if (!policy->denies_private)
        return true;
    if (bb_host_name_is_internal(url->host))
        return bb_net_deny(error,
                           bb_str_printf(heap, "Access to private/internal host \"%.*s\" is denied (SSRF protection)",
                                         BB_FMT(url->host)));
    if (url->zone.len)
        return deny_address(heap, url->host, text, error);
    bb_address address;
    bool is_literal = bb_str_has(url->host, ':') || bb_address_parse(url->host, &address);
    return !is_literal || bb_policy_check_address(policy, heap, url->host, text, error);
}

bb_url *bb_policy_check_request(const bb_net_policy *policy, bb_heap *heap, bb_str method, bb_str url,
                                bb_net_error *error)
{
    if (!check_method(policy, heap, method, error))
        return NULL;
    bb_url *parsed = bb_url_parse(heap, url);
    if (check_prefixes(policy, heap, parsed, url, error) && check_scheme(heap, parsed, error) &&
        check_host(policy, heap, parsed, url, error))
        return parsed;
    bb_url_free(heap, parsed);
    return NULL;
}

bb_url *bb_policy_check_redirect(const bb_net_policy *policy, bb_heap *heap, uint64_t hops, bb_str method, bb_str from,
                                 bb_str to, bb_net_error *error)
{
    if (hops >= policy->max_redirects) {
        bb_net_fail(error, CURLE_TOO_MANY_REDIRECTS,
                    bb_str_printf(heap, "Maximum (%" PRIu64 ") redirects followed", policy->max_redirects));
        return NULL;
    }
    bb_url *url = bb_policy_check_request(policy, heap, method, to, error);
    if (!url)
        bb_net_blame_redirect(error, heap, from, to);
    return url;
}

void bb_net_blame_redirect(bb_net_error *error, bb_heap *heap, bb_str from, bb_str to)
{
    if (error->outcome != BB_NET_DENIED)
        return;
    from = bb_url_without_password(heap, from);
    to = bb_url_without_password(heap, to);
    error->cause = error->message;
    error->message = bb_str_printf(heap, "Redirect to denied URL: %.*s (original: %.*s). %.*s", BB_FMT(to),
                                   BB_FMT(from), BB_FMT(error->cause));
}
