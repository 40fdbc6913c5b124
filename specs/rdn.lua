-- Each level takes 2n copies of the n switches below it, and gives every switch one cross link.
local t = require "topolua"
local native = require "topolua.specs.routing.rdn"

return t.topology {
  name = "rdn",
  description = "The Recursive Dual-Net, after Li, Peng and Chu, over any base network.",
  params = {
    base = t.param.graph { "the network at level 0", default = "R5" },
    k = t.param.integer { "levels", min = 0, default = 1 },
  },
  concentration = 1,
  claims = {
    switches = "(2 * base.switches)^(2^k) / 2",
    degree = "base.degree + k",
    diameter = "if base.switches > 1 then 2^k * base.diameter + 2^(k + 1) - 2",
  },
  examples = { { base = "R5", k = 2 }, { base = "R3R3R3", k = 1 } },
  candidates = function(_, offer)
    for n = 3, 8 do
      for k = 1, 2 do offer { base = "R" .. n, k = k } end
    end
  end,
  build = function(args)
    local net = args.base:concentrate(1) -- a fat tree, say, gives up its own endpoints
    for _ = 1, args.k do
      net = t.dual(net)
    end
    return net:routing("native", native(args.base, args.k))
  end,
}
