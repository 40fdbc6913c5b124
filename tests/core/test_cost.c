/* Racks, floors and parts against a count of every cable, and against every placement. */
#include "support/graphs.h"

#include "core/cost/parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SWITCHES = 60, MOST_RACKS = 2000, MOST_METRES = 8000 };

static tl_floor_plan random_plan(tl_random *random) {
  tl_floor_plan plan = {.inside = 1000, .slack = 2000};
  plan.pitch = 1000 * (1 + (uint32_t)tl_random_below(random, 2));
  plan.row_pitch = 1000 * (1 + (uint32_t)tl_random_below(random, 3));
  plan.columns = (uint32_t)tl_random_below(random, 5);
  plan.switch_columns = (uint32_t)tl_random_below(random, 5);
  plan.rack_endpoints = (uint32_t)tl_random_below(random, 2) * 3;
  plan.endpoint_cables = tl_random_below(random, 4) > 0;
  return plan;
}

typedef struct oracle {
  const tl_floor *floor;
  uint64_t ports[MOST_SWITCHES], by_metres[MOST_METRES];
} oracle;

static void lay_cable(oracle *slow, uint32_t from_rack, uint32_t to_rack) {
  tl_floor_plan plan = slow->floor->plan;
  tl_spot a = slow->floor->spots[from_rack], b = slow->floor->spots[to_rack];
  uint32_t apart = (uint32_t)abs((int)a.column - (int)b.column) * plan.pitch +
                   (uint32_t)abs((int)a.row - (int)b.row) * plan.row_pitch;
  slow->by_metres[(from_rack == to_rack ? plan.inside : apart + plan.slack) / 1000]++;
}

static void attach(oracle *slow, uint32_t endpoint, uint32_t home, uint32_t at) {
  const tl_racks *racks = slow->floor->racks;
  uint32_t per_rack = slow->floor->plan.rack_endpoints;
  slow->ports[at]++;
  if (slow->floor->plan.endpoint_cables)
    lay_cable(slow, racks->of[at], per_rack ? racks->count + endpoint / per_rack : racks->of[home]);
}

static uint32_t cables_at(tl_cables cables, uint32_t at) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < cables.count; i++)
    count += cables.switches[i] == at;
  return count;
}

static void count_slowly(oracle *slow) {
  const tl_graph *graph = slow->floor->graph;
  uint32_t endpoint = 0;
  for (uint32_t from = 0; from < graph->switch_count; from++) {
    for (uint32_t to = graph->directed ? 0 : from; to < graph->switch_count; to++) {
      uint64_t arc = tl_graph_find_arc(graph, from, to);
      for (uint32_t cable = 0; arc != TL_NO_ARC && cable < tl_graph_width(graph, arc); cable++) {
        slow->ports[from]++;
        slow->ports[to]++;
        lay_cable(slow, slow->floor->racks->of[from], slow->floor->racks->of[to]);
      }
    }
    for (uint32_t i = 0; i < tl_endpoints_plain(graph->endpoints, from); i++)
      attach(slow, endpoint++, from, from);
  }
  for (uint32_t index = 0; index < graph->endpoints->listed_count; index++, endpoint++) {
    tl_cables entries = tl_endpoints_entries(graph->endpoints, index);
    tl_cables exits = tl_endpoints_exits(graph->endpoints, index);
    for (uint32_t at = 0; at < graph->switch_count; at++)
      for (uint32_t i = 0; i < cables_at(entries, at) || i < cables_at(exits, at); i++)
        attach(slow, endpoint, entries.switches[0], at);
  }
}

static void check_spots(const tl_floor *floor) {
  assert_true(floor->rack_count <= MOST_RACKS);
  for (uint32_t rack = 0; rack < floor->rack_count; rack++) {
    assert_true(floor->spots[rack].column < floor->columns && floor->spots[rack].row < floor->rows);
    for (uint32_t other = 0; other < rack; other++)
      assert_int_not_equal(tl_floor_offset(floor, floor->spots[rack], floor->spots[other]), 0);
  }
}

static void check_parts(const tl_floor *floor) {
  TL_SCOPED tl_parts *parts = NULL;
  assert_ok(tl_parts_count(floor, &parts));
  oracle slow = {.floor = floor};
  count_slowly(&slow);
  uint64_t next = 0, switches = 0;
  for (uint64_t metres = 0; metres < MOST_METRES; metres++) {
    if (slow.by_metres[metres] == 0)
      continue;
    assert_true(next < parts->cables->length);
    assert_int_equal(parts->cables->entries[next].key, metres * 1000);
    assert_int_equal(parts->cables->entries[next++].count, slow.by_metres[metres]);
  }
  assert_int_equal(next, parts->cables->length);
  for (uint64_t i = 0; i < parts->switches->length; i++) {
    uint64_t alike = 0;
    for (uint32_t at = 0; at < floor->graph->switch_count; at++)
      alike += slow.ports[at] == parts->switches->entries[i].key;
    assert_int_equal(parts->switches->entries[i].count, alike);
    switches += alike;
  }
  assert_int_equal(switches, floor->graph->switch_count);
}

static void check_packing(const tl_racks *racks, uint32_t size) {
  uint32_t held[MOST_SWITCHES] = {0};
  assert_int_equal(racks->count, (racks->switch_count + size - 1) / size);
  for (uint32_t at = 0; at < racks->switch_count; at++) {
    assert_true(racks->of[at] < racks->count);
    assert_true(++held[racks->of[at]] <= size);
  }
}

static void random_networks(void **state) {
  (void)state;
  tl_random random = {6};
  for (int trial = 0; trial < 400; trial++) {
    TL_SCOPED tl_graph *graph =
        test_random_graph(&random, test_random_shape(&random, MOST_SWITCHES));
    TL_SCOPED tl_racks *racks = NULL;
    TL_SCOPED tl_floor *floor = NULL;
    uint32_t size = 1 + (uint32_t)tl_random_below(&random, 9);
    assert_ok(tl_racks_pack(graph, size, &racks));
    check_packing(racks, size);
    assert_ok(tl_floor_create(graph, racks, random_plan(&random), &floor));
    check_spots(floor);
    check_parts(floor);
  }
}

/* A ring of cliques under a shuffled numbering, so that only METIS can find them. */
static void packing_finds_hidden_cliques(void **state) {
  (void)state;
  enum { CLIQUES = 7, SIZE = 6, SWITCHES = CLIQUES * SIZE };
  tl_random random = {7};
  uint32_t names[SWITCHES], pairs[SWITCHES * SIZE + 2 * CLIQUES], count = 0;
  for (uint32_t i = 0; i < SWITCHES; i++)
    names[i] = i;
  tl_random_shuffle(&random, names, SWITCHES, SWITCHES);
  for (uint32_t a = 0; a < SWITCHES; a++)
    for (uint32_t b = a + 1; b / SIZE == a / SIZE || b == a + 1; b++) {
      pairs[count++] = names[a];
      pairs[count++] = names[b % SWITCHES];
    }
  for (int directed = 0; directed < 2; directed++) {
    TL_SCOPED tl_graph *graph = test_graph_from_pairs(SWITCHES, pairs, count / 2, directed);
    TL_SCOPED tl_racks *racks = NULL;
    assert_ok(tl_racks_pack(graph, SIZE, &racks));
    for (uint32_t a = 0; a < SWITCHES; a++)
      assert_int_equal(racks->of[names[a]], racks->of[names[a - a % SIZE]]);
  }
}

static double cable_price(const tl_floor *floor, const double *prices) {
  double total = 0;
  const tl_graph *graph = floor->graph;
  for (uint64_t arc = 0; arc < graph->arc_count; arc++) {
    tl_spot from = floor->spots[floor->racks->of[tl_graph_arc_source(graph, arc)]];
    tl_spot to = floor->spots[floor->racks->of[graph->targets[arc]]];
    total += tl_graph_width(graph, arc) * prices[tl_floor_offset(floor, from, to)];
  }
  return total;
}

static double least_price(tl_floor *floor, const double *prices, uint32_t rack, uint32_t taken) {
  if (rack == floor->rack_count)
    return cable_price(floor, prices);
  double least = INFINITY;
  for (uint32_t cell = 0; cell < floor->columns * floor->rows; cell++) {
    floor->spots[rack] = (tl_spot){cell % floor->columns, cell / floor->columns};
    if (!(taken >> cell & 1))
      least = fmin(least, least_price(floor, prices, rack + 1, taken | 1U << cell));
  }
  return least;
}

static void optimizing_finds_the_best_small_floor(void **state) {
  (void)state;
  tl_random random = {8};
  int improved = 0;
  for (uint32_t trial = 0; trial < 12; trial++) {
    test_shape shape = {.switches = 10 + trial % 3, .extra_links = 14, .max_cables = 3};
    TL_SCOPED tl_graph *graph = test_random_graph(&random, shape);
    TL_SCOPED tl_racks *racks = NULL;
    TL_SCOPED tl_floor *floor = NULL;
    assert_ok(tl_racks_pack(graph, 2, &racks));
    assert_ok(tl_floor_create(graph, racks, (tl_floor_plan){.pitch = 1, .row_pitch = 1}, &floor));
    const double prices[] = {1, 2, 9, 3, 8, 20};
    assert_int_equal(floor->columns * floor->rows, 6);
    double before = cable_price(floor, prices);
    assert_ok(tl_floor_optimize(floor, prices));
    check_spots(floor);
    double after = cable_price(floor, prices);
    assert_true(after == least_price(floor, prices, 0, 0));
    improved += after < before;
  }
  assert_true(improved > 0);
}

static void statements_close_gaps_and_survive_failures(void **state) {
  (void)state;
  TL_SCOPED tl_racks *racks = NULL;
  TL_SCOPED tl_racks *left = NULL;
  TL_SCOPED tl_racks *twice = NULL;
  uint32_t homeless;
  assert_ok(tl_racks_create(4, &racks));
  const uint32_t statements[][2] = {{0, 7}, {1, 1}, {3, 900}, {0, 900}};
  for (int i = 0; i < 4; i++)
    assert_ok(tl_racks_place(racks, statements[i][0], statements[i][1]));
  assert_ok(tl_racks_finish(racks, &homeless));
  assert_int_equal(homeless, 2);
  assert_ok(tl_racks_place(racks, 2, 2));
  assert_ok(tl_racks_finish(racks, &homeless));
  assert_int_equal(homeless, TL_NO_SWITCH);
  assert_memory_equal(racks->of, ((uint32_t[]){2, 0, 1, 2}), 4 * sizeof(uint32_t));
  assert_ok(tl_racks_without(racks, (uint32_t[]){1}, 1, &left));
  assert_memory_equal(left->of, ((uint32_t[]){2, 1, 2}), 3 * sizeof(uint32_t));
  assert_int_equal(tl_racks_name(left, 2), 900);
  assert_int_equal(tl_racks_name(left, 3), 901);
  assert_ok(tl_racks_repeat(racks, 2, &twice));
  assert_memory_equal(twice->of + 4, ((uint32_t[]){5, 3, 4, 5}), 4 * sizeof(uint32_t));
}

int main(void) {
  const struct CMUnitTest tests[] = {leak_checked_test(random_networks),
                                     leak_checked_test(packing_finds_hidden_cliques),
                                     leak_checked_test(optimizing_finds_the_best_small_floor),
                                     leak_checked_test(statements_close_gaps_and_survive_failures)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
