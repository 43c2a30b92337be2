-- Mistypes a line, takes the quick fix, and renames the function in both files.
local function session()
  local id = vim.lsp.start_client({ cmd = vim.fn.json_decode(vim.env.SERVER) })
  local client = vim.lsp.get_client_by_id(id)
  vim.lsp.buf_attach_client(0, id)
  assert(vim.wait(60000, function() return client.initialized end), "no server")

  local function ask(method, line, character, params)
    params.textDocument = { uri = vim.uri_from_bufnr(0) }
    params.position = { line = line, character = character }
    return vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)[id].result
  end
  local function wait_for_errors(count)
    assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "no diagnostics")
  end

  vim.api.nvim_buf_set_lines(0, 1, 2, true, { "    score = Sinn(score)" })
  wait_for_errors(1)
  local problem = vim.diagnostic.get(0)[1]
  local completion = ask("completion", 1, 20, {}).items[1].label

  local point = { line = 1, character = 12 }
  local range = { start = point, ["end"] = point }
  local fix = ask("codeAction", 1, 12, { range = range, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, client.offset_encoding)
  wait_for_errors(0)

  vim.lsp.util.apply_workspace_edit(ask("rename", 0, 10, { newName = "Sum" }), client.offset_encoding)
  vim.cmd("silent wall")
  return { error = problem.message, column = problem.col, completion = completion }
end

local succeeded, result = pcall(session)
if succeeded then
  io.stdout:write(vim.fn.json_encode(result))
  vim.cmd("qall!")
else
  io.stderr:write(tostring(result))
  vim.cmd("cquit")
end
