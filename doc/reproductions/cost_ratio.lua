-- The cost ratio (degree + diameter) / 2 / log2(nodes). Every network is built and measured.
local t = require "topolua"

local ROWS = {
  { "torus dims=10x10x10", "1.05" },
  { "hypercube n=10", "1.00" },
  { "rdn base=R5R5 k=1", "0.73" },
  { "rdn base=R3R3R3 k=1", "0.71" },
  { "torus dims=128x128x128", "4.72" },
  { "hypercube n=21", "1.00" },
  { "dualcube m=10", "0.79" },
  { "rdn base=R5R5 k=2", "0.65" },
  { "rdn base=R3R3R3 k=2", "0.59" },
  { "rdn base=R5 k=3", "0.68" },
  { "metacube k=2 m=3" }, { "metacube k=2 m=4" },
  { "ring n=512" }, { "complete n=512" }, { "hypercube n=9" }, { "torus dims=16x32" },
  { "torus dims=8x8x8" }, { "dualcube m=4" }, { "mikant k=4 n=4" },
}

print "design                  switches      links  degree  diameter    ratio  printed"
for _, row in ipairs(ROWS) do
  local found = t.measure(row[1], { metrics = "size,distance,bounds" })
  print(("%-22s  %8d  %9d  %6d  %8d  %7.4f  %7s"):format(
    row[1], found.size.switches, found.size.links, found.size.max_degree,
    found.distance.diameter, found.bounds.cost_ratio, row[2] or "-"
  ))
end
