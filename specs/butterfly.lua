local t = require "topolua"
local multistage = require "topolua.specs.multistage"

return t.topology {
  name = "butterfly",
  description = "The k-ary n-fly: directed, with exactly one route between two endpoints.",
  params = {
    k = t.param.integer { "half the ports of a switch", min = 2, default = 4 },
    n = t.param.integer { "levels", min = 2, max = 63, default = 3 },
  },
  concentration = false,
  claims = {
    switches = "n * k^(n - 1)",
    endpoints = "k^n",
    links = "(n - 1) * k^n",
    endpoint_diameter = "n + 1",
  },
  examples = { { k = 4, n = 3 } },
  build = function(args)
    local digits = {}
    for digit = args.n - 2, 0, -1 do
      digits[#digits + 1] = digit
    end
    return multistage { k = args.k, n = args.n, digits = digits, ends = "through" }
  end,
}
