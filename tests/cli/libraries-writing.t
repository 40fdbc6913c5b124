A new library works at once, from any of its folders.

  $ . "$TESTDIR/libraries.sh"
  $ topolua new my-nets && cd my-nets && release . v0 && git ls-files
  created my-nets; try: cd my-nets; topolua eval my-nets.ladder; topolua test
  .gitignore
  .luarc.json
  README.md
  lua/my-nets/ladder.lua
  my-nets-0.1.0-1.rockspec
  tests/ladder_test.lua
  topolua.lock
  $ test -f .topolua/definitions/topolua.lua
  $ (cd tests && switches my-nets.ladder n=4 && topolua test --samples 3)
  8
  ok    my-nets.ladder: 5 cases
  ok    tests/ladder_test.lua: 1 test
  2 passed, 0 failed
  $ topolua doc
  # my-nets
  
  Network topologies for topolua
  
  Version 0.1.0-1.
  
  [`my-nets.ladder`](#my-netsladder)
  
  ## `my-nets.ladder`
  
  Two rings, with a rung between each pair of facing switches.
  
  | Parameter | Meaning | Values | Default |
  |---|---|---|---|
  | `n` | switches in each ring | integer, at least `3` | `6` |
  | `p` | endpoints on each switch | positive integer | `1` |
  
  | Claim | Formula |
  |---|---|
  | `switches` | `2*n` |
  | `links` | `3*n` |
  | `degree` | `3` |
  | `diameter` | `n//2 + 1` |
  
  Example: `topolua eval my-nets.ladder n=8`
  $ topolua pack && bsdtar -tf my-nets-0.1.0-1.src.rock
  packed my-nets-0.1.0-1.src.rock
  my-nets-0.1.0-1.rockspec
  my-nets/README.md
  my-nets/lua/my-nets/ladder.lua
  my-nets/tests/ladder_test.lua
  $ (cd .. && topolua new my-nets)
  topolua: my-nets already exists
  [2]
  $ topolua new ../up
  topolua: '../up' cannot name a library: use up to 64 small letters, digits, - and _, starting with a letter
  [2]
  $ topolua new topolua
  topolua: 'topolua' cannot name a library: it is built in
  [2]

A claim that is wrong from n=11 on is found by sampling, and reported at its smallest.

  $ sed -i 's|"n//2 + 1"|"min(n//2 + 1, if n < 11 then 9 else 5)"|' lua/my-nets/ladder.lua
  $ topolua test --samples 0 | tail -1
  2 passed, 0 failed
  $ topolua test
  FAIL  my-nets.ladder n=11
        diameter: claimed 5 (min(n//2 + 1, if n < 11 then 9 else 5)), measured 6
  ok    tests/ladder_test.lua: 1 test
  1 passed, 1 failed
  [1]
  $ topolua test --seed 7 --threads 1 | head -1
  FAIL  my-nets.ladder n=11
  $ git checkout -q lua && cd ..

A plain folder is tested too. A spec that runs away, or raises an error, fails alone.

  $ mkdir -p specs/tests && spec() {
  >   echo "local t = require 'topolua' local ring = require 'topolua.specs.ring'
  >     return t.topology { name = '$1', $2, build = function(args) $3 end }" > specs/$1.lua
  > }
  $ spec endless "params = { n = t.param.integer { min = 3 } }, examples = { { n = 9 } }" \
  >   "while args.n > 5 do end return ring { n = args.n }"
  $ spec lists "params = { dims = t.param.list { min = 3, default = { 4, 9, 5 } } }" \
  >   "for _, d in ipairs(args.dims) do assert(d < 7, 'too long') end return ring { n = #args.dims + 2 }"
  $ spec tied "params = { a = t.param.integer { min = 3 }, b = t.param.integer { min = 3, requires = 'b == a' } },
  >   examples = { { a = 8, b = 8 } }, claims = { switches = '<= 9' }" "return ring { n = args.a + args.b }"
  $ spec steep "params = { k = t.param.integer { min = 1 } }, claims = { degree = 2 }" \
  >   "return ring { n = 4 << 2 * args.k }"
  $ spec vague "params = { n = t.param.integer { min = 3, max = 5 } }, claims = { links = 'if n > 5 then 0' }" \
  >   "return ring { n = args.n }"
  $ echo 'return {' > specs/broken.lua && echo 'return { size = 4 }' > specs/helper.lua
  $ cat > specs/tests/helper_test.lua <<END
  > local helper = require "helper"
  > return {
  >   passes = function() assert(helper.size == 4) end,
  >   fails = function() assert(helper.size == 5, "size is not 5") end,
  > }
  > END
  $ topolua test specs --time-limit 0.3 --threads 1 --samples 12
  FAIL  broken
        specs/broken.lua:2: unexpected symbol near <eof>
  FAIL  endless n=6
        specs/endless.lua:2: the spec ran past the time limit of 0.3 s; raise it with --time-limit
  ok    helper: loads
  FAIL  lists dims=7
        specs/lists.lua:2: too long
  ok    steep: 3 cases
  FAIL  tied a=5 b=5
        switches: claimed <= 9, measured 10
  ok    vague: 3 cases; no case settled: links
  FAIL  tests/helper_test.lua fails
        specs/tests/helper_test.lua:4: size is not 5
  3 passed, 5 failed
  [1]
  $ topolua test specs/vague.lua
  ok    vague: 3 cases; no case settled: links
  1 passed, 0 failed
  $ topolua test home
  topolua: there are no specs or tests in home
  [2]
  $ topolua test specs --samples many
  topolua: --samples needs a whole number from 0 to 10000, not 'many'
  [2]

An author's text stays text in the page.

  $ spec odd "description = '# <b>A|B</b> *c*', reconstruction = 'After a figure.',
  >   params = { kind = t.param.choice { 'a|b', options = { 'x|y', 'z' } } }, concentration = false" ""
  $ topolua doc specs/odd.lua --title Odd
  # Odd
  
  [`odd`](#odd)
  
  ## `odd`
  
  \# \<b\>A\|B\</b\> \*c\*
  
  **Reconstruction.** After a figure.
  
  | Parameter | Meaning | Values | Default |
  |---|---|---|---|
  | `kind` | a\|b | `x\|y`, `z` | required |
  
  Example: `topolua eval specs/odd.lua kind=...`

No output replaces a file that it is made from.

  $ topolua new careful > /dev/null && cd careful && cp -r . ../before
  $ for file in lua/careful/ladder.lua careful-0.1.0-1.rockspec; do
  >   topolua doc -o $file; topolua pack -o ./$file
  > done
  topolua: --output would replace lua/careful/ladder.lua, which this command reads; name another file
  topolua: --output would replace ./lua/careful/ladder.lua, which this command reads; name another file
  topolua: --output would replace careful-0.1.0-1.rockspec, which this command reads; name another file
  topolua: --output would replace ./careful-0.1.0-1.rockspec, which this command reads; name another file
  [2]
  $ topolua pack -o README.md
  topolua: --output would replace README.md, which this command reads; name another file
  [2]
  $ topolua doc lua/careful/ladder.lua -o lua/careful/ladder.lua
  topolua: --output would replace lua/careful/ladder.lua, which this command reads; name another file
  [2]
  $ diff -r . ../before

Half of a spec's name leads to the whole.

  $ topolua eval ladder; topolua eval careful
  topolua: no spec or file 'ladder'; did you mean 'careful.ladder'?
  topolua: no spec or file 'careful'; did you mean 'careful.ladder'?
  [2]

A test that returns false fails, and a module that cannot load is not packed.

  $ echo 'return 1 == 2' > tests/file_test.lua
  $ echo 'return { no = function() return 1 == 2 end, yes = function() return true end }' > tests/table_test.lua
  $ topolua test --samples 0
  ok    careful.ladder: 2 cases
  FAIL  tests/file_test.lua
        the test returned false
  ok    tests/ladder_test.lua: 1 test
  FAIL  tests/table_test.lua no
        the test returned false
  2 passed, 2 failed
  [1]
  $ echo 'local x =' > lua/careful/torn.lua
  $ topolua pack
  topolua: lua/careful/torn.lua:2: unexpected symbol near <eof>
  [2]
