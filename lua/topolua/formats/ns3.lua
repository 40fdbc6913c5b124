-- The topology file of ASTRA-sim's ns-3 back end. Endpoints come first, as its ranks count from 0.
local link_speed = require "topolua.formats.common.link_speed"
local simplify = require "topolua.formats.common.simplify"

local ns3 = { summary = "ASTRA-sim ns-3 topology", write_flags = { link_speed.configure } }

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

---@type topolua.Writer
function ns3.write(job)
  local gigabits, nanoseconds = link_speed.of(job.options)
  simplify.two_way(job)
  -- The simulator keeps one interface for each pair of nodes.
  if simplify.has_parallel_links(job) or simplify.has_parallel_endpoint_cables(job) then
    job:lose("parallel cables", "each link becomes one cable with their total rate")
  end
  local first, switches, links = job.shape.endpoints, job.shape.switches, job.shape.arcs // 2
  each_endpoint_link(job, function()
    links = links + 1
  end)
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
