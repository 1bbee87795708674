--- Shows the progress of a command, or of Lean's slow start, on the command line, since Neovim itself shows none.
local M = {}

local PREFIX = 'dmi-lean.'
local STARTING = 'Starting Lean'
local issued = 0

--- A `workDoneToken` whose progress will be shown. Runs that a save starts have none, and stay quiet.
function M.token()
  issued = issued + 1
  return PREFIX .. issued
end

local function on_progress(event)
  local token, step = event.data.params.token, event.data.params.value
  local is_shown = vim.startswith(tostring(token), PREFIX) or type(step) == 'table' and step.title == STARTING
  if is_shown and vim.api.nvim_get_mode().mode == 'n' then
    local text = step.kind == 'end' and '' or table.concat({ step.title, step.message }, ': ')
    vim.cmd.redraw()
    vim.api.nvim_echo({ { vim.fn.strcharpart(text:gsub('%c', ' '), 0, vim.v.echospace) } }, false, {})
  end
end

function M.listen()
  vim.api.nvim_create_autocmd('LspProgress', {
    group = vim.api.nvim_create_augroup('dmi-lean.progress', {}),
    callback = on_progress,
  })
end

return M
