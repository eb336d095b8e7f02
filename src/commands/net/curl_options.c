/* Only what is in this table exists: options for proxies, sockets, name resolution, certificates and configuration
 * files are unknown on purpose. */
#include "commands/net/curl_options.h"

#include "base/real.h"

enum { LONGEST_SECONDS = 1000000 };

/* The options, and what only their parsing needs. */
typedef struct {
    bb_curl_options o;
    bb_call *call;
    bb_str spelling; /* of the current option */
    bb_buf data;
    bb_buf query;
    bb_buf cookies;
    bb_curl_form form;
    bb_str user_agent;
    bb_str referer;
    bb_str range;
    bb_str token;
    bool has_data;
    bool is_json;
    bool uses_get;
    bool head_only;
} parsing;

enum {
    KEY_NONE,
    KEY_CONNECT_TIMEOUT,
    KEY_COOKIE,
    KEY_DATA,
    KEY_DATA_BINARY,
    KEY_DATA_RAW,
    KEY_DATA_ENCODED,
    KEY_FORM,
    KEY_FORM_STRING,
    KEY_HEADER,
    KEY_HELP,
    KEY_JSON,
    KEY_MAX_FILESIZE,
    KEY_MAX_REDIRECTS,
    KEY_MAX_TIME,
    KEY_REMOTE_NAME,
    KEY_RETRY,
    KEY_RETRY_DELAY,
    KEY_RETRY_MAX_TIME,
    KEY_URL,
    KEY_URL_QUERY,
    KEY_VERSION,
};

const bb_option bb_curl_option_table[] = {
    {0, "url", "URL", "another way to give a URL", BB_KEY(KEY_URL)},
    {'X', "request", "METHOD", "use this method", BB_TEXT(parsing, o.request.method)},
    {'I', "head", NULL, "ask for the headers only, and show them", BB_FLAG(parsing, head_only)},
    {'G', "get", NULL, "send the data as the URL's query", BB_FLAG(parsing, uses_get)},
    {0, "url-query", "DATA", "add to the query, encoded as by --data-urlencode", BB_KEY(KEY_URL_QUERY)},
    {'H', "header", "LINE", "send a header, or those of @FILE", BB_KEY(KEY_HEADER)},
    {'A', "user-agent", "NAME", "set User-Agent", BB_TEXT(parsing, user_agent)},
    {'e', "referer", "URL", "set Referer", BB_TEXT(parsing, referer)},
    {'r', "range", "RANGE", "ask for these bytes only", BB_TEXT(parsing, range)},
    {'u', "user", "USER:PASSWORD", "use basic authentication", BB_TEXT(parsing, o.request.credentials)},
    {0, "oauth2-bearer", "TOKEN", "send a bearer token", BB_TEXT(parsing, token)},
    {'b', "cookie", "DATA", "send NAME=VALUE cookies, or those of a file", BB_KEY(KEY_COOKIE)},
    {'c', "cookie-jar", "FILE", "save the cookies at the end", BB_TEXT(parsing, o.cookie_jar)},
    {'d', "data", "DATA", "post this, or the lines of @FILE joined", BB_KEY(KEY_DATA)},
    {0, "data-ascii", "DATA", NULL, BB_KEY(KEY_DATA)},
    {0, "data-binary", "DATA", "post this, or @FILE as it is", BB_KEY(KEY_DATA_BINARY)},
    {0, "data-raw", "DATA", "post this, even if it starts with @", BB_KEY(KEY_DATA_RAW)},
    {0, "data-urlencode", "DATA", "post [NAME=]TEXT or [NAME]@FILE, encoded", BB_KEY(KEY_DATA_ENCODED)},
    {0, "json", "DATA", "post this, or @FILE, as JSON", BB_KEY(KEY_JSON)},
    {'F', "form", "NAME=VALUE", "post a multipart field; @FILE uploads a file", BB_KEY(KEY_FORM)},
    {0, "form-string", "NAME=TEXT", "post a multipart field as it is", BB_KEY(KEY_FORM_STRING)},
    {'T', "upload-file", "FILE", "put a file", BB_LIST(parsing, o.uploads)},
    {'L', "location", NULL, "follow redirects", BB_FLAG(parsing, o.request.follows_redirects)},
    {0, "max-redirs", "COUNT", "follow at most this many", BB_KEY(KEY_MAX_REDIRECTS)},
    {0, "compressed", NULL, "accept a compressed response, and unpack it", BB_FLAG(parsing, o.request.decompresses)},
    {0, "http1.1", NULL, "do not use HTTP/2", BB_FLAG(parsing, o.request.uses_http1)},
    {'m', "max-time", "SECONDS", "give a request this long", BB_KEY(KEY_MAX_TIME)},
    {0, "connect-timeout", "SECONDS", "give connecting this long", BB_KEY(KEY_CONNECT_TIMEOUT)},
    {0, "max-filesize", "BYTES", "refuse a larger response", BB_KEY(KEY_MAX_FILESIZE)},
    {0, "retry", "COUNT", "try again after a timeout or a passing HTTP error", BB_KEY(KEY_RETRY)},
    {0, "retry-delay", "SECONDS", "wait this long each time", BB_KEY(KEY_RETRY_DELAY)},
    {0, "retry-max-time", "SECONDS", "start no new try after this long", BB_KEY(KEY_RETRY_MAX_TIME)},
    {0, "retry-all-errors", NULL, "try again after any failure", BB_FLAG(parsing, o.retries_all_errors)},
    {0, "retry-connrefused", NULL, "try again when connecting fails", BB_FLAG(parsing, o.retries_refusals)},
    {'o', "output", "FILE", "write the next URL's response to a file", BB_LIST(parsing, o.outputs)},
    {'O', "remote-name", NULL, "the same, with the name in the URL", BB_KEY(KEY_REMOTE_NAME)},
    {0, "output-dir", "DIRECTORY", "put those files here", BB_TEXT(parsing, o.output_directory)},
    {0, "create-dirs", NULL, "make the directories that they need", BB_FLAG(parsing, o.creates_directories)},
    {'i', "include", NULL, "put the headers before the body", BB_FLAG(parsing, o.includes_head)},
    {0, "show-headers", NULL, NULL, BB_FLAG(parsing, o.includes_head)},
    {'D', "dump-header", "FILE", "write the headers to a file", BB_TEXT(parsing, o.header_file)},
    {'w', "write-out", "FORMAT", "print this, with %{VARIABLES}, afterwards", BB_TEXT(parsing, o.write_out)},
    {'f', "fail", NULL, "on an HTTP error, print nothing and exit with 22", BB_FLAG(parsing, o.fails)},
    {0, "fail-with-body", NULL, "the same, but print the body", BB_FLAG(parsing, o.fails_with_body)},
    {'s', "silent", NULL, "print no errors", BB_FLAG(parsing, o.silent)},
    {'S', "show-error", NULL, "print them all the same", BB_FLAG(parsing, o.shows_errors)},
    {'v', "verbose", NULL, "show the headers both ways on stderr", BB_FLAG(parsing, o.verbose)},
    {'g', "globoff", NULL, "take [] and {} in URLs as they are (always so)", BB_KEY(KEY_NONE)},
    {'N', "no-buffer", NULL, "pass output on as it comes (always so)", BB_KEY(KEY_NONE)},
    {'q', "disable", NULL, "read no configuration file (always so)", BB_KEY(KEY_NONE)},
    {0, "tlsv1.2", NULL, "use TLS 1.2 or later (always so)", BB_KEY(KEY_NONE)},
    {0, "no-progress-meter", NULL, "there is never a progress meter", BB_KEY(KEY_NONE)},
    {'#', "progress-bar", NULL, NULL, BB_KEY(KEY_NONE)},
    {'h', "help", NULL, "show this help", BB_KEY(KEY_HELP)},
    {'V', "version", NULL, "show the version", BB_KEY(KEY_VERSION)},
    {0},
};

static BB_NORETURN void refuse(parsing *p, const char *reason)
{
    bb_fail(p->call, "option %.*s: %s", BB_FMT(p->spelling), reason);
}

static uint64_t parse_count(parsing *p, bb_str text)
{
    uint64_t count;
    if (!bb_parse_uint(text, &count))
        refuse(p, "expected a proper numerical parameter");
    return count;
}

static uint64_t parse_size(parsing *p, bb_str text)
{
    size_t unit = bb_str_find(BB_STR("bkmg"), bb_to_lower(bb_str_last(text)));
    if (unit == BB_NOT_FOUND)
        return parse_count(p, text);
    return bb_size_mul(parse_count(p, bb_str_drop_last(text, 1)), (size_t)1 << (10 * unit));
}

static int64_t parse_milliseconds(parsing *p, bb_str text)
{
    double seconds;
    if (!text.len || bb_scan_real(text, &seconds) != text.len || !(seconds >= 0))
        refuse(p, "expected a proper numerical parameter");
    return (int64_t)(BB_MIN(seconds, LONGEST_SECONDS) * 1000);
}

static void limit_redirects(parsing *p, bb_str text)
{
    uint64_t *count = BB_NEW(p->call->heap, uint64_t);
    *count = bb_str_is(text, "-1") ? UINT64_MAX : parse_count(p, text);
    p->o.request.max_redirects = count;
}

/* "Name: value"; "Name:" turns a header off and "Name;" sends it empty. Other lines mean nothing. */
static void add_header_line(parsing *p, bb_str line)
{
    size_t colon = bb_str_find(line, ':');
    bb_http_header header = {bb_str_drop_last(line, 1), BB_STR("")};
    if (colon != BB_NOT_FOUND) {
        bb_str value = bb_str_trim(bb_str_drop(line, colon + 1));
        header = (bb_http_header){bb_str_trim(bb_str_take(line, colon)), value.len ? value : (bb_str){0}};
    }
    if (colon != BB_NOT_FOUND || bb_str_last(line) == ';')
        BB_VEC_PUSH(p->call->heap, &p->o.request.headers, header);
}

static void add_headers(parsing *p, bb_str argument)
{
    if (!bb_str_skip(&argument, BB_STR("@"))) {
        add_header_line(p, argument);
        return;
    }
    for (bb_str rest = bb_curl_read_file(p->call, argument), line; bb_str_split(&rest, '\n', &line);) {
        bb_tick(p->call->run, 1);
        add_header_line(p, bb_str_trim_end(line));
    }
}

static void join(bb_buf *list, const char *separator, bb_str item)
{
    bb_buf_add_text(list, list->len ? separator : "");
    bb_buf_add(list, item);
}

static void add_data(parsing *p, bb_curl_data_kind kind, const char *separator, bb_str argument)
{
    join(&p->data, separator, bb_curl_data(p->call, kind, argument));
    p->has_data = true;
}

static void add_query(parsing *p, bb_str argument)
{
    bool is_encoded = bb_str_skip(&argument, BB_STR("+"));
    join(&p->query, "&", is_encoded ? argument : bb_curl_data(p->call, BB_DATA_ENCODED, argument));
}

static void add_cookies(parsing *p, bb_str argument)
{
    if (bb_str_has(argument, '='))
        join(&p->cookies, ";", argument);
    else
        BB_VEC_PUSH(p->call->heap, &p->o.cookie_files, argument);
}

static const char *library_version(void)
{
    return curl_version_info(CURLVERSION_NOW)->version;
}

static void apply(parsing *p, bb_option_parser *parser, int key)
{
    bb_call *call = p->call;
    bb_str argument = parser->argument;
    switch (key) {
    case KEY_URL:
        BB_VEC_PUSH(call->heap, &parser->operands, argument);
        break;
    case KEY_URL_QUERY:
        add_query(p, argument);
        break;
    case KEY_HEADER:
        add_headers(p, argument);
        break;
    case KEY_COOKIE:
        add_cookies(p, argument);
        break;
    case KEY_DATA:
    case KEY_DATA_BINARY:
    case KEY_DATA_RAW:
    case KEY_DATA_ENCODED:
        add_data(p, (bb_curl_data_kind)(key - KEY_DATA), "&", argument);
        break;
    case KEY_JSON:
        add_data(p, BB_DATA_BINARY, "", argument);
        p->is_json = true;
        break;
    case KEY_FORM:
    case KEY_FORM_STRING:
        bb_curl_form_add(call, &p->form, argument, key == KEY_FORM_STRING);
        break;
    case KEY_MAX_REDIRECTS:
        limit_redirects(p, argument);
        break;
    case KEY_MAX_TIME:
        p->o.request.timeout_ms = parse_milliseconds(p, argument);
        break;
    case KEY_CONNECT_TIMEOUT:
        p->o.request.connect_timeout_ms = parse_milliseconds(p, argument);
        break;
    case KEY_MAX_FILESIZE:
        p->o.request.max_response_size = parse_size(p, argument);
        break;
    case KEY_RETRY:
        p->o.retries = parse_count(p, argument);
        break;
    case KEY_RETRY_DELAY:
        p->o.retry_delay = parse_count(p, argument);
        break;
    case KEY_RETRY_MAX_TIME:
        p->o.retry_max_time = parse_count(p, argument);
        break;
    case KEY_REMOTE_NAME:
        BB_VEC_PUSH(call->heap, &p->o.outputs, (bb_str){0});
        break;
    case KEY_HELP:
        bb_call_write_help(call, call->command);
        bb_exit(call, 0);
    case KEY_VERSION:
        bb_write_format(call->out, "curl %s (BashBox) libcurl/%s\nProtocols: http https\n", library_version(),
                        library_version());
        bb_exit(call, 0);
    default:
        break;
    }
}

static void parse_arguments(parsing *p)
{
    bb_call *call = p->call;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_option_next(&parser));) {
        p->spelling = option->name ? bb_str_printf(call->heap, "--%s", option->name) : BB_STR("");
        bb_option_store(&parser, option, p);
        apply(p, &parser, option->value);
    }
    if (parser.error) {
        p->spelling = call->args[parser.next - 1];
        refuse(p, parser.lacks_argument ? "requires parameter" : "is unknown");
    }
    p->o.urls = parser.operands;
}

/* Adds a header unless -H has decided on it. An empty value turns it off. */
static void add_default(parsing *p, const char *name, const char *prefix, bb_str value)
{
    bb_http_header header = {bb_str_of(name), {0}};
    if (!value.ptr || bb_http_find_header(&p->o.request.headers, header.name))
        return;
    if (value.len)
        header.value = bb_str_concat(p->call->heap, bb_str_of(prefix), value);
    BB_VEC_PUSH(p->call->heap, &p->o.request.headers, header);
}

/* A type that -H gives needs the boundary too. */
static void declare_boundary(parsing *p)
{
    add_default(p, "Content-Type", "", BB_STR("multipart/form-data"));
    bb_http_header *type = (bb_http_header *)bb_http_find_header(&p->o.request.headers, BB_STR("Content-Type"));
    if (type->value.ptr)
        type->value = bb_str_printf(p->call->heap, "%.*s; boundary=%s", BB_FMT(type->value), p->form.boundary.ptr);
}

static void add_default_headers(parsing *p)
{
    if (bb_str_ends(p->referer, BB_STR(";auto")))
        bb_fail(p->call, "option --referer: \";auto\" is not supported");
    add_default(p, "User-Agent", "", p->user_agent);
    add_default(p, "User-Agent", "curl/", bb_str_of(library_version()));
    add_default(p, "Referer", "", p->referer);
    if (p->range.len && !bb_str_has(p->range, '-'))
        p->range = bb_str_concat(p->call->heap, p->range, BB_STR("-"));
    add_default(p, "Range", "bytes=", p->range);
    add_default(p, "Authorization", "Bearer ", p->token);
    add_default(p, "Cookie", "", (bb_str){p->cookies.ptr, p->cookies.len});
    if (p->form.boundary.len)
        declare_boundary(p);
    if (p->is_json) {
        add_default(p, "Content-Type", "", BB_STR("application/json"));
        add_default(p, "Accept", "", BB_STR("application/json"));
    }
    if (p->o.uploads.count)
        add_default(p, "Content-Type", "", BB_STR(""));
}

static void choose_body(parsing *p)
{
    bb_http_request *request = &p->o.request;
    bool posts_data = p->has_data && !p->uses_get, posts_form = p->form.boundary.len > 0;
    if (posts_data + posts_form + p->head_only + (p->o.uploads.count > 0) > 1)
        bb_fail(p->call, "You can only select one HTTP request method");
    if (p->has_data && p->uses_get)
        join(&p->query, "&", bb_buf_str(&p->data));
    p->o.query = bb_buf_str(&p->query);
    if (posts_data || posts_form)
        request->body = posts_form ? bb_curl_form_finish(&p->form) : bb_buf_str(&p->data);
    if (!request->method.ptr && (request->body.ptr || p->head_only))
        request->method = p->head_only ? BB_STR("HEAD") : BB_STR("POST");
}

void bb_curl_parse(bb_call *call, bb_curl_options *options)
{
    bb_buf empty = bb_buf_new(call->heap);
    parsing p = {.call = call, .data = empty, .query = empty, .cookies = empty};
    parse_arguments(&p);
    if (!p.o.urls.count)
        bb_fail(call, "no URL specified");
    if (p.o.fails && p.o.fails_with_body)
        bb_fail(call, "You must select either --fail or --fail-with-body, not both.");
    if (bb_str_skip(&p.o.write_out, BB_STR("@")))
        p.o.write_out = bb_curl_read_file(call, p.o.write_out);
    p.o.includes_head |= p.head_only;
    choose_body(&p);
    add_default_headers(&p);
    *options = p.o;
}
