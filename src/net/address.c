#include "net/address.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include "base/ascii.h"

enum { IPV4_BYTES = 4, IPV6_BYTES = 16 };

typedef struct {
    uint8_t bytes[IPV6_BYTES];
    unsigned bits;
} range;

static const range private_ipv4[] = {
    {{0}, 8},             /* this network */
    {{10}, 8},            /* private */
    {{100, 64}, 10},      /* shared by carriers */
    {{127}, 8},           /* loopback */
    {{169, 254}, 16},     /* link-local */
    {{172, 16}, 12},      /* private */
    {{192, 0, 0}, 24},    /* protocol assignments */
    {{192, 0, 2}, 24},    /* documentation */
    {{192, 88, 99}, 24},  /* 6to4 relays */
    {{192, 168}, 16},     /* private */
    {{198, 18}, 15},      /* benchmarks */
    {{198, 51, 100}, 24}, /* documentation */
    {{203, 0, 113}, 24},  /* documentation */
    {{224}, 3},           /* multicast and reserved */
};

/* Beyond these, only global unicast is public. */
static const range private_ipv6[] = {
    {{0x20, 0x01}, 23},             /* protocol assignments, Teredo among them */
    {{0x20, 0x01, 0x0d, 0xb8}, 32}, /* documentation */
    {{0x3f, 0xff}, 20},             /* documentation */
};
static const range global_unicast = {{0x20}, 3};

/* In these an IPv4 address follows the prefix. */
static const range wrappers[] = {
    {{0x00, 0x64, 0xff, 0x9b}, 96}, /* NAT64 */
    {{0x20, 0x02}, 16},             /* 6to4 */
};

static bool is_in(const uint8_t *bytes, const range *r)
{
    unsigned whole = r->bits / 8, rest = r->bits % 8;
    return memcmp(bytes, r->bytes, whole) == 0 && (!rest || (bytes[whole] ^ r->bytes[whole]) >> (8 - rest) == 0);
}

static const range *find_range(const uint8_t *bytes, const range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_in(bytes, &ranges[i]))
            return &ranges[i];
    }
    return NULL;
}

static bool is_public_ipv4(const uint8_t *bytes)
{
    return !find_range(bytes, private_ipv4, BB_COUNT(private_ipv4));
}

bool bb_address_is_public(const bb_address *address)
{
    if (!address->is_ipv6)
        return is_public_ipv4(address->bytes);
    const range *wrapper = find_range(address->bytes, wrappers, BB_COUNT(wrappers));
    if (wrapper)
        return is_public_ipv4(address->bytes + wrapper->bits / 8);
    return is_in(address->bytes, &global_unicast) && !find_range(address->bytes, private_ipv6, BB_COUNT(private_ipv6));
}

bool bb_address_parse(bb_str text, bb_address *address)
{
    char terminated[256];
    if (text.len >= sizeof terminated)
        return false;
    for (size_t i = 0; i < text.len; i++) {
        if (!bb_is_alnum(text.ptr[i]) && text.ptr[i] != '.' && text.ptr[i] != ':')
            return false;
    }
    bb_copy(terminated, text);
    terminated[text.len] = '\0';
    *address = (bb_address){.is_ipv6 = bb_str_has(text, ':')};
    if (address->is_ipv6)
        return inet_pton(AF_INET6, terminated, address->bytes) == 1;
    struct in_addr ipv4;
    if (!inet_aton(terminated, &ipv4))
        return false;
    memcpy(address->bytes, &ipv4, IPV4_BYTES);
    return true;
}

bool bb_address_from_socket(const struct sockaddr *socket_address, bb_address *address)
{
    const char *bytes = (const char *)socket_address;
    *address = (bb_address){.is_ipv6 = socket_address->sa_family == AF_INET6};
    if (address->is_ipv6)
        memcpy(address->bytes, bytes + offsetof(struct sockaddr_in6, sin6_addr), IPV6_BYTES);
    else if (socket_address->sa_family == AF_INET)
        memcpy(address->bytes, bytes + offsetof(struct sockaddr_in, sin_addr), IPV4_BYTES);
    else
        return false;
    return true;
}

bb_str bb_address_format(const bb_address *address, bb_address_text *storage)
{
    inet_ntop(address->is_ipv6 ? AF_INET6 : AF_INET, address->bytes, storage->text, sizeof storage->text);
    return bb_str_of(storage->text);
}

bool bb_host_name_is_internal(bb_str host)
{
    while (bb_str_last(host) == '.')
        host.len--;
    return bb_str_is(host, "localhost") || bb_str_is(host, "ip6-localhost") || bb_str_is(host, "ip6-loopback") ||
           bb_str_ends(host, BB_STR(".localhost")) || bb_str_ends(host, BB_STR(".local")) ||
           bb_str_ends(host, BB_STR(".internal"));
}
