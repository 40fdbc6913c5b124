---@meta
-- src/bind/connectivity.c. Switches count from 0.
local connectivity = {}

---Equal unless the work was given up.
---@class topolua.ConnectivityBounds
---@field lower integer
---@field upper integer
---@field out_of_memory boolean why it was given up; else the budget ran out

---@param graph topolua.CoreGraph
---@param budget? number operations; math.huge never gives up
---@return topolua.ConnectivityBounds
function connectivity.edge(graph, budget) end

---@param graph topolua.CoreGraph
---@param budget? number
---@return topolua.ConnectivityBounds
function connectivity.vertex(graph, budget) end

---The switches from one end to the other.
---@class topolua.DisjointPath
---@field [integer] integer
---@field copies integer disjoint paths through these same switches, on parallel cables

---A largest set of paths that share no cable, or no switch between their ends either.
---@param graph topolua.CoreGraph
---@param from integer
---@param to integer
---@param kind? "links"|"switches"
---@return topolua.DisjointPath[] paths shortest first
---@return integer total the sum of their copies
function connectivity.disjoint_paths(graph, from, to, kind) end

return connectivity
