/* Two sets of prices are tried on each arc, in both directions:
 *
 * - Senders alone pay, each its greatest share. That is tight for the way up a tree.
 * - Receivers pay a toll that depends on their distance from the arc, or else their greatest share
 *   with a far sender. Near senders pay what is left. That is nearly tight for a low diameter.
 *
 * Links are two-way, so one search prices a switch as a sender on the arcs that lead away from it
 * and as a receiver on their opposites. */
#include "core/routing/ceilings.h"

#include "core/base/memory.h"
#include "core/base/work.h"

#include <math.h>
#include <stdatomic.h>

enum { MOST_SLICES = 16, SOURCES_PER_SLICE = 64, SLICE_MEMORY = 128 << 20, TOLL_SAMPLES = 4 };

#define TASK "bounding the worst case"

typedef struct prices {
  double sender_alone, sender, receiver;
} prices;

typedef struct pricing {
  const tl_path_survey *survey;
  uint32_t near;  /* senders this many hops before an arc, or fewer */
  double *tolls;  /* per distance; any values give a true bound */
  uint32_t count; /* of sources */
  uint32_t *sources;
} pricing;

/* One thread's search, and what it has found beyond each switch. */
typedef struct outlook {
  tl_path_count *search;

  /* Per switch v and then per distance: at least the greatest paths(v, t) / paths(start, t) of the
   * switches t with endpoints that are that far beyond v. */
  double *ratios;
} outlook;

static double greater(double a, double b) {
  return a > b ? a : b;
}

static double lesser(double a, double b) {
  return a < b ? a : b;
}

static void destroy_outlook(void *object) {
  tl_release(((outlook *)object)->search);
  tl_release(((outlook *)object)->ratios);
}

static tl_status create_outlook(const tl_path_survey *survey, outlook **out) {
  const tl_graph *graph = survey->routing->graph;
  TL_SCOPED outlook *view = tl_alloc_object(sizeof *view, destroy_outlook);
  if (!view)
    return TL_LIMIT;
  TL_TRY(tl_path_count_create(graph, survey->opposite, &view->search));
  TL_ALLOC(view->ratios, (uint64_t)graph->switch_count * (survey->longest + 1));
  *out = tl_retain(view);
  return TL_OK;
}

static void look_from(const tl_path_survey *survey, uint32_t start, const outlook *view) {
  tl_path_count *search = view->search;
  uint64_t span = survey->longest + 1;
  tl_path_count_from(search, start, survey->longest);
  memset(view->ratios, 0, search->graph->switch_count * span * sizeof *view->ratios);
  for (uint32_t i = 0; i < search->count; i++) {
    uint32_t at = search->reached[i];
    view->ratios[at * span] = tl_survey_endpoints(survey, at) > 0 ? 1 / search->paths[at] : 0;
  }
  for (uint32_t i = search->advance_count; i-- > 0;) {
    tl_advance hop = search->advances[i];
    double *before = view->ratios + hop.from * span + 1, *after = view->ratios + hop.to * span;
    for (uint64_t hops = 0, end = span - search->depth[hop.to]; hops < end; hops++)
      before[hops] = greater(before[hops], after[hops]);
  }
  for (uint32_t i = 0; i < search->count; i++) {
    uint32_t at = search->reached[i];
    uint64_t orbit = tl_orbit_of(survey->switch_orbits, at);
    const double *most = survey->most_paths + orbit * survey->stride;
    double *ratios = view->ratios + at * span;
    for (uint64_t hops = 1, end = span - search->depth[at]; hops < end; hops++)
      ratios[hops] = lesser(ratios[hops] * most[hops], 1 / search->paths[at]);
  }
}

/* What one endpoint at the start of the search pays. */
static inline prices price(const pricing *work, const outlook *view, tl_advance hop) {
  const tl_path_count *search = view->search;
  uint32_t longest = work->survey->longest, depth = search->depth[hop.from];
  const double *ratios = view->ratios + hop.to * (longest + (uint64_t)1);
  double paths = search->paths[hop.from] * tl_graph_width(search->graph, hop.arc);
  prices paid = {0, 0, work->tolls[depth]};
  for (uint32_t hops = 0; depth + hops < longest; hops++) {
    double share = paths * ratios[hops];
    paid.sender_alone = greater(paid.sender_alone, share);
    if (depth <= work->near)
      paid.sender = greater(paid.sender, share - work->tolls[hops]);
    if (hops > work->near)
      paid.receiver = greater(paid.receiver, share);
  }
  return paid;
}

/* A toll that covers nearly all far senders costs little, as near senders then pay that much less.
 */
static tl_status choose_tolls(const pricing *work) {
  TL_SCOPED outlook *view = NULL;
  TL_TRY(create_outlook(work->survey, &view));
  work->tolls[0] = 1;
  for (uint32_t i = 0; i < work->count; i += work->count / TOLL_SAMPLES + 1) {
    look_from(work->survey, work->sources[i], view);
    for (uint32_t k = 0; k < view->search->advance_count; k++) {
      tl_advance hop = view->search->advances[k];
      work->tolls[view->search->depth[hop.from]] = price(work, view, hop).receiver;
    }
  }
  return TL_OK;
}

static void add_prices(const pricing *work, uint32_t source, const outlook *view, prices *totals) {
  const tl_path_survey *survey = work->survey;
  uint64_t alike = survey->switch_orbits->sizes[tl_orbit_of(survey->switch_orbits, source)];
  double endpoints = (double)alike * tl_survey_endpoints(survey, source);
  look_from(survey, source, view);
  for (uint32_t i = 0; i < view->search->advance_count; i++) {
    tl_advance hop = view->search->advances[i];
    prices paid = price(work, view, hop);
    prices *total = totals + tl_orbit_of(survey->arc_orbits, hop.arc);
    total->sender_alone += endpoints * paid.sender_alone;
    total->sender += endpoints * paid.sender;
    total->receiver += endpoints * paid.receiver;
  }
}

/* Each slice has totals of its own, so that the sums do not depend on the threads. */
static tl_status price_slices(const pricing *work, uint32_t slices, prices *totals) {
  atomic_bool failed = false;
#pragma omp parallel for schedule(dynamic) if (slices > 1)
  for (uint64_t slice = 0; slice < slices; slice++) {
    TL_SCOPED outlook *view = NULL;
    if (create_outlook(work->survey, &view) != TL_OK)
      failed = true;
    for (uint64_t i = work->count * slice / slices;
         i < work->count * (slice + 1) / slices && !failed && !tl_work_interrupted(); i++) {
      add_prices(work, work->sources[i], view, totals + slice * work->survey->arc_orbits->count);
      tl_work_progress(TASK, (double)i / work->count);
    }
  }
  tl_work_progress(TASK, 1);
  return failed ? TL_FAIL(TL_LIMIT, TASK " needs more memory; raise it with --memory-limit")
                : tl_work_status();
}

static tl_status total_prices(const pricing *work, prices **out) {
  uint64_t orbits = work->survey->arc_orbits->count;
  double slices = fmin(fmin(MOST_SLICES, ceil((double)work->count / SOURCES_PER_SLICE)),
                       ceil(SLICE_MEMORY / (double)(orbits * sizeof **out)));
  TL_ALLOC(*out, (uint64_t)slices * orbits);
  TL_TRY(price_slices(work, (uint32_t)slices, *out));
  for (uint64_t i = orbits; i < (uint64_t)slices * orbits; i++) {
    prices *total = *out + i % orbits;
    total->sender_alone += (*out)[i].sender_alone;
    total->sender += (*out)[i].sender;
    total->receiver += (*out)[i].receiver;
  }
  return TL_OK;
}

/* Writes one switch of each orbit with endpoints, if `sources` is not NULL. Returns how many. */
static uint32_t list_sources(const tl_path_survey *survey, uint32_t *sources) {
  uint32_t count = 0;
  for (uint32_t orbit = 0; orbit < survey->switch_orbits->count; orbit++) {
    uint32_t at = (uint32_t)survey->switch_orbits->first[orbit];
    if (sources)
      sources[count] = at;
    count += tl_survey_endpoints(survey, at) > 0;
  }
  return count;
}

double tl_ceilings_cost(const tl_path_survey *survey) {
  double search = survey->steps / survey->switch_orbits->count;
  return (list_sources(survey, NULL) + TOLL_SAMPLES) * search * (2 + survey->longest / 4.0);
}

tl_status tl_ceilings_find(const tl_path_survey *survey, double **out) {
  const tl_orbits *orbits = survey->arc_orbits;
  TL_SCOPED double *tolls = NULL;
  TL_SCOPED uint32_t *sources = NULL;
  TL_SCOPED prices *totals = NULL;
  TL_ALLOC(tolls, survey->longest);
  TL_ALLOC(sources, survey->switch_orbits->count);
  pricing work = {survey, (survey->longest - 1) / 2, tolls, list_sources(survey, sources), sources};
  TL_TRY(choose_tolls(&work));
  TL_TRY(total_prices(&work, &totals));
  TL_ALLOC(*out, orbits->count);
  for (uint32_t orbit = 0; orbit < orbits->count; orbit++) {
    prices forth = totals[orbit], back = totals[tl_survey_opposite_orbit(survey, orbit)];
    double least = lesser(lesser(forth.sender_alone, forth.sender + back.receiver),
                          lesser(back.sender_alone, back.sender + forth.receiver));
    (*out)[orbit] = least / (double)orbits->sizes[orbit] /
                    tl_graph_width(survey->routing->graph, orbits->first[orbit]);
  }
  return TL_OK;
}
