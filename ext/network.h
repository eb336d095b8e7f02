/* The classes of the Network namespace, for Bash and for each other. */
#ifndef BB_PHP_NETWORK_H
#define BB_PHP_NETWORK_H

#include "net/policy.h"
#include "values.h"

/* A NetworkConfig as the core takes it. A zeroed one has not been read. */
typedef struct {
    bb_net_policy policy;
    HashTable *strings; /* all that the policy borrows */
} bb_php_policy;

/* `config` is a NetworkConfig. Returns false if it has thrown; free it either way. */
bool bb_php_policy_read(bb_php_policy *policy, zend_object *config);
void bb_php_policy_free(bb_php_policy *policy);

/* A SecureHttpClient; NULL if it has thrown. */
zend_object *bb_php_http_client_new(zend_object *config);
/* Its policy, borrowed. */
const bb_net_policy *bb_php_http_client_policy(zend_object *client);
/* The curl command with that client's policy, as a new CommandInterface. */
zend_object *bb_php_curl_new(zend_object *client);

#endif
