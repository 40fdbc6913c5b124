-- Graphviz's DOT.
local dot = { summary = "Graphviz DOT" }

---@param job topolua.Export
---@return topolua.Emit
function dot.write(job)
  local wiring = job.ports
  local function quoted(name)
    return '"' .. name:gsub('[\\"]', "\\%0") .. '"'
  end
  return function(file)
    file:write(job.shape.directed and "digraph {\n" or "graph {\n")
    for at = 0, wiring.switch_count - 1 do
      file:write("  ", quoted(wiring:switch_name(at)), ";\n")
    end
    for cable in wiring:cables() do
      local from, to = quoted(wiring:switch_name(cable.switch)), quoted(wiring:peer_name(cable))
      file:write("  ", from, job.shape.directed and " -> " or " -- ", to, ";\n")
    end
    file:write("}\n")
  end
end

return dot
