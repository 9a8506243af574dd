"""A pad's buttons."""

from enum import IntFlag

from cart.hardware import NAMES


class Pad(IntFlag):
    NONE = 0
    UP = NAMES["PAD_UP"]
    DOWN = NAMES["PAD_DOWN"]
    LEFT = NAMES["PAD_LEFT"]
    RIGHT = NAMES["PAD_RIGHT"]
    A = NAMES["PAD_A"]
    B = NAMES["PAD_B"]
    X = NAMES["PAD_X"]
    Y = NAMES["PAD_Y"]
    START = NAMES["PAD_START"]
    SELECT = NAMES["PAD_SELECT"]
