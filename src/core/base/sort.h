/* Ascending sorts, tuned for the short and nearly ordered rows of an adjacency. */
#ifndef TL_BASE_SORT_H
#define TL_BASE_SORT_H

#include <stdint.h>

void tl_sort_u32(uint32_t *values, uint64_t count);
void tl_sort_u64(uint64_t *values, uint64_t count);

#endif
