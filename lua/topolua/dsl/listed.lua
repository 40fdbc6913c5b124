-- g:wire and g:named, for a network that is a list of cables and names, not a formula.
local classes = require "topolua.dsl.classes"
local errors = require "topolua.errors"
local graph = require "topolua.dsl.graph"
local network = require "topolua.network"
local object = require "topolua.dsl.object"
local port_rule = require "topolua.ports.rule"
local quote = require("topolua.source").quote

local MAX_CABLES = 1000000

---@class topolua.Graph
local Graph = graph.methods

---@param draft topolua.Draft
---@param line string
---@param class integer
local function wire_line(draft, line, class)
  local head, mark, rest = line:match("^%s*(%d+)%s*([->])([%d%s*]*)$")
  if not head or rest:find("%f[%d*]%*") or rest:find("%*%d*%*") or (rest .. " "):find("%*%D") then
    errors.invalid("g:wire needs lines such as '0 - 1 2*3' or '0 > 1', not %s", quote(line))
  end
  draft:direct(mark == ">")
  local from, count = tonumber(head), draft.switch_count
  for digits, times in rest:gmatch("(%d+)%*?(%d*)") do
    local to, cables = tonumber(digits), times == "" and 1 or tonumber(times)
    if from >= count or to >= count then
      local stray = from >= count and head or digits
      errors.invalid("no switch %s in %s: there are %d, from 0", stray, quote(line), count)
    elseif cables < 1 or cables > MAX_CABLES then
      errors.invalid("a link has 1 to %d cables, not %s, in %s", MAX_CABLES, times, quote(line))
    end
    draft:add_single(from, to, class, cables)
  end
end

---Adds cables by switch number. The line "0 - 1 2*3" joins switch 0 to 1 by a cable and to 2 by
---three, and ">" for "-" makes them one-way.
---@param text string
---@param class? string
function Graph:wire(text, class)
  local draft = graph.draft(self)
  if type(text) ~= "string" then
    errors.invalid("g:wire needs text such as '0 - 1 2', not %s", object.describe(text))
  end
  local index = classes.index(draft.classes, class)
  for line in text:gmatch("[^\n]+") do
    if line:find("%S") then
      wire_line(draft, line, index)
    end
  end
end

---@param given any
---@param role string
---@return string[] names
---@return table<string, integer> ids from 0
local function read_names(given, role)
  local names, ids = object.list(given, role), {}
  for index, name in ipairs(names) do
    if type(name) ~= "string" or name == "" then
      errors.invalid("each of %s must be some text, not %s", role, object.describe(name))
    elseif ids[name] then
      errors.invalid("%s is twice among %s", quote(name), role)
    end
    ids[name] = index - 1
  end
  return names, ids
end

---Endpoints' names are kept as a file's are, which topolua.ports knows how to follow.
---@param built topolua.Network
---@param names string[]
---@return table notes
local function with_endpoint_names(built, names)
  local rule, records = port_rule.of(built.core), {}
  if #names ~= rule.shape.endpoints then
    errors.invalid("g:named got %d names for %d endpoints", #names, rule.shape.endpoints)
  end
  for index, name in ipairs(names) do
    records[index - 1] = { name = name, switches = {} }
    for position, cable in ipairs(rule:endpoint_cables(index - 1)) do
      records[index - 1].switches[position] = cable.switch
    end
  end
  local file = network.with(built.notes.file or {}, { has_endpoints = true, endpoints = records })
  return network.with(built.notes, { file = file })
end

---A new graph whose switches, and perhaps endpoints, have these names, in the order of their numbers.
---@param switches string[]
---@param endpoints? string[]
---@return topolua.Graph
function Graph:named(switches, endpoints)
  local count = graph.finished(self).switch_count
  local names, ids = read_names(switches, "the switches' names")
  local endpoint_names = endpoints ~= nil and read_names(endpoints, "the endpoints' names")
  if #names ~= count then
    errors.invalid("g:named got %d names for %d switches", #names, count)
  end
  local function name(id)
    return names[id + 1]
  end
  local function find(wanted)
    return ids[wanted]
  end
  return (graph.derive(self, function(built)
    local labels = { name = name, short = name, find = find, find_short = find, given = true }
    labels.coordinates = built.labels.coordinates
    local notes = endpoint_names and with_endpoint_names(built, endpoint_names) or built.notes
    return network.with(built, { labels = labels, notes = notes })
  end))
end
