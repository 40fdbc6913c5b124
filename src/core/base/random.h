/* SplitMix64 (Steele, Lea and Flood 2014). Seeded results are part of the product's promise, so
 * these sequences must never change. */
#ifndef TL_BASE_RANDOM_H
#define TL_BASE_RANDOM_H

#include <stdint.h>

typedef struct tl_random {
  uint64_t state; /* starts as the seed */
} tl_random;

static inline uint64_t tl_random_next(tl_random *random) {
  uint64_t mixed = random->state += 0x9e3779b97f4a7c15U;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
  return mixed ^ (mixed >> 31);
}

/* Uniform in 0 .. bound - 1. */
static inline uint64_t tl_random_below(tl_random *random, uint64_t bound) {
  return (uint64_t)(__extension__((unsigned __int128)tl_random_next(random) * bound) >> 64);
}

/* Uniform in [0, 1). */
static inline double tl_random_unit(tl_random *random) {
  return (double)(tl_random_next(random) >> 11) * 0x1p-53;
}

/* An independent generator for each trial, so that results do not depend on who runs which. */
static inline tl_random tl_random_stream(uint64_t seed, uint64_t index) {
  tl_random base = {seed};
  tl_random indexed = {tl_random_next(&base) ^ index};
  return (tl_random){tl_random_next(&indexed)};
}

/* Moves a uniform sample of `chosen` items to the front; `chosen` = `count` shuffles them all. */
static inline void tl_random_shuffle(tl_random *random, uint32_t *items, uint64_t count,
                                     uint64_t chosen) {
  for (uint64_t i = 0; i < chosen; i++) {
    uint64_t other = i + tl_random_below(random, count - i);
    uint32_t item = items[other];
    items[other] = items[i];
    items[i] = item;
  }
}

#endif
