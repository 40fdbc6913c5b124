local t = require "topolua"

return t.topology {
  name = "jellyfish",
  description = "Jellyfish, after Singla et al.: a seeded random regular graph.",
  params = {
    n = t.param.integer { "switches", min = 2, default = 64 },
    r = t.param.integer {
      "degree",
      min = "min(2, n - 1)",
      max = "n - 1",
      default = "min(6, n - 1)",
      requires = "n * r % 2 == 0",
      because = "every link has two ends",
    },
    seed = t.param.integer { "the same seed gives the same graph", min = 0, default = 1 },
  },
  claims = { switches = "n", min_degree = "r", max_degree = "r", components = "1" },
  examples = { { n = 722, r = 29, p = 15 } },
  candidates = function(want, offer)
    for p = 1, math.min(want.radix // 2, want.endpoints // 4) do
      -- The least degree that leaves a margin over the mean load of a random graph.
      local n, r = math.ceil(want.endpoints / p / 2) * 2, 3
      while r < 1.15 * want.throughput * p * (math.log(n, r - 1) + 0.3) do r = r + 1 end
      offer { n = n, r = r }
    end
  end,
  build = function(args)
    local g = t.graph()
    g:switches("node", t.range(args.n))
    return g:fill(args.r, args.seed)
  end,
}
