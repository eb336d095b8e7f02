#include "base/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 * 1024 * 1024 };

/* The advice covers every page of the block: realloc can move a mapping without a copy only while it is one piece. */
void bb_prefer_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size < HUGE_PAGE)
        return;
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    (void)madvise((char *)block - before, before + size, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}
