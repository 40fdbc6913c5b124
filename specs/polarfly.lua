local t = require "topolua"
local brown = require "topolua.specs.brown"

return t.topology {
  name = "polarfly",
  description = "PolarFly: the Brown graph as a network. Spec brown can add switches to it.",
  params = { q = t.param.prime_power { "field order", default = 7 } },
  claims = { switches = "q^2 + q + 1", links = "q*(q+1)^2/2", degree = "q + 1", diameter = "2" },
  examples = { { q = 13, p = 7 } },
  candidates = function(want, offer)
    for q = 2, want.radix - 2 do offer { q = q } end
  end,
  build = function(args)
    return brown { q = args.q }
  end,
}
