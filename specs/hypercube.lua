local t = require "topolua"
local complete = require "topolua.specs.complete"

return t.topology {
  name = "hypercube",
  description = "Words of n bits, linked when they differ in one.",
  params = { n = t.param.integer { "dimensions", min = 1, default = 6 } },
  claims = {
    switches = "2^n",
    links = "n * 2^(n - 1)",
    degree = "n",
    diameter = "n",
    bisection = "2^(n - 1)",
    vertex_connectivity = "n",
  },
  examples = { { n = 10 } },
  candidates = function(_, offer)
    for n = 1, 25 do offer { n = n } end
  end,
  build = function(args)
    local bit = complete { n = 2 }
    local cube = t.product { bit }
    for _ = 2, args.n do
      cube = cube * bit
    end
    return cube
  end,
}
