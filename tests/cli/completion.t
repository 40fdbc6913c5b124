Candidates come from the commands' declarations and from the specs.

  $ next() { topolua complete -- "$@" | tr '\n' ' ' | sed 's/ $/\n/'; }
  $ next compl
  words completion
  $ next eval --json slimf
  files slimfly
  $ next eval --threads 2 slimfly ''
  words q= p=
  $ next describe torus di
  words dims=
  $ next eval --memory
  words --memory-limit
  $ next eval --metrics size,dist
  words size,distance
  $ next eval --metrics=siz
  words --metrics=size
  $ next eval --routing up
  words updown
  $ next eval --format graph
  words graph6 graphml
  $ next export R5 --to do
  words dot
  $ next completion ''
  words bash zsh fish
  $ next doc -o ''
  files

A library's specs count too, unless a shell would read more than a name in one.

  $ mkdir specs; touch specs/zigzag.lua 'specs/zig$(date).lua'
  $ TOPOLUA_PATH=specs next eval zig
  files zigzag

Each shell completes a command, a spec, a parameter, an option's value and a file.

  $ mkdir work; touch work/fabric.edges
  $ terminal() { tmux -S "$PWD/tmux" -f /dev/null "$@"; }
  $ await() {
  >   for try in $(seq 300); do
  >     terminal capture-pane -p | grep -q -- "$1" && return
  >     sleep 0.1
  >   done
  >   echo "never saw $1"; terminal capture-pane -p | grep .
  > }
  $ try() {
  >   terminal new-session -d -x 120 -c "$PWD/work" "HOME='$PWD' $1"
  >   terminal send-keys "$2; echo rea''dy" Enter; await ready
  >   terminal send-keys 'topolua eva' Tab 'slimf' Tab q Tab '5 --metrics=siz' Tab '| grep -c "q=5"' Enter
  >   await 'topolua eval slimfly q=5 --metrics=size *| grep'
  >   terminal send-keys 'topolua eval fab' Tab; await 'eval fabric.edges'
  >   terminal kill-server; rm tmux
  > }
  $ try 'bash --norc' 'source <(topolua completion bash)'
  $ try 'zsh -f' 'autoload compinit; compinit -u -D; source <(topolua completion zsh)'
  $ ask_fish() { (cd work; HOME=$PWD/.. fish --no-config -c 'topolua completion fish | source; complete -C $argv[1]' "$1"); }
  $ for line in eva 'eval slimf' 'eval slimfly q' 'eval --metrics=siz' 'eval fab'; do ask_fish "topolua $line"; done
  eval
  slimfly
  q=
  --metrics=size
  fabric.edges

The man page is valid, and has every command and every option that the help has.

  $ topolua support-files share
  $ groff -man -ww -Tascii -P-cbou -rLL=200n share/man/man1/topolua.1 > manual
  $ commands=$(topolua complete '' | tail -n +2)
  $ for command in $commands; do
  >   grep -q "topolua $command " manual || echo "no $command"
  >   for option in $(topolua complete -- $command -- | grep -e '^--' | grep -v -e --help); do
  >     grep -q -e "^ *\(-., \)\?$option\b" manual || echo "no $option of $command"
  >   done
  > done
  $ echo "$commands" | grep -c -x 'eval\|repl\|complete\|support-files'
  2
