#include "core/base/sort.h"

#include <stdlib.h>

/* Up to this length, insertion beats qsort's call per comparison. */
enum { SHORT_ROW = 128 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` names a type. */
#define DEFINE_SORT(name, type)                                                                    \
  static int name##_order(const void *left, const void *right) {                                   \
    type a = *(const type *)left, b = *(const type *)right;                                        \
    return (a > b) - (a < b);                                                                      \
  }                                                                                                \
  void name(type *values, uint64_t count) {                                                        \
    if (count > SHORT_ROW) {                                                                       \
      qsort(values, count, sizeof *values, name##_order);                                          \
      return;                                                                                      \
    }                                                                                              \
    for (uint64_t next = 1; next < count; next++) {                                                \
      type value = values[next];                                                                   \
      uint64_t place = next;                                                                       \
      for (; place > 0 && values[place - 1] > value; place--)                                      \
        values[place] = values[place - 1];                                                         \
      values[place] = value;                                                                       \
    }                                                                                              \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_SORT(tl_sort_u32, uint32_t)
DEFINE_SORT(tl_sort_u64, uint64_t)
