/* Turns rg's input into UTF-8. Names and bad bytes mean what they do on the web, so Latin-1 is Windows-1252. */
#include "commands/search/rg.h"
#include "commands/text/charset.h"

enum { FIRST_PRINTABLE = 0xa0, REPLACEMENT_CHARACTER = 0xfffd, LONGEST_MARK = 3 };

bool bb_rg_knows_encoding(bb_str encoding)
{
    return bb_str_is(encoding, "auto") || bb_str_is(encoding, "none") || bb_charset_find(encoding);
}

/* Takes any byte order mark. NULL when the bytes are to stay as they are. */
static const bb_charset *choose_charset(bb_str *start, bb_str encoding)
{
    if (bb_str_skip(start, BB_STR("\xff\xfe")))
        return bb_charset_find(BB_STR("UTF-16LE"));
    if (bb_str_skip(start, BB_STR("\xfe\xff")))
        return bb_charset_find(BB_STR("UTF-16BE"));
    bb_str_skip(start, BB_STR("\xef\xbb\xbf"));
    if (bb_str_is(encoding, "auto"))
        return NULL;
    const bb_charset *named = bb_charset_find(encoding);
    return named->form == BB_CHARSET_BYTES && !named->upper ? bb_charset_find(BB_STR("WINDOWS-1252")) : named;
}

static void add_as_utf8(bb_buf *out, bb_str bytes, const bb_charset *charset)
{
    bb_recoder recoder = {.from = *charset, .to = *bb_charset_find(BB_STR("UTF-8"))};
    for (bb_recode_result result; (result = bb_recode(&recoder, &bytes, out)) != BB_RECODED;) {
        unsigned char byte = (unsigned char)bytes.ptr[0];
        bool is_control = charset->form == BB_CHARSET_BYTES && byte < FIRST_PRINTABLE;
        bb_buf_add_utf8(out, is_control ? byte : REPLACEMENT_CHARACTER);
        bytes = bb_str_drop(bytes, result == BB_RECODE_INCOMPLETE ? bytes.len : charset->unit);
    }
}

bb_reader *bb_rg_decode(bb_call *call, bb_reader *input, bb_str encoding)
{
    if (bb_str_is(encoding, "none"))
        return input;
    while (input->window.len < LONGEST_MARK && bb_reader_extend(input))
        continue;
    const bb_charset *charset = choose_charset(&input->window, encoding);
    if (!charset)
        return input;
    bb_str bytes = bb_read_all(input);
    if (input->error)
        return input;
    bb_buf text = bb_buf_new(call->heap);
    add_as_utf8(&text, bytes, charset);
    bb_reader_close(input);
    bb_file *file = bb_file_from_copy(call->run, bb_buf_str(&text));
    bb_buf_free(&text);
    bb_reader *decoded = bb_reader_new(call->heap, file);
    bb_file_release(file);
    return decoded;
}
