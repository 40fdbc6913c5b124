-- Comparing values: the methods that make conditions, and Lua's own operators on known elements.
local errors = require "topolua.errors"
local term = require "topolua.dsl.term"
local value = require "topolua.dsl.value"

local ROLE = "a compared value"

---@alias topolua.Reader fun(domain: topolua.DomainState, given: any, role: string): topolua.Term

---An order is that of the elements' numbers, so a plain integer is a bound and is not reduced:
---`x:lt(n)` holds throughout t.cyclic(n).
---@type topolua.Reader
local function position(domain, given, role)
  return type(given) == "number" and value.integer(given, role)
    or value.operand(domain, given, role)
end

---@param read topolua.Reader
---@param test topolua.Operator
---@param negated? boolean
---@return fun(a: any, b: any): topolua.Condition
local function comparison(read, test, negated)
  return function(a, b)
    local domain = value.common_domain(a, b)
    local left = read(domain, a, ROLE)
    local result = test(left, read(domain, b, ROLE))
    return value.from_condition(negated and term.negate(result) or result)
  end
end

---@type topolua.Operator
local function greater(a, b)
  return term.less(b, a)
end

---@class topolua.Value
local Value = value.methods

Value.eq = comparison(value.operand, term.equal)
Value.ne = comparison(value.operand, term.equal, true)
Value.lt, Value.ge = comparison(position, term.less), comparison(position, term.less, true)
Value.gt, Value.le = comparison(position, greater), comparison(position, greater, true)

---Lua needs a comparison's answer at once, which variables cannot give.
---@param compare fun(a: any, b: any): topolua.Condition
---@param advice string
---@return fun(a: any, b: any): boolean
local function immediate(compare, advice)
  return function(a, b)
    local answer = compare(a, b)
    if type(answer) ~= "boolean" then
      errors.invalid("Lua cannot compare variables; write %s in :where() or t.select()", advice)
    end
    return answer == true
  end
end

local equal = immediate(Value.eq, "x:eq(y) or x:ne(y)")
value.meta.__lt = immediate(Value.lt, "x:lt(y) or x:gt(y)")
value.meta.__le = immediate(Value.le, "x:le(y) or x:ge(y)")

function value.meta.__eq(a, b)
  return value.state(a) ~= nil and value.state(b) ~= nil and equal(a, b)
end
