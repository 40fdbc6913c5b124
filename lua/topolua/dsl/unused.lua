-- Conditions that a spec made and never used. Lua's `if`, `and` and `not` take any condition on a
-- variable for true and drop it, which cannot be intercepted but leaves this trace.
local errors = require "topolua.errors"

local unused = {}

---@type table<table, { serial: integer, place: string? }>
local waiting = {}
local serial, watching = 0, false

---@param condition table the state of a value
function unused.made(condition)
  if watching then
    serial = serial + 1
    waiting[condition] = { serial = serial, place = errors.place() }
  end
end

---@param condition table the state of a value
function unused.used(condition)
  waiting[condition] = nil
end

---Calls `describe`, and then warns of the first condition that it dropped.
---@generic T
---@param describe fun(): T
---@return T
function unused.watch(describe)
  waiting, watching = {}, true
  local _ <close> = setmetatable({}, {
    __close = function()
      waiting, watching = {}, false
    end,
  })
  local result, first = describe(), nil
  for _, entry in pairs(waiting) do
    first = entry.place and (not first or entry.serial < first.serial) and entry or first
  end
  if first then
    local message = "%s: a condition made here is never used; Lua's if, and, or and not cannot see "
      .. "variables, so write :where(), t.select(), &, | and ~"
    require("topolua.system").warn(message, first.place)
  end
  return result
end

return unused
