#include "commands/archive/library.h"

/* Its buffers and a zlib stream. */
enum { BASE_MEMORY = 512 * 1024 };

static void close_library(bb_finalizer *finalizer)
{
    bb_archive_library *library = BB_CONTAINER(finalizer, bb_archive_library, finalizer);
    library->closing = true;
    if (library->owes_padding)
        archive_write_fail(library->archive);
    /* Freeing alone leaks part of a writer that has failed. */
    if (library->entry)
        archive_write_close(library->archive);
    archive_free(library->archive);
    archive_entry_free(library->entry);
    if (library->utf8)
        freelocale(library->utf8);
    bb_memory_refund(library->call->run, library->charged);
}

void bb_archive_library_charge(bb_archive_library *library, size_t bytes)
{
    bb_memory_charge(library->call->run, bytes);
    library->charged += bytes;
}

void bb_archive_library_open(bb_archive_library *library, bb_call *call, struct archive *(*create)(void))
{
    *library = (bb_archive_library){.call = call, .archive = create()};
    if (!library->archive)
        bb_limit_exceeded(call->run, BB_LIMIT_MEMORY_BYTES);
    library->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    bb_finalizer_add(call->heap, &library->finalizer, close_library);
    bb_archive_library_charge(library, BASE_MEMORY);
}

void bb_archive_library_check_memory(bb_archive_library *library)
{
    if (archive_errno(library->archive) == ENOMEM)
        bb_limit_exceeded(library->call->run, BB_LIMIT_MEMORY_BYTES);
}

const char *bb_archive_library_problem(bb_archive_library *library)
{
    bb_archive_library_check_memory(library);
    const char *message = archive_error_string(library->archive);
    return bb_str_clone(library->call->heap, bb_str_trim(bb_str_of(message ? message : "Damaged archive"))).ptr;
}
