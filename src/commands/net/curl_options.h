/* curl's command line, turned into a request and what to do with its responses. */
#ifndef BB_CURL_OPTIONS_H
#define BB_CURL_OPTIONS_H

#include "commands/net/curl_parts.h"

/* Texts have a null pointer when their option was not given. */
typedef struct {
    bb_http_request request; /* all but the URL, and the body of an upload */
    bb_strs urls;
    bb_str query;    /* to add to each URL */
    bb_strs uploads; /* these two pair with the URLs in order */
    bb_strs outputs; /* a null pointer stands for the name in the URL */
    bb_str output_directory;
    bb_str header_file;
    bb_str write_out;
    bb_strs cookie_files;
    bb_str cookie_jar;
    uint64_t retries;
    uint64_t retry_delay; /* in seconds, like the next */
    uint64_t retry_max_time;
    bool retries_all_errors;
    bool retries_refusals;
    bool creates_directories;
    bool includes_head;
    bool fails;
    bool fails_with_body;
    bool silent;
    bool shows_errors;
    bool verbose;
} bb_curl_options;

extern const bb_option bb_curl_option_table[];

/* Bad usage ends the command. */
void bb_curl_parse(bb_call *call, bb_curl_options *options);

#endif
