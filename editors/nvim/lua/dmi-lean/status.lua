--- Keeps the server's last `dmi/status` for each submission and solver's file, and redraws what depends on it.
local annotations = require('dmi-lean.annotations')

local M = {}

--- A goal's newest verdict, as the server keeps it.
---@class dmi.Verdict
---@field name string
---@field id string
---@field seed? integer
---@field family string
---@field sig string
---@field status string
---@field message string
---@field stale boolean it was for another text, or the problems file has changed
---@field why string the stuck states if they are known, and what Lean said

---@class dmi.Status
---@field state 'unscored'|'running'|'scored'|'stale'|'invalid'|'closed'
---@field text string
---@field cancelling? boolean
---@field progress? string goals run so far, as `12/40 run`
---@field tactic? lsp.Range
---@field report? table
---@field goalSet? string the goals of the report, in words
---@field verdicts? {set: string, label: string, goals: dmi.Verdict[]}
---@field part? {text: string, report: table} a run of some goals on the present text
---@field workspace? string the URI of the folder, for a LeanEval solver's file
---@field holes? table that folder's last check

---@type table<integer, dmi.Status>
local statuses = {}

---@type integer?
local last_visited

---@param bufnr integer
---@return dmi.Status?
function M.of(bufnr)
  return statuses[bufnr == 0 and vim.api.nvim_get_current_buf() or bufnr]
end

local function is_submission(bufnr)
  return statuses[bufnr] ~= nil and not statuses[bufnr].workspace
end

--- The current buffer if it is a submission, else the submission that the user came from.
---@return integer?
function M.nearest()
  local current = vim.api.nvim_get_current_buf()
  return is_submission(current) and current or is_submission(last_visited) and last_visited or nil
end

--- The submission that the user was in last, even if its server is another project's.
---@return {uri: string, text: string}?
function M.last_submission()
  local bufnr = M.nearest()
  local text = bufnr and table.concat(vim.api.nvim_buf_get_lines(bufnr, 0, -1, true), '\n') .. '\n'
  return bufnr and { uri = vim.uri_from_bufnr(bufnr), text = text }
end

--- The status text. It names generated goals as ours, so that nobody takes them for the challenge's.
---@param status dmi.Status
function M.headline(status)
  local is_ours = (status.state == 'scored' or status.state == 'stale') and vim.tbl_get(status, 'report', 'generated')
  return is_ours and ('%s on our %s'):format(status.text, status.report.goalSet) or status.text
end

---@param bufnr? integer
---@return dmi.Verdict[]
function M.goals(bufnr)
  return vim.tbl_get(statuses, bufnr or -1, 'verdicts', 'goals') or {}
end

---@param bufnr? integer
---@return dmi.Verdict[]
function M.open_goals(bufnr)
  return vim.tbl_filter(function(goal)
    return goal.status ~= 'closed'
  end, M.goals(bufnr))
end

---@param bufnr integer
function M.has_stale_goals(bufnr)
  return vim.iter(M.goals(bufnr)):any(function(goal)
    return goal.stale
  end)
end

local function announce(bufnr)
  vim.api.nvim_exec_autocmds('User', { pattern = 'DmiStatus', data = { bufnr = bufnr }, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

---@param verdict {uri: string, done: integer, total: integer, provisional?: boolean}
local function on_verdict(_, verdict)
  local bufnr = vim.uri_to_bufnr(verdict.uri)
  local status = statuses[bufnr]
  -- Forecasts are summed up in the status text.
  if status and status.state == 'running' and not verdict.provisional then
    status.progress = ('%d/%d run'):format(verdict.done, verdict.total)
    announce(bufnr)
  end
end

---@param status dmi.Status|{uri: string}
local function on_status(_, status, context)
  local client, bufnr = vim.lsp.get_client_by_id(context.client_id), vim.uri_to_bufnr(status.uri)
  if not (client and client.attached_buffers[bufnr]) then
    return
  end
  local previous = statuses[bufnr]
  if previous and status.state == 'running' then
    -- During a run, the server leaves out what has not changed.
    status.verdicts = status.verdicts or previous.verdicts
    status.progress = previous.state == 'running' and not status.cancelling and previous.progress or nil
  end
  statuses[bufnr] = status.state ~= 'closed' and status or nil
  if is_submission(bufnr) and (bufnr == vim.api.nvim_get_current_buf() or not statuses[last_visited]) then
    last_visited = bufnr
  end
  if not previous then
    annotations.enable(bufnr, { hints = not status.workspace })
  end
  annotations.refresh(client, bufnr)
  announce(bufnr)
end

--- A file with marks may have no status to tell us when its lenses change.
local function on_marks(_, marks, context)
  local client, bufnr = vim.lsp.get_client_by_id(context.client_id), vim.uri_to_bufnr(marks.uri)
  if client and client.attached_buffers[bufnr] then
    annotations.enable(bufnr, { hints = false })
    annotations.refresh(client, bufnr)
  end
end

function M.listen()
  vim.lsp.handlers['dmi/marks'] = on_marks
  vim.lsp.handlers['dmi/status'] = on_status
  vim.lsp.handlers['dmi/verdict'] = on_verdict
  local group = vim.api.nvim_create_augroup('dmi-lean.status', {})
  vim.api.nvim_create_autocmd('BufEnter', {
    group = group,
    callback = function(event)
      last_visited = is_submission(event.buf) and event.buf or last_visited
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
