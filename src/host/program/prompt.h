/* topolua.core.prompt: line editing and history, by libedit. */
#ifndef TL_HOST_PROGRAM_PROMPT_H
#define TL_HOST_PROGRAM_PROMPT_H

#include <lua.h>

/* Lets `require` find the module. It may raise. */
void tl_prompt_add_module(lua_State *L);

#endif
