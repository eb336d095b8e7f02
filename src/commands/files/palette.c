#include "commands/files/palette.h"

static void add_definitions(bb_call *call, bb_palette *palette, bb_str definitions)
{
    for (bb_str item; bb_str_split(&definitions, ':', &item);) {
        size_t equals = bb_str_find(item, '=');
        bb_tick(call->run, 1);
        if (equals != BB_NOT_FOUND)
            BB_VEC_PUSH(call->heap, palette, (bb_color){bb_str_take(item, equals), bb_str_drop(item, equals + 1)});
    }
}

bb_palette bb_palette_new(bb_call *call, bb_str definitions)
{
    bb_palette palette = {0};
    add_definitions(call, &palette,
                    BB_STR("di=01;34:ln=01;36:pi=33:cd=01;33:ex=01;32:su=37;41:sg=30;43:st=37;44:ow=34;42:tw=30;42"));
    add_definitions(call, &palette, definitions);
    return palette;
}

bb_str bb_palette_code(const bb_palette *palette, const char *key)
{
    for (size_t i = palette->count; i--;) {
        bb_str code = palette->items[i].code;
        if (bb_str_is(palette->items[i].key, key))
            return bb_str_is(code, "0") || bb_str_is(code, "00") ? BB_STR("") : code;
    }
    return BB_STR("");
}

static bb_str color_by_suffix(const bb_palette *palette, bb_str name)
{
    for (size_t i = palette->count; i--;) {
        bb_str suffix = palette->items[i].key;
        if (bb_str_skip(&suffix, BB_STR("*")) && suffix.len <= name.len &&
            bb_str_eq_ignoring_case(suffix, bb_str_drop(name, name.len - suffix.len)))
            return palette->items[i].code;
    }
    return bb_palette_code(palette, "fi");
}

bb_str bb_palette_color(bb_run *run, const bb_palette *palette, bb_str name, const bb_stat *stat)
{
    /* The first that applies and has a colour wins. */
    static const struct {
        bb_file_type type;
        uint32_t bits;
        const char *key;
    } kinds[] = {
        {BB_TYPE_FILE, BB_MODE_SETUID, "su"},
        {BB_TYPE_FILE, BB_MODE_SETGID, "sg"},
        {BB_TYPE_FILE, 0100, "ex"},
        {BB_TYPE_FILE, 0010, "ex"},
        {BB_TYPE_FILE, 0001, "ex"},
        {BB_TYPE_DIRECTORY, BB_MODE_STICKY | 0002, "tw"},
        {BB_TYPE_DIRECTORY, 0002, "ow"},
        {BB_TYPE_DIRECTORY, BB_MODE_STICKY, "st"},
        {BB_TYPE_DIRECTORY, 0, "di"},
        {BB_TYPE_SYMLINK, 0, "ln"},
        {BB_TYPE_PIPE, 0, "pi"},
        {BB_TYPE_DEVICE, 0, "cd"},
    };
    bb_tick(run, palette->count);
    bb_str code = BB_STR("");
    for (size_t i = 0; !code.len && i < BB_COUNT(kinds); i++) {
        if (kinds[i].type == stat->type && (stat->mode & kinds[i].bits) == kinds[i].bits)
            code = bb_palette_code(palette, kinds[i].key);
    }
    if (code.len || stat->type != BB_TYPE_FILE)
        return code;
    code = bb_palette_code(palette, stat->links > 1 ? "mh" : "");
    return code.len ? code : color_by_suffix(palette, name);
}
