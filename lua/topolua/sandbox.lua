-- Runs specs, which are other people's code.
local embedded = require "topolua.core.embedded"
local errors = require "topolua.errors"
local system = require "topolua.system"

local sandbox = {}

local function to_error(problem)
  return errors.is(problem) and problem
    or errors.new("invalid", (tostring(problem):gsub("^[^\n]-:%d+: ", "")))
end

local function finish(ok, ...)
  if not ok then
    error((...), 0)
  end
  return ...
end

function sandbox.call(fn, ...)
  return finish(xpcall(fn, to_error, ...))
end

function sandbox.run_text(text, name)
  local env = { require = sandbox.require }
  for key in ([[assert error ipairs pairs next pcall select tonumber tostring type math string
    table utf8 setmetatable getmetatable print]]):gmatch("%S+") do
    env[key] = _G[key]
  end
  local chunk, problem = load(text, "@" .. name, "t", env)
  return sandbox.call(chunk or errors.invalid("%s", problem))
end

function sandbox.run_file(path)
  return sandbox.run_text(system.read_file(path), path)
end

local loaded = {}
function sandbox.require(name)
  if name == "topolua" then
    return require "topolua"
  end
  local text, file = embedded.source(name)
  if not text or not name:find("^topolua%.specs%.") then
    errors.invalid("no module '%s'", name)
  end
  loaded[name] = loaded[name] or sandbox.run_text(text, file)
  return loaded[name]
end

return sandbox
