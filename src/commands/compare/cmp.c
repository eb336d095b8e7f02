/* cmp: compares two files byte by byte. */
#include "base/scan_rewrite.h"
#include "commands/compare/diff.h"
#include "commands/size.h"
#include "commands/standard_options.h"

typedef struct {
    bb_call *call;
    bool print_bytes, list_all, silent;
    bool is_unseen; /* the output goes to /dev/null */
    uint64_t skip[2], limit;
    bb_str paths[2];
    bb_reader *inputs[2];
    uint64_t compared, newlines;
    bool inside_line;
    size_t offset_width;
} cmp_state;

static const bb_option options[] = {
    {'b', "print-bytes", NULL, "show the bytes that differ as characters too", BB_FLAG(cmp_state, print_bytes)},
    {'c', "print-chars", NULL, NULL, BB_FLAG(cmp_state, print_bytes)},
    {'i', "ignore-initial", "SKIP[:SKIP2]", "start after SKIP bytes, or after SKIP2 in the second file", BB_KEY('i')},
    {'l', "verbose", NULL, "list every byte that differs", BB_FLAG(cmp_state, list_all)},
    {'n', "bytes", "COUNT", "compare no more than COUNT bytes", BB_KEY('n')},
    {'s', "quiet", NULL, "answer by the status alone", BB_FLAG(cmp_state, silent)},
    {0, "silent", NULL, NULL, BB_FLAG(cmp_state, silent)},
    {'v', NULL, NULL, "the same as --version", BB_KEY('v')},
    {0},
};

static uint64_t size_of(bb_call *call, const char *option, bb_str text, bb_str whole)
{
    uint64_t size;
    if (bb_size_parse(text, 0, "kKMGTPEZY", &size) != BB_SIZE_OK || size > INT64_MAX)
        bb_fail_usage(call, "invalid --%s value '%.*s'", option, BB_FMT(whole));
    return size;
}

static void skip_at_least(cmp_state *c, int side, bb_str text, bb_str whole)
{
    uint64_t size = size_of(c->call, "ignore-initial", text, whole);
    c->skip[side] = BB_MAX(c->skip[side], size);
}

static void parse_arguments(cmp_state *c)
{
    bb_option_parser parser = bb_call_parser(c->call);
    for (const bb_option *option; (option = bb_call_next_option(c->call, &parser, c));) {
        bb_str text = parser.argument;
        if (option->value == 'i') {
            size_t colon = bb_str_find(text, ':');
            skip_at_least(c, BB_BEFORE, bb_str_take(text, colon), text);
            skip_at_least(c, BB_AFTER, bb_str_drop(text, colon + 1), bb_str_drop(text, colon + 1));
        } else if (option->value == 'n') {
            uint64_t limit = size_of(c->call, "bytes", text, text);
            c->limit = BB_MIN(c->limit, limit);
        } else if (option->value == 'v') {
            bb_answer_option(c->call, BB_STR("--version"));
        }
    }
    if (c->list_all && c->silent)
        bb_fail_usage(c->call, "options -l and -s are incompatible");
    bb_strs operands = parser.operands;
    bb_expect_compared_operands(c->call, operands, 1, 4);
    c->paths[BB_BEFORE] = operands.items[0];
    c->paths[BB_AFTER] = operands.count > 1 ? operands.items[1] : BB_STR("-");
    for (size_t i = 2; i < operands.count; i++)
        skip_at_least(c, (int)i - 2, operands.items[i], operands.items[i]);
}

BB_NORETURN static void fail_on(const cmp_state *c, int side, int error)
{
    bb_fail(c->call, "%.*s: %s", BB_FMT(c->paths[side]), bb_error_text(error));
}

static bool has_more(const cmp_state *c, int side)
{
    bb_reader *input = c->inputs[side];
    if (input->window.len || bb_reader_extend(input))
        return true;
    if (input->error)
        fail_on(c, side, input->error);
    return false;
}

static void pass(bb_reader *input, size_t count)
{
    input->window = bb_str_drop(input->window, count);
}

/* Returns false if there is only one stream, and so nothing to compare. */
static bool open_inputs(cmp_state *c)
{
    bb_stat stats[2];
    uint64_t largest_offset = c->limit;
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        int error;
        if (!(c->inputs[side] = bb_open_input(c->call, c->paths[side], &error)) && c->silent)
            bb_exit(c->call, BB_DIFF_TROUBLE);
        if (error || (error = c->inputs[side]->file ? bb_file_stat(c->inputs[side]->file, &stats[side]) : EBADF))
            fail_on(c, side, error);
        if (stats[side].type == BB_TYPE_FILE)
            largest_offset = BB_MIN(largest_offset, stats[side].size - BB_MIN(c->skip[side], stats[side].size));
    }
    bb_digits digits;
    c->offset_width = bb_format_uint(&digits, largest_offset).len;
    if (c->skip[BB_BEFORE] == c->skip[BB_AFTER] && bb_stat_same_file(&stats[BB_BEFORE], &stats[BB_AFTER]) &&
        c->inputs[BB_BEFORE]->file->offset == c->inputs[BB_AFTER]->file->offset)
        return false;
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        for (uint64_t left = c->skip[side]; left && has_more(c, side);) {
            size_t count = BB_MIN(left, c->inputs[side]->window.len);
            pass(c->inputs[side], count);
            left -= count;
        }
    }
    return true;
}

/* Writes a space and the byte in octal, and with -b as cat -v shows it, in at least `width` columns. */
static void write_byte(const cmp_state *c, unsigned char byte, size_t width)
{
    bb_writer *out = c->call->out;
    char octal[] = {' ', byte >> 6 ? '0' + (byte >> 6) : ' ', byte >> 3 ? '0' + (byte >> 3 & 7) : ' ',
                    '0' + (byte & 7)};
    bb_write(out, (bb_str){octal, sizeof octal});
    if (!c->print_bytes)
        return;
    bool is_meta = byte & 0x80, is_control = !bb_is_print(byte & 0x7f);
    bb_write_format(out, " %s%s%c", is_meta ? "M-" : "", is_control ? "^" : "",
                    (byte & 0x7f) ^ (is_control ? 0x40 : 0));
    bb_write_fill(out, ' ', width - BB_MIN(width, 1U + 2 * is_meta + is_control));
}

static void report_bytes(const cmp_state *c, char old, char new)
{
    bb_writer *out = c->call->out;
    if (c->list_all)
        bb_write_uint(out, c->compared + 1, c->offset_width);
    else
        bb_write_format(out, "%.*s %.*s differ: %s %llu, line %llu%s", BB_FMT(c->paths[BB_BEFORE]),
                        BB_FMT(c->paths[BB_AFTER]), c->call->utf8 || c->print_bytes ? "byte" : "char",
                        (unsigned long long)c->compared + 1, (unsigned long long)c->newlines + 1,
                        c->print_bytes ? " is" : "");
    if (c->list_all || c->print_bytes) {
        write_byte(c, (unsigned char)old, c->list_all ? 4 : 0);
        write_byte(c, (unsigned char)new, 0);
    }
    bb_write_byte(out, '\n');
}

static void report_end(const cmp_state *c, bb_str path)
{
    unsigned long long bytes = c->compared, lines = c->newlines + c->inside_line;
    if (!bytes)
        bb_warn(c->call, "EOF on %.*s which is empty", BB_FMT(path));
    else if (c->list_all || c->is_unseen)
        bb_warn(c->call, "EOF on %.*s after byte %llu", BB_FMT(path), bytes);
    else
        bb_warn(c->call, "EOF on %.*s after byte %llu, %sline %llu", BB_FMT(path), bytes, c->inside_line ? "in " : "",
                lines);
}

static void pass_both(cmp_state *c, size_t count)
{
    pass(c->inputs[BB_BEFORE], count);
    pass(c->inputs[BB_AFTER], count);
    c->compared += count;
}

static bool writes_to_null(const bb_call *call)
{
    bb_stat output, null;
    return !bb_file_stat(call->out->file, &output) && output.type == BB_TYPE_DEVICE &&
           !bb_vfs_stat(call->vfs, BB_STR("/dev/null"), &null) && bb_stat_same_file(&output, &null);
}

static int cmp_main(bb_call *call)
{
    cmp_state c = {.call = call, .limit = INT64_MAX};
    parse_arguments(&c);
    c.is_unseen = writes_to_null(call);
    bool differ = false;
    for (bool going = open_inputs(&c); going && c.compared < c.limit; bb_tick(call->run, 1)) {
        bool more[] = {has_more(&c, BB_BEFORE), has_more(&c, BB_AFTER)};
        if (!more[BB_BEFORE] || !more[BB_AFTER]) {
            if (more[BB_BEFORE] != more[BB_AFTER] && !c.silent)
                report_end(&c, c.paths[more[BB_BEFORE]]);
            return differ || more[BB_BEFORE] != more[BB_AFTER];
        }
        bb_str new = bb_str_take(c.inputs[BB_AFTER]->window, c.limit - c.compared);
        bb_str old = bb_str_take(c.inputs[BB_BEFORE]->window, new.len);
        bb_str same = bb_str_take(old, bb_scan_common(old, new));
        if (!c.list_all && !c.silent) {
            c.newlines += bb_scan_count(same, '\n');
            c.inside_line = bb_str_last(same) != '\n';
        }
        pass_both(&c, same.len);
        if (same.len == old.len)
            continue;
        if (!c.silent)
            report_bytes(&c, old.ptr[same.len], new.ptr[same.len]);
        pass_both(&c, 1);
        differ = true;
        going = c.list_all && !c.is_unseen;
    }
    return differ;
}

const bb_command bb_command_cmp = {
    .name = "cmp",
    .main = cmp_main,
    .usage = "[OPTION]... FILE1 [FILE2 [SKIP1 [SKIP2]]]",
    .summary = "Find the first byte in which two files differ.",
    .details = "The status is 0 when they are the same, 1 when they differ, and 2 after an error.\n",
    .version = BB_DIFFUTILS_VERSION,
    .options = options,
    .option_rules = BB_OPTIONS_NAMED_HINT,
    .failure_status = BB_DIFF_TROUBLE,
};
