#include "host/runtime.h"

#include "host/embedded.h"
#include "host/repeatable.h"

#include <lualib.h>

/* Replaces the searchers after the first, which reads package.preload, or follows them all. */
static void add_searcher(lua_State *L, int replace) {
  luaL_requiref(L, LUA_LOADLIBNAME, luaopen_package, 0);
  lua_getfield(L, -1, "searchers");
  lua_Integer count = luaL_len(L, -1);
  for (; replace && count > 1; count--) {
    lua_pushnil(L);
    lua_rawseti(L, -2, count);
  }
  lua_pushcfunction(L, tl_embedded_search);
  lua_rawseti(L, -2, count + 1);
  lua_pop(L, 2);
}

void tl_runtime_add_modules(lua_State *L) {
  add_searcher(L, 0);
}

void tl_runtime_open(lua_State *L) {
  luaL_openlibs(L);
  tl_repeatable_restrict_strings(L);
  add_searcher(L, 1);
}
