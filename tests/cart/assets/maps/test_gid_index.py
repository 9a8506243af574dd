import numpy as np

from cart.assets.maps.gid_index import GidIndex


def test_an_edited_index_is_the_same_as_a_new_one():
    chance, gids = np.random.default_rng(0), np.array([0, 1, 2, 7, 3 | 1 << 31], np.uint32)
    index, shared = GidIndex(chance.choice(gids, (2, 4))), 0
    for _ in range(200):
        cells = index.gids.copy()
        cells.put(chance.integers(0, 8, 2), chance.choice(gids, 2))
        before, index = index, index.edited(cells)
        shared += index.used is before.used
        assert index.used.tolist() == sorted({*cells.ravel().tolist()})
        assert np.array_equal(index.used[index.places], cells)
    assert 20 < shared < 180
