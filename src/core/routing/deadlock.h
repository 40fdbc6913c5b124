/* Whether a routing can deadlock, after Dally and Seitz (1987): it cannot if the
 * turns of its routes between endpoints close no cycle of channels. */
#ifndef TL_ROUTING_DEADLOCK_H
#define TL_ROUTING_DEADLOCK_H

#include "core/routing/lanes.h"

/* Reference-counted. */
typedef struct tl_deadlock {
  uint32_t cycle_length; /* 0 when it is free of deadlock on one lane */
  uint32_t *cycle;       /* channels */

  /* This many lanes are enough: `lanes` was checked to leave no cycle on any of its own. A routing
   * with a detour uses them for the first leg and as many again for the second. */
  uint32_t enough_lanes;
  tl_lanes lanes;
  bool by_hop; /* no assignment was found within TL_MAX_LANES, so hop k takes lane k */
} tl_deadlock;

tl_status tl_deadlock_find(const tl_routing *routing, tl_deadlock **out);

#endif
