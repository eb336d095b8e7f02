/* The builtins that ask or change what a command's name means: type, command, hash, enable, alias and unalias. */
#include "base/sort.h"
#include "shell/builtins/builtin.h"
#include "shell/catalog.h"
#include "shell/lookup.h"
#include "syntax/parse.h"
#include "syntax/print.h"

typedef enum { SAY_SENTENCE, SAY_KIND, SAY_PATH, SAY_PATH_ALWAYS, SAY_REUSABLE, SAY_NOTHING } manner;

typedef struct {
    manner manner;
    bool all, no_functions, default_path;
} type_options;

static bb_text *alias_of(bb_shell *shell, bb_str name)
{
    const bb_variable *aliases = bb_variable_raw(shell, BB_SLOT_BASH_ALIASES);
    return aliases && aliases->flags & BB_VAR_KEYED ? bb_array_lookup(aliases->array, name) : NULL;
}

/* `sentence` follows "NAME is ". */
static void say(bb_call *call, manner how, bb_str name, const char *kind, bb_str sentence, bb_str reusable)
{
    if (how == SAY_SENTENCE)
        bb_write_format(call->out, "%.*s is %.*s\n", BB_FMT(name), BB_FMT(sentence));
    else if (how == SAY_KIND)
        bb_write_format(call->out, "%s\n", kind);
    else if (how == SAY_REUSABLE || strcmp(kind, "file") == 0)
        bb_write_record(call->out, reusable, '\n');
}

/* Returns how many meanings it found that are not programs. */
static size_t describe_internal(bb_call *call, const type_options *options, bb_str name)
{
    bb_shell *shell = call->shell;
    size_t found = 0, wanted = options->all ? SIZE_MAX : 1;
    bb_str alias = bb_text_str(bb_shell_has(shell, BB_OPT_EXPAND_ALIASES) ? alias_of(shell, name) : NULL);
    bb_spend(call->run, bb_byte_steps(alias.len));
    if (alias.ptr && found++ < wanted)
        say(call, options->manner, name, "alias", bb_str_printf(call->heap, "aliased to `%.*s'", BB_FMT(alias)),
            bb_str_printf(call->heap, "alias %.*s=%s", BB_FMT(name), bb_quoted_as(call, alias, BB_QUOTE_SINGLE)));
    if (bb_is_reserved_word(name) && found++ < wanted)
        say(call, options->manner, name, "keyword", BB_STR("a shell keyword"), name);
    const bb_function *function = options->no_functions ? NULL : bb_function_find(shell, name);
    if (function && found++ < wanted) {
        bb_buf sentence = bb_buf_new(call->heap);
        bb_buf_add_text(&sentence, "a function\n");
        if (options->manner == SAY_SENTENCE)
            bb_print_function(&sentence, name, function->body);
        say(call, options->manner, name, "function", bb_buf_str(&sentence), name);
    }
    bool is_special = bb_shell_has(shell, BB_OPT_POSIX) && bb_is_special_builtin(name);
    if (bb_builtin_named(shell, name) && !bb_array_lookup(shell->state.disabled_builtins, name) && found++ < wanted)
        say(call, options->manner, name, "builtin",
            bb_str_of(is_special ? "a special shell builtin" : "a shell builtin"), name);
    return found;
}

/* Empty when it is not found. */
static bb_str program_path(bb_call *call, bb_str name, unsigned flags)
{
    bb_target target = bb_lookup(call->shell, name, BB_LOOKUP_PROGRAMS | flags);
    if (target.kind == BB_TARGET_NONE)
        return target.error == EACCES && !bb_str_has(name, '/') ? target.path : BB_STR("");
    return target.path.len ? target.path : bb_str_concat(call->heap, BB_STR("/usr/bin/"), name);
}

static bool describe(bb_call *call, const type_options *options, bb_str name)
{
    bb_tick(call->run, 1);
    bool found = options->manner != SAY_PATH_ALWAYS && describe_internal(call, options, name);
    if (options->all && !bb_str_has(name, '/')) {
        bb_str path = bb_get(call->shell, BB_SLOT_PATH);
        for (bb_target target; (target = bb_search_path(call->shell, name, &path)).kind != BB_TARGET_NONE; found = true)
            say(call, options->manner, name, "file", target.path, target.path);
    } else if (!found) {
        bb_str path = program_path(call, name, options->default_path ? BB_LOOKUP_DEFAULT_PATH : 0);
        bool is_hashed = bb_array_lookup(*bb_hashed_programs(call->shell), name) != NULL;
        if ((found = path.len > 0))
            say(call, options->manner, name, "file",
                is_hashed ? bb_str_printf(call->heap, "hashed (%.*s)", BB_FMT(path)) : path, path);
    }
    if (!found && options->manner == SAY_SENTENCE)
        bb_warn(call, "%.*s: not found", BB_FMT(name));
    return found;
}

static const bb_option type_table[] = {
    {'a', NULL, NULL, "show every meaning", BB_FLAG(type_options, all)},
    {'f', NULL, NULL, "pass over functions", BB_FLAG(type_options, no_functions)},
    {'t', NULL, NULL, "show one word: alias, keyword, function, builtin or file",
     BB_CHOICE(type_options, manner, SAY_KIND)},
    {'p', NULL, NULL, "show the path, if the name means a file", BB_CHOICE(type_options, manner, SAY_PATH)},
    {'P', NULL, NULL, "show the path, whatever the name means", BB_CHOICE(type_options, manner, SAY_PATH_ALWAYS)},
    {0},
};

static int type_main(bb_call *call)
{
    type_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    for (size_t i = 0; i < names.count; i++)
        call->status |= !describe(call, &options, names.items[i]);
    return call->status;
}

static const bb_option command_table[] = {
    {'p', NULL, NULL, "search the standard PATH", BB_FLAG(type_options, default_path)},
    {'v', NULL, NULL, "show the name or path instead", BB_CHOICE(type_options, manner, SAY_REUSABLE)},
    {'V', NULL, NULL, "describe it instead", BB_CHOICE(type_options, manner, SAY_SENTENCE)},
    {0},
};

static int command_main(bb_call *call)
{
    type_options options = {.manner = SAY_NOTHING};
    bb_strs argv = bb_call_parse(call, &options);
    if (!argv.count)
        return 0;
    if (options.manner == SAY_NOTHING) {
        bb_stack_check(call->run);
        bb_target target = bb_lookup(call->shell, argv.items[0],
                                     BB_LOOKUP_NO_FUNCTIONS | (options.default_path ? BB_LOOKUP_DEFAULT_PATH : 0));
        bool was_under_command = call->shell->at.under_command;
        call->shell->at.under_command = true;
        int status = bb_run_target(call->shell, &target, argv.items, argv.count);
        call->shell->at.under_command = was_under_command;
        return status;
    }
    bool found_any = false;
    for (size_t i = 0; i < argv.count; i++)
        found_any |= describe(call, &options, argv.items[i]);
    return !found_any;
}

static void clear_table(bb_shell *shell, bb_array **table)
{
    bb_array_release(shell->heap, *table);
    *table = NULL;
}

static bb_fields keys_of(bb_shell *shell, const bb_array *table)
{
    bb_fields keys = {0};
    const bb_element *elements = bb_array_elements(&shell->work->arena, table, true);
    for (size_t i = 0; i < bb_array_count(table); i++)
        bb_fields_add(shell->work, &keys, elements[i].key);
    return keys;
}

typedef struct {
    bool clears, deletes, reusable, shows;
    bb_str path;
} hash_options;

static const bb_option hash_table[] = {
    {'r', NULL, NULL, "forget all", BB_FLAG(hash_options, clears)},
    {'d', NULL, NULL, "forget the names", BB_FLAG(hash_options, deletes)},
    {'l', NULL, NULL, "list them as commands", BB_FLAG(hash_options, reusable)},
    {'t', NULL, NULL, "show the paths of the names", BB_FLAG(hash_options, shows)},
    {'p', NULL, "PATH", "remember PATH for the names", BB_TEXT(hash_options, path)},
    {0},
};

static void show_hashed(bb_call *call, const hash_options *options, bb_str name, bb_str path, bool with_name)
{
    if (options->reusable)
        bb_write_format(call->out, "builtin hash -p %.*s %.*s\n", BB_FMT(path), BB_FMT(name));
    else if (!options->shows)
        bb_write_format(call->out, "%4.*s\t%.*s\n",
                        BB_FMT(bb_text_str(bb_array_lookup(call->shell->state.hash_hits, name))), BB_FMT(path));
    else
        bb_write_format(call->out, "%.*s%s%.*s\n", BB_FMT(with_name ? name : BB_STR("")), with_name ? "\t" : "",
                        BB_FMT(path));
}

static bool hash_name(bb_call *call, const hash_options *options, bb_str name, bool is_one_of_several)
{
    bb_shell *shell = call->shell;
    bb_array **table = bb_name_table(shell, BB_SLOT_BASH_CMDS);
    bb_str path = bb_work_keep(shell->work, bb_array_lookup(*table, name));
    if (options->shows && path.ptr)
        show_hashed(call, options, name, path, is_one_of_several);
    else if (options->deletes)
        bb_array_remove_key(shell->heap, table, name);
    if (options->shows || options->deletes)
        return path.ptr != NULL;
    if (bb_str_has(name, '/') ||
        (!options->path.ptr && (bb_builtin_named(shell, name) || bb_function_find(shell, name))))
        return true;
    bb_array_remove_key(shell->heap, table, name);
    path = options->path.ptr ? options->path : program_path(call, name, 0);
    if (path.len)
        bb_hash_program(shell, name, path, 0);
    return path.len > 0;
}

static int hash_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    hash_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    if (!names.count && (options.shows || options.deletes))
        bb_fail(call, "-%c: option requires an argument", options.shows ? 't' : 'd');
    bb_array **table = bb_hashed_programs(shell);
    shell->state.lookup_epoch = bb_shell_serial(shell);
    if (options.clears)
        clear_table(shell, table);
    if (!names.count && !options.clears) {
        bb_fields keys = keys_of(shell, *table);
        if (!options.reusable)
            bb_write_text(call->out, keys.count ? "hits\tcommand\n" : "hash: hash table empty\n");
        for (size_t i = 0; i < keys.count; i++)
            show_hashed(call, &options, keys.items[i], bb_text_str(bb_array_lookup(*table, keys.items[i])), false);
    }
    for (size_t i = 0; i < names.count; i++) {
        bb_tick_bytes(call->run, options.path.len);
        if (!hash_name(call, &options, names.items[i], names.count > 1)) {
            bb_warn(call, "%.*s: not found", BB_FMT(names.items[i]));
            call->status = 1;
        }
    }
    return call->status;
}

typedef struct {
    bool all, disables, special;
} enable_options;

static const bb_option enable_table[] = {
    {'a', NULL, NULL, "list every builtin", BB_FLAG(enable_options, all)},
    {'n', NULL, NULL, "disable the names, or list those that are disabled", BB_FLAG(enable_options, disables)},
    {'s', NULL, NULL, "list only POSIX's special builtins", BB_FLAG(enable_options, special)},
    {'p', NULL, NULL, "list them as commands", BB_KEY(0)},
    {0},
};

static int enable_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    bb_array **disabled = &shell->state.disabled_builtins;
    enable_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    bb_fields all = names.count ? (bb_fields){0} : bb_command_names(shell, true);
    for (size_t i = 0; i < all.count; i++) {
        bool is_off = bb_array_lookup(*disabled, all.items[i]) != NULL;
        if ((options.all || is_off == options.disables) && (!options.special || bb_is_special_builtin(all.items[i])))
            bb_write_format(call->out, "enable %s%.*s\n", is_off ? "-n " : "", BB_FMT(all.items[i]));
    }
    shell->state.lookup_epoch = bb_shell_serial(shell);
    for (size_t i = 0; i < names.count; i++) {
        if (!bb_builtin_named(shell, names.items[i])) {
            bb_warn(call, "%.*s: not a shell builtin", BB_FMT(names.items[i]));
            call->status = 1;
        } else if (options.disables) {
            bb_array_at_key(shell->heap, disabled, names.items[i]);
        } else {
            bb_array_remove_key(shell->heap, disabled, names.items[i]);
        }
    }
    return call->status;
}

static void show_alias(bb_call *call, bb_str name)
{
    const bb_text *value = alias_of(call->shell, name);
    if (value) {
        if (!bb_shell_has(call->shell, BB_OPT_POSIX) || (call->arg_count && bb_str_is(call->args[0], "-p")))
            bb_write_text(call->out, name.ptr[0] == '-' ? "alias -- " : "alias ");
        bb_write_format(call->out, "%.*s=%s\n", BB_FMT(name), bb_quoted_as(call, bb_text_str(value), BB_QUOTE_SINGLE));
    } else {
        bb_warn(call, "%.*s: not found", BB_FMT(name));
        call->status = 1;
    }
}

typedef struct {
    bool all;
} alias_options;

static const bb_option alias_table[] = {{'p', NULL, NULL, "list them all", BB_FLAG(alias_options, all)}, {0}};
static const bb_option unalias_table[] = {{'a', NULL, NULL, "remove them all", BB_FLAG(alias_options, all)}, {0}};

static int alias_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    alias_options options = {0};
    bb_strs operands = bb_call_parse(call, &options);
    bb_fields names =
        options.all || !operands.count ? keys_of(shell, *bb_name_table(shell, BB_SLOT_BASH_ALIASES)) : (bb_fields){0};
    bb_sort_strs(call->heap, names.items, names.count);
    for (size_t i = 0; i < names.count; i++)
        show_alias(call, names.items[i]);
    bb_byte_set forbidden = bb_byte_set_of(BB_STR(" \t\n|&;()<>'\"\\`$/"));
    for (size_t i = 0; i < operands.count; i++) {
        bb_str operand = operands.items[i], name = bb_str_take(operand, bb_str_find(operand, '='));
        if (!name.len || name.len == operand.len) {
            show_alias(call, operand);
        } else if (bb_scan_set(name, &forbidden) < name.len) {
            bb_warn(call, "`%.*s': invalid alias name", BB_FMT(name));
            call->status = 1;
        } else {
            bb_text_set(shell->heap, bb_array_at_key(shell->heap, bb_name_table(shell, BB_SLOT_BASH_ALIASES), name),
                        bb_str_drop(operand, name.len + 1));
        }
    }
    return call->status;
}

static int unalias_main(bb_call *call)
{
    alias_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    bb_array **table = bb_name_table(call->shell, BB_SLOT_BASH_ALIASES);
    if (options.all)
        clear_table(call->shell, table);
    else if (!names.count)
        bb_exit_with_usage(call);
    for (size_t i = 0; !options.all && i < names.count; i++) {
        if (bb_array_lookup(*table, names.items[i]))
            bb_array_remove_key(call->shell->heap, table, names.items[i]);
        else
            show_alias(call, names.items[i]);
    }
    return call->status;
}

BB_DEFINE_BUILTIN(type, "type", type_main, type_table, "[-afptP] name [name ...]",
                  "Say what each name means as a command.");
BB_DEFINE_BUILTIN(command, "command", command_main, command_table, "[-pVv] command [arg ...]",
                  "Run a command, passing over functions.");
BB_DEFINE_BUILTIN(hash, "hash", hash_main, hash_table, "[-lr] [-p pathname] [-dt] [name ...]",
                  "Remember where programs are.");
BB_DEFINE_BUILTIN(enable, "enable", enable_main, enable_table, "[-a] [-dnps] [-f filename] [name ...]",
                  "Switch builtins on or off.");
BB_DEFINE_BUILTIN(alias, "alias", alias_main, alias_table, "[-p] [name[=value] ... ]",
                  "Define or show aliases; they need shopt -s expand_aliases.");
BB_DEFINE_BUILTIN(unalias, "unalias", unalias_main, unalias_table, "[-a] name [name ...]", "Remove aliases.");
