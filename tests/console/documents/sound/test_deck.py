"""The deck's playhead, beside what its machine plays."""

import pytest

from console.documents.sound.deck import Deck, driver_cart
from tests.listening import performance_of


@pytest.mark.parametrize("tempo", [133, 140, 175])
def test_the_playhead_keeps_up_with_a_loop_of_no_whole_number_of_frames(tempo):
    deck, was_sounding, strikes = Deck(driver_cart()), False, []
    deck.play(performance_of(f"t{tempo} track a {{ loop c r }}"), lambda source: b"")
    for _ in range(1200):
        frame = deck.frame
        deck.step()
        is_sounding = deck.levels()["a"] > 0
        strikes += [frame] * (is_sounding and not was_sounding)
        was_sounding = is_sounding
    assert len(strikes) > 20
    assert set(strikes) == {0}
