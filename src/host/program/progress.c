#include "host/program/progress.h"

#include "core/base/work.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5 /* quick work shows nothing */
#define REDRAW_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static atomic_bool shown;
static double next_draw; /* 0 between tasks */

void tl_progress_clear(void) {
  if (atomic_exchange(&shown, false))
    (void)!write(STDERR_FILENO, ERASE_LINE, strlen(ERASE_LINE));
}

static void show_progress(const char *task, double share) {
  if (share >= 1) {
    tl_progress_clear();
    next_draw = 0;
    return;
  }
  double now = omp_get_wtime();
  if (next_draw == 0)
    next_draw = now + QUIET_SECONDS;
  if (now < next_draw)
    return;
  next_draw = now + REDRAW_SECONDS;
  shown = true;
  fprintf(stderr, ERASE_LINE "%.60s: %d%%", task, share > 0 ? (int)(100 * share) : 0);
}

void tl_progress_install(void) {
  const char *terminal = getenv("TERM");
  if (isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0))
    tl_work_set_listener(show_progress);
}
