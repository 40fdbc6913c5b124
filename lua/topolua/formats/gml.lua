-- GML: nested lists of keys and values, of which graph, node and edge matter here.
local assemble = require "topolua.formats.common.assemble"
local declared = require "topolua.formats.common.declared"
local lpeg = require "lpeg"
local source = require "topolua.source"

local gml = { summary = "GML", extensions = { "gml" }, holds_several = true }

local C, Cc, Cp, P, R, S = lpeg.C, lpeg.Cc, lpeg.Cp, lpeg.P, lpeg.R, lpeg.S

local space = (S(" \t\r\n") ^ 1 + "#" * (1 - P("\n")) ^ 0) ^ 0
local word = (R("az", "AZ") + "_") * (R("az", "AZ", "09") + S("_.-")) ^ 0
local value = '"' * C((1 - P('"')) ^ 0) * '"' + C((1 - S(' \t\r\n[]"')) ^ 1)

---Captures where an item starts and, unless it is malformed, its kind, key, value and end.
local item = space
  * Cp()
  * (
    Cc("open") * C(word) * space * "[" * Cc("") * Cp()
    + Cc("value") * C(word) * space * value * Cp()
    + Cc("close", "", "") * "]" * Cp()
  ) ^ -1

local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"', apos = "'" }

---@param name string
---@return string?
local function entity(name)
  local code = tonumber((name:gsub("^#(%d+)$", "%1"):gsub("^#x", "0x")))
  code = name:sub(1, 1) == "#" and math.tointeger(code) or nil
  local valid = code and code > 0 and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF)
  return valid and utf8.char(code --[[@as integer]]) or ENTITIES[name]
end

---@param _ topolua.Source
---@param start string
---@return boolean
function gml.detect(_, start)
  return start:find("%s[gG]raph%s*%[") ~= nil
end

---@param file topolua.Source
---@return fun(): integer?, string, string, string iterator over line, kind, key and value
local function items(file)
  local text, position, line = file:text(), 1, 1
  local line_end = text:find("\n", 1, true)
  return function()
    local start, kind, key, found, after = item:match(text, position)
    while line_end and line_end < start do
      line, line_end = line + 1, text:find("\n", line_end + 1, true)
    end
    if not kind and start <= #text then
      local seen = source.quote(text:sub(start, start + 80))
      file:fail(line, "expected a key and its value, found %s; is the file truncated?", seen)
    end
    position = after
    return kind and line, kind, key and key:lower(), found
  end
end

---@class topolua.GmlList
---@field key string
---@field line integer
---@field fields table<string, string>

---@param graph topolua.DeclaredGraph
---@param list topolua.GmlList
local function add_element(graph, list)
  if list.key == "node" then
    graph:add_node(list.line, list.fields)
  elseif list.key == "edge" then
    graph:add_edge(list.line, list.fields, false)
  end
end

---@param file topolua.Source
---@param options table
---@return topolua.Network
function gml.read(file, options)
  local graph, open, count, chosen = declared.graph(file, options), {}, 0, nil
  for line, kind, key, found in items(file) do
    if kind == "open" then
      assemble.check_depth(file, line, #open + 1)
      open[#open + 1] = { key = key, line = line, fields = {} }
      if #open == 1 and key == "graph" then
        count = count + 1
        chosen = count == (options.index or 1) and open[1] or chosen
      end
    elseif kind == "close" then
      local list = table.remove(open) or file:fail(line, "this ']' closes nothing")
      if #open == 1 and open[1] == chosen then
        add_element(graph, list)
      end
    elseif #open > 0 then
      open[#open].fields[key] = found:gsub("&(#?%w+);", entity)
    end
  end
  if #open > 0 then
    file:fail(open[#open].line, "'%s [' is never closed; is the file truncated?", open[#open].key)
  end
  assemble.check_index(file, options, count)
  graph.directed = assert(chosen).fields.directed == "1"
  return graph:network()
end

return gml
