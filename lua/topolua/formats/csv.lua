-- Cable lists: a row for each cable, with the device and perhaps the port at both its ends.
local assemble = require "topolua.formats.common.assemble"
local columns = require "topolua.formats.common.columns"
local csv = require "topolua.csv"
local errors = require "topolua.errors"
local inventory = require "topolua.formats.common.inventory"
local port_labels = require "topolua.formats.common.port_labels"
local quote = require("topolua.source").quote

local cable_list = { summary = "cable list", extensions = { "csv", "tsv" }, order = 2 }

local MAX_COUNT = 1000
local PORT_RANGE = "^%d+ ?[-,] ?%d+$"
local ONE_WAY = { forward = true, backward = true }
local SWITCH_WORDS = { "switch", "leaf", "spine", "router", "tor" }
local ENDPOINT_WORDS = { "server", "host", "endpoint", "hca", "nic", "ca", "adapter", "compute" }
local CABLE_WORDS = { "electric", "optical", "copper", "fibre", "fiber", "dac", "aoc" }

-- What people type in a cell to leave it empty.
local BLANKS = { [""] = true, ["-"] = true, ["--"] = true, ["–"] = true, ["—"] = true }
for word in ("n/a none unused empty"):gmatch("%S+") do
  BLANKS[word], BLANKS[word:upper()], BLANKS[word:gsub("^.", string.upper)] = true, true, true
end

---@class topolua.CableReader
---@field fabric topolua.Inventory
---@field columns topolua.Columns
---@field header topolua.CsvRow
---@field cables topolua.ListedCable[] as the rows give them
---@field devices table<string, topolua.Device>
---@field spellings table<string, string> of each name, by its lower case
---@field kinds table<string, string|false> of each type seen; false for a cable's
---@field typed table<topolua.Device, integer> the line that gave each its kind
---@field ranged? integer the first line whose ports look like ranges
---@field direction? integer the column that marks one-way cables in a schedule
---@field one_way? integer the first line that it marks
---@field column_kinds table<string, string> what the headings say, as in "Switch,Server"

---@param command table
function cable_list.configure(command)
  local help = "A cable list's columns: FROM,TO or FROM,PORT,TO,PORT or ROLE=COLUMN,..."
  command:option("--columns", help):argname("LIST")
end

---@param text string
---@param words string[]
---@return boolean
local function mentions(text, words)
  for _, word in ipairs(words) do
    if text:lower():find("%f[%a]" .. word .. "s?%f[%A]") then
      return true
    end
  end
  return false
end

---@param text string
---@return "switch"|"endpoint"
local function kind_of(text)
  local endpoint = mentions(text, ENDPOINT_WORDS) and not mentions(text, SWITCH_WORDS)
  return endpoint and "endpoint" or "switch"
end

---@param file topolua.Source
---@param rows fun(): topolua.CsvRow?
---@param wanted? table<string, string>
---@return topolua.Columns?
---@return topolua.CsvRow? header
local function find_header(file, rows, wanted)
  return csv.find_header(rows, function(row)
    return columns.recognise(file, row, wanted)
  end)
end

---A title is harmless, but a row as wide as the header may have been a cable.
---@param file topolua.Source
---@param header topolua.CsvRow
local function check_rows_above(file, header)
  for row in csv.rows(file) do
    if row.line >= header.line then
      return
    elseif #row == #header then
      return file:warn(row.line, "skipped the rows above the header on line %d", header.line)
    end
  end
end

---@param file topolua.Source
---@return boolean
local function holds_numbers(file)
  return csv.find_header(csv.rows(file), function(row)
    return tonumber(row[1]) and tonumber(row[2] or "") and #row <= 3 or nil
  end) or false
end

---A header that names only the two ends is left to the edge list.
---@param file topolua.Source
---@return boolean
function cable_list.detect(file)
  local done, found = pcall(find_header, file, csv.rows(file))
  if not done and not (errors.is(found) and found --[[@as topolua.Error]].place) then
    error(found, 0)
  end
  for role in pairs(done and found or {}) do
    if role ~= "from" and role ~= "to" then
      return true
    end
  end
  return false
end

---@param reader topolua.CableReader
---@param line integer
---@param name string
---@return topolua.Device
local function new_device(reader, line, name)
  local file, other = reader.fabric.file, reader.spellings[name:lower()]
  if name == reader.header[reader.columns.from] or name == reader.header[reader.columns.to] then
    local message = "%s is a device here and a heading on line %d; without a header, "
      .. "pass --format edges, or --columns with positions and --first-line link"
    file:fail(line, message, quote(name), reader.header.line)
  elseif other then
    file:warn(line, "%s and %s differ only in case, but are two devices", quote(other), quote(name))
  end
  reader.spellings[name:lower()] = name
  reader.devices[name] = reader.fabric:add_device({ name = name }, "switch")
  return reader.devices[name]
end

---@param reader topolua.CableReader
---@param row topolua.CsvRow
---@param role string
---@return string?
local function cell(reader, row, role)
  local text = row[reader.columns[role] or 0]
  return not BLANKS[text] and text or nil
end

---@param reader topolua.CableReader
---@param row topolua.CsvRow
---@param side "from"|"to"
---@return topolua.Device
local function device_at(reader, row, side)
  local name, given = row[reader.columns[side]], cell(reader, row, side .. "_type")
  local device = reader.devices[name] or new_device(reader, row.line, name)
  if given and reader.kinds[given] == nil then
    local known = mentions(given, ENDPOINT_WORDS) or mentions(given, SWITCH_WORDS)
    reader.kinds[given] = (known or not mentions(given, CABLE_WORDS)) and kind_of(given)
    if reader.kinds[given] and not known then
      local message = "the type %s is read as a switch; an endpoint's is server or host"
      reader.fabric.file:warn(row.line, message, quote(given))
    end
  end
  local kind, earlier = reader.kinds[given] or reader.column_kinds[side], reader.typed[device]
  if kind and earlier and kind ~= device.kind then
    local message = "%s is a switch on one line and an endpoint on another: see line %d"
    reader.fabric.file:fail(row.line, message, quote(name), earlier)
  elseif kind then
    device.kind, reader.typed[device] = kind, earlier or row.line
  end
  return device
end

---Data frames write a column of whole numbers with gaps as 1.0, 2.0 and so on.
---@param reader topolua.CableReader
---@param row topolua.CsvRow
---@param role string
---@return string?
local function port_at(reader, row, role)
  local text = cell(reader, row, role)
  return text and text:match("^(%d+)%.0+$") or text
end

---@param reader topolua.CableReader
---@param row topolua.CsvRow
local function add_row(reader, row)
  local file, count = reader.fabric.file, 1 ---@type topolua.Source, number
  local from_port, to_port = port_at(reader, row, "from_port"), port_at(reader, row, "to_port")
  if from_port and to_port and from_port:find(PORT_RANGE) and to_port:find(PORT_RANGE) then
    reader.ranged = reader.ranged or row.line
  end
  reader.one_way = reader.one_way or ONE_WAY[row[reader.direction]] and row.line
  if cell(reader, row, "count") then
    count = csv.number(file, row, reader.columns.count)
    local most = (from_port or to_port) and 1 or MAX_COUNT
    if count < 0 or count > most or count % 1 ~= 0 then
      local message = "%s cables: a row holds 0 to %d, and at most one if it names a port"
      file:fail(row.line, message, count, MAX_COUNT)
    end
  end
  local from, to = device_at(reader, row, "from"), device_at(reader, row, "to")
  for _ = 1, count do
    local rate = cell(reader, row, "rate")
    table.insert(reader.cables, { from, to, from_port, to_port, line = row.line, rate = rate })
  end
end

---@param reader topolua.CableReader
---@param rows fun(): topolua.CsvRow?
local function read_rows(reader, rows)
  local file, header = reader.fabric.file, table.concat(reader.header, "\0")
  local skipped, first_skipped, last = 0, nil, nil
  for row in rows do
    if not (cell(reader, row, "from") and cell(reader, row, "to")) then
      skipped, first_skipped = skipped + 1, first_skipped or row.line
    elseif row[1] ~= reader.header[1] or table.concat(row, "\0") ~= header then
      add_row(reader, row)
    end
    last = row
  end
  local needed = math.max(reader.columns.from, reader.columns.to, reader.columns.to_port or 0)
  if last and #last < needed and not file:text():find("^[\n,;|\t]", -1) then
    file:fail(last.line, "the last row stops short; is the file truncated?")
  elseif first_skipped and #reader.fabric.devices == 0 then
    file:fail(first_skipped, "no row names a device at both ends")
  elseif first_skipped then
    file:warn(first_skipped, "skipped %s without two devices", assemble.counted(skipped, "row"))
  end
end

---Neighbour tables give a peer with its domain, and the local switch without.
---@param reader topolua.CableReader
local function check_domains(reader)
  for _, device in ipairs(reader.fabric.devices) do
    local name = device.record.name
    local short = reader.spellings[name:lower():match("^([^.]+)%.%a")]
    if short then
      local message = "%s and %s differ only in a domain, but are two devices"
      return reader.fabric.file:warn(nil, message, quote(short), quote(name))
    end
  end
end

---Only all the rows together show which labels are abbreviations.
---@param reader topolua.CableReader
local function add_cables(reader)
  port_labels.unify(reader.cables)
  for _, cable in ipairs(reader.cables) do
    reader.fabric:add_cable(cable)
  end
  reader.cables = {}
  for _, cable in ipairs(reader.fabric.cables) do
    local other = port_labels.lookalike(cable)
    if other then
      local message = "this counts as another cable than line %d, whose ports have the same "
        .. "numbers; if it is the same one, spell its ports alike"
      return reader.fabric.file:warn(cable.line, message, other.line)
    end
  end
end

---@param file topolua.Source
---@param options table
---@return topolua.Columns?
---@return topolua.CsvRow header
---@return fun(): topolua.CsvRow? rows below it
local function read_header(file, options)
  local wanted, rows = options.columns and columns.parse_flag(options.columns), csv.rows(file)
  local found, header = find_header(file, rows, wanted)
  if wanted and not found then
    file:fail(nil, "no row near the top has the columns %s", quote(options.columns))
  elseif header and wanted and tonumber(wanted.from) and not options.first_line then
    file:fail(header.line, "columns by position need --first-line header or --first-line link")
  elseif options.first_line == "link" then
    return wanted and found, { line = 0 }, csv.rows(file)
  end
  return found, header or { line = 0 }, rows
end

---@param file topolua.Source
---@param options table
---@return topolua.Network
function cable_list.read(file, options)
  local found, header, rows = read_header(file, options)
  if not found then
    local first = csv.rows(file)() or file:fail(nil, "the file has no rows")
    if not (options.first_line or holds_numbers(file)) then
      local message = "no header names two device columns, such as From and To; name them "
        .. "with --columns, or pass --format edges if there is no header"
      file:fail(first.line, message)
    end
    return require("topolua.formats.edges").read(file, options)
  end
  local reader = { fabric = inventory.new(file), columns = found, header = header, cables = {} }
  reader.devices, reader.spellings, reader.kinds, reader.typed = {}, {}, {}, {}
  local from, to = header[found.from] or "", header[found.to] or ""
  local headed = mentions(from .. " " .. to, SWITCH_WORDS) and kind_of(from) ~= kind_of(to)
  reader.column_kinds = headed and { from = kind_of(from), to = kind_of(to) } or {}
  for index, heading in ipairs(header) do
    reader.direction = csv.key(heading) == "direction" and index or reader.direction
  end
  check_rows_above(file, header)
  read_rows(reader, rows)
  add_cables(reader)
  check_domains(reader)
  if reader.one_way then
    file:warn(reader.one_way, "this cable is one-way, but a cable list is read as two-way cables")
  end
  if reader.ranged then
    file:warn(reader.ranged, "a row is one cable, even with ports such as 1-4; give each its row")
  end
  reader.fabric:fold_unmatched()
  local has_endpoints = false
  for device in pairs(reader.typed) do
    has_endpoints = has_endpoints or device.kind == "endpoint"
  end
  return reader.fabric:network(has_endpoints)
end

return cable_list
