/* iconv: converts text between character sets. It knows fewer than glibc's: none with several bytes to a character
 * but Unicode's. Its stand-ins for //TRANSLIT cover Latin letters and the common signs. */
#include <inttypes.h>

#include "commands/call.h"
#include "commands/replace.h"
#include "commands/standard_options.h"
#include "commands/text/charset.h"
#include "commands/text/text.h"

enum { STATUS_USAGE = 64 };

typedef struct {
    bb_str from, to;
    bb_str output;
    bool omits;
    bool lists;
    bool verbose;

    bb_recoder recoder;
    bb_writer *out;
    bb_buf converted;
    bool has_output;
} iconv_state;

static const bb_option options[] = {
    {'f', "from-code", "NAME", "the character set of the input", BB_TEXT(iconv_state, from)},
    {'t', "to-code", "NAME", "that of the output; it may end with //TRANSLIT or //IGNORE", BB_TEXT(iconv_state, to)},
    {'c', NULL, NULL, "leave out what cannot be converted", BB_FLAG(iconv_state, omits)},
    {'l', "list", NULL, "list the character sets", BB_FLAG(iconv_state, lists)},
    {'o', "output", "FILE", "write to FILE, which may be an input", BB_TEXT(iconv_state, output)},
    {'s', "silent", NULL, "give no warnings, of which there are none", BB_KEY(0)},
    {0, "verbose", NULL, "name each file on standard error", BB_FLAG(iconv_state, verbose)},
    {'?', "usage", NULL, "the same as --help", BB_KEY(0)},
    {'V', NULL, NULL, "the same as --version", BB_KEY(0)},
    {0},
};

static void list_charsets(bb_writer *out)
{
    for (const bb_charset *set = bb_charsets; set->names; set++) {
        for (bb_str names = bb_str_of(set->names), name; bb_str_split(&names, ' ', &name);)
            bb_write_format(out, "%.*s//\n", BB_FMT(name));
    }
}

static const bb_charset *find_charset(const bb_call *call, bb_str name)
{
    name = bb_str_take(name, bb_str_find(name, '/'));
    return bb_charset_find(name.len ? name : call->utf8 ? BB_STR("UTF-8") : BB_STR("ASCII"));
}

static bool has_suffix(bb_str name, bb_str wanted)
{
    bb_byte_set separators = bb_byte_set_of(BB_STR("/,"));
    while ((name = bb_str_drop(name, bb_scan_set(name, &separators) + 1)).len) {
        if (bb_str_eq_ignoring_case(bb_str_take(name, bb_scan_set(name, &separators)), wanted))
            return true;
    }
    return false;
}

static bool set_up_recoder(bb_call *call, iconv_state *state)
{
    const bb_charset *from = find_charset(call, state->from), *to = find_charset(call, state->to);
    if (!from || !to) {
        bb_warn(call, "conversion %s `%.*s' is not supported", from ? "to" : "from",
                BB_FMT(from ? state->to : state->from));
        return false;
    }
    state->recoder = (bb_recoder){
        .from = *from,
        .to = *to,
        .transliterates = has_suffix(state->to, BB_STR("TRANSLIT")),
        .strips_accents = call->utf8,
        .skips_invalid = state->omits || has_suffix(state->to, BB_STR("IGNORE")),
    };
    return true;
}

/* Returns false, after a message, if the command must stop. */
static bool convert_input(bb_call *call, iconv_state *state, bb_reader *input)
{
    bb_recoder recoder = state->recoder;
    bb_recode_result result = BB_RECODED;
    uint64_t position = 0;
    while (result != BB_RECODE_INVALID && bb_reader_extend(input)) {
        size_t available = input->window.len;
        state->converted.len = 0;
        result = bb_recode(&recoder, &input->window, &state->converted);
        bb_write(state->out, bb_buf_str(&state->converted));
        state->has_output |= state->converted.len > 0;
        position += available - input->window.len;
    }
    if (input->error)
        bb_warn(call, "error while reading the input: %s", bb_error_text(input->error));
    else if (result == BB_RECODE_INCOMPLETE)
        bb_warn(call, "incomplete character or shift sequence at end of buffer");
    else if (result == BB_RECODE_INVALID || (recoder.skipped_any && !state->omits))
        bb_warn(call, "illegal input sequence at position %" PRIu64, position);
    else
        return true;
    return false;
}

static bool convert_files(bb_call *call, iconv_state *state, bb_strs paths)
{
    bool all_opened = true;
    for (size_t i = 0; i < paths.count; i++) {
        if (state->verbose)
            bb_write_stderr(call, bb_str_concat(call->heap, paths.items[i], BB_STR(":\n")));
        int error;
        bb_reader *input = bb_open_input(call, paths.items[i], &error);
        if (!input) {
            bb_warn(call, "cannot open input file `%.*s': %s", BB_FMT(paths.items[i]), bb_error_text(error));
            all_opened = false;
            continue;
        }
        if (!convert_input(call, state, input))
            return false;
        bb_reader_close(input);
    }
    return all_opened;
}

static bool is_an_input(bb_call *call, bb_str output, bb_strs paths)
{
    bb_stat target, source;
    if (bb_vfs_stat(call->vfs, output, &target) || target.type != BB_TYPE_FILE)
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        int error = bb_str_is(paths.items[i], "-") ? bb_file_stat(bb_fds_get(call->fds, BB_STDIN), &source)
                                                   : bb_vfs_stat(call->vfs, paths.items[i], &source);
        if (!error && bb_stat_same_file(&source, &target))
            return true;
    }
    return false;
}

static void fail_to_write(bb_writer *out)
{
    bb_call *call = out->owner;
    bb_call_heed_broken_pipe(call, out->error);
    bb_warn(call, "conversion stopped due to problem in writing the output");
    bb_exit(call, 1);
}

static int iconv_main(bb_call *call)
{
    iconv_state state = {.converted = bb_buf_new(call->heap)};
    bb_strs paths = bb_call_parse_with_short_standard(call, &state);
    if (state.lists) {
        list_charsets(call->out);
        return 0;
    }
    if (!set_up_recoder(call, &state))
        return 1;
    state.verbose &= paths.count > 0;
    call->out->failed = fail_to_write;
    bb_replacement *replacement = state.output.ptr && !bb_str_is(state.output, "-") ? bb_replacement_new(call) : NULL;
    state.out = replacement ? replacement->out : call->out;
    paths = bb_operands_or_stdin(call, paths);
    bool succeeded = convert_files(call, &state, paths);
    if (replacement && !succeeded && (!state.has_output || is_an_input(call, state.output, paths)))
        return 1;
    int error = replacement ? bb_replacement_overwrite(replacement, state.output) : 0;
    if (error)
        bb_warn(call, "cannot open output file: %s", bb_error_text(error));
    return !succeeded || error;
}

const bb_command bb_command_iconv = {
    .name = "iconv",
    .main = iconv_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Convert text from one character set to another. Both are the locale's unless they are named.",
    .version = "(GNU libc) 2.36",
    .options = options,
    .failure_status = STATUS_USAGE,
};
