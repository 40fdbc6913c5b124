-- One of the two networks of a comparison, as a list of cables between devices. Devices count from
-- 0: the switches, then the endpoints.
local intact = require("topolua.network").intact
local port_labels = require "topolua.formats.common.port_labels"
local ports = require "topolua.ports"

local side = {}

---Holds the devices at 1 and 2, and their ports, where known, at 3 and 4.
---@class topolua.SideCable: { [integer]: any }
---@field one_way? boolean from 1 to 2

---How the two sides' ports are told apart.
---@class topolua.PortStyle
---@field by_labels? boolean even where those could be numbers
---@field expansions table<string, string|false> of their abbreviations

---@class topolua.Side
---@field wiring topolua.Ports
---@field switches integer
---@field devices integer
---@field cables topolua.SideCable[]
---@field own_ports boolean its file gives ports
---@field style topolua.PortStyle
---@field labels table<integer, table<integer|string, string>> by device and port, where they differ
local Side = {}
Side.__index = Side

---What the file said, which failures do not change.
---@param network topolua.Network
---@return topolua.FileNotes?
function side.file_of(network)
  return intact(network).notes.file
end

---False for a file that says nothing of them, unless p=N does.
---@param network topolua.Network
---@return boolean
function side.has_endpoints(network)
  local file = side.file_of(network)
  return not file or file.has_endpoints or intact(network).core:shape().concentration ~= 1
end

---Whether its file gives a port that matches `pattern`.
---@param network topolua.Network
---@param pattern string
---@return boolean
local function has_ports(network, pattern)
  for _, cable in ipairs((side.file_of(network) or {}).cables or {}) do
    if (cable.port or ""):find(pattern) or (cable.peer_port or ""):find(pattern) then
      return true
    end
  end
  return false
end

---@param design topolua.Network
---@param fabric topolua.Network
---@return topolua.PortStyle
function side.port_style(design, fabric)
  local words = {}
  for _, network in ipairs { design, fabric } do
    for _, cable in ipairs((side.file_of(network) or {}).cables or {}) do
      port_labels.note(words, cable.port)
      port_labels.note(words, cable.peer_port)
    end
  end
  local by_labels = has_ports(design, "%D") and has_ports(fabric, "%D")
  return { by_labels = by_labels, expansions = port_labels.expansions(words) }
end

---@param self topolua.Side
---@param device integer
---@return topolua.OwnPorts
local function own_ports_of(self, device)
  local wiring, endpoint = self.wiring --[[@as topolua.SurvivingPorts]], device - self.switches
  if not wiring.intact then
    return wiring.own_switches[device] or wiring.own_endpoints[endpoint]
  end
  return endpoint < 0 and wiring.intact.own_switches[wiring.failures.original(device)]
    or wiring.intact.own_endpoints[wiring:original_endpoint(endpoint)]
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
  local port = not self.style.by_labels and own_ports_of(self, device).highest and number
    or port_labels.in_full(self.style.expansions, label):lower()
  if label ~= tostring(port) then
    self.labels[device] = self.labels[device] or {}
    self.labels[device][port] = label
  end
  return port
end

---@param network topolua.Network
---@param with_endpoints boolean
---@param is_design boolean which has the rule's ports unless it has its own
---@param style? topolua.PortStyle
---@return topolua.Side
function side.of(network, with_endpoints, is_design, style)
  local wiring = ports.of(network)
  local self = setmetatable({ wiring = wiring, cables = {}, labels = {} }, Side)
  self.style = style or { expansions = {} }
  self.switches, self.own_ports = wiring.switch_count, has_ports(network, ".")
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
