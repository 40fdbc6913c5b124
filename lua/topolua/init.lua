-- The public API: what `require "topolua"` gives a spec. doc/dsl.md describes it.
local combinators = require "topolua.dsl.combinators"
local domain = require "topolua.dsl.domain"
local graph = require "topolua.dsl.graph"
local integers = require "topolua.dsl.domains.integers"
local lift = require "topolua.dsl.lift"
local object = require "topolua.dsl.object"
local script = require "topolua.spec.script"
local tuples = require "topolua.dsl.domains.tuples"
require "topolua.dsl.placement" -- adds g:place
require "topolua.dsl.comparison" -- adds x:eq and the like
require "topolua.dsl.racks" -- adds g:rack
require "topolua.dsl.listed" -- adds g:wire and g:named
require "topolua.dsl.routing" -- adds g:routing

-- These two make domains of domains, so they cannot be set where domains are defined.
domain.meta.__pow = require "topolua.dsl.domains.words"
domain.meta.__mul = tuples.direct

---@class topolua
local t = {
  topology = require("topolua.spec.topology").declare,
  param = require("topolua.spec.param").public,

  range = integers.range,
  cyclic = integers.cyclic,
  bits = integers.bits,
  field = require "topolua.dsl.domains.field",
  projective = require "topolua.dsl.domains.projective",
  semidirect = tuples.semidirect,
  switches = require "topolua.dsl.domains.switches",
  select = require("topolua.dsl.value").select,

  graph = graph.new,
  product = graph.product,
  dual = combinators.dual,
  star = combinators.star,
  cayley = lift.cayley,
  lift = lift.lift,

  design = script.design,
  measure = script.measure,
  bound = script.bound,
}

for name, member in pairs(t) do
  t[name] = type(member) == "function" and object.strict(member, "t." .. name, 0) or member
end

return t
