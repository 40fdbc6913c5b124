-- Runs the examples in Markdown pages: lua5.4 tests/doc/check.lua PAGE...
--
-- A fenced block with title="NAME" is written to that file, and a `console` block is a transcript:
-- "$ command" (continued by "> " lines), then its output, in which "..." stands for any lines and
-- a last "[N]" is the exit status. A page runs as one shell, in a folder with a copy of specs/
-- and doc/.
local MARK = "@@ status"

local function quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

local function add_transcript_line(steps, line, number)
  local last = steps[#steps]
  if line:find "^%$ " then
    steps[#steps + 1] = { line = number, command = line:sub(3), expected = {} }
  elseif line:find "^> " and #last.expected == 0 and last.command:find "[\\|]$" then
    last.command = last.command .. "\n" .. line:sub(3)
  else
    table.insert(assert(last and last.expected, "output before any command"), line)
  end
end

local function read_steps(page)
  local steps, number, info, body = {}, 0, nil, nil
  for line in io.lines(page) do
    number = number + 1
    if not info then
      info, body = line:match "^```(.*)", {}
    elseif line == "```" then
      local file = info:match 'title="([^"]+)"'
      steps[#steps + 1] = file and { file = file, text = table.concat(body) } or nil
      info = nil
    elseif info == "console" then
      add_transcript_line(steps, line, number)
    else
      body[#body + 1] = line .. "\n"
    end
  end
  return steps
end

local function script_of(steps)
  local lines = {
    'folder=$(mktemp -d); trap \'rm -rf "$folder"\' EXIT',
    'cp -R specs doc "$folder"; cd "$folder"; export HOME="$folder"; exec 2>&1 </dev/null',
  }
  for _, step in ipairs(steps) do
    local file = step.file and quote(step.file)
    lines[#lines + 1] = file
        and ('mkdir -p "$(dirname %s)"; printf %%s %s > %s'):format(file, quote(step.text), file)
      or ('%s\necho "%s $?"'):format(step.command, MARK)
  end
  return table.concat(lines, "\n")
end

local function matches(expected, actual, i, j)
  if expected[i] == "..." then
    return matches(expected, actual, i + 1, j) or actual[j] and matches(expected, actual, i, j + 1)
  end
  return expected[i] == actual[j] and (not expected[i] or matches(expected, actual, i + 1, j + 1))
end

local function read_output(shell)
  local lines = {}
  for line in shell:lines() do
    local rest, status = line:match("^(.*)" .. MARK .. " (%d+)$")
    lines[#lines + 1] = rest ~= "" and (rest or line) or nil
    if status then
      lines[#lines + 1] = status ~= "0" and "[" .. status .. "]" or nil
      return lines, status
    end
  end
  return lines
end

local passed, failed = 0, 0
for _, page in ipairs(arg) do
  local steps = read_steps(page)
  local shell <close> = assert(io.popen("exec bash -c " .. quote(script_of(steps))))
  for _, step in ipairs(steps) do
    if step.command then
      local actual, status = read_output(shell)
      local promised = (step.expected[#step.expected] or ""):match "^%[(%d+)%]$" or "0"
      if status == promised and matches(step.expected, actual, 1, 1) then
        passed = passed + 1
      else
        failed = failed + 1
        print(("%s:%d: $ %s"):format(page, step.line, step.command))
        print(table.concat(actual, "\n") .. "\n")
      end
    end
  end
end
print(("examples: %d passed, %d failed"):format(passed, failed))
os.exit(passed > 0 and failed == 0)
