/* Splitting text into fields, only as far as they are wanted. */
#include "commands/awk/split.h"

#include "base/scan.h"
#include "base/utf8.h"

void awk_fields_release(bb_heap *heap, awk_fields *fields)
{
    for (size_t i = 0; i < fields->found.count; i++)
        awk_release(heap, &fields->found.items[i]);
    fields->has_counted = false;
}

static awk_value field_between(const char *text, size_t start, size_t end)
{
    return awk_view(AWK_INPUT_VIEW, (bb_str){text + start, end - start});
}

static void add_field(bb_heap *heap, awk_fields *fields, size_t start, size_t end)
{
    bb_tick(heap->run, 1);
    BB_VEC_PUSH(heap, &fields->found, field_between(fields->text.ptr, start, end));
}

/* Bit i is set when the byte at `start + i` separates fields, or lies past the end. */
static BB_ALWAYS_INLINE uint64_t separator_mask(const awk_separator *separator, const awk_fields *fields, size_t start,
                                                bool at_blanks)
{
    size_t left = fields->text.len - start;
    const char *block = fields->text.ptr + start;
    char padded[BB_SCAN_BLOCK];
    if (BB_UNLIKELY(fields->readable - start < BB_SCAN_BLOCK)) {
        memset(padded, 0, sizeof padded);
        bb_copy(padded, (bb_str){block, left});
        block = padded;
    }
    uint64_t mask = bb_scan_block_mask(block, separator->byte);
    if (at_blanks)
        mask |= bb_scan_block_mask(block, '\t');
    if (at_blanks || separator->newline_too)
        mask |= bb_scan_block_mask(block, '\n');
    return left < BB_SCAN_BLOCK ? mask | ~UINT64_C(0) << left : mask;
}

static awk_value *room_for_block(bb_heap *heap, awk_fields *fields)
{
    bb_tick(heap->run, 2);
    BB_VEC_RESERVE(heap, &fields->found, fields->found.count + BB_SCAN_BLOCK);
    return fields->found.items + fields->found.count;
}

static void split_at_blanks(bb_heap *heap, const awk_separator *separator, awk_fields *fields, size_t wanted)
{
    const char *text = fields->text.ptr;
    size_t block = fields->position, open = 0;
    uint64_t in_field = 0; /* 1 when a field that started at `open` runs into this block */
    for (;; block += BB_SCAN_BLOCK) {
        uint64_t blanks = separator_mask(separator, fields, block, true);
        uint64_t after_text = ~blanks << 1 | in_field;
        uint64_t starts = ~blanks & ~after_text, ends = blanks & after_text;
        awk_value *next = room_for_block(heap, fields);
        if (in_field && ends) {
            *next++ = field_between(text, open, block + (size_t)__builtin_ctzll(ends));
            ends &= ends - 1;
        }
        for (; ends; starts &= starts - 1, ends &= ends - 1)
            *next++ = field_between(text + block, (size_t)__builtin_ctzll(starts), (size_t)__builtin_ctzll(ends));
        if (starts)
            open = block + (size_t)__builtin_ctzll(starts);
        in_field = ~blanks >> (BB_SCAN_BLOCK - 1);
        fields->found.count = (size_t)(next - fields->found.items);
        fields->is_complete = fields->text.len - block < BB_SCAN_BLOCK;
        if (fields->is_complete || fields->found.count >= wanted)
            break;
    }
    fields->position = in_field ? open : block + BB_SCAN_BLOCK;
}

static void split_at_byte(bb_heap *heap, const awk_separator *separator, awk_fields *fields, size_t wanted)
{
    const char *text = fields->text.ptr;
    size_t open = fields->position;
    for (size_t block = open;; block += BB_SCAN_BLOCK) {
        uint64_t ends = separator_mask(separator, fields, block, false);
        size_t left = fields->text.len - block;
        fields->is_complete = left < BB_SCAN_BLOCK;
        if (fields->is_complete)
            ends &= ~(~UINT64_C(1) << left);
        awk_value *next = room_for_block(heap, fields);
        for (; ends; ends &= ends - 1) {
            size_t end = block + (size_t)__builtin_ctzll(ends);
            *next++ = field_between(text, open, end);
            open = end + 1;
        }
        fields->found.count = (size_t)(next - fields->found.items);
        if (fields->is_complete || fields->found.count >= wanted)
            break;
    }
    fields->position = open;
}

static size_t batch_size(const awk_fields *fields, size_t wanted)
{
    return BB_MIN(wanted - fields->found.count, (size_t)BB_SCAN_BLOCK - 1) + 1;
}

/* An empty match separates nothing. */
static void split_at_regex(bb_heap *heap, const awk_separator *separator, awk_fields *fields, size_t wanted)
{
    bb_regex_cursor cursor = {.subject = fields->text, .span_count = 1, .from = fields->position};
    bb_span matches[BB_SCAN_BLOCK];
    while (fields->found.count < wanted && !bb_regex_cursor_ended(&cursor)) {
        size_t count = bb_regex_next_matches(separator->regex, &cursor, matches, batch_size(fields, wanted));
        awk_value *next = room_for_block(heap, fields);
        for (const bb_span *match = matches; match < matches + count; match++) {
            if (match->end == match->start)
                continue;
            *next++ = field_between(fields->text.ptr, fields->position, match->start);
            fields->position = match->end;
        }
        fields->found.count = (size_t)(next - fields->found.items);
    }
    if ((fields->is_complete = bb_regex_cursor_ended(&cursor)))
        add_field(heap, fields, fields->position, fields->text.len);
}

/* An empty match right after a field is not another field. */
static void split_by_content(bb_heap *heap, const awk_separator *separator, awk_fields *fields, size_t wanted)
{
    bb_regex_cursor cursor = {.subject = fields->text,
                              .span_count = 1,
                              .from = fields->position,
                              .past_last = fields->found.count ? fields->position + 1 : 0};
    bb_span matches[BB_SCAN_BLOCK];
    while (fields->found.count < wanted && !bb_regex_cursor_ended(&cursor)) {
        size_t count = bb_regex_next_matches(separator->regex, &cursor, matches, batch_size(fields, wanted));
        for (const bb_span *match = matches; match < matches + count; match++)
            add_field(heap, fields, match->start, fields->position = match->end);
    }
    fields->is_complete = bb_regex_cursor_ended(&cursor);
}

static void next_characters(bb_heap *heap, const awk_separator *separator, awk_fields *fields)
{
    bb_str text = fields->text;
    size_t at = fields->position;
    awk_value *next = room_for_block(heap, fields);
    for (const awk_value *full = next + BB_SCAN_BLOCK; next < full && at < text.len; at += next++->length)
        *next = field_between(text.ptr, at, at + bb_char_decode(bb_str_drop(text, at), separator->utf8).length);
    fields->found.count = (size_t)(next - fields->found.items);
    fields->position = at;
    fields->is_complete = at == text.len;
}

static size_t after_characters(const awk_separator *separator, bb_str text, size_t at, size_t count)
{
    return at + (separator->utf8 ? bb_utf8_offset(bb_str_drop(text, at), count) : BB_MIN(count, text.len - at));
}

static void next_by_width(bb_heap *heap, const awk_separator *separator, awk_fields *fields)
{
    if (fields->found.count < separator->widths.count) {
        awk_width width = separator->widths.items[fields->found.count];
        size_t start = after_characters(separator, fields->text, fields->position, width.skipped);
        fields->position = after_characters(separator, fields->text, start, width.taken);
        add_field(heap, fields, start, fields->position);
    }
    fields->is_complete = fields->found.count == separator->widths.count || fields->position == fields->text.len;
}

/* `start` follows the opening quote. Two quotes stand for one, and the field ends at a quote before a comma. */
static size_t add_quoted_field(bb_heap *heap, awk_fields *fields, size_t start)
{
    bb_str text = fields->text;
    size_t end = start, doubled = 0;
    for (; end < text.len; end++) {
        if (text.ptr[end] != '"')
            continue;
        if (end + 1 == text.len || text.ptr[end + 1] == ',')
            break;
        if (text.ptr[end + 1] == '"') {
            doubled++;
            end++;
        }
    }
    add_field(heap, fields, start, end);
    bb_tick(heap->run, (end - start) / 8);
    if (doubled) {
        awk_value field = awk_new_text(heap, AWK_INPUT, end - start - doubled, 0);
        char *out = awk_string_of(&field)->bytes;
        for (size_t i = start; i < end; i += text.ptr[i] == '"' && text.ptr[i + 1] == '"' ? 2 : 1)
            *out++ = text.ptr[i];
        fields->found.items[fields->found.count - 1] = field;
        fields->has_counted = true;
    }
    return end + 1;
}

static void next_csv_field(bb_heap *heap, awk_fields *fields)
{
    bb_str text = fields->text;
    size_t start = fields->position, end;
    if (bb_str_at(text, start) == '"') {
        end = add_quoted_field(heap, fields, start + 1);
    } else {
        end = (size_t)(bb_scan_near(text.ptr + start, text.ptr + text.len, ',') - text.ptr);
        add_field(heap, fields, start, end);
    }
    fields->position = end + 1;
    fields->is_complete = end >= text.len;
}

void awk_split(bb_heap *heap, const awk_separator *separator, awk_fields *fields, size_t wanted)
{
    while (!fields->is_complete && fields->found.count < wanted) {
        switch (separator->method) {
        case SPLIT_AT_BLANKS:
            split_at_blanks(heap, separator, fields, wanted);
            break;
        case SPLIT_AT_BYTE:
            split_at_byte(heap, separator, fields, wanted);
            break;
        case SPLIT_AT_REGEX:
            split_at_regex(heap, separator, fields, wanted);
            break;
        case SPLIT_CHARACTERS:
            next_characters(heap, separator, fields);
            break;
        case SPLIT_BY_CONTENT:
            split_by_content(heap, separator, fields, wanted);
            break;
        case SPLIT_BY_WIDTHS:
            next_by_width(heap, separator, fields);
            break;
        case SPLIT_CSV:
            next_csv_field(heap, fields);
            break;
        }
    }
}
