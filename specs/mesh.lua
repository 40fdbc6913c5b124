local t = require "topolua"
local grids = require "topolua.specs.sizing.grids"
local path = require "topolua.specs.path"

return t.topology {
  name = "mesh",
  description = "A product of paths.",
  params = {
    dims = t.param.list { "switches along each dimension", min = 1, default = { 4, 4, 4 } },
  },
  claims = {
    switches = "prod(dims)",
    links = "sum((k - 1) * prod(dims) / k for k in dims)",
    diameter = "sum(k - 1 for k in dims)",
    switch_bisection = "if max(dims) % 2 == 0 then prod(dims) / max(dims)",
    vertex_connectivity = "sum(min(k - 1, 1) for k in dims)",
  },
  examples = { { dims = { 8, 8 } } },
  candidates = grids { most_p = 2 },
  build = function(args)
    local factors = {}
    for i, side in ipairs(args.dims) do
      factors[i] = path { n = side }
    end
    return t.product(factors)
  end,
}
