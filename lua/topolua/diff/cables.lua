-- Given which device is which, sorts the cables into agreeing, moved, swapped, missing and extra.
local cables = {}

---@alias topolua.CablePair { [1]: topolua.SideCable, [2]: topolua.SideCable } designed, then built

---@class topolua.Account
---@field agreeing integer
---@field missing topolua.SideCable[] the design's
---@field extra topolua.SideCable[] the fabric's
---@field moved topolua.CablePair[]
---@field swapped { designed: topolua.SideCable[], built: topolua.SideCable[] }[] two of each
---@field ports_compared boolean
---@field image fun(device: integer): integer of a fabric's device; past the design's if unmatched

---@param device integer
---@return integer
local function itself(device)
  return device
end

---The cable's devices in the design's numbers, the lower or the sender first, and their ports.
---@param cable topolua.SideCable
---@param image fun(device: integer): integer
---@return integer key
---@return any port
---@return any peer_port
local function oriented(cable, image)
  local from, to = image(cable[1]), image(cable[2])
  if cable.one_way then
    return ~(from << 31 | to), cable[3], cable[4]
  elseif from < to then
    return from << 31 | to, cable[3], cable[4]
  end
  return to << 31 | from, cable[4], cable[3]
end

---@param list topolua.SideCable[]
---@param gone table<topolua.SideCable, boolean>
---@return topolua.SideCable[]
local function without(list, gone)
  local kept = {}
  for _, cable in ipairs(list) do
    kept[#kept + 1] = not gone[cable] and cable or nil
  end
  return kept
end

---A port that is not known may be any, and a label such as "Eth2/1" any number.
---@param port integer|string|false
---@param other integer|string|false
---@return boolean
local function may_be_same(port, other)
  return port == other or type(port) ~= type(other)
end

---Takes out the missing and extra cables between the same devices that have at least `ports` ends
---on the same port.
---@param account topolua.Account
---@param ports integer
---@return topolua.CablePair[]
local function pair_off(account, ports)
  local waiting, gone, found = {}, {}, {}
  for index = #account.missing, 1, -1 do
    local key = oriented(account.missing[index], itself)
    waiting[key] = waiting[key] or {}
    table.insert(waiting[key], account.missing[index])
  end
  for _, built in ipairs(account.extra) do
    local key, near, far = oriented(built, account.image)
    for index = #(waiting[key] or ""), 1, -1 do
      local _, port, peer_port = oriented(waiting[key][index], itself)
      local same = (may_be_same(port, near) and 1 or 0) + (may_be_same(peer_port, far) and 1 or 0)
      if same >= ports then
        local designed = table.remove(waiting[key], index)
        found[#found + 1], gone[designed], gone[built] = { designed, built }, true, true
        break
      end
    end
  end
  account.missing, account.extra = without(account.missing, gone), without(account.extra, gone)
  return found
end

---@alias topolua.CableEnds table<string, { cable: topolua.SideCable, far: string }[]>

---@param list topolua.SideCable[]
---@param image fun(device: integer): integer
---@param with_ports boolean
---@return topolua.CableEnds at each end, the cables there and their other ends
---@return string[] firsts an end of each cable
local function index_ends(list, image, with_ports)
  local ends, firsts = {}, {}
  for index, cable in ipairs(list) do
    local names = {}
    for side = 1, 2 do
      local port, role = with_ports and cable[side + 2] or "", cable.one_way and side or 0
      names[side] = ("%d %d %s"):format(image(cable[side]), role, port)
    end
    for side, name in ipairs(names) do
      ends[name] = ends[name] or {}
      table.insert(ends[name], { cable = cable, far = names[3 - side] })
    end
    firsts[index] = names[1]
  end
  return ends, firsts
end

-- Among a few miswired cables an end has one or two. This bounds the work when all are wrong.
local MOST_TRIED = 6

---Finds a ring of four unused cables from the end `start`, missing and extra in turn.
---@param sides topolua.CableEnds[] the missing and the extra
---@param start string
---@param at string
---@param path topolua.SideCable[]
---@param gone table<topolua.SideCable, boolean>
---@return boolean found and then `path` holds them
local function close_ring(sides, start, at, path, gone)
  if #path == 4 then
    return at == start
  end
  local steps = sides[#path % 2 + 1][at] or {}
  for index = 1, math.min(#steps, MOST_TRIED) do
    local cable = steps[index].cable
    if not gone[cable] then
      path[#path + 1], gone[cable] = cable, true
      if close_ring(sides, start, steps[index].far, path, gone) then
        return true
      end
      path[#path], gone[cable] = nil, nil
    end
  end
  return false
end

---Two cables are swapped when each has the other's far end.
---@param account topolua.Account
---@param with_ports boolean
local function find_swaps(account, with_ports)
  local missing, starts = index_ends(account.missing, itself, with_ports)
  local sides, gone = { missing, (index_ends(account.extra, account.image, with_ports)) }, {}
  for _, start in ipairs(starts) do
    local path = {}
    if close_ring(sides, start, start, path, gone) then
      local swap = { designed = { path[1], path[3] }, built = { path[4], path[2] } }
      table.insert(account.swapped, swap)
    end
  end
  account.missing, account.extra = without(account.missing, gone), without(account.extra, gone)
end

---@param pairs_found topolua.CablePair[]
---@param switches integer
---@return integer
local function count_links(pairs_found, switches)
  local count = 0
  for _, pair in ipairs(pairs_found) do
    local designed, built = pair[1], pair[2]
    local comparable = built[3] and type(designed[3]) == type(built[3])
    count = count + (comparable and designed[1] < switches and designed[2] < switches and 1 or 0)
  end
  return count
end

---@param pairing topolua.Pairing
---@param ports "compare"|"ignore"|"auto" the last compares them if most links keep to them
---@return topolua.Account
function cables.account(pairing, ports)
  local design, matching = pairing.design, pairing.matching
  local account = { missing = design.cables, extra = pairing.fabric.cables, swapped = {} }
  function account.image(device)
    return matching[device] or design.devices + device
  end
  local exact = pair_off(account, 2)
  local elsewhere = pair_off(setmetatable({}, { __index = account }), 0)
  local kept_to = count_links(exact, design.switches) > count_links(elsewhere, design.switches)
  account.ports_compared = ports == "compare" or (ports == "auto" and kept_to)
  if account.ports_compared then
    find_swaps(account, true)
  end
  local moved, others = pair_off(account, 1), pair_off(account, 0)
  table.move(others, 1, #others, #moved + 1, moved)
  account.moved = account.ports_compared and moved or {}
  account.agreeing = #exact + #moved - #account.moved
  find_swaps(account, false)
  return account
end

return cables
