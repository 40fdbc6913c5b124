/* The time limit: a timer on this thread's CPU clock, which ends the process. Hooks alone cannot
 * stop a spec that is stuck in one call, such as a backtracking string.find. */
#ifndef TL_HOST_PROGRAM_TIMER_H
#define TL_HOST_PROGRAM_TIMER_H

#include "host/guard.h"

/* False, with errno set, when the system has no timer to give. */
bool tl_timer_start(tl_guard *guard);

#endif
