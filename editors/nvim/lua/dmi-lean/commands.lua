--- The `:Dmi` commands: their arguments, completion, and the buffer that they act on.
local actions = require('dmi-lean.actions')
local any_file = require('dmi-lean.any_file')
local goal_sets = require('dmi-lean.goal_sets')
local history = require('dmi-lean.history')
local holes = require('dmi-lean.holes')
local profile = require('dmi-lean.profile')
local quickfix = require('dmi-lean.quickfix')
local server = require('dmi-lean.server')
local status = require('dmi-lean.status')
local ui = require('dmi-lean.ui')

local M = {}

local SHIPPED_TACTICS = { 'baseline', 'chain', 'champion' }

local function define(name, description, run, attributes)
  vim.api.nvim_create_user_command(name, run, vim.tbl_extend('error', { desc = description }, attributes or {}))
end

--- Any Lean buffer goes to the server, which says so if it is not a submission.
local function on_submission(act)
  return function(call)
    local current = vim.bo.filetype == 'lean' and vim.api.nvim_get_current_buf()
    local is_goal_file = vim.fn.expand('%:p:h:t') == 'dmi-goals'
    local bufnr = not is_goal_file and current or status.nearest() or current
    if not bufnr then
      return ui.error(server.obstacle() or 'open a submission first, or start one with :DmiNew.')
    end
    act(bufnr, call)
  end
end

local function on_lean_buffer(act)
  return function(call)
    if vim.bo.filetype ~= 'lean' then
      return ui.error('this is not a Lean buffer.')
    end
    act(vim.api.nvim_get_current_buf(), call)
  end
end

--- Results can also be asked for from another Lean file, such as an opened goal.
local function on_results(act)
  return function(call)
    local listed, goal_name = quickfix.under_cursor()
    local bufnr = listed or status.nearest()
    if not bufnr then
      return on_submission(function(unknown)
        act(unknown)
      end)(call)
    end
    act(bufnr, call.args ~= '' and call.args or goal_name)
  end
end

local function define_on_goal_set(name, description, act)
  local run = on_submission(function(bufnr, call)
    local goals, problem = goal_sets.parse(call.fargs)
    if not goals then
      return ui.error(problem)
    end
    act(bufnr, goals)
  end)
  define(name, description, run, { nargs = '*', complete = goal_sets.complete })
end

local function starting_with(lead, words)
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
end

local function complete_goal(lead)
  local names = vim.tbl_map(function(goal)
    return goal.name
  end, status.open_goals(status.nearest()))
  return starting_with(lead, names)
end

local function complete_part(lead)
  local families, names = {}, {}
  for _, goal in ipairs(status.goals(status.nearest())) do
    families[goal.family] = true
    table.insert(names, goal.name)
  end
  return starting_with(lead, vim.list_extend(vim.fn.sort(vim.tbl_keys(families)), names))
end

local function complete_new(lead)
  local tactics = vim.tbl_map(function(tactic)
    return 'from=' .. tactic
  end, SHIPPED_TACTICS)
  return vim.list_extend(starting_with(lead, tactics), vim.fn.getcompletion(lead, 'dir'))
end

local function new_submission(call)
  local folder, tactic = {}, nil
  for _, word in ipairs(call.fargs) do
    if vim.startswith(word, 'from=') then
      tactic = word:sub(#'from=' + 1)
    else
      table.insert(folder, word)
    end
  end
  actions.new_submission(#folder > 0 and table.concat(folder, ' ') or vim.fn.getcwd(), tactic)
end

local function cancel()
  local current = vim.bo.filetype == 'lean' and vim.api.nvim_get_current_buf()
  local submission = status.nearest()
  for _, bufnr in ipairs({ current, submission ~= current and submission }) do
    if bufnr then
      server.execute(bufnr, 'dmi.cancel', {})
    end
  end
  ui.info((current or submission) and 'cancelling.' or 'nothing is running.')
end

function M.define()
  define_on_goal_set('DmiScore', 'Score the buffer', function(bufnr, goals)
    actions.score(bufnr, 'dmi.score', goals)
  end)
  define_on_goal_set('DmiJudge', "Run the judge's own file in a fresh Lean", function(bufnr, goals)
    actions.score(bufnr, 'dmi.scoreAsJudge', goals)
  end)
  define_on_goal_set('DmiExplain', 'Show what each branch earns and costs', actions.explain)
  define_on_goal_set('DmiProfile', 'Show the work of every alternative of every macro', profile.tree)
  define('DmiFlameGraph', 'Open the profile in a browser', on_submission(profile.flame_graph))

  local score_again = on_submission(function(bufnr)
    actions.score(bufnr, 'dmi.scoreAgain', {})
  end)
  define('DmiAgain', 'Score on the goals of the last run', score_again)
  define('DmiPick', 'Pick a goal set and score on it', on_submission(actions.pick_goal_set))
  define('DmiCancel', 'Stop the run', cancel)
  define('DmiBest', 'Get the best-scoring text back', on_submission(history.restore_best))
  define('DmiHistory', 'List the runs, and get a text back', on_submission(history.restore))
  local compare = on_submission(function(bufnr, call)
    history.compare(bufnr, call.fargs[1])
  end)
  define('DmiCompare', 'Compare with a file or an earlier text', compare, { nargs = '?', complete = 'file' })
  local takes_part = { nargs = '?', complete = complete_part }
  define('DmiOnly', 'Run one goal, one family or the open goals', on_results(actions.run_part), takes_part)

  local takes_goal = { nargs = '?', complete = complete_goal }
  define('DmiReport', 'Show the report', on_results(actions.report))
  define('DmiQuickfix', 'List the open goals', on_results(actions.list_open_goals))
  define('DmiWhy', 'Show why a goal is open', on_results(actions.why), takes_goal)
  define('DmiGoal', 'Open a goal as a Lean file', on_results(actions.open_goal), takes_goal)

  local try = on_lean_buffer(function(bufnr, call)
    any_file.try(bufnr, call.args)
  end)
  define('DmiTry', 'Try a tactic on each theorem of the buffer', try, { nargs = '?' })
  local profile_here = on_lean_buffer(function(bufnr, call)
    profile.on_buffer(bufnr, call.args, call.bang)
  end)
  define('DmiProfileHere', 'Profile a macro on each theorem of the buffer', profile_here, { nargs = '?', bang = true })
  define('DmiProve', 'Prove or refute each sorry of the buffer', on_lean_buffer(any_file.prove))
  define('DmiUse', 'Put in all the proofs that were found', on_lean_buffer(any_file.take_proofs))
  define('DmiClear', 'Stop :DmiProve or :DmiTry and remove its marks', on_lean_buffer(any_file.clear))
  define('DmiHoles', 'Save a LeanEval workspace and check its holes', on_lean_buffer(holes.check))

  define('DmiNew', 'Start a submission', new_submission, { nargs = '*', complete = complete_new })
  define('DmiRestart', 'Restart the server', server.restart)
  define('DmiInstallLean', 'Install the Lean that the judge uses', function()
    server.execute_anywhere('dmi.installLean', vim.empty_dict(), function() end)
  end)

  vim.lsp.commands[server.REPORT_COMMAND] = function(command)
    actions.report(vim.uri_to_bufnr(command.arguments[1].uri))
  end
  -- Neovim would run these itself, but without showing their progress.
  for _, name in ipairs({ 'dmi.prove', 'dmi.takeProof' }) do
    vim.lsp.commands[name] = function(command)
      server.execute(vim.uri_to_bufnr(command.arguments[1].uri), name, command.arguments[1])
    end
  end
  vim.lsp.commands['dmi.holes'] = function(command)
    holes.check(vim.uri_to_bufnr(command.arguments[1].uri))
  end
  vim.api.nvim_create_autocmd('User', {
    group = vim.api.nvim_create_augroup('dmi-lean.quickfix', {}),
    pattern = 'DmiStatus',
    callback = function(event)
      quickfix.refresh(event.data.bufnr)
    end,
  })
end

return M
