local t = require "topolua"
local complete = require "topolua.specs.complete"

return t.topology {
  name = "flattened_butterfly",
  description = "The k-ary n-flat, after Kim, Dally and Abts: a HyperX with n - 1 sides of k.",
  params = {
    k = t.param.integer { "switches along each dimension", min = 2, default = 4 },
    n = t.param.integer { "rows of the butterfly that was flattened", min = 2, default = 3 },
  },
  concentration = "k",
  claims = { switches = "k^(n - 1)", degree = "(n - 1) * (k - 1)", diameter = "n - 1" },
  examples = { { k = 10, n = 4 } },
  candidates = function(want, offer)
    for n = 2, 8 do offer { k = math.ceil((want.endpoints - 0.5) ^ (1 / n)), n = n } end
  end,
  build = function(args)
    local side = complete { n = args.k }
    local flat = t.product { side }
    for _ = 3, args.n do
      flat = flat * side
    end
    local switch = t.range(flat:switch_count()):var()
    return flat:rack(switch, switch // args.k) -- a line of the last dimension
  end,
}
