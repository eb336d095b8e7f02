/* The state of a running awk program, and its messages. */
#ifndef BB_AWK_MACHINE_H
#define BB_AWK_MACHINE_H

#include "commands/awk/array.h"
#include "commands/awk/program.h"
#include "commands/awk/split.h"
#include "commands/awk/template.h"
#include "commands/dates.h"
#include "commands/replace.h"

#define AWK_VERSION "5.2.1" /* of the gawk that it follows */
#define AWK_TIME_FORMAT "%a %b %e %H:%M:%S %Z %Y"

enum { AWK_STATUS_SYNTAX = 1, AWK_STATUS_FATAL = 2, AWK_NUMERALS = 4, AWK_MEASURES = 4 };

/* One place in the program that uses a regex, and the one that it keeps. */
typedef struct {
    bb_regex *regex;
    awk_value source;
    bool ignores_case;
    bool is_exclusive; /* it keeps each new regex itself */
} awk_regex_site;

/* The current record. Its fields are views of `fields.text`, which is the main reader's or that of `source`. */
typedef struct {
    awk_value whole; /* $0: a view of the same text, until a field changes */
    bool is_stale;   /* a field has changed since `whole` was made */
    awk_value source;
    awk_fields fields;
    bb_buf joined;
    uint64_t generation; /* changes when views of the text become invalid */
    awk_separator separator;
    awk_fixed_slot ruling_variable; /* FS, FPAT or FIELDWIDTHS */
    awk_regex_site site;
} awk_record;

typedef enum { RECORDS_AT_BYTE, RECORDS_AT_BLANK_LINES, RECORDS_AT_REGEX, RECORDS_CSV } awk_record_method;

typedef struct {
    awk_record_method method;
    char byte;
    awk_regex_site site;

    bb_reader *reader; /* of the main input; NULL between files */
    size_t next_argument;
    bool has_opened; /* so stdin is not needed */
    bool is_over;
    bool takes_no_assignments;

    bb_replacement *edit; /* of the file that is being edited in place */
    bb_str edited_path;
} awk_input;

typedef struct {
    const awk_instruction *call; /* NULL when C made the call */
    const awk_function *function;
    size_t saved_count;
} awk_frame;

/* What is known about the characters of a long text, so that walking along it stays linear. */
typedef struct {
    awk_value text;
    uint64_t generation;
    size_t count;
    size_t cursor, cursor_offset;
} awk_measure;

typedef struct {
    bb_call *call;
    bb_heap *heap;
    bb_run *run;
    bool utf8, csv, non_decimal_data, sandboxed;

    awk_program program;
    awk_value *slots;
    awk_value *frame; /* the last of them */
    /* By the number that an instruction gives. The first of each is for the builtins that are called by name. */
    awk_regex_site *regex_sites;
    awk_template *templates;
    bb_map other_regexes; /* from pattern to site, for the places that use more than one */
    size_t other_regexes_weight;
    const awk_instruction *at; /* NULL outside the program */
    awk_section section;
    BB_VEC(awk_frame) frames;
    BB_VEC(awk_value) saved;
    awk_value returned; /* by a function that C called */
    bool has_failed;

    awk_record record;
    awk_input input;
    bb_writer *out;
    bb_map streams;
    bool shares_output; /* stderr or a command may write where stdout goes, so flushing early would show */

    /* What the watched variables meant when they were last assigned. */
    awk_value output_field_separator, output_record_separator;
    awk_template conversion_format, output_format;
    bool ignores_case;

    bb_buf scratch; /* for one operation at a time */
    bb_buf replacement;
    bb_buf numerals[AWK_NUMERALS];
    unsigned last_numeral;
    awk_fields pieces;
    awk_measure measures[AWK_MEASURES];
    unsigned last_measure;
    bb_byte_set warned_escapes, warned_regex_escapes;
    bool warned_of_encoding;
    int64_t seed;
    uint64_t random;
    bb_zone zone;
    awk_value zone_name; /* the value of TZ that `zone` is for */
} awk_state;

/* Writes "awk: SOURCE:LINE: message" on stderr. `line` is 0 for no place. */
BB_PRINTF(3) void awk_report(awk_state *awk, uint32_t line, const char *format, ...);

/* These give the place of the current instruction. The second ends the program, without its END rules. */
BB_PRINTF(2) void awk_warn(awk_state *awk, const char *format, ...);
BB_NORETURN BB_PRINTF(2) void awk_fatal(awk_state *awk, const char *format, ...);

/* The variable in a slot, or a null pointer for a temporary or what is not a slot. */
bb_str awk_variable_name(const awk_state *awk, const awk_value *slot);

BB_NORETURN void awk_misused_array(awk_state *awk, const awk_value *array);
BB_NORETURN void awk_misused_scalar(awk_state *awk, const awk_value *scalar);
BB_NORETURN void awk_misused_element(awk_state *awk, const awk_value *array, awk_value *subscript, bool is_array);

#endif
