-- Cartesian products of built networks: their classes, labels and factors.
local combine = require "topolua.core.combine"
local labels = require "topolua.dsl.labels"
local network = require "topolua.network"

local product = {}

---A link's class is its factor's position, followed by its class there unless that is the default.
---@param factors topolua.Network[] none of them a product
---@return topolua.Network
function product.multiply(factors)
  local cores, classes, parts, sizes = {}, {}, {}, {}
  for position, factor in ipairs(factors) do
    cores[position], parts[position] = factor.core, factor.labels
    sizes[position] = factor.core:shape().switches
    for _, class in ipairs(factor.classes) do
      classes[#classes + 1] = position .. (class == network.DEFAULT_CLASS and "" or "." .. class)
    end
  end
  return {
    core = combine.product(cores),
    classes = classes,
    labels = labels.tuples(parts, sizes),
    factors = factors,
    notes = {},
  }
end

---Sets widths in a network and in its factors, so that a further product keeps them.
---@param built topolua.Network
---@param widths integer[] one per class; 0 leaves it as it is
---@return topolua.Network
function product.trunk(built, widths)
  local factors, first = built.factors and {}, 1
  for position, factor in ipairs(built.factors or {}) do
    local last = first + #factor.classes - 1
    factors[position] = product.trunk(factor, table.move(widths, first, last, 1, {}))
    first = last + 1
  end
  return network.with(built, { core = built.core:trunk(widths), factors = factors })
end

return product
