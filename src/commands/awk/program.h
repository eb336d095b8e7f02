/* A compiled awk program: instructions for a register machine.
 *
 * Every operand is a slot in one vector of values: the special variables, then the other globals and the constants,
 * then the frame. The frame holds the running function's parameters, followed by temporaries; a call moves the part
 * of it that is in use to a stack. */
#ifndef BB_AWK_PROGRAM_H
#define BB_AWK_PROGRAM_H

#include "base/map.h"
#include "base/vec.h"
#include "commands/awk/value.h"

typedef uint32_t awk_slot;

/* The first slots. */
typedef enum {
    /* Assigning one of these has an effect. */
    AWK_NF,
    AWK_FS,
    AWK_RS,
    AWK_OFS,
    AWK_ORS,
    AWK_CONVFMT,
    AWK_OFMT,
    AWK_FPAT,
    AWK_FIELDWIDTHS,
    AWK_IGNORECASE,
    AWK_WATCHED_VARIABLES,

    AWK_NR = AWK_WATCHED_VARIABLES,
    AWK_FNR,
    AWK_RT,
    AWK_SUBSEP,
    AWK_RSTART,
    AWK_RLENGTH,
    AWK_FILENAME,
    AWK_ARGC,
    AWK_ARGIND,
    AWK_ERRNO,
    AWK_ARGV,
    AWK_ENVIRON,
    AWK_PROCINFO,
    AWK_SPECIAL_VARIABLES,

    AWK_ZERO = AWK_SPECIAL_VARIABLES,
    AWK_ONE,
    AWK_MINUS_ONE,
    AWK_NOTHING, /* the unassigned value */
    AWK_FIXED_SLOTS,
} awk_fixed_slot;

/* Unless noted, `a` is the result and `b` and `c` are the operands. A list is `c` operands from index `b` of
 * `lists`. The OP_IF kinds jump by `d` instructions, a signed distance, when their test gives `flag`. For those that
 * read a field or an element, `flag` asks for a copy in place of a view. */
typedef enum {
    OP_MOVE,  /* a scalar */
    OP_SHARE, /* a scalar, an array, or what may become one */
    OP_CLEAR,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE, /* this and the next have `flag` set in the form that assigns */
    OP_MODULO,
    OP_POWER,
    OP_NEGATE,
    OP_PLUS,
    OP_CONCATENATE, /* a list */

    OP_FIELD,
    OP_FIELD_AT,    /* the field's number is `d` */
    OP_RECORD,      /* $0 */
    OP_SET_FIELD,   /* $b = a */
    OP_REACH_FIELD, /* $b is about to be changed, or not: either way NF grows to it */
    OP_COUNT_FIELDS,
    OP_CHANGED, /* the watched variable `d` was assigned */

    OP_ELEMENT,        /* b[c], a scalar */
    OP_SHARE_ELEMENT,  /* b[c], as OP_SHARE */
    OP_SUBARRAY,       /* b[c], an array */
    OP_SET_ELEMENT,    /* b[c] = a */
    OP_ADD_TO_ELEMENT, /* b[c] += slot `d`; with `flag`, the result is the old value */
    OP_DELETE,         /* b[c] */
    OP_DELETE_ALL,
    OP_KEYS,

    OP_JUMP,
    OP_IF_TRUE,
    OP_IF_LESS,
    OP_IF_LESS_EQUAL,
    OP_IF_EQUAL,
    OP_IF_MATCH,  /* b ~ c, with the regex site `variant` */
    OP_IF_MEMBER, /* c in b */
    OP_IF_KEY,    /* moves the next of the keys `b` to `a` */
    OP_IF_RECORD, /* reads one from the main input */

    OP_CALL,       /* function `d`; its `c` arguments follow the `variant` slots of the frame that are in use */
    OP_CALL_NAMED, /* the same; the first argument names the function */
    OP_RETURN,
    OP_BUILTIN, /* builtin `d`, with a list, and the regex site or template `variant` */
    OP_PRINT,   /* a list, to `a` by the awk_redirection `variant`; `flag` for printf, by template `d`.
                 * A print has `d` set if its list is $0 alone, which is text even after a number was assigned. */
    OP_GETLINE, /* from `b` by the awk_redirection `variant`; to `c` with `flag`, else to $0 */
    OP_EXIT,    /* with status `b` if `flag` */
    OP_STOP,    /* ends the section with the awk_outcome `variant` */
    AWK_OPERATIONS,
} awk_operation;

typedef enum { AWK_FINISHED, AWK_NEXT, AWK_NEXT_FILE } awk_outcome;

typedef enum { AWK_DIRECT, AWK_FILE, AWK_APPEND, AWK_PIPE, AWK_COPROCESS } awk_redirection;

typedef struct {
    awk_operation operation;
    bool flag;
    uint32_t variant;
    uint32_t a, b, c; /* a slot is given by its offset in bytes */
    uint32_t d;
    uint32_t line;
} awk_instruction;

typedef enum { AWK_BEGIN, AWK_MAIN, AWK_END, AWK_BEGINFILE, AWK_ENDFILE, AWK_SECTIONS } awk_section;

extern const char *const awk_section_names[AWK_SECTIONS];

typedef struct {
    bb_str name;
    uint32_t number;
    bb_strs parameters;
    struct awk_node *body; /* NULL until it is defined */
    uint32_t entry;
} awk_function;

/* The lines of all sources are numbered through. */
typedef struct {
    bb_str name; /* a null pointer for text on the command line */
    bb_str text;
    bool is_library; /* so it is read once, however often it is named */
    uint32_t first_line;
} awk_source;

typedef struct {
    BB_VEC(awk_source) sources;
    uint32_t line_count;
    bb_map globals;     /* name to slot */
    uint32_t mentioned; /* bit N is set when the program names special variable N */
    bb_map function_names;
    BB_VEC(awk_function *) functions;
    bool edits_in_place;

    BB_VEC(awk_value) slots; /* they do not move once the program is compiled */
    awk_slot frame;
    uint32_t frame_size;

    BB_VEC(awk_instruction) code;
    awk_value **lists;
    bool has_section[AWK_SECTIONS];
    uint32_t entries[AWK_SECTIONS];
} awk_program;

static inline bool awk_mentions(const awk_program *program, awk_fixed_slot variable)
{
    return program->mentioned >> variable & 1;
}

#endif
