-- Forwarding tables for OpenSM's file routing engine. OpenSM assigns its own LIDs, and translates
-- ours by the port GUID in each entry's comment.
local infiniband = require "topolua.formats.common.infiniband"
local quote = require("topolua.source").quote
local report = require "topolua.report"

local opensm = { summary = "OpenSM forwarding tables, from --routing (default: table)" }

local MAX_LID = 0xbfff

---Loaded here, since every command that reads a file loads every format.
---@param job topolua.Export
---@param routing string
---@return topolua.ForwardingTables
local function tables_of(job, routing)
  return require("topolua.routing.tables").of(job.network, { routing = routing })
end

---A spec's routing speaks only of traffic between endpoints. Management packets also go to and
---from the other switches, and take shortest paths.
---@param job topolua.Export
---@param chosen topolua.ForwardingTables
---@return fun(at: integer): table
local function completed_rows(job, chosen)
  local shortest
  return function(at)
    local row, fallback = chosen:ports(at), nil
    local is_transit = job.ports.rule:endpoint_ports(at) == 0
    for index, port in ipairs(row) do
      if not port and (is_transit or not chosen.destinations[index].cable) then
        shortest = shortest or tables_of(job, "table")
        fallback = fallback or shortest:ports(at)
        row[index] = fallback[index]
      end
    end
    return row
  end
end

---OpenSM loads a table with gaps and says nothing.
---@param job topolua.Export
---@param destinations topolua.Destination[]
---@param row_of fun(at: integer): table
local function check_reachability(job, destinations, row_of)
  local gaps, example = 0, nil
  for at = 0, job.shape.switches - 1 do
    for index, port in ipairs(row_of(at)) do
      if not port then
        gaps, example = gaps + 1, example or { at, destinations[index] }
      end
    end
  end
  if example then
    local wiring, goal = job.ports, example[2]
    local to = goal.cable and wiring:peer_name(goal.cable) or wiring:switch_name(goal.switch)
    local what = "unreachable destinations (%s, such as from %s to %s)"
    local count, from = report.count(gaps, "entry", "entries"), wiring:switch_name(example[1])
    job:lose(what:format(count, quote(from), quote(to)), "those entries are left out")
  end
end

---@param job topolua.Export
---@return topolua.ForwardingTables
local function choose_tables(job)
  local lids = job.shape.switches
  for at = 0, job.shape.switches - 1 do
    lids = lids + job.ports.rule:endpoint_ports(at)
  end
  if lids > MAX_LID then
    job:refuse("needs %s LIDs, and a subnet has %s", report.number(lids), report.number(MAX_LID))
  end
  local name = job.options.routing or "table"
  local chosen = tables_of(job, name)
  if chosen.lossy then
    local what = "%s routing, which splits traffic over several ports (table and updown do not)"
    job:lose(what:format(name), "each destination keeps one of its ports")
  end
  if chosen:can_deadlock() then
    local advice = "; --routing updown gives tables without one"
    job:warn("these tables have a credit loop, and can deadlock on one virtual lane%s", advice)
  end
  return chosen
end

---@type topolua.Writer
function opensm.write(job)
  local is_file = (job.ports.intact or job.ports).network.notes.file ~= nil
  local subnet, chosen = infiniband.subnet(job), choose_tables(job)
  local row_of, starts, ends = completed_rows(job, chosen), {}, {}
  check_reachability(job, chosen.destinations, row_of)
  if is_file and not (job.ports.switch_records[0] or {}).guid then
    job:warn "the file has no GUIDs, so these tables fit only the fabric that --to ibsim writes"
  end
  for lid, goal in ipairs(chosen.destinations) do
    local guid = goal.cable and subnet.port_guid(goal.cable) or subnet.switch_guids[goal.switch]
    starts[lid], ends[lid] = ("0x%04x "):format(lid), (" # portguid 0x%016x\n"):format(guid)
  end
  return function(file)
    local head = "Unicast lids [0x0-0x%x] of switch guid 0x%016x (%s):\n"
    for at = 0, job.shape.switches - 1 do
      file:write(head:format(#starts, subnet.switch_guids[at], subnet.names.switches[at]))
      for lid, port in ipairs(row_of(at)) do
        if port then
          file:write(starts[lid], port, ends[lid])
        end
      end
    end
  end
end

return opensm
