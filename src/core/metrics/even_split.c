/* Deals the sources out in chunks whose size does not depend on the thread count, and adds the
 * chunks' sums in order. */
#include "core/metrics/brandes.h"

#include "core/base/memory.h"
#include "core/base/work.h"

#include <omp.h>
#include <stdatomic.h>

/* More chunks balance more threads, but each ends in a pass over the sums, taken in turn. */
enum { MAX_CHUNKS = 1024, MIN_CHUNK_OPERATIONS = 1000000, MIN_CHUNK_OPERATIONS_PER_SUM = 80 };

static void destroy_worker(void *object) {
  tl_brandes_worker *worker = object;
  const void *blocks[] = {worker->loads,      worker->totals, worker->rates,  worker->queue,
                          worker->nodes,      worker->paths,  worker->shares, worker->queued,
                          worker->level_ends, worker->lanes};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    tl_release(blocks[i]);
}

static tl_status create_worker(const tl_brandes_job *job, tl_even_split_kernel kernel,
                               tl_brandes_worker **out) {
  TL_SCOPED tl_brandes_worker *worker = tl_alloc_object(sizeof *worker, destroy_worker);
  if (!worker)
    return TL_LIMIT;
  uint64_t switches = job->graph->switch_count;
  worker->job = job;
  if (job->orbits)
    TL_ALLOC(worker->totals, job->orbits->count);
  else
    TL_ALLOC(worker->loads, job->graph->arc_count);
  if (job->demand->row)
    TL_ALLOC(worker->rates, switches);
  TL_ALLOC(worker->queue, switches + 1);
  TL_ALLOC(worker->nodes, switches);
  if (kernel >= TL_KERNEL_SCALAR) {
    TL_ALLOC(worker->paths, switches);
    TL_ALLOC(worker->shares, switches);
    TL_ALLOC(worker->queued, switches);
    TL_ALLOC(worker->level_ends, switches + 1);
  }
  if (kernel >= TL_KERNEL_BATCH)
    TL_TRY(tl_brandes_lanes_create(job, &worker->lanes));
  *out = tl_retain(worker);
  return TL_OK;
}

/* A kernel that meets too many paths leaves the rest of the chunk to the next kernel. */
static void route_chunk(tl_brandes_worker *worker, const tl_source *sources, uint64_t count) {
  bool batch = worker->lanes, scalar = worker->paths;
  for (uint64_t done = 0; done < count && !worker->unroutable && !tl_work_interrupted();) {
    uint32_t size = (uint32_t)(count - done < TL_BRANDES_LANES ? count - done : TL_BRANDES_LANES);
    batch = batch && tl_brandes_batch(worker, sources + done, size);
    scalar = scalar && (batch || tl_brandes_scalar(worker, sources[done]));
    if (!scalar)
      tl_brandes_scaled(worker, sources[done]);
    done += batch ? size : 1;
  }
}

/* Moves the worker's sums into `loads`. */
static void collect(tl_brandes_worker *worker, tl_loads *loads) {
  if (worker->unroutable && !loads->unroutable) {
    loads->unroutable = true;
    loads->stranded_from = worker->stranded_from;
    loads->stranded_to = worker->stranded_to;
  }
  for (uint64_t slot = 0; worker->totals && slot < loads->count; slot++) {
    loads->values[slot] += worker->totals[slot].sum / (double)loads->orbits->sizes[slot];
    worker->totals[slot] = (tl_compensated){0};
  }
  for (uint64_t arc = 0; worker->loads && arc < loads->count; arc++) {
    loads->values[arc] += worker->loads[arc];
    worker->loads[arc] = 0;
  }
}

/* Aims at a power of two of equal chunks, which the usual thread counts share evenly. */
static uint64_t chunk_size(tl_brandes_plan plan, uint64_t sources, uint64_t sums) {
  double least = MIN_CHUNK_OPERATIONS + MIN_CHUNK_OPERATIONS_PER_SUM * (double)sums;
  double most = plan.operations * (double)sources / least;
  uint64_t chunks = 1, step = plan.kernel >= TL_KERNEL_BATCH ? TL_BRANDES_LANES : 1;
  while (chunks < MAX_CHUNKS && (double)chunks < most)
    chunks *= 2;
  return (sources - 1) / (chunks * step) * step + step;
}

static tl_status run(const tl_brandes_job *job, tl_brandes_plan plan, tl_source_list list,
                     tl_loads *loads) {
  uint64_t size = chunk_size(plan, list.count, loads->count),
           chunks = (list.count + size - 1) / size;
  TL_SCOPED tl_brandes_worker **workers = NULL;
  TL_ALLOC(workers, tl_work_threads());
  TL_TRY(create_worker(job, plan.kernel, &workers[0]));
  int team = 1; /* as many threads as there is work and memory for */
  while (team < tl_work_threads() && (uint64_t)team < chunks &&
         create_worker(job, plan.kernel, &workers[team]) == TL_OK)
    team++;
  atomic_bool stopped = false;
#pragma omp parallel for ordered schedule(dynamic) num_threads(team)
  for (uint64_t chunk = 0; chunk < chunks; chunk++) {
    tl_brandes_worker *worker = workers[omp_get_thread_num()];
    uint64_t first = chunk * size, left = list.count - first;
    if (stopped || tl_work_interrupted())
      continue;
    route_chunk(worker, list.sources + first, left < size ? left : size);
#pragma omp ordered
    {
      collect(worker, loads);
      stopped = loads->unroutable;
    }
    tl_work_progress("routing traffic", (double)chunk / (double)chunks);
  }
  tl_work_progress("routing traffic", 1);
  for (int thread = 0; thread < team; thread++)
    tl_release(workers[thread]);
  return tl_work_status();
}

static tl_status list_widths(const tl_graph *graph, uint32_t **out) {
  if (graph->widths) {
    *out = tl_retain(graph->widths);
    return TL_OK;
  }
  TL_ALLOC(*out, graph->arc_count);
  for (uint64_t arc = 0; arc < graph->arc_count; arc++)
    (*out)[arc] = tl_graph_width(graph, arc);
  return TL_OK;
}

/* Routes into `loads`, which has orbits only for the scaled kernel. */
static tl_status route_into(const tl_demand *demand, tl_brandes_plan plan, tl_source_list list,
                            tl_loads *loads) {
  const tl_graph *graph = loads->graph;
  TL_SCOPED tl_graph *reverse = NULL;
  TL_SCOPED uint32_t *widths = NULL;
  TL_SCOPED uint32_t *reverse_widths = NULL;
  uint32_t common_width = tl_graph_uniform_width(graph);
  if (plan.kernel >= TL_KERNEL_BATCH)
    TL_TRY(tl_graph_reverse(graph, &reverse));
  if (common_width == 0 && plan.kernel != TL_KERNEL_SCALED)
    TL_TRY(list_widths(graph, &widths));
  if (common_width == 0 && reverse && reverse != graph)
    TL_TRY(list_widths(reverse, &reverse_widths));
  tl_brandes_job job = {.graph = graph,
                        .reverse = reverse,
                        .demand = demand,
                        .widths = widths,
                        .reverse_widths = reverse_widths ? reverse_widths : widths,
                        .common_width = common_width ? common_width : 1,
                        .orbits = loads->orbits,
                        .portable = plan.kernel == TL_KERNEL_BATCH_PORTABLE};
  return run(&job, plan, list, loads);
}

static tl_status average_over_orbits(const tl_loads *by_arc, tl_loads *by_orbit) {
  TL_SCOPED tl_compensated *totals = NULL;
  TL_ALLOC(totals, by_orbit->count);
  for (uint64_t arc = 0; arc < by_arc->count; arc++)
    tl_compensated_add(&totals[tl_loads_slot(by_orbit, arc)], by_arc->values[arc]);
  tl_brandes_worker sums = {.totals = totals,
                            .unroutable = by_arc->unroutable,
                            .stranded_from = by_arc->stranded_from,
                            .stranded_to = by_arc->stranded_to};
  collect(&sums, by_orbit);
  return TL_OK;
}

static tl_status route_all(const tl_demand *demand, tl_source_list list, tl_loads *loads) {
  tl_brandes_plan plan;
  TL_TRY(tl_brandes_choose(loads->graph, list.sources, list.count, list.symmetric, &plan));
  if (list.kernel != TL_KERNEL_BEST)
    plan.kernel = list.kernel;
  if (!loads->orbits || plan.kernel == TL_KERNEL_SCALED)
    return route_into(demand, plan, list, loads);
  TL_SCOPED tl_loads *by_arc = NULL;
  TL_TRY(tl_loads_create(loads->graph, NULL, &by_arc));
  TL_TRY(route_into(demand, plan, list, by_arc));
  return average_over_orbits(by_arc, loads);
}

tl_status tl_even_split_route(const tl_graph *graph, const tl_demand *demand, tl_source_list list,
                              tl_loads **out) {
  TL_SCOPED tl_orbits *orbits = NULL;
  TL_SCOPED tl_loads *loads = NULL;
  if (list.symmetric && graph->arc_count > 0)
    TL_TRY(tl_graph_arc_orbits(graph, &orbits));
  TL_TRY(tl_loads_create(graph, orbits, &loads));
  loads->unroutable = demand->unroutable;
  loads->stranded_from = demand->stranded_from;
  loads->stranded_to = demand->stranded_to;
  if (!demand->unroutable && list.count > 0)
    TL_TRY(route_all(demand, list, loads));
  *out = tl_retain(loads);
  return TL_OK;
}

tl_status tl_even_split_sources(const tl_graph *graph, const tl_demand *demand,
                                tl_source_list *list) {
  TL_SCOPED tl_orbits *orbits = NULL;
  *list = (tl_source_list){.symmetric = graph->symmetry && demand->symmetric};
  if (list->symmetric)
    TL_TRY(tl_graph_switch_orbits(graph, &orbits));
  uint32_t candidates = orbits ? orbits->count : graph->switch_count;
  TL_ALLOC(list->sources, candidates);
  for (uint32_t index = 0; index < candidates; index++) {
    tl_source source = {index, 1};
    if (orbits)
      source = (tl_source){(uint32_t)orbits->first[index], (double)orbits->sizes[index]};
    if (demand->sent[source.at] > 0)
      list->sources[list->count++] = source;
  }
  return TL_OK;
}

tl_status tl_even_split_loads(const tl_graph *graph, const tl_demand *demand, tl_loads **out) {
  tl_source_list list;
  TL_TRY(tl_even_split_sources(graph, demand, &list));
  TL_SCOPED tl_source *sources = list.sources;
  return tl_even_split_route(graph, demand, list, out);
}

tl_status tl_even_split_operations(const tl_graph *graph, const tl_demand *demand, double *out) {
  tl_source_list list;
  TL_TRY(tl_even_split_sources(graph, demand, &list));
  TL_SCOPED tl_source *sources = list.sources;
  tl_brandes_plan plan;
  TL_TRY(tl_brandes_choose(graph, sources, list.count, list.symmetric, &plan));
  *out = plan.operations * list.count;
  return TL_OK;
}
