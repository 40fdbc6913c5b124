/* Forwarding tables with one port per destination endpoint, as a subnet manager makes them. */
#include "core/base/memory.h"
#include "core/base/work.h"
#include "core/routing/flood.h"
#include "core/routing/routing.h"
#include "core/routing/sweep.h"

#include <math.h>

typedef struct port_table {
  const tl_routing *choices;
  uint16_t *exits; /* by endpoint cable, then by switch */
} port_table;

static void destroy_port_table(void *object) {
  port_table *table = object;
  tl_release(table->choices);
  tl_release(table->exits);
}

static uint32_t first_cable(const tl_routing *routing, uint32_t arc) {
  return routing->first_channel ? routing->first_channel[arc] : arc;
}

static uint16_t *table_row(const tl_routing *routing, uint32_t target) {
  const port_table *table = routing->data;
  uint64_t switch_count = routing->graph->switch_count;
  return table->exits + (target - switch_count) * switch_count;
}

/* Routes to a switch itself carry no endpoint's traffic, so they take the first choice. */
static void exits_to_switch(const tl_routing *routing, uint32_t target, tl_routes *routes) {
  const port_table *table = routing->data;
  tl_routes_build(table->choices, target, routes);
  tl_flood_reset(routing->graph, routes->numbers[0]);
  for (uint32_t place = 1; place < routes->count; place++)
    routes->numbers[0][routes->switch_at[place]] =
        first_cable(routing, routes->hops[routes->first_hop[place]].channel);
}

static void build_table(const tl_routing *routing, uint32_t target, tl_routes *routes) {
  uint32_t switch_count = routing->graph->switch_count;
  if (target < switch_count) {
    exits_to_switch(routing, target, routes);
  } else {
    const uint16_t *row = table_row(routing, target);
    for (uint32_t at = 0; at < switch_count; at++)
      routes->numbers[0][at] =
          row[at] == TL_NO_EXIT ? TL_NO_PLACE : tl_channels_begin(routing, at) + row[at];
  }
  tl_routes_from_exits(routing, routes);
}

static tl_status make_cables_channels(tl_routing *routing) {
  const tl_graph *graph = routing->graph;
  uint64_t total = 0;
  for (uint32_t at = 0; at < graph->switch_count; at++) {
    uint64_t before = total;
    for (uint64_t arc = tl_graph_row_begin(graph, at); arc < tl_graph_row_end(graph, at); arc++)
      total += tl_graph_width(graph, arc);
    if (total - before >= TL_NO_EXIT || total >= UINT32_MAX)
      return TL_FAIL(TL_LIMIT, "forwarding tables hold up to %u ports a switch and %u in all",
                     TL_NO_EXIT - 1, UINT32_MAX - 1);
  }
  if (total == graph->arc_count)
    return TL_OK;
  routing->channel_count = (uint32_t)total;
  TL_ALLOC(routing->first_channel, graph->arc_count + 1);
  TL_ALLOC(routing->arc_of, total);
  for (uint32_t arc = 0, channel = 0; arc < graph->arc_count; arc++) {
    for (uint32_t cable = 0; cable < tl_graph_width(graph, arc); cable++)
      routing->arc_of[channel++] = arc;
    routing->first_channel[arc + 1] = channel;
  }
  return TL_OK;
}

static tl_status make_endpoints_targets(tl_routing *routing) {
  const tl_taps *by_switch = &routing->terminals->outlets;
  uint32_t switch_count = routing->graph->switch_count;
  uint64_t tap_count = by_switch->begin[switch_count], cables = 0;
  for (uint64_t i = 0; i < tap_count; i++)
    cables += by_switch->items[i].count;
  TL_TRY(tl_routing_afford("filling the forwarding tables", (double)cables * switch_count * 4));
  tl_release(routing->outlets.begin);
  tl_release(routing->outlets.items);
  routing->outlets = (tl_taps){0};
  TL_ALLOC(routing->outlets.begin, switch_count + cables + 1);
  TL_ALLOC(routing->outlets.items, cables);
  for (uint64_t i = 0, made = 0; i < tap_count; i++) {
    tl_tap tap = by_switch->items[i];
    for (uint32_t k = 0; k < tap.count; k++) {
      routing->outlets.items[made++] = (tl_tap){tap.group, tap.first + k, 1, tap.at};
      routing->outlets.begin[++routing->target_count] = made;
    }
  }
  return TL_OK;
}

typedef struct balance {
  const tl_routing *routing;
  const tl_routes *choices;
  double *loads; /* per channel: the endpoint pairs routed over it so far */
  double *costs; /* per place; then the traffic there */
  tl_hop *taken; /* per place */
} balance;

/* The least loaded path from every switch, as in the SSSP routing of Hoefler, Schneider and
 * Lumsdaine (2009). Counting per switch alone would send a fat tree's traffic to few roots. */
static void choose_hops(const balance *work) {
  const tl_routes *choices = work->choices;
  work->costs[0] = 0;
  for (uint32_t place = 1; place < choices->count; place++) {
    double least = INFINITY;
    for (uint32_t i = choices->first_hop[place]; i < choices->first_hop[place + 1]; i++) {
      tl_hop hop = choices->hops[i];
      uint32_t end = first_cable(work->routing, hop.channel + 1);
      for (uint32_t cable = first_cable(work->routing, hop.channel); cable < end; cable++) {
        double cost = work->loads[cable] * work->loads[cable] + work->costs[hop.next];
        if (cost < least) {
          least = cost;
          work->taken[place] = (tl_hop){hop.next, cable, 1};
        }
      }
    }
    work->costs[place] = least;
  }
}

/* Returns whether any traffic had a choice. */
static bool record_hops(const balance *work, uint16_t *row) {
  bool chose = false;
  const tl_routes *choices = work->choices;
  double *traffic = work->costs;
  memset(row, 0xff, work->routing->graph->switch_count * sizeof *row);
  for (uint32_t place = 0; place < choices->count; place++)
    traffic[place] = work->routing->terminals->sent[choices->switch_at[place]];
  for (uint32_t place = choices->count - 1; place > 0; place--) {
    uint32_t at = choices->switch_at[place];
    tl_hop hop = work->taken[place];
    work->loads[hop.channel] += traffic[place];
    traffic[hop.next] += traffic[place];
    row[at] = (uint16_t)(hop.channel - tl_channels_begin(work->routing, at));
    tl_hop first = choices->hops[choices->first_hop[place]];
    chose |= traffic[place] > 0 &&
             (first.share < 1 || tl_graph_width(work->routing->graph, first.channel) > 1);
  }
  return chose;
}

static tl_status fill_table(tl_routing *routing, const tl_routing *choices) {
  uint32_t switch_count = routing->graph->switch_count;
  TL_SCOPED tl_routes *routes = NULL;
  TL_SCOPED double *loads = NULL;
  TL_SCOPED tl_hop *taken = NULL;
  TL_TRY(tl_routes_create(choices, &routes));
  TL_ALLOC(loads, routing->channel_count);
  TL_ALLOC(taken, switch_count);
  balance work = {routing, routes, loads, routes->amounts, taken};
  for (uint32_t target = switch_count; target < routing->target_count; target++) {
    uint32_t goal = tl_routing_switch(routing, target);
    if (target == switch_count || goal != routes->target)
      tl_routes_build(choices, goal, routes);
    choose_hops(&work);
    routing->narrowed |= record_hops(&work, table_row(routing, target));
    tl_work_progress("filling forwarding tables", (target + 1.0) / routing->target_count);
    TL_TRY(tl_work_status());
  }
  return TL_OK;
}

tl_status tl_routing_table(const tl_routing *choices, tl_routing **out) {
  const tl_graph *graph = choices->graph;
  if (choices->detour || choices->target_count != graph->switch_count)
    return TL_FAIL(TL_INVALID, "this routing does not go by the destination's switch alone");
  TL_SCOPED tl_routing *routing = NULL;
  TL_TRY(tl_routing_create(graph, &routing));
  TL_TRY(tl_routing_afford("filling the forwarding tables",
                           choices->terminals->group_count * tl_routing_target_cost(choices)));
  TL_TRY(make_cables_channels(routing));
  TL_TRY(make_endpoints_targets(routing));
  port_table *table = routing->data = tl_alloc_object(sizeof *table, destroy_port_table);
  if (!table)
    return TL_LIMIT;
  table->choices = tl_retain(choices);
  TL_ALLOC(table->exits,
           (uint64_t)(routing->target_count - graph->switch_count) * graph->switch_count);
  TL_TRY(fill_table(routing, choices));
  routing->build = build_table;
  routing->single_path = true;
  *out = tl_retain(routing);
  return TL_OK;
}

tl_status tl_routing_forwarding(const tl_routing *routing, uint16_t **out) {
  uint64_t entries = (uint64_t)routing->target_count * routing->graph->switch_count;
  TL_SCOPED tl_routes *routes = NULL;
  TL_TRY(tl_routes_create(routing, &routes));
  TL_ALLOC(*out, entries);
  memset(*out, 0xff, entries * sizeof **out);
  for (uint32_t target = 0; target < routing->target_count && !tl_work_interrupted(); target++) {
    tl_routes_build(routing, target, routes);
    for (uint32_t place = 1; place < routes->count; place++) {
      uint32_t at = routes->switch_at[place], channel = routes->hops[place - 1].channel;
      (*out)[(uint64_t)at * routing->target_count + target] =
          (uint16_t)(channel - tl_channels_begin(routing, at));
    }
  }
  return tl_work_status();
}
