local t = require "topolua"
local slimfly = require "topolua.specs.slimfly"

return t.topology {
  name = "hoffman_singleton",
  description = "The Hoffman-Singleton graph, which meets the Moore bound at degree 7.",
  concentration = 1,
  claims = { switches = "50", degree = "7", diameter = "2" },
  examples = { { p = 4 } },
  candidates = function(_, offer)
    offer {}
  end,
  build = function()
    return slimfly { q = 5 }
  end,
}
