"""`koma edit` itself, with real keys and clicks."""

import numpy as np
from PIL import Image

from console.documents.project import Project
from console.ui.host.theme import NIGHT
from tests.waiting import eventually


def test_a_template_is_chosen_painted_and_recovered_after_a_kill(desktop, tmp_path):
    folder = tmp_path / "game"
    desktop.start("edit", folder, cwd=tmp_path)
    desktop.focus()
    desktop.keys("Down", "Return")  # the last template, which is the empty one
    eventually(lambda: desktop.title() == "Game - Koma-80")
    desktop.focus()
    eventually(lambda: tuple(desktop.picture()[16, 1200]) == NIGHT)  # the bar of tabs
    saved = (folder / "art/player.png").read_bytes()
    eventually(lambda: desktop.click(790, 330, 3) or [*folder.glob(".koma-unsaved/*.unsaved")])
    desktop.end_program()
    assert (folder / "art/player.png").read_bytes() == saved
    before = np.array(Image.open(folder / "art/player.png").convert("RGBA"))
    Project(folder).save()
    after = np.array(Image.open(folder / "art/player.png").convert("RGBA"))
    assert set(after[(after != before).any(2), 3]) == {0}
