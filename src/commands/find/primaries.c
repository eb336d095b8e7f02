/* The tests, options and smaller actions of find. */
#include "base/real.h"
#include "commands/find/find.h"
#include "commands/standard_options.h"

enum { MINUTE = 60, DAY = BB_SECONDS_PER_DAY };

/* Variants. */
enum { IGNORE_CASE = 1, ACCESS_TIME = 1, IN_MINUTES = 2 };
enum { LINKS, INODE, OWNER, SIZE };
enum {
    DEPTH_FIRST,
    ONE_FILE_SYSTEM,
    IGNORE_RACES,
    HEED_RACES,
    MIN_DEPTH,
    MAX_DEPTH,
    ROOTS_FILE,
    FOLLOW,
    DAY_START,
    WARN,
    NO_WARN
};

static BB_NORETURN void refuse_argument(bb_find *find, const bb_find_node *node, bb_str argument)
{
    bb_fail(find->call, "invalid argument `%.*s' to `%s'", BB_FMT(argument), node->primary->name);
}

static bool constant(bb_find *find, bb_find_node *node)
{
    (void)find;
    return node->variant;
}

bool bb_find_always(bb_find *find, bb_find_node *node)
{
    (void)find, (void)node;
    return true;
}

/* Names. */

static bb_str base_name(const bb_find *find)
{
    return find->walk.depth ? find->walk.name : bb_path_base(find->walk.name);
}

static void parse_glob(bb_find *find, bb_find_node *node, bb_str pattern)
{
    unsigned flags = (node->variant == IGNORE_CASE ? BB_GLOB_IGNORE_CASE : 0) | (find->call->utf8 ? 0 : BB_GLOB_BYTES);
    node->glob = bb_glob_compile(&find->arena, pattern, flags);
}

static void parse_path(bb_find *find, bb_find_node *node, bb_str pattern)
{
    parse_glob(find, node, pattern);
    bool may_match = bb_str_last(pattern) != '/';
    for (size_t i = 0; !may_match && i < find->call->arg_count && bb_str_at(find->call->args[i], 0) != '-'; i++)
        may_match = bb_glob_match(find->call->run, node->glob, find->call->args[i]);
    if (!may_match)
        bb_warn(find->call, "warning: %s %.*s will not match anything because it ends with /.", node->primary->name,
                BB_FMT(pattern));
}

static bool test_name(bb_find *find, bb_find_node *node)
{
    return bb_glob_match(find->call->run, node->glob, base_name(find));
}

static bool test_path(bb_find *find, bb_find_node *node)
{
    return bb_glob_match(find->call->run, node->glob, find->walk.path);
}

static bool test_link_name(bb_find *find, bb_find_node *node)
{
    if (find->walk.type != BB_TYPE_SYMLINK)
        return false;
    bb_str target = bb_link_target(find->call, find->walk.path);
    bool matches = target.ptr && bb_glob_match(find->call->run, node->glob, target);
    bb_str_free(find->call->heap, target);
    return matches;
}

static const struct {
    const char *name;
    bb_regex_dialect dialect;
    bool is_emacs;
} regex_types[] = {
    {"findutils-default", BB_REGEX_BASIC, true},
    {"ed", BB_REGEX_BASIC, false},
    {"emacs", BB_REGEX_BASIC, true},
    {"gnu-awk", BB_REGEX_AWK, false},
    {"grep", BB_REGEX_BASIC, false},
    {"posix-awk", BB_REGEX_AWK, false},
    {"awk", BB_REGEX_AWK, false},
    {"posix-basic", BB_REGEX_BASIC, false},
    {"posix-egrep", BB_REGEX_EXTENDED, false},
    {"egrep", BB_REGEX_EXTENDED, false},
    {"posix-extended", BB_REGEX_EXTENDED, false},
    {"posix-minimal-basic", BB_REGEX_BASIC, false},
    {"sed", BB_REGEX_BASIC, false},
};

static void parse_regex_type(bb_find *find, bb_find_node *node, bb_str name)
{
    (void)node;
    bb_buf valid = bb_buf_new(find->call->heap);
    for (find->regex_type = 0; find->regex_type < BB_COUNT(regex_types); find->regex_type++) {
        bb_str known = bb_str_of(regex_types[find->regex_type].name);
        if (bb_str_eq(name, known))
            return;
        bb_buf_printf(&valid, "%s%s", valid.len ? ", " : "", bb_quoted(find->call, known));
    }
    bb_fail(find->call, "Unknown regular expression type %s; valid types are %s.", bb_quoted(find->call, name),
            bb_buf_c_string(&valid));
}

/* With no classes, a bracket inside brackets stands for itself. */
static void add_set(bb_buf *out, bb_str set)
{
    for (size_t i = 0; i < set.len; i++)
        bb_buf_add(out, i && set.ptr[i] == '[' ? BB_STR("[.[.]") : bb_str_slice(set, i, i + 1));
}

/* Emacs differs from the basic dialect in that + and ? are operators as they stand, and there are no intervals. */
static bb_str basic_from_emacs(bb_buf *out, bb_str pattern)
{
    for (size_t length; pattern.len; pattern = bb_str_drop(pattern, length)) {
        char first = pattern.ptr[0], second = bb_str_at(pattern, 1);
        length = first == '\\' ? 2 : 1;
        if (first == '[') {
            length = second == '^' ? 3 : 2;
            length += BB_MIN(bb_str_find(bb_str_drop(pattern, length), ']'), pattern.len) + 1;
            add_set(out, bb_str_take(pattern, length));
            continue;
        }
        if (first == '+' || first == '?')
            bb_buf_add_byte(out, '\\');
        if (first == '\\' && bb_str_has(BB_STR("+?{}"), second))
            bb_buf_add_byte(out, second);
        else
            bb_buf_add(out, bb_str_take(pattern, length));
    }
    return bb_buf_str(out);
}

static void parse_regex(bb_find *find, bb_find_node *node, bb_str pattern)
{
    bb_call *call = find->call;
    unsigned flags = BB_REGEX_WHOLE | (node->variant ? BB_REGEX_IGNORE_CASE : 0) | (call->utf8 ? 0 : BB_REGEX_BYTES);
    find->scratch.len = 0;
    bb_str source = regex_types[find->regex_type].is_emacs ? basic_from_emacs(&find->scratch, pattern) : pattern;
    const char *error;
    node->regex = bb_regex_compile(call->heap, source, regex_types[find->regex_type].dialect, flags, &error);
    if (!node->regex)
        bb_fail(call, "failed to compile regular expression '%.*s': %s", BB_FMT(pattern), error);
}

static bool test_regex(bb_find *find, bb_find_node *node)
{
    return bb_regex_test(node->regex, find->walk.path);
}

/* Types and modes. */

static uint64_t type_bit(char letter)
{
    return UINT64_C(1) << (letter - 'a');
}

static void parse_type(bb_find *find, bb_find_node *node, bb_str letters)
{
    bb_call *call = find->call;
    const char *name = node->primary->name;
    if (!letters.len)
        bb_fail(call, "Arguments to %s should contain at least one letter", name);
    for (size_t i = 0; i < letters.len; i += 2) {
        char letter = letters.ptr[i];
        if (!bb_str_has(BB_STR("bcdflps"), letter))
            bb_fail(call, "Unknown argument to %s: %c", name, letter);
        if (node->number & type_bit(letter))
            bb_fail(call, "Duplicate file type '%c' in the argument list to %s.", letter, name);
        if (i + 1 < letters.len && letters.ptr[i + 1] != ',')
            bb_fail(call, "Must separate multiple arguments to %s using: ','", name);
        if (i + 2 == letters.len)
            bb_fail(call, "Last file type in list argument to %s is missing, i.e., list is ending on: ','", name);
        node->number |= type_bit(letter);
    }
}

static bool test_type(bb_find *find, bb_find_node *node)
{
    return node->number & type_bit(bb_find_type_letter(find->walk.type));
}

/* A link counts as -type does not count it. */
static bool test_other_type(bb_find *find, bb_find_node *node)
{
    bb_stat target;
    bb_file_type type = find->walk.followed ? BB_TYPE_SYMLINK : find->walk.type;
    if (find->walk.type == BB_TYPE_SYMLINK && !bb_vfs_stat(find->call->vfs, find->walk.path, &target))
        type = target.type;
    return node->number & type_bit(bb_find_type_letter(type));
}

static void parse_mode(bb_find *find, bb_find_node *node, bb_str text)
{
    node->sign = bb_str_at(text, 0);
    bb_str spec = bb_str_drop(text, node->sign == '-' || node->sign == '/');
    if ((node->sign == '+' && bb_is_digit(bb_str_at(text, 1))) || !bb_mode_adjust(spec, false, 0, &node->file_mode) ||
        !bb_mode_adjust(spec, true, 0, &node->directory_mode))
        bb_fail(find->call, "invalid mode %s", bb_quoted(find->call, text));
    if (node->sign == '/' && !node->file_mode)
        bb_warn(find->call,
                "warning: you have specified a mode pattern %.*s (which is equivalent to /000). The meaning of -perm "
                "/000 has now been changed to be consistent with -perm -000; that is, while it used to match no files, "
                "it now matches all files.",
                BB_FMT(text));
}

static bool test_mode(bb_find *find, bb_find_node *node)
{
    const bb_stat *stat = bb_find_stat(find);
    uint32_t wanted = find->walk.type == BB_TYPE_DIRECTORY ? node->directory_mode : node->file_mode;
    if (!stat)
        return false;
    if (node->sign == '/')
        return !wanted || stat->mode & wanted;
    return (node->sign == '-' ? stat->mode & wanted : stat->mode) == wanted;
}

static bool test_access(bb_find *find, bb_find_node *node)
{
    return !bb_vfs_access(find->call->vfs, find->walk.path, (unsigned)node->variant);
}

static bool test_empty(bb_find *find, bb_find_node *node)
{
    (void)node;
    if (find->walk.type == BB_TYPE_DIRECTORY) {
        bb_listing listing;
        int error = bb_vfs_list(find->call->vfs, find->walk.path, find->call->heap, &listing);
        if (error)
            bb_find_report(find, find->walk.path, error);
        bb_free(find->call->heap, listing.items);
        return !error && !listing.count;
    }
    const bb_stat *stat = find->walk.type == BB_TYPE_FILE ? bb_find_stat(find) : NULL;
    return stat && !stat->size;
}

/* Numbers. */

static bb_str take_sign(bb_find_node *node, bb_str text)
{
    node->sign = bb_str_at(text, 0);
    return bb_str_drop(text, node->sign == '+' || node->sign == '-');
}

static void parse_number(bb_find *find, bb_find_node *node, bb_str text)
{
    if (!bb_parse_uint(take_sign(node, text), &node->number))
        refuse_argument(find, node, text);
}

static void parse_size(bb_find *find, bb_find_node *node, bb_str text)
{
    static const uint64_t units[] = {BB_SECTOR, 1, 2, 1 << 10, 1 << 20, 1 << 30};
    if (!text.len)
        bb_fail(find->call, "invalid null argument to -size");
    bool has_unit = !bb_is_digit(bb_str_last(text));
    size_t unit = has_unit ? bb_str_find(BB_STR("bcwkMG"), bb_str_last(text)) : 0;
    if (unit == BB_NOT_FOUND)
        bb_fail(find->call, "invalid -size type `%c'", bb_str_last(text));
    node->unit = units[unit];
    if (!bb_parse_uint(bb_str_drop_last(take_sign(node, text), has_unit), &node->number))
        bb_fail(find->call, "Invalid argument `%.*s' to -size", BB_FMT(text));
}

static void parse_owner(bb_find *find, bb_find_node *node, bb_str name)
{
    node->number = BB_USER_ID;
    if (bb_str_is(name, "root"))
        node->number = 0;
    else if (!bb_str_is(name, BB_USER_NAME) && !bb_parse_uint(name, &node->number))
        bb_fail(find->call, "%s is not the name of %s", bb_quoted(find->call, name),
                node->primary->name[1] == 'u' ? "a known user" : "an existing group");
}

static bool test_number(bb_find *find, bb_find_node *node)
{
    const bb_stat *stat = bb_find_stat(find);
    if (!stat)
        return false;
    uint64_t value = node->variant == LINKS ? stat->links : node->variant == INODE ? stat->inode : BB_USER_ID;
    if (node->variant == SIZE)
        value = (bb_apparent_size(stat) + node->unit - 1) / node->unit;
    return node->sign == '+' ? value > node->number : node->sign == '-' ? value < node->number : value == node->number;
}

static void parse_filesystem(bb_find *find, bb_find_node *node, bb_str name)
{
    (void)find;
    node->variant = bb_str_is(name, BB_FILESYSTEM_TYPE);
}

/* Times. */

static double seconds_between(bb_time earlier, bb_time later)
{
    return (double)later.seconds - (double)earlier.seconds + (later.nanoseconds - earlier.nanoseconds) / 1e9;
}

static bb_time time_of(const bb_stat *stat, bool accessed)
{
    return accessed ? stat->accessed : stat->modified;
}

static bool has_age(const bb_find_node *node, double age)
{
    if (node->sign == '+' || node->sign == '-')
        return (age >= node->seconds) == (node->sign == '+');
    return age < node->seconds && age >= node->seconds - (node->variant & IN_MINUTES ? MINUTE : DAY);
}

static bool test_age(bb_find *find, bb_find_node *node)
{
    const bb_stat *stat = bb_find_stat(find);
    return stat && has_age(node, seconds_between(time_of(stat, node->variant & ACCESS_TIME), node->time));
}

static bool test_used(bb_find *find, bb_find_node *node)
{
    const bb_stat *stat = bb_find_stat(find);
    return stat && bb_time_compare(stat->accessed, stat->modified) >= 0 &&
           has_age(node, seconds_between(stat->modified, stat->accessed));
}

static void parse_age(bb_find *find, bb_find_node *node, bb_str text)
{
    bb_str number = take_sign(node, text);
    double count;
    if (!number.len || bb_scan_real(number, &count) != number.len)
        refuse_argument(find, node, text);
    node->time = find->end_of_today;
    /* Days are rounded down and minutes up. */
    node->seconds = node->variant & IN_MINUTES ? count * MINUTE : (count + (node->sign != '-')) * DAY;
    /* GNU's -mtime -N allows one second more, and so takes a file that was just set to N days ago. */
    node->seconds += node->sign == '-' && !(node->variant & IN_MINUTES) && node->test != test_used;
}

static bb_stat stat_of_argument(bb_find *find, bb_str path)
{
    bb_stat stat;
    int error = find->follow == BB_FOLLOW_NONE ? ENOENT : bb_vfs_stat(find->call->vfs, path, &stat);
    if (error && (error = bb_vfs_lstat(find->call->vfs, path, &stat))) {
        bb_find_report(find, path, error);
        bb_exit(find->call, 1);
    }
    return stat;
}

static void parse_newer(bb_find *find, bb_find_node *node, bb_str path)
{
    node->time = stat_of_argument(find, path).modified;
}

/* -newerXY compares the entry's time X with the reference's time Y. */
static void parse_newer_by_letters(bb_find *find, bb_find_node *node, bb_str word)
{
    bb_call *call = find->call;
    char own = word.ptr[word.len - 2], other = bb_str_last(word);
    if (!bb_str_has(BB_STR("aBcm"), own) || !bb_str_has(BB_STR("aBcmt"), other))
        bb_fail(call, "invalid predicate `%.*s'", BB_FMT(word));
    if (find->next == call->arg_count)
        bb_fail(call, "The %s test needs an argument", bb_quoted(call, word));
    bb_str argument = call->args[find->next++];
    node->variant = own == 'a' ? ACCESS_TIME : 0;
    if (other != 't') {
        bb_stat reference = stat_of_argument(find, argument);
        node->time = time_of(&reference, other == 'a');
    } else if (!bb_parse_date(bb_find_zone(find), argument, find->now, &node->time)) {
        bb_fail(call, "I cannot figure out how to interpret %s as a date or time", bb_quoted(call, argument));
    }
}

static bool test_newer(bb_find *find, bb_find_node *node)
{
    const bb_stat *stat = bb_find_stat(find);
    return stat && bb_time_compare(time_of(stat, node->variant & ACCESS_TIME), node->time) > 0;
}

static void parse_same_file(bb_find *find, bb_find_node *node, bb_str path)
{
    node->reference = stat_of_argument(find, path);
}

static bool test_same_file(bb_find *find, bb_find_node *node)
{
    const bb_stat *stat = bb_find_stat(find);
    return stat && bb_stat_same_file(stat, &node->reference);
}

/* Options. */

static void parse_option(bb_find *find, bb_find_node *node, bb_str argument)
{
    const char *name = node->primary->name, *test = find->first_test;
    if (find->warns && test && node->variant < FOLLOW)
        bb_warn(find->call,
                "warning: you have specified the global option %s after the argument %s, but global options are not "
                "positional, i.e., %s affects tests specified before it as well as those specified after it.  Please "
                "specify global options before other arguments.",
                name, test, name);
    bb_civil today;
    switch (node->variant) {
    case WARN:
    case NO_WARN:
        find->warns = node->variant == WARN;
        break;
    case DEPTH_FIRST:
        find->depth_first = true;
        break;
    case ONE_FILE_SYSTEM:
        find->one_file_system = true;
        break;
    case IGNORE_RACES:
    case HEED_RACES:
        find->ignores_races = node->variant == IGNORE_RACES;
        break;
    case FOLLOW:
        find->follow = BB_FOLLOW_ALL;
        break;
    case DAY_START:
        today = bb_zone_civil(bb_find_zone(find), find->now);
        find->end_of_today =
            (bb_time){find->now.seconds + DAY - ((today.hour * 60 + today.minute) * 60 + today.second), 0};
        break;
    case ROOTS_FILE:
        find->roots_file = argument;
        break;
    default:
        if (!bb_parse_uint(argument, node->variant == MIN_DEPTH ? &find->min_depth : &find->max_depth))
            bb_fail(find->call, "Expected a positive decimal integer argument to %s, but got %s", name,
                    bb_quoted(find->call, argument));
    }
}

static void parse_context(bb_find *find, bb_find_node *node, bb_str context)
{
    (void)node, (void)context;
    bb_fail(find->call, "invalid predicate -context: SELinux is not enabled.");
}

static void parse_standard_option(bb_find *find, bb_find_node *node, bb_str word)
{
    (void)node;
    bb_answer_standard_option(find->call, bb_str_last(word) == 'p' ? &bb_option_help : &bb_option_version);
}

/* Actions. */

/* Actions that name the same file share one writer. */
static void parse_output(bb_find *find, bb_find_node *node, bb_str path)
{
    if (bb_str_is(path, "/dev/stdout"))
        return;
    bb_map_entry *entry = bb_map_put(find->call->heap, &find->outputs, path);
    int error;
    if (!entry->value && !(entry->value = bb_open_output(find->call, path, BB_OPEN_REPLACE, &error))) {
        bb_find_report(find, path, error);
        bb_exit(find->call, 1);
    }
    node->out = entry->value;
}

static void parse_format(bb_find *find, bb_find_node *node, bb_str argument)
{
    if (node->primary->argument_count == 2) {
        parse_output(find, node, argument);
        argument = find->call->args[find->next++];
    }
    node->format = bb_find_parse_format(find, argument);
}

static bool print_path(bb_find *find, bb_find_node *node)
{
    bb_write_record(node->out, find->walk.path, (char)node->variant);
    return true;
}

static bool prune(bb_find *find, bb_find_node *node)
{
    (void)node;
    bb_walk_prune(&find->walk);
    return true;
}

static bool quit(bb_find *find, bb_find_node *node)
{
    (void)node;
    return find->quit = true;
}

static bool delete_entry(bb_find *find, bb_find_node *node)
{
    (void)node;
    bb_call *call = find->call;
    const bb_walk *walk = &find->walk;
    if (bb_str_is(walk->path, "."))
        return true;
    int error =
        (walk->type == BB_TYPE_DIRECTORY && !walk->followed ? bb_vfs_rmdir : bb_vfs_unlink)(call->vfs, walk->path);
    if (!error || (error == ENOENT && find->ignores_races))
        return true;
    bb_warn(call, "cannot delete %s: %s", bb_quoted(call, walk->path), bb_error_text(error));
    call->status = 1;
    return false;
}

static void note_action(bb_find *find, bb_find_node *node, bb_str word)
{
    (void)word;
    find->has_prune |= node->test == prune;
    find->has_delete |= node->test == delete_entry;
}

#define TEST(name, arguments, parse, test, variant)  \
    {                                                \
        name, arguments, parse, test, variant, false \
    }
#define OPTION(name, arguments, variant)                              \
    {                                                                 \
        name, arguments, parse_option, bb_find_always, variant, false \
    }
#define ACTION(name, arguments, parse, test, variant) \
    {                                                 \
        name, arguments, parse, test, variant, true   \
    }

/* The commonest come first. */
static const bb_find_primary primaries[] = {
    TEST("-name", 1, parse_glob, test_name, 0),
    TEST("-type", 1, parse_type, test_type, 0),
    ACTION("-print", 0, NULL, print_path, '\n'),
    TEST("-iname", 1, parse_glob, test_name, IGNORE_CASE),
    TEST("-path", 1, parse_path, test_path, 0),
    TEST("-ipath", 1, parse_path, test_path, IGNORE_CASE),
    TEST("-wholename", 1, parse_path, test_path, 0),
    TEST("-iwholename", 1, parse_path, test_path, IGNORE_CASE),
    TEST("-lname", 1, parse_glob, test_link_name, 0),
    TEST("-ilname", 1, parse_glob, test_link_name, IGNORE_CASE),
    TEST("-regex", 1, parse_regex, test_regex, 0),
    TEST("-iregex", 1, parse_regex, test_regex, IGNORE_CASE),
    TEST("-regextype", 1, parse_regex_type, bb_find_always, 0),
    TEST("-xtype", 1, parse_type, test_other_type, 0),
    TEST("-perm", 1, parse_mode, test_mode, 0),
    TEST("-readable", 0, NULL, test_access, BB_MAY_READ),
    TEST("-writable", 0, NULL, test_access, BB_MAY_WRITE),
    TEST("-executable", 0, NULL, test_access, BB_MAY_EXECUTE),
    TEST("-empty", 0, NULL, test_empty, 0),
    TEST("-size", 1, parse_size, test_number, SIZE),
    TEST("-links", 1, parse_number, test_number, LINKS),
    TEST("-inum", 1, parse_number, test_number, INODE),
    TEST("-uid", 1, parse_number, test_number, OWNER),
    TEST("-gid", 1, parse_number, test_number, OWNER),
    TEST("-user", 1, parse_owner, test_number, OWNER),
    TEST("-group", 1, parse_owner, test_number, OWNER),
    TEST("-nouser", 0, NULL, constant, false),
    TEST("-nogroup", 0, NULL, constant, false),
    TEST("-true", 0, NULL, constant, true),
    TEST("-false", 0, NULL, constant, false),
    TEST("-fstype", 1, parse_filesystem, constant, 0),
    TEST("-context", 1, parse_context, constant, false),
    TEST("-samefile", 1, parse_same_file, test_same_file, 0),
    TEST("-mtime", 1, parse_age, test_age, 0),
    TEST("-ctime", 1, parse_age, test_age, 0),
    TEST("-atime", 1, parse_age, test_age, ACCESS_TIME),
    TEST("-mmin", 1, parse_age, test_age, IN_MINUTES),
    TEST("-cmin", 1, parse_age, test_age, IN_MINUTES),
    TEST("-amin", 1, parse_age, test_age, IN_MINUTES | ACCESS_TIME),
    TEST("-used", 1, parse_age, test_used, 0),
    TEST("-newer", 1, parse_newer, test_newer, 0),
    TEST("-cnewer", 1, parse_newer, test_newer, 0),
    TEST("-anewer", 1, parse_newer, test_newer, ACCESS_TIME),

    OPTION("-maxdepth", 1, MAX_DEPTH),
    OPTION("-mindepth", 1, MIN_DEPTH),
    OPTION("-depth", 0, DEPTH_FIRST),
    OPTION("-d", 0, DEPTH_FIRST),
    OPTION("-xdev", 0, ONE_FILE_SYSTEM),
    OPTION("-mount", 0, ONE_FILE_SYSTEM),
    OPTION("-ignore_readdir_race", 0, IGNORE_RACES),
    OPTION("-noignore_readdir_race", 0, HEED_RACES),
    OPTION("-follow", 0, FOLLOW),
    OPTION("-daystart", 0, DAY_START),
    OPTION("-files0-from", 1, ROOTS_FILE),
    TEST("-noleaf", 0, NULL, bb_find_always, 0),
    OPTION("-warn", 0, WARN),
    OPTION("-nowarn", 0, NO_WARN),
    TEST("-help", 0, parse_standard_option, bb_find_always, 0),
    TEST("--help", 0, parse_standard_option, bb_find_always, 0),
    TEST("-version", 0, parse_standard_option, bb_find_always, 0),
    TEST("--version", 0, parse_standard_option, bb_find_always, 0),

    TEST("-prune", 0, note_action, prune, 0),
    TEST("-quit", 0, NULL, quit, 0),
    ACTION("-print0", 0, NULL, print_path, '\0'),
    ACTION("-fprint", 1, parse_output, print_path, '\n'),
    ACTION("-fprint0", 1, parse_output, print_path, '\0'),
    ACTION("-printf", 1, parse_format, bb_find_print_format, 0),
    ACTION("-fprintf", 2, parse_format, bb_find_print_format, 0),
    ACTION("-ls", 0, NULL, bb_find_list, 0),
    ACTION("-fls", 1, parse_output, bb_find_list, 0),
    ACTION("-delete", 0, note_action, delete_entry, 0),
    ACTION("-exec", 1, bb_find_parse_command, bb_find_execute, 0),
    ACTION("-execdir", 1, bb_find_parse_command, bb_find_execute, BB_FIND_IN_DIRECTORY),
    ACTION("-ok", 1, bb_find_parse_command, bb_find_execute, BB_FIND_ASKS),
    ACTION("-okdir", 1, bb_find_parse_command, bb_find_execute, BB_FIND_ASKS | BB_FIND_IN_DIRECTORY),
};

const bb_find_primary *bb_find_primary_named(bb_str word)
{
    static const bb_find_primary newer_by_letters = TEST("-newerXY", 0, parse_newer_by_letters, test_newer, 0);
    for (size_t i = 0; i < BB_COUNT(primaries); i++) {
        if (bb_str_is(word, primaries[i].name))
            return &primaries[i];
    }
    return bb_str_is(bb_str_drop_last(word, 2), "-newer") ? &newer_by_letters : NULL;
}
