-- ibsim simulates our fabric, OpenSM loads our tables, and the diagnostics read both back.
local dkjson = require "dkjson"
local lu = require "luaunit"
local scratch = require "scratch"
local system = require "topolua.system"
local tools = require "tools"

local tests = {}

-- GUIDs and ports as real equipment has them, with gaps.
local SURVEYED = [[
switchguid=0x98039b0300aa0000
Switch 36 "leaf"
[5] "db"[1]
[9] "web"[1]
[35] "spine"[2]
[36] "spine"[1]

switchguid=0xb8599f0300bb0000
Switch 36 "spine"
[1] "leaf"[36]
[2] "leaf"[35]
[20] "db"[2]

caguid=0x0002c90300cc0000
Hca 2 "db"
[1](2c90300cc0001) "leaf"[5]
[2](2c90300cc0002) "spine"[20]

caguid=0x0002c90300dd0000
Hca 1 "web"
[1](2c90300dd0001) "leaf"[9]
]]

---"switch GUID, port GUID" to port, from our tables or those of dump_fts.
local function read_routes(path)
  local routes, switch, count = {}, nil, 0
  for line in io.lines(path) do
    switch = line:match("^Unicast lids .- guid (0x%x+)") or switch
    local port, guid = line:match("^0x%x+ (%d+) .-portguid (0x%x+)")
    if port then
      routes[switch .. " " .. guid], count = tonumber(port), count + 1
    end
  end
  return routes, count
end

local function simulate(folder, text, entries, ...)
  tools.export(folder, text, "ibsim", "fabric.net")
  tools.export(folder, text, "opensm", "tables.lft", ...)
  local root = tools.root
  tools.run(folder, { "sh", root .. "/tests/interop/subnet.sh", root .. "/build/interop/opensm" })

  -- OpenSM exits with 0 even when it could not use the tables.
  local log = system.read_file(folder:file("osm.log"))
  lu.assertStrContains(log, "file tables configured on all switches")
  lu.assertStrContains(log, "SUBNET UP")

  local routes, count = read_routes(folder:file("tables.lft"))
  lu.assertEquals(count, entries, text)
  lu.assertEquals(read_routes(folder:file("back.fts")), routes, text)

  local argv = { tools.topolua, "diff", "fabric.net", "back.net", "--match=name", "--json" }
  local result = dkjson.decode((tools.run(folder, argv)))
  lu.assertTrue(result.same and result.ports_compared, text)
  lu.assertEquals({ result.switches.renamed, result.endpoints.renamed }, { {}, {} }, text)
  tools.run(folder, { tools.topolua, "diff", text, "back.net", "--ports=compare" })
end

function tests.test_a_slim_fly_with_shortest_paths()
  local folder <close> = scratch()
  simulate(folder, "slimfly q=5 p=4", 50 * 250)
end

function tests.test_a_trunked_torus_in_dimension_order()
  local torus = 'return require("topolua.specs.torus") { dims = { 3, 4 }, p = 2 }:trunk(2, 1)'
  local folder <close> = scratch { ["torus.lua"] = torus }
  simulate(folder, "torus.lua", 12 * 36, "--routing=dor", "--lossy")
end

function tests.test_a_fat_tree_up_and_down()
  local folder <close> = scratch()
  simulate(folder, "leaf_spine leaves=4 spines=2 p=2", 6 * 14, "--routing=updown")
end

function tests.test_awkward_names()
  local folder <close> = scratch { ["awkward.lua"] = tools.AWKWARD }
  simulate(folder, "awkward.lua", 5 * 9)
end

function tests.test_a_fabric_with_its_own_guids_and_ports()
  local folder <close> = scratch { ["surveyed.net"] = SURVEYED }
  simulate(folder, "surveyed.net", 2 * 5)
end

return tests
