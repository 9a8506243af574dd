"""`koma dap` as a process, with its window."""

import subprocess

from tests.console.ide.dap.client import Client, line_of, write_game
from tests.waiting import PATIENCE_SECONDS, eventually


def test_the_window_stays_playable_and_the_editor_follows_it(desktop, tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    desktop.start("dap", cwd=write_game(tmp_path), **pipes)
    editor, main = Client(desktop.process.stdout, desktop.process.stdin), tmp_path / "main.asm"
    editor.ask("initialize")
    editor.ask("launch")
    line = line_of(main, "ensure")
    editor.ask("setBreakpoints", source={"path": str(main)}, breakpoints=[{"line": line}])
    editor.ask("configurationDone")
    desktop.focus()
    eventually(lambda: editor.value("turns"))
    desktop.keys("Left")
    assert (editor.wait("stopped")["reason"], editor.stack()[0]["line"]) == ("breakpoint", line)
    assert "!" in editor.output
    editor.ask("setBreakpoints", source={"path": str(main)}, breakpoints=[])
    desktop.keys("p")
    editor.wait("continued")
    desktop.keys("Escape")
    editor.wait("terminated")
    editor.ask("disconnect")
    assert desktop.process.wait(PATIENCE_SECONDS) == 0
    desktop.process.stdin.close()


def test_what_is_not_the_protocol_is_refused(desktop, tmp_path):
    desktop.start("dap", cwd=tmp_path, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    _, error = desktop.process.communicate(b"Content-Length: many\r\n\r\n", PATIENCE_SECONDS)
    assert desktop.process.returncode == 1 and b"not the Debug Adapter Protocol" in error
