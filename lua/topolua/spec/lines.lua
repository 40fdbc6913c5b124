-- The text of specs, for what Lua does not keep: a line's code, and the line of a table's field.
local lines = {}

-- A longer spec was generated, and is not worth its memory.
local LONGEST = 1 << 20

---@type table<string, string>
local text_of = {}
---@type table<string, string[]>
local code_of = {}

---@param file string
---@param text string
function lines.remember(file, text)
  text_of[file], code_of[file] = #text <= LONGEST and text or nil, nil
end

---A line without its strings and comments, and the next one likewise.
---@param place string
---@return string code
---@return string following
function lines.code_at(place)
  local file, line = place:match("^(.*):(%d+)$")
  if not code_of[file] then
    code_of[file] = {}
    for text in (text_of[file] or ""):gmatch("([^\n]*)\n?") do
      table.insert(code_of[file], (text:gsub("([\"']).-%1", '""'):gsub("%-%-.*", "")))
    end
  end
  return code_of[file][tonumber(line)] or "", code_of[file][tonumber(line) + 1] or ""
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
