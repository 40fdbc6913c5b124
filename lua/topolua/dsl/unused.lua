-- Conditions and graphs that a spec made and never used. Lua's `if`, `and` and `not` take any
-- condition on a variable for true and drop it, which cannot be intercepted but leaves this trace.
-- Its `or` drops the second condition unmade.
local errors = require "topolua.errors"
local slips = require "topolua.dsl.slips"

local unused = {}

---@type table<table, { serial: integer, place: string?, call: string? }>
local waiting = {}
local serial, watching = 0, false
---@type string?
local place_of_or
---@type table<string, boolean>
local warned = {}

---@param condition table the state of a value
function unused.made(condition)
  if watching then
    local place = errors.place()
    serial = serial + 1
    waiting[condition] = { serial = serial, place = place }
    place_of_or = place_of_or or place and slips.has_or(place) and place or nil
  end
end

---Only a call that stands as a statement is watched: an unused variable is no slip.
---@param state topolua.GraphState
function unused.made_graph(state)
  local call = watching and state.place and slips.bare_call(state.place)
  if call then
    serial = serial + 1
    waiting[state] = { serial = serial, place = state.place, call = call }
  end
end

---@param state table of a condition or a graph
function unused.used(state)
  waiting[state] = nil
end

---A sweep or an exploration runs one line many times.
---@param place string
---@param message string
local function warn_once(place, message)
  if not warned[place] then
    warned[place] = true
    require("topolua.system").warn("%s: %s", place, message)
  end
end

---Calls `describe`, and then warns of the first condition or graph that it dropped. Within
---another such call, the outer one judges, since it may yet use the value.
---@generic T
---@param describe fun(...): T
---@param ... any
---@return T
function unused.watch(describe, ...)
  if watching then
    return describe(...)
  end
  waiting, watching, place_of_or = {}, true, nil
  local _ <close> = setmetatable({}, {
    __close = function()
      waiting, watching = {}, false
    end,
  })
  local result, first = describe(...), nil
  for _, entry in pairs(waiting) do
    first = entry.place and (not first or entry.serial < first.serial) and entry or first
  end
  if first and first.call then
    local format = "%s gives a new graph, which is never used; return it, or write %s = %s(...)"
    warn_once(first.place, format:format(first.call, first.call:match("^[^:]*"), first.call))
  elseif first then
    local message = "a condition made here is never used; Lua's if, and, or and not cannot see "
      .. "variables, so write :where(), t.select(), &, | and ~"
    warn_once(first.place, message)
  elseif place_of_or then
    local message = "Lua's or cannot see variables, and drops what follows a condition; write a | b"
    warn_once(place_of_or, message)
  end
  return result
end

return unused
