/* CommandInterface and the CommandRegistry class. */
#include "registry.h"

#include "arginfo/registry_arginfo.h"
#include "invocation.h"

typedef struct {
    HashTable entries; /* bb_php_command by name */
    bool has_bundled;
    bool is_lent;
    HashTable *replaced; /* while it is lent; may be NULL */
    bb_php_bash *bash;   /* NULL for one that the application made */
    bb_heap heap;
    bb_registry commands;
    zend_object std;
} registry_object;

static zend_object_handlers handlers;

static registry_object *registry_of(zend_object *object)
{
    return BB_PHP_OBJECT(registry_object, object);
}

static void free_entry(zval *slot)
{
    bb_php_command *entry = Z_PTR_P(slot);
    bb_php_drop(entry->object);
    efree(entry);
}

static zend_object *create_registry(zend_class_entry *ce)
{
    bb_engine *engine = bb_php_engine();
    registry_object *self = registry_of(bb_php_new_object(ce, &handlers));
    zend_hash_init(&self->entries, 0, NULL, free_entry, false);
    bb_heap_init_instance(&self->heap, engine);
    return &self->std;
}

static void free_registry(zend_object *object)
{
    zend_object_std_dtor(object);
    bb_heap_release(&registry_of(object)->heap);
    zend_hash_destroy(&registry_of(object)->entries);
    bb_php_registry_reclaim(object);
}

static HashTable *list_references(zend_object *object, zval **table, int *count)
{
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    bb_php_command *entry;
    ZEND_HASH_FOREACH_PTR (&registry_of(object)->entries, entry) {
        if (entry->object)
            zend_get_gc_buffer_add_obj(buffer, entry->object);
    }
    ZEND_HASH_FOREACH_END();
    zend_get_gc_buffer_use(buffer, table, count);
    return NULL;
}

zend_object *bb_php_registry_new(bb_php_bash *bash)
{
    registry_object *self = registry_of(create_registry(bb_php_classes.registry));
    self->bash = bash;
    self->has_bundled = true;
    return &self->std;
}

const bb_registry *bb_php_registry_commands(zend_object *registry)
{
    return &registry_of(registry)->commands;
}

const bb_registry *bb_php_registry_lend(zend_object *registry)
{
    registry_of(registry)->is_lent = true;
    return bb_php_registry_commands(registry);
}

void bb_php_registry_reclaim(zend_object *registry)
{
    registry_object *self = registry_of(registry);
    HashTable *replaced = self->replaced;
    self->replaced = NULL;
    self->is_lent = false;
    if (replaced)
        zend_array_destroy(replaced);
}

/* A call of a PHP command has a reference of its own. The core only borrows a command that lies in an object. */
static void drop_replaced(registry_object *self, zend_object *old)
{
    if (!self->is_lent || !bb_php_unwrap_command(old)) {
        OBJ_RELEASE(old);
        return;
    }
    if (!self->replaced)
        self->replaced = zend_new_array(0);
    zval value = bb_php_object(old);
    zend_hash_next_index_insert_new(self->replaced, &value);
}

/* The entry keeps a copy of the name, which the core borrows. */
static bb_php_command *find_or_add_entry(registry_object *self, zend_string *name)
{
    bb_php_command *entry = zend_hash_find_ptr(&self->entries, name);
    if (entry)
        return entry;
    entry = emalloc(sizeof *entry + ZSTR_LEN(name) + 1);
    bb_command command = {
        .name = memcpy(entry + 1, ZSTR_VAL(name), ZSTR_LEN(name) + 1),
        .main = bb_php_command_main,
        .usage = "[ARGUMENT]...",
        .summary = "A command of the application.",
    };
    *entry = (bb_php_command){command, .bash = self->bash};
    return zend_hash_add_new_ptr(&self->entries, name, entry);
}

/* Makes the name stand for `command` in the core and for `object`, which may be NULL, in PHP. */
static void bind_name(registry_object *self, zend_string *name, const bb_command *command, zend_object *object)
{
    bb_php_command *entry = find_or_add_entry(self, name);
    const bb_command *replaced;
    bb_str lasting_name = {entry->command.name, ZSTR_LEN(name)};
    if (!bb_registry_add(&self->commands, &self->heap, lasting_name, command ? command : &entry->command, &replaced)) {
        zend_throw_exception(bb_php_classes.bash_exception, "Out of memory", 0);
        return;
    }
    zend_object *old = entry->object;
    entry->object = bb_php_retain(object);
    if (old)
        drop_replaced(self, old);
}

void bb_php_registry_add(zend_object *registry, zend_object *command)
{
    zval name;
    if (!bb_php_call_method(command, "getName", &name, NULL, 0))
        return;
    bind_name(registry_of(registry), Z_STR(name), bb_php_unwrap_command(command), command);
    zval_ptr_dtor(&name);
}

void bb_php_registry_add_all(zend_object *registry, zend_object *other)
{
    zend_string *name;
    const bb_php_command *entry;
    ZEND_HASH_FOREACH_STR_KEY_PTR(&registry_of(other)->entries, name, entry)
    {
        if (entry->object)
            bind_name(registry_of(registry), name, bb_php_unwrap_command(entry->object), entry->object);
    }
    ZEND_HASH_FOREACH_END();
}

static zend_object *find_object(registry_object *self, zend_string *name)
{
    const bb_php_command *entry = zend_hash_find_ptr(&self->entries, name);
    return entry ? entry->object : NULL;
}

static const bb_command *find_bundled(const registry_object *self, zend_string *name)
{
    return self->has_bundled ? bb_engine_command(bb_php_engine(), bb_php_bytes(name)) : NULL;
}

bool bb_php_registry_has(zend_object *registry, zend_string *name)
{
    return find_object(registry_of(registry), name) || find_bundled(registry_of(registry), name);
}

ZEND_METHOD(BashBox_Commands_CommandRegistry, register)
{
    zval *command;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "O", &command, bb_php_classes.command) == SUCCESS)
        bb_php_registry_add(BB_PHP_THIS, Z_OBJ_P(command));
}

ZEND_METHOD(BashBox_Commands_CommandRegistry, get)
{
    zend_string *name;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &name) == FAILURE)
        RETURN_THROWS();
    registry_object *self = registry_of(BB_PHP_THIS);
    const bb_command *bundled = find_object(self, name) ? NULL : find_bundled(self, name);
    if (bundled)
        find_or_add_entry(self, name)->object = bb_php_wrap_command(bundled);
    zval found = bb_php_object(find_object(self, name));
    RETURN_COPY(&found);
}

ZEND_METHOD(BashBox_Commands_CommandRegistry, has)
{
    zend_string *name;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &name) == SUCCESS)
        RETURN_BOOL(bb_php_registry_has(BB_PHP_THIS, name));
}

ZEND_METHOD(BashBox_Commands_CommandRegistry, registerDefaults)
{
    ZEND_PARSE_PARAMETERS_NONE();
    registry_object *self = registry_of(BB_PHP_THIS);
    self->has_bundled = true;
    /* By position, because a replaced command's destructor may add entries. None is ever removed. */
    for (uint32_t i = 0; i < zend_hash_num_elements(&self->entries) && !EG(exception); i++) {
        zend_string *name = self->entries.arData[i].key;
        const bb_command *bundled = find_bundled(self, name);
        if (bundled)
            bind_name(self, name, bundled, NULL);
    }
}

void bb_php_register_registry(void)
{
    bb_php_classes.command = register_class_BashBox_Commands_CommandInterface();
    bb_php_classes.registry = register_class_BashBox_Commands_CommandRegistry();
    bb_php_classes.registry->create_object = create_registry;
    bb_php_init_handlers(&handlers, offsetof(registry_object, std), free_registry);
    handlers.get_gc = list_references;
}
