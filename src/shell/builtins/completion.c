/* compgen, which scripts use to list things; and complete and compopt, which keep what a terminal would use. */
#include "base/sort.h"
#include "pattern/glob.h"
#include "shell/assign.h"
#include "shell/builtins/builtin.h"
#include "shell/expand.h"
#include "shell/jobs.h"
#include "shell/lookup.h"
#include "shell/pathname.h"
#include "shell/traps.h"

/* In the order in which their results come. */
typedef enum {
    ALIAS,
    ARRAYVAR,
    BINDING,
    BUILTIN,
    DISABLED,
    ENABLED,
    EXPORT,
    FUNCTION,
    HELPTOPIC,
    HOSTNAME,
    JOB,
    KEYWORD,
    RUNNING,
    SETOPT,
    SHOPT,
    SIGNAL,
    STOPPED,
    VARIABLE,
    COMMAND,
    FILES,
    USER,
    GROUP,
    SERVICE,
    DIRECTORY,
    ACTIONS
} action;

static const char *const action_names[ACTIONS] = {
    "alias",     "arrayvar", "binding", "builtin", "disabled", "enabled", "export",  "function",
    "helptopic", "hostname", "job",     "keyword", "running",  "setopt",  "shopt",   "signal",
    "stopped",   "variable", "command", "file",    "user",     "group",   "service", "directory"};

typedef struct {
    uint32_t actions;
    bb_strs named_actions, switches;
    bb_str glob, words, function, command, filter, prefix, suffix;
    bool prints, removes;
    bb_str fallback_name;
} specification;

enum { KEY_ACTION = 100, KEY_DEFAULT = 200 };
#define ACTION(action) BB_KEY(KEY_ACTION + (action))

#define SPECIFICATION_ROWS                                                                                            \
    {'a', NULL, NULL, "aliases", ACTION(ALIAS)}, {'b', NULL, NULL, "builtins", ACTION(BUILTIN)},                      \
        {'c', NULL, NULL, "commands", ACTION(COMMAND)}, {'d', NULL, NULL, "directories", ACTION(DIRECTORY)},          \
        {'e', NULL, NULL, "exported variables", ACTION(EXPORT)}, {'f', NULL, NULL, "files", ACTION(FILES)},           \
        {'g', NULL, NULL, "groups", ACTION(GROUP)}, {'j', NULL, NULL, "jobs", ACTION(JOB)},                           \
        {'k', NULL, NULL, "reserved words", ACTION(KEYWORD)}, {'s', NULL, NULL, "services", ACTION(SERVICE)},         \
        {'u', NULL, NULL, "users", ACTION(USER)}, {'v', NULL, NULL, "variables", ACTION(VARIABLE)},                   \
        {'A', NULL, "ACTION", "one of these by name, or function, signal, shopt and others",                          \
         BB_LIST(specification, named_actions)},                                                                      \
        {'o', NULL, "OPTION", "default, dirnames or plusdirs add files or directories",                               \
         BB_LIST(specification, switches)},                                                                           \
        {'G', NULL, "PATTERN", "the paths that match", BB_TEXT(specification, glob)},                                 \
        {'W', NULL, "WORDS", "the expanded words", BB_TEXT(specification, words)},                                    \
        {'F', NULL, "FUNCTION", "what FUNCTION puts in COMPREPLY", BB_TEXT(specification, function)},                 \
        {'C', NULL, "COMMAND", "the lines that COMMAND prints", BB_TEXT(specification, command)},                     \
        {'X', NULL, "PATTERN", "drop those that match, or with ! those that do not", BB_TEXT(specification, filter)}, \
        {'P', NULL, "PREFIX", "put PREFIX before each", BB_TEXT(specification, prefix)},                              \
    {                                                                                                                 \
        'S', NULL, "SUFFIX", "put SUFFIX after each", BB_TEXT(specification, suffix)                                  \
    }

static const bb_option compgen_table[] = {SPECIFICATION_ROWS, {0}};

static const bb_option complete_table[] = {
    SPECIFICATION_ROWS,
    {'p', NULL, NULL, "show the specifications", BB_FLAG(specification, prints)},
    {'r', NULL, NULL, "remove them", BB_FLAG(specification, removes)},
    {'D', NULL, NULL, "for commands that have none", BB_KEY(KEY_DEFAULT)},
    {'E', NULL, NULL, "for an empty line", BB_KEY(KEY_DEFAULT)},
    {'I', NULL, NULL, "for the first word", BB_KEY(KEY_DEFAULT)},
    {0},
};

static bb_strs parse_specification(bb_call *call, specification *spec)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, spec));) {
        if (option->value == KEY_DEFAULT)
            spec->fallback_name = bb_str_printf(call->heap, "-%c", option->letter);
        else if (option->value >= KEY_ACTION)
            spec->actions |= 1U << (option->value - KEY_ACTION);
    }
    for (size_t i = 0; i < spec->named_actions.count; i++) {
        action named = 0;
        while (named < ACTIONS && !bb_str_is(spec->named_actions.items[i], action_names[named]))
            named++;
        if (named == ACTIONS) {
            bb_warn(call, "%.*s: invalid action name", BB_FMT(spec->named_actions.items[i]));
            bb_exit(call, 2);
        }
        spec->actions |= 1U << named;
    }
    return parser.operands;
}

typedef struct {
    bb_shell *shell;
    bb_str word;
    bb_fields matches;
} completion;

static void offer(completion *c, bb_str candidate)
{
    bb_spend(c->shell->run, 1);
    if (bb_str_starts(candidate, c->word))
        bb_fields_add(c->shell->work, &c->matches, bb_work_copy(c->shell->work, candidate));
}

static void offer_all(completion *c, bb_fields candidates)
{
    for (size_t i = 0; i < candidates.count; i++)
        offer(c, candidates.items[i]);
}

static void offer_variables(completion *c, uint32_t wanted)
{
    bb_fields names = bb_variable_names(c->shell, c->word);
    for (size_t i = 0; i < names.count; i++) {
        const bb_variable *variable = bb_variable_raw(c->shell, bb_slot_find(c->shell, names.items[i]));
        if ((bb_variable_is_set(variable) || variable->flags & BB_VAR_COMPUTED) &&
            (!wanted || variable->flags & wanted))
            offer(c, names.items[i]);
    }
}

static void offer_builtins(completion *c, action kind)
{
    bb_fields names = bb_command_names(c->shell, true);
    for (size_t i = 0; i < names.count; i++) {
        if (kind != (bb_array_lookup(c->shell->state.disabled_builtins, names.items[i]) ? ENABLED : DISABLED))
            offer(c, names.items[i]);
    }
}

/* `prefix` is the directory as it is to be shown. */
static void offer_entries(completion *c, bb_str directory, bb_str prefix, action kind)
{
    bb_shell *shell = c->shell;
    bb_listing listing;
    if (bb_vfs_list(&shell->vfs, directory.len ? directory : BB_STR("."), shell->heap, &listing))
        return;
    for (size_t i = 0; i < listing.count; i++) {
        bb_str name = listing.items[i].name;
        bb_str path =
            bb_work_join(shell->work, (bb_str[]){directory.len ? directory : BB_STR("."), name}, 2, BB_STR("/"));
        bb_stat stat;
        bool is_directory = bb_vfs_stat(&shell->vfs, path, &stat) == 0 && stat.type == BB_TYPE_DIRECTORY;
        if (kind == FILES ||
            (kind == DIRECTORY ? is_directory : !is_directory && !bb_vfs_access(&shell->vfs, path, BB_MAY_EXECUTE)))
            offer(c, bb_work_join(shell->work, (bb_str[]){prefix, name}, 2, BB_STR("")));
    }
    bb_free(shell->heap, listing.items);
}

static void offer_names(completion *c, action kind)
{
    bb_shell *shell = c->shell;
    if (kind == ALIAS) {
        const bb_variable *aliases = bb_variable_raw(shell, BB_SLOT_BASH_ALIASES);
        size_t first = c->matches.count;
        const bb_map_entry *entry;
        for (size_t at = 0; aliases && aliases->flags & BB_VAR_KEYED && aliases->array &&
                            (entry = bb_map_next(&aliases->array->map, &at));)
            offer(c, entry->key);
        if (c->matches.count > first)
            bb_sort_strs(shell->heap, c->matches.items + first, c->matches.count - first);
    }
    for (const char *const *word = bb_reserved_words; kind == KEYWORD && *word; word++)
        offer(c, bb_str_of(*word));
    for (bb_opt option = 0; (kind == SETOPT || kind == SHOPT) && option < BB_OPTS; option++) {
        if ((option >= BB_FIRST_SHOPT) == (kind == SHOPT))
            offer(c, bb_str_of(bb_opt_infos[option].name));
    }
    for (int trap = 0; kind == SIGNAL && trap < BB_TRAPS; trap++) {
        if (bb_trap_name(trap))
            offer(c, bb_work_printf(shell->work, "%s%s", trap && trap < BB_SIGNALS ? "SIG" : "", bb_trap_name(trap)));
    }
    const bb_jobs *jobs = kind == JOB || kind == RUNNING ? shell->state.jobs : NULL;
    for (size_t i = 0; jobs && i < jobs->list.count; i++) {
        const bb_job *job = &jobs->list.items[i];
        if (job->number && (kind == JOB || !bb_task_ended(job->task)))
            offer(c, bb_str_take(bb_text_str(job->command), bb_str_find(bb_text_str(job->command), ' ')));
    }
}

static void offer_commands(completion *c)
{
    offer_names(c, ALIAS);
    offer_names(c, KEYWORD);
    offer_all(c, bb_function_names(c->shell));
    offer_builtins(c, ENABLED);
    offer_all(c, bb_command_names(c->shell, false));
    bb_str path = bb_get(c->shell, BB_SLOT_PATH);
    for (bb_str directory; bb_str_split(&path, ':', &directory);)
        offer_entries(c, directory, BB_STR(""), COMMAND);
}

static void offer_action(completion *c, action kind)
{
    bb_str directory = bb_str_take(c->word, bb_str_find_last(c->word, '/') + 1);
    if (kind == VARIABLE || kind == EXPORT || kind == ARRAYVAR)
        offer_variables(c, kind == VARIABLE ? 0 : kind == EXPORT ? BB_VAR_EXPORTED : BB_VAR_ARRAY);
    else if (kind == BUILTIN || kind == ENABLED || kind == DISABLED || kind == HELPTOPIC)
        offer_builtins(c, kind);
    else if (kind == FUNCTION)
        offer_all(c, bb_function_names(c->shell));
    else if (kind == FILES || kind == DIRECTORY || (kind == COMMAND && directory.len))
        offer_entries(c, directory, directory, kind);
    else if (kind == COMMAND)
        offer_commands(c);
    else if (kind == USER || kind == GROUP || kind == HOSTNAME)
        offer(c, kind == HOSTNAME ? BB_STR("localhost") : BB_STR("user"));
    else
        offer_names(c, kind);
}

static void allow_globs(void *opts)
{
    bb_opts_set(opts, BB_OPT_NOGLOB, false);
}

/* The fields that `text` gives as the words of a command. */
static bb_fields expand_list(bb_shell *shell, bb_str text)
{
    bool had_globs = !bb_shell_has(shell, BB_OPT_NOGLOB);
    bb_cleanup cleanup;
    if (had_globs)
        bb_cleanup_push(shell->run, &cleanup, allow_globs, &shell->state.opts);
    bb_opts_set(&shell->state.opts, BB_OPT_NOGLOB, true);
    const bb_compound *compound = bb_compound_parse(shell, bb_work_printf(shell->work, "(%.*s)", BB_FMT(text)), false);
    if (had_globs)
        bb_cleanup_finish(shell->run, &cleanup);
    bb_fields fields = {0};
    for (const bb_compound_item *item = compound ? compound->first : NULL; item; item = item->next)
        bb_fields_add(shell->work, &fields, item->value);
    return fields;
}

/* Each piece of -W's argument is expanded on its own, after it is split at IFS. */
static void offer_words(completion *c, bb_str words)
{
    bb_shell *shell = c->shell;
    const bb_ifs *ifs = bb_ifs_of(shell);
    bb_byte_set active = bb_byte_set_of(BB_STR("$`'\"\\{~"));
    if (bb_scan_set(words, &active) < words.len) {
        offer_all(c, expand_list(shell, words));
        return;
    }
    for (size_t length; words.len; words = bb_str_drop(words, length + 1)) {
        if ((length = bb_ifs_find(ifs, words)))
            offer(c, bb_str_take(words, length));
    }
}

static void add_replies(bb_call *call, completion *c, bb_str name)
{
    bb_shell *shell = c->shell;
    bb_warn(call, "warning: -F option may not work as you expect");
    bb_function *function = bb_function_find(shell, name);
    if (!function)
        bb_fail(call, "function `%.*s' not found", BB_FMT(name));
    bb_function_call(shell, function, (bb_str[]){BB_STR("compgen"), c->word, BB_STR("")}, 3);
    uint32_t slot = bb_slot_of(shell, BB_STR("COMPREPLY"));
    const bb_variable *replies = bb_variable_raw(shell, slot);
    if (!bb_variable_is_set(replies))
        return;
    const bb_element *elements = bb_array_elements(&shell->work->arena, replies->array, replies->flags & BB_VAR_KEYED);
    for (size_t i = 0; i < (replies->array ? replies->array->count : 1); i++)
        bb_fields_add(shell->work, &c->matches,
                      replies->array ? bb_work_keep(shell->work, elements[i].value)
                                     : bb_variable_scalar(shell, replies));
    if (!(replies->flags & BB_VAR_READONLY))
        bb_variable_unset(shell, slot);
}

static void add_output(bb_call *call, completion *c, bb_str command)
{
    bb_warn(call, "warning: -C option may not work as you expect");
    bb_str text = bb_work_printf(c->shell->work, "$(%.*s compgen %s '')", BB_FMT(command),
                                 bb_quoted_as(call, c->word, BB_QUOTE_SINGLE));
    bb_str lines = bb_expand_text(c->shell, text, BB_WORD_HERE_DOC);
    for (bb_str line; bb_str_split(&lines, '\n', &line);) {
        if (line.len)
            bb_fields_add(c->shell->work, &c->matches, line);
    }
}

static void apply_filter(completion *c, bb_str filter)
{
    bb_shell *shell = c->shell;
    bool keeps_matches =
        !(bb_shell_has(shell, BB_OPT_EXTGLOB) && bb_str_at(filter, 1) == '(') && bb_str_skip(&filter, BB_STR("!"));
    size_t start = shell->work->scratch.len, kept = 0;
    for (size_t i = 0; i < filter.len; i++) {
        if (filter.ptr[i] == '&' && bb_str_at(filter, i - 1) != '\\')
            bb_glob_escape(&shell->work->scratch, c->word);
        else
            bb_buf_add_byte(&shell->work->scratch, filter.ptr[i]);
    }
    const bb_glob *glob = bb_glob_compile(&shell->work->arena, bb_work_finish(shell->work, start),
                                          bb_shell_glob_flags(shell, BB_OPT_NOCASEMATCH));
    for (size_t i = 0; i < c->matches.count; i++) {
        if (bb_glob_match(shell->run, glob, c->matches.items[i]) == keeps_matches)
            c->matches.items[kept++] = c->matches.items[i];
    }
    c->matches.count = kept;
}

static bool has_switch(const specification *spec, const char *name)
{
    for (size_t i = 0; i < spec->switches.count; i++) {
        if (bb_str_is(spec->switches.items[i], name))
            return true;
    }
    return false;
}

static int compgen_main(bb_call *call)
{
    specification spec = {0};
    bb_strs operands = parse_specification(call, &spec);
    completion c = {call->shell, operands.count ? operands.items[0] : BB_STR(""), {0}};
    for (action kind = 0; kind < ACTIONS; kind++) {
        if (spec.actions >> kind & 1)
            offer_action(&c, kind);
    }
    bb_stat stat;
    if (spec.glob.ptr && !bb_expand_pathname(call->shell, spec.glob, spec.glob, &c.matches) &&
        bb_vfs_lstat(call->vfs, spec.glob, &stat) == 0)
        bb_fields_add(call->shell->work, &c.matches, spec.glob);
    if (spec.words.ptr)
        offer_words(&c, spec.words);
    if (spec.function.ptr)
        add_replies(call, &c, spec.function);
    if (spec.command.ptr)
        add_output(call, &c, spec.command);
    if (spec.filter.ptr)
        apply_filter(&c, spec.filter);
    size_t decorated = c.matches.count;
    if (has_switch(&spec, "plusdirs") || (!decorated && has_switch(&spec, "dirnames")))
        offer_action(&c, DIRECTORY);
    if (!c.matches.count && has_switch(&spec, "default"))
        offer_action(&c, FILES);
    for (size_t i = 0; i < c.matches.count; i++) {
        bb_write(call->out, i < decorated ? spec.prefix : BB_STR(""));
        bb_write(call->out, c.matches.items[i]);
        bb_write_record(call->out, i < decorated ? spec.suffix : BB_STR(""), '\n');
    }
    return call->arg_count && !c.matches.count;
}

/* The options as complete -p shows them, each followed by a space. */
static bb_str describe(bb_call *call, specification *spec)
{
    bb_buf out = bb_buf_new(call->heap);
    bb_sort_strs(call->heap, spec->switches.items, spec->switches.count);
    for (size_t i = 0; i < spec->switches.count; i++)
        bb_buf_printf(&out, "-o %.*s ", BB_FMT(spec->switches.items[i]));
    uint32_t actions = spec->actions;
    for (const bb_option *row = compgen_table; row->value; actions &= ~(1U << (row++->value - KEY_ACTION))) {
        if (actions >> (row->value - KEY_ACTION) & 1)
            bb_buf_printf(&out, "-%c ", row->letter);
    }
    for (action kind = 0; kind < ACTIONS; kind++) {
        if (actions >> kind & 1)
            bb_buf_printf(&out, "-A %s ", action_names[kind]);
    }
    const bb_str arguments[] = {spec->glob, spec->words, spec->prefix, spec->suffix, spec->filter, spec->command};
    for (size_t i = 0; i < BB_COUNT(arguments); i++) {
        if (arguments[i].ptr)
            bb_buf_printf(&out, "-%c %s ", "GWPSXC"[i], bb_quoted_as(call, arguments[i], BB_QUOTE_SINGLE));
    }
    if (spec->function.ptr)
        bb_buf_printf(&out, "-F %.*s ", BB_FMT(spec->function));
    return bb_buf_str(&out);
}

static int complete_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    bb_array **table = &shell->state.completions;
    specification spec = {0};
    bb_strs names = parse_specification(call, &spec);
    if (spec.fallback_name.ptr)
        names = (bb_strs){&spec.fallback_name, 1, 0};
    bool lists = spec.prints || !call->arg_count;
    if (!names.count && !lists && !spec.removes)
        bb_exit_with_usage(call);
    const bb_element *all = bb_array_elements(&shell->work->arena, *table, true);
    for (size_t i = 0, count = names.count ? 0 : bb_array_count(*table); i < count; i++)
        BB_VEC_PUSH(call->heap, &names, bb_work_copy(shell->work, all[i].key));
    bb_str text = describe(call, &spec);
    for (size_t i = 0; i < names.count; i++) {
        bb_tick_bytes(call->run, text.len);
        const bb_text *old = bb_array_lookup(*table, names.items[i]);
        if (!lists && !spec.removes) {
            bb_text_set(shell->heap, bb_array_at_key(shell->heap, table, names.items[i]), text);
        } else if (!old) {
            bb_warn(call, "%.*s: no completion specification", BB_FMT(names.items[i]));
            call->status = 1;
        } else if (lists) {
            bb_write_format(call->out, "complete %.*s%.*s\n", BB_FMT(bb_text_str(old)), BB_FMT(names.items[i]));
        } else {
            bb_array_remove_key(shell->heap, table, names.items[i]);
        }
    }
    return call->status;
}

static int compopt_main(bb_call *call)
{
    bb_fail(call, "not currently executing completion function");
}

#define SPECIFICATION_USAGE                                                                                         \
    "[-o option] [-A action] [-G globpat] [-W wordlist] [-F function] [-C command] [-X filterpat] [-P prefix] [-S " \
    "suffix]"
BB_DEFINE_BUILTIN(compgen, "compgen", compgen_main, compgen_table, "[-abcdefgjksuv] " SPECIFICATION_USAGE " [word]",
                  "List the names of the chosen kinds that start with WORD.");
BB_DEFINE_BUILTIN(complete, "complete", complete_main, complete_table,
                  "[-abcdefgjksuv] [-pr] [-DEI] " SPECIFICATION_USAGE " [name ...]",
                  "Keep or show how a terminal would complete each NAME's arguments.");
BB_DEFINE_BUILTIN(compopt, "compopt", compopt_main, NULL, "[-o|+o option] [-DEI] [name ...]",
                  "Fails: no completion is ever in progress.");
