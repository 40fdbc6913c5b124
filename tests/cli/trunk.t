`--trunk` sets the cables on each link of a class, of all classes, or to what capacity finds.

  $ links() { topolua eval torus dims=4x6 p=3 --metrics size "$@" | awk '$1 == "links" { print $2 }'; }
  $ links
  48
  $ links --trunk 2=3
  96
  $ links --trunk 4
  192
  $ links --trunk auto
  120
  $ links --trunk ' AUTO , 1 = 5,'
  192
  $ links --trunk 1=5 --trunk 2=2 --trunk 1=3
  120

A bad setting says what is needed.

  $ for setting in 1=0 1=2.5 1= =2 1=99999999999999999999 atuo ''; do
  >   topolua eval torus dims=4x6 --trunk "$setting"; echo $?
  > done
  topolua: --trunk '1=0': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  topolua: --trunk '1=2.5': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  topolua: --trunk '1=': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  topolua: --trunk '=2': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  topolua: --trunk '1=99999999999999999999': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  topolua: --trunk 'atuo': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  topolua: --trunk '': expected auto, W or CLASS=W, with W a whole number from 1 to 1000000
  2
  $ topolua eval dragonfly a=2 h=1 --trunk globl=2
  topolua: no link class 'globl' (there are: local, global); did you mean 'global'?
  [2]
  $ printf 'a b\nc d\n' > apart.edges
  $ topolua eval apart.edges --trunk auto
  topolua: --trunk auto found no widths: traffic from switch a to switch c has no route
  [2]

Threads do not change a digit.

  $ loads() { topolua eval jellyfish n=600 r=6 seed=1 p=4 --metrics load,capacity --json "$@"; }
  $ loads --threads 1 > one; loads --threads 3 > three; cmp one three; grep -c '"max"' one
  2

A product keeps the widths that it is given, in what is measured, priced and exported.

  $ figures() { topolua eval "$@" --metrics size,load,cost --routing dor --json | sed -n '/"size"/,/"claims"/p' | grep -v '"claims"'; }
  $ figures -e '(t.design("R4"):trunk(2) * t.design("R5"):trunk(3)):concentrate(3)' > built
  $ figures R4R5-C3 --trunk 1=2,2=3 | cmp - built; grep -c '"links": 100,' built
  1
  $ figures R4R5-C3 --trunk auto > auto; topolua export R4R5-C3 --trunk auto --routing dor --to lua > auto.lua
  $ figures auto.lua | cmp - auto

Text reports say that the flag was given.

  $ topolua eval R5R5 --trunk 3 --trunk 1=2 | head -n 3
  R5R5
  Measured with --trunk 3,1=2.
  
  $ topolua compare R5 R6 --trunk auto | tail -n 1
  Measured with --trunk auto.
