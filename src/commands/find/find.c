/* find: evaluates an expression for each file in a tree. Directories are read in byte order, tests run in the order
 * given whatever -O says, and there is no -D. The times of change and birth are that of modification. */
#include "commands/find/find.h"

void bb_find_report(bb_find *find, bb_str path, int error)
{
    bb_warn(find->call, "%s: %s", bb_quoted(find->call, path), bb_error_text(error));
    find->call->status = 1;
}

static void report_entry(bb_find *find)
{
    if (!find->ignores_races || find->walk.error != ENOENT || !find->walk.depth)
        bb_find_report(find, find->walk.path, find->walk.error);
}

const bb_stat *bb_find_stat(bb_find *find)
{
    const bb_stat *stat = bb_walk_stat(&find->walk);
    if (!stat)
        report_entry(find);
    return stat;
}

bb_zone *bb_find_zone(bb_find *find)
{
    if (!find->zone.heap)
        find->zone = bb_zone_of_call(find->call);
    return &find->zone;
}

static bool stops_at(bb_find *find, uint64_t *root_device)
{
    const bb_stat *stat = find->one_file_system ? bb_walk_stat(&find->walk) : NULL;
    if (stat && !find->walk.depth)
        *root_device = stat->device;
    return find->walk.depth >= find->max_depth || (stat && stat->device != *root_device);
}

/* Whether the expression is to be evaluated for the walk's current event. */
static bool is_visit(bb_find *find, uint64_t *root_device)
{
    bb_walk *walk = &find->walk;
    switch (walk->event) {
    case BB_WALK_FILE:
        return true;
    case BB_WALK_ENTER:
        if (!stops_at(find, root_device))
            return !find->depth_first;
        bb_walk_prune(walk);
        return true;
    case BB_WALK_UNREADABLE:
        report_entry(find);
        return find->depth_first;
    case BB_WALK_LEAVE:
        return find->depth_first;
    case BB_WALK_FAILED:
        report_entry(find);
        return false;
    case BB_WALK_LOOP:
        bb_warn(find->call, "File system loop detected; %s is part of the same file system loop as %s.",
                bb_quoted(find->call, walk->path), bb_quoted(find->call, walk->ancestor));
        find->call->status = 1;
    }
    return false;
}

static void search(bb_find *find, bb_find_node *expression, bb_str root)
{
    uint64_t root_device = 0;
    for (bb_walk_start(&find->walk, root); !find->quit && bb_walk_next(&find->walk);) {
        if (is_visit(find, &root_device) && find->walk.depth >= find->min_depth)
            expression->test(find, expression);
    }
}

static void search_listed_roots(bb_find *find, bb_find_node *expression)
{
    bb_call *call = find->call;
    int error;
    bb_reader *list = bb_open_input(call, find->roots_file, &error);
    if (!list)
        bb_fail(call, "cannot open %s for reading: %s", bb_quoted(call, find->roots_file), bb_error_text(error));
    const char *title =
        bb_quoted(call, bb_str_is(find->roots_file, "-") ? BB_STR("(standard input)") : find->roots_file);
    size_t number = 0;
    for (bb_str root; !find->quit && bb_next_listed_name(call, list, title, &number, &root);)
        search(find, expression, root);
    if (list->error)
        bb_find_report(find, find->roots_file, list->error);
}

static void read_leading_options(bb_find *find)
{
    for (; find->next < find->call->arg_count; find->next++) {
        bb_str word = find->call->args[find->next];
        uint64_t level;
        if (bb_str_is(word, "-P") || bb_str_is(word, "-H") || bb_str_is(word, "-L")) {
            find->follow = word.ptr[1] == 'P' ? BB_FOLLOW_NONE : word.ptr[1] == 'H' ? BB_FOLLOW_ROOTS : BB_FOLLOW_ALL;
        } else if (bb_str_skip(&word, BB_STR("-O"))) {
            if (!bb_parse_uint(word, &level))
                bb_fail(find->call, "Please specify a decimal number immediately after -O");
        } else {
            find->next += bb_str_is(word, "--");
            return;
        }
    }
}

static bool starts_expression(bb_str word)
{
    return word.len == 1 ? word.ptr[0] == '(' || word.ptr[0] == '!' : bb_str_at(word, 0) == '-';
}

static int run_find(bb_call *call)
{
    bb_find find = {.call = call, .scratch = bb_buf_new(call->heap), .max_depth = UINT64_MAX};
    bb_arena_init(&find.arena, call->heap);
    find.now = find.end_of_today = bb_vfs_now(call->vfs);
    read_leading_options(&find);
    size_t first_root = find.next;
    while (find.next < call->arg_count && !starts_expression(call->args[find.next]))
        find.next++;
    size_t end_of_roots = find.next;
    bb_find_node *expression = bb_find_parse(&find);
    if (find.has_delete && find.has_prune && !find.depth_first)
        bb_fail(call, "The -delete action automatically turns on -depth, but -prune does nothing when -depth is in "
                      "effect.  If you want to carry on anyway, just explicitly use the -depth option.");
    if (find.roots_file.ptr && first_root < end_of_roots) {
        bb_warn(call, "extra operand %s", bb_quoted(call, call->args[first_root]));
        bb_fail(call, "file operands cannot be combined with -files0-from");
    }
    find.depth_first |= find.has_delete;

    find.walk = bb_walk_new(call, find.follow);
    if (find.roots_file.ptr)
        search_listed_roots(&find, expression);
    else if (first_root == end_of_roots)
        search(&find, expression, BB_STR("."));
    for (size_t i = first_root; i < end_of_roots; i++)
        search(&find, expression, call->args[i]);
    bb_find_flush_commands(&find);
    for (size_t position = 0; position < find.outputs.used;)
        bb_close_output(call, bb_map_next(&find.outputs, &position)->value);
    return call->status;
}

const bb_command bb_command_find = {
    .name = "find",
    .main = run_find,
    .usage = "[-H|-L|-P] [PATH]... [EXPRESSION]",
    .summary = "Evaluate an expression for each file under the paths; by default, print each one under '.'.",
    .details =
        "Operators: ( E )  ! E  -not E  E -a E  E -and E  E E  E -o E  E -or E  E , E\n"
        "Options:   -maxdepth N  -mindepth N  -depth  -xdev  -mount  -follow  -daystart  -regextype TYPE\n"
        "           -files0-from FILE  -ignore_readdir_race  -noignore_readdir_race  -noleaf  -warn  -nowarn\n"
        "Names:     -[i]name  -[i]path  -[i]wholename  -[i]lname  -[i]regex, each with a pattern\n"
        "Kinds:     -type [bcdflps]  -xtype [bcdflps]  -empty  -samefile FILE  -fstype TYPE\n"
        "Access:    -perm [-/]MODE  -readable  -writable  -executable  -user NAME  -group NAME  -nouser  -nogroup\n"
        "Numbers:   -size N[bcwkMG]  -links N  -inum N  -uid N  -gid N, where +N is more and -N is less\n"
        "Times:     -[acm]time DAYS  -[acm]min MINUTES  -used DAYS  -[ac]newer FILE  -newer[acm][acm] FILE\n"
        "           -newer[acm]t DATE\n"
        "Actions:   -print  -print0  -printf FORMAT  -ls  -fprint FILE  -fprint0 FILE  -fprintf FILE FORMAT\n"
        "           -fls FILE  -delete  -prune  -quit  -true  -false  -exec[dir] COMMAND ;\n"
        "           -exec[dir] COMMAND {} +  -ok[dir] COMMAND ;\n",
    .version = "(GNU findutils) 4.9.0",
};
