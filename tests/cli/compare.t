Designs stand side by side, and one may carry flags of its own.

  $ topolua compare R4R4-C4 'R4R4-C4 --trunk 3' 'leaf_spine leaves=4' --metrics size
                       R4R4-C4  R4R4-C4 --trunk 3  leaf_spine leaves=4 spines=4
                                                   cables=1 p=4
  
  Size
    switches           16       16                 8
    endpoints          64       64                 16
    links              32       96                 16
    degree             4        12                 4
    radix              8        16                 8
    components         1        1                  1
  
  Claims
    switches           -        -                  held
    endpoints          -        -                  held
    links              -        -                  held
    radix              -        -                  held
    endpoint_diameter  -        -                  not checked
    edge_connectivity  -        -                  not checked

The JSON holds what eval gives for each.

  $ topolua compare petersen R5 --json --metrics distance | grep -E '^    "(name|design)"|^      "(name|design)"|^        "diameter": [0-9]'
        "name": "petersen",
        "design": "petersen",
          "diameter": 2,
        "name": "R5",
        "design": "R5",
          "diameter": 2,

A fault names its design, and is found before any is measured.

  $ topolua compare R5 'slimfly q=6'
  topolua: specs/slimfly.lua:8: slimfly: q=6 must be a prime power; the nearest valid values are 5 and 7 (in 'slimfly q=6')
  [2]
  $ topolua compare slimfly q=5 R5
  topolua: quote each design with its parameters, as in 'slimfly q=5'
  [2]
  $ topolua compare R5 'R6 --json'
  topolua: --json cannot be given to one design among several (in 'R6 --json')
  [2]
  $ topolua compare R5 R6 --traffic worst --permutation out.csv
  topolua: --permutation writes the permutation of one design; use it with eval
  [2]

A failed claim is shown, and sets the status.

  $ cat > liar.lua <<'END'
  > local t = require "topolua"
  > return t.topology {
  >   name = "liar",
  >   reconstruction = "A guess.",
  >   claims = { switches = 6 },
  >   build = function() return t.design "R5" end,
  > }
  > END
  $ topolua compare R5 liar.lua --metrics size
                R5           liar.lua
  
  Size
    switches    5            5
    endpoints   5            5
    links       5            5
    degree      2            2
    radix       3            3
    components  1            1
  
  Claims
    switches    held         FAILED
    links       held         -
    degree      held         -
    diameter    not checked  -
  
  RECONSTRUCTION (liar): A guess.
  topolua: liar.lua: claim switches failed: measured 5, claimed 6
  [1]

A list that is too long for its cell breaks between its items.

  $ topolua compare fattree3 --metrics distance | grep -A3 'pairs by' | tr -s ' '
   pairs by distance 1: 512
   2: 1,488
   3: 2,560
   4: 1,760
