/* --help and --version, for a command that has other spellings of them or words its own usage errors. */
#ifndef BB_STANDARD_OPTIONS_H
#define BB_STANDARD_OPTIONS_H

#include "commands/command.h"

/* Acts as if `spelling`, which is --help or --version, had been given, and so ends the command. */
static inline void bb_answer_option(bb_call *call, bb_str spelling)
{
    bb_option_parser parser = {.heap = call->heap, .args = &spelling, .arg_count = 1};
    bb_call_next_option(call, &parser, NULL);
}

/* The same if `option` is the row of one of them. */
static inline void bb_answer_standard_option(bb_call *call, const bb_option *option)
{
    if (option == &bb_option_help || option == &bb_option_version)
        bb_answer_option(call, option == &bb_option_help ? BB_STR("--help") : BB_STR("--version"));
}

/* The rows for a command that also has -h and -V. */
/* clang-format off */
#define BB_SHORT_STANDARD_OPTIONS \
    {'h', NULL, NULL, "the same as --help", BB_KEY(0)}, {'V', NULL, NULL, "the same as --version", BB_KEY(0)}
/* clang-format on */

/* As bb_call_next_option and bb_call_parse, but they carry those out, and -? too. */
static inline const bb_option *bb_next_option_or_answer(bb_call *call, bb_option_parser *parser, void *target)
{
    const bb_option *option = bb_call_next_option(call, parser, target);
    if (option && (option->letter == 'h' || option->letter == '?' || option->letter == 'V'))
        bb_answer_standard_option(call, option->letter == 'V' ? &bb_option_version : &bb_option_help);
    return option;
}

static inline bb_strs bb_call_parse_with_short_standard(bb_call *call, void *target)
{
    bb_option_parser parser = bb_call_parser(call);
    while (bb_next_option_or_answer(call, &parser, target))
        continue;
    return parser.operands;
}

#endif
