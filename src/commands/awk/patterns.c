/* awk's regular expressions. */
#include "commands/awk/patterns.h"

#define OPERATORS "{}()|*+?.^$\\[]"

static void check_escapes(awk_state *awk, bb_str pattern, uint32_t line)
{
    static const bb_str known = BB_STR_INIT(OPERATORS "/-<>`'BywWsSabfnrtvx01234567");
    for (size_t at; (at = bb_str_find(pattern, '\\')) < pattern.len - 1; pattern = bb_str_drop(pattern, at + 2)) {
        char letter = pattern.ptr[at + 1];
        if (bb_str_has(known, letter) || bb_byte_set_has(&awk->warned_regex_escapes, letter))
            continue;
        bb_byte_set_add(&awk->warned_regex_escapes, letter);
        if (bb_is_digit(letter))
            awk_report(awk, line, "warning: regexp escape sequence `\\%c' treated as plain `%c'", letter, letter);
        else
            awk_report(awk, line, "warning: regexp escape sequence `\\%c' is not a known regexp operator", letter);
    }
}

bb_regex *awk_compile_regex(awk_state *awk, bb_str pattern, uint32_t line, const char **error)
{
    check_escapes(awk, pattern, line);
    unsigned flags = (awk->ignores_case ? BB_REGEX_IGNORE_CASE : 0) | (awk->utf8 ? 0 : BB_REGEX_BYTES);
    return bb_regex_compile(awk->heap, pattern, BB_REGEX_AWK, flags, error);
}

bb_regex *awk_renew_regex(awk_state *awk, awk_regex_site *site, awk_value *pattern)
{
    awk_value source = awk_to_string(awk, pattern);
    bb_str text = awk_bytes(&source);
    bb_tick_bytes(awk->run, text.len);
    if (!site->regex || site->ignores_case != awk->ignores_case || !bb_str_eq(text, awk_bytes(&site->source))) {
        const char *error;
        bb_regex *regex = awk_compile_regex(awk, text, awk->at ? awk->at->line : 0, &error);
        if (!regex)
            awk_fatal(awk, "invalid regexp: %s: /%.*s/", error, BB_FMT(text));
        bb_regex_free(site->regex);
        site->regex = regex;
        site->ignores_case = awk->ignores_case;
    }
    awk_replace(awk->heap, &site->source, source);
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
