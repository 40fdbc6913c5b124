#include "core/cost/tally.h"

#include "core/base/memory.h"

#include <stdlib.h>

static void destroy_tally(void *object) {
  tl_release(((tl_tally *)object)->entries);
}

tl_status tl_tally_create(tl_tally **out) {
  *out = tl_alloc_object(sizeof **out, destroy_tally);
  return *out ? TL_OK : TL_LIMIT;
}

tl_status tl_tally_add(tl_tally *tally, uint64_t key, uint64_t count) {
  if (count == 0)
    return TL_OK;
  if (tally->length > 0 && tally->entries[tally->length - 1].key == key) {
    tally->entries[tally->length - 1].count += count;
    return TL_OK;
  }
  TL_TRY(tl_reserve(&tally->entries, &tally->capacity, tally->length + 1, sizeof(tl_tally_entry)));
  tally->entries[tally->length++] = (tl_tally_entry){key, count};
  return TL_OK;
}

static int by_key(const void *a, const void *b) {
  uint64_t first = ((const tl_tally_entry *)a)->key, second = ((const tl_tally_entry *)b)->key;
  return (first > second) - (first < second);
}

void tl_tally_settle(tl_tally *tally) {
  if (tally->length == 0)
    return;
  qsort(tally->entries, tally->length, sizeof(tl_tally_entry), by_key);
  uint64_t last = 0;
  for (uint64_t i = 1; i < tally->length; i++) {
    if (tally->entries[i].key == tally->entries[last].key)
      tally->entries[last].count += tally->entries[i].count;
    else
      tally->entries[++last] = tally->entries[i];
  }
  tally->length = last + 1;
}
