/* topolua.core.process: starts programs, never through a shell. A child always execs, because a
 * bare fork after an OpenMP region hangs. */
#include "bind/bind.h"
#include "core/base/work.h"
#include "host/channel.h"
#include "host/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The strings stay alive in the list at `index`; the array is pushed. */
static char **check_words(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  size_t count = lua_rawlen(L, index);
  char **words = lua_newuserdatauv(L, (count + 1) * sizeof(char *), 0);
  for (size_t i = 0; i < count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TSTRING, index, "not text");
    words[i] = (char *)lua_tostring(L, -1);
    luaL_argcheck(L, strlen(words[i]) == lua_rawlen(L, -1), index, "holds a zero byte");
    lua_pop(L, 1);
  }
  words[count] = NULL;
  return words;
}

static int optional_descriptor(lua_State *L, int index) {
  if (lua_isnil(L, index))
    return -1;
  luaL_Stream *stream = luaL_checkudata(L, index, LUA_FILEHANDLE);
  luaL_argcheck(L, stream->closef, index, "closed file");
  return fileno(stream->f);
}

static int push_started(lua_State *L, int failure, pid_t child) {
  errno = failure;
  if (failure)
    return luaL_fileresult(L, 0, NULL);
  lua_pushinteger(L, child);
  return 1;
}

static int process_start(lua_State *L) {
  lua_settop(L, 6);
  char **words = check_words(L, 1), **environment = check_words(L, 2);
  if (!words[0])
    return luaL_argerror(L, 1, "names no program");
  const char *folder = luaL_optstring(L, 3, NULL);
  int streams[] = {optional_descriptor(L, 4), optional_descriptor(L, 5), optional_descriptor(L, 6)};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; stream++)
    if (streams[stream] >= 0)
      posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  if (folder)
    posix_spawn_file_actions_addchdir_np(&actions, folder);
  pid_t child = 0;
  int failure = posix_spawnp(&child, words[0], &actions, NULL, words, environment);
  posix_spawn_file_actions_destroy(&actions);
  return push_started(L, failure, child);
}

static int process_start_worker(lua_State *L) {
  const tl_guard *guard = tl_guard_of(L);
  if (!guard || !guard->stop)
    tl_bind_check(L, TL_FAIL(TL_INVALID, "worker processes need the topolua program"));
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return luaL_fileresult(L, 0, NULL);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], TL_WORKER_CHANNEL);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  char *words[] = {"topolua", TL_WORKER_ARGUMENT, NULL};
  pid_t child = 0;
  int failure = posix_spawn(&child, "/proc/self/exe", &actions, NULL, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure) {
    close(ends[0]);
    return push_started(L, failure, child);
  }
  lua_pushinteger(L, child);
  lua_pushinteger(L, ends[0]);
  return 2;
}

static pid_t check_child(lua_State *L) {
  pid_t child = (pid_t)tl_bind_count(L, 1, INT32_MAX);
  luaL_argcheck(L, child > 0, 1, "not a process");
  return child;
}

static int process_wait(lua_State *L) {
  pid_t child = check_child(L);
  int status = 0;
  for (;;) {
    if (tl_work_interrupted())
      kill(child, SIGINT);
    if (waitpid(child, &status, 0) >= 0)
      break;
    if (errno != EINTR)
      return luaL_error(L, "lost a child process: %s", strerror(errno));
  }
  lua_pushinteger(L, WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
  lua_pushstring(L, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL);
  return 2;
}

static int process_terminate(lua_State *L) {
  kill(check_child(L), SIGTERM);
  return 0;
}

static int process_environment(lua_State *L) {
  lua_newtable(L);
  for (int i = 0; environ[i]; i++) {
    lua_pushstring(L, environ[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

int luaopen_topolua_core_process(lua_State *L) {
  static const luaL_Reg functions[] = {{"start", process_start},
                                       {"start_worker", process_start_worker},
                                       {"wait", process_wait},
                                       {"terminate", process_terminate},
                                       {"environment", process_environment},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
