#include "host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TEMPORARIES = 16 };

/* Fixed storage, because a signal handler reads it. */
static struct temporary {
  atomic_bool taken, named;
  char path[PATH_MAX];
} temporaries[MOST_TEMPORARIES];

void tl_files_remove_temporaries(void) {
  for (int i = 0; i < MOST_TEMPORARIES; i++)
    if (temporaries[i].named)
      unlink(temporaries[i].path);
}

static void release(struct temporary *slot) {
  slot->named = false;
  slot->taken = false;
}

static int create_in(struct temporary *slot, const char *folder) {
  static atomic_uint serial;
  int descriptor;
  do {
    slot->named = false;
    snprintf(slot->path, PATH_MAX, "%s/.topolua-%d-%u.tmp", folder, (int)getpid(), serial++);
    slot->named = true;
    descriptor = open(slot->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor < 0 && errno == EEXIST);
  return descriptor;
}

static int files_create_temporary(lua_State *L) {
  const char *folder = luaL_checkstring(L, 1), *target = luaL_checkstring(L, 2);
  struct stat old;
  bool replaces = stat(target, &old) == 0;
  if (replaces && access(target, W_OK) != 0)
    return luaL_fileresult(L, 0, NULL);
  struct temporary *slot = temporaries;
  while (atomic_exchange(&slot->taken, true))
    if (++slot == temporaries + MOST_TEMPORARIES)
      return luaL_error(L, "too many files are being written at once");
  int descriptor = create_in(slot, folder);
  if (descriptor < 0) {
    release(slot);
    return luaL_fileresult(L, 0, NULL);
  }
  if (replaces)
    fchmod(descriptor, old.st_mode & 0777);
  close(descriptor);
  lua_pushstring(L, slot->path);
  return 1;
}

static int files_remove_temporary(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  for (struct temporary *slot = temporaries; slot < temporaries + MOST_TEMPORARIES; slot++)
    if (slot->named && strcmp(slot->path, path) == 0) {
      unlink(path);
      release(slot);
    }
  return 0;
}

static FILE *check_file(lua_State *L) {
  luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  luaL_argcheck(L, stream->closef, 1, "closed file");
  return stream->f;
}

static int files_flush(lua_State *L) {
  FILE *file = check_file(L);
  if (fflush(file) != 0)
    return luaL_fileresult(L, 0, NULL);
  if (!ferror(file))
    return luaL_fileresult(L, 1, NULL);
  lua_pushnil(L);
  lua_pushliteral(L, "a write failed; the disk may be full");
  return 2;
}

static int files_is_terminal(lua_State *L) {
  lua_pushboolean(L, isatty(fileno(check_file(L))));
  return 1;
}

static int files_real_path(lua_State *L) {
  char resolved[PATH_MAX];
  if (!realpath(luaL_checkstring(L, 1), resolved))
    return luaL_fileresult(L, 0, NULL);
  lua_pushstring(L, resolved);
  return 1;
}

int luaopen_topolua_core_files(lua_State *L) {
  static const luaL_Reg functions[] = {{"create_temporary", files_create_temporary},
                                       {"remove_temporary", files_remove_temporary},
                                       {"flush", files_flush},
                                       {"is_terminal", files_is_terminal},
                                       {"real_path", files_real_path},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
