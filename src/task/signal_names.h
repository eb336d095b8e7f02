/* The names of signals, with Linux's numbers. */
#ifndef BB_SIGNAL_NAMES_H
#define BB_SIGNAL_NAMES_H

#include "base/str.h"

/* Without "SIG"; NULL when the number has no name. */
const char *bb_signal_name(int number);

/* The name may be in any case, with or without "SIG". -1 when it is unknown. */
int bb_signal_number(bb_str name);

#endif
