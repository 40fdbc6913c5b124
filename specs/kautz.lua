-- A word in which no symbol follows itself is its first symbol and the steps from each symbol to
-- the next. A step is one of d, so the steps are the digits of a base-d number.
local t = require "topolua"

return t.topology {
  name = "kautz",
  description = "The Kautz digraph: an arc drops a word's first symbol and appends another.",
  params = {
    d = t.param.integer { "arcs out of a switch", min = 1, default = 2 },
    n = t.param.integer { "symbols in a word", min = 1, default = 3 },
  },
  claims = { switches = "(d + 1) * d^(n - 1)", degree = "d", diameter = "if d > 1 then n else 1" },
  examples = { { d = 4, n = 4 } },
  build = function(args)
    local Symbol, Steps, g = t.cyclic(args.d + 1), t.range(args.d ^ (args.n - 1)), t.graph()
    local word = g:switches("word", Symbol, Steps)
    local first, steps = word:vars()
    local longer = steps * args.d + t.range(args.d):var()
    g:arc(word(first, steps), word(first + Symbol(longer // Steps.size + 1), longer % Steps.size))
    g:symmetry { word(first, steps) >> word(first + 1, steps) }
    return g
  end,
}
