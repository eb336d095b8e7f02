#include "support/grammar.h"

#include <stdio.h>
#include <stdlib.h>

static void expand(FILE *out, const test_symbol *symbols, const char *rule, bb_str *choices)
{
    for (const char *mark; (mark = strstr(rule, "§")); rule = mark + sizeof "§") {
        fwrite(rule, 1, (size_t)(mark - rule), out);
        const test_symbol *symbol = symbols;
        while (symbol->letter != mark[strlen("§")])
            symbol++;
        size_t choice = (unsigned char)bb_str_at(*choices, 0);
        *choices = bb_str_drop(*choices, 1);
        expand(out, symbols, symbol->rules[choice % symbol->count], choices);
    }
    fputs(rule, out);
}

char *test_expand(const test_symbol *symbols, const char *head, const char *repeated, bb_str choices)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    expand(out, symbols, head, &choices);
    while (choices.len)
        expand(out, symbols, repeated, &choices);
    fclose(out);
    if (getenv("BASHBOX_SHOW"))
        fputs(text, stderr);
    return text;
}
