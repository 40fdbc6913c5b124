/* Ends the process early but tidily: on a limit, on Ctrl-C, on a closed pipe or when told to. */
#ifndef TL_HOST_PROGRAM_STOP_H
#define TL_HOST_PROGRAM_STOP_H

#include "host/guard.h"

enum { TL_EXIT_INVALID = 2, TL_EXIT_LIMIT = 3, TL_EXIT_BUG = 70, TL_EXIT_INTERRUPTED = 130 };

/* Sets the guard's `stop` and the signal handlers. A worker tells its parent, not stderr. */
void tl_stop_install(tl_guard *guard, bool is_worker);

/* Has `end` print the last words and exit, at a limit and at any Ctrl-C. It is called from signal
 * handlers, and does not return. */
void tl_stop_set_ending(void (*end)(int status, const char *words));

#endif
