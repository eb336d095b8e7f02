/* awk's regular expressions. */
#include "commands/awk/patterns.h"

#include "commands/awk/lexer.h"

#define OPERATORS "{}()|*+?.^$\\[]"

/* Bounds what other_regexes holds, counted in bytes of pattern. */
enum { REGEX_WEIGHT = 32, MOST_OTHER_WEIGHT = 16 << 10 };

static void check_escape(awk_state *awk, char letter, uint32_t line)
{
    if (bb_str_has(BB_STR(OPERATORS "/-<>`'BywWsS"), letter) || bb_byte_set_has(&awk->warned_regex_escapes, letter))
        return;
    bb_byte_set_add(&awk->warned_regex_escapes, letter);
    if (bb_is_digit(letter))
        awk_report(awk, line, "warning: regexp escape sequence `\\%c' treated as plain `%c'", letter, letter);
    else
        awk_report(awk, line, "warning: regexp escape sequence `\\%c' is not a known regexp operator", letter);
}

/* The escapes of strings become their bytes before the pattern is read, so \52 is a star like any other. */
static void decode_escapes(awk_state *awk, bb_buf *out, bb_str pattern, uint32_t line)
{
    for (size_t at; (at = bb_str_find(pattern, '\\')) < pattern.len - 1; bb_tick(awk->run, 1)) {
        bb_buf_add(out, bb_str_take(pattern, at));
        pattern = bb_str_drop(pattern, at);
        size_t length = awk_unescape_byte(out, pattern);
        if (!length) {
            check_escape(awk, pattern.ptr[1], line);
            bb_buf_add(out, bb_str_take(pattern, length = 2));
        }
        pattern = bb_str_drop(pattern, length);
    }
    bb_buf_add(out, pattern);
}

bb_regex *awk_compile_regex(awk_state *awk, bb_str pattern, uint32_t line, const char **error)
{
    bb_buf decoded = bb_buf_new(awk->heap);
    decode_escapes(awk, &decoded, pattern, line);
    unsigned flags = (awk->ignores_case ? BB_REGEX_IGNORE_CASE : 0) | (awk->utf8 ? 0 : BB_REGEX_BYTES);
    bb_regex *regex = bb_regex_compile(awk->heap, bb_buf_str(&decoded), BB_REGEX_AWK, flags, error);
    bb_buf_free(&decoded);
    return regex;
}

/* Takes over the reference in `source`. */
static void fill_site(awk_state *awk, awk_regex_site *site, awk_value source)
{
    const char *error;
    bb_regex *regex = awk_compile_regex(awk, awk_bytes(&source), awk->at ? awk->at->line : 0, &error);
    if (!regex)
        awk_fatal(awk, "invalid regexp: %s: /%.*s/", error, BB_FMT(awk_bytes(&source)));
    bb_regex_free(site->regex);
    site->regex = regex;
    site->ignores_case = awk->ignores_case;
    awk_replace(awk->heap, &site->source, source);
}

static void forget_other_regexes(awk_state *awk)
{
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&awk->other_regexes, &position));) {
        awk_regex_site *site = entry->value;
        bb_regex_free(site->regex);
        awk_release(awk->heap, &site->source);
        bb_free(awk->heap, site);
    }
    bb_map_free(awk->heap, &awk->other_regexes);
    awk->other_regexes_weight = 0;
}

static awk_regex_site *add_other_regex(awk_state *awk, awk_value source)
{
    if (awk->other_regexes_weight > MOST_OTHER_WEIGHT)
        forget_other_regexes(awk);
    awk->other_regexes_weight += REGEX_WEIGHT + source.length;
    awk_regex_site *site = BB_NEW(awk->heap, awk_regex_site);
    fill_site(awk, site, source);
    return bb_map_put(awk->heap, &awk->other_regexes, awk_bytes(&source))->value = site;
}

bb_regex *awk_find_regex(awk_state *awk, awk_regex_site *site, awk_value *pattern)
{
    bb_str text = awk_to_text(awk, pattern);
    bb_tick_bytes(awk->run, text.len);
    if (!site->regex || !bb_str_eq(text, awk_bytes(&site->source))) {
        if (!site->regex || site->is_exclusive)
            fill_site(awk, site, awk_to_string(awk, pattern));
        else if (!(site = bb_map_get(&awk->other_regexes, text)))
            site = add_other_regex(awk, awk_to_string(awk, pattern));
    }
    if (site->ignores_case != awk->ignores_case)
        fill_site(awk, site, awk_retain(&site->source));
    return site->regex;
}

awk_separator awk_separator_for(awk_state *awk, awk_regex_site *site, awk_value *value)
{
    bb_str text = awk_to_text(awk, value);
    awk_separator separator = {.method = SPLIT_AT_BYTE, .byte = bb_str_at(text, 0), .utf8 = awk->utf8};
    bool is_regex = value->kind == AWK_REGEX;
    if (!text.len) {
        separator.method = SPLIT_CHARACTERS;
    } else if (text.len > 1 || (is_regex && (awk->ignores_case || bb_str_has(BB_STR(OPERATORS), separator.byte)))) {
        separator.method = SPLIT_AT_REGEX;
        separator.regex = awk_regex(awk, site, value);
    } else if (separator.byte == ' ' && !is_regex) {
        separator.method = SPLIT_AT_BLANKS;
    }
    return separator;
}
