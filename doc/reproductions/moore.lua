-- The generalized Moore optimum: the least concentration whose optimum has each diameter.
local t = require "topolua"

---@param options table of `t.bound`
---@param diameter integer
---@return string
local function least(options, diameter)
  for _, row in ipairs(t.bound(options).rows) do
    if row.diameter == diameter then
      return ("%2d %2d %2d"):format(row.concentration, row.degree, row.practical_radix)
    end
  end
  return "none"
end

print "endpoints  traffic      diameter 2  diameter 3  (concentration, degree, practical radix)"
for _, case in ipairs {
  { endpoints = 100 },
  { endpoints = 1000 },
  { endpoints = 10000 },
  { endpoints = 25000 },
  { endpoints = 100000 },
  { endpoints = 25000, load = 0.5 },
  { endpoints = 25000, adversarial = true },
} do
  local traffic = case.adversarial and "adversarial" or case.load and "half" or "full"
  print(("%9d  %-11s  %-10s  %s"):format(case.endpoints, traffic, least(case, 2), least(case, 3)))
end

local degrees = {}
for c = 1, 40 do
  degrees[c] = t.bound { endpoints = 25000, concentration = c }.degree
end
print "\nleast degree for 25,000 endpoints at concentrations 1 to 40:"
print(table.concat(degrees, " ", 1, 20) .. "\n" .. table.concat(degrees, " ", 21))

print "\nconcentration  degree  diameter  mean distance  capacity"
for _, c in ipairs { 15, 21 } do
  local best = t.bound { endpoints = 25000, concentration = c }
  local row = "%13d  %6d  %8d  %13.6f  %8d"
  print(row:format(c, best.degree, best.diameter, best.mean_distance, best.capacity))
end
