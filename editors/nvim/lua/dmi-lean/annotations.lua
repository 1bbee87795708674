--- Turns lenses and hints on in the files that we serve, and keeps the lenses current.
local M = {}

--- 0.12.2 never clears the timer that an edit sets, and ignores the server's refresh while it is set.
local function refresh_despite_timer(client, bufnr)
  require('vim.lsp._capability').all.codelens.active[bufnr]:reset_timer()
  vim.lsp.handlers['workspace/codeLens/refresh'](nil, nil, { client_id = client.id })
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.refresh(client, bufnr)
  if not vim.lsp.codelens.enable then
    -- 0.11 never asks again by itself, and its `refresh()` does nothing while a request is out.
    local params = { textDocument = { uri = vim.uri_from_bufnr(bufnr) } }
    client:request('textDocument/codeLens', params, vim.lsp.codelens.on_codelens, bufnr)
  elseif vim.lsp.codelens.is_enabled({ bufnr = bufnr }) and not pcall(refresh_despite_timer, client, bufnr) then
    -- That reaches into Neovim's internals. This way is public, but flickers.
    vim.lsp.codelens.enable(false, { bufnr = bufnr })
    vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
end

---@param bufnr integer
---@param wanted {hints: boolean}
function M.enable(bufnr, wanted)
  if wanted.hints then
    vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
  end
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
end

return M
