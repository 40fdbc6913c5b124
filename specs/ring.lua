local t = require "topolua"

return t.topology {
  name = "ring",
  description = "A cycle of switches.",
  params = {
    n = t.param.integer { "switches", min = 1, default = 8 },
    double_wrap = t.param.boolean { "give a ring of 2 both of its cables", default = false },
  },
  claims = {
    switches = "n",
    links = "if n > 2 or (n == 2 and double_wrap) then n else n - 1",
    diameter = "n // 2",
    degree = "if n == 2 and double_wrap then 2 else min(n - 1, 2)",
  },
  examples = { { n = 8 }, { n = 2, double_wrap = true } },
  candidates = function(want, offer)
    for n = 4, 16 do offer { n = n } end
    offer { n = want.endpoints }
  end,
  build = function(args)
    local g = t.graph { loops = "drop" }
    local node = g:switches("node", t.cyclic(args.n))
    local i = node:vars()
    if args.double_wrap then
      g:cable(node(i), node(i + 1))
    else
      g:link(node(i), node(i + 1))
    end
    g:symmetry { node(i) >> node(i + 1) }
    g:symmetry { node(i) >> node(-i) }
    return g:place(function(_, k)
      return math.sin(2 * math.pi * k / args.n), math.cos(2 * math.pi * k / args.n)
    end)
  end,
}
