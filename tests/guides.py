"""Follows a guide of the manual word for word: its commands, and its edits to files."""

import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

from tests.commands import run_koma
from tests.manual import page

BLOCK = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)
MAKE = re.compile(r"(Make|Add to the end of) `([^`]+)`:$")
CHANGE = re.compile(r"In `([^`]+)`, (after|replace) the line `([^`]+)`(?:, add| with):$")


def edit(instruction, text):
    if make := MAKE.search(instruction):
        path = Path(make[2])
        assert path.exists() == (make[1] != "Make")
        path.write_text(f"{path.read_text()}\n{text}" if path.exists() else text)
        return
    name, how, line = CHANGE.search(instruction).groups()
    lines = Path(name).read_text().splitlines(keepends=True)
    (index,) = (n for n, each in enumerate(lines) if each.partition(";")[0].strip() == line)
    lines[index] = lines[index] * (how == "after") + text
    Path(name).write_text("".join(lines))


def steps(name):
    return re.split(r"(?m)^## \d\. ", page(name))[1:]


def follow(name, root):
    """Leaves a copy of the project in root/N after each step N. Returns what was printed."""
    folder, printed = root, ""
    for number, step in enumerate(steps(name), 1):
        for instruction, language, text in BLOCK.findall(step):
            if language != "sh":
                with chdir(folder):
                    edit(instruction, text)
                continue
            for program, *words in map(shlex.split, text.splitlines()):
                if program == "cd":
                    folder /= words[0]
                    continue
                if "--watch" in words:  # there is no window here
                    words[words.index("--watch") :] = ["--headless", "--frames", "1"]
                with chdir(folder):
                    result = run_koma(*words)
                assert (program, result.exit_code) == ("koma", 0), result.output
                printed += result.output
        shutil.copytree(folder, root / str(number))
    return printed
