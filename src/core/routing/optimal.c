/* Flow deviation (Frank and Wolfe) on a soft maximum of the loads. Each cable has a price that
 * grows steeply with its load. The traffic to one block of targets at a time moves towards the
 * cheapest paths, as far as lowers the soft maximum. For any prices, every flow costs at least what
 * the cheapest paths do and at most its greatest load times all prices: that is the lower bound. */
#include "core/routing/optimal.h"

#include "core/base/memory.h"
#include "core/base/work.h"
#include "core/routing/carry.h"
#include "core/routing/flood.h"
#include "core/routing/heap.h"

#include <math.h>

enum { MOST_BLOCKS = 64, BLOCK_MEMORY = 256 << 20, LINE_STEPS = 8, ROUNDS_PER_BOUND = 3 };

#define TASK "optimising the flow"

typedef struct block {
  tl_targets *targets;
  tl_loads *loads;
} block;

typedef struct solver {
  const tl_traffic *traffic;
  tl_routing *cheapest; /* its data is a price per arc of the reversed graph */
  tl_targets *targets;
  uint32_t *forward; /* per reversed arc: the arc itself */
  uint32_t block_count;
  block blocks[MOST_BLOCKS];
  tl_loads *loads;                       /* their sum */
  double *cables, *prices, *mean_prices; /* per slot */
  double upper, lower, sharpness;
} solver;

typedef struct priced {
  const uint32_t *forward;
  double prices[];
} priced;

static void destroy_solver(void *object) {
  solver *work = object;
  for (uint32_t i = 0; i < MOST_BLOCKS; i++) {
    tl_release(work->blocks[i].targets);
    tl_release(work->blocks[i].loads);
  }
  const void *owned[] = {work->cheapest, work->targets, work->forward,    work->loads,
                         work->cables,   work->prices,  work->mean_prices};
  for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
    tl_release(owned[i]);
}

/* Dijkstra's search. Its tree is not symmetric, but averaging over arc orbits makes it so. */
static void build_cheapest(const tl_routing *routing, uint32_t target, tl_routes *routes) {
  const tl_graph *reverse = routing->reverse;
  const priced *arcs = routing->data;
  uint32_t *exits = routes->numbers[0];
  double *costs = routes->amounts;
  tl_heap heap = {0, routes->numbers[1], routes->numbers[2], costs};
  tl_flood_reset(reverse, exits);
  for (uint32_t at = 0; at < reverse->switch_count; at++)
    costs[at] = INFINITY;
  costs[target] = 0;
  for (tl_heap_push(&heap, target); heap.count > 0;) {
    uint32_t to = tl_heap_pop(&heap);
    uint64_t end = tl_graph_row_end(reverse, to);
    for (uint64_t arc = tl_graph_row_begin(reverse, to); arc < end; arc++) {
      uint32_t from = reverse->targets[arc];
      if (costs[to] + arcs->prices[arc] >= costs[from])
        continue;
      costs[from] = costs[to] + arcs->prices[arc];
      if (exits[from] == TL_NO_PLACE)
        tl_heap_push(&heap, from);
      else
        tl_heap_raise(&heap, from);
      exits[from] = arcs->forward[arc];
    }
  }
  tl_routes_from_exits(routing, routes);
}

static tl_status route_cheaply(const solver *work, const double *prices, const tl_targets *targets,
                               tl_loads **out) {
  priced *arcs = work->cheapest->data;
  for (uint32_t arc = 0; arc < work->cheapest->channel_count; arc++)
    arcs->prices[arc] = prices[tl_loads_slot(work->loads, work->forward[arc])];
  return tl_carry_part(work->cheapest, work->traffic, targets, out);
}

/* The mean of `loads` over all cables, weighted by their prices. */
static double priced_mean(const solver *work, const double *prices, const tl_loads *loads) {
  double cost = 0, total = 0;
  for (uint64_t slot = 0; slot < loads->count; slot++) {
    cost += work->cables[slot] * prices[slot] * loads->values[slot];
    total += work->cables[slot] * prices[slot];
  }
  return cost / total;
}

static void reprice(solver *work) {
  const tl_loads *loads = work->loads;
  work->upper = 0;
  for (uint64_t slot = 0; slot < loads->count; slot++)
    work->upper = loads->values[slot] > work->upper ? loads->values[slot] : work->upper;
  /* The floor keeps paths over idle cables short. */
  for (uint64_t slot = 0; slot < loads->count && work->upper > 0; slot++)
    work->prices[slot] = exp(work->sharpness * (loads->values[slot] / work->upper - 1)) + 1e-12;
}

/* Newton's method, kept within a bracket, for the step in 0 .. 1 with the least soft maximum. */
static double best_step(const solver *work, const double *old, const double *fresh) {
  double scale = work->sharpness / work->upper, low = 0, high = 1, step = 0;
  for (int i = 0; i < LINE_STEPS; i++) {
    double rising = 0, falling = 0, rising_bend = 0, falling_bend = 0;
    for (uint64_t slot = 0; slot < work->loads->count; slot++) {
      double change = (fresh[slot] - old[slot]) * scale;
      if (change == 0)
        continue;
      double exponent = work->loads->values[slot] * scale - work->sharpness + step * change;
      double pull = work->cables[slot] * fabs(change) * exp(fmin(exponent, 200));
      *(change > 0 ? &rising : &falling) += pull;
      *(change > 0 ? &rising_bend : &falling_bend) += pull * fabs(change);
    }
    if (rising == 0 || falling == 0)
      return falling > 0 ? high : low;
    /* The logarithm of their ratio is nearly straight, where their difference is not. */
    double excess = log(rising / falling);
    if (fabs(excess) < 1e-4 || (excess < 0 && step == 1))
      return step;
    *(excess < 0 ? &low : &high) = step;
    step -= excess / (rising_bend / rising + falling_bend / falling);
    step = step >= 1 && high == 1 && i == 0 ? 1
           : step > low && step < high      ? step
                                            : (low + high) / 2;
  }
  return low;
}

static tl_status improve_block(solver *work, const block *part) {
  TL_SCOPED tl_loads *fresh = NULL;
  TL_TRY(route_cheaply(work, work->prices, part->targets, &fresh));
  double *old = part->loads->values, step = best_step(work, old, fresh->values);
  for (uint64_t slot = 0; slot < fresh->count; slot++) {
    double change = step * (fresh->values[slot] - old[slot]);
    old[slot] += change;
    work->loads->values[slot] += change;
  }
  reprice(work);
  for (uint64_t slot = 0; slot < fresh->count; slot++)
    work->mean_prices[slot] += work->prices[slot];
  return TL_OK;
}

static tl_status raise_lower(solver *work, const double *prices) {
  TL_SCOPED tl_loads *cheapest = NULL;
  TL_TRY(route_cheaply(work, prices, work->targets, &cheapest));
  work->lower = fmax(work->lower, priced_mean(work, prices, cheapest));
  return TL_OK;
}

/* Prices averaged over the last moves bound better than those that the last one disturbed. The
 * maximum is sharpened when its softness, and not the flow, explains most of the gap. */
static tl_status take_stock(solver *work) {
  TL_TRY(raise_lower(work, work->mean_prices));
  double soft = priced_mean(work, work->mean_prices, work->loads);
  if (work->upper - soft > soft - work->lower)
    work->sharpness *= 1.5;
  for (uint64_t slot = 0; slot < work->loads->count; slot++)
    work->mean_prices[slot] /= 2;
  reprice(work);
  return TL_OK;
}

/* Starts from minimal routing, which even prices prove optimal on many networks. */
static tl_status start_flow(solver *work, const tl_routing *minimal) {
  TL_TRY(tl_targets_create(minimal, work->traffic->symmetric, &work->targets));
  TL_TRY(tl_routing_afford(TASK, work->targets->count * tl_routing_target_cost(minimal)));
  TL_TRY(tl_loads_create(minimal->graph, work->targets->arc_orbits, &work->loads));
  tl_loads *loads = work->loads;
  double fitting = floor(BLOCK_MEMORY / (sizeof(double) * (loads->count + 1.0)));
  work->block_count = (uint32_t)fmax(1, fmin(fmin(MOST_BLOCKS, fitting), work->targets->count));
  for (uint32_t i = 0; i < work->block_count && !loads->unroutable; i++) {
    block *part = work->blocks + i;
    TL_TRY(tl_targets_pick(work->targets, i, work->block_count, &part->targets));
    TL_TRY(tl_carry_part(minimal, work->traffic, part->targets, &part->loads));
    for (uint64_t slot = 0; slot < loads->count; slot++)
      loads->values[slot] += part->loads->values[slot];
    loads->unroutable = part->loads->unroutable;
    loads->stranded_from = part->loads->stranded_from;
    loads->stranded_to = part->loads->stranded_to;
  }
  return TL_OK;
}

static tl_status start_prices(solver *work, const tl_graph *graph) {
  const tl_loads *loads = work->loads;
  TL_ALLOC(work->cables, loads->count);
  TL_ALLOC(work->prices, loads->count);
  TL_ALLOC(work->mean_prices, loads->count);
  TL_ALLOC(work->forward, graph->arc_count);
  TL_TRY(tl_routing_create(graph, &work->cheapest));
  priced *arcs = work->cheapest->data =
      tl_alloc(1, sizeof *arcs + graph->arc_count * sizeof(double));
  if (!arcs)
    return TL_LIMIT;
  arcs->forward = work->forward;
  work->cheapest->build = build_cheapest;
  for (uint32_t from = 0, arc = 0; from < graph->switch_count; from++)
    for (; arc < tl_graph_row_end(graph, from); arc++) {
      work->forward[tl_graph_find_arc(work->cheapest->reverse, graph->targets[arc], from)] = arc;
      work->cables[tl_loads_slot(loads, arc)] += tl_graph_width(graph, arc);
      work->prices[tl_loads_slot(loads, arc)] = 1;
    }
  work->lower = graph->arc_count > 0 ? priced_mean(work, work->prices, loads) : 0;
  work->sharpness = 4;
  reprice(work);
  return TL_OK;
}

tl_status tl_optimal_loads(const tl_graph *graph, const tl_traffic *traffic, double gap,
                           double steps, double *lower, tl_loads **out) {
  TL_SCOPED tl_routing *minimal = NULL;
  TL_SCOPED solver *work = tl_alloc_object(sizeof *work, destroy_solver);
  if (!work)
    return TL_LIMIT;
  work->traffic = traffic;
  TL_TRY(tl_routing_minimal(graph, &minimal));
  TL_TRY(start_flow(work, minimal));
  TL_TRY(start_prices(work, graph));
  double round_steps =
      work->targets->count * (2.0 * (double)graph->arc_count + 100.0 * graph->switch_count) +
      work->block_count *
          (100.0 * (double)work->loads->count + 4.0 * (double)graph->arc_count + 5000);
  for (uint64_t round = 1; !work->loads->unroutable && work->upper > (1 + gap) * work->lower &&
                           (double)round * round_steps <= steps;
       round++) {
    for (uint32_t i = 0; i < work->block_count; i++)
      TL_TRY(improve_block(work, work->blocks + i));
    if (round % ROUNDS_PER_BOUND == 1)
      TL_TRY(take_stock(work));
    tl_work_progress(TASK, fmin(0.99, gap * work->lower / (work->upper - work->lower)));
  }
  tl_work_progress(TASK, 1);
  /* Rounding in the moves may leave an emptied cable a hair below zero. */
  for (uint64_t slot = 0; slot < work->loads->count; slot++)
    work->loads->values[slot] = fmax(work->loads->values[slot], 0);
  *lower = fmin(work->lower, work->upper);
  *out = tl_retain(work->loads);
  return TL_OK;
}
