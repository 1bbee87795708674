--- The commands on a submission's earlier texts.
local server = require('dmi-lean.server')
local ui = require('dmi-lean.ui')

local M = {}

local function say_restored(text, outcome)
  ui.info((outcome and outcome.unchanged and 'you already have %s.' or 'restored %s; `u` undoes it.'):format(text))
end

local function pick_run(bufnr, prompt, act)
  server.execute(bufnr, 'dmi.history', {}, function(history)
    if #history.runs == 0 then
      return ui.warn('this file has not been scored yet.')
    end
    vim.ui.select(history.runs, {
      prompt = prompt,
      format_item = function(run)
        return (('%s  %s'):format(run.label, run.description):gsub('%c', ' '))
      end,
    }, function(run)
      return run and act(run)
    end)
  end)
end

---@param bufnr integer
function M.restore(bufnr)
  pick_run(bufnr, 'Get back the text of:', function(run)
    server.execute(bufnr, 'dmi.restore', { digest = run.source_sha256 }, function(outcome)
      say_restored('the text with ' .. run.label, outcome)
    end)
  end)
end

---@param bufnr integer
function M.restore_best(bufnr)
  server.execute(bufnr, 'dmi.restoreBest', {}, function(best)
    if best then
      local alarm = best.judgeCountsFewer and ' (the judge counts fewer)' or ''
      say_restored(('the best text, which closed %d/%d%s'):format(best.solved, best.total, alarm), best)
    else
      ui.warn('no text of this file has been scored on these goals yet.')
    end
  end)
end

---@param bufnr integer
---@param file? string without it, the user picks an earlier text
function M.compare(bufnr, file)
  local function compare_with(other)
    server.execute(bufnr, 'dmi.compare', other, function(comparison)
      return comparison.text and ui.float('Comparison', comparison.text, 'text')
    end)
  end
  if file then
    return compare_with({ file = vim.fs.abspath(file) })
  end
  pick_run(bufnr, 'Compare with the text of:', function(run)
    compare_with({ digest = run.source_sha256 })
  end)
end

return M
