#include "io/fds.h"

static bb_fd *find_other(const bb_fds *fds, int number)
{
    for (size_t i = 0; i < fds->others.count; i++) {
        if (fds->others.items[i].number == number)
            return &fds->others.items[i];
    }
    return NULL;
}

bb_file *bb_fds_get_other(const bb_fds *fds, int number)
{
    const bb_fd *entry = find_other(fds, number);
    return entry ? entry->file : NULL;
}

void bb_fds_reserve(bb_fds *fds, bb_run *run, int number)
{
    bb_spend(run, fds->others.count / 16);
    if (number >= BB_STANDARD_FDS && !find_other(fds, number))
        BB_VEC_PUSH(run->heap, &fds->others, (bb_fd){number, NULL});
}

bb_file *bb_fds_swap(bb_fds *fds, int number, bb_file *file)
{
    assert(number >= 0);
    bb_file **slot = number < BB_STANDARD_FDS ? &fds->standard[number] : &find_other(fds, number)->file;
    bb_file *old = *slot;
    *slot = file;
    return old;
}

void bb_fds_set(bb_fds *fds, bb_run *run, int number, bb_file *file)
{
    bb_fds_reserve(fds, run, number);
    bb_file_release(bb_fds_swap(fds, number, bb_file_retain(file)));
}

void bb_fds_copy(bb_fds *copy, const bb_fds *fds, bb_run *run)
{
    for (int i = 0; i < BB_STANDARD_FDS; i++)
        copy->standard[i] = bb_file_retain(fds->standard[i]);
    for (size_t i = 0; i < fds->others.count; i++) {
        bb_fd entry = fds->others.items[i];
        if (entry.file) {
            BB_VEC_PUSH(run->heap, &copy->others, entry);
            bb_file_retain(entry.file);
        }
    }
}

void bb_fds_close_all(bb_fds *fds, bb_run *run)
{
    for (int i = 0; i < BB_STANDARD_FDS; i++)
        bb_file_release(fds->standard[i]);
    for (size_t i = 0; i < fds->others.count; i++)
        bb_file_release(fds->others.items[i].file);
    bb_free(run->heap, fds->others.items);
    *fds = (bb_fds){0};
}
