/* What the core's tests share: cmocka, and small graphs to test on. Release each with tl_release.
 */
#ifndef TL_TESTS_GRAPHS_H
#define TL_TESTS_GRAPHS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/base/memory.h"
#include "core/base/random.h"
#include "core/graph/builder.h"

#define assert_ok(call)                                                                            \
  do {                                                                                             \
    if ((call) != TL_OK)                                                                           \
      fail_msg("%s: %s", #call, tl_error_message());                                               \
  } while (0)

/* A teardown: fails a test that left core memory allocated. */
int test_no_leaks(void **state);
#define leak_checked_test(function) cmocka_unit_test_teardown(function, test_no_leaks)

/* `pairs` holds two switches per link; a repeated pair is a parallel cable. */
tl_graph *test_graph_from_pairs(uint32_t switch_count, const uint32_t *pairs, uint32_t pair_count,
                                bool directed);

typedef struct test_shape {
  uint32_t switches;
  uint32_t extra_links; /* drawn at random; repeats are merged */
  bool connected;       /* adds a random tree, or a ring when directed */
  bool directed;
  uint32_t classes;          /* 0 means 1 */
  uint32_t max_cables;       /* 0: every link is one cable */
  uint32_t max_endpoints;    /* 0: one on every switch; else 0 .. this many, at random */
  uint32_t listed_endpoints; /* with several cables, or separate entry and exit */
} test_shape;

tl_graph *test_random_graph(tl_random *random, test_shape shape);

/* A shape of 1 to `max_switches` switches with every feature switched on or off at random. */
test_shape test_random_shape(tl_random *random, uint32_t max_switches);

/* `copies` of a random graph of that shape, with links between them that make rotating the copies
 * an automorphism, which is declared. Listed endpoints rotate too. */
tl_graph *test_random_symmetric_graph(tl_random *random, test_shape shape, uint32_t copies);

/* The cables between a listed endpoint and a switch. */
uint32_t test_endpoint_cables(const tl_endpoints *endpoints, uint32_t index, uint32_t at);

#endif
