---@meta topolua.core.prompt
-- Line editing and history at a terminal. Only the program has it, not the libraries.
---@class topolua.Prompt
local Prompt = {}

---@return topolua.Prompt
function Prompt.open() end

---@param label string
---@return string? line nil at the end of the input, and after Ctrl-C
---@return boolean cancelled by Ctrl-C
function Prompt:read(label) end

---Adds a line to the history.
---@param line string
function Prompt:remember(line) end

---@param path string of a history file
---@return boolean ok
function Prompt:load(path) end

---@param path string
---@return boolean ok
function Prompt:save(path) end

return Prompt
