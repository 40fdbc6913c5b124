#include "host/repeatable.h"

#include "core/base/random.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

/* Replaces a value that would print as an address by the name of its type. */
static void hide_address(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING)
    return;
  if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
    lua_pop(L, 1);
    return;
  }
  lua_pushstring(L, lua_typename(L, type));
  lua_replace(L, index);
}

static int repeatable_tostring(lua_State *L) {
  luaL_checkany(L, 1);
  hide_address(L, 1);
  luaL_tolstring(L, 1, NULL);
  return 1;
}

/* The upvalue is Lua's own `format`, run in this frame so that its errors name the caller. */
static int repeatable_format(lua_State *L) {
  size_t length;
  const char *at = luaL_checklstring(L, 1, &length);
  const char *end = at + length;
  for (int argument = 2; at < end && (at = memchr(at, '%', end - at)); at++) {
    at += 1 + strspn(at + 1, "-+ #0123456789.");
    if (*at == 'p')
      return luaL_error(L, "'%%p' is not available: addresses differ from run to run");
    if (*at == 's' && argument <= lua_gettop(L))
      hide_address(L, argument);
    argument += *at != '%';
  }
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void tl_repeatable_restrict_strings(lua_State *L) {
  lua_getglobal(L, LUA_STRLIBNAME);
  lua_getfield(L, -1, "format");
  lua_pushcclosure(L, repeatable_format, 1);
  lua_setfield(L, -2, "format");
  lua_pushnil(L);
  lua_setfield(L, -2, "dump");
  lua_pop(L, 1);
}

typedef struct generator {
  tl_random random;
  int seeded;
} generator;

static int generator_seed(lua_State *L) {
  generator *self = lua_touserdata(L, lua_upvalueindex(1));
  luaL_argcheck(L, lua_gettop(L) <= 1, 2, "the seed is one integer");
  *self = (generator){{(uint64_t)luaL_checkinteger(L, 1)}, 1};
  return 0;
}

static int generator_draw(lua_State *L) {
  generator *self = lua_touserdata(L, lua_upvalueindex(1));
  int count = lua_gettop(L);
  if (!self->seeded)
    return luaL_error(L, "math.random needs a seed: call math.randomseed(n) first, in this file");
  if (count == 0) {
    lua_pushnumber(L, tl_random_unit(&self->random));
    return 1;
  }
  luaL_argcheck(L, count <= 2, 3, "at most two bounds are taken");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1;
  lua_Integer high = luaL_checkinteger(L, count);
  luaL_argcheck(L, low <= high, count, "interval is empty");
  uint64_t span = (uint64_t)high - (uint64_t)low + 1; /* 0 stands for all 2^64 integers */
  uint64_t offset = span ? tl_random_below(&self->random, span) : tl_random_next(&self->random);
  uint64_t drawn = (uint64_t)low + offset;
  lua_pushinteger(L, (lua_Integer)drawn);
  return 1;
}

static int repeatable_generator(lua_State *L) {
  *(generator *)lua_newuserdatauv(L, sizeof(generator), 0) = (generator){0};
  lua_pushvalue(L, -1);
  lua_pushcclosure(L, generator_draw, 1);
  lua_insert(L, -2);
  lua_pushcclosure(L, generator_seed, 1);
  return 2;
}

int luaopen_topolua_core_repeatable(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"tostring", repeatable_tostring}, {"generator", repeatable_generator}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
