#include "support/graphs.h"
#include "support/link_kind.h"

#include "core/base/work.h"
#include "core/graph/symmetry.h"

enum { MOST = 300 };

typedef struct random_pairs {
  uint64_t seed;
  uint32_t switch_count;
  bool mirrored; /* each odd batch is the one before it, turned round */
} random_pairs;

static int read_random(const void *data, uint64_t batch, void *scratch, uint32_t *from,
                       uint32_t *to) {
  (void)scratch;
  const random_pairs *pairs = data;
  if (pairs->mirrored && batch % 2 == 1)
    return read_random(data, batch - 1, NULL, to, from);
  tl_random random = tl_random_stream(pairs->seed, batch);
  int count = (int)tl_random_below(&random, TL_BATCH + 1);
  for (int i = 0; i < count; i++) {
    bool same_row = i > 0 && tl_random_below(&random, 2);
    from[i] = same_row ? from[i - 1] : tl_random_below(&random, pairs->switch_count);
    to[i] = tl_random_below(&random, pairs->switch_count);
  }
  return count;
}

typedef struct matrix {
  bool linked[MOST][MOST];
  uint32_t cables[MOST][MOST];
} matrix;

static void add_random_source(tl_builder *builder, random_pairs shape, uint64_t batch_count,
                              uint32_t cables, bool directed, matrix *expected) {
  TL_SCOPED random_pairs *pairs = tl_alloc(1, sizeof *pairs);
  *pairs = shape;
  tl_link_source source = {.batch_count = batch_count, .read = read_random, .data = pairs};
  assert_ok(tl_builder_add_source(builder, source, (tl_link_style){.cables = cables}));
  uint32_t ends[2][TL_BATCH];
  for (uint64_t batch = 0; batch < batch_count; batch++)
    for (int i = read_random(pairs, batch, NULL, ends[0], ends[1]); i-- > 0;)
      for (int way = 0; way < 2 - directed && ends[0][i] != ends[1][i]; way++) {
        expected->linked[ends[way][i]][ends[!way][i]] |= cables == 0;
        expected->cables[ends[way][i]][ends[!way][i]] += cables;
      }
}

static void assert_matches(const tl_graph *graph, const matrix *expected) {
  TL_SCOPED tl_graph *reverse = NULL;
  assert_ok(tl_graph_reverse(graph, &reverse));
  uint64_t arc = 0;
  for (uint32_t from = 0; from < graph->switch_count; from++)
    for (uint32_t to = 0; to < graph->switch_count; to++) {
      uint32_t width = expected->linked[from][to] + expected->cables[from][to];
      assert_int_equal(tl_graph_find_arc(graph, from, to), width ? arc : TL_NO_ARC);
      if (width) {
        assert_int_equal(tl_graph_arc_source(graph, arc), from);
        assert_int_equal(tl_graph_width(graph, arc++), width);
        assert_int_equal(tl_graph_width(reverse, tl_graph_find_arc(reverse, to, from)), width);
      }
    }
  assert_int_equal(graph->arc_count, arc);
}

static void rows_match_a_matrix_at_any_thread_count(void **state) {
  (void)state;
  tl_random random = {3};
  for (int trial = 0; trial < 24; trial++) {
    tl_work_set_threads(1 + trial % 3);
    uint32_t switch_count = 1 + tl_random_below(&random, MOST);
    tl_build_options options = {.directed = trial % 2, .drop_loops = true};
    TL_SCOPED matrix *expected = tl_alloc(1, sizeof *expected);
    TL_SCOPED tl_builder *builder = NULL;
    assert_ok(tl_builder_create(&builder));
    for (uint32_t cables = 0; cables <= (trial % 4 > 1 ? 2U : 0U); cables++)
      add_random_source(
          builder, (random_pairs){tl_random_next(&random), switch_count, (trial + cables) % 5 < 2},
          trial < 12 && cables == 0 ? 600 : 4, cables, options.directed, expected);
    TL_SCOPED tl_graph *graph = NULL;
    assert_ok(tl_builder_finish(builder, switch_count, options, NULL, &graph));
    assert_matches(graph, expected);
  }
}

static tl_build_fault fault_after(uint32_t from, uint32_t to, uint8_t link_class) {
  TL_SCOPED tl_builder *builder = NULL;
  assert_ok(tl_builder_create(&builder));
  assert_ok(tl_builder_add_link(builder, 0, 1, (tl_link_style){0}));
  assert_ok(tl_builder_add_link(builder, from, to, (tl_link_style){.link_class = link_class}));
  tl_graph *graph = NULL;
  tl_build_fault fault;
  assert_int_equal(tl_builder_finish(builder, 3, (tl_build_options){0}, &fault, &graph),
                   TL_INVALID);
  assert_int_equal(fault.batch, 1);
  return fault;
}

static void faults_name_the_link(void **state) {
  (void)state;
  assert_int_equal(fault_after(2, 2, 0).kind, TL_BUILD_FAULT_LOOP);
  assert_int_equal(fault_after(2, 3, 0).kind, TL_BUILD_FAULT_SOURCE);
  assert_int_equal(fault_after(1, 0, 1).kind, TL_BUILD_FAULT_CLASS);
}

static bool preserves_links_and_counts(const tl_graph *graph, const uint32_t *images) {
  for (uint32_t from = 0; from < graph->switch_count; from++) {
    if (tl_endpoints_plain(graph->endpoints, from) !=
        tl_endpoints_plain(graph->endpoints, images[from]))
      return false;
    for (uint32_t to = 0; to < graph->switch_count; to++)
      if (test_link_kind(graph, from, to) != test_link_kind(graph, images[from], images[to]))
        return false;
  }
  return true;
}

static void symmetries_are_accepted_exactly_when_true(void **state) {
  (void)state;
  tl_random random = {4};
  int verdicts[2] = {0};
  for (int trial = 0; trial < 3000; trial++) {
    test_shape shape = test_random_shape(&random, 4);
    shape.listed_endpoints = 0;
    TL_SCOPED tl_graph *graph = test_random_graph(&random, shape);
    TL_SCOPED uint32_t *images = tl_alloc(shape.switches, sizeof *images);
    for (uint32_t at = 0; at < shape.switches; at++)
      images[at] = at;
    tl_random_shuffle(&random, images, shape.switches, shape.switches);
    TL_SCOPED tl_graph *symmetric = NULL;
    tl_asymmetry fault;
    bool expected = preserves_links_and_counts(graph, images);
    assert_int_equal(
        tl_graph_declare_symmetry(graph, tl_generators_stored(images, 1), &fault, &symmetric),
        expected ? TL_OK : TL_INVALID);
    verdicts[expected]++;
  }
  assert_true(verdicts[0] > 500 && verdicts[1] > 500);
}

static void oversized_memory_is_refused_and_nothing_leaks(void **state) {
  (void)state;
  tl_random random = {5};
  TL_SCOPED tl_builder *builder = NULL;
  assert_ok(tl_builder_create(&builder));
  for (uint32_t i = 0; i < 200; i++)
    assert_ok(tl_builder_add_link(builder, i % 50, 50 + tl_random_below(&random, 50),
                                  (tl_link_style){i % 2, i % 3}));
  uint64_t held = tl_memory_used();
  int refusals = 0;
  TL_SCOPED tl_graph *graph = NULL;
  for (uint64_t room = 0; !graph; room += 64) {
    assert_int_equal(tl_memory_used(), held);
    tl_memory_set_limit(held + room);
    tl_status status = tl_builder_finish(builder, 100, (tl_build_options){0}, NULL, &graph);
    assert_int_equal(status, graph ? TL_OK : TL_LIMIT);
    refusals += !graph;
  }
  tl_memory_set_limit(TL_DEFAULT_MEMORY_LIMIT);
  assert_true(refusals > 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      leak_checked_test(rows_match_a_matrix_at_any_thread_count),
      leak_checked_test(faults_name_the_link),
      leak_checked_test(symmetries_are_accepted_exactly_when_true),
      leak_checked_test(oversized_memory_is_refused_and_nothing_leaks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
