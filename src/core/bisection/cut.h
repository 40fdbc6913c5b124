/* One division of a model's nodes into two sides, and the ways to make and improve it. */
#ifndef TL_BISECTION_CUT_H
#define TL_BISECTION_CUT_H

#include "core/bisection/model.h"

/* Reference-counted. */
typedef struct tl_cut {
  const tl_cut_model *model;
  uint8_t *sides;
  int64_t *gains; /* the cables saved by moving each node */
  tl_cut_tally tally;
} tl_cut;

/* With every node on side 0. */
tl_status tl_cut_create(const tl_cut_model *model, tl_cut **out);

/* Call it after writing `sides`. */
void tl_cut_recount(tl_cut *cut);

/* The tally if `node` changed sides. */
tl_cut_tally tl_cut_tally_after(const tl_cut *cut, uint32_t node);

void tl_cut_move(tl_cut *cut, uint32_t node);

/* Lines the nodes up by rank, then number, and cuts the line where it is cheapest near the middle.
 */
tl_status tl_cut_sweep(tl_cut *cut, const uint32_t *ranks);

/* One run of METIS, which is not safe from several threads. `done` is false, and the cut as it was,
 * when the graph is too large for it. */
tl_status tl_cut_by_metis(tl_cut *cut, uint32_t seed, bool *done);

/* Lowers the cost by moving nodes, after Fiduccia and Mattheyses (1982). A model's cut comes out
 * exactly balanced, unless the model is a contracted one. */
tl_status tl_cut_refine(tl_cut *cut);

#endif
