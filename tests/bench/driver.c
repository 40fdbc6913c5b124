/* build/bench/bench: the program's runtime, plus a wall clock and the modules `bench.NAME`, which
 * are the Lua files of this folder. Run it from the top of the project. */
#include "host/program/program.h"

#include <lauxlib.h>
#include <lualib.h>
#include <omp.h>
#include <string.h>

static int now(lua_State *L) {
  lua_pushnumber(L, omp_get_wtime());
  return 1;
}

static int open_clock(lua_State *L) {
  lua_pushcfunction(L, now);
  return 1;
}

static int find_module(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  if (strncmp(name, "bench.", strlen("bench.")) != 0)
    return 0;
  const char *path = lua_pushfstring(L, "tests/%s.lua", luaL_gsub(L, name, ".", "/"));
  return luaL_loadfile(L, path) == LUA_OK ? 1 : lua_error(L);
}

static int prepare(lua_State *L) {
  luaL_requiref(L, "bench.now", open_clock, 0);
  luaL_requiref(L, LUA_LOADLIBNAME, luaopen_package, 0);
  lua_getfield(L, -1, "searchers");
  lua_pushcfunction(L, find_module);
  lua_rawseti(L, -2, luaL_len(L, -2) + 1);
  return 0;
}

int main(int argc, char **argv) {
  return tl_program_run(argc, argv, "bench.main", prepare);
}
