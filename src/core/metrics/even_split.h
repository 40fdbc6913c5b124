/* Loads when traffic is shared equally among all shortest paths, parallel cables being distinct
 * paths. After Brandes (2001): one search from a source counts paths, and one sweep back from the
 * farthest switches shares its traffic among them. Results are the same, to the last bit, at any
 * thread count and on any processor. */
#ifndef TL_METRICS_EVEN_SPLIT_H
#define TL_METRICS_EVEN_SPLIT_H

#include "core/metrics/demand.h"
#include "core/metrics/loads.h"

/* Exact, whatever it costs. One source stands for its orbit when the demand is symmetric. */
tl_status tl_even_split_loads(const tl_graph *graph, const tl_demand *demand, tl_loads **out);

/* What that would cost, to compare with TL_OPERATION_BUDGET. */
tl_status tl_even_split_operations(const tl_graph *graph, const tl_demand *demand, double *out);

#endif
