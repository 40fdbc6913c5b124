#include "core/base/team.h"
#include "bind/bind.h"

#include <omp.h>
#include <string.h>

static int team_place(lua_State *L) {
  lua_pushinteger(L, tl_team_get()->rank);
  lua_pushinteger(L, tl_team_get()->size);
  return 2;
}

/* Two merges: of the lengths, then of the texts, each in its own place. */
static int team_gather(lua_State *L) {
  size_t length, key_length;
  const char *task = luaL_checkstring(L, 1), *key = luaL_checklstring(L, 2, &key_length);
  const char *text = luaL_checklstring(L, 3, &length);
  const tl_team *team = tl_team_get();
  const tl_share all = {.step = team->size};
  uint64_t *lengths = lua_newuserdatauv(L, team->size * sizeof *lengths, 0), total = 0, mine = 0;
  memset(lengths, 0, team->size * sizeof *lengths);
  lengths[team->rank] = length;
  tl_bind_check(L, tl_team_meet(task, tl_team_digest(0, key, key_length)));
  tl_team_merge(&all, lengths, team->size * sizeof *lengths);
  for (uint32_t rank = 0; rank < team->size; total += lengths[rank++])
    mine = rank == team->rank ? total : mine;
  char *texts = memset(lua_newuserdatauv(L, total, 0), 0, total);
  memcpy(texts + mine, text, length);
  tl_team_merge(&all, texts, total);
  lua_createtable(L, (int)team->size, 0);
  for (uint32_t rank = 0; rank < team->size; texts += lengths[rank++]) {
    lua_pushlstring(L, texts, lengths[rank]);
    lua_rawseti(L, -2, rank + 1);
  }
  return 1;
}

static int team_note(lua_State *L) {
  const tl_team *team = tl_team_get();
  if (team->size > 1)
    team->note(luaL_checkstring(L, 1), luaL_checkinteger(L, 2), luaL_checkinteger(L, 3));
  return 0;
}

static int team_leave(lua_State *L) {
  (void)L;
  tl_team_set(NULL);
  return 0;
}

static int team_clock(lua_State *L) {
  lua_pushnumber(L, omp_get_wtime());
  return 1;
}

int luaopen_topolua_core_team(lua_State *L) {
  static const luaL_Reg functions[] = {{"place", team_place}, {"gather", team_gather},
                                       {"note", team_note},   {"leave", team_leave},
                                       {"clock", team_clock}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
