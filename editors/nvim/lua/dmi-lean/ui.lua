--- Messages and the floating window.
local M = {}

local function notifier(level)
  ---@param message string
  return function(message)
    if vim.v.vim_did_enter == 1 then
      vim.cmd.redraw() -- Or a second message in a row would ask for Enter.
    end
    -- A message may quote an id or a file's name, which must not draw a line of its own.
    vim.notify('dmi-lean: ' .. message:gsub('%c+', ' '), level)
  end
end

M.info = notifier(vim.log.levels.INFO)
M.warn = notifier(vim.log.levels.WARN)
M.error = notifier(vim.log.levels.ERROR)

---@type integer?
local window

local function close()
  if window and vim.api.nvim_win_is_valid(window) then
    vim.api.nvim_win_close(window, true)
  end
end

--- Show read-only text in a window that `q`, `<Esc>` or leaving it closes.
---@param title string
---@param text string
---@param filetype string
---@param layout? {table: boolean} a table's rows are not wrapped
function M.float(title, text, filetype, layout)
  local wrap = not (layout and layout.table)
  close()
  local origin = vim.api.nvim_get_current_win()
  local lines = vim.split(text, '\r?\n', { trimempty = true })
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.bo[bufnr].modeline = false -- The text quotes goals and Lean's messages.
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, true, lines)
  vim.bo[bufnr].modifiable = false
  vim.bo[bufnr].bufhidden = 'wipe'

  local longest = vim.iter(lines):map(vim.fn.strdisplaywidth):fold(40, math.max)
  local width = math.max(1, math.min(longest, wrap and 100 or longest, vim.o.columns - 6))
  window = vim.api.nvim_open_win(bufnr, true, {
    relative = 'editor',
    row = 1,
    col = (vim.o.columns - width - 2) / 2,
    width = width,
    height = 1,
    style = 'minimal',
    border = 'rounded',
    title = (' %s '):format(title:gsub('%c', ' ')),
    footer = ' q closes ',
    footer_pos = 'right',
  })
  vim.bo[bufnr].filetype = filetype
  if filetype == 'markdown' then
    pcall(vim.treesitter.start, bufnr) -- Some builds of Neovim come without the parser.
  end
  for name, value in pairs({ wrap = wrap, linebreak = true, conceallevel = 2, concealcursor = 'n', foldenable = false }) do
    vim.wo[window][0][name] = value
  end
  local needed = vim.api.nvim_win_text_height(window, {}).all
  vim.api.nvim_win_set_height(window, math.max(1, math.min(needed, vim.o.lines - 6)))

  for _, key in ipairs({ 'q', '<Esc>' }) do
    vim.keymap.set('n', key, function()
      close()
      vim.fn.win_gotoid(origin) -- Neovim would not go back to a quickfix window.
    end, { buffer = bufnr, nowait = true })
  end
  local this = window
  vim.api.nvim_create_autocmd('WinLeave', {
    buffer = bufnr,
    callback = vim.schedule_wrap(function()
      return window == this and close()
    end),
  })
end

return M
