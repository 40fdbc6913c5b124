#include "core/bisection/cut.h"

#include "core/base/memory.h"

#include <metis.h>
#include <signal.h>

/* METIS adds weights up in 32 bits, and allocates about this much outside our budget. */
#define MOST_WEIGHT 5e8
enum { BYTES_PER_ARC = 48, BYTES_PER_NODE = 128 };

static idx_t scaled(uint64_t weight, double total) {
  if (total <= MOST_WEIGHT || weight == 0)
    return (idx_t)weight;
  return 1 + (idx_t)((double)weight * MOST_WEIGHT / total);
}

typedef struct metis_graph {
  idx_t *offsets, *weights, *sides, *targets, *widths;
} metis_graph;

static void convert(const tl_cut *cut, metis_graph *out) {
  const tl_graph *graph = cut->model->graph;
  double cables = 0;
  for (uint64_t arc = 0; arc < graph->arc_count; arc++)
    cables += tl_graph_width(graph, arc);
  for (uint64_t arc = 0; arc < graph->arc_count; arc++) {
    out->targets[arc] = (idx_t)graph->targets[arc];
    out->widths[arc] = scaled(tl_graph_width(graph, arc), cables);
  }
  for (uint32_t node = 0; node < graph->switch_count; node++) {
    out->offsets[node + 1] = (idx_t)tl_graph_row_end(graph, node);
    out->weights[node] = scaled(cut->model->weights[node], (double)cut->model->total);
  }
}

static int partition(const metis_graph *graph, idx_t count, uint32_t seed) {
  /* Thousandths of imbalance. A loose cut, balanced afterwards, is at times the better one. */
  static const idx_t slack[] = {1, 30, 100};
  idx_t options[METIS_NOPTIONS], constraints = 1, parts = 2, cables;
  METIS_SetDefaultOptions(options);
  options[METIS_OPTION_SEED] = (idx_t)seed + 1;
  options[METIS_OPTION_UFACTOR] = slack[seed % 3];
  /* METIS borrows SIGTERM, and puts its handler back without its flags. */
  struct sigaction before;
  sigaction(SIGTERM, NULL, &before);
  int status = METIS_PartGraphRecursive(&count, &constraints, graph->offsets, graph->targets,
                                        graph->weights, NULL, graph->widths, &parts, NULL, NULL,
                                        options, &cables, graph->sides);
  sigaction(SIGTERM, &before, NULL);
  return status;
}

tl_status tl_cut_by_metis(tl_cut *cut, uint32_t seed, bool *done) {
  uint64_t nodes = cut->model->graph->switch_count, arcs = cut->model->graph->arc_count;
  *done = arcs > 0 && (double)(arcs + nodes) < MOST_WEIGHT &&
          tl_memory_check((double)(BYTES_PER_ARC * arcs + BYTES_PER_NODE * nodes)) == TL_OK;
  if (!*done)
    return TL_OK;
  TL_SCOPED idx_t *by_node = NULL;
  TL_SCOPED idx_t *by_arc = NULL;
  TL_ALLOC(by_node, 3 * nodes + 1);
  TL_ALLOC(by_arc, 2 * arcs);
  metis_graph graph = {by_node + 2 * nodes, by_node + nodes, by_node, by_arc, by_arc + arcs};
  convert(cut, &graph);
  int status = partition(&graph, (idx_t)nodes, seed);
  if (status != METIS_OK)
    return TL_FAIL(TL_LIMIT, "METIS stopped with status %d while looking for a bisection", status);
  for (uint32_t node = 0; node < nodes; node++)
    cut->sides[node] = graph.sides[node] != 0;
  tl_cut_recount(cut);
  return TL_OK;
}
