/* For constructors that know their graph's symmetry: how they hand it over. */
#ifndef TL_GRAPH_ORBITS_H
#define TL_GRAPH_ORBITS_H

#include "core/graph/symmetry.h"

/* Partitions the switches or the arcs of `graph`, whose symmetry was made with `origin`. */
typedef tl_status (*tl_orbit_finder)(const tl_graph *graph, const void *origin, tl_orbits **out);

struct tl_symmetry {
  const void *origin; /* a tl_alloc block, retained */
  tl_orbit_finder find_switch_orbits, find_arc_orbits;
  tl_generators generators; /* none when a combinator made it */
  tl_orbits *switch_orbits, *arc_orbits;
};

/* Replaces the symmetry of a graph under construction. */
tl_status tl_graph_set_symmetry(tl_graph *graph, const void *origin, tl_orbit_finder switches,
                                tl_orbit_finder arcs);

/* Members are alike when their labels, all below `label_count`, are equal. `labels` is renumbered
 * in place and retained. NULL makes one orbit of all. */
tl_status tl_orbits_from_labels(uint32_t *labels, uint64_t member_count, uint64_t label_count,
                                tl_orbits **out);

/* Room for a label per member, when `label_count` of them can be told apart in 32 bits. */
tl_status tl_orbits_allocate_labels(uint64_t member_count, double label_count, uint32_t **out);

#endif
