-- `topolua eval`: build one design and measure it.
local design = require "topolua.design"
local errors = require "topolua.errors"
local evaluation = require "topolua.evaluation"
local json = require "topolua.json"
local prose = require "topolua.spec.prose"
local report = require "topolua.report"

local eval = { summary = "Build a design, measure it and check its claims." }

---@param command table
function eval.configure(command)
  design.configure(command)
  command:flag("--json", "Print one JSON object in place of the report.")
  evaluation.configure(command)
  command:epilog(table.concat({
    "Examples:",
    "  topolua eval slimfly q=19 p=15",
    "  topolua eval B57B57-C8 --metrics size,capacity --json",
    "  topolua eval my_spec.lua dims=8x8",
  }, "\n"))
end

---@param result table
---@param altered? boolean
---@return { title: string, rows: any[][] }[]
local function sections(result, altered)
  local found = {}
  for _, name in ipairs(evaluation.metric_names()) do
    if result[name] then
      local rows = evaluation.metric(name).rows(result[name])
      found[#found + 1] = { title = name:gsub("^%l", string.upper):gsub("_", " "), rows = rows }
    end
  end
  local rows = {}
  for index, name in ipairs(json.keys(result.claims)) do
    local record = result.claims[name]
    local status = record.status == "failed" and "FAILED" or record.status
    rows[index] = { name, status, prose.outcome(record) }
  end
  local title = altered and "Claims (of the network as built)" or "Claims"
  found[#found + 1] = #rows > 0 and { title = title, rows = rows } or nil
  return found
end

---@param chosen topolua.Design
---@param result table
function eval.raise_failed_claims(chosen, result)
  local faults = prose.failed_claims(result.claims)
  if faults then
    error(errors.new("failed", faults, chosen.definition.place))
  end
end

---@param options table
---@return topolua.Design chosen
---@return table result
---@return topolua.Evaluation measuring
function eval.measure(options)
  evaluation.select(options.metrics) -- a mistyped metric is reported before any work
  local chosen = design.from_options(options)
  return chosen, evaluation.run(chosen, options)
end

---@param options table
---@return integer
function eval.run(options)
  local chosen, result, measuring = eval.measure(options)
  if options.json then
    json.print(result)
  else
    io.stdout:write(prose.heading(chosen.text or chosen.name, chosen.definition))
    io.stdout:write(report.sections(sections(result, measuring.altered)))
  end
  eval.raise_failed_claims(chosen, result)
  return 0
end

return eval
