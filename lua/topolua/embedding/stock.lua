-- The public API for a stock Lua, where `require "topolua"` names the C module that loads this.
local registry = require "topolua.registry"

-- The caller has `io`, so keeping files from it would protect nothing.
require("topolua.spec.script").grant_all()

return assert(load(assert(registry.source("topolua")), "=topolua", "t"))()
