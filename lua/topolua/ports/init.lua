-- Names and port numbers for any network: a file's own where it has them, else by the rule in
-- rule.lua. Routing tables, cable schedules, exports and comparisons all take theirs from here.
local own = require "topolua.ports.own"
local rule = require "topolua.ports.rule"
local surviving = require "topolua.ports.surviving"

local ports = {}

---One cable, seen from a switch. Switches and endpoints count from 0, and ports from 1.
---@class topolua.Cable
---@field switch integer
---@field port integer
---@field peer_switch? integer the other end is this or `endpoint`
---@field endpoint? integer
---@field peer_port integer
---@field class? integer of a link: its position in `network.classes`
---@field direction? "in"|"out" of a one-way cable, as `switch` sees it
---@field label? string the file's name for `port`, such as "Ethernet1/2"
---@field peer_label? string
---@field peer_guid? integer of an endpoint's port
---@field rate? string

---@class topolua.Ports
---@field network topolua.Network
---@field switch_count integer
---@field endpoint_count integer
---@field rule topolua.PortRule
---@field intact? topolua.Ports after failures, when this is a topolua.SurvivingPorts
---@field switch_records table<integer, topolua.FileDevice> what a file says, such as GUIDs
---@field endpoint_records table<integer, topolua.FileDevice>
---@field own_switches table<integer, topolua.OwnPorts>
---@field own_endpoints table<integer, topolua.OwnPorts>
local Ports = {}
Ports.__index = Ports

---@param network topolua.Network
---@return topolua.Ports
function ports.of(network)
  local self = setmetatable({ network = network, rule = rule.of(network.core) }, Ports)
  self.switch_count, self.endpoint_count = self.rule.shape.switches, self.rule.shape.endpoints
  local failures, notes = network.notes.failures, network.notes.file or {}
  if failures and failures.core == network.core then
    return surviving.ports(self, ports.of(failures.intact))
  end
  local endpoints_stand = own.endpoints_stand(self.rule, notes)
  self.switch_records = notes.switches or {}
  self.endpoint_records = endpoints_stand and notes.endpoints or {}
  self.own_switches, self.own_endpoints = own.ports(self.rule, notes.cables or {}, endpoints_stand)
  return self
end

---Whether a file gave any switch its ports.
---@return boolean
function Ports:has_own_ports()
  return next((self.intact or self).own_switches) ~= nil
end

---@param at integer
---@return string
function Ports:switch_name(at)
  return self.network.labels.name(at)
end

---The file's name, else "h0", "h1" and so on. No switch has the same.
---@param endpoint integer
---@return string
function Ports:endpoint_name(endpoint)
  local record = self.endpoint_records[endpoint]
  local name = record and record.name or "h" .. endpoint
  while self.network.labels.find(name) do
    name = name .. "_"
  end
  return name
end

---The name of the device at a cable's other end.
---@param cable topolua.Cable
---@return string
function Ports:peer_name(cable)
  return cable.endpoint and self:endpoint_name(cable.endpoint)
    or self:switch_name(cable.peer_switch)
end

---Changes the rule's numbers to the file's, and sorts by `key`.
---@param self topolua.Ports
---@param cables topolua.Cable[]
---@param key string
---@return topolua.Cable[]
local function with_own_ports(self, cables, key)
  if not next(self.own_switches) then
    return cables
  end
  for _, cable in ipairs(cables) do
    local peer = self.own_endpoints[cable.endpoint] or self.own_switches[cable.peer_switch]
    local near, far
    cable.port, near = own.port(self.own_switches[cable.switch], cable.port)
    cable.peer_port, far = own.port(peer, cable.peer_port)
    cable.label, cable.rate = near.label, near.rate
    cable.peer_label, cable.peer_guid = far.label, far.guid
  end
  table.sort(cables, function(a, b)
    return a[key] < b[key]
  end)
  return cables
end

---Every cable of a switch, by port. A file's numbers may have gaps.
---@param at integer
---@return topolua.Cable[]
function Ports:switch_cables(at)
  return with_own_ports(self, self.rule:switch_cables(at), "port")
end

---Every cable of an endpoint, by its own port (`peer_port`).
---@param endpoint integer
---@return topolua.Cable[]
function Ports:endpoint_cables(endpoint)
  return with_own_ports(self, self.rule:endpoint_cables(endpoint), "peer_port")
end

---The ports by which `from` sends to its neighbour `to`, one for each parallel cable.
---@param from integer
---@param to integer
---@return integer[]
function Ports:link_ports(from, to)
  local numbers, first, width = {}, self.rule:link_port(from, to)
  for index = 1, width or 0 do
    numbers[index] = own.port(self.own_switches[from], first + index - 1)
  end
  return numbers
end

---Iterates over every cable once, by switch and port, holding one switch's at a time. A link is
---seen from its lower switch, or from the one that sends on it.
---@return fun(): topolua.Cable?
function Ports:cables()
  local at, cables, index = -1, {}, 0
  return function()
    while at < self.switch_count do
      index = index + 1
      local cable = cables[index]
      if not cable then
        at, index = at + 1, 0
        cables = at < self.switch_count and self:switch_cables(at) or {}
      elseif cable.endpoint or cable.direction == "out" then
        return cable
      elseif not cable.direction and cable.peer_switch > at then
        return cable
      end
    end
  end
end

return ports
