--- The words after `:DmiScore`, `:DmiJudge` and `:DmiExplain`.
local M = {}

local SUGGESTIONS = { '1', '2', '3', '1-5', '1-20', 'count=', 'tier=challenge', 'tier=hard' }

--- `7`, `1-20`, `count=100`, `tier=hard` or the path of a problems file, as the server's arguments.
---@param words string[]
---@return table? goals, string? problem
function M.parse(words)
  local goals = {}
  for _, word in ipairs(words) do
    local path = vim.fs.abspath(vim.fs.normalize(word, { expand_env = false }))
    if word:match('^%d+$') then
      goals.seed = tonumber(word)
    elseif word:match('^%d+%-%d+$') then
      goals.seeds = word
    elseif word:match('^count=%d+$') then
      goals.count = tonumber(word:match('%d+'))
    elseif word:match('^tier=') then
      goals.tier = word:sub(#'tier=' + 1)
    elseif vim.fn.filereadable(path) == 1 then
      goals.problems = path
    else
      return nil, ('`%s` is not a seed (7), a range (1-20), count=N, tier=hard or a problems file.'):format(word)
    end
  end
  return goals
end

---@param lead string
---@return string[]
function M.complete(lead)
  local words = vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, SUGGESTIONS)
  for _, path in ipairs(vim.fn.getcompletion(lead, 'file')) do
    if vim.endswith(path, '.json') or lead ~= '' and vim.fn.isdirectory(vim.fs.normalize(path)) == 1 then
      table.insert(words, vim.fn.escape(path, ' '))
    end
  end
  return words
end

return M
