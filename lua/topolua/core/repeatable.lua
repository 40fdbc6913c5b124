---@meta topolua.core.repeatable
-- Stand-ins for the parts of Lua's library whose results differ from run to run.
local repeatable = {}

---As tostring, with a type's name in place of an address.
---@param value any
---@return string
function repeatable.tostring(value) end

---A SplitMix64 generator that refuses to draw until it is seeded.
---@return fun(low?: integer, high?: integer): number random
---@return fun(seed: integer) randomseed
function repeatable.generator() end

return repeatable
