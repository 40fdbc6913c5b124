-- The diameter-2 factors of the BB and BC products: `B57` in product notation is `b_graph n=57`.
local t = require "topolua"
local brown = require "topolua.specs.brown"
local complete = require "topolua.specs.complete"
local petersen = require "topolua.specs.petersen"
local ring = require "topolua.specs.ring"
local slimfly = require "topolua.specs.slimfly"

---The star product of a complete graph with the pentagon.
---@param args { copies: integer }
---@return topolua.Graph
local function pentagons(args)
  return t.star(complete { n = args.copies }, ring { n = 5 }, function(x)
    return 2 * x % 5
  end)
end

---The same with a cubic graph on 8 switches.
---@param args { copies: integer }
---@return topolua.Graph
local function octets(args)
  local g = t.graph()
  local node = g:switches("node", t.range(8))
  local higher = { [0] = { 2, 3, 4 }, { 4, 6, 7 }, { 5, 6 }, { 5, 6 }, { 7 }, { 7 } }
  for x, neighbours in pairs(higher) do
    g:link(node(x), node(t.range(8):set(neighbours):var()))
  end
  return t.star(complete { n = args.copies }, g, function(x)
    return x ~ 1
  end)
end

local RECIPES = {
  [10] = { petersen, {} },
  [15] = { pentagons, { copies = 3 } },
  [24] = { octets, { copies = 3 } },
  [32] = { octets, { copies = 4 } },
  [50] = { slimfly, { q = 5 } },
  [57] = { brown, { q = 7 } },
  [74] = { brown, { q = 8, duplicate = "nucleus" } },
  [91] = { brown, { q = 9 } },
  [98] = { slimfly, { q = 7 } },
  [133] = { brown, { q = 11 } },
  [162] = { slimfly, { q = 9 } },
  [183] = { brown, { q = 13 } },
  [186] = { brown, { q = 13, duplicate = "triangle" } },
  [197] = { brown, { q = 13, duplicate = "absolute" } },
  [1682] = { slimfly, { q = 29 } },
}

local sizes = {}
for n in pairs(RECIPES) do -- in a spec, pairs is sorted
  sizes[#sizes + 1] = n
end

return t.topology {
  name = "b_graph",
  description = "Large graphs of diameter 2, for degrees 3 to 16 and 43. B57 names n=57.",
  params = { n = t.param.choice { "switches", options = sizes, default = 57 } },
  concentration = 1,
  claims = { switches = "n", diameter = "2" },
  examples = { { n = 57 }, { n = 24 } },
  candidates = function(_, offer)
    for _, n in ipairs(sizes) do offer { n = n } end
  end,
  build = function(args)
    local family, arguments = table.unpack(RECIPES[args.n])
    return family(arguments --[[@as table]])
  end,
}
