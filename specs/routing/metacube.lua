-- A switch corrects its own field bit by bit, then heads for the nearest class whose field is still
-- wrong, leaving the goal's class for last. With k = 1 this is the Dual-Cube's routing.

---@param k integer bits of the class, which are the top ones of a switch's number
---@param m integer bits of each field
---@return topolua.NextHop
return function(k, m)
  local class_shift, field_mask = m << k, (1 << m) - 1
  local weight = { [0] = 0 } -- the bits set in a class
  for class = 1, (1 << k) - 1 do
    weight[class] = weight[class >> 1] + (class & 1)
  end
  return function(here, goal)
    local class, last, wrong = here[1], goal[1], here.number ~ goal.number
    local own = wrong & field_mask << class * m
    if own ~= 0 then
      return here.number ~ own & -own
    end
    local chosen, least = last, math.huge
    for other = 0, (1 << k) - 1 do
      -- Of those equally near, the farthest from the last goes first.
      local cost = weight[other ~ class] * (k + 1) - weight[other ~ last]
      if other ~= last and wrong >> other * m & field_mask ~= 0 and cost < least then
        chosen, least = other, cost
      end
    end
    local steps = class ~ chosen
    return here.number ~ (steps & -steps) << class_shift
  end
end
