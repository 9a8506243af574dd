"""The renderer against the plain reference. KOMA_VIDEO_SCENES=2000 makes it a soak."""

import os

import numpy as np
import pytest

from console.picture import dropped_sprites
from tests.console.core.video import reference as video_reference
from tests.console.core.video.random_scenes import random_machine


@pytest.mark.parametrize("seed", range(int(os.environ.get("KOMA_VIDEO_SCENES", 96))))
def test_a_random_picture_is_as_the_manual_says(seed):
    machine = random_machine(seed)
    before = machine.save_state()
    expected, dropped = video_reference.draw(machine)
    picture = machine.render()
    wrong = np.argwhere((picture[..., :3] != expected).any(axis=2))
    assert wrong[:5].tolist() == []
    assert (picture[..., 3] == 255).all()
    assert dropped_sprites(machine) == dropped
    assert machine.save_state() == before
