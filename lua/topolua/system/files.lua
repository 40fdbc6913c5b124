-- Reads whole files, and writes them so that a failure leaves the old one whole.
local core = require "topolua.core.files"
local errors = require "topolua.errors"
local lfs = require "lfs"
local team = require "topolua.team"

local files = {}

---@param path string
---@return string
function files.folder_of(path)
  return path:match("^(.+)/") or path:match("^/") or "."
end

---@param path string
---@param mode string
---@return file*? file
---@return string? reason without the path
local function open(path, mode)
  local file, problem = io.open(path, mode)
  return file, problem and problem:sub(#path + 3)
end

---A device, a pipe or an open descriptor cannot be replaced by renaming, nor read by every rank.
---@param path string
---@return boolean
function files.is_stream(path)
  -- A descriptor is known by its name, since it may be open on a plain file.
  local descriptor = path:find("^/dev/std%l+$")
    or path:find("^/dev/fd/")
    or path:find("^/proc/.+/fd/%d+$")
  return descriptor ~= nil or (lfs.attributes(path, "mode") or "file") ~= "file"
end

---@param path string
---@return string
local function read_here(path)
  local file <close>, reason = open(path, "rb")
  local text
  if file then
    text, reason = file:read("a")
  end
  return text or errors.invalid("cannot read %s: %s", path, reason) --[[@as string]]
end

---@param path string
---@return string
function files.read(path)
  if team.size() == 1 or not files.is_stream(path) then
    return read_here(path)
  end
  return team.from_leader("reading a stream", function()
    return read_here(path)
  end)
end

---@generic T
---@param name string
---@param result? T
---@param reason? string
---@return T
local function check_write(name, result, reason)
  return result or errors.invalid("cannot write %s: %s", name, reason)
end

---@param name string what errors call the file
---@param path string
---@param mode string
---@param write fun(file: file*)
local function write_in_place(name, path, mode, write)
  local file <close> = check_write(name, open(path, mode))
  write(file)
  check_write(name, core.flush(file))
  check_write(name, file:close())
end

---Calls `write` with a temporary file that takes the place of `path` once it is complete.
---@param path? string nil or "-" is stdout
---@param write fun(file: file*) need not check its writes
function files.write(path, write)
  -- The output of all ranks but the first is thrown away.
  if path == nil or path == "-" or path == "/dev/stdout" or not team.is_leader() then
    write(io.stdout)
    check_write("the output", core.flush(io.stdout))
  elseif files.is_stream(path) then
    write_in_place(path, path, "ab", write)
  else
    local target = core.real_path(path) or path
    local temporary = check_write(path, core.create_temporary(files.folder_of(target), target))
    local _ <close> = setmetatable({}, {
      __close = function()
        core.remove_temporary(temporary)
      end,
    })
    write_in_place(path, temporary, "wb", write)
    check_write(path, os.rename(temporary, target))
  end
end

return files
