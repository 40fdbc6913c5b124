/* Checks that a map of the switches preserves the whole network. */
#ifndef TL_GRAPH_AUTOMORPHISM_H
#define TL_GRAPH_AUTOMORPHISM_H

#include "core/graph/symmetry.h"

/* `images` holds a switch for each switch. `fault` gets the first thing it does not preserve, or
 * the kind TL_ASYMMETRY_NONE; the status speaks only of memory and interrupts. */
tl_status tl_automorphism_check(const tl_graph *graph, const uint32_t *images, tl_asymmetry *fault);

#endif
