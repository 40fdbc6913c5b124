/* What port numbering asks of a graph once per cable, which would take a whole row in Lua. */
#include "bind/bind.h"

static int ports_span(lua_State *L) {
  const tl_graph *graph = tl_bind_graph(L, 1);
  uint32_t from = (uint32_t)tl_bind_count(L, 2, graph->switch_count - 1);
  uint32_t to = (uint32_t)tl_bind_count(L, 3, graph->switch_count - 1);
  uint64_t arc = tl_graph_find_arc(graph, from, to), first = tl_graph_row_begin(graph, from);
  if (arc == TL_NO_ARC)
    return 0;
  uint64_t before = (arc - first) * tl_graph_uniform_width(graph);
  for (uint64_t earlier = before > 0 ? arc : first; earlier < arc; earlier++)
    before += tl_graph_width(graph, earlier);
  lua_pushinteger(L, (lua_Integer)before);
  lua_pushinteger(L, tl_graph_width(graph, arc));
  return 2;
}

static int ports_reverse(lua_State *L) {
  const tl_graph *graph = tl_bind_graph(L, 1);
  tl_bind_check(L, tl_graph_reverse(graph, tl_bind_new_graph(L)));
  return 1;
}

int luaopen_topolua_core_ports(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"span", ports_span}, {"reverse", ports_reverse}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
