  $ . "$TESTDIR/setup.sh"

Reports round, so this script prints every bit of the loads, by arc and by orbit:

  $ cat > bits.lua <<'END'
  > local t = require "topolua"
  > local function show(name, value)
  >   if type(value) ~= "table" then
  >     return print(name, math.type(value) == "float" and ("%a"):format(value) or value)
  >   end
  >   for key, item in pairs(value) do show(name .. "." .. key, item) end
  > end
  > show("", t.measure(t.design((...)), { metrics = "load" }))
  > END
  $ same run bits.lua "jellyfish n=1500 r=7"
  status 0
  routing traffic on 2 ranks
  routing traffic on 3 ranks
  $ grep -q '0x1\.[0-9a-f]\{10\}' one.out
  $ same run bits.lua "mesh dims=60x51"
  status 0
  routing traffic on 2 ranks
  routing traffic on 3 ranks

Distances:

  $ same eval jellyfish n=8000 r=6 --metrics distance --json
  status 0
  measuring distances on 2 ranks
  measuring distances on 3 ranks

Failure trials, each of which measures distances on its own:

  $ same eval jellyfish n=200 r=6 --metrics resilience --json
  status 0
  failure trials on 2 ranks
  failure trials on 3 ranks

Only rank 0 has standard input, and only it writes files:

  $ topolua export jellyfish n=1200 r=7 --to edges -o net.edges
  $ INPUT=net.edges same eval - --format edges --metrics load --json
  status 0
  routing traffic on 2 ranks
  routing traffic on 3 ranks
  $ for name in /dev/stdin /dev/fd/0 /proc/self/fd/0; do
  >   INPUT=net.edges same eval $name --format edges --metrics size
  > done
  status 0
  status 0
  status 0
  $ mkdir elsewhere
  $ command="topolua-mpi export jellyfish n=1200 r=7 --to edges -o again.edges"
  $ launch -n 1 $command : -n 2 -wdir elsewhere $command
  $ cmp net.edges again.edges
  $ ls -A elsewhere

Other commands run once:

  $ same list
  status 0
  $ ranks 3 new kit > /dev/null
  $ test -d kit
