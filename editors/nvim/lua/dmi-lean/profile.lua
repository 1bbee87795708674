--- The commands that show what each alternative of each `first` does.
local server = require('dmi-lean.server')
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

---@param bufnr integer
function M.flame_graph(bufnr)
  server.execute(bufnr, 'dmi.profilePage', { show = false }, function(page)
    -- Over SSH there is no browser, and an opener may fail without a word, so the file is always named.
    local path = vim.uri_to_fname(page.uri)
    vim.ui.open(path)
    ui.info('the flame graph is in ' .. path)
  end)
end

return M
