/* Holding libarchive's objects, and calling it. */
#ifndef BB_ARCHIVE_LIBRARY_H
#define BB_ARCHIVE_LIBRARY_H

#include <archive.h>
#include <archive_entry.h>

#include "commands/archive/members.h"

typedef struct bb_archive_library {
    bb_finalizer finalizer;
    bb_call *call;
    struct archive *archive;
    struct archive_entry *entry; /* only a writer has one */
    locale_t utf8;               /* may be null */
    bool closing;
    bool owes_padding; /* a writer is inside a tar member, which closing would fill to its size */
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

/* Stops the run if the latest error was a lack of memory. */
void bb_archive_library_check_memory(bb_archive_library *library);

/* Does that, and otherwise gives the error, on the call's heap. */
const char *bb_archive_library_problem(bb_archive_library *library);

#endif
