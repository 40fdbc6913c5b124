-- Looks for undeclared symmetry, with a share of the work that it could save.
local discovery = require "topolua.discovery"
local evaluation = require "topolua.evaluation"
local failures = require "topolua.stages.failures"
local network = require "topolua.network"

local stage = { order = 11 }

-- Operations per arc for each switch that a metric searches from.
local SEARCH_COST = { distance = 1 / 32, load = 0.5, capacity = 0.5, bisection = 0.5, diversity = 4 }
SEARCH_COST.bounds = SEARCH_COST.distance

local BUDGET_SHARE, LEAST_BUDGET, MOST_BUDGET = 0.5, 1e7, 3e10

---@param options table
---@return number
local function search_cost(options)
  local cost = 0
  for _, name in ipairs(evaluation.select(options.metrics)) do
    cost = math.max(cost, SEARCH_COST[name] or 0)
  end
  return cost
end

---@param built topolua.Network
---@param options table
---@return topolua.Network
function stage.apply(built, options)
  local shape = built.core:shape()
  if shape.symmetric or options.no_symmetry or options.unmeasured or failures.is_asked(options) then
    return built
  end
  local budget = BUDGET_SHARE * search_cost(options) * shape.switches * shape.arcs
  if budget < LEAST_BUDGET then
    return built
  end
  local found = discovery.symmetric(built.core, math.min(budget, MOST_BUDGET))
  return found == built.core and built or network.with(built, { core = found })
end

return stage
