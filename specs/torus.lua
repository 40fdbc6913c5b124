local t = require "topolua"
local grids = require "topolua.specs.sizing.grids"
local folded = require "topolua.specs.racks.folded"
local ring = require "topolua.specs.ring"

return t.topology {
  name = "torus",
  description = "A product of rings.",
  params = {
    dims = t.param.list { "switches along each dimension", min = 1, default = { 4, 4, 4 } },
    double_wrap = t.param.boolean { "give a side of 2 both of its cables", default = false },
  },
  claims = {
    switches = "prod(dims)",
    degree = "sum(if k == 2 and double_wrap then 2 else min(k - 1, 2) end for k in dims)",
    diameter = "sum(k // 2 for k in dims)",
    switch_bisection = [[if max(dims) % 2 == 0 and (max(dims) > 2 or double_wrap)
                         then 2 * prod(dims) / max(dims)]],
    vertex_connectivity = "sum(min(k - 1, 2) for k in dims)",
  },
  examples = { { dims = { 8, 8, 8 }, p = 4 }, { dims = { 2, 4 }, double_wrap = true } },
  candidates = grids {},
  build = function(args)
    local factors = {}
    for i, side in ipairs(args.dims) do
      factors[i] = ring { n = side, double_wrap = args.double_wrap }
    end
    return folded(t.product(factors), args.dims)
  end,
}
