`describe` works claims out exactly, and never runs `build`.

  $ cat > tower.lua <<'END'
  > local t = require "topolua"
  > return t.topology {
  >   name = "tower",
  >   description = "Too large to build.",
  >   reconstruction = "The drawings are lost.",
  >   params = {
  >     k = t.param.integer { "levels", min = 1 },
  >     dims = t.param.list { "sides", min = 2, default = { 2, 3 } },
  >   },
  >   concentration = false,
  >   claims = { switches = "prod(dims)^k", diameter = "<= k", links = "if k == 1 then 7" },
  >   examples = { { k = 2, dims = { 4, 4 } } },
  >   build = function() error "built" end,
  > }
  > END
  $ topolua describe tower.lua k=30
  tower
  Too large to build.
  RECONSTRUCTION: The drawings are lost.
  
  Parameters
    k     levels
          integer >= 1; required
    dims  sides
          list of integers >= 2; default 2x3
  
  Claims
    switches  prod(dims)^k
    links     if k == 1 then 7
    diameter  <= k
  
  Closed forms for tower.lua k=30 dims=2x3 (not measured)
    switches  221,073,919,720,733,357,899,776
    diameter  <= 30
  
  Examples
    topolua eval tower.lua k=2 dims=4x4
  $ topolua describe tower.lua k=30 --json | grep -A6 '"switches"'
      "switches": {
        "formula": "prod(dims)^k",
        "relation": "==",
        "claimed": 221073919720733357899776,
        "measured": null,
        "status": "not checked",
        "reason": "not measured"

Without a required value there are only the formulas.

  $ topolua describe tower.lua | grep -c 'Closed forms'
  0
  [1]
  $ topolua describe tower.lua dims=3x3
  topolua: tower.lua:7: tower needs a value for k (levels)
  [2]
  $ topolua describe tower.lua k=1000000
  topolua: tower.lua:2: claims.switches = "prod(dims)^k": an exact number may have at most 65536 bits
  [3]
  $ topolua describe R5R5
  topolua: R5R5 is a single graph, with no parameters or claims; try 'topolua eval'
  [2]

The bundled families.

  $ topolua describe metacube k=4 m=4 --json | grep -m1 claimed
        "claimed": 295147905179352825856,
  $ topolua list | grep RECONSTRUCTION | cut -d ' ' -f 1
  kms_cube
  peer_fattree
  $ topolua list --json | grep -c '"reconstruction": "'
  2
  $ topolua list | awk '$1 == "slimfly" { print $1, $2, $3, $4 }'
  slimfly q p bundled
