/* rg's command line. */
#ifndef BB_SEARCH_RG_OPTIONS_H
#define BB_SEARCH_RG_OPTIONS_H

#include "commands/search/rg.h"
#include "commands/search/rg_filter.h"

enum { BB_RG_TROUBLE = 2 };

typedef enum { BB_RG_LINES, BB_RG_COUNT, BB_RG_COUNT_MATCHES, BB_RG_MATCHING_FILES, BB_RG_OTHER_FILES } bb_rg_output;
typedef enum { BB_RG_EXACT_CASE, BB_RG_ANY_CASE, BB_RG_SMART_CASE } bb_rg_case;
typedef enum { BB_RG_UNSET, BB_RG_ON, BB_RG_OFF } bb_rg_switch;
typedef enum { BB_RG_DEFAULT_ENGINE, BB_RG_PCRE2, BB_RG_EITHER_ENGINE } bb_rg_engine;
typedef enum { BB_RG_UNSORTED, BB_RG_BY_PATH, BB_RG_BY_MODIFIED, BB_RG_BY_ACCESSED, BB_RG_BY_CREATED } bb_rg_order;

typedef struct {
    bb_rg_printer printer;
    bb_rg_filter filter;

    bb_strs patterns;
    bb_strs paths;
    bool read_stdin; /* for patterns */
    bb_rg_case letter_case;
    bb_rg_engine engine;
    unsigned extent; /* BB_REGEX_WORDS, BB_REGEX_WHOLE or 0 */
    bool fixed;
    bool dot_all;
    bool no_unicode;

    bb_rg_output output;
    bb_rg_switch names;
    bb_rg_switch numbers;
    bool lists_files;
    bool json;
    bool quiet;
    bool stats;
    bool includes_zero;
    bool no_messages;

    bool text;
    bool binary;
    bool no_mmap;
    bool null_data;
    bb_str encoding;
    bool follows_links;
    bb_rg_order order;
    bool reversed;
    uint64_t max_depth;
    uint64_t max_size;
} bb_rg_options;

extern const bb_option bb_rg_option_table[];

/* Bad usage and --type-list end the command. */
void bb_rg_parse(bb_call *call, bb_rg_options *options);

/* rg's messages do not start with its name. The first ends the command. */
BB_NORETURN BB_PRINTF(2) void bb_rg_fail(bb_call *call, const char *format, ...);
void bb_rg_warn_file(bb_call *call, bb_str path, int error);

#endif
