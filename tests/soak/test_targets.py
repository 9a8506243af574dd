"""Keeps the soak in working order. `python -m tests.soak` is the real thing."""

import pytest

from tests.soak.rounds import play_round
from tests.soak.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_good_files_are_accepted_and_damaged_ones_raise_nothing(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    target = TARGETS[name]()
    assert play_round(target._replace(steps=min(target.steps, 2)), tmp_path / "round")
    if not target.steps:
        play_round(target, tmp_path / "round", seed=0)
