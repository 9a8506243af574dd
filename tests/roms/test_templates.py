"""What the adventure and the platformer both promise."""

import pytest

from cart.build.builder import ROMS
from cart.load import load_cart
from tests.roms.playing import assert_koma_test_passes

pytestmark = pytest.mark.parametrize("name", ["adventure", "platformer"])


def test_its_tests_pass_and_its_replay_finishes_it(name):
    assert_koma_test_passes(name)


def test_it_is_300_lines_and_leaves_half_of_the_home_bank(name):
    assert sum(len(path.read_text().splitlines()) for path in (ROMS / name).glob("*.asm")) <= 300
    sections = load_cart(name).debug.sections
    assert sum(each.size for each in sections if each.kind in ("home", "org")) <= 8192
