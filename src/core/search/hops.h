/* Where the darts of a candidate lead, in a form that takes no multiplication to follow.
 *
 * With z = y r^-x in place of y, a dart moves a whole row (base switch, x) to another row and adds
 * a constant to z. Rows are stored twice over, so that the sum need not be reduced mod n. */
#ifndef TL_SEARCH_HOPS_H
#define TL_SEARCH_HOPS_H

#include "core/search/voltages.h"

/* Vector code takes this many places of a row at once, and may read as many past its end. */
enum { TL_ROW_LANES = 8 };

/* Reference-counted. Switch z of a row has the places row * stride + z, and n more. */
typedef struct tl_hops {
  const tl_voltages *voltages;
  uint32_t m, n, degree, row_count, stride;
  uint32_t *offsets;   /* by row, then dart: the place to which it takes z = 0 */
  tl_dart *made_from;  /* by slot */
  uint64_t operations; /* of this and of the searches that use it; each takes about a nanosecond */
} tl_hops;

tl_status tl_hops_create(const tl_voltages *voltages, tl_hops **out);

/* Catches up with changes to the voltages. */
void tl_hops_refresh(tl_hops *hops);

static inline const uint32_t *tl_hops_of(const tl_hops *hops, uint32_t row) {
  return hops->offsets + (uint64_t)row * hops->degree;
}

static inline uint32_t tl_hops_weight(const tl_hops *hops, uint32_t base) {
  return tl_lift_weight(&hops->voltages->shape, base);
}

/* One search stands for a whole run of rotating base switches: that from the last. */
static inline uint32_t tl_hops_source_weight(const tl_hops *hops, uint32_t base) {
  const tl_voltages *voltages = hops->voltages;
  return voltages->next[base] > base ? 0
                                     : tl_voltages_run(voltages, base) * tl_hops_weight(hops, base);
}

#endif
