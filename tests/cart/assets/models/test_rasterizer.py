import numpy as np
import pytest

from cart.assets.models.rasterizer import turn

X, Y, Z = np.eye(3)


@pytest.mark.parametrize(
    ("pitch", "yaw", "roll", "start", "end"),
    [
        (90, 0, 90, X, Z),  # roll lifts the left arm, and then pitch tips it forward
        (90, 90, 0, Y, X),  # pitch tips the spine forward, and then yaw turns it left
        (0, 90, 90, Y, Z),  # roll lays the spine to the right, and then yaw brings it forward
    ],
)
def test_a_turn_is_roll_then_pitch_then_yaw(pitch, yaw, roll, start, end):
    assert turn(pitch, yaw, roll) @ start == pytest.approx(end)
