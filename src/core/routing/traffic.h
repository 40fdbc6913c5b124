/* Who sends how much to whom, by endpoint. A rate of 1 fills one cable. */
#ifndef TL_ROUTING_TRAFFIC_H
#define TL_ROUTING_TRAFFIC_H

#include "core/routing/routing.h"

typedef struct tl_flow {
  uint32_t from, to;
  double rate;
} tl_flow;

/* Reference-counted. It serves every graph with the same endpoints. */
typedef struct tl_traffic {
  enum { TL_TRAFFIC_ALL_TO_ALL, TL_TRAFFIC_FARTHEST, TL_TRAFFIC_FLOWS } kind;
  uint32_t endpoint_count;
  bool symmetric; /* every automorphism of the graph preserves it */

  uint32_t team_size; /* all to all */

  uint64_t *senders;  /* farthest: per receiving group, a bit for each group that sends to it */
  double *pair_rates; /* farthest: per sending group */

  uint64_t *first_flow; /* flows: per receiving endpoint, and one more */
  tl_flow *flows;
} tl_traffic;

/* Each endpoint spreads 1 over the others of its team. Teams are runs of `team_size` endpoints,
 * which must divide their number; one team of all is uniform traffic. */
tl_status tl_traffic_all_to_all(uint32_t endpoint_count, uint32_t team_size, tl_traffic **out);

/* Each endpoint spreads 1 over the others that are the most hops away, or out of reach. */
tl_status tl_traffic_farthest(const tl_graph *graph, tl_traffic **out);

/* Repeated pairs add up, and a flow to its own source is dropped. */
tl_status tl_traffic_flows(uint32_t endpoint_count, const tl_flow *flows, uint64_t count,
                           tl_traffic **out);

/* Fills `images` with a uniformly random permutation without fixed points; `count` is at least 2.
 */
void tl_traffic_derangement(uint64_t seed, uint32_t count, uint32_t *images);

/* Sets `rates`, per switch, to the traffic that enters there for `target`. */
void tl_traffic_toward(const tl_traffic *traffic, const tl_routing *routing, uint32_t target,
                       double *rates);

/* Adds, per endpoint, the rates that it sends and receives. */
void tl_traffic_totals(const tl_traffic *traffic, const tl_route_terminals *terminals, double *sent,
                       double *received);

/* The most traffic on an endpoint's own cable, if each endpoint loads its cables equally. */
tl_status tl_traffic_endpoint_load(const tl_traffic *traffic, const tl_graph *graph, double *load);

#endif
