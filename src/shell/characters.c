#include "shell/characters.h"

#include "base/utf8.h"

static size_t count_all(bb_shell *shell, bb_str value)
{
    bb_spend(shell->run, value.len / 16);
    return bb_utf8_count(value);
}

/* NULL unless the value lies in a text. Any change to a text takes away its mark. */
static bb_text_cursor *cursor_in(bb_shell *shell, bb_str value, bb_text *owner)
{
    bb_text_cursor *cursor = &shell->session->cursor;
    if (!owner || owner->bytes != value.ptr || bb_text_is_ascii(owner))
        return NULL;
    if (owner->content != BB_TEXT_MARKED || cursor->text != owner) {
        owner->content = BB_TEXT_MARKED;
        *cursor = (bb_text_cursor){.text = owner, .count = count_all(shell, value)};
    }
    return cursor;
}

size_t bb_characters_count(bb_shell *shell, bb_str value, bb_text *owner)
{
    const bb_text_cursor *cursor = cursor_in(shell, value, owner);
    return cursor ? cursor->count : count_all(shell, value);
}

size_t bb_characters_offset(bb_shell *shell, bb_str value, bb_text *owner, size_t index)
{
    enum { LONGEST_WALK_BACK = 64 };
    bb_text_cursor *kept = cursor_in(shell, value, owner), cursor = {0};
    index = kept ? BB_MIN(index, kept->count) : index;
    if (kept && index + LONGEST_WALK_BACK >= kept->index)
        cursor = *kept;
    for (; cursor.index > index; cursor.index--)
        cursor.offset -= bb_utf8_decode_last(bb_str_take(value, cursor.offset)).length;
    size_t ahead = bb_utf8_offset(bb_str_drop(value, cursor.offset), index - cursor.index);
    bb_spend(shell->run, ahead / 16);
    if (kept) {
        kept->index = index;
        kept->offset = cursor.offset + ahead;
    }
    return cursor.offset + ahead;
}
