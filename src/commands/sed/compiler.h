/* What the two halves of sed's compiler share: compile.c reads commands, and operands.c what is between delimiters. */
#ifndef BB_SED_COMPILER_H
#define BB_SED_COMPILER_H

#include "commands/sed/script.h"

enum { BB_SED_END = -1 };

typedef struct {
    const bb_sed_source *source;
    size_t expression; /* how many -e there have been */
    size_t at;
} bb_sed_place;

typedef struct {
    size_t instruction;
    bb_sed_place place;
} bb_sed_open_block;

typedef struct {
    bb_call *call;
    bb_sed_options *options;
    bb_sed_script script;
    bb_sed_place place;
    bb_map labels; /* to the index of an instruction */
    BB_VEC(bb_sed_open_block) blocks;
    bb_buf text;         /* of the latest a, i or c, as written */
    bool text_continues; /* in the next source */
} bb_sed_compiler;

static inline int bb_sed_peek(const bb_sed_compiler *c)
{
    bb_str text = c->place.source->text;
    return c->place.at < text.len ? (unsigned char)text.ptr[c->place.at] : BB_SED_END;
}

static inline int bb_sed_take(bb_sed_compiler *c)
{
    int byte = bb_sed_peek(c);
    c->place.at += byte != BB_SED_END;
    bb_spend(c->call->run, 1);
    return byte;
}

static inline bool bb_sed_skip(bb_sed_compiler *c, char byte)
{
    return bb_sed_peek(c) == byte && bb_sed_take(c);
}

/* Says where in the script it is, and ends the command. */
BB_NORETURN BB_PRINTF(2) void bb_sed_fail(bb_sed_compiler *c, const char *format, ...);

/* Reads through `delimiter`. Returns false if the line or the source ends first. */
bool bb_sed_read_delimited(bb_sed_compiler *c, int delimiter, bool is_regex, bb_str *text);

bb_sed_regex bb_sed_compile_regex(bb_sed_compiler *c, bb_str written, unsigned flags);
void bb_sed_compile_replacement(bb_sed_compiler *c, bb_sed_substitution *substitution, bb_str written);
bb_sed_translation *bb_sed_compile_translation(bb_sed_compiler *c, bb_str from, bb_str to);
/* The text of a, i or c without its backslashes. */
bb_str bb_sed_decode_text(bb_sed_compiler *c, bb_str written);

#endif
