/* awk's printf. */
#ifndef BB_AWK_FORMAT_H
#define BB_AWK_FORMAT_H

#include "commands/awk/machine.h"

/* The other `values` by the first, which is the format. `template` remembers the format between calls.
 * The result lies in the scratch buffer. */
bb_str awk_format(awk_state *awk, const char *caller, awk_template *template, awk_value *const *values, size_t count);

/* For CONVFMT and OFMT. */
void awk_set_template(awk_state *awk, awk_template *template, awk_value *format);
void awk_format_number(awk_state *awk, bb_buf *out, const awk_template *template, double number);

/* "+inf", "-nan" and so on. */
bb_str awk_special_name(double number, bool capitals);

#endif
