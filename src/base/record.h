/* The records that snapshots are made of: a name, any number of fields as " LENGTH:BYTES", and a newline.
 * docs/snapshot-format.md lists them. A reader takes its input as hostile, and stops the run at the first fault. */
#ifndef BB_RECORD_H
#define BB_RECORD_H

#include "base/buf.h"

static inline void bb_record_begin(bb_buf *out, const char *name)
{
    bb_buf_add_text(out, name);
}

/* The start of a field whose bytes the caller supplies. */
void bb_record_add_length(bb_buf *out, size_t length);
void bb_record_add(bb_buf *out, bb_str field);
void bb_record_add_number(bb_buf *out, int64_t number);
/* In octal. */
void bb_record_add_mode(bb_buf *out, uint32_t mode);

static inline void bb_record_end(bb_buf *out)
{
    bb_buf_add_byte(out, '\n');
}

/* A whole record of such fields. */
#define BB_RECORD(out, name, ...) \
    bb_record_write(out, name, (bb_str[]){__VA_ARGS__}, BB_COUNT(((bb_str[]){__VA_ARGS__})))
void bb_record_write(bb_buf *out, const char *name, const bb_str *fields, size_t count);

typedef struct {
    bb_run *run;
    bb_str rest;
    bb_str name; /* of the current record; empty before the first */
} bb_records;

/* Moves on from a record whose fields have all been taken. Returns false at the end. */
bool bb_records_next(bb_records *in);

static inline bool bb_records_has_field(const bb_records *in)
{
    return bb_str_at(in->rest, 0) == ' ';
}

/* The result lies in the input. */
bb_str bb_records_take(bb_records *in);
int64_t bb_records_take_number(bb_records *in, int64_t least, int64_t most);
uint32_t bb_records_take_mode(bb_records *in, uint32_t most);
/* Whether the field is the first of two words. */
bool bb_records_take_choice(bb_records *in, const char *yes, const char *no);

/* `fault` completes "a record ...". */
BB_NORETURN void bb_records_fail(const bb_records *in, const char *fault);

static inline void bb_records_expect(const bb_records *in, bool condition, const char *fault)
{
    if (!condition)
        bb_records_fail(in, fault);
}

#endif
