/* The search of sparse.h for graphs of low diameter, a vector of switches at a time. Distances are
 * exact, and flows have single precision. Both are the same on every processor. */
#ifndef TL_SEARCH_DENSE_H
#define TL_SEARCH_DENSE_H

#include "core/search/hops.h"

enum { TL_DENSE_DEPTH = 12 }; /* how often a search may be expanded */

/* Reference-counted. */
typedef struct tl_dense tl_dense;

/* `portable` does without AVX2. */
tl_status tl_dense_create(tl_hops *hops, bool portable, tl_dense **out);

void tl_dense_start(tl_dense *dense, uint32_t base);
uint32_t tl_dense_expand(tl_dense *dense);
void tl_dense_add_flows(tl_dense *dense, double *flows);

typedef struct tl_walk_prices {
  uint32_t longest;
  float of_length[2 * TL_DENSE_DEPTH];
} tl_walk_prices;

/* Adds up the prices of the walks from the first switch of `ends.from` that never turn straight
 * back, for each switch x * n + z of `ends.to`. It ends the search in progress. */
void tl_dense_price_walks(tl_dense *dense, tl_dart ends, const tl_walk_prices *prices,
                          float *totals);

#endif
