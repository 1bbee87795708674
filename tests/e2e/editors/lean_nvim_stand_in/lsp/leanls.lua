-- Stands in for the `leanls` config of lean.nvim, which no package registry carries.
return {
  cmd = function(dispatchers, config)
    return vim.lsp.rpc.start({ vim.env.DMI_LEAN_BIN, '--server' }, dispatchers, { cwd = config.root_dir })
  end,
  filetypes = { 'lean' },
  root_dir = function(bufnr, on_dir)
    on_dir(vim.fs.root(bufnr, 'lean-toolchain'))
  end,
  init_options = { hasWidgets = true },
  handlers = {
    ['$/lean/fileProgress'] = function(_, _, context)
      vim.g.progress_from = context.client_id
    end,
  },
}
