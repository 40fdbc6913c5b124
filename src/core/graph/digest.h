/* A key by which ranks check that they have built the same graph. */
#ifndef TL_GRAPH_DIGEST_H
#define TL_GRAPH_DIGEST_H

#include "core/graph/graph.h"

/* Covers the links, their widths and the endpoints. */
uint64_t tl_graph_digest(const tl_graph *graph);

#endif
