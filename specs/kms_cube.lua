-- A Metacube with only 2^(k-s) fields, so that 2^s classes share each one.
local t = require "topolua"

return t.topology {
  name = "kms_cube",
  description = "The KMS-Cube, after Li and Chu: between the Metacube (s = 0) and the hypercube.",
  reconstruction = "The published definition was not found; this is our reading of its parameters.",
  params = {
    k = t.param.integer { "bits of the class", min = 0, default = 2 },
    m = t.param.integer { "bits of each field", min = 1, default = 2 },
    s = t.param.integer { "shared class bits", min = 0, max = "k", default = "min(k, 1)" },
  },
  claims = {
    switches = "2^(m * 2^(k - s) + k)",
    degree = "m + k",
    diameter = "if s == k then m + k else (m + 1) * 2^(k - s) + s",
  },
  examples = { { k = 2, m = 2, s = 1 } },
  candidates = function(_, offer)
    for m = 1, 12 do
      for k = 2, 4 do offer { k = k, m = m, s = k - 1 } end
    end
  end,
  build = function(args)
    local Class, Field, Slot = t.bits(args.k), t.bits(args.m), t.bits(args.k - args.s)
    local function slot(class)
      return Slot(class:number() % Slot.size)
    end

    local Fields, g = Field ^ Slot, t.graph()
    local node = g:switches("node", Class, Fields)
    local c, w = node:vars()
    local class_bit, field_bit, own = Class:step(), Field:step(), slot(c)
    g:link(node(c, w), node(c, w:with(own, w[own] + field_bit)), "cube")
    g:link(node(c, w), node(c + class_bit, w), "cross")

    local renamed = Fields:from(function(i)
      return w[i + slot(class_bit)]
    end)
    g:symmetry { node(c, w) >> node(c + class_bit, renamed) }
    g:symmetry { node(c, w) >> node(c, w:with(0, w[0] + field_bit)) }
    return g
  end,
}
