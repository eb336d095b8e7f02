/* set and shopt. */
#include "shell/builtins/set.h"
#include "shell/place.h"

#include "shell/builtins/builtin.h"
#include "shell/builtins/declare.h"

typedef enum { AS_TABLE, AS_COMMAND } listing_style;

static void show_option(bb_call *call, const bb_opts *opts, bb_opt option, listing_style style)
{
    bool on = bb_opts_has(opts, option);
    const char *name = bb_opt_infos[option].name;
    if (style == AS_TABLE)
        bb_write_format(call->out, "%-15s\t%s\n", name, on ? "on" : "off");
    else if (option < BB_FIRST_SHOPT)
        bb_write_format(call->out, "set %co %s\n", on ? '-' : '+', name);
    else
        bb_write_format(call->out, "shopt -%c %s\n", on ? 's' : 'u', name);
}

/* `state` is 1 or 0 for only those that are on or off, or -1. */
static void list_options(bb_call *call, const bb_opts *opts, bool shopt, listing_style style, int state)
{
    for (bb_opt option = shopt ? BB_FIRST_SHOPT : 0; option < (shopt ? BB_OPTS : BB_FIRST_SHOPT); option++) {
        if (state < 0 || bb_opts_has(opts, option) == state)
            show_option(call, opts, option, style);
    }
}

static void switch_option(bb_call *call, bb_opts *opts, bb_opt option, bool on)
{
    if (!bb_opts_set(opts, option, on)) {
        bb_warn(call, "%s: cannot be changed in this sandbox", bb_opt_infos[option].name);
        call->status = 1;
    }
    if (option != BB_OPT_POSIX || !call->command->is_builtin)
        return;
    const bb_variable *mirror = bb_variable_raw(call->shell, BB_SLOT_POSIXLY_CORRECT);
    if (on && !bb_variable_is_set(mirror))
        bb_set(call->shell, BB_SLOT_POSIXLY_CORRECT, BB_STR("y"));
    else if (!on && mirror && !(mirror->flags & BB_VAR_READONLY))
        bb_variable_unset(call->shell, BB_SLOT_POSIXLY_CORRECT);
    bb_shell_set_posix(call->shell, on);
}

bool bb_set_apply_letter(bb_call *call, bb_opts *opts, char letter, bool on, size_t *next)
{
    bool shopt = letter == 'O' && !call->command->is_builtin;
    if (letter != 'o' && !shopt) {
        bb_opt option = bb_opt_lettered(letter);
        if (option != BB_OPTS)
            switch_option(call, opts, option, on);
        return option != BB_OPTS;
    }
    bb_str name = *next < call->arg_count ? call->args[*next] : (bb_str){0};
    if (!name.len || name.ptr[0] == '-' || name.ptr[0] == '+') {
        list_options(call, opts, shopt, on ? AS_TABLE : AS_COMMAND, -1);
        return true;
    }
    ++*next;
    bb_opt option = bb_opt_named(name, shopt);
    if (option == BB_OPTS) {
        bb_warn(call, "%.*s: invalid %soption name", BB_FMT(name), shopt ? "shell " : "");
        if (call->command->is_builtin)
            bb_special_builtin_failed(call->shell, 2);
        bb_exit(call, 2);
    }
    switch_option(call, opts, option, on);
    return true;
}

BB_NORETURN static void refuse_letter(bb_call *call, bb_str word, size_t at)
{
    bb_warn(call, "%c%c: invalid option", word.ptr[0], word.ptr[at]);
    bb_special_builtin_failed(call->shell, 2);
    bb_exit_with_usage(call);
}

/* No option is changed if one of the letters is wrong. */
static void check_letters(bb_call *call)
{
    for (size_t i = 0; i < call->arg_count; i++) {
        bb_str word = call->args[i];
        if (word.len < 2 || bb_str_is(word, "--") || !bb_str_has(BB_STR("-+"), word.ptr[0]))
            return;
        for (size_t at = 1; at < word.len; at++) {
            if (word.ptr[at] == 'o')
                i++;
            else if (bb_opt_lettered(word.ptr[at]) == BB_OPTS)
                refuse_letter(call, word, at);
        }
    }
}

static int set_main(bb_call *call)
{
    bb_opts *opts = &call->shell->state.opts;
    if (!call->arg_count)
        bb_list_definitions(call);
    check_letters(call);
    size_t next = 0;
    bool replaces = false;
    while (next < call->arg_count && bb_str_has(BB_STR("-+"), bb_str_at(call->args[next], 0))) {
        bb_str word = call->args[next++];
        if (bb_str_is(word, "-")) {
            bb_opts_set(opts, BB_OPT_XTRACE, false);
            bb_opts_set(opts, BB_OPT_VERBOSE, false);
        }
        if ((replaces = bb_str_is(word, "--")) || bb_str_is(word, "-"))
            break;
        for (size_t at = 1; at < word.len; at++) {
            if (!bb_set_apply_letter(call, opts, word.ptr[at], word.ptr[0] == '-', &next))
                refuse_letter(call, word, at);
        }
    }
    if (replaces || next < call->arg_count)
        bb_shell_set_arguments(call->shell, call->args + next, call->arg_count - next);
    return call->status;
}

typedef struct {
    bool set, unset, quiet, print, of_set;
} shopt_options;

static const bb_option shopt_table[] = {
    {'s', NULL, NULL, "switch the options on", BB_FLAG(shopt_options, set)},
    {'u', NULL, NULL, "switch them off", BB_FLAG(shopt_options, unset)},
    {'q', NULL, NULL, "answer only with the status", BB_FLAG(shopt_options, quiet)},
    {'p', NULL, NULL, "show them as commands", BB_FLAG(shopt_options, print)},
    {'o', NULL, NULL, "the names are those of set -o", BB_FLAG(shopt_options, of_set)},
    {0},
};

static int shopt_main(bb_call *call)
{
    bb_opts *opts = &call->shell->state.opts;
    shopt_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    listing_style style = options.print ? AS_COMMAND : AS_TABLE;
    if (options.set && options.unset)
        bb_fail(call, "cannot set and unset shell options simultaneously");
    if (!names.count && !options.quiet)
        list_options(call, opts, !options.of_set, style, options.set || options.unset ? options.set : -1);
    for (size_t i = 0; i < names.count; i++) {
        bb_opt option = bb_opt_named(names.items[i], !options.of_set);
        if (option == BB_OPTS) {
            bb_warn(call, "%.*s: invalid %soption name", BB_FMT(names.items[i]), options.of_set ? "" : "shell ");
            call->status = 1;
        } else if (options.set || options.unset) {
            switch_option(call, opts, option, options.set);
        } else {
            call->status |= !bb_opts_has(opts, option);
            if (!options.quiet)
                show_option(call, opts, option, style);
        }
    }
    return call->status;
}

BB_DEFINE_BUILTIN(set, "set", set_main, NULL, "[-abefhkmnptuvxBCEHPT] [-o option-name] [--] [-] [arg ...]",
                  "Switch options on with - or off with +, and replace the positional parameters.");
BB_DEFINE_BUILTIN(shopt, "shopt", shopt_main, shopt_table, "[-pqsu] [-o] [optname ...]",
                  "Switch or show the other options.");
