local subject = require "bench.subject"

local function job(design, small)
  return {
    title = "Link loads",
    design = design,
    small = small,
    prepare = subject.evaluation { no_symmetry = true, exact = true },
    run = function(evaluation)
      local load = evaluation:get("load")
      return { max_load = load.max, mean_load = load.mean }
    end,
    two_thread_speedup = 1.8,
    rivals = {
      { peer = "igraph", task = "loads", target = 15 },
      { peer = "graph-tool", task = "loads", target = 10 },
    },
  }
end

return {
  job("jellyfish n=4096 r=16 seed=1", "jellyfish n=128 r=6 seed=1"),
  job("slimfly q=29 p=1", "slimfly q=7 p=1"),
}
