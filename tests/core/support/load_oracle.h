/* Even-split loads of uniform traffic straight from their definition, for small graphs. */
#ifndef TL_TESTS_LOAD_ORACLE_H
#define TL_TESTS_LOAD_ORACLE_H

#include "core/graph/graph.h"

/* The load on one cable of each arc, or NULL when two endpoints have no route. Release it. */
double *test_pairwise_loads(const tl_graph *graph);

#endif
