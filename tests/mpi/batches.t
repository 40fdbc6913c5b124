  $ . "$TESTDIR/setup.sh"

Rows come in order, with those that are skipped or fail:

  $ same sweep slimfly q=3..13 p=1,2 --csv
  status 0
  jobs on 2 ranks
  jobs on 3 ranks
  $ cat > picky.lua <<'END'
  > local t = require "topolua"
  > return t.topology {
  >   name = "picky",
  >   params = { n = t.param.integer { "switches", min = 3, default = 3 } },
  >   build = function(args)
  >     while args.n == 5 do end
  >     return require "topolua.specs.ring" { n = args.n == 7 and error "not 7" or args.n }
  >   end,
  > }
  > END
  $ same sweep picky.lua n=3..9 --metrics size --time-limit 0.3
  status 1
  jobs on 2 ranks
  jobs on 3 ranks

A sweep goes on from its file, whatever number of ranks began it:

  $ topolua sweep ring n=3..200 --metrics size -o whole.csv
  198 rows measured
  $ head -n 20 whole.csv > resumed.csv
  $ ranks 3 sweep ring n=3..200 --metrics size -o resumed.csv
  179 rows measured, 19 kept from the file
  $ cmp whole.csv resumed.csv
