-- Turns a spec's text into a function. Bytecode can crash Lua, so only text is taken.
local errors = require "topolua.errors"
local faults = require "topolua.sandbox.faults"
local lines = require "topolua.spec.lines"
local lpeg = require "lpeg"

local P, R, S = lpeg.P, lpeg.R, lpeg.S

-- `return g:trunk(0)` is a tail call, which would erase the very line that its error must name.
-- Lua makes none where a variable is to be closed, so every function is given one.
local KEEP_FRAME = " local _topolua_frame <close> = nil; "

local word_character = R("az", "AZ", "09") + "_"
local long_text = lpeg.Cmt("[" * lpeg.C(P "=" ^ 0) * "[", function(text, position, level)
  return select(2, text:find("]" .. level .. "]", position, true)) + 1
end)
local comment = "--" * (long_text + (1 - S "\r\n") ^ 0)
local quoted = '"' * ("\\" * P(1) + (1 - P '"')) ^ 0 * '"'
  + "'" * ("\\" * P(1) + (1 - P "'")) ^ 0 * "'"
local heading = "function" * -word_character * (comment + (1 - P ")")) ^ 0 * ")"
local token = comment + long_text + quoted + heading * lpeg.Cc(KEEP_FRAME) + word_character ^ 1 + 1

---It is only run on text that compiles.
local keep_frames = lpeg.Cs(lpeg.Cc(KEEP_FRAME) * token ^ 0)

---@param text string
---@param file string
---@return string
local function plain_text(text, file)
  if text:find("^\27") then
    errors.invalid_at(file, "this is compiled Lua; a spec must be source text")
  elseif text:find("^\255\254") or text:find("^\254\255") then
    errors.invalid_at(file, "this file is UTF-16; save it as UTF-8")
  end
  return (text:gsub("^\239\187\191", ""):gsub("^#!", "--"))
end

---@param text string
---@param file string what errors call it
---@param globals table
---@return function
return function(text, file, globals)
  text = plain_text(text, file)
  faults.register(file)
  lines.remember(file, text)
  local chunk, problem = load(text, "@" .. file, "t", globals)
  if not chunk then
    local place, message = faults.split(problem --[[@as string]])
    error(errors.new("invalid", message, place or file))
  end
  -- A function that already has Lua's 200 locals has no room for ours.
  return load(keep_frames:match(text), "@" .. file, "t", globals) or chunk
end
