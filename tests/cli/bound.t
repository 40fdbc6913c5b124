The optimum at one concentration, as JSON:

  $ topolua bound --endpoints 25,000 --concentration 21 --json
  {
    "schema": 1,
    "endpoints": 25000,
    "load": 1,
    "adversarial": false,
    "concentration": 21,
    "switches": 1191,
    "degree": 42,
    "diameter": 2,
    "mean_distance": 1.9631347461016,
    "capacity": 50022,
    "radix": 63,
    "practical_radix": 64
  }

A row for each concentration:

  $ topolua bound --endpoints 30 --load 1/2 --adversarial
  Generalized Moore optimum for 30 endpoints, adversarial traffic at load 0.5
  
  concentration  switches  degree  diameter  mean distance  capacity  radix  practical radix
              1        30       3         4       2.862069        90      4                8
              2        15       3         3       2.068966        45      5                8
              3        10       3         2       1.551724        30      6                8
              4         8       4         2       1.290323        32      8                8
              5         6       5         1       0.862069        30     10               16
              6         5       4         1       0.827586        20     10               16
              7         5       4         1       0.823529        20     11               16

Too few switches for the traffic:

  $ topolua bound --endpoints 100 --concentration 20
  Generalized Moore optimum for 100 endpoints, uniform traffic at load 1
  
  None at concentration 20: single links cannot carry the traffic, even between every pair of switches.

Bad usage:

  $ topolua bound
  topolua: bound needs --endpoints N, as in 'topolua bound --endpoints 25000'
  [2]
  $ topolua bound --endpoints 2,5
  topolua: --endpoints needs a whole number from 2 to 1,000,000,000,000,000, not '2,5'
  [2]
  $ topolua bound --endpoints 1e16
  topolua: --endpoints needs a whole number from 2 to 1,000,000,000,000,000, not '1e16'
  [2]
  $ topolua bound --endpoints 100 --concentration 0
  topolua: --concentration needs a whole number from 1 to 1,000,000, not '0'
  [2]
  $ topolua bound --endpoints 100 --load 50
  topolua: --load needs a share above 0 and up to 1, such as 0.5 or 1/3, not '50'
  [2]
  $ topolua bound --endpoints 100 --load 0
  topolua: --load needs a share above 0 and up to 1, such as 0.5 or 1/3, not '0'
  [2]
