/* awk's printf. */
#ifndef BB_AWK_FORMAT_H
#define BB_AWK_FORMAT_H

#include "commands/awk/machine.h"

/* The other `values` by the first, which is the format. The result lies in the scratch buffer. */
bb_str awk_format(awk_state *awk, const char *caller, awk_value *const *values, size_t count);

/* For CONVFMT and OFMT. */
void awk_format_number(awk_state *awk, bb_buf *out, bb_str format, double number);

/* "+inf", "-nan" and so on. */
bb_str awk_special_name(double number, bool capitals);

#endif
