local t = require "topolua"
local kary_ntree = require "topolua.specs.kary_ntree"

return t.topology {
  name = "folded_butterfly",
  description = "The Benes network folded at its middle row, which is the k-ary n-tree.",
  params = {
    k = t.param.integer { "half the ports of a switch", min = 2, default = 2 },
    n = t.param.integer { "levels", min = 1, default = 4 },
  },
  concentration = false,
  claims = { switches = "n * k^(n - 1)", endpoints = "k^n", links = "(n - 1) * k^n" },
  examples = { { k = 2, n = 5 } },
  build = function(args)
    return kary_ntree { k = args.k, n = args.n }
  end,
}
