/* Finds the next patch in a text, and gathers what the lines before it say about its files. */
#include "base/escape.h"
#include "commands/compare/patch_input.h"
#include "commands/dates.h"
#include "commands/text/text.h"
#include "fs/path.h"

/* How far from 1970 a time can be and still mean "no file", in a zone that the header does not name. */
enum { EPOCH_SLACK = 26 * 3600 };

typedef struct {
    bb_patch_input *input;
    bb_patch_header header;
    bool needs_name, has_git_details;
    bb_patch_file starred, dashed, plussed; /* by the mark of their line; the format decides which is which */
    bb_patch_position first_command;        /* of a normal diff or an ed script */
    bool has_command, is_ed_command, follows_command, follows_stars;
} scan;

static bb_str strip_name(const bb_patch_input *input, bb_str name)
{
    size_t left = input->strip, start = 0;
    for (size_t at = 0; left && at < name.len; at++) {
        if (name.ptr[at] == '/' && bb_str_at(name, at + 1) != '/') {
            start = at + 1;
            left--;
        }
    }
    bool is_usable = (!left || input->strip == SIZE_MAX) && start < name.len && !bb_str_has(name, '\0');
    return is_usable ? bb_str_drop(name, start) : (bb_str){0};
}

/* A name in C quotes, or one that ends at white space. Before a tab it may have spaces. */
static bb_str take_name(bb_heap *heap, bb_str *text)
{
    bb_str rest = bb_str_trim_start(*text);
    if (bb_str_skip(&rest, BB_STR("\""))) {
        bb_buf name = bb_buf_new(heap);
        for (; rest.len && rest.ptr[0] != '"'; bb_tick(heap->run, 1)) {
            size_t length = rest.ptr[0] == '\\' ? bb_unescape_one(&name, rest, BB_ESCAPE_OCTAL | BB_ESCAPE_QUOTES) : 0;
            if (!length)
                bb_buf_add_byte(&name, rest.ptr[length++]);
            rest = bb_str_drop(rest, length);
        }
        *text = bb_str_drop(rest, 1);
        return rest.len ? bb_buf_str(&name) : BB_STR("");
    }
    size_t length = bb_str_find(rest, '\t');
    if (length == BB_NOT_FOUND) {
        for (length = 0; length < rest.len && !bb_is_space(rest.ptr[length]);)
            length++;
    }
    bb_str name = bb_str_trim_end(bb_str_take(rest, length));
    *text = bb_str_drop(rest, name.len);
    return name;
}

static bool is_epoch(bb_call *call, bb_str text)
{
    if (bb_scan_find(text, BB_STR("1970")) == BB_NOT_FOUND && bb_scan_find(text, BB_STR("1969")) == BB_NOT_FOUND)
        return false;
    bb_zone utc = bb_zone_from(call->heap, (bb_str){0});
    bb_time time;
    return bb_parse_date(&utc, text, bb_vfs_now(call->vfs), &time) && time.seconds > -EPOCH_SLACK &&
           time.seconds < EPOCH_SLACK;
}

static void note_file(scan *s, bb_patch_file *file, bb_str text)
{
    bb_str name = take_name(s->input->call->heap, &text);
    bool is_null = bb_str_is(name, "/dev/null");
    s->needs_name = false;
    file->is_absent = is_null || is_epoch(s->input->call, text);
    if (!is_null && (name = strip_name(s->input, name)).ptr) {
        file->name = name;
        file->time_text = text;
    }
}

/* The two names are the same unless the file moves, which tells where one with spaces ends. */
static void note_git_names(scan *s, bb_str text)
{
    bb_str rest = text, names[2];
    for (int side = BB_BEFORE; side <= BB_AFTER; side++)
        names[side] = take_name(s->input->call->heap, &rest);
    if (bb_str_trim(rest).len) {
        names[BB_BEFORE] = bb_str_take(text, text.len / 2);
        names[BB_AFTER] = bb_str_drop(text, text.len / 2 + 1);
        if (!bb_str_eq(bb_path_base(names[BB_BEFORE]), bb_path_base(names[BB_AFTER])))
            names[BB_BEFORE] = names[BB_AFTER] = BB_STR("");
    }
    s->starred = s->dashed = s->plussed = (bb_patch_file){0};
    for (int side = BB_BEFORE; side <= BB_AFTER; side++)
        s->header.files[side].name = strip_name(s->input, names[side]);
    s->header.is_git = true;
    s->needs_name = false;
}

static uint32_t parse_mode(bb_str text)
{
    uint64_t mode;
    text = bb_str_trim(text);
    return text.len == 6 && bb_scan_uint(text, 8, &mode, NULL) == 6 ? (uint32_t)mode : 0;
}

static bb_patch_claim claim_of_hash(bb_str hash)
{
    uint64_t value;
    if (bb_scan_uint(hash, 16, &value, NULL) == hash.len && !value)
        return BB_CLAIM_ABSENT;
    return bb_str_starts(BB_STR("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"), hash) ? BB_CLAIM_EMPTY : BB_CLAIM_NOTHING;
}

/* "OLD..NEW MODE" */
static bool note_git_index(bb_patch_file files[2], bb_str text)
{
    bb_str hashes = bb_str_take(text, bb_str_find(text, ' '));
    size_t dots = bb_scan_find(hashes, BB_STR(".."));
    if (!dots || dots == BB_NOT_FOUND || dots + 2 == hashes.len)
        return false;
    files[BB_BEFORE].claim = claim_of_hash(bb_str_take(hashes, dots));
    files[BB_AFTER].claim = claim_of_hash(bb_str_drop(hashes, dots + 2));
    if (hashes.len < text.len)
        files[BB_BEFORE].mode = files[BB_AFTER].mode = parse_mode(bb_str_drop(text, hashes.len));
    return true;
}

static bool note_git_detail(scan *s, bb_str line)
{
    static const char *const modes[] = {"old mode ", "new mode ", "deleted file mode ", "new file mode "};
    static const char *const moves[] = {"rename from ", "rename to ", "copy from ", "copy to "};
    bb_patch_file *files = s->header.files;
    for (size_t i = 0; i < BB_COUNT(modes); i++) {
        if (bb_str_skip(&line, bb_str_of(modes[i]))) {
            files[i % 2].mode = parse_mode(line);
            if (i >= 2)
                files[!(i % 2)].claim = BB_CLAIM_ABSENT;
            return true;
        }
        if (bb_str_skip(&line, bb_str_of(moves[i]))) {
            *(i >= 2 ? &s->header.is_copy : &s->header.is_rename) = true;
            /* These lack the a/ and b/, and serve where spaces made the first line unreadable. */
            if (!files[i % 2].name.ptr && bb_str_has(line, ' ') && line.ptr[0] != '"')
                files[i % 2].name = strip_name(s->input, bb_str_concat(s->input->call->heap, BB_STR("a/"), line));
            return true;
        }
    }
    return bb_str_skip(&line, BB_STR("index ")) && note_git_index(files, line);
}

static void note_header_line(scan *s, bb_str line, bool has_return)
{
    bb_str unquoted = line;
    while (bb_str_skip(&unquoted, BB_STR("- ")))
        continue;
    if (!s->follows_stars && bb_str_skip(&line, BB_STR("*** "))) {
        note_file(s, &s->starred, line);
    } else if (bb_str_skip(&line, BB_STR("+++ "))) {
        note_file(s, &s->plussed, line);
        s->input->has_returns = has_return;
    } else if (bb_str_starts(unquoted, BB_STR("--- "))) {
        note_file(s, &s->dashed, bb_str_drop(unquoted, 4));
        s->input->quoting_depth = (line.len - unquoted.len) / 2;
        s->input->has_returns = has_return;
    } else if (bb_str_skip(&line, BB_STR("Index:"))) {
        bb_str name = bb_str_trim(line);
        s->header.index_name =
            strip_name(s->input, bb_str_at(name, 0) == '"' ? take_name(s->input->call->heap, &line) : name);
        s->needs_name = false;
    } else if (bb_str_skip(&line, BB_STR("Prereq:"))) {
        line = bb_str_trim(line);
        s->header.prerequisite = bb_str_take(line, bb_skip_field(line, 0));
    } else if (bb_str_skip(&line, BB_STR("diff --git "))) {
        note_git_names(s, line);
    } else if (s->header.is_git) {
        s->has_git_details |= note_git_detail(s, line);
    }
}

static bool is_normal_command(bb_str line)
{
    int64_t first, last;
    if (!bb_patch_take_range(&line, &first, &last) || !bb_str_has(BB_STR("acd"), bb_str_at(line, 0)))
        return false;
    line = bb_str_drop(line, 1);
    return bb_patch_take_range(&line, &first, &last) && !bb_str_trim(line).len;
}

static void adopt(bb_patch_file *file, const bb_patch_file *named, bb_str range)
{
    int64_t first, last;
    if (named->name.ptr) {
        file->name = named->name;
        file->time_text = named->time_text;
    }
    if (bb_patch_take_range(&range, &first, &last) && !first && !file->claim)
        file->claim = named->is_absent ? BB_CLAIM_ABSENT : BB_CLAIM_EMPTY;
}

/* The range of the new side, which in a context diff comes after the lines of the old. */
static bb_str find_new_range(bb_run *run, bb_str text)
{
    for (; text.len; bb_tick(run, 1)) {
        bb_str line = bb_str_trim_start(bb_take_line(&text, '\n'));
        if (bb_str_skip(&line, BB_STR("--- ")))
            return line;
    }
    return text;
}

static bool allows(const scan *s, bb_patch_format format)
{
    return !s->needs_name && (!s->input->expected || s->input->expected == format);
}

/* The format of the hunk that this line reveals, if any. */
static bb_patch_format recognize(scan *s, bb_str line)
{
    bb_patch_file *files = s->header.files;
    if (allows(s, BB_PATCH_UNIFIED) && bb_str_skip(&line, BB_STR("@@ -"))) {
        adopt(&files[BB_BEFORE], &s->dashed, line);
        adopt(&files[BB_AFTER], &s->plussed, bb_str_drop(line, bb_size_add(bb_str_find(line, '+'), 1)));
        return BB_PATCH_UNIFIED;
    }
    if (allows(s, BB_PATCH_CONTEXT) && s->follows_stars && bb_str_skip(&line, BB_STR("*** "))) {
        adopt(&files[BB_BEFORE], &s->starred, line);
        adopt(&files[BB_AFTER], &s->dashed, find_new_range(s->input->call->run, s->input->at.rest));
        return BB_PATCH_CONTEXT;
    }
    if (allows(s, BB_PATCH_NORMAL) && s->follows_command &&
        (bb_str_starts(line, BB_STR("< ")) || bb_str_starts(line, BB_STR("> "))))
        return BB_PATCH_NORMAL;
    if (allows(s, BB_PATCH_ED) && s->is_ed_command && bb_str_is(line, "."))
        return BB_PATCH_ED;
    if (s->has_git_details && bb_str_starts(line, BB_STR("diff --git ")))
        return BB_PATCH_UNIFIED;
    return s->header.is_git && bb_str_starts(line, BB_STR("GIT binary patch")) ? BB_PATCH_GIT_BINARY : BB_PATCH_NONE;
}

static size_t take_indent(bb_str *line)
{
    size_t indent = 0;
    for (char byte; bb_is_blank(byte = bb_str_at(*line, 0)) || byte == 'X'; *line = bb_str_drop(*line, 1))
        indent = byte == '\t' ? (indent | 7) + 1 : indent + 1;
    return indent;
}

/* Returns where the hunks start. */
static bb_patch_position scan_lines(scan *s)
{
    bb_patch_input *input = s->input, raw = {input->call, input->messages, .at = input->at};
    bb_patch_position previous = raw.at, here = raw.at;
    size_t command_indent = 0;
    for (bb_str line; bb_patch_read_line(&raw, &line); previous = here, here = raw.at) {
        input->at = raw.at;
        input->indent = take_indent(&line);
        bool has_return = bb_str_last(line) == '\r';
        line = bb_str_drop_last(line, has_return);
        switch (s->header.format = recognize(s, line)) {
        case BB_PATCH_NONE:
            break;
        case BB_PATCH_CONTEXT:
        case BB_PATCH_NORMAL:
            input->has_returns = s->header.format == BB_PATCH_CONTEXT ? has_return : input->has_returns;
            return previous;
        case BB_PATCH_ED:
            input->indent = command_indent;
            return s->first_command;
        default:
            return here;
        }
        if ((s->follows_command = is_normal_command(line)))
            input->has_returns = has_return;
        if (!s->has_command && (s->follows_command || bb_patch_ed_letter(line))) {
            s->has_command = true;
            s->is_ed_command = !s->follows_command;
            s->first_command = here;
            command_indent = input->indent;
        }
        note_header_line(s, line, has_return);
        s->follows_stars = bb_str_starts(line, BB_STR("********"));
    }
    input->indent = command_indent;
    s->header.format = s->is_ed_command && !s->needs_name ? BB_PATCH_ED
                       : s->has_git_details               ? BB_PATCH_UNIFIED
                                                          : BB_PATCH_NONE;
    return s->header.format == BB_PATCH_ED ? s->first_command : raw.at;
}

bb_patch_header bb_patch_next(bb_patch_input *input, bool needs_name)
{
    scan s = {input, .needs_name = needs_name};
    const char *start = input->at.rest.ptr;
    input->quoting_depth = 0;
    input->has_returns = false;
    input->at = scan_lines(&s);
    input->has_returns &= !input->keeps_returns;
    if (s.header.format == BB_PATCH_NORMAL || s.header.format == BB_PATCH_ED) {
        adopt(&s.header.files[BB_BEFORE], s.plussed.name.ptr ? &s.plussed : &s.starred, BB_STR(""));
        adopt(&s.header.files[BB_AFTER], &s.dashed, BB_STR(""));
    }
    s.header.leading_text = bb_str_between(start, input->at.rest.ptr);
    s.header.first_line = input->at.lines_before + 1;
    return s.header;
}
