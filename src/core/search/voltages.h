/* A candidate network: a voltage lift over Z_m x| Z_n, and random changes to it.
 *
 * Its darts (arcs in one direction) are closed under reversal and under the automorphism
 * (s, t) -> (s, u t), which may also turn the base. An orbit of the two is a bundle. Short cycles
 * then come a whole orbit at a time, which makes candidates with very few of them far more common,
 * and all the darts of a bundle carry the same load. */
#ifndef TL_SEARCH_VOLTAGES_H
#define TL_SEARCH_VOLTAGES_H

#include "core/algebra/group.h"
#include "core/base/random.h"

#include <stdbool.h>

typedef struct tl_lift_shape {
  tl_group_part group;
  uint32_t multiplier; /* u, a unit mod n; 1 imposes nothing */
  uint32_t base_count, degree;
  uint32_t spare_count; /* the last so many base switches have one link fewer */

  /* The first so many have one endpoint fewer than the `concentration` of the rest. */
  uint32_t light_count, concentration;

  /* The automorphism also turns the base: runs of alike switches, as long as the order of u, each
   * go round by one place. The switches left over stay. */
  bool rotates;
} tl_lift_shape;

/* The traffic between two switches goes by the product of their weights: their endpoints, or 1 when
 * all have the same. */
static inline uint32_t tl_lift_weight(const tl_lift_shape *shape, uint32_t base) {
  return shape->light_count > 0 ? shape->concentration - (base < shape->light_count) : 1;
}

/* From each (from, x, y) to (to, x + s, y r^s + t). */
typedef struct tl_dart {
  uint32_t from, to, s, t;
} tl_dart;

#define TL_NO_BUNDLE UINT32_MAX

/* Marks the slot that a base switch leaves spare. */
#define TL_SPARE (UINT32_MAX - 1)

/* Base switch i has the slots from i * degree on. An empty or spare one holds the identity, which
 * leads nowhere. */
typedef struct tl_slot {
  tl_dart dart;
  uint32_t bundle; /* one of the bundle's slots, the same for all; TL_NO_BUNDLE when empty */
} tl_slot;

/* Reference-counted. */
typedef struct tl_voltages {
  tl_lift_shape shape;
  tl_group *group;
  uint32_t period; /* the order of u */
  uint32_t slot_count, empty_count;
  tl_slot *slots, *saved;
  uint32_t *next; /* where the automorphism takes each base switch */
  uint32_t *room; /* empty slots of each base switch */
  uint32_t *involutions, involution_count;
  uint64_t draws; /* bundles tried so far, a measure of work */
} tl_voltages;

/* How many base switches go round with this one, itself included. */
static inline uint32_t tl_voltages_run(const tl_voltages *voltages, uint32_t base) {
  return voltages->next[base] == base ? 1 : voltages->period;
}

static inline uint32_t tl_voltages_links(const tl_voltages *voltages, uint32_t base) {
  const tl_lift_shape *shape = &voltages->shape;
  return shape->degree - voltages->room[base] - (base >= shape->base_count - shape->spare_count);
}

/* May give a new dart a better voltage than its random one, in view of the darts placed so far. */
typedef struct tl_guide {
  void (*steer)(void *context, tl_dart *dart);
  void *context;
} tl_guide;

/* With every slot empty. */
tl_status tl_voltages_create(tl_lift_shape shape, tl_voltages **out);

/* Adds the bundle of `dart`, unless it is there already, is a self-link or does not fit. */
bool tl_voltages_add(tl_voltages *voltages, tl_dart dart);

/* Starts afresh with random bundles. False when those drawn left slots that none would fill.
 * Here and below, `guide` may be NULL. */
bool tl_voltages_randomize(tl_voltages *voltages, tl_random *random, const tl_guide *guide);

/* Replaces one or two bundles of a full candidate: two if guided. When false, nothing has
 * changed. */
bool tl_voltages_change(tl_voltages *voltages, tl_random *random, const tl_guide *guide);

/* The same for the bundle of `slot`, with that of `dart` in its place. */
bool tl_voltages_replace(tl_voltages *voltages, uint32_t slot, tl_dart dart, tl_random *random);

/* Empties the slots of the bundle of `slot`, in a full candidate. */
void tl_voltages_remove(tl_voltages *voltages, uint32_t slot);

/* Takes back the last change, replacement or removal. */
void tl_voltages_undo(tl_voltages *voltages);

/* Writes one dart of each link of the base, and returns how many: at most `slot_count`. */
uint32_t tl_voltages_list(const tl_voltages *voltages, tl_dart *darts);

#endif
