"""A real client, set up by the manual's own lines."""

import os
import subprocess
import sysconfig

from tests.manual import example
from tests.programs import program
from tests.waiting import PATIENCE_SECONDS

SCRIPT = f"""
local patience = {1000 * PATIENCE_SECONDS}
vim.wait(patience, function() return #vim.lsp.buf_get_clients(0) > 0 end)
vim.api.nvim_buf_set_lines(0, -1, -1, true, {{ "    call hero_mvoe" }})
vim.wait(patience, function() return #vim.diagnostic.get(0) > 0 end)
io.stdout:write(vim.diagnostic.get(0)[1].message, "\\n")
vim.fn.search("hero_move")
vim.cmd("normal gd")
vim.wait(patience, function() return vim.fn.expand("%:t") ~= "main.asm" end)
io.stdout:write(vim.fn.getline("."), "\\n")
"""


def test_neovim_shows_an_error_and_goes_to_a_definition(game, tmp_path):
    (tmp_path / "init.lua").write_text(example("editors", "lua"))
    (tmp_path / "use.lua").write_text(SCRIPT)
    options = ["--headless", "-n", "-i", "NONE", "-u", "init.lua", "--cmd", "set hidden"]
    command = [program("nvim"), *options, game / "main.asm", "-c", "luafile use.lua", "-c", "qall!"]
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    result = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert result.stdout.decode().splitlines() == [
        "hero_mvoe is not defined",
        "help: did you mean hero_move?",
        "hero_move:",
    ]
