#include "core/structure/jobs.h"

#include "core/base/memory.h"
#include "core/base/work.h"

#include <stdatomic.h>
#include <stdio.h>

tl_status tl_jobs_run(const char *task, uint32_t count, tl_job job, const void *context) {
  atomic_int failure = TL_OK;
  char message[256] = "";
#pragma omp parallel
  {
    void *workspace = NULL;
#pragma omp for schedule(dynamic)
    for (uint32_t index = 0; index < count; index++) {
      if (failure != TL_OK || tl_work_interrupted())
        continue;
      int none = TL_OK, status = job(context, index, &workspace);
      if (status != TL_OK && atomic_compare_exchange_strong(&failure, &none, status))
        (void)snprintf(message, sizeof message, "%s", tl_error_message());
      tl_work_progress(task, (double)index / count);
    }
    tl_release(workspace);
  }
  tl_work_progress(task, 1);
  return failure == TL_OK ? tl_work_status() : TL_FAIL((tl_status)failure, "%s", message);
}
