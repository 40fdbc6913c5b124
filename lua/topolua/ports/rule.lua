-- The port numbers that follow from the graph alone. On each switch, from 1: endpoint cables by
-- endpoint number, then links by neighbour number with parallel cables adjacent, then, in a
-- directed network, the arriving links in the same order.
local core_ports = require "topolua.core.ports"

local rule = {}

---@class topolua.PortRule
---@field core topolua.CoreGraph
---@field shape topolua.CoreShape
---@field reversed topolua.CoreGraph
---@field plain_count integer
---@field firsts table<integer, integer> each switch's first endpoint, unless all have equally many
---@field listed table<integer, topolua.Cable[]> by endpoint number
---@field listed_at table<integer, topolua.Cable[]> by switch
---@field leaving table<integer, integer> cables that leave each switch, once counted
local Rule = {}
Rule.__index = Rule

---A listed endpoint's cables by switch. An entry and an exit at one switch are one two-way cable.
---@param entries integer[]
---@param exits integer[]
---@return fun(): integer?, "in"|"out"|nil
local function pair_up(entries, exits)
  local entry, exit = 1, 1
  return function()
    local sends, receives = entries[entry] or math.huge, exits[exit] or math.huge
    entry, exit = entry + (sends <= receives and 1 or 0), exit + (receives <= sends and 1 or 0)
    local direction = sends < receives and "in" or receives < sends and "out" or nil
    return math.tointeger(math.min(sends, receives)), direction
  end
end

---@param self topolua.PortRule
local function place_listed(self)
  for index = 0, self.shape.listed_endpoints - 1 do
    local endpoint, cables = self.plain_count + index, {}
    for at, direction in pair_up(self.core:listed_endpoint(index)) do
      local cable = { switch = at, endpoint = endpoint, peer_port = #cables + 1 }
      cable.port, cable.direction = self:endpoint_ports(at) + 1, direction
      self.listed_at[at] = self.listed_at[at] or {}
      table.insert(self.listed_at[at], cable)
      table.insert(cables, cable)
    end
    self.listed[endpoint] = cables
  end
end

---@param core topolua.CoreGraph
---@return topolua.PortRule
function rule.of(core)
  local shape = core:shape()
  local self = setmetatable({ firsts = {}, listed = {}, listed_at = {}, leaving = {} }, Rule)
  self.core, self.shape, self.reversed = core, shape, core_ports.reverse(core)
  self.plain_count = shape.endpoints - shape.listed_endpoints
  local first = 0
  for at = 0, shape.concentration and -1 or shape.switches - 1 do
    self.firsts[at], first = first, first + core:plain_endpoints(at)
  end
  place_listed(self)
  return self
end

---How many ports of a switch go to endpoints.
---@param at integer
---@return integer
function Rule:endpoint_ports(at)
  local listed = self.listed_at[at]
  return self.core:plain_endpoints(at) + (listed and #listed or 0)
end

---@param at integer
---@return integer
function Rule:first_endpoint(at)
  return self.firsts[at] or at * self.shape.concentration
end

---The first port of `at` on the link to `peer`, and the link's width; nothing without a link.
---@param at integer
---@param peer integer
---@param arriving? boolean in a directed network, the link from `peer`
---@return integer? port
---@return integer? width
function Rule:link_port(at, peer, arriving)
  arriving = arriving and self.shape.directed
  local before, width = core_ports.span(arriving and self.reversed or self.core, at, peer)
  if arriving and not self.leaving[at] then
    local neighbours = self.core:row(at)
    local earlier, last = core_ports.span(self.core, at, neighbours[#neighbours] or at)
    self.leaving[at] = earlier and earlier + last or 0
  end
  return before and self:endpoint_ports(at) + (arriving and self.leaving[at] or 0) + before + 1,
    width
end

---@param cable topolua.Cable
---@return topolua.Cable
local function copy(cable)
  local same = {}
  for key, value in pairs(cable) do
    same[key] = value
  end
  return same
end

---@param endpoint integer
---@return topolua.Cable[]
function Rule:endpoint_cables(endpoint)
  local cables = {}
  for index, cable in ipairs(self.listed[endpoint] or {}) do
    cables[index] = copy(cable)
  end
  if #cables > 0 then
    return cables
  end
  local low, high = 0, self.shape.switches - 1
  while low < high do
    local middle = (low + high + 1) // 2
    if self:first_endpoint(middle) <= endpoint then
      low = middle
    else
      high = middle - 1
    end
  end
  local port = endpoint - self:first_endpoint(low) + 1
  return { { switch = low, port = port, endpoint = endpoint, peer_port = 1 } }
end

---@param self topolua.PortRule
---@param cables topolua.Cable[]
---@param at integer
---@param direction "in"|"out"|nil
local function add_links(self, cables, at, direction)
  local neighbours, classes, widths = (direction == "in" and self.reversed or self.core):row(at)
  for index, peer in ipairs(neighbours) do
    local peer_port = self:link_port(peer, at, direction == "out")
    for parallel = 0, widths[index] - 1 do
      cables[#cables + 1] = {
        switch = at,
        port = #cables + 1,
        peer_switch = peer,
        peer_port = peer_port + parallel,
        class = classes[index],
        direction = direction,
      }
    end
  end
end

---@param at integer
---@return topolua.Cable[] cables the one on port 1 first
function Rule:switch_cables(at)
  local cables, first = {}, self:first_endpoint(at)
  for port = 1, self.core:plain_endpoints(at) do
    cables[port] = { switch = at, port = port, endpoint = first + port - 1, peer_port = 1 }
  end
  for _, cable in ipairs(self.listed_at[at] or {}) do
    cables[cable.port] = copy(cable)
  end
  add_links(self, cables, at, self.shape.directed and "out" or nil)
  if self.shape.directed then
    add_links(self, cables, at, "in")
  end
  return cables
end

return rule
