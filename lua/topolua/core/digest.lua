---@meta topolua.core.digest
local digest = {}

---@param bytes string
---@return string digits 64 lower-case hexadecimal digits
function digest.sha256(bytes) end

return digest
