/* The current record and its fields. */
#ifndef BB_AWK_RECORD_H
#define BB_AWK_RECORD_H

#include "commands/awk/convert.h"

/* A field that does not exist is a view of this. */
extern const char awk_no_field[];

/* Makes `text` the record without copying it. `readable` is as in awk_fields. Views of the old one become invalid. */
static inline void awk_borrow_record(awk_state *awk, bb_str text, size_t readable)
{
    awk_record *record = &awk->record;
    awk_replace(awk->heap, &record->source, awk_of_kind(AWK_UNASSIGNED));
    awk_replace(awk->heap, &record->whole, awk_view(AWK_INPUT_VIEW, text));
    awk_fields_start(awk->heap, &record->fields, text, readable);
    record->is_stale = false;
    record->generation++;
}

/* Copies a borrowed record, whose bytes are about to go. Views outside the record become invalid. */
void awk_pin_record(awk_state *awk);

void awk_join_fields(awk_state *awk);

/* $0 */
static inline awk_value *awk_whole(awk_state *awk)
{
    if (BB_UNLIKELY(awk->record.is_stale))
        awk_join_fields(awk);
    return &awk->record.whole;
}

const awk_value *awk_find_field(awk_state *awk, int64_t number);

static inline const awk_value *awk_field(awk_state *awk, int64_t number)
{
    const awk_fields *fields = &awk->record.fields;
    return (uint64_t)number - 1 < fields->found.count ? &fields->found.items[number - 1] : awk_find_field(awk, number);
}

static inline size_t awk_count_fields(awk_state *awk)
{
    if (!awk->record.fields.is_complete)
        awk_split(awk->heap, &awk->record.separator, &awk->record.fields, SIZE_MAX);
    return awk->record.fields.found.count;
}

/* Adds empty fields up to that one, and leaves $0 as it is. */
void awk_reach_field(awk_state *awk, int64_t number);

void awk_set_field(awk_state *awk, int64_t number, awk_value *value);
void awk_set_field_count(awk_state *awk, int64_t count);

/* Takes up the value of the ruling variable, from the next record on. */
void awk_choose_separator(awk_state *awk);

#endif
