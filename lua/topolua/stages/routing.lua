-- Offers --routing and --traffic wherever there are stages, since `--trunk auto` follows them, and
-- reports a mistake in either before anything is measured.
local errors = require "topolua.errors"
local routing = require "topolua.routing"
local traffic = require "topolua.traffic"

---@param network topolua.Network
---@param options table
---@return topolua.Network
local function apply(network, options)
  local name = routing.check(network, options)
  routing.gap(options)
  if traffic.name(options) == "worst" and name == "optimal" then
    errors.invalid "worst traffic needs a routing that is fixed in advance, and optimal is not"
  elseif options.permutation and traffic.name(options) ~= "worst" then
    errors.invalid "--permutation writes the worst permutation, so it needs --traffic worst"
  end
  return network
end

---@type topolua.Stage
return { order = 5, configure = routing.configure, apply = apply }
