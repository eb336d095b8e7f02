/* Gathers the pieces of a word as they are expanded. Quoting travels beside the bytes, never inside them. */
#ifndef BB_COLLECTOR_H
#define BB_COLLECTOR_H

#include "shell/ifs.h"

typedef enum {
    BB_COLLECT_FIELDS, /* with splitting and pathname expansion */
    BB_COLLECT_STRING,
    BB_COLLECT_VALUE, /* the same, for an assignment */

    /* One string, in which quoted characters are escaped for a use. */
    BB_COLLECT_PATTERN,
    BB_COLLECT_REGEX,
    BB_COLLECT_REPLACEMENT,
} bb_collect_mode;

typedef struct {
    bb_shell *shell;
    bb_collect_mode mode;
    size_t start; /* of the current field, in the workspace's scratch */
    bb_fields *fields;
    size_t first_field;
    const bb_ifs *ifs;             /* NULL until it is needed */
    struct bb_quoted_span *quoted; /* of the current field, latest first */
    bool has_field;                /* even if it is empty */
    bool after_blank;              /* white space ended the last field, so one more separator adds none */
    bool may_glob;
    bool saw_empty_list; /* "$@" with nothing in it, which makes its quotes vanish */
    bool saw_edit;       /* the result of an operator such as ${x#a}, which keeps them even so */
} bb_collector;

static inline bb_collector bb_collector_new(bb_shell *shell, bb_collect_mode mode, bb_fields *fields)
{
    return (bb_collector){.shell = shell,
                          .mode = mode,
                          .start = shell->work->scratch.len,
                          .fields = fields,
                          .first_field = fields ? fields->count : 0};
}

/* Unquoted text of the word itself, which is not split. */
void bb_collect_literal(bb_collector *collector, bb_str text);

/* Quoted text, or the result of an expansion. */
void bb_collect(bb_collector *collector, bb_str text, bool quoted);

/* The elements of $@ or $*, as `all` says. */
void bb_collect_list(bb_collector *collector, bb_fields list, char all, bool quoted);

/* Ends the last field. */
void bb_collector_finish(bb_collector *collector);

/* The result of the other modes. */
static inline bb_str bb_collector_string(bb_collector *collector)
{
    return bb_work_finish(collector->shell->work, collector->start);
}

/* Whether the text has a character that could start a wildcard. */
bool bb_may_glob(bb_str text);

#endif
