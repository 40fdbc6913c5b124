-- Failures move no cable and rename nothing, so what is left keeps the intact network's ports and
-- names. Only the numbers of switches and endpoints close up.
local surviving = {}

---@class topolua.SurvivingPorts: topolua.Ports
---@field intact topolua.Ports
---@field failures topolua.Failures
---@field numbers table<integer, integer> of the endpoints that were listed, by their intact number
---@field originals table<integer, integer> the reverse
local Surviving = {}

---A listed endpoint that is left with one two-way cable follows its switch's plain ones.
---@param self topolua.SurvivingPorts
local function renumber_listed(self)
  local before, listed, plain = self.intact.rule, self.rule.plain_count, {}
  for endpoint = before.plain_count, before.shape.endpoints - 1 do
    local left, sends, receives = {}, false, false
    for _, cable in ipairs(before.listed[endpoint]) do
      if self.failures.surviving(cable.switch) then
        left[#left + 1] = cable.switch
        sends, receives = sends or cable.direction ~= "out", receives or cable.direction ~= "in"
      end
    end
    if sends and receives then
      local at, number = left[1], listed
      if #left == 1 then
        plain[at] = (plain[at] or before.core:plain_endpoints(at)) + 1
        number = self.rule:first_endpoint(assert(self.failures.surviving(at))) + plain[at] - 1
      else
        listed = listed + 1
      end
      self.numbers[endpoint], self.originals[number] = number, endpoint
    end
  end
end

---An endpoint's number in the intact network.
---@param endpoint integer
---@return integer
function Surviving:original_endpoint(endpoint)
  if self.originals[endpoint] then
    return self.originals[endpoint]
  end
  local cable = self.rule:endpoint_cables(endpoint)[1]
  return self.intact.rule:first_endpoint(self.failures.original(cable.switch)) + cable.port - 1
end

---@param original integer
---@return integer? endpoint nil for one that is lost
function Surviving:surviving_endpoint(original)
  if original >= self.intact.rule.plain_count then
    return self.numbers[original]
  end
  local cable = self.intact.rule:endpoint_cables(original)[1]
  local at = self.failures.surviving(cable.switch)
  return at and self.rule:first_endpoint(at) + cable.port - 1
end

---@param endpoint integer
---@return string
function Surviving:endpoint_name(endpoint)
  return self.intact:endpoint_name(self:original_endpoint(endpoint))
end

---Of parallel cables, the last ones fail.
---@param from integer
---@param to integer
---@return integer[]
function Surviving:link_ports(from, to)
  local original, _, width = self.failures.original, self.rule:link_port(from, to)
  return table.move(self.intact:link_ports(original(from), original(to)), 1, width or 0, 1, {})
end

---@param self topolua.SurvivingPorts
---@param cable topolua.Cable between two switches that are left
---@return boolean
local function is_left(self, cable)
  local from, to, port = cable.switch, assert(cable.peer_switch), cable.port
  if cable.direction == "in" then
    from, to, port = to, from, cable.peer_port
  end
  for _, number in ipairs(self:link_ports(from, to)) do
    if number == port then
      return true
    end
  end
  return false
end

---@param self topolua.SurvivingPorts
---@param cables topolua.Cable[] of the intact network, which are changed
---@return topolua.Cable[]
local function keep_left(self, cables)
  local left = {}
  for _, cable in ipairs(cables) do
    local at = self.failures.surviving(cable.switch)
    if at then
      cable.switch = at
      cable.endpoint = cable.endpoint and self:surviving_endpoint(cable.endpoint)
      cable.peer_switch = cable.peer_switch and self.failures.surviving(cable.peer_switch)
      if cable.endpoint or (cable.peer_switch and is_left(self, cable)) then
        left[#left + 1] = cable
      end
    end
  end
  return left
end

---@param at integer
---@return topolua.Cable[]
function Surviving:switch_cables(at)
  return keep_left(self, self.intact:switch_cables(self.failures.original(at)))
end

---@param endpoint integer
---@return topolua.Cable[]
function Surviving:endpoint_cables(endpoint)
  return keep_left(self, self.intact:endpoint_cables(self:original_endpoint(endpoint)))
end

---@param values table<integer, any> by intact number
---@param number_of fun(original: integer): integer?
---@return table<integer, any>
local function renumbered(values, number_of)
  local left = {}
  for original, value in pairs(values) do
    local number = number_of(original)
    if number then
      left[number] = value
    end
  end
  return left
end

---Carries over what is known of the intact network's devices.
---@param switches table<integer, any>
---@param endpoints table<integer, any>
---@return table<integer, any> switches
---@return table<integer, any> endpoints
function Surviving:carry(switches, endpoints)
  return renumbered(switches, self.failures.surviving),
    renumbered(endpoints, function(original)
      return self:surviving_endpoint(original)
    end)
end

---@param wiring topolua.Ports of the damaged network, with only its rule and counts
---@param intact topolua.Ports
---@return topolua.SurvivingPorts
function surviving.ports(wiring, intact)
  local self = wiring --[[@as topolua.SurvivingPorts]]
  for name, method in pairs(Surviving) do
    self[name] = method
  end
  self.intact, self.failures = intact, wiring.network.notes.failures
  self.numbers, self.originals = {}, {}
  renumber_listed(self)
  self.switch_records, self.endpoint_records =
    self:carry(intact.switch_records, intact.endpoint_records)
  return self
end

return surviving
