-- Slurm's topology.conf: a line for each switch, with the switches and nodes below it.
local assemble = require "topolua.formats.common.assemble"
local hostlist = require "topolua.formats.common.hostlist"
local listings = require "topolua.core.listing"
local lpeg = require "lpeg"
local quote = require("topolua.source").quote
local tokens = require "topolua.formats.common.tokens"

local slurm = { summary = "Slurm topology.conf" }

local C, Ct, P, S = lpeg.C, lpeg.Ct, lpeg.P, lpeg.S

local MAX_NAMES, MAX_NAME_BYTES = 4000000, 255
local KEYS = { switchname = true, switches = true, nodes = true, linkspeed = true, level = true }

local key = lpeg.R("az", "AZ") ^ 1
local equals = tokens.padding * "="
local value = '"' * C((1 - S('"=')) ^ 0) * '"' + C((1 - tokens.blank - S('#"=')) ^ 1)
local setting = Ct(C(key) * equals * (tokens.padding * -(key * equals) * value) ^ -1)
local record = Ct((tokens.padding * setting) ^ 0) * tokens.padding * (-P(1) + "#")

---@class topolua.SlurmSwitch
---@field line integer
---@field name string
---@field rate? string
---@field switches? topolua.Hostlist
---@field nodes? topolua.Hostlist

---@param _ topolua.Source
---@param start string
---@return boolean
function slurm.detect(_, start)
  local lower = start:lower()
  return (lower:find("\n[ \t]*switchname%s*=") or lower:find("\n[ \t]*blockname%s*=")) ~= nil
end

---@param file topolua.Source
---@return fun(): integer?, string iterator over lines, joined where they end in a backslash
local function joined_lines(file)
  local lines = file:lines()
  return function()
    local pieces, first = {}, nil
    for line, text in lines do
      local continued = text:match("^([^#]*)\\%s*$")
      first, pieces[#pieces + 1] = first or line, continued or text
      if not continued then
        break
      end
    end
    return first, table.concat(pieces)
  end
end

---@param file topolua.Source
---@param line integer
---@param text string
---@return table<string, string> settings by lower-case key
local function read_settings(file, line, text)
  local settings = {}
  local found = record:match(text)
    or file:fail(line, "expected settings such as SwitchName=s Nodes=n[1-4], found %s", quote(text))
  for _, pair in ipairs(found) do
    local name = pair[1]:lower()
    if name:find("^block") then
      file:fail(line, "a block topology names no switches or cables; only a tree can be read")
    elseif not KEYS[name] or settings[name] then
      local message = "%s is %s; a line has SwitchName, and may have Switches, Nodes and LinkSpeed"
      file:fail(line, message, quote(pair[1]), KEYS[name] and "given twice" or "not a setting")
    end
    settings[name] = pair[2] or file:fail(line, "%s has no value", quote(pair[1]))
  end
  return settings
end

---@param file topolua.Source
---@return topolua.SlurmSwitch[]
local function read_switches(file)
  local switches, total = {}, 0
  local function parse_list(line, text)
    local list = hostlist.parse(text)
      or file:fail(line, "%s is not a host list such as n[1-4,7],login", quote(text))
    total = total + list.count
    if total > MAX_NAMES or list.longest > MAX_NAME_BYTES then
      local message = "%s passes the fixed limit of %d names in a file, of %d bytes each"
      file:refuse(line, message, quote(text), MAX_NAMES, MAX_NAME_BYTES)
    end
    return list
  end
  for line, text in joined_lines(file) do
    local settings = read_settings(file, line, text)
    if next(settings) then
      -- `scontrol show topology` adds Level, and repeats the nodes at every switch above theirs.
      local has_nodes = settings.nodes and not (settings.level and settings.switches)
      switches[#switches + 1] = {
        line = line,
        name = settings.switchname or file:fail(line, "this line has no SwitchName"),
        rate = settings.linkspeed,
        switches = settings.switches and parse_list(line, settings.switches),
        nodes = has_nodes and parse_list(line, settings.nodes) or nil,
      }
    end
  end
  return switches
end

---@param switches topolua.SlurmSwitch[]
---@param listing topolua.Listing
---@return topolua.FileDevice[]
local function list_endpoints(switches, listing)
  local endpoints, by_name = {}, {}
  for _, switch in ipairs(switches) do
    local at = listing:find(switch.name)
    for _, name in ipairs(hostlist.expand(switch.nodes)) do
      local known = by_name[name]
      if not known then
        by_name[name] = { name = name, switches = { at } }
        endpoints[#endpoints + 1] = by_name[name]
      elseif known.switches[#known.switches] ~= at then
        table.insert(known.switches, at)
      end
    end
  end
  return endpoints
end

---@param file topolua.Source
---@return topolua.Network
function slurm.read(file)
  local switches, listing, records = read_switches(file), listings.new(), {}
  for index, switch in ipairs(switches) do
    if listing:switch(switch.name) ~= index - 1 then
      file:fail(switch.line, "switch %s is defined twice", quote(switch.name))
    end
  end
  listing:sort_names()
  for _, switch in ipairs(switches) do
    local at = listing:switch(switch.name)
    records[at] = { name = switch.name, rate = switch.rate }
    for _, name in ipairs(hostlist.expand(switch.switches)) do
      local message = "switch %s has no SwitchName line; is the file truncated?"
      listing:add(at, listing:find(name) or file:fail(switch.line, message, quote(name)), 0)
    end
  end
  assemble.check_rates(file, switches)
  local notes = { has_endpoints = true, switches = records }
  notes.endpoints = assemble.attach(listing, list_endpoints(switches, listing))
  return assemble.network(file, listing, { notes = notes })
end

slurm.write = require "topolua.formats.write.slurm"

return slurm
