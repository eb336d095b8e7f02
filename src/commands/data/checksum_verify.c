/* The -c option of the sum commands: reads a list of digests, and checks each file against its own. */
#include "commands/data/checksum.h"

typedef struct {
    bb_call *call;
    bb_summer *summer;
    const bb_verify_rules *rules;
    /* Whether a space or star precedes each name. The first untagged line decides, so that no name is misread. */
    enum { MARK_UNKNOWN, MARK_PRESENT, MARK_ABSENT } mark;
    bb_sum_kind kind;
    bb_str digest, name; /* of the current line */
    bb_buf unescaped;
    uint64_t malformed, proper, unreadable, mismatched, matched;
} verifier;

static bb_str skip_blanks(bb_str text)
{
    while (bb_is_blank(bb_str_at(text, 0)))
        text = bb_str_drop(text, 1);
    return text;
}

static bool take_tag(verifier *v, bb_str *line)
{
    if (v->rules->kind != BB_SUM_CRC)
        return bb_str_skip(line, bb_str_of(bb_sum_tag(v->kind)));
    for (bb_sum_kind kind = BB_SUM_MD5; kind < BB_SUM_KINDS; kind++) {
        if (bb_str_skip(line, bb_str_of(bb_sum_tag(kind)))) {
            v->kind = kind;
            return true;
        }
    }
    return false;
}

/* " (NAME) = DIGEST" */
static bool split_tagged(verifier *v, bb_str line)
{
    bb_str_skip(&line, BB_STR(" "));
    size_t close = bb_str_find_last(line, ')');
    if (bb_str_at(line, 0) != '(' || close == BB_NOT_FOUND)
        return false;
    v->name = bb_str_slice(line, 1, close);
    line = skip_blanks(bb_str_drop(line, close + 1));
    v->digest = skip_blanks(bb_str_drop(line, 1));
    return bb_str_at(line, 0) == '=';
}

static bool is_digest(const verifier *v)
{
    size_t length = 0;
    while (bb_digit_value(bb_str_at(v->digest, length)) < 16)
        length++;
    return length == v->digest.len && length == bb_sum_digits(v->kind);
}

/* "DIGEST  NAME", "DIGEST *NAME" or "DIGEST NAME" */
static bool split_untagged(verifier *v, bb_str line)
{
    size_t length = bb_sum_digits(v->kind);
    v->digest = bb_str_take(line, length);
    v->name = bb_str_drop(line, length + 1);
    if (v->rules->kind == BB_SUM_CRC || !v->name.len || !bb_is_blank(line.ptr[length]) || !is_digest(v))
        return false;
    bool has_mark = v->name.len > 1 && (v->name.ptr[0] == ' ' || v->name.ptr[0] == '*');
    if (v->mark == MARK_UNKNOWN)
        v->mark = has_mark ? MARK_PRESENT : MARK_ABSENT;
    v->name = bb_str_drop(v->name, v->mark == MARK_PRESENT);
    return has_mark || v->mark == MARK_ABSENT;
}

static bool unescape_name(verifier *v)
{
    v->unescaped.len = 0;
    for (size_t at = 0; at < v->name.len; at++) {
        char byte = v->name.ptr[at];
        if (byte == '\\') {
            char letter = bb_str_at(v->name, ++at);
            byte = letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter == '\\' ? '\\' : '\0';
        }
        if (!byte)
            return false;
        bb_buf_add_byte(&v->unescaped, byte);
    }
    v->name = bb_buf_str(&v->unescaped);
    return true;
}

static bool parse_line(verifier *v, bb_str line)
{
    line = skip_blanks(line);
    bool escaped = bb_str_skip(&line, BB_STR("\\"));
    if (!(take_tag(v, &line) ? split_tagged(v, line) && is_digest(v) : split_untagged(v, line)))
        return false;
    if (escaped)
        return unescape_name(v);
    v->name = bb_str_take(v->name, bb_str_find(v->name, '\0'));
    return true;
}

static void report_file(const verifier *v, const char *verdict)
{
    if (v->rules->reporting == BB_VERIFY_STATUS)
        return;
    bb_writer *out = v->call->out;
    bool escaped = bb_str_has(v->name, '\n');
    bb_write_text(out, escaped ? "\\" : "");
    bb_write_sum_name(out, v->name, escaped);
    bb_write_format(out, ": %s\n", verdict);
}

static void verify_file(verifier *v)
{
    int error;
    bool matches = false;
    bb_reader *input = bb_open_input(v->call, v->name, &error);
    if (input) {
        matches = bb_str_eq_ignoring_case(bb_sum_input(v->summer, v->kind, input), v->digest);
        error = input->error;
        bb_reader_close(input);
    }
    if (error == ENOENT && v->rules->ignore_missing)
        return;
    if (error) {
        v->unreadable++;
        bb_warn_file(v->call, v->name, error);
        report_file(v, "FAILED open or read");
        return;
    }
    ++*(matches ? &v->matched : &v->mismatched);
    if (!matches || v->rules->reporting != BB_VERIFY_QUIET)
        report_file(v, matches ? "OK" : "FAILED");
}

static void warn_of(bb_call *call, uint64_t count, const char *one, const char *several, const char *fault)
{
    if (count)
        bb_warn(call, "WARNING: %llu %s %s", (unsigned long long)count, count == 1 ? one : several, fault);
}

static bool conclude(const verifier *v, const char *list_name)
{
    if (!v->proper) {
        bb_warn(v->call, "%s: no properly formatted checksum lines found", list_name);
    } else if (v->rules->reporting != BB_VERIFY_STATUS) {
        warn_of(v->call, v->malformed, "line is", "lines are", "improperly formatted");
        warn_of(v->call, v->unreadable, "listed file", "listed files", "could not be read");
        warn_of(v->call, v->mismatched, "computed checksum", "computed checksums", "did NOT match");
        if (v->rules->ignore_missing && !v->matched)
            bb_warn(v->call, "%s: no file was verified", list_name);
    }
    return v->matched && !v->mismatched && !v->unreadable && !(v->rules->strict && v->malformed);
}

bool bb_verify_sums(bb_call *call, bb_summer *summer, const bb_verify_rules *rules, bb_str path)
{
    int error;
    bb_reader *list = bb_open_input(call, path, &error);
    if (!list) {
        bb_warn_file(call, path, error);
        return false;
    }
    bool from_stdin = bb_str_is(path, "-");
    const char *list_name = bb_quoted_as(call, from_stdin ? BB_STR("standard input") : path, BB_QUOTE_FILE_IF_NEEDED);
    verifier v = {call, summer, rules, .kind = rules->kind, .unescaped = bb_buf_new(call->heap)};
    bb_str line;
    for (unsigned long long number = 1; bb_read_record(list, '\n', &line); number++) {
        bb_tick(call->run, 1);
        line = bb_str_drop_last(line, bb_str_last(line) == '\r');
        if (!line.len || line.ptr[0] == '#')
            continue;
        if (parse_line(&v, line) && !(from_stdin && bb_str_is(v.name, "-"))) {
            v.proper++;
            verify_file(&v);
            continue;
        }
        v.malformed++;
        if (rules->reporting == BB_VERIFY_WARN)
            bb_warn(call, "%s: %llu: improperly formatted %s checksum line", list_name, number, bb_sum_tag(v.kind));
    }
    error = list->error;
    bb_reader_close(list);
    if (error)
        bb_warn(call, "%s: read error", list_name);
    return !error && conclude(&v, list_name);
}
