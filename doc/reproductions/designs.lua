-- Designs for 25,000 endpoints, each trunked until it carries full uniform traffic.
local t = require "topolua"

print "design             endpoints  peak load  capacity  radix      with dor     cables per link"
for _, design in ipairs {
  "F29F30-C29", "F30F30-C28", "B1682-C15", "F13F13F13-C12", "B57B57-C8", "B50B133-C3",
  "B50B133-C4", "R5R5R5R5R5-C8", "R2R2R3R5R5R6-C14",
} do
  local even = t.measure(design, { metrics = "size,load,capacity" })
  local dor = t.measure(design, { metrics = "capacity", routing = "dor" }).capacity
  local widths = {}
  for _, width in pairs(even.capacity.trunking) do
    widths[#widths + 1] = width
  end
  print(("%-17s  %9d  %9.6f  %8d  %3d (%3d)  %6d, %3d  %s"):format(
    design, even.size.endpoints, even.load.max, even.capacity.total, even.capacity.radix,
    even.capacity.practical_radix, dor.total, dor.radix, table.concat(widths, ",")
  ))
end

print "\nleast capacity that the bound allows"
local rows = t.bound { endpoints = 25000 }.rows
for _, radix in ipairs { 16, 24, 32, 40, 48, 64, 96 } do
  local least = math.maxinteger
  for _, row in ipairs(rows) do
    least = row.radix and row.radix <= radix and math.min(least, row.capacity) or least
  end
  print(("radix at most %d: %6d"):format(radix, least))
end
