-- How many cables each class of link needs so that none is overloaded (after Rumley et al. 2015).
local core = require "topolua.core.loads"
local loads = require "topolua.loads"
local network = require "topolua.network"
local report = require "topolua.report"

local dimensioning = {}

-- Rounding error must not buy a cable. Real excesses are as small as 4e-5.
local ROUNDING = 1e-9

---@class topolua.Dimensions
---@field network topolua.Network with these widths
---@field widths integer[] by class
---@field arcs integer[] by class: directions of links, whatever their width
---@field suffice boolean else another round must check them

-- By the graph that has them, so that `capacity` does not repeat the work of `--trunk auto`.
---@type table<topolua.CoreGraph, { options: table, dimensions: topolua.Dimensions }>
local settled = setmetatable({}, { __mode = "k" })

---@param list integer[]
---@param value integer
---@return boolean
local function all_equal(list, value)
  for _, item in ipairs(list) do
    if item ~= value then
      return false
    end
  end
  return true
end

---True when these widths give all the shortest paths of a pair the same number of parallel copies,
---so that an even split is that of single cables. In a product of single-class factors, such paths
---all take the same number of hops in each class.
---@param built topolua.Network
---@param widths integer[]
---@return boolean
local function favours_no_path(built, widths)
  local shape = built.core:shape()
  return shape.factors == shape.classes or all_equal(widths, widths[1])
end

---The same network when it has these widths already, so that its loads are not computed again.
---@param built topolua.Network
---@param widths integer[]
---@return topolua.Network
local function trunked(built, widths)
  if table.concat(widths, " ") == table.concat(core.class_widths(built.core) or {}, " ") then
    return built
  end
  return network.trunk(built, widths)
end

---The loads that single cables would have, or ones that differ from them only by the widths given.
---@param built topolua.Network
---@param options table
---@param ones integer[]
---@return topolua.LoadSummary
---@return integer[] widths
local function first_loads(built, options, ones)
  local widths = core.class_widths(built.core)
  if widths and favours_no_path(built, widths) then
    local summary = loads(built, options, true)
    if summary.by_path or all_equal(widths, 1) then
      return summary, widths
    end
  end
  return loads(trunked(built, ones), options, true), ones
end

---Raises `widths` to carry loads that were routed over `routed_widths`.
---@param widths integer[]
---@param summary topolua.LoadSummary
---@param routed_widths integer[]
---@param share number of the full rate
---@return integer[] wider
---@return integer? widest of those raised; nil when all sufficed
local function widen(widths, summary, routed_widths, share)
  local wider, widest = {}, nil
  for class, figures in ipairs(summary.classes) do
    local needed = math.ceil(share * figures.max * routed_widths[class] - ROUNDING)
    wider[class] = math.max(widths[class], needed)
    if wider[class] > widths[class] then
      widest = math.max(widest or 0, wider[class])
    end
  end
  return wider, widest
end

---@param built topolua.Network
---@param widths integer[]
---@param summary topolua.LoadSummary
---@param routed_widths integer[]
---@param share number
---@return topolua.Dimensions?
---@return string? reason
local function widened(built, widths, summary, routed_widths, share)
  if summary.reason then
    return nil, summary.reason
  end
  local wider, widest = widen(widths, summary, routed_widths, share)
  if widest and widest > core.MAX_WIDTH then
    local reason = "a link would need %s cables, past the fixed limit of %s"
    return nil, reason:format(report.number(widest), report.number(core.MAX_WIDTH))
  end
  local arcs = {}
  for class, figures in ipairs(summary.classes) do
    arcs[class] = figures.arcs
  end
  return { network = trunked(built, wider), widths = wider, arcs = arcs, suffice = not widest }
end

---The first round: what the loads on single cables call for, whatever widths the network has.
---Later rounds only widen, so each round's widths are lower bounds on the last one's.
---@param built topolua.Network
---@param options table
---@param share number of the full rate that is to be carried
---@return topolua.Dimensions?
---@return string? reason why there are none
function dimensioning.first_round(built, options, share)
  local ones = network.widths(built, 1)
  local summary, routed_widths = first_loads(built, options, ones)
  local dimensions, reason = widened(built, ones, summary, routed_widths, share)
  if dimensions and summary.by_path and favours_no_path(built, dimensions.widths) then
    dimensions.suffice = true
  end
  return dimensions, reason
end

---Routes again over the widths of an earlier round, and widens what is overloaded now.
---@param built topolua.Network with those widths
---@param options table
---@param share number
---@return topolua.Dimensions?
---@return string? reason
function dimensioning.next_round(built, options, share)
  local widths = assert(core.class_widths(built.core))
  return widened(built, widths, loads(built, options, true), widths, share)
end

---Goes through rounds until no cable's load exceeds 1.
---@param built topolua.Network
---@param options table
---@return topolua.Dimensions?
---@return string? reason why there are none
function dimensioning.find(built, options)
  local earlier = settled[built.core]
  if earlier and earlier.options == options then
    return earlier.dimensions
  end
  local dimensions, reason = dimensioning.first_round(built, options, 1)
  while dimensions and not dimensions.suffice do
    dimensions, reason = dimensioning.next_round(dimensions.network, options, 1)
  end
  if dimensions then
    settled[dimensions.network.core] = { options = options, dimensions = dimensions }
  end
  return dimensions, reason
end

return dimensioning
