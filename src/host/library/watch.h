/* The library's time limit. It may not use signals, so it reads the clock from a Lua hook, and
 * cannot stop a spec that is stuck inside one call of Lua's own library. */
#ifndef TL_HOST_LIBRARY_WATCH_H
#define TL_HOST_LIBRARY_WATCH_H

#include "host/guard.h"

/* Only one guard is watched at a time, and it must be run by the calling thread. */
void tl_watch_start(tl_guard *guard);

#endif
