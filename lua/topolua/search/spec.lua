-- Writes the winner of a search as Lua.
local spec = {}

local LINE_WIDTH = 96

---@param shape topolua.LiftShape
---@return boolean
local function is_cyclic(shape)
  return shape.m == 1 or shape.n == 1
end

---@param winner topolua.SearchWinner
---@return string[] generators or arcs, in ascending order
local function items_of(winner)
  local shape, darts, keyed = winner.shape, winner.outcome.darts or {}, {}
  for first = 1, #darts, 4 do
    local from, to, s, t = table.unpack(darts, first, first + 3)
    local text = is_cyclic(shape) and tostring(s + t) or ("{ %d, %d }"):format(s, t)
    keyed[#keyed + 1] = {
      key = ((from * shape.base_count + to) * shape.m + s) * shape.n + t,
      text = shape.base_count == 1 and text or ("{ %d, %d, %s }"):format(from, to, text),
    }
  end
  table.sort(keyed, function(a, b)
    return a.key < b.key
  end)
  local items = {}
  for index, item in ipairs(keyed) do
    items[index] = item.text
  end
  return items
end

---@param shape topolua.LiftShape
---@return string
function spec.group(shape)
  return is_cyclic(shape) and ("cyclic(%d)"):format(shape.m * shape.n)
    or ("semidirect(%d, %d, %d)"):format(shape.m, shape.n, shape.r)
end

---@param winner topolua.SearchWinner
---@param library string the expression for `t`
---@param list string the generators or arcs, without braces
---@return string
local function construction(winner, library, list)
  local shape = winner.shape
  local group = library .. "." .. spec.group(shape)
  local call = shape.base_count == 1 and ("%s.cayley(%s, {%s})"):format(library, group, list)
    or ("%s.lift(%s, %d, {%s})"):format(library, group, shape.base_count, list)
  return call
    .. (winner.width > 1 and (":trunk(%d)"):format(winner.width) or "")
    .. (winner.concentration > 1 and (":concentrate(%d)"):format(winner.concentration) or "")
end

---@param winner topolua.SearchWinner
---@return string expression for `-e`, without spaces or single quotes
function spec.expression(winner)
  local list = table.concat(items_of(winner), ",")
  return (construction(winner, 'require("topolua")', list):gsub(" ", ""))
end

---@param items string[]
---@param indent string
---@return string
local function wrap(items, indent)
  local lines = {}
  for _, item in ipairs(items) do
    local longer = lines[1] and ("%s %s,"):format(lines[#lines], item)
    if longer and #longer <= LINE_WIDTH then
      lines[#lines] = longer
    else
      lines[#lines + 1] = indent .. item .. ","
    end
  end
  return table.concat(lines, "\n")
end

local TEMPLATE = [[
-- Found by: topolua search %s
local t = require "topolua"

return t.topology {
  name = "%s",
  description = "%s",
  claims = {
%s
  },
  build = function()
    -- Multiplying on the left is a symmetry, which %s declares.
    return %s
  end,
}
]]

---@param winner topolua.SearchWinner
---@param claims { [1]: string, [2]: any }[] names and values
---@param arguments string those of the command that finds it again
---@return string
function spec.text(winner, claims, arguments)
  local lines, items, kind = {}, items_of(winner), "cayley"
  for index, claim in ipairs(claims) do
    lines[index] = ('    %s = "%s",'):format(claim[1], claim[2])
  end
  local description = ("A Cayley graph of degree %d."):format(winner.shape.degree)
  if winner.shape.base_count > 1 then
    local lower = winner.shape.spare_count > 0 and winner.shape.degree - 1 .. " and " or ""
    kind = "lift"
    description = ("A voltage lift of degree %s%d."):format(lower, winner.shape.degree)
  end
  return TEMPLATE:format(
    arguments,
    ("%s_%s"):format(kind, claims[1][2]),
    description,
    table.concat(lines, "\n"),
    "t." .. kind,
    construction(winner, "t", items[1] and "\n" .. wrap(items, "      ") .. "\n    " or "")
  )
end

return spec
