/* -printf and -ls. */
#include "base/conversion.h"
#include "base/escape.h"
#include "commands/find/find.h"

/* Literal text, and then perhaps a directive. */
typedef struct {
    bb_str text;
    bb_conversion conversion; /* its letter is NUL when there is none */
    bb_str time_format;
} segment;

typedef struct bb_find_format {
    BB_VEC(segment) segments;
} format;

/* A strftime format for the letter after %A, %C or %T. find shows seconds with ten decimals. */
static bb_str time_format_for(bb_heap *heap, char letter)
{
    if (letter == '+')
        return BB_STR("%Y-%m-%d+%T.%N0");
    if (letter == '@')
        return BB_STR("%s.%N0");
    return bb_str_printf(heap, "%%%c%s", letter, bb_str_has(BB_STR("STX"), letter) ? ".%N0" : "");
}

/* `text` starts with a percent sign. Returns the length of the directive; one that is none stays as `literal`. */
static size_t parse_directive(bb_call *call, bb_str text, segment *s, bb_buf *literal)
{
    if (text.len == 1)
        bb_fail(call, "error: %% at end of format string");
    size_t length = 1 + bb_conversion_parse(bb_str_drop(text, 1), BB_STR(""), &s->conversion);
    char letter = s->conversion.letter;
    if (bb_str_has(BB_STR("{[("), letter))
        bb_fail(call, "error: the format directive `%%%c' is reserved for future use", letter);
    if (bb_str_has(BB_STR("ABCT"), letter) && length < text.len) {
        s->time_format = time_format_for(call->heap, text.ptr[length]);
        return length + 1;
    }
    if (bb_str_has(BB_STR("act"), letter))
        s->time_format = BB_STR("%a %b %e %T.%N0 %Y");
    if (s->time_format.len || bb_str_has(BB_STR("bdDfFgGhHiklmMnpPsSuUyY"), letter))
        return length;
    if (letter != '%')
        bb_warn(call, "warning: unrecognized format directive `%%%c'", letter);
    bb_buf_add(literal, bb_str_take(text, letter == '%' ? 1 : length));
    s->conversion.letter = 0;
    return length;
}

static size_t parse_escape(bb_call *call, bb_str text, bb_buf *literal)
{
    char letter = bb_str_at(text, 1);
    if (letter == 'c')
        return text.len;
    if (letter == '\\' || bb_escape_value(letter) || bb_digit_value(letter) < 8)
        return bb_unescape_one(literal, text, BB_ESCAPE_OCTAL);
    if (letter)
        bb_warn(call, "warning: unrecognized escape `\\%c'", letter);
    else
        bb_warn(call, "warning: escape `\\' followed by nothing at all");
    bb_buf_add(literal, bb_str_take(text, 2));
    return 2;
}

format *bb_find_parse_format(bb_find *find, bb_str text)
{
    bb_call *call = find->call;
    format *parsed = BB_NEW(call->heap, format);
    bb_buf *literal = &find->scratch;
    while (text.len) {
        segment s = {0};
        literal->len = 0;
        for (size_t length; text.len && !s.conversion.letter; text = bb_str_drop(text, length)) {
            bb_tick(call->run, 1);
            length = 1;
            if (text.ptr[0] == '%')
                length = parse_directive(call, text, &s, literal);
            else if (text.ptr[0] == '\\')
                length = parse_escape(call, text, literal);
            else
                bb_buf_add_byte(literal, text.ptr[0]);
        }
        s.text = bb_arena_clone(&find->arena, bb_buf_str(literal));
        BB_VEC_PUSH(call->heap, &parsed->segments, s);
    }
    return parsed;
}

static char target_type_letter(bb_find *find)
{
    bb_stat target = {.type = find->walk.type};
    int error = target.type == BB_TYPE_SYMLINK ? bb_vfs_stat(find->call->vfs, find->walk.path, &target) : 0;
    if (!error)
        return bb_find_type_letter(target.type);
    return error == ELOOP ? 'L' : error == ENOENT || error == ENOTDIR ? 'N' : '?';
}

static void add_link_target(bb_find *find, bb_buf *out)
{
    bb_str target = find->walk.type == BB_TYPE_SYMLINK ? bb_link_target(find->call, find->walk.path) : (bb_str){0};
    bb_buf_add(out, target);
    bb_str_free(find->call->heap, target);
}

/* Keeps one of the slashes at the end. */
static bb_str last_component(bb_str path)
{
    bb_str stem = bb_strip_trailing_slashes(path);
    return bb_str_is(stem, "/") ? stem : bb_str_slice(path, bb_str_find_last(stem, '/') + 1, stem.len + 1);
}

/* GNU find overlooks the slashes at the end only if they follow more than one byte: of "a/" it gives "a". */
static bb_str leading_directories(bb_str path)
{
    bb_str stem = bb_strip_trailing_slashes(path);
    size_t slash = bb_str_find_last(stem.len > 1 ? stem : path, '/');
    return slash == BB_NOT_FOUND ? BB_STR(".") : bb_str_take(path, slash);
}

/* The directives that need no status. */
static bool add_name_field(bb_find *find, bb_buf *out, char letter)
{
    bb_str path = find->walk.path;
    /* clang-format off */
    switch (letter) {
    case 'f': bb_buf_add(out, last_component(path)); break;
    case 'F': bb_buf_add(out, BB_STR(BB_FILESYSTEM_TYPE)); break;
    case 'g': case 'u': bb_buf_add(out, BB_STR(BB_USER_NAME)); break;
    case 'G': case 'U': bb_buf_add_int(out, BB_USER_ID); break;
    case 'h': bb_buf_add(out, leading_directories(path)); break;
    case 'H': bb_buf_add(out, bb_str_take(path, find->walk.root_length)); break;
    case 'l': add_link_target(find, out); break;
    case 'p': bb_buf_add(out, path); break;
    case 'P': bb_buf_add(out, bb_walk_relative(&find->walk)); break;
    case 'y': bb_buf_add_byte(out, bb_find_type_letter(find->walk.type)); break;
    case 'Y': bb_buf_add_byte(out, target_type_letter(find)); break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

static void add_status_field(bb_find *find, bb_buf *out, const segment *s, const bb_stat *stat)
{
    char letter = s->conversion.letter;
    uint64_t blocks = bb_allocated_blocks(stat), size = bb_apparent_size(stat);
    bb_digits storage;
    /* clang-format off */
    switch (letter) {
    case 'b': bb_buf_add(out, bb_format_uint(&storage, blocks)); break;
    case 'D': bb_buf_add(out, bb_format_uint(&storage, stat->device)); break;
    case 'i': bb_buf_add(out, bb_format_uint(&storage, stat->inode)); break;
    case 'k': bb_buf_add(out, bb_format_uint(&storage, blocks / 2)); break;
    case 'M': bb_buf_add_text(out, bb_mode_format(stat->type, stat->mode).text); break;
    case 'n': bb_buf_add(out, bb_format_uint(&storage, stat->links)); break;
    case 's': bb_buf_add(out, bb_format_uint(&storage, size)); break;
    case 'S': bb_buf_printf(out, "%g", size ? (double)blocks * BB_SECTOR / (double)size : 1); break;
    default:
        bb_zone_format(out, bb_find_zone(find), s->time_format, bb_to_lower(letter) == 'a' ? stat->accessed : stat->modified);
    }
    /* clang-format on */
}

/* Only the depth and the mode are formatted as numbers. Returns false if the file cannot be looked at. */
static bool write_directive(bb_find *find, bb_writer *out, const segment *s)
{
    bb_conversion conversion = s->conversion;
    bb_buf *value = &find->scratch;
    value->len = 0;
    if (conversion.letter == 'd') {
        bb_convert_int(value, &conversion, (int64_t)find->walk.depth);
    } else if (!add_name_field(find, value, conversion.letter)) {
        const bb_stat *stat = bb_find_stat(find);
        if (!stat)
            return false;
        conversion.letter = 'o';
        if (s->conversion.letter == 'm')
            bb_convert_int(value, &conversion, stat->mode);
        else
            add_status_field(find, value, s, stat);
    }
    bb_str text = bb_buf_str(value);
    if (conversion.precision >= 0 && !bb_str_has(BB_STR("dm"), s->conversion.letter))
        text = bb_str_take(text, (size_t)conversion.precision);
    size_t padding = (size_t)conversion.width - BB_MIN((size_t)conversion.width, text.len);
    if (padding && !conversion.left)
        bb_write_fill(out, ' ', padding);
    bb_write(out, text);
    if (padding && conversion.left)
        bb_write_fill(out, ' ', padding);
    return true;
}

bool bb_find_print_format(bb_find *find, bb_find_node *node)
{
    bb_tick(find->call->run, node->format->segments.count);
    for (size_t i = 0; i < node->format->segments.count; i++) {
        const segment *s = &node->format->segments.items[i];
        bb_write(node->out, s->text);
        if (s->conversion.letter && !write_directive(find, node->out, s))
            return false;
    }
    return true;
}

static void write_escaped(bb_writer *out, bb_str name)
{
    for (size_t i = 0; i < name.len; i++) {
        char byte = name.ptr[i];
        if (byte == '\\' || byte == ' ' || byte == '"')
            bb_write_format(out, "\\%c", byte);
        else if (bb_is_print(byte))
            bb_write_byte(out, byte);
        else if (bb_str_has(BB_STR("\b\f\n\r\t"), byte))
            bb_write_format(out, "\\%c", bb_escape_letter(byte));
        else
            bb_write_format(out, "\\%03o", (unsigned char)byte);
    }
}

bool bb_find_list(bb_find *find, bb_find_node *node)
{
    enum { HOUR = 3600, SIX_MONTHS = 6 * 30 * BB_SECONDS_PER_DAY };
    const bb_stat *stat = bb_find_stat(find);
    if (!stat)
        return false;
    bb_writer *out = node->out;
    bb_buf *text = &find->scratch;
    text->len = 0;
    bool is_recent =
        stat->modified.seconds >= find->now.seconds - SIX_MONTHS && stat->modified.seconds <= find->now.seconds + HOUR;
    bb_zone_format(text, bb_find_zone(find), bb_str_of(is_recent ? " %b %e %H:%M " : " %b %e  %Y "), stat->modified);
    bb_write_uint(out, stat->inode, 9);
    bb_write_byte(out, ' ');
    bb_write_uint(out, bb_allocated_blocks(stat) / 2, 6);
    bb_write_format(out, " %s %3llu %-8s %-8s ", bb_mode_format(stat->type, stat->mode).text,
                    (unsigned long long)stat->links, BB_USER_NAME, BB_USER_NAME);
    bb_device_numbers device = bb_device_numbers_of(find->walk.path, stat);
    if (stat->type == BB_TYPE_DEVICE)
        bb_write_format(out, "%3u, %3u", device.major, device.minor);
    else
        bb_write_uint(out, bb_apparent_size(stat), 8);
    bb_write(out, bb_buf_str(text));
    write_escaped(out, find->walk.path);
    if (stat->type == BB_TYPE_SYMLINK) {
        text->len = 0;
        add_link_target(find, text);
        bb_write_text(out, " -> ");
        write_escaped(out, bb_buf_str(text));
    }
    bb_write_byte(out, '\n');
    return true;
}
