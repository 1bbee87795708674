--- `:DmiHoles`: check a LeanEval workspace, and list the holes that are not proved.
local quickfix = require('dmi-lean.quickfix')
local server = require('dmi-lean.server')
local status = require('dmi-lean.status')
local ui = require('dmi-lean.ui')

local M = {}

--- The server checks what is on disk.
local function write_under(folder)
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    if vim.bo[buffer.bufnr].buftype == '' and vim.fs.relpath(folder, buffer.name) and buffer.name ~= '' then
      vim.api.nvim_buf_call(buffer.bufnr, function()
        vim.cmd('silent update')
      end)
    end
  end
end

---@param bufnr integer
function M.check(bufnr)
  local workspace = (status.of(bufnr) or {}).workspace
  if workspace then
    local written, problem = pcall(write_under, vim.uri_to_fname(workspace))
    if not written then
      return ui.error('the workspace could not be saved: ' .. (problem:match('E%d+:.*') or problem))
    end
  end
  server.execute(bufnr, 'dmi.holes', {}, function()
    local current = status.of(bufnr)
    if current and current.holes then
      quickfix.fill(bufnr)
      ui.info(current.text .. '.')
    end
  end)
end

return M
