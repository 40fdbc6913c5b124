-- Up until the goal lies below, crossing the mirror once or twice if it must, then down. Each hop
-- takes its free digit from the goal, which spreads destinations over the upper switches.

---@param node topolua.Family
---@param k integer
---@param top integer the highest level
---@return topolua.NextHop
return function(node, k, top)
  local places = { [0] = 1 }
  for position = 1, top do
    places[position] = places[position - 1] * k
  end

  local function with_digit(word, position, digit)
    return word + (digit % k - word // places[position] % k) * places[position]
  end

  return function(here, goal)
    local side, level, word = here[1], here[2], here[3]
    local span, wanted = places[math.max(level, goal[2])], goal[3]
    local in_subtree = side == goal[1] and word // span == wanted // span
    if in_subtree and (level > goal[2] or (word - wanted) % places[level] ~= 0) then
      return node(side, level - 1, with_digit(word, level - 1, wanted // places[level - 1]))
    elseif level < top then
      return node(side, level + 1, with_digit(word, level, wanted // places[level]))
    end
    -- On the way out and back, adding our own digit spreads both crossings.
    local digit = wanted // places[top] + (side == goal[1] and word // places[top] or 0)
    return node(1 - side, top, with_digit(word, top, digit))
  end
end
