/* -exec, -execdir, -ok and -okdir. Names reach the command as whole arguments, and are never parsed again. */
#include "commands/find/find.h"

enum { BATCH_BYTES = 128 * 1024 };

typedef struct bb_find_command {
    const bb_str *words; /* of a batch, without the braces */
    size_t word_count;
    bool batches;

    /* The next invocation. */
    bb_strs argv;
    size_t bytes;
    bb_str directory;
    bb_arena strings;
} command;

static bool has_braces(bb_str word)
{
    return bb_scan_find(word, BB_STR("{}")) != BB_NOT_FOUND;
}

static void check_batch(bb_call *call, const bb_find_node *node, const command *c)
{
    const char *name = node->primary->name;
    for (size_t i = 0; i < c->word_count; i++) {
        if (has_braces(c->words[i]))
            bb_fail(call, "Only one instance of {} is supported with %s ... +", name);
    }
    bb_str last = c->words[c->word_count];
    if (last.len != 2)
        bb_fail(call, "In %s the %s must appear by itself, but you specified %s",
                bb_quoted(call, bb_str_printf(call->heap, "%s ... {} +", name)), bb_quoted(call, BB_STR("{}")),
                bb_quoted(call, last));
}

void bb_find_parse_command(bb_find *find, bb_find_node *node, bb_str name)
{
    bb_call *call = find->call;
    if (bb_str_is(name, ";"))
        bb_fail(call, "invalid argument `;' to `%s'", node->primary->name);
    command *c = node->command = BB_NEW(call->heap, command);
    bb_arena_init(&c->strings, call->heap);
    c->words = &call->args[find->next - 1];
    for (c->word_count = 1;; c->word_count++) {
        if (find->next++ == call->arg_count)
            bb_fail(call, "missing argument to `%s'", node->primary->name);
        bb_str word = c->words[c->word_count];
        c->batches = bb_str_is(word, "+") && !(node->variant & BB_FIND_ASKS) && has_braces(c->words[c->word_count - 1]);
        if (c->batches || bb_str_is(word, ";"))
            break;
    }
    if (c->batches) {
        c->word_count--;
        check_batch(call, node, c);
        BB_VEC_PUSH(call->heap, &find->batches, c);
    }
}

static void add_argument(bb_find *find, command *c, bb_str argument)
{
    BB_VEC_PUSH(find->call->heap, &c->argv, argument);
    c->bytes += argument.len + 1;
}

static void clear(command *c)
{
    c->argv.count = c->bytes = 0;
    bb_arena_rewind(&c->strings, (bb_arena_mark){0});
}

static bool run_command(bb_find *find, command *c)
{
    bb_spawn spawn = {.argv = c->argv.items, .argc = c->argv.count, .directory = c->directory};
    for (size_t position = 0; position < find->outputs.used;)
        bb_writer_flush(bb_map_next(&find->outputs, &position)->value);
    int error = bb_spawn_check(find->call, &spawn), status = error ? 1 : bb_spawn_run(find->call, &spawn);
    if (error)
        bb_warn(find->call, "%s: %s", bb_quoted(find->call, spawn.argv[0]), bb_error_text(error));
    if (status == BB_STATUS_SIGNALED + BB_SIGPIPE)
        bb_warn(find->call, "%s terminated by signal %d", bb_quoted(find->call, spawn.argv[0]), BB_SIGPIPE);
    if (status && c->batches)
        find->call->status = 1;
    clear(c);
    return !status;
}

void bb_find_flush_commands(bb_find *find)
{
    for (size_t i = 0; i < find->batches.count; i++) {
        if (find->batches.items[i]->argv.count)
            run_command(find, find->batches.items[i]);
    }
}

static bb_str substitute(bb_find *find, command *c, bb_str word, bb_str name)
{
    bb_buf *text = &find->scratch;
    text->len = 0;
    for (size_t at; (at = bb_scan_find(word, BB_STR("{}"))) != BB_NOT_FOUND; word = bb_str_drop(word, at + 2)) {
        bb_tick_bytes(find->call->run, at + name.len);
        bb_buf_add(text, bb_str_take(word, at));
        bb_buf_add(text, name);
    }
    bb_buf_add(text, word);
    return bb_arena_clone(&c->strings, bb_buf_str(text));
}

/* The current entry as the command is to name it. */
static bb_str name_for(bb_find *find, command *c)
{
    bb_buf *text = &find->scratch;
    bb_str base = bb_path_base(find->walk.path);
    if (!c->directory.len || bb_str_is(base, "/"))
        return bb_arena_clone(&c->strings, find->walk.path);
    text->len = 0;
    bb_buf_add(text, BB_STR("./"));
    bb_buf_add(text, base);
    bb_buf_add_text(text, bb_str_last(find->walk.path) == '/' ? "/" : "");
    return bb_arena_clone(&c->strings, bb_buf_str(text));
}

bool bb_find_execute(bb_find *find, bb_find_node *node)
{
    command *c = node->command;
    bb_str path = find->walk.path;
    bb_str directory = node->variant & BB_FIND_IN_DIRECTORY ? bb_path_directory(path) : (bb_str){0};
    if (c->argv.count && (c->bytes + path.len >= BATCH_BYTES || !bb_str_eq(directory, c->directory)))
        run_command(find, c);
    if (!c->argv.count && directory.len)
        c->directory = bb_arena_clone(&c->strings, directory);
    bb_str name = name_for(find, c);
    for (size_t i = c->argv.count; i < c->word_count; i++)
        add_argument(find, c, has_braces(c->words[i]) ? substitute(find, c, c->words[i], name) : c->words[i]);
    if (c->batches) {
        add_argument(find, c, name);
        return true;
    }
    if (node->variant & BB_FIND_ASKS &&
        !bb_confirm(find->call, "< %.*s ... %.*s > ? ", BB_FMT(c->words[0]), BB_FMT(path))) {
        clear(c);
        return false;
    }
    return run_command(find, c);
}
