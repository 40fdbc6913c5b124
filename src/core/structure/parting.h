/* When an undirected network first comes apart, exactly: union-find puts the parts back in the
 * opposite order. */
#ifndef TL_STRUCTURE_PARTING_H
#define TL_STRUCTURE_PARTING_H

#include "core/structure/damage.h"

/* The failures at that moment, or the number of parts if it never comes. */
typedef struct tl_parting {
  uint32_t switches, plain_endpoints;
} tl_parting;

/* `order` lists all `parts`, which are `cables`, or the switches when that is NULL. */
tl_status tl_parting_find(const tl_graph *graph, const tl_cable *cables, const uint32_t *order,
                          uint32_t parts, tl_parting *out);

#endif
