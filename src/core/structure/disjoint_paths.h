/* A largest set of disjoint paths between two switches. */
#ifndef TL_STRUCTURE_DISJOINT_PATHS_H
#define TL_STRUCTURE_DISJOINT_PATHS_H

#include "core/structure/flow_network.h"

typedef struct tl_path {
  uint64_t first; /* where it starts in `switches` */
  uint32_t hops;
  uint32_t copies; /* disjoint paths that visit these same switches, on parallel cables */
} tl_path;

/* Release it with tl_release. */
typedef struct tl_paths {
  uint64_t total; /* the sum of the copies */
  uint64_t count;
  tl_path *paths; /* shortest first; none visits a switch twice */
  uint32_t *switches;
} tl_paths;

/* `from` and `to` must differ. The set is as large as any, but not always the shortest such. */
tl_status tl_disjoint_paths_find(const tl_graph *graph, uint32_t from, uint32_t to,
                                 tl_disjointness kind, tl_paths **out);

#endif
