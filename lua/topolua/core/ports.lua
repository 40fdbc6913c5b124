---@meta
-- src/bind/ports.c, for topolua.ports.
local ports = {}

---Nothing when there is no such arc.
---@param graph topolua.CoreGraph
---@param from integer
---@param to integer
---@return integer? before the cables from `from` to its lower neighbours
---@return integer? width
function ports.span(graph, from, to) end

---@param graph topolua.CoreGraph
---@return topolua.CoreGraph
function ports.reverse(graph) end

return ports
