/* diff on two files: reads them, decides what counts as a change, and writes the chosen format. */
#include "commands/compare/diff.h"
#include "commands/dates.h"

bb_str bb_diff_name(const bb_diff_settings *settings, const bb_diff_file files[2], int side)
{
    return (size_t)side < settings->labels.count ? settings->labels.items[side] : files[side].path;
}

int bb_diff_trouble(const bb_diff_settings *settings, bb_str path, int error)
{
    bb_warn(settings->call, "%.*s: %s", BB_FMT(path), bb_error_text(error));
    return BB_DIFF_TROUBLE;
}

void bb_each_group(const bb_diff_settings *settings, const bb_diff *diff, bb_group_writer *show)
{
    bb_change common = {0};
    const bb_change end = {.start = {diff->count[BB_BEFORE], diff->count[BB_AFTER]}};
    for (size_t i = 0; i <= diff->changes.count; i++) {
        const bb_change *change = i < diff->changes.count ? &diff->changes.items[i] : &end;
        if (change->ignored)
            continue;
        memcpy(common.end, change->start, sizeof common.end);
        if (bb_change_length(&common, BB_BEFORE) || bb_change_length(&common, BB_AFTER))
            show(settings, diff, &common, false);
        if (change != &end)
            show(settings, diff, change, true);
        memcpy(common.start, change->end, sizeof common.start);
    }
}

static bool is_ignored_line(const bb_diff_settings *settings, bb_str line)
{
    bb_tick(settings->call->run, 1);
    bool is_blank = settings->rules.ignored_space ? !bb_str_trim_start(line).len : bb_str_is(line, "\n");
    return (settings->ignore_blank_lines && is_blank) || bb_any_regex_matches(&settings->ignored_lines, line);
}

/* Returns whether any change is left. */
static bool mark_ignored(const bb_diff_settings *settings, bb_diff *diff)
{
    bool differ = false;
    for (size_t i = 0; i < diff->changes.count; i++) {
        bb_change *change = &diff->changes.items[i];
        change->ignored = true;
        for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
            for (size_t at = change->start[side]; change->ignored && at < change->end[side]; at++)
                change->ignored = is_ignored_line(settings, bb_diff_line(diff, side, at));
        }
        differ |= !change->ignored;
    }
    return differ;
}

static void write_file_line(const bb_diff_settings *settings, const bb_diff_file files[2], int side, const char *mark)
{
    bb_call *call = settings->call;
    bb_paint_with(&settings->style, BB_PAINT_HEADER);
    bb_write_text(call->out, mark);
    if ((size_t)side < settings->labels.count) {
        bb_write(call->out, settings->labels.items[side]);
    } else {
        bool is_traditional = settings->format == BB_FORMAT_CONTEXT && !call->utf8;
        bb_zone zone = bb_zone_of_call(call);
        bb_buf time = bb_buf_new(call->heap);
        bb_zone_format(&time, &zone, is_traditional ? BB_STR("\t%a %b %e %T %Y") : BB_STR("\t%F %T.%N %z"),
                       files[side].stat.modified);
        bb_write_diff_name(call->out, files[side].path);
        bb_write(call->out, bb_buf_str(&time));
        bb_buf_free(&time);
    }
    bb_paint_with(&settings->style, BB_PAINT_RESET);
    bb_write_byte(call->out, '\n');
}

static void write_header(const bb_diff_settings *settings, const bb_diff_file files[2], bool in_directory)
{
    bb_writer *out = settings->call->out;
    if (in_directory) {
        bb_write_text(out, "diff");
        bb_write(out, bb_buf_str(&settings->switches));
        for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
            bb_write_byte(out, ' ');
            bb_write_diff_name(out, bb_diff_name(settings, files, side));
        }
        bb_write_byte(out, '\n');
    }
    bool is_unified = settings->format == BB_FORMAT_UNIFIED;
    if (is_unified || settings->format == BB_FORMAT_CONTEXT) {
        write_file_line(settings, files, BB_BEFORE, is_unified ? "--- " : "*** ");
        write_file_line(settings, files, BB_AFTER, is_unified ? "+++ " : "--- ");
    }
}

static void write_body(const bb_diff_settings *settings, const bb_diff *diff)
{
    static void (*const writers[])(const bb_diff_style *, const bb_diff *) = {
        [BB_FORMAT_NORMAL] = bb_write_normal_hunks,          [BB_FORMAT_CONTEXT] = bb_write_context_hunks,
        [BB_FORMAT_UNIFIED] = bb_write_unified_hunks,        [BB_FORMAT_ED] = bb_write_ed_script,
        [BB_FORMAT_FORWARD_ED] = bb_write_forward_ed_script, [BB_FORMAT_RCS] = bb_write_rcs_script,
    };
    if (settings->format == BB_FORMAT_COLUMNS)
        bb_write_side_by_side(settings, diff);
    else if (settings->format == BB_FORMAT_MERGED)
        bb_write_merged(settings, diff);
    else
        writers[settings->format](&settings->style, diff);
}

static bool shows_common_lines(const bb_diff_settings *settings)
{
    return !settings->brief && (settings->format == BB_FORMAT_MERGED ||
                                (settings->format == BB_FORMAT_COLUMNS && !settings->suppress_common));
}

static int report_difference(const bb_diff_settings *settings, const bb_diff_file files[2])
{
    bb_write_format(settings->call->out, "%s %.*s and %.*s differ\n", settings->brief ? "Files" : "Binary files",
                    BB_FMT(bb_diff_name(settings, files, BB_BEFORE)), BB_FMT(bb_diff_name(settings, files, BB_AFTER)));
    return BB_DIFF_DIFFERENT;
}

static int compare_lines(const bb_diff_settings *settings, const bb_diff_file files[2], const bb_str texts[2],
                         bool in_directory)
{
    bb_diff diff = bb_diff_texts(settings->call->heap, texts[BB_BEFORE], texts[BB_AFTER], &settings->rules);
    bool differ = mark_ignored(settings, &diff);
    if (settings->brief && differ) {
        report_difference(settings, files);
    } else if (differ || (shows_common_lines(settings) && (texts[BB_BEFORE].len || texts[BB_AFTER].len))) {
        write_header(settings, files, in_directory);
        write_body(settings, &diff);
    }
    bb_diff_free(&diff);
    return differ;
}

static bb_str without_returns(bb_buf *copy, bb_str text)
{
    for (size_t at; (at = bb_scan_find(text, BB_STR("\r\n"))) != BB_NOT_FOUND; text = bb_str_drop(text, at + 1)) {
        bb_buf_add(copy, bb_str_take(text, at));
        bb_tick_bytes(copy->heap->run, at);
    }
    bb_buf_add(copy, text);
    return bb_buf_str(copy);
}

static int compare_texts(const bb_diff_settings *settings, const bb_diff_file files[2], bb_str texts[2],
                         bool in_directory)
{
    /* An ed script cannot say that a newline is missing. */
    bool needs_newline = settings->format == BB_FORMAT_ED || settings->format == BB_FORMAT_FORWARD_ED, completed[2];
    bb_buf copies[2] = {bb_buf_new(settings->call->heap), bb_buf_new(settings->call->heap)};
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        completed[side] = needs_newline && texts[side].len && bb_str_last(texts[side]) != '\n';
        if (settings->strip_returns)
            texts[side] = without_returns(&copies[side], texts[side]);
        else if (completed[side])
            bb_buf_add(&copies[side], texts[side]);
        if (completed[side]) {
            bb_buf_add_byte(&copies[side], '\n');
            texts[side] = bb_buf_str(&copies[side]);
        }
    }
    int status = compare_lines(settings, files, texts, in_directory);
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_buf_free(&copies[side]);
        if (completed[side]) {
            bb_warn(settings->call, "%.*s: No newline at end of file\n", BB_FMT(bb_diff_name(settings, files, side)));
            status = BB_DIFF_TROUBLE;
        }
    }
    return status;
}

static bool overlooks_anything(const bb_diff_settings *settings)
{
    const bb_diff_rules *rules = &settings->rules;
    return rules->ignored_space || rules->ignore_case || rules->tab_size || settings->strip_returns ||
           settings->ignore_blank_lines || settings->ignored_lines.count;
}

static int compare_contents(const bb_diff_settings *settings, const bb_diff_file files[2], bb_str texts[2],
                            bool in_directory)
{
    bool is_binary = !settings->as_text && (bb_diff_is_binary(texts[BB_BEFORE]) || bb_diff_is_binary(texts[BB_AFTER]));
    if (is_binary || (settings->brief && !overlooks_anything(settings)))
        return bb_str_eq(texts[BB_BEFORE], texts[BB_AFTER]) ? BB_DIFF_SAME : report_difference(settings, files);
    if (settings->format <= BB_FORMAT_UNIFIED && bb_str_eq(texts[BB_BEFORE], texts[BB_AFTER]))
        return BB_DIFF_SAME;
    return compare_texts(settings, files, texts, in_directory);
}

int bb_diff_contents(const bb_diff_settings *settings, const bb_diff_file files[2], bool in_directory)
{
    bool is_one_file = !files[BB_BEFORE].is_absent && !files[BB_AFTER].is_absent &&
                       bb_stat_same_file(&files[BB_BEFORE].stat, &files[BB_AFTER].stat);
    if (is_one_file && !shows_common_lines(settings))
        return BB_DIFF_SAME;
    bb_reader *readers[2] = {NULL, NULL};
    bb_str texts[2] = {BB_STR(""), BB_STR("")};
    int status = BB_DIFF_SAME;
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        int error = 0;
        if (is_one_file && side == BB_AFTER) {
            texts[side] = texts[BB_BEFORE];
        } else if (!files[side].is_absent &&
                   (readers[side] = bb_open_input(settings->call, files[side].path, &error))) {
            texts[side] = bb_read_all(readers[side]);
            error = readers[side]->error;
        }
        if (error)
            status = bb_diff_trouble(settings, files[side].path, error);
    }
    if (!status)
        status = compare_contents(settings, files, texts, in_directory);
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        if (readers[side])
            bb_reader_close(readers[side]);
    }
    return status;
}
