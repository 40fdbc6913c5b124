-- Slim Fly's shortest paths, from the geometry: two points of different x lie on one line, two
-- lines of different slope meet in one point, and the generators reach the rest of a column.

---@param F topolua.Field
---@param operate fun(a: topolua.Value, b: topolua.Value): topolua.Value
---@return fun(a: integer, b: integer): integer operation on element numbers, remembered
local function on_numbers(F, operate)
  local known, q = {}, F.size
  return function(a, b)
    known[a * q + b] = known[a * q + b] or operate(F(a), F(b)):number()
    return known[a * q + b]
  end
end

---@param F topolua.Field
---@param families table<string, topolua.Family> point and line
---@param generators table<string, topolua.Set> of each, without their negatives
---@return topolua.NextHop
return function(F, families, generators)
  local minus = on_numbers(F, function(a, b)
    return a - b
  end)
  local times = on_numbers(F, function(a, b)
    return a * b
  end)
  local over = on_numbers(F, function(a, b)
    return a / b
  end)

  local function height(m, c, x) -- of line (m, c) at x
    return minus(times(m, x), minus(0, c))
  end

  local function linked(family, a, b) -- within a column
    return generators[family]:has(F(minus(a, b))) or generators[family]:has(F(minus(b, a)))
  end

  local function within_column(here, goal)
    local onward = goal[2]
    while not linked(here.family, here[2], onward) or onward ~= goal[2] and not linked(here.family, onward, goal[2]) do
      onward = (onward + 1) % F.size
    end
    return families[here.family](here[1], onward)
  end

  local point, line = families.point, families.line
  return function(here, goal)
    if here.family == goal.family and here[1] == goal[1] then
      return within_column(here, goal)
    elseif here.family == "point" and goal.family == "point" then
      local m = over(minus(here[2], goal[2]), minus(here[1], goal[1]))
      return line(m, minus(here[2], times(m, here[1])))
    elseif here.family == "line" and goal.family == "line" then
      local x = over(minus(goal[2], here[2]), minus(here[1], goal[1]))
      return point(x, height(here[1], here[2], x))
    elseif here.family == "point" then
      local x, m = here[1], goal[1]
      local c = minus(here[2], times(m, x))
      local crosses = c == goal[2] or linked("line", c, goal[2])
      return crosses and line(m, c) or point(x, height(m, goal[2], x))
    end
    local m, x = here[1], goal[1]
    local y = height(m, here[2], x)
    local crosses = y == goal[2] or linked("point", y, goal[2])
    return crosses and point(x, y) or line(m, minus(goal[2], times(m, x)))
  end
end
