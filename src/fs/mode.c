#include "fs/mode.h"

#include "base/ascii.h"
#include "base/number.h"

enum { SET_IDS = BB_MODE_SETUID | BB_MODE_SETGID, EVERY_CLASS = 0111 };

typedef struct {
    bb_str rest;
    bool directory;
    uint32_t umask;
    uint32_t mode;
} editor;

static bool is_operator(char c)
{
    return c == '+' || c == '-' || c == '=';
}

/* Takes the next character if it is one of `letters`, and returns its index there; otherwise BB_NOT_FOUND. */
static size_t take_letter(editor *e, bb_str letters)
{
    size_t index = bb_str_find(letters, bb_str_at(e->rest, 0));
    e->rest = bb_str_drop(e->rest, index != BB_NOT_FOUND);
    return index;
}

/* `named` is what the spec mentions, and `scope` is what "=" clears. */
static void apply(editor *e, char operation, uint32_t bits, uint32_t scope, uint32_t named)
{
    uint32_t kept = e->directory ? SET_IDS & ~named : 0;
    bits &= ~kept;
    if (operation == '=')
        e->mode &= ~scope | kept;
    e->mode = operation == '-' ? e->mode & ~bits : e->mode | bits;
}

/* A number ends its clause. One that stands alone names a directory's set-id bits only with five digits or more. */
static bool read_octal(editor *e, char operation, bool alone)
{
    uint64_t value;
    size_t digits = bb_scan_uint(e->rest, 8, &value, NULL);
    e->rest = bb_str_drop(e->rest, digits);
    apply(e, operation, (uint32_t)value, BB_MODE_ALL, alone && digits < 5 ? (uint32_t)value : BB_MODE_ALL);
    return digits && value <= BB_MODE_ALL && (!e->rest.len || (!alone && e->rest.ptr[0] == ','));
}

static uint32_t read_permissions(editor *e)
{
    size_t index = take_letter(e, BB_STR("ogu"));
    if (index != BB_NOT_FOUND)
        return (e->mode >> 3 * index & 7) * EVERY_CLASS;
    uint32_t searchable = e->directory || e->mode & EVERY_CLASS ? EVERY_CLASS : 0;
    const uint32_t meanings[] = {0444, 0222, EVERY_CLASS, searchable, SET_IDS, BB_MODE_STICKY};
    uint32_t bits = 0;
    while ((index = take_letter(e, BB_STR("rwxXst"))) != BB_NOT_FOUND)
        bits |= meanings[index];
    return bits;
}

static bool read_clause(editor *e)
{
    static const uint32_t classes[] = {BB_MODE_SETUID | 0700, BB_MODE_SETGID | 0070, BB_MODE_STICKY | 0007,
                                       BB_MODE_ALL};
    uint32_t who = 0;
    for (size_t index; (index = take_letter(e, BB_STR("ugoa"))) != BB_NOT_FOUND;)
        who |= classes[index];
    if (!is_operator(bb_str_at(e->rest, 0)))
        return false;
    for (char operation; is_operator(operation = bb_str_at(e->rest, 0));) {
        e->rest = bb_str_drop(e->rest, 1);
        if (bb_is_digit(bb_str_at(e->rest, 0)))
            return !who && read_octal(e, operation, false);
        uint32_t bits = read_permissions(e) & (who ? who : ~e->umask);
        apply(e, operation, bits, who ? who : BB_MODE_ALL, bits);
    }
    return true;
}

bool bb_mode_adjust(bb_str spec, bool directory, uint32_t umask, uint32_t *mode)
{
    editor e = {spec, directory, umask & BB_MODE_PERMISSIONS, *mode & BB_MODE_ALL};
    bool valid = bb_is_digit(bb_str_at(spec, 0)) ? read_octal(&e, '=', true) : read_clause(&e);
    while (valid && e.rest.len)
        valid = bb_str_skip(&e.rest, BB_STR(",")) && read_clause(&e);
    if (valid)
        *mode = e.mode;
    return valid;
}

static const struct {
    char letter;
    uint32_t bits;
} types[] = {
    [BB_TYPE_FILE] = {'-', 0100000},   [BB_TYPE_DIRECTORY] = {'d', 0040000}, [BB_TYPE_SYMLINK] = {'l', 0120000},
    [BB_TYPE_DEVICE] = {'c', 0020000}, [BB_TYPE_PIPE] = {'p', 0010000},
};

bb_mode_letters bb_mode_format(bb_file_type type, uint32_t mode)
{
    bb_mode_letters letters = {{types[type].letter}};
    for (int i = 0; i < 9; i++)
        letters.text[1 + i] = mode & 0400U >> i ? "rwx"[i % 3] : '-';
    for (int i = 0; i < 3; i++) {
        char *execute = &letters.text[3 + 3 * i];
        if (mode & (uint32_t)BB_MODE_SETUID >> i)
            *execute = (*execute == 'x' ? "sst" : "SST")[i];
    }
    return letters;
}

uint32_t bb_mode_type_bits(bb_file_type type)
{
    return types[type].bits;
}
