--- Starts `dmi-lean-lsp` as the `leanls` client, the name that lean.nvim looks for.
local options = require('dmi-lean.options')
local progress = require('dmi-lean.progress')
local ui = require('dmi-lean.ui')

local M = {}

M.NAME = 'leanls'
M.REPORT_COMMAND = 'dmi-lean.showReport'

local ROOT_MARKERS = { 'lean-toolchain', 'lakefile.toml', 'lakefile.lean' }

--- Neovim would apply an edit for version 0 to any later text, and says `applied` of one that it skips.
local function guarding_edits(server_request)
  return function(method, params)
    for _, change in ipairs(method == 'workspace/applyEdit' and params.edit.documentChanges or {}) do
      local version = vim.tbl_get(change, 'textDocument', 'version')
      if type(version) == 'number' and version < vim.lsp.util.buf_versions[vim.uri_to_bufnr(change.textDocument.uri)] then
        return { applied = false, failureReason = 'The buffer has changed.' }
      end
    end
    return server_request(method, params)
  end
end

--- The `cmd` of `leanls`. Our options join the handshake here, so no other key of the config changes.
function M.start(dispatchers, config)
  config = config or { root_dir = vim.fs.root(0, ROOT_MARKERS) } -- Early 0.11 passes no config.
  dispatchers = vim.tbl_extend('force', dispatchers, { server_request = guarding_edits(dispatchers.server_request) })
  -- Lean takes its project from the working folder.
  local rpc = vim.lsp.rpc.start(options.command(), dispatchers, { cwd = config.root_dir, env = config.cmd_env })
  local request = rpc.request
  rpc.request = function(method, params, ...)
    if method == 'initialize' then
      local abilities = { status = true, guardsEdits = true, reportCommand = M.REPORT_COMMAND }
      local dmi = vim.tbl_extend('force', options.settings(), abilities)
      params.initializationOptions = vim.tbl_extend('force', params.initializationOptions or {}, { dmi = dmi })
    end
    return request(method, params, ...)
  end
  return rpc
end

--- Why the server cannot start, with the remedy; nil if it can.
---@return string?
function M.obstacle()
  local program = options.command()[1]
  if vim.fn.executable(program) == 0 then
    return ('`%s` was not found. Install dmi-lean and put it on PATH, or give its path: '):format(program)
      .. "require('dmi-lean').setup({ cmd = [[/path/to/dmi-lean-lsp]] })"
  end
end

--- Our running clients.
---@param bufnr? integer only those of this buffer
---@return vim.lsp.Client[]
function M.clients(bufnr)
  return vim.tbl_filter(function(client)
    return client.config.cmd == M.start and not client:is_stopped()
  end, vim.lsp.get_clients({ name = M.NAME, bufnr = bufnr }))
end

local function attach_open_buffers()
  for _, bufnr in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(bufnr) and vim.bo[bufnr].filetype == 'lean' then
      vim.api.nvim_exec_autocmds('FileType', { group = 'nvim.lsp.enable', buffer = bufnr, modeline = false })
    end
  end
end

local function stop(client)
  for bufnr in pairs(client.attached_buffers) do
    vim.lsp.buf_detach_client(bufnr, client.id)
  end
  client:stop()
end

local function warn_in_first_lean_buffer(message)
  local group = vim.api.nvim_create_augroup('dmi-lean.missing', {})
  if vim.bo.filetype == 'lean' then
    return ui.warn(message)
  end
  vim.api.nvim_create_autocmd('FileType', {
    group = group,
    pattern = 'lean',
    once = true,
    callback = function()
      ui.warn(message)
    end,
  })
end

function M.enable()
  local obstacle = M.obstacle()
  if obstacle then
    -- `leanls` stays as it is, so lean.nvim goes on working without us.
    return warn_in_first_lean_buffer(obstacle)
  end
  vim.api.nvim_create_augroup('dmi-lean.missing', {})
  vim.lsp.config(M.NAME, { cmd = M.start })
  if not vim.lsp.config[M.NAME].filetypes then
    vim.lsp.config(M.NAME, { filetypes = { 'lean' }, root_markers = ROOT_MARKERS })
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = M.NAME, _uninitialized = true })) do
    if client.config.cmd ~= M.start then
      stop(client)
    elseif client.initialized then
      client:notify('workspace/didChangeConfiguration', { settings = { dmi = options.settings() } })
    end
  end
  vim.lsp.enable(M.NAME)
  attach_open_buffers()
end

function M.restart()
  local obstacle = M.obstacle()
  if obstacle then
    return ui.error(obstacle)
  end
  vim.iter(M.clients()):each(stop)
  M.enable()
end

local function execute(client, command, argument, on_result, on_answer)
  local params = { command = command, arguments = { argument }, workDoneToken = progress.token() }
  client:request('workspace/executeCommand', params, function(err, result)
    if on_answer then
      on_answer()
    end
    if not err then
      on_result(result ~= vim.NIL and result or nil)
    elseif err.code ~= vim.lsp.protocol.ErrorCodes.RequestCancelled then
      ui.error(err.message)
    end
  end)
end

local function is_starting()
  return vim.iter(vim.lsp.get_clients({ name = M.NAME, _uninitialized = true })):any(function(client)
    return not client.initialized
  end)
end

--- Run one of the server's commands on a buffer, waiting for a server that is still starting.
---@param bufnr integer
---@param command string
---@param argument table
---@param on_result? fun(result: any)
function M.execute(bufnr, command, argument, on_result)
  local obstacle = M.obstacle()
  if obstacle then
    return ui.error(obstacle)
  end
  argument = vim.tbl_extend('keep', argument, { uri = vim.uri_from_bufnr(bufnr) })
  -- Neovim starts a client some turns after a buffer asks for one, so the first look does not count.
  local function send(has_waited)
    local client = M.clients(bufnr)[1]
    if client then
      execute(client, command, argument, on_result or function() end)
    elseif has_waited and not is_starting() then
      ui.error('the server is not running for this buffer. Try :DmiRestart, then :checkhealth dmi-lean.')
    else
      vim.defer_fn(function()
        send(true)
      end, 100)
    end
  end
  send(false)
end

local function companion_command()
  local command = options.command()
  local separator = vim.fn.index(command, '--')
  return vim.list_extend(vim.list_slice(command, 1, separator > 0 and separator or nil), { '--companion' })
end

--- Run a command that needs no buffer, in a short-lived server if none is running.
---@param command string
---@param argument table
---@param on_result fun(result: any)
function M.execute_anywhere(command, argument, on_result)
  local obstacle, client = M.obstacle(), M.clients()[1]
  if obstacle then
    return ui.error(obstacle)
  elseif client then
    return execute(client, command, argument, on_result)
  end
  vim.lsp.start({
    name = 'dmi-lean',
    cmd = companion_command(),
    on_init = function(companion)
      execute(companion, command, argument, on_result, function()
        companion:stop()
      end)
    end,
  }, { attach = false })
end

return M
