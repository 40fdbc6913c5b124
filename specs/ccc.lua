local t = require "topolua"

return t.topology {
  name = "ccc",
  description = "Cube-connected cycles, after Preparata and Vuillemin: a hypercube at degree 3.",
  params = { n = t.param.integer { "dimensions of the cube", min = 3, default = 4 } },
  claims = {
    switches = "n * 2^n",
    degree = "3",
    diameter = "if n == 3 then 6 else 2*n + n // 2 - 2",
  },
  examples = { { n = 6 } },
  candidates = function(_, offer)
    for n = 3, 20 do offer { n = n } end
  end,
  build = function(args)
    local Cycle, g = t.cyclic(args.n), t.graph()
    local Corner = t.bits(1) ^ Cycle
    local node = g:switches("node", Corner, Cycle)
    local x, i = node:vars()
    g:link(node(x, i), node(x, i + 1), "cycle")
    g:link(node(x, i), node(x:with(i, x[i] + 1), i), "cube")

    local rotated = Corner:from(function(j)
      return x[j - 1]
    end)
    g:symmetry { node(x, i) >> node(rotated, i + 1) }
    g:symmetry { node(x, i) >> node(x + 1, i) }
    return g
  end,
}
