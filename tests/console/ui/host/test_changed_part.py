import numpy as np

from console.ui.host.theme import changed_part


def test_only_the_box_round_what_differs_is_sent():
    old = np.zeros((8, 9, 4), np.uint8)
    new = old.copy()
    assert changed_part(old, new) is None
    new[2, 6, 3] = new[4, 1, 0] = 1
    assert changed_part(old, new) == np.s_[2:5, 1:7]
