/* rg --json: one object for each line, and for the start and end of each file that has any. */
#include <inttypes.h>

#include "base/escape.h"
#include "base/scan_codes.h"
#include "base/utf8.h"
#include "commands/search/rg.h"

#define NO_TIME "{\"secs\":0,\"nanos\":0,\"human\":\"0.000000s\"}"
#define NO_TIME_SORTED "{\"human\":\"0.000000s\",\"nanos\":0,\"secs\":0}"

static void add_escaped(bb_buf *out, bb_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        bb_tick(out->heap->run, i % 8 == 0);
        if (byte == '"' || byte == '\\')
            bb_buf_add_byte(out, '\\');
        if ((unsigned char)byte >= ' ')
            bb_buf_add_byte(out, byte);
        else if (bb_escape_letter(byte) && byte != '\a' && byte != '\v')
            bb_buf_add(out, (bb_str){(char[]){'\\', bb_escape_letter(byte)}, 2});
        else
            bb_buf_printf(out, "\\u%04x", byte);
    }
}

static void add_data(bb_buf *out, bb_str bytes)
{
    bool is_text = bb_utf8_valid_length(bytes) == bytes.len;
    bb_buf_add_text(out, is_text ? "{\"text\":\"" : "{\"bytes\":\"");
    (is_text ? add_escaped : bb_buf_add_base64)(out, bytes);
    bb_buf_add_text(out, "\"}");
}

static void open_message(bb_rg_printer *printer, const char *type)
{
    bb_buf_add_text(&printer->record, "{\"type\":\"");
    bb_buf_add_text(&printer->record, type);
    bb_buf_add_text(&printer->record, "\",\"data\":{\"path\":");
    add_data(&printer->record, printer->name);
}

/* A number that is not `known` is null. */
static void add_field(bb_buf *out, const char *start, bool known, uint64_t number)
{
    bb_digits digits;
    bb_buf_add_text(out, start);
    bb_buf_add(out, known ? bb_format_uint(&digits, number) : BB_STR("null"));
}

bool bb_rg_print_json_line(bb_line_search *search, const bb_found_line *line)
{
    bb_rg_printer *printer = BB_CONTAINER(search, bb_rg_printer, search);
    bb_buf *out = &printer->record;
    if (!printer->has_begun) {
        open_message(printer, "begin");
        bb_buf_add_text(out, "}}\n");
        printer->has_begun = true;
    }
    open_message(printer, line->selected ? "match" : "context");
    bb_buf_add_text(out, ",\"lines\":");
    add_data(out, line->text);
    add_field(out, ",\"line_number\":", printer->line_numbers, line->number);
    add_field(out, ",\"absolute_offset\":", true, line->offset);
    bb_buf_add_text(out, ",\"submatches\":[");
    bb_rg_find_matches(printer, line);
    for (size_t i = 0; i < printer->matches.count; i++) {
        bb_span match = printer->matches.items[i];
        bb_buf_add_text(out, i ? ",{\"match\":" : "{\"match\":");
        add_data(out, bb_str_slice(line->text, match.start, match.end));
        add_field(out, ",\"start\":", true, match.start);
        add_field(out, ",\"end\":", true, match.end);
        bb_buf_add_byte(out, '}');
        bb_rg_write_record(printer);
    }
    bb_buf_add_text(out, "]}}\n");
    bb_rg_write_record(printer);
    return true;
}

void bb_rg_print_json_end(bb_rg_printer *printer)
{
    if (!printer->has_begun)
        return;
    bb_rg_stats stats = printer->stats;
    uint64_t nul_offset = printer->search.nul_offset;
    open_message(printer, "end");
    add_field(&printer->record, ",\"binary_offset\":", nul_offset != BB_NO_OFFSET, nul_offset);
    bb_buf_printf(&printer->record,
                  ",\"stats\":{\"elapsed\":" NO_TIME ",\"searches\":1,\"searches_with_match\":%" PRIu64
                  ",\"bytes_searched\":%" PRIu64 ",\"bytes_printed\":%" PRIu64 ",\"matched_lines\":%" PRIu64
                  ",\"matches\":%" PRIu64 "}}}\n",
                  stats.searches_with_match, stats.bytes_searched, stats.bytes_printed, stats.matched_lines,
                  stats.matches);
    bb_rg_write_record(printer);
    printer->stats = stats;
}

void bb_rg_print_json_stats(bb_call *call, const bb_rg_stats *stats)
{
    bb_write_format(call->out,
                    "{\"data\":{\"elapsed_total\":" NO_TIME_SORTED ",\"stats\":{\"bytes_printed\":%" PRIu64
                    ",\"bytes_searched\":%" PRIu64 ",\"elapsed\":" NO_TIME_SORTED ",\"matched_lines\":%" PRIu64
                    ",\"matches\":%" PRIu64 ",\"searches\":%" PRIu64 ",\"searches_with_match\":%" PRIu64
                    "}},\"type\":\"summary\"}\n",
                    stats->bytes_printed, stats->bytes_searched, stats->matched_lines, stats->matches, stats->searches,
                    stats->searches_with_match);
}
