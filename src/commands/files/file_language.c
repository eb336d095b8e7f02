/* The language of a text, by its #! line or by what it typically says. */
#include "commands/files/file.h"
#include "pattern/regex.h"

enum { SEARCHED = 8192, LONGEST_COMMAND = 127 };

#define PROGRAM " text executable"
#define SHELL "text/x-shellscript"
#define PYTHON "Python script" PROGRAM, "text/x-script.python"
#define JAVASCRIPT "JavaScript source", "application/javascript"
#define IN_BIN "\\A#! *(/usr(/local)?)?/bin/"
#define IN_BIN_OR_ENV "\\A#! *((/usr(/local)?)?/bin/|/usr/bin/env +)"

/* The first that matches is taken. Group 1, where the description has a place for it, is shown. */
static const struct {
    const char *pattern, *description, *mime_type;
} languages[] = {
    {"\\A#! */bin/sh", "POSIX shell script" PROGRAM, SHELL},
    {IN_BIN_OR_ENV "bash", "Bourne-Again shell script" PROGRAM, SHELL},
    {IN_BIN_OR_ENV "zsh", "Paul Falstad's zsh script" PROGRAM, SHELL},
    {IN_BIN "ksh", "Korn shell script" PROGRAM, SHELL},
    {IN_BIN "csh", "C shell script" PROGRAM, SHELL},
    {IN_BIN_OR_ENV "python", PYTHON},
    {IN_BIN_OR_ENV "node", "Node.js script executable", "application/javascript"},
    {IN_BIN "php", "PHP script" PROGRAM, "text/x-php"},
    {IN_BIN_OR_ENV "ruby", "Ruby script" PROGRAM, "text/x-ruby"},
    {IN_BIN_OR_ENV "lua", "Lua script" PROGRAM, "text/x-lua"},
    {IN_BIN "awk", "awk script" PROGRAM, "text/x-awk"},
    {IN_BIN "gawk", "GNU awk script" PROGRAM, "text/x-gawk"},
    {"\\A#![ \\t]*(?:/usr/bin/env +)?([^\\r\\n]+)", "a * script" PROGRAM, "text/plain"},

    {"(?i)\\A<\\?(php|\\r|\\n)", "PHP script", "text/x-php"},
    {"\\A<\\?xml version=[\"']([^\"']{3})", "XML * document", "text/xml"},
    {"\\A<\\?xml", "XML document", "text/xml"},
    {"(?i)<!doctype html|<(html|head|title|script|style|table)[ \\t\\r\\n>]|<a href=", "HTML document", "text/html"},
    {"^--- .*\\n\\+\\+\\+ .*\\n@@", "unified diff output", "text/x-diff"},
    {"\\A(diff |Only in |Common subdirectories: )", "diff output", "text/x-diff"},
    {"\\A\\*\\*\\* .*\\n--- ", "context diff output", "text/x-diff"},
    {"(?i)\\A@ ?echo off", "DOS batch file", "text/x-msdos-batch"},
    {"\\A(From|Received|Return-Path):", "news or mail", "message/rfc822"},
    {"\\A\\.(TH|\\\\\") ", "troff or preprocessor input", "text/troff"},
    {"\\\\documentclass", "LaTeX 2e document", "text/x-tex"},

    {"^(import|export) .*\\bfrom *[\"']|^import [\"']|^export (default|const|function|class|let|var) ", JAVASCRIPT},
    {"^(const|let|var) [^=]+= *require\\([\"']|^module\\.exports *=|\\A[\"']use strict[\"']|\\A\\(function *\\(",
     JAVASCRIPT},
    {"^from [\\w.]+ import |^[ \\t]*def \\w+ *\\(.*\\) *:\\r?$|^class \\w+(\\(.*\\))? *:\\r?$", PYTHON},
    {"^if __name__ *==|^[ \\t]*try:\\r?\\n(?s:.*)^[ \\t]*(except|finally)\\b.*:", PYTHON},
    {"\\A\"\"\"", "Python script" PROGRAM, "text/plain"},
    {"^package [\\w:]+ *;", "Perl5 module source", "text/plain"},
    {"^[ \\t]*require '[\\w/.]+'|^[ \\t]*(class|module) [A-Z](?s:.*)^[ \\t]*end\\r?$", "Ruby script", "text/x-ruby"},
    {"^import .*;$", "Java source", "text/x-java"},
    {"^(using )?namespace \\w+ *[;{]|^[ \\t]*template *<|^[ \\t]*class \\w+\\s*\\{(?s:.*)\\}", "C++ source",
     "text/x-c++"},
    {"^# *(include *[<\"]|pragma )|^# *ifn?def (?s:.*)^# *endif|^(struct|union|extern) |\\bmain *\\(.*\\)\\s*\\{",
     "C source", "text/x-c"},
    {"^(all:|CFLAGS|LDFLAGS|VPATH|SUBDIRS|\\.PRECIOUS)", "makefile script", "text/x-makefile"},
    {"^[ \\t]*BEGIN *\\{", "awk or perl script", "text/plain"},
    {"(?i)<!doctype|<!--", "exported SGML document", "text/plain"},
};

/* A pattern that is tied to a first character need not be compiled for a text that starts otherwise. */
static bool may_match(bb_str pattern, bb_str text)
{
    return !bb_str_starts(pattern, BB_STR("\\A#!")) || bb_str_starts(text, BB_STR("#!"));
}

bool bb_sample_language(bb_sample *sample)
{
    bb_str text = bb_str_take(sample->bytes, SEARCHED);
    for (size_t i = 0; i < BB_COUNT(languages); i++) {
        bb_str pattern = bb_str_of(languages[i].pattern), description = bb_str_of(languages[i].description);
        if (!may_match(pattern, text))
            continue;
        const char *error;
        bb_regex *regex =
            bb_regex_compile(sample->call->heap, pattern, BB_REGEX_PERL, BB_REGEX_BYTES | BB_REGEX_MULTILINE, &error);
        size_t place = bb_str_find(description, '*');
        bb_span spans[2] = {0};
        bool found = place == BB_NOT_FOUND ? bb_regex_test(regex, text) : bb_regex_search(regex, text, 0, spans, 2);
        bb_regex_free(regex);
        if (found) {
            bb_str detail = bb_str_take(bb_str_slice(text, spans[1].start, spans[1].end), LONGEST_COMMAND);
            return bb_sample_is(sample, languages[i].mime_type, "%.*s%.*s%.*s", BB_FMT(bb_str_take(description, place)),
                                BB_FMT(detail), BB_FMT(bb_str_drop(description, bb_size_add(place, 1))));
        }
    }
    return false;
}
