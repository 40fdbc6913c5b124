`route` prints paths with their shares and ports. An end is a name, a number or an endpoint.

  $ topolua route torus dims=4x4 --from '(0, 0)' --to 5
  $ topolua route torus dims=4x4 --from h0 --to 5 --routing dor --trunk 1=3
  $ topolua route mesh dims=3x3 --from 0 --to 8 --routing ecmp --paths 2
  $ topolua route kary_ntree k=2 n=2 --from h0 --to h3 --routing table
  $ topolua route complete n=3 --from 0 --to 1 --routing valiant
  $ topolua route ring --from 3 --to 3
  $ topolua route butterfly k=2 n=2 --from h0 --to h3

A spec's routing is followed on demand, past the size of its tables.

  $ topolua route rdn base=R3R3 k=2 --from 0 --to 52487 --routing native
  $ topolua route mikant k=2 n=3 --from 'node(0,1,0)' --to 'node(0,1,3)' --routing native

Disjoint paths each take cables of their own.

  $ topolua route ring n=4 --trunk 2 --from 0 --to 1 --disjoint
  $ topolua route ring n=4 --trunk 2 --from 0 --to 1 --link-disjoint
  $ topolua route ring n=4 --from 0 --to 1 --json | tr -d ' \n'; echo

Routes go around failures, or say that there is none.

  $ topolua route ring n=4 --from 0 --to 2 --fail-switches 'node(1)'
  $ topolua route ring n=4 --from 0 --to 1 --fail-switches 'node(1)'
  $ topolua route butterfly k=2 n=2 --from 3 --to 0

Mistakes say what is needed.

  $ topolua route ring --from 0 --to 8
  $ topolua route ring --from 0 --to 0 --disjoint
  $ topolua route ring --from 0 --to 1 --paths 0
  $ topolua route ring --from 0 --to 1 --routing optimal

Claims speak of minimal routing and uniform traffic only.

  $ cat > claimed.lua <<'END'
  > local t = require "topolua"
  > local function build() return t.design "ring n=8" end
  > return t.topology { name = "claimed", claims = { max_load = "8/7", capacity = "32" }, build = build }
  > END
  $ topolua eval claimed.lua --traffic tornado | tail -2
