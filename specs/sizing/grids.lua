-- Candidates for a family whose parameter `dims` lists the sides of a grid.

---The most nearly cubic grid that has at least this many switches.
---@param needed number
---@param dimensions integer
---@return integer[]
local function sides(needed, dimensions)
  local side, dims = math.max(2, math.floor(needed ^ (1 / dimensions))), {}
  local switches = side ^ dimensions
  for i = dimensions, 1, -1 do
    dims[i] = switches < needed and side + 1 or side
    switches = switches / side * dims[i]
  end
  return dims
end

---Grids of two to six dimensions, at concentrations about an eighth apart.
---@param options { most_p: integer? }
---@return fun(want: topolua.Want, offer: fun(args: table))
return function(options)
  return function(want, offer)
    local p = 1
    while p <= (options.most_p or want.radix // 2) do
      for dimensions = 2, 6 do
        offer { dims = sides(want.endpoints / p, dimensions) }
      end
      p = p + 1 + p // 8
    end
  end
end
