/* What the headers of an ELF file say. */
#include "commands/files/file.h"

enum { RELOCATABLE = 1, SHARED = 3, CORE = 4 };
enum { SEGMENT_DYNAMIC = 2, SEGMENT_INTERPRETER = 3, SECTION_SYMBOLS = 2, SECTION_NOTES = 7 };
enum { NOTE_ABI = 1, NOTE_BUILD_ID = 3, DYNAMIC_FLAGS = 0x6ffffffb, FLAG_PIE = 0x08000000 };
enum { MOST_ITEMS = 256, LONGEST_BUILD_ID = 20 };

typedef struct {
    bb_str bytes;
    bool big_endian;
    size_t word; /* the size of an address */
    bool is_dynamic, is_pie, has_symbols, has_debug_info;
    bb_str interpreter, build_id, abi;
} elf;

static uint64_t number(const elf *e, bb_str from, size_t offset, size_t size)
{
    return bb_sample_number(from, offset, size, e->big_endian);
}

static bb_str part(bb_str bytes, uint64_t offset, uint64_t size)
{
    return bb_str_take(bb_str_drop(bytes, (size_t)BB_MIN(offset, bytes.len)), (size_t)BB_MIN(size, bytes.len));
}

/* A row of the table of segments (0) or sections (1). Empty past the end. */
static bb_str row_of(const elf *e, size_t table, uint64_t index)
{
    size_t sizes = 30 + 3 * e->word + 4 * table;
    uint64_t start = number(e, e->bytes, 24 + (1 + table) * e->word, e->word), size = number(e, e->bytes, sizes, 2);
    return part(part(e->bytes, start, size * number(e, e->bytes, sizes + 2, 2)), index * size, size);
}

static void read_segments(elf *e)
{
    bb_str row;
    for (size_t i = 0; i < MOST_ITEMS && (row = row_of(e, 0, i)).len; i++) {
        uint64_t type = number(e, row, 0, 4);
        bb_str contents = part(e->bytes, number(e, row, e->word, e->word), number(e, row, 4 * e->word, e->word));
        if (type == SEGMENT_INTERPRETER)
            e->interpreter = bb_str_take(contents, BB_NAME_MAX);
        e->is_dynamic |= type == SEGMENT_DYNAMIC;
        for (size_t j = 0; type == SEGMENT_DYNAMIC && j < MOST_ITEMS && contents.len; j++) {
            if (number(e, contents, 0, e->word) == DYNAMIC_FLAGS)
                e->is_pie = number(e, contents, e->word, e->word) & FLAG_PIE;
            contents = bb_str_drop(contents, 2 * e->word);
        }
    }
}

static bb_str section_contents(const elf *e, bb_str row)
{
    return part(e->bytes, number(e, row, 8 + 2 * e->word, e->word), number(e, row, 8 + 3 * e->word, e->word));
}

static void read_sections(elf *e)
{
    bb_str names = section_contents(e, row_of(e, 1, number(e, e->bytes, 38 + 3 * e->word, 2))), row;
    for (size_t i = 0; i < MOST_ITEMS && (row = row_of(e, 1, i)).len; i++) {
        uint64_t type = number(e, row, 4, 4);
        bb_str contents = section_contents(e, row);
        e->has_symbols |= type == SECTION_SYMBOLS;
        e->has_debug_info |= bb_str_starts(part(names, number(e, row, 0, 4), names.len), BB_STR(".debug_info\0"));
        if (type != SECTION_NOTES || !bb_str_starts(bb_str_drop(contents, 12), BB_STR("GNU\0")))
            continue;
        bb_str note = part(contents, 16, number(e, contents, 4, 4));
        if (number(e, contents, 8, 4) == NOTE_ABI)
            e->abi = note;
        else if (number(e, contents, 8, 4) == NOTE_BUILD_ID && note.len <= LONGEST_BUILD_ID)
            e->build_id = note;
    }
}

static const char *machine_name(uint64_t machine)
{
    static const struct {
        uint64_t number;
        const char *name;
    } machines[] = {{3, "Intel 80386"}, {40, "ARM"}, {62, "x86-64"}, {183, "ARM aarch64"}, {243, "UCB RISC-V"}};
    for (size_t i = 0; i < BB_COUNT(machines); i++) {
        if (machines[i].number == machine)
            return machines[i].name;
    }
    return machine ? "*unknown arch*" : "no machine";
}

static void add_details(const elf *e, bb_buf *out, uint64_t type)
{
    if (type != RELOCATABLE && !row_of(e, 0, 0).len)
        bb_buf_add_text(out, ", no program header");
    else if (type != RELOCATABLE)
        bb_buf_printf(out, ", %s linked",
                      !e->is_dynamic                     ? "statically"
                      : e->is_pie && !e->interpreter.len ? "static-pie"
                                                         : "dynamically");
    if (e->interpreter.len)
        bb_buf_printf(out, ", interpreter %.*s", BB_FMT(e->interpreter));
    if (e->build_id.len)
        bb_buf_printf(out, ", BuildID[%s]=",
                      e->build_id.len == 8    ? "xxHash"
                      : e->build_id.len == 16 ? "md5/uuid"
                                              : "sha1");
    for (size_t i = 0; i < e->build_id.len; i++)
        bb_buf_printf(out, "%02x", (unsigned char)e->build_id.ptr[i]);
    if (e->abi.len && !number(e, e->abi, 0, 4))
        bb_buf_printf(out, ", for GNU/Linux %u.%u.%u", (unsigned)number(e, e->abi, 4, 4),
                      (unsigned)number(e, e->abi, 8, 4), (unsigned)number(e, e->abi, 12, 4));
    if (row_of(e, 1, 0).len)
        bb_buf_printf(out, "%s, %sstripped", e->has_debug_info ? ", with debug_info" : "",
                      e->has_symbols ? "not " : "");
    else if (!number(e, e->bytes, 36 + 3 * e->word, 2))
        bb_buf_add_text(out, ", no section header");
}

bool bb_sample_elf(bb_sample *sample)
{
    static const struct {
        const char *name, *mime_type;
    } types[] = {
        {"pie executable", "application/x-pie-executable"},
        {"relocatable", "application/x-object"},
        {"executable", "application/x-executable"},
        {"shared object", "application/x-sharedlib"},
        {"core file", "application/x-coredump"},
    };
    bb_str bytes = sample->bytes;
    elf e = {.bytes = bytes, .big_endian = bb_str_at(bytes, 5) == 2, .word = bb_str_at(bytes, 4) == 2 ? 8 : 4};
    uint64_t type = number(&e, bytes, 16, 2);
    if (!type || type > CORE)
        return bb_sample_is(sample, "application/octet-stream", "ELF");
    bb_tick(sample->call->run, MOST_ITEMS);
    read_segments(&e);
    read_sections(&e);
    size_t shown = type == SHARED && e.is_pie ? 0 : (size_t)type;
    bb_sample_is(sample, types[shown].mime_type, "ELF %zu-bit %cSB %s, %s, version 1 (%s)", e.word * 8,
                 e.big_endian ? 'M' : 'L', types[shown].name, machine_name(number(&e, bytes, 18, 2)),
                 bb_str_at(bytes, 7) == 3 ? "GNU/Linux" : "SYSV");
    if (type != CORE)
        add_details(&e, &sample->description, type);
    return true;
}
