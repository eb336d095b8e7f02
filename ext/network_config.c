/* The NetworkConfig class. It is plain data that may have been unserialized, so it is checked whenever it is read. */
#include "network.h"

#include "callout.h"

enum {
    PREFIXES,
    METHODS,
    DENIES_PRIVATE,
    MAX_RESPONSE_SIZE,
    MAX_REDIRECTS,
    TIMEOUT,
    ALLOWS_EVERYTHING,
    MAX_REQUESTS,
    MAX_UPLOAD_SIZE,
    CA_BUNDLE,
    SECRETS,
    SETTINGS,
};

enum { DEFAULT_TIMEOUT = 30 };

static bb_str keep(bb_php_policy *self, bb_str text)
{
    zval copy = bb_php_string(bb_php_copy(text));
    zend_hash_next_index_insert_new(self->strings, &copy);
    return bb_php_bytes(Z_STR(copy));
}

static bool read_list(bb_php_policy *self, const zval *setting, const char *what, bb_strs *list)
{
    zval strings, *item;
    if (!bb_php_string_array(&strings, Z_ARR_P(setting), what))
        return false;
    list->items = safe_emalloc(zend_hash_num_elements(Z_ARR(strings)), sizeof *list->items, 0);
    ZEND_HASH_FOREACH_VAL (Z_ARR(strings), item) {
        list->items[list->count++] = keep(self, bb_php_bytes(Z_STR_P(item)));
    }
    ZEND_HASH_FOREACH_END();
    zval_ptr_dtor(&strings);
    return true;
}

static bool read_number(const zval *setting, const char *what, uint64_t *number)
{
    if (Z_LVAL_P(setting) < 0)
        zend_value_error("%s must be greater than or equal to 0", what);
    *number = (uint64_t)Z_LVAL_P(setting);
    return Z_LVAL_P(setting) >= 0;
}

static bool read_ca_bundle(bb_php_policy *self, const zval *setting)
{
    if (Z_TYPE_P(setting) != IS_STRING)
        return true;
    bb_str path = keep(self, bb_php_bytes(Z_STR_P(setting)));
    self->policy.ca_bundle = path.ptr;
    if (bb_str_has(path, '\0') || php_check_open_basedir_ex(path.ptr, false) != 0)
        zend_value_error("$caBundle must be the path of a file that PHP may read");
    return !EG(exception);
}

static bool add_secret(bb_php_policy *self, bb_str prefix, bb_str name, zval *value)
{
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) != IS_STRING)
        zend_type_error("Each header of $secretHeaders must be of type string, %s given", zend_zval_type_name(value));
    else if (!bb_http_is_token(name) || !bb_http_is_header_value(bb_php_bytes(Z_STR_P(value))))
        zend_value_error("A header of $secretHeaders has a character that is not allowed");
    if (EG(exception))
        return false;
    bb_net_policy *policy = &self->policy;
    bb_secret_header *secrets = safe_erealloc((void *)policy->secrets, policy->secret_count + 1, sizeof *secrets, 0);
    policy->secrets = secrets;
    secrets[policy->secret_count++] =
        (bb_secret_header){prefix, keep(self, name), keep(self, bb_php_bytes(Z_STR_P(value)))};
    return true;
}

static void check_prefix(bb_heap *heap, void *prefix)
{
    if (!bb_url_parse(heap, *(bb_str *)prefix))
        zend_value_error("Each key of $secretHeaders must be an absolute URL");
}

static bool add_secrets(bb_php_policy *self, bb_str prefix, zval *headers)
{
    ZVAL_DEREF(headers);
    if (Z_TYPE_P(headers) != IS_ARRAY) {
        zend_type_error("Each value of $secretHeaders must be of type array, %s given", zend_zval_type_name(headers));
        return false;
    }
    zend_ulong index;
    zend_string *name;
    zval *value;
    ZEND_HASH_FOREACH_KEY_VAL (Z_ARR_P(headers), index, name, value) {
        bb_php_key_digits digits;
        if (!add_secret(self, prefix, bb_php_key(name, index, digits), value))
            return false;
    }
    ZEND_HASH_FOREACH_END();
    bb_php_with_heap(check_prefix, &prefix);
    return !EG(exception);
}

static bool read_secrets(bb_php_policy *self, const zval *setting)
{
    zend_string *prefix;
    zval *headers;
    ZEND_HASH_FOREACH_STR_KEY_VAL (Z_ARR_P(setting), prefix, headers) {
        if (!prefix)
            zend_type_error("Each key of $secretHeaders must be a URL prefix");
        if (!prefix || !add_secrets(self, keep(self, bb_php_bytes(prefix)), headers))
            return false;
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

static bool read_settings(bb_php_policy *self, const zval settings[SETTINGS])
{
    bb_net_policy *policy = &self->policy;
    self->strings = zend_new_array(0);
    policy->denies_private = Z_TYPE(settings[DENIES_PRIVATE]) == IS_TRUE;
    policy->allows_everything = Z_TYPE(settings[ALLOWS_EVERYTHING]) == IS_TRUE;
    bool valid = read_list(self, &settings[PREFIXES], "$allowedUrlPrefixes", &policy->prefixes) &&
                 read_list(self, &settings[METHODS], "$allowedMethods", &policy->methods) &&
                 read_number(&settings[MAX_RESPONSE_SIZE], "$maxResponseSize", &policy->max_response_size) &&
                 read_number(&settings[MAX_REDIRECTS], "$maxRedirects", &policy->max_redirects) &&
                 read_number(&settings[TIMEOUT], "$timeout", &policy->timeout_seconds) &&
                 read_number(&settings[MAX_REQUESTS], "$maxRequests", &policy->max_requests) &&
                 read_number(&settings[MAX_UPLOAD_SIZE], "$maxUploadSize", &policy->max_upload_size) &&
                 read_ca_bundle(self, &settings[CA_BUNDLE]) && read_secrets(self, &settings[SECRETS]);
    if (!policy->timeout_seconds)
        policy->timeout_seconds = DEFAULT_TIMEOUT;
    return valid;
}

bool bb_php_policy_read(bb_php_policy *policy, zend_object *config)
{
    const zval *settings = bb_php_properties(config);
    return settings && read_settings(policy, settings);
}

void bb_php_policy_free(bb_php_policy *policy)
{
    void *blocks[] = {policy->policy.prefixes.items, policy->policy.methods.items, (void *)policy->policy.secrets};
    for (size_t i = 0; i < BB_COUNT(blocks); i++) {
        if (blocks[i])
            efree(blocks[i]);
    }
    if (policy->strings)
        zend_array_destroy(policy->strings);
    *policy = (bb_php_policy){0};
}

static zval default_methods(void)
{
    static const char *const names[] = {"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"};
    zval methods = bb_php_array(zend_new_array(BB_COUNT(names)));
    for (size_t i = 0; i < BB_COUNT(names); i++)
        add_next_index_string(&methods, names[i]);
    return methods;
}

ZEND_METHOD(BashBox_Network_NetworkConfig, __construct)
{
    HashTable *prefixes = NULL, *methods = NULL, *secrets = NULL;
    bool denies_private = true, allows_everything = false;
    zend_long response_size = 10 << 20, redirects = 20, timeout = DEFAULT_TIMEOUT, requests = 1000, upload = 64 << 20;
    zend_string *ca_bundle = NULL;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|hhblllbllS!h", &prefixes, &methods, &denies_private, &response_size,
                              &redirects, &timeout, &allows_everything, &requests, &upload, &ca_bundle,
                              &secrets) == FAILURE)
        RETURN_THROWS();
    zval usual_methods = default_methods();
    zval settings[SETTINGS] = {
        [PREFIXES] = bb_php_array(prefixes),
        [METHODS] = methods ? bb_php_array(methods) : usual_methods,
        [DENIES_PRIVATE] = bb_php_bool(denies_private),
        [MAX_RESPONSE_SIZE] = bb_php_long(response_size),
        [MAX_REDIRECTS] = bb_php_long(redirects),
        [TIMEOUT] = bb_php_long(timeout),
        [ALLOWS_EVERYTHING] = bb_php_bool(allows_everything),
        [MAX_REQUESTS] = bb_php_long(requests),
        [MAX_UPLOAD_SIZE] = bb_php_long(upload),
        [CA_BUNDLE] = bb_php_string(ca_bundle),
        [SECRETS] = bb_php_array(secrets),
    };
    bb_php_policy trial = {0};
    if (read_settings(&trial, settings))
        bb_php_construct(BB_PHP_THIS, settings, SETTINGS);
    bb_php_policy_free(&trial);
    zval_ptr_dtor(&usual_methods);
}

ZEND_METHOD(BashBox_Network_NetworkConfig, __debugInfo)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETVAL_ARR(zend_array_dup(zend_std_get_properties(BB_PHP_THIS)));
    const zval *secrets = OBJ_PROP_NUM(BB_PHP_THIS, SECRETS);
    zval hidden = bb_php_array(zend_new_array(0));
    zend_string *prefix;
    ZEND_HASH_FOREACH_STR_KEY(Z_TYPE_P(secrets) == IS_ARRAY ? Z_ARR_P(secrets) : Z_ARR(hidden), prefix)
    {
        if (prefix)
            add_assoc_string_ex(&hidden, ZSTR_VAL(prefix), ZSTR_LEN(prefix), "(hidden)");
    }
    ZEND_HASH_FOREACH_END();
    add_assoc_zval(return_value, "secretHeaders", &hidden);
}
