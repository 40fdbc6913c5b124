/* build/test-lua FILE...: the program's runtime, plus a `require` that also finds luaunit and the
 * helpers in tests/lua. */
#include "host/program/program.h"

#include <lauxlib.h>
#include <lualib.h>

#ifndef TL_TEST_FOLDER
#define TL_TEST_FOLDER "tests/lua"
#endif

static int add_disk_searcher(lua_State *L) {
  luaL_requiref(L, LUA_LOADLIBNAME, luaopen_package, 0);
  lua_getfield(L, -1, "searchers");

  /* A second copy of the package library still has Lua's own searcher. Opening it replaces
   * `require`, which is then put back. */
  lua_getglobal(L, "require");
  lua_pushcfunction(L, luaopen_package);
  lua_call(L, 0, 1);
  lua_getfield(L, -1, "path");
  lua_pushfstring(L, "%s/?.lua;%s", TL_TEST_FOLDER, lua_tostring(L, -1));
  lua_setfield(L, -3, "path");
  lua_getfield(L, -2, "searchers");
  lua_rawgeti(L, -1, 2);
  lua_rawseti(L, -6, luaL_len(L, -6) + 1);
  lua_pop(L, 3);
  lua_setglobal(L, "require");
  lua_pop(L, 2);
  return 0;
}

int main(int argc, char **argv) {
  return tl_program_run(argc, argv, "runner", add_disk_searcher);
}
