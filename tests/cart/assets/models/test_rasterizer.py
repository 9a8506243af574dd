import numpy as np
import pytest

from cart.assets.models.rasterizer import posed, turn
from cart.assets.models.shape import ModelShape
from cart.assets.models.skeleton import read_skeleton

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


def test_a_joint_turns_within_the_turn_of_its_parent():
    skeleton = read_skeleton("joint hips - 0 0 0\njoint chest hips 0 1 0", "s")
    head = ModelShape([(0, 2, 0)], ["chest"], [], {}, skeleton, 1, [])
    pose = {"move": (0, 0, 5), "hips": (0, 90, 0), "chest": (90, 0, 0)}  # turns left, then bows
    assert posed(head, pose)[0] == pytest.approx((1, 1, 5))
