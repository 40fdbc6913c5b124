#include "core/routing/carry.h"

#include "core/base/memory.h"

#include <math.h>

typedef struct stranding {
  bool found;
  uint32_t from, to;
} stranding;

typedef struct carrying {
  const tl_routing *routing;
  const tl_traffic *traffic;
  const tl_orbits *orbits;
  uint64_t slot_count;
  double *totals;      /* per slice, then per channel or orbit */
  stranding *stranded; /* per slice */
  double *sent;        /* with a detour: per switch, what enters; then what leaves */
} carrying;

/* The first legs that end at the target, and the second ones. */
static void detour_rates(const carrying *work, uint32_t target, double *rates) {
  const tl_route_terminals *terminals = work->routing->terminals;
  uint32_t switch_count = terminals->graph->switch_count;
  double received = work->sent[(uint64_t)switch_count + target];
  for (uint32_t at = 0; at < switch_count; at++)
    rates[at] = (work->sent[at] * terminals->sent[target] + terminals->sent[at] * received) /
                terminals->endpoint_count;
}

static void note_stranded(const carrying *work, const tl_visit *visit, const double *rates) {
  const tl_routes *routes = visit->routes;
  stranding *stranded = work->stranded + visit->slice;
  for (uint32_t at = 0; !stranded->found && at < work->routing->graph->switch_count; at++)
    if (rates[at] > 0 && routes->place_of[at] == TL_NO_PLACE)
      *stranded = (stranding){true, at, routes->switch_at[0]};
}

static void carry_to_target(void *context, const tl_visit *visit) {
  const carrying *work = context;
  const tl_routes *routes = visit->routes;
  double *rates = visit->scratch, *passing = routes->amounts;
  double *totals = work->totals + visit->slice * work->slot_count;
  if (work->routing->detour)
    detour_rates(work, routes->target, rates);
  else
    tl_traffic_toward(work->traffic, work->routing, routes->target, rates);
  if (routes->count < work->routing->graph->switch_count)
    note_stranded(work, visit, rates);
  for (uint32_t place = 0; place < routes->count; place++)
    passing[place] = rates[routes->switch_at[place]] * visit->weight;
  for (uint32_t place = routes->count - 1; place > 0; place--)
    for (uint32_t i = routes->first_hop[place];
         passing[place] > 0 && i < routes->first_hop[place + 1]; i++) {
      tl_hop hop = routes->hops[i];
      double rate = passing[place] * hop.share;
      passing[hop.next] += rate;
      totals[work->orbits ? tl_orbit_of(work->orbits, hop.channel) : hop.channel] += rate;
    }
}

static tl_status total_by_switch(const tl_traffic *traffic, const tl_route_terminals *terminals,
                                 double **out) {
  uint64_t switch_count = terminals->graph->switch_count, endpoints = terminals->endpoint_count;
  TL_SCOPED double *rates = NULL;
  TL_ALLOC(rates, 2 * endpoints);
  TL_ALLOC(*out, 2 * switch_count);
  tl_traffic_totals(traffic, terminals, rates, rates + endpoints);
  for (uint32_t endpoint = 0; endpoint < endpoints; endpoint++) {
    tl_cables cables = terminals->groups[terminals->group_of[endpoint]].entries;
    for (uint32_t i = 0; i < cables.count; i++) {
      (*out)[cables.switches[i]] += rates[endpoint] / cables.count;
      (*out)[switch_count + cables.switches[i]] += rates[endpoints + endpoint] / cables.count;
    }
  }
  return TL_OK;
}

tl_status tl_loads_from_channels(const tl_routing *routing, const tl_orbits *orbits,
                                 const double *values, tl_loads **out) {
  TL_TRY(tl_loads_create(routing->graph, orbits, out));
  tl_loads *loads = *out;
  if (routing->arc_of) {
    loads->first_cable = tl_retain(routing->first_channel);
    loads->cable_values = tl_retain(values);
  }
  for (uint32_t i = 0; i < (orbits ? orbits->count : routing->channel_count); i++) {
    double *value = loads->values + tl_channel_arc(routing, i);
    *value = fmax(*value, values[i]);
  }
  return TL_OK;
}

static tl_status gather(const carrying *work, uint32_t slices, tl_loads **out) {
  const tl_orbits *orbits = work->orbits;
  TL_SCOPED double *values = NULL;
  TL_ALLOC(values, work->slot_count);
  for (uint32_t slice = 0; slice < slices; slice++)
    for (uint64_t slot = 0; slot < work->slot_count; slot++)
      values[slot] += work->totals[slice * work->slot_count + slot];
  for (uint32_t slot = 0; slot < work->slot_count; slot++)
    values[slot] /= orbits ? (double)orbits->sizes[slot] *
                                 tl_channel_width(work->routing, (uint32_t)orbits->first[slot])
                           : tl_channel_width(work->routing, slot);
  TL_TRY(tl_loads_from_channels(work->routing, orbits, values, out));
  for (uint32_t slice = 0; slice < slices && !(*out)->unroutable; slice++) {
    (*out)->unroutable = work->stranded[slice].found;
    (*out)->stranded_from = work->stranded[slice].from;
    (*out)->stranded_to = work->stranded[slice].to;
  }
  return TL_OK;
}

static tl_status carry(const tl_routing *routing, const tl_traffic *traffic,
                       const tl_targets *targets, bool quiet, tl_loads **out) {
  if (traffic->endpoint_count != routing->terminals->endpoint_count)
    return TL_FAIL(TL_INVALID, "the traffic is for %u endpoints, and the network has %u",
                   traffic->endpoint_count, routing->terminals->endpoint_count);
  const tl_orbits *orbits = targets->arc_orbits;
  uint64_t slot_count = orbits ? orbits->count : routing->channel_count;
  uint32_t slices = tl_targets_slices(targets, slot_count * sizeof(double));
  TL_SCOPED double *totals = NULL;
  TL_SCOPED stranding *stranded = NULL;
  TL_SCOPED double *sent = NULL;
  TL_ALLOC(totals, slices * slot_count);
  TL_ALLOC(stranded, slices);
  if (routing->detour)
    TL_TRY(total_by_switch(traffic, routing->terminals, &sent));
  carrying work = {routing, traffic, orbits, slot_count, totals, stranded, sent};
  TL_TRY(tl_route_sweep_run(
      routing, targets,
      (tl_route_sweep){.task = "routing the traffic",
                       .quiet = quiet,
                       .slice_count = slices,
                       .scratch_bytes = routing->graph->switch_count * sizeof(double),
                       .visit = carry_to_target,
                       .context = &work}));
  return gather(&work, slices, out);
}

tl_status tl_carry_part(const tl_routing *routing, const tl_traffic *traffic,
                        const tl_targets *targets, tl_loads **out) {
  return carry(routing, traffic, targets, true, out);
}

tl_status tl_carry(const tl_routing *routing, const tl_traffic *traffic, tl_loads **out) {
  TL_SCOPED tl_targets *targets = NULL;
  TL_TRY(tl_targets_create(routing, traffic->symmetric, &targets));
  return carry(routing, traffic, targets, false, out);
}
