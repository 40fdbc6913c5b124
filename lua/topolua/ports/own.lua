-- A file's own ports, laid over those of the rule. The network may have been trunked or damaged
-- since it was read, so each of the file's cables is looked for in the graph as it now is.
local own = {}

local MAX_PORT = 65535

---@class topolua.OwnPort
---@field label? string
---@field number? integer
---@field rate? string
---@field guid? integer

---One device's ports, by the rule's number.
---@class topolua.OwnPorts: { [integer]: topolua.OwnPort }
---@field highest? integer present when the file's numbers are in use

---Whether the endpoints are still those of the file.
---@param rule topolua.PortRule
---@param notes topolua.FileNotes
---@return boolean
function own.endpoints_stand(rule, notes)
  local endpoints, count = notes.endpoints, rule.shape.endpoints
  if not endpoints or endpoints[count] or not endpoints[count - 1] then
    return false
  end
  for number = 0, count - 1 do
    local cables, switches = rule:endpoint_cables(number), endpoints[number].switches or {}
    for index = 1, math.max(#cables, #switches) do
      if (cables[index] or {}).switch ~= switches[index] then
        return false
      end
    end
  end
  return true
end

---Takes the numbers from labels such as "7" or "Ethernet7", if that tells all the ports apart.
---@param device topolua.OwnPorts
local function number_from_labels(device)
  local numbers, taken, highest, common = {}, {}, 0, nil
  for position, port in pairs(device) do
    if port.label then
      local digits = port.label:reverse():match("^%d*"):reverse()
      local prefix, number = port.label:sub(1, -#digits - 1):lower(), tonumber(digits) or 0
      if prefix ~= (common or prefix) or number < 1 or number > MAX_PORT or taken[number] then
        return
      end
      common, taken[number], numbers[position] = prefix, true, number
      highest = math.max(highest, number)
    end
  end
  for position, number in pairs(numbers) do
    device[position].number = number
  end
  device.highest = highest
end

---The rule's ports for the `nth` cable that the file lists between two devices.
---@param rule topolua.PortRule
---@param cable topolua.FileCable
---@param nth integer from 0
---@return integer? port
---@return integer? peer_port
local function locate(rule, cable, nth)
  if cable.peer_switch then
    local port, width = rule:link_port(cable.switch, cable.peer_switch)
    if port and nth < width then
      return port + nth, rule:link_port(cable.peer_switch, cable.switch) + nth
    end
    return nil
  end
  for _, placed in ipairs(rule.listed[cable.endpoint] or rule:endpoint_cables(cable.endpoint)) do
    if placed.switch == cable.switch then
      return placed.port + nth, placed.peer_port + nth
    end
  end
end

---@param rule topolua.PortRule
---@param cables topolua.FileCable[]
---@param with_endpoints boolean
---@return table<integer, topolua.OwnPorts> switches
---@return table<integer, topolua.OwnPorts> endpoints
function own.ports(rule, cables, with_endpoints)
  local switches, endpoints, seen = {}, {}, {}
  for _, cable in ipairs(cables) do
    local at, peer = cable.switch, cable.peer_switch or cable.endpoint --[[@as integer]]
    local pair = cable.endpoint and ~(at << 32 | peer) -- negative, to differ from every link's
      or math.min(at, peer) << 32 | math.max(at, peer)
    local port, peer_port
    if cable.peer_switch or with_endpoints then
      port, peer_port = locate(rule, cable, seen[pair] or 0)
    end
    if port and peer_port then
      local peers = cable.endpoint and endpoints or switches
      seen[pair] = (seen[pair] or 0) + 1
      switches[at], peers[peer] = switches[at] or {}, peers[peer] or {}
      switches[at][port] = { label = cable.port, rate = cable.rate }
      peers[peer][peer_port] =
        { label = cable.peer_port, rate = cable.rate, guid = cable.peer_guid }
    end
  end
  for _, devices in ipairs { switches, endpoints } do
    for _, device in pairs(devices) do
      number_from_labels(device)
    end
  end
  return switches, endpoints
end

local UNLISTED = {}

---The number of the port that the rule calls `position`, and what the file says of it. Ports that
---the file does not name follow its highest.
---@param device? topolua.OwnPorts
---@param position integer
---@return integer
---@return topolua.OwnPort
function own.port(device, position)
  local port = device and device[position] or UNLISTED
  if port.number or not (device and device.highest) then
    return port.number or position, port
  end
  for earlier = 1, position do
    device[earlier] = device[earlier] or {}
    if not device[earlier].number then
      device.highest = device.highest + 1
      device[earlier].number = device.highest
    end
  end
  return device[position].number, device[position]
end

return own
