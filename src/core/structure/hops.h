/* One breadth-first search. */
#ifndef TL_STRUCTURE_HOPS_H
#define TL_STRUCTURE_HOPS_H

#include "core/graph/graph.h"

#define TL_UNREACHED UINT32_MAX

/* Fills `hops` for every switch, and `order` with those reached, nearest first. Returns how many
 * were reached. */
uint32_t tl_hops_from(const tl_graph *graph, uint32_t source, uint32_t *hops, uint32_t *order);

#endif
