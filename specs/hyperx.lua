local t = require "topolua"
local grids = require "topolua.specs.sizing.grids"
local complete = require "topolua.specs.complete"

return t.topology {
  name = "hyperx",
  description = "HyperX: a product of complete graphs.",
  params = {
    dims = t.param.list { "switches along each dimension", min = 1, default = { 4, 4, 4 } },
  },
  claims = {
    switches = "prod(dims)",
    degree = "sum(k - 1 for k in dims)",
    diameter = "sum(min(k - 1, 1) for k in dims)",
    switch_bisection = "if min(dims) % 2 == 0 then prod(dims) * min(dims) / 4",
    vertex_connectivity = "sum(k - 1 for k in dims)",
  },
  examples = { { dims = { 13, 13, 13 }, p = 12 } },
  candidates = grids {},
  build = function(args)
    local factors = {}
    for i, side in ipairs(args.dims) do
      factors[i] = complete { n = side }
    end
    local g = t.product(factors)
    local switch = t.range(g:switch_count()):var()
    return g:rack(switch, switch // args.dims[#args.dims]) -- a line of the last dimension
  end,
}
