#include "core/structure/hops.h"

#include <string.h>

uint32_t tl_hops_from(const tl_graph *graph, uint32_t source, uint32_t *hops, uint32_t *order) {
  memset(hops, 0xff, graph->switch_count * sizeof *hops);
  hops[source] = 0;
  order[0] = source;
  uint32_t reached = 1;
  for (uint32_t done = 0; done < reached && reached < graph->switch_count; done++) {
    uint32_t from = order[done];
    uint64_t end = tl_graph_row_end(graph, from);
    for (uint64_t arc = tl_graph_row_begin(graph, from); arc < end; arc++)
      if (hops[graph->targets[arc]] == TL_UNREACHED) {
        hops[graph->targets[arc]] = hops[from] + 1;
        order[reached++] = graph->targets[arc];
      }
  }
  return reached;
}
