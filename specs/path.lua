local t = require "topolua"

return t.topology {
  name = "path",
  description = "A line of switches.",
  params = { n = t.param.integer { "switches", min = 1, default = 8 } },
  claims = {
    switches = "n",
    links = "n - 1",
    diameter = "n - 1",
    degree = "min(n - 1, 2)",
  },
  examples = { { n = 7 } },
  build = function(args)
    local n, g = args.n, t.graph()
    local node = g:switches("node", t.range(n))
    local i, any = t.range(n - 1):var(), node:vars()
    g:link(node(i), node(i + 1))
    g:symmetry { node(any) >> node(n - 1 - any) }
    return g:place(function(_, k)
      return k, 0
    end)
  end,
}
