--- The commands that try a tactic on the theorems of any Lean buffer.
local annotations = require('dmi-lean.annotations')
local server = require('dmi-lean.server')

local M = {}

local function has_marks(bufnr)
  return vim.iter(vim.diagnostic.get(bufnr)):any(function(diagnostic)
    return diagnostic.code == 'bench-closes'
  end)
end

--- Such a buffer has no status to tell us when its lenses change, but its diagnostics change with them.
local function follow_marks(bufnr)
  local function refresh()
    local client = server.clients(bufnr)[1]
    return client and annotations.refresh(client, bufnr)
  end
  annotations.enable(bufnr, { hints = false })
  refresh()
  vim.api.nvim_create_autocmd('DiagnosticChanged', {
    group = vim.api.nvim_create_augroup('dmi-lean.marks.' .. bufnr, {}),
    buffer = bufnr,
    callback = function()
      refresh()
      return not has_marks(bufnr) -- True deletes the autocommand.
    end,
  })
end

---@param bufnr integer
---@param tactic string `dmi_auto` if empty
function M.try(bufnr, tactic)
  server.execute(bufnr, 'dmi.bench', { tactic = tactic }, function(report)
    return report.union > 0 and vim.api.nvim_buf_is_loaded(bufnr) and follow_marks(bufnr)
  end)
end

---@param bufnr integer
function M.clear(bufnr)
  server.execute(bufnr, 'dmi.clearBench', {})
end

return M
