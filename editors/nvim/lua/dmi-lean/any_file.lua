--- The commands for any Lean buffer: prove its `sorry`s, or try a tactic on its theorems.
local server = require('dmi-lean.server')
local status = require('dmi-lean.status')

local M = {}

---@param bufnr integer
---@param tactic string `dmi_auto` if empty
function M.try(bufnr, tactic)
  server.execute(bufnr, 'dmi.bench', { tactic = tactic, submission = status.last_submission() })
end

---@param bufnr integer
function M.prove(bufnr)
  server.execute(bufnr, 'dmi.prove', {})
end

---@param bufnr integer
function M.take_proofs(bufnr)
  server.execute(bufnr, 'dmi.takeProof', {})
end

---@param bufnr integer
function M.clear(bufnr)
  server.execute(bufnr, 'dmi.clearBench', {})
end

return M
