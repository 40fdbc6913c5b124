-- Writes a fabric for ibsim: a record for each switch and adapter, with every cable in both.
local infiniband = require "topolua.formats.common.infiniband"

-- ibsim takes a link's speed from the remark, and warns about every line that has none.
local PORT = '[%d]%s "%s"[%d] # lid 0 lmc 0 "" lid 0 %s\n'
local DEFAULT_RATE = "4xHDR"

---@param cable topolua.Cable
---@return string
local function rate(cable)
  return cable.rate and cable.rate:match("^%d+x%u+%d*$") or DEFAULT_RATE
end

---@param record? topolua.FileDevice
---@param highest integer
---@return integer
local function port_count(record, highest)
  return math.max(highest, math.min(record and record.port_count or 1, infiniband.MAX_PORT))
end

---@param file file*
---@param wiring topolua.Ports
---@param subnet topolua.Subnet
---@param at integer
local function write_switch(file, wiring, subnet, at)
  local cables, names = wiring:switch_cables(at), subnet.names
  local count = port_count(wiring.switch_records[at], #cables > 0 and cables[#cables].port or 1)
  local head = 'switchguid=0x%x\nSwitch %d "%s"\n'
  file:write(head:format(subnet.switch_guids[at], count, names.switches[at]))
  for _, cable in ipairs(cables) do
    local peer = names.endpoints[cable.endpoint] or names.switches[cable.peer_switch]
    file:write(PORT:format(cable.port, "", peer, cable.peer_port, rate(cable)))
  end
  file:write("\n")
end

---@param file file*
---@param wiring topolua.Ports
---@param subnet topolua.Subnet
---@param endpoint integer
local function write_adapter(file, wiring, subnet, endpoint)
  local cables, names = wiring:endpoint_cables(endpoint), subnet.names
  local count = port_count(wiring.endpoint_records[endpoint], cables[#cables].peer_port)
  local head = 'caguid=0x%x\nHca %d "%s"\n'
  file:write(head:format(subnet.adapter_guids[endpoint], count, names.endpoints[endpoint]))
  for _, cable in ipairs(cables) do
    local guid, peer = ("(%x)"):format(subnet.port_guid(cable)), names.switches[cable.switch]
    file:write(PORT:format(cable.peer_port, guid, peer, cable.port, rate(cable)))
  end
  file:write("\n")
end

---ibsim derives a port's GUID from its node's, whatever the file says.
---@param job topolua.Export
---@param subnet topolua.Subnet
local function check_port_guids(job, subnet)
  for endpoint in pairs(job.ports.endpoint_records) do
    for _, cable in ipairs(job.ports:endpoint_cables(endpoint)) do
      if subnet.port_guid(cable) ~= subnet.adapter_guids[endpoint] + cable.peer_port then
        local message = "ibsim will give adapter ports other GUIDs than the file's, so the tables "
          .. "from --to opensm fit the real fabric and not this simulation"
        return job:warn(message)
      end
    end
  end
end

---@type topolua.Writer
return function(job)
  local subnet = infiniband.subnet(job)
  check_port_guids(job, subnet)
  return function(file)
    for at = 0, job.shape.switches - 1 do
      write_switch(file, job.ports, subnet, at)
    end
    for endpoint = 0, job.shape.endpoints - 1 do
      write_adapter(file, job.ports, subnet, endpoint)
    end
  end
end
