/* Filling new memory takes a fault for each page, which costs several times as much as the writing. */
#ifndef BB_HUGE_PAGES_H
#define BB_HUGE_PAGES_H

#include <stddef.h>

/* Asks the system for huge pages under a block that is about to be filled, if that suits it. */
void bb_prefer_huge_pages(void *block, size_t size);

#endif
