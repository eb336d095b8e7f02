/* Modules: the directives at the start of a text, and finding and reading what they name. */
#include "commands/command.h"
#include "commands/jq/inputs.h"
#include "commands/jq/parser.h"
#include "fs/path.h"

typedef struct {
    jq_value path;
    bb_str alias; /* empty for an include */
    bool is_data;
    jq_value metadata; /* an object */
} import;

/* An optional constant object, and the semicolon. */
static jq_value parse_metadata(jq_reader *r)
{
    const jq_token *start = r->next;
    const jq_node *node = jq_sees(r, ";") ? NULL : jq_parse_query(r);
    bool is_object = node && node->kind == JQ_CONSTANT && node->constant.kind == JQ_OBJECT;
    if (node && !is_object)
        jq_complain(r, start, "Module metadata must be %s", node->kind == JQ_CONSTANT ? "an object" : "constant");
    jq_expect(r, ";", "'|' or ',' or ';'");
    return is_object ? jq_retain(node->constant) : jq_object_new(r->vm, 0);
}

static bool parse_import(jq_reader *r, import *found)
{
    bool has_alias = jq_accept(r, "import");
    if (!has_alias && !jq_accept(r, "include"))
        return false;
    const jq_token *start = r->next;
    if (start->kind != JQ_TOKEN_STRING_START)
        jq_syntax_error(r, "FORMAT or QQSTRING_START");
    const jq_node *path = jq_parse_computed_key(r);
    if (path->kind != JQ_CONSTANT) {
        jq_complain(r, start, "Import path must be constant");
        jq_report_errors(r->compiler);
    }
    *found = (import){.path = path->constant};
    if (has_alias) {
        jq_expect(r, "as", "as");
        found->is_data = r->next->kind == JQ_TOKEN_VARIABLE;
        const jq_token *alias = found->is_data ? r->next++ : jq_expect_kind(r, JQ_TOKEN_NAME, "IDENT or BINDING");
        found->alias = bb_str_drop(alias->text, found->is_data);
    }
    found->metadata = parse_metadata(r);
    return true;
}

static bool check_path(jq_vm *vm, bb_str path)
{
    if (bb_str_has(path, '\\'))
        return jq_refuse(vm, "Modules must be named by relative paths using '/', not '\\' (%.*s)", BB_FMT(path));
    for (bb_str rest = path, component; bb_str_split(&rest, '/', &component);)
        if (bb_str_is(component, ".."))
            return jq_refuse(vm, "Relative paths to modules may not traverse to parent directories (%.*s)",
                             BB_FMT(path));
    return true;
}

/* Tries NAME.jq, NAME/jq/main.jq and NAME/NAME.jq. The result has a null pointer when none is there. */
static bb_str find_in_directory(jq_vm *vm, bb_str directory, bb_str name, const char *suffix)
{
    bb_str home = bb_str_starts(directory, BB_STR("~/")) ? bb_getenv(vm->call, BB_STR("HOME")) : (bb_str){0};
    bb_str endings[] = {BB_STR(""), BB_STR("/jq/main"), bb_str_concat(vm->heap, BB_STR("/"), bb_path_base(name))};
    for (size_t i = 0; i < BB_COUNT(endings); i++) {
        bb_str file =
            bb_str_printf(vm->heap, "%.*s%.*s/%.*s%.*s%s", BB_FMT(home),
                          BB_FMT(bb_str_drop(directory, home.ptr != NULL)), BB_FMT(name), BB_FMT(endings[i]), suffix);
        if (bb_vfs_access(vm->call->vfs, file, BB_MAY_READ) == 0)
            return file;
        bb_str_free(vm->heap, file);
    }
    return (bb_str){0};
}

/* Looks in the import's own search path, which starts from `origin`, or else here; and then in the command's. */
static bool find_module(jq_vm *vm, const import *wanted, bb_str origin, bb_str *file)
{
    bb_str name = jq_text(wanted->path);
    if (!check_path(vm, name))
        return false;
    jq_value own = jq_object_get(vm, wanted->metadata, "search"), directories = jq_array_new(vm, 0);
    size_t own_count = own.kind == JQ_ARRAY ? jq_count(own) : own.kind == JQ_STRING;
    jq_array_extend(vm, &directories, own.kind == JQ_ARRAY ? own.array->items : &own, own_count);
    if (!jq_is_value(own))
        jq_array_push(vm, &directories, jq_key(vm, BB_STR(".")));
    jq_array_extend(vm, &directories, vm->search_path.array->items, jq_count(vm->search_path));
    *file = (bb_str){0};
    for (size_t i = 0; i < jq_count(directories) && !file->ptr; i++) {
        if (jq_item(directories, i).kind != JQ_STRING)
            continue;
        bb_str directory = jq_text(jq_item(directories, i));
        if (i < own_count && !bb_str_has(BB_STR("/~"), bb_str_at(directory, 0)))
            directory = bb_str_printf(vm->heap, "%.*s/%.*s", BB_FMT(origin), BB_FMT(directory));
        *file = find_in_directory(vm, directory, name, wanted->is_data ? ".json" : ".jq");
    }
    jq_release(vm, directories);
    if (file->ptr)
        bb_vfs_realpath(vm->call->vfs, *file, BB_REAL_EXISTING, vm->heap, file);
    return file->ptr || jq_refuse(vm, "module not found: %.*s", BB_FMT(name));
}

static bb_str qualified(jq_vm *vm, bb_str alias, bb_str name)
{
    return alias.len ? bb_str_printf(vm->heap, "%.*s::%.*s", BB_FMT(alias), BB_FMT(name)) : name;
}

static bool import_data(jq_reader *r, const import *wanted, bb_str text)
{
    bool raw = jq_object_get(r->vm, wanted->metadata, "raw").kind == JQ_TRUE;
    jq_value data = raw ? jq_string_from_bytes(r->vm, text) : jq_parse_all(r->vm, text);
    if (!jq_is_value(data))
        return false;
    jq_declare(r, (jq_name){.text = wanted->alias, .constant = data});
    jq_declare(r, (jq_name){.text = qualified(r->vm, wanted->alias, wanted->alias), .constant = data});
    return true;
}

/* Declares the functions from `name` out to `end`, oldest first. */
static void export_names(jq_reader *r, bb_str alias, const jq_name *name, const jq_name *end)
{
    bb_stack_check(r->vm->run);
    if (name == end)
        return;
    export_names(r, alias, name->outer, end);
    jq_declare(
        r,
        (jq_name){.kind = JQ_NAME_FUNCTION, .text = qualified(r->vm, alias, name->text), .function = name->function});
}

static jq_reader open_module(jq_compiler *compiler, bb_str file, bb_str text)
{
    jq_reader module = jq_reader_new(compiler, text, NULL);
    module.file = file;
    module.directory = bb_path_directory(file);
    return module;
}

/* Returns the names that were in sight before the module's own functions. */
static const jq_name *parse_module(jq_reader *module)
{
    jq_parse_directives(module);
    const jq_name *imported = module->names;
    jq_parse_definitions(module);
    if (module->next->kind != JQ_TOKEN_END)
        jq_give_up(module->compiler, "library should only have function definitions, not a main expression");
    return imported;
}

static bool import_functions(jq_reader *r, const import *wanted, bb_str file, bb_str text)
{
    for (const jq_reader *outer = r; outer; outer = outer->importer)
        if (bb_str_eq(outer->file, file))
            return jq_refuse(r->vm, "circular import of %.*s", BB_FMT(file));
    jq_reader module = open_module(r->compiler, file, text);
    module.importer = r;
    const jq_name *imported = parse_module(&module);
    export_names(r, wanted->alias, module.names, imported);
    return true;
}

void jq_parse_directives(jq_reader *r)
{
    bb_stack_check(r->vm->run);
    if (jq_accept(r, "module"))
        jq_release(r->vm, parse_metadata(r));
    for (import wanted; parse_import(r, &wanted);) {
        bb_str file, text;
        if (!find_module(r->vm, &wanted, r->directory, &file) || !jq_read_file(r->vm, file, &text) ||
            !(wanted.is_data ? import_data(r, &wanted, text) : import_functions(r, &wanted, file, text)))
            jq_give_up(r->compiler, "%.*s\n", BB_FMT(jq_text(r->vm->error)));
    }
}

static jq_value describe_imports(jq_reader *r)
{
    jq_vm *vm = r->vm;
    jq_value imports = jq_array_new(vm, 0);
    for (import found; parse_import(r, &found);) {
        if (found.alias.len)
            jq_object_put(vm, &found.metadata, "as", jq_string_new(vm, found.alias));
        jq_object_put(vm, &found.metadata, "is_data", jq_boolean(found.is_data));
        jq_object_put(vm, &found.metadata, "relpath", jq_retain(found.path));
        jq_array_push(vm, &imports, found.metadata);
    }
    return imports;
}

static void describe_functions(jq_vm *vm, jq_value *list, const jq_name *name, const jq_name *end)
{
    bb_stack_check(vm->run);
    if (name == end)
        return;
    describe_functions(vm, list, name->outer, end);
    jq_array_push(vm, list, jq_signature(vm, name->text, name->function->arity));
}

jq_value jq_describe_module(jq_vm *vm, jq_value name)
{
    jq_compiler compiler = {.vm = vm, .globals = jq_object_new(vm, 0), .errors = bb_buf_new(vm->heap)};
import wanted = {.path = name, .metadata = compiler.globals };
    bb_str file, text;
    if (!find_module(vm, &wanted, BB_STR("."), &file) || !jq_read_file(vm, file, &text))
        return JQ_VALUE(JQ_FAILED);
    jq_reader module = open_module(&compiler, file, text), header = module;
    jq_value description = jq_accept(&header, "module") ? parse_metadata(&header) : jq_object_new(vm, 2);
    jq_object_put(vm, &description, "deps", describe_imports(&header));
    jq_value functions = jq_array_new(vm, 0);
    const jq_name *imported = parse_module(&module);
    describe_functions(vm, &functions, module.names, imported);
    jq_object_put(vm, &description, "defs", functions);
    return description;
}
