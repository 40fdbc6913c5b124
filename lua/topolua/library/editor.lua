-- LuaCATS definitions for a project's editor. They come from the program's own annotated modules,
-- so they match this release and need no installed files.
local paths = require "topolua.library.paths"
local registry = require "topolua.registry"
local store = require "topolua.library.store"
local tree = require "topolua.library.tree"

local editor = {}

local FOLDER = ".topolua/definitions"

---Settings for lua-language-server, which finds installed libraries below .topolua too.
editor.SETTINGS = [[
{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.library": [".topolua"],
  "workspace.checkThirdParty": false
}
]]

local REQUIRE = 'require[ (]"(topolua%.[%w_.]+)"'
local TOP_LEVEL_REQUIRE = "\nlocal [%w_]+ = " .. REQUIRE

---Adds a module, and those that it loads at its top level.
---@param files table<string, string>
---@param module string
local function gather(files, module)
  local path, text = module:gsub("%.", "/") .. ".lua", registry.source(module)
  if text and not files[path] then
    files[path] = text
    for needed in text:gmatch(module == "topolua" and REQUIRE or TOP_LEVEL_REQUIRE) do
      gather(files, needed)
    end
  end
end

---@return table<string, string> files by path
function editor.definitions()
  local files = {}
  gather(files, "topolua")
  return files
end

---@param root string of a project that uses these settings; others are left alone
function editor.write_definitions(root)
  if not paths.is_file(root .. "/.luarc.json") then
    return
  end
  store.prepare(root, FOLDER)
  local present = tree.folder(root .. "/" .. FOLDER)
  for path, text in pairs(editor.definitions()) do
    if present:mode(path) ~= "file" or present:read(path) ~= text then
      paths.write(root .. "/" .. FOLDER .. "/" .. path, text)
    end
  end
end

return editor
