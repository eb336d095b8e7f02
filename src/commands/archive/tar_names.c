/* How tar matches, rewrites and shows names. */
#include "base/utf8.h"
#include "commands/archive/extract.h"
#include "commands/archive/tar.h"
#include "commands/files/common.h"

enum { GROUPS = 10 };

void bb_tar_error(bb_tar *tar, const char *format, ...)
{
    bb_buf message = bb_buf_new(tar->call->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    bb_writer_flush(tar->listing);
    bb_warn(tar->call, "%s", bb_buf_c_string(&message));
    bb_buf_free(&message);
    tar->call->status = BB_TAR_FAILURE;
}

void bb_tar_abort(bb_tar *tar)
{
    bb_warn(tar->call, "Error is not recoverable: exiting now");
    bb_exit(tar->call, BB_TAR_FAILURE);
}

void bb_tar_cannot_open(bb_tar *tar, bb_str path, int error)
{
    bb_tar_error(tar, "%s: Cannot open: %s", bb_tar_shown(tar, path), bb_error_text(error));
    bb_tar_abort(tar);
}

static void add_shown(const bb_tar *tar, bb_buf *out, bb_str name)
{
    for (bb_char next; name.len; name = bb_str_drop(name, next.length)) {
        next = bb_char_decode(name, tar->call->utf8);
        size_t named = bb_str_find(BB_STR("\\\a\b\f\n\r\t\v"), name.ptr[0]);
        if (named != BB_NOT_FOUND)
            bb_buf_printf(out, "\\%c", "\\abfnrtv"[named]);
        else if (bb_char_is(next.code, BB_CLASS_PRINT))
            bb_buf_add(out, bb_str_take(name, next.length));
        else
            for (size_t i = 0; i < next.length; i++)
                bb_buf_printf(out, "\\%03o", (unsigned char)name.ptr[i]);
    }
}

const char *bb_tar_shown(bb_tar *tar, bb_str name)
{
    bb_buf shown = bb_buf_new(tar->call->heap);
    add_shown(tar, &shown, name);
    return bb_buf_c_string(&shown);
}

bb_tar_pattern bb_tar_pattern_new(bb_tar *tar, bb_str text, bool wildcards, bool anchored, bool ignores_case)
{
    bb_buf pattern = bb_buf_new(tar->call->heap);
    (wildcards ? bb_buf_add : bb_glob_escape)(&pattern, text);
    const bb_glob *glob =
        bb_glob_compile(&tar->arena, bb_buf_str(&pattern),
                        (tar->call->utf8 ? 0 : BB_GLOB_BYTES) | (ignores_case ? BB_GLOB_IGNORE_CASE : 0));
    bb_buf_free(&pattern);
    return (bb_tar_pattern){glob, anchored};
}

bool bb_tar_matches(bb_tar *tar, const bb_tar_pattern *pattern, bb_str name, bool takes_contents)
{
    name = bb_strip_trailing_slashes(name);
    for (size_t start = 0; start < (pattern->anchored ? 1 : name.len); start++) {
        if (start && name.ptr[start - 1] != '/')
            continue;
        bb_tick_bytes(tar->call->run, name.len);
        for (size_t end = takes_contents ? start + 1 : name.len; end <= name.len; end++)
            if ((end == name.len || name.ptr[end] == '/') &&
                bb_glob_match(tar->call->run, pattern->glob, bb_str_slice(name, start, end)))
                return true;
    }
    return false;
}

bool bb_tar_is_excluded(bb_tar *tar, bb_str name, size_t exclusion_count)
{
    for (size_t i = 0; i < exclusion_count; i++)
        if (bb_tar_matches(tar, &tar->exclusions.items[i], name, true))
            return true;
    return false;
}

/* Takes the text up to a delimiter that is not escaped. */
static bb_str take_part(bb_tar *tar, bb_str *rest, char delimiter)
{
    bb_buf part = bb_buf_new(tar->call->heap);
    while (!bb_str_skip(rest, (bb_str){&delimiter, 1})) {
        if (!rest->len)
            bb_fail_usage(tar->call, "Invalid transform expression");
        size_t length = rest->ptr[0] == '\\' ? 2 : 1;
        bb_buf_add(&part, bb_str_slice(*rest, length == 2 && bb_str_at(*rest, 1) == delimiter, length));
        *rest = bb_str_drop(*rest, length);
    }
    return bb_buf_str(&part);
}

void bb_tar_add_rewrites(bb_tar *tar, bb_str rest)
{
    bb_call *call = tar->call;
    do {
        if (rest.len < 2 || rest.ptr[0] != 's')
            bb_fail_usage(call, "Invalid transform expression");
        char delimiter = rest.ptr[1];
        rest = bb_str_drop(rest, 2);
        bb_str pattern = take_part(tar, &rest, delimiter), replacement = take_part(tar, &rest, delimiter), flags;
        bb_str_split(&rest, ';', &flags);
        for (size_t i = 0; i < flags.len; i++)
            if (!bb_str_has(BB_STR("gixrhS"), flags.ptr[i]))
                bb_fail_usage(call, "Unknown flag in transform expression: %c", flags.ptr[i]);
        const char *problem;
        bb_regex *regex = bb_regex_compile(
            call->heap, pattern, bb_str_has(flags, 'x') ? BB_REGEX_EXTENDED : BB_REGEX_BASIC,
            (bb_str_has(flags, 'i') ? BB_REGEX_IGNORE_CASE : 0) | (call->utf8 ? 0 : BB_REGEX_BYTES), &problem);
        if (!regex)
            bb_fail_usage(call, "Invalid transform expression: %s", problem);
        BB_VEC_PUSH(call->heap, &tar->rewrites,
                    (bb_tar_rewrite){regex, replacement, bb_str_has(flags, 'g'), bb_str_has(flags, 'S')});
    } while (rest.len);
}

static void add_replacement(bb_tar *tar, bb_buf *out, bb_str replacement, bb_str name, const bb_span *spans,
                            size_t count)
{
    bb_tick(tar->call->run, replacement.len);
    for (size_t i = 0; i < replacement.len; i++) {
        bool escaped = replacement.ptr[i] == '\\' && i + 1 < replacement.len;
        char c = replacement.ptr[i += escaped];
        size_t group = escaped && bb_is_digit(c) ? (size_t)(c - '0') : !escaped && c == '&' ? 0 : GROUPS;
        if (group < count)
            bb_buf_add(out, bb_str_slice(name, spans[group].start, spans[group].end));
        else if (group < GROUPS || (escaped && bb_is_alpha(c)))
            bb_fail(tar->call, "Invalid transform replacement: \\%c", c);
        else
            bb_buf_add_byte(out, c);
    }
}

void bb_tar_rewrite_name(bb_tar *tar, bb_buf *name, bool is_symlink_target)
{
    for (size_t i = 0; i < tar->rewrites.count; i++) {
        const bb_tar_rewrite *rewrite = &tar->rewrites.items[i];
        if (is_symlink_target && rewrite->spares_symlinks)
            continue;
        bb_span spans[GROUPS];
        size_t count = BB_MIN(bb_regex_group_count(rewrite->regex) + 1, GROUPS), done = 0;
        bb_str old = bb_buf_str(name);
        bb_buf result = bb_buf_new(name->heap);
        for (size_t from = 0; from <= old.len && bb_regex_search(rewrite->regex, old, from, spans, count);) {
            bb_buf_add(&result, bb_str_slice(old, done, spans[0].start));
            add_replacement(tar, &result, rewrite->replacement, old, spans, count);
            done = spans[0].end;
            from = rewrite->global && done < old.len ? done + (spans[0].start == done) : SIZE_MAX;
        }
        bb_buf_add(&result, bb_str_drop(old, done));
        bb_buf_free(name);
        *name = result;
    }
}

bb_str bb_tar_safe_name(bb_tar *tar, bb_str name, bool is_link_target)
{
    bb_str prefix = bb_str_take(name, tar->absolute_names ? 0 : bb_unsafe_prefix(name));
    bb_map *mentioned = &tar->removed_prefixes[is_link_target];
    if (prefix.len && !bb_map_find(mentioned, prefix)) {
        bb_map_put(tar->call->heap, mentioned, bb_arena_clone(&tar->arena, prefix));
        bb_writer_flush(tar->listing);
        bb_warn(tar->call, "Removing leading `%.*s' from %s", BB_FMT(prefix),
                is_link_target ? "hard link targets" : "member names");
    }
    return prefix.len < name.len ? bb_str_drop(name, prefix.len) : BB_STR(".");
}

static void add_owner(const bb_tar *tar, bb_buf *line, bb_str name, int64_t id)
{
    if (name.len && !tar->numeric_owner)
        bb_buf_add(line, name);
    else
        bb_buf_add_int(line, id);
}

/* The owner and the size share a column, which widens as they need it. */
static void add_details(bb_tar *tar, bb_buf *line, const bb_member *member)
{
    enum { LEAST_WIDTH = 19 };
    bb_buf_printf(line, "%c%s ", "-dlh?"[member->kind], bb_mode_format(BB_TYPE_FILE, member->mode).text + 1);
    size_t start = line->len;
    add_owner(tar, line, member->user, member->user_id);
    bb_buf_add_byte(line, '/');
    add_owner(tar, line, member->group, member->group_id);
    bb_digits storage;
    bb_str size = bb_format_uint(&storage, member->kind == BB_MEMBER_FILE ? member->size : 0);
    size_t width = line->len - start + 1 + size.len;
    tar->owner_width = BB_MAX(BB_MAX(tar->owner_width, LEAST_WIDTH), width);
    bb_buf_fill(line, ' ', tar->owner_width - width + 1);
    bb_buf_add(line, size);
    bb_zone_format(line, &tar->zone, tar->full_time ? BB_STR(" %F %T ") : BB_STR(" %F %R "), member->modified);
}

void bb_tar_list_member(bb_tar *tar, const bb_member *member, bool long_form)
{
    bb_buf line = bb_buf_new(tar->call->heap);
    if (long_form)
        add_details(tar, &line, member);
    add_shown(tar, &line, member->name);
    if (long_form && (member->kind == BB_MEMBER_SYMLINK || member->kind == BB_MEMBER_HARD_LINK)) {
        bb_buf_add_text(&line, member->kind == BB_MEMBER_SYMLINK ? " -> " : " link to ");
        add_shown(tar, &line, member->target);
    }
    bb_write_record(tar->listing, bb_buf_str(&line), '\n');
    if (tar->listing != tar->call->out)
        bb_writer_flush(tar->listing);
    bb_buf_free(&line);
}

/* GNU tar leaves a compressed archive to a child process, and both complain. */
void bb_tar_cannot_open_archive(bb_tar *tar, int error)
{
    if (!tar->compression)
        bb_tar_cannot_open(tar, tar->file, error);
    bb_write_stderr(tar->call, bb_str_printf(tar->call->heap,
                                             "tar (child): %s: Cannot open: %s\n"
                                             "tar (child): Error is not recoverable: exiting now\n",
                                             bb_tar_shown(tar, tar->file), bb_error_text(error)));
    bb_tar_error(tar, "Child returned status 2");
    bb_tar_abort(tar);
}

void bb_tar_refuse_compressed(bb_tar *tar, bb_reader *input)
{
    if (tar->compression || bb_compression_of(input)) {
        bb_tar_error(tar, "Cannot update compressed archives");
        bb_tar_abort(tar);
    }
}
