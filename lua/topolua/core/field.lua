---@meta
-- src/bind/field.c
local field = {}

---@param order integer
---@return userdata field a resource for the field operations of rules
---@return { characteristic: integer, degree: integer, primitive: integer }
function field.new(order) end

return field
