-- A visit to main.toy. What it sees goes to seen.json.

local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "no " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function visit()
  vim.cmd.edit("main.toy")
  wait_for("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local first = vim.diagnostic.get(0)[1]
  seen.marked = line(first.lnum + 1):sub(first.col + 1, first.end_col)
  seen.colour = vim.fn.synIDattr(vim.fn.synID(1, 1, true), "name")

  vim.fn.cursor(first.lnum + 1, first.col + 1)
  vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
  wait_for("fix", function() return #vim.diagnostic.get(0) == 0 end)

  vim.lsp.buf.format({ timeout_ms = 60000 })
  vim.lsp.inlay_hint.enable()
  wait_for("hint", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
  seen.hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label

  vim.fn.search("area")
  vim.lsp.buf.rename("size")
  wait_for("rename", function() return line("."):find("size") end)
  vim.cmd.wall()
  vim.lsp.buf.definition()
  wait_for("jump", function() return vim.fn.expand("%:t") == "shapes.toy" end)

  vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title:find("TAC") end })
  wait_for("TAC", function() return vim.bo.filetype == "tac" end)
  seen.tac = table.concat(vim.fn.getline(1, "$"), "\n")
end

seen.ok, seen.failure = pcall(visit)
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
