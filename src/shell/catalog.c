#include "shell/catalog.h"

#include "shell/programs.h"

#define NAME(name) [BB_SLOT_##name] = BB_STR_INIT(#name),
const bb_str bb_fixed_variable_names[BB_FIXED_SLOTS] = {BB_FIXED_VARIABLES(NAME)};

#define BB_BUILTIN(name) extern const bb_command bb_builtin_##name;
#include "shell/builtins/table.def"
#undef BB_BUILTIN

const bb_command *const bb_builtins[] = {
#define BB_BUILTIN(name) &bb_builtin_##name,
#include "shell/builtins/table.def"
#undef BB_BUILTIN
    NULL,
};

static bool add_commands(bb_catalog *catalog, const bb_command *const *commands)
{
    for (; *commands; commands++) {
        if (!bb_map_try_reserve(&catalog->heap, &catalog->commands))
            return false;
        bb_map_put(&catalog->heap, &catalog->commands, bb_str_of((*commands)->name))->value = (void *)*commands;
    }
    return true;
}

bool bb_catalog_init(bb_catalog *catalog, bb_engine *engine)
{
    *catalog = (bb_catalog){0};
    bb_heap_init_instance(&catalog->heap, engine);
    for (uint32_t slot = 1; slot < BB_FIXED_SLOTS; slot++) {
        if (!bb_map_try_reserve(&catalog->heap, &catalog->variables))
            return false;
        bb_map_put(&catalog->heap, &catalog->variables, bb_fixed_variable_names[slot])->number = slot;
    }
    return add_commands(catalog, bb_bundled_commands) && add_commands(catalog, bb_shell_programs) &&
           add_commands(catalog, bb_builtins);
}
