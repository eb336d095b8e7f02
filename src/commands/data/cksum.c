/* cksum, md5sum and the SHA commands. BLAKE2b comes in its full length only, as libcrypto has it. */
#include "commands/data/checksum.h"
#include "commands/size.h"
#include "commands/text/text.h"

typedef struct {
    bb_verify_rules rules;
    bool check, zero, tagged;
    enum { MODE_UNSAID, MODE_TEXT, MODE_BINARY } mode;
    bb_str algorithm, length;
    bool has_operands;
    bb_summer *summer;
} sum_state;

enum { KEY_TAG = 1 };

/* clang-format off */
#define SHARED_OPTIONS                                                                                                 \
    {'c', "check", NULL, "verify the files that each FILE lists with their digests", BB_FLAG(sum_state, check)},       \
    {0, "tag", NULL, "write lines as ALGORITHM (NAME) = DIGEST", BB_KEY(KEY_TAG)},                                     \
    {'z', "zero", NULL, "end lines with NUL, and leave names unescaped", BB_FLAG(sum_state, zero)},                    \
    {0, "ignore-missing", NULL, "with -c, pass over files that do not exist", BB_FLAG(sum_state, rules.ignore_missing)}, \
    {0, "quiet", NULL, "with -c, list only the failures", BB_CHOICE(sum_state, rules.reporting, BB_VERIFY_QUIET)},     \
    {0, "status", NULL, "with -c, answer by the status alone", BB_CHOICE(sum_state, rules.reporting, BB_VERIFY_STATUS)}, \
    {0, "strict", NULL, "with -c, fail if a line is malformed", BB_FLAG(sum_state, rules.strict)},                     \
    {'w', "warn", NULL, "with -c, report each malformed line", BB_CHOICE(sum_state, rules.reporting, BB_VERIFY_WARN)}
/* clang-format on */

static const bb_option digest_options[] = {
    {'b', "binary", NULL, "mark each name with a star", BB_CHOICE(sum_state, mode, MODE_BINARY)},
    {'t', "text", NULL, "mark it with a space, which is the default", BB_CHOICE(sum_state, mode, MODE_TEXT)},
    SHARED_OPTIONS,
    {0},
};

static const bb_option cksum_options[] = {
    {'a', "algorithm", "TYPE", "crc, bsd, sysv, md5, sha1, sha224, sha256, sha384, sha512, blake2b or sm3",
     BB_TEXT(sum_state, algorithm)},
    {'l', "length", "BITS", "the length of a blake2b digest, which must be 512", BB_TEXT(sum_state, length)},
    {0, "untagged", NULL, "write lines as DIGEST  NAME", BB_CLEAR(sum_state, tagged)},
    SHARED_OPTIONS,
    {0},
};

static void write_digest_line(bb_writer *out, const sum_state *state, bb_str digest, bb_str path)
{
    bool escaped = !state->zero && (bb_str_has(path, '\\') || bb_str_has(path, '\n') || bb_str_has(path, '\r'));
    bb_write_text(out, escaped ? "\\" : "");
    bb_write(out, state->tagged ? bb_str_of(bb_sum_tag(state->rules.kind)) : digest);
    bb_write_text(out, state->tagged ? " (" : state->mode == MODE_BINARY ? " *" : "  ");
    bb_write_sum_name(out, path, escaped);
    if (state->tagged)
        bb_write_format(out, ") = %.*s", BB_FMT(digest));
}

static void sum_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    const sum_state *state = context;
    bb_str sum = bb_sum_input(state->summer, state->rules.kind, input);
    if (input->error)
        return;
    if (state->rules.kind >= BB_SUM_MD5)
        write_digest_line(call->out, state, sum, path);
    else
        bb_write_format(call->out, "%.*s%s%.*s", BB_FMT(sum), state->has_operands ? " " : "",
                        BB_FMT(state->has_operands ? path : BB_STR("")));
    bb_write_byte(call->out, bb_line_end(state->zero));
}

static void choose_algorithm(bb_call *call, sum_state *state)
{
    static const char *const names[] = {"bsd",    "sysv",   "crc",    "md5",     "sha1", "sha224",
                                        "sha256", "sha384", "sha512", "blake2b", "sm3",  NULL};
    if (state->algorithm.ptr)
        state->rules.kind = (bb_sum_kind)bb_choose(call, "--algorithm", state->algorithm, names);
    uint64_t bits = state->length.ptr ? bb_size_argument(call, "invalid length", state->length, "", 0, UINT64_MAX) : 0;
    if (bits && !(bits % 8) && state->rules.kind != BB_SUM_BLAKE2B)
        bb_fail(call, "--length is only supported with --algorithm=blake2b");
    if (bits && bits != 512) {
        bb_warn(call, "invalid length: %s", bb_quoted(call, state->length));
        bb_fail(call, "%s", bits % 8 ? "length is not a multiple of 8" : "--length supports only 512 bits");
    }
    if (state->check && state->algorithm.ptr && state->rules.kind < BB_SUM_MD5)
        bb_fail(call, "--check is not supported with --algorithm={bsd,sysv,crc}");
}

static void refuse_conflicts(bb_call *call, const sum_state *state, bool is_cksum)
{
    static const char *const reporting[] = {NULL, "quiet", "status", "warn"};
    const bb_verify_rules *rules = &state->rules;
    if (state->tagged && state->mode == MODE_TEXT)
        bb_fail_usage(call, "--tag does not support --text mode");
    if (state->check && state->zero)
        bb_fail_usage(call, "the --zero option is not supported when verifying checksums");
    if (state->check && !is_cksum && state->mode)
        bb_fail_usage(call, "the %s meaningless when verifying checksums",
                      state->tagged ? "--tag option is" : "--binary and --text options are");
    const char *stray = rules->ignore_missing ? "ignore-missing" : reporting[rules->reporting];
    if (!state->check && (stray || rules->strict))
        bb_fail_usage(call, "the --%s option is meaningful only when verifying checksums", stray ? stray : "strict");
}

static int sum_main(bb_call *call, bb_sum_kind kind)
{
    bool is_cksum = kind == BB_SUM_CRC;
    sum_state state = {.rules.kind = kind, .tagged = is_cksum};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &state));) {
        if (option->action == BB_OPTION_NOTHING && option->value == KEY_TAG) {
            state.tagged = true;
            state.mode = is_cksum ? state.mode : MODE_BINARY;
        }
    }
    choose_algorithm(call, &state);
    refuse_conflicts(call, &state, is_cksum);
    state.summer = bb_summer_new(call);
    state.has_operands = parser.operands.count;
    if (!state.check) {
        bb_each_input(call, parser.operands, sum_input, &state);
        return call->status;
    }
    bb_strs lists = bb_operands_or_stdin(call, parser.operands);
    for (size_t i = 0; i < lists.count; i++)
        call->status |= !bb_verify_sums(call, state.summer, &state.rules, lists.items[i]);
    return call->status;
}

#define SUM_COMMAND(command, kind, table, what)           \
    static int command##_main(bb_call *call)              \
    {                                                     \
        return sum_main(call, kind);                      \
    }                                                     \
    const bb_command bb_command_##command = {             \
        .name = #command,                                 \
        .main = command##_main,                           \
        .usage = "[OPTION]... [FILE]...",                 \
        .summary = "Compute or verify each file's " what, \
        .options = table,                                 \
    }

SUM_COMMAND(cksum, BB_SUM_CRC, cksum_options, "CRC and size, or another sum.");
SUM_COMMAND(md5sum, BB_SUM_MD5, digest_options, "MD5 digest.");
SUM_COMMAND(sha1sum, BB_SUM_SHA1, digest_options, "SHA-1 digest.");
SUM_COMMAND(sha224sum, BB_SUM_SHA224, digest_options, "SHA-224 digest.");
SUM_COMMAND(sha256sum, BB_SUM_SHA256, digest_options, "SHA-256 digest.");
SUM_COMMAND(sha384sum, BB_SUM_SHA384, digest_options, "SHA-384 digest.");
SUM_COMMAND(sha512sum, BB_SUM_SHA512, digest_options, "SHA-512 digest.");
