/* SecureHttpClient, AllowList and ValidatedRedirects, and the exceptions that they throw. */
#include "network.h"

#include <Zend/zend_attributes.h>

#include "arginfo/network_arginfo.h"
#include "callout.h"
#include "commands/net/curl.h"
#include "exceptions.h"
#include "net/http.h"
#include "registry.h"

/* A SecureHttpClient or an AllowList. */
typedef struct {
    bb_php_policy settings;
    bb_curl_command curl;
    zend_object std;
} policy_object;

enum { REDIRECTS_ALLOW_LIST, REDIRECTS_MAXIMUM, REDIRECTS_FOLLOWED };

static zend_class_entry *allow_list_class, *denied_class, *too_large_class;
static zend_object_handlers handlers;

static zend_object *create_policy(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

static void free_policy(zend_object *object)
{
    zend_object_std_dtor(object);
    bb_php_policy_free(&BB_PHP_OBJECT(policy_object, object)->settings);
}

static bool construct_policy(zend_object *object, zend_object *config)
{
    policy_object *self = BB_PHP_OBJECT(policy_object, object);
    if (!bb_php_expect_unconstructed(object, self->curl.policy))
        return false;
    if (bb_php_policy_read(&self->settings, config))
        self->curl = bb_curl_with_policy(&self->settings.policy);
    else
        bb_php_policy_free(&self->settings);
    return self->curl.policy;
}

/* NULL if it has thrown. */
static const bb_net_policy *policy_of(zend_object *object)
{
    const bb_net_policy *policy = BB_PHP_OBJECT(policy_object, object)->curl.policy;
    bb_php_expect_constructed(object, policy);
    return policy;
}

zend_object *bb_php_http_client_new(zend_object *config)
{
    zend_object *client = create_policy(bb_php_classes.http_client);
    if (construct_policy(client, config))
        return client;
    bb_php_drop(client);
    return NULL;
}

const bb_net_policy *bb_php_http_client_policy(zend_object *client)
{
    return BB_PHP_OBJECT(policy_object, client)->curl.policy;
}

zend_object *bb_php_curl_new(zend_object *client)
{
    return bb_php_wrap_owned_command(&BB_PHP_OBJECT(policy_object, client)->curl.command, client);
}

/* An exception that is thrown over another takes it as its previous one. */
static void throw_error(const bb_net_error *error)
{
    if (error->cause.len)
        bb_php_throw(denied_class, error->cause);
    if (error->outcome == BB_NET_FAILED)
        zend_throw_exception_ex(spl_ce_RuntimeException, error->code, "%.*s", BB_FMT(error->message));
    else if (error->outcome != BB_NET_OK)
        bb_php_throw(error->outcome == BB_NET_DENIED ? denied_class : too_large_class, error->message);
}

/* SecureHttpClient */

typedef struct {
    bb_http_receiver receiver;
    const bb_net_policy *policy;
    bb_http_request request;
    HashTable *headers;
    bb_buf body;
    zval *result;
} request_job;

static bool accept_head(bb_http_receiver *receiver, const bb_http_response *response, bb_net_error *error)
{
    return true;
}

static bool collect_body(bb_http_receiver *receiver, bb_str bytes, bb_net_error *error)
{
    bb_buf_add(&((request_job *)receiver)->body, bytes);
    return true;
}

static bb_http_headers import_headers(bb_heap *heap, HashTable *strings)
{
    bb_http_headers headers = {0};
    zend_ulong index;
    zend_string *key;
    zval *value;
    ZEND_HASH_FOREACH_KEY_VAL (strings, index, key, value) {
        bb_php_key_digits digits;
        bb_str name = bb_str_clone(heap, bb_php_key(key, index, digits));
        BB_VEC_PUSH(heap, &headers, (bb_http_header){name, bb_php_bytes(Z_STR_P(value))});
    }
    ZEND_HASH_FOREACH_END();
    return headers;
}

static zval export_headers(const bb_http_headers *headers)
{
    zval array = bb_php_array(zend_new_array(0));
    for (size_t i = 0; i < headers->count; i++) {
        bb_http_header header = headers->items[i];
        char *name = zend_str_tolower_dup(header.name.ptr, header.name.len);
        add_assoc_str_ex(&array, name, header.name.len, bb_php_copy(header.value));
        efree(name);
    }
    return array;
}

static void export_response(const bb_http_response *response, bb_str body, zval *result)
{
    enum { BYTES_PER_HEADER = 128 };
    size_t size = body.len + response->head.len + response->headers.count * BYTES_PER_HEADER;
    if (!bb_php_has_room(size)) {
        bb_php_throw_no_room(BB_STR(""), BB_STR(""));
        return;
    }
    zval headers = export_headers(&response->headers);
    array_init(result);
    add_assoc_long(result, "statusCode", response->status);
    add_assoc_zval(result, "headers", &headers);
    add_assoc_str(result, "body", bb_php_copy(body));
}

static void send_request(bb_heap *heap, void *argument)
{
    request_job *job = argument;
    bb_http_response response;
    bb_net_error error;
    job->body = bb_buf_new(heap);
    job->request.headers = import_headers(heap, job->headers);
    if (bb_http_fetch(bb_http_session_new(heap, job->policy), &job->request, &job->receiver, &response, &error))
        export_response(&response, bb_buf_str(&job->body), job->result);
    else
        throw_error(&error);
}

static bool expects_body(bb_str method)
{
    return bb_str_eq_ignoring_case(method, BB_STR("POST")) || bb_str_eq_ignoring_case(method, BB_STR("PUT")) ||
           bb_str_eq_ignoring_case(method, BB_STR("PATCH"));
}

ZEND_METHOD(BashBox_Network_SecureHttpClient, __construct)
{
    zval *given = NULL, defaults;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|O", &given, bb_php_classes.network_config) == FAILURE)
        RETURN_THROWS();
    object_init_ex(&defaults, bb_php_classes.network_config);
    if (given || bb_php_call_method(Z_OBJ(defaults), "__construct", NULL, NULL, 0))
        construct_policy(BB_PHP_THIS, Z_OBJ_P(given ? given : &defaults));
    zval_ptr_dtor(&defaults);
}

ZEND_METHOD(BashBox_Network_SecureHttpClient, request)
{
    request_job job = {{accept_head, collect_body}, .request.follows_redirects = true, .result = return_value};
    bb_http_request *request = &job.request;
    bb_str body = BB_STR("");
    zval headers;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "ss|hsb", BB_PHP_BYTES(request->method), BB_PHP_BYTES(request->url),
                              &job.headers, BB_PHP_BYTES(body), &request->follows_redirects) == FAILURE ||
        !(job.policy = policy_of(BB_PHP_THIS)) || !bb_php_string_array(&headers, job.headers, "$headers"))
        RETURN_THROWS();
    job.headers = Z_ARR(headers);
    if (body.len || expects_body(request->method))
        request->body = body;
    bb_php_with_heap(send_request, &job);
    zval_ptr_dtor(&headers);
}

/* AllowList and ValidatedRedirects */

typedef struct {
    const bb_net_policy *policy;
    bb_str subject; /* a method or an address */
    bb_str url;
    bb_str previous_url;
    uint64_t followed;
} check_job;

/* To these classes a URL that cannot be fetched at all is one more that is denied. */
static void check_request(bb_heap *heap, void *argument)
{
    const check_job *job = argument;
    bb_net_error error;
    if (!bb_policy_check_request(job->policy, heap, job->subject, job->url, &error))
        bb_php_throw(denied_class, error.message);
}

static void check_address(bb_heap *heap, void *argument)
{
    const check_job *job = argument;
    bb_net_error error;
    if (!bb_policy_check_address(job->policy, heap, job->subject, job->url, &error))
        throw_error(&error);
}

static void check_redirect(bb_heap *heap, void *argument)
{
    const check_job *job = argument;
    bb_net_error error;
    if (!bb_policy_check_redirect(job->policy, heap, job->followed, job->subject, job->previous_url, job->url, &error))
        throw_error(&error);
}

static void validate(zend_execute_data *execute_data, void (*check)(bb_heap *heap, void *argument))
{
    check_job job = {0};
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "ss", BB_PHP_BYTES(job.subject), BB_PHP_BYTES(job.url)) == SUCCESS &&
        (job.policy = policy_of(BB_PHP_THIS)))
        bb_php_with_heap(check, &job);
}

ZEND_METHOD(BashBox_Network_AllowList, __construct)
{
    zval *config;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "O", &config, bb_php_classes.network_config) == SUCCESS)
        construct_policy(BB_PHP_THIS, Z_OBJ_P(config));
}

ZEND_METHOD(BashBox_Network_AllowList, validateRequest)
{
    validate(execute_data, check_request);
}

ZEND_METHOD(BashBox_Network_AllowList, validateConnectedIp)
{
    validate(execute_data, check_address);
}

ZEND_METHOD(BashBox_Network_ValidatedRedirects, __construct)
{
    zval *allow_list;
    zend_long maximum;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "Ol", &allow_list, allow_list_class, &maximum) == FAILURE)
        RETURN_THROWS();
    if (maximum < 0)
        zend_argument_value_error(2, "must be greater than or equal to 0");
    else
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(*allow_list, bb_php_long(maximum), bb_php_long(0)));
}

ZEND_METHOD(BashBox_Network_ValidatedRedirects, validate)
{
    check_job job = {0};
    const zval *state;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "sss", BB_PHP_BYTES(job.subject), BB_PHP_BYTES(job.previous_url),
                              BB_PHP_BYTES(job.url)) == FAILURE ||
        !(state = bb_php_properties(BB_PHP_THIS)) || !(job.policy = policy_of(Z_OBJ(state[REDIRECTS_ALLOW_LIST]))))
        RETURN_THROWS();
    bb_net_policy policy = *job.policy;
    policy.max_redirects = (uint64_t)Z_LVAL(state[REDIRECTS_MAXIMUM]);
    job.policy = &policy;
    job.followed = (uint64_t)Z_LVAL_P(OBJ_PROP_NUM(BB_PHP_THIS, REDIRECTS_FOLLOWED))++;
    bb_php_with_heap(check_redirect, &job);
}

void bb_php_register_network(void)
{
    bb_php_classes.network_config = register_class_BashBox_Network_NetworkConfig();
    bb_php_classes.http_client = register_class_BashBox_Network_SecureHttpClient();
    allow_list_class = register_class_BashBox_Network_AllowList();
    register_class_BashBox_Network_ValidatedRedirects();
    denied_class = register_class_BashBox_Network_Exceptions_NetworkAccessDeniedException(spl_ce_RuntimeException);
    too_large_class = register_class_BashBox_Network_Exceptions_ResponseTooLargeException(spl_ce_RuntimeException);
    bb_php_classes.http_client->create_object = allow_list_class->create_object = create_policy;
    bb_php_init_handlers(&handlers, offsetof(policy_object, std), free_policy);
}
