---@meta
-- src/bind/racks.c

---@class topolua.CoreRacks
local CoreRacks = {}

---@param at integer
---@param rack integer
function CoreRacks:place(at, rack) end

---@param rule topolua.CoreRule from a switch to its rack
---@return integer? torn a switch that it puts in two racks
function CoreRacks:rule(rule) end

---@return integer? homeless a switch in no rack, which leaves them unfinished
function CoreRacks:finish() end

---@param copies integer
---@return topolua.CoreRacks
function CoreRacks:repeated(copies) end

---@param failed integer[] switches, ascending
---@return topolua.CoreRacks
function CoreRacks:without(failed) end

local racks = {}

---@param switch_count integer
---@return topolua.CoreRacks
function racks.new(switch_count) end

---@param graph topolua.CoreGraph
---@param size integer the most switches in a rack
---@return topolua.CoreRacks
function racks.pack(graph, size) end

---@param graph topolua.CoreGraph
---@param size integer
---@return number
function racks.pack_operations(graph, size) end

return racks, CoreRacks
