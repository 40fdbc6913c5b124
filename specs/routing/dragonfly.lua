-- Local, global, local: to a switch that has a cable to the goal's group, across, and to the goal.
-- Where two groups share several cables, the goal's seat picks one.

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
    for port = first, used - 1, others do
      all[#all + 1] = port
      own[#own + 1] = port // args.h == here[2] and port or nil
    end
    if #own == 0 then
      return node(group, all[goal[2] % #all + 1] // args.h)
    end
    local port = own[goal[2] % #own + 1]
    local far_port = palmtree and used - 1 - port or port - first + first_port(far, group)
    return node(far, far_port // args.h)
  end
end
