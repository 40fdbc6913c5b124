-- Runs luaunit files. Each returns a table of functions whose names start with "test", with
-- setUp and tearDown if it needs them. Other arguments, such as -v or -p PATTERN, go to luaunit.
local luaunit = require "luaunit"

local runner = {}

-- luaunit would silently skip a function with any other name.
local function check_suite(path, suite)
  assert(type(suite) == "table" and next(suite), path .. " must return a table of tests")
  for name, value in pairs(suite) do
    local known = luaunit.LuaUnit.isMethodTestName(name) or name == "setUp" or name == "tearDown"
    assert(known or type(value) ~= "function", ("%s: %s must start with 'test'"):format(path, name))
  end
end

function runner.main(arguments)
  local suites, options = {}, {}
  for _, argument in ipairs(arguments) do
    if argument:find("%.lua$") then
      local suite = dofile(argument)
      check_suite(argument, suite)
      suites[#suites + 1] = { argument:match("([^/]*)%.lua$"), suite }
    else
      options[#options + 1] = argument
    end
  end
  assert(#suites > 0, "usage: test-lua FILE.lua... [luaunit options]")
  local unit = luaunit.LuaUnit.new()
  unit:initFromArguments(table.unpack(options))
  unit:internalRunSuiteByInstances(suites)
  return unit.result.notSuccessCount == 0 and 0 or 1
end

return runner
