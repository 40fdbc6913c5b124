---@meta topolua.core.files
-- What `io` and lfs lack for writing files safely.
local files = {}

---Creates an empty file with the permissions of `target`. It is removed if the program is stopped.
---@param folder string
---@param target string the file that it will replace
---@return string? path
---@return string? reason
function files.create_temporary(folder, target) end

---Forgets the file, and removes it unless it was renamed.
---@param path string
function files.remove_temporary(path) end

---As file:flush, but it also fails if any earlier write did.
---@param file file*
---@return boolean? ok
---@return string? reason
function files.flush(file) end

---@param file file*
---@return boolean
function files.is_terminal(file) end

---@param path string
---@return string? absolute with every link followed
---@return string? reason
function files.real_path(path) end

return files
