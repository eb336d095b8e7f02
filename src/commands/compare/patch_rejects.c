/* Writes the hunks that did not apply. */
#include "commands/compare/patch.h"

static void write_reject_line(bb_writer *out, const char *lead, const bb_hunk_line *line)
{
    bb_write_text(out, lead);
    bb_write_record(out, line->text, '\n');
    if (line->lacks_newline)
        bb_write_text(out, "\\ No newline at end of file\n");
    bb_tick_bytes(out->run, line->text.len);
}

static void write_unified_reject(bb_writer *out, const bb_hunk *hunk, int64_t shift)
{
    bb_write_text(out, "@@");
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        size_t count = hunk->sides[side].lines.count;
        bb_write_format(out, " %c%lld", "-+"[side], (long long)(hunk->sides[side].start + shift - !count));
        if (count != 1)
            bb_write_format(out, ",%zu", count);
    }
    bb_write_format(out, " @@%.*s\n", BB_FMT(hunk->heading));
    const bb_hunk_side *old = &hunk->sides[BB_BEFORE], *new = &hunk->sides[BB_AFTER];
    for (size_t i = 0, j = 0; i < old->lines.count || j < new->lines.count; i++, j++) {
        for (size_t end = bb_hunk_changes_end(old, i); i < end; i++)
            write_reject_line(out, "-", &old->lines.items[i]);
        for (size_t end = bb_hunk_changes_end(new, j); j < end; j++)
            write_reject_line(out, "+", &new->lines.items[j]);
        if (i < old->lines.count)
            write_reject_line(out, " ", &old->lines.items[i]);
    }
}

/* A context hunk has its own mark for lines that replace others. */
static void mark_replacements(bb_hunk *hunk)
{
    bb_hunk_side *old = &hunk->sides[BB_BEFORE], *new = &hunk->sides[BB_AFTER];
    for (size_t i = 0, j = 0; i < old->lines.count; i++, j++) {
        size_t old_end = bb_hunk_changes_end(old, i), new_end = bb_hunk_changes_end(new, j);
        char mark = old_end > i && new_end > j ? '!' : '-';
        while (i < old_end)
            old->lines.items[i++].mark = mark;
        while (j < new_end)
            new->lines.items[j++].mark = mark;
    }
}

void bb_patch_write_reject(bb_writer *out, bb_hunk *hunk, int64_t shift, bb_patch_format read_as,
                           bb_patch_format written_as)
{
    if (written_as == BB_PATCH_UNIFIED) {
        write_unified_reject(out, hunk, shift);
        return;
    }
    if (read_as == BB_PATCH_UNIFIED)
        mark_replacements(hunk);
    bb_write_format(out, "***************%.*s\n", BB_FMT(hunk->heading));
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        const bb_hunk_side *half = &hunk->sides[side];
        long long first = half->start + shift, count = (long long)half->lines.count;
        bb_write_format(out, "%s %lld", side == BB_BEFORE ? "***" : "---", count ? first : 0);
        if (count > 1)
            bb_write_format(out, ",%lld", first + count - 1);
        if (read_as == BB_PATCH_NORMAL)
            bb_write_text(out, side == BB_BEFORE ? "\n" : " -----\n");
        else
            bb_write_text(out, side == BB_BEFORE ? " ****\n" : " ----\n");
        for (size_t i = 0; i < half->lines.count; i++) {
            char mark = half->lines.items[i].mark, lead[] = {mark == '-' ? "-+"[side] : mark, ' ', '\0'};
            write_reject_line(out, lead, &half->lines.items[i]);
        }
    }
}
