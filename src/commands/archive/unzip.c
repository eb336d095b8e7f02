/* unzip: lists, tests and extracts zip archives whose members are stored or deflated. Members come in the order of
 * their data. It does not extract through a link that leads out of the destination. Of zipinfo there is only -Z1. */
#include <inttypes.h>

#include "commands/archive/extract.h"
#include "commands/dates.h"
#include "fs/path.h"
#include "pattern/glob.h"

enum {
    STATUS_WARNING = 1,
    STATUS_DAMAGED = 2,
    STATUS_NO_ARCHIVE = 9,
    STATUS_USAGE = 10,
    STATUS_NO_MATCH = 11,
    STATUS_CANNOT_WRITE = 50,
    STATUS_UNSUPPORTED = 81,
};

typedef struct {
    bb_str text;
    const bb_glob *glob;
    bool excludes, matched;
} pattern;

typedef struct {
    enum { EXTRACT, LIST, TEST, PRINT, PRINT_NAMED, NAMES } action;
    enum { ASK, ALWAYS, NEVER } overwriting;
    enum { EVERY_FILE, NEWER_OR_NEW, ONLY_NEWER } choosing;
    bool junk_paths, ignore_case, zipinfo, verbose;
    bb_str directory;
    unsigned quietness;

    bb_call *call;
    bb_arena arena;
    bb_str file;
    BB_VEC(pattern) patterns;
    bool has_inclusions;
    bb_unpacker *unpacker;
    bb_extraction extraction;
    bb_zone zone;
    bb_reader *answers;
    bb_buf links; /* the lines that are printed about them at the end */
    uint64_t total_size, total_packed;
    size_t count;
} unzip;

static const bb_option options[] = {
    {'l', NULL, NULL, "list the members", BB_CHOICE(unzip, action, LIST)},
    {'v', NULL, NULL, "list them with their methods, packed sizes and checksums", BB_FLAG(unzip, verbose)},
    {'t', NULL, NULL, "check the members", BB_CHOICE(unzip, action, TEST)},
    {'p', NULL, NULL, "extract to standard output", BB_CHOICE(unzip, action, PRINT)},
    {'c', NULL, NULL, "the same, with the name of each", BB_CHOICE(unzip, action, PRINT_NAMED)},
    {'Z', NULL, NULL, "with -1, list only the names", BB_FLAG(unzip, zipinfo)},
    {'1', NULL, NULL, "see -Z", BB_CHOICE(unzip, action, NAMES)},
    {'d', NULL, "DIRECTORY", "extract there", BB_TEXT(unzip, directory)},
    {'x', NULL, NULL, "leave out the members that follow", BB_KEY(0)},
    {'o', NULL, NULL, "replace existing files", BB_CHOICE(unzip, overwriting, ALWAYS)},
    {'n', NULL, NULL, "never replace them", BB_CHOICE(unzip, overwriting, NEVER)},
    {'u', NULL, NULL, "replace only older files", BB_CHOICE(unzip, choosing, NEWER_OR_NEW)},
    {'f', NULL, NULL, "the same, and create none", BB_CHOICE(unzip, choosing, ONLY_NEWER)},
    {'j', NULL, NULL, "drop the directories from names", BB_FLAG(unzip, junk_paths)},
    {'C', NULL, NULL, "match names in either case", BB_FLAG(unzip, ignore_case)},
    {'q', NULL, NULL, "say less; twice, less still", BB_KEY(0)},
    {0},
};

static void note_status(unzip *u, int status)
{
    u->call->status = BB_MAX(u->call->status, status);
}

/* unzip's messages do not start with its name. */
#define complain(u, status, ...) \
    (bb_write_stderr((u)->call, bb_str_printf((u)->call->heap, __VA_ARGS__)), note_status(u, status))

static void parse_command_line(unzip *u)
{
    bb_call *call = u->call;
    bb_option_parser parser = bb_call_parser(call);
    size_t first_excluded = SIZE_MAX;
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, u));) {
        u->quietness += option->letter == 'q';
        if (option->letter == 'x')
            first_excluded = BB_MIN(first_excluded, parser.operands.count);
    }
    if (u->verbose && !parser.operands.count) {
        bb_write_format(call->out, "UnZip %s\nThis is BashBox's own implementation.\n", call->command->version);
        bb_exit(call, 0);
    }
    if (u->verbose && u->action == EXTRACT)
        u->action = LIST;
    if (!parser.operands.count)
        bb_fail_usage(call, "missing archive");
    if (u->zipinfo != (u->action == NAMES))
        bb_fail_usage(call, "-Z and -1 are supported only together");
    u->file = parser.operands.items[0];
    unsigned flags = (u->ignore_case ? BB_GLOB_IGNORE_CASE : 0) | (call->utf8 ? 0 : BB_GLOB_BYTES);
    for (size_t i = 1; i < parser.operands.count; i++) {
        bb_str text = parser.operands.items[i];
        BB_VEC_PUSH(call->heap, &u->patterns,
                    (pattern){text, bb_glob_compile(&u->arena, text, flags), i >= first_excluded, false});
        u->has_inclusions |= i < first_excluded;
    }
    if (u->action == PRINT || u->action == NAMES)
        u->quietness = 2;
}

static void show_comment(unzip *u, bb_str comment)
{
    bb_writer *out = u->call->out;
    char last = '\n';
    for (size_t i = 0; !u->quietness && i < comment.len && comment.ptr[i]; i++) {
        if (comment.ptr[i] == '\r')
            continue;
        last = comment.ptr[i];
        bb_write(out, last == '\033' ? BB_STR("^[") : (bb_str){&last, 1});
    }
    if (last != '\n')
        bb_write_byte(out, '\n');
}

static void open_archive(unzip *u)
{
    static const bb_str suffixes[] = {BB_STR_INIT(""), BB_STR_INIT(".zip"), BB_STR_INIT(".ZIP")};
    bb_call *call = u->call;
    bb_str given = u->file;
    bool found = false;
    for (size_t i = 0; i < BB_COUNT(suffixes); i++) {
        int error;
        u->file = bb_str_concat(call->heap, given, suffixes[i]);
        bb_reader *input = bb_str_is(u->file, "-") ? NULL : bb_open_input(call, u->file, &error);
        bb_str contents = input ? bb_read_all(input) : BB_STR("");
        if (!input || input->error)
            continue;
        found = true;
        if (!u->quietness)
            bb_write_format(call->out, "Archive:  %.*s\n", BB_FMT(u->file));
        u->unpacker = bb_unpacker_for_zip(call, contents);
        if (!u->unpacker->problem) {
            show_comment(u, bb_zip_comment(contents));
            if (!bb_zip_is_empty(contents))
                return;
            complain(u, 0, "warning [%.*s]:  zipfile is empty\n", BB_FMT(u->file));
            bb_exit(call, STATUS_WARNING);
        }
        complain(u, 0, "%.*s: End-of-central-directory signature not found.\n", BB_FMT(u->file));
    }
    if (found)
        complain(u, 0, "unzip:  cannot find zipfile directory in %.*s.\n", BB_FMT(given));
    else if (u->action != PRINT)
        complain(u, 0, "unzip:  cannot find or open %.*s, %.*s.zip or %.*s.ZIP.\n", BB_FMT(given), BB_FMT(given),
                 BB_FMT(given));
    bb_exit(call, STATUS_NO_ARCHIVE);
}

static bool is_selected(unzip *u, bb_str name)
{
    bool included = !u->has_inclusions;
    for (size_t i = 0; i < u->patterns.count; i++) {
        pattern *p = &u->patterns.items[i];
        if ((p->excludes && !included) || !bb_glob_match(u->call->run, p->glob, name))
            continue;
        p->matched = true;
        if (p->excludes)
            return false;
        included = true;
    }
    return included;
}

static void add_method(bb_buf *line, const bb_zip_record *record)
{
    enum { DEFLATED_64 = 9 };
    static const char *const names[] = {"Stored",      "Shrunk",       "Reduce1", "Reduce2",        "Reduce3",
                                        "Reduce4",     "Implode",      "Token",   [10] = "ImplDCL", [12] = "BZip2",
                                        [14] = "LZMA", [18] = "Terse", "IBMLZ77", [97] = "WavPack", "PPMd"};
    if (record->method == BB_ZIP_DEFLATED || record->method == DEFLATED_64)
        bb_buf_printf(line, "%s%c ", record->method == DEFLATED_64 ? "Def64" : "Defl:", "NXFS"[record->effort]);
    else if (record->method < BB_COUNT(names) && names[record->method])
        bb_buf_printf(line, "%-7s", names[record->method]);
    else
        bb_buf_printf(line, "Unk:%03u", record->method);
}

/* The saving is rounded twice: to tenths of a percent, and then to a whole one. */
static void add_packed_size(bb_buf *line, uint64_t size, uint64_t packed)
{
    double change = (double)(BB_MAX(size, packed) - BB_MIN(size, packed));
    uint64_t tenths = size ? (uint64_t)BB_MIN(1000 * change / (double)size + 0.5, 1e15) : 0,
             percent = (tenths + 5) / 10;
    bb_str saving = bb_str_printf(line->heap, "%s%" PRIu64,
                                  percent == 100            ? ""
                                  : tenths && packed > size ? "-"
                                                            : " ",
                                  percent);
    bb_buf_printf(line, "%8" PRIu64 " %3s%%", packed, saving.ptr);
    bb_str_free(line->heap, saving);
}

static void list_member(unzip *u, const bb_member *member)
{
    uint64_t size = member->kind == BB_MEMBER_SYMLINK ? member->target.len : member->size;
    bb_buf line = bb_buf_new(u->call->heap);
    const bb_zip_record *record = &u->unpacker->record;
    if (u->verbose) {
        bb_buf_printf(&line, "%8" PRIu64 "  ", size);
        add_method(&line, record);
        add_packed_size(&line, size, record->packed_size);
        bb_zone_format(&line, &u->zone, BB_STR(" %F %R"), member->modified);
        bb_buf_printf(&line, " %08" PRIx32 "  ", record->crc);
    } else {
        bb_buf_printf(&line, "%9" PRIu64, size);
        bb_zone_format(&line, &u->zone, BB_STR("  %F %R   "), member->modified);
    }
    bb_buf_add(&line, member->name);
    bb_write_record(u->call->out, bb_buf_str(&line), '\n');
    bb_buf_free(&line);
    u->total_size += size;
    u->total_packed += record->packed_size;
}

static void list_heading(unzip *u)
{
    bb_write_text(u->call->out, u->verbose
                                    ? " Length   Method    Size  Cmpr    Date    Time   CRC-32   Name\n"
                                      "--------  ------  ------- ---- ---------- ----- --------  ----\n"
                                    : "  Length      Date    Time    Name\n---------  ---------- -----   ----\n");
}

static void list_totals(unzip *u)
{
    bb_buf lines = bb_buf_new(u->call->heap);
    if (u->verbose) {
        bb_buf_printf(&lines, "--------          -------  ---%28s-------\n%8" PRIu64 "%9s", "", u->total_size, "");
        add_packed_size(&lines, u->total_size, u->total_packed);
    } else {
        bb_buf_printf(&lines, "---------                     -------\n%9" PRIu64, u->total_size);
    }
    bb_buf_printf(&lines, "%*s%zu file%s\n", u->verbose ? 28 : 21, "", u->count, u->count == 1 ? "" : "s");
    bb_write(u->call->out, bb_buf_str(&lines));
}

/* Names are padded to 22 columns. */
static void announce(unzip *u, const char *verb, bb_str directory, bb_str name, const char *ending)
{
    if (u->quietness)
        return;
    bb_write_format(u->call->out, "%11s: %.*s%.*s", verb, BB_FMT(directory), BB_FMT(name));
    if (ending)
        bb_write_fill(u->call->out, ' ', 24 - BB_MIN(directory.len + name.len, 22));
    bb_write_format(u->call->out, "%s\n", ending ? ending : "");
}

static const char *verb_for(const bb_member *member)
{
    return member->compression ? "inflating" : "extracting";
}

/* The next member can still be read. */
static void report_damage(unzip *u, bb_str name)
{
    complain(u, STATUS_DAMAGED, "%.*s:  %s\n", BB_FMT(name), u->unpacker->problem);
    u->unpacker->problem = NULL;
}

static void stream_member(unzip *u, const bb_member *member)
{
    bb_writer *out = u->action == TEST ? NULL : u->call->out;
    if (u->action == PRINT_NAMED)
        announce(u, verb_for(member), BB_STR(""), member->name, "");
    if (out)
        bb_write(out, member->target);
    if (!bb_unpacker_copy(u->unpacker, out))
        report_damage(u, member->name);
    else if (u->action == TEST)
        announce(u, "testing", BB_STR(""), member->name, " OK");
    else if (!u->quietness)
        bb_write_byte(out, '\n');
}

static bool ask_to_replace(unzip *u, bb_str name)
{
    int error;
    if (!u->answers)
        u->answers = bb_open_input(u->call, BB_STR("-"), &error);
    for (bb_str line;;) {
        complain(u, 0, "replace %.*s%.*s? [y]es, [n]o, [A]ll, [N]one, [r]ename: ", BB_FMT(u->directory), BB_FMT(name));
        if (!bb_read_record(u->answers, '\n', &line)) {
            complain(u, STATUS_WARNING, " NULL\n(EOF or read error, treating as \"[N]one\" ...)\n");
            line = BB_STR("N");
        }
        char answer = bb_str_at(line, 0);
        u->overwriting = answer == 'A' ? ALWAYS : answer == 'N' ? NEVER : ASK;
        if (bb_str_has(BB_STR("yYnAN"), answer))
            return bb_to_lower(answer) != 'n';
        complain(u, 0, "error:  invalid response [%.*s]\n", BB_FMT(line));
    }
}

static bool should_create(unzip *u, const bb_member *member)
{
    bb_str path = bb_extraction_path(&u->extraction, member->name);
    bb_stat existing;
    bool exists = bb_vfs_lstat(u->call->vfs, path, &existing) == 0;
    bb_str_free(u->call->heap, path);
    if (!exists)
        return u->choosing != ONLY_NEWER;
    if (member->kind == BB_MEMBER_DIRECTORY ||
        (u->choosing != EVERY_FILE && existing.modified.seconds >= member->modified.seconds))
        return false;
    return u->overwriting == ASK ? ask_to_replace(u, member->name) : u->overwriting == ALWAYS;
}

/* Without its leading slashes and ".." components, on the call's heap. */
static bb_buf safe_name(unzip *u, bb_str name)
{
    bb_buf safe = bb_buf_new(u->call->heap);
    if (bb_str_at(name, 0) == '/')
        complain(u, STATUS_WARNING, "warning:  stripped absolute path spec from %.*s\n", BB_FMT(name));
    bool climbs = false;
    for (bb_str rest = name, component; bb_str_split(&rest, '/', &component);) {
        climbs |= bb_str_is(component, "..");
        if (!bb_str_is(component, "..") && !bb_str_is(component, "."))
            bb_path_append(&safe, component);
    }
    if (climbs && !u->quietness) {
        bb_write_format(u->call->out, "warning:  skipped \"../\" path component(s) in %.*s\n", BB_FMT(name));
        note_status(u, STATUS_WARNING);
    }
    return safe;
}

static void announce_created(unzip *u, const bb_member *member)
{
    if (member->kind != BB_MEMBER_SYMLINK) {
        bool is_directory = member->kind == BB_MEMBER_DIRECTORY;
        announce(u, is_directory ? "creating" : verb_for(member), u->directory, member->name, is_directory ? NULL : "");
        return;
    }
    bb_heap *heap = u->call->heap;
    announce(u, "linking", u->directory, member->name, bb_str_printf(heap, "-> %.*s ", BB_FMT(member->target)).ptr);
    bb_buf_printf(&u->links, "  %-22s -> %.*s\n", bb_str_concat(heap, u->directory, member->name).ptr,
                  BB_FMT(member->target));
}

static void extract_member(unzip *u, bb_member member)
{
    if (u->junk_paths && member.kind == BB_MEMBER_DIRECTORY)
        return;
    bb_buf name = safe_name(u, u->junk_paths ? bb_path_base(member.name) : member.name);
    member.name = bb_buf_str(&name);
    member.mode &= 0777;
    if (name.len && should_create(u, &member)) {
        int error = bb_extract(&u->extraction, u->unpacker, &member);
        if (error)
            complain(u, STATUS_CANNOT_WRITE, "error:  cannot create %.*s%.*s\n        %s\n", BB_FMT(u->directory),
                     BB_FMT(member.name), bb_error_text(error));
        else if (u->unpacker->problem)
            report_damage(u, member.name);
        else
            announce_created(u, &member);
    }
    bb_buf_free(&name);
}

static void handle_member(unzip *u, const bb_member *member)
{
    u->count++;
    if (u->action == NAMES)
        bb_write_record(u->call->out, member->name, '\n');
    else if (u->action == LIST)
        list_member(u, member);
    else if (member->compression < 0)
        complain(u, STATUS_UNSUPPORTED, "   skipping: %.*s  unsupported compression or encryption\n",
                 BB_FMT(member->name));
    else if (u->action == EXTRACT)
        extract_member(u, *member);
    else
        stream_member(u, member);
}

static void enter_destination(unzip *u)
{
    bb_call *call = u->call;
    u->extraction = (bb_extraction){.call = call, .exact_modes = true};
    int error = u->directory.len ? bb_vfs_mkdir(call->vfs, u->directory, 0777) : 0;
    if ((error && error != EEXIST) ||
        (error = bb_extraction_enter(&u->extraction, u->directory.len ? u->directory : BB_STR(".")))) {
        complain(u, 0, "checkdir:  cannot create extraction directory: %.*s\n           %s\n", BB_FMT(u->directory),
                 bb_error_text(error));
        bb_exit(call, STATUS_DAMAGED);
    }
    if (u->directory.len && bb_str_last(u->directory) != '/')
        u->directory = bb_str_concat(call->heap, u->directory, BB_STR("/"));
}

static void report_unmatched(unzip *u)
{
    for (size_t i = 0; i < u->patterns.count; i++) {
        const pattern *p = &u->patterns.items[i];
        if (p->matched)
            continue;
        bb_str line = bb_str_printf(u->call->heap, "caution: %sfilename not matched:  %.*s\n",
                                    p->excludes ? "excluded " : "", BB_FMT(p->text));
        if (u->action == TEST)
            bb_write(u->call->out, line);
        else
            bb_write_stderr(u->call, line);
        note_status(u, p->excludes ? 0 : STATUS_NO_MATCH);
    }
}

static void summarize(unzip *u)
{
    bb_writer *out = u->call->out;
    const char *plural = u->count == 1 ? "" : "s";
    if (u->action != LIST)
        report_unmatched(u);
    else if (u->quietness < 2)
        list_totals(u);
    if (!u->count)
        note_status(u, u->patterns.count ? STATUS_NO_MATCH : STATUS_WARNING);
    if (u->links.len && !u->quietness)
        bb_write_format(out, "finishing deferred symbolic links:\n%s", bb_buf_c_string(&u->links));
    if (u->action != TEST || u->quietness > 1)
        return;
    if (u->call->status)
        bb_write_format(out, "At least one error was detected in %.*s.\n", BB_FMT(u->file));
    else if (u->patterns.count)
        bb_write_format(out, "No errors detected in %.*s for the %zu file%s tested.\n", BB_FMT(u->file), u->count,
                        plural);
    else
        bb_write_format(out, "No errors detected in compressed data of %.*s.\n", BB_FMT(u->file));
}

static int unzip_main(bb_call *call)
{
    unzip u = {.call = call, .zone = bb_zone_of_call(call), .links = bb_buf_new(call->heap)};
    bb_arena_init(&u.arena, call->heap);
    parse_command_line(&u);
    open_archive(&u);
    if (u.action == EXTRACT)
        enter_destination(&u);
    if (u.action == LIST && u.quietness < 2)
        list_heading(&u);
    for (bb_member member; bb_unpacker_next(u.unpacker, &member);)
        if (is_selected(&u, member.name))
            handle_member(&u, &member);
    if (u.unpacker->problem)
        report_damage(&u, u.file);
    if (u.action == EXTRACT)
        bb_extraction_finish(&u.extraction);
    summarize(&u);
    return call->status;
}

const bb_command bb_command_unzip = {
    .name = "unzip",
    .main = unzip_main,
    .usage = "[OPTION]... ARCHIVE [MEMBER]... [-x MEMBER...] [-d DIRECTORY]",
    .summary = "List, check or extract a zip archive.",
    .version = "6.00",
    .options = options,
    .failure_status = STATUS_USAGE,
};
