-- Figures that lecture notes and surveys often misstate.
local t = require "topolua"

print "design                         switches  endpoints  links  degree  diameter  bisection"
for _, design in ipairs {
  "ring n=9", "complete n=7", "mesh dims=4x4x4", "mesh dims=3x3", "hypercube n=3",
  "brown q=2 duplicate=nucleus", "hypercube n=8", "ccc n=3", "petersen", "hoffman_singleton",
  "kautz d=2 n=3", "butterfly k=2 n=4", "benes k=2 n=4", "folded_butterfly k=2 n=4",
} do
  local found = t.measure(design, { metrics = "size,distance,bisection" })
  local size, cut = found.size, found.bisection.switches or found.bisection
  print(("%-29s  %8d  %9d  %5d  %6d  %8d  %9s"):format(
    design, size.switches, size.endpoints, size.links, size.max_degree,
    found.distance.endpoints.diameter,
    cut.lower == cut.upper and cut.upper or cut.lower .. " to " .. cut.upper
  ))
end
