/* Telling public addresses and host names from private ones. Nothing here looks a name up. */
#ifndef BB_ADDRESS_H
#define BB_ADDRESS_H

#include <sys/socket.h>

#include "base/str.h"

typedef struct {
    bool is_ipv6;
    uint8_t bytes[16]; /* IPv4 has the first four */
} bb_address;

/* Room for any address as text. */
typedef struct {
    char text[48];
} bb_address_text;

/* IPv6 without brackets, or IPv4 in any spelling that a resolver takes: decimal, octal, hexadecimal or short. */
bool bb_address_parse(bb_str text, bb_address *address);
/* False for a family other than IPv4 and IPv6. */
bool bb_address_from_socket(const struct sockaddr *socket_address, bb_address *address);
/* The result lies in `*storage`. */
bb_str bb_address_format(const bb_address *address, bb_address_text *storage);

bool bb_address_is_public(const bb_address *address);

/* localhost, and the names that are reserved for local networks. `host` is in lower case. */
bool bb_host_name_is_internal(bb_str host);

#endif
