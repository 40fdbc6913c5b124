  $ show() {
  >   pattern=$1; shift
  >   topolua eval "$@" | sed '/^Claims/,$d' | grep -E "^  ($pattern)  " | tr -s ' '
  > }

Sums with and without symmetry:

  $ show 'diameter|sum' mesh dims=50x50 --metrics distance
   diameter 98
   sum 208,250,000
  $ show 'diameter|sum' mesh dims=50x50 --metrics distance --no-symmetry
   diameter 98
   sum 208,250,000
  $ show sum ring n=65536 --metrics distance
   sum 70,368,744,177,664

A graph large enough to be renumbered first. The sum is n * 2^(2n - 1):

  $ show 'diameter|sum' hypercube n=16 --metrics distance --no-symmetry
   diameter 16
   sum 34,359,738,368

The closed forms of the four trees, whose mean counts endpoint cables and all N * N pairs:

  $ for tree in kary_ntree clos mikant peer_fattree; do
  >   show 'endpoint mean' $tree k=4 n=3 --metrics distance
  > done
   endpoint mean 3.428571 (5.34375 with endpoint cables)
   endpoint mean 3.716535 (5.671875 with endpoint cables)
   endpoint mean 3.212598 (5.171875 with endpoint cables)
   endpoint mean 2.708661 (4.671875 with endpoint cables)

Cost ratios of 512 nodes:

  $ for design in 'complete n=512' 'hypercube n=9' 'torus dims=8x8x8' 'dualcube m=4' 'mikant k=4 n=4'
  > do show 'cost ratio' $design --metrics bounds; done
   cost ratio 28.444444
   cost ratio 1
   cost ratio 1
   cost ratio 0.833333
   cost ratio 0.888889
  $ show 'cost ratio' ring n=16 --metrics bounds --diameter-weight 1
   cost ratio 2
  $ topolua eval ring n=16 --degree-weight 1.5
  topolua: --degree-weight needs a number from 0 to 1, such as 0.5, not '1.5'
  [2]

A Moore graph, and an irregular network that needs less than the generalized Moore capacity:

  $ show 'Moore bound' hoffman_singleton --metrics bounds
   Moore bound 50 switches, 100.0% reached
  $ show 'links|least capacity' brown q=7 p=4 --metrics size,bounds
   links 224
   least capacity 456 at degree 8 (an irregular network can do with less)

A directed network:

  $ show 'out-degree|radix|diameter|Moore bound' kautz d=2 n=3 --metrics size,distance,bounds
   out-degree 2
   radix 5
   diameter 3
   Moore bound 15 switches, 80.0% reached
