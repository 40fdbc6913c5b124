/* The inner loops of the bit-parallel search. They are written once, and compiled for each row
 * width both with and without AVX2. */
#include "core/metrics/distance_lanes.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

typedef uint64_t vector __attribute__((vector_size(32), may_alias));

enum { VECTOR_WORDS = 4, MAX_VECTORS = TL_MAX_LANE_WORDS / VECTOR_WORDS };
enum { PREFETCH_ARCS = 16, ARCS_PER_CHECK = 3 };

INLINE bool is_full(const vector *row, const vector *all, uint32_t words) {
  vector missing = row[0] ^ all[0];
  for (uint32_t i = 1; i < words / VECTOR_WORDS; i++)
    missing |= row[i] ^ all[i];
  return !(missing[0] | missing[1] | missing[2] | missing[3]);
}

INLINE void include(vector *row, const uint64_t *other, uint32_t words) {
  for (uint32_t i = 0; i < words / VECTOR_WORDS; i++)
    row[i] |= ((const vector *)other)[i];
}

/* What a level reads, in a copy of its own so that storing a row cannot be taken to change it. */
typedef struct level {
  const uint64_t *rows, *all, *offsets;
  uint64_t *next_rows;
  const uint32_t *targets;
  uint64_t row_length, arc_count;
} level;

/* True when the row is full. */
INLINE bool pull_row(const level *from, uint64_t at, uint32_t words, tl_pull_style style) {
  const vector *all = (const vector *)from->all;
  vector row[MAX_VECTORS];
  for (uint32_t i = 0; i < words / VECTOR_WORDS; i++)
    row[i] = ((const vector *)(from->rows + at * words))[i];
  uint64_t arc = from->offsets ? from->offsets[at] : at * from->row_length;
  uint64_t end = from->offsets ? from->offsets[at + 1] : arc + from->row_length;
  uint64_t ahead = end + PREFETCH_ARCS <= from->arc_count ? PREFETCH_ARCS : 0;
  while (style == TL_PULL_UNTIL_FULL && arc + ARCS_PER_CHECK < end) {
    for (int i = 0; i < ARCS_PER_CHECK; i++)
      include(row, from->rows + (uint64_t)from->targets[arc++] * words, words);
    if (is_full(row, all, words))
      arc = end;
  }
#pragma GCC unroll 2
  for (; arc < end; arc++) {
    for (uint32_t word = 0; style == TL_PULL_PREFETCHING && word < words; word += TL_LINE_WORDS)
      __builtin_prefetch(from->rows + (uint64_t)from->targets[arc + ahead] * words + word);
    include(row, from->rows + (uint64_t)from->targets[arc] * words, words);
  }
  for (uint32_t i = 0; i < words / VECTOR_WORDS; i++)
    ((vector *)(from->next_rows + at * words))[i] = row[i];
  return is_full(row, all, words);
}

/* Counts 64 rows at a time, while they are in the cache, so that each sum stays in a register. */
INLINE void count_rows(tl_lanes *lanes, uint64_t first, uint64_t members, uint32_t words) {
  for (uint32_t word = 0; members && word < words; word += VECTOR_WORDS) {
    uint64_t counts[VECTOR_WORDS] = {0};
    for (uint64_t bits = members; bits; bits &= bits - 1) {
      const uint64_t *row = lanes->next_rows + (first + __builtin_ctzll(bits)) * words + word;
      for (int i = 0; i < VECTOR_WORDS; i++)
        counts[i] += __builtin_popcountll(row[i]);
    }
    for (int i = 0; i < VECTOR_WORDS; i++)
      lanes->counts[word + i] += counts[i];
  }
}

INLINE void pull_rows(tl_lanes *lanes, uint32_t words, tl_pull_style style) {
  const tl_graph *reverse = lanes->reverse;
  const level from = {lanes->rows,      lanes->all,          reverse->offsets,  lanes->next_rows,
                      reverse->targets, reverse->row_length, reverse->arc_count};
  memset(lanes->counts, 0, sizeof lanes->counts);
  for (uint64_t first = 0; first < reverse->switch_count; first += 64) {
    uint64_t open = lanes->awake[first / 64] & ~lanes->full[first / 64], filled = 0;
    if (!open)
      continue;
    for (uint64_t bits = open; bits; bits &= bits - 1) {
      int bit = __builtin_ctzll(bits);
      filled |= (uint64_t)pull_row(&from, first + bit, words, style) << bit;
    }
    count_rows(lanes, first, open & ~filled, words);
    lanes->full[first / 64] |= filled;
    lanes->full_count += __builtin_popcountll(filled);
  }
  for (uint32_t word = 0; word < words; word++)
    lanes->counts[word] += (uint64_t)lanes->full_count * __builtin_popcountll(lanes->all[word]);
}

INLINE void pull_at_width(tl_lanes *lanes, uint32_t words) {
  if (lanes->style == TL_PULL_PLAIN)
    pull_rows(lanes, words, TL_PULL_PLAIN);
  else if (lanes->style == TL_PULL_PREFETCHING)
    pull_rows(lanes, words, TL_PULL_PREFETCHING);
  else
    pull_rows(lanes, words, TL_PULL_UNTIL_FULL);
}

INLINE void pull(tl_lanes *lanes) {
  if (lanes->words == 4)
    pull_at_width(lanes, 4);
  else if (lanes->words == 8)
    pull_at_width(lanes, 8);
  else if (lanes->words == 16)
    pull_at_width(lanes, 16);
  else
    pull_at_width(lanes, 32);
}

INLINE void count(tl_lanes *lanes, const tl_sweep *sweep) {
  uint32_t words = lanes->words;
  memset(lanes->counts, 0, sizeof lanes->counts);
  for (uint64_t index = 0; index < sweep->receivers->count; index++) {
    const tl_terminal *receiver = sweep->receivers->items + index;
    tl_cables exits = tl_terminal_exits(sweep->graph, receiver);
    vector row[MAX_VECTORS] = {0};
    for (const uint32_t *at = exits.switches; at < exits.switches + exits.count; at++)
      include(row, tl_lanes_is_full(lanes, *at) ? lanes->all : lanes->rows + (uint64_t)*at * words,
              words);
    for (uint32_t word = 0; word < words; word++)
      lanes->counts[word] +=
          receiver->weight * __builtin_popcountll(row[word / VECTOR_WORDS][word % VECTOR_WORDS]);
  }
}

static void pull_portable(tl_lanes *lanes) {
  pull(lanes);
}

static void count_portable(tl_lanes *lanes, const tl_sweep *sweep) {
  count(lanes, sweep);
}

#ifdef __x86_64__
__attribute__((target("avx2,popcnt"))) static void pull_avx2(tl_lanes *lanes) {
  pull(lanes);
}

__attribute__((target("avx2,popcnt"))) static void count_avx2(tl_lanes *lanes,
                                                              const tl_sweep *sweep) {
  count(lanes, sweep);
}
#endif

tl_lane_kernels tl_lane_kernels_choose(__attribute__((unused)) bool portable) {
#ifdef __x86_64__
  if (!portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
    return (tl_lane_kernels){pull_avx2, count_avx2};
#endif
  return (tl_lane_kernels){pull_portable, count_portable};
}
