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
  topolua: tower.lua:11: claims.switches = "prod(dims)^k": an exact number may have at most 65536 bits
  [3]

A fault in a claim is reported at the claim's own line.

  $ sed 's/"<= k",/"<= k",\n -- radix = 1,\n radix = "k +",/' tower.lua > bad.lua
  $ topolua describe bad.lua
  topolua: bad.lua:13: claims.radix = "k +": it ends too soon
  [2]
  $ sed 's/diameter =/\n diamter =/' tower.lua > bad.lua
  $ topolua describe bad.lua 2>&1 | cut -c1-39
  topolua: bad.lua:12: no claim 'diamter'

Product notation has closed forms too, at any size, and they agree with the measurements.

  $ topolua describe B57P3F4R2-C8
  B57P3F4R2-C8
  The product of b_graph n=57, path n=3, complete n=4, ring n=2.
  
  Closed forms for B57P3F4R2-C8 (not measured)
    switches   1,368
    endpoints  10,944
    links      9,024
    degree     14
    diameter   6
  $ topolua eval B57P3F4R2-C8 --metrics size,distance | grep -E '^  (links|degree|diameter)' | tr -s ' '
   links 9,024
   degree 12 to 14
   diameter 6
  $ topolua describe R10000000000F10000000000 p=2 | grep endpoints
    endpoints  200,000,000,000,000,000,000
  $ printf '0 1\n1 2\n' > line.edges
  $ topolua describe line.edges
  line
  A single graph of 3 switches, with no parameters; 'topolua eval' measures it.

A reconstruction's notice follows it into whatever is built on it.

  $ notice() { topolua "$@" | grep -o '^RECONSTRUCTION: Built on [a-z_]*'; }
  $ notice describe rdn base=kms_cube
  RECONSTRUCTION: Built on kms_cube
  $ notice eval rdn base='kms_cube k=1 m=1 s=0' --metrics size
  RECONSTRUCTION: Built on kms_cube
  $ for use in 'r * k' 'k:trunk(2)' 't.dual(k)' 'k:duplicate { 0 }' 'k:fill(4, 1)' \
  >   't.star(k, r, function(x) return x end)' 'g:switches("x", t.switches(k)) and g' 'r'; do
  >   notice eval --metrics size -e "local g, r = t.graph(), t.design 'R3'
  >     local k = t.design 'kms_cube k=1 m=1 s=0' return $use"
  > done | uniq -c | tr -s ' '
   7 RECONSTRUCTION: Built on kms_cube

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
