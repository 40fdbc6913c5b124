-- The polarity quotient of the symplectic generalized quadrangle, after Delorme.
local t = require "topolua"

return t.topology {
  name = "gq_polarity",
  description = "Tuples of up to three elements of GF(q): diameter 3, close to the Moore bound.",
  params = {
    q = t.param.prime_power {
      "field order",
      default = 8,
      requires = "q % 2 == 0 and q % 3 == 2",
      because = "the polarity needs an odd power of 2: 2, 8, 32, ...",
    },
    copies = t.param.integer { "copies of the absolute switches", min = 0, default = 0 },
  },
  claims = { switches = "(q + 1 + copies) * (q^2 + 1)", degree = "q + 1 + copies", diameter = "3" },
  examples = { { q = 8 }, { q = 8, copies = 2 } },
  candidates = function(_, offer)
    for _, q in ipairs { 2, 8, 32, 128 } do
      for copies = 0, 5 do offer { q = q, copies = copies } end
    end
  end,
  build = function(args)
    local F, g = t.field(args.q), t.graph { loops = "drop" }
    local function theta(x)
      return x ^ math.sqrt(2 * args.q)
    end

    local root, one = g:switches "root", g:switches("one", F)
    local two, three = g:switches("two", F, F), g:switches("three", F, F, F)
    local a, b, c, x = F:vars(4)
    g:link(one(a), root())
    g:link(two(a, b), one(a))
    g:link(three(a, b, c), two(a, b))
    g:link(three(a, b, c), three(x, c + a * theta(x), b + x * theta(a)))

    local s, k = F:step(), F.primitive
    local l = k * theta(k)
    g:symmetry { two(a, b) >> two(a, b + s), three(a, b, c) >> three(a, b + s, c + s) }
    g:symmetry {
      one(a) >> one(k * a),
      two(a, b) >> two(k * a, l * b),
      three(a, b, c) >> three(k * a, l * b, l * c),
    }

    local absolute = {}
    for _ = 1, args.copies do
      absolute[#absolute + 1] = root()
      absolute[#absolute + 1] = three(a, b, b + a * theta(a))
    end
    return args.copies == 0 and g or g:duplicate(absolute)
  end,
}
