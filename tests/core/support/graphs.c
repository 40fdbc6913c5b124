#include "support/graphs.h"

#include "core/graph/symmetry.h"

int test_no_leaks(void **state) {
  (void)state;
  return tl_memory_used() == 0 ? 0 : -1;
}

static tl_graph *finish(tl_builder *builder, uint32_t switch_count, bool directed) {
  tl_graph *graph = NULL;
  tl_build_options options = {.directed = directed, .drop_loops = true};
  assert_ok(tl_builder_finish(builder, switch_count, options, NULL, &graph));
  return graph;
}

tl_graph *test_graph_from_pairs(uint32_t switch_count, const uint32_t *pairs, uint32_t pair_count,
                                bool directed) {
  TL_SCOPED tl_builder *builder = NULL;
  assert_ok(tl_builder_create(&builder));
  for (size_t i = 0; i < pair_count; i++)
    assert_ok(
        tl_builder_add_link(builder, pairs[2 * i], pairs[2 * i + 1], (tl_link_style){.cables = 1}));
  return finish(builder, switch_count, directed);
}

typedef struct rotation {
  tl_builder *builder;
  tl_random *random;
  test_shape shape;
  uint32_t copies;
} rotation;

static uint32_t draw(tl_random *random, uint32_t bound) {
  return (uint32_t)tl_random_below(random, bound);
}

static uint32_t rotated(const rotation *work, uint32_t at, uint32_t turns) {
  uint32_t moved = at + turns * work->shape.switches, total = work->shape.switches * work->copies;
  return moved < total ? moved : moved - total;
}

static void add_rotated_link(const rotation *work, uint32_t from, uint32_t to) {
  test_shape shape = work->shape;
  uint32_t place_sum = shape.switches > 1 ? from % shape.switches + to % shape.switches : 0;
  tl_link_style style = {.link_class = shape.classes > 1 ? place_sum % shape.classes : 0,
                         .cables = shape.max_cables ? 1 + draw(work->random, shape.max_cables) : 0};
  for (uint32_t turns = 0; turns < work->copies; turns++)
    assert_ok(tl_builder_add_link(work->builder, rotated(work, from, turns),
                                  rotated(work, to, turns), style));
}

static void add_rotated_endpoint(const rotation *work) {
  uint32_t switches[6], entries = 1 + draw(work->random, 3), exits = 1 + draw(work->random, 3);
  bool two_way = draw(work->random, 2);
  for (int i = 0; i < 6; i++)
    switches[i] = draw(work->random, work->shape.switches * work->copies);
  for (uint32_t turns = 0; turns < work->copies; turns++) {
    tl_cables sending = {switches, entries}, receiving = {switches + 3, exits};
    assert_ok(tl_attachments_add_listed(tl_builder_attachments(work->builder), sending,
                                        two_way ? sending : receiving));
    for (int i = 0; i < 6; i++)
      switches[i] = rotated(work, switches[i], 1);
  }
}

static tl_graph *random_copies(tl_random *random, test_shape shape, uint32_t copies) {
  TL_SCOPED tl_builder *builder = NULL;
  assert_ok(tl_builder_create(&builder));
  rotation work = {builder, random, shape, copies};
  uint32_t total = shape.switches * copies;
  for (uint32_t at = 1; shape.connected && at <= shape.switches; at++)
    add_rotated_link(&work, shape.directed ? at - 1 : draw(random, at), rotated(&work, at, 0));
  if (shape.connected && !shape.directed)
    add_rotated_link(&work, 0, rotated(&work, 0, 1));
  for (uint32_t i = 0; i < shape.extra_links; i++) {
    uint32_t from = draw(random, total);
    add_rotated_link(&work, from, draw(random, total));
  }
  for (uint32_t at = 0; shape.max_endpoints > 0 && at < shape.switches; at++) {
    uint32_t count = draw(random, shape.max_endpoints + 1);
    for (uint32_t turns = 0; turns < copies; turns++)
      assert_ok(tl_attachments_add_plain(tl_builder_attachments(builder), rotated(&work, at, turns),
                                         count));
  }
  for (uint32_t i = 0; i < shape.listed_endpoints; i++)
    add_rotated_endpoint(&work);
  return finish(builder, total, shape.directed);
}

tl_graph *test_random_graph(tl_random *random, test_shape shape) {
  return random_copies(random, shape, 1);
}

test_shape test_random_shape(tl_random *random, uint32_t max_switches) {
  test_shape shape = {.switches = 1 + draw(random, max_switches)};
  shape.extra_links = draw(random, 3 * shape.switches);
  shape.connected = draw(random, 4) > 0;
  shape.directed = draw(random, 4) == 0;
  shape.classes = 1 + draw(random, 3);
  shape.max_cables = draw(random, 2) * 3;
  shape.max_endpoints = draw(random, 2) * 3;
  shape.listed_endpoints = draw(random, 3) == 0 ? 4 : 0;
  return shape;
}

tl_graph *test_random_symmetric_graph(tl_random *random, test_shape shape, uint32_t copies) {
  TL_SCOPED tl_graph *plain = random_copies(random, shape, copies);
  TL_SCOPED uint32_t *images = tl_alloc(plain->switch_count, sizeof *images);
  for (uint32_t at = 0; at < plain->switch_count; at++)
    images[at] = (at + shape.switches) % plain->switch_count;
  tl_graph *graph = NULL;
  tl_asymmetry fault;
  assert_ok(tl_graph_declare_symmetry(plain, tl_generators_stored(images, 1), &fault, &graph));
  return graph;
}

static uint32_t times_listed(tl_cables cables, uint32_t at) {
  uint32_t times = 0;
  for (uint32_t i = 0; i < cables.count; i++)
    times += cables.switches[i] == at;
  return times;
}

uint32_t test_endpoint_cables(const tl_endpoints *endpoints, uint32_t index, uint32_t at) {
  uint32_t entries = times_listed(tl_endpoints_entries(endpoints, index), at);
  uint32_t exits = times_listed(tl_endpoints_exits(endpoints, index), at);
  return entries > exits ? entries : exits;
}
