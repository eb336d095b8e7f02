/* The command line of sort, and what --debug says about it. */
#ifndef BB_SORT_OPTIONS_H
#define BB_SORT_OPTIONS_H

#include "commands/text/sort_key.h"

typedef struct {
    bb_sort_order order;
    bb_strs paths;
    char check; /* 'c', 'C' or NUL */
    bool merge;
    bool stable;
    bool unique;
    bool zero;
    bool debug;
    bb_str output;
    bb_str list;
    bb_str random_source;
    unsigned global_flags;
    size_t chosen_keys; /* those before the last resort */
    bool has_key_option;
} bb_sort_job;

extern const bb_option bb_sort_options[];

/* Fills a zeroed job. Bad usage ends the command. */
void bb_sort_parse(bb_call *call, bb_sort_job *job);

/* The options that stand for BB_SORT_ flags, such as "fn". */
const char *bb_sort_flag_letters(bb_heap *heap, unsigned flags);

/* Fails with "WHAT: PATH: reason". */
BB_NORETURN void bb_sort_fail_file(bb_call *call, const char *what, bb_str path, int error);

void bb_sort_warn_of_keys(bb_call *call, const bb_sort_job *job);

/* Writes a line, and underlines each key below it. */
void bb_sort_write_annotated(bb_call *call, const bb_sort_job *job, bb_str line);

#endif
