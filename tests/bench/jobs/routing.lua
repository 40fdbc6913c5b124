local subject = require "bench.subject"

-- Each may cost five passes of igraph's edge betweenness over the same graph.
local function job(title, metric, options)
  options.exact = true
  return {
    title = title,
    design = "slimfly q=29 p=15",
    small = "slimfly q=5 p=4",
    prepare = subject.evaluation(options),
    run = function(evaluation)
      local result = evaluation:get(metric)
      return { found = metric == "load" and result.max or result.lanes.upper }
    end,
    most_bytes = 1e9,
    rivals = {
      { title = "igraph, loads", peer = "igraph", task = "loads", unlike = true, target = 0.2 },
    },
  }
end

return {
  job("Worst-case traffic", "load", { traffic = "worst" }),
  job("Valiant routing", "load", { routing = "valiant" }),
  job("Table routing", "load", { routing = "table" }),
  job("Deadlock", "deadlock", {}),
}
