/* The Getopt class: turns a description of options into a table for the core's parser. */
#include "helpers.h"

#include "arginfo/getopt_arginfo.h"
#include "callout.h"
#include "exceptions.h"

/* A row's `value` is the index of its key, so that two names with one key are one option. */
typedef struct {
    const bb_php_getopt_request *request;
    zval arguments;
    bb_heap *heap;
    BB_VEC(bb_option) rows;
    bb_strs keys;
    zval *result;
} getopt_job;

static void add_row(getopt_job *job, bb_option row, bb_str key)
{
    while ((size_t)row.value < job->keys.count && !bb_str_eq(job->keys.items[row.value], key))
        row.value++;
    if ((size_t)row.value == job->keys.count)
        BB_VEC_PUSH(job->heap, &job->keys, key);
    BB_VEC_PUSH(job->heap, &job->rows, row);
}

static void add_letters(getopt_job *job, bb_str letters)
{
    for (size_t i = 0; i < letters.len; i++) {
        bb_option row = {letters.ptr[i], .argument = bb_str_at(letters, i + 1) == ':' ? "VALUE" : NULL};
        if (row.letter && row.letter != ':')
            add_row(job, row, bb_str_slice(letters, i, i + 1));
    }
}

static const zval *element(zval *pair, zend_ulong index)
{
    ZVAL_DEREF(pair);
    zval *found = Z_TYPE_P(pair) == IS_ARRAY ? zend_hash_index_find(Z_ARR_P(pair), index) : NULL;
    if (found)
        ZVAL_DEREF(found);
    return found;
}

static bool add_name(getopt_job *job, bb_str name, zval *description)
{
    const zval *key = element(description, 0), *takes = element(description, 1);
    if (!key || !takes || Z_TYPE_P(key) != IS_STRING || Z_TYPE_P(takes) > IS_TRUE) {
        zend_argument_type_error(3, "must map each name to [string $key, ?bool $takesArgument]");
        return false;
    }
    bb_option row = {.name = bb_str_clone(job->heap, name).ptr};
    if (Z_TYPE_P(takes) != IS_FALSE)
        row.argument = Z_TYPE_P(takes) == IS_TRUE ? "VALUE" : "[VALUE]";
    add_row(job, row, bb_php_bytes(Z_STR_P(key)));
    return true;
}

static bool add_names(getopt_job *job, HashTable *names)
{
    zend_ulong index;
    zend_string *name;
    zval *description;
    ZEND_HASH_FOREACH_KEY_VAL (names, index, name, description) {
        bb_php_key_digits digits;
        if (!add_name(job, bb_php_key(name, index, digits), description))
            return false;
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

static void add_option(const getopt_job *job, HashTable *options, bb_str key, bb_str argument)
{
    zval value = bb_php_string(bb_php_copy(argument));
    if (job->request->last_wins) {
        zend_symtable_str_update(options, key.ptr, key.len, &value);
        return;
    }
    zval name = bb_php_string(bb_php_copy(key)), pair = bb_php_array(zend_new_pair(&name, &value));
    zend_hash_next_index_insert_new(options, &pair);
}

/* The result takes shape in place, so that nothing is lost if the parser unwinds. */
static void parse(getopt_job *job, bb_option_parser *parser)
{
    zval options = bb_php_array(zend_new_array(0)), operands = bb_php_array(zend_new_array(0));
    ZVAL_ARR(job->result, zend_new_pair(&options, &operands));
    for (const bb_option *row; (row = bb_option_next(parser));)
        add_option(job, Z_ARR(options), job->keys.items[row->value], parser->argument);
    for (size_t i = 0; i < parser->operands.count; i++)
        add_next_index_str(&operands, bb_php_copy(parser->operands.items[i]));
    if (parser->error) {
        zval_ptr_dtor(job->result);
        ZVAL_STRING(job->result, parser->error);
    }
}

static void describe_and_parse(bb_heap *heap, void *argument)
{
    getopt_job *job = argument;
    const bb_php_getopt_request *request = job->request;
    job->heap = heap;
    bb_str letters = request->letters;
    unsigned rules = BB_OPTIONS_NO_STANDARD | (request->numbers ? BB_OPTIONS_NEGATIVE_NUMBERS : 0);
    rules |= bb_str_skip(&letters, BB_STR("+")) ? BB_OPTIONS_FIRST : 0;
    add_letters(job, letters);
    if (request->names && !add_names(job, request->names))
        return;
    BB_VEC_PUSH(heap, &job->rows, (bb_option){0});
    bb_strs words = bb_php_array_values(heap, Z_ARR(job->arguments));
    parse(job, &(bb_option_parser){heap, job->rows.items, rules, words.items, .arg_count = words.count});
}

void bb_php_getopt(const bb_php_getopt_request *request, zval *result)
{
    getopt_job job = {request, .result = result};
    if (!bb_php_string_array(&job.arguments, request->arguments, "$args"))
        return;
    bb_php_with_heap(describe_and_parse, &job);
    zval_ptr_dtor(&job.arguments);
}

ZEND_METHOD(BashBox_Commands_Getopt, parse)
{
    bb_php_getopt_request request = {0};
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "hs|hb", &request.arguments, BB_PHP_BYTES(request.letters),
                              &request.names, &request.numbers) == FAILURE)
        RETURN_THROWS();
    bb_php_getopt(&request, return_value);
    if (Z_TYPE_P(return_value) == IS_STRING)
        bb_php_throw(spl_ce_InvalidArgumentException, bb_php_bytes(Z_STR_P(return_value)));
}

void bb_php_register_getopt(void)
{
    register_class_BashBox_Commands_Getopt();
}
