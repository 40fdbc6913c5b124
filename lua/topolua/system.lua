-- Files, other programs and the terminal.
local errors = require "topolua.errors"

local system = {}

---@param text string
---@return string
function system.printable(text)
  return (text:gsub("[\0-\8\11-\31\127]", function(c) return ("\\x%02x"):format(c:byte()) end))
end

---@param format string
---@param ... any
function system.warn(format, ...)
  io.stderr:write("topolua: warning: ", system.printable(format:format(...)), "\n")
end

---@param path string
---@return string
function system.read_file(path)
  local file <close>, problem = io.open(path, "rb")
  if not file then
    errors.invalid("cannot read %s", problem)
  end
  local text, reason = file:read("a")
  return text or errors.invalid("cannot read %s: %s", path, reason)
end

---@param path? string
---@param write fun(file: file*)
function system.write_file(path, write)
  if not path or path == "-" then
    return write(io.stdout)
  end
  local file, problem = io.open(path .. ".tmp", "wb")
  if not file then
    errors.invalid("cannot write %s", problem)
  end
  write(file)
  assert(file:close())
  assert(os.rename(path .. ".tmp", path))
end

return system
