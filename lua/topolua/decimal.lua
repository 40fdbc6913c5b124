-- Numbers as people type them, read exactly: 0.1 is a tenth, which no float is.
local number = require "topolua.number"

local decimal = {}

local LONGEST = 60

---@param text string
---@return topolua.Number?
local function read_plain(text)
  local digits, exponent = text:match("^(.*)[eE]([+-]?%d%d?)$")
  local whole, fraction = (digits or text):match("^(%d*)%.?(%d*)$")
  if not whole or whole .. fraction == "" then
    return nil
  end
  local shift = math.tointeger(exponent or 0) - #fraction
  local value, scale = number.new(whole .. fraction), number.new(10) ^ math.abs(shift)
  return shift < 0 and value / scale or value * scale
end

---Reads "0.25", "2.5e4", "1/3" or "25%", or a Lua number as it prints.
---@param given string|topolua.Numeric
---@return topolua.Number? nil for anything else, and for a negative number
function decimal.read(given)
  local text = tostring(given):match("^%s*(.*)$")
  if #text > LONGEST then
    return nil
  end
  local above, below = text:gsub("%s*%%?%s*$", text:find("%%%s*$") and "/100" or "", 1), "1"
  if above:find("/") then
    above, below = above:match("^(.-)%s*/%s*(.*)$")
  end
  local numerator, denominator = read_plain(above), read_plain(below)
  return numerator and denominator and denominator > 0 and numerator / denominator or nil
end

return decimal
