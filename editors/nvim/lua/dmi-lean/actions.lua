--- What the commands do. Each asks the server and shows its answer.
local quickfix = require('dmi-lean.quickfix')
local server = require('dmi-lean.server')
local status = require('dmi-lean.status')
local ui = require('dmi-lean.ui')

local M = {}

---@param bufnr integer
function M.report(bufnr)
  server.execute(bufnr, 'dmi.report', {}, function(report)
    if not report then
      return ui.warn('there is no score yet. Run :DmiScore first.')
    end
    ui.float(report.stale and 'dmi-lean: stale' or 'dmi-lean', report.markdown, 'markdown')
  end)
end

---@param bufnr integer
---@param command string one of the server's commands that return a report
---@param goals table
function M.score(bufnr, command, goals)
  server.execute(bufnr, command, goals, function(report)
    local current = status.of(bufnr)
    -- The server itself names the rule that an invalid submission breaks.
    if not (report and report.valid and current and current.report) then
      return
    end
    quickfix.fill(bufnr)
    if not report.asJudge then -- The server has announced that one.
      ui.info(('%s on %s.'):format(current.text, current.goalSet))
    end
  end)
end

---@param bufnr integer
function M.pick_goal_set(bufnr)
  server.execute(bufnr, 'dmi.goalSets', {}, function(sets)
    vim.ui.select(sets, {
      prompt = 'Score on:',
      format_item = function(set)
        return ('%s  (%s)'):format(set.label, set.description)
      end,
    }, function(set)
      return set and M.score(bufnr, 'dmi.score', set.goals)
    end)
  end)
end

---@param bufnr integer
---@param goals table
function M.explain(bufnr, goals)
  server.execute(bufnr, 'dmi.explain', goals, function(explanation)
    return explanation and explanation.valid and M.report(bufnr)
  end)
end

local function say_none_is_open(bufnr)
  ui.info(status.has_stale_goals(bufnr) and 'no goal was open, but the score is stale.' or 'no goal is open.')
end

local function is_scored(bufnr)
  if #status.goals(bufnr) > 0 then
    return true
  end
  ui.warn('there is no score yet. Run :DmiScore first.')
end

---@param bufnr integer
function M.list_open_goals(bufnr)
  if is_scored(bufnr) then
    quickfix.fill(bufnr)
    return #status.open_goals(bufnr) > 0 and vim.cmd('botright copen') or say_none_is_open(bufnr)
  end
end

--- Call `use` with the goal of that name, or with an open one that the user picks.
local function with_goal(bufnr, name, use)
  if not is_scored(bufnr) then
    return
  end
  local goals, set = status.open_goals(bufnr), status.of(bufnr).verdicts.set
  local function act(goal)
    return use({ id = goal.id, seed = goal.seed, set = set }, goal.name)
  end
  if name then
    local goal = vim.iter(status.goals(bufnr)):find(function(goal)
      return goal.name == name
    end)
    if not goal then
      return ui.error(('`%s` is not among the goals. :DmiQuickfix lists the open ones.'):format(name))
    end
    return act(goal)
  elseif #goals == 0 then
    return say_none_is_open(bufnr)
  end
  vim.ui.select(goals, {
    prompt = 'Open goals:',
    format_item = function(goal)
      return (('%s%s  %s'):format(goal.name, goal.stale and ' (stale)' or '', goal.sig):gsub('%c', ' '))
    end,
  }, function(goal)
    return goal and act(goal)
  end)
end

---@param bufnr integer
---@param name? string
function M.open_goal(bufnr, name)
  with_goal(bufnr, name, function(goal)
    -- The server opens the file in the current window, which may be the quickfix list or the report.
    if vim.bo.buftype ~= '' then
      vim.fn.win_gotoid(vim.fn.bufwinid(bufnr))
    end
    server.execute(bufnr, 'dmi.openGoal', goal)
  end)
end

---@param bufnr integer
---@param name? string
function M.why(bufnr, name)
  with_goal(bufnr, name, function(goal, chosen)
    server.execute(bufnr, 'dmi.whyOpen', goal, function(answer)
      ui.float(('Why %s is open'):format(chosen), answer.text, 'text')
    end)
  end)
end

--- Run the family or the goal of that name, or without a name the goals that the last score left open.
---@param bufnr integer
---@param name? string
function M.run_part(bufnr, name)
  local part = { onlyOpen = true }
  if name then
    local is_family = vim.iter(status.goals(bufnr)):any(function(goal)
      return goal.family == name
    end)
    part = { [is_family and 'families' or 'goals'] = { name } }
  end
  server.execute(bufnr, 'dmi.scorePart', part, function(report)
    local shown = vim.tbl_get(status.of(bufnr) or {}, 'part')
    if report and report.valid and shown then
      local only = vim.iter(#report.goals == 1 and status.open_goals(bufnr) or {}):find(function(goal)
        return goal.id == report.goals[1].id and goal.seed == report.goals[1].seed
      end)
      if only then
        ui.float(('%s: %s'):format(only.name, only.status), only.sig .. '\n\n' .. only.why, 'text')
      end
      ui.info(shown.text .. '.')
    end
  end)
end

---@param folder string
---@param tactic? string
function M.new_submission(folder, tactic)
  local argument = { folder = vim.fs.abspath(vim.fs.normalize(folder)), from = tactic }
  server.execute_anywhere('dmi.newSubmission', argument, function(created)
    vim.lsp.util.show_document({ uri = created.uri }, 'utf-16', { focus = true })
  end)
end

return M
