local t = require "topolua"
local multistage = require "topolua.specs.multistage"

return t.topology {
  name = "clos",
  description = "The bidirectional Clos network: two k-ary n-trees that share their roots.",
  params = {
    k = t.param.integer { "half the ports of a switch", min = 2, default = 4 },
    n = t.param.integer { "levels", min = 2, max = 63, default = 3 },
  },
  concentration = false,
  claims = {
    switches = "(2*n - 1) * k^(n - 1)",
    endpoints = "2 * k^n",
    links = "(2*n - 2) * k^n",
    endpoint_diameter = "2*n",
  },
  examples = { { k = 4, n = 3 } },
  candidates = function(want, offer)
    for n = 2, 8 do offer { k = math.ceil((want.endpoints / 2 - 0.25) ^ (1 / n)), n = n } end
  end,
  build = function(args)
    local digits = {}
    for digit = 0, args.n - 2 do
      digits[#digits + 1] = digit
    end
    for digit = args.n - 2, 0, -1 do
      digits[#digits + 1] = digit
    end
    return multistage { k = args.k, n = args.n, digits = digits, ends = "both" }
  end,
}
