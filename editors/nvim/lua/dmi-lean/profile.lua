--- The commands that show what each alternative of each `first` does.
local server = require('dmi-lean.server')
local status = require('dmi-lean.status')
local ui = require('dmi-lean.ui')

local M = {}

---@param bufnr integer
---@param goals table
function M.tree(bufnr, goals)
  server.execute(bufnr, 'dmi.profile', goals, function(profile)
    -- The server itself names the rule that an invalid submission breaks.
    return profile.text and ui.float('Profile', profile.text, 'text', { table = true })
  end)
end

--- Over SSH there is no browser, and an opener may fail without a word, so the file is always named.
local function open_page(uri)
  local path = vim.uri_to_fname(uri)
  vim.ui.open(path)
  ui.info('the flame graph is in ' .. path)
end

---@param bufnr integer
function M.flame_graph(bufnr)
  server.execute(bufnr, 'dmi.profilePage', { show = false }, function(page)
    open_page(page.uri)
  end)
end

--- Profile a macro on the theorems of any buffer.
---@param bufnr integer
---@param tactic string `dmi_auto` if empty
---@param in_browser boolean
function M.on_buffer(bufnr, tactic, in_browser)
  local argument = { tactic = tactic, submission = status.last_submission() }
  server.execute(bufnr, 'dmi.profileTactic', argument, function(profile)
    if in_browser then
      return open_page(profile.page)
    end
    ui.float('Profile', profile.text, 'text', { table = true })
  end)
end

return M
