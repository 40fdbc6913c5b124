/* Stand-ins for the parts of Lua's library whose results differ from run to run. */
#ifndef TL_HOST_REPEATABLE_H
#define TL_HOST_REPEATABLE_H

#include <lua.h>

/* Any string leads to the real `string` table, so no environment can hide what is in it. This
 * removes its `dump` and makes its `format` hide addresses. */
void tl_repeatable_restrict_strings(lua_State *L);

#endif
