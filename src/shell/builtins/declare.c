/* declare, typeset, local, export and readonly: one job with different defaults. */
#include "shell/builtins/declare.h"

#include "shell/assign.h"
#include "shell/builtins/builtin.h"
#include "shell/describe.h"
#include "shell/functions.h"
#include "shell/trace.h"
#include "syntax/print.h"

enum {
    KEY_FUNCTIONS = 1 << 16,
    KEY_NAMES_ONLY = 1 << 17,
    KEY_GLOBAL = 1 << 18,
    KEY_INHERIT = 1 << 19,
    KEY_PRINT = 1 << 20,
    KEY_REMOVE = 1 << 21
};

static const bb_option declare_table[] = {
    {'a', NULL, NULL, "indexed array", BB_KEY(BB_VAR_INDEXED)},
    {'A', NULL, NULL, "associative array", BB_KEY(BB_VAR_KEYED)},
    {'c', NULL, NULL, "capitalise what is assigned", BB_KEY(BB_VAR_CAPITAL)},
    {'f', NULL, NULL, "act on functions", BB_KEY(KEY_FUNCTIONS)},
    {'F', NULL, NULL, "the same, and show only their names", BB_KEY(KEY_FUNCTIONS | KEY_NAMES_ONLY)},
    {'g', NULL, NULL, "act on the global variable", BB_KEY(KEY_GLOBAL)},
    {'i', NULL, NULL, "evaluate what is assigned as arithmetic", BB_KEY(BB_VAR_INTEGER)},
    {'I', NULL, NULL, "a new local starts as a copy of the outer variable", BB_KEY(KEY_INHERIT)},
    {'l', NULL, NULL, "lower-case what is assigned", BB_KEY(BB_VAR_LOWER)},
    {'n', NULL, NULL, "refer to the variable that the value names", BB_KEY(BB_VAR_NAMEREF)},
    {'p', NULL, NULL, "show attributes and values", BB_KEY(KEY_PRINT)},
    {'r', NULL, NULL, "readonly", BB_KEY(BB_VAR_READONLY)},
    {'t', NULL, NULL, "a function inherits the DEBUG and RETURN traps", BB_KEY(BB_VAR_TRACED)},
    {'u', NULL, NULL, "upper-case what is assigned", BB_KEY(BB_VAR_UPPER)},
    {'x', NULL, NULL, "export", BB_KEY(BB_VAR_EXPORTED)},
    {0},
};

static const bb_option marking_table[] = {
    {'a', NULL, NULL, "indexed array", BB_KEY(BB_VAR_INDEXED)},
    {'A', NULL, NULL, "associative array", BB_KEY(BB_VAR_KEYED)},
    {'f', NULL, NULL, "act on functions", BB_KEY(KEY_FUNCTIONS)},
    {'n', NULL, NULL, "stop exporting", BB_KEY(KEY_REMOVE)},
    {'p', NULL, NULL, "list those that are marked", BB_KEY(KEY_PRINT)},
    {0},
};

typedef struct {
    bb_call *call; /* NULL for bb_declare_list */
    bb_shell *shell;
    uint32_t on, off; /* attributes and keys */
    bool makes_locals;
    bool only_marks; /* export and readonly */
    bool failed;
    /* The operand at hand. */
    bb_str word;
    bb_reference reference;
    bb_str value; /* a null pointer when there is none */
    bool append;
    const bb_compound *compound;
    uint32_t slot;
} declaration;

BB_PRINTF(2) static bool refuse(declaration *d, const char *format, ...)
{
    size_t start = d->shell->work->scratch.len;
    BB_WITH_ARGUMENTS(format, bb_buf_vprintf(&d->shell->work->scratch, format, arguments));
    bb_str message = bb_work_finish(d->shell->work, start);
    if (d->call)
        bb_warn(d->call, "%.*s", BB_FMT(message));
    else
        bb_shell_warn(d->shell, "%.*s", BB_FMT(message));
    d->failed = true;
    return false;
}

static void show_function(declaration *d, const bb_function *function, bool is_named)
{
    bb_buf *out = &d->shell->work->scratch;
    size_t start = out->len;
    bool shows_body = !(d->on & KEY_NAMES_ONLY), lists = !is_named || d->on & KEY_PRINT;
    if (shows_body)
        bb_print_function(out, function->name, function->body);
    if (lists && (!shows_body || function->flags)) {
        bb_buf_add_text(out, shows_body ? "\ndeclare -f" : "declare -f");
        bb_describe_attributes(out, &(bb_variable){.flags = function->flags});
        bb_buf_printf(out, " %.*s", BB_FMT(function->name));
    } else if (!shows_body) {
        bb_buf_add(out, function->name);
        if (bb_shell_has(d->shell, BB_OPT_EXTDEBUG))
            bb_buf_printf(out, " %u %.*s", function->line, BB_FMT(function->source));
    }
    bb_builtin_put_line(d->call, start);
}

static void list_functions(declaration *d)
{
    bb_fields names = bb_function_names(d->shell);
    uint32_t wanted = d->on & BB_VAR_ATTRIBUTES;
    for (size_t i = 0; i < names.count; i++) {
        const bb_function *function = bb_function_find(d->shell, names.items[i]);
        if (!wanted || function->flags & wanted)
            show_function(d, function, false);
    }
}

static void declare_function(declaration *d, bb_str name)
{
    const bb_function *function = bb_function_find(d->shell, name);
    if (!function && d->only_marks) {
        refuse(d, "%.*s: not a function", BB_FMT(name));
    } else if (!function && bb_str_has(name, '=')) {
        refuse(d, "cannot use `-f' to make functions");
    } else if (!function && d->on & KEY_PRINT) {
        refuse(d, "%.*s: not found", BB_FMT(name));
    } else if (!function) {
        d->failed = true;
    } else if (!((d->on | d->off) & BB_FUNCTION_ATTRIBUTES) || (d->on & KEY_PRINT && !d->only_marks)) {
        show_function(d, function, true);
    } else if (function->flags & d->off & BB_VAR_READONLY) {
        refuse(d, "%.*s: readonly function", BB_FMT(name));
    } else {
        bb_function changed = *function;
        changed.flags = (changed.flags | (d->on & BB_FUNCTION_ATTRIBUTES)) & ~d->off;
        bb_function_put(d->shell, &changed);
    }
}

/* POSIX has export and readonly list under their own names. */
static void rename_command(declaration *d, uint32_t slot, size_t start)
{
    bb_str text = bb_str_drop(bb_work_finish(d->shell->work, start), strlen("declare "));
    uint32_t flags = bb_variable_raw(d->shell, slot)->flags;
    bb_buf_printf(&d->shell->work->scratch, "%s%s%.*s", d->call->command->name,
                  flags & BB_VAR_INDEXED ? " -a"
                  : flags & BB_VAR_KEYED ? " -A"
                                         : "",
                  BB_FMT(bb_str_drop(text, bb_str_find(text, ' '))));
}

static void show_variable(declaration *d, uint32_t slot, bool as_declaration)
{
    bb_work_mark mark = bb_work_top(d->shell->work);
    size_t start = d->shell->work->scratch.len;
    (as_declaration ? bb_describe_declaration : bb_describe_definition)(d->shell, &d->shell->work->scratch, slot);
    if (d->only_marks && bb_shell_has(d->shell, BB_OPT_POSIX))
        rename_command(d, slot, start);
    bb_builtin_put_line(d->call, start);
    bb_work_rewind(d->shell->work, mark);
}

static void list_variables(declaration *d, bool only_locals)
{
    uint32_t wanted = d->on & BB_VAR_ATTRIBUTES, shape = wanted & BB_VAR_ARRAY;
    bool as_declarations = wanted || only_locals || d->on & KEY_PRINT;
    bb_fields names = bb_variable_names(d->shell, BB_STR(""));
    for (size_t i = 0; i < names.count; i++) {
        uint32_t slot = bb_slot_find(d->shell, names.items[i]);
        const bb_variable *variable = bb_variable_raw(d->shell, slot);
        if ((only_locals && variable->scope != d->shell->at.scope) || (shape && !(variable->flags & shape)) ||
            (wanted != shape && !(variable->flags & wanted & ~shape)))
            continue;
        bool changes_by_itself =
            variable->flags & BB_VAR_COMPUTED && slot >= BB_SLOT_RANDOM && slot < BB_SLOT_SHELLOPTS;
        if (!as_declarations && changes_by_itself)
            continue;
        if (as_declarations || bb_variable_is_set(bb_variable_get(d->shell, slot)))
            show_variable(d, slot, as_declarations);
    }
    if (!as_declarations && !bb_shell_has(d->shell, BB_OPT_POSIX))
        list_functions(d);
}

static bool is_valid_nameref(declaration *d)
{
    bb_reference target;
    if (d->reference.subscript.ptr)
        return refuse(d, "%.*s: reference variable cannot be an array",
                      BB_FMT(bb_str_take(d->word, bb_str_find(d->word, '='))));
    if (!d->value.ptr || d->append)
        return true;
    if (!d->value.len)
        return refuse(d, "`': not a valid identifier");
    if (!bb_reference_split(d->shell, d->value, &target) || target.rest.len)
        return refuse(d, "`%.*s': invalid variable name for name reference", BB_FMT(d->value));
    if (!bb_str_eq(target.name, d->reference.name))
        return true;
    if (!d->makes_locals)
        return refuse(d, "%.*s: nameref variable self references not allowed", BB_FMT(target.name));
    /* A local that refers to its own name reaches the variable outside, as no local at all does. */
    bb_warn(d->call, "warning: %.*s: circular name reference", BB_FMT(target.name));
    return false;
}

static bool may_change(declaration *d, const bb_variable *variable, bb_str name)
{
    uint32_t flags = variable ? variable->flags : 0;
    if (flags & BB_VAR_READONLY && (d->value.ptr || d->off & BB_VAR_READONLY)) {
        if (d->compound)
            bb_shell_fail(d->shell, "%.*s: readonly variable", BB_FMT(name));
        if (!d->only_marks)
            return refuse(d, "%.*s: readonly variable", BB_FMT(name));
        bb_shell_complain(d->shell, "%.*s: readonly variable", BB_FMT(name));
        d->failed = true;
        return false;
    }
    if (flags & d->off & BB_VAR_ARRAY)
        return refuse(d, "%.*s: cannot destroy array variables in this way", BB_FMT(name));
    if (((flags | d->on) & BB_VAR_ARRAY) == BB_VAR_ARRAY)
        return refuse(d, "%.*s: cannot convert %s array", BB_FMT(name),
                      flags & BB_VAR_KEYED ? "associative to indexed" : "indexed to associative");
    if (d->on & BB_VAR_NAMEREF && flags & BB_VAR_ARRAY)
        return refuse(d, "%.*s: reference variable cannot be an array", BB_FMT(name));
    bb_reference target;
    bb_str old =
        variable && d->on & BB_VAR_NAMEREF && !d->value.ptr ? bb_variable_scalar(d->shell, variable) : (bb_str){0};
    if (old.ptr && (!bb_reference_split(d->shell, old, &target) || target.rest.len))
        return refuse(d, "`%.*s': invalid variable name for name reference", BB_FMT(old));
    return true;
}

static bool assign_value(declaration *d, bb_place place)
{
    bb_shell *shell = d->shell;
    bool is_array = bb_variable_raw(shell, place.slot)->flags & BB_VAR_ARRAY;
    bool looks_compound = bb_str_at(d->value, 0) == '(' && bb_str_last(d->value) == ')';
    if (!d->compound && is_array && looks_compound && (!d->reference.subscript.ptr || d->on & BB_VAR_ARRAY)) {
        if (!(d->compound = bb_compound_parse(shell, d->value, bb_place_is_keyed(shell, &place))))
            return false;
    } else if (d->reference.subscript.ptr) {
        bb_place_subscript_text(shell, &place, d->reference.subscript);
    }
    return d->compound ? bb_compound_assign(shell, &place, d->compound, d->append)
                       : bb_place_set(shell, &place, d->value, d->append);
}

static void apply(void *argument)
{
    declaration *d = argument;
    bb_shell *shell = d->shell;
    bb_place place = (d->on | d->off) & BB_VAR_NAMEREF ? (bb_place){.slot = d->slot} : bb_place_of(shell, d->slot);
    if (!place.slot || !may_change(d, bb_variable_raw(shell, place.slot), bb_slot_name(shell, place.slot)))
        return;
    if (d->only_marks && !d->value.ptr && d->off && !bb_variable_raw(shell, place.slot))
        return;
    bb_variable *variable = bb_variable_own(shell, place.slot);
    bool shapes = d->value.ptr || !d->only_marks;
    if (shapes && (d->on & BB_VAR_ARRAY || d->reference.subscript.ptr))
        bb_variable_make_array(shell, variable, d->on & BB_VAR_KEYED ? BB_VAR_KEYED : BB_VAR_INDEXED);
    uint32_t cases = d->on & BB_VAR_CASE;
    if (cases)
        variable->flags = (variable->flags & ~(uint32_t)BB_VAR_CASE) | (cases & (cases - 1) ? 0 : cases);
    variable->flags |= d->on & (BB_VAR_INTEGER | BB_VAR_NAMEREF | BB_VAR_TRACED | BB_VAR_EXPORTED);
    /* The kind says how the elements are stored, so even an array that has only just been made keeps it. */
    variable->flags &= ~(d->off & BB_VAR_ATTRIBUTES & ~(uint32_t)BB_VAR_ARRAY);
    if (variable->flags & BB_VAR_TEMPORARY && d->on & (BB_VAR_EXPORTED | BB_VAR_READONLY))
        variable->flags |= BB_VAR_LASTING;
    if (d->value.ptr && !assign_value(d, place))
        d->failed = true;
    if (d->on & BB_VAR_READONLY)
        bb_variable_own(shell, place.slot)->flags |= BB_VAR_READONLY;
}

static bool make_local(declaration *d)
{
    bb_shell *shell = d->shell;
    const bb_variable *outer = bb_variable_raw(shell, d->slot);
    /* Declaring a local nameref again makes a local of what it refers to. */
    if (outer && outer->flags & BB_VAR_NAMEREF && outer->scope == shell->at.scope &&
        !((d->on | d->off) & BB_VAR_NAMEREF)) {
        bb_place target = bb_place_of(shell, d->slot);
        if (target.slot && !target.is_element && !target.all)
            d->slot = target.slot;
        outer = bb_variable_raw(shell, d->slot);
    }
    if (outer && outer->flags & BB_VAR_READONLY && !outer->scope)
        return refuse(d, "%.*s: readonly variable", BB_FMT(bb_slot_name(shell, d->slot)));
    bb_variable_make_local(shell, d->slot, d->on & KEY_INHERIT);
    return true;
}

static void declare_variable(declaration *d)
{
    bool is_valid =
        bb_reference_split(d->shell, d->word, &d->reference) && !(d->only_marks && d->reference.subscript.ptr);
    d->value = d->reference.rest;
    d->append = bb_str_skip(&d->value, BB_STR("+="));
    if (!d->append && !bb_str_skip(&d->value, BB_STR("=")))
        d->value = (bb_str){0};
    d->compound = NULL;
    if (!is_valid || (!d->value.ptr && d->reference.rest.len)) {
        bb_builtin_bad_name(d->call, d->only_marks && d->reference.subscript.ptr
                                         ? bb_str_take(d->word, bb_str_find(d->word, '='))
                                         : d->word);
        return;
    }
    d->slot = bb_slot_of(d->shell, d->reference.name);
    if (d->only_marks && d->value.ptr && bb_is_tracing(d->shell))
        bb_trace(d->shell, "%.*s=%.*s", BB_FMT(d->reference.name),
                 BB_FMT(bb_trace_words(d->shell, &d->value, d->value.len > 0)));
    if ((d->on & BB_VAR_NAMEREF && !is_valid_nameref(d)) || (d->makes_locals && !make_local(d)))
        return;
    if (d->makes_locals && !(d->on | d->off) && d->value.ptr && !d->append && !d->reference.subscript.ptr &&
        bb_variable_if_plain(d->shell, d->slot, BB_VAR_SLOW_WRITE))
        bb_set(d->shell, d->slot, d->value);
    else if (d->on & KEY_GLOBAL)
        bb_with_global(d->shell, d->slot, apply, d);
    else
        apply(d);
}

/* Takes the options that decide where a list goes and how it is stored. The builtin checks them, and does the rest. */
static void take_list_options(declaration *d, bb_fields words)
{
    const uint32_t wanted = BB_VAR_ARRAY | BB_VAR_INTEGER | BB_VAR_CASE | KEY_GLOBAL | KEY_INHERIT;
    for (size_t i = 1; i < words.count && !bb_str_is(words.items[i], "--"); i++) {
        bb_str word = words.items[i];
        if (!bb_str_has(BB_STR("-+"), bb_str_at(word, 0)))
            break;
        bb_tick_bytes(d->shell->run, word.len);
        for (const bb_option *option = declare_table; option->letter; option++) {
            if (bb_str_has(word, option->letter))
                *(word.ptr[0] == '+' ? &d->off : &d->on) |= (uint32_t)option->value & wanted;
        }
    }
    d->off &= ~(uint32_t)BB_VAR_ARRAY;
    if (d->on & BB_VAR_KEYED)
        d->on &= ~(uint32_t)BB_VAR_INDEXED;
}

void bb_declare_list(bb_shell *shell, bb_fields earlier, bb_assignment *assignment)
{
    declaration d = {.shell = shell,
                     .reference.name = assignment->name.text,
                     .value = BB_STR(""),
                     .append = assignment->append,
                     .slot = bb_name_slot(shell, &assignment->name)};
    take_list_options(&d, earlier);
    d.makes_locals = shell->at.scope && !(d.on & KEY_GLOBAL) && !bb_str_is(earlier.items[0], "export") &&
                     !bb_str_is(earlier.items[0], "readonly");
    d.compound = bb_compound_expand(shell, assignment, d.on & BB_VAR_KEYED);
    if (bb_is_tracing(shell))
        bb_compound_trace(shell, assignment, d.compound);
    if (d.on & KEY_GLOBAL)
        bb_with_global(shell, d.slot, apply, &d);
    else if (!d.makes_locals || make_local(&d))
        apply(&d);
    /* With a local, the builtin meets the same obstacle, and fails. */
    if (d.failed && !d.makes_locals)
        bb_shell_abandon(shell);
}

static void keep_options_local(bb_shell *shell)
{
    bb_frame *frame = bb_function_frame(shell);
    /* A subshell's frames may be its parent's, and it never returns through them. */
    if (frame && !frame->restores_opts && frame->owner == shell) {
        frame->restores_opts = true;
        frame->opts = shell->state.opts;
    }
}

static void handle_operand(declaration *d, bool only_locals)
{
    bb_tick(d->shell->run, 1);
    if (d->on & KEY_FUNCTIONS) {
        declare_function(d, d->word);
    } else if (d->on & KEY_PRINT && !d->only_marks) {
        uint32_t slot = bb_slot_find(d->shell, d->word);
        const bb_variable *variable = bb_variable_raw(d->shell, slot);
        if (variable && (!only_locals || variable->scope == d->shell->at.scope))
            show_variable(d, slot, true);
        else
            refuse(d, "%.*s: not found", BB_FMT(d->word));
    } else if (d->makes_locals && bb_str_is(d->word, "-")) {
        keep_options_local(d->shell);
    } else {
        declare_variable(d);
    }
}

static int declare_with(bb_call *call, uint32_t mark, bool only_locals)
{
    declaration d = {.call = call, .shell = call->shell, .on = mark, .only_marks = mark != 0};
    size_t first = 0;
    if (call->arg_count && !bb_is_word(bb_str_at(call->args[0], 0))) {
        bb_option_parser parser = bb_call_parser(call);
        for (const bb_option *option; (option = bb_call_next_option(call, &parser, NULL));)
            *(parser.plus ? &d.off : &d.on) |= (uint32_t)option->value;
        first = call->arg_count - parser.operands.count;
    }
    if (d.on & KEY_REMOVE) {
        d.on &= ~mark;
        d.off = mark & BB_VAR_EXPORTED;
    }
    d.makes_locals = !mark && call->shell->at.scope && !(d.on & KEY_GLOBAL);
    if (first == call->arg_count && d.on & KEY_FUNCTIONS)
        list_functions(&d);
    else if (first == call->arg_count)
        list_variables(&d, only_locals);
    for (size_t i = first; i < call->arg_count; i++) {
        d.word = call->args[i];
        handle_operand(&d, only_locals);
    }
    call->status |= d.failed;
    if (call->status && mark)
        bb_special_builtin_failed(call->shell, call->status);
    return call->status;
}

static int declare_main(bb_call *call)
{
    return declare_with(call, 0, false);
}

static int local_main(bb_call *call)
{
    if (!call->shell->at.scope)
        bb_fail(call, "can only be used in a function");
    return declare_with(call, 0, true);
}

static int export_main(bb_call *call)
{
    return declare_with(call, BB_VAR_EXPORTED, false);
}

static int readonly_main(bb_call *call)
{
    return declare_with(call, BB_VAR_READONLY, false);
}

void bb_list_definitions(bb_call *call)
{
    list_variables(&(declaration){.call = call, .shell = call->shell}, false);
}

BB_DEFINE_BUILTIN(declare, "declare", declare_main, declare_table,
                  "[-aAfFgiIlnrtux] [name[=value] ...] or declare -p [-aAfFilnrtux] [name ...]",
                  "Set or show variables and their attributes; + in place of - removes one.",
                  .option_rules = BB_OPTIONS_PLUS);
BB_DEFINE_BUILTIN(typeset, "typeset", declare_main, declare_table,
                  "[-aAfFgiIlnrtux] name[=value] ... or typeset -p [-aAfFilnrtux] [name ...]", "The same as declare.",
                  .option_rules = BB_OPTIONS_PLUS);
BB_DEFINE_BUILTIN(local, "local", local_main, declare_table, "[option] name[=value] ...",
                  "Make variables that last until the function returns.", .option_rules = BB_OPTIONS_PLUS);
BB_DEFINE_BUILTIN(export, "export", export_main, marking_table, "[-fn] [name[=value] ...] or export -p",
                  "Pass variables or functions on to commands.");
BB_DEFINE_BUILTIN(readonly, "readonly", readonly_main, marking_table, "[-aAf] [name[=value] ...] or readonly -p",
                  "Forbid changes to variables or functions.");
