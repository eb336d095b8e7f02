/* For a command that steps through its options with bb_option_next, because it words its own usage errors. */
#ifndef BB_STANDARD_OPTIONS_H
#define BB_STANDARD_OPTIONS_H

#include "commands/command.h"

/* If `option` is the row of --help or --version, answers it and ends the command. */
static inline void bb_answer_standard_option(bb_call *call, const bb_option *option)
{
    if (option != &bb_option_help && option != &bb_option_version)
        return;
    bb_str spelling = option == &bb_option_help ? BB_STR("--help") : BB_STR("--version");
    bb_option_parser parser = bb_call_parser(call);
    parser.args = &spelling;
    parser.arg_count = 1;
    bb_call_next_option(call, &parser, NULL);
}

/* The rows for a command that also has -h and -V, and its bb_call_parse. */
/* clang-format off */
#define BB_SHORT_STANDARD_OPTIONS {'h', NULL, NULL, "as --help", BB_KEY(0)}, {'V', NULL, NULL, "as --version", BB_KEY(0)}
/* clang-format on */

static inline bb_strs bb_call_parse_with_short_standard(bb_call *call, void *target)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, target));) {
        if (option->letter == 'h' || option->letter == 'V')
            bb_answer_standard_option(call, option->letter == 'h' ? &bb_option_help : &bb_option_version);
    }
    return parser.operands;
}

#endif
