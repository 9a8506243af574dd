"""A target for the editors' window: random clicks, drags, keys and words, as a user gives them."""

import io
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path

import pytest
from imgui_bundle import imgui

from asm.diagnostics import Failure, printable
from tests.console.ui.editors.editing import Author
from tests.console.ui.stage import Stage
from tests.soak import assets
from tests.soak.editors import MISREAD, WORDS, nothing_lost

LETTERS = [*"abcdefghijklmnopqrstuvwxyz"]
NAMED_KEYS = "delete backspace enter escape space tab comma period minus equal f2 f5 home end"
KEYS = [
    *(f"{held}{letter}" for held in ("", "", "shift+", "ctrl+", "alt+") for letter in LETTERS),
    *NAMED_KEYS.split() * 2,
    *(f"{x}{way}_arrow" for x in ("", "ctrl+", "alt+") for way in ("left", "right", "up", "down")),
]


def window():
    parts = [each() for each in (assets.templates, assets.music, assets.pictures)]
    given = {name: data for part in parts for name, data in part.files.items()}
    given["cart.toml"] = b"\n".join(part.files["cart.toml"] for part in reversed(parts))
    mutators = {name: mutate for part in parts for name, mutate in part.mutators.items()}
    return parts[0]._replace(files=given, mutators=mutators, use=partial(_work, given), steps=80)


def _work(good, chance, steps):
    is_good = all(Path(name).read_bytes() == data for name, data in good.items())
    stage, printed = Stage(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stderr(printed):
        patch.setattr("console.session.build_thread.WAIT_SECONDS", None)
        author = Author(Path.cwd(), stage, patch)
        try:
            with nothing_lost(author.project):
                for step in range(steps):
                    _open_any(chance, author) if step % 40 == 0 else _act(chance, author)
                    shown = [words for _, words, _ in author._seen if MISREAD in words]
                    assert not (is_good and shown), shown[0]
        finally:
            author.close()
            stage.close()
    assert printed.getvalue() == printable(printed.getvalue())
    return True


def _open_any(chance, author):
    try:
        found = author.project.assets()
    except Failure:
        return
    kind = chance.choice(["maps", "maps", "music", "effects", "sprites", "animations", ""])
    if found := [each for each in found if each.kind == kind] or found:
        author.context.open(chance.choice(found))
        author.wait()


def _act(chance, author):
    def anywhere():
        return chance.uniform(480, 1280), chance.uniform(30, 700)

    if imgui.get_io().want_text_input and chance.random() < 0.8:
        author.enter(chance.choice([*WORDS, "7", "300", "99999999999"]))
        return
    match chance.randrange(10):
        case 0 | 1 | 2 if author._seen:
            left, top, right, bottom = chance.choice(author._seen)[2]
            author.click_at(chance.uniform(left, right), chance.uniform(top, bottom))
        case 3 | 4:
            author.drag(anywhere(), anywhere(), button=chance.choice([0, 0, 0, 1]))
        case 5:
            author.click_at(*anywhere(), chance.choice([0, 0, 1]), chance.choice([1, 2]))
        case 6:
            author.turn_wheel(chance.choice([-9, -1, 1, 9]))
        case _:
            author.keys(chance.choice(KEYS))


TARGETS = (window,)
