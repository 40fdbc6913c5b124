---@meta
-- src/bind/diversity.c.
local diversity = {}

---@class topolua.HugeCount
---@field value number math.huge past the range of a double
---@field log10 number

---Over the ordered pairs of switches that a path joins. Errors are half a 95% interval.
---@class topolua.PathCounts
---@field min topolua.HugeCount
---@field mean topolua.HugeCount
---@field max topolua.HugeCount
---@field single_share number
---@field samples integer 0 when exact
---@field mean_error number as a share of the mean
---@field single_error number

---@param graph topolua.CoreGraph
---@param kind "shortest"|"link_disjoint"|"switch_disjoint"
---@param seed integer
---@param budget? number operations
---@return topolua.PathCounts? counts nil when no joined pair was seen
function diversity.count(graph, kind, seed, budget) end

return diversity
