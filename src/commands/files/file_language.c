/* The language of a text, by its #! line or by what it typically says. */
#include "commands/files/file.h"
#include "pattern/regex.h"

enum { SEARCHED = 8192, LONGEST_COMMAND = 127, OPENING = 3, OPENING_HASH_BITS = 12 };

#define PROGRAM " text executable"
#define SHELL "text/x-shellscript"
#define PYTHON "Python script" PROGRAM, "text/x-script.python"
#define JAVASCRIPT "JavaScript source", "application/javascript"
#define C_SOURCE "C source", "text/x-c"
#define IN_BIN "\\A#! *(/usr(/local)?)?/bin/"
#define IN_BIN_OR_ENV "\\A#! *((/usr(/local)?)?/bin/|/usr/bin/env +)"

/* What a text must have for a pattern to be worth trying. */
typedef struct {
    enum {
        FIRST_BYTE,   /* is one of these */
        LINE_OPENING, /* after its indentation, some line starts with one of these; each is OPENING bytes and a bar */
        START,
        ANYWHERE,
    } kind;
    bb_str text;
} cue;

/* clang-format off */
#define FIRST(bytes) {FIRST_BYTE, BB_STR_INIT(bytes)}
#define PREFIX(text) {START, BB_STR_INIT(text)}
#define LINE(openings) {LINE_OPENING, BB_STR_INIT(openings)}
#define HAS(text) {ANYWHERE, BB_STR_INIT(text)}
/* clang-format on */

typedef struct {
    cue cue;
    const char *pattern, *description, *mime_type;
} language;

/* The first that matches is taken. Group 1, where the description has a place for it, is shown. */
static const language languages[] = {
    {PREFIX("#!"), "\\A#! */bin/sh", "POSIX shell script" PROGRAM, SHELL},
    {PREFIX("#!"), IN_BIN_OR_ENV "bash", "Bourne-Again shell script" PROGRAM, SHELL},
    {PREFIX("#!"), IN_BIN_OR_ENV "zsh", "Paul Falstad's zsh script" PROGRAM, SHELL},
    {PREFIX("#!"), IN_BIN "ksh", "Korn shell script" PROGRAM, SHELL},
    {PREFIX("#!"), IN_BIN "csh", "C shell script" PROGRAM, SHELL},
    {PREFIX("#!"), IN_BIN_OR_ENV "python", PYTHON},
    {PREFIX("#!"), IN_BIN_OR_ENV "node", "Node.js script executable", "application/javascript"},
    {PREFIX("#!"), IN_BIN "php", "PHP script" PROGRAM, "text/x-php"},
    {PREFIX("#!"), IN_BIN_OR_ENV "ruby", "Ruby script" PROGRAM, "text/x-ruby"},
    {PREFIX("#!"), IN_BIN_OR_ENV "lua", "Lua script" PROGRAM, "text/x-lua"},
    {PREFIX("#!"), IN_BIN "awk", "awk script" PROGRAM, "text/x-awk"},
    {PREFIX("#!"), IN_BIN "gawk", "GNU awk script" PROGRAM, "text/x-gawk"},
    {PREFIX("#!"), "\\A#![ \\t]*(?:/usr/bin/env +)?([^\\r\\n]+)", "a * script" PROGRAM, "text/plain"},

    {PREFIX("<?"), "(?i)\\A<\\?(php|\\r|\\n)", "PHP script", "text/x-php"},
    {PREFIX("<?"), "\\A<\\?xml version=[\"']([^\"']{3})", "XML * document", "text/xml"},
    {PREFIX("<?"), "\\A<\\?xml", "XML document", "text/xml"},
    {HAS("<"), "(?i)<!doctype html|<(html|head|title|script|style|table)[ \\t\\r\\n>]|<a href=", "HTML document",
     "text/html"},
    {LINE("+++"), "^--- .*\\n\\+\\+\\+ .*\\n@@", "unified diff output", "text/x-diff"},
    {FIRST("dOC"), "\\A(diff |Only in |Common subdirectories: )", "diff output", "text/x-diff"},
    {FIRST("*"), "\\A\\*\\*\\* .*\\n--- ", "context diff output", "text/x-diff"},
    {FIRST("@"), "(?i)\\A@ ?echo off", "DOS batch file", "text/x-msdos-batch"},
    {FIRST("FR"), "\\A(From|Received|Return-Path):", "news or mail", "message/rfc822"},
    {FIRST("."), "\\A\\.(TH|\\\\\") ", "troff or preprocessor input", "text/troff"},
    {HAS("\\d"), "\\\\documentclass", "LaTeX 2e document", "text/x-tex"},

    {LINE("imp|exp"),
     "^(import|export) .*\\bfrom *[\"']|^import [\"']\\./|^export (default|const|function|class|let|var) ", JAVASCRIPT},
    {LINE("con|let|var|mod"), "^(const|let|var) [^=]+= *require\\([\"']|^module\\.exports *=", JAVASCRIPT},
    {FIRST("\"'("), "\\A([\"']use strict[\"']|\\(function *\\()", JAVASCRIPT},
    {LINE("fro|def|cla"), "^from [\\w.]+ import |^[ \\t]*def \\w+ *\\(.*\\) *:\\r?$|^class \\w+(\\(.*\\))? *:\\r?$",
     PYTHON},
    {HAS("if __name__"), "^if __name__ *==", PYTHON},
    {LINE("exc|fin"), "^[ \\t]*try:\\r?\\n(?s:.*)^[ \\t]*(except|finally)\\b.*:", PYTHON},
    {FIRST("\""), "\\A\"\"\"", "Python script" PROGRAM, "text/plain"},
    {LINE("pac"), "^package [\\w:]+ *;", "Perl5 module source", "text/plain"},
    {LINE("req|end"), "^[ \\t]*require '[\\w/.]+'|^[ \\t]*(class|module) [A-Z](?s:.*)^[ \\t]*end\\r?$", "Ruby script",
     "text/x-ruby"},
    {LINE("imp"), "^import .*;$", "Java source", "text/x-java"},
    {LINE("usi|nam|tem|cla"), "^(using )?namespace \\w+ *[;{]|^[ \\t]*template *<|^[ \\t]*class \\w+\\s*\\{(?s:.*)\\}",
     "C++ source", "text/x-c++"},
    {LINE("#in|#pr|#if|# i|# p|#  |str|uni|ext"),
     "^# *(include *[<\"]|pragma )|^# *ifn?def (?s:.*)^# *endif|^(struct|union|extern) ", C_SOURCE},
    {HAS("main"), "\\bmain *\\(.*\\)\\s*\\{", C_SOURCE},
    {LINE("all|CFL|LDF|VPA|SUB|.PR"), "^(all:|CFLAGS|LDFLAGS|VPATH|SUBDIRS|\\.PRECIOUS)", "makefile script",
     "text/x-makefile"},
    {LINE("BEG"), "^[ \\t]*BEGIN *\\{", "awk or perl script", "text/plain"},
    {HAS("<!"), "(?i)<!doctype|<!--", "exported SGML document", "text/plain"},
};

/* A bit for the hash of each way in which a line of a text opens. */
typedef struct {
    uint64_t words[(1 << OPENING_HASH_BITS) / 64];
} openings;

static uint32_t hash_opening(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return (uint32_t)(b[0] | b[1] << 8 | b[2] << 16) * UINT32_C(0x9e3779b1) >> (32 - OPENING_HASH_BITS);
}

static void note_opening(openings *seen, bb_str text, size_t at)
{
    while (at < text.len && bb_is_blank(text.ptr[at]))
        at++;
    if (text.len - at >= OPENING) {
        uint32_t hash = hash_opening(text.ptr + at);
        seen->words[hash / 64] |= UINT64_C(1) << hash % 64;
    }
}

static void collect_openings(openings *seen, bb_str text)
{
    note_opening(seen, text, 0);
    for (size_t at = 0; at < text.len; at += BB_SCAN_BLOCK) {
        for (uint64_t ends = bb_scan_mask(text, at, "\n", 1); ends; ends &= ends - 1)
            note_opening(seen, text, at + (size_t)__builtin_ctzll(ends) + 1);
    }
}

static bool has_cue(const cue *wanted, bb_str text, const openings *seen)
{
    if (wanted->kind == ANYWHERE)
        return bb_scan_find(text, wanted->text) != BB_NOT_FOUND;
    if (wanted->kind == START)
        return bb_str_starts(text, wanted->text);
    bool found = false;
    for (size_t i = 0; wanted->kind == FIRST_BYTE && i < wanted->text.len; i++)
        found |= wanted->text.ptr[i] == bb_str_at(text, 0);
    for (size_t i = 0; wanted->kind == LINE_OPENING && i < wanted->text.len; i += OPENING + 1) {
        uint32_t hash = hash_opening(wanted->text.ptr + i);
        found |= seen->words[hash / 64] >> hash % 64 & 1;
    }
    return found;
}

static bool try_language(bb_sample *sample, const language *tried, bb_str text)
{
    const char *error;
    bb_regex *regex = bb_regex_compile(sample->call->heap, bb_str_of(tried->pattern), BB_REGEX_PERL,
                                       BB_REGEX_BYTES | BB_REGEX_MULTILINE, &error);
    bb_str description = bb_str_of(tried->description);
    size_t place = bb_str_find(description, '*');
    bb_span spans[2] = {0};
    bool found = place == BB_NOT_FOUND ? bb_regex_test(regex, text) : bb_regex_search(regex, text, 0, spans, 2);
    bb_regex_free(regex);
    bb_str detail = bb_str_take(bb_str_slice(text, spans[1].start, spans[1].end), LONGEST_COMMAND);
    return found && bb_sample_is(sample, tried->mime_type, "%.*s%.*s%.*s", BB_FMT(bb_str_take(description, place)),
                                 BB_FMT(detail), BB_FMT(bb_str_drop(description, bb_size_add(place, 1))));
}

bool bb_sample_language(bb_sample *sample)
{
    bb_str text = bb_str_take(sample->bytes, SEARCHED);
    bb_tick_bytes(sample->call->run, text.len);
    openings seen = {0};
    collect_openings(&seen, text);
    for (size_t i = 0; i < BB_COUNT(languages); i++) {
        if (has_cue(&languages[i].cue, text, &seen) && try_language(sample, &languages[i], text))
            return true;
    }
    return false;
}
