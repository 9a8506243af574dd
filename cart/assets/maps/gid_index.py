"""Which tiles a layer uses, and where. After an editor's stroke, only its cells are looked at."""

from functools import cached_property

import numpy as np

from cart.assets.images.pictures import Array, distinct


class GidIndex:
    def __init__(self, gids: Array) -> None:
        self.gids = gids  # (height, width)

    @cached_property
    def used(self) -> Array:
        """In ascending order."""
        return distinct(self.gids)

    @cached_property
    def places(self) -> Array:
        """Of each cell's gid in `used`."""
        return _places_in(self.used, self.gids)

    @cached_property
    def _counts(self) -> Array:
        return np.bincount(self.places.ravel())

    def edited(self, gids: Array) -> "GidIndex":
        """The index of other cells, which is quick to make if they use the same gids."""
        index = GidIndex(gids)
        if gids.shape != self.gids.shape:
            return index
        changed = np.flatnonzero(gids != self.gids)
        if not len(changed):
            return self
        if not np.isin(new := gids.take(changed), self.used).all():
            return index
        counts, places = self._counts.copy(), self.places.copy()
        np.subtract.at(counts, places.take(changed), 1)
        places.put(changed, np.searchsorted(self.used, new))
        np.add.at(counts, places.take(changed), 1)
        if counts.all():
            index.used, index.places, index._counts = self.used, places, counts
        return index


def _places_in(known: Array, gids: Array) -> Array:
    """As `np.searchsorted`, for gids that are all known. A table is quicker, if it is small."""
    plain = known[known <= 0xFFFF]
    table = np.zeros(int(plain.max(initial=0)) + 1, np.intp)
    table[plain] = np.arange(len(plain))
    places: Array = table.take(gids, mode="clip")
    if len(plain) < len(known):
        others = gids >= len(table)
        places[others] = np.searchsorted(known, gids[others])
    return places
