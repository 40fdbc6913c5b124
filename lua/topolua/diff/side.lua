-- One of the two networks of a comparison, as a list of cables between devices. Devices count from
-- 0: the switches, then the endpoints.
local ports = require "topolua.ports"

local side = {}

---Holds the devices at 1 and 2, and their ports, where known, at 3 and 4.
---@class topolua.SideCable: { [integer]: any }
---@field one_way? boolean from 1 to 2

---@class topolua.Side
---@field wiring topolua.Ports
---@field switches integer
---@field devices integer
---@field cables topolua.SideCable[]
---@field own_ports boolean its file gives ports
---@field by_labels? boolean ports go by their labels even where those could be numbers
---@field labels table<integer, table<integer|string, string>> by device and port, where they differ
local Side = {}
Side.__index = Side

---False for a file that says nothing of them, unless p=N does.
---@param network topolua.Network
---@return boolean
function side.has_endpoints(network)
  local file = network.notes.file
  return not file or file.has_endpoints or network.core:shape().concentration ~= 1
end

---Whether its file gives a port that matches `pattern`.
---@param network topolua.Network
---@param pattern string
---@return boolean
function side.has_ports(network, pattern)
  for _, cable in ipairs((network.notes.file or {}).cables or {}) do
    if (cable.port or ""):find(pattern) or (cable.peer_port or ""):find(pattern) then
      return true
    end
  end
  return false
end

---A port goes by its number, or else by its label, in which "Et1" and "Ethernet1" are alike.
---@param self topolua.Side
---@param device integer
---@param number integer
---@param label? string
---@return integer|string|false
local function own_port(self, device, number, label)
  if not label then
    return false
  end
  local own = self.wiring.own_switches[device] or self.wiring.own_endpoints[device - self.switches]
  local port = own.highest and not self.by_labels and number
    or label:lower():gsub("^(%a%a)%a*%s*(%d)", "%1%2")
  if label ~= tostring(port) then
    self.labels[device] = self.labels[device] or {}
    self.labels[device][port] = label
  end
  return port
end

---@param network topolua.Network
---@param with_endpoints boolean
---@param is_design boolean which has the rule's ports unless it has its own
---@param by_labels? boolean
---@return topolua.Side
function side.of(network, with_endpoints, is_design, by_labels)
  local wiring = ports.of(network)
  local self = setmetatable({ wiring = wiring, cables = {}, labels = {} }, Side)
  self.by_labels = by_labels
  self.switches, self.own_ports = wiring.switch_count, side.has_ports(network, ".")
  self.devices = self.switches + (with_endpoints and wiring.endpoint_count or 0)
  for cable in wiring:cables() do
    local near, far = cable.switch, cable.peer_switch or self.switches + cable.endpoint
    local port, peer_port = cable.port, cable.peer_port ---@type any, any
    if far < self.devices then
      if self.own_ports or not is_design then
        port = own_port(self, near, port, cable.label)
        peer_port = own_port(self, far, peer_port, cable.peer_label)
      end
      local listed = cable.direction == "in" and { far, near, peer_port, port }
        or { near, far, port, peer_port }
      listed.one_way, self.cables[#self.cables + 1] = cable.direction and true, listed
    end
  end
  return self
end

---@param device integer
---@return string
function Side:name(device)
  return device < self.switches and self.wiring:switch_name(device)
    or self.wiring:endpoint_name(device - self.switches)
end

---@param device integer
---@param port integer|string|false
---@return string? as the file writes it
function Side:port_name(device, port)
  return port and ((self.labels[device] or {})[port] or tostring(port)) or nil
end

return side
