---@meta
-- The functions of src/bind/distance.c.

---@alias topolua.CoreCount integer|string decimal digits, when it is too large for an integer

---Over ordered pairs of distinct switches or endpoints; estimates when `samples` is set.
---@class topolua.CoreDistances
---@field reachable topolua.CoreCount
---@field unreachable topolua.CoreCount
---@field sum topolua.CoreCount
---@field mean? number
---@field diameter_lower? integer nil when some pair is unreachable
---@field diameter_upper? integer nil also when that may be so
---@field histogram? topolua.CoreCount[] from distance 0
---@field samples? integer
---@field sum_error? number
---@field mean_error? number

local distance = {}

---@param graph topolua.CoreGraph
---@param longest integer a histogram that goes past this distance is left out
---@param exact? boolean never sample
---@param budget? number operations past which it samples; by default about a minute's worth
---@return topolua.CoreDistances switches
---@return topolua.CoreDistances endpoints not counting their own cables
function distance.measure(graph, longest, exact, budget) end

---@param graph topolua.CoreGraph
---@param source integer
---@return table<integer, integer> hops by switch, from 0; nil where no path leads
function distance.from(graph, source) end

return distance
