-- The problem of the least capacity that carries full uniform traffic. It has a goal for each
-- concentration and degree that the radix and the generalized Moore bound allow. Degrees go in
-- halves: half of the switches may leave a port free.
local errors = require "topolua.errors"
local moore = require "topolua.moore"
local number = require "topolua.number"
local report = require "topolua.report"
local shapes = require "topolua.search.shapes"

local capacity = { MOST_SWITCHES = 1 << 20, MOST_RADIX = 1024 }

-- A degree at which a random graph's mean load is this low needs no higher one beside it.
local EASY_LOAD = 0.7
-- An overload about this small is as good as none when choosing what to try.
local NEAR, FADING = 0.004, 0.0005

---@class topolua.CapacityLayout
---@field concentration integer
---@field width integer cables per link
---@field switches integer the fewest that hold the endpoints

---@class topolua.CapacityGoal: topolua.SearchGoal, topolua.CapacityLayout
---@field stride integer it divides the number of switches
---@field most_switches integer the most worth trying
---@field expected number the mean load of a random graph

---@param goal topolua.CapacityLayout
---@param switches integer
---@return number
local function pair_rate(goal, switches)
  local concentration = goal.concentration
  return concentration * concentration / ((switches * concentration - 1) * goal.width)
end

---Whether a perfect network of this size and degree would carry the traffic.
---@param goal topolua.CapacityLayout
---@param switches integer
---@param degree integer
---@return boolean
local function bound_allows(goal, switches, degree)
  local diameter, total = moore.layers(switches, degree)
  local concentration = goal.concentration
  local supply = number.new(switches * concentration - 1) * (degree * goal.width)
  return diameter ~= nil and total * (concentration * concentration) <= supply
end

---The sum of the distances from one switch of a random regular graph, roughly.
---@param switches integer
---@param degree number
---@return number
local function random_distances(switches, degree)
  local left, arcs, total = switches - 1.0 - degree, degree * (degree - 1.0), switches - 1.0
  while left > 0.5 and arcs > 0.5 do
    local missed = 1 / (1 + arcs / switches / 256)
    for _ = 1, 8 do -- close to exp(-arcs / switches), and the same with every C library
      missed = missed * missed
    end
    total, arcs, left = total + left, left * (1 - missed) * (degree - 1), left * missed
  end
  return total
end

---@param low integer
---@param high integer
---@param holds fun(value: integer): boolean false up to some value, and true from there on
---@return integer that value, or `high` + 1
local function first_where(low, high, holds)
  while low <= high do
    local middle = (low + high) // 2
    if holds(middle) then
      high = middle - 1
    else
      low = middle + 1
    end
  end
  return low
end

---Links are trunked only where even a complete graph would need it.
---@param endpoints integer
---@param concentration integer
---@param radix integer
---@return topolua.CapacityLayout layout
---@return integer least degree
---@return integer most degree; less than the least when none will do
local function degrees(endpoints, concentration, radix)
  local switches = (endpoints + concentration - 1) // concentration
  local width = (concentration * concentration - 1) // (switches * concentration - 1) + 1
  local layout = { concentration = concentration, width = width, switches = switches }
  local most = math.min((radix - concentration) // width, switches - 1)
  if most < 1 or switches > capacity.MOST_SWITCHES or not bound_allows(layout, switches, most) then
    return layout, 1, 0
  end
  local least = first_where(1, most, function(degree)
    return bound_allows(layout, switches, degree)
  end)
  return layout, least, most
end

---@param layout topolua.CapacityLayout
---@param degree integer
---@param halved boolean
---@return topolua.CapacityGoal? nil when the bound rules it out
local function new_goal(layout, degree, halved)
  local stride = halved and 4 or 1 + degree % 2 -- every link has two ends
  local switches = (layout.switches + stride - 1) // stride * stride
  local mean_degree = halved and degree - 0.5 or degree
  local hops = random_distances(switches, mean_degree)
  return bound_allows(layout, switches, degree)
      and {
        concentration = layout.concentration,
        width = layout.width,
        switches = switches,
        stride = stride,
        degree = degree,
        halved = halved,
        expected = hops * pair_rate(layout, switches) / mean_degree,
        elites = {},
      }
    or nil
end

---Half degrees lie only between whole ones that the bound allows, so none undercuts the bound.
---@param endpoints integer more than `radix`
---@param radix integer
---@return topolua.CapacityGoal[]
local function list_goals(endpoints, radix)
  local goals = {}
  for concentration = 1, radix - 1 do
    local layout, least, most = degrees(endpoints, concentration, radix)
    for degree = least, most do
      local goal = new_goal(layout, degree, false)
      goals[#goals + 1] = degree > least and new_goal(layout, degree, true) or nil
      goals[#goals + 1] = goal
      if goal and goal.expected < EASY_LOAD and degree > least + 1 then
        break
      end
    end
  end
  return goals
end

---@param endpoints integer
---@param radix integer too small for them
local function refuse(endpoints, radix)
  local needed = first_where(radix + 1, capacity.MOST_RADIX, function(ports)
    return endpoints <= ports or #list_goals(endpoints, ports) > 0
  end)
  local served = first_where(radix + 1, endpoints, function(count)
    return #list_goals(count, radix) == 0
  end) - 1
  local message = "no regular direct network of radix %d and up to %s switches carries full "
    .. "traffic for %s endpoints, by the generalized Moore bound: %slower --endpoints to %s or less"
  error(errors.new(
    "failed",
    message:format(
      radix,
      report.number(capacity.MOST_SWITCHES),
      report.number(endpoints),
      needed <= capacity.MOST_RADIX and ("raise --radix to %d or more, or "):format(needed) or "",
      report.number(served)
    )
  ))
end

---@param goal topolua.CapacityGoal
---@param switches integer
---@return integer
local function capacity_of(goal, switches)
  return (switches * goal.degree - (goal.halved and switches // 2 or 0)) * goal.width
end

---@class topolua.CapacityProblem: topolua.SearchProblem
---@field goals topolua.CapacityGoal[]
---@field bound integer no regular direct network within the radix has less capacity
local Problem = {}
Problem.__index = Problem

---@param goal topolua.CapacityGoal
---@return number
function Problem:weight(goal)
  local elite, least = goal.elites[1], capacity_of(goal, goal.switches)
  -- Hope fades try by try, so that one poor shape does not condemn a goal.
  local hope = math.max(goal.expected - 0.97, 0) / 4 + FADING * (goal.tries or 0)
  local distance = math.min(elite and elite.excess or hope, hope) + NEAR
  if self.best then
    return math.sqrt(1 - least / self.best.capacity) / (distance * distance)
  end
  local thrift = self.bound / least
  distance = distance + math.max(goal.expected - 0.85, 0) -- first secure some design
  return thrift * thrift * thrift * thrift / (distance * distance)
end

---@param goal topolua.CapacityGoal
---@param random topolua.SearchRandom
---@return integer
function Problem.draw_switches(_, goal, random)
  local share, stride = random:unit(), goal.stride
  local choices = (goal.most_switches - goal.switches) // stride + 1
  return goal.switches + math.floor(share * share * choices) * stride
end

---@param goal topolua.CapacityGoal
---@param task topolua.AnnealTask
---@return number energy of one hop more from each base switch
function Problem.aim(_, goal, task)
  task.pair_rate = pair_rate(goal, shapes.switches(task.shape))
  return task.pair_rate / goal.degree
end

---@param goal topolua.CapacityGoal
---@param trial topolua.SearchTrial
---@return boolean
function Problem:could_win(goal, trial)
  return not self.best or capacity_of(goal, shapes.switches(trial.shape)) < self.best.capacity
end

---@param goal topolua.CapacityGoal
---@param trial topolua.SearchTrial
function Problem:consider(goal, trial)
  -- The more bundles there are to balance, the longer the same overload takes to remove.
  local bundles = trial.shape.base_count * goal.degree / (2 * trial.period) + 1
  trial.excess = (trial.outcome.energy - 1) * math.sqrt(bundles / 8)
  if not trial.outcome.met or not self:could_win(goal, trial) then
    return
  end
  local total, open = capacity_of(goal, shapes.switches(trial.shape)), {}
  self.best = {
    shape = trial.shape,
    outcome = trial.outcome,
    concentration = goal.concentration,
    width = goal.width,
    capacity = total,
  }
  for _, other in ipairs(self.goals) do
    other.most_switches = math.min(other.most_switches, 2 * (total - 1) // capacity_of(other, 2))
    open[#open + 1] = other.most_switches >= other.switches and other or nil
  end
  self.goals = open
end

---@param endpoints integer
---@return topolua.CapacityProblem
local function one_switch(endpoints)
  local best = {
    shape = { m = 1, n = 1, r = 1, multiplier = 1, base_count = 1, degree = 0 },
    outcome = { darts = {}, diameter = 0, peak = 0 },
    concentration = endpoints,
    width = 1,
    capacity = 0,
  }
  return setmetatable({ goals = {}, bound = 0, best = best }, Problem)
end

---Raises "failed" when the bound rules out every design.
---@param endpoints integer
---@param radix integer
---@return topolua.CapacityProblem
function capacity.problem(endpoints, radix)
  if endpoints <= radix then
    return one_switch(endpoints)
  end
  local goals, bound = list_goals(endpoints, radix), math.maxinteger
  if #goals == 0 then
    refuse(endpoints, radix)
  end
  for _, goal in ipairs(goals) do
    -- A few more switches than are needed may have a much better group.
    local most = goal.switches + math.max(goal.switches // 32, 4)
    goal.most_switches = first_where(goal.switches + 1, most, function(switches)
      return not bound_allows(goal, switches, goal.degree)
    end) - 1
    local fewest = (endpoints + goal.concentration - 1) // goal.concentration
    bound = goal.halved and bound or math.min(bound, capacity_of(goal, fewest))
  end
  return setmetatable({ goals = goals, bound = bound }, Problem)
end

return capacity
