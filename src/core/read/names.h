/* The names that a file uses, numbered from 0 in the order they first appear. */
#ifndef TL_READ_NAMES_H
#define TL_READ_NAMES_H

#include "core/base/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TL_NO_NAME UINT32_MAX

/* Any bytes, not terminated. */
typedef struct tl_text {
  const char *bytes;
  size_t length;
} tl_text;

/* Reference-counted. */
typedef struct tl_names tl_names;

tl_status tl_names_create(tl_names **out);
uint32_t tl_names_count(const tl_names *names);

/* Valid until the next name is added. */
tl_text tl_names_get(const tl_names *names, uint32_t id);

/* TL_NO_NAME when it is not there. */
uint32_t tl_names_find(const tl_names *names, tl_text name);

/* Finds the name, or adds it. */
tl_status tl_names_add(tl_names *names, tl_text name, uint32_t *id);

/* True when every name is a whole number of up to 18 digits, written without leading zeros. */
bool tl_names_numeric(const tl_names *names);

/* Renumbers numeric names in ascending order, and writes each one's new id at its old one. */
tl_status tl_names_sort(tl_names *names, uint32_t *new_ids);

#endif
