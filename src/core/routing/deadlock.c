#include "core/routing/deadlock.h"

#include "core/base/memory.h"
#include "core/base/random.h"

static void destroy_deadlock(void *object) {
  tl_deadlock *deadlock = object;
  tl_release(deadlock->cycle);
  tl_release(deadlock->lanes.turns);
  tl_release(deadlock->lanes.cyclic);
  for (int lane = 0; lane < TL_MAX_LANES; lane++)
    tl_release(deadlock->lanes.raising[lane]);
}

/* Every cycle turns from down to up at its highest-ranked switch, so those turns of `cyclic` go to
 * a new lane. Each lane has its own root, which lets through what the last one stopped. */
static tl_status add_lane(tl_lanes *lanes, const uint64_t *cyclic) {
  const tl_turns *turns = lanes->turns;
  const tl_routing *routing = turns->routing;
  uint32_t switch_count = routing->graph->switch_count, top = lanes->count++ - 1;
  TL_SCOPED uint32_t *ranks = NULL;
  TL_ALLOC(ranks, switch_count);
  TL_ALLOC(lanes->raising[top], tl_turns_words(turns));
  uint32_t root = top == 0 ? routing->outlets.items[0].at
                           : (uint32_t)tl_random_below(&(tl_random){top}, switch_count);
  TL_TRY(tl_updown_ranks(routing->graph, root, ranks));
  for (uint32_t from = 0, in = 0; from < switch_count; from++)
    for (; in < tl_channels_begin(routing, from + 1); in++) {
      uint32_t rank = ranks[tl_channel_head(routing, in)];
      for (uint32_t out = tl_turns_next(turns, cyclic, in, 0);
           ranks[from] < rank && out != TL_NO_PLACE;
           out = tl_turns_next(turns, cyclic, in, out + 1))
        if (ranks[tl_channel_head(routing, out)] < rank)
          tl_bits_add(lanes->raising[top], tl_turn_bit(turns, in, out));
    }
  return TL_OK;
}

/* Traces the routes afresh and checks every lane. Leaves the top lane's cycles in `cyclic`. */
static tl_status verify(const tl_lanes *lanes, uint64_t *cyclic, bool *any, uint32_t *longest) {
  uint64_t words = tl_turns_words(lanes->turns);
  TL_SCOPED uint64_t *taken = NULL;
  TL_ALLOC(taken, lanes->count * words);
  TL_TRY(tl_lanes_trace(lanes, taken, longest));
  for (uint32_t lane = 0; lane < lanes->count; lane++) {
    TL_TRY(tl_turns_cyclic(lanes->turns, taken + lane * words, cyclic, any));
    if (*any && lane + 1 < lanes->count)
      return TL_FAIL(TL_INVALID, "internal error: lane %u failed its check for cycles", lane);
  }
  return TL_OK;
}

/* For a routing whose routes on one lane have the cycles in `lanes.cyclic`. */
static tl_status assign_lanes(tl_deadlock *deadlock) {
  tl_lanes *lanes = &deadlock->lanes;
  TL_SCOPED uint64_t *cyclic = NULL;
  TL_ALLOC(cyclic, tl_turns_words(lanes->turns));
  bool any = true;
  uint32_t longest = 0;
  while (any && lanes->count < TL_MAX_LANES) {
    TL_TRY(add_lane(lanes, lanes->count == 1 ? lanes->cyclic : cyclic));
    TL_TRY(verify(lanes, cyclic, &any, &longest));
  }
  deadlock->by_hop = any;
  deadlock->enough_lanes = any ? longest : lanes->count;
  return TL_OK;
}

tl_status tl_deadlock_find(const tl_routing *routing, tl_deadlock **out) {
  TL_SCOPED tl_deadlock *deadlock = tl_alloc_object(sizeof *deadlock, destroy_deadlock);
  if (!deadlock)
    return TL_LIMIT;
  tl_lanes *lanes = &deadlock->lanes;
  deadlock->enough_lanes = lanes->count = 1;
  TL_TRY(tl_turns_create(routing, &lanes->turns));
  TL_SCOPED uint64_t *taken = NULL;
  TL_SCOPED uint64_t *cyclic = NULL;
  TL_ALLOC(taken, tl_turns_words(lanes->turns));
  TL_ALLOC(cyclic, tl_turns_words(lanes->turns));
  bool any = false;
  uint32_t longest;
  if (routing->terminals->endpoint_count > 1) {
    TL_TRY(tl_lanes_trace(lanes, taken, &longest));
    TL_TRY(tl_turns_cyclic(lanes->turns, taken, cyclic, &any));
  }
  if (any) {
    lanes->cyclic = tl_retain(cyclic);
    TL_TRY(assign_lanes(deadlock));
  } else if (routing->detour) {
    TL_TRY(tl_turns_add_detours(lanes->turns, taken));
    TL_TRY(tl_turns_cyclic(lanes->turns, taken, cyclic, &any));
  }
  if (any) {
    TL_TRY(tl_turns_find_cycle(lanes->turns, cyclic, &deadlock->cycle, &deadlock->cycle_length));
    deadlock->enough_lanes *= routing->detour ? 2 : 1;
  }
  *out = tl_retain(deadlock);
  return TL_OK;
}
