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

Level 0 of an RDN takes `p` even if its base has endpoints of its own.

  $ topolua eval rdn base='kary_ntree k=2 n=2' k=0 p=3 --metrics size | grep -m1 endpoints
    endpoints   12
