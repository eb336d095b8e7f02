/* The curl command. It is not in the table of bundled commands: the application adds it, with a policy. */
#ifndef BB_CURL_H
#define BB_CURL_H

#include "commands/command.h"
#include "net/policy.h"

typedef struct {
    bb_command command;
    const bb_net_policy *policy; /* borrowed */
} bb_curl_command;

bb_curl_command bb_curl_with_policy(const bb_net_policy *policy);

#endif
