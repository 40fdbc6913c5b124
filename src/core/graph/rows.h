/* Turns the builder's scattered rows into a graph's sorted ones. */
#ifndef TL_GRAPH_ROWS_H
#define TL_GRAPH_ROWS_H

#include "core/graph/builder.h"

/* Sorts each row and merges the arcs of one target. On entry `widths` holds tl_link_style's
 * `cables`. A pair with two classes fails with TL_INVALID and is described in `fault`. */
tl_status tl_rows_merge(tl_graph *graph, tl_build_fault *fault);

#endif
