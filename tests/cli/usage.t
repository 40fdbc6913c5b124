Help and version go to stdout and succeed.

  $ topolua --version
  topolua \d+\.\d+\.\d+ (re)
  $ topolua --help | grep '^  eval ' | tr -s ' '
   eval Build a design, measure it and check its claims
  $ topolua eval --help | grep -c -e '^   --metrics ' -e '^   --format ' -e '^   --time-limit '
  3
  $ topolua help describe | head -1
  Usage: topolua describe SPEC [NAME=VALUE] ... [options]

Bad usage exits with 2, and suggests what was meant.

  $ topolua > /dev/null 2>&1
  [2]
  $ topolua evl R5
  topolua: no command 'evl'; did you mean 'eval'?
  [2]
  $ topolua eval
  topolua: name a design, such as 'slimfly q=19', a spec file or a topology file
  [2]
  $ topolua eval R5 --metrcs size
  topolua: unknown option '--metrcs'; did you mean '--metrics'?
  [2]
  $ topolua eval R5 --formt edges
  topolua: unknown option '--formt'; did you mean '--format'?
  [2]
  $ topolua eval R5 --metrics
  topolua: option '--metrics' requires an argument; see 'topolua eval --help'
  [2]
  $ topolua eval R5 --metrics ,
  topolua: --metrics needs at least one name, such as size,distance
  [2]
  $ topolua eval R5 --metrics size,distanse 2>&1 | sed 's/(.*)/(...)/'
  topolua: no metric 'distanse' (...); did you mean 'distance'?
  $ topolua eval slimfly Q=5
  topolua: specs/slimfly.lua:*: slimfly has no parameter 'Q' (it has: q, p); did you mean 'q'? (glob)
  [2]
  $ topolua eval slimfly q=6
  topolua: specs/slimfly.lua:*: slimfly: q=6 must be a prime power; the nearest valid values are 5 and 7 (glob)
  [2]
  $ topolua eval torus dims=4:4
  topolua: specs/torus.lua:*: torus: dims=4:4 must be a list of whole numbers, such as dims=4x4 or dims=4,4 (glob)
  [2]

What the user typed cannot drive the terminal.

  $ topolua eval "$(printf 'a\033[2J')"
  topolua: no spec or file 'a\x1b[2J'; see 'topolua list'
  [2]
