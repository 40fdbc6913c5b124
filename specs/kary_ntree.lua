local t = require "topolua"
local multistage = require "topolua.specs.multistage"

return t.topology {
  name = "kary_ntree",
  description = "The k-ary n-tree, after Petrini and Vanneschi: a fat tree of equal switches.",
  params = {
    k = t.param.integer { "half the ports of a switch", min = 2, default = 4 },
    n = t.param.integer { "levels", min = 1, max = 63, default = 3 },
  },
  concentration = false,
  claims = {
    switches = "n * k^(n - 1)",
    endpoints = "k^n",
    links = "(n - 1) * k^n",
    endpoint_diameter = "2*n",
    bisection = "k^n // 2",
    edge_connectivity = "if n > 1 then k",
  },
  examples = { { k = 4, n = 3 } },
  candidates = function(want, offer)
    for n = 2, 8 do offer { k = math.ceil((want.endpoints - 0.25) ^ (1 / n)), n = n } end
  end,
  build = function(args)
    local digits = {}
    for digit = 0, args.n - 2 do
      digits[#digits + 1] = digit
    end
    return multistage { k = args.k, n = args.n, digits = digits, ends = "first" }
  end,
}
