#include "commands/files/block_unit.h"

#include "commands/size.h"

static bb_size_result read_unit(bb_str text, bb_block_unit *unit)
{
    bb_str_skip(&text, BB_STR("'")); /* asks for thousands separators, and the locale has none */
    bool is_human = bb_str_starts(BB_STR("human-readable"), text);
    if (text.len && (is_human || bb_str_starts(BB_STR("si"), text))) {
        *unit = is_human ? BB_HUMAN_UNIT : BB_SI_UNIT;
        return BB_SIZE_OK;
    }
    bb_block_unit read = {0};
    bb_size_result result = bb_size_parse(text, 0, "eEgGkKmMpPtTyYzZ", &read.size);
    if (result != BB_SIZE_OK || !read.size)
        return result == BB_SIZE_OK ? BB_SIZE_INVALID : result;
    /* A unit with no number is also shown. */
    if (bb_is_alpha(text.ptr[0])) {
        bb_copy(read.suffix, bb_str_take(text, sizeof read.suffix - 1));
        read.suffix[0] = read.size == 1000 ? 'k' : bb_to_upper(read.suffix[0]);
    }
    *unit = read;
    return BB_SIZE_OK;
}

bb_block_unit bb_block_unit_parse(bb_call *call, const char *option, bb_str text)
{
    bb_block_unit unit;
    bb_size_result result = read_unit(text, &unit);
    if (result == BB_SIZE_OVERFLOW)
        bb_fail(call, "%s argument '%.*s' too large", option, BB_FMT(text));
    if (result != BB_SIZE_OK)
        bb_fail(call, "invalid %s%s argument '%.*s'", result == BB_SIZE_BAD_SUFFIX ? "suffix in " : "", option,
                BB_FMT(text));
    return unit;
}

bb_block_unit bb_block_unit_from_environment(bb_call *call, bb_str variable)
{
    bb_block_unit unit = {0};
    bb_str text = bb_getenv(call, variable);
    if (text.ptr || (text = bb_getenv(call, BB_STR("BLOCK_SIZE"))).ptr)
        read_unit(text, &unit);
    return unit;
}

bb_block_unit bb_block_unit_default(bb_call *call)
{
    bb_block_unit unit = bb_block_unit_from_environment(call, BB_STR("BLOCKSIZE"));
    if (!unit.size)
        unit.size = bb_getenv(call, BB_STR("POSIXLY_CORRECT")).ptr ? 512 : 1024;
    return unit;
}

bb_str bb_block_unit_format(bb_digits *storage, const bb_block_unit *unit, uint64_t bytes)
{
    if (unit->scaled)
        return bb_size_human(storage, bytes, (unsigned)unit->size);
    bb_digits digits;
    bb_str number = bb_format_uint(&digits, bytes / unit->size + (bytes % unit->size != 0));
    bb_str suffix = bb_str_of(unit->suffix);
    bb_copy(storage->bytes, number);
    bb_copy(storage->bytes + number.len, suffix);
    return (bb_str){storage->bytes, number.len + suffix.len};
}
