/* umask, ulimit and times. What ulimit sets is remembered and inherited; the sandbox's own limits are what bind. */
#include "fs/mode.h"
#include "shell/builtins/builtin.h"

typedef struct {
    bool symbolic, reusable;
} umask_options;

static const bb_option umask_table[] = {
    {'S', NULL, NULL, "show it with letters", BB_FLAG(umask_options, symbolic)},
    {'p', NULL, NULL, "show it as a command", BB_FLAG(umask_options, reusable)},
    {0},
};

static uint32_t parse_mask(bb_call *call, bb_str text, uint32_t mask)
{
    uint64_t number;
    if (bb_is_digit(bb_str_at(text, 0))) {
        if (bb_scan_uint(text, 8, &number, NULL) != text.len || number > BB_MODE_ALL)
            bb_fail(call, "%.*s: octal number out of range", BB_FMT(text));
        return number & BB_MODE_PERMISSIONS;
    }
    bool after_operator = false;
    for (size_t i = 0; i <= text.len; i++) {
        char c = bb_str_at(text, i);
        if (after_operator && c && !bb_str_has(BB_STR("rwx,"), c))
            bb_fail(call, "`%c': invalid symbolic mode character", c);
        if (!after_operator && (!c || !bb_str_has(BB_STR("ugoa+-="), c)))
            bb_fail(call, "`%c': invalid symbolic mode operator", c ? c : ' ');
        after_operator = after_operator ? c != ',' : !bb_is_alpha(c);
    }
    uint32_t allowed = ~mask & BB_MODE_PERMISSIONS;
    bb_mode_adjust(text, false, 0, &allowed);
    return ~allowed & BB_MODE_PERMISSIONS;
}

static int umask_main(bb_call *call)
{
    uint32_t *mask = &call->shell->vfs.umask;
    umask_options options = {0};
    bb_strs operands = bb_call_parse(call, &options);
    if (operands.count)
        *mask = parse_mask(call, operands.items[0], *mask);
    if (options.reusable && !operands.count)
        bb_write_text(call->out, options.symbolic ? "umask -S " : "umask ");
    if (!options.symbolic && !operands.count)
        bb_write_format(call->out, "%04o\n", *mask);
    for (int shift = 6; options.symbolic && shift >= 0; shift -= 3) {
        uint32_t allowed = ~*mask >> shift;
        bb_write_format(call->out, "%c=%s%s%s%c", "ogu"[shift / 3], allowed & 4 ? "r" : "", allowed & 2 ? "w" : "",
                        allowed & 1 ? "x" : "", shift ? ',' : '\n');
    }
    return 0;
}

#define UNLIMITED UINT64_MAX

static const struct {
    char letter;
    const char *title;
    const char *unit;
    uint64_t initial;
} resources[] = {
    {'R', "real-time non-blocking time", "microseconds, ", UNLIMITED},
    {'c', "core file size", "blocks, ", 0},
    {'d', "data seg size", "kbytes, ", UNLIMITED},
    {'e', "scheduling priority", "", 0},
    {'f', "file size", "blocks, ", UNLIMITED},
    {'i', "pending signals", "", UNLIMITED},
    {'l', "max locked memory", "kbytes, ", UNLIMITED},
    {'m', "max memory size", "kbytes, ", UNLIMITED},
    {'n', "open files", "", 1024},
    {'p', "pipe size", "512 bytes, ", 8},
    {'q', "POSIX message queues", "bytes, ", 819200},
    {'r', "real-time priority", "", 0},
    {'s', "stack size", "kbytes, ", 8192},
    {'t', "cpu time", "seconds, ", UNLIMITED},
    {'u', "max user processes", "", 1024},
    {'v', "virtual memory", "kbytes, ", UNLIMITED},
    {'x', "file locks", "", UNLIMITED},
};

static int64_t limit_index(size_t resource, bool hard)
{
    return resources[resource].letter * 2 + hard;
}

static uint64_t get_limit(const bb_shell *shell, size_t resource, bool hard)
{
    uint64_t value;
    if (bb_parse_uint(bb_text_str(bb_array_get(shell->state.resource_limits, limit_index(resource, hard))), &value))
        return value;
    return hard ? UNLIMITED : resources[resource].initial;
}

static void show_limit(bb_call *call, size_t resource, bool hard, bool with_title)
{
    if (with_title)
        bb_write_format(
            call->out, "%-20s %20s", resources[resource].title,
            bb_str_printf(call->heap, "(%s-%c) ", resources[resource].unit, resources[resource].letter).ptr);
    uint64_t value = get_limit(call->shell, resource, hard);
    bb_digits digits;
    bb_write_record(call->out, value == UNLIMITED ? BB_STR("unlimited") : bb_format_uint(&digits, value), '\n');
}

static void set_limit(bb_call *call, size_t resource, bb_str text, bool soft, bool hard)
{
    bb_shell *shell = call->shell;
    uint64_t value = UNLIMITED;
    if (bb_str_is(text, "hard") || bb_str_is(text, "soft"))
        value = get_limit(shell, resource, text.ptr[0] == 'h');
    else if (!bb_str_is(text, "unlimited") && !bb_parse_uint(text, &value))
        bb_fail(call, "%.*s: invalid number", BB_FMT(text));
    if (value > get_limit(shell, resource, true) || (!soft && value < get_limit(shell, resource, false)))
        bb_fail(call, "%s: cannot modify limit: %s", resources[resource].title,
                bb_error_text(hard && soft ? EPERM : EINVAL));
    bb_digits digits;
    for (int is_hard = !soft; is_hard <= hard; is_hard++)
        bb_text_set(shell->heap,
                    bb_array_at(shell->heap, &shell->state.resource_limits, limit_index(resource, is_hard)),
                    bb_format_uint(&digits, value));
}

typedef struct {
    size_t resource;
    bb_str value;
} limit_request;

static size_t resource_lettered(bb_call *call, char letter)
{
    for (size_t i = 0; i < BB_COUNT(resources); i++) {
        if (resources[i].letter == letter)
            return i;
    }
    bb_fail_usage(call, "-%c: invalid option", letter);
}

static int ulimit_main(bb_call *call)
{
    BB_VEC(limit_request) requests = {0};
    bool soft = false, hard = false, all = false;
    for (size_t i = 0; i < call->arg_count; i++) {
        bb_str word = call->args[i];
        bool is_option = word.len > 1 && word.ptr[0] == '-';
        for (size_t at = 1; is_option && !bb_str_is(word, "--") && at < word.len; at++) {
            char letter = word.ptr[at];
            soft |= letter == 'S';
            hard |= letter == 'H';
            all |= letter == 'a';
            if (!bb_str_has(BB_STR("SHa"), letter))
                BB_VEC_PUSH(call->heap, &requests, (limit_request){resource_lettered(call, letter), {0}});
        }
        if (!is_option && !requests.count)
            BB_VEC_PUSH(call->heap, &requests, (limit_request){resource_lettered(call, 'f'), {0}});
        if (!is_option && !requests.items[requests.count - 1].value.ptr)
            requests.items[requests.count - 1].value = word;
    }
    for (size_t i = 0; all && i < BB_COUNT(resources); i++)
        show_limit(call, i, hard && !soft, true);
    if (!all && !requests.count)
        show_limit(call, resource_lettered(call, 'f'), hard && !soft, false);
    for (size_t i = 0; !all && i < requests.count; i++) {
        if (requests.items[i].value.ptr)
            set_limit(call, requests.items[i].resource, requests.items[i].value, soft || !hard, hard || !soft);
        else
            show_limit(call, requests.items[i].resource, hard && !soft, requests.count > 1);
    }
    return 0;
}

static int times_main(bb_call *call)
{
    bb_call_parse(call, NULL);
    long long ms = (bb_clock_elapsed(call->run) - bb_clock_skipped(call->run)) / BB_NS_PER_MS;
    bb_write_format(call->out, "%lldm%lld.%03llds 0m0.000s\n0m0.000s 0m0.000s\n", ms / 60000, ms / 1000 % 60,
                    ms % 1000);
    return 0;
}

BB_DEFINE_BUILTIN(umask, "umask", umask_main, umask_table, "[-p] [-S] [mode]",
                  "Set or show the permissions that new files lack.");
BB_DEFINE_BUILTIN(ulimit, "ulimit", ulimit_main, NULL, "[-SHabcdefiklmnpqrstuvxPRT] [limit]",
                  "Set or show resource limits.");
BB_DEFINE_BUILTIN(times, "times", times_main, NULL, "", "Show the time that the run has spent awake.");
