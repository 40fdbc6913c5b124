/* The life of a topolua process, shared by the program and the driver of the Lua tests. */
#ifndef TL_HOST_PROGRAM_PROGRAM_H
#define TL_HOST_PROGRAM_PROGRAM_H

#include <lua.h>

/* Calls `main` of the Lua module `entry` with the list of arguments, and returns the exit status.
 * `prepare`, unless NULL, runs first, in worker processes too. */
int tl_program_run(int argc, char **argv, const char *entry, lua_CFunction prepare);

#endif
