/* tar -t, tar -x, tar -d and tar --delete. */
#include "commands/archive/extract.h"
#include "commands/archive/tar.h"
#include "commands/files/common.h"
#include "commands/replace.h"

typedef struct {
    bb_tar_pattern pattern; /* has no glob when the name is in `plain_names` */
    bool found;
} selection;

typedef struct {
    bb_tar *tar;
    bb_unpacker *unpacker;
    selection *selections;   /* one for each operand */
    bb_map plain_names;      /* of the operands that are no patterns, to their indexes */
    BB_VEC(size_t) patterns; /* the indexes of the others */
    bb_extraction extraction;
    bb_str directory; /* that the extraction is in */
    bb_buf name, target;
} reading;

static void select_operands(reading *r)
{
    bb_tar *tar = r->tar;
    r->selections = bb_alloc_array(tar->call->heap, tar->operands.count, sizeof *r->selections);
    for (size_t i = 0; i < tar->operands.count; i++) {
        const bb_tar_operand *operand = &tar->operands.items[i];
        const bb_tar_context *own = &operand->context;
        bb_str name = bb_strip_trailing_slashes(operand->name);
        bb_tick(tar->call->run, 1);
        r->selections[i] = (selection){0};
        if (own->wildcards || own->unanchored || own->ignores_case || bb_map_find(&r->plain_names, name)) {
            r->selections[i].pattern =
                bb_tar_pattern_new(tar, name, own->wildcards, !own->unanchored, own->ignores_case);
            BB_VEC_PUSH(tar->call->heap, &r->patterns, i);
        } else {
            bb_map_put(tar->call->heap, &r->plain_names, name)->number = i;
        }
    }
}

static void note_match(reading *r, size_t index, size_t *first)
{
    r->selections[index].found = true;
    *first = BB_MIN(*first, index);
}

/* The context of the first operand that names the member, or NULL. */
static const bb_tar_context *select_member(reading *r, bb_str name)
{
    bb_tar *tar = r->tar;
    size_t first = BB_NOT_FOUND, length = bb_strip_trailing_slashes(name).len;
    for (size_t end = 1; r->plain_names.count && end <= length; end++) {
        if (end < length && name.ptr[end] != '/')
            continue;
        bb_tick_bytes(tar->call->run, end);
        const bb_map_entry *plain = bb_map_find(&r->plain_names, bb_str_take(name, end));
        if (plain && (end == length || !tar->operands.items[plain->number].context.no_recursion))
            note_match(r, plain->number, &first);
    }
    for (size_t i = 0; i < r->patterns.count; i++) {
        size_t index = r->patterns.items[i];
        if (bb_tar_matches(tar, &r->selections[index].pattern, name, !tar->operands.items[index].context.no_recursion))
            note_match(r, index, &first);
    }
    if (bb_tar_is_excluded(tar, name, tar->exclusions.count))
        return NULL;
    return !tar->operands.count ? &tar->context : first == BB_NOT_FOUND ? NULL : &tar->operands.items[first].context;
}

static void report_missing(reading *r)
{
    bb_tar *tar = r->tar;
    bool advised = false;
    for (size_t i = 0; i < tar->operands.count; i++) {
        const bb_tar_operand *operand = &tar->operands.items[i];
        if (r->selections[i].found)
            continue;
        if (!advised && !operand->context.wildcards && !operand->context.no_wildcards &&
            bb_glob_has_wildcards(operand->name, 0)) {
            bb_tar_error(tar, "Pattern matching characters used in file names");
            bb_tar_error(tar, "Use --wildcards to enable pattern matching, or --no-wildcards to suppress this warning");
            advised = true;
        }
        bb_tar_error(tar, "%s: Not found in archive", bb_tar_shown(tar, operand->name));
    }
}

/* For --one-top-level. `name` lies in `*storage`, as does the result. */
static bb_str under_top_directory(const bb_tar *tar, bb_buf *storage, bb_str name)
{
    bb_str inner = name;
    while (bb_str_skip(&inner, BB_STR("./")))
        continue;
    if (!tar->top_directory.len || bb_path_is_within(bb_strip_trailing_slashes(inner), tar->top_directory))
        return name;
    bb_buf joined = bb_buf_new(storage->heap);
    bb_buf_add(&joined, tar->top_directory);
    bb_path_append(&joined, name);
    bb_buf_free(storage);
    *storage = joined;
    return bb_buf_str(storage);
}

/* The name on disk, in `*storage`. It is empty when --strip-components leaves nothing. */
static bb_str local_name(reading *r, bb_buf *storage, bb_str name, bb_member_kind link_kind)
{
    storage->len = 0;
    bb_buf_add(storage, link_kind == BB_MEMBER_SYMLINK
                            ? name
                            : bb_tar_safe_name(r->tar, name, link_kind == BB_MEMBER_HARD_LINK));
    bb_tar_rewrite_name(r->tar, storage, link_kind == BB_MEMBER_SYMLINK);
    name = bb_buf_str(storage);
    for (uint64_t i = 0; link_kind != BB_MEMBER_SYMLINK && i < r->tar->strip_count && name.len; i++) {
        name = bb_str_drop(name, bb_str_find(name, '/'));
        while (bb_str_skip(&name, BB_STR("/")))
            continue;
    }
    return name.len && link_kind != BB_MEMBER_SYMLINK ? under_top_directory(r->tar, storage, name) : name;
}

static void report_failure(bb_tar *tar, const bb_member *member, int error)
{
    static const char *const actions[] = {
        [BB_MEMBER_FILE] = "open",
        [BB_MEMBER_DIRECTORY] = "mkdir",
        [BB_MEMBER_SYMLINK] = "create symlink to ",
        [BB_MEMBER_HARD_LINK] = "hard link to ",
        [BB_MEMBER_SPECIAL] = "mknod",
    };
    bb_str name = bb_str_drop_last(member->name, bb_str_last(member->name) == '/');
    bb_tar_error(tar, "%s: Cannot %s%s: %s", bb_tar_shown(tar, name), actions[member->kind],
                 member->target.len ? bb_quoted(tar->call, member->target) : "", bb_error_text(error));
}

static bool may_overwrite(reading *r, const bb_member *member)
{
    bb_tar *tar = r->tar;
    if (tar->overwriting == BB_TAR_REPLACE || tar->overwriting == BB_TAR_OVERWRITE)
        return true;
    bb_str path = bb_extraction_path(&r->extraction, member->name);
    bb_stat existing;
    bool exists = bb_vfs_lstat(tar->call->vfs, path, &existing) == 0;
    bb_str_free(tar->call->heap, path);
    if (!exists || (existing.type == BB_TYPE_DIRECTORY && member->kind == BB_MEMBER_DIRECTORY))
        return !exists;
    if (tar->overwriting == BB_TAR_KEEP_NEWER && bb_time_compare(existing.modified, member->modified) < 0)
        return true;
    if (tar->overwriting == BB_TAR_KEEP_NEWER && !(tar->silenced & BB_TAR_IS_NEWER))
        bb_warn(tar->call, "Current %s is newer or same age", bb_quoted(tar->call, member->name));
    else if (tar->overwriting == BB_TAR_KEEP_OLD)
        report_failure(tar, member, EEXIST);
    else if (tar->overwriting == BB_TAR_SKIP_OLD && tar->verbosity && !(tar->silenced & BB_TAR_EXISTS))
        bb_warn(tar->call, "%s: skipping existing file", bb_tar_shown(tar, member->name));
    return false;
}

static void enter_directory(reading *r, bb_str directory)
{
    if (r->directory.ptr && bb_str_eq(directory, r->directory))
        return;
    bb_extraction_finish(&r->extraction);
    r->directory = directory;
    int error = bb_extraction_enter(&r->extraction, directory);
    if (error)
        bb_tar_cannot_open(r->tar, directory, error);
}

static void compare_member(reading *r, const bb_member *member)
{
    bb_str path = bb_extraction_path(&r->extraction, member->name);
    bb_str link_path = bb_extraction_path(&r->extraction, member->target);
    bb_tar_compare(r->tar, r->unpacker, member, path, link_path);
    bb_str_free(r->tar->call->heap, path);
    bb_str_free(r->tar->call->heap, link_path);
}

static void handle_member(reading *r, const bb_member *stored, const bb_tar_context *context)
{
    bb_tar *tar = r->tar;
    bb_member member = *stored;
    member.name = local_name(r, &r->name, stored->name, BB_MEMBER_FILE);
    if (member.target.len)
        member.target = local_name(r, &r->target, stored->target, member.kind);
    bb_member shown = member;
    if (!tar->shows_new_names)
        shown.name = stored->name;
    if (tar->operation == BB_TAR_LIST) {
        bb_tar_list_member(tar, &shown, tar->verbosity > 0);
        return;
    }
    if (!member.name.len)
        return;
    enter_directory(r, context->directory);
    if (!tar->absolute_names && bb_unsafe_prefix(bb_str_drop(stored->name, strspn(stored->name.ptr, "/")))) {
        bb_tar_error(tar, "%s: Member name contains '..'", bb_tar_shown(tar, stored->name));
        return;
    }
    if (tar->verbosity)
        bb_tar_list_member(tar, &shown, tar->verbosity > 1);
    int error = 0;
    if (tar->operation == BB_TAR_COMPARE)
        compare_member(r, &member);
    else if (tar->to_stdout)
        bb_unpacker_copy(r->unpacker, tar->call->out);
    else if (may_overwrite(r, &member))
        error = bb_extract(&r->extraction, r->unpacker, &member);
    if (error)
        report_failure(tar, &member, error);
}

/* GNU tar tells a compression by itself only in an archive that has a name. */
static bb_compression compression_of(bb_tar *tar, bb_reader *input)
{
    static const char *const options[] = {[BB_GZIP] = "-z", [BB_BZIP2] = "-j", [BB_XZ] = "-J", [BB_ZSTD] = "--zstd"};
    bb_compression found = bb_compression_of(input);
    if (found && !tar->compression && bb_str_is(tar->file, "-")) {
        bb_tar_error(tar, "Archive is compressed. Use %s option", options[found]);
        bb_tar_abort(tar);
    }
    return tar->compression ? tar->compression : found;
}

static void report_bad_compression(bb_tar *tar, const bb_decompressor *source)
{
    bb_call *call = tar->call;
    if (tar->compression > BB_GZIP)
        bb_write_stderr(call, bb_str_printf(call->heap, "%s: (stdin): %s\n", bb_compression_name(tar->compression),
                                            source->problem));
    else
        bb_gunzip_report(call, BB_STR("stdin"), source->problem ? source->problem : BB_GZIP_TRAILING_GARBAGE);
    bb_tar_error(tar, "Child returned status %d", !source->problem || tar->compression == BB_BZIP2 ? 2 : 1);
    bb_tar_abort(tar);
}

static void report_damage(bb_tar *tar, bb_decompressor *source, const bb_unpacker *unpacker, size_t member_count)
{
    for (bb_str rest; bb_decompressor_read(source, &rest);)
        continue;
    if (source->problem || source->trailing_garbage)
        report_bad_compression(tar, source);
    if (unpacker->problem && !member_count) {
        bb_tar_error(tar, "This does not look like a tar archive");
    } else if (unpacker->problem) {
        bb_tar_error(tar, "%s",
                     strstr(unpacker->problem, "runcated") ? "Unexpected EOF in archive" : unpacker->problem);
        bb_tar_abort(tar);
    }
}

static void handle_members(reading *r, bb_decompressor *source)
{
    size_t member_count = 0;
    for (bb_member member; bb_unpacker_next(r->unpacker, &member); member_count++) {
        const bb_tar_context *context = select_member(r, member.name);
        if (context)
            handle_member(r, &member, context);
    }
    bb_extraction_finish(&r->extraction);
    report_damage(r->tar, source, r->unpacker, member_count);
}

/* A copy of all that `input` has yet to give. */
static bb_str hold_contents(bb_tar *tar, bb_reader *input)
{
    bb_tar_refuse_compressed(tar, input);
    while (bb_reader_extend(input))
        continue;
    return bb_str_clone(tar->call->heap, input->window);
}

/* The members that stay are copied as they are, and a damaged archive is left alone. */
static void delete_members(reading *r, bb_decompressor *source, bb_str contents)
{
    bb_tar *tar = r->tar;
    bb_replacement *kept = bb_replacement_new(tar->call);
    size_t member_count = 0, size = 0, start = 0;
    for (bool is_kept = false, goes_on = true; goes_on; member_count += goes_on) {
        bb_member member;
        goes_on = bb_unpacker_next(r->unpacker, &member);
        bb_str previous = bb_str_slice(contents, start, is_kept ? (size_t)r->unpacker->offset : start);
        bb_write(kept->out, previous);
        size += previous.len;
        start = (size_t)r->unpacker->offset;
        is_kept = goes_on && !(tar->operands.count && select_member(r, member.name));
    }
    report_damage(tar, source, r->unpacker, member_count);
    if (r->unpacker->problem)
        return;
    bb_write_fill(kept->out, '\0', BB_TAR_END + (BB_TAR_RECORD - (size + BB_TAR_END) % BB_TAR_RECORD) % BB_TAR_RECORD);
    int error = bb_replacement_overwrite(kept, bb_str_is(tar->file, "-") ? BB_STR("/dev/stdout") : tar->file);
    if (error)
        bb_tar_cannot_open(tar, tar->file, error);
}

void bb_tar_read(bb_tar *tar)
{
    bb_call *call = tar->call;
    int error;
    bb_reader *input = bb_open_input(call, tar->file, &error);
    if (!input)
        bb_tar_cannot_open_archive(tar, error);
    tar->compression = compression_of(tar, input);
    if (input->error) {
        bb_tar_error(tar, "%s: Cannot read: %s", bb_tar_shown(tar, tar->file), bb_error_text(input->error));
        bb_tar_abort(tar);
    }
    bb_str contents = tar->operation == BB_TAR_DELETE ? hold_contents(tar, input) : (bb_str){0};
    bb_decompressor *source = bb_decompressor_new(call, input, tar->compression);
    reading r = {
        .tar = tar,
        .unpacker = bb_unpacker_for_tar(call, source, tar->ignores_zeros),
        .extraction = {call, tar->exact_modes, tar->fresh_times, tar->absolute_names,
                       tar->overwriting == BB_TAR_OVERWRITE, tar->keeps_directories},
        .name = bb_buf_new(call->heap),
        .target = bb_buf_new(call->heap),
    };
    select_operands(&r);
    if (tar->operation == BB_TAR_DELETE)
        delete_members(&r, source, contents);
    else
        handle_members(&r, source);
    report_missing(&r);
}
