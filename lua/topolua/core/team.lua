---@meta topolua.core.team
-- The ranks that run one command together. Outside topolua-mpi there is one.
local team = {}

---@return integer rank from 0
---@return integer size
function team.place() end

---Waits for all ranks, which must come with the same `task` and `key`.
---@param task string
---@param key string
---@param text string
---@return string[] texts of rank 0, rank 1, ...
function team.gather(task, key, text) end

---Tells how many of a task's parts this rank did, for TOPOLUA_DEBUG.
---@param task string
---@param taken integer
---@param count integer
function team.note(task, taken, count) end

---From now on, this process works as a team of one.
function team.leave() end

---@return number seconds by this process's own wall clock
function team.clock() end

return team
