import numpy as np
import pytest

from tests.cart.projects import GREEN, art, built, png, refusal

PIXELS = art(8, 8)


def sheet(keys, before, after, ground=0):
    """Four frames of 4 x 4, with these many columns and rows round them."""
    pixels = np.zeros((before[1] + 8 + after[1], before[0] + 8 + after[0], 4), np.uint8)
    pixels[:] = ground
    pixels[before[1] :, before[0] :][:8, :8] = PIXELS
    return f'[sprites]\ns = {{ file = "a.png", size = 4, {keys} }}', {"a.png": png(pixels)}


@pytest.mark.parametrize(
    ("margin", "before", "after", "ground"),
    [
        (0, (0, 0), (3, 1), 0),
        (0, (0, 0), (3, 1), GREEN),
        (1, (1, 1), (0, 0), 0),
        (1, (1, 1), (1, 3), 0),
        (4, (4, 4), (0, 0), 0),  # as wide as a frame, on one side
        (4, (4, 4), (4, 4), 0),
        ([2, 0], (2, 0), (0, 0), 0),
    ],
)
def test_margins_and_blank_strips_are_no_frames(tmp_path, margin, before, after, ground):
    rom = built(tmp_path, *sheet(f"margin = {margin}", before, after, ground))
    assert rom["img_s_count"] == 4
    assert np.array_equal(rom.image(4)[0], PIXELS[4:, 4:])


def test_a_size_that_would_cut_off_what_is_drawn_is_refused(tmp_path):
    assert "not a whole number of frames" in refusal(tmp_path, *sheet("margin = 0", (2, 0), (0, 0)))
