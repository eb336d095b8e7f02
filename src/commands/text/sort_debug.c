/* sort --debug: warnings about doubtful keys, and the keys of each line underlined. */
#include "commands/text/sort_options.h"

static void warn_of_obsolete_form(bb_call *call, const bb_sort_key *key)
{
    bb_buf old = bb_buf_new(call->heap), modern = bb_buf_new(call->heap);
    bb_buf_printf(&old, "+%zu", key->start_field);
    bb_buf_printf(&modern, "-k %zu", key->start_field + 1);
    if (key->end_field != SIZE_MAX) {
        bb_buf_printf(&old, " -%zu", key->end_field + 1);
        bb_buf_printf(&modern, ",%zu", key->end_field + 1);
    }
    bb_warn(call, "obsolescent key %s used; consider %s instead", bb_quoted(call, bb_buf_str(&old)),
            bb_quoted(call, bb_buf_str(&modern)));
}

/* Returns whether it is a number that spans fields. */
static bool warn_of_key(bb_call *call, const bb_sort_job *job, const bb_sort_key *key, size_t number)
{
    if (key->obsolete_form)
        warn_of_obsolete_form(call, key);
    bool is_empty = key->end_field < key->start_field;
    if (is_empty)
        bb_warn(call, "key %zu has zero width and will be ignored", number);
    bool skips_anyway = key->flags & (BB_SORT_NUMBERS | BB_SORT_MONTH), is_offset = !key->end_field && key->end_bytes;
    bool start_counts = !(key->flags & BB_SORT_START_BLANKS) && (!skips_anyway || key->start_byte);
    bool end_counts = !(key->flags & BB_SORT_END_BLANKS) && key->end_bytes;
    if (!is_empty && !job->order.separator.len && !is_offset && (start_counts || end_counts))
        bb_warn(call, "leading blanks are significant in key %zu; consider also specifying 'b'", number);
    bool spans = key->flags & BB_SORT_NUMBERS && key->start_field < key->end_field;
    if (spans)
        bb_warn(call, "key %zu is numeric and spans multiple fields", number);
    return spans;
}

static void warn_of_numbers(bb_call *call, const bb_sort_job *job, unsigned spanning)
{
    char separator = bb_str_at(job->order.separator, 0);
    const char *role = separator == '.' && spanning                     ? "decimal point"
                       : separator == '-' && spanning                   ? "minus sign"
                       : separator == '+' && spanning & BB_SORT_GENERAL ? "plus sign"
                                                                        : NULL;
    if (role)
        bb_warn(call, "field separator %s is treated as a %s in numbers", bb_quoted(call, job->order.separator), role);
    if (!role || separator != '.')
        bb_warn(call, "%snumbers use %s as a decimal point in this locale", separator == '.' ? "" : "note ",
                bb_quoted(call, BB_STR(".")));
}

void bb_sort_warn_of_keys(bb_call *call, const bb_sort_job *job)
{
    if (call->utf8)
        bb_warn(call, "text ordering performed using %s sorting rules", bb_quoted(call, BB_STR("C.UTF-8")));
    else
        bb_warn(call, "text ordering performed using simple byte comparison");
    unsigned used = 0, spanning = 0;
    for (size_t i = 0; i < job->chosen_keys; i++) {
        const bb_sort_key *key = &job->order.keys.items[i];
        used |= key->flags;
        if (job->has_key_option && warn_of_key(call, job, key, i + 1))
            spanning |= key->flags;
    }
    if (used & BB_SORT_NUMBERS)
        warn_of_numbers(call, job, spanning);
    unsigned unused = job->chosen_keys ? job->global_flags & ~used : 0;
    unsigned last_resort = job->stable || job->unique ? 0 : unused & BB_SORT_REVERSE;
    const char *letters = bb_sort_flag_letters(call->heap, unused & ~last_resort);
    if (letters[0])
        bb_warn(call, letters[1] ? "options '-%s' are ignored" : "option '-%s' is ignored", letters);
    if (last_resort)
        bb_warn(call, "option '-r' only applies to last-resort comparison");
}

/* A tab is shown as one character. */
static size_t columns_of(const bb_call *call, bb_str text)
{
    return bb_text_columns(call, text) + bb_scan_count(text, '\t');
}

static void underline(bb_call *call, const bb_sort_order *order, const bb_sort_key *key, bb_str line)
{
    bb_str text = bb_sort_key_text(order, key, line);
    if (key->flags & (BB_SORT_NUMBERS | BB_SORT_MONTH)) {
        text = bb_str_drop(text, bb_skip_gap(text, 0));
        text.len = bb_sort_key_used(order, key, text);
    }
    size_t width = columns_of(call, text);
    bb_tick_bytes(call->run, line.len);
    bb_write_fill(call->out, ' ', columns_of(call, bb_str_between(line.ptr, text.ptr)));
    bb_write_fill(call->out, '_', width);
    bb_write_text(call->out, width ? "\n" : "^ no match for key\n");
}

void bb_sort_write_annotated(bb_call *call, const bb_sort_job *job, bb_str line)
{
    for (size_t i = 0; i < line.len; i++)
        bb_write_byte(call->out, (char)(line.ptr[i] == '\t' ? '>' : line.ptr[i]));
    bb_write_byte(call->out, '\n');
    for (size_t i = 0; i < job->order.keys.count; i++)
        underline(call, &job->order, &job->order.keys.items[i], line);
}
