/* Putting the elements of an array in order. */
#ifndef BB_AWK_ORDER_H
#define BB_AWK_ORDER_H

#include "commands/awk/machine.h"

/* As awk_array_keys, in the order that PROCINFO["sorted_in"] asks for. */
awk_value awk_ordered_keys(awk_state *awk, awk_array *array);

/* Fills `sorted`, which may be `source`, with the values or the keys, from index 1 on. `how` names an order, such as
 * "@val_num_desc", or a comparison function. Returns their number. */
size_t awk_sort_array(awk_state *awk, awk_array *source, awk_array *sorted, bb_str how, bool gives_keys);

#endif
