#include "host/program/prompt.h"

#include <histedit.h>
#include <lauxlib.h>
#include <locale.h>
#include <stdbool.h>
#include <string.h>

#define PROMPT_TYPE "topolua.prompt"

enum { HISTORY_LINES = 1000 };

typedef struct prompt {
  EditLine *editor;
  History *lines;
  const char *label;
  bool cancelled;
} prompt;

static prompt *prompt_of(EditLine *editor) {
  void *self = NULL;
  el_get(editor, EL_CLIENTDATA, &self);
  return self;
}

static const char *show_label(EditLine *editor) {
  return prompt_of(editor)->label;
}

static unsigned char cancel_line(EditLine *editor, int key) {
  (void)key;
  prompt_of(editor)->cancelled = true;
  return CC_EOF;
}

/* While a line is edited, Ctrl-C is a key: as a signal it would also end the idle worker. */
static void configure(prompt *self) {
  el_set(self->editor, EL_CLIENTDATA, self);
  el_set(self->editor, EL_PROMPT, show_label);
  el_set(self->editor, EL_EDITOR, "emacs");
  el_set(self->editor, EL_SIGNAL, 1);
  el_set(self->editor, EL_HIST, history, self->lines);
  el_set(self->editor, EL_SETTY, "-d", "-intr", NULL);
  el_set(self->editor, EL_ADDFN, "cancel-line", "Abandon the input", cancel_line);
  el_set(self->editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
  el_set(self->editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
  el_set(self->editor, EL_BIND, "^I", "ed-insert", NULL); /* pasted code has tabs */
  el_source(self->editor, NULL);
  el_set(self->editor, EL_BIND, "^C", "cancel-line", NULL);
}

static int prompt_read(lua_State *L) {
  prompt *self = luaL_checkudata(L, 1, PROMPT_TYPE);
  self->label = luaL_checkstring(L, 2);
  self->cancelled = false;
  int count = 0;
  const char *line = el_gets(self->editor, &count);
  if (line && count > 0)
    lua_pushlstring(L, line, strcspn(line, "\n"));
  else
    lua_pushnil(L);
  lua_pushboolean(L, self->cancelled);
  return 2;
}

static int pass_to_history(lua_State *L, int operation) {
  const prompt *self = luaL_checkudata(L, 1, PROMPT_TYPE);
  HistEvent event;
  lua_pushboolean(L, history(self->lines, &event, operation, luaL_checkstring(L, 2)) >= 0);
  return 1;
}

static int prompt_remember(lua_State *L) {
  return pass_to_history(L, H_ENTER);
}

static int prompt_load(lua_State *L) {
  return pass_to_history(L, H_LOAD);
}

static int prompt_save(lua_State *L) {
  return pass_to_history(L, H_SAVE);
}

static int prompt_release(lua_State *L) {
  prompt *self = lua_touserdata(L, 1);
  if (self->editor)
    el_end(self->editor);
  if (self->lines)
    history_end(self->lines);
  return 0;
}

static int prompt_open(lua_State *L) {
  prompt *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (prompt){0};
  luaL_setmetatable(L, PROMPT_TYPE);
  setlocale(LC_CTYPE, ""); /* libedit drops what is not a character in this locale */
  self->lines = history_init();
  self->editor = el_init("topolua", stdin, stdout, stderr);
  if (!self->lines || !self->editor)
    return luaL_error(L, "cannot start the line editor");
  HistEvent event;
  history(self->lines, &event, H_SETSIZE, HISTORY_LINES);
  history(self->lines, &event, H_SETUNIQUE, 1);
  configure(self);
  return 1;
}

static int open_module(lua_State *L) {
  static const luaL_Reg functions[] = {{"open", prompt_open},         {"read", prompt_read},
                                       {"remember", prompt_remember}, {"load", prompt_load},
                                       {"save", prompt_save},         {NULL, NULL}};
  luaL_newlib(L, functions);
  luaL_newmetatable(L, PROMPT_TYPE);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, prompt_release);
  lua_setfield(L, -2, "__gc");
  lua_pop(L, 1);
  return 1;
}

void tl_prompt_add_module(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, open_module);
  lua_setfield(L, -2, "topolua.core.prompt");
  lua_pop(L, 1);
}
