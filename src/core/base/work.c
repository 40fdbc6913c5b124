#include "core/base/work.h"

#include <omp.h>
#include <stdatomic.h>

static atomic_bool interrupted;
static tl_progress_listener progress_listener;

void tl_work_set_threads(int count) {
  omp_set_num_threads(count);
}

int tl_work_threads(void) {
  return omp_get_max_threads();
}

void tl_work_interrupt(void) {
  interrupted = true;
}

void tl_work_resume(void) {
  interrupted = false;
}

bool tl_work_interrupted(void) {
  return atomic_load_explicit(&interrupted, memory_order_relaxed);
}

tl_status tl_work_status(void) {
  return tl_work_interrupted() ? TL_FAIL(TL_INTERRUPTED, "interrupted") : TL_OK;
}

void tl_work_set_listener(tl_progress_listener listener) {
  progress_listener = listener;
}

void tl_work_progress(const char *task, double share) {
  if (progress_listener && omp_get_thread_num() == 0 && omp_get_level() <= 1)
    progress_listener(task, share);
}
