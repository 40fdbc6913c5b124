Lua's `and` and `if` drop a condition on a variable. That is warned of, at its line.

  $ spec() {
  >   printf '%s\n' 'local g, i = require("topolua").graph(), require("topolua").range(4):var()' \
  >     'local node = g:switches("node", require("topolua").range(5))' "$1" 'return g' > s.lua
  >   topolua eval s.lua --metrics size | grep links
  > }
  $ spec 'g:link(node(i), node(i + 1):where(i:gt(0) and i:lt(3)))'
  topolua: warning: s.lua:3: a condition made here is never used; Lua's if, and, or and not cannot see variables, so write :where(), t.select(), &, | and ~
    links       3
  $ spec 'if i:eq(0) then g:link(node(i), node(i + 1)) end' 2>&1 | cut -c1-30
  topolua: warning: s.lua:3: a c
    links       4
  $ spec 'g:link(node(i), node(i + 1):where(i:gt(0) & ~i:ge(3)))'
    links       2

Lua's `or` never makes its second condition. Known elements and comments raise no alarm.

  $ spec 'g:link(node(i), node(i + 1):where(i:eq(0) or i:eq(2)))'
  topolua: warning: s.lua:3: Lua's or cannot see variables, and drops what follows a condition; write a | b
    links       1
  $ spec 'g:link(node(i), node(i + 1):where(i:eq(0)
  >   or i:eq(2)))' 2>&1 | cut -c1-35
  topolua: warning: s.lua:3: Lua's or
    links       1
  $ spec 'g:link(node(i), node(i + 1):where(i:eq(0) | i:eq(2))) -- not i:eq(0) or i:eq(2)'
    links       2
  $ spec 'local k = require("topolua").cyclic(5)(2)
  > if k:eq(0) or k:eq(2) then g:link(node(0), node(1)) end'
    links       1

`==` between a value and a number is refused where its result is used as a condition.

  $ spec 'g:link(node(i), node(require("topolua").select(i == 0, 3, 4)))'
  topolua: s.lua:3: Lua's == cannot see variables or elements; write i:eq(0)
  [1]
  $ spec 'local n = 2; (function() g:link(node(i), node(4):where(i:gt(0) & (i ~= n))) end)()'
  topolua: s.lua:3: Lua's ~= cannot see variables or elements; write i:ne(n)
  [1]
  $ spec 'local n = 2; g:link(node(i), node(require("topolua").select(n == 2, i + 1, 4)))'
    links       4

Every command that builds a spec warns.

  $ cat > family.lua <<'LUA'
  > local t = require "topolua"
  > return t.topology { name = "family", params = { n = t.param.integer { min = 3, max = 9, default = 5 } },
  >   examples = { {} }, build = function(args) local Z = t.cyclic(args.n)
  >     return t.cayley(Z, Z:where(function(x) return x:eq(1) or x:eq(2) end)) end }
  > LUA
  $ topolua compare family.lua 'family.lua n=7' 2>&1 | grep -c 'warning: family.lua:4: '
  1
  $ topolua sweep family.lua n=5..7 --threads 1 2>&1 | grep -c 'warning: family.lua:4: '
  1
  $ topolua test family.lua 2>&1 | sort -u | grep -c 'warning: .*family.lua:4: '
  1

Level 0 of an RDN takes `p` even if its base has endpoints of its own.

  $ topolua eval rdn base='kary_ntree k=2 n=2' k=0 p=3 --metrics size | grep -m1 endpoints
    endpoints   12

A new graph that is dropped gets a warning; one that is used, or merely not chosen, gets none.

  $ cat > dropped.lua <<'LUA'
  > local t = require "topolua"
  > return t.topology { name = "dropped", params = { slip = t.param.integer {} }, build = function(args)
  >   local g = t.design "R5"
  >   local spare = g:trunk(3)
  >   if args.slip == 1 then g:trunk(2) end
  >   if args.slip == 2 then
  >     g:concentrate(4):trunk(2)
  >   end
  >   local filled =
  >     g:fill(4, 1)
  >   return
  >     filled:concentrate(2)
  > end }
  > LUA
  $ for slip in 0 1 2; do topolua eval dropped.lua slip=$slip > /dev/null; done
  topolua: warning: dropped.lua:5: g:trunk gives a new graph, which is never used; return it, or write g = g:trunk(...)
  topolua: warning: dropped.lua:7: g:concentrate gives a new graph, which is never used; return it, or write g = g:concentrate(...)
  $ printf '%s\n' 'local g = require "topolua".design "R5"' 'g:duplicate { 0 }' 'return g' > bare.lua
  $ topolua eval bare.lua > /dev/null
  topolua: warning: bare.lua:2: g:duplicate gives a new graph, which is never used; return it, or write g = g:duplicate(...)
  $ topolua eval -e 't.design("R5"):trunk(2)' > /dev/null
