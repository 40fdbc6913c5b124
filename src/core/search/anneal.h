/* Simulated annealing of voltage lifts. A task's outcome depends on the task alone, so tasks can
 * run in any order, on any thread or machine. */
#ifndef TL_SEARCH_ANNEAL_H
#define TL_SEARCH_ANNEAL_H

#include "core/search/score.h"

typedef struct tl_anneal_task {
  tl_lift_shape shape;
  tl_search_goal goal;
  double temperature; /* the typical rise in energy that is accepted */
  uint64_t seed;
  uint64_t operations; /* it ends with the step that passes these, or on meeting a goal for loads */

  /* Has room for base_count * degree. Before: where to start, or none to start at random. After:
   * the best candidate other than a given start, or none if it reached no connected one. */
  tl_dart *darts;
  uint32_t dart_count;

  /* Accepts changes by tl_scorer_glance alone. That roams among candidates with few short cycles,
   * however unbalanced, which pays when the goal leaves room for almost none. */
  bool by_glance;

  /* Results. */
  tl_score score;
  uint64_t steps; /* candidates tried, at least 1 */
  uint64_t spent; /* operations */
} tl_anneal_task;

/* Runs the tasks in parallel. */
tl_status tl_anneal(tl_anneal_task *tasks, uint32_t count);

#endif
