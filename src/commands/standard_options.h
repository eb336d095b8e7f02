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

#endif
