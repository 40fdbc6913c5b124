local t = require "topolua"

return t.topology {
  name = "petersen",
  description = "The Petersen graph, which meets the Moore bound at degree 3 and diameter 2.",
  claims = { switches = "10", degree = "3", diameter = "2" },
  examples = { {} },
  candidates = function(_, offer)
    offer {}
  end,
  build = function()
    -- Switches are the pairs {i, i + 1} and {i, i + 2} mod 5, linked when they are disjoint.
    local Z, g = t.cyclic(5), t.graph()
    local near, far = g:switches("near", Z), g:switches("far", Z)
    local i = Z:var()
    g:link(near(i), near(i + 2))
    g:link(far(i), far(i + 1))
    g:link(near(i), far(i + 2))
    g:symmetry { near(i) >> near(i + 1), far(i) >> far(i + 1) }
    g:symmetry { near(i) >> far(2 * i), far(i) >> near(2 * i + 4) }
    return g:place(function(family, k) -- a pentagram inside a pentagon
      local radius, turn = family == "far" and 2 or 1, 2 * math.pi * k / 5
      turn = family == "far" and turn or turn + 4 * math.pi / 5
      return radius * math.sin(turn), radius * math.cos(turn)
    end)
  end,
}
