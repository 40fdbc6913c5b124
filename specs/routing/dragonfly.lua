-- Local, global, local: to a switch that has a cable to the goal's group, across, and to the goal.
-- Where two groups share several cables, the seats of both ends pick one, which spreads the load
-- over the cables and over the local links at their far ends.

---@param node topolua.Family
---@param args table the dragonfly's parameters
---@param used integer global ports in use in each group
---@return topolua.NextHop
return function(node, args, used)
  local others, palmtree = args.g - 1, args.wiring == "palmtree"

  local function first_port(from, to)
    return palmtree and (to - from - 1) % args.g or to < from and to or to - 1
  end

  return function(here, goal)
    local group, far = here[1], goal[1]
    if group == far then
      return goal.number
    end
    local first, all, own = first_port(group, far), {}, {}
    local turn = here[2] -- counts the lower seats that have no cable to that group
    for port = first, used - 1, others do
      local seat = port // args.h
      all[#all + 1] = seat
      own[#own + 1] = seat == here[2] and port or nil
      turn = seat < here[2] and turn - 1 or turn
    end
    if #own == 0 then
      return node(group, all[(goal[2] + turn) % #all + 1])
    end
    local port = own[goal[2] % #own + 1]
    local far_port = palmtree and used - 1 - port or port - first + first_port(far, group)
    return node(far, far_port // args.h)
  end
end
