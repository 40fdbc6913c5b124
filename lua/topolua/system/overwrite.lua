-- Refuses a command line whose output would replace one of its own inputs.
local errors = require "topolua.errors"
local lfs = require "lfs"

local overwrite = {}

local OUTPUTS = { "output", "html", "permutation", "config" }
local INPUTS = { "design", "designs", "prices", "traffic" }

---@param path any
---@return string? identity the same under every name of a regular file
local function identify(path)
  local about = type(path) == "string" and lfs.attributes(path)
  return about and about.mode == "file" and about.dev .. ":" .. about.ino or nil
end

---@param options table
---@return string[] paths and other words
local function named_inputs(options)
  local found = {}
  for _, name in ipairs(INPUTS) do
    local given = options[name]
    for _, word in ipairs(type(given) == "table" and given or { given }) do
      found[#found + 1] = identify(word) and word or word:match("^[%w_]+=(.+)")
    end
  end
  return found
end

---@param options table
---@param inputs? string[] the files read, if not those that the command line names
function overwrite.check(options, inputs)
  for _, name in ipairs(OUTPUTS) do
    local identity = identify(options[name])
    for _, path in ipairs(identity and (inputs or named_inputs(options)) or {}) do
      if identify(path) == identity then
        local format = "--%s would replace %s, which this command reads; name another file"
        errors.invalid(format, name, options[name])
      end
    end
  end
end

return overwrite
