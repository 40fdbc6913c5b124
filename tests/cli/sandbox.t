A runaway spec ends with status 3, its line, the limit and the flag.

  $ printf 'local n = 0\nwhile true do pcall(error) end\n' > loop.lua
  $ topolua eval loop.lua --time-limit 0.05
  topolua: loop.lua:2: the spec ran past the time limit of 0.05 s; raise it with --time-limit
  [3]
  $ echo 'local t = {} while true do t[#t + 1] = {} end' > hog.lua
  $ topolua eval hog.lua --memory-limit 16M
  topolua: hog.lua:1: Lua's data passed the memory limit of 16M; raise it with --memory-limit
  [3]
  $ topolua eval hog.lua --memory-limit lots
  topolua: --memory-limit needs a size of 1M or more, such as 512M or 2G, not 'lots'
  [2]

A Lua error ends with status 2. What a spec prints goes to stderr, with controls escaped.

  $ cat > noisy.lua <<'EOF'
  > print("\27[2J " .. tostring {})
  > error("\27]0;title\7")
  > EOF
  $ topolua eval noisy.lua > /dev/null
  \x1b[2J table
  topolua: noisy.lua:2: \x1b]0;title\x07
  [2]

Printing is capped.

  $ echo 'for i = 1, 50000 do print("123456789") end error("end")' > chatty.lua
  $ topolua eval chatty.lua 2>&1 | uniq -c
    10000 123456789
        1 topolua: warning: the spec has printed 100000 bytes; the rest is dropped
        1 topolua: chatty.lua:1: end

The program's own modules never come from the disk.

  $ echo 'error("from the disk")' | tee argparse.lua dkjson.lua > lpeg.lua
  $ LUA_PATH='./?.lua' LUA_INIT='error()' topolua list > /dev/null
