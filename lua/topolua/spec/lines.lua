-- Finds a claim's line. Lua keeps no line for a field of a table, so the spec's text is searched.
local lines = {}

---@type table<string, string>
local text_of = {}

---@param file string
---@param text string
function lines.remember(file, text)
  text_of[file] = text:find("claims", 1, true) and text or nil
end

---@param place? string of the call to t.topology
---@param name string
---@return string? place of `name =` among its claims, or `place` if they are written elsewhere
function lines.of_claim(place, name)
  local file, first = (place or ""):match("^(.*):(%d+)$")
  local text, line, start = text_of[file], 1, 1
  if not text then
    return place
  end
  while line < tonumber(first) and start <= #text do
    line, start = line + 1, (text:find("\n", start, true) or #text) + 1
  end
  local at, declaration = text:match("^[^{]*()(%b{})", start)
  local inner, claims = (declaration or ""):match("[{,;\n][ \t]*claims%s*=%s*()(%b{})")
  local key = claims and claims:match("[{,;\n][ \t]*()" .. name .. "%s*=[^=]")
  if not key then
    return place
  end
  local _, breaks = text:sub(start, at + inner + key - 2):gsub("\n", "")
  return ("%s:%d"):format(file, line + breaks)
end

return lines
