/* What BashTool tells a model about its Bash. */
#ifndef BB_PHP_DESCRIPTION_H
#define BB_PHP_DESCRIPTION_H

#include "bash.h"

/* `mounts` is as from bb_php_list_mounts. The result is on `heap`, and may not be valid UTF-8. */
bb_str bb_php_describe_bash(bb_heap *heap, const bb_php_bash *bash, HashTable *mounts, size_t max_output);

#endif
