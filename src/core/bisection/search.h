/* The exact bisection of a small model, by branch and bound. */
#ifndef TL_BISECTION_SEARCH_H
#define TL_BISECTION_SEARCH_H

#include "core/bisection/bisection.h"
#include "core/bisection/model.h"

/* Closes `bounds`, unless the model is too large or `budget` operations run out first. */
tl_status tl_bisection_search(const tl_cut_model *model, double budget, tl_bisection *bounds);

#endif
