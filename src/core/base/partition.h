/* Union-find over an array of parents, in which a set's root is its lowest member. */
#ifndef TL_BASE_PARTITION_H
#define TL_BASE_PARTITION_H

#include <stdbool.h>
#include <stdint.h>

static inline void tl_partition_reset(uint32_t *parents, uint64_t count) {
  for (uint64_t member = 0; member < count; member++)
    parents[member] = (uint32_t)member;
}

static inline uint32_t tl_partition_find(uint32_t *parents, uint32_t member) {
  while (parents[member] != member)
    member = parents[member] = parents[parents[member]];
  return member;
}

/* True when the two were apart. */
static inline bool tl_partition_join(uint32_t *parents, uint32_t a, uint32_t b) {
  a = tl_partition_find(parents, a);
  b = tl_partition_find(parents, b);
  parents[a > b ? a : b] = a > b ? b : a;
  return a != b;
}

/* Replaces each parent by its set's number, in the order of the roots. Returns how many sets. */
static inline uint32_t tl_partition_number(uint32_t *parents, uint64_t count) {
  uint32_t sets = 0;
  for (uint64_t member = 0; member < count; member++)
    parents[member] = parents[member] == member ? sets++ : parents[parents[member]];
  return sets;
}

#endif
