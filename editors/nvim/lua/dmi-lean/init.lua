local M = {}

--- Put dmi-lean's server in front of Lean and define the `:Dmi` commands.
--- Calling it again applies new options to the running servers.
---@param options? dmi.Options
function M.setup(options)
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.notify('dmi-lean needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  end
  require('dmi-lean.options').set(options)
  require('dmi-lean.status').listen()
  require('dmi-lean.progress').listen()
  require('dmi-lean.commands').define()
  require('dmi-lean.server').enable()
end

--- The score or the progress of a submission or a LeanEval workspace, with `%` escaped; empty for any other buffer.
---@param bufnr? integer the current buffer by default
---@return string
function M.statusline(bufnr)
  local statuses = require('dmi-lean.status')
  local status = statuses.of(bufnr or 0)
  local text = status and table.concat({ statuses.headline(status), status.progress }, ' ') or ''
  return (text:gsub('%c', ' '):gsub('%%', '%%%%'))
end

return M
