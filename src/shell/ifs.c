#include "shell/ifs.h"

#include "base/utf8.h"
#include "shell/place.h"
#include "shell/special.h"

/* Space is bit 2 of row 0; tab and newline are bit 0 of rows 9 and 10. */
static const bb_ifs default_ifs = {BB_STR_INIT(" \t\n"), {{{[0] = 1 << 2, [9] = 1, [10] = 1}}}, false, NULL};

const bb_ifs *bb_ifs_of(bb_shell *shell)
{
    if (BB_LIKELY(bb_variable_raw(shell, BB_SLOT_IFS) == bb_initial_variables[BB_SLOT_IFS]))
        return &default_ifs;
    bb_str characters = bb_get(shell, BB_SLOT_IFS);
    if (!characters.ptr)
        return &default_ifs;
    bb_ifs *ifs = BB_ARENA_NEW(&shell->work->arena, bb_ifs);
    ifs->characters = characters;
    ifs->run = shell->run;
    bb_spend(shell->run, characters.len / 8);
    bool utf8 = bb_shell_utf8(shell);
    for (size_t length; characters.len; characters = bb_str_drop(characters, length)) {
        length = bb_char_decode(characters, utf8).length;
        ifs->has_multibyte |= length > 1;
        bb_byte_set_add(&ifs->first_bytes, characters.ptr[0]);
    }
    return ifs;
}

bb_str bb_ifs_joiner(bb_shell *shell)
{
    bb_str characters = bb_ifs_of(shell)->characters;
    return bb_str_take(characters, characters.len ? bb_char_decode(characters, bb_shell_utf8(shell)).length : 0);
}

size_t bb_ifs_match_multibyte(const bb_ifs *ifs, bb_str text)
{
    bb_tick_bytes(ifs->run, ifs->characters.len);
    bb_str character = bb_str_take(text, bb_utf8_decode(text).length);
    bool found = character.len == 1 || bb_scan_find(ifs->characters, character) != BB_NOT_FOUND;
    return found ? character.len : 0;
}
