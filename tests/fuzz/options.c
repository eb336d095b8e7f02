/* Reads the input as choices: a command, options from its table, values and operands. What is left is its standard
 * input and the file f. Set BASHBOX_SHOW=1 to see the script. */
#include <stdio.h>
#include <stdlib.h>

#include "commands/registry.h"
#include "shell/catalog.h"
#include "support/host.h"

// clang-format off
static const char *const values[] = {
    "f", "f", "t", "t", "n", "d", "d/", "d/e", "d/e/x y", "d/up", "link", "lost", "loop", "hard", "empty", "new", "new/", "new/a/b", "-", ".",
    "..", "/", "", "/dev/null", "/dev/zero", "/dev/full", "/dev/stdin", "/dev/fd/9", "packed", "0", "1", "2", "3", "7", "-1", "+2", "10",
    "255", "4096", "65537", "2147483647", "2147483648", "-2147483649", "4294967296", "9223372036854775807", "-9223372036854775808",
    "18446744073709551615", "1e400", "nan", "0.5", "1K", "8E", "1,3", "2-", "-2", "1.2,2.1nr", "1.1,0,2.2", "l/2/3", "r/3", ",", " ", "\t",
    "\n", "\\", "\\0", "a", "b", "a-z", "[:alpha:]", "[a*9]", "é", "\xe9", "e\xcc\x81\xe6\x97\xa5", "*", ".*", "^", "$", "\\(.\\)\\1", "(a|)+",
    "\\b", "{}", ";", "%", "%s %n\\n", "%-9.3f", "%99999d", "+%c %N", "@0", "last week", "u+s,a=X", "0777", "s/./&&/g", "x1z", "UTF-16",
    "ASCII//TRANSLIT", "if=f", "of=t", "bs=3", "conv=swab,sync", "cat", "echo", "a=b", "--",
};
// clang-format on

static const char files[] =
    "cat >f; printf 'b 2,x\\ta\\r\\n\\n a  10,\\303\\251\\nb 2,x\\ta\\r\\n\\351 -1.5K' >t; seq 40 >n\n"
    "mkdir -p d/e; cp t 'd/e/x y'; : >empty; ln n hard\n"
    "ln -s .. d/up; ln -s t link; ln -s gone lost; ln -s loop loop\n";

/* The commands that need a file of their own kind. */
static const struct {
    const char *part_of_name, *script;
} packers[] = {
    {"tar", "tar cf packed d f n hard link"}, {"unzip", "zip -qry - d f n >packed"}, {"z", "gzip <t >packed"},
    {"patch", "diff -au t f >packed"},        {"sum", "sha256sum t n >packed"},
};

static size_t choose(bb_str *choices, size_t count)
{
    size_t choice = (unsigned char)bb_str_at(*choices, 0);
    *choices = bb_str_drop(*choices, 1);
    return choice % count;
}

static const bb_command *choose_command(bb_str *choices)
{
    const bb_command *all[256];
    size_t count = 0;
    for (const bb_command *const *command = bb_bundled_commands; *command; command++)
        all[count++] = *command;
    for (const bb_command *const *command = bb_builtins; *command; command++)
        all[count++] = *command;
    return all[choose(choices, count)];
}

/* An option's help names the words that it takes. */
static bb_str word_of(const char *help, size_t position)
{
    for (const char *word = help; *(word += strspn(word, " ,;:")); position--) {
        size_t length = strcspn(word, " ,;:");
        if (!position)
            return (bb_str){word, length};
        word += length;
    }
    return BB_STR("1");
}

static void add_value(FILE *out, bb_str *choices, const char *help)
{
    size_t choice = choose(choices, 256);
    bb_str value = bb_str_of(values[choice % BB_COUNT(values)]);
    if (choice >= 224)
        bb_str_split(choices, '\n', &value);
    else if (choice >= 200 && help)
        value = word_of(help, choice - 200);
    fputs("$'", out);
    for (size_t i = 0; i < value.len; i++)
        fprintf(out, "\\x%02x", (unsigned char)value.ptr[i]);
    fputs("'", out);
}

static void add_option(FILE *out, bb_str *choices, const bb_option *row)
{
    if (row->name)
        fprintf(out, "'--%s'", row->name);
    else
        fprintf(out, "'-%c'", row->letter);
    if (!row->argument || (row->argument[0] == '[' && choose(choices, 2)))
        return;
    fputs(row->name ? "=" : "", out);
    add_value(out, choices, row->help);
}

static void add_call(FILE *out, bb_str *choices, const bb_command *command)
{
    size_t rows = 0, words = choose(choices, 256);
    while (command->options && (command->options[rows].letter || command->options[rows].name))
        rows++;
    fprintf(out, "%s%s", words & 128 ? "LC_ALL=C " : "", command->name);
    for (size_t i = rows ? words % 8 : 0; i--;) {
        fputs(" ", out);
        add_option(out, choices, &command->options[choose(choices, rows)]);
    }
    for (size_t i = words / 8 % 4 + (rows ? 0 : words % 8); i--;) {
        fputs(" ", out);
        add_value(out, choices, command->details);
    }
    fputs(words & 64 ? " < <(cat f t f)" : " <f", out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *script;
    size_t length, packer = 0;
    bb_str choices = {(const char *)data, size};
    const bb_command *command = choose_command(&choices);
    while (packer < BB_COUNT(packers) && !strstr(command->name, packers[packer].part_of_name))
        packer++;
    FILE *out = open_memstream(&script, &length);
    fprintf(out, "%s%s\n", files, packer < BB_COUNT(packers) ? packers[packer].script : "");
    add_call(out, &choices, command);
    fclose(out);
    if (getenv("BASHBOX_SHOW"))
        fprintf(stderr, "%s\n", script);
    test_feed(script, (const uint8_t *)choices.ptr, choices.len);
    free(script);
    return 0;
}
