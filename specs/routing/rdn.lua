-- A cross link swaps a switch's cluster and its place in it. So to reach a cluster of the other
-- type, go to the place with that cluster's number and cross; from the same type, cross first.

---Of two next hops that are equally good, the one nearer in number. In a product that is dimension
---order, which spreads the load evenly. What is left to choose goes by the goal.
---@param at integer
---@param goal integer
---@param hop integer
---@param other integer
---@return boolean
local function is_preferred(at, goal, hop, other)
  local margin = math.abs(other - at) - math.abs(hop - at)
  return margin > 0 or margin == 0 and (hop < other) == (goal % 2 == 1)
end

---@param base topolua.Graph
---@return fun(at: integer, goal: integer): integer? next_hop on a shortest path
local function shortest_paths(base)
  local before, toward = nil, {}
  local function search(goal)
    if not before then
      before = {}
      for from = 0, base:switch_count() - 1 do
        for _, to in ipairs(base:neighbours(from)) do
          before[to] = before[to] or {}
          table.insert(before[to], from)
        end
      end
    end
    local onward, hops, queue = { [goal] = goal }, { [goal] = 0 }, { goal }
    for _, to in ipairs(queue) do
      for _, from in ipairs(before[to] or {}) do
        if not onward[from] then
          onward[from], hops[from], queue[#queue + 1] = to, hops[to] + 1, from
        elseif hops[from] > hops[to] and is_preferred(from, goal, to, onward[from]) then
          onward[from] = to
        end
      end
    end
    return onward
  end
  return function(at, goal)
    toward[goal] = toward[goal] or search(goal)
    return toward[goal][at]
  end
end

---@param within fun(at: integer, goal: integer): integer? the routing of a cluster
---@param n integer its switches
---@return fun(at: integer, goal: integer): integer?
local function one_level_up(within, n)
  return function(at, goal)
    local kind, cluster, place = at // (n * n), at // n % n, at % n
    local same_kind = kind == goal // (n * n)
    local wanted = not same_kind and goal // n % n or at // n == goal // n and goal % n or place
    if wanted == place then
      return ((1 - kind) * n + place) * n + cluster
    end
    local onward = within(place, wanted)
    return onward and at - place + onward
  end
end

---@param base topolua.Graph
---@param levels integer
---@return topolua.NextHop
return function(base, levels)
  local next_hop, n = shortest_paths(base), base:switch_count()
  for _ = 1, levels do
    next_hop, n = one_level_up(next_hop, n), 2 * n * n
  end
  return function(here, goal)
    return next_hop(here.number, goal.number) --[[@as integer]]
  end
end
