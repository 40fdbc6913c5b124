/* Chooses a kernel from the graph and the sources alone, never from the machine: kernels round
 * differently, and results must not depend on where they were computed. */
#include "core/metrics/brandes.h"

#include "core/base/memory.h"

#include <math.h>

enum {
  FEW_SOURCES = 32,             /* below this, choosing costs more than it saves */
  MAX_BATCH_SWITCHES = 1 << 18, /* the batch kernel takes 550 bytes a switch on every thread */
  MAX_UNFOLDED_ARCS = 1 << 26   /* above this, sums are kept by orbit to save memory */
};

/* Operations per arc read, out and back, fitted to timings so that one is about a nanosecond. A
 * switch costs as much as ARCS_PER_SWITCH arcs. */
#define SCALED_COST 9.0
#define SCALAR_COST 4.0
#define BATCH_COST 9.0
#define ARCS_PER_SWITCH 3.0

/* How much slower work is whose `bytes` overflow the caches. */
static double memory_penalty(double bytes) {
  return fmin(fmax(sqrt(bytes / 0x1p21), 1), 6);
}

typedef struct survey {
  uint32_t *queue, *level_of;
  uint64_t *levels_met;     /* per switch, a bit for each level (modulo 64) that it was found in */
  double alone, in_a_batch; /* arcs read by all the searches, and by one batch of them */
} survey;

static void survey_source(const tl_graph *graph, uint32_t source, survey *found) {
  uint32_t tail = 1, *queue = found->queue, *level_of = found->level_of;
  queue[0] = source;
  level_of[source] = 1;
  for (uint32_t head = 0; head < tail; head++) {
    uint32_t from = queue[head];
    bool last_level = tail == graph->switch_count && level_of[from] == level_of[queue[tail - 1]];
    uint64_t begin = tl_graph_row_begin(graph, from), bit = (uint64_t)1 << level_of[from] % 64;
    uint64_t end = last_level ? begin : tl_graph_row_end(graph, from);
    double cost = (double)(end - begin) + ARCS_PER_SWITCH;
    found->alone += cost;
    found->in_a_batch += found->levels_met[from] & bit ? 0 : cost;
    found->levels_met[from] |= bit;
    for (uint64_t arc = begin; arc < end; arc++)
      if (level_of[graph->targets[arc]] == 0) {
        level_of[graph->targets[arc]] = level_of[from] + 1;
        queue[tail++] = graph->targets[arc];
      }
  }
  for (uint32_t place = 0; place < tail; place++)
    level_of[queue[place]] = 0;
}

static tl_status compare_fast_kernels(const tl_graph *graph, const tl_source *sources,
                                      tl_brandes_plan *plan) {
  TL_SCOPED uint32_t *queue = NULL;
  TL_SCOPED uint32_t *level_of = NULL;
  TL_SCOPED uint64_t *levels_met = NULL;
  TL_ALLOC(queue, graph->switch_count);
  TL_ALLOC(level_of, graph->switch_count);
  TL_ALLOC(levels_met, graph->switch_count);
  survey found = {.queue = queue, .level_of = level_of, .levels_met = levels_met};
  for (int lane = 0; lane < TL_BRANDES_LANES; lane++)
    survey_source(graph, sources[lane].at, &found);
  double switches = graph->switch_count, arcs = (double)graph->arc_count;
  double scalar = SCALAR_COST * found.alone * memory_penalty(32 * switches + 2 * arcs);
  double batch = BATCH_COST * found.in_a_batch * memory_penalty(256 * switches + 2 * arcs);
  plan->kernel = batch < scalar ? TL_KERNEL_BATCH : TL_KERNEL_SCALAR;
  plan->operations = fmin(batch, scalar) / TL_BRANDES_LANES + switches;
  return TL_OK;
}

tl_status tl_brandes_choose(const tl_graph *graph, const tl_source *sources, uint32_t count,
                            bool by_orbit, tl_brandes_plan *plan) {
  double switches = graph->switch_count, arcs = (double)graph->arc_count;
  double reads = (arcs + ARCS_PER_SWITCH * switches) * memory_penalty(32 * switches + 2 * arcs);
  if (by_orbit && (count < FEW_SOURCES || graph->arc_count > MAX_UNFOLDED_ARCS))
    *plan = (tl_brandes_plan){TL_KERNEL_SCALED, SCALED_COST * reads};
  else if (count < FEW_SOURCES || graph->switch_count > MAX_BATCH_SWITCHES)
    *plan = (tl_brandes_plan){TL_KERNEL_SCALAR, SCALAR_COST * reads};
  else
    return compare_fast_kernels(graph, sources, plan);
  return TL_OK;
}
