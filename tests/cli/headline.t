Fifty million switches are built and measured exactly within 2 GB:

  $ topolua eval rdn base=R5 k=3 --metrics size,distance --memory-limit 2G --json |
  >   grep -E '^    "(switches|diameter|sum|method)": [^{]'
      "switches": 50000000,
      "diameter": 30,
      "sum": 48149500000000000,
      "method": "exact",

Path counts past the range of a double:

  $ topolua eval torus dims=1100x1100 p=1 --metrics load | grep ' max  '
    max *137.500114 (glob)

A design that is too large is refused at once, and can still be described:

  $ topolua eval hypercube n=60
  topolua: specs/hypercube.lua:*: this needs at least * switches, past the limit of 4000000000, whatever --memory-limit is (glob)
  [3]
  $ topolua eval hypercube n=30
  topolua: specs/hypercube.lua:*: this needs at least * of memory, past the limit of 8G; raise it with --memory-limit (glob)
  [3]
  $ topolua describe metacube k=4 m=4 | grep -c 295,147,905,179,352,825,856
  [1-9] (re)
