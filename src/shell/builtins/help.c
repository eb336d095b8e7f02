#include "pattern/glob.h"
#include "shell/builtins/builtin.h"
#include "shell/lookup.h"

typedef enum { SHOW_ALL, SHOW_SUMMARY, SHOW_USAGE } extent;

typedef struct {
    extent extent;
} help_options;

static const bb_option help_table[] = {
    {'d', NULL, NULL, "show only what each does", BB_CHOICE(help_options, extent, SHOW_SUMMARY)},
    {'s', NULL, NULL, "show only how each is used", BB_CHOICE(help_options, extent, SHOW_USAGE)},
    {'m', NULL, NULL, "show everything", BB_CHOICE(help_options, extent, SHOW_ALL)},
    {0},
};

#define KEYWORD(word, form, about)                                              \
    {                                                                           \
        .name = (word), .usage = (form), .summary = (about), .is_builtin = true \
    }

static const bb_command keywords[] = {
    KEYWORD("((", "EXPRESSION ))", "Evaluate arithmetic; succeed unless the value is 0."),
    KEYWORD("[[", "CONDITION ]]", "Test files, strings, patterns and numbers, without splitting words."),
    KEYWORD("case", "WORD in PATTERN) LIST ;; ... esac", "Run the list of the first pattern that matches."),
    KEYWORD("coproc", "[NAME] COMMAND", "Start a job, with pipes to it in the array NAME."),
    KEYWORD("for", "NAME [in WORD...]; do LIST; done", "Run a list once for each word."),
    KEYWORD("function", "NAME { LIST; }", "Define a function."),
    KEYWORD("if", "LIST; then LIST; [elif LIST; then LIST;]... [else LIST;] fi", "Choose a list by a status."),
    KEYWORD("select", "NAME [in WORD...]; do LIST; done", "Run a list for each word that stdin picks from a menu."),
    KEYWORD("time", "[-p] PIPELINE", "Report how long a pipeline takes."),
    KEYWORD("until", "LIST; do LIST; done", "Repeat while the first list fails."),
    KEYWORD("while", "LIST; do LIST; done", "Repeat while the first list succeeds."),
    KEYWORD("{", "LIST; }", "Group commands in this shell."),
};

static const bb_command *topic_named(const bb_shell *shell, bb_str name)
{
    for (size_t i = 0; i < BB_COUNT(keywords); i++) {
        if (bb_str_is(name, keywords[i].name))
            return &keywords[i];
    }
    return bb_builtin_named(shell, name);
}

static void show(bb_call *call, bb_str name, extent how_much)
{
    const bb_command *builtin = topic_named(call->shell, name);
    if (how_much == SHOW_ALL)
        bb_call_write_help(call, builtin);
    else if (how_much == SHOW_SUMMARY)
        bb_write_format(call->out, "%s - %s\n", builtin->name, builtin->summary);
    else
        bb_write_format(call->out, "%s: %s%s%s\n", builtin->name, builtin->name, builtin->usage[0] ? " " : "",
                        builtin->usage);
}

static bool show_matches(bb_call *call, bb_fields names, bb_str topic, extent how_much)
{
    bool is_exact = topic_named(call->shell, topic) != NULL, found = false;
    const bb_glob *glob = bb_glob_compile(&call->shell->work->arena, bb_str_concat(call->heap, topic, BB_STR("*")), 0);
    for (size_t i = 0; i < names.count; i++) {
        if (is_exact ? bb_str_eq(names.items[i], topic) : bb_glob_match(call->run, glob, names.items[i])) {
            show(call, names.items[i], how_much);
            found = true;
        }
    }
    return found;
}

static int help_main(bb_call *call)
{
    help_options options = {0};
    bb_strs topics = bb_call_parse(call, &options);
    bb_fields names = bb_command_names(call->shell, true);
    for (size_t i = 0; topics.count && i < BB_COUNT(keywords); i++)
        bb_fields_add(call->shell->work, &names, bb_str_of(keywords[i].name));
    bool found = !topics.count && show_matches(call, names, BB_STR(""), SHOW_SUMMARY);
    for (size_t i = 0; i < topics.count; i++)
        found |= show_matches(call, names, topics.items[i], options.extent);
    if (!found)
        bb_fail(call, "no help topics match `%.*s'.  Try `help help'.", BB_FMT(topics.items[topics.count - 1]));
    return 0;
}

BB_DEFINE_BUILTIN(help, "help", help_main, help_table, "[-dms] [pattern ...]", "Describe the builtins, or a keyword.");
