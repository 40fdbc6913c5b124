#include "host/program/program.h"

#include "host/runtime.h"

#include <lauxlib.h>

typedef struct invocation {
  int argc;
  char **argv;
  const char *entry;
  lua_CFunction prepare;
} invocation;

static int add_traceback(lua_State *L) {
  luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
  return 1;
}

static int run_entry(lua_State *L) {
  const invocation *call = lua_touserdata(L, 1);
  tl_runtime_open(L);
  if (call->prepare)
    call->prepare(L);
  lua_getglobal(L, "require");
  lua_pushstring(L, call->entry);
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "main");
  lua_newtable(L);
  for (int i = 0; i < call->argc; i++) {
    lua_pushstring(L, call->argv[i]);
    lua_rawseti(L, -2, i);
  }
  lua_call(L, 1, 1);
  return 1;
}

int tl_program_run(int argc, char **argv, const char *entry, lua_CFunction prepare) {
  invocation call = {argc, argv, entry, prepare};
  lua_State *L = luaL_newstate();
  lua_pushcfunction(L, add_traceback);
  lua_pushcfunction(L, run_entry);
  lua_pushlightuserdata(L, &call);
  int status = 70;
  if (lua_pcall(L, 1, 1, 1) == LUA_OK)
    status = (int)lua_tointeger(L, -1);
  else
    fprintf(stderr, "topolua: internal error: %s\n", lua_tostring(L, -1));
  lua_close(L);
  return status;
}
