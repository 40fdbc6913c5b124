# Shared by the transcripts about libraries. The only rocks server is the folder $SERVER, and
# nothing of the user's own settings is read.
export HOME="$PWD/home" TMPDIR="$PWD/tmp" SERVER="$PWD/server" LUAROCKS_CONFIG="$PWD/luarocks.lua"
export TOP="$PWD" GIT_CONFIG_NOSYSTEM=1 GIT_ALLOW_PROTOCOL=file
unset TOPOLUA_PATH LUAROCKS_CONFIG_5_4 XDG_CONFIG_HOME
mkdir "$HOME" "$TMPDIR" "$SERVER"
echo "rocks_servers = { '$SERVER' }" > "$LUAROCKS_CONFIG"
echo "repository = {} modules = {} commands = {}" > "$SERVER/manifest"
printf '[user]\nname=Test\nemail=test@example.com\n[init]\ndefaultBranch=main\n' > "$HOME/.gitconfig"

# library NAME VERSION [ROCKSPEC-LINE]: a folder NAME with one spec, NAME.ring, that has as many
# switches as VERSION's major number times ten.
library() {
  rm -f "$1"/*.rockspec
  mkdir -p "$1/lua/$1"
  echo "return require('topolua.specs.ring') { n = ${2%%.*}0 }" > "$1/lua/$1/ring.lua"
  cat > "$1/$1-$2-1.rockspec" <<END
rockspec_format = "3.0"
package = "$1"
version = "$2-1"
source = { url = "git+file://$PWD/$1" }
build = { type = "builtin" }
$3
END
}

# release FOLDER TAG: commits everything and puts the tag there.
release() {
  git -C "$1" init -q && git -C "$1" add -A && git -C "$1" commit -qm "$2" &&
    git -C "$1" tag -f "$2" > /dev/null
}

# serve NAME VERSION [ROCKSPEC-LINE]: puts such a library on the server as a source rock.
serve() {
  (cd "$TMPDIR" && library "$@" && topolua pack "$1" -o "$SERVER/$1-$2-1.src.rock" > /dev/null &&
    rm -r "$1")
}

index() {
  luarocks-admin --lua-version=5.4 make-manifest "$SERVER" > /dev/null
}

# switches DESIGN...
switches() {
  topolua eval "$@" --metrics size --json | sed -n 's/^    "switches": \([0-9]*\),$/\1/p'
}
