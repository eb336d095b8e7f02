/* tar: its command line. Directories are archived in byte order, owners are never restored, and there are no tapes,
 * volumes or increments. Unlike GNU tar it does not extract through a link that leads out of the destination, even one
 * that was there before. */
#include "commands/archive/tar.h"
#include "commands/standard_options.h"
#include "fs/path.h"

enum { STATUS_BAD_OPTION = 64 };

enum {
    OPERATION = 1,
    VERBOSE,
    DIRECTORY,
    FILES_FROM,
    EXCLUDE,
    EXCLUDE_FROM,
    EXCLUDE_BACKUPS,
    EXCLUDE_VCS,
    STRIP,
    TRANSFORM,
    FORMAT,
    SORT,
    COMPRESSOR,
    WARNING,
    COMPRESSION, /* plus a bb_compression */
};

static const bb_option options[] = {
    {'c', "create", NULL, "make an archive", BB_KEY(OPERATION)},
    {'r', "append", NULL, "add files to the end of an archive", BB_KEY(OPERATION)},
    {'u', "update", NULL, "add the files that are newer than their members", BB_KEY(OPERATION)},
    {'t', "list", NULL, "list the members", BB_KEY(OPERATION)},
    {'x', "extract", NULL, "extract the members", BB_KEY(OPERATION)},
    {0, "get", NULL, NULL, BB_KEY(OPERATION)},
    {'d', "diff", NULL, "compare the members with the files", BB_KEY(OPERATION)},
    {0, "compare", NULL, NULL, BB_KEY(OPERATION)},
    {0, "delete", NULL, "remove members from an archive", BB_KEY(OPERATION)},
    {'f', "file", "ARCHIVE", "in place of standard input or output", BB_TEXT(bb_tar, file)},
    {'z', "gzip", NULL, "the archive is compressed with gzip", BB_KEY(COMPRESSION + BB_GZIP)},
    {0, "gunzip", NULL, NULL, BB_KEY(COMPRESSION + BB_GZIP)},
    {0, "ungzip", NULL, NULL, BB_KEY(COMPRESSION + BB_GZIP)},
    {'j', "bzip2", NULL, "with bzip2", BB_KEY(COMPRESSION + BB_BZIP2)},
    {'J', "xz", NULL, "with xz", BB_KEY(COMPRESSION + BB_XZ)},
    {0, "zstd", NULL, "with zstd", BB_KEY(COMPRESSION + BB_ZSTD)},
    {'I', "use-compress-program", "PROGRAM", "one of those, or pigz; gzip may have a level", BB_KEY(COMPRESSOR)},
    {'a', "auto-compress", NULL, "compress as the ending of the archive's name says", BB_FLAG(bb_tar, auto_compress)},
    {'i', "ignore-zeros", NULL, "read on after the end of an archive", BB_FLAG(bb_tar, ignores_zeros)},
    {'v', "verbose", NULL, "list the members as well, or in more detail", BB_KEY(VERBOSE)},
    {'C', "directory", "DIRECTORY", "go there for the names that follow", BB_KEY(DIRECTORY)},
    {'T', "files-from", "FILE", "read names from a file", BB_KEY(FILES_FROM)},
    {0, "null", NULL, "those names end with NUL", BB_FLAG(bb_tar, null)},
    {0, "no-null", NULL, "they end with a newline", BB_CLEAR(bb_tar, null)},
    {0, "verbatim-files-from", NULL, "none of them is an option, as is always so", BB_KEY(0)},
    {0, "exclude", "PATTERN", "leave out the names that match", BB_KEY(EXCLUDE)},
    {'X', "exclude-from", "FILE", "read such patterns from a file", BB_KEY(EXCLUDE_FROM)},
    {0, "exclude-vcs", NULL, "leave out the files of version control systems", BB_KEY(EXCLUDE_VCS)},
    {0, "exclude-backups", NULL, "leave out editors' backups and locks", BB_KEY(EXCLUDE_BACKUPS)},
    {'N', "newer", "DATE", "archive only files that were modified since then", BB_TEXT(bb_tar, newer_than)},
    {0, "newer-mtime", "DATE", NULL, BB_TEXT(bb_tar, newer_than)},
    {0, "after-date", "DATE", NULL, BB_TEXT(bb_tar, newer_than)},
    {0, "one-file-system", NULL, "stay on the filesystem of each name", BB_FLAG(bb_tar, one_file_system)},
    {0, "ignore-case", NULL, "patterns match in either case", BB_FLAG(bb_tar, context.ignores_case)},
    {0, "no-ignore-case", NULL, "they match only as written", BB_CLEAR(bb_tar, context.ignores_case)},
    {0, "wildcards", NULL, "the names of members are patterns", BB_FLAG(bb_tar, context.wildcards)},
    {0, "no-wildcards", NULL, "nothing is a pattern", BB_FLAG(bb_tar, context.no_wildcards)},
    {0, "anchored", NULL, "patterns match from the start of a name", BB_FLAG(bb_tar, context.anchored)},
    {0, "no-anchored", NULL, "patterns match from any component", BB_FLAG(bb_tar, context.unanchored)},
    {0, "recursion", NULL, "take what is in directories", BB_CLEAR(bb_tar, context.no_recursion)},
    {0, "no-recursion", NULL, "take directories alone", BB_FLAG(bb_tar, context.no_recursion)},
    {0, "strip-components", "N", "drop the first N components of extracted names", BB_KEY(STRIP)},
    {0, "one-top-level", "[DIR]", "extract into one directory, named after the archive",
     BB_TEXT(bb_tar, top_directory)},
    {0, "transform", "s/OLD/NEW/", "rewrite names as sed would; the flags are g, i, x and S", BB_KEY(TRANSFORM)},
    {0, "xform", "s/OLD/NEW/", NULL, BB_KEY(TRANSFORM)},
    {0, "show-transformed-names", NULL, "list the names as rewritten", BB_FLAG(bb_tar, shows_new_names)},
    {'P', "absolute-names", NULL, "keep leading slashes and ..", BB_FLAG(bb_tar, absolute_names)},
    {'O', "to-stdout", NULL, "extract to standard output", BB_FLAG(bb_tar, to_stdout)},
    {0, "overwrite", NULL, "write into existing files", BB_CHOICE(bb_tar, overwriting, BB_TAR_OVERWRITE)},
    {'U', "unlink-first", NULL, "replace existing files (the default)", BB_CHOICE(bb_tar, overwriting, BB_TAR_REPLACE)},
    {'k', "keep-old-files", NULL, "an existing file is an error", BB_CHOICE(bb_tar, overwriting, BB_TAR_KEEP_OLD)},
    {0, "skip-old-files", NULL, "pass over existing files", BB_CHOICE(bb_tar, overwriting, BB_TAR_SKIP_OLD)},
    {0, "keep-newer-files", NULL, "replace only older files", BB_CHOICE(bb_tar, overwriting, BB_TAR_KEEP_NEWER)},
    {0, "no-overwrite-dir", NULL, "leave the modes of existing directories", BB_FLAG(bb_tar, keeps_directories)},
    {'p', "preserve-permissions", NULL, "do not apply the umask", BB_FLAG(bb_tar, exact_modes)},
    {0, "same-permissions", NULL, NULL, BB_FLAG(bb_tar, exact_modes)},
    {0, "no-same-permissions", NULL, "apply the umask", BB_CLEAR(bb_tar, exact_modes)},
    {'o', "no-same-owner", NULL, "extract as yourself, as is always so", BB_KEY(0)},
    {'m', "touch", NULL, "do not restore times", BB_FLAG(bb_tar, fresh_times)},
    {'h', "dereference", NULL, "archive what symbolic links point to", BB_FLAG(bb_tar, dereference)},
    {0, "hard-dereference", NULL, "archive each hard link as a file", BB_FLAG(bb_tar, copy_hard_links)},
    {0, "remove-files", NULL, "remove what has been archived", BB_FLAG(bb_tar, remove_files)},
    {0, "ignore-failed-read", NULL, "an unreadable file is only a warning", BB_FLAG(bb_tar, ignore_failed_read)},
    {'H', "format", "FORMAT", "gnu, ustar, or pax (also called posix)", BB_KEY(FORMAT)},
    {0, "posix", NULL, "as --format=pax", BB_CHOICE(bb_tar, format, BB_PACK_PAX)},
    {0, "sort", "ORDER", "none, name or inode; the order is always by name", BB_KEY(SORT)},
    {0, "owner", "USER", "the owner of new members", BB_TEXT(bb_tar, owner)},
    {0, "group", "GROUP", "their group", BB_TEXT(bb_tar, group)},
    {0, "mode", "CHANGES", "change their modes, as chmod would", BB_TEXT(bb_tar, mode)},
    {0, "mtime", "DATE", "their time", BB_TEXT(bb_tar, time)},
    {0, "clamp-mtime", NULL, "only for those that are newer", BB_FLAG(bb_tar, clamps_time)},
    {0, "numeric-owner", NULL, "use numbers for users and groups", BB_FLAG(bb_tar, numeric_owner)},
    {0, "full-time", NULL, "list times with seconds", BB_FLAG(bb_tar, full_time)},
    {0, "utc", NULL, "list in detail, with times in UTC", BB_FLAG(bb_tar, utc)},
    {0, "warning", "KEYWORD", "turn a warning on, or off with no-KEYWORD or none", BB_KEY(WARNING)},
    {'S', "sparse", NULL, "no effect: files have no holes or further attributes, and all are local", BB_KEY(0)},
    {0, "xattrs", NULL, NULL, BB_KEY(0)},
    {0, "no-xattrs", NULL, NULL, BB_KEY(0)},
    {0, "acls", NULL, NULL, BB_KEY(0)},
    {0, "no-acls", NULL, NULL, BB_KEY(0)},
    {0, "no-selinux", NULL, NULL, BB_KEY(0)},
    {0, "force-local", NULL, NULL, BB_KEY(0)},
    {0},
};

BB_NORETURN static void reject(bb_call *call, int status, const char *message)
{
    bb_warn(call, "%s\nTry 'tar --help' or 'tar --usage' for more information.", message);
    bb_exit(call, status);
}

/* "tar xzf FILE" becomes "tar -x -z -f FILE". */
static bb_strs expand_old_style(bb_call *call)
{
    bb_strs args = {0};
    bb_str letters = call->arg_count && bb_str_at(call->args[0], 0) != '-' ? call->args[0] : BB_STR("");
    size_t next = letters.len > 0;
    for (size_t i = 0; i < letters.len; i++) {
        BB_VEC_PUSH(call->heap, &args, bb_str_concat(call->heap, BB_STR("-"), bb_str_slice(letters, i, i + 1)));
        if (!bb_str_has(BB_STR("fCTXHIN"), letters.ptr[i]))
            continue;
        if (next == call->arg_count)
            reject(call, BB_TAR_FAILURE,
                   bb_str_printf(call->heap, "Old option '%c' requires an argument.", letters.ptr[i]).ptr);
        BB_VEC_PUSH(call->heap, &args, call->args[next++]);
    }
    while (next < call->arg_count)
        BB_VEC_PUSH(call->heap, &args, call->args[next++]);
    return args;
}

static void add_operand(bb_tar *tar, bb_str name)
{
    tar->context.exclusion_count = tar->exclusions.count;
    BB_VEC_PUSH(tar->call->heap, &tar->operands, (bb_tar_operand){name, tar->context});
}

static void add_exclusion(bb_tar *tar, bb_str text)
{
    BB_VEC_PUSH(
        tar->call->heap, &tar->exclusions,
        bb_tar_pattern_new(tar, text, !tar->context.no_wildcards, tar->context.anchored, tar->context.ignores_case));
}

static void add_listed_exclusion(bb_tar *tar, bb_str line)
{
    add_exclusion(tar, bb_str_trim_end(line));
}

static void add_each_line(bb_tar *tar, bb_str path, char terminator, void (*add)(bb_tar *, bb_str))
{
    int error;
    bb_reader *input = bb_open_input(tar->call, path, &error);
    if (!input)
        bb_tar_cannot_open(tar, path, error);
    for (bb_str line; bb_read_record(input, terminator, &line);)
        if (line.len)
            add(tar, bb_arena_clone(&tar->arena, line));
    bb_reader_close(input);
}

static void add_exclusions(bb_tar *tar, bb_str patterns)
{
    for (bb_str pattern; bb_str_split(&patterns, ' ', &pattern);)
        add_exclusion(tar, pattern);
}

/* The place of `word` among `words`, which have spaces between them; BB_NOT_FOUND if it is not there. */
static size_t position_in(const char *words, bb_str word)
{
    size_t position = 0;
    for (bb_str rest = bb_str_of(words), next; bb_str_split(&rest, ' ', &next); position++) {
        if (bb_str_eq(next, word))
            return position;
    }
    return BB_NOT_FOUND;
}

static size_t choose(bb_tar *tar, const char *words, bb_str word, const char *complaint)
{
    size_t position = position_in(words, word);
    if (position == BB_NOT_FOUND)
        reject(tar->call, BB_TAR_FAILURE, bb_str_printf(tar->call->heap, "%.*s: %s", BB_FMT(word), complaint).ptr);
    return position;
}

static void set_operation(bb_tar *tar, bb_str name)
{
    name = bb_str_is(name, "get") ? BB_STR("extract") : bb_str_is(name, "compare") ? BB_STR("diff") : name;
    bb_tar_operation operation = BB_TAR_CREATE + position_in("create append update list extract diff delete", name);
    if (tar->operation && tar->operation != operation)
        reject(tar->call, BB_TAR_FAILURE,
               "You may not specify more than one '-Acdtrux', '--delete' or  '--test-label' option");
    tar->operation = operation;
}

static void set_compression(bb_tar *tar, bb_compression compression)
{
    if (tar->compression && tar->compression != compression)
        reject(tar->call, BB_TAR_FAILURE, "Conflicting compression options");
    tar->compression = compression;
}

BB_NORETURN static void refuse_compression(bb_tar *tar, bb_str name)
{
    bb_fail(tar->call, "%s: Unsupported compression; there are gzip, bzip2, xz and zstd", bb_tar_shown(tar, name));
}

static void set_compressor(bb_tar *tar, bb_str command)
{
    bb_str program = {0}, rest = command;
    bb_str_split(&rest, ' ', &program);
    bb_compression kind = BB_GZIP;
    while (kind < BB_COMPRESSIONS && !bb_str_is(program, "pigz") && !bb_str_is(program, bb_compression_name(kind)))
        kind++;
    size_t level = rest.ptr ? position_in("-1 -2 -3 -4 -5 -6 -7 -8 -9", rest) : BB_DEFAULT_COMPRESSION - 1;
    if (kind == BB_COMPRESSIONS || level == BB_NOT_FOUND || (rest.ptr && kind != BB_GZIP))
        refuse_compression(tar, command);
    set_compression(tar, kind);
    tar->level = (int)level + 1;
}

/* The first three are the bits of `silenced`. The others are about what cannot happen here. */
static void set_warning(bb_tar *tar, bb_str keyword)
{
    enum { ALL = 3, NONE };
    bool silences = bb_str_skip(&keyword, BB_STR("no-"));
    size_t position =
        choose(tar,
               "ignore-archive ignore-newer existing-file all none alone-zero-block failed-read "
               "file-changed file-ignored file-removed file-shrank file-unchanged timestamp unknown-keyword",
               keyword, "Invalid warning keyword");
    unsigned bits = position < ALL ? 1U << position : position <= NONE ? ~0U : 0;
    tar->silenced = silences || position == NONE ? tar->silenced | bits : tar->silenced & ~bits;
}

static void apply_option(bb_tar *tar, const bb_option *option, bb_str argument)
{
    bb_call *call = tar->call;
    switch (option->value) {
    case OPERATION:
        set_operation(tar, bb_str_of(option->name));
        break;
    case VERBOSE:
        tar->verbosity++;
        break;
    case DIRECTORY:
        if (bb_str_at(argument, 0) != '/' && !bb_str_is(tar->context.directory, "."))
            argument = bb_str_printf(call->heap, "%.*s/%.*s", BB_FMT(tar->context.directory), BB_FMT(argument));
        tar->context.directory = argument.len ? argument : BB_STR(".");
        break;
    case FILES_FROM:
        tar->has_name_list = true;
        add_each_line(tar, argument, tar->null ? '\0' : '\n', add_operand);
        break;
    case EXCLUDE:
        add_exclusion(tar, argument);
        break;
    case EXCLUDE_FROM:
        add_each_line(tar, argument, '\n', add_listed_exclusion);
        break;
    case EXCLUDE_VCS:
        add_exclusions(tar, BB_STR(".git .gitignore .gitmodules .gitattributes .svn .hg .hgignore .hgtags .bzr "
                                   ".bzrignore .bzrtags CVS .cvsignore RCS SCCS _darcs"));
        break;
    case EXCLUDE_BACKUPS:
        add_exclusions(tar, BB_STR(".#* *~ #*#"));
        break;
    case COMPRESSOR:
        set_compressor(tar, argument);
        break;
    case WARNING:
        set_warning(tar, argument);
        break;
    case STRIP:
        if (!bb_parse_uint(argument, &tar->strip_count))
            reject(call, BB_TAR_FAILURE,
                   bb_str_printf(call->heap, "%.*s: Invalid number of elements", BB_FMT(argument)).ptr);
        break;
    case TRANSFORM:
        bb_tar_add_rewrites(tar, argument);
        break;
    case FORMAT: {
        size_t choice = choose(tar, "gnu ustar pax posix", argument, "Invalid archive format");
        tar->format = (bb_pack_format)BB_MIN(choice, BB_PACK_PAX);
        break;
    }
    case SORT:
        choose(tar, "none name inode", argument, "Invalid sort order");
        break;
    default:
        if (option->value > COMPRESSION)
            set_compression(tar, (bb_compression)(option->value - COMPRESSION));
    }
}

/* Returns the complaints about options that only apply to later names, and have none after them. */
static bb_strs parse_command_line(bb_tar *tar)
{
    bb_call *call = tar->call;
    bb_strs args = expand_old_style(call), idle = {0};
    bb_option_parser parser = bb_call_parser(call);
    parser.args = args.items;
    parser.arg_count = args.count;
    for (size_t taken = 0;;) {
        const bb_option *option = bb_option_next(&parser);
        for (; taken < parser.operands.count; idle.count = 0)
            add_operand(tar, parser.operands.items[taken++]);
        if (parser.error)
            reject(call, STATUS_BAD_OPTION, parser.error);
        if (!option)
            return idle;
        bb_answer_standard_option(call, option);
        bb_option_store(&parser, option, tar);
        if (option->action != BB_OPTION_NOTHING)
            continue;
        apply_option(tar, option, parser.argument);
        if (option->value == FILES_FROM)
            idle.count = 0;
        else if (option->value >= DIRECTORY && option->value <= EXCLUDE_VCS)
            BB_VEC_PUSH(call->heap, &idle,
                        bb_str_printf(call->heap, "%s%s%s%s has no effect", option->letter == 'C' ? "-" : "--",
                                      option->letter == 'C' ? "C" : option->name, option->argument ? " " : "",
                                      option->argument ? bb_quoted(call, parser.argument) : ""));
    }
}

static bb_str ending_of(bb_str name)
{
    return bb_str_drop(name, bb_str_find_last(name, '.'));
}

/* BB_COMPRESSIONS for one that is not supported. */
static bb_compression compression_by_ending(bb_str name)
{
    static const char *const endings[] = {[BB_GZIP] = ".gz .tgz .taz",
                                          [BB_BZIP2] = ".bz2 .tbz .tbz2 .tz2",
                                          [BB_XZ] = ".xz .txz",
                                          [BB_ZSTD] = ".zst .tzst",
                                          [BB_COMPRESSIONS] = ".Z .taZ .lz .lzma .tlz .lzo"};
    for (bb_compression kind = BB_GZIP; kind <= BB_COMPRESSIONS; kind++)
        if (position_in(endings[kind], ending_of(name)) != BB_NOT_FOUND)
            return kind;
    return BB_UNCOMPRESSED;
}

static void choose_compression(bb_tar *tar)
{
    bb_compression named = compression_by_ending(tar->file);
    if (named == BB_COMPRESSIONS)
        refuse_compression(tar, tar->file);
    tar->compression = named ? named : tar->compression;
}

/* The archive's name without its endings. */
static bb_str top_directory_for(bb_tar *tar)
{
    bb_str name = bb_path_base(tar->file), whole = name;
    if (compression_by_ending(name))
        name.len -= ending_of(name).len;
    if (bb_str_ends(name, BB_STR(".tar")))
        name.len -= strlen(".tar");
    if (!name.len || name.len == whole.len)
        reject(tar->call, BB_TAR_FAILURE,
               "Cannot deduce top-level directory name; please set it explicitly with --one-top-level=DIR");
    return name;
}

static void check_options(bb_tar *tar)
{
    bool updates = tar->operation == BB_TAR_APPEND || tar->operation == BB_TAR_UPDATE;
    if (!tar->operation)
        reject(tar->call, BB_TAR_FAILURE,
               "You must specify one of the '-Acdtrux', '--delete' or '--test-label' options");
    if (tar->operation == BB_TAR_CREATE && !tar->operands.count && !tar->has_name_list)
        reject(tar->call, BB_TAR_FAILURE, "Cowardly refusing to create an empty archive");
    if (updates && tar->compression)
        reject(tar->call, BB_TAR_FAILURE, "Cannot update compressed archives");
    if (updates && bb_str_is(tar->file, "-"))
        reject(tar->call, BB_TAR_FAILURE, "Options '-Aru' are incompatible with '-f -'");
    if (tar->clamps_time && !tar->time.ptr)
        reject(tar->call, BB_TAR_FAILURE, "--clamp-mtime needs a date specified using --mtime");
    if (tar->top_directory.ptr && !tar->top_directory.len)
        tar->top_directory = top_directory_for(tar);
    if (tar->operation == BB_TAR_CREATE && tar->auto_compress)
        choose_compression(tar);
}

static int tar_main(bb_call *call)
{
    bb_tar tar = {.call = call,
                  .file = BB_STR("-"),
                  .context.directory = BB_STR("."),
                  .listing = call->out,
                  .level = BB_DEFAULT_COMPRESSION};
    bb_arena_init(&tar.arena, call->heap);
    bb_strs idle = parse_command_line(&tar);
    check_options(&tar);
    tar.zone = tar.utc ? bb_zone_from(call->heap, BB_STR("")) : bb_zone_of_call(call);
    tar.verbosity += tar.utc ? 2 : 0;
    bool writes = tar.operation < BB_TAR_LIST;
    if (writes ? bb_str_is(tar.file, "-") : tar.to_stdout)
        tar.listing = bb_output_to(call, bb_fds_get(call->fds, BB_STDERR));
    (writes ? bb_tar_write : bb_tar_read)(&tar);
    if (writes && idle.count)
        bb_tar_error(
            &tar, "The following options were used after any non-optional arguments in archive create or update mode.  "
                  "These options are positional and affect only arguments that follow them.  Please, rearrange them "
                  "properly.");
    for (size_t i = 0; writes && i < idle.count; i++)
        bb_tar_error(&tar, "%s", idle.items[i].ptr);
    if (call->status == BB_TAR_FAILURE)
        bb_warn(call, "Exiting with failure status due to previous errors");
    return call->status;
}

const bb_command bb_command_tar = {
    .name = "tar",
    .main = tar_main,
    .usage = "-c|-r|-u|-t|-x|-d|--delete [OPTION]... [NAME]...",
    .summary = "Make, list or extract a tar archive.",
    .version = "(GNU tar) 1.34",
    .options = options,
    .failure_status = BB_TAR_FAILURE,
};
