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

/* Lists as row * n + z the switches of `base` that are unseen or that the fewest paths reach in the
 * last level: at least `wanted` if it can, and all that tie. Returns how many;
 * `switches` has room for one more than the group has elements. */
uint32_t tl_dense_remotest(tl_dense *dense, uint32_t base, uint32_t wanted, uint32_t *switches);

#endif
