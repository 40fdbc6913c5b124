-- The cable schedule: one row for each cable on the bill of materials, with both of its ends.
local csv = require "topolua.csv"
local sheet = require "topolua.cost.sheet"

local HEADER = "from_rack,from_row,from_column,from_switch,from_port,"
  .. "to_rack,to_row,to_column,to_device,to_port,to_type,kind,length_m,name,price,price_list,"
  .. "direction\n"

local DIRECTIONS = { out = "forward", ["in"] = "backward" }

---@param bill topolua.Bill
---@param ports topolua.Ports
---@param cable topolua.Cable
---@return string
local function row(bill, ports, cable)
  local floor = bill.floor
  local near = floor:switch_rack(cable.switch)
  local far = cable.endpoint and floor:endpoint_rack(cable.endpoint, cable.switch)
    or floor:switch_rack(cable.peer_switch)
  local near_rack, near_row, near_column = floor:rack(near)
  local far_rack, far_row, far_column = floor:rack(far)
  local part = bill.supply:cable(floor:length(near, far))
  return csv.line({
    near_rack,
    near_row,
    near_column,
    ports:switch_name(cable.switch),
    cable.label or cable.port,
    far_rack,
    far_row,
    far_column,
    ports:peer_name(cable),
    cable.peer_label or cable.peer_port,
    cable.endpoint and "endpoint" or "switch",
    part.kind,
    part.size,
    part.name,
    sheet.tidy(part.price),
    bill.prices.name,
    DIRECTIONS[cable.direction] or "both",
  }, 17)
end

---@type topolua.Format
return {
  summary = "the cable schedule with racks, ports and lengths, as CSV",
  write_flags = sheet.flags,
  write = function(job)
    local bill = sheet.bill(job)
    return function(file)
      file:write(HEADER)
      for cable in job.ports:cables() do
        if bill.plan.endpoint_cables or not cable.endpoint then
          file:write(row(bill, job.ports, cable))
        end
      end
    end
  end,
}
