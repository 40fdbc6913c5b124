---@meta
-- src/bind/canonical.c.
local canonical = {}

---Isomorphic graphs become equal when renumbered by their orders.
---@param graph topolua.CoreGraph undirected; widths, classes and endpoints are not looked at
---@param colours integer[] switch 0's first
---@return integer[] switches
function canonical.order(graph, colours) end

return canonical
