-- The topology file of ASTRA-sim's ns-3 back end. Endpoints come first, as its ranks count from 0.
local link_speed = require "topolua.formats.common.link_speed"
local report = require "topolua.report"
local simplify = require "topolua.formats.common.simplify"

local ns3 = { summary = "ASTRA-sim ns-3 topology", write_flags = { link_speed.configure } }

-- The simulator gives link i the subnet 10.(i // 254 + 1).(i % 254 + 1).0, and has fixed arrays for
-- a switch's ports.
local MOST_LINKS, MOST_PORTS = 255 * 254, 1024

---@param job topolua.Export
---@param visit fun(from: integer, to: integer, width: integer)
local function each_endpoint_link(job, visit)
  for endpoint = 0, job.shape.endpoints - 1 do
    local cables, width = job.ports.rule:endpoint_cables(endpoint), 0
    for index, cable in ipairs(cables) do
      width = width + 1
      if cable.switch ~= (cables[index + 1] or {}).switch then
        visit(endpoint, job.shape.endpoints + cable.switch, width)
        width = 0
      end
    end
  end
end

---Only a warning, since people patch the simulator.
---@param job topolua.Export
---@return integer links those of endpoints too
local function count_links(job)
  local links, to_endpoints, most = job.shape.arcs // 2, {}, 0
  each_endpoint_link(job, function(_, to)
    links, to_endpoints[to] = links + 1, (to_endpoints[to] or 0) + 1
  end)
  for at = 0, job.shape.switches - 1 do
    most = math.max(most, #job.network.core:row(at) + (to_endpoints[job.shape.endpoints + at] or 0))
  end
  local message = "ASTRA-sim's ns-3, unless it is patched, holds %s %s, and this file has %s"
  if links > MOST_LINKS then
    job:warn(message, report.number(MOST_LINKS), "links", report.number(links))
  end
  if most > MOST_PORTS then
    job:warn(message, report.number(MOST_PORTS), "ports on a switch", report.number(most))
  end
  return links
end

---@type topolua.Writer
function ns3.write(job)
  local gigabits, nanoseconds = link_speed.of(job.options)
  simplify.two_way(job)
  -- The simulator keeps one interface for each pair of nodes.
  if simplify.has_parallel_links(job) or simplify.has_parallel_endpoint_cables(job) then
    job:lose("parallel cables", "each link becomes one cable with their total rate")
  end
  local first, switches, links = job.shape.endpoints, job.shape.switches, count_links(job)
  return function(file)
    local tail = "Gbps " .. link_speed.decimal(nanoseconds / 1e6) .. "ms 0\n"
    local function write_link(from, to, width)
      file:write(from, " ", to, " ", link_speed.decimal(gigabits * width), tail)
    end
    file:write(first + switches, " ", switches, " ", links, "\n")
    for at = 0, switches - 1 do
      file:write(first + at, at < switches - 1 and " " or "\n")
    end
    each_endpoint_link(job, write_link)
    for at = 0, switches - 1 do
      local neighbours, _, widths = job.network.core:row(at)
      for index, to in ipairs(neighbours) do
        if at < to then
          write_link(first + at, first + to, widths[index])
        end
      end
    end
  end
end

return ns3
