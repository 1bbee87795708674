local M = {}

function M.setup()
  vim.lsp.enable('leanls')
end

--- The goals at a position, fetched as an Infoview does: over RPC, from the client named `leanls`.
function M.goals(line, character)
  local client = vim.lsp.get_clients({ name = 'leanls', bufnr = 0 })[1]
  local uri = vim.uri_from_bufnr(0)
  local session = client:request_sync('$/lean/rpc/connect', { uri = uri }, 120000).result.sessionId
  local place = { textDocument = { uri = uri }, position = { line = line, character = character } }
  local call = { sessionId = session, method = 'Lean.Widget.getInteractiveGoals', params = place }
  return client:request_sync('$/lean/rpc/call', vim.tbl_extend('error', place, call), 120000).result.goals
end

return M
