/* Direct products of semidirect products Z_m x| Z_n, which covers cyclic groups (m = 1), the
 * additive groups of fields and of bit strings, and the groups of the degree/diameter tables.
 *
 * In one part, (x, y)(s, t) = (x + s, y r^s + t), and (x, y) is numbered x n + y. The parts are the
 * digits of a mixed-radix number, the last varying fastest. 0 is the identity. */
#ifndef TL_ALGEBRA_GROUP_H
#define TL_ALGEBRA_GROUP_H

#include "core/base/status.h"

#include <stdint.h>

#define TL_MAX_GROUP_PARTS 32U

typedef struct tl_group_part {
  uint32_t m, n, r;
} tl_group_part;

/* Reference-counted. */
typedef struct tl_group {
  uint32_t order, part_count;
  tl_group_part parts[TL_MAX_GROUP_PARTS];
  uint32_t *twists[TL_MAX_GROUP_PARTS]; /* r^s mod n for each s */
} tl_group;

/* Each part needs r^m = 1 mod n. */
tl_status tl_group_create(const tl_group_part *parts, uint32_t part_count, tl_group **out);

uint32_t tl_group_multiply(const tl_group *group, uint32_t a, uint32_t b);
uint32_t tl_group_invert(const tl_group *group, uint32_t a);

#endif
