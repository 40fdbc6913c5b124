-- Writes BookSim's anynet network, and a configuration that runs it.
local lfs = require "lfs"
local link_speed = require "topolua.formats.common.link_speed"
local simplify = require "topolua.formats.common.simplify"
local system = require "topolua.system"

local booksim = {}

-- Flits a cycle, from each endpoint and from all. Even a lone bridge carries only a quarter of all.
local MOST_LOAD, TOTAL_LOAD = 0.1, 2

local SIGNATURE = "// Written by topolua."
local CONFIG = SIGNATURE
  .. [[ BookSim looks for network_file from its working directory.
topology = anynet;
network_file = %s;
routing_function = min;

num_vcs = 4;
vc_buf_size = 16;
vc_allocator = separable_input_first;
sw_allocator = separable_input_first;

traffic = uniform;
packet_size = 1;
injection_rate_uses_flits = 1;
// Low enough for any network, though min takes only one path for each pair.
injection_rate = %s;
sample_period = 1000;
]]

---@param command table
function booksim.configure(command)
  command:option("--config", "For booksim: the configuration (default: -o's name with .cfg).")
    :argname("FILE")
end

---Nobody named this file, so it must not replace one from elsewhere.
---@param job topolua.Export
---@param output string
---@return string
local function default_config(job, output)
  local path = output:gsub("([^/])%.[^./]*$", "%1") .. ".cfg"
  if lfs.attributes(path) and system.read_file(path):sub(1, #SIGNATURE) ~= SIGNATURE then
    job:refuse("would replace %s, which topolua did not write; name a file with --config", path)
  end
  return path
end

---@param path string
---@return string
local function resolved(path)
  local folder = system.real_path(system.folder_of(path)) or ""
  return system.real_path(path) or folder .. "/" .. path:match("[^/]*$")
end

---@param job topolua.Export
local function add_config(job)
  local output = job.options.output or "-"
  if output == "-" or system.is_stream(output) then
    if job.options.config then
      job:refuse "needs -o FILE with --config, as the configuration names the network's file"
    end
    return job:warn "wrote only the network; with -o FILE, a configuration is written beside it"
  end
  local path = job.options.config or default_config(job, output)
  if resolved(path) == resolved(output) then
    job:refuse("would write both its files to %s; name another with -o or --config", path)
  elseif output:find("[^%w_/.+(){},-]") or output:find("^//") then
    job:refuse("cannot name '%s' in a configuration; use letters, digits and _ - . / in -o", output)
  end
  local rate = link_speed.decimal(math.min(MOST_LOAD, TOTAL_LOAD / job.shape.endpoints))
  job:also_write(path, function(file)
    file:write(CONFIG:format(output:find("^[%a_/]") and output or "./" .. output, rate))
  end)
end

---@type topolua.Writer
function booksim.write(job)
  simplify.two_way(job)
  simplify.single_cabled_endpoints(job)
  simplify.single_links(job)
  simplify.connected(job)
  if job.shape.endpoints == 0 then
    job:refuse "needs at least one endpoint"
  end
  add_config(job)
  return function(file)
    local core, node = job.network.core, 0
    for at = 0, job.shape.switches - 1 do
      file:write("router ", at)
      for _ = 1, core:plain_endpoints(at) do
        file:write(" node ", node)
        node = node + 1
      end
      for _, neighbour in ipairs((core:row(at))) do
        file:write(" router ", neighbour)
      end
      file:write("\n")
    end
  end
end

return booksim
