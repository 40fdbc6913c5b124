A script gets its arguments, and prints to stdout.

  $ cat > table.lua <<'END'
  > local t = require "topolua"
  > for _, design in ipairs { ... } do
  >   local found = t.measure(design, { metrics = { "size", "distance" }, no_symmetry = true })
  >   print(found.name, found.size.links, found.distance.diameter)
  > end
  > END
  $ printf '0 1\n1 2\n2 0\n3 4\n' > apart.edges
  $ topolua run table.lua 'slimfly q=5' R4R4 apart.edges 2> /dev/null | tr '\t' ' '
  slimfly 175 2
  R4R4 32 4
  apart 4 nil

  $ lua() { echo "local t = require 'topolua'; $1" > script.lua; topolua run script.lua; }
  $ lua 'print(t.measure(t.design "R5" * t.design "F3", { trunk = 2 }).size.links)'
  60
  $ lua 'print(t.measure(t.design "slimfly q=7").claims.diameter.status)'
  held
  $ lua 'print(t.bound { endpoints = 25000, concentration = 21 }.capacity)'
  50022

Options are checked as the commands check them.

  $ lua 't.measure("R5", { metric = "size" })' 2>&1 | sed 's/(.*)/(...)/'
  topolua: script.lua:1: t.measure has no key 'metric' (...); did you mean 'metrics'?
  $ lua 't.measure("R5", { exact = "yes" })'
  topolua: script.lua:1: the option exact needs true or false, not 'yes'
  [2]
  $ lua 't.measure(require "topolua.specs.ring")'
  topolua: script.lua:1: t.measure needs a graph, or a string such as 'slimfly q=5', not a topology; call it first
  [2]
  $ lua 't.measure "slimfly q=6"'
  topolua: script.lua:1: slimfly: q=6 must be a prime power; the nearest valid values are 5 and 7
  [2]
  $ lua 't.bound { endpoints = 1 }'
  topolua: script.lua:1: --endpoints needs a whole number from 2 to 1,000,000,000,000,000, not '1'
  [2]

A script reads no file that the user did not name, and cannot compile text.

  $ lua 't.measure "apart.edges"'
  topolua: script.lua:1: no spec 'apart.edges' (Lua may use only the files named after 'topolua run SCRIPT' or 'topolua repl')
  [2]
  $ lua 't.design "rdn base=apart.edges"'
  topolua: script.lua:1: no spec 'apart.edges' (Lua may use only the files named after 'topolua run SCRIPT' or 'topolua repl')
  [2]
  $ lua 'require("topolua.specs.rdn") { base = "apart.edges" }'
  topolua: script.lua:1: no spec 'apart.edges' (Lua may use only the files named after 'topolua run SCRIPT' or 'topolua repl')
  [2]
  $ lua 't.measure("R5", { traffic = "apart.edges" })'
  topolua: script.lua:1: traffic = 'apart.edges': Lua may use only the files named after 'topolua run SCRIPT' or 'topolua repl'
  [2]
  $ lua 't.design "table.lua"'
  topolua: script.lua:1: no spec 'table.lua' (Lua may use only the files named after 'topolua run SCRIPT' or 'topolua repl')
  [2]
  $ lua 't.design "-e 1"'
  topolua: script.lua:1: no spec or file '-e'; see 'topolua list'
  [2]
  $ lua 't.design "-"'
  topolua: script.lua:1: no spec or file '-'; see 'topolua list'
  [2]

It writes no file, not even one that it may read.

  $ echo 'require("topolua").measure("R5", { traffic = "worst", permutation = ... })' > write.lua
  $ topolua run write.lua apart.edges
  topolua: write.lua:1: Lua cannot use the option permutation, which writes a file
  [2]

The time limit counts the script, and not the core's work.

  $ echo 'local t = require "topolua"
  > local options = { metrics = "load", no_symmetry = true }
  > print(t.measure("hypercube n=11", options).load.method)' > slow.lua
  $ topolua run slow.lua --time-limit 0.25
  exact
  $ echo 'while true do end' > endless.lua
  $ topolua run endless.lua --time-limit 0.1 2> /dev/null
  [3]
