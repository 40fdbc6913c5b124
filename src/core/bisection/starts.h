/* The search for a small balanced cut: many starts, each refined. */
#ifndef TL_BISECTION_STARTS_H
#define TL_BISECTION_STARTS_H

#include "core/bisection/bisection.h"
#include "core/bisection/model.h"

/* Lowers `bounds->upper`, and stops when it meets `bounds->lower`. `model` is that of `graph`. */
tl_status tl_bisection_try_starts(const tl_graph *graph, const tl_cut_model *model,
                                  tl_bisection *bounds);

/* The same from one more start: the nodes in the order of `values`. */
tl_status tl_bisection_try_vector(const tl_cut_model *model, const double *values,
                                  tl_bisection *bounds);

#endif
