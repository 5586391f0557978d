-- Prints the buffer's diagnostics, takes the first one's quick fix, and saves.
local function wait_for(condition)
  assert(vim.wait(300000, condition, 20), "the server did not answer")
end

wait_for(function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)
for _, each in ipairs(found) do
  io.stdout:write(each.lnum + 1, ": ", each.code or each.user_data.lsp.code, "\n")
end

vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.api.nvim_win_set_cursor(0, { found[1].lnum + 1, found[1].col })
vim.lsp.buf.code_action()
wait_for(function() return #vim.diagnostic.get(0) == 0 end)
io.stdout:write("fixed\n")
vim.cmd("wq")
