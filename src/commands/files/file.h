/* The parts of file: file.c looks at paths, and the others each know some kinds of contents. */
#ifndef BB_FILE_COMMAND_H
#define BB_FILE_COMMAND_H

#include "commands/command.h"

typedef struct {
    bb_call *call;
    bb_str bytes;  /* the start of the contents */
    bool is_whole; /* that is all of a file that can be read from its end */

    /* The finding. */
    bb_buf description;
    const char *mime_type;
} bb_sample;

/* Sets the type and adds to the description. Returns true, for the caller to pass on. */
BB_PRINTF(3) bool bb_sample_is(bb_sample *sample, const char *mime_type, const char *format, ...);

/* An unsigned number of `size` bytes. Bytes past the end count as zeros. */
uint64_t bb_sample_number(bb_str bytes, uint64_t offset, size_t size, bool big_endian);

/* Each says whether it knows the contents, and then fills in the finding. */
typedef bool bb_sample_test(bb_sample *sample);
bb_sample_test bb_sample_tar, bb_sample_binary; /* file_binary.c */
bb_sample_test bb_sample_elf;                   /* file_elf.c */
bb_sample_test bb_sample_json, bb_sample_csv;   /* file_data.c */
bb_sample_test bb_sample_text;                  /* file_text.c */
bb_sample_test bb_sample_language; /* file_language.c; a program's description ends with " text executable" */

/* As MIME names it; NULL for contents that are not text. */
const char *bb_sample_charset(const bb_sample *sample);

#endif
