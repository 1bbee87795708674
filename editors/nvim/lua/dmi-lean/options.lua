--- The options of `setup()`. Those left out keep the server's defaults.
---@class dmi.Options
---@field cmd? string|string[]
---@field submission_patterns? string[]
---@field score_on_save? boolean
---@field score_while_typing? boolean
---@field explain_after_score? boolean
---@field goal_timeout? number
---@field prove_timeout? number
---@field memory_limit_mb? integer
---@field goals? {seed?: integer, seeds?: string, count?: integer, tier?: string, problems?: string}

local M = {}

local SERVER = 'dmi-lean-lsp'

local TYPES = {
  cmd = { 'string', 'table' },
  submission_patterns = { 'table' },
  score_on_save = { 'boolean' },
  score_while_typing = { 'boolean' },
  explain_after_score = { 'boolean' },
  goal_timeout = { 'number' },
  prove_timeout = { 'number' },
  memory_limit_mb = { 'number' },
  goals = { 'table' },
}

---@type dmi.Options
local current = {}

local function complaint(name, value)
  if not TYPES[name] then
    local names = vim.tbl_keys(TYPES)
    table.sort(names)
    return ('there is no option `%s`. The options are %s'):format(name, table.concat(names, ', '))
  elseif not vim.list_contains(TYPES[name], type(value)) then
    return ('`%s` must be a %s, so it is ignored'):format(name, table.concat(TYPES[name], ' or '))
  end
end

---@param options? dmi.Options
function M.set(options)
  current = {}
  for name, value in pairs(options or {}) do
    local problem = complaint(name, value)
    if problem then
      require('dmi-lean.ui').warn(problem .. '.')
    elseif type(value) ~= 'table' or next(value) then -- An empty table has no one JSON form.
      current[name] = value
    end
  end
end

---@return string[]
function M.command()
  local command = vim.iter({ current.cmd or SERVER }):flatten():totable()
  -- The server starts in the project's folder, where a relative path would mean another file.
  local found = vim.fn.exepath(vim.fs.normalize(command[1]))
  if found == '' and not command[1]:find('[/\\]') then
    -- pipx and uv install here, which is often not on the PATH of an editor that was started from the desktop.
    found = vim.fn.exepath(vim.fs.normalize('~/.local/bin/' .. command[1]))
  end
  command[1] = found ~= '' and vim.fs.abspath(found) or command[1]
  return command
end

--- The options under the server's names. A null restores the server's default.
function M.settings()
  local settings = {}
  for name in pairs(TYPES) do
    settings[name:gsub('_(%l)', string.upper)] = current[name] == nil and vim.NIL or current[name]
  end
  settings.cmd = nil
  return settings
end

return M
