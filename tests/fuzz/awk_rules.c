/* Reads the input as choices in a small grammar, and runs the awk program that results. Its expressions share a few
 * names and the record, so that they change what the others use. Set BASHBOX_SHOW=1 to see the program. */
#include <stdlib.h>

#include "support/grammar.h"
#include "support/host.h"

/* In a rule, §S is a statement, §E an expression, §P a place that can be assigned, §A an array, §K a subscript,
 * §R a regex and §F a file. §G is one of the program's rules. */
// clang-format off
static const char *const statements[] = {
    "n++", "§E", "§E; §E", "§S; §S", "§P = §E", "print §E, §E, §E", "printf \"%s %5.2s %c\\n\", §E, §E, §E", "print",
    "print §E > §F", "print §E | \"cat\"", "delete §A", "delete §A[§K]", "split(§E, §A)", "if (§E) { §S } else { §S }",
    "for (x in §A) { §S }", "for (i = 0; i < 3; i++) { §S }", "while ((getline §P) > 0) { §S }", "exit §E",
    "switch (§E) { case /a/: §S; case 1: §S; break; default: §S }", "PROCINFO[\"sorted_in\"] = \"f\"",
    "PROCINFO[\"sorted_in\"] = \"@val_type_desc\"", "ARGV[ARGC++] = §F", "CONVFMT = \"%.40f\"", "FIELDWIDTHS = \"2 1:3 *\"",
};
static const char *const expressions[] = {
    "1", "§P", "§P", "§P", "§A[§K]", "\"\"", "0.5", "2 ^ 300", "\"one two:three 4\"", "\"é, more than a short text, é\"",
    "sprintf(\"%70s\", §E)", "(§E §E)", "(§E §E §E)", "(§E + §E)", "(§E < §E)", "(§E ~ §R)", "(§E ? §E : §E)", "(§E && §E)",
    "(§K in §A)", "(§P = §E)", "(§P += §E)", "(§P++)", "f(§E)", "g(§A, §E)", "(@call(§E, §E, §E))", "length(§P)", "length(§A)",
    "typeof(§P)", "substr(§E, 2)", "substr(§E, §E, §E)", "tolower(§E)", "toupper(§E)", "index(§E, §E)", "split(§E, §A)",
    "split(§E, §A, §R)", "split(§E, §A, §R, §A)", "patsplit(§E, §A, §R, §A)", "match(§E, §R)", "match(§E, §R, §A)",
    "sub(§R, §E)", "gsub(§R, §E, §P)", "gensub(§R, \"\\\\1&\", §E, §E)", "asort(§A)", "asort(§A, §A, \"f\")", "asorti(§A, §A)",
    "(getline)", "(getline §P)", "(getline < §F)", "(getline §P < §F)", "(\"cat data\" | getline §P)", "close(§F)",
    "close(\"cat\")", "system(n + 1)", "strftime(§E, 0)",
};
static const char *const places[] = {
    "x", "y", "x", "$0", "$1", "$2", "$NF", "$(NF + 2)", "$(§K % 4)", "§A[§K]", "§A[§K]", "a[1]", "a[§K, §K]", "NF", "FS", "RS",
    "OFS", "FPAT", "SUBSEP", "IGNORECASE", "RT", "FILENAME",
};
static const char *const arrays[] = {"a", "b", "a", "p", "t[1]", "t[1]", "t[§K]", "t", "ENVIRON"};
static const char *const subscripts[] = {"1", "2", "1", "0", "(§E)", "f()", "g(§A)", "(n++)"};
static const char *const regexes[] = {"/ /", "/(.)(e|$)/", "/x*/", "/[^ ]+/", "\":\"", "\"\"", "(§E)"};
static const char *const files[] = {"\"data\"", "\"other\"", "\"-\"", "(§E)"};
static const char *const rules[] = {
    "{ §S }", "{ §S }", "BEGIN { §S }", "END { §S }", "BEGINFILE { §S }", "ENDFILE { §S }", "§E { §S; next }",
    "§E, §E { nextfile }", "BEGIN { call = \"split\" }", "BEGIN { call = \"gsub\" }",
};

#define FUNCTIONS \
    "function f(x, y) { if (depth++ < 2) { §S } depth--; return 1 }\n" \
    "function g(p, x) { if (depth++ < 2) { §S; x = §E } depth--; return x }\n" \
    "BEGIN { call = \"f\"; split(\"one two 3\", a); t[1][1]; split(\"x y\", t[1]) }\n"
// clang-format on

static const test_symbol symbols[] = {
    {'S', statements, BB_COUNT(statements)}, {'E', expressions, BB_COUNT(expressions)},
    {'P', places, BB_COUNT(places)},         {'A', arrays, BB_COUNT(arrays)},
    {'K', subscripts, BB_COUNT(subscripts)}, {'R', regexes, BB_COUNT(regexes)},
    {'F', files, BB_COUNT(files)},           {'G', rules, BB_COUNT(rules)},
};

/* The pipe brings its records in pieces, so that the reader's window moves. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *program = test_expand(symbols, FUNCTIONS, "§G\n", (bb_str){(const char *)data, BB_MIN(size, 120)});
    test_feed("cat > program; printf 'a b:c 1.5\\n\\nsome \\xc3\\xa9 text %070d\\nlast' > data\n"
              "{ cat data; cat data; } | awk -f program - data",
              (const uint8_t *)program, strlen(program));
    free(program);
    return 0;
}
