/* The parts of find: parse.c builds the expression from the rows of primaries.c, and find.c walks and evaluates it.
 * exec.c and format.c hold the larger actions. */
#ifndef BB_FIND_H
#define BB_FIND_H

#include "base/arena.h"
#include "commands/dates.h"
#include "commands/files/common.h"
#include "commands/walk.h"
#include "pattern/glob.h"
#include "pattern/regex.h"

typedef struct bb_find bb_find;
typedef struct bb_find_node bb_find_node;

/* Evaluates a node for the walk's current entry. */
typedef bool bb_find_test(bb_find *find, bb_find_node *node);

/* A test, action or option. */
typedef struct {
    const char *name;
    size_t argument_count;
    /* May be NULL. Takes the first argument, if there is one. */
    void (*parse)(bb_find *find, bb_find_node *node, bb_str argument);
    bb_find_test *test;
    int variant;    /* tells apart the rows that share their functions */
    bool is_action; /* and so takes the place of the default -print */
} bb_find_primary;

struct bb_find_node {
    bb_find_test *test;
    const bb_find_primary *primary; /* NULL for an operator */
    bb_find_node *next;             /* the next operand of the same operator */
    int variant;
    char sign; /* what came before a number or a mode */
    bb_writer *out;
    union {
        bb_find_node *operands;
        const bb_glob *glob;
        bb_regex *regex;
        bb_stat reference;
        struct {
            uint64_t number, unit;
        };
        struct {
            bb_time time;
            double seconds;
        };
        struct {
            uint32_t file_mode, directory_mode;
        };
        struct bb_find_command *command;
        struct bb_find_format *format;
    };
};

struct bb_find {
    bb_call *call;
    bb_arena arena;
    bb_walk walk;
    bb_time now;
    bb_zone zone;
    bb_buf scratch;

    /* For parsing. */
    size_t next; /* index of the next argument */
    const char *first_test, *last_primary;
    bb_time end_of_today; /* ages are counted from here */
    size_t regex_type;
    bool has_action, has_prune, has_delete, warns;

    /* Options. */
    bb_follow follow;
    uint64_t min_depth, max_depth;
    bool depth_first, one_file_system, ignores_races;
    bb_str roots_file;

    bool quit;
    bb_map outputs; /* a path to its writer */
    BB_VEC(struct bb_find_command *) batches;
};

/* Reads the rest of the arguments. */
bb_find_node *bb_find_parse(bb_find *find);

/* The test of every option. */
bb_find_test bb_find_always;

/* `word` has its dash. NULL when there is no such primary. */
const bb_find_primary *bb_find_primary_named(bb_str word);

/* The current entry's status. On failure this reports it and returns NULL. */
const bb_stat *bb_find_stat(bb_find *find);

/* Reports an error about a file, and sets the failure status. */
void bb_find_report(bb_find *find, bb_str path, int error);

/* The zone is looked up on first use. */
bb_zone *bb_find_zone(bb_find *find);

/* The letter that -type has for a type. */
static inline char bb_find_type_letter(bb_file_type type)
{
    return "fdlcp"[type];
}

enum { BB_FIND_ASKS = 1, BB_FIND_IN_DIRECTORY = 2 };
void bb_find_parse_command(bb_find *find, bb_find_node *node, bb_str name);
bb_find_test bb_find_execute;
/* Runs the commands that still have names waiting. */
void bb_find_flush_commands(bb_find *find);

struct bb_find_format *bb_find_parse_format(bb_find *find, bb_str text);
bb_find_test bb_find_print_format, bb_find_list;

#endif
