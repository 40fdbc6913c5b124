/* GF(p^n) by logarithm tables. An element is the integer whose base-p digits are the coefficients
 * of a polynomial. The modulus is the smallest monic irreducible polynomial read that way, and the
 * primitive element is the smallest there is, so the numbering never changes. */
#ifndef TL_ALGEBRA_FIELD_H
#define TL_ALGEBRA_FIELD_H

#include "core/base/status.h"

#include <stdint.h>

#define TL_MAX_FIELD_ORDER 65536U

typedef struct tl_field {
  uint32_t order, characteristic, degree;
  uint32_t modulus; /* with its leading 1 */
  uint32_t primitive;
  uint16_t *logs;
  uint16_t *powers; /* two periods, so that a sum of two logs needs no reduction */
} tl_field;

tl_status tl_field_create(uint64_t order, tl_field **out);

static inline uint32_t tl_field_multiply(const tl_field *field, uint32_t a, uint32_t b) {
  return a && b ? field->powers[field->logs[a] + field->logs[b]] : 0;
}

/* `b` is not 0. */
static inline uint32_t tl_field_divide(const tl_field *field, uint32_t a, uint32_t b) {
  return a ? field->powers[field->logs[a] + field->order - 1 - field->logs[b]] : 0;
}

static inline uint32_t tl_field_add(const tl_field *field, uint32_t a, uint32_t b) {
  uint32_t p = field->characteristic;
  if (p == 2)
    return a ^ b;
  if (field->degree == 1)
    return a + b >= p ? a + b - p : a + b;
  if (a == 0)
    return b;
  /* a + b = a (1 + b/a), and adding 1 changes the lowest digit alone. */
  uint32_t ratio = tl_field_divide(field, b, a);
  return tl_field_multiply(field, a, ratio % p == p - 1 ? ratio + 1 - p : ratio + 1);
}

static inline uint32_t tl_field_subtract(const tl_field *field, uint32_t a, uint32_t b) {
  return tl_field_add(field, a, tl_field_multiply(field, b, field->characteristic - 1));
}

/* 0^0 is 1. A negative power needs `a` other than 0. */
uint32_t tl_field_power(const tl_field *field, uint32_t a, int64_t exponent);

#endif
