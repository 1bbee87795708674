--- `:checkhealth dmi-lean`
local options = require('dmi-lean.options')
local server = require('dmi-lean.server')

local M = {}

local health = vim.health

local function check_server()
  local obstacle = server.obstacle()
  if obstacle then
    return health.error(obstacle)
  end
  health.ok('server: ' .. table.concat(options.command(), ' '))
end

local function check_wiring()
  local config = vim.lsp.config[server.NAME]
  if vim.fn.exists(':DmiScore') ~= 2 then
    health.error('the plugin is not set up', "Call require('dmi-lean').setup().")
  elseif config and config.cmd == server.start then
    health.ok("`leanls` starts through dmi-lean's server")
  elseif not server.obstacle() then
    health.error('something else has set the `cmd` of `leanls`', "Call require('dmi-lean').setup() after it.")
  end
  local has_lean_nvim = #vim.api.nvim_get_runtime_file('lua/lean/init.lua', false) > 0
  health.info(has_lean_nvim and 'lean.nvim is installed' or 'lean.nvim is not installed, so there is no Infoview')
  for _, client in ipairs(server.clients()) do
    health.info(('running in %s'):format(client.root_dir or 'no project'))
  end
end

--- `dmi-lean` is installed beside its server, and knows which Lean scores.
local function check_lean()
  local cli = vim.fn.exepath(vim.fs.joinpath(vim.fs.dirname(options.command()[1]), 'dmi-lean'))
  if cli == '' then
    return health.info('`dmi-lean` is not beside the server, so Lean was not checked')
  end
  local done = vim.system({ cli, 'setup', '--no-install' }, { text = true }):wait(60000)
  if done.code == 0 then
    health.ok(vim.trim(done.stdout))
  else
    health.error(vim.trim(done.stderr), 'Run :DmiInstallLean, or `dmi-lean setup` in a terminal.')
  end
end

function M.check()
  health.start('dmi-lean')
  check_server()
  check_wiring()
  if not server.obstacle() then
    check_lean()
  end
end

return M
