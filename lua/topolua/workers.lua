-- Runs jobs in other copies of this program, so that a limit or a crash ends one job, not a batch.
local Worker = require "topolua.workers.worker"
local channel = require "topolua.core.channel"
local limits = require "topolua.limits"

local workers = {}

---One worker for a series of jobs, such as a prompt's lines. Close it, or hold it as <close>.
---@return topolua.Worker
function workers.open()
  return Worker.new(limits.threads())
end

local Pool = {
  ---@param pool topolua.Worker[]
  __close = function(pool)
    for _, worker in ipairs(pool) do
      worker:close()
    end
  end,
}

---@param pool topolua.Worker[]
---@param running table<topolua.Worker, integer>
---@return topolua.Worker
local function first_to_finish(pool, running)
  local busy, channels = {}, {}
  for _, worker in ipairs(pool) do
    if running[worker] then
      busy[#busy + 1], channels[#busy + 1] = worker, worker.channel
    end
  end
  return busy[channel.wait(channels)]
end

---Runs every job, and tells `deliver` of each in the order of `jobs`, as soon as it can. Workers
---share the threads, and each has this process's memory and time limits.
---@param jobs topolua.Job[]
---@param options? { count?: integer } how many workers; by default, one for each thread
---@param deliver fun(index: integer, result: any, problem?: topolua.Error)
function workers.map(jobs, options, deliver)
  local count = math.min(math.max(1, options and options.count or limits.threads()), #jobs)
  local pool <close> = setmetatable({}, Pool)
  local running, finished, sent = {}, {}, 0
  local function employ(worker)
    running[worker] = nil
    if sent < #jobs then
      sent = sent + 1
      running[worker] = sent
      worker:send(jobs[sent])
    end
  end
  for slot = 1, count do
    pool[slot] = Worker.new(math.max(1, limits.threads() // count))
    employ(pool[slot])
  end
  for index = 1, #jobs do
    while not finished[index] do
      local worker = first_to_finish(pool, running)
      finished[running[worker]] = { worker:receive() }
      employ(worker)
    end
    local outcome = finished[index]
    finished[index] = nil
    deliver(index, outcome[1], outcome[2])
  end
end

return workers
