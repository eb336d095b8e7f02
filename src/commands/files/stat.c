/* stat: the status of files. The times of change and birth are that of modification. */
#include "base/conversion.h"
#include "base/escape.h"
#include "commands/dates.h"
#include "commands/files/name_style.h"
#include "commands/files/volume.h"

enum { KEY_FORMAT = 1, KEY_CACHED, EXT4_MAGIC = 0xef53, MINORS = 256 };

typedef struct {
    bool follows, of_filesystem, terse;
    bb_str format;
    bool is_printf;

    bb_call *call;
    bb_zone zone;
    bb_buf line, text;
    bb_name_style name_style;
    bb_str path;
    bb_stat stat;
    bb_volume volume;
} reporter;

static const bb_option options[] = {
    {'L', "dereference", NULL, "follow links", BB_FLAG(reporter, follows)},
    {'f', "file-system", NULL, "describe the filesystem, not the file", BB_FLAG(reporter, of_filesystem)},
    {0, "cached", "MODE", "default, never or always; nothing is cached", BB_KEY(KEY_CACHED)},
    {'c', "format", "FORMAT", "print this, and a newline", BB_KEY(KEY_FORMAT)},
    {0, "printf", "FORMAT", "print this, with backslash escapes", BB_KEY(KEY_FORMAT)},
    {'t', "terse", NULL, "print bare values on one line", BB_FLAG(reporter, terse)},
    {0},
};

static void add_text(reporter *r, bb_conversion c, bb_str text)
{
    c.zero = false;
    bb_convert_str(&r->line, &c, text, false);
}

static void add_number(reporter *r, bb_conversion c, char base, uint64_t value)
{
    c.letter = base;
    bb_convert_int(&r->line, &c, (int64_t)value);
}

static void add_date(reporter *r, bb_conversion c, bb_time time)
{
    if (!r->zone.heap)
        r->zone = bb_zone_of_call(r->call);
    r->text.len = 0;
    bb_zone_format(&r->text, &r->zone, BB_STR("%Y-%m-%d %H:%M:%S.%N %z"), time);
    add_text(r, c, bb_buf_str(&r->text));
}

/* The precision is the number of decimals. */
static void add_seconds(reporter *r, bb_conversion c, bb_time time)
{
    int decimals = BB_MAX(c.precision, 0), width = c.width;
    size_t start = r->line.len;
    if (decimals && time.seconds < 0 && time.nanoseconds)
        time = (bb_time){time.seconds + 1, (int32_t)BB_NS_PER_SECOND - time.nanoseconds};
    c.precision = -1;
    c.width = c.left ? 0 : BB_MAX(width - decimals - (decimals > 0), 0);
    add_number(r, c, 'd', (uint64_t)time.seconds);
    if (decimals) {
        bb_buf_printf(&r->line, ".%09d", time.nanoseconds);
        r->line.len -= (size_t)BB_MAX(9 - decimals, 0);
        bb_buf_fill(&r->line, '0', (size_t)BB_MAX(decimals - 9, 0));
    }
    bb_buf_fill(&r->line, ' ', (size_t)width - BB_MIN((size_t)width, r->line.len - start));
}

static void add_quoted(reporter *r, bb_conversion c, bb_str name)
{
    r->text.len = 0;
    bb_name_quote(&r->text, name, r->name_style, false, r->call->utf8);
    add_text(r, c, bb_buf_str(&r->text));
}

static void add_name_and_target(reporter *r, bb_conversion c)
{
    add_quoted(r, c, r->path);
    if (r->stat.type == BB_TYPE_SYMLINK) {
        bb_buf_add(&r->line, BB_STR(" -> "));
        add_quoted(r, c, bb_link_target(r->call, r->path));
    }
}

static bb_str mount_point(reporter *r)
{
    bb_str path = r->stat.type == BB_TYPE_SYMLINK ? bb_path_directory(r->path) : r->path;
    return bb_volume_of(r->call, path, &r->volume) ? BB_STR("?") : r->volume.mount_point;
}

/* `half` is H for a device's major number, L for its minor one, and NUL for both. */
static uint64_t device_part(uint64_t device, char half)
{
    return half == 'H' ? device / MINORS : half == 'L' ? device % MINORS : device;
}

static void add_file_field(reporter *r, bb_conversion c, char half)
{
    const bb_stat *s = &r->stat;
    bb_device_numbers special = bb_device_numbers_of(r->path, s);
    uint64_t special_device = (uint64_t)special.major * MINORS + special.minor;
    /* clang-format off */
    switch (c.letter) {
    case 'a': add_number(r, c, 'o', s->mode); break;
    case 'A': add_text(r, c, bb_str_of(bb_mode_format(s->type, s->mode).text)); break;
    case 'b': add_number(r, c, 'u', bb_allocated_blocks(s)); break;
    case 'B': add_number(r, c, 'u', BB_SECTOR); break;
    case 'd': add_number(r, c, 'u', device_part(s->device, half)); break;
    case 'D': add_number(r, c, 'x', s->device); break;
    case 'f': add_number(r, c, 'x', bb_mode_type_bits(s->type) | s->mode); break;
    case 'F': add_text(r, c, bb_str_of(bb_type_description(s))); break;
    case 'g': case 'u': add_number(r, c, 'u', BB_USER_ID); break;
    case 'G': case 'U': add_text(r, c, BB_STR(BB_USER_NAME)); break;
    case 'h': add_number(r, c, 'u', s->links); break;
    case 'i': add_number(r, c, 'u', s->inode); break;
    case 'm': add_text(r, c, mount_point(r)); break;
    case 'n': add_text(r, c, r->path); break;
    case 'N': add_name_and_target(r, c); break;
    case 'o': add_number(r, c, 'u', BB_DISK_BLOCK); break;
    case 'r': add_number(r, c, 'u', device_part(special_device, half)); break;
    case 'R': add_number(r, c, 'x', special_device); break;
    case 's': add_number(r, c, 'd', bb_apparent_size(s)); break;
    case 't': add_number(r, c, 'x', special.major); break;
    case 'T': add_number(r, c, 'x', special.minor); break;
    case 'x': add_date(r, c, s->accessed); break;
    case 'X': add_seconds(r, c, s->accessed); break;
    case 'w': case 'y': case 'z': add_date(r, c, s->modified); break;
    case 'W': case 'Y': case 'Z': add_seconds(r, c, s->modified); break;
    case 'C':
        bb_complain(r->call, "failed to get security context of", r->path, ENOTSUP);
        BB_FALLTHROUGH;
    default: bb_buf_add_byte(&r->line, '?');
    }
    /* clang-format on */
}

static void add_volume_field(reporter *r, bb_conversion c)
{
    const bb_volume *v = &r->volume;
    /* clang-format off */
    switch (c.letter) {
    case 'a': case 'f': add_number(r, c, 'd', v->free_blocks); break;
    case 'b': add_number(r, c, 'd', v->blocks); break;
    case 'c': add_number(r, c, 'u', v->files); break;
    case 'd': add_number(r, c, 'd', v->free_files); break;
    case 'i': add_number(r, c, 'x', v->device); break;
    case 'l': add_number(r, c, 'u', BB_NAME_MAX); break;
    case 'n': add_text(r, c, r->path); break;
    case 's': case 'S': add_number(r, c, 'u', BB_DISK_BLOCK); break;
    case 't': add_number(r, c, 'x', EXT4_MAGIC); break;
    case 'T': add_text(r, c, BB_STR("ext2/ext3")); break;
    default: bb_buf_add_byte(&r->line, '?');
    }
    /* clang-format on */
}

static void flush_line(reporter *r)
{
    bb_write(r->call->out, bb_buf_str(&r->line));
    r->line.len = 0;
}

/* `format` starts with a percent sign. Returns the length of the directive. */
static size_t add_directive(reporter *r, bb_str format)
{
    bb_conversion c;
    size_t length = 1 + bb_conversion_parse(bb_str_drop(format, 1), BB_STR(""), &c);
    if (!c.letter || c.letter == '%') {
        if (length > (c.letter ? 2U : 1U))
            bb_fail(r->call, "%s: invalid directive", bb_quoted(r->call, bb_str_take(format, length)));
        bb_buf_add_byte(&r->line, '%');
        return length;
    }
    if (bb_str_at(format, length - 2) == '.' && bb_str_has(BB_STR("WXYZ"), c.letter))
        c.precision = 9;
    char half = 0;
    if ((c.letter == 'H' || c.letter == 'L') && bb_str_has(BB_STR("dr"), bb_str_at(format, length))) {
        half = c.letter;
        c.letter = format.ptr[length++];
    }
    if (r->of_filesystem)
        add_volume_field(r, c);
    else
        add_file_field(r, c, half);
    return length;
}

static size_t add_escape(reporter *r, bb_str format)
{
    char letter = bb_str_at(format, 1);
    if (bb_escape_value(letter) || bb_digit_value(letter) < 8 || bb_str_has(BB_STR("e\"\\"), letter) ||
        (letter == 'x' && bb_digit_value(bb_str_at(format, 2)) < 16))
        return bb_unescape_one(&r->line, format, BB_ESCAPE_OCTAL | BB_ESCAPE_QUOTES);
    if (letter)
        bb_warn(r->call, "warning: unrecognized escape '\\%c'", letter);
    else
        bb_warn(r->call, "warning: backslash at end of format");
    bb_buf_add_byte(&r->line, letter ? letter : '\\');
    return 2;
}

static void print(reporter *r, bb_str format)
{
    for (size_t length; format.len; format = bb_str_drop(format, length)) {
        bb_tick(r->call->run, 1);
        length = 1;
        if (format.ptr[0] == '%')
            length = add_directive(r, format);
        else if (format.ptr[0] == '\\' && r->is_printf)
            length = add_escape(r, format);
        else
            bb_write_byte(r->call->out, format.ptr[0]);
        flush_line(r);
    }
}

static void print_default(reporter *r)
{
    if (r->of_filesystem && r->terse) {
        print(r, BB_STR("%n %i %l %t %s %S %b %f %a %c %d"));
    } else if (r->of_filesystem) {
        print(
            r,
            BB_STR("  File: \"%n\"\n    ID: %-8i Namelen: %-7l Type: %T\nBlock size: %-10s Fundamental block size: %S\n"
                   "Blocks: Total: %-10b Free: %-10f Available: %a\nInodes: Total: %-10c Free: %d"));
    } else if (r->terse) {
        print(r, BB_STR("%n %s %b %f %u %g %D %i %h %t %T %X %Y %Z %W %o"));
    } else {
        print(
            r,
            BB_STR(
                "  File: %N\n  Size: %-10s\tBlocks: %-10b IO Block: %-6o %F\nDevice: %Hd,%Ld\tInode: %-10i  Links: "));
        print(r, bb_str_of(r->stat.type == BB_TYPE_DEVICE ? "%-5h Device type: %Hr,%Lr" : "%h"));
        print(r, BB_STR("\nAccess: (%04a/%10.10A)  Uid: (%5u/%8U)   Gid: (%5g/%8G)\n"
                        "Access: %x\nModify: %y\nChange: %z\n Birth: %w"));
    }
}

static bool look_up(reporter *r)
{
    bb_call *call = r->call;
    if (r->of_filesystem && bb_str_is(r->path, "-")) {
        bb_warn(call, "using '-' to denote standard input does not work in file system mode");
        call->status = 1;
        return false;
    }
    int error;
    if (r->of_filesystem)
        error = bb_volume_of(call, r->path, &r->volume);
    else if (bb_str_is(r->path, "-"))
        error = bb_file_stat(bb_fds_get(call->fds, BB_STDIN), &r->stat);
    else
        error = (r->follows ? bb_vfs_stat : bb_vfs_lstat)(call->vfs, r->path, &r->stat);
    return !error || bb_complain(call, r->of_filesystem ? "cannot read file system information for" : "cannot statx",
                                 r->path, error);
}

static int run_stat(bb_call *call)
{
    static const char *const cache_modes[] = {"default", "never", "always", NULL};
    reporter r = {.call = call, .line = bb_buf_new(call->heap), .text = bb_buf_new(call->heap)};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &r));) {
        if (option->value == KEY_CACHED)
            bb_choose(call, "--cached", parser.argument, cache_modes);
        if (option->value == KEY_FORMAT) {
            r.format = parser.argument;
            r.is_printf = !option->letter;
        }
    }
    bb_require_operands(call, parser.operands, 1, SIZE_MAX);
    if (bb_scan_find(r.format, BB_STR("%N")) != BB_NOT_FOUND)
        r.name_style = bb_name_style_from_environment(call, BB_NAME_SHELL_ESCAPE_ALWAYS);
    for (size_t i = 0; i < parser.operands.count; i++) {
        r.path = parser.operands.items[i];
        if (!look_up(&r))
            continue;
        if (r.format.ptr)
            print(&r, r.format);
        else
            print_default(&r);
        if (!r.is_printf)
            bb_write_byte(call->out, '\n');
    }
    return call->status;
}

const bb_command bb_command_stat = {
    .name = "stat",
    .main = run_stat,
    .usage = "[OPTION]... FILE...",
    .summary = "Show the status of files or of their filesystems.",
    .details =
        "FORMAT: %n name, %N quoted name and target, %s size, %F type, %a and %A mode, %f raw mode, %h links,\n"
        "%i inode, %d %D device, %r %R %t %T device numbers, %b blocks of %B bytes, %o block size, %m mount point,\n"
        "%u %U owner, %g %G group, and %x %y %z %w (or in seconds, %X %Y %Z %W) for the times.\n"
        "With -f: %b %f %a blocks, %c %d files, %s %S block size, %l longest name, %i id, %t %T type.\n",
    .options = options,
};
