#include "shell/text.h"

#include "base/bulk.h"
#include "base/scan.h"

static bb_text *new_with_room(bb_heap *heap, bb_str bytes, size_t room)
{
    bb_text *text = bb_alloc(heap, bb_size_add(sizeof *text, room));
    text->references = 1;
    text->content = BB_TEXT_UNCHECKED;
    text->len = bytes.len;
    bb_copy(text->bytes, bytes);
    return text;
}

bb_text *bb_text_new(bb_heap *heap, bb_str bytes)
{
    return new_with_room(heap, bytes, bytes.len);
}

void bb_text_replace(bb_heap *heap, bb_text **text, bb_str bytes)
{
    bb_text *old = *text;
    *text = bb_text_new(heap, bytes);
    bb_text_release(heap, old);
}

void bb_text_append(bb_heap *heap, bb_text **text, bb_str bytes)
{
    bb_text *old = *text;
    size_t length = bb_size_add(old ? old->len : 0, bytes.len), roomy = bb_size_add(length, length / 2);
    if (!old || old->references != 1) {
        *text = new_with_room(heap, bb_text_str(old), roomy);
        bb_text_release(heap, old);
    } else if (bb_block_capacity(old) - sizeof *old < length) {
        *text = bb_realloc(heap, old, bb_size_add(sizeof *old, roomy));
    }
    bb_text *grown = *text;
    bb_bulk_copy(heap->run, grown->bytes + grown->len, bytes);
    grown->len = length;
    if (grown->content == BB_TEXT_MARKED || (grown->content == BB_TEXT_ASCII && bb_scan_ascii(bytes) < bytes.len))
        grown->content = BB_TEXT_NOT_ASCII;
}

bool bb_text_is_ascii(bb_text *text)
{
    if (text->content == BB_TEXT_UNCHECKED)
        text->content = bb_scan_ascii(bb_text_str(text)) == text->len ? BB_TEXT_ASCII : BB_TEXT_NOT_ASCII;
    return text->content == BB_TEXT_ASCII;
}
