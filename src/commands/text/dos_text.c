#include "commands/text/dos_text.h"

#include "base/scan_rewrite.h"
#include "commands/text/charset.h"

const char *const bb_dos_encoding_names[BB_DOS_ENCODINGS] = {"no_bom", "UTF-16LE", "UTF-16BE", "UTF-8", "GB18030"};

static const bb_str marks[BB_DOS_ENCODINGS] = {BB_STR_INIT("\xef\xbb\xbf"), BB_STR_INIT("\xff\xfe"),
                                               BB_STR_INIT("\xfe\xff"), BB_STR_INIT("\xef\xbb\xbf"),
                                               BB_STR_INIT("\x84\x31\x95\x33")};

typedef struct {
    const bb_dos_rules *rules;
    bb_dos_findings found;
    bb_byte_set binary_bytes;
    bb_byte_map map;
    bb_buf converted;
} conversion;

static bb_recoder recoder_between(const char *from, const char *to)
{
    return (bb_recoder){.from = *bb_charset_find(bb_str_of(from)), .to = *bb_charset_find(bb_str_of(to))};
}

/* What ISO 8859-1 lacks becomes a dot. */
static void map_code_page(bb_heap *heap, int code_page, bb_byte_map *map)
{
    bb_recoder recoder = recoder_between(bb_str_printf(heap, "CP%d", code_page).ptr, "ISO-8859-1");
    bb_buf latin = bb_buf_new(heap);
    for (int byte = 0x80; byte <= UINT8_MAX; byte++) {
        bb_str text = {&(char){(char)byte}, 1};
        bool exists = bb_recode(&recoder, &text, &latin) == BB_RECODED;
        bb_byte_map_set(map, (unsigned char)byte, (unsigned char)(exists ? bb_str_last(bb_buf_str(&latin)) : '.'));
    }
}

static void prepare(bb_heap *heap, conversion *c)
{
    for (int byte = 0; byte < ' '; byte++) {
        if (!bb_str_has(BB_STR("\t\n\f\r"), byte))
            bb_byte_set_add(&c->binary_bytes, byte);
    }
    bb_byte_map_init(&c->map);
    if (c->found.encoding != BB_DOS_BYTES)
        return;
    for (int byte = 0x80; c->rules->mode == BB_DOS_SEVEN_BIT && byte <= UINT8_MAX; byte++)
        bb_byte_map_set(&c->map, (unsigned char)byte, ' ');
    if (c->rules->mode == BB_DOS_ISO)
        map_code_page(heap, c->rules->code_page, &c->map);
}

static bb_dos_encoding take_mark(bb_reader *input)
{
    while (input->window.len < marks[BB_DOS_GB18030].len && bb_reader_extend(input))
        continue;
    for (bb_dos_encoding encoding = BB_DOS_UTF16LE; encoding < BB_DOS_ENCODINGS; encoding++) {
        if (bb_str_skip(&input->window, marks[encoding]))
            return encoding;
    }
    return BB_DOS_BYTES;
}

/* The block does not end between a carriage return and its newline. */
static bb_str convert_block(conversion *c, bb_str block)
{
    bool mac = c->rules->mode == BB_DOS_MAC;
    c->converted.len = 0;
    c->found.unix_breaks += bb_scan_count(block, '\n');
    for (size_t at; (at = bb_str_find(block, '\r')) != BB_NOT_FOUND; block = bb_str_drop(block, at + 1)) {
        bb_tick(c->converted.heap->run, 1);
        bool paired = bb_str_at(block, at + 1) == '\n';
        c->found.dos_breaks += paired;
        c->found.unix_breaks -= paired;
        c->found.mac_breaks += !paired;
        bb_buf_add(&c->converted, bb_str_take(block, paired == mac ? at + 1 : at));
        if (mac && !paired)
            bb_buf_add_byte(&c->converted, '\n');
        if (paired != mac && c->rules->doubles_breaks)
            bb_buf_add_byte(&c->converted, '\n');
    }
    bb_buf_add(&c->converted, block);
    if (c->map.changed_rows)
        bb_scan_translate(bb_buf_str(&c->converted), &c->map, c->converted.ptr);
    return bb_buf_str(&c->converted);
}

/* Cuts the block short at a binary byte, unless the job goes on past it. Returns whether it does. */
static bool check_binary(conversion *c, bb_str *block, bool goes_on)
{
    size_t at = bb_scan_set(*block, &c->binary_bytes);
    if (at == block->len)
        return true;
    c->found.is_binary = true;
    c->found.binary_byte = block->ptr[at];
    block->len = goes_on ? block->len : at;
    return goes_on;
}

/* UTF-16 is converted as UTF-8, and whole. */
static void convert_utf16(bb_call *call, conversion *c, bb_str wide, bb_writer *out)
{
    const char *name = bb_dos_encoding_names[c->found.encoding];
    bb_recoder decoder = recoder_between(name, "UTF-8"), encoder = recoder_between("UTF-8", name);
    bb_buf narrow = bb_buf_new(call->heap);
    c->found.is_malformed = bb_recode(&decoder, &wide, &narrow) != BB_RECODED;
    bb_str text = bb_buf_str(&narrow);
    check_binary(c, &text, !out || c->rules->forces);
    text = convert_block(c, text);
    if (c->rules->keeps_utf16) {
        narrow.len = 0;
        bb_recode(&encoder, &text, &narrow);
        text = bb_buf_str(&narrow);
    }
    if (out)
        bb_write(out, text);
    bb_buf_free(&narrow);
}

static void convert_bytes(conversion *c, bb_reader *input, bb_writer *out)
{
    bb_str block;
    for (bool goes_on = true; goes_on && bb_read_records(input, '\n', &block);) {
        goes_on = check_binary(c, &block, !out || c->rules->forces);
        block = convert_block(c, block);
        if (out)
            bb_write(out, block);
    }
}

bb_dos_findings bb_dos_convert(bb_call *call, const bb_dos_rules *rules, bb_reader *input, bb_writer *out)
{
    conversion c = {.rules = rules, .found.mark = take_mark(input), .converted = bb_buf_new(call->heap)};
    bb_dos_encoding encoding = c.found.encoding = c.found.mark ? c.found.mark : rules->assumed;
    prepare(call->heap, &c);
    if (out && (rules->mark == BB_DOS_ADD_MARK || (rules->mark == BB_DOS_KEEP_MARK && encoding != BB_DOS_BYTES)))
        bb_write(out, marks[bb_dos_is_utf16(encoding) && !rules->keeps_utf16 ? BB_DOS_UTF8 : encoding]);
    if (bb_dos_is_utf16(encoding))
        convert_utf16(call, &c, bb_read_all(input), out);
    else
        convert_bytes(&c, input, out);
    bb_buf_free(&c.converted);
    return c.found;
}
