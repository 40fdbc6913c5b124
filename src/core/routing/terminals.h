/* Endpoints as a routing sees them: in groups that no routing by switch can tell apart. */
#ifndef TL_ROUTING_TERMINALS_H
#define TL_ROUTING_TERMINALS_H

#include "core/graph/graph.h"

#define TL_MAX_ROUTED_ENDPOINTS 1000000000U

/* The plain endpoints of one switch, or one listed endpoint. */
typedef struct tl_peers {
  uint32_t first, count; /* endpoints */
  tl_cables entries, exits;
} tl_peers;

/* One cable each of `count` endpoints of a group, at one switch. */
typedef struct tl_tap {
  uint32_t group, first, count, at;
} tl_tap;

/* Those of key k are items[begin[k]] up to items[begin[k + 1]]. */
typedef struct tl_taps {
  uint64_t *begin;
  tl_tap *items;
} tl_taps;

/* Reference-counted. */
typedef struct tl_route_terminals {
  const tl_graph *graph;
  uint32_t endpoint_count, group_count;
  tl_peers *groups;
  uint32_t *group_of;      /* per endpoint */
  tl_taps inlets, outlets; /* by switch */
  double *sent;            /* per switch, when every endpoint injects 1 over all its cables */

  /* Some cable of an endpoint with several leads nowhere, as in a network of separate planes. A
   * pair then uses only the cables that a path joins. */
  bool partial;
  uint32_t *reach_row; /* per switch with outlets: its row of `reach` */
  uint64_t *reach;     /* a bit for each switch that can reach it */
  uint32_t *identity;  /* what the cables of plain groups point into */
} tl_route_terminals;

tl_status tl_route_terminals_create(const tl_graph *graph, tl_route_terminals **out);

/* The share of the traffic from an endpoint of `sender` to one of `receiver` that takes one cable
 * into switch `entry` and one out of switch `exit`. A pair with no path at all is shared over all
 * its cables, so that it is seen to be stranded. */
double tl_cable_share(const tl_route_terminals *terminals, uint32_t sender, uint32_t entry,
                      uint32_t receiver, uint32_t exit);

static inline bool tl_taps_any(const tl_taps *taps, uint32_t key) {
  return taps->begin[key] < taps->begin[key + 1];
}

#endif
