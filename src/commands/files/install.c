/* install: copies files and sets their modes, or makes directories. The only owner and group are the user's. */
#include "commands/files/copy.h"
#include "commands/files/directories.h"

typedef struct {
    bb_placement placement;
    bool compares, directories, parents, keeps_times, strips, keeps_context;
    bb_str mode, owner, group, strip_program, context;
} install_options;

static const bb_option options[] = {
    {'c', NULL, NULL, "no effect", BB_KEY(0)},
    {'C', "compare", NULL, "leave a destination alone if it would not change", BB_FLAG(install_options, compares)},
    {'d', "directory", NULL, "make each operand a directory", BB_FLAG(install_options, directories)},
    {'D', NULL, NULL, "make the destination's parents", BB_FLAG(install_options, parents)},
    {'g', "group", "GROUP", "set the group", BB_TEXT(install_options, group)},
    {'m', "mode", "MODE", "set this mode, not rwxr-xr-x", BB_TEXT(install_options, mode)},
    {'o', "owner", "OWNER", "set the owner", BB_TEXT(install_options, owner)},
    {'p', "preserve-timestamps", NULL, "keep the source's times", BB_FLAG(install_options, keeps_times)},
    {'s', "strip", NULL, "run strip on each copy", BB_FLAG(install_options, strips)},
    {0, "strip-program", "PROGRAM", "run this in place of strip", BB_TEXT(install_options, strip_program)},
    BB_PLACEMENT_OPTIONS(install_options),
    {0, "preserve-context", NULL, "no effect: there are no security contexts", BB_FLAG(install_options, keeps_context)},
    {'Z', NULL, NULL, NULL, BB_KEY(0)},
    {0, "context", "[CTX]", NULL, BB_TEXT(install_options, context)},
    {0},
};

typedef struct {
    bb_call *call;
    install_options options;
    bb_copier copier;
    bb_directory_maker maker;
    uint32_t file_mode;
    bool gives_away; /* the owner or group is another's */
} installer;

static bool is_foreign(bb_call *call, const char *kind, bb_str name)
{
    uint64_t id = BB_USER_ID;
    if (bb_str_is(name, "root"))
        return true;
    if (name.ptr && !bb_str_is(name, BB_USER_NAME) && !bb_parse_uint(name, &id))
        bb_fail(call, "invalid %s %s", kind, bb_quoted(call, name));
    return id != BB_USER_ID;
}

static void check_options(bb_call *call, const install_options *o)
{
    if (o->keeps_context)
        bb_warn(call, "WARNING: ignoring --preserve-context; this kernel is not SELinux-enabled");
    if (o->context.len)
        bb_warn(call, "warning: ignoring --context; it requires an SELinux-enabled kernel");
    if (o->directories && o->strips)
        bb_fail(call, "the strip option may not be used when installing a directory");
    if (o->directories && o->placement.directories.count)
        bb_fail(call, "target directory not allowed when installing a directory");
    if (o->strip_program.ptr && !o->strips)
        bb_warn(call, "WARNING: ignoring --strip-program option as -s option was not specified");
    if (o->compares && (o->keeps_times || o->strips))
        bb_fail_usage(call, "options --compare (-C) and --%s are mutually exclusive",
                      o->keeps_times ? "preserve-timestamps" : "strip");
}

static void set_owner_and_mode(installer *in, bb_str path, uint32_t mode)
{
    int error;
    if (in->gives_away)
        bb_complain(in->call, "cannot change ownership of", path, EPERM);
    else if ((error = bb_vfs_chmod(in->call->vfs, path, mode)))
        bb_complain(in->call, "cannot change permissions of", path, error);
}

static bool is_installed(installer *in, bb_str source, bb_str path)
{
    bb_stat stat;
    if (bb_vfs_lstat(in->call->vfs, path, &stat) || stat.type != BB_TYPE_FILE || stat.mode != in->file_mode)
        return false;
    int error;
    bb_reader *wanted = bb_open_input(in->call, source, &error), *present = bb_open_input(in->call, path, &error);
    bool same = wanted && present && bb_str_eq(bb_read_all(wanted), bb_read_all(present)) && !wanted->error;
    if (wanted)
        bb_reader_close(wanted);
    if (present)
        bb_reader_close(present);
    return same;
}

static bool strip(installer *in, bb_str path)
{
    bb_call *call = in->call;
    bb_str argv[] = {in->options.strip_program.ptr ? in->options.strip_program : BB_STR("strip"), path};
    bb_spawn spawn = {.argv = argv, .argc = BB_COUNT(argv)};
    int error = bb_spawn_check(call, &spawn);
    if (!error && !bb_spawn_run(call, &spawn))
        return true;
    if (error)
        bb_complain(call, "cannot run", argv[0], error);
    bb_warn(call, "strip process terminated abnormally");
    bb_vfs_unlink(call->vfs, path);
    call->status = 1;
    return false;
}

static void install_files(installer *in, bb_strs operands)
{
    bb_call *call = in->call;
    const install_options *o = &in->options;
    bb_placement *placement = &in->copier.placement;
    bb_directory_maker parents = in->maker;
    parents.mode = parents.parent_mode;
    parents.quotes_as_file = true;
    bb_strs named = o->placement.directories;
    if (o->parents && (named.count ? operands.count > 0 : operands.count == 2) &&
        !bb_make_directory(call, &parents, named.count ? named.items[0] : bb_path_directory(operands.items[1])))
        return;
    int error = named.count ? bb_vfs_access(call->vfs, bb_str_concat(call->heap, named.items[0], BB_STR("/")), 0) : 0;
    if (error)
        bb_fail(call, "failed to access %s: %s", bb_quoted_file(call, named.items[0]), bb_error_text(error));
    in->copier = (bb_copier){.placement = o->placement,
                             .method = BB_COPY_INSTALL,
                             .follow = BB_FOLLOW_ALL,
                             .remove_destination = true,
                             .keeps_times = o->keeps_times};
    bb_copier_resolve(call, &in->copier, operands);
    bb_buf buffer = bb_buf_new(call->heap);
    for (size_t i = 0; i < placement->sources.count; i++) {
        bb_str source = placement->sources.items[i];
        bb_placement_destination(placement, source, &buffer);
        bb_str path = bb_buf_str(&buffer);
        if (!(o->compares && is_installed(in, source, path)) && bb_copy_path(call, &in->copier, source, path) &&
            (!o->strips || strip(in, path)))
            set_owner_and_mode(in, path, in->file_mode);
    }
}

static int run_install(bb_call *call)
{
    installer in = {.call = call};
    const install_options *o = &in.options;
    bb_strs operands = bb_call_parse(call, &in.options);
    check_options(call, o);
    if (!operands.count)
        bb_fail_usage(call, "missing file operand");
    in.maker = (bb_directory_maker){
        .parents = true, .parent_mode = 0755, .announce = o->placement.verbose ? "creating" : NULL};
    bb_str mode = o->mode.ptr ? o->mode : BB_STR("755");
    if (!bb_mode_adjust(mode, false, 0, &in.file_mode) || !bb_mode_adjust(mode, true, 0, &in.maker.mode))
        bb_fail(call, "invalid mode %s", bb_quoted(call, mode));
    in.gives_away = is_foreign(call, "user", o->owner);
    in.gives_away |= is_foreign(call, "group", o->group);
    if (!o->directories)
        install_files(&in, operands);
    for (size_t i = 0; o->directories && i < operands.count; i++) {
        if (bb_make_directory(call, &in.maker, operands.items[i]))
            set_owner_and_mode(&in, operands.items[i], in.maker.mode);
    }
    return call->status;
}

const bb_command bb_command_install = {
    .name = "install",
    .main = run_install,
    .usage = "[OPTION]... SOURCE... DESTINATION",
    .summary = "Copy files and set their modes; with -d, make directories.",
    .options = options,
};
