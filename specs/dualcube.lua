-- Two classes of m-cubes. Class 0 moves along x, class 1 along y, and a cross link changes class.
local t = require "topolua"
local native = require "topolua.specs.routing.metacube"

return t.topology {
  name = "dualcube",
  description = "The Dual-Cube, after Li and Peng: a hypercube's size at about half its degree.",
  params = { m = t.param.integer { "dimensions of each cluster", min = 1, default = 3 } },
  claims = {
    switches = "2^(2*m + 1)",
    links = "(m + 1) * 2^(2*m)",
    degree = "m + 1",
    diameter = "2*m + 2",
  },
  examples = { { m = 4 } },
  candidates = function(_, offer)
    for m = 1, 12 do offer { m = m } end
  end,
  build = function(args)
    local Class, Word, g = t.bits(1), t.bits(args.m), t.graph()
    local node = g:switches("node", Class, Word, Word)
    local c, y, x = node:vars()
    local bit = Word:step()
    g:link(node(0, y, x), node(0, y, x + bit), "cube")
    g:link(node(1, y, x), node(1, y + bit, x), "cube")
    g:link(node(0, y, x), node(1, y, x), "cross")

    g:symmetry { node(c, y, x) >> node(c + 1, x, y) }
    g:symmetry { node(c, y, x) >> node(c, y, x + bit) }
    return g:routing("native", native(1, args.m))
  end,
}
