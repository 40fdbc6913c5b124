  $ show() { pattern=$1; shift; topolua eval "$@" | grep -E "^  ($pattern)  " | tr -s ' '; }

Sums with and without symmetry:

  $ show 'diameter|sum' mesh dims=50x50 --metrics distance
  $ show 'diameter|sum' mesh dims=50x50 --metrics distance --no-symmetry
  $ show sum ring n=65536 --metrics distance

The closed forms of the four trees, whose mean counts endpoint cables and all N * N pairs:

  $ for tree in kary_ntree clos mikant peer_fattree; do
  >   show 'endpoint mean' $tree k=4 n=3 --metrics distance
  > done

Cost ratios of 512 nodes:

  $ for design in 'complete n=512' 'hypercube n=9' 'torus dims=8x8x8' 'dualcube m=4' 'mikant k=4 n=4'
  > do show 'cost ratio' $design --metrics bounds; done
  $ show 'cost ratio' ring n=16 --metrics bounds --diameter-weight 1
  $ topolua eval ring n=16 --degree-weight 1.5

A Moore graph, and an irregular network that needs less than the generalized Moore capacity:

  $ show 'Moore bound' hoffman_singleton --metrics bounds
  $ show 'links|least capacity' brown q=7 p=4 --metrics size,bounds

A directed network:

  $ show 'out-degree|radix|diameter|Moore bound' kautz d=2 n=3 --metrics size,distance,bounds
