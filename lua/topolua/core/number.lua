---@meta
-- The exact rationals of src/bind/number.c.

---Immutable. Arithmetic and `<` accept Lua numbers on either side; `==` needs two of these.
---@class topolua.Number
---@operator add(topolua.Numeric): topolua.Number
---@operator sub(topolua.Numeric): topolua.Number
---@operator mul(topolua.Numeric): topolua.Number
---@operator div(topolua.Numeric): topolua.Number
---@operator idiv(topolua.Numeric): topolua.Number
---@operator mod(topolua.Numeric): topolua.Number
---@operator pow(topolua.Numeric): topolua.Number
---@operator unm: topolua.Number

---@alias topolua.Numeric topolua.Number|number

local number = {}

---@param value topolua.Numeric|string a string holds decimal digits
---@return topolua.Number
function number.new(value) end

---@param value any
---@return boolean
function number.is(value) end

---@param value topolua.Numeric
---@return boolean
function number.is_whole(value) end

---@param value topolua.Numeric
---@return integer? nil unless it is whole and fits
function number.tointeger(value) end

---@param value topolua.Numeric
---@return number
function number.tofloat(value) end

return number
