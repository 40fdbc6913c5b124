The optimum at one concentration, as JSON:

  $ topolua bound --endpoints 25,000 --concentration 21 --json

A row for each concentration:

  $ topolua bound --endpoints 30 --load 1/2 --adversarial

Too few switches for the traffic:

  $ topolua bound --endpoints 100 --concentration 20

Bad usage:

  $ topolua bound
  $ topolua bound --endpoints 2,5
  $ topolua bound --endpoints 1e16
  $ topolua bound --endpoints 100 --concentration 0
  $ topolua bound --endpoints 100 --load 50
  $ topolua bound --endpoints 100 --load 0
