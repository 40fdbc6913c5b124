-- `--trunk`: sets how many parallel cables each class of link has.
local core = require "topolua.core.loads"
local dimensioning = require "topolua.dimensioning"
local errors = require "topolua.errors"
local network = require "topolua.network"

local stage = { order = 20 }

---@param command table
function stage.configure(command)
  command
    :option(
      "--trunk",
      "Cables per link: W for every class, CLASS=W for one, or auto for what capacity finds. "
        .. "Repeat it, or use commas; later settings win."
    )
    :argname("auto|CLASS=W")
    :count("*")
end

---@param setting string
---@param text string
---@return integer
local function read_width(setting, text)
  local width = text:match("^%d+$") and tonumber(text)
  if not width or width < 1 or width > core.MAX_WIDTH then
    local needed = "--trunk '%s': expected auto, W or CLASS=W, with W a whole number from 1 to %d"
    errors.invalid(needed, setting, core.MAX_WIDTH)
  end
  return width --[[@as integer]]
end

---@param built topolua.Network
---@param setting string
---@return integer[] widths by class; 0 leaves one as it is
local function read_widths(built, setting)
  local name, text = setting:match("^(..-)%s*=%s*([^=]*)$")
  local width = read_width(setting, text or setting)
  local chosen, widths = name and network.class_index(built, name), {}
  for class = 1, #built.classes do
    widths[class] = (not chosen or class == chosen) and width or 0
  end
  return widths
end

---Every setting is read before any is applied, as `auto` may take long.
---@param built topolua.Network
---@param given string|integer|string[]
---@return (integer[]|"auto")[]
local function read_settings(built, given)
  local settings = {}
  local text = type(given) == "table" and table.concat(given, ",") or tostring(given)
  for setting in text:gmatch("%s*([^,]*[^,%s])") do
    settings[#settings + 1] = setting:lower() == "auto" and "auto" or read_widths(built, setting)
  end
  if #settings == 0 and (type(given) ~= "table" or #given > 0) then
    read_width(text, text)
  end
  return settings
end

---@param built topolua.Network
---@param options table
---@return topolua.Network
function stage.apply(built, options)
  for _, widths in ipairs(read_settings(built, options.trunk or {})) do
    if widths ~= "auto" then
      built = network.trunk(built, widths --[[@as integer[] ]])
    else
      local dimensions, reason = dimensioning(built, options)
      if not dimensions then
        errors.invalid("--trunk auto found no widths: %s", reason)
      end
      built = assert(dimensions).network
    end
  end
  return built
end

return stage
