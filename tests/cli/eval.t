A spec with a parameter and claims, one of which is true only of small rings.

  $ cat > loop.lua <<'END'
  > local t = require "topolua"
  > return t.topology {
  >   name = "loop",
  >   description = "A ring.",
  >   reconstruction = "Nobody remembers the wiring.",
  >   params = { n = t.param.integer { "switches", min = 3, default = 6 } },
  >   claims = { links = "n", endpoints = "n * p", diameter = "<= 3" },
  >   build = function(args)
  >     return require("topolua.specs.ring") { n = args.n }
  >   end,
  > }
  > END
  $ topolua eval loop.lua p=2 --metrics size
  loop.lua n=6 p=2
  A ring.
  RECONSTRUCTION: Nobody remembers the wiring.
  
  Size
    switches    6
    endpoints   12
    links       6
    degree      2
    radix       4
    components  1
  
  Claims
    endpoints   held         12 = n * p
    links       held         6 = n
    diameter    not checked  claimed <= 3; needs --metrics distance

A false claim exits with 1, after the whole report.

  $ topolua eval loop.lua n=8 --metrics distance > report
  topolua: loop.lua:7: claim diameter failed: measured 4, claimed <= 3
  [1]
  $ grep FAILED report | tr -s ' '
   diameter FAILED measured 4, claimed <= 3

Claims speak of the graph as built, whatever is done to it afterwards.

  $ topolua eval loop.lua --metrics size --trunk 3 | grep -e links -e Claims | tr -s ' '
   links 18
  Claims (of the network as built)
   links held 6 = n

JSON holds the same.

  $ topolua eval loop.lua --metrics size --json | sed '/"size"/q'
  {
    "schema": 1,
    "name": "loop",
    "design": "loop.lua n=6",
    "reconstruction": "Nobody remembers the wiring.",
    "params": {
      "n": 6,
      "p": 1
    },
    "options": {},
    "claims": {
      "endpoints": {
        "formula": "n * p",
        "relation": "==",
        "claimed": 6,
        "measured": 6,
        "status": "held",
        "reason": null
      },
      "links": {
        "formula": "n",
        "relation": "==",
        "claimed": 6,
        "measured": 6,
        "status": "held",
        "reason": null
      },
      "diameter": {
        "formula": "3",
        "relation": "<=",
        "claimed": 3,
        "measured": null,
        "status": "not checked",
        "reason": "needs --metrics distance"
      }
    },
    "size": {

Symmetry changes no result.

  $ topolua eval B10R4-C3 --json --metrics size,distance > with
  $ topolua eval B10R4-C3 --json --metrics size,distance --no-symmetry | diff with - | sed -n 's/^[<>] *//p'
  "options": {},
  "options": {
  "no_symmetry": true
  },

A bundled spec's name wins over a stray file, which a path still reaches.

  $ printf '0 1\n' > petersen
  $ topolua eval petersen --metrics size | grep -m1 switches
    switches    10
  $ topolua eval ./petersen p=3 --metrics size | grep endpoints
    endpoints   6
  $ topolua eval - --metrics size < petersen | grep switches
    switches    2

`p` never replaces endpoints that a spec or a file has placed.

  $ echo 'return require("topolua.specs.kary_ntree") { k = 2, n = 2 }' > tree.lua
  $ topolua eval tree.lua p=2
  topolua: tree attaches its own endpoints, so it takes no p
  [2]
  $ printf 'router 0 node 0 router 1\nrouter 1 node 1\n' > pair.anynet
  $ topolua eval pair.anynet p=2
  topolua: pair.anynet places its own endpoints, so it takes no p
  [2]

A spec must return something.

  $ echo 'local unused = 1' > nothing.lua
  $ topolua eval nothing.lua
  topolua: nothing.lua: a spec must end by returning a topology or a graph, but this one returns nothing
  [2]

A bad argument from one spec to another is blamed on the caller's line.

  $ printf 'local slimfly = require "topolua.specs.slimfly"\nreturn slimfly { q = 10 }\n' > call.lua
  $ topolua eval call.lua
  topolua: call.lua:2: slimfly: q=10 must be a prime power; the nearest valid values are 9 and 11
  [2]

A bad value is refused before the spec runs, even if no metric asked for would read it.

  $ for flag in --seed --trials --growth --pitch --degree-weight; do
  >   topolua eval -e 'error "ran"' --metrics size $flag x 2>&1 | cut -d' ' -f2
  > done
  --seed
  --trials
  --growth
  --pitch
  --degree-weight
