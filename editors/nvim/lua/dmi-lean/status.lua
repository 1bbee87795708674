--- Keeps the server's last `dmi/status` for each submission, and redraws what depends on it.
local M = {}

---@class dmi.Status
---@field state 'unscored'|'running'|'scored'|'stale'|'invalid'|'closed'
---@field text string
---@field tactic? lsp.Range
---@field report? table
---@field reasons? table<string, string>

---@type table<integer, dmi.Status>
local statuses = {}

---@type integer?
local last_visited

---@param bufnr integer
---@return dmi.Status?
function M.of(bufnr)
  return statuses[bufnr == 0 and vim.api.nvim_get_current_buf() or bufnr]
end

--- The current buffer if it is a submission, else the submission that the user came from.
---@return integer?
function M.nearest()
  local current = vim.api.nvim_get_current_buf()
  return statuses[current] and current or statuses[last_visited] and last_visited or nil
end

--- The goals that the last run left open, each under the name that the server knows it by.
---@param bufnr? integer
---@return {name: string, id: string, seed?: integer, family: string, sig: string, status: string, message: string}[]
function M.open_goals(bufnr)
  return vim
    .iter(vim.tbl_get(statuses, bufnr or -1, 'report', 'goals') or {})
    :filter(function(goal)
      return goal.status ~= 'closed'
    end)
    :map(function(goal)
      local name = goal.seed and ('%s (seed %d)'):format(goal.id, goal.seed) or goal.id
      return vim.tbl_extend('keep', { name = name }, goal)
    end)
    :totable()
end

local function show_annotations(client, bufnr, is_new)
  if is_new then
    vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
  end
  if not vim.lsp.codelens.enable then
    -- 0.11 never asks again by itself, and its `refresh()` does nothing while a request is out.
    local params = { textDocument = { uri = vim.uri_from_bufnr(bufnr) } }
    client:request('textDocument/codeLens', params, vim.lsp.codelens.on_codelens, bufnr)
  elseif is_new then
    vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
end

---@param status dmi.Status|{uri: string}
local function on_status(_, status, context)
  local client, bufnr = vim.lsp.get_client_by_id(context.client_id), vim.uri_to_bufnr(status.uri)
  if not (client and client.attached_buffers[bufnr]) then
    return
  end
  for key, value in pairs(status) do
    status[key] = value ~= vim.NIL and value or nil
  end
  local previous = statuses[bufnr]
  statuses[bufnr] = status.state ~= 'closed' and status or nil
  if bufnr == vim.api.nvim_get_current_buf() or not statuses[last_visited] then
    last_visited = bufnr
  end
  show_annotations(client, bufnr, previous == nil)
  vim.api.nvim_exec_autocmds('User', { pattern = 'DmiStatus', data = { bufnr = bufnr }, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

function M.listen()
  vim.lsp.handlers['dmi/status'] = on_status
  vim.lsp.handlers['dmi/verdict'] = function() end
  local group = vim.api.nvim_create_augroup('dmi-lean.status', {})
  vim.api.nvim_create_autocmd('BufEnter', {
    group = group,
    callback = function(event)
      last_visited = statuses[event.buf] and event.buf or last_visited
    end,
  })
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == require('dmi-lean.server').NAME then
        statuses[event.buf] = nil
      end
    end,
  })
end

return M
