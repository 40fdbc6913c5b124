-- Channels as people read them: with switch names and port numbers.
local json = require "topolua.json"
local ports = require "topolua.ports"

local hops = {}

---@param network topolua.Network
---@return fun(from: integer, walk: topolua.Channel[]): table[] describe as `from`, `ports` and `to`
function hops.describer(network)
  local wiring = ports.of(network)
  return function(from, walk)
    local records = json.list {}
    for index, channel in ipairs(walk) do
      local numbers = wiring:link_ports(from, channel.to)
      records[index] = json.record {
        { "from", network.labels.name(from) },
        { "ports", json.list(channel.cable and { numbers[channel.cable] } or numbers) },
        { "to", network.labels.name(channel.to) },
      }
      from = channel.to
    end
    return records
  end
end

---@param numbers integer[]
---@return string such as "3", "3-6" or "3,7"
local function port_text(numbers)
  local first, last = numbers[1], numbers[#numbers]
  for index, number in ipairs(numbers) do
    if number ~= first + index - 1 then
      return table.concat(numbers, ",")
    end
  end
  return first == last and tostring(first) or first .. "-" .. last
end

---@param records table[] at least one
---@return string such as "a [3] -> b [1] -> c"
function hops.text(records)
  local parts = {}
  for index, record in ipairs(records) do
    parts[index] = ("%s [%s]"):format(record.from, port_text(record.ports))
  end
  parts[#parts + 1] = records[#records].to
  return table.concat(parts, " -> ")
end

return hops
