#include "core/graph/digest.h"

#include "core/base/team.h"

#define ADD(array, count)                                                                          \
  key = tl_team_digest(key, (array), (array) ? (count) * sizeof *(array) : 0)

uint64_t tl_graph_digest(const tl_graph *graph) {
  const tl_endpoints *endpoints = graph->endpoints;
  uint64_t switches = graph->switch_count, lists = 2 * (uint64_t)endpoints->listed_count;
  uint64_t key = tl_team_digest(switches, &endpoints->total, sizeof endpoints->total);
  key = tl_team_digest(key, graph->class_widths, graph->class_count * sizeof(uint32_t));
  ADD(graph->offsets, switches + 1);
  ADD(graph->targets, graph->arc_count);
  ADD(graph->classes, graph->arc_count);
  ADD(graph->widths, graph->arc_count);
  ADD(endpoints->counts, switches);
  if (lists > 0) {
    key = tl_team_digest(key, endpoints->listed_offsets, (lists + 1) * sizeof(uint64_t));
    ADD(endpoints->listed_switches, endpoints->listed_offsets[lists]);
  }
  return key;
}
