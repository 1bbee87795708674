--- One quickfix list per submission, of the goals that it leaves open, and one per workspace, of its open holes.
local status = require('dmi-lean.status')

local M = {}

---@type table<integer|string, integer>
local list_ids = {}

--- The verdicts that each submission's list was made from.
local listed = {}

local function owner(bufnr)
  return status.of(bufnr).workspace or bufnr
end

local function one_line(text)
  return vim.trim((text:gsub('[%s%c]+', ' ')))
end

local function open_holes(current)
  local items = {}
  for _, hole in ipairs(current.holes and current.holes.holes or {}) do
    if hole.status ~= 'proved' then
      table.insert(items, {
        filename = vim.fs.joinpath(vim.uri_to_fname(current.workspace), hole.file or 'Submission.lean'),
        module = one_line(hole.name),
        lnum = hole.span and hole.span.line or 1,
        text = one_line(('%s: %s'):format(hole.status, hole.message)),
      })
    end
  end
  return { title = 'dmi-lean: ' .. current.text, items = items }
end

local function contents(bufnr)
  local current = status.of(bufnr)
  if current.workspace then
    return open_holes(current)
  elseif #status.goals(bufnr) == 0 then -- The server has been restarted, and found no score in the history.
    return { title = 'dmi-lean: not scored', items = {} }
  end
  local items = vim.tbl_map(function(goal)
    return {
      bufnr = bufnr,
      module = one_line(goal.name),
      lnum = current.tactic and current.tactic.start.line + 1 or 1,
      text = one_line(('%s, %s%s: %s'):format(goal.family, goal.status, goal.stale and ' (stale)' or '', goal.message)),
      user_data = { dmi_goal = goal.name },
    }
  end, status.open_goals(bufnr))
  local marks = (status.has_stale_goals(bufnr) and ' (stale)' or '')
    .. (current.judgeCountsFewer and '; the judge counts fewer' or '')
  return { title = one_line(('dmi-lean: open goals on %s%s'):format(current.verdicts.label, marks)), items = items }
end

--- The place of the buffer's list in the quickfix stack, or 0.
local function position(bufnr)
  local id = list_ids[owner(bufnr)]
  return id and vim.fn.getqflist({ id = id, nr = 0 }).nr or 0
end

--- Keep an existing list up to date, without taking over from one that the user is working on.
---@param bufnr integer
function M.refresh(bufnr)
  local current = status.of(bufnr)
  if not current or position(bufnr) == 0 then
    return
  end
  -- A run changes the status with each goal, and the verdicts only if the text changes.
  if current.state ~= 'running' or current.verdicts ~= listed[bufnr] then
    listed[bufnr] = current.verdicts
    vim.fn.setqflist({}, 'u', vim.tbl_extend('error', contents(bufnr), { id = list_ids[owner(bufnr)] }))
  end
end

--- Make the open goals or holes the current list.
---@param bufnr integer one that has results
function M.fill(bufnr)
  if position(bufnr) > 0 then
    vim.cmd(('silent %dchistory'):format(position(bufnr)))
    return M.refresh(bufnr)
  end
  vim.fn.setqflist({}, ' ', vim.tbl_extend('error', contents(bufnr), { nr = '$' }))
  list_ids[owner(bufnr)] = vim.fn.getqflist({ id = 0 }).id
end

--- The submission and the goal's name on the cursor's line of the quickfix window.
---@return integer?, string?
function M.under_cursor()
  local item = vim.fn.win_gettype() == 'quickfix' and vim.fn.getqflist()[vim.fn.line('.')]
  if item and type(item.user_data) == 'table' and item.user_data.dmi_goal then
    return item.bufnr, item.user_data.dmi_goal
  end
end

return M
