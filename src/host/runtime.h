/* Makes a Lua state able to run topolua. Nothing directly in src/host ends the process or handles
 * a signal: that is left to src/host/program, which a library does not link. */
#ifndef TL_HOST_RUNTIME_H
#define TL_HOST_RUNTIME_H

#include <lua.h>

/* Prepares a new state of our own: the standard libraries, and a `require` that finds embedded
 * modules and never looks at the disk. It may raise, so call it in protected mode. */
void tl_runtime_open(lua_State *L);

/* Adds the embedded modules to a state that belongs to someone else. It may raise. */
void tl_runtime_add_modules(lua_State *L);

#endif
