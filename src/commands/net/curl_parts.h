/* What the files of the curl command share. */
#ifndef BB_CURL_PARTS_H
#define BB_CURL_PARTS_H

#include <curl/curl.h>

#include "commands/command.h"
#include "net/http.h"

/* Request bodies (curl_body.c). A file that cannot be read ends the command. */

/* All of a file, or of stdin for "-". It lasts as long as the command. */
bb_str bb_curl_read_file(bb_call *call, bb_str path);

typedef enum { BB_DATA_TEXT, BB_DATA_BINARY, BB_DATA_RAW, BB_DATA_ENCODED } bb_curl_data_kind;

/* What one --data option of that kind stands for. */
bb_str bb_curl_data(bb_call *call, bb_curl_data_kind kind, bb_str argument);

/* A multipart body. A zeroed one has no parts. */
typedef struct {
    bb_str boundary;
    bb_buf body;
} bb_curl_form;

/* Adds the part of one --form option; a literal one has no special characters in its value. */
void bb_curl_form_add(bb_call *call, bb_curl_form *form, bb_str argument, bool literal);
bb_str bb_curl_form_finish(bb_curl_form *form);

/* --write-out (curl_report.c) */

typedef struct {
    size_t index; /* among the URLs */
    bb_str url;
    bb_str file; /* that took the output; may be empty */
    bb_http_response response;
    bb_net_error error;
} bb_curl_result;

void bb_curl_report(bb_call *call, bb_str format, const bb_curl_result *result);

#endif
