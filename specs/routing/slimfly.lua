-- Slim Fly's shortest paths, from the geometry: two points of different x lie on one line, two
-- lines of different slope meet in one point, and the generators reach the rest of a column.

---A table asks for millions of hops, so whatever goes through the DSL is worked out only once.
---@param q integer
---@param compute fun(a: integer, b: integer): any
---@return fun(a: integer, b: integer): any
local function remembered(q, compute)
  local known = {}
  return function(a, b)
    if known[a * q + b] == nil then
      known[a * q + b] = compute(a, b)
    end
    return known[a * q + b]
  end
end

---The points, or the lines. A column is those that share their first coordinate.
---@param F topolua.Field
---@param family topolua.Family
---@param generators topolua.Set without their negatives
---@return table
local function half(F, family, generators)
  local at = remembered(F.size, function(column, place)
    return family(column, place):number()
  end)
  local linked = remembered(F.size, function(a, b)
    return generators:contains(F(a) - F(b)) or generators:contains(F(b) - F(a))
  end)
  local within = remembered(F.size, function(from, to)
    local onward = to
    while not (linked(from, onward) and (onward == to or linked(onward, to))) do
      onward = (onward + 1) % F.size
    end
    return onward
  end)
  return { at = at, linked = linked, within = within }
end

---@param F topolua.Field
---@param point topolua.Family
---@param line topolua.Family
---@param even topolua.Set the generators of the points' links
---@param odd topolua.Set those of the lines' links
---@return topolua.NextHop
return function(F, point, line, even, odd)
  local points, lines = half(F, point, even), half(F, line, odd)
  local minus = remembered(F.size, function(a, b)
    return (F(a) - F(b)):number()
  end)
  local times = remembered(F.size, function(a, b)
    return (F(a) * F(b)):number()
  end)
  local over = remembered(F.size, function(a, b)
    return (F(a) / F(b)):number()
  end)

  local function height(a_line, x)
    return minus(times(a_line[1], x), minus(0, a_line[2]))
  end

  local function intercept(a_point, m)
    return minus(a_point[2], times(m, a_point[1]))
  end

  return function(here, goal)
    local own, column = here.family == "point" and points or lines, here[1]
    if here.family == goal.family and column == goal[1] then
      return own.at(column, own.within(here[2], goal[2]))
    elseif here.family == "point" and goal.family == "point" then
      local m = over(minus(here[2], goal[2]), minus(column, goal[1]))
      return lines.at(m, intercept(here, m))
    elseif here.family == "line" and goal.family == "line" then
      local x = over(minus(goal[2], here[2]), minus(column, goal[1]))
      return points.at(x, height(here, x))
    elseif here.family == "point" then
      local c = intercept(here, goal[1])
      local crosses = c == goal[2] or lines.linked(c, goal[2])
      return crosses and lines.at(goal[1], c) or points.at(column, height(goal, column))
    end
    local y = height(here, goal[1])
    local crosses = y == goal[2] or points.linked(y, goal[2])
    return crosses and points.at(goal[1], y) or lines.at(column, intercept(goal, column))
  end
end
