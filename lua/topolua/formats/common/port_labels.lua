-- Switches print one port as "Et7" here and "Ethernet7" there, but "eno1" and "ens1" are two.
local port_labels = {}

local MOST_LETTERS = 32

---@param label? string
---@return string? word its leading letters, such as "Ethernet"
---@return string rest from the digit that follows them
function port_labels.split(label)
  local word, rest = (label or ""):match("^(%a%a+) *(%d.*)$")
  return word and #word <= MOST_LETTERS and word or nil, rest
end

---Adds a label's word, if it has one.
---@param words table<string, string> as written, by their lower case
---@param label? string
function port_labels.note(words, label)
  local word = port_labels.split(label)
  if word then
    words[word:lower()] = word
  end
end

---@param text string
---@param start string
---@return boolean
local function begins(text, start)
  return text:sub(1, #start):lower() == start:lower()
end

---The word that each abbreviation stands for, or false where it could be several.
---@param words table<string, string>
---@return table<string, string|false>
function port_labels.expansions(words)
  local full = {}
  for lower, word in pairs(words) do
    for length = 2, #lower - 1 do
      local short = lower:sub(1, length)
      local known = full[short]
      if words[short] and known ~= false and not (known and begins(known, word)) then
        full[short] = (not known or begins(word, known)) and word
      end
    end
  end
  return full
end

---@param expansions table<string, string|false>
---@param label string
---@return string
function port_labels.in_full(expansions, label)
  local word, rest = port_labels.split(label)
  return word and (expansions[word:lower()] or word) .. rest or label
end

---Gives each device one spelling of its ports, so that a cable listed from both ends counts once.
---@param cables topolua.ListedCable[]
function port_labels.unify(cables)
  local words, by_device = {}, {}
  for _, cable in ipairs(cables) do
    port_labels.note(words, cable[3])
    port_labels.note(words, cable[4])
  end
  if not next(port_labels.expansions(words)) then
    return
  end
  for _, cable in ipairs(cables) do
    for side = 1, 2 do
      by_device[cable[side]] = by_device[cable[side]] or {}
      port_labels.note(by_device[cable[side]], cable[side + 2])
    end
  end
  for device, own in pairs(by_device) do
    by_device[device] = port_labels.expansions(own)
  end
  for _, cable in ipairs(cables) do
    for side = 1, 2 do
      local label, expansions = cable[side + 2], by_device[cable[side]]
      cable[side + 2] = label and next(expansions) and port_labels.in_full(expansions, label)
        or label
    end
  end
end

---@param label? string
---@return string? number such as "7" for "swp7" or "07"
local function number_in(label)
  local digits = label and label:match("^%D*(%d+)$")
  return digits and tostring(tonumber(digits))
end

---A cable that is listed from its other end on the same numbers, such as "swp7" here and "7" there.
---Those may also be two ports.
---@param cable topolua.ListedCable
---@return topolua.ListedCable?
function port_labels.lookalike(cable)
  for side = 1, 2 do
    local number, far = number_in(cable[side + 2]), 3 - side
    local other = number and cable[side].ports[number]
    if other and other ~= cable and other[far] == cable[side] and other[side] == cable[far] then
      if number_in(other[side + 2]) == number_in(cable[far + 2]) then
        return other
      end
    end
  end
end

return port_labels
