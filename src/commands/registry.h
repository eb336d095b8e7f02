/* Commands by name: the bundled ones, and those that an application adds over them. */
#ifndef BB_REGISTRY_H
#define BB_REGISTRY_H

#include "base/map.h"
#include "commands/command.h"

/* Ends with NULL. */
extern const bb_command *const bb_bundled_commands[];

/* An application's own commands. A zeroed one has none. */
typedef struct {
    bb_map commands;  /* name to bb_command */
    uint64_t version; /* grows with each change, so that cached look-ups can tell */
} bb_registry;

/* Adds or replaces a command, and sets `*replaced` to the old one or NULL. The registry borrows both arguments until
 * it is replaced in turn. Returns false when `heap`, an instance heap, has no memory. */
bool bb_registry_add(bb_registry *registry, bb_heap *heap, bb_str name, const bb_command *command,
                     const bb_command **replaced);

#endif
