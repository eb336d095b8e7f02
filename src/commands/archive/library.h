/* What the packer and the unpacker share: holding libarchive's objects, and calling it. */
#ifndef BB_ARCHIVE_LIBRARY_H
#define BB_ARCHIVE_LIBRARY_H

#include <archive.h>
#include <archive_entry.h>

#include "commands/archive/members.h"

typedef struct {
    bb_finalizer finalizer;
    bb_call *call;
    struct archive *archive;
    struct archive_entry *entry; /* only a writer has one */
    locale_t utf8;               /* may be null */
    bool closing;
    size_t charged;
} bb_archive_library;

/* Takes the archive that `create` makes, and frees it when the command ends. Callbacks may then see `closing`. */
void bb_archive_library_open(bb_archive_library *library, bb_call *call, struct archive *(*create)(void));

/* Counts memory that libarchive holds against the run. */
void bb_archive_library_charge(bb_archive_library *library, size_t bytes);

/* Names pass through the locale's character set, so a call that handles one is made in UTF-8, if the C library has it.
 * Nothing may unwind or wait before the result has been given back to uselocale. */
static inline locale_t bb_archive_library_enter(const bb_archive_library *library)
{
    return uselocale(library->utf8);
}

/* The latest error, on the call's heap. Stops the run if that was a lack of memory. */
const char *bb_archive_library_problem(bb_archive_library *library);

#endif
