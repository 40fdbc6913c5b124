-- `connectivity`: the fewest cables, and the fewest switches, whose loss disconnects the switches.
local core = require "topolua.core.connectivity"
local json = require "topolua.json"
local report = require "topolua.report"

local metric = { order = 72, summary = "fewest cables or switches whose loss disconnects it" }

local KINDS = { "edge", "vertex" }

---@param evaluation topolua.Evaluation
---@return table
function metric.measure(evaluation)
  local options, result = evaluation.options, json.record { { "edge" }, { "vertex" } }
  local budget = options.exact and math.huge or options.operation_budget
  for _, kind in ipairs(KINDS) do
    local bounds = core[kind](evaluation.network.core, budget)
    if bounds.lower == bounds.upper then
      result[kind] = bounds.lower
    else
      local span = json.record { { "lower", bounds.lower }, { "upper", bounds.upper } }
      result[kind .. "_bounds"] = span
      result.reason = bounds.out_of_memory and "the exact value needs a higher --memory-limit"
        or "the exact value would take long; ask for it with --exact"
    end
  end
  return result
end

---@param result table
---@return any[][]
function metric.rows(result)
  local rows = {}
  for index, kind in ipairs(KINDS) do
    local bounds = result[kind .. "_bounds"]
    local span = bounds and report.number(bounds.lower) .. " to " .. report.number(bounds.upper)
    rows[index] = { kind, span and ("%s (%s)"):format(span, result.reason) or result[kind] }
  end
  return rows
end

metric.claims = {}
for _, kind in ipairs(KINDS) do
  metric.claims[kind .. "_connectivity"] = function(result)
    return result[kind .. "_bounds"] or result[kind]
  end
end

return metric
