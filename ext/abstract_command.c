/* The AbstractCommand class. A helper that builds on another calls it as a method, so that an override counts. */
#include "helpers.h"

#include <Zend/zend_smart_str.h>

#include "arginfo/abstract_command_arginfo.h"
#include "exceptions.h"
#include "filesystem.h"
#include "fs/path.h"
#include "invocation.h"
#include "options.h"
#include "registry.h"
#include "results.h"

#define HELPER(name) ZEND_METHOD(BashBox_Commands_AbstractCommand, name)

enum { STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

/* The first argument of most helpers. */
typedef struct {
    zval *value;
    zval *fields;
} context_argument;

static bool check_context(context_argument *context, zend_result parsed)
{
    return parsed == SUCCESS && (context->fields = bb_php_context_properties(Z_OBJ_P(context->value)));
}

/* `rest` describes the parameters after the context. */
#define PARSE_WITH_CONTEXT(context, rest, ...)                                                   \
    check_context(&(context), zend_parse_parameters(ZEND_NUM_ARGS(), "O" rest, &(context).value, \
                                                    bb_php_classes.context, __VA_ARGS__))

static zend_object *filesystem_of(context_argument context)
{
    return Z_OBJ(context.fields[BB_PHP_CONTEXT_FS]);
}

/* Takes over the references of both. */
static void make_pair(zval *result, zval first, zval second)
{
    ZVAL_ARR(result, zend_new_pair(&first, &second));
}

/* Takes a pending RuntimeException, unless it is one that must end the script. */
static bool catch_file_error(zval *exception)
{
    zend_class_entry *ce = EG(exception)->ce;
    if (!instanceof_function(ce, spl_ce_RuntimeException) || instanceof_function(ce, bb_php_classes.bash_exception))
        return false;
    ZVAL_OBJ_COPY(exception, EG(exception));
    zend_clear_exception();
    return true;
}

static void throw_file_error(int error)
{
    const bb_app_error *words = bb_app_error_of(error);
    zend_throw_exception_ex(spl_ce_RuntimeException, 0, "%s: %s", words->code, words->text);
}

HELPER(success)
{
    zend_string *output = ZSTR_EMPTY_ALLOC(), *errors = output;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|SS", &output, &errors) == SUCCESS)
        bb_php_make_exec_result(return_value, output, errors, 0);
}

HELPER(failure)
{
    zend_string *output = ZSTR_EMPTY_ALLOC(), *errors = output;
    zend_long status = 1;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|SlS", &errors, &status, &output) == SUCCESS)
        bb_php_make_exec_result(return_value, output, errors, status);
}

HELPER(usageError)
{
    bb_str message;
    zend_long status = 1;
    zval name;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s|l", BB_PHP_BYTES(message), &status) == FAILURE ||
        !bb_php_call_method(BB_PHP_THIS, "getName", &name, NULL, 0))
        RETURN_THROWS();
    zend_string *errors = zend_strpprintf(0, "%s: %.*s\nTry '%s --help' for more information.\n", Z_STRVAL(name),
                                          BB_FMT(message), Z_STRVAL(name));
    bb_php_make_exec_result(return_value, ZSTR_EMPTY_ALLOC(), errors, status);
    zend_string_release(errors);
    zval_ptr_dtor(&name);
}

HELPER(getopt)
{
    bb_php_getopt_request request = {.last_wins = true};
    zend_long status = 1;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "hs|hlb", &request.arguments, BB_PHP_BYTES(request.letters),
                              &request.names, &status, &request.numbers) == FAILURE)
        RETURN_THROWS();
    bb_php_getopt(&request, return_value);
    if (Z_TYPE_P(return_value) != IS_STRING)
        return;
    zval message = *return_value;
    bb_php_call_method(BB_PHP_THIS, "usageError", return_value, BB_PHP_VALUES(message, bb_php_long(status)));
    zval_ptr_dtor(&message);
}

HELPER(checkOutputSize)
{
    context_argument context;
    zend_long size;
    bb_limits limits;
    zval name;
    if (!PARSE_WITH_CONTEXT(context, "l", &size) ||
        !bb_php_read_limits(Z_OBJ(context.fields[BB_PHP_CONTEXT_LIMITS]), &limits) ||
        size <= (zend_long)limits.max[BB_LIMIT_OUTPUT_SIZE] ||
        !bb_php_call_method(BB_PHP_THIS, "getName", &name, NULL, 0))
        return;
    zend_string *message = zend_strpprintf(0, "%s: output size limit exceeded", Z_STRVAL(name));
    bb_php_throw_limit(BB_LIMIT_OUTPUT_SIZE, ZSTR_VAL(message), BB_STR(""), BB_STR(""));
    zend_string_release(message);
    zval_ptr_dtor(&name);
}

HELPER(resolvePath)
{
    context_argument context;
    zend_string *path;
    if (PARSE_WITH_CONTEXT(context, "S", &path))
        bb_php_call_method(filesystem_of(context), "resolvePath", return_value,
                           BB_PHP_VALUES(context.fields[BB_PHP_CONTEXT_CWD], bb_php_string(path)));
}

/* Returns false if it has thrown. */
static bool resolve_operand(zend_object *command, context_argument context, zend_string *file, zval *path)
{
    if (!ZSTR_LEN(file)) {
        throw_file_error(ENOENT);
        return false;
    }
    return bb_php_call_method(command, "resolvePath", path, BB_PHP_VALUES(*context.value, bb_php_string(file)));
}

/* What a path is, following links. */
typedef struct {
    bool exists;
    bool is_directory;
    zend_long mode;
} file_facts;

/* Returns false if it has thrown. */
static bool examine(context_argument context, bb_str path, file_facts *facts)
{
    zval values[] = {bb_php_string(bb_php_copy(path)), bb_php_object(NULL)};
    const zval *fields = NULL;
    if (bb_php_call_method(filesystem_of(context), "stat", &values[1], values, 1))
        fields = bb_php_properties(Z_OBJ(values[1]));
    else
        catch_file_error(&values[1]);
    *facts = (file_facts){0};
    if (fields)
        *facts =
            (file_facts){true, Z_TYPE(fields[BB_PHP_STAT_IS_DIRECTORY]) == IS_TRUE, Z_LVAL(fields[BB_PHP_STAT_MODE])};
    bb_php_release(values, BB_COUNT(values));
    return !EG(exception);
}

/* 0 if the name can be run, or ENOENT or EACCES. It may throw. */
static int find_program(zend_object *command, context_argument context, zend_string *name)
{
    if (!bb_str_has(bb_php_bytes(name), '/')) {
        const zval *registry = &context.fields[BB_PHP_CONTEXT_REGISTRY];
        return Z_TYPE_P(registry) == IS_OBJECT && bb_php_registry_has(Z_OBJ_P(registry), name) ? 0 : ENOENT;
    }
    zval path;
    file_facts file;
    if (!resolve_operand(command, context, name, &path))
        return ENOENT;
    examine(context, bb_php_bytes(Z_STR(path)), &file);
    zval_ptr_dtor(&path);
    if (!file.exists)
        return ENOENT;
    return file.is_directory || !(file.mode & 0111) ? EACCES : 0;
}

static void run_program(context_argument context, HashTable *words, zval env, zval input, zval *result)
{
    zend_string *script = bb_php_command_line(BB_STR("command --"), words);
    if (!script)
        return;
    zval arguments[] = {bb_php_string(script), env, input};
    call_user_function(NULL, NULL, &context.fields[BB_PHP_CONTEXT_EXEC], result, BB_COUNT(arguments), arguments);
    zend_string_release(script);
    if (!EG(exception) && (Z_TYPE_P(result) != IS_OBJECT || Z_OBJCE_P(result) != bb_php_classes.exec_result))
        zend_type_error("CommandContext::$exec must return an ExecResult, %s returned", zend_zval_type_name(result));
}

HELPER(spawn)
{
    context_argument context;
    HashTable *given, *env = NULL;
    zend_string *input = NULL;
    zval words;
    if (!PARSE_WITH_CONTEXT(context, "h|h!S!", &given, &env, &input) || !bb_php_string_array(&words, given, "$argv"))
        RETURN_THROWS();
    HashPosition first = 0;
    const zval *name = zend_hash_get_current_data_ex(Z_ARR(words), &first);
    int error = name ? find_program(BB_PHP_THIS, context, Z_STR_P(name)) : ENOENT;
    if (error)
        make_pair(return_value, bb_php_string(bb_php_copy(bb_str_of(bb_error_text(error)))),
                  bb_php_long(error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN));
    else
        run_program(context, Z_ARR(words), env ? bb_php_array(env) : bb_php_object(NULL), bb_php_string(input),
                    return_value);
    zval_ptr_dtor(&words);
}

HELPER(readOperand)
{
    context_argument context;
    zend_string *file;
    zval path;
    if (!PARSE_WITH_CONTEXT(context, "S", &file))
        RETURN_THROWS();
    if (zend_string_equals_literal(file, "-")) {
        zend_string *input = bb_php_context_input(Z_OBJ_P(context.value));
        if (input)
            RETURN_STR_COPY(input);
    } else if (resolve_operand(BB_PHP_THIS, context, file, &path)) {
        bb_php_call_method(filesystem_of(context), "readFile", return_value, &path, 1);
        zval_ptr_dtor(&path);
    }
}

typedef struct {
    zend_object *command;
    zval context;
    zval format;
    zval always_quote; /* null for never */
    zval contents;
    smart_str errors;
} file_reading;

/* Turns the pending exception into a message, if it is a file's error. */
static void report_unreadable(file_reading *job, zval file)
{
    enum { FORMAT, NAME, REASON, EXCEPTION, MESSAGE, VALUES };
    zval values[VALUES] = {0};
    ZVAL_COPY(&values[FORMAT], &job->format);
    if (Z_ISNULL(job->always_quote))
        ZVAL_COPY(&values[NAME], &file);
    if (catch_file_error(&values[EXCEPTION]) &&
        bb_php_call_method(job->command, "describeError", &values[REASON], &values[EXCEPTION], 1) &&
        (Z_ISNULL(job->always_quote) ||
         bb_php_call_method(job->command, "shellEscape", &values[NAME], BB_PHP_VALUES(file, job->always_quote)))) {
        zval function = bb_php_string(bb_php_copy(BB_STR("sprintf")));
        call_user_function(NULL, NULL, &function, &values[MESSAGE], 3, values);
        zval_ptr_dtor(&function);
    }
    if (Z_TYPE(values[MESSAGE]) == IS_STRING)
        smart_str_append(&job->errors, Z_STR(values[MESSAGE]));
    bb_php_release(values, VALUES);
}

static void read_operand(file_reading *job, zend_ulong index, zval file)
{
    zval contents;
    if (bb_php_call_method(job->command, "readOperand", &contents, BB_PHP_VALUES(job->context, file)))
        zend_hash_index_update(Z_ARR(job->contents), index, &contents);
    else
        report_unreadable(job, file);
}

HELPER(readFiles)
{
    context_argument context;
    HashTable *given;
    zend_string *format;
    bool always_quote = false, never_quote = false;
    zval files, *file;
    if (!PARSE_WITH_CONTEXT(context, "hS|b!", &given, &format, &always_quote, &never_quote) ||
        !bb_php_string_array(&files, given, "$files"))
        RETURN_THROWS();
    file_reading job = {
        .command = BB_PHP_THIS,
        .context = *context.value,
        .format = bb_php_string(format),
        .always_quote = never_quote ? bb_php_object(NULL) : bb_php_bool(always_quote),
        .contents = bb_php_array(zend_new_array(0)),
    };
    zend_ulong index = 0;
    if (!zend_hash_num_elements(given))
        read_operand(&job, index, bb_php_string(ZSTR_CHAR('-')));
    ZEND_HASH_FOREACH_VAL (Z_ARR(files), file) {
        if (!EG(exception))
            read_operand(&job, index++, *file);
    }
    ZEND_HASH_FOREACH_END();
    make_pair(return_value, job.contents, bb_php_string(smart_str_extract(&job.errors)));
    zval_ptr_dtor(&files);
}

HELPER(writeOutputFile)
{
    context_argument context;
    zend_string *file, *contents;
    bool append = false;
    zval path;
    file_facts parent;
    if (!PARSE_WITH_CONTEXT(context, "SS|b", &file, &contents, &append) ||
        !resolve_operand(BB_PHP_THIS, context, file, &path))
        RETURN_THROWS();
    if (examine(context, bb_path_directory(bb_php_bytes(Z_STR(path))), &parent)) {
        if (parent.is_directory)
            bb_php_call_method(filesystem_of(context), append ? "appendFile" : "writeFile", NULL,
                               BB_PHP_VALUES(path, bb_php_string(contents)));
        else
            throw_file_error(parent.exists ? ENOTDIR : ENOENT);
    }
    zval_ptr_dtor(&path);
}

HELPER(describeError)
{
    zval *exception;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "O", &exception, spl_ce_RuntimeException) == FAILURE)
        RETURN_THROWS();
    bb_str message = bb_php_exception_message(Z_OBJ_P(exception));
    const bb_app_error *known = bb_app_error_in(message);
    RETURN_STR(bb_php_copy(known ? bb_str_of(bb_error_text(known->error)) : message));
}

HELPER(expandEscapes)
{
    bb_str text, octal;
    bool honor_stop = true, stopped;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "ss|b", BB_PHP_BYTES(text), BB_PHP_BYTES(octal), &honor_stop) == FAILURE)
        RETURN_THROWS();
    zend_string *expanded = bb_php_unescape(text, octal, honor_stop, &stopped);
    if (expanded)
        make_pair(return_value, bb_php_string(expanded), bb_php_bool(stopped));
}

HELPER(shellEscape)
{
    bb_str text;
    bool always = false;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s|b", BB_PHP_BYTES(text), &always) == FAILURE)
        RETURN_THROWS();
    zend_string *quoted = bb_php_quote(text, always ? BB_QUOTE_FILE : BB_QUOTE_FILE_IF_NEEDED);
    if (quoted)
        RETURN_STR(quoted);
}

HELPER(splitLines)
{
    bb_str input, line;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s", BB_PHP_BYTES(input)) == FAILURE)
        RETURN_THROWS();
    bool terminated = bb_str_last(input) == '\n';
    zval lines;
    array_init(&lines);
    for (bb_str rest = bb_str_drop_last(input, terminated); input.len && bb_str_split(&rest, '\n', &line);)
        add_next_index_str(&lines, bb_php_copy(line));
    array_init(return_value);
    add_assoc_zval(return_value, "lines", &lines);
    add_assoc_bool(return_value, "trailingNewline", terminated);
}

void bb_php_register_abstract_command(void)
{
    register_class_BashBox_Commands_AbstractCommand(bb_php_classes.command);
}
