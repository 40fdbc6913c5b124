/* How many paths join two switches, over the ordered pairs that any path joins. Parallel cables
 * make distinct paths. One source stands for its orbit; past the budget, a sample stands for all.
 */
#ifndef TL_STRUCTURE_DIVERSITY_H
#define TL_STRUCTURE_DIVERSITY_H

#include "core/structure/flow_network.h"
#include "core/structure/huge.h"

/* Of a sample, `least` and `most` are only those seen. */
typedef struct tl_diversity {
  bool any_pair;    /* else the rest means nothing */
  uint32_t samples; /* sources or pairs drawn; 0 when exact */
  tl_huge least, mean, most;
  double single_share; /* of the pairs with just one path */
  /* Half the width of a 95% confidence interval: as a share of the mean, and absolute. */
  double mean_error, single_error;
} tl_diversity;

typedef struct tl_diversity_options {
  double budget; /* operations */
  uint64_t seed;
} tl_diversity_options;

tl_status tl_diversity_shortest(const tl_graph *graph, tl_diversity_options options,
                                tl_diversity *out);

/* The size of a largest set of disjoint paths, of any length. */
tl_status tl_diversity_disjoint(const tl_graph *graph, tl_disjointness kind,
                                tl_diversity_options options, tl_diversity *out);

#endif
