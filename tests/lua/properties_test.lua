-- Laws that tie the DSL to the metrics, on seeded random networks.
local lu = require "luaunit"
local t = require "topolua"

local tests = {}

---A connected network as plain data, so that it can be built under any numbering.
local function random_plan(most)
  local plan = { size = math.random(2, most), cables = {}, endpoints = {} }
  for at = 0, plan.size - 1 do
    plan.endpoints[at] = math.random(at < 2 and 1 or 0, 3)
    for _ = 1, at > 0 and math.random(3) or 0 do
      table.insert(plan.cables, { at, math.random(0, at - 1) })
    end
  end
  return plan
end

local function build(plan, shuffled)
  local g, number = t.graph(), {}
  local node = g:switches("node", t.range(plan.size))
  for at = 0, plan.size - 1 do
    local other = shuffled and math.random(0, at) or at
    number[at] = number[other]
    number[other] = at
  end
  for _, cable in ipairs(plan.cables) do
    g:cable(node(number[cable[1]]), node(number[cable[2]]))
  end
  for at = 0, plan.size - 1 do
    g:endpoints(node(number[at]), plan.endpoints[at])
  end
  return g
end

function tests.test_products_multiply_sizes_and_add_diameters()
  math.randomseed(1)
  for _ = 1, 30 do
    local a, b = build(random_plan(9)), build(random_plan(9))
    local options = { metrics = "size,distance", no_symmetry = true }
    local x, y, whole = t.measure(a, options), t.measure(b, options), t.measure(a * b, options)
    lu.assertEquals(whole.size.switches, x.size.switches * y.size.switches)
    lu.assertEquals(whole.size.max_degree, x.size.max_degree + y.size.max_degree)
    lu.assertEquals(whole.distance.diameter, x.distance.diameter + y.distance.diameter)
  end
end

function tests.test_total_load_is_demand_times_distance()
  math.randomseed(2)
  for _ = 1, 50 do
    local found = t.measure(build(random_plan(40)), { metrics = "size,distance,load" })
    local carried = found.load.mean * 2 * found.size.links
    lu.assertAlmostEquals(carried, found.size.endpoints * found.distance.endpoints.mean, 1e-9)
  end
end

local function invariants(g, no_symmetry)
  local metrics = "size,distance,load,capacity,bounds,connectivity"
  local found = t.measure(g, { metrics = metrics, no_symmetry = no_symmetry })
  found.load = ("%.9f %.9f"):format(found.load.max, found.load.mean)
  found.options = nil
  return found
end

function tests.test_relabelling_changes_nothing()
  math.randomseed(3)
  for _ = 1, 30 do
    local plan = random_plan(30)
    lu.assertEquals(invariants(build(plan, true)), invariants(build(plan)))
  end
end

function tests.test_symmetry_carried_by_combinators_changes_nothing()
  math.randomseed(4)
  local parts = { "R4", "R5", "P3", "F3", "B10", "C20", "hcn n=2", "mikant k=2 n=2", "brown q=2" }
  local function part()
    return t.design(parts[math.random(#parts)])
  end
  for _ = 1, 15 do
    for _, g in ipairs { part() * part():trunk(2), t.dual(part()), part():duplicate { 0, 1 } } do
      lu.assertEquals(invariants(g:concentrate(2)), invariants(g:concentrate(2), true))
    end
  end
end

function tests.test_families_that_are_said_to_be_the_same_measure_the_same()
  for one, other in pairs {
    ["dualcube m=3"] = "metacube k=1 m=3",
    ["rdn base=F2F2F2 k=1"] = "dualcube m=3",
    ["kms_cube k=2 m=2 s=2"] = "hypercube n=4",
    ["polarfly q=5"] = "brown q=5",
    ["fattree3 radix=6"] = "clos k=3 n=3",
    ["xgft down=3x3x3 up=1x3x3"] = "kary_ntree k=3 n=3",
    ["xgft down=4x4x8 up=1x4x4"] = "fattree3 radix=8",
    ["xgft down=5x9 up=1x3 endpoints=30"] = "leaf_spine leaves=6 spines=3 p=5",
  } do
    local options = { metrics = "size,distance,load" }
    local a, b = t.measure(one, options), t.measure(other, options)
    lu.assertEquals({ a.size, a.distance }, { b.size, b.distance }, one)
    lu.assertAlmostEquals(a.load.max, b.load.max, 1e-12, one)
  end
end

function tests.test_deployed_fabrics_match_their_closed_forms()
  -- A leaf's 6 endpoints send 24/29 of their traffic over its 2 x 2 cables.
  local leaf_spine = t.measure("leaf_spine leaves=5 spines=2 cables=2 p=6", { metrics = "load" })
  lu.assertAlmostEquals(leaf_spine.load.max, 6 * 24 / 29 / 4, 1e-12)

  -- 21 endpoints fill 6 leaves of 4 and 2 pods of 3 leaves, which 2 x 2 roots join.
  local xgft = t.measure("xgft down=4x3x5 up=1x2x2 endpoints=21", { metrics = "size,load" })
  lu.assertEquals({ xgft.size.switches, xgft.size.links }, { 6 + 4 + 4, 12 + 8 })
  lu.assertAlmostEquals(xgft.load.classes.level2.max, 12 * 9 / 20 / 4, 1e-12)

  -- 10 groups of 9 endpoints; each pair of groups has one global link and no other shortest path.
  local plus = t.measure("dragonfly_plus leaves=3", { metrics = "distance,load" })
  lu.assertAlmostEquals(plus.load.classes.global.max, 81 / 89, 1e-12)
  lu.assertAlmostEquals(plus.distance.endpoints.mean, (6 * 2 + 81 * 3) / 89, 1e-12)
end

return tests
