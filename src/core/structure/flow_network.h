/* A graph prepared for maximum flows: every arc has a twin that runs the other way. */
#ifndef TL_STRUCTURE_FLOW_NETWORK_H
#define TL_STRUCTURE_FLOW_NETWORK_H

#include "core/graph/graph.h"

/* What two paths may not share. */
typedef enum tl_disjointness {
  TL_DISJOINT_LINKS,   /* a cable: a link carries as many paths as it is wide */
  TL_DISJOINT_SWITCHES /* a cable, or a switch other than their ends */
} tl_disjointness;

/* Immutable and reference-counted. */
typedef struct tl_flow_network {
  uint32_t node_count, arc_count;
  uint32_t split; /* 1 when a switch is an inlet and an outlet joined by capacity 1, else 0 */
  uint32_t *offsets, *heads, *twins, *capacities;
} tl_flow_network;

static inline uint32_t tl_flow_inlet(const tl_flow_network *network, uint32_t at) {
  return at << network->split;
}

static inline uint32_t tl_flow_outlet(const tl_flow_network *network, uint32_t at) {
  return tl_flow_inlet(network, at) + network->split;
}

/* Fails with TL_LIMIT unless the network and one flow on it would fit. */
tl_status tl_flow_network_check(const tl_graph *graph, tl_disjointness kind);

tl_status tl_flow_network_create(const tl_graph *graph, tl_disjointness kind,
                                 tl_flow_network **out);

#endif
