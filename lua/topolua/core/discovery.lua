---@meta
-- src/bind/discovery.c.
local discovery = {}

---@param graph topolua.CoreGraph
---@param budget number operations
---@return topolua.CoreGraph graph with verified symmetry, or the same one
function discovery.find(graph, budget) end

return discovery
