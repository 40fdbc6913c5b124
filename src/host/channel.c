#include "host/channel.h"

#include "bind/bind.h"
#include "core/base/work.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { INTERRUPT_POLL_MILLISECONDS = 100 };

static bool send_all(int channel, const char *bytes, uint64_t length) {
  while (length > 0) {
    ssize_t sent = send(channel, bytes, length, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR)
      return false;
    if (sent > 0) {
      bytes += sent;
      length -= sent;
    }
  }
  return true;
}

static bool receive_all(int channel, char *bytes, uint64_t length) {
  while (length > 0) {
    ssize_t received = recv(channel, bytes, length, 0);
    if (received == 0 || (received < 0 && errno != EINTR))
      return false;
    if (received > 0) {
      bytes += received;
      length -= received;
    }
  }
  return true;
}

bool tl_channel_send(int channel, const char *message, uint64_t length) {
  return send_all(channel, (const char *)&length, sizeof length) &&
         send_all(channel, message, length);
}

static int channel_send(lua_State *L) {
  size_t length;
  const char *message = luaL_checklstring(L, 2, &length);
  lua_pushboolean(L, tl_channel_send((int)luaL_checkinteger(L, 1), message, length));
  return 1;
}

static int channel_receive(lua_State *L) {
  int channel = (int)luaL_checkinteger(L, 1);
  uint64_t length = 0;
  luaL_Buffer buffer;
  if (receive_all(channel, (char *)&length, sizeof length) &&
      receive_all(channel, luaL_buffinitsize(L, &buffer, length), length))
    luaL_pushresultsize(&buffer, length);
  else
    lua_pushnil(L);
  return 1;
}

static int channel_wait(lua_State *L) {
  bool patient = lua_isnoneornil(L, 2);
  double asked = patient ? INTERRUPT_POLL_MILLISECONDS : ceil(1000 * luaL_checknumber(L, 2));
  int milliseconds = (int)fmin(fmax(asked, 0), INTERRUPT_POLL_MILLISECONDS);
  uint32_t count;
  const uint32_t *channels = tl_bind_list(L, 1, INT32_MAX, &count);
  luaL_argcheck(L, count > 0, 1, "nothing to wait for");
  struct pollfd *watched = tl_bind_scratch(L, count, sizeof *watched);
  for (uint32_t i = 0; i < count; i++)
    watched[i] = (struct pollfd){.fd = (int)channels[i], .events = POLLIN};
  do {
    poll(watched, count, milliseconds);
    tl_bind_check(L, tl_work_status());
    for (uint32_t i = 0; i < count; i++)
      if (watched[i].revents) {
        lua_pushinteger(L, (lua_Integer)i + 1);
        return 1;
      }
  } while (patient);
  lua_pushnil(L);
  return 1;
}

static int channel_close(lua_State *L) {
  close((int)luaL_checkinteger(L, 1));
  return 0;
}

int luaopen_topolua_core_channel(lua_State *L) {
  static const luaL_Reg functions[] = {{"send", channel_send},
                                       {"receive", channel_receive},
                                       {"wait", channel_wait},
                                       {"close", channel_close},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  tl_bind_set_integer(L, "parent", TL_WORKER_CHANNEL);
  return 1;
}
