#include "support/scripts.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

static bb_str read_file(const char *path)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "r");
    ssize_t length = file ? getdelim(&text, &capacity, '\0', file) : -1;
    if (length < 0)
        abort();
    fclose(file);
    return (bb_str){text, (size_t)length};
}

static bool starts_section(bb_str line)
{
    return bb_str_starts(line, BB_STR("## st")) || bb_str_starts(line, BB_STR("## differs:"));
}

size_t test_each_script(void (*visit)(bb_str title, bb_str script, void *argument), void *argument)
{
    glob_t files;
    size_t count = 0;
    if (glob("tests/cases/{*,*/*}/*.cases", GLOB_BRACE, NULL, &files))
        abort();
    for (size_t i = 0; i < files.gl_pathc; i++) {
        bb_str text = read_file(files.gl_pathv[i]), rest = text, title = {0};
        for (bb_str line; bb_str_split(&rest, '\n', &line);) {
            if (bb_str_starts(line, BB_STR("#### "))) {
                title = line;
            } else if (title.len && starts_section(line)) {
                const char *start = title.ptr + title.len + 1;
                visit(title, (bb_str){start, (size_t)(line.ptr - start)}, argument);
                title.len = 0;
                count++;
            }
        }
        free((void *)text.ptr);
    }
    globfree(&files);
    return count;
}
