#include "support/all_pairs.h"

#include "core/base/memory.h"

static bool relax(const tl_graph *graph, uint32_t *hops) {
  bool changed = false;
  for (uint32_t from = 0; from < graph->switch_count; from++)
    for (uint64_t arc = tl_graph_row_begin(graph, from); arc < tl_graph_row_end(graph, from); arc++)
      if ((uint64_t)hops[from] + 1 < hops[graph->targets[arc]]) {
        hops[graph->targets[arc]] = hops[from] + 1;
        changed = true;
      }
  return changed;
}

uint32_t *test_all_pairs(const tl_graph *graph) {
  uint64_t count = graph->switch_count;
  uint32_t *hops = tl_alloc(count * count, sizeof *hops);
  for (uint64_t source = 0; source < count; source++) {
    for (uint64_t at = 0; at < count; at++)
      hops[source * count + at] = at == source ? 0 : TL_UNREACHABLE;
    while (relax(graph, hops + source * count)) {
    }
  }
  return hops;
}

typedef struct member {
  uint32_t at;
  tl_cables entries, exits;
} member;

static uint64_t list_members(const tl_graph *graph, bool of_endpoints, member *members) {
  const tl_endpoints *endpoints = graph->endpoints;
  member *next = members;
  for (uint32_t at = 0; at < graph->switch_count; at++)
    for (uint32_t left = of_endpoints ? tl_endpoints_plain(endpoints, at) : 1; left > 0; left--) {
      *next = (member){at, {&next->at, 1}, {&next->at, 1}};
      next++;
    }
  for (uint32_t i = 0; of_endpoints && i < endpoints->listed_count; i++)
    *next++ = (member){0, tl_endpoints_entries(endpoints, i), tl_endpoints_exits(endpoints, i)};
  return (uint64_t)(next - members);
}

static uint32_t nearest(const tl_graph *graph, const uint32_t *hops, tl_cables from, tl_cables to) {
  uint32_t least = graph->switch_count;
  for (uint32_t i = 0; i < from.count; i++)
    for (uint32_t j = 0; j < to.count; j++) {
      uint32_t distance = hops[(uint64_t)from.switches[i] * graph->switch_count + to.switches[j]];
      least = distance < least ? distance : least;
    }
  return least;
}

uint64_t *test_count_pairs(const tl_graph *graph, const uint32_t *hops, bool of_endpoints) {
  TL_SCOPED member *members =
      tl_alloc(graph->endpoints->total + graph->switch_count, sizeof *members);
  uint64_t count = list_members(graph, of_endpoints, members);
  uint64_t *pairs = tl_alloc((uint64_t)graph->switch_count + 1, sizeof *pairs);
  for (uint64_t from = 0; from < count; from++)
    for (uint64_t to = 0; to < count; to++)
      pairs[nearest(graph, hops, members[from].entries, members[to].exits)] += from != to;
  return pairs;
}
