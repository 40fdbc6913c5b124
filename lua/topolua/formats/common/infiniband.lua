-- A network as an InfiniBand subnet: the names and GUIDs that a fabric and its tables must share.
local simplify = require "topolua.formats.common.simplify"
local spelling = require "topolua.formats.common.spelling"

local infiniband = { MAX_PORT = 254 }

local MAX_NAME_BYTES = 63
local FIRST_SWITCH_GUID, FIRST_ADAPTER_GUID = 0x200000, 0x1000000

---@class topolua.Subnet
---@field names topolua.Spelling
---@field switch_guids table<integer, integer>
---@field adapter_guids table<integer, integer>
---@field port_guid fun(cable: topolua.Cable): integer at its endpoint

---@param job topolua.Export
---@return integer
local function highest_port(job)
  local highest = 0
  for cable in job.ports:cables() do
    highest = math.max(highest, cable.port, cable.peer_port)
  end
  return highest
end

---@param job topolua.Export
local function fit_ports(job)
  local most, highest = infiniband.MAX_PORT, highest_port(job)
  if highest > most and job.ports:has_own_ports() then
    local what = ("the file's port %d (the highest is %d)"):format(highest, most)
    job:lose(what, "ports are renumbered")
    simplify.rebuild(job, function(cable)
      cable.label, cable.peer_label = nil, nil
      return true
    end)
    highest = highest_port(job)
  end
  simplify.numbered_ports(job)
  if highest > most then
    local what = ("a device with %d ports (the most is %d)"):format(highest, most)
    job:lose(what, "the cables on higher ports are left out")
    simplify.rebuild(job, function(cable)
      return cable.port <= most and cable.peer_port <= most
    end)
  end
end

---ibsim has no escapes and gives # and @ a meaning, and ibnetdiscover shows only ASCII.
---@param name string
---@return string
local function spell(name)
  return (spelling.one_line(name):gsub('["#@]', "_"):gsub("[^ -~]+", "_"))
end

---@param wiring topolua.Ports
---@return table<integer, boolean>
local function guids_of_file(wiring)
  local taken = {}
  for _, records in ipairs { wiring.switch_records, wiring.endpoint_records } do
    for _, record in pairs(records) do
      taken[record.guid or 0] = true
    end
  end
  for endpoint, record in pairs(wiring.endpoint_records) do
    for _, cable in ipairs(record.guid and wiring:endpoint_cables(endpoint) or {}) do
      taken[cable.peer_guid or record.guid + cable.peer_port] = true
    end
  end
  return taken
end

---Gives runs of GUIDs that are not `taken`, from `start` on.
---@param start integer
---@param taken table<integer, boolean>
---@return fun(count: integer): integer first
local function dispenser(start, taken)
  return function(count)
    local free = 0
    while free < count do
      free, start = taken[start] and 0 or free + 1, start + 1
    end
    return start - count
  end
end

---Failures change no GUID, so tables that avoid them fit the fabric as it was built.
---@param wiring topolua.Ports
---@return table<integer, integer> switch_guids
---@return table<integer, integer> adapter_guids
local function guids_of(wiring)
  if wiring.intact then
    ---@cast wiring topolua.SurvivingPorts
    return wiring:carry(guids_of(wiring.intact))
  end
  local taken = guids_of_file(wiring)
  local switch_guids, adapter_guids = {}, {}
  local next_switch = dispenser(FIRST_SWITCH_GUID, taken)
  for at = 0, wiring.switch_count - 1 do
    switch_guids[at] = (wiring.switch_records[at] or {}).guid or next_switch(1)
  end
  local next_adapter = dispenser(math.max(FIRST_ADAPTER_GUID, next_switch(1)), taken)
  for endpoint = 0, wiring.endpoint_count - 1 do
    local cables, record = wiring:endpoint_cables(endpoint), wiring.endpoint_records[endpoint] or {}
    local port_count = math.max(cables[#cables].peer_port, record.port_count or 0)
    adapter_guids[endpoint] = record.guid or next_adapter(1 + port_count)
  end
  return switch_guids, adapter_guids
end

---Fits the job's network to InfiniBand. A file's GUIDs are kept, and the others made up.
---@param job topolua.Export
---@return topolua.Subnet
function infiniband.subnet(job)
  simplify.two_way(job)
  fit_ports(job)
  local switch_guids, adapter_guids = guids_of(job.ports)
  return {
    names = spelling.of(job, spell, { bytes = MAX_NAME_BYTES }),
    switch_guids = switch_guids,
    adapter_guids = adapter_guids,
    port_guid = function(cable)
      return cable.peer_guid or adapter_guids[cable.endpoint] + cable.peer_port
    end,
  }
end

return infiniband
