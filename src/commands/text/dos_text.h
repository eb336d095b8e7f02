/* What dos2unix does to the bytes of one file. */
#ifndef BB_DOS_TEXT_H
#define BB_DOS_TEXT_H

#include "commands/command.h"

typedef enum { BB_DOS_ASCII, BB_DOS_SEVEN_BIT, BB_DOS_ISO, BB_DOS_MAC } bb_dos_mode;
typedef enum {
    BB_DOS_BYTES,
    BB_DOS_UTF16LE,
    BB_DOS_UTF16BE,
    BB_DOS_UTF8,
    BB_DOS_GB18030,
    BB_DOS_ENCODINGS
} bb_dos_encoding;
typedef enum { BB_DOS_REMOVE_MARK, BB_DOS_KEEP_MARK, BB_DOS_ADD_MARK } bb_dos_mark_rule;

extern const char *const bb_dos_encoding_names[BB_DOS_ENCODINGS];

typedef struct {
    bb_dos_mode mode;
    int code_page;
    bb_dos_encoding assumed; /* without a byte order mark */
    bb_dos_mark_rule mark;
    bool keeps_utf16;
    bool doubles_breaks;
    bool forces; /* binary files too */
} bb_dos_rules;

typedef struct {
    bb_dos_encoding mark;
    bb_dos_encoding encoding;
    uint64_t dos_breaks, unix_breaks, mac_breaks;
    bool is_binary;
    char binary_byte;
    bool is_malformed; /* as UTF-16 */
} bb_dos_findings;

static inline bool bb_dos_is_utf16(bb_dos_encoding encoding)
{
    return encoding == BB_DOS_UTF16LE || encoding == BB_DOS_UTF16BE;
}

/* Counts the line breaks, and writes the converted text unless `out` is NULL. A conversion stops at what is malformed,
 * and unless it is forced, at the first binary byte. */
bb_dos_findings bb_dos_convert(bb_call *call, const bb_dos_rules *rules, bb_reader *input, bb_writer *out);

#endif
