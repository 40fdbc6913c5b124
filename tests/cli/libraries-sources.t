Each kind of source installs, and restores from the lock alone.

  $ . "$TESTDIR/libraries.sh"
  $ mkdir -p site/project/deep && cd site

A folder. Its path stays relative to the project, wherever the command ran.

  $ library near 1.0 && cd project
  $ topolua install
  topolua: no topolua.lock in this folder or above it; 'topolua add' starts one
  [2]
  $ topolua add ../near
  added near 1.0-1 from ../near
  $ library far 2.0 && mv far .. && (cd deep && topolua add ../../far/)
  added far 2.0-1 from ../far
  $ cat topolua.lock
  {
    "format": 1,
    "libraries": [
      {
        "name": "far",
        "version": "2.0-1",
        "requested": "far",
        "sha256": "*", (glob)
        "source": {
          "kind": "folder",
          "location": "../far"
        },
        "dependencies": [],
        "modules": ["far.ring"]
      },
      {
        "name": "near",
        "version": "1.0-1",
        "requested": "near",
        "sha256": "*", (glob)
        "source": {
          "kind": "folder",
          "location": "../near"
        },
        "dependencies": [],
        "modules": ["near.ring"]
      }
    ]
  }
  $ cd ../.. && mv site moved && cd moved/project && rm -r .topolua
  $ switches near.ring
  topolua: near.ring is locked but not installed; run 'topolua install'
  $ topolua install
  installed far 2.0-1 from ../far
  installed near 1.0-1 from ../near
  $ topolua install
  the libraries are up to date
  $ (cd deep && switches far.ring)
  20

The hash is that of the output of sha256sum.

  $ hash=$(cd .topolua/libraries/near-* && sha256sum lua/near/ring.lua rockspec | sha256sum)
  $ grep -c "${hash%% *}" topolua.lock
  1

Line ends and byte order marks are no change; anything else waits for an update.

  $ sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' ../near/lua/near/ring.lua ../near/*.rockspec topolua.lock
  $ rm -r .topolua && topolua install
  installed far 2.0-1 from ../far
  installed near 1.0-1 from ../near
  $ (cd .. && library near 3.0) && switches near.ring
  10
  $ rm -r .topolua && topolua install
  topolua: near 1.0-1 is refused: its content at ../near has changed and does not match the hash in topolua.lock; if you trust the change, run 'topolua update near'
  [2]
  $ topolua update near
  updated near 3.0-1 from ../near; was 1.0-1
  $ switches near.ring
  30
  $ topolua remove near far && ls .topolua/libraries
  removed far 2.0-1
  removed near 3.0-1
  $ topolua remove naer
  topolua: the project has no library 'naer'
  [2]
  $ cd ../.. && mkdir project

Git: a tag, a branch, a commit.

  $ library tagged 1.0 && release tagged v1 && first=$(git -C tagged rev-parse HEAD)
  $ library tagged 2.0 && release tagged v2 && cd project
  $ topolua add "file://$TOP/tagged#v3"
  topolua: file://*/tagged has no tag, branch or commit v3 (its tags: v1, v2) (glob)
  [2]
  $ topolua add "git+file://$TOP/tagged"
  added tagged 2.0-1 from git+file://*/tagged (commit *) (glob)
  $ topolua add "../tagged#$(echo $first | cut -c1-8)"
  updated tagged 1.0-1 from ../tagged#* (commit *); was 2.0-1 (glob)
  $ topolua add ../tagged#v2
  updated tagged 2.0-1 from ../tagged#v2 (commit *); was 1.0-1 (glob)

The locked commit is restored after its tag has moved, even when nothing leads to it any more.

  $ (cd .. && library tagged 4.0 && cd tagged && git add -A && git commit -q --amend -m v2 && git tag -f v2 > /dev/null)
  $ sed -i "s|\"../tagged\"|\"file://$TOP/tagged\"|" topolua.lock
  $ rm -r .topolua && topolua install && switches tagged.ring
  installed tagged 2.0-1 from file://*/tagged#v2 (commit *) (glob)
  20
  $ topolua update && switches tagged.ring
  updated tagged 4.0-1 from file://*/tagged#v2 (commit *); was 2.0-1 (glob)
  40
  $ topolua remove tagged && cd ..
  removed tagged 4.0-1

Rock files: ours, which LuaRocks installs too, and LuaRocks' own source and built rocks.

  $ library packed 1.0 && topolua pack packed
  packed packed-1.0-1.src.rock
  $ library tarred 2.0 'source = { url = "file:///nowhere/v2.0.tar.gz", dir = "tarred-2.0" }' && topolua pack tarred
  packed tarred-2.0-1.src.rock
  $ for rock in *.src.rock; do luarocks --lua-version=5.4 --tree rocks install $rock > /dev/null; done
  No existing manifest. Attempting to rebuild...
  $ (cd rocks/share/lua/5.4 && ls */*)
  packed/ring.lua
  tarred/ring.lua
  $ luarocks --lua-version=5.4 --tree rocks pack tarred > /dev/null
  $ luarocks --lua-version=5.4 pack tagged/*.rockspec > /dev/null 2>&1
  $ cd project && for rock in ../*.rock; do topolua add $rock; done
  added packed 1.0-1 from ../packed-1.0-1.src.rock
  added tagged 4.0-1 from ../tagged-4.0-1.src.rock
  added tarred 2.0-1 from ../tarred-2.0-1.all.rock
  updated tarred 2.0-1 from ../tarred-2.0-1.src.rock; same content
  $ rm -r .topolua && topolua install && topolua remove packed tagged tarred && cd ..
  installed packed 1.0-1 from ../packed-1.0-1.src.rock
  installed tagged 4.0-1 from ../tagged-4.0-1.src.rock
  installed tarred 2.0-1 from ../tarred-2.0-1.src.rock
  removed packed 1.0-1
  removed tagged 4.0-1
  removed tarred 2.0-1

A server may hold only a rockspec, which points to git or to an archive.

  $ library bare 5.0 "source = { url = 'git+file://$PWD/bare', tag = 'v5' }" && release bare v5
  $ library zipped 6.0 "source = { url = 'file://$PWD/zipped.tar.gz' }" && tar czf zipped.tar.gz zipped
  $ cp bare/*.rockspec zipped/*.rockspec tarred-2.0-1.all.rock "$SERVER" && index && cd project
  $ topolua add bare && topolua add zipped && topolua add tarred --server ../server
  added bare 5.0-1 from */server (commit *) (glob)
  added zipped 6.0-1 from */server (glob)
  added tarred 2.0-1 from ../server
  $ rm -r .topolua && topolua install && switches bare.ring && switches zipped.ring
  installed bare 5.0-1 from */server (commit *) (glob)
  installed tarred 2.0-1 from ../server
  installed zipped 6.0-1 from */server (glob)
  50
  60
  $ cd ..

TOPOLUA_PATH names libraries, folders of libraries and folders of specs.

  $ mkdir -p shared/team elsewhere && mv packed shared && cp bare/lua/bare/ring.lua shared/team/loop.lua
  $ cd elsewhere && export TOPOLUA_PATH="../shared::../missing:../zipped"
  $ switches packed.ring; switches team.loop; switches -e 'require "zipped.ring"'
  10
  50
  60
  $ topolua list | grep -E '^(packed|team|zipped)' | tr -s ' '
  packed.ring packed 1.0-1 in */shared/packed (glob)
  team.loop */shared (TOPOLUA_PATH) (glob)
  zipped.ring zipped 6.0-1 in */zipped (glob)

No temporary file is left.

  $ ls "$TMPDIR"
