from random import Random

import numpy as np
import pytest

from console.documents.project import AssetName
from tests.cart.projects import write

MAIN = "loop: jr loop\n"


class Musician:
    """An Author in the Sound workspace, with one asset open."""

    def __init__(self, author, kind):
        self.author, self.asset = author, AssetName(kind, "it")
        author.context.open(self.asset)
        author.wait()

    def __getattr__(self, name):
        return getattr(self.author, name)

    @property
    def pages(self):
        return self.shell.front.pages(self.context, self.project.entry(self.asset))[1]

    def text(self, name=None):
        entry = self.project.entry(self.asset)
        return entry.read_text(name and self.project.folder / name)

    def spot(self, tick, pitch):
        """Just inside the piano roll's cell."""
        view = self.pages.tune.roll.view
        return view.x(tick) + 3, view.top(pitch) + view.row_height / 2

    def slide(self, name, fraction):
        left, top, right, bottom = self.find(name)
        self.click_at(left + 2 + (right - left - 4) * fraction, (top + bottom) / 2)

    def listen(self, frames):
        """The left side of what reaches the speaker."""
        heard = []
        self.game.stage.speaker.play = heard.append
        for _ in range(frames):
            self.game.tick(1)
        return np.concatenate([np.zeros((0, 2)), *heard])[:, 0]


@pytest.fixture
def compose(tmp_path, edit, monkeypatch):
    for module in ("console.documents.sound.files", "console.ui.editors.sound.studio"):
        monkeypatch.setattr(f"{module}.Random", lambda: Random(1))

    def start(data, kind="music", file="it.mml", keys="", **others):
        files = {f"{name}.mml": text for name, text in others.items()}
        manifest = f'[{kind}]\nit = {{ file = "{file}"{keys} }}\n'
        write(tmp_path, {"main.asm": MAIN, "cart.toml": manifest, file: data, **files})
        return Musician(edit(tmp_path), kind)

    return start
