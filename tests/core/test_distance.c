/* Every distance engine against the obvious count. */
#include "support/all_pairs.h"
#include "support/graphs.h"

#include "core/base/work.h"

#include <math.h>
#include <string.h>

static const tl_distance_options variants[] = {
    {.engine = TL_DISTANCE_CHEAPEST},
    {.engine = TL_DISTANCE_QUEUE},
    {.engine = TL_DISTANCE_FLOOD},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 256},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 512, .instructions = TL_PORTABLE},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 512},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 512, .renumber = true},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 1024},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 1024, .instructions = TL_UP_TO_AVX2},
    {.engine = TL_DISTANCE_LANES, .lane_bits = 2048, .instructions = TL_PORTABLE},
    {.engine = TL_DISTANCE_NEARBY_LANES, .lane_bits = 256, .instructions = TL_PORTABLE},
    {.engine = TL_DISTANCE_NEARBY_LANES, .lane_bits = 512},
    {.engine = TL_DISTANCE_NEARBY_LANES, .lane_bits = 512, .instructions = TL_UP_TO_AVX2},
    {.engine = TL_DISTANCE_NEARBY_LANES, .lane_bits = 2048, .instructions = TL_UP_TO_AVX2},
    {.engine = TL_DISTANCE_NEARBY_LANES, .lane_bits = 1024, .instructions = TL_PORTABLE},
    {.engine = TL_DISTANCE_NEARBY_LANES, .lane_bits = 2048},
};

static void assert_counts(const tl_distances *found, const uint64_t *pairs, uint32_t switches) {
  uint64_t sum = 0, reachable = 0, longest = 0;
  for (uint32_t distance = 0; distance < switches; distance++) {
    assert_int_equal(distance < found->length ? found->histogram[distance] : 0, pairs[distance]);
    sum += pairs[distance] * distance;
    reachable += pairs[distance];
    longest = pairs[distance] ? distance : longest;
  }
  assert_int_equal(found->length, longest + 1);
  assert_int_equal(found->sum, sum);
  assert_int_equal(found->reachable, reachable);
  assert_int_equal(found->unreachable, pairs[switches]);
  assert_int_equal(found->diameter_lower, pairs[switches] ? TL_UNREACHABLE : longest);
  assert_int_equal(found->diameter_upper, found->diameter_lower);
  assert_int_equal(found->samples, 0);
  assert_true(reachable ? found->mean == (double)sum / (double)reachable : isnan(found->mean));
}

static void check_and_release(tl_graph *graph) {
  TL_SCOPED uint32_t *hops = test_all_pairs(graph);
  TL_SCOPED uint64_t *switch_pairs = test_count_pairs(graph, hops, false);
  TL_SCOPED uint64_t *endpoint_pairs = test_count_pairs(graph, hops, true);
  for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
    TL_SCOPED tl_distances *switches = NULL;
    TL_SCOPED tl_distances *endpoints = NULL;
    assert_ok(tl_distance_switches(graph, variants[i], &switches));
    assert_ok(tl_distance_endpoints(graph, switches, variants[i], &endpoints));
    assert_counts(switches, switch_pairs, graph->switch_count);
    assert_counts(endpoints, endpoint_pairs, graph->switch_count);
  }
  tl_release(graph);
}

static void small_graphs_of_every_kind(void **state) {
  (void)state;
  tl_random random = {1};
  for (int trial = 0; trial < 150; trial++)
    check_and_release(test_random_graph(&random, test_random_shape(&random, 1 + trial % 70)));
}

static void symmetric_graphs(void **state) {
  (void)state;
  tl_random random = {2};
  for (uint32_t trial = 0; trial < 80; trial++)
    check_and_release(
        test_random_symmetric_graph(&random, test_random_shape(&random, 25), 2 + trial % 4));
}

static void several_batches_on_several_threads(void **state) {
  (void)state;
  tl_random random = {3};
  tl_work_set_threads(3);
  for (uint32_t trial = 0; trial < 4; trial++) {
    test_shape shape = {.switches = 560,
                        .extra_links = trial < 2 ? 3000 : 400,
                        .connected = trial != 3,
                        .directed = trial % 2,
                        .max_endpoints = 2,
                        .listed_endpoints = 100};
    check_and_release(test_random_graph(&random, shape));
  }
  tl_work_set_threads(1);
}

static void direct_networks_at_any_concentration(void **state) {
  (void)state;
  tl_random random = {4};
  for (uint32_t trial = 0; trial < 24; trial++) {
    TL_SCOPED tl_graph *graph = test_random_graph(&random, test_random_shape(&random, 20));
    tl_graph *concentrated = NULL;
    assert_ok(tl_graph_concentrate(graph, trial % 4, &concentrated));
    check_and_release(concentrated);
  }
}

/* Endpoints with the same entries are searched together, though each leaves somewhere else. */
static void endpoints_that_share_cables(void **state) {
  (void)state;
  tl_random random = {5};
  for (int trial = 0; trial < 20; trial++) {
    test_shape shape = {
        .switches = 4, .extra_links = 3, .directed = trial % 2, .listed_endpoints = 40};
    check_and_release(test_random_symmetric_graph(&random, shape, 1 + trial % 3));
  }
}

static void one_source(void **state) {
  (void)state;
  tl_random random = {6};
  for (int trial = 0; trial < 50; trial++) {
    TL_SCOPED tl_graph *graph = test_random_graph(&random, test_random_shape(&random, 40));
    TL_SCOPED uint32_t *hops = test_all_pairs(graph);
    uint32_t distances[40], order[40], count = graph->switch_count, source = trial % count;
    uint32_t reached = tl_distance_from(graph, source, distances, order), expected = 0;
    assert_memory_equal(distances, hops + (size_t)source * count, count * sizeof *hops);
    for (uint32_t at = 0; at < count; at++)
      expected += distances[at] != TL_UNREACHABLE;
    assert_int_equal(reached, expected);
    for (uint32_t i = 1; i < reached; i++)
      assert_in_range(distances[order[i]], distances[order[i - 1]], count);
  }
}

/* Large enough for threads to share the bitmaps of one search. */
static void one_search_on_several_threads(void **state) {
  (void)state;
  tl_random random = {7};
  test_shape shape = {.switches = 3, .extra_links = 7, .connected = true};
  TL_SCOPED tl_graph *graph = test_random_symmetric_graph(&random, shape, 90000);
  TL_SCOPED tl_distances *flooded = NULL;
  TL_SCOPED tl_distances *queued = NULL;
  tl_work_set_threads(3);
  assert_ok(
      tl_distance_switches(graph, (tl_distance_options){.engine = TL_DISTANCE_FLOOD}, &flooded));
  tl_work_set_threads(1);
  assert_ok(
      tl_distance_switches(graph, (tl_distance_options){.engine = TL_DISTANCE_QUEUE}, &queued));
  assert_int_equal(flooded->length, queued->length);
  assert_memory_equal(flooded->histogram, queued->histogram,
                      queued->length * sizeof *queued->histogram);
}

static void inside_a_parallel_loop(void **state) {
  (void)state;
  tl_random random = {8};
  TL_SCOPED tl_graph *graph = test_random_graph(
      &random, (test_shape){.switches = 900, .extra_links = 900, .connected = true});
  TL_SCOPED tl_distances *alone = NULL;
  assert_ok(tl_distance_switches(graph, variants[0], &alone));
  int agreeing = 0;
#pragma omp parallel for num_threads(3) reduction(+ : agreeing)
  for (int i = 0; i < 6; i++) {
    TL_SCOPED tl_distances *found = NULL;
    agreeing +=
        tl_distance_switches(graph, variants[i], &found) == TL_OK && found->sum == alone->sum;
  }
  assert_int_equal(agreeing, 6);
}

static void stops_when_interrupted_or_out_of_memory(void **state) {
  (void)state;
  tl_random random = {9};
  test_shape shape = {.switches = 300, .extra_links = 300, .directed = true, .max_endpoints = 2};
  TL_SCOPED tl_graph *graph = test_random_graph(&random, shape);
  for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
    TL_SCOPED tl_distances *found = NULL;
    tl_work_interrupt();
    assert_int_equal(tl_distance_switches(graph, variants[i], &found), TL_INTERRUPTED);
    tl_work_resume();
    for (uint64_t room = 1;; room += room / 2 + 1) {
      tl_memory_set_limit(tl_memory_used() + room);
      if (tl_distance_switches(graph, variants[i], &found) == TL_OK)
        break;
      assert_non_null(strstr(tl_error_message(), "--memory-limit"));
    }
    tl_memory_set_limit(TL_DEFAULT_MEMORY_LIMIT);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      leak_checked_test(small_graphs_of_every_kind),
      leak_checked_test(symmetric_graphs),
      leak_checked_test(several_batches_on_several_threads),
      leak_checked_test(direct_networks_at_any_concentration),
      leak_checked_test(endpoints_that_share_cables),
      leak_checked_test(one_source),
      leak_checked_test(one_search_on_several_threads),
      leak_checked_test(inside_a_parallel_loop),
      leak_checked_test(stops_when_interrupted_or_out_of_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
