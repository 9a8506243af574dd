"""From an edit to the rebuilt ROM, and to the language server's answers.

The server's rows are elapsed time as an editor sees it, and need a quiet machine.
"""

import shutil
import subprocess
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from cart.build.builder import Builder
from cart.load import load_cart
from tests.benchmarks import carts
from tests.benchmarks.harness import Row, koma_cost, python_cost, seconds
from tests.console.ide.lsp.client import Editor

ROUTINE = "\n    section home\n; Wait.\nbench_{}:\n{}    call frame_wait\n    ret\n"


def rows():
    with TemporaryDirectory() as name:
        folder = Path(name)
        games = {game: shutil.copytree(path, folder / game) for game, path in carts.games().items()}
        shooter, full = games.pop("shooter"), carts.full(folder / "full")
        for file in ("ship.asm", "main.asm"):
            work = f"Saving the shooter's `{file}`, to the rebuilt ROM"
            yield Row(work, "s", rebuild_seconds(shooter, file), target=0.08)
        for project in games.values():
            yield Row(f"The same in `{project.name}`", "s", rebuild_seconds(project, "main.asm"))
        yield Row("The same in `full`", "s", rebuild_seconds(full, "code/7.asm"))
        yield from server_rows(shooter / "ship.asm")

        (one := folder / "one.asm").write_text("    nop\n")
        ours, bare = koma_cost("asm", one, rounds=7), python_cost("-c", "pass", rounds=7)
        yield Row("`koma asm` on one line", "s", ours.seconds, "bare Python", bare.seconds, 1 / 6)


def edits(path):
    """Each has a routine one byte longer than the last, so that code moves."""
    text = path.read_text()
    return (
        text + ROUTINE.format(f"{path.stem}_{len(text)}", "    nop\n" * size) for size in count()
    )


def rebuild_seconds(project, file):
    builder, texts = Builder(), edits(project / file)

    def save_and_build():
        (project / file).write_text(next(texts))
        load_cart(project, builder=builder)

    return seconds(save_and_build)


def server_rows(path):
    editor, texts = Editor(), edits(path)

    def elapsed(work):
        return seconds(work, clock=time.perf_counter)

    errors = elapsed(lambda: editor.type(path, next(texts) + "    call frame_wai\n"))
    yield Row("A keystroke in the shooter, to its errors", "s", errors, target=0.15)
    editor.type(path, next(texts))  # the errors go at once, and the findings follow
    time.sleep(1)
    findings = elapsed(lambda: editor.type(path, next(texts)))
    yield Row("The same, to its findings", "s", findings, target=0.15)
    for work, method, place in (
        ("A hover on a routine", "hover", "call frame_‸wait\n    ret"),
        ("A hover on an instruction", "hover", "‸call frame_wait\n    ret"),
        ("A completion", "completion", "call f‸rame_wait\n    ret"),
    ):
        times = []
        for _ in range(5):  # the first request after each edit is the slowest
            editor.type(path, next(texts))
            start = time.perf_counter()
            assert editor.at(method, path, place)
            times.append(time.perf_counter() - start)
        yield Row(work, "ms", min(times) * 1000, target=20)
    yield from long_session_rows(editor, path)
    editor.quit()


def long_session_rows(editor, path, keystrokes=500):
    """With a label and a number that are new each time, and no pause."""
    text, times, before = path.read_text(), [], mebibytes(editor)
    for n in range(keystrokes):
        start = time.perf_counter()
        editor.type(path, text + ROUTINE.format(n, f"    ld hl, {n}\n" + "    nop\n" * (n % 7)))
        times.append(time.perf_counter() - start)
    yield Row(f"The slowest of {keystrokes} keystrokes, to its findings", "s", max(times))
    yield Row("The server's growth over them", "MiB", mebibytes(editor) - before)


def mebibytes(editor):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(editor.process.pid)])) / 1024
