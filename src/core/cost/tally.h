/* Counts by key, for the few distinct lengths, radixes or pairs of racks among many cables. */
#ifndef TL_COST_TALLY_H
#define TL_COST_TALLY_H

#include "core/base/status.h"

#include <stdint.h>

typedef struct tl_tally_entry {
  uint64_t key, count;
} tl_tally_entry;

/* Reference-counted. */
typedef struct tl_tally {
  tl_tally_entry *entries;
  uint64_t length, capacity;
} tl_tally;

tl_status tl_tally_create(tl_tally **out);
tl_status tl_tally_add(tl_tally *tally, uint64_t key, uint64_t count);

/* Leaves one entry per key, ascending. */
void tl_tally_settle(tl_tally *tally);

#endif
