-- The last step of every reader: from a listing to a network.
local network = require "topolua.network"

local assemble = {}

---What a file says beyond the graph, kept in `network.notes.file`. Read names and ports through
---topolua.ports, which allows for later trunking and failures.
---@class topolua.FileNotes
---@field format string
---@field has_endpoints boolean the file places endpoints itself; else every switch was given one
---@field switches? table<integer, topolua.FileDevice> by id, from 0
---@field endpoints? table<integer, topolua.FileDevice> by the core's endpoint number, from 0
---@field cables? topolua.FileCable[] each once, in the file's order; only where it gives ports

---@class topolua.FileDevice
---@field name string unique in the file
---@field id? string the name of its record, such as "S-0002c90200417670"
---@field description? string
---@field guid? integer all 64 bits, so print it with "%016x"
---@field port_count? integer
---@field switches? integer[] of an endpoint: one for each cable, ascending

---@class topolua.FileCable
---@field switch integer
---@field port? string as written
---@field peer_switch? integer the other end is this or `endpoint`
---@field endpoint? integer
---@field peer_port? string
---@field peer_guid? integer of an endpoint's port
---@field rate? string as written, such as "4xNDR"

assemble.MAX_SWITCHES = 200000000

---@param count integer
---@param noun string
---@return string
function assemble.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or noun:find("ch$") and "es" or "s")
end

---Refuses a declared number of switches before anything is allocated for it.
---@param file topolua.Source
---@param line? integer
---@param count number
function assemble.check_size(file, line, count)
  if count > assemble.MAX_SWITCHES then
    local message = "%.0f switches are past the fixed limit of %d in a file"
    file:refuse(line, message, count, assemble.MAX_SWITCHES)
  end
end

---Keeps one cable of each pair if every link is listed from both ends, and says so.
---@param file topolua.Source
---@param listing topolua.Listing
---@param switch_count integer
---@return boolean folded
function assemble.fold(file, listing, switch_count)
  local folded = listing:fold(switch_count)
  if folded then
    file:warn(nil, "every link is listed in both directions; each pair counts as one cable")
  end
  return folded
end

---@param id integer
---@return nil family
---@return integer[]
local function coordinates(id)
  return nil, { id }
end

---@param listing topolua.Listing
---@return topolua.Labels
local function listed_labels(listing)
  return {
    name = function(id)
      return listing:name(id)
    end,
    find = function(name)
      return listing:find(name)
    end,
    coordinates = coordinates,
  }
end

---@param first integer
---@param count integer
---@return topolua.Labels
local function numbered_labels(first, count)
  return {
    name = function(id)
      return tostring(id + first)
    end,
    find = function(name)
      local number = math.tointeger(tonumber(name))
      local known = tostring(number) == name and number >= first and number < first + count
      return known and number - first or nil
    end,
    coordinates = coordinates,
  }
end

---@class topolua.Assembly
---@field switches? integer for switches that the file numbers and the listing does not name
---@field first? integer the file's number for switch 0
---@field directed? boolean
---@field notes? table fields of topolua.FileNotes

---@param file topolua.Source
---@param listing topolua.Listing
---@param plan topolua.Assembly
---@return topolua.Network
function assemble.network(file, listing, plan)
  local counts = listing:counts()
  local switches = plan.switches or counts.names
  if switches == 0 then
    file:fail(nil, "the file has no switches")
  elseif counts.loops > 0 then
    file:warn(nil, "dropped %s from a switch to itself", assemble.counted(counts.loops, "cable"))
  end
  return {
    core = listing:build(switches, plan.directed),
    classes = { network.DEFAULT_CLASS },
    labels = plan.switches and numbered_labels(plan.first or 0, switches) or listed_labels(listing),
    notes = { file = plan.notes or { has_endpoints = false } },
  }
end

return assemble
