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
---@param point topolua.Family
---@param line topolua.Family
---@param even topolua.Set the generators of points' links, without their negatives
---@param odd topolua.Set those of lines' links
---@return topolua.NextHop
return function(F, point, line, even, odd)
  local families, generators = { point = point, line = line }, { point = even, line = odd }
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
    return generators[family]:contains(minus(a, b)) or generators[family]:contains(minus(b, a))
  end

  local function within_column(here, goal)
    local family, from, to = here.family, here[2], goal[2]
    for offset = 0, F.size - 1 do
      local onward = (to + offset) % F.size
      if linked(family, from, onward) and (onward == to or linked(family, onward, to)) then
        return families[family](here[1], onward)
      end
    end
  end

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
