"""How the tools' times grow with a cart. Each is a whole process, on a cart already built."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import carts
from tests.benchmarks.harness import Row, children_seconds, empty_cache, koma_cost, python_cost
from tests.console.ide.dap.client import Client
from tests.console.ide.lsp.client import Editor

EDIT = """
import sys, pathlib, pytest
from tests.console.ui.editors.editing import Author
from tests.console.ui.stage import Stage
author = Author(pathlib.Path(sys.argv[1]), stage := Stage(), pytest.MonkeyPatch())
author.close()
stage.close()
"""


def rows():
    yield koma_cost("docs", "aim").row("`koma docs aim`")
    with TemporaryDirectory() as name:
        folder = Path(name)
        shooter = shutil.copytree(carts.games()["shooter"], folder / "shooter")
        for project in (carts.tiny(folder / "tiny"), shooter, carts.full(folder / "full")):
            yield from project_rows(project)


def project_rows(project):
    name, outputs = project.name, project.with_suffix(".out")

    def build_afresh():
        empty_cache()
        koma_cost("info", project, rounds=1)

    cost = koma_cost(
        "check", project, rounds=1, prepare=build_afresh, may_fail=True
    )  # with findings
    yield cost.row(f"`koma check {name}`")
    yield koma_cost("test", project, "--coverage", rounds=2).row(f"`koma test {name} --coverage`")
    page = outputs.with_suffix(".html")
    yield koma_cost("export", project, "-o", page, rounds=2).row(f"`koma export {name}`")
    cost = koma_cost("explore", project, "--fresh", "--rollouts", 1, "-o", outputs, rounds=1)
    yield cost.row(f"`koma explore {name}`, for one rollout")
    cost = python_cost("-c", EDIT, project, rounds=1)
    yield cost.row(f"`koma edit {name}`, to its first frame, without OpenGL")
    for work, session in (
        (f"`koma lsp`, to the first findings in `{name}`", language_server),
        (f"`koma dap`, to stopping at the entry of `{name}`", debug_adapter),
    ):
        before = children_seconds()
        session(project)
        yield Row(work, "s", children_seconds() - before)


def language_server(project):
    editor = Editor()
    editor.type(project / "main.asm")
    editor.quit()


def debug_adapter(project):
    command = [sys.executable, "-m", "console.cli", "dap"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    editor = Client(process.stdout, process.stdin)
    editor.ask("initialize")
    editor.ask("launch", program=str(project), headless=True, stopOnEntry=True)
    editor.ask("configurationDone")
    editor.wait("stopped")
    editor.ask("disconnect")
    process.stdin.close()
    process.wait()
