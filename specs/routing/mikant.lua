-- Up until the goal lies below, crossing the mirror once or twice if it must, then down. A hop that
-- may take any digit adds the goal's to its own, which spreads both senders and receivers.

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
    end
    local free = not in_subtree and (level < top or side == goal[1])
    local digit = wanted // places[level] + (free and word // places[level] or 0)
    local onward = with_digit(word, level, digit)
    return level < top and node(side, level + 1, onward) or node(1 - side, top, onward)
  end
end
