---@meta topolua.core.channel
-- Whole messages between a process and its workers.
---@class topolua.core.channel
---@field parent integer in a worker, the channel to its parent
local channel = {}

---@param to integer
---@param message string
---@return boolean sent false when the other end is gone
function channel.send(to, message) end

---@param from integer
---@return string? message nil when the other end is gone
function channel.receive(from) end

---Waits until one of the channels has a message or has ended.
---@param channels integer[]
---@param seconds? number to wait at most; 0.1 is the longest that can be asked for
---@return integer? position nil when the time is up
function channel.wait(channels, seconds) end

---@param descriptor integer
function channel.close(descriptor) end

return channel
