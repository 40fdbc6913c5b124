-- The Moore bound, and the generalized Moore optimum after Rumley, Glick, Hammond, Rodrigues and
-- Bergman (2015). Designs do meet these bounds with equality, so the arithmetic is exact.
local number = require "topolua.number"

local moore = {}

-- A larger bound would not survive being read from JSON as a double.
local LARGEST_BOUND = number.new(10) ^ 300

---How many switches each switch of one layer adds to the next.
---@param degree integer
---@param directed? boolean
---@return integer
local function branching(degree, directed)
  return directed and degree or degree - 1
end

---The most switches that a network of this degree and diameter can have.
---@param degree integer the out-degree, when directed
---@param diameter integer
---@param directed? boolean
---@return topolua.Number? nil past 10^300
function moore.switches(degree, diameter, directed)
  local growth, total = branching(degree, directed), number.new(1)
  if growth <= 1 then
    return total + number.new(degree) * (growth == 1 and diameter or math.min(diameter, 1))
  end
  local layer = number.new(degree)
  for _ = 1, diameter do
    total, layer = total + layer, layer * growth
    if total > LARGEST_BOUND then
      return nil
    end
  end
  return total
end

---Puts the other switches in the nearest layers round one switch that its degree allows.
---@param switches integer
---@param degree integer
---@param directed? boolean
---@return integer? diameter nil when this degree cannot connect them
---@return topolua.Number total of the distances from the one switch
function moore.layers(switches, degree, directed)
  local growth, left, total = branching(degree, directed), switches - 1, number.new(0)
  if growth < 1 and left > degree then
    return nil, total
  elseif growth == 1 then
    local whole, rest = left // degree, left % degree
    return whole + math.min(rest, 1), (number.new(whole) * degree / 2 + rest) * (whole + 1)
  end
  local diameter, layer = 0, math.min(degree, left)
  while left > 0 do
    diameter, left = diameter + 1, left - layer
    total = total + number.new(layer) * diameter
    layer = growth > left // layer and left or layer * growth
  end
  return diameter, total
end

---@class topolua.MooreTarget
---@field switches integer
---@field concentration integer endpoints on each switch
---@field directed? boolean
---@field load? topolua.Numeric the share of full rate that each endpoint injects; 1 by default
---@field adversarial? boolean all traffic goes as far as the diameter

---The least diameter, and the least mean distance between distinct endpoints, at this degree.
---@param target topolua.MooreTarget with at least two endpoints
---@param degree integer
---@return integer? diameter nil when this degree cannot connect the switches
---@return topolua.Number mean
function moore.distances(target, degree)
  local diameter, total = moore.layers(target.switches, degree, target.directed)
  local others = number.new(target.switches) * target.concentration - 1
  return diameter, total * target.concentration / others
end

---@param target topolua.MooreTarget
---@param degree integer
---@return boolean
local function carries(target, degree)
  local diameter, mean = moore.distances(target, degree)
  local hops = target.adversarial and number.new(diameter or 0) or mean
  return hops * (target.load or 1) * target.concentration <= degree
end

---The port count of the smallest switch of a usual size that has `radix` ports.
---@param radix integer
---@return integer
function moore.practical_radix(radix)
  local step = radix <= 48 and 8 or 16
  return (radix + step - 1) // step * step
end

---@class topolua.MooreOptimum
---@field degree integer
---@field diameter integer
---@field mean_distance number
---@field capacity topolua.Numeric each direction of a link counts 1
---@field radix integer
---@field practical_radix integer

---The least degree, from 2 on, at which a perfect network carries the target's traffic.
---@param target topolua.MooreTarget
---@return topolua.MooreOptimum? optimum
---@return string? reason why there is none
function moore.optimum(target)
  local low, high = 2, target.switches - 1
  if high < low then
    return nil, "the generalized Moore bound needs at least 3 switches"
  elseif not carries(target, high) then
    return nil, "single links cannot carry the traffic, even between every pair of switches"
  end
  while low < high do -- a higher degree never lengthens paths, so bisection applies
    local middle = (low + high) // 2
    if carries(target, middle) then
      high = middle
    else
      low = middle + 1
    end
  end
  local diameter, mean = moore.distances(target, low)
  return {
    degree = low,
    diameter = assert(diameter),
    mean_distance = number.tofloat(mean),
    capacity = number.simplest(number.new(target.switches) * low),
    radix = target.concentration + low,
    practical_radix = moore.practical_radix(target.concentration + low),
  }
end

return moore
