-- For Neovim 0.11 or newer.
vim.filetype.add({ extension = { toy = "toy", kal = "kal", tac = "tac" } })
vim.lsp.config("toyc", {
  cmd = { "toyc", "lsp" },
  filetypes = { "toy", "kal", "tac" },
  root_markers = { ".git", "main.toy" },
})
vim.lsp.enable("toyc")
