/* The racks handle, for the binding that stands them on a floor. */
#ifndef TL_BIND_RACKS_H
#define TL_BIND_RACKS_H

#include "bind/bind.h"
#include "core/cost/racks.h"

/* Raises unless they are finished. */
const tl_racks *tl_bind_racks(lua_State *L, int index);

#endif
