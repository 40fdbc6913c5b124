A rocks server over HTTP. No proxy is used, and the server in LuaRocks' configuration is another
folder of this test's own, so its log shows all that LuaRocks asks of anyone.

  $ . "$TESTDIR/libraries.sh"
  $ unset $(env | sed -n 's/^\([A-Za-z]*_[Pp][Rr][Oo][Xx][Yy]\)=.*/\1/p') XDG_CACHE_HOME WGETRC
  $ export no_proxy=127.0.0.1 && echo 'use_proxy = off' > "$HOME/.wgetrc"
  $ mkdir -p www/team www/public && mkfifo orders replies
  $ python3 -B "$TESTDIR/rocks_server.py" www < orders > replies 2> requests &
  $ exec 8> orders 9< replies && read -r URL <&9
  $ server() { echo "$1" >&8 && read -r _ <&9; }
  $ echo "rocks_servers = { '$URL/public' }" > "$LUAROCKS_CONFIG"
  $ run() { topolua "$@" > "$TOP/said" 2>&1; set -- $?; sed "s|$URL|URL|g" "$TOP/said"; return $1; }
  $ SERVER=$TOP/www/public && serve base 9.0 && serve extra 9.0 && index
  $ SERVER=$TOP/www/team && serve base 1.0 && serve top 1.0 'dependencies = { "base" }' && index

Adding takes the dependencies from the same server, and a fresh clone installs from it.

  $ mkdir project && cd project
  $ run add top --server "$URL/team"
  added base 1.0-1 from URL/team
  added top 1.0-1 from URL/team
  $ switches top.ring
  10
  $ rm -r .topolua && run install && switches base.ring
  installed base 1.0-1 from URL/team
  installed top 1.0-1 from URL/team
  10

Updating remembers the server.

  $ run update
  the libraries are up to date
  $ serve base 2.0 && index && run update && switches base.ring
  updated base 2.0-1 from URL/team; was 1.0-1
  20

A bare rockspec's sources are downloaded too.

  $ (cd "$TMPDIR" && library bare 3.0 && tar -czf "$SERVER/bare.tar.gz" bare &&
  >   sed "s|git+file://[^\"]*|$URL/team/bare.tar.gz|" bare/*.rockspec > "$SERVER/bare-3.0-1.rockspec" &&
  >   rm -r bare) && index
  $ run add bare --server "$URL/team/" && switches bare.ring && run remove bare
  added bare 3.0-1 from URL/team/
  30
  removed bare 3.0-1

No failure from here on changes the lock. A rock may be missing from the manifest, or only its file.

  $ cp topolua.lock before
  $ run add absent --server "$URL/team"
  topolua: this project needs absent, which no rocks server offers; add it from its folder or git URL
  [2]
  $ serve extra 1.0 && index && mv "$SERVER/extra-1.0-1.src.rock" "$TOP"
  $ run add extra --server "$URL/team"
  topolua: cannot download extra 1.0-1 from URL/team: Failed downloading URL/team/extra-1.0-1.src.rock
  [2]
  $ mv "$TOP/extra-1.0-1.src.rock" "$SERVER"

An address without a manifest is no server without rocks.

  $ run add extra --server "$URL/taem"
  topolua: cannot search URL/taem for extra: Failed searching manifest: Failed downloading URL/taem/manifest-5.4
  [2]

Nor does a public rock stand in when the project's own server fails.

  $ mv "$SERVER" "$TOP/away" && run add extra
  topolua: cannot search URL/team for extra: Failed searching manifest: Failed downloading URL/team/manifest-5.4
  [2]
  $ mv "$TOP/away" "$SERVER"

While the server is down, what is installed goes on working.

  $ server down
  $ run install && switches top.ring
  the libraries are up to date
  10
  $ run update
  topolua: cannot search URL/team for top: Failed searching manifest: Failed downloading URL/team/manifest-5.4
  [2]
  $ run add extra --server "$URL/team"
  topolua: cannot search URL/team for extra: Failed searching manifest: Failed downloading URL/team/manifest-5.4
  [2]
  $ mv .topolua "$TOP/installed" && run install
  topolua: cannot download base 2.0-1 from URL/team: Failed searching manifest: Failed downloading URL/team/manifest-5.4
  [2]
  $ cmp before topolua.lock
  $ server up && run install
  installed base 2.0-1 from URL/team
  installed top 1.0-1 from URL/team

Only a project with no server of its own asks the configured one.

  $ grep -c ' /public' "$TOP/requests"
  0
  [1]
  $ mkdir ../other && cd ../other && server down && run add extra
  topolua: warning: Failed searching manifest: Failed downloading URL/public/manifest-5.4
  topolua: found no extra, but not every rocks server could be searched
  [2]
  $ server up && run add extra
  added extra 9.0-1 from URL/public
  $ exec 8>&- && wait
  $ ls "$TMPDIR"
