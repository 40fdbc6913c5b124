-- The diameter-3 factors of the BC and CC products: `C20` in product notation is `c_graph n=20`.
local t = require "topolua"
local gq_polarity = require "topolua.specs.gq_polarity"
local gq_product = require "topolua.specs.gq_product"

---@type table<integer, fun(): topolua.Graph>
local RECIPES = {
  [20] = function()
    return t.lift(t.cyclic(5), 4, {
      { 0, 2, 2 }, { 0, 2, 3 }, { 0, 3, 0 }, { 1, 1, 4 }, { 1, 3, 0 }, { 2, 3, 0 },
    })
  end,
  [40] = function()
    return t.lift(t.cyclic(5), 8, {
      { 0, 3, 0 }, { 0, 3, 2 }, { 0, 4, 0 }, { 0, 6, 3 }, { 1, 1, 3 }, { 1, 4, 0 },
      { 1, 7, 0 }, { 2, 2, 4 }, { 2, 3, 2 }, { 2, 7, 4 }, { 3, 4, 4 }, { 4, 5, 1 },
      { 5, 6, 0 }, { 5, 6, 4 }, { 5, 7, 0 }, { 6, 7, 3 },
    })
  end,
  [72] = function()
    return t.lift(t.semidirect(4, 6, 5), 3, {
      { 0, 0, { 2, 3 } }, { 0, 1, { 1, 4 } }, { 0, 1, { 3, 2 } },
      { 0, 2, { 0, 0 } }, { 0, 2, { 1, 5 } }, { 1, 1, { 2, 0 } },
      { 1, 2, { 2, 5 } }, { 1, 2, { 3, 3 } }, { 2, 2, { 0, 3 } },
    })
  end,
  [253] = function() -- after Comellas and Mitjana
    return t.cayley(t.semidirect(11, 23, 9), { { 7, 2 }, { 10, 4 }, { 1, 16 }, { 9, 17 } })
  end,
  [1215] = function()
    return gq_product { s = 2, t = 4 }
  end,
  [1600] = function()
    return gq_product { s = 3, t = 3 }
  end,
}

for copies = 0, 5 do
  RECIPES[585 + 65 * copies] = function()
    return gq_polarity { q = 8, copies = copies }
  end
end

local sizes = {}
for n in pairs(RECIPES) do -- in a spec, pairs is sorted
  sizes[#sizes + 1] = n
end

return t.topology {
  name = "c_graph",
  description = "Large graphs of diameter 3, for degrees 3 to 5 and 8 to 16. C20 names n=20.",
  params = { n = t.param.choice { "switches", options = sizes, default = 20 } },
  claims = { switches = "n", diameter = "3" },
  examples = { { n = 20 }, { n = 253 } },
  candidates = function(_, offer)
    for _, n in ipairs(sizes) do offer { n = n } end
  end,
  build = function(args)
    return RECIPES[args.n]()
  end,
}
