-- An address is a class and one field for each class. A switch changes its class or its own field.
local t = require "topolua"
local native = require "topolua.specs.routing.metacube"

return t.topology {
  name = "metacube",
  description = "The Metacube, after Li, Peng and Chu: very many switches at a low degree.",
  params = {
    k = t.param.integer { "bits of the class", min = 0, default = 2 },
    m = t.param.integer { "bits of each field", min = 1, default = 2 },
  },
  claims = {
    switches = "2^(m * 2^k + k)",
    links = "(m + k) * 2^(m * 2^k + k - 1)",
    degree = "m + k",
    diameter = "if k == 0 then m else (m + 1) * 2^k",
  },
  examples = { { k = 2, m = 2 }, { k = 3, m = 1 } },
  candidates = function(_, offer)
    for m = 1, 6 do
      for k = 2, 3 do offer { k = k, m = m } end
    end
  end,
  build = function(args)
    local Class, Field, g = t.bits(args.k), t.bits(args.m), t.graph()
    local Fields = Field ^ Class
    local node = g:switches("node", Class, Fields)
    local c, w = node:vars()
    local class_bit, field_bit = Class:step(), Field:step()
    g:link(node(c, w), node(c, w:with(c, w[c] + field_bit)), "cube")
    g:link(node(c, w), node(c + class_bit, w), "cross")

    local renamed = Fields:from(function(i)
      return w[i + class_bit]
    end)
    g:symmetry { node(c, w) >> node(c + class_bit, renamed) }
    g:symmetry { node(c, w) >> node(c, w:with(0, w[0] + field_bit)) }
    return g:routing("native", native(args.k, args.m))
  end,
}
