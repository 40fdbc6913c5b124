-- A sweep's CSV or JSON Lines output. Each row is one line that names its sweep, and is flushed as
-- soon as it is known, so the file is also the record from which an interrupted sweep goes on.
local columns = require "topolua.sweep.columns"
local csv = require "topolua.csv"
local dkjson = require "dkjson"
local errors = require "topolua.errors"
local json = require "topolua.json"
local lfs = require "lfs"
local number = require "topolua.number"
local report = require "topolua.report"
local source = require "topolua.source"
local system = require "topolua.system"

---@class topolua.Journal
---@field planned topolua.SweepPlan
---@field path? string nil for stdout
---@field header? string[] nil for JSON Lines
---@field option_cells table<string, string> by the name of the column
---@field lines table<integer, string> by row, in a file that can be resumed
---@field resumable boolean
---@field file? file*
local Journal = {}
Journal.__index = Journal

---@param file topolua.Source
---@param line? integer
---@param cause string
local function refuse(file, line, cause)
  file:fail(line, "%s; to start afresh, remove the file or name another", cause)
end

---Notes a row of an earlier run. One that failed is left out, to be tried again.
---@private
---@param file topolua.Source
---@param line integer
---@param row any
---@param text string
function Journal:adopt(file, line, row, text)
  local index = type(row) == "table" and math.tointeger(row.row)
  if index and row.sweep and row.sweep ~= self.planned.identity then
    refuse(file, line, "this is from a sweep of another spec, other values or other options")
  elseif not (index and row.sweep and self.planned.rows[index]) then
    refuse(file, line, "this is not a row of a sweep")
  elseif not row.error then
    self.lines[index] = text
  end
end

---@param cell? string
---@return any
local function typed(cell)
  if cell and cell:find("^%-?%d+$") then
    return number.new(cell)
  end
  return cell and cell:find("^%-?%d+[.,]?%d*[eE]?[-+]?%d*$") and tonumber((cell:gsub(",", ".")))
    or cell
end

---Keeps the file's own columns, which another release may have chosen.
---@private
---@param file topolua.Source
function Journal:read_csv(file)
  local rows, own_names = csv.rows(file), {}
  for _, name in ipairs(self.header) do
    own_names[csv.key(name)], own_names[name] = name, name
  end
  local _, header = csv.find_header(rows, function(row)
    for column, name in ipairs(row) do
      row[column] = row[column] ~= own_names[name] and own_names[csv.key(name)] or name
    end
    local names = "," .. table.concat(row, ",") .. ","
    return names:find(",row,") and names:find(",error,") and names:find(",sweep,")
  end)
  if not header then
    return refuse(file, nil, "this is not the CSV of a sweep")
  end
  for row in rows do
    local named, cells = {}, {}
    for column, name in ipairs(header) do
      named[name] = row[column] ~= "" and row[column] or nil
      cells[column] = self.option_cells[name] or typed(row[column]) -- "4,5" is no decimal here
    end
    named.row = tonumber(named.row)
    self:adopt(file, row.line, named, csv.line(cells, #header))
    self.header = header
  end
end

---@private
---@param file topolua.Source
function Journal:read_json_lines(file)
  for line, text in file:lines() do
    if text:find("%S") then
      local decoded, row, after = pcall(dkjson.decode, text)
      self:adopt(file, line, decoded and not text:find("%S", after) and row, text .. "\n")
    end
  end
end

---@private
---@return string what the output starts with, whatever the rows hold
function Journal:opening()
  return self.header and csv.line(self.header) or ('{"sweep": "%s"'):format(self.planned.identity)
end

---A last line without its end was torn, and is dropped once the rest has shown whose file this is.
---@private
function Journal:read()
  local bytes, opening = system.read_file(self.path), self:opening()
  local whole = bytes:match("^.*[\r\n]") or ""
  if whole:find("%S") then
    local read = self.header and self.read_csv or self.read_json_lines
    return read(self, source.from_bytes(whole, self.path))
  end
  local torn = bytes:match("^%s*([^\0]*)")
  if torn:sub(1, #opening) ~= opening:sub(1, #torn) or bytes:find("\0[^\0]") then
    refuse(source.from_bytes(bytes, self.path), 1, "this is not the output of this sweep")
  end
end

---Replaces the file by the rows so far, in order.
function Journal:rewrite()
  system.write_file(self.path, function(file)
    file:write(self.header and csv.line(self.header) or "")
    for index = 1, #self.planned.rows do
      file:write(self.lines[index] or "")
    end
  end)
end

---@param line string
function Journal:append(line)
  ---@type file*?, string?
  local file, problem = self.file or io.stdout, nil
  if self.path and not self.file then
    file, problem = io.open(self.path, "ab")
    self.file = file
  end
  if file then
    file:write(line)
    problem = select(2, require("topolua.core.files").flush(file))
  end
  if problem then
    errors.invalid("cannot write %s: %s", self.path or "the output", problem)
  end
end

---@param planned topolua.SweepPlan
---@param format "csv"|"jsonl"
---@param path? string
---@return topolua.Journal
function Journal.open(planned, format, path)
  local header = format == "csv" and columns.csv_header(planned) or nil
  local self = { planned = planned, path = path, header = header, lines = {} }
  self.option_cells = columns.of_options(planned)
  setmetatable(self, Journal)
  self.resumable = path ~= nil and not system.is_stream(path)
  if self.resumable and lfs.attributes(path) then
    self:read()
  end
  if self.resumable then
    self:rewrite()
  elseif header then
    self:append(csv.line(header))
  end
  return self
end

---@param row table
function Journal:add(row)
  local cells = {}
  for column, name in ipairs(self.header or {}) do
    local value = self.option_cells[name] or columns.value(row, name) ---@type any
    if math.type(value) == "float" then -- the digits that JSON has, without rounding noise
      value = tonumber(json.encode_line(value))
    end
    cells[column] = type(value) == "string" and report.value(value) or value
  end
  local line = self.header and csv.line(cells, #self.header) or json.encode_line(row) .. "\n"
  if self.resumable then
    self.lines[row.row] = line
  end
  self:append(line)
end

---Rows that were tried again came after later ones, so the file is put in order.
function Journal:finish()
  if self.file then
    self.file:close()
  end
  if self.resumable then
    self:rewrite()
  end
end

return Journal
