#include "commands/registry.h"

#define BB_COMMAND(name) extern const bb_command bb_command_##name;
#include "commands/table.def"
#undef BB_COMMAND

const bb_command *const bb_bundled_commands[] = {
#define BB_COMMAND(name) &bb_command_##name,
#include "commands/table.def"
#undef BB_COMMAND
    NULL,
};

bool bb_registry_add(bb_registry *registry, bb_heap *heap, bb_str name, const bb_command *command,
                     const bb_command **replaced)
{
    if (!bb_map_try_reserve(heap, &registry->commands))
        return false;
    bb_map_entry *entry = bb_map_put(heap, &registry->commands, name);
    *replaced = entry->value;
    entry->key = name;
    entry->value = (void *)command;
    registry->version++;
    return true;
}
