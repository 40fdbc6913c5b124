-- The four trees: measured mean distance against its closed form, and bisection.
local t = require "topolua"

-- The closed form is slope * n + constant - corrections * (1 - k^-n) / (k - 1).
local TREES = {
  { "kary_ntree", slope = 2, constant = 0, corrections = 2 },
  { "clos", slope = 2, constant = 0, corrections = 1 },
  { "mikant", slope = 2, constant = -0.5, corrections = 1 },
  { "peer_fattree", slope = 1.5, constant = 0.5, corrections = 1 },
}

print "tree          k  n  endpoints  switches  diameter  mean      formula   bisection  k^n/2"
for _, size in ipairs { { 2, 3 }, { 4, 2 }, { 4, 3 }, { 3, 2 } } do
  local k, n = table.unpack(size)
  for _, tree in ipairs(TREES) do
    local design = ("%s k=%d n=%d"):format(tree[1], k, n)
    local found = t.measure(design, { metrics = "size,distance,bisection" })
    local seen, cut = found.distance.endpoints.with_cables, found.bisection
    local formula = tree.slope * n + tree.constant - tree.corrections * (1 - k ^ -n) / (k - 1)
    print(("%-12s  %d  %d  %9d  %8d  %8d  %.6f  %.6f  %9s  %5g"):format(
      tree[1], k, n, found.size.endpoints, found.size.switches, seen.diameter, seen.mean, formula,
      cut.lower == cut.upper and cut.upper or cut.lower .. " to " .. cut.upper, k ^ n / 2
    ))
  end
end
