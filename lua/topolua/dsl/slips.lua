-- Slips that Lua gives no way to intercept, found in the text of the running line: `x:eq(0) or`,
-- `x == 0` and a bare `g:trunk(2)`. Each is reported only if the values there make it wrong.
local errors = require "topolua.errors"
local lines = require "topolua.spec.lines"

local slips = {}

local CONDITION_METHODS = { "eq", "ne", "lt", "le", "gt", "ge", "contains", "linked" }
local GRAPH_MAKERS = { "concentrate", "trunk", "named", "duplicate", "fill", "routing" }
local STATEMENT_STARTS = { "^", "[;)]", "%f[%w_]then%s", "%f[%w_]else%s", "%f[%w_]do%s" }
local DEEPEST_FRAME = 200

---Whether a condition's call on this line is followed by Lua's `or`.
---@param place string
---@return boolean
function slips.has_or(place)
  local code, following = lines.code_at(place)
  for _, method in ipairs(CONDITION_METHODS) do
    for at in (code .. " " .. following):gmatch("():" .. method .. "%s*%b()%s*or%f[^%w_]") do
      if at <= #code then
        return true
      end
    end
  end
  return false
end

---The call of a method that gives a new graph, if this line has one where a statement starts.
---@param place string
---@return string? call such as "g:trunk"
function slips.bare_call(place)
  local code = lines.code_at(place)
  for _, method in ipairs(GRAPH_MAKERS) do
    for _, start in ipairs(code:find(method, 1, true) and STATEMENT_STARTS or {}) do
      local call = code:match(start .. "%s*([%a_][%w_.]*:" .. method .. ")%s*[({]")
      if call then
        return call
      end
    end
  end
end

---The locals and upvalues of the innermost running function of a spec, by name.
---@return table<string, any>
local function visible_names()
  local visible, level = {}, 2
  while level < DEEPEST_FRAME and debug.getinfo(level, "S").source:sub(1, 1) ~= "@" do
    level = level + 1
  end
  local running = debug.getinfo(level, "fu")
  for index = 1, running.nups do
    local name, held = debug.getupvalue(running.func, index)
    visible[name] = held
  end
  for index = 1, math.maxinteger do
    local name, held = debug.getlocal(level, index)
    if not name then
      break
    end
    visible[name] = held
  end
  return visible
end

-- `NAME == WORD`, where an operand ends at each side, so that NAME and WORD are the whole of it.
local EQUALITY = "[(,]%s*([%a_][%w_]*)%s*([=~]=)%s*(%-?[%w_]+)%s*%f[),]"

-- A loop passes the same line many times.
---@type table<string, boolean>
local cleared = {}

---Call where a plain boolean stands for a condition. Raises if the running line compares a value of
---the DSL with a number, since Lua finds those unequal without asking.
---@param is_value fun(given: any): any
function slips.check_equality(is_value)
  local place = errors.place()
  if not place or cleared[place] then
    return
  end
  for name, operator, other in lines.code_at(place):gmatch(EQUALITY) do
    local visible = visible_names()
    if is_value(visible[name]) and (tonumber(other) or type(visible[other]) == "number") then
      local format = "Lua's %s cannot see variables or elements; write %s:%s(%s)"
      errors.invalid(format, operator, name, operator == "==" and "eq" or "ne", other)
    end
  end
  cleared[place] = true
end

return slips
