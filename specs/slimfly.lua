-- The McKay-Miller-Siran graphs. Points and lines of the affine plane over GF(q) are switches.
local t = require "topolua"
local native = require "topolua.specs.routing.slimfly"

return t.topology {
  name = "slimfly",
  description = "Slim Fly, after Besta and Hoefler: diameter 2, close to the Moore bound.",
  params = { q = t.param.prime_power { "field order", min = 3, default = 5 } },
  concentration = "(q + 2*((q+1)//4) + 1) // 2", -- half the degree, rounded up
  claims = { switches = "2*q^2", degree = "q + 2*((q+1)//4)", diameter = "2" },
  examples = { { q = 19, p = 15 }, { q = 8 }, { q = 9 } },
  candidates = function(want, offer)
    for q = 3, want.endpoints ^ (1 / 3) + 3 do offer { q = q } end
  end,
  build = function(args)
    local q, F, g = args.q, t.field(args.q), t.graph()

    -- A link goes both ways, so each generator brings its negative.
    local count = q % 2 == 0 and q // 2 or (q + 1) // 4
    local even = F:powers { from = 0, step = 2, count = count }
    local odd = F:powers { from = 1, step = 2, count = count }

    local point, line = g:switches("point", F, F), g:switches("line", F, F)
    local x, y, m, c = F:vars(4)
    g:link(point(x, y), point(x, y + even:var()))
    g:link(line(m, c), line(m, c + odd:var()))
    g:link(point(x, m * x + c), line(m, c))
    g:rack(point(x, y), x:number())
    g:rack(line(m, c), m:number())
    g:place(function(family, rack, seat) -- a ring for each rack: points above, lines below
      local turn, row = 2 * math.pi * seat / q, family == "point" and q or 0
      return 3 * rack + math.sin(turn), 1.5 * row + math.cos(turn)
    end)

    local a = F:step()
    g:symmetry { point(x, y) >> point(x + a, y), line(m, c) >> line(m, c - m * a) }
    g:symmetry { point(x, y) >> point(x, y + a * x), line(m, c) >> line(m + a, c) }
    return g:routing("native", native(F, point, line, even, odd))
  end,
}
