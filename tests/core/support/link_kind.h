/* A link's class and width as one number, so that tests can compare two pairs of switches. */
#ifndef TL_TESTS_LINK_KIND_H
#define TL_TESTS_LINK_KIND_H

#include "core/graph/graph.h"

/* 0 when they are not linked; else the width times TL_MAX_CLASSES, plus the class. */
static inline uint32_t test_link_kind(const tl_graph *graph, uint32_t from, uint32_t to) {
  uint64_t arc = tl_graph_find_arc(graph, from, to);
  return arc == TL_NO_ARC
             ? 0
             : tl_graph_width(graph, arc) * TL_MAX_CLASSES + tl_graph_class(graph, arc);
}

#endif
