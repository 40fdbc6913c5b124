/* The fewest cables, or switches, whose loss leaves some switch unable to reach another. Endpoints
 * play no part. A graph of mutual neighbours has a vertex connectivity of its switches less one. */
#ifndef TL_STRUCTURE_CONNECTIVITY_H
#define TL_STRUCTURE_CONNECTIVITY_H

#include "core/graph/graph.h"

/* The two are equal unless the work was given up. */
typedef struct tl_connectivity {
  uint64_t lower, upper;
  bool out_of_memory; /* why it was given up; else the budget ran out */
} tl_connectivity;

/* `budget` counts operations. When it is INFINITY, too little memory is an error too. */
tl_status tl_connectivity_edge(const tl_graph *graph, double budget, tl_connectivity *out);
tl_status tl_connectivity_vertex(const tl_graph *graph, double budget, tl_connectivity *out);

#endif
