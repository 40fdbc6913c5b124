/* The batch kernel's memory: a lane per source, in vectors of four. Both builds of the kernel do
 * the same operations in the same order, so AVX2 changes the speed and nothing else. */
#ifndef TL_METRICS_BRANDES_LANES_H
#define TL_METRICS_BRANDES_LANES_H

#include "core/metrics/brandes.h"

enum { TL_QUADS = TL_BRANDES_LANES / 4, TL_ALL_LANES = (1 << TL_BRANDES_LANES) - 1 };

typedef double tl_quad __attribute__((vector_size(32)));
typedef int64_t tl_quad_mask __attribute__((vector_size(32)));

typedef struct tl_lane_values {
  tl_quad quads[TL_QUADS];
} tl_lane_values;

/* A switch that some sources, the bits of `lanes`, reach at one distance. */
typedef struct tl_lane_visit {
  uint32_t at, lanes;
} tl_lane_visit;

typedef struct tl_brandes_lanes {
  tl_lane_values *paths;
  tl_lane_values *shares; /* on the way out, the counts that are arriving */
  tl_lane_values *rates;  /* when the demand has rows */
  uint16_t *seen, *marks; /* lanes per switch; `marks` is zero between levels */
  tl_lane_visit *visits;  /* level l is visits[level_ends[l - 1] .. level_ends[l]), from l = 1 */
  uint64_t *level_ends;
} tl_brandes_lanes;

#define TL_QUAD_MASK(bits) {-((bits)&1), -((bits) >> 1 & 1), -((bits) >> 2 & 1), -((bits) >> 3)}
#define TL_QUAD_MASKS(bits)                                                                        \
  TL_QUAD_MASK(bits), TL_QUAD_MASK((bits) + 1), TL_QUAD_MASK((bits) + 2), TL_QUAD_MASK((bits) + 3)

static const tl_quad_mask tl_quad_masks[16] = {TL_QUAD_MASKS(0), TL_QUAD_MASKS(4), TL_QUAD_MASKS(8),
                                               TL_QUAD_MASKS(12)};

/* Quad number `q` of some values, with zero outside `lanes`. A macro, because passing a vector to a
 * function ties it to one instruction set. */
#define TL_KEEP(quad, lanes, q)                                                                    \
  ((tl_quad)((tl_quad_mask)(quad)&tl_quad_masks[(lanes) >> 4 * (q)&15]))

#define TL_EACH_QUAD(q) _Pragma("GCC unroll 4") for (int q = 0; (q) < TL_QUADS; (q)++)

#endif
