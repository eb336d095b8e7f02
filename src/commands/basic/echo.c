/* echo: prints its arguments. */
#include "base/escape.h"
#include "commands/command.h"

/* For the help alone: an argument that is not all options is text, which the shared parser would refuse. */
static const bb_option options[] = {
    {'n', NULL, NULL, "leave out the final newline", BB_KEY(0)},
    {'e', NULL, NULL, "decode backslash escapes", BB_KEY(0)},
    {'E', NULL, NULL, "leave backslashes as they are", BB_KEY(0)},
    {0},
};

typedef enum { ESCAPES_BY_SHOPT, ESCAPES_ON, ESCAPES_OFF } escape_mode;

typedef struct {
    bool no_newline;
    escape_mode escapes;
} echo_options;

static bool take_options(bb_str argument, echo_options *chosen)
{
    if (argument.len < 2 || argument.ptr[0] != '-')
        return false;
    echo_options updated = *chosen;
    for (size_t i = 1; i < argument.len; i++) {
        char letter = argument.ptr[i];
        if (letter == 'n')
            updated.no_newline = true;
        else if (letter == 'e' || letter == 'E')
            updated.escapes = letter == 'e' ? ESCAPES_ON : ESCAPES_OFF;
        else
            return false;
    }
    *chosen = updated;
    return true;
}

/* Returns false if \c ended the output. */
static bool write_decoded(bb_call *call, bb_str text)
{
    bb_buf decoded = bb_buf_new(call->heap);
    bool goes_on = bb_unescape(&decoded, text, BB_ESCAPES_ECHO | (call->utf8 ? 0 : BB_ESCAPE_ASCII));
    bb_write(call->out, bb_buf_str(&decoded));
    bb_buf_free(&decoded);
    return goes_on;
}

static int echo_main(bb_call *call)
{
    echo_options chosen = {0};
    size_t first = 0;
    while (first < call->arg_count && take_options(call->args[first], &chosen))
        first++;
    for (size_t i = first; i < call->arg_count; i++) {
        bb_str text = call->args[i];
        if (i > first)
            bb_write_byte(call->out, ' ');
        bool decodes =
            chosen.escapes != ESCAPES_OFF && bb_str_has(text, '\\') &&
            (chosen.escapes == ESCAPES_ON || (!call->as_program && call->launcher->option(call, BB_STR("xpg_echo"))));
        if (!decodes)
            bb_write(call->out, text);
        else if (!write_decoded(call, text))
            return 0;
    }
    if (!chosen.no_newline)
        bb_write_byte(call->out, '\n');
    return 0;
}

const bb_command bb_command_echo = {
    .name = "echo",
    .main = echo_main,
    .usage = "[-neE] [arg ...]",
    .summary = "Print the arguments with a space between them, then a newline.",
    .options = options,
    .option_rules = BB_OPTIONS_NO_STANDARD,
    .is_builtin = true,
};
