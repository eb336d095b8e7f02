/* The current record and its fields. */
#include "commands/awk/record.h"

#include "commands/awk/patterns.h"

const char awk_no_field[] = "";

static const awk_value missing_field = {.kind = AWK_STRING_VIEW, .bytes = awk_no_field};

static bool is_view_of(const awk_value *value, bb_str text)
{
    return awk_is_view(value) && (uintptr_t)value->bytes - (uintptr_t)text.ptr <= text.len;
}

static void rebase(awk_value *value, bb_str from, const char *to)
{
    if (is_view_of(value, from) && value->bytes != awk_no_field)
        value->bytes = to + (value->bytes - from.ptr);
}

static size_t readable_bytes(const awk_value *counted_text)
{
    return bb_block_capacity(awk_string_of(counted_text)) - sizeof(awk_string);
}

void awk_pin_record(awk_state *awk)
{
    awk_record *record = &awk->record;
    awk_fields *fields = &record->fields;
    if (awk_is_counted(&record->source) || !fields->text.ptr)
        return;
    bb_str borrowed = fields->text;
    record->source = awk_copy_text(awk->heap, AWK_INPUT, borrowed);
    fields->text = awk_bytes(&record->source);
    fields->readable = readable_bytes(&record->source);
    rebase(&record->whole, borrowed, fields->text.ptr);
    for (size_t i = 0; i < fields->found.count; i++)
        rebase(&fields->found.items[i], borrowed, fields->text.ptr);
    record->generation++;
}

void awk_join_fields(awk_state *awk)
{
    awk_record *record = &awk->record;
    bb_buf *joined = &record->joined;
    bb_str separator = awk_bytes(&awk->output_field_separator);
    joined->len = 0;
    bb_tick(awk->run, record->fields.found.count / 2);
    for (size_t i = 0; i < record->fields.found.count; i++) {
        if (i)
            bb_buf_add(joined, separator);
        bb_buf_add(joined, awk_to_text(awk, &record->fields.found.items[i]));
    }
    awk_replace(awk->heap, &record->whole, awk_copy_text(awk->heap, AWK_STRING, bb_buf_str(joined)));
    record->is_stale = false;
}

static void check_field_number(awk_state *awk, int64_t number)
{
    if (number < 0)
        awk_fatal(awk, "attempt to access field %lld", (long long)number);
}

const awk_value *awk_find_field(awk_state *awk, int64_t number)
{
    awk_fields *fields = &awk->record.fields;
    check_field_number(awk, number);
    if (!number)
        return awk_whole(awk);
    awk_split(awk->heap, &awk->record.separator, fields, (size_t)number);
    return (size_t)number <= fields->found.count ? &fields->found.items[number - 1] : &missing_field;
}

void awk_reach_field(awk_state *awk, int64_t number)
{
    awk_fields *fields = &awk->record.fields;
    if (awk_field(awk, number) != &missing_field)
        return;
    BB_VEC_RESERVE(awk->heap, &fields->found, (size_t)number);
    bb_tick(awk->run, ((size_t)number - fields->found.count) / 4);
    while (fields->found.count < (size_t)number)
        fields->found.items[fields->found.count++] = missing_field;
}

void awk_set_field_count(awk_state *awk, int64_t count)
{
    if (count < 0)
        awk_fatal(awk, "NF set to negative value");
    awk_fields *fields = &awk->record.fields;
    for (size_t i = awk_count_fields(awk); i > (size_t)count; i--)
        awk_release(awk->heap, &fields->found.items[--fields->found.count]);
    if (count)
        awk_reach_field(awk, count);
    awk->record.is_stale = true;
}

static void set_whole(awk_state *awk, awk_value *value)
{
    awk_value source = awk_to_string(awk, value), whole = awk_load(value);
    awk_borrow_record(awk, awk_bytes(&source), readable_bytes(&source));
    awk->record.source = source;
    if (!awk_is_text(&whole))
        awk->record.whole = whole.kind == AWK_NUMBER ? whole : awk_of_kind(AWK_UNASSIGNED);
    else if (!awk_is_input(&whole))
        awk->record.whole.kind = AWK_STRING_VIEW;
}

void awk_set_field(awk_state *awk, int64_t number, awk_value *value)
{
    check_field_number(awk, number);
    if (!number) {
        set_whole(awk, value);
        return;
    }
    awk_fields *fields = &awk->record.fields;
    bool can_borrow = is_view_of(value, fields->text) || (awk_is_view(value) && value->bytes == awk_no_field);
    awk_value stored = can_borrow ? awk_load(value) : awk_scalar(awk, value);
    if (awk_count_fields(awk) < (size_t)number)
        awk_set_field_count(awk, number);
    awk_replace(awk->heap, &fields->found.items[number - 1], stored);
    fields->has_counted |= awk_is_counted(&stored);
    awk->record.is_stale = true;
}

/* Reads "3", "2:3", "*" or "2:*" from the start of `*text`. */
static bool take_width(bb_str *text, awk_width *width)
{
    uint64_t count = 0;
    size_t digits = bb_scan_uint(*text, 10, &count, NULL);
    *width = (awk_width){0};
    if (count && bb_str_at(*text, digits) == ':') {
        width->skipped = count;
        *text = bb_str_drop(*text, digits + 1);
        digits = bb_scan_uint(*text, 10, &count, NULL);
    }
    *text = bb_str_drop(*text, digits);
    width->taken = !digits && bb_str_skip(text, BB_STR("*")) ? SIZE_MAX : count;
    return width->taken && count <= UINT32_MAX && (!text->len || bb_is_space(text->ptr[0]));
}

static awk_separator parse_widths(awk_state *awk, bb_str text)
{
    awk_separator separator = {.method = SPLIT_BY_WIDTHS, .utf8 = awk->utf8};
    for (awk_width width = {0}; (text = bb_str_trim_start(text)).len;) {
        bb_str word = text;
        bb_tick(awk->run, 1);
        if (width.taken == SIZE_MAX)
            awk_fatal(awk, "`*' must be the last designator in FIELDWIDTHS");
        if (!take_width(&text, &width))
            awk_fatal(awk, "invalid FIELDWIDTHS value, for field %zu, near `%.*s'", separator.widths.count + 1,
                      BB_FMT(word));
        BB_VEC_PUSH(awk->heap, &separator.widths, width);
    }
    return separator;
}

static awk_separator ruling_separator(awk_state *awk)
{
    awk_record *record = &awk->record;
    awk_value *value = &awk->slots[record->ruling_variable];
    if (awk->csv)
        return (awk_separator){.method = SPLIT_CSV};
    if (record->ruling_variable == AWK_FIELDWIDTHS)
        return parse_widths(awk, awk_to_text(awk, value));
    if (record->ruling_variable == AWK_FPAT)
        return (awk_separator){
            .method = SPLIT_BY_CONTENT, .utf8 = awk->utf8, .regex = awk_regex(awk, &record->site, value)};
    return awk_separator_for(awk, &record->site, value);
}

void awk_choose_separator(awk_state *awk)
{
    awk_count_fields(awk);
    awk_separator separator = ruling_separator(awk);
    separator.newline_too = awk->input.method == RECORDS_AT_BLANK_LINES;
    bb_free(awk->heap, awk->record.separator.widths.items);
    awk->record.separator = separator;
}
