#include "support/load_oracle.h"

#include "support/graphs.h"

/* The shortest walks from one switch to another. With none, `count` is 0. */
typedef struct walks {
  uint32_t hops;
  double count, rate;
} walks;

static walks *count_walks(const tl_graph *graph) {
  uint64_t switches = graph->switch_count;
  walks *table = tl_alloc(switches * switches, sizeof *table);
  for (uint64_t source = 0; source < switches; source++) {
    walks *row = table + source * switches;
    row[source].count = 1;
    for (uint32_t hops = 0; hops < switches; hops++)
      for (uint32_t from = 0; from < switches; from++) {
        uint64_t end = tl_graph_row_end(graph, from);
        bool extends = row[from].count > 0 && row[from].hops == hops;
        for (uint64_t arc = tl_graph_row_begin(graph, from); extends && arc < end; arc++) {
          walks *to = &row[graph->targets[arc]];
          if (to->count == 0 || to->hops == hops + 1)
            *to = (walks){hops + 1, to->count + row[from].count * tl_graph_width(graph, arc), 0};
        }
      }
  }
  return table;
}

/* A plain endpoint's one cable is kept in `at`. */
static tl_cables cables_of(const tl_graph *graph, uint64_t endpoint, bool exits, uint32_t *at) {
  for (*at = 0; *at < graph->switch_count; ++*at) {
    if (endpoint < tl_endpoints_plain(graph->endpoints, *at))
      return (tl_cables){at, 1};
    endpoint -= tl_endpoints_plain(graph->endpoints, *at);
  }
  return tl_endpoints_cables(graph->endpoints, 2 * endpoint + exits);
}

static bool add_traffic(const tl_graph *graph, uint64_t sender, uint64_t receiver, walks *table) {
  uint32_t entry, exit, joined = 0;
  tl_cables in = cables_of(graph, sender, false, &entry);
  tl_cables out = cables_of(graph, receiver, true, &exit);
  for (int adding = 0; adding < 2; adding++)
    for (uint32_t i = 0; i < in.count; i++)
      for (uint32_t j = 0; j < out.count; j++) {
        walks *pair = &table[(uint64_t)in.switches[i] * graph->switch_count + out.switches[j]];
        if (pair->count > 0 && adding)
          pair->rate += 1 / (double)(graph->endpoints->total - 1) / joined;
        else if (pair->count > 0)
          joined++;
      }
  return joined > 0;
}

static double load_on(const tl_graph *graph, const walks *table, uint64_t arc) {
  uint64_t switches = graph->switch_count, from = tl_graph_arc_source(graph, arc);
  double load = 0;
  for (uint64_t source = 0; source < switches; source++)
    for (uint64_t target = 0; target < switches; target++) {
      walks before = table[source * switches + from], whole = table[source * switches + target];
      walks after = table[graph->targets[arc] * switches + target];
      if (whole.count > 0 && before.hops + 1 + after.hops == whole.hops)
        load += whole.rate * before.count * after.count / whole.count;
    }
  return load;
}

double *test_pairwise_loads(const tl_graph *graph) {
  TL_SCOPED walks *table = count_walks(graph);
  for (uint64_t sender = 0; sender < graph->endpoints->total; sender++)
    for (uint64_t receiver = 0; receiver < graph->endpoints->total; receiver++)
      if (sender != receiver && !add_traffic(graph, sender, receiver, table))
        return NULL;
  double *loads = tl_alloc(graph->arc_count, sizeof *loads);
  for (uint64_t arc = 0; arc < graph->arc_count; arc++)
    loads[arc] = load_on(graph, table, arc);
  return loads;
}
