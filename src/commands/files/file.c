/* file: says what kind of contents a file has. It knows the common kinds itself, and reads no magic files. */
#include "commands/files/file.h"

#include "base/utf8.h"
#include "commands/archive/deflate.h"
#include "commands/files/common.h"

enum { SAMPLE_SIZE = 7 * 1024 * 1024 };
enum { KEY_EXCLUDE = 100, KEY_LIST, KEY_MIME, KEY_NUL };
typedef enum { KEEP_PACKED, UNPACK, UNPACK_QUIETLY } unpacking;

typedef struct {
    bool brief, follows, no_padding, raw, reads_devices, fails_on_errors, shows_type, shows_charset;
    unpacking unpacking;
    bb_str separator;
    int nuls;
    unsigned excluded; /* a bit for each of `tests` */

    bb_call *call;
    bb_buf line;
} inspector;

#define FLAG(field) BB_FLAG(inspector, field)

static const bb_option options[] = {
    {'b', "brief", NULL, "leave out the names", FLAG(brief)},
    {'e', "exclude", "TEST", "do not look for ascii, csv, json, soft (signatures) or tar", BB_KEY(KEY_EXCLUDE)},
    {'E', NULL, NULL, "fail when a file cannot be looked at", FLAG(fails_on_errors)},
    {'f', "files-from", "FILE", "take names from the lines of FILE", BB_KEY(KEY_LIST)},
    {'F', "separator", "TEXT", "put this after each name, not a colon", BB_TEXT(inspector, separator)},
    {'h', "no-dereference", NULL, "describe links themselves (the default)", BB_CLEAR(inspector, follows)},
    {'i', "mime", NULL, "as --mime-type --mime-encoding", BB_KEY(KEY_MIME)},
    {0, "mime-type", NULL, "show the MIME type", FLAG(shows_type)},
    {0, "mime-encoding", NULL, "show the character set", FLAG(shows_charset)},
    {'L', "dereference", NULL, "follow links", FLAG(follows)},
    {'n', "no-buffer", NULL, "no effect", BB_KEY(0)},
    {'p', "preserve-date", NULL, NULL, BB_KEY(0)},
    {'S', "no-sandbox", NULL, NULL, BB_KEY(0)},
    {'N', "no-pad", NULL, "do not line up the descriptions", FLAG(no_padding)},
    {'r', "raw", NULL, "show unprintable characters as they are", FLAG(raw)},
    {'s', "special-files", NULL, "read devices too", FLAG(reads_devices)},
    {'z', "uncompress", NULL, "look inside gzip files", BB_CHOICE(inspector, unpacking, UNPACK)},
    {'Z', "uncompress-noreport", NULL, "describe only what is inside", BB_CHOICE(inspector, unpacking, UNPACK_QUIETLY)},
    {'0', "print0", NULL, "put NUL after each name; if given twice, after descriptions too", BB_KEY(KEY_NUL)},
    {0},
};

/* In the order in which they are tried. */
static const char *const test_names[] = {"tar", "json", "csv", "soft", "ascii|text", NULL};
static bb_sample_test *const tests[] = {bb_sample_tar, bb_sample_json, bb_sample_csv, bb_sample_binary, bb_sample_text};

bool bb_sample_is(bb_sample *sample, const char *mime_type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&sample->description, format, arguments);
    va_end(arguments);
    sample->mime_type = mime_type;
    return true;
}

uint64_t bb_sample_number(bb_str bytes, uint64_t offset, size_t size, bool big_endian)
{
    bb_str field = bb_str_drop(bytes, (size_t)BB_MIN(offset, bytes.len));
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bb_str_at(field, big_endian ? i : size - 1 - i);
    return value;
}

static bool is_mime(const inspector *in)
{
    return in->shows_type || in->shows_charset;
}

static void add_finding(inspector *in, bb_str description, const char *mime_type, const char *charset)
{
    if (!is_mime(in))
        bb_buf_add(&in->line, description);
    if (in->shows_type)
        bb_buf_printf(&in->line, "%s%s", mime_type, in->shows_charset ? "; charset=" : "");
    if (in->shows_charset)
        bb_buf_add_text(&in->line, charset ? charset : "binary");
}

static bool identify(const inspector *in, bb_sample *sample)
{
    if (!sample->bytes.len)
        return bb_sample_is(sample, "application/x-empty", "empty");
    if (sample->bytes.len == 1)
        return bb_sample_is(sample, "application/octet-stream", "very short file (no magic)");
    for (size_t i = 0; i < BB_COUNT(tests); i++) {
        if (!(in->excluded >> i & 1) && tests[i](sample))
            return true;
    }
    return bb_sample_is(sample, "application/octet-stream", "data");
}

static void describe_bytes(inspector *in, bb_str bytes, bool is_whole)
{
    bb_sample sample = {in->call, bb_str_take(bytes, SAMPLE_SIZE), is_whole, bb_buf_new(in->call->heap), NULL};
    if (in->shows_type || !in->shows_charset)
        identify(in, &sample);
    const char *charset = in->shows_charset && bytes.len > 1 ? bb_sample_charset(&sample) : NULL;
    add_finding(in, bb_buf_str(&sample.description), sample.mime_type, charset);
    bb_buf_free(&sample.description);
}

static void describe_unpacked(inspector *in, bb_reader *input)
{
    bb_str header = bb_str_clone(in->call->heap, bb_str_take(input->window, BB_PATH_MAX));
    bb_buf plain = bb_buf_new(in->call->heap);
    bb_gunzip *gunzip = bb_gunzip_new(input, false);
    for (bb_str block; plain.len < SAMPLE_SIZE && bb_gunzip_read(gunzip, &block);)
        bb_buf_add(&plain, block);
    bb_gunzip_free(gunzip);
    describe_bytes(in, bb_buf_str(&plain), false);
    if (in->unpacking == UNPACK && in->shows_type == in->shows_charset) {
        bb_buf_add_text(&in->line, is_mime(in) ? " compressed-encoding=" : " (");
        describe_bytes(in, header, false);
        bb_buf_add_text(&in->line, is_mime(in) ? "" : ")");
    }
    bb_buf_free(&plain);
    bb_str_free(in->call->heap, header);
}

static void describe_contents(inspector *in, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(in->call, path, &error);
    if (!input) {
        bool is_writable = !bb_vfs_access(in->call->vfs, path, BB_MAY_WRITE);
        bool is_executable = !bb_vfs_access(in->call->vfs, path, BB_MAY_EXECUTE);
        bb_buf_printf(&in->line, "%s%sregular file, no read permission", is_writable ? "writable, " : "",
                      is_executable ? "executable, " : "");
        return;
    }
    while (input->window.len <= SAMPLE_SIZE && bb_reader_extend(input))
        continue;
    if (in->unpacking && bb_str_starts(input->window, BB_GZIP_MAGIC))
        describe_unpacked(in, input);
    else
        describe_bytes(in, input->window, input->window.len <= SAMPLE_SIZE && bb_file_can_seek(input->file));
    bb_reader_close(input);
}

static void describe_link(inspector *in, bb_str path)
{
    bb_call *call = in->call;
    int error = bb_vfs_access(call->vfs, path, 0);
    bb_str target = bb_link_target(call, path);
    bb_str text = bb_str_printf(call->heap, "%ssymbolic link to %.*s", error ? "broken " : "", BB_FMT(target));
    if (error && in->fails_on_errors && !in->shows_type) {
        bb_buf_printf(&in->line, "ERROR: %s (%s)", text.ptr, bb_error_text(error));
        call->status = 1;
    } else if (error && in->shows_type) {
        bb_buf_add_text(&in->line, "inode/symlink");
    } else {
        add_finding(in, text, "inode/symlink", NULL);
    }
    bb_str_free(call->heap, text);
    bb_str_free(call->heap, target);
}

static void add_special_bits(inspector *in, const bb_stat *stat)
{
    static const char *const names[] = {"setuid", "setgid", "sticky"};
    for (size_t i = 0; i < BB_COUNT(names); i++) {
        if (stat->mode & BB_MODE_SETUID >> i)
            bb_buf_printf(&in->line, "%s%s", in->line.len ? ", " : "", names[i]);
    }
    if (in->line.len)
        bb_buf_add_text(&in->line, stat->type == BB_TYPE_FILE && stat->size ? " , " : ", ");
}

static void describe_path(inspector *in, bb_str path)
{
    bb_call *call = in->call;
    bb_stat stat;
    int error = (in->follows ? bb_vfs_stat : bb_vfs_lstat)(call->vfs, path, &stat);
    if (error) {
        bb_buf_printf(&in->line, "%s `%.*s' (%s)", in->fails_on_errors ? "ERROR: cannot stat" : "cannot open",
                      BB_FMT(path), bb_error_text(error));
        call->status |= in->fails_on_errors;
        return;
    }
    if (!is_mime(in))
        add_special_bits(in, &stat);
    if (stat.type == BB_TYPE_DIRECTORY) {
        add_finding(in, BB_STR("directory"), "inode/directory", NULL);
    } else if (stat.type == BB_TYPE_SYMLINK) {
        describe_link(in, path);
    } else if (in->reads_devices || (stat.type == BB_TYPE_FILE && stat.size)) {
        describe_contents(in, path);
    } else if (stat.type == BB_TYPE_DEVICE) {
        bb_device_numbers device = bb_device_numbers_of(path, &stat);
        add_finding(in, bb_str_printf(call->heap, "character special (%u/%u)", device.major, device.minor),
                    "inode/chardevice", NULL);
    } else if (stat.type == BB_TYPE_PIPE) {
        add_finding(in, BB_STR("fifo (named pipe)"), "inode/fifo", NULL);
    } else {
        add_finding(in, BB_STR("empty"), "inode/x-empty", NULL);
    }
}

/* Writes the text unless `out` is NULL, and returns its width. */
static size_t write_visible(const inspector *in, bb_writer *out, bb_str text)
{
    size_t width = 0;
    bb_tick_bytes(in->call->run, text.len);
    while (width < text.len && bb_is_print(text.ptr[width]))
        width++;
    if (out)
        bb_write(out, bb_str_take(text, width));
    text = bb_str_drop(text, width);
    for (bb_char c; text.len; text = bb_str_drop(text, c.length)) {
        c = bb_char_decode(text, in->call->utf8);
        bool is_plain = in->raw || bb_char_is(c.code, BB_CLASS_PRINT);
        width += is_plain ? (size_t)BB_MAX(bb_char_width(c.code), 1) : strlen("\\000") * c.length;
        for (size_t i = 0; out && i < c.length; i++) {
            if (is_plain)
                bb_write_byte(out, text.ptr[i]);
            else
                bb_write_format(out, "\\%03o", (unsigned char)text.ptr[i]);
        }
    }
    return width;
}

static void inspect(inspector *in, bb_str path, size_t name_width)
{
    bb_writer *out = in->call->out;
    bool is_stdin = bb_str_is(path, "-");
    if (!in->brief) {
        write_visible(in, out, is_stdin ? BB_STR("/dev/stdin") : path);
        bb_write_fill(out, '\0', in->nuls > 0);
        if (in->nuls < 2) {
            bb_write(out, in->separator);
            bb_write_fill(out, ' ', 1 + (in->no_padding ? 0 : name_width - write_visible(in, NULL, path)));
        }
    }
    in->line.len = 0;
    (is_stdin ? describe_contents : describe_path)(in, path);
    write_visible(in, out, bb_buf_str(&in->line));
    bb_write_byte(out, in->nuls < 2 ? '\n' : '\0');
}

static void inspect_all(inspector *in, bb_strs paths)
{
    size_t widest = 0;
    for (size_t i = 0; i < paths.count; i++) {
        size_t width = write_visible(in, NULL, paths.items[i]);
        widest = BB_MAX(widest, width);
    }
    for (size_t i = 0; i < paths.count; i++)
        inspect(in, paths.items[i], widest);
}

/* Only the options before -f apply to its names. */
static void inspect_listed(inspector *in, bb_str list)
{
    bb_call *call = in->call;
    int error;
    bb_reader *input = bb_open_input(call, list, &error);
    if (!input)
        bb_fail(call, "Cannot open `%.*s' (%s)", BB_FMT(list), bb_error_text(error));
    bb_strs paths = {0};
    for (bb_str line; bb_read_record(input, '\n', &line);)
        BB_VEC_PUSH(call->heap, &paths, bb_str_clone(call->heap, line));
    bb_reader_close(input);
    inspect_all(in, paths);
}

static int run_file(bb_call *call)
{
    inspector in = {.call = call, .separator = BB_STR(":"), .line = bb_buf_new(call->heap)};
    bool has_list = false;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &in));) {
        in.nuls += option->value == KEY_NUL;
        if (option->value == KEY_MIME)
            in.shows_type = in.shows_charset = true;
        if (option->value == KEY_EXCLUDE)
            in.excluded |= 1U << bb_choose(call, "--exclude", parser.argument, test_names);
        if (option->value == KEY_LIST) {
            inspect_listed(&in, parser.argument);
            has_list = true;
        }
    }
    bb_require_operands(call, parser.operands, !has_list, SIZE_MAX);
    inspect_all(&in, parser.operands);
    return call->status;
}

const bb_command bb_command_file = {
    .name = "file",
    .main = run_file,
    .usage = "[OPTION]... FILE...",
    .summary = "Say what kind of contents each file has.",
    .version = "5.44",
    .options = options,
};
