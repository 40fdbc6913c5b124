/* Non-negative numbers with a double's precision and no practical limit on their size. */
#ifndef TL_STRUCTURE_HUGE_H
#define TL_STRUCTURE_HUGE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TL_HUGE_BASE 0x1p256

/* value * TL_HUGE_BASE ^ scale. The value is below the base, and at least 1 unless `scale` is 0. */
typedef struct tl_huge {
  double value;
  int64_t scale;
} tl_huge;

static inline tl_huge tl_huge_normal(tl_huge a) {
  if (a.value >= TL_HUGE_BASE)
    return (tl_huge){a.value / TL_HUGE_BASE, a.scale + 1};
  return a.value < 1 && a.scale > 0 ? (tl_huge){a.value * TL_HUGE_BASE, a.scale - 1} : a;
}

/* `a` as a multiple of TL_HUGE_BASE ^ scale; infinite when no double holds it. */
static inline double tl_huge_at(tl_huge a, int64_t scale) {
  if (a.scale == scale)
    return a.value;
  return ldexp(a.value, 256 * (int)fmax(-8, fmin(8, (double)(a.scale - scale))));
}

static inline tl_huge tl_huge_add(tl_huge a, tl_huge b) {
  int64_t scale = a.scale > b.scale ? a.scale : b.scale;
  return tl_huge_normal((tl_huge){tl_huge_at(a, scale) + tl_huge_at(b, scale), scale});
}

/* By a positive factor within the base of 1. */
static inline tl_huge tl_huge_times(tl_huge a, double factor) {
  return tl_huge_normal((tl_huge){a.value * factor, a.scale});
}

static inline bool tl_huge_less(tl_huge a, tl_huge b) {
  return a.scale != b.scale ? a.scale < b.scale : a.value < b.value;
}

static inline double tl_huge_log10(tl_huge a) {
  return log10(a.value) + (double)a.scale * log10(TL_HUGE_BASE);
}

#endif
