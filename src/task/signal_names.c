/* The names of signals, with Linux's numbers. */
#include "task/signal_names.h"

#include "task/task.h"

/* The C library keeps 32 and 33 for itself. */
static const char names[BB_SIGNALS][sizeof "RTMIN+10"] = {
    "",         "HUP",      "INT",      "QUIT",     "ILL",      "TRAP",     "ABRT",     "BUS",      "FPE",
    "KILL",     "USR1",     "SEGV",     "USR2",     "PIPE",     "ALRM",     "TERM",     "STKFLT",   "CHLD",
    "CONT",     "STOP",     "TSTP",     "TTIN",     "TTOU",     "URG",      "XCPU",     "XFSZ",     "VTALRM",
    "PROF",     "WINCH",    "IO",       "PWR",      "SYS",      "",         "",         "RTMIN",    "RTMIN+1",
    "RTMIN+2",  "RTMIN+3",  "RTMIN+4",  "RTMIN+5",  "RTMIN+6",  "RTMIN+7",  "RTMIN+8",  "RTMIN+9",  "RTMIN+10",
    "RTMIN+11", "RTMIN+12", "RTMIN+13", "RTMIN+14", "RTMIN+15", "RTMAX-14", "RTMAX-13", "RTMAX-12", "RTMAX-11",
    "RTMAX-10", "RTMAX-9",  "RTMAX-8",  "RTMAX-7",  "RTMAX-6",  "RTMAX-5",  "RTMAX-4",  "RTMAX-3",  "RTMAX-2",
    "RTMAX-1",  "RTMAX",
};

const char *bb_signal_name(int number)
{
    return number > 0 && number < BB_SIGNALS && names[number][0] ? names[number] : NULL;
}

int bb_signal_number(bb_str name)
{
    if (bb_str_eq_ignoring_case(bb_str_take(name, 3), BB_STR("SIG")))
        name = bb_str_drop(name, 3);
    for (int number = 1; number < BB_SIGNALS; number++)
        if (names[number][0] && bb_str_eq_ignoring_case(name, bb_str_of(names[number])))
            return number;
    return -1;
}
