/* Counts shortest paths from the identity of one base switch, level by level, with a queue. The
 * multiplier fixes that source, so only one switch of each of its orbits is visited. */
#ifndef TL_SEARCH_SPARSE_H
#define TL_SEARCH_SPARSE_H

#include "core/search/hops.h"

/* Reference-counted. */
typedef struct tl_sparse tl_sparse;

tl_status tl_sparse_create(tl_hops *hops, tl_sparse **out);

void tl_sparse_start(tl_sparse *sparse, uint32_t base);

/* Goes one hop farther, and returns the weight of the switches there. */
uint32_t tl_sparse_expand(tl_sparse *sparse);

/* The same weight, for less work; the search then cannot go on. */
uint32_t tl_sparse_count_next(tl_sparse *sparse);

/* Once all are reached: adds to each slot the flow when the source sends its weight times
 * theirs to all switches. Only the total of each bundle is right. */
void tl_sparse_add_flows(tl_sparse *sparse, double *flows);

#endif
