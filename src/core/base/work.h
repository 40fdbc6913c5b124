/* Long work: how many threads it takes, how it shows progress and how it is stopped. */
#ifndef TL_BASE_WORK_H
#define TL_BASE_WORK_H

#include "core/base/status.h"

#include <stdbool.h>

/* About a minute of simple operations on one thread. An exact method that would take more gives
 * way to sampling. Counting operations, not seconds, keeps results the same on every machine. */
#define TL_OPERATION_BUDGET 6e10

/* The size of the calling thread's OpenMP teams. */
void tl_work_set_threads(int count);
int tl_work_threads(void);

/* Asks running work to stop. Safe in a signal handler. */
void tl_work_interrupt(void);
void tl_work_resume(void);

/* Cheap enough to ask once per batch, from any thread. */
bool tl_work_interrupted(void);

/* TL_INTERRUPTED, with its message, once an interrupt was asked for; else TL_OK. */
tl_status tl_work_status(void);

/* Hears how far `task` has come, from 0 to 1. It is called on the thread that started the work,
 * possibly inside a parallel region, and often: it throttles itself. */
typedef void (*tl_progress_listener)(const char *task, double share);
void tl_work_set_listener(tl_progress_listener listener);

/* May be called from any thread. Report a share of 1 when the task ends. */
void tl_work_progress(const char *task, double share);

#endif
